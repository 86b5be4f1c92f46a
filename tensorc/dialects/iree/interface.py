"""The `hal.interface` ops, through which a dispatch function from IREE gets its buffers and constants."""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.dialects.iree.dispatch_tensor import (
    READ_ONLY,
    DispatchTensorType,
    parse_dynamic_sizes,
    print_dynamic_sizes,
)
from tensorc.dialects.iree.packing import SubspanLike
from tensorc.dialects.iree.pipeline_layout import MOST_BINDINGS, PIPELINE_LAYOUT, pipeline_layout
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, IntegerAttr, OpaqueAttr
from tensorc.ir.fields import AN_INDEX, Attr, Constraint, Operands, OptionalOperand, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.symbols import symbol_name
from tensorc.ir.types import I32, MemRefType
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

DESCRIPTOR_FLAGS = kinds.bit_flags("ReadOnly", "Indirect", type=I32)
GRID_RANK = 3


def _print_clauses(clauses: Mapping[str, object]) -> str:
    return "".join(f" {keyword}({value})" for keyword, value in clauses.items() if value is not None)


class SubspanOp(SubspanLike, name="hal.interface.binding.subspan"):
    """The part of a binding that starts `byte_offset` bytes in. A memref's own offset describes that same start."""

    byte_offset = OptionalOperand(AN_INDEX)
    dynamic_sizes = Operands(AN_INDEX)
    layout = Attr(kinds.optional(PIPELINE_LAYOUT), None)
    descriptor_set = Attr(kinds.optional(kinds.INDEX_INT), None, key="set")
    binding = Attr(kinds.INDEX_INT)
    alignment = Attr(kinds.optional(kinds.INDEX_INT), None)
    flags = Attr(DESCRIPTOR_FLAGS, frozenset[str](), key="descriptor_flags", shows_default=False)
    output = Result(
        Constraint("a dispatch tensor or memref", lambda t: isinstance(t, (DispatchTensorType, MemRefType)))
    )
    derived_attributes = ("operandSegmentSizes", "descriptor_type")
    effect = Effect.NONE

    @property
    def slot(self) -> tuple[int, int]:
        """The set and the binding, by which a call's arrays are ordered."""
        return self.descriptor_set or 0, self.binding

    @property
    def sizes(self) -> list[Size]:
        return mixed_sizes(self.output.type, self.dynamic_sizes)

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        # The clauses and their order have changed over IREE's releases.
        clauses: dict[str, Attribute] = {}
        while keyword := parser.accept_one_of("layout", "set", "binding", "type", "alignment", "offset", "flags"):
            parser.expect("(")
            if keyword == "offset":
                clauses[keyword] = parser.operand()
            else:
                clauses[keyword] = (
                    parser.attribute_of(PIPELINE_LAYOUT) if keyword == "layout" else parser.attribute(False)
                )
            parser.expect(")")
        attributes = parser.attr_dict()
        parser.expect(":")
        type, offset = parser.type(), clauses.pop("offset", None)
        clauses.pop("type", None)
        if "flags" in clauses:
            clauses["descriptor_flags"] = clauses.pop("flags")
        op = cls([offset, parse_dynamic_sizes(parser)], [type])
        return parser.with_attributes(op, clauses | attributes | parser.attr_dict())

    def upgrade(self) -> None:
        if self.layout is None or self.descriptor_set is not None:
            _upgrade_interface(self)

    def print(self, printer: Printer) -> str:
        clauses = {
            "layout": self.layout and printer.attribute_of(PIPELINE_LAYOUT, self.layout),
            "binding": self.binding,
            "alignment": self.alignment,
            "offset": self.byte_offset and printer.value(self.byte_offset),
            "flags": printer.attribute_of(DESCRIPTOR_FLAGS, self.flags) if self.flags else None,
        }
        text = _print_clauses(clauses) + printer.attr_dict(self, self.properties)
        return f"{text} : {self.output.type}{print_dynamic_sizes(printer, self.dynamic_sizes)}"

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)
        if min(self.slot) < 0:
            raise self.error(f"has set {self.slot[0]} and binding {self.slot[1]}, but neither may be negative")


