"""Finds and names symbols: the ops with a `sym_name`, directly inside a symbol table such as a module."""

from __future__ import annotations

from collections.abc import Container, Iterator

from tensorc.ir.attributes import Attribute, DictAttr, SymbolRef
from tensorc.ir.operation import Op


def symbol_name(op: Op) -> str | None:
    name: str | None = op.properties.get("sym_name")
    return name


def symbol_table(table: Op) -> dict[str, Op]:
    return {name: op for op in table.children() if (name := symbol_name(op)) is not None}


def lookup_symbol(user: Op, name: str) -> Op | None:
    """The symbol of that name in the nearest symbol table around `user`."""
    table = next((op for op in user.ancestors() if op.is_symbol_table), None)
    if table is None:
        return None
    # What was found before is checked, so nothing has to be told when a symbol is renamed or erased.
    found: Op | None = vars(table).get("_symbols", {}).get(name)
    if found is None or found.parent_op is not table or symbol_name(found) != name:
        symbols = vars(table)["_symbols"] = symbol_table(table)
        found = symbols.get(name)
    return found


def referenced_symbols(op: Op) -> Iterator[str]:
    """The names in the nearest symbol table that this op's own attributes refer to."""
    return (reference.path[0] for reference in symbol_references(op))


def symbol_references(op: Op) -> Iterator[SymbolRef]:
    for field in op.schema.attributes:
        value = op.properties[field.name]
        if isinstance(value, (str, tuple, SymbolRef)):
            yield from _references(field.kind.encode(value))
    for attribute in op.attributes.values():
        yield from _references(attribute)


def _references(attribute: Attribute) -> Iterator[SymbolRef]:
    if isinstance(attribute, SymbolRef):
        yield attribute
    elif isinstance(attribute, (tuple, DictAttr)):
        for item in attribute.values() if isinstance(attribute, DictAttr) else attribute:
            yield from _references(item)


def unused_name(wanted: str, taken: Container[str]) -> str:
    name, suffix = wanted, 0
    while name in taken:
        name, suffix = f"{wanted}_{suffix}", suffix + 1
    return name
