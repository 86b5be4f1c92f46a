"""The tensors that a dispatch function reads and writes, and the ops that load and store them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self

from tensorc.dialects.shaped import Slice, SliceLike, mixed_sizes, slice_fields, verify_dynamic_sizes, verify_same_data
from tensorc.ir.fields import A_MEMREF, A_TENSOR, AN_INDEX, Constraint, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import TensorType, Type
from tensorc.ir.verifier import verify_fields
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer
from tensorc.syntax.type_parser import DIALECT_TYPES

READ_ONLY, WRITE_ONLY, READ_WRITE = "readonly", "writeonly", "readwrite"


class DispatchTensorType(Type):
    """Contiguous, row-major memory that holds a tensor."""

    __slots__ = ("access",)
    access: str

    def __new__(cls, access: str, tensor: Type) -> Self:
        text = f"!iree_tensor_ext.dispatch.tensor<{access}:{tensor}>"
        fields = {name: getattr(tensor, name) for name in ("shape", "element", "width", "encoding")}
        return cls._intern(text, text, access=access, **fields)

    @property
    def tensor(self) -> TensorType:
        return TensorType(self.shape, self.element, self.encoding)

    @property
    def without_encoding(self) -> DispatchTensorType:
        return DispatchTensorType(self.access, self.tensor.without_encoding) if self.encoding else self

    def with_shape(self, shape: Iterable[int]) -> DispatchTensorType:
        return DispatchTensorType(self.access, self.tensor.with_shape(shape))


def _parse_type(parser: Parser) -> Type:
    parser.expect("<")
    access = parser.accept_one_of(READ_ONLY, WRITE_ONLY, READ_WRITE)
    if access is None:
        raise parser.expected("'readonly', 'writeonly' or 'readwrite'")
    parser.expect(":")
    # Older IREE wrote the shape and element type without `tensor<>`.
    tensor = parser.type() if parser.peek("tensor") or parser.peek("!") else TensorType(parser.shape(), parser.type())
    parser.expect(">")
    return DispatchTensorType(access, tensor)


DIALECT_TYPES["iree_tensor_ext.dispatch.tensor"] = DIALECT_TYPES["flow.dispatch.tensor"] = _parse_type

A_DISPATCH_TENSOR = Constraint("a dispatch tensor", lambda type: isinstance(type, DispatchTensorType))


def parse_dynamic_sizes(parser: Parser) -> list[Value]:
    """The `{%a, %b}` that IREE writes after a type with dynamic sizes."""
    start = parser.position
    has_sizes = parser.accept("{") and parser.peek_operand()
    parser.position = start
    return parser.delimited("{", parser.operand) if has_sizes else []


def print_dynamic_sizes(printer: Printer, sizes: Sequence[Value]) -> str:
    return printer.sizes(sizes, "{}") if sizes else ""


class DispatchAccessOp(SliceLike):
    """Reads or writes a slice of `binding`, whose dynamic sizes are `binding_sizes`."""

    binding: Operand
    binding_sizes: Operands

    @property
    def whole_type(self) -> Type:
        return self.binding.type

    @property
    def whole_sizes(self) -> list[Size]:
        return mixed_sizes(self.binding.type, self.binding_sizes)

    @property
    def access(self) -> str:
        assert isinstance(self.binding.type, DispatchTensorType)
        return self.binding.type.access

    @staticmethod
    def _parse_slice(parser: Parser) -> Slice:
        lists = []
        for keyword in Slice._fields:
            parser.expect(",", keyword, "=")
            lists.append(parser.sizes())
        return Slice.of(*lists)

    def upgrade(self) -> None:
        """Older IREE gave no offsets, sizes or strides for the whole tensor."""
        if self.operands and not any(self.properties[field.key] for field in self.schema.operands[-3:]):
            verify_fields(self)
            verify_dynamic_sizes(self, self.binding.type, self.binding_sizes)
            self.offsets, self.sizes, self.strides = Slice.whole(self.whole_sizes)

    def _print_slice(self, printer: Printer) -> str:
        pairs = zip(Slice._fields, self.slice, strict=True)
        return "".join(f", {keyword} = {printer.sizes(sizes)}" for keyword, sizes in pairs) + printer.attr_dict(self)

    def _print_binding_type(self, printer: Printer) -> str:
        return f"{self.binding.type}{print_dynamic_sizes(printer, self.binding_sizes)}"

    def verify(self) -> None:
        """Like IREE, this leaves it to `check_runnable` whether the slice fits the two types."""
        verify_dynamic_sizes(self, self.binding.type, self.binding_sizes)
        for name, values in zip(Slice._fields, self.slice, strict=True):
            if len(values) != self.whole_type.rank:
                raise self.error(f"has {len(values)} {name}, but {self.whole_type} has rank {self.whole_type.rank}")

    def check_runnable(self) -> None:
        super().verify()

    @property
    def kept_axes(self) -> list[int]:
        self.check_runnable()
        return super().kept_axes


class DispatchLoadOp(
    DispatchAccessOp, name="iree_tensor_ext.dispatch.tensor.load", older_names=["flow.dispatch.tensor.load"]
):
    """A slice of a dispatch tensor, as it is at this point."""

    binding = Operand(A_DISPATCH_TENSOR)
    binding_sizes = Operands(AN_INDEX)
    offsets, sizes, strides = slice_fields()
    output = Result(A_TENSOR)

    def __init__(
        self, binding: Value, binding_sizes: Sequence[Value], slice: Slice, shape: Sequence[int] | None = None
    ) -> None:
        type = TensorType(slice.shape if shape is None else shape, binding.type.element, binding.type.encoding)
        super().__init__([binding, binding_sizes, *slice], [type])

    @property
    def part_type(self) -> Type:
        return self.output.type

    def effects(self) -> Effect:
        return Effect.NONE if self.access == READ_ONLY else Effect.READ

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[self.kept_axes[axis]]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        binding, slice, attributes = parser.operand(), cls._parse_slice(parser), parser.attr_dict()
        parser.expect(":")
        parser.type_of(binding)
        sizes = parse_dynamic_sizes(parser)
        parser.expect("->")
        return parser.with_attributes(cls.create([binding, sizes, *slice], [parser.type()]), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.binding)}{self._print_slice(printer)}"
        return f"{text} : {self._print_binding_type(printer)} -> {self.output.type}"


class DispatchStoreOp(
    DispatchAccessOp, name="iree_tensor_ext.dispatch.tensor.store", older_names=["flow.dispatch.tensor.store"]
):
    """Writes a tensor to a slice of a dispatch tensor."""

    value = Operand(A_TENSOR)
    binding = Operand(A_DISPATCH_TENSOR)
    binding_sizes = Operands(AN_INDEX)
    offsets, sizes, strides = slice_fields()

    def __init__(self, value: Value, binding: Value, binding_sizes: Sequence[Value], slice: Slice) -> None:
        super().__init__([value, binding, binding_sizes, *slice])

    @property
    def part_type(self) -> Type:
        return self.value.type

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        value = parser.operand()
        parser.expect(",")
        binding, slice, attributes = parser.operand(), cls._parse_slice(parser), parser.attr_dict()
        parser.expect(":")
        parser.type_of(value)
        parser.expect("->")
        parser.type_of(binding)
        return parser.with_attributes(cls(value, binding, parse_dynamic_sizes(parser), slice), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.values([self.value, self.binding])}{self._print_slice(printer)}"
        return f"{text} : {self.value.type} -> {self._print_binding_type(printer)}"

    def verify(self) -> None:
        super().verify()
        if self.access == READ_ONLY:
            raise self.error(f"can't write to {self.binding.type}")


class LoadFromBufferOp(Op, name="iree_codegen.load_from_buffer"):
    """The contents of a buffer, as they are at this point."""

    buffer = Operand(A_MEMREF)
    output = Result(A_TENSOR)
    syntax = "$buffer attr-dict `:` type($buffer) `->` type($output)"
    effect = Effect.READ

    def __init__(self, buffer: Value) -> None:
        super().__init__([buffer], [TensorType(buffer.type.shape, buffer.type.element)])

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.buffer, axis

    def verify(self) -> None:
        verify_same_data(self, self.output.type, self.buffer.type)


class StoreToBufferOp(Op, name="iree_codegen.store_to_buffer"):
    """Writes a tensor to a buffer."""

    value = Operand(A_TENSOR)
    buffer = Operand(A_MEMREF)
    syntax = "$value `,` $buffer attr-dict `:` type($value) `into` type($buffer)"

    def __init__(self, value: Value, buffer: Value) -> None:
        super().__init__([value, buffer])

    def verify(self) -> None:
        verify_same_data(self, self.value.type, self.buffer.type)
