"""The wrappers around a dispatch function in IREE's dumps, and the hints inside one.

Only the functions and their workgroup counts matter: a wrapper's targets and layouts are read and kept, but never used.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects.func import VISIBILITIES
from tensorc.dialects.iree.dispatch_tensor import A_DISPATCH_TENSOR
from tensorc.dialects.iree.hal import DEVICE
from tensorc.dialects.iree.packing import SubspanLike
from tensorc.dialects.iree.pipeline_layout import PIPELINE_LAYOUT
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr, SymbolRef, spell_symbol
from tensorc.ir.fields import AN_INDEX, Attr, Body, Operand, Operands, RegionField, Regions, Result, Results, exactly
from tensorc.ir.operation import Block, Effect, Op, Region, Size, Value
from tensorc.ir.types import INDEX, OpaqueType, Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

STREAM_BINDING = OpaqueType("!stream.binding")
_DICTIONARY = re.compile(r"\{\s*[\w.]+\s*[=,}]")
_ALIAS = "exported_as"
_TARGET = kinds.dialect_attribute("hal.executable.target")


class _NamedOp(Op):
    sym_name = Attr(kinds.SYMBOL_NAME)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    is_isolated = True
    clauses: ClassVar[dict[str, kinds.AttrKind[Attribute]]] = {}
    """The attributes that are written as `keyword(value)` after the name."""
    settings: ClassVar[tuple[str, ...]] = ()
    """The attributes that are written in angle brackets, ahead of the others."""

    @classmethod
    def _parse_header(cls, parser: Parser) -> dict[str, Attribute]:
        visibility = parser.accept_one_of(*VISIBILITIES)
        entries: dict[str, Attribute] = {"sym_name": parser.symbol()}
        if visibility:
            entries["sym_visibility"] = visibility
        if parser.accept("as"):
            parser.expect("(")
            entries[_ALIAS] = parser.attribute_of(kinds.STRING)
            parser.expect(")")
        if "target" in cls.clauses and parser.accept(","):
            # Older IREE wrote `, target = ...`.
            parser.expect("target", "=")
            entries["target"] = parser.attribute_of(_TARGET)
        while keyword := parser.accept_one_of(*cls.clauses):
            parser.expect("(")
            entries[keyword] = cls.clauses[keyword].encode(parser.attribute_of(cls.clauses[keyword]))
            parser.expect(")")
        return entries

    def _print_header(self, printer: Printer) -> str:
        text = f"{f' {self.visibility}' if self.visibility else ''} {spell_symbol(self.sym_name)}"
        if _ALIAS in self.attributes:
            text += f" as({printer.attribute(self.attributes[_ALIAS])})"
        for keyword, kind in self.clauses.items():
            if keyword in self.attributes:
                value = kind.decode(self.attributes[keyword])
                spelt = printer.attribute(value) if keyword == "layout" else printer.attribute_of(kind, value)
                text += f" {keyword}({spelt})"
        return text

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        super().complete_generic_form(properties, attributes)
        properties.update(
            (name, attributes.pop(name)) for name in (*self.clauses, *self.settings) if name in attributes
        )

    def _print_attributes(self, printer: Printer) -> str:
        spelt = (_ALIAS, *self.clauses, *self.settings, *self.inherent_attributes)
        others = {name: value for name, value in self.attributes.items() if name not in spelt}
        text = printer.properties({name: self.attributes[name] for name in self.settings if name in self.attributes})
        return f"{text} attributes {printer.attribute(others)}" if others else text

    def verify(self) -> None:
        if self.visibility not in (None, *VISIBILITIES):
            raise self.error(f"has the visibility '{self.visibility}', but takes one of {', '.join(VISIBILITIES)}")
        for keyword in self.clauses.keys() & self.attributes.keys():
            try:
                self.clauses[keyword].decode(self.attributes[keyword])
            except kinds.WrongKindError:
                raise self.error(f"needs '{keyword}' to be {self.clauses[keyword].description}") from None


class ExecutableLike(_NamedOp):
    """Holds exports, and the module of their functions."""

    body = Body()
    is_symbol_table = True
    terminator = None

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        entries = cls._parse_header(parser) | parser.attr_dict("attributes")
        region = parser.region(isolated=True)
        return parser.with_attributes(cls(regions=[region if region.blocks else Region(Block())]), entries)

    def print(self, printer: Printer) -> str:
        return f"{self._print_header(printer)}{self._print_attributes(printer)} {printer.region(self.regions[0])}"


class HalExecutableOp(ExecutableLike, name="hal.executable"):
    """Holds a dispatch's variants, one for each target. The first one that defines a function is used."""

    implied_terminator = "hal.executable_end"


