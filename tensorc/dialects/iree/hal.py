"""The hal ops with which IREE wraps a model's functions: buffer views for tensors, and fences for ordering.

A buffer view is a tensor whose type is known only where it is imported. Calls are synchronous, so fences do nothing.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from tensorc.dialects.arith.constants import constant_int
from tensorc.dialects.iree.dispatch_tensor import parse_dynamic_sizes, print_dynamic_sizes
from tensorc.dialects.shaped import mixed_sizes, verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, spell_string
from tensorc.ir.fields import (
    A_TENSOR,
    AN_INDEX,
    Attr,
    Constraint,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
    exactly,
)
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import I32, OpaqueType, Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

BUFFER_VIEW, FENCE, DEVICE = (OpaqueType(f"!hal.{name}") for name in ("buffer_view", "fence", "device"))
STORAGE_TYPES = (BUFFER_VIEW, OpaqueType("!hal.buffer"))
A_FENCE = exactly(FENCE)

# The generic form shows flags as a bit mask.
_FLAGS = kinds.AttrKind[Attribute](
    "flags",
    lambda flags: "None" if flags == 0 else flags,
    lambda flags: 0 if flags == "None" else flags,
    lambda flags: spell_string(flags) if isinstance(flags, str) else str(flags),
)
_FLAGS_SYNTAX = "(`flags` `(` $flags^ `)`)?"


def _parse_affinity(parser: Parser) -> None:
    # There is one device, so where a tensor is placed means nothing.
    if parser.accept("on"):
        parser.balanced("(")


def _parse_wait(parser: Parser) -> Value | None:
    if not parser.accept("wait"):
        return None
    parser.expect("(")
    fence = parser.operand()
    parser.expect(")", "=>")
    return fence


def _print_wait(printer: Printer, fence: Value | None) -> str:
    return f" wait({printer.value(fence)}) =>" if fence else ""


def _parse_encoded_type(parser: Parser) -> tuple[Type, Type, list[Value]]:
    """`outer as inner{sizes}`: the type that the caller sees, the program's, and its dynamic sizes."""
    outer = parser.type()
    return outer, parser.type() if parser.accept("as") else outer, parse_dynamic_sizes(parser)


def _print_encoded_type(printer: Printer, outer: Type, inner: Type, sizes: Sequence[Value]) -> str:
    return f"{'' if outer is inner else f'{outer} as '}{inner}{print_dynamic_sizes(printer, sizes)}"


def _verify_encoding(op: Op, outer: Type, inner: Type, sizes: Sequence[Value]) -> None:
    verify_dynamic_sizes(op, inner, sizes)
    if outer.shape != inner.shape or outer.element_bytes != inner.element_bytes:
        raise op.error(f"presents {inner} as {outer}, but the two must have one shape and element size")


class TensorImportOp(Op, name="hal.tensor.import"):
    """The tensor in a buffer view. Another type or shape is a run-time error."""

    source = Operand()
    dynamic_sizes = Operands(AN_INDEX)
    fence = OptionalOperand(A_FENCE)
    byte_offset = OptionalOperand(AN_INDEX)
    encoding = Attr(kinds.TYPE, key="target_encoding")
    """The type that the caller sees, which may differ from the result's in signedness."""
    label = Attr(kinds.optional(kinds.STRING), None, key="name")
    output = Result(A_TENSOR)
    effect = Effect.READ

    @property
    def sizes(self) -> list[Size]:
        return mixed_sizes(self.output.type, self.dynamic_sizes)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        _parse_affinity(parser)
        fence = _parse_wait(parser)
        parser.accept("consume")
        source, label = parser.operand(), parser.string() if parser.peek('"') else None
        parser.expect(":")
        parser.type_of(source)
        parser.expect("->")
        encoding, type, sizes = _parse_encoded_type(parser)
        op = cls([source, sizes, fence, None], [type], encoding=encoding, label=label)
        return parser.with_attributes(op, parser.attr_dict("attributes"))

    def print(self, printer: Printer) -> str:
        text = f"{_print_wait(printer, self.fence)} {printer.value(self.source)}"
        text += "" if self.label is None else f" {spell_string(self.label)}"
        type = _print_encoded_type(printer, self.encoding, self.output.type, self.dynamic_sizes)
        return f"{text} : {self.source.type} -> {type}{printer.attr_dict(self, self.properties, 'attributes')}"

    def verify(self) -> None:
        if self.source.type is not BUFFER_VIEW or self.byte_offset:
            raise self.error(f"imports from {self.source.type}, but only a whole {BUFFER_VIEW} is supported")
        _verify_encoding(self, self.encoding, self.output.type, self.dynamic_sizes)


