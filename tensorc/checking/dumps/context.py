"""The whole program as far as a log has shown it: each dump replaces the part that it is of.

The dump of a function lacks what it calls, its globals and its count of workgroups. Those come from earlier dumps.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tensorc.checking.dumps.outline import EXECUTABLES, MODULE, Container, Unit
from tensorc.checking.dumps.reach import is_host_code
from tensorc.ir.diagnostics import Source

_LAUNCH_CONFIGURATION = "iree_codegen.dispatch_config"
_AROUND = {MODULE: [], "hal.executable.variant": [MODULE, "hal.executable"]}


class Ambiguous(Exception):
    """A dump could be of more than one op."""


class Scope:
    """A module, an executable or a variant, with the latest dump of each thing in it."""

    def __init__(self, shell: Container, parent: Scope | None) -> None:
        self.shell, self.parent = shell, parent
        self.symbols: dict[str, Unit | Scope] = {}
        self.configurations: dict[str, Unit] = {}
        """By the function that they launch."""
        self.initializers: list[Unit] = []
        self.children: list[Scope] = []
        self.is_host = False
        """Whether IREE has begun to turn its functions into commands for a device."""

    @property
    def path(self) -> list[Scope]:
        """From the outermost scope to this one."""
        return [*(self.parent.path if self.parent else ()), self]

    @property
    def nest(self) -> list[str]:
        """The kinds of the ops on that path, as a pipeline names them."""
        kinds = [scope.shell.kind for scope in self.path]
        return _AROUND.get(kinds[0], [MODULE]) + kinds

    @property
    def executable(self) -> Scope | None:
        return next((scope for scope in self.path if scope.shell.kind in EXECUTABLES), None)

    def walk(self) -> Iterator[Scope]:
        yield self
        for child in self.children:
            yield from child.walk()

    def units(self) -> Iterator[Unit]:
        yield from (member for member in self.symbols.values() if isinstance(member, Unit))
        yield from (*self.configurations.values(), *self.initializers)

    def functions(self) -> Iterator[Function]:
        """At any depth. Executables come before the code that dispatches them."""
        for child in self.children:
            yield from child.functions()
        yield from (Function(unit, self) for unit in self.units() if unit.is_function)


class Function(NamedTuple):
    unit: Unit
    scope: Scope

    @property
    def identity(self) -> tuple[str, ...]:
        """Stays the same while the function goes from one kind of executable to the next."""
        shells = [scope.shell for scope in self.scope.path if scope.parent or scope.shell.kind != MODULE]
        return *(shell.name for shell in shells if shell.name), self.unit.name


class Update(NamedTuple):
    """What a dump shows."""

    functions: list[Function]
    replaced: list[Function]
    """What stood in their place."""
    changed: set[str]
    """The names of the units that differ from their last dump. Initializers have the empty name."""
    scope: Scope


def _landmarks(members: Iterator[Unit | Container] | list[Unit | Container]) -> list[str]:
    """The names that tell one container from another. Globals don't, since every module of IREE's has its devices."""
    return [m.name for m in members if m.name and (isinstance(m, Container) or m.kind.endswith((".func", ".export")))]


class Context:
    def __init__(self) -> None:
        self._loose = Scope(Container(MODULE, "", Source("module {"), "}"), None)
        """Holds what no dump has shown the place of."""
        self._homes: dict[str, list[Scope]] = {}
        """For each name, the scopes that directly hold such a symbol."""

    def update(self, op: Unit | Container) -> Update:
        """Raises `Ambiguous`."""
        return self._update_unit(op) if isinstance(op, Unit) else self._update_container(op)

    def _update_unit(self, unit: Unit) -> Update:
        if not unit.name:
            return Update([], [], {""}, self._loose)
        homes = [scope for scope in self._homes.get(unit.name, ()) if _is_like(scope.symbols[unit.name], unit)]
        if len(homes) > 1:
            raise Ambiguous
        scope = homes[0] if homes else self._loose
        old = scope.symbols.get(unit.name)
        self._add(scope, unit.name, unit)
        is_same = isinstance(old, Unit) and old.key == unit.key
        return Update([Function(unit, scope)] * unit.is_function, [], set() if is_same else {unit.name}, scope)

    def _update_container(self, op: Container) -> Update:
        old = self._counterpart(op)
        parent = old.parent if old else None
        gone = [old] if old else []
        replaced = list(old.functions()) if old else []
        before = {(unit.name, unit.key) for scope in gone for each in scope.walk() for unit in each.units()}
        for scope in gone:
            self._forget(scope)
        # What was dumped before anything showed what is around it has now been found.
        for unit in op.units() if parent is None else ():
            for home in [each for each in self._homes.get(unit.name, ()) if unit.is_function]:
                if isinstance(found := home.symbols[unit.name], Unit) and self._is_part_of(home, op):
                    replaced.append(Function(found, home))
                    before.add((found.name, found.key))
                    self._remove(home, unit.name)
        new = self._build(op, parent)
        if parent and old:
            parent.children[parent.children.index(old)] = new
        changed = {unit.name for unit in op.units() if (unit.name, unit.key) not in before}
        return Update(list(new.functions()), replaced, changed, new)

    def _is_part_of(self, home: Scope, op: Container) -> bool:
        root = home.path[0]
        return root is self._loose or any(_holds(member, root.shell) for member in op.members)

    def _counterpart(self, op: Container) -> Scope | None:
        named = [scope.symbols[op.name] for scope in self._homes.get(op.name, ())] if op.kind in EXECUTABLES else []
        votes = Counter(scope for scope in named if isinstance(scope, Scope) and scope.shell.kind == op.kind)
        if not votes:
            homes = (scope for name in _landmarks(op.members) for scope in self._homes.get(name, ()))
            votes.update(scope for scope in homes if scope is not self._loose and _may_be(scope, op))
        best = votes.most_common(2)
        if len(best) == 2 and best[0][1] == best[1][1]:
            raise Ambiguous
        return best[0][0] if best else None

    def _build(self, op: Container, parent: Scope | None) -> Scope:
        scope = Scope(op, parent)
        if parent and op.name:
            self._add(parent, op.name, scope)
        for member in op.members:
            if isinstance(member, Container):
                scope.children.append(self._build(member, scope))
            elif member.kind == _LAUNCH_CONFIGURATION:
                scope.configurations[member.name] = member
            elif member.name:
                self._add(scope, member.name, member)
            elif member.kind.endswith(".initializer"):
                scope.initializers.append(member)
        scope.is_host = scope.executable is None and any(map(is_host_code, scope.units()))
        return scope

    def _add(self, scope: Scope, name: str, member: Unit | Scope) -> None:
        if name not in scope.symbols:
            self._homes.setdefault(name, []).append(scope)
        scope.symbols[name] = member

    def _remove(self, scope: Scope, name: str) -> None:
        del scope.symbols[name]
        self._homes[name].remove(scope)

    def _forget(self, old: Scope) -> None:
        """Leaves the scopes as they are, since the forms of functions point into them."""
        for scope in old.walk():
            for name in scope.symbols:
                self._homes[name].remove(scope)


def _is_like(known: Unit | Scope, unit: Unit) -> bool:
    """An export has the name of its function."""
    return isinstance(known, Unit) and known.kind.endswith(".func") == unit.kind.endswith(".func")


def _may_be(scope: Scope, op: Container) -> bool:
    """A pass may give the outermost module a name."""
    return scope.shell.kind == op.kind and (scope.shell.name == op.name or (not scope.parent and op.kind == MODULE))


def _holds(member: Unit | Container, shell: Container) -> bool:
    """Whether the member, or something in it, is of the kind and name of `shell`."""
    return isinstance(member, Container) and (
        (member.kind, member.name) == (shell.kind, shell.name) or any(_holds(each, shell) for each in member.members)
    )