class VariantOp(ExecutableLike, name="hal.executable.variant"):
    """Holds a dispatch's exports and functions for one target."""

    clauses: ClassVar = {"target": _TARGET, "objects": kinds.ANY_ATTRIBUTE, "sources": kinds.DICTIONARY}
    implied_terminator = "hal.executable.variant_end"


class ExecutableSourceOp(ExecutableLike, name="hal.executable.source"):
    """Holds a dispatch's exports and functions for any target."""

    implied_terminator = "hal.executable.source_end"


class FlowExecutableOp(ExecutableLike, name="flow.executable"):
    """Holds functions that take dispatch tensors as arguments."""

    implied_terminator = "flow.executable_end"


class StreamExecutableOp(ExecutableLike, name="stream.executable"):
    """Holds functions that take bindings as arguments."""

    implied_terminator = "stream.executable.end"


class EndOp(
    Op,
    name="hal.executable_end",
    older_names=[
        "hal.executable.variant_end",
        "hal.executable.source_end",
        "flow.executable_end",
        "stream.executable.end",
    ],
):
    """Marks the end of an executable in the generic form."""

    syntax = "attr-dict"
    effect = Effect.NONE

    def upgrade(self) -> None:
        self.erase()


class ExportLike(_NamedOp):
    """Names an entry point. Its region computes the number of workgroups."""

    count_region = RegionField()
    count_keyword: ClassVar[str] = "workgroups"

    @classmethod
    def _parse_formula(cls, parser: Parser, keyword: str) -> Region:
        if not parser.accept(keyword):
            return Region()
        arguments = parser.delimited("(", parser.argument)
        parser.arrow_types()
        return parser.region(arguments, isolated=True)

    @classmethod
    def _parse_condition(cls, parser: Parser, entries: dict[str, Attribute]) -> list[Region]:
        return []

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        entries = cls._parse_header(parser)
        others, counts = cls._parse_condition(parser, entries), cls._parse_formula(parser, cls.count_keyword)
        # Older IREE wrote the attributes with no keyword, and then the region, with its arguments inside.
        entries |= parser.attr_dict(None if _DICTIONARY.match(parser.text, parser.position) else "attributes")
        if not counts.blocks and parser.peek("{"):
            counts = parser.region(isolated=True)
        return parser.with_attributes(cls(regions=[counts, *others]), entries)

    def _print_formula(self, printer: Printer, keyword: str, region: Region) -> str:
        if not region.blocks:
            return ""
        last = next((block.terminator for block in region.blocks if not block.terminator.successors), None)
        types = printer.types(last.operands if last else [])
        types = types if keyword == "condition" else f"({types})"
        arguments = ", ".join(map(printer.argument, region.block.arguments))
        return f" {keyword}({arguments}) -> {types} {printer.region(region, False)}"

    def _print_condition(self, printer: Printer) -> str:
        return ""

    def print(self, printer: Printer) -> str:
        text = self._print_header(printer) + self._print_condition(printer)
        text += self._print_formula(printer, self.count_keyword, self.count_region)
        return text + self._print_attributes(printer)


class HalExportOp(ExportLike, name="hal.executable.export", older_names=["hal.executable.entry_point"]):
    """Names an entry point of a variant. For a workload that fails its condition, IREE launches the fallback."""

    conditions = Regions()
    clauses: ClassVar = {"ordinal": kinds.INDEX_INT, "layout": PIPELINE_LAYOUT}
    settings = ("workgroup_size", "subgroup_size", "workgroup_local_memory", "source_locs")
    count_keyword = "count"
    least_generic_regions = 2
    inherent_attributes = ("condition_fallback",)
    derived_attributes = ("hal.interface.bindings",)

    @classmethod
    def _parse_condition(cls, parser: Parser, entries: dict[str, Attribute]) -> list[Region]:
        region = cls._parse_formula(parser, "condition")
        if parser.accept("fallback"):
            parser.expect("(")
            entries["condition_fallback"] = parser.attribute()
            parser.expect(")")
        return [region] if region.blocks else []

    def _print_condition(self, printer: Printer) -> str:
        text = "".join(self._print_formula(printer, "condition", region) for region in self.regions[1:])
        fallback = self.attributes.get("condition_fallback")
        return f"{text} fallback({fallback})" if fallback else text

    def upgrade(self) -> None:
        for block in (block for region in self.regions[:1] for block in region.blocks[:1]):
            if block.argument_types[:1] != [DEVICE]:
                block.add_argument(DEVICE, 0)
        for name in self.settings:
            if type(number := self.attributes.get(name)) is int:
                self.attributes[name] = IntegerAttr(number, INDEX)


