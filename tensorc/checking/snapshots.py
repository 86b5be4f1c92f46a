"""A copy of a module that follows it from pass to pass, and knows which functions a pass has affected."""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.convention.entry_points import entry_points, is_exposed
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.ir.symbols import referenced_symbols, symbol_name

_UNNAMED = ""
"""Stands for the initializers, and whatever else every function may depend on."""


def units_in(op: Op) -> Iterator[Op]:
    """The functions, globals and initializers at any depth of modules and executables."""
    containers = [op]
    for each in containers:
        if each.is_symbol_table:
            containers += each.children()
        else:
            yield each


class Snapshot:
    def __init__(self, module: Op) -> None:
        self.original, self.module = module, module.clone()
        self.copies = dict(zip(units_in(module), units_in(self.module), strict=True))
        """The copy of each unit of the original."""
        self._states = {unit: _state_of(unit) for unit in self.copies}
        self._references: dict[Op, set[str]] = {}

    def changed_names(self, scope: Op) -> set[str]:
        """The symbols that differ in the original, where nothing outside `scope` does: the module, or one unit."""
        units = {*self.copies, *units_in(scope)} if scope is self.original else {scope}
        changed = [unit for unit in units if self._states.get(unit) != _state_of(unit)]
        return {symbol_name(each) or _UNNAMED for unit in changed for each in (unit, self.copies.get(unit, unit))}

    def catch_up(self, scope: Op) -> Snapshot:
        if scope is self.original:
            return Snapshot(scope)
        stale, self.copies[scope], self._states[scope] = self.copies[scope], scope.clone(), _state_of(scope)
        stale.block.insert(self.copies[scope], stale)
        stale.detach()
        return self

    def affected_functions(self, names: set[str]) -> list[FunctionLike]:
        """Of the functions that are public or that nothing else calls, those that reach one of the names."""
        users = self._users()
        reached, pending = set(names), list(names)
        for name in pending:
            pending += users.get(name, set()) - reached
            reached.update(users.get(name, ()))
        # IREE's asynchronous twin of a function is an implementation of it, which `strip-abi` makes private.
        public = {
            op for name, op in entry_points(self.module).items() if not (name.endswith("$async") and name in users)
        }
        return [
            unit
            for unit in units_in(self.module)
            if isinstance(unit, FunctionLike) and not unit.is_declaration
            if unit in public or not (is_exposed(unit) or users.get(unit.sym_name, set()) - {unit.sym_name})
            if unit.sym_name in reached or _UNNAMED in reached
        ]

    def _users(self) -> dict[str, set[str]]:
        users: dict[str, set[str]] = {}
        for unit in units_in(self.module):
            if unit not in self._references:
                self._references[unit] = {name for op in unit.walk() for name in referenced_symbols(op)}
            for name in self._references[unit]:
                users.setdefault(name, set()).add(symbol_name(unit) or _UNNAMED)
        return users


def _state_of(unit: Op) -> list[object]:
    """All that a pass can change, in terms of the very objects. That is far quicker than comparing structures."""
    state: list[object] = [*unit.ancestors()]
    for op in unit.walk():
        state += (op, op.parent, *op.operands, *op.properties.values(), *op.attributes.items(), *op.successors)
        state += [result.type for result in op.results]
        state += op.segments or ()
        for block in (block for region in op.regions for block in region.blocks):
            state += (block, block.parent, *block.arguments, *block.argument_types)
    return state
