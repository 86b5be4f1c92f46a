"""`arith.constant`, and helpers that make and recognize constants."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensorc.ir import kinds
from tensorc.ir.attributes import (
    ELIDED,
    Attribute,
    DenseElements,
    FloatAttr,
    IntegerAttr,
    Scalar,
    element_bits,
    scalar_attribute,
)
from tensorc.ir.builder import Builder
from tensorc.ir.fields import Attr, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import F64, I1, I64, INDEX, ShapedType, Type, is_float, is_scalable

ConstantAttr = IntegerAttr | FloatAttr | DenseElements


def _decode_constant(attribute: Attribute) -> ConstantAttr:
    if isinstance(attribute, int):
        return IntegerAttr(int(attribute), I1 if isinstance(attribute, bool) else I64)
    if not isinstance(attribute, (IntegerAttr, FloatAttr, DenseElements)):
        raise kinds.WrongKindError
    return attribute


CONSTANT = kinds.AttrKind("a number or dense elements", _decode_constant)


class ConstantOp(Op, name="arith.constant", older_names=["constant", "std.constant"]):
    """A scalar, vector or tensor that is known at compile time."""

    value = Attr(CONSTANT)
    output = Result()
    syntax = "attr-dict $value"
    effect = Effect.NONE
    is_speculatable = is_constant = True

    def __init__(self, value: ConstantAttr) -> None:
        super().__init__((), [value.type], value=value)

    @staticmethod
    def of(value: Scalar, type: Type) -> ConstantOp:
        """The constant with `value` in every element, rounded or wrapped to fit."""
        return ConstantOp.of_bits(element_bits(value, type.element), type)

    @staticmethod
    def of_bits(bits: int, type: Type) -> ConstantOp:
        is_shaped = isinstance(type, ShapedType)
        return ConstantOp(DenseElements.of_bits(type, [bits]) if is_shaped else scalar_attribute(bits, type))

    def erase(self) -> None:
        """An erased op is in a cycle with its result. A weight's memory must not wait for Python's collector."""
        super().erase()
        if isinstance(self.value, DenseElements) and not self.value.is_splat:
            self.value = DenseElements(self.value.type, None, ELIDED)

    def infer_types(self) -> Sequence[Type]:
        return [self.value.type]

    def verify(self) -> None:
        if self.value.type is not self.output.type:
            raise self.error(f"has a value of type {self.value.type}, but a result of type {self.output.type}")
        if is_scalable(self.value.type) and not (isinstance(self.value, DenseElements) and self.value.is_splat):
            raise self.error(f"needs one value for all lanes of {self.output.type}")

    @property
    def name_hint(self) -> str:
        value = self.value
        if not isinstance(value, IntegerAttr):
            return "cst"
        if value.type is I1:
            return "true" if value.value else "false"
        return f"c{value.value}" if value.type is INDEX else f"c{value.value}_{value.type}"


def constant(builder: Builder, value: Scalar, type: Type) -> Value:
    return builder.insert(ConstantOp.of(value, type)).output


def index_value(builder: Builder, size: Size) -> Value:
    return builder.insert(ConstantOp(IntegerAttr(size, INDEX))).output if isinstance(size, int) else size


def index_values(builder: Builder, sizes: Iterable[Size]) -> list[Value]:
    return [index_value(builder, size) for size in sizes]


def constant_scalar(value: Value) -> Scalar | None:
    """The number that a constant holds in every element, if it is one. Integers read as signed, an i1 as 0 or 1."""
    op = value.defining_op
    # A Python float can't hold the widest floats, nor compute with them.
    if not isinstance(op, ConstantOp) or (value.type.width > F64.width and is_float(value.type)):
        return None
    attribute = op.value
    if isinstance(attribute, DenseElements):
        return attribute.value_at(0) if attribute.is_splat else None
    return attribute.value


def constant_int(value: Size) -> int | None:
    number = value if isinstance(value, int) else constant_scalar(value)
    return number if isinstance(number, int) else None


def constant_float(value: Value) -> float | None:
    number = constant_scalar(value)
    return number if isinstance(number, float) else None


def constant_elements(value: Value) -> DenseElements | None:
    """The elements of a vector or tensor constant whose data is at hand."""
    op = value.defined_by(ConstantOp)
    return op.value if op and isinstance(op.value, DenseElements) and op.value.data is not None else None


def as_size(size: Size) -> Size:
    """The integer, where `size` is a constant."""
    number = constant_int(size)
    return size if number is None else number
