"""Prints ops. An op's `print` method returns the text that follows its name, built with a `Printer`'s helpers."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute, DenseArray, DenseElements, spell, spell_name, spell_string
from tensorc.ir.diagnostics import Location
from tensorc.ir.fields import Sizes
from tensorc.ir.kinds import AttrKind
from tensorc.ir.operation import Block, Op, Region, Size, Value
from tensorc.ir.symbols import unused_name
from tensorc.ir.types import I32, FunctionType
from tensorc.syntax.format import print_with_format

T = TypeVar("T")


@dataclass(frozen=True)
class PrintOptions:
    generic: bool = False
    locations: bool = False
    local_scope: bool = False
    """Writes affine maps in place, not as aliases."""
    elide_above: int | None = None
    """Leaves out the data of constants with more elements than this."""
    elide_resources_above: int | None = None
    """Leaves out the resources whose data takes more hex digits than this."""


def print_ir(op: Op, options: PrintOptions | None = None) -> str:
    """The text of `op`, with the aliases and resources that it needs."""
    printer = Printer(options or PrintOptions())
    body = printer.op(op)
    aliases = "".join(f"{name} = {map}\n" for map, name in printer.map_aliases.items())
    return f"{aliases}{body}\n{printer.resource_section()}"


class _Names:
    """The names inside one isolated op."""

    def __init__(self) -> None:
        self.values: dict[Value, str] = {}
        self.blocks: dict[Block, str] = {}
        self.hints: set[str] = set()
        self.numbered = self.arguments = self.suffixes = 0

    def name_results(self, op: Op) -> None:
        stem = op.name_hint
        if stem is None:
            stem, self.numbered = str(self.numbered), self.numbered + 1
        elif stem in self.hints:
            stem, self.suffixes = f"{stem}_{self.suffixes}", self.suffixes + 1
        self.hints.add(stem)
        for result in op.results:
            self.values[result] = f"%{stem}" if len(op.results) == 1 else f"%{stem}#{result.index}"


class Printer:
    def __init__(self, options: PrintOptions) -> None:
        self.options = options
        self.map_aliases: dict[AffineMap, str] = {}
        self._resources: dict[str, DenseElements] = {}
        self._names = _Names()
        self.newline = "\n"
        """A line break and the indentation of the op being printed."""

    def value(self, value: Value) -> str:
        names = self._names
        if value not in names.values:
            if value.defining_op:
                names.name_results(value.defining_op)
            else:
                names.values[value], names.arguments = f"%arg{names.arguments}", names.arguments + 1
        return names.values[value]

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.value, values))

    def types(self, values: Iterable[Value]) -> str:
        return ", ".join(str(value.type) for value in values)

    def typed_values(self, values: Sequence[Value]) -> str:
        return f"{self.values(values)} : {self.types(values)}" if values else ""

    def operand_group(self, keyword: str, values: Sequence[Value]) -> str:
        """` keyword(%a, %b : f32, i32)`, or nothing."""
        return f" {keyword}({self.typed_values(values)})" if values else ""

    def sizes(self, sizes: Iterable[Size], brackets: str = "[]") -> str:
        inner = ", ".join(str(size) if isinstance(size, int) else self.value(size) for size in sizes)
        return f"{brackets[0]}{inner}{brackets[1]}"

    def argument(self, argument: Value) -> str:
        return f"{self.value(argument)}: {argument.type}"

    def assignments(self, arguments: Sequence[Value], values: Sequence[Value]) -> str:
        pairs = zip(arguments, values, strict=True)
        return f"({', '.join(f'{self.value(argument)} = {self.value(value)}' for argument, value in pairs)})"

    def successor(self, block: Block) -> str:
        assert block.parent is not None
        if block not in self._names.blocks:
            self._names.blocks.update((each, f"^bb{index}") for index, each in enumerate(block.parent.blocks))
        return self._names.blocks[block]

    def attribute(self, attribute: Attribute) -> str:
        return spell(attribute, self._abbreviated)

    def attribute_of(self, kind: AttrKind[T], value: T) -> str:
        return kind.inline(value) if kind.inline else self.attribute(kind.encode(value))

    def attr_dict(self, op: Op, skip: Container[str] = (), keyword: str | None = None) -> str:
        """` {...}` with the attributes that are set, less the fields in `skip`; or nothing."""
        entries = _declared_attributes(op, skip) | op.attributes
        return f" {f'{keyword} ' if keyword else ''}{self.attribute(entries)}" if entries else ""

    def region(self, region: Region, arguments: bool = True, empty_terminator: bool = True) -> str:
        """`{ ... }`. The flags say whether to show the entry block's arguments, and a terminator with no operands."""
        outer, lines = self.newline, []
        self.newline += "  "
        for block in region.blocks:
            if (
                block is not region.block
                or (arguments and block.arguments)
                or (self.options.generic and not block.first)
            ):
                listed = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
                lines.append(f"{outer}{self.successor(block)}{listed}:")
            lines += [
                self.newline + self.op(op)
                for op in block
                if empty_terminator or not op.is_terminator or op.operands or op.attributes
            ]
        self.newline = outer
        return f"{{{''.join(lines)}{outer}}}"

    def op(self, op: Op) -> str:
        text = ""
        if op.results:
            name = self.value(op.results[0]).partition("#")[0]
            text = f"{name} = " if len(op.results) == 1 else f"{name}:{len(op.results)} = "
        outer = self._names
        if op.is_isolated and not op.operands:
            self._names = _Names()
        text += self._generic(op) if self.options.generic else self._custom(op)
        self._names = outer
        return f"{text} loc({_spell_location(op.location)})" if self.options.locations else text

    def _custom(self, op: Op) -> str:
        if op.syntax is not None:
            return _short_name(op) + print_with_format(op, self)
        return _short_name(op) + str(op.print(self)) if hasattr(op, "print") else self._generic(op)

    def _generic(self, op: Op) -> str:
        # MLIR requires some attributes that have a default here, so only the empty defaults are left out.
        properties = {f.key: f.kind.encode(f.default) for f in op.schema.attributes if op.schema.defaults.get(f.name)}
        properties |= _declared_attributes(op, ())
        fields = op.schema.operands
        properties |= {f.key: DenseArray(op.properties[f.key]) for f in fields if isinstance(f, Sizes)}
        if op.segments is not None and op.prints_segments and sum(not field.is_single for field in fields) > 1:
            properties["operandSegmentSizes"] = DenseArray(tuple(op.segments), I32)
        text = f'"{op.name}"({self.values(op.operands)})'
        if op.successors:
            text += f"[{', '.join(map(self.successor, op.successors))}]"
        if properties:
            text += f" <{self.attribute(properties)}>"
        if op.regions:
            text += f" ({', '.join(map(self.region, op.regions))})"
        if op.attributes:
            text += f" {self.attribute(op.attributes)}"
        return f"{text} : {FunctionType((value.type for value in op.operands), op.result_types)}"

    def _abbreviated(self, attribute: AffineMap | DenseElements) -> str:
        if isinstance(attribute, AffineMap):
            if self.options.local_scope:
                return str(attribute)
            return self.map_aliases.setdefault(attribute, f"#map{len(self.map_aliases) or ''}")
        limit = self.options.elide_above
        if limit is not None and not attribute.is_splat and attribute.type.count > limit:
            return f"dense_resource<{attribute.resource or '__elided__'}> : {attribute.type}"
        if attribute.resource is None or attribute.data is None:
            return str(attribute)
        name = attribute.resource
        if name in self._resources and self._resources[name].data != attribute.data:
            name = unused_name(name, self._resources)
        self._resources[name] = attribute
        return f"dense_resource<{spell_name(name)}> : {attribute.type}"

    def resource_section(self) -> str:
        limit = self.options.elide_resources_above
        entries = ",\n".join(
            f'      {spell_name(name)}: "0x{dense.type.element_bytes:02X}000000{dense.data.hex().upper()}"'
            for name, dense in self._resources.items()
            if dense.data is not None and (limit is None or 2 * len(dense.data) <= limit)
        )
        return entries and f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"


def _declared_attributes(op: Op, skip: Container[str]) -> dict[str, Attribute]:
    return {
        field.key: field.kind.encode(op.properties[field.name])
        for field in op.schema.attributes
        if field.name not in skip and field.name in op.properties and op.properties[field.name] != field.default
    }


def _short_name(op: Op) -> str:
    """As in MLIR, an op drops its dialect's name at the top level and directly inside that dialect's own op."""
    parent = op.parent_op
    default_dialect = (
        {"builtin.module": "builtin.", "func.func": "func."}.get(parent.name, "") if parent else "builtin."
    )
    return op.name.removeprefix(default_dialect)


def _spell_location(location: Location) -> str:
    if location.origin:
        return location.origin
    return f"{spell_string(location.source.name)}:{location.line}:{location.column}" if location.source else "unknown"
