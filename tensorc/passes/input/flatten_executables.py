from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.convention.grids import grid_of
from tensorc.dialects import arith
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike, reachable_ops
from tensorc.dialects.iree.dispatch_region import FlowReturnOp
from tensorc.dialects.iree.dispatch_workgroups import DispatchWorkgroupsOp
from tensorc.dialects.iree.executable import EndOp, ExecutableLike, ExportLike, VariantOp
from tensorc.dialects.iree.executable_constants import HostQueryLike
from tensorc.dialects.iree.export_dispatch import ExportDispatchOp
from tensorc.dialects.iree.hints import DispatchConfigOp, WorkgroupCountHintOp
from tensorc.dialects.iree.interface import WorkgroupSizeOp
from tensorc.ir.operation import Op, Region
from tensorc.ir.symbols import symbol_name, symbol_table, unused_name
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.symbols import rename_symbols


@dataclass(frozen=True)
class FlattenExecutables(Pass, name="flatten-executables", anchor=ModuleOp):
    """Moves the functions and globals of executables and nested modules to the top, and drops the wrappers.

    A name that is taken already gets a suffix. Of an executable's variants, the first that defines a function is used.
    What an export or a dispatch configuration says about a function's workgroups moves into it, as a count hint.
    A dispatch of an export becomes a flow.dispatch.workgroups.
    """

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        ops = module.walk()
        launches = _launches([op for op in ops if isinstance(op, ExportDispatchOp)])
        launchers = (op for op in ops if isinstance(op, (ExportLike, DispatchConfigOp)))
        launched = {op.function_ref if isinstance(op, DispatchConfigOp) else op.sym_name for op in launchers}
        for function in module.find(FunctionLike) if launched else ():
            if function.sym_name in launched and not function.is_declaration:
                _keep_grid(function)
        _flatten(module)
        for launch in launches:
            _embed(launch)
        for function in {launch.function for launch in launches}:
            function.erase()


class _Launch(NamedTuple):
    op: ExportDispatchOp
    function: FunctionLike
    """A copy of the export's function that stands beside it, so that flattening renames the symbols in it."""
    counts: list[Region]


def _launches(ops: Sequence[ExportDispatchOp]) -> list[_Launch]:
    copies: dict[FunctionLike, FunctionLike] = {}
    launches = []
    for op in ops:
        op.check_runnable()
        function, formula = op.function, op.grid_formula()
        if function not in copies:
            copy = copies[function] = function.clone()
            copy.sym_name = unused_name(f"{function.sym_name}_body", symbol_table(function.parent_op or function))
            copy.visibility = "private"
            function.block.insert(copy, function)
        launches.append(_Launch(op, copies[function], [formula.parent.clone()] if formula and formula.parent else []))
    return launches


def _embed(launch: _Launch) -> None:
    op, body = launch.op, launch.function.regions[0].clone()
    for block in body.blocks:
        if not block.terminator.successors:
            block.terminator.replace_with(FlowReturnOp([()]))
    operands = [op.workload, op.arguments, op.argument_sizes, op.result_sizes]
    op.replace_with(DispatchWorkgroupsOp(operands, op.result_types, [body, *launch.counts], ties=op.ties))


def _keep_grid(function: FunctionLike) -> None:
    ops, rewriter = list(reachable_ops(function)), Rewriter()
    if (grid := grid_of(function, ops)) is None:
        return
    if grid.is_declared:
        for hint in function.find(WorkgroupCountHintOp):
            rewriter.erase(hint)
        rewriter.at_start(function.body).location = function.location
        rewriter.insert(WorkgroupCountHintOp([rewriter.inline(grid.counts, function.body.arguments)]))
    for op in [op for op in reachable_ops(function) if isinstance(op, WorkgroupSizeOp)]:
        rewriter.replace(op, arith.index_value(rewriter.before(op), grid.workgroup_size[op.dimension]))


def _is_wrapper(op: Op) -> bool:
    return isinstance(op, (ModuleOp, ExecutableLike))


def _flatten(owner: Op) -> None:
    exported = {op.sym_name for op in owner.children() if isinstance(op, ExportLike)}
    for op in owner.children():
        if isinstance(op, (ExportLike, EndOp, DispatchConfigOp, HostQueryLike)):
            op.erase()
    taken = {name for name, op in symbol_table(owner).items() if not _is_wrapper(op)}
    for wrapper in filter(_is_wrapper, owner.children()):
        _flatten(wrapper)
        for op in wrapper.children():
            if isinstance(op, FunctionLike) and op.sym_name in exported and not op.is_declaration:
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