class ConstantLoadOp(Op, name="hal.interface.constant.load"):
    """One of the 32-bit push constants that the call passes, zero-extended or read as the result's type."""

    layout = Attr(kinds.optional(PIPELINE_LAYOUT), None)
    ordinal = Attr(kinds.INDEX_INT)
    alignment = Attr(kinds.optional(kinds.INDEX_INT), None)
    possible_values = Attr(kinds.ANY_ATTRIBUTE, None, key="values")
    output = Result()
    effect = Effect.NONE
    is_speculatable = True

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        clauses: dict[str, Attribute] = {}
        # Older IREE wrote the ordinal in square brackets, and no layout.
        if parser.accept("["):
            clauses["ordinal"] = parser.integer()
            parser.expect("]")
        while keyword := parser.accept_one_of("layout", "ordinal", "alignment", "values"):
            parser.expect("(")
            clauses[keyword] = parser.attribute_of(PIPELINE_LAYOUT) if keyword == "layout" else parser.attribute()
            parser.expect(")")
        clauses |= parser.attr_dict()
        parser.expect(":")
        return parser.with_attributes(cls([], [parser.type()]), clauses)

    def upgrade(self) -> None:
        if self.layout is None:
            _upgrade_interface(self)

    def print(self, printer: Printer) -> str:
        clauses = {
            "layout": self.layout and printer.attribute_of(PIPELINE_LAYOUT, self.layout),
            "ordinal": self.ordinal,
            "alignment": self.alignment,
            "values": None if self.possible_values is None else printer.attribute(self.possible_values),
        }
        return f"{_print_clauses(clauses)}{printer.attr_dict(self, self.properties)} : {self.output.type}"


class WorkgroupOp(Op):
    """A fact about the workgroup. A call runs its function once for each workgroup of a grid."""

    dimension = Attr(kinds.INDEX_INT)
    upper_bound = Attr(kinds.optional(kinds.INDEX_INT), None)
    output = Result(AN_INDEX)
    syntax = "`[` $dimension `]` (`upper_bound` $upper_bound^)? attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = True

    @property
    def name_hint(self) -> str:
        return f"workgroup_{self.name.rpartition('.')[2]}_{'xyz'[self.dimension % GRID_RANK]}"

    def verify(self) -> None:
        if not 0 <= self.dimension < GRID_RANK:
            raise self.error(f"has the dimension {self.dimension}, but a grid has only 0, 1 and 2")


class WorkgroupIdOp(WorkgroupOp, name="hal.interface.workgroup.id"):
    """The workgroup's position in the grid."""


class WorkgroupCountOp(WorkgroupOp, name="hal.interface.workgroup.count"):
    """The number of workgroups in the grid."""


class WorkgroupSizeOp(WorkgroupOp, name="hal.interface.workgroup.size"):
    """The number of invocations in a workgroup: the export's `workgroup_size`, or else 1."""


def _upgrade_interface(op: Op) -> None:
    """Brings the whole module around `op` to today's form, in which each op names a pipeline layout, and none a set.

    Bindings keep their order, which is that of a call's arrays.
    """
    module = next(outer for outer in op.ancestors() if outer.is_symbol_table)
    for nested in module.walk():
        if isinstance(nested, ConstantLoadOp) and isinstance(nested.attributes.get("index"), IntegerAttr):
            # The generic form had this name for the ordinal.
            nested.ordinal = nested.attributes.pop("index").value
        if isinstance(nested, (SubspanOp, ConstantLoadOp)):
            verify(nested)
    has_several_sets = _merge_sets(list(module.find(SubspanOp)))
    exports = module.parent_op.children() if module.parent_op and not has_several_sets else []
    exported = {symbol_name(export): export.attributes.get("layout") for export in exports}
    for function in module.children():
        users = [nested for nested in function.walk() if isinstance(nested, (SubspanOp, ConstantLoadOp))]
        known = [exported.get(symbol_name(function)), *(user.layout for user in users if not has_several_sets)]
        layout = next((each for each in known if isinstance(each, OpaqueAttr)), None) or _layout_for(users)
        for user in users:
            if user.layout is None or has_several_sets:
                user.layout = layout


def _merge_sets(subspans: list[SubspanOp]) -> bool:
    counts: dict[int, int] = {}
    for subspan in subspans:
        counts[subspan.slot[0]] = max(counts.get(subspan.slot[0], 0), subspan.binding + 1)
    for subspan in subspans:
        subspan.binding += sum(count for number, count in counts.items() if number < subspan.slot[0])
        subspan.descriptor_set = None
        if subspan.binding >= MOST_BINDINGS:
            raise subspan.error(f"has the binding {subspan.binding}, but at most {MOST_BINDINGS} are taken")
    return len(counts) > 1


def _layout_for(users: list[SubspanOp | ConstantLoadOp]) -> OpaqueAttr:
    subspans = [user for user in users if isinstance(user, SubspanOp)]
    written = {subspan.binding for subspan in subspans if not _only_reads(subspan)}
    bindings = {s.binding: "storage_buffer" if s.binding in written else "storage_buffer, ReadOnly" for s in subspans}
    constants = max((user.ordinal + 1 for user in users if isinstance(user, ConstantLoadOp)), default=0)
    return pipeline_layout(max(0, constants), bindings)


def _only_reads(subspan: SubspanOp) -> bool:
    type = subspan.output.type
    return "ReadOnly" in subspan.flags or (isinstance(type, DispatchTensorType) and type.access == READ_ONLY)
