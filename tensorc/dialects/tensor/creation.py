"""Ops that make a new tensor."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine
from tensorc.dialects.arith import ConstantOp, as_size, constant_scalar
from tensorc.dialects.globals import GlobalLoadLike
from tensorc.dialects.shaped import dynamic_values, mixed_sizes, verify_dynamic_sizes
from tensorc.dialects.sizes import ComputesSizes, size_of, sizes_of
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseArray, DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.fields import A_SCALAR, A_TENSOR, AN_INDEX, Attr, Body, Operand, Operands, Result, Sizes
from tensorc.ir.operation import Block, Effect, Op, Region, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, I32, INDEX, TensorType, Type, shapes_agree
from tensorc.syntax.parser import OLDER_FORMS, Parser


class _SizedOp(Op):
    """Makes a tensor whose dynamic sizes are its operands."""

    dynamic_sizes: Operands

    @property
    def sizes(self) -> list[Size]:
        return mixed_sizes(self.result.type, self.dynamic_sizes)

    def size_of(self, value: Value, axis: int) -> Size:
        return self.sizes[axis]

    def verify(self) -> None:
        verify_dynamic_sizes(self, self.result.type, self.dynamic_sizes)


class EmptyOp(_SizedOp, name="tensor.empty"):
    """A tensor with a shape and no defined contents."""

    dynamic_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = "`(` $dynamic_sizes `)` attr-dict `:` type($output)"
    effect = Effect.NONE

    def __init__(self, sizes: Sequence[Size], element: Type) -> None:
        super().__init__([dynamic_values(sizes)], [TensorType(map(static_size, sizes), element)])


class AllocTensorOp(EmptyOp):
    """The plain form of that op. It is like `tensor.empty`, but a slice of it stays a view of the whole."""

    name = "bufferization.alloc_tensor"
    inherent_attributes = ("memory_space",)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        super().complete_generic_form(properties, attributes)
        properties["operandSegmentSizes"] = DenseArray((len(self.operands), 0, 0), I32)


def empty_like(builder: Builder, value: Value, element: Type | None = None) -> Value:
    """An empty tensor with `value`'s sizes, and its type unless `element` is given."""
    sizes = sizes_of(builder, value)
    dynamic = [sizes[axis] for axis in value.type.dynamic_axes]
    values = [builder.insert(ConstantOp.of(size, INDEX)).output if isinstance(size, int) else size for size in dynamic]
    return builder.insert(
        EmptyOp.create([values], [TensorType(value.type.shape, element or value.type.element)])
    ).output


def _parse_init_tensor(parser: Parser) -> Op:
    sizes = parser.sizes()
    parser.expect(":")
    return EmptyOp.create([dynamic_values(sizes)], [parser.type()])


OLDER_FORMS["linalg.init_tensor"] = _parse_init_tensor


class SplatOp(_SizedOp, name="tensor.splat"):
    """A tensor with one value in every element."""

    value = Operand(A_SCALAR)
    dynamic_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR)
    syntax = "$value (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($output)"
    effect = Effect.NONE
    name_hint = "splat"

    def verify(self) -> None:
        super().verify()
        if self.value.type is not self.output.type.element:
            raise self.error(f"can't fill {self.output.type} with a value of type {self.value.type}")


class FromElementsOp(Op, name="tensor.from_elements"):
    """A tensor of these scalars, in row-major order."""

    elements = Operands(A_SCALAR)
    output = Result(A_TENSOR)
    syntax = "$elements attr-dict `:` type($output)"
    effect = Effect.NONE
    name_hint = "from_elements"

    def __init__(self, elements: Sequence[Value], type: Type) -> None:
        super().__init__([elements], [type])

    def verify(self) -> None:
        type = self.output.type
        if len(self.elements) != type.count or any(value.type is not type.element for value in self.elements):
            raise self.error(
                f"has {len(self.elements)} operands, but needs one {type.element} for each element of {type}"
            )

    def fold(self) -> Op | None:
        numbers = [number for value in self.elements if (number := constant_scalar(value)) is not None]
        return ConstantOp(DenseElements.of(self.output.type, numbers)) if len(numbers) == len(self.elements) else None


class YieldOp(Op, name="tensor.yield"):
    """Gives an element of the enclosing `tensor.pad` or `tensor.generate`."""

    value = Operand(A_SCALAR)
    syntax = "$value attr-dict `:` type($value)"
    is_terminator = True

    def __init__(self, value: Value) -> None:
        super().__init__([value])


def _verify_element_body(op: Op, body: Block) -> None:
    type = op.result.type
    if body.argument_types != [INDEX] * type.rank:
        raise op.error(f"needs a body with one index argument for each of the {type.rank} axes")
    if (yielded := body.terminator.operands[0].type) is not type.element:
        raise op.error(f"has a body that yields {yielded}, but the elements are {type.element}")


