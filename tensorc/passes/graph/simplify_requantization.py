"""Shortens the scalar code that turns integers into floats and quantizes them again."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects import arith, math
from tensorc.dialects.func import FunctionLike
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, I32
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, on_the_side, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.operands import OPERAND_PATTERNS
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP, may_change_rounding

_TO_FLOAT = (arith.SIToFPOp, arith.UIToFPOp)
_TO_INTEGER = (arith.FPToSIOp, arith.FPToUIOp)
_ROUNDINGS = (math.RoundEvenOp, math.RoundOp)
_LINEAR = (arith.AddFOp, arith.SubFOp, arith.MulFOp, arith.DivFOp, arith.MaximumFOp, arith.MaxNumFOp, arith.MinNumFOp)
_DEEPEST_SUM = 6
_EXACT_BITS = 16
"""Integers of this width, and their differences, are exact in f32."""
_LARGEST_SCALE = 2.0**60
"""Products and quotients of two scales within this factor of 1 are normal numbers."""


@pattern
def subtract_as_floats(op: arith.SIToFPOp, rewriter: Rewriter) -> Declined | None:
    """sitofp(ext(q) - p) -> float(q) - float(p), which is exact, and needs none of the i64 that torch-mlir uses"""
    difference = op.operand.defined_by(arith.SubIOp)
    if difference is None or op.output.type is not F32 or difference.output.type.width <= 32:
        return Declined("the op doesn't make an f32 of a difference of 64-bit integers")
    if not all(map(_is_short, difference.operands)):
        return Declined("an operand may be too large for f32 to hold exactly")
    rewriter.replace(op, arith.SubFOp(*(_as_float(rewriter, value) for value in difference.operands)))
    rewriter.erase_if_dead(difference)
    return None


def _is_short(value: Value) -> bool:
    if isinstance(extension := value.defining_op, (arith.ExtSIOp, arith.ExtUIOp)):
        return extension.operand.type.width <= _EXACT_BITS
    number = arith.constant_int(value)
    return number is not None and abs(number) <= 1 << _EXACT_BITS


def _as_float(builder: Builder, value: Value) -> Value:
    if isinstance(extension := value.defining_op, (arith.ExtSIOp, arith.ExtUIOp)):
        kind = arith.UIToFPOp if isinstance(extension, arith.ExtUIOp) else arith.SIToFPOp
        return builder.emit(kind(extension.operand, F32))
    return arith.constant(builder, float(arith.constant_int(value) or 0), F32)


class _Requantization(NamedTuple):
    """`min(max(rounded + zero_point, low), high)`"""

    rounded: Value
    zero_point: float
    low: float
    high: float

    @property
    def unrounded(self) -> Value:
        assert self.rounded.defining_op is not None
        return self.rounded.defining_op.operands[0]

    def less(self, builder: Builder, subtrahend: float) -> Value:
        """The number less a whole one. Scaled integers are never NaN, so the cheaper clamps will do."""
        value, addend = self.rounded, self.zero_point - subtrahend
        if addend:
            value = builder.emit(arith.AddFOp(value, arith.constant(builder, addend, F32)))
        value = builder.emit(arith.MaxNumFOp(value, arith.constant(builder, self.low - subtrahend, F32)))
        return builder.emit(arith.MinNumFOp(value, arith.constant(builder, self.high - subtrahend, F32)))


def _with_whole_constant(value: Value, kind: type[Op]) -> tuple[Value, float] | None:
    op = value.defined_by(kind)
    number = arith.constant_float(op.operands[1]) if op else None
    is_whole = number is not None and number.is_integer() and abs(number) <= 1 << _EXACT_BITS
    return (op.operands[0], number or 0.0) if op and is_whole else None


def _as_quantization(value: Value) -> _Requantization | None:
    above = _with_whole_constant(value, arith.MinimumFOp) if value.type is F32 else None
    below = above and _with_whole_constant(above[0], arith.MaximumFOp)
    if above is None or below is None:
        return None
    rounded, zero_point = _with_whole_constant(below[0], arith.AddFOp) or (below[0], 0.0)
    is_rounded = isinstance(rounded.defining_op, _ROUNDINGS)
    return _Requantization(rounded, zero_point, below[1], above[1]) if is_rounded else None


def _as_requantization(value: Value) -> _Requantization | None:
    found = _as_quantization(value)
    return found if found and _is_made_of_integers(found.unrounded) else None


def _is_made_of_integers(value: Value, depth: int = _DEEPEST_SUM) -> bool:
    op = value.defining_op
    if isinstance(op, (*_TO_FLOAT, *_ROUNDINGS)):
        return True
    if isinstance(op, arith.SelectOp) and arith.constant_float(op.true_value) == 0:
        # A resize hides the taps whose weight is zero.
        op = op.false_value.defining_op
    return isinstance(op, _LINEAR) and depth > 0 and any(_is_made_of_integers(x, depth - 1) for x in op.operands)


@pattern
def keep_stored_form(op: arith.FPToSIOp | arith.FPToUIOp, rewriter: Rewriter) -> Declined | None:
    """integer(clamp(round((float(q) - p) s / s) + p)) -> q, which is exact"""
    found = _as_quantization(op.operand)
    number, divisor = _with_scale(found.unrounded, arith.DivFOp) if found else (op.operand, 1.0)
    number, scale = _with_scale(number, arith.MulFOp)
    stored = _as_stored_integer(number)
    if found is None or stored is None or stored.integer.type is not op.output.type:
        return Declined("the op doesn't quantize what was dequantized from its own type")
    count = 1 << op.output.type.width
    least = 0 if op.is_unsigned else -count // 2
    if (scale, stored.zero_point, stored.is_unsigned) != (divisor, found.zero_point, op.is_unsigned):
        return Declined("the scales, zero points or signedness differ")
    if (found.low, found.high) != (least, least + count - 1):
        return Declined("the clamp is not to the integer's range")
    clamp = op.operand.defining_op
    rewriter.replace(op, stored.integer)
    rewriter.erase_if_dead(clamp)
    return None


def _with_scale(value: Value, kind: type[Op]) -> tuple[Value, float]:
    op = value.defined_by(kind)
    scale = _constant_scale(op.operands[1]) if op else None
    return (op.operands[0], scale) if op and scale else (value, 1.0)


class _Stored(NamedTuple):
    integer: Value
    is_unsigned: bool
    zero_point: float


def _as_stored_integer(value: Value) -> _Stored | None:
    """A short integer less its zero point. A max pool has subtracted that in i32."""
    value, zero_point = _with_whole_constant(value, arith.SubFOp) or (value, 0.0)
    cast = value.defining_op
    if isinstance(cast, arith.SIToFPOp) and cast.operand.type is I32:
        difference = cast.operand.defined_by(arith.SubIOp)
        number = arith.constant_int(difference.rhs) if difference else 0
        if number is None:
            return None
        cast, zero_point = (difference.lhs if difference else cast.operand).defining_op, zero_point + number
    if not isinstance(cast, (*_TO_FLOAT, arith.ExtSIOp, arith.ExtUIOp)) or cast.operand.type.width > _EXACT_BITS:
        return None
    return _Stored(cast.operand, isinstance(cast, (arith.UIToFPOp, arith.ExtUIOp)), zero_point)


@pattern
def skip_stored_form(op: arith.SubFOp | arith.SIToFPOp | arith.UIToFPOp, rewriter: Rewriter) -> Declined | None:
    """float(integer(clamp(round(x) + p))) - p -> clamp(round(x)), where one op both requantizes and dequantizes"""
    number, subtrahend = _with_whole_constant(op.result, arith.SubFOp) or (op.result, 0.0)
    to_float = number.defining_op
    to_integer = to_float.operand.defining_op if isinstance(to_float, _TO_FLOAT) else None
    if not isinstance(to_float, _TO_FLOAT) or not isinstance(to_integer, _TO_INTEGER) or number.type is not F32:
        return Declined("the number doesn't go from a float to an integer and back")
    if op is to_float and all(u.results and _with_whole_constant(u.results[0], arith.SubFOp) for u in number.users):
        return Declined("the subtraction of the zero point goes with it")
    found, count = _as_requantization(to_integer.operand), 1 << min(to_integer.output.type.width, _EXACT_BITS)
    least = 0 if to_float.is_unsigned else -count // 2
    if found is None or not least <= found.low <= found.high < least + count:
        return Declined("the float is not requantized to the integer's range")
    producers = [value.defining_op for value in op.operands]
    rewriter.replace(op, found.less(rewriter, subtrahend))
    rewriter.erase_if_dead(*producers)
    return None


@pattern
def clamp_without_nan(op: arith.FPToSIOp | arith.FPToUIOp, rewriter: Rewriter) -> Declined | None:
    """integer(minimum(maximum(round(x) + p))) -> integer(minnum(maxnum(round(x) + p)))"""
    found, clamp = _as_requantization(op.operand), op.operand.defining_op
    if found is None:
        return Declined("the op doesn't end a requantization")
    rewriter.set_operand(op, 0, found.less(rewriter, 0))
    rewriter.erase_if_dead(clamp)
    return None


@pattern
def fold_divisor_into_scales(op: arith.DivFOp, rewriter: Rewriter) -> Declined | None:
    """round((x s + y) / t) -> round(x (s / t) + y (1 / t)), where x is made of integers"""
    divisor, dividend = _constant_scale(op.rhs), op.lhs.defining_op
    if op.output.type is not F32 or divisor is None or not all(isinstance(u, _ROUNDINGS) for u in op.output.users):
        return Declined("the op doesn't divide by a constant scale for rounding")
    if not _is_made_of_integers(op.lhs):
        return Declined("the dividend is not a sum of scaled integers, so this is no requantization")
    rewriter.replace(op, _times(rewriter, op.lhs, 1 / divisor, _DEEPEST_SUM))
    rewriter.erase_if_dead(dividend)
    return None


def _constant_scale(value: Value) -> float | None:
    number = arith.constant_float(value)
    return number if number and 1 / _LARGEST_SCALE < abs(number) < _LARGEST_SCALE else None


def _times(builder: Builder, value: Value, factor: float, depth: int) -> Value:
    """Scales the scales and biases in `value`, which many elements share, and lets products fuse with sums."""
    if (number := _constant_scale(value)) is not None:
        return arith.constant(builder, number * factor, F32)
    op = value.defining_op if depth and value.has_one_use else None
    if isinstance(op, arith.AddFOp):
        return _fusable(builder, arith.AddFOp(*(_times(builder, each, factor, depth - 1) for each in op.operands)))
    if isinstance(op, arith.MulFOp):
        scale, kept = sorted(op.operands, key=lambda each: (_is_made_of_integers(each), not _constant_scale(each)))
        return _fusable(builder, arith.MulFOp(kept, _times(builder, scale, factor, depth - 1)))
    return value if factor == 1 else builder.emit(arith.MulFOp(value, arith.constant(builder, factor, F32)))


def _fusable(builder: Builder, op: arith.AddFOp | arith.MulFOp) -> Value:
    op.fastmath = frozenset({"contract"})
    return builder.emit(op)


@dataclass(frozen=True)
class SimplifyRequantization(Pass, name="simplify-requantization", anchor=FunctionLike):
    """Requantizes integers by a multiply-add, a rounding and a clamp, with no division and no test for NaN.

    Two rewrites are exact, and don't need the option: a requantization that changes nothing is dropped, and a zero
    point that is subtracted in 64 bits is subtracted in f32 instead.
    """

    quantized_math: str = option("auto", help=f"{QUANTIZED_MATH_HELP}.", choices=QUANTIZED_MATH)

    def may_reassociate(self, function: Op) -> bool:
        return may_change_rounding(function, self.quantized_math)

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [subtract_as_floats])
        if apply_once(function, [keep_stored_form]):
            apply_greedily(function, on_the_side(*OPERAND_PATTERNS))
        if may_change_rounding(function, self.quantized_math):
            apply_once(function, [skip_stored_form])
            apply_once(function, [fold_divisor_into_scales, clamp_without_nan])
