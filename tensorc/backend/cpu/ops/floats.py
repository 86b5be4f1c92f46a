"""Arithmetic on f32 and f64, and conversions from and to them."""

from __future__ import annotations

from math import copysign, isnan, nan

from tensorc.analysis.floats import float_bounds
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.lockstep import in_lockstep
from tensorc.backend.cpu.ops.elementwise import by_segments, elementwise
from tensorc.backend.cpu.values import Translated, register_type
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import INT32, LLVMType, Operand, constant, zero
from tensorc.dialects import arith, math, vector
from tensorc.ir.operation import Op
from tensorc.ir.types import F16, F32, F64, Type

_OPCODES: dict[type[Op], str] = {
    arith.AddFOp: "fadd",
    arith.SubFOp: "fsub",
    arith.MulFOp: "fmul",
    arith.DivFOp: "fdiv",
    arith.RemFOp: "frem",
}
_INTRINSICS: dict[type[Op], str] = {
    math.AbsFOp: "fabs",
    math.CopySignOp: "copysign",
    math.SqrtOp: "sqrt",
    math.FmaOp: "fma",
    vector.FMAOp: "fmuladd",
}
_ROUNDINGS: dict[type[Op], str] = {
    math.FloorOp: "floor",
    math.CeilOp: "ceil",
    math.TruncOp: "trunc",
    math.RoundEvenOp: "roundeven",
}
_EXTREMA: dict[type[Op], str] = {
    arith.MaximumFOp: "maximum",
    arith.MinimumFOp: "minimum",
    arith.MaxNumFOp: "maximumnum",
    arith.MinNumFOp: "minimumnum",
    arith.MaximumNumFOp: "maximumnum",
    arith.MinimumNumFOp: "minimumnum",
}
_MANTISSA_BITS = {32: 23, 64: 52}
_RANGE_MODES: dict[type[Op], int] = {arith.MinimumFOp: 0b0100, arith.MaximumFOp: 0b0101}
"""What makes `vrange` give the lesser or the greater operand, with its own sign."""
_RANGE_BITS, _CURRENT_ROUNDING = 512, 4


def _require_native(op: Op, type: Type) -> None:
    if type.element not in (F32, F64):
        raise op.error(f"computes on {type.element}, but the back end computes only on f32 and f64")


@elementwise(*_OPCODES, *_EXTREMA)
def _binary(frame: Frame, op: Op, lhs: Operand, rhs: Operand) -> Operand:
    return arithmetic(frame, op, type(op), lhs, rhs)


def arithmetic(frame: Frame, op: Op, kind: type[Op], lhs: Operand, rhs: Operand) -> Operand:
    """What a binary op of the class `kind` computes, on behalf of `op`."""
    _require_native(op, op.result.type)
    if kind in _OPCODES:
        may_fuse = not op.properties["fastmath"].isdisjoint(("contract", "fast"))
        return frame.b.binary(_OPCODES[kind] + " contract" * may_fuse, lhs, rhs)
    if lhs.number is not None:
        lhs, rhs = rhs, lhs
    if frame.cpu.is_x86 and rhs.number is not None and not isnan(rhs.number):
        return _bounded(frame.b, _EXTREMA[kind], lhs, rhs, rhs.number)
    if frame.cpu.is_x86 and lhs.type.lanes and kind in (arith.MaximumFOp, arith.MinimumFOp):
        if "avx512dq" in frame.cpu.features and lhs.type.lanes * lhs.type.width >= _RANGE_BITS:
            return _by_range(frame.b, _RANGE_MODES[kind], lhs, rhs)
        return _maximum(frame, lhs, rhs) if kind is arith.MaximumFOp else _minimum(frame.b, lhs, rhs)
    return frame.b.intrinsic(_EXTREMA[kind], lhs, rhs)


def _bits(b: InstructionBuilder, value: Operand) -> Operand:
    return b.cast("bitcast", value, f"i{value.type.width}")


