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
from tensorc.dialects.iree.pipeline_layout import PIPELINE_LAYOUT
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, spell_symbol
from tensorc.ir.fields import AN_INDEX, Attr, Body, Operand, Operands, Regions, Result, Results, exactly
from tensorc.ir.operation import Block, Effect, Op, Region, Size, Value
from tensorc.ir.types import INDEX, OpaqueType, Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

STREAM_BINDING = OpaqueType("!stream.binding")
_DICTIONARY = re.compile(r"\{\s*[\w.]+\s*[=,}]")
_TARGET = kinds.dialect_attribute("hal.executable.target")


class _NamedOp(Op):
    sym_name = Attr(kinds.SYMBOL_NAME)
    visibility = Attr(kinds.optional(kinds.STRING), None, key="sym_visibility")
    is_isolated = True
    clauses: ClassVar[dict[str, kinds.AttrKind[Attribute]]] = {}
    """The attributes that are written as `keyword(value)` after the name."""

    @classmethod
    def _parse_header(cls, parser: Parser) -> dict[str, Attribute]:
        visibility = parser.accept_one_of(*VISIBILITIES)
        entries: dict[str, Attribute] = {"sym_name": parser.symbol()}
        if visibility:
            entries["sym_visibility"] = visibility
        if parser.accept("as"):
            # The name that an export is called by. Functions are found by their own.
            parser.balanced("(")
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
        for keyword, kind in self.clauses.items():
            if keyword in self.attributes:
                value = kind.decode(self.attributes[keyword])
                spelt = printer.attribute(value) if keyword == "layout" else printer.attribute_of(kind, value)
                text += f" {keyword}({spelt})"
        return text

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties.update((name, attributes.pop(name)) for name in self.clauses if name in attributes)

    def _print_attributes(self, printer: Printer) -> str:
        others = {name: value for name, value in self.attributes.items() if name not in self.clauses}
        return f" attributes {printer.attribute(others)}" if others else ""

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

    clauses: ClassVar = {"target": _TARGET}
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

    counts = Regions()
    count_keyword: ClassVar[str] = "workgroups"
    least_generic_regions = 1

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        entries, regions = cls._parse_header(parser), []
        if parser.accept(cls.count_keyword):
            arguments = parser.delimited("(", parser.argument)
            parser.arrow_types()
            regions.append(parser.region(arguments, isolated=True))
        # Older IREE wrote the attributes with no keyword, and then the region, with its arguments inside.
        entries |= parser.attr_dict(None if _DICTIONARY.match(parser.text, parser.position) else "attributes")
        if not regions and parser.peek("{"):
            regions.append(parser.region(isolated=True))
        return parser.with_attributes(cls(regions=regions), entries)

    def print(self, printer: Printer) -> str:
        text = self._print_header(printer)
        for block in self.counts[:1]:
            text += f" {self.count_keyword}({', '.join(map(printer.argument, block.arguments))})"
            text += f" -> ({printer.types(block.terminator.operands)}) {printer.region(self.regions[0], False)}"
        return text + self._print_attributes(printer)


class HalExportOp(ExportLike, name="hal.executable.export", older_names=["hal.executable.entry_point"]):
    """Names an entry point of a variant."""

    clauses: ClassVar = {"ordinal": kinds.INDEX_INT, "layout": PIPELINE_LAYOUT}
    count_keyword = "count"
    least_generic_regions = 2
    derived_attributes = ("hal.interface.bindings",)

    def upgrade(self) -> None:
        for block in (block for region in self.regions[:1] for block in region.blocks[:1]):
            if block.argument_types[:1] != [DEVICE]:
                block.add_argument(DEVICE, 0)


class FlowExportOp(ExportLike, name="flow.executable.export", older_names=["flow.dispatch.entry"]):
    """Names an entry point of a `flow.executable`."""


class StreamExportOp(ExportLike, name="stream.executable.export"):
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


class StreamSubspanOp(Op, name="stream.binding.subspan"):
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
