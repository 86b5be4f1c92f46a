"""The affine dialect's accesses to memory, whose indices are the results of a map."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

from tensorc.dialects import memref, vector
from tensorc.dialects.affine_syntax import InlineExpressions, spell_inline, verify_arguments
from tensorc.dialects.shaped import verify_indices
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, A_VECTOR, AN_INDEX, Attr, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class AffineAccessOp(Op):
    """A subclass declares the value that it stores, if any, and then `buffer` and `arguments`."""

    map = Attr(kinds.MAP)
    buffer: Operand
    arguments: Operands
    counterpart: ClassVar[type[Op]]
    """The op that does the same, given the indices."""
    moves_vector: ClassVar[bool] = False

    @property
    def leading_operands(self) -> list[Value]:
        """Those before the map's arguments."""
        return self.operands[: len(self.operands) - len(self.arguments)]

    def with_indices(self, leading_operands: Sequence[Value], indices: Sequence[Value]) -> Op:
        hints = {name: value for name, value in self.properties.items() if name != "map"}
        return self.counterpart.create([*leading_operands, indices], self.result_types, **hints)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        leading, expressions = parser.operands(), InlineExpressions(parser)
        if len(leading) != (wanted := len(cls.schema.operands) - 1):
            raise parser.error(f"'{cls.name}' op has {len(leading)} operands before its indices, but takes {wanted}")
        map, arguments = expressions.as_map(parser.delimited("[", expressions.expression))
        hints, attributes = cls.parse_hints(parser), parser.attr_dict()
        parser.expect(":")
        start, type = parser.position, parser.type_of(leading[-1]).element
        if cls.moves_vector:
            parser.expect(",")
            type = parser.type()
        parser.check_types(leading[:-1], [type] * (wanted - 1), start)
        op = cls([*leading, arguments], [type] * len(cls.schema.results), map=map, **hints)
        return parser.with_attributes(op, attributes)

    @staticmethod
    def parse_hints(parser: Parser) -> dict[str, Any]:
        return {}

    def spell_hints(self) -> str:
        return ""

    def print(self, printer: Printer) -> str:
        indices = ", ".join(spell_inline(printer, self.map, self.arguments))
        text = f" {printer.values(self.leading_operands)}[{indices}]{self.spell_hints()}"
        types = printer.types([self.buffer, *self._moved * self.moves_vector])
        return f"{text}{printer.attr_dict(self, self.properties)} : {types}"

    @property
    def _moved(self) -> list[Value]:
        return [*self.leading_operands[:-1], *self.results]

    def verify(self) -> None:
        verify_arguments(self, self.map, self.arguments)
        verify_indices(self, self.buffer, self.map.results)
        for type in (value.type for value in self._moved):
            if (type.element if self.moves_vector else type) is not self.buffer.type.element:
                raise self.error(f"moves {type}, but the elements are {self.buffer.type.element}")


class AffineLoadOp(AffineAccessOp, name="affine.load"):
    """Reads an element."""

    buffer = Operand(A_MEMREF)
    arguments = Operands(AN_INDEX)
    output = Result()
    effect = Effect.READ
    counterpart = memref.LoadOp


class AffineStoreOp(AffineAccessOp, name="affine.store"):
    """Writes an element."""

    value = Operand()
    buffer = Operand(A_MEMREF)
    arguments = Operands(AN_INDEX)
    counterpart = memref.StoreOp


class AffineVectorLoadOp(AffineAccessOp, name="affine.vector_load"):
    """Reads a vector."""

    buffer = Operand(A_MEMREF)
    arguments = Operands(AN_INDEX)
    output = Result(A_VECTOR)
    effect = Effect.READ
    counterpart = vector.LoadOp
    moves_vector = True


class AffineVectorStoreOp(AffineAccessOp, name="affine.vector_store"):
    """Writes a vector."""

    value = Operand(A_VECTOR)
    buffer = Operand(A_MEMREF)
    arguments = Operands(AN_INDEX)
    counterpart = vector.StoreOp
    moves_vector = True


class AffinePrefetchOp(memref.PrefetchHints, AffineAccessOp, name="affine.prefetch"):
    """Hints that an element will soon be needed."""

    buffer = Operand(A_MEMREF)
    arguments = Operands(AN_INDEX)
    counterpart = memref.PrefetchOp

    def verify(self) -> None:
        super().verify()
        self.verify_hints()