class _AliasedExport(ExportLike):
    """It has its function's name here, as other exports do. In IREE its symbol is the alias, if it has one."""

    @property
    def exported_name(self) -> str:
        alias = self.attributes.get(_ALIAS)
        return alias if isinstance(alias, str) else self.sym_name

    def upgrade(self) -> None:
        function = self.attributes.pop("function_ref", None)
        if isinstance(function, SymbolRef) and function.path[-1] != self.sym_name:
            self.attributes[_ALIAS], self.sym_name = self.sym_name, function.path[-1]

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        super().complete_generic_form(properties, attributes)
        attributes.pop(_ALIAS, None)
        properties.update(function_ref=SymbolRef((self.sym_name,)), sym_name=self.exported_name)


class FlowExportOp(_AliasedExport, name="flow.executable.export", older_names=["flow.dispatch.entry"]):
    """Names an entry point of a `flow.executable`."""


class StreamExportOp(_AliasedExport, name="stream.executable.export"):
    """Names an entry point of a `stream.executable`."""


class ReturnOp(Op, name="hal.return"):
    """Gives an export's workgroup counts."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True


class StreamReturnOp(ReturnOp, name="stream.return"):
    """Gives the workgroup counts of a `stream.executable.export`."""


class WorkgroupCountOp(
    Op,
    name="iree_tensor_ext.dispatch.workgroup_count_from_slice",
    older_names=[
        "flow.dispatch.workgroup_count_from_slice",
        "flow.dispatch.workgroup_count_from_dag_root",
        "iree_tensor_ext.dispatch.workgroup_count_from_dag_root",
    ],
):
    """Stands for workgroup counts that IREE works out later. It is never run."""

    workload = Operands(AN_INDEX)
    outputs = Results(AN_INDEX)
    effect = Effect.NONE
    name_hint = ("x", "y", "z")

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        workload = parser.delimited("(", parser.operand) if parser.peek("(") else parser.operands()
        return parser.with_attributes(cls([workload], [INDEX] * 3), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        return f"({printer.values(self.workload)}){printer.attr_dict(self)}"


class SplitReductionCountOp(Op, name="iree_tensor_ext.dispatch.workgroup_count_split_reduction_modifier"):
    """Stands for the workgroup counts of a split reduction. It is never run."""

    counts = Operands(AN_INDEX)
    workload = Operands(AN_INDEX)
    outputs = Results(AN_INDEX)
    syntax = "`workgroups` `(` $counts `)` `workload` `(` $workload `)` attr-dict"
    effect = Effect.NONE
    prints_segments = False
    name_hint = ("result_x", "result_y", "result_z")

    @classmethod
    def infer_segments(cls, count: int) -> list[int]:
        return [3, count - 3]

    def infer_types(self) -> Sequence[Type]:
        return [INDEX] * 3


COUNT_PLACEHOLDERS = (WorkgroupCountOp, SplitReductionCountOp)


class WorkloadOrdinalOp(
    Op, name="iree_tensor_ext.dispatch.workload.ordinal", older_names=["flow.dispatch.workload.ordinal"]
):
    """The same index, marked as a part of the workload."""

    value = Operand(AN_INDEX)
    ordinal = Attr(kinds.INDEX_INT)
    output = Result(AN_INDEX)
    syntax = "$value `,` $ordinal attr-dict `:` type($output)"
    effect = Effect.NONE


class DispatchTieShapeOp(Op, name="flow.dispatch.tie_shape"):
    """The same dispatch tensor, with its dynamic sizes named."""

    source = Operand(A_DISPATCH_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    output = Result(A_DISPATCH_TENSOR)
    syntax = "$source attr-dict `:` type($source) (`{` $dynamic_sizes^ `}`)?"
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def size_of(self, value: Value, axis: int) -> Size:
        return mixed_sizes(self.output.type, self.dynamic_sizes)[axis]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)


class StreamSubspanOp(SubspanLike, name="stream.binding.subspan"):
    """The part of a binding argument that starts `byte_offset` bytes in."""

    binding = Operand(exactly(STREAM_BINDING))
    byte_offset = Operand(AN_INDEX)
    dynamic_sizes = Operands(AN_INDEX)
    output = Result(A_DISPATCH_TENSOR)
    syntax = "$binding `[` $byte_offset `]` attr-dict `:` type($binding) `->` type($output) (`{` $dynamic_sizes^ `}`)?"
    effect = Effect.NONE

    def size_of(self, value: Value, axis: int) -> Size:
        return mixed_sizes(self.output.type, self.dynamic_sizes)[axis]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)
