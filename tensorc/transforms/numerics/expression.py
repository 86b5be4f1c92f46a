"""Python operators that emit arith ops, so that algebra reads as algebra.

An `Expr` is a scalar or a vector. A Python number beside one becomes a constant of its type. Nothing is folded or
reassociated: the algorithms depend on each rounding.
"""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from math import inf

from tensorc.analysis.floats import known_float
from tensorc.dialects import arith, math
from tensorc.dialects.elementwise import SameTypeOp
from tensorc.ir.builder import Builder
from tensorc.ir.floats import FloatFormat
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import IntegerType, Type, float_format, is_float
from tensorc.target.record import target_of


class ConstantPool:
    """Makes each constant once, at the start of its function."""

    def __init__(self) -> None:
        self._known: dict[tuple[Block, Type, str], Value] = {}

    def get(self, entry: Block, number: float, type: Type) -> Value:
        # The text tells -0.0 from 0.0, and makes NaN equal itself.
        key = entry, type, repr(float(number) if is_float(type) else number)
        if key not in self._known:
            self._known[key] = entry.insert(arith.ConstantOp.of(number, type), entry.first).output
        return self._known[key]


class Emitter:
    """Emits the code that replaces `op`, at the builder's insertion point."""

    def __init__(self, op: Op, builder: Builder, constants: ConstantPool) -> None:
        self.builder = builder
        self.target = target_of(op)
        self._constants = constants
        self._entry = next(owner for owner in op.ancestors() if owner.is_isolated).regions[0].block

    def emit(self, op: Op) -> Expr:
        return Expr(self.builder.insert(op).results[0], self)

    def constant(self, number: float, type: Type) -> Expr:
        return Expr(self._constants.get(self._entry, number, type), self)

    def wrap(self, values: Sequence[Value]) -> list[Expr]:
        return [Expr(value, self) for value in values]


class Expr:
    """Integers count as signed. Comparisons of floats are false on NaN."""

    __slots__ = ("emitter", "value")

    def __init__(self, value: Value, emitter: Emitter) -> None:
        self.value = value
        self.emitter = emitter

    @property
    def type(self) -> Type:
        return self.value.type

    @property
    def element(self) -> Type:
        return self.value.type.element

    @property
    def format(self) -> FloatFormat:
        return float_format(self.value.type)

    @property
    def known_number(self) -> float | None:
        """The number in every lane, where that is known at compile time."""
        return known_float(self.value)

    def like(self, other: Term) -> Expr:
        """`other` as an expression; a number gets this one's type."""
        return other if isinstance(other, Expr) else self.emitter.constant(other, self.value.type)

    def apply(self, kind: builtins.type[SameTypeOp], *others: Term) -> Expr:
        return self.emitter.emit(kind(self.value, *(self.like(other).value for other in others)))

    def cast(self, kind: builtins.type[arith.CastOp], element: Type) -> Expr:
        return self if element is self.element else self.emitter.emit(kind(self.value, element))

    def to_float(self, element: Type) -> Expr:
        """This float or signed integer, rounded to a float type."""
        if not is_float(self.type):
            return self.cast(arith.SIToFPOp, element)
        return self.cast(arith.ExtFOp if element.width > self.type.width else arith.TruncFOp, element)

    def to_integer(self, element: Type) -> Expr:
        """This integer, truncated or extended with zeros."""
        return self.cast(arith.ExtUIOp if element.width > self.type.width else arith.TruncIOp, element)

    def bits(self) -> Expr:
        return self.bitcast(IntegerType(self.type.width))

    def bitcast(self, element: Type) -> Expr:
        return self.cast(arith.BitcastOp, element)

    def compare(self, predicate: str, other: Term) -> Expr:
        kind = arith.CmpFOp if is_float(self.type) else arith.CmpIOp
        return self.emitter.emit(kind(predicate, self.value, self.like(other).value))

    def equals(self, other: Term) -> Expr:
        return self.compare("oeq" if is_float(self.type) else "eq", other)

    def differs(self, other: Term) -> Expr:
        """The opposite of `equals`, so true on NaN."""
        return self.compare("une" if is_float(self.type) else "ne", other)

    def is_nan(self) -> Expr:
        return self.compare("uno", self)

    def shift_right_unsigned(self, amount: Term) -> Expr:
        return self.apply(arith.ShRUIOp, amount)

    def __lt__(self, other: Term) -> Expr:
        return self.compare("olt" if is_float(self.type) else "slt", other)

    def __gt__(self, other: Term) -> Expr:
        return self.compare("ogt" if is_float(self.type) else "sgt", other)

    def __ge__(self, other: Term) -> Expr:
        return self.compare("oge" if is_float(self.type) else "sge", other)

    def __add__(self, other: Term) -> Expr:
        return self.apply(arith.AddFOp if is_float(self.type) else arith.AddIOp, other)

    def __sub__(self, other: Term) -> Expr:
        return self.apply(arith.SubFOp if is_float(self.type) else arith.SubIOp, other)

    def __mul__(self, other: Term) -> Expr:
        return self.apply(arith.MulFOp if is_float(self.type) else arith.MulIOp, other)

    def __truediv__(self, other: Term) -> Expr:
        return self.apply(arith.DivFOp, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: float) -> Expr:
        return self.like(other) - self

    def __rtruediv__(self, other: float) -> Expr:
        return self.like(other) / self

    def __neg__(self) -> Expr:
        return self.apply(arith.NegFOp)

    def __abs__(self) -> Expr:
        return self.apply(math.AbsFOp)

    def __and__(self, other: Term) -> Expr:
        return self.apply(arith.AndIOp, other)

    def __or__(self, other: Term) -> Expr:
        return self.apply(arith.OrIOp, other)

    def __xor__(self, other: Term) -> Expr:
        return self.apply(arith.XOrIOp, other)

    def __invert__(self) -> Expr:
        return self ^ -1

    def __lshift__(self, amount: Term) -> Expr:
        return self.apply(arith.ShLIOp, amount)

    def __rshift__(self, amount: Term) -> Expr:
        return self.apply(arith.ShRSIOp, amount)

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth value at compile time; use `where`")


