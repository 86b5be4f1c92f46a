from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.executable import EndOp, ExecutableLike, ExportLike, VariantOp
from tensorc.dialects.iree.hints import DispatchConfigOp
from tensorc.ir.operation import Op
from tensorc.ir.symbols import symbol_name, symbol_table, unused_name
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.symbols import rename_symbols


@dataclass(frozen=True)
class FlattenExecutables(Pass, name="flatten-executables", anchor=ModuleOp):
    """Moves the functions and globals of executables and nested modules to the top, and drops the wrappers.

    A name that is taken already gets a suffix. Of an executable's variants, the first that defines a function is used.
    """

    keeps_encodings = True

    def run(self, module: ModuleOp) -> None:
        _flatten(module)


def _is_wrapper(op: Op) -> bool:
    return isinstance(op, (ModuleOp, ExecutableLike))


def _flatten(owner: Op) -> None:
    exported = {op.sym_name for op in owner.children() if isinstance(op, ExportLike)}
    for op in owner.children():
        if isinstance(op, (ExportLike, EndOp, DispatchConfigOp)):
            op.erase()
    taken = {name for name, op in symbol_table(owner).items() if not _is_wrapper(op)}
    for wrapper in filter(_is_wrapper, owner.children()):
        _flatten(wrapper)
        for op in wrapper.children():
            if isinstance(op, FunctionLike) and op.sym_name in exported:
                op.visibility = None
            if isinstance(wrapper, VariantOp) and isinstance(op, FunctionLike) and op.sym_name in taken:
                op.visibility = "private"
        _make_names_unique(wrapper, taken)
        for op in wrapper.children():
            op.move_before(wrapper)
        wrapper.erase()


def _make_names_unique(wrapper: Op, taken: set[str]) -> None:
    names = [name for op in wrapper.children() if (name := symbol_name(op)) is not None]
    clashes = [name for name in names if name in taken]
    taken.update(names)
    renamed = {}
    for name in clashes:
        renamed[name] = unused_name(name, taken)
        taken.add(renamed[name])
    rename_symbols(wrapper, renamed)
