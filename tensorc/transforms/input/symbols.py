"""Renames symbols, and erases the unused ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FunctionLike
from tensorc.ir import kinds
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.operation import Op
from tensorc.ir.symbols import referenced_symbols, symbol_name, symbol_references, symbol_table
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


def erase_unused_symbols(module: ModuleOp, only: Callable[[Op], bool] = lambda op: True) -> None:
    """Erases the private symbols and the declarations that no other op leads to, also in the modules inside."""
    _erase_unused(module, only, frozenset())


def _erase_unused(module: ModuleOp, only: Callable[[Op], bool], named_outside: frozenset[str]) -> None:
    symbols = symbol_table(module)

    def references(op: Op) -> list[Op]:
        return [symbols[name] for nested in op.walk() for name in referenced_symbols(nested) if name in symbols]

    roots = [op for op in module.body if not (_is_discardable(op) and only(op)) or symbol_name(op) in named_outside]
    if len(roots) < len(module.children()):
        used = reachable(roots, references)
        for op in module.body:
            if op not in used:
                op.erase()
    if inner := [op for op in module.body if isinstance(op, ModuleOp)]:
        named = named_outside.union(*(each.path[1:] for op in module.walk() for each in symbol_references(op)))
        for each in inner:
            _erase_unused(each, only, named)


def _is_discardable(op: Op) -> bool:
    if isinstance(op, FunctionLike) and op.is_declaration:
        return True
    visibility = op.properties.get("visibility") or op.attributes.get("sym_visibility")
    return symbol_name(op) is not None and visibility in ("private", "nested")
