"""Constants, selection and casts."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.dialects import arith, ub
from tensorc.interpreter.elements import (
    from_bits,
    from_dense,
    scalar_of,
    signed_reader,
    undefined,
    unsigned_reader,
    widen,
    wrapper,
)
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.lanes import has_lanes
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.ir.attributes import Attribute, DenseElements, FloatAttr
from tensorc.ir.types import F32, F64, I1, is_integer, is_scalar, to_unsigned

_F64_BITS = 53


def constant_value(attribute: Attribute) -> Any:
    """The value of a number or of dense elements."""
    if isinstance(attribute, DenseElements):
        return from_dense(attribute)
    bits = attribute.bits if isinstance(attribute, FloatAttr) else to_unsigned(attribute.value, attribute.type.width)
    return from_bits(bits, attribute.type)


@interprets(arith.ConstantOp, lanes=True)
def _constant(op: arith.ConstantOp) -> Kernel:
    value = constant_value(op.value)
    return lambda: value


@interprets(ub.PoisonOp, lanes=True)
def _poison(op: ub.PoisonOp) -> Kernel:
    if not op.output.type.is_static:
        raise Trap(f"has no sizes for {op.output.type}")
    type = op.output.type
    return lambda: scalar_of(undefined(op, (), type), type) if is_scalar(type) else undefined(op, type.shape, type)


@interprets(arith.SelectOp, lanes=True)
def _select(op: arith.SelectOp) -> Kernel:
    type = op.output.type
    if op.condition.type is not I1:
        return same_sizes(op, np.where)

    def select(condition: Any, chosen: Any, other: Any) -> Any:
        if has_lanes(condition):
            return np.where(condition, np.asarray(chosen, memory_dtype(type)), np.asarray(other, memory_dtype(type)))
        return chosen if condition else other

    return select


@interprets(arith.ExtSIOp, arith.ExtUIOp, arith.TruncIOp, arith.IndexCastOp, arith.IndexCastUIOp, lanes=True)
def _integer_to_integer(op: arith.CastOp) -> Kernel:
    read, wrap = (unsigned_reader if op.is_unsigned else signed_reader)(op.operand.type), wrapper(op.output.type)
    return lambda value: wrap(read(value))


@interprets(arith.ExtFOp, arith.TruncFOp, lanes=True)
def _float_to_float(op: arith.CastOp) -> Kernel:
    narrow = rounder(op.output.type)
    return lambda value: narrow(widen(value))


@interprets(arith.SIToFPOp, arith.UIToFPOp, lanes=True)
def _integer_to_float(op: arith.CastOp) -> Kernel:
    read, target = (unsigned_reader if op.is_unsigned else signed_reader)(op.operand.type), op.output.type.element
    if target in (F32, F64):
        return lambda value: np.asarray(read(value)).astype(memory_dtype(target))
    narrow = rounder(target)
    if op.operand.type.width <= _F64_BITS:
        return lambda value: narrow(widen(read(value)))
    return lambda value: narrow(widen(_with_sticky_bit(read(value))))


def _with_sticky_bit(value: Any) -> Any:
    """Folds the bits that f64 would round away into the last one that it keeps."""
    low = value & 0x7FF
    return np.where(
        (value >= 2**_F64_BITS) | (value <= -(2**_F64_BITS)), (value - low) | ((low + 0x7FF) & 0x800), value
    )


@interprets(arith.FPToSIOp, arith.FPToUIOp, lanes=True)
def _float_to_integer(op: arith.CastOp) -> Kernel:
    width, wrap = op.output.type.width, wrapper(op.output.type)
    through = np.dtype(f"{'u' if op.is_unsigned and width >= 32 else 'i'}{4 if width <= 32 else 8}")
    low, high = np.iinfo(through).min, np.iinfo(through).max

    def convert(value: Any) -> Any:
        value = widen(value)
        is_high = value >= float(high + 1)
        if np.count_nonzero((value >= low) & ~is_high) == value.size:
            return wrap(value.astype(through))
        inside = np.where(is_high | np.isnan(value), 0, np.maximum(value, low)).astype(through)
        return wrap(np.where(is_high, through.type(high), inside))

    return convert


@interprets(arith.BitcastOp, lanes=True)
def _bitcast(op: arith.BitcastOp) -> Kernel:
    if is_integer(op.operand.type) and is_integer(op.output.type):
        return lambda value: value
    dtype = memory_dtype(op.output.type)
    return lambda value: value.view(dtype)
