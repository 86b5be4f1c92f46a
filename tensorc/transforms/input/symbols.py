"""Renames symbols, and erases the unused ones."""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.operation import Op
from tensorc.ir.symbols import referenced_symbols, symbol_name, symbol_table
from tensorc.transforms.input.components import reachable


def rename_symbols(root: Op, names: Mapping[str, str]) -> None:
    """Renames the symbols inside `root`, and the references to them."""
    for op in root.walk()[1:] if names else ():
        for field in op.schema.attributes:
            name = op.properties[field.name]
            if field.kind in (kinds.SYMBOL, kinds.SYMBOL_NAME) and name in names:
                op.set_property(field.name, names[name])
            elif isinstance(name, tuple) and name and isinstance(name[0], SymbolRef):
                paths = ((names.get(each.path[0], each.path[0]), *each.path[1:]) for each in name)
                op.set_property(field.name, tuple(map(SymbolRef, paths)))


def erase_unused_symbols(module: ModuleOp) -> None:
    """Erases the private symbols and the declarations that no other op leads to."""
    symbols = symbol_table(module)

    def references(op: Op) -> list[Op]:
        return [symbols[name] for nested in op.walk() for name in referenced_symbols(nested) if name in symbols]

    roots = [op for op in module.body if not _is_discardable(op)]
    if len(roots) < len(module.children()):
        used = reachable(roots, references)
        for op in module.body:
            if op not in used:
                op.erase()


def _is_discardable(op: Op) -> bool:
    if isinstance(op, FunctionLike) and op.is_declaration:
        return True
    return symbol_name(op) is not None and op.properties.get("visibility") in ("private", "nested")
