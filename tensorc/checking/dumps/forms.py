"""A function at one point of a log, with all that it needs to run: as text, and as IR."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tensorc.checking.dumps.context import Function, Scope
from tensorc.checking.dumps.outline import MODULE, Container, Unit
from tensorc.dialects.builtin import ModuleOp, declare_missing_symbols
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.vscale import record_vscale
from tensorc.ir.collector import collector_paused
from tensorc.ir.diagnostics import Error, Source
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser

_SCALABLE = re.compile(r"vector<[\dx]*\[|vector\.vscale")
_RESOURCE_USE = re.compile(r'dense_resource<"?([^">]+)')


@dataclass(frozen=True, eq=False)
class Form:
    function: Function
    tree: Container
    """The outermost container, with only what the function needs."""
    missing: frozenset[str]
    """The symbols that it names and that no dump has shown."""
    resources: Mapping[str, str]
    """The data of constants that the log has shown, by name. Later dumps add to it."""
    vscale: int | None = None

    @property
    def name(self) -> str:
        return self.function.unit.name

    @cached_property
    def units(self) -> list[Unit]:
        return list(self.tree.units())

    @cached_property
    def key(self) -> frozenset[str]:
        return frozenset(unit.key for unit in self.units)

    @property
    def is_scalable(self) -> bool:
        return any(_SCALABLE.search(unit.source.text) for unit in self.units)

    @property
    def text(self) -> str:
        """In the log's own spelling, so that the compiler which printed it reads it back."""
        text = _spelt(self.tree)
        for kind in reversed(self.function.scope.nest[: -len(self.function.scope.path)]):
            header = "module" if kind == MODULE else f"{kind} @executable"
            text = f"{header} {{\n{textwrap.indent(text, '  ')}\n}}"
        return f"{text}\n{self.resource_section(text)}"

    def resource_section(self, text: str) -> str:
        entries = [
            self.resources[name] for name in dict.fromkeys(_RESOURCE_USE.findall(text)) if name in self.resources
        ]
        listed = ",\n      ".join(entries)
        return f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n      {listed}\n    }}\n  }}\n#-}}\n" * bool(entries)

    def load(self) -> FunctionLike:
        """Parses and verifies it. Each op's location is its line in the log."""
        with collector_paused():
            return _Loader(self).function()


def form_of(function: Function, resources: Mapping[str, str], vscale: int | None = None) -> Form:
    unit, scope = function
    needed, missing = _closure(unit, scope)
    members = [*map(_frozen, needed), *filter(None, [scope.configurations.get(unit.name)])]
    export = scope.parent.symbols.get(unit.name) if scope.parent and scope.executable else None
    tree = _holding(scope.shell, members)
    for outer in reversed(scope.path[:-1]):
        tree = _holding(outer.shell, [export, tree] if outer is scope.parent and isinstance(export, Unit) else [tree])
    return Form(function, tree, frozenset(missing), resources, vscale)


def _closure(unit: Unit, scope: Scope) -> tuple[list[Unit | Scope], set[str]]:
    """What a unit names, at any remove, with the initializers that set its globals. Globals come first."""
    found: dict[str, Unit | Scope] = {unit.name: unit}
    pending, missing, initializers = [unit], set[str](), set[Unit]()
    while pending:
        for name in pending.pop().references:
            if name in found:
                continue
            if (member := scope.symbols.get(name)) is None:
                missing.add(name)
                continue
            found[name] = member
            if isinstance(member, Unit):
                setters = [each for each in scope.initializers if name in each.references and each not in initializers]
                setters = setters if member.kind.endswith(".global") else []
                initializers.update(setters)
                pending += [member, *setters]
    functions = [member for member in found.values() if isinstance(member, Unit) and member.is_function]
    others = [member for member in found.values() if not (isinstance(member, Unit) and member.is_function)]
    return [*others, *(each for each in scope.initializers if each in initializers), *reversed(functions)], missing


def _frozen(member: Unit | Scope) -> Unit | Container:
    if isinstance(member, Unit):
        return member
    return _holding(member.shell, [*member.units(), *map(_frozen, member.children)])


def _holding(shell: Container, members: Sequence[Unit | Container]) -> Container:
    return Container(shell.kind, shell.name, shell.header, shell.footer, list(members))


def _spelt(op: Unit | Container) -> str:
    if isinstance(op, Unit):
        return op.source.text
    # The short name is right only at the top and in another module.
    header = re.sub(r"^module\b", MODULE, op.header.text)
    return "\n".join([header, *(textwrap.indent(_spelt(member), "  ") for member in op.members), op.footer])


class _Loader:
    def __init__(self, form: Form) -> None:
        self._form = form
        self._parsers: list[Parser] = []
        self._function: Op | None = None

    def function(self) -> FunctionLike:
        module = ModuleOp(regions=[Region(Block())])
        tree = self._form.tree
        self._fill(module, tree.members if tree.kind == MODULE else [tree])
        function = self._function
        if not isinstance(function, FunctionLike):
            raise Error(f"it is a '{self._form.function.unit.kind}', which can't be called")
        assert isinstance(function.parent_op, ModuleOp)
        declare_missing_symbols(function.parent_op)
        for parser in self._parsers:
            for upgrade in parser.upgrades:
                upgrade()
        verify(module)
        record_vscale(module, self._form.vscale)
        return function

    def _fill(self, container: Op, members: Sequence[Unit | Container]) -> None:
        block = container.regions[0].block
        for member in members:
            if isinstance(member, Unit):
                op = block.insert(self._parse(member.source))
                self._function = op if member is self._form.function.unit else self._function
            else:
                self._fill(block.insert(self._shell(member)), member.members)

    def _shell(self, container: Container) -> Op:
        header = container.header
        op = self._parse(Source(f"{header.text}\n{container.footer}", header.name, header.first_line))
        if not op.regions[0].blocks:
            op.regions[0].append(Block())
        return op

    def _parse(self, source: Source) -> Op:
        text = source.text + self._form.resource_section(source.text)
        parser = Parser(Source(text, source.name, source.first_line), True)
        self._parsers.append(parser)
        op = parser.top_level().first
        assert op is not None
        return op.detach()