def _by_range(b: InstructionBuilder, mode: int, lhs: Operand, rhs: Operand) -> Operand:
    """`vrange` orders the zeros but skips NaN, so a mask leaves NaN in those lanes."""
    type, lanes = lhs.type, lhs.type.lanes
    if lanes * type.width > _RANGE_BITS:
        halves = (range(lanes // 2), range(lanes // 2, lanes))
        low, high = (_by_range(b, mode, b.shuffle(lhs, lhs, half), b.shuffle(rhs, rhs, half)) for half in halves)
        return b.shuffle(low, high, range(lanes))
    mask_type = LLVMType(f"i{lanes}")
    are_numbers = b.pure(mask_type, f"bitcast {b.compare('ord', lhs, rhs)} to {mask_type}")
    arguments = lhs, rhs, constant(INT32, mode), constant(type, nan), are_numbers, constant(INT32, _CURRENT_ROUNDING)
    return b.call_pure(f"llvm.x86.avx512.mask.range.p{'s' if type.width == 32 else 'd'}.512", type, *arguments)


def _minimum(b: InstructionBuilder, lhs: Operand, rhs: Operand) -> Operand:
    """x86 gives the second operand for NaN and for two zeros. The union of both orders' bits is then NaN or -0.0."""
    first, second = (_bits(b, b.select(b.compare("olt", x, y), x, y)) for x, y in ((lhs, rhs), (rhs, lhs)))
    return b.cast("bitcast", b.binary("or", first, second), lhs.type.element)


def _maximum(frame: Frame, lhs: Operand, rhs: Operand) -> Operand:
    """x86 gives `rhs` for NaN and for two zeros, so `lhs` must add its NaN, and clear the sign if its own is clear."""
    b, width = frame.b, lhs.type.width
    larger, is_nan = b.select(b.compare("ogt", lhs, rhs), lhs, rhs), b.compare("uno", lhs, lhs)
    if "avx512f" in frame.cpu.features:
        bits = _bits(b, b.select(is_nan, lhs, larger))
    else:
        bits = b.binary("or", _bits(b, larger), b.resize(is_nan, width, is_signed=True))
    keeps_sign = b.binary("or", _bits(b, lhs), (1 << (width - 1)) - 1)
    return b.cast("bitcast", b.binary("and", bits, keeps_sign), lhs.type.element)


def _bounded(b: InstructionBuilder, name: str, value: Operand, bound: Operand, number: float) -> Operand:
    """Against a constant, the predicate alone settles NaN and signed zeros. Most forms are one x86 instruction."""
    is_maximum, skips_nan = name.startswith("max"), name.endswith("num")
    bound_wins_tie = (copysign(1, number) > 0) == is_maximum if number == 0 else skips_nan
    predicate = ("o" if skips_nan else "u") + ("g" if is_maximum else "l") + ("t" if bound_wins_tie else "e")
    return b.select(b.compare(predicate, value, bound), value, bound)


@elementwise(arith.NegFOp)
def _negate(frame: Frame, op: Op, value: Operand) -> Operand:
    _require_native(op, op.result.type)
    return frame.b.pure(value.type, f"fneg {value}")


@elementwise(arith.CmpFOp)
def _compare(frame: Frame, op: arith.CmpFOp, lhs: Operand, rhs: Operand) -> Operand:
    _require_native(op, op.lhs.type)
    return frame.b.compare(op.predicate, lhs, rhs)


@elementwise(*_INTRINSICS)
def _intrinsic(frame: Frame, op: Op, *operands: Operand) -> Operand:
    _require_native(op, op.result.type)
    return frame.b.intrinsic(_INTRINSICS[type(op)], *operands)


@translates(math.FmaOp)
def _step_of_polynomial(frame: Frame, op: math.FmaOp) -> Translated:
    result = by_segments(frame, op)
    is_chained = any(isinstance(user, math.FmaOp) for user in op.result.users)
    if is_chained and isinstance(result, Vector) and "avx512f" in frame.cpu.features:
        return in_lockstep(frame.b, result)
    return result


@elementwise(*_ROUNDINGS)
def _round(frame: Frame, op: Op, value: Operand) -> Operand:
    _require_native(op, op.result.type)
    name = _ROUNDINGS[type(op)]
    if frame.cpu.is_x86 and "sse4.1" not in frame.cpu.features:
        return _round_by_addition(frame.b, name, value)
    return frame.b.intrinsic(name, value)


def _round_by_addition(b: InstructionBuilder, name: str, value: Operand) -> Operand:
    """Adding 2 ** mantissa bits pushes the fraction out. LLVM would call the C library for each lane."""
    size, shift = b.intrinsic("fabs", value), 2.0 ** _MANTISSA_BITS[value.type.width]
    nearest = b.select(b.compare("olt", size, shift), b.binary("fsub", b.binary("fadd", size, shift), shift), size)
    if name != "roundeven":
        exact, nearest = (size, nearest) if name == "trunc" else (value, b.intrinsic("copysign", nearest, value))
        overshot, step = ("olt", 1.0) if name == "ceil" else ("ogt", -1.0)
        nearest = b.select(b.compare(overshot, nearest, exact), b.binary("fadd", nearest, step), nearest)
    return b.intrinsic("copysign", nearest, value)


@elementwise(arith.ExtFOp, arith.TruncFOp)
def _change_precision(frame: Frame, op: arith.CastOp, value: Operand) -> Operand:
    b, source, target = frame.b, op.operand.type.element, op.output.type.element
    if {source, target} == {F16, F32} and ("f16c" in frame.cpu.features or not frame.cpu.is_x86):
        if source is F16:
            return b.cast("fpext", b.cast("bitcast", value, "half"), "float")
        return b.cast("bitcast", b.cast("fptrunc", value, "half"), "i16")
    _require_native(op, source)
    _require_native(op, target)
    return b.cast("fpext" if target is F64 else "fptrunc", value, register_type(target).element)


@elementwise(arith.SIToFPOp, arith.UIToFPOp)
def _from_integer(frame: Frame, op: arith.CastOp, value: Operand) -> Operand:
    _require_native(op, op.output.type)
    element = register_type(op.output.type.element).element
    return frame.b.cast("uitofp" if op.is_unsigned else "sitofp", value, element)


@elementwise(arith.FPToSIOp, arith.FPToUIOp)
def _to_integer(frame: Frame, op: arith.CastOp, value: Operand) -> Operand:
    _require_native(op, op.operand.type)
    b, width, bounds = frame.b, op.output.type.width, float_bounds(op.operand)
    # Before AVX-512, x86 converts to 64 bits lane by lane.
    is_small = width <= 32 or (bounds.fits_integer(32, is_signed=True) and bounds.fits_integer(64, not op.is_unsigned))
    wide, is_signed = 32 if is_small else 64, not (op.is_unsigned and width >= 32)
    if not (bounds.fits_integer(wide, is_signed) and bounds.fits_integer(wide, is_signed=True)):
        return b.resize(_saturate(b, value, wide, is_signed), width, is_signed)
    if bounds.may_be_nan:
        value = b.select(b.compare("ord", value, value), value, zero(value.type))
    result = b.cast("fptosi", value, f"i{wide}")
    if width in (8, 16) and value.type.lanes and frame.cpu.is_x86 and "avx512f" not in frame.cpu.features:
        # A clamp that changes nothing lets LLVM narrow by saturating packs, which are all that these CPUs have.
        if bounds.fits_integer(width, is_signed=True):
            result = b.clamp(result, -(1 << (width - 1)), (1 << (width - 1)) - 1)
        elif bounds.fits_integer(width, is_signed=False):
            result = b.clamp(result, 0, (1 << width) - 1)
    return b.resize(result, width, is_signed)


def _saturate(b: InstructionBuilder, value: Operand, width: int, is_signed: bool) -> Operand:
    """Clamps, and then converts. On x86, LLVM's saturating conversion works lane by lane."""
    least, limit = (-(1 << (width - 1)), 1 << (width - 1)) if is_signed else (0, 1 << width)
    most = limit - max(1, limit >> (_MANTISSA_BITS[value.type.width] + 1))
    low, high = constant(value.type, least), constant(value.type, most)
    clamped = b.select(b.compare("ogt", value, low), value, low)
    clamped = b.select(b.compare("olt", clamped, high), clamped, high)
    result = b.cast("fptosi" if is_signed else "fptoui", clamped, f"i{width}")
    if most != limit - 1:
        result = b.select(b.compare("ogt", value, high), constant(result.type, limit - 1), result)
    return b.select(b.compare("ord", value, value), result, zero(result.type)) if is_signed else result