class TensorExportOp(Op, name="hal.tensor.export"):
    """A buffer view of a tensor."""

    source = Operand(A_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    encoding = Attr(kinds.TYPE, key="source_encoding")
    """The type that the caller sees, which may differ from the source's in signedness."""
    label = Attr(kinds.optional(kinds.STRING), None, key="name")
    output = Result(exactly(BUFFER_VIEW))
    effect = Effect.NONE

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        _parse_affinity(parser)
        source, label = parser.operand(), parser.string() if parser.peek('"') else None
        storages = []
        if parser.accept("into"):
            # Older IREE's way to say where to store the result, which is now `hal.tensor.alias`.
            parser.expect("(")
            storages = parser.typed_operands()
            parser.expect(")")
        parser.expect(":")
        start, (encoding, type, sizes) = parser.position, _parse_encoded_type(parser)
        parser.check_types([source], [type], start)
        parser.expect("->")
        for storage in storages:
            source = parser.builder().insert(TensorAliasOp([source, sizes, storage, None], [type])).output
        op = cls([source, sizes], [parser.type()], encoding=encoding, label=label)
        return parser.with_attributes(op, parser.attr_dict("attributes"))

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}" + ("" if self.label is None else f" {spell_string(self.label)}")
        type = _print_encoded_type(printer, self.encoding, self.source.type, self.dynamic_sizes)
        return f"{text} : {type} -> {self.output.type}{printer.attr_dict(self, self.properties, 'attributes')}"

    def verify(self) -> None:
        _verify_encoding(self, self.encoding, self.source.type, self.dynamic_sizes)


class TensorAliasOp(Op, name="hal.tensor.alias"):
    """The same tensor, whose elements are also written to the start of `storage`, whatever shape that has."""

    source = Operand(A_TENSOR)
    dynamic_sizes = Operands(AN_INDEX)
    storage = Operand(Constraint("a buffer or a buffer view", lambda type: type in STORAGE_TYPES))
    fence = OptionalOperand(A_FENCE)
    output = Result(A_TENSOR)
    syntax = (
        "(`wait` `(` $fence^ `)` `=>`)? $source `:` type($source) (`{` $dynamic_sizes^ `}`)?"
        " `to` $storage `:` type($storage) attr-dict"
    )

    def infer_types(self) -> Sequence[Type]:
        return [self.source.type]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.source.type, self.dynamic_sizes)
        if self.output.type is not self.source.type:
            raise self.error(f"result is {self.output.type}, but the source is {self.source.type}")


def storage_type(written: Iterable[Type]) -> Type:
    """What a buffer that is never imported is taken to hold: of the tensors written, the one that may be largest."""
    types = (type.without_encoding for type in written)
    return max(types, key=lambda type: (type.count * type.element_bytes if type.is_static else math.inf, str(type)))


class TensorBarrierOp(Op, name="hal.tensor.barrier"):
    """The same tensors. It signals the fence once they are ready."""

    sources = Operands(A_TENSOR)
    fence = Operand(A_FENCE)
    outputs = Results(A_TENSOR)
    syntax = "`join` `(` $sources `:` type($sources) `)` `=>` $fence `:` type($fence) attr-dict-with-keyword"

    def infer_types(self) -> Sequence[Type]:
        return [source.type for source in self.sources]

    def verify(self) -> None:
        if self.result_types != self.infer_types():
            raise self.error("needs a result of the same type for each source")


class BufferViewDimOp(Op, name="hal.buffer_view.dim"):
    """The size of one axis of a buffer view."""

    source = Operand(exactly(BUFFER_VIEW))
    axis = Attr(kinds.INDEX_INT, key="index")
    output = Result(AN_INDEX)
    syntax = "`<` $source `:` type($source) `>` `[` $axis `]` `:` type($output) attr-dict-with-keyword"
    effect = Effect.NONE


class DevicesGetOp(Op, name="hal.devices.get"):
    """The one device: the CPU."""

    index = Operand(AN_INDEX)
    output = Result(exactly(DEVICE))
    syntax = "$index attr-dict `:` type($output)"
    effect = Effect.NONE

    @property
    def name_hint(self) -> str:
        return f"device_{'n' if (index := constant_int(self.index)) is None else index}"


class FenceOp(Op):
    """An op on fences. Those that give a status give 0, for success."""


class FenceCreateOp(FenceOp, name="hal.fence.create"):
    """A new fence."""

    device = Operand(exactly(DEVICE))
    flags = Attr(_FLAGS, None)
    output = Result(A_FENCE)
    syntax = f"`device` `(` $device `:` type($device) `)` {_FLAGS_SYNTAX} `:` type($output) attr-dict-with-keyword"
    name_hint = "fence"


class FenceJoinOp(FenceOp, name="hal.fence.join"):
    """A fence that stands for several."""

    fences = Operands(A_FENCE)
    flags = Attr(_FLAGS, None)
    output = Result(A_FENCE)
    syntax = f"`at` `(` `[` $fences `]` `)` {_FLAGS_SYNTAX} `->` type($output) attr-dict-with-keyword"
    name_hint = "fence"


class FenceSignalOp(FenceOp, name="hal.fence.signal"):
    """Marks a fence as reached."""

    fence = Operand(A_FENCE)
    syntax = "`<` $fence `:` type($fence) `>` attr-dict-with-keyword"


class FenceQueryOp(FenceOp, name="hal.fence.query"):
    """The status of a fence: always 0, for reached."""

    fence = Operand(A_FENCE)
    output = Result(exactly(I32))
    syntax = "`<` $fence `:` type($fence) `>` `:` type($output) attr-dict-with-keyword"


class FenceAwaitOp(FenceOp, name="hal.fence.await"):
    """Waits for fences, which are always reached already, and gives the status 0."""

    timeout = Operand(exactly(I32))
    fences = Operands(A_FENCE)
    flags = Attr(_FLAGS, None)
    output = Result(exactly(I32))
    syntax = (
        f"`until` `(` `[` $fences `]` `)` `timeout_millis` `(` $timeout `)` {_FLAGS_SYNTAX} `:` type($output)"
        " attr-dict-with-keyword"
    )
    name_hint = "status"
