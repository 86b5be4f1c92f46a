"""The complex dialect: arithmetic on `complex<f32>` and `complex<f64>`. The ops take scalars only."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects import arith
from tensorc.dialects.elementwise import (
    FASTMATH,
    FASTMATH_SYNTAX,
    NO_FLAGS,
    ElementwiseOp,
    FloatBinaryOp,
    FloatUnaryOp,
)
from tensorc.ir import kinds
from tensorc.ir.attributes import FloatAttr
from tensorc.ir.fields import A_BOOL, A_SCALAR, AN_INTEGER, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I1, INDEX, ComplexType, FloatType, Type

A_COMPLEX = Constraint("a complex of floats", lambda type: isinstance(type, ComplexType) and _is_real(type.part))
_PARTS = kinds.array_of(kinds.instance_of(FloatAttr, "a float"))


def _is_real(type: Type) -> bool:
    return isinstance(type, FloatType)


_A_REAL = Constraint("a float", _is_real)


def part_type(type: Type) -> Type:
    """The type of each part of a complex type. Any other type gives itself, and is left to the verifier."""
    return type.part if isinstance(type, ComplexType) else type


class ConstantOp(Op, name="complex.constant"):
    """A complex number that is known at compile time."""

    value = Attr(_PARTS)
    output = Result(A_COMPLEX)
    syntax = "` ` $value attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = is_constant = True

    def __init__(self, value: complex, type: Type) -> None:
        parts = tuple(FloatAttr.of(part, part_type(type)) for part in (value.real, value.imag))
        super().__init__((), [type], value=parts)

    def verify(self) -> None:
        found, part = [attribute.type for attribute in self.value], part_type(self.output.type)
        if found != [part, part]:
            raise self.error(f"has parts of the types {found}, but {self.output.type} needs two of type {part}")

    @property
    def name_hint(self) -> str:
        return "cst"


class CreateOp(ElementwiseOp, name="complex.create"):
    """The complex number with the given parts."""

    real = Operand(_A_REAL)
    imaginary = Operand(_A_REAL)
    output = Result(A_COMPLEX)
    syntax = "$real `,` $imaginary attr-dict `:` type($output)"

    def __init__(self, real: Value, imaginary: Value) -> None:
        super().__init__([real, imaginary], [ComplexType(real.type)])

    def verify(self) -> None:
        part = part_type(self.output.type)
        if self.real.type is not part or self.imaginary.type is not part:
            raise self.error(f"has the parts {self.real.type} and {self.imaginary.type}, but gives {self.output.type}")

    def fold(self) -> Value | None:
        real, imaginary = self.real.defined_by(ReOp), self.imaginary.defined_by(ImOp)
        return real.operand if real and imaginary and real.operand is imaginary.operand else None


class _ToRealOp(ElementwiseOp):
    operand = Operand(A_COMPLEX)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(_A_REAL)
    syntax = f"$operand {FASTMATH_SYNTAX} attr-dict `:` type($operand)"

    def __init__(self, operand: Value) -> None:
        super().__init__([operand], [part_type(operand.type)])

    def infer_types(self) -> Sequence[Type]:
        return [part_type(self.operand.type)]

    def verify(self) -> None:
        if self.result_types != self.infer_types():
            raise self.error(f"result is {self.output.type}, but must be {part_type(self.operand.type)}")


class _PartOp(_ToRealOp):
    part_index: ClassVar[int]

    def fold(self) -> Value | Op | None:
        source = self.operand.defining_op
        if isinstance(source, ConstantOp):
            return arith.ConstantOp(source.value[self.part_index])
        return source.operands[self.part_index] if isinstance(source, CreateOp) else None


class ReOp(_PartOp, name="complex.re"):
    """The real part."""

    part_index = 0


class ImOp(_PartOp, name="complex.im"):
    """The imaginary part."""

    part_index = 1


class AbsOp(_ToRealOp, name="complex.abs"):
    """The distance from zero, without needless overflow or underflow."""


class AngleOp(_ToRealOp, name="complex.angle"):
    """The angle to the positive real axis, from -pi to pi."""


class _UnaryOp(FloatUnaryOp):
    accepts = A_COMPLEX


class _BinaryOp(FloatBinaryOp):
    accepts = A_COMPLEX


class NegOp(_UnaryOp, name="complex.neg"):
    """Flips the sign of both parts."""


class ConjOp(_UnaryOp, name="complex.conj"):
    """Flips the sign of the imaginary part."""


class SignOp(_UnaryOp, name="complex.sign"):
    """`z / abs(z)`. A zero gives itself."""


class ExpOp(_UnaryOp, name="complex.exp"):
    """`e ** z`."""


class Expm1Op(_UnaryOp, name="complex.expm1"):
    """`e ** z - 1`."""


class LogOp(_UnaryOp, name="complex.log"):
    """The principal natural logarithm."""


class Log1pOp(_UnaryOp, name="complex.log1p"):
    """`log(1 + z)`."""


class SqrtOp(_UnaryOp, name="complex.sqrt"):
    """The square root whose real part is not negative."""


class RsqrtOp(_UnaryOp, name="complex.rsqrt"):
    """`1 / sqrt(z)`."""


class SinOp(_UnaryOp, name="complex.sin"):
    """The sine."""


class CosOp(_UnaryOp, name="complex.cos"):
    """The cosine."""


class TanOp(_UnaryOp, name="complex.tan"):
    """The tangent."""


class TanhOp(_UnaryOp, name="complex.tanh"):
    """The hyperbolic tangent."""


class AddOp(_BinaryOp, name="complex.add"):
    """The sum."""

    is_commutative = True


class SubOp(_BinaryOp, name="complex.sub"):
    """The difference."""


class MulOp(_BinaryOp, name="complex.mul"):
    """The product, as `(ac - bd) + (ad + bc)i` with each step rounded."""

    is_commutative = True


class DivOp(_BinaryOp, name="complex.div"):
    """The quotient, without needless overflow or underflow."""


class PowOp(_BinaryOp, name="complex.pow"):
    """`exp(rhs * log(lhs))`. Anything to the power 0 is 1."""


class Atan2Op(_BinaryOp, name="complex.atan2"):
    """`-i * log((rhs + i * lhs) / sqrt(rhs ** 2 + lhs ** 2))`."""


class PowiOp(ElementwiseOp, name="complex.powi"):
    """A complex number to a signed integer power."""

    lhs = Operand(A_COMPLEX)
    rhs = Operand(AN_INTEGER)
    fastmath = Attr(FASTMATH, NO_FLAGS, shows_default=False)
    output = Result(A_COMPLEX)
    syntax = f"$lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($lhs) `,` type($rhs)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__([lhs, rhs], [lhs.type])

    def infer_types(self) -> Sequence[Type]:
        return [self.lhs.type]

    def verify(self) -> None:
        if self.output.type is not self.lhs.type:
            raise self.error(f"result is {self.output.type}, but must be {self.lhs.type}")


class _ComparisonOp(ElementwiseOp):
    lhs = Operand(A_COMPLEX)
    rhs = Operand(A_COMPLEX)
    output = Result(A_BOOL)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    is_commutative = True

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__([lhs, rhs], [I1])

    def infer_types(self) -> Sequence[Type]:
        return [I1]

    def verify(self) -> None:
        if self.lhs.type is not self.rhs.type:
            raise self.error(f"compares {self.lhs.type} with {self.rhs.type}, but needs operands of one type")


class EqualOp(_ComparisonOp, name="complex.eq"):
    """Whether both parts are equal. NaN equals nothing."""


class NotEqualOp(_ComparisonOp, name="complex.neq"):
    """Whether either part differs, or is NaN."""


class BitcastOp(ElementwiseOp, name="complex.bitcast"):
    """Reads a complex number's bits as an integer or float, or the reverse. The real part is the low half."""

    operand = Operand(A_SCALAR)
    output = Result(A_SCALAR)
    syntax = "$operand attr-dict `:` type($operand) `to` type($output)"

    def __init__(self, operand: Value, type: Type) -> None:
        super().__init__([operand], [type])

    def verify(self) -> None:
        source, target = self.operand.type, self.output.type
        if source is target:
            return
        if A_COMPLEX.accepts(source) == A_COMPLEX.accepts(target) or INDEX in (source, target):
            raise self.error(f"casts {source} to {target}, but one must be complex and the other an integer or float")
        if source.width != target.width:
            raise self.error(f"casts {source} to {target}, but the result must be as wide")

    def fold(self) -> Value | None:
        return self.operand if self.operand.type is self.output.type else None