class GenerateOp(_SizedOp, name="tensor.generate"):
    """A tensor whose elements are computed from their positions."""

    dynamic_sizes = Operands(AN_INDEX)
    body = Body()
    output = Result(A_TENSOR)
    syntax = "` ` $dynamic_sizes ` ` $body attr-dict `:` type($output)"
    effect = None
    terminator = ("tensor.yield",)
    name_hint = "generated"

    def verify(self) -> None:
        super().verify()
        _verify_element_body(self, self.body)


class PadOp(ComputesSizes, Op, name="tensor.pad"):
    """Surrounds a tensor with elements that the body computes from their positions."""

    source = Operand(A_TENSOR)
    low = Sizes("static_low")
    high = Sizes("static_high")
    nofold = Attr(kinds.FLAG, False)
    body = Body()
    output = Result(A_TENSOR)
    syntax = "$source (`nofold` $nofold^)? `low` $low `high` $high $body attr-dict `:` type($source) `to` type($output)"
    effect = None
    terminator = ("tensor.yield",)
    name_hint = "padded"

    def __init__(
        self, source: Value, low: Sequence[Size], high: Sequence[Size], value: Value, type: Type | None = None
    ) -> None:
        body = Block([INDEX] * source.type.rank)
        body.insert(YieldOp(value))
        type = type or source.type.with_shape(padded_shape(source.type, low, high))
        super().__init__([source, low, high], [type], [Region(body)])

    @property
    def padding_value(self) -> Value | None:
        """The padding, where it is one value from outside the body."""
        value = self.body.terminator.operands[0]
        return None if value.block is self.body or self.body.first is not self.body.last else value

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        return (self.source, axis) if as_size(self.low[axis]) == as_size(self.high[axis]) == 0 else None

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        return affine.add(builder, self.low[axis], size_of(builder, self.source, axis), self.high[axis])

    def verify(self) -> None:
        source = self.source.type
        if not len(self.low) == len(self.high) == source.rank:
            raise self.error(
                f"has {len(self.low)} low and {len(self.high)} high sizes, but {source} has rank {source.rank}"
            )
        expected = source.with_shape(padded_shape(source, self.low, self.high))
        if source.element is not self.output.type.element or not shapes_agree(expected.shape, self.output.type.shape):
            raise self.error(f"result is {self.output.type}, but the padding gives {expected}")
        _verify_element_body(self, self.body)

    def fold(self) -> Value | None:
        adds_nothing = all(as_size(size) == 0 for size in (*self.low, *self.high))
        return self.source if adds_nothing and self.source.type is self.output.type and not self.nofold else None


def padded_shape(source: Type, low: Sequence[Size], high: Sequence[Size]) -> list[int]:
    parts = zip(map(static_size, low), source.shape, map(static_size, high), strict=True)
    return [DYNAMIC if DYNAMIC in sizes else sum(sizes) for sizes in parts]


class ConcatOp(ComputesSizes, Op, name="tensor.concat"):
    """Joins tensors along one axis. A global's value that comes first and is empty there fits any other sizes."""

    axis = Attr(kinds.INT, key="dim")
    inputs = Operands(A_TENSOR)
    output = Result(A_TENSOR)
    syntax = "`dim` `(` $axis `)` $inputs attr-dict `:` functional-type($inputs, $output)"
    effect = Effect.NONE
    name_hint = "concat"

    @property
    def fitted_axes(self) -> list[int]:
        """Those on which the first input takes the last one's size if it is empty. A global starts with sizes of 0."""
        first = self.inputs[0]
        is_extended = len(self.inputs) > 1 and first.defined_by(GlobalLoadLike)
        return [axis for axis in first.type.dynamic_axes if axis != self.axis] if is_extended else []

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        return None if axis == self.axis else (self.inputs[-1 if axis in self.fitted_axes else 0], axis)

    def build_size(self, builder: Builder, result: Value, axis: int) -> Size:
        return affine.add(builder, *(size_of(builder, value, axis) for value in self.inputs))

    def verify(self) -> None:
        type, axis = self.output.type, self.axis
        if not self.inputs or not 0 <= axis < type.rank:
            raise self.error(
                f"needs an input, and an axis of {type}, but has {len(self.inputs)} inputs and axis {axis}"
            )
        others = [*type.shape[:axis], DYNAMIC, *type.shape[axis + 1 :]]
        for value in self.inputs:
            if value.type.element is not type.element or not shapes_agree(value.type.shape, others):
                raise self.error(f"can't join {value.type} into {type} along axis {axis}")
            others = [size if i == axis or size != DYNAMIC else value.type.shape[i] for i, size in enumerate(others)]
        lengths = [value.type.shape[axis] for value in self.inputs]
        if DYNAMIC not in (*lengths, type.shape[axis]) and sum(lengths) != type.shape[axis]:
            raise self.error(f"result is {type}, but the inputs add up to {sum(lengths)} along axis {axis}")

    def fold(self) -> Value | None:
        return self.inputs[0] if [value.type for value in self.inputs] == self.result_types else None
