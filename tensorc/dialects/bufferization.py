"""The bufferization dialect: the crossings between tensors and memrefs. `lower-bufferization-ops` rewrites them.

A tensor is a value here too, so each crossing copies: a later write to the buffer is not seen in the tensor.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import tensor
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes, verify_same_data
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_BOOL,
    A_TENSOR,
    AN_INDEX,
    ANY_MEMREF,
    ANY_TENSOR,
    Attr,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import I1, TensorType, Type, UnrankedTensorType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_ACCESS = "(`restrict` $restrict^)? (`writable` $writable^)?"


def tensor_type_of(buffer: Type) -> Type:
    return TensorType(buffer.shape, buffer.element) if buffer.is_ranked else UnrankedTensorType(buffer.element)


class AllocTensorOp(Op, name="bufferization.alloc_tensor"):
    """A tensor with undefined contents, or with those of `copy`. A slice of it stays a view of the whole."""

    dynamic_sizes = Operands(AN_INDEX)
    copy = OptionalOperand(A_TENSOR)
    size_hint = OptionalOperand(AN_INDEX)
    output = Result(A_TENSOR)
    effect = Effect.NONE
    inherent_attributes = ("memory_space",)

    def upgrade(self) -> None:
        if self.segments == [len(self.operands), 0, 0]:
            plain = tensor.AllocTensorOp.create([self.operands], self.result_types)
            plain.attributes.update(self.attributes)
            self.replace_with(plain)

    def size_of(self, value: Value, axis: int) -> Size | tuple[Value, int]:
        return (self.copy, axis) if self.copy else mixed_sizes(self.output.type, self.dynamic_sizes)[axis]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        sizes, copy, size_hint = parser.delimited("(", parser.operand), None, None
        if parser.accept("copy"):
            parser.expect("(")
            copy = parser.operand()
            parser.expect(")")
        if parser.accept("size_hint"):
            parser.expect("=")
            size_hint = parser.operand()
        attributes = parser.attr_dict()
        parser.expect(":")
        type = parser.type_of(copy) if copy else parser.type()
        return parser.with_attributes(cls([sizes, copy, size_hint], [type]), attributes)

    def print(self, printer: Printer) -> str:
        text = f"({printer.values(self.dynamic_sizes)})" + (f" copy({printer.value(self.copy)})" if self.copy else "")
        text += f" size_hint={printer.value(self.size_hint)}" if self.size_hint else ""
        return f"{text}{printer.attr_dict(self)} : {self.output.type}"

    def verify(self) -> None:
        if self.copy is None:
            verify_dynamic_sizes(self, self.output.type, self.dynamic_sizes)
        elif self.dynamic_sizes or self.copy.type is not self.output.type:
            raise self.error(f"copies {self.copy.type}, so it takes no sizes and must give that type")


class DeallocTensorOp(Op, name="bufferization.dealloc_tensor"):
    """Says that a tensor is no longer needed, which changes nothing."""

    source = Operand(ANY_TENSOR)
    syntax = "$source attr-dict `:` type($source)"


class CopyingOp(Op):
    """Gives the elements of `source` under another type."""

    source = Operand()
    output = Result()

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        return (self.source, axis) if self.source.type.is_ranked else None

    def verify(self) -> None:
        verify_same_data(self, self.source.type, self.output.type)


class ToTensorOp(CopyingOp, name="bufferization.to_tensor"):
    """The contents of a buffer, as they are at this point."""

    source = Operand(ANY_MEMREF)
    restrict = Attr(kinds.FLAG, False)
    writable = Attr(kinds.FLAG, False)
    output = Result(ANY_TENSOR)
    effect = Effect.READ

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, restrict, writable = parser.operand(), parser.accept("restrict"), parser.accept("writable")
        attributes = parser.attr_dict()
        parser.expect(":")
        buffer = parser.type_of(source)
        # Until 2024 the tensor's type was left out.
        type = parser.type() if parser.accept("to") else tensor_type_of(buffer)
        return parser.with_attributes(cls([source], [type], restrict=restrict, writable=writable), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}{' restrict' * self.restrict}{' writable' * self.writable}"
        return f"{text}{printer.attr_dict(self, self.properties)} : {self.source.type} to {self.output.type}"


class ToBufferOp(CopyingOp, name="bufferization.to_buffer", older_names=["bufferization.to_memref"]):
    """A new buffer with a tensor's contents."""

    source = Operand(ANY_TENSOR)
    read_only = Attr(kinds.FLAG, False)
    output = Result(ANY_MEMREF)
    effect = Effect.ALLOCATE

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, read_only, attributes = parser.operand(), parser.accept("read_only"), parser.attr_dict()
        parser.expect(":")
        start, first = parser.position, parser.type()
        # Until 2024 the tensor's type was left out.
        given, type = (first, parser.type()) if parser.accept("to") else (tensor_type_of(first), first)
        parser.check_types([source], [given], start)
        return parser.with_attributes(cls([source], [type], read_only=read_only), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}{' read_only' * self.read_only}"
        return f"{text}{printer.attr_dict(self, self.properties)} : {self.source.type} to {self.output.type}"


class CloneOp(CopyingOp, name="bufferization.clone"):
    """A new buffer with another's contents."""

    source = Operand(ANY_MEMREF)
    output = Result(ANY_MEMREF)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    effect = Effect.ALLOCATE


class MaterializeOp(Op, name="bufferization.materialize_in_destination"):
    """Writes a tensor to a buffer. With a tensor for its destination, it gives the source."""

    source = Operand(ANY_TENSOR)
    dest = Operand()
    restrict = Attr(kinds.FLAG, False)
    writable = Attr(kinds.FLAG, False)
    outputs = Results(ANY_TENSOR)
    syntax = f"$source `in` {_ACCESS} $dest attr-dict `:` functional-type(operands, results)"

    def effects(self) -> Effect:
        return Effect.NONE if self.results else Effect.WRITE

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.dest, axis

    def verify(self) -> None:
        dest = self.dest.type
        verify_same_data(self, self.source.type, dest)
        if ANY_MEMREF.accepts(dest):
            if self.results or not self.writable:
                raise self.error(f"writes to {dest}, so it must be 'writable' and has no result")
        elif self.result_types != [dest] or self.restrict or self.writable:
            raise self.error(f"writes to {dest}, so it must give that type, and is neither 'restrict' nor 'writable'")


class DeallocOp(Op, name="bufferization.dealloc"):
    """Frees, once, each buffer whose condition holds and that is not retained.

    A retained memref's result says whether it is a view of a buffer whose condition holds.
    """

    buffers = Operands(ANY_MEMREF)
    conditions = Operands(A_BOOL)
    retained = Operands(ANY_MEMREF)
    outputs = Results(A_BOOL)
    syntax = (
        "(` ` `(` $buffers^ `:` type($buffers) `)` `if` ` ` `(` $conditions `)`)?"
        " (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict"
    )

    def infer_types(self) -> Sequence[Type]:
        return [I1] * len(self.retained)

    def verify(self) -> None:
        if len(self.buffers) != len(self.conditions):
            raise self.error(f"has {len(self.conditions)} conditions for {len(self.buffers)} buffers")
        if len(self.retained) != len(self.results):
            raise self.error(f"has {len(self.results)} results for {len(self.retained)} retained memrefs")