Term = Expr | float


def where(condition: Expr, if_true: Term, if_false: Term) -> Expr:
    """At least one of the choices must be an expression."""
    model = if_true if isinstance(if_true, Expr) else if_false
    assert isinstance(model, Expr)
    return model.emitter.emit(arith.SelectOp(condition.value, model.like(if_true).value, model.like(if_false).value))


def at_most(x: Expr, limit: float) -> Expr:
    """Keeps NaN. Unlike `arith.minimumf`, this is one instruction on x86."""
    return where(x > limit, limit, x)


def at_least(x: Expr, limit: float) -> Expr:
    return where(x < limit, limit, x)


def clamp(x: Expr, low: float, high: float) -> Expr:
    return at_most(at_least(x, low), high)


def sqrt(x: Expr) -> Expr:
    return x.apply(math.SqrtOp)


def copysign(magnitude: Term, sign: Expr) -> Expr:
    return sign.like(magnitude).apply(math.CopySignOp, sign)


def has_sign_bit(x: Expr) -> Expr:
    return x.bits() < 0


def is_finite_from(x: Expr, smallest: float) -> Expr:
    magnitude = abs(x)
    return (magnitude >= smallest) & (magnitude < inf)


def flush_below(x: Expr, smallest: float) -> Expr:
    return where(abs(x) < smallest, copysign(0, x), x)


def mul_add(x: Expr, factor: Term, addend: Term) -> Expr:
    """`x * factor + addend`, rounded once where the target can and twice elsewhere."""
    return x.apply(math.FmaOp, factor, addend) if x.emitter.target.has_fma else x * factor + addend


def polynomial(x: Expr, coefficients: Sequence[float]) -> Expr:
    """By Horner's rule. The coefficients start at the constant term."""
    total: Term = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = mul_add(x, total, coefficient)
    return x.like(total)


def odd_series(x: Expr, square: Expr, coefficients: Sequence[float]) -> Expr:
    """`x + x^3 P(x^2)`. Adding `x` last hides most of the polynomial's rounding error."""
    return mul_add(x * square, polynomial(square, coefficients), x)
