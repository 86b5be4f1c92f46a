"""A copy of a module that follows it from pass to pass, and knows which functions a pass has affected."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cached_property

from tensorc.convention.entry_points import entry_points
from tensorc.dialects.func import FunctionLike
from tensorc.ir.equivalence import structural_key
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
        self._copies = dict(zip(module.walk(), self.module.walk(), strict=True))
        self._references: dict[Op, set[str]] = {}

    @cached_property
    def _keys(self) -> dict[str, list[Hashable]]:
        return _keys_in(self.module)

    def changed_names(self, scope: Op) -> set[str]:
        """The symbols that differ in the original, where nothing outside `scope` does."""
        old = self._keys if scope is self.original else _keys_in(self._copies[scope])
        new = _keys_in(scope)
        return {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}

    def catch_up(self, scope: Op) -> Snapshot:
        if scope is self.original or scope.is_symbol_table:
            return Snapshot(self.original)
        stale, self._copies[scope] = self._copies[scope], scope.clone()
        stale.block.insert(self._copies[scope], stale)
        stale.detach()
        self.__dict__.pop("_keys", None)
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
            if unit in public or not (unit.is_public or users.get(unit.sym_name, set()) - {unit.sym_name})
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


def _keys_in(scope: Op) -> dict[str, list[Hashable]]:
    keys: dict[str, list[Hashable]] = {}
    for unit in units_in(scope):
        keys.setdefault(symbol_name(unit) or _UNNAMED, []).append(structural_key(unit))
    return keys
