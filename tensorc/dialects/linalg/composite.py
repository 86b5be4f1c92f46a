"""The base of the ops that stand for several structured ops or loops, and that the input stage decomposes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import A_TENSOR, A_TENSOR_OR_MEMREF, Attr, Operand, Operands, Results
from tensorc.ir.operation import Block, Effect, Op, Region, Value
from tensorc.ir.types import DYNAMIC, MemRefType, TensorType, Type, is_float, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

Labels = Sequence[Hashable]
"""A label for each axis of an operand. Axes with one label have one size; None leaves an axis free."""


class CompositeOp(Op):
    """On tensors the results are the updated inits; on memrefs the inits are written in place.

    A subclass declares the operand fields of `ins(...)`, then those of `outs(...)`.
    """

    outputs = Results(A_TENSOR)
    effect = None
    field_counts: ClassVar[tuple[int, int]] = (1, 1)
    """How many operand fields are inputs, and how many are inits."""
    clauses: ClassVar[tuple[str, ...]] = ()
    """The attribute fields that are written ahead of the operands, as in `dimension(1)`."""

    mixes_operands: ClassVar[bool] = False
    """Whether the inputs may be tensors where the inits are memrefs, and the reverse."""

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        """Says which sizes of the operands must agree."""
        raise NotImplementedError

    def verify_operands(self) -> None:
        """Checks what `axis_labels` relies on, and what it doesn't cover."""

    @property
    def inputs(self) -> list[Value]:
        return [value for field in self.schema.operands[: self.field_counts[0]] for value in field.values(self)]

    @property
    def inits(self) -> list[Value]:
        fields = self.schema.operands[self.field_counts[0] : sum(self.field_counts)]
        return [value for field in fields for value in field.values(self)]

    @property
    def is_on_tensors(self) -> bool:
        return not any(isinstance(value.type, MemRefType) for value in self.inits)

    def equal_axes(self) -> list[tuple[tuple[Value, int], tuple[Value, int]]]:
        """Pairs of operand axes that must have one size. The first of a pair is static if any with its label is."""
        groups: dict[Hashable, list[tuple[Value, int]]] = {}
        for value, labels in self.axis_labels():
            for axis, label in enumerate(labels):
                if label is not None:
                    groups.setdefault(label, []).append((value, axis))
        for group in groups.values():
            group.sort(key=lambda member: member[0].type.shape[member[1]] == DYNAMIC)
        return [(group[0], member) for group in groups.values() for member in group[1:]]

    def tied_operand(self, result: Value) -> int:
        return len(self.inputs) + result.index

    def effects(self) -> Effect:
        reads_memory = any(isinstance(value.type, MemRefType) for value in self.operands)
        return (
            max(super().effects(), Effect.READ if reads_memory else Effect.NONE) if self.is_on_tensors else Effect.WRITE
        )

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = parser.attr_dict() | cls.parse_clauses(parser)
        fields, count = cls.schema.operands, cls.field_counts[0]
        operands = cls._parse_group(parser, "ins", fields[:count])
        operands += cls._parse_group(parser, "outs", fields[count : sum(cls.field_counts)])
        operands += [next(iter(parser.operand_group(field.name)), None) for field in fields[len(operands) :]]
        regions = [parser.region() if parser.peek("{") else Region() for _ in cls.schema.regions]
        has_results = parser.accept("->") or parser.accept(":")
        types = [] if not has_results else parser.result_types() if parser.peek("(") else parser.types()
        return parser.with_attributes(cls.create(operands, types, regions), attributes)

    @classmethod
    def parse_clauses(cls, parser: Parser) -> dict[str, Attribute]:
        attributes: dict[str, Attribute] = {}
        for field in (cls.schema.fields[name] for name in cls.clauses):
            if not parser.accept(field.key):
                continue
            if field.kind is kinds.FLAG:
                attributes[field.key] = True
            elif parser.accept("="):
                attributes[field.key] = parser.attribute()
            else:
                parser.expect("(")
                attributes[field.key] = parser.attribute()
                parser.expect(")")
        return attributes

    @classmethod
    def parse_inputs(cls, parser: Parser) -> list[Value]:
        return parser.operand_group("ins")

    @classmethod
    def _parse_group(cls, parser: Parser, keyword: str, fields: Sequence[Any]) -> list[Any]:
        start, values = parser.position, cls.parse_inputs(parser) if keyword == "ins" else parser.operand_group(keyword)
        if isinstance(fields[0], Operands):
            return [values]
        least = sum(isinstance(field, Operand) for field in fields)
        if not least <= len(values) <= len(fields):
            names = ", ".join(field.name if field.is_single else f"[{field.name}]" for field in fields)
            raise parser.error(f"'{cls.name}' op has {len(values)} values in '{keyword}', but takes ({names})", start)
        return [*values, *[None] * (len(fields) - len(values))]

    def print(self, printer: Printer) -> str:
        others = [field for field in self.schema.attributes if field.name not in self.clauses]
        others.sort(key=lambda field: field.key if field.kind is kinds.FLAG else "")
        entries = [
            self._spell_property(printer, field) for field in others if self.properties[field.name] != field.default
        ]
        text = (f" <{', '.join(entries)}>" if entries else "") + printer.attr_dict(self, self.properties)
        text += "".join(map(self._spell_clause, self.clauses))
        text += printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        for field in self.schema.operands[sum(self.field_counts) :]:
            text += printer.operand_group(field.name, field.values(self))
        text += "".join(f" {printer.region(region)}" for region in self.regions if region.blocks)
        return text + (f" {self.result_separator} {spell_types(self.result_types)}" if self.results else "")

    result_separator: ClassVar[str] = "->"

    def _spell_property(self, printer: Printer, field: Attr[Any]) -> str:
        value = self.properties[field.name]
        return field.key if field.kind is kinds.FLAG else f"{field.key} = {printer.attribute_of(field.kind, value)}"

    def _spell_clause(self, name: str) -> str:
        field, value = self.schema.fields[name], self.properties[name]
        if value is False and field.default is False:
            return ""
        if isinstance(value, tuple):
            return f" {field.key} = {list(value)}" if value else ""
        return f" {field.key}" if field.kind is kinds.FLAG else f" {field.key}({str(value).lower()})"

    def verify(self) -> None:
        if not self.mixes_operands and {TensorType, MemRefType} <= {type(value.type) for value in self.operands}:
            raise self.error("mixes tensors and memrefs")
        self.expect_types("has the results", self.result_types, [v.type for v in self.inits if self.is_on_tensors])
        self.verify_operands()
        for value, labels in self.axis_labels():
            if value.type.rank != len(labels):
                raise self.error(f"{self.spell_operand(value)} is {value.type}, but must have rank {len(labels)}")
        for (first, first_axis), (value, axis) in self.equal_axes():
            size, expected = value.type.shape[axis], first.type.shape[first_axis]
            if size not in (DYNAMIC, expected):
                raise self.error(
                    f"{self.spell_operand(value)} has size {size} on axis {axis}, "
                    f"but {self.spell_operand(first)} has {expected} on axis {first_axis}"
                )

    def spell_operand(self, value: Value) -> str:
        return f"operand #{self.operands.index(value)}"

    def expect_types(self, subject: str, found: Sequence[Type], expected: Sequence[Type]) -> None:
        if list(found) != list(expected):
            raise self.error(f"{subject} ({spell_types(found)}), but must have ({spell_types(expected)})")

    def expect_one_element_type(self, *values: Value | None) -> None:
        elements = [value.type.element for value in values if value is not None]
        self.expect_types("has operands of the element types", elements, elements[:1] * len(elements))

    def expect_floats(self, *values: Value) -> None:
        for value in values:
            if not is_float(value.type):
                raise self.error(f"{self.spell_operand(value)} is {value.type}, but must hold floats")

    def expect_body(self, body: Block, arguments: Sequence[Type], yielded: Sequence[Type]) -> None:
        self.expect_types("has a body with the arguments", body.argument_types, arguments)
        self.expect_types("has a body with the results", [value.type for value in body.terminator.operands], yielded)


class AlongAxisOp(CompositeOp):
    """Works on each line of elements along one axis of its first operand."""

    axis = Attr(kinds.INT, key="dimension")
    clauses: ClassVar[tuple[str, ...]] = ("axis",)

    @property
    def all_axes(self) -> range:
        return range(self.operands[0].type.rank)

    @property
    def other_axes(self) -> list[int]:
        return [axis for axis in self.all_axes if axis != self.axis]

    def verify(self) -> None:
        if self.operands and self.axis not in self.all_axes:
            raise self.error(f"has dimension({self.axis}), but {self.operands[0].type} has rank {len(self.all_axes)}")
        super().verify()


class SoftmaxOp(AlongAxisOp, name="linalg.softmax", older_names=["iree_linalg_ext.softmax"]):
    """`exp(x - max(x)) / sum(exp(x - max(x)))` along one axis."""

    input = Operand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, self.all_axes), (self.init, self.all_axes)]

    def verify_operands(self) -> None:
        self.expect_floats(self.input)
        self.expect_one_element_type(self.input, self.init)
