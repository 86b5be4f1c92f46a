"""The ops that read, write and copy elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.shaped import (
    verify_indices,
)
from tensorc.dialects.unranked import HasUnrankedForm
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_MEMREF,
    AN_INDEX,
    Attr,
    Operand,
    Operands,
    Result,
)
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import (
    I32,
    Type,
    shapes_agree,
)
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class LoadOp(Op, name="memref.load"):
    """Reads an element."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    output = Result()
    syntax = "$source `[` $indices `]` attr-dict `:` type($source)"
    effect = Effect.READ

    def __init__(self, source: Value, indices: Sequence[Value]) -> None:
        super().__init__([source, indices], [source.type.element])

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type.element]

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        if self.output.type is not self.source.type.element:
            raise self.error(f"result is {self.output.type}, but the elements are {self.source.type.element}")


class StoreOp(Op, name="memref.store"):
    """Writes an element."""

    value = Operand()
    dest = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    syntax = "$value `,` $dest `[` $indices `]` attr-dict `:` type($dest)"

    def __init__(self, value: Value, dest: Value, indices: Sequence[Value]) -> None:
        super().__init__([value, dest, indices])

    def verify(self) -> None:
        verify_indices(self, self.dest, self.indices)
        if self.value.type is not self.dest.type.element:
            raise self.error(f"can't store {self.value.type} in {self.dest.type}")


class PrefetchHints(Op):
    is_write = Attr(kinds.BOOL, key="isWrite")
    locality = Attr(kinds.integer(I32), key="localityHint")
    is_data = Attr(kinds.BOOL, key="isDataCache")

    @staticmethod
    def parse_hints(parser: Parser) -> dict[str, Any]:
        def either(yes: str, no: str) -> bool:
            parser.expect(",")
            if not (is_yes := bool(parser.accept(yes))):
                parser.expect(no)
            return is_yes

        is_write = either("write", "read")
        parser.expect(",", "locality", "<")
        locality = parser.integer()
        parser.expect(">")
        return {"is_write": is_write, "locality": locality, "is_data": either("data", "instr")}

    def spell_hints(self) -> str:
        access, cache = "write" if self.is_write else "read", "data" if self.is_data else "instr"
        return f", {access}, locality<{self.locality}>, {cache}"

    def verify_hints(self) -> None:
        if not 0 <= self.locality <= 3:
            raise self.error(f"has the locality {self.locality}, but it must be from 0 to 3")


class PrefetchOp(PrefetchHints, name="memref.prefetch"):
    """Hints that an element will soon be needed. It changes nothing, and its indices may lie outside the memref."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)

    def __init__(self, source: Value, indices: Sequence[Value], locality: int) -> None:
        """`locality` goes from 0, for data that is used once, to 3, for data that should be in the nearest cache."""
        super().__init__([source, indices], is_write=False, locality=locality, is_data=True)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, indices = parser.operand(), parser.delimited("[", parser.operand)
        hints, attributes = cls.parse_hints(parser), parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        return parser.with_attributes(cls.create([source, indices], **hints), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}[{printer.values(self.indices)}]{self.spell_hints()}"
        return f"{text}{printer.attr_dict(self, self.properties)} : {self.source.type}"

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        self.verify_hints()


class CopyOp(HasUnrankedForm, name="memref.copy"):
    """Copies between buffers of one shape, which don't overlap unless they are the same."""

    source = Operand(A_MEMREF)
    dest = Operand(A_MEMREF)
    syntax = "$source `,` $dest attr-dict `:` type($source) `to` type($dest)"

    def __init__(self, source: Value, dest: Value) -> None:
        super().__init__([source, dest])

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        if source.element is not dest.element or not shapes_agree(source.shape, dest.shape):
            raise self.error(f"can't copy {source} to {dest}")

    def fold(self) -> Sequence[Value] | None:
        return () if self.source is self.dest else None
