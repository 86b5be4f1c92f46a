"""Keeps activations in 8 bits between ops, and makes requantizing them cheap."""

from __future__ import annotations

from math import isfinite

from tensorc.dialects import arith, math
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, is_float
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.quantization.tracing import trace

_DEEPEST_SUM = 4
_TAMEST_SCALE = 2.0**60
"""Products and quotients of two scales within this factor of 1 are normal numbers."""


@pattern
def dequantize_in_each_user(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """Copies a dequantization for each user, which then fuses it, so that its floats are never stored."""
    if len(op.results) != 1 or len(op.result.users) < 2 or not op.is_elementwise or not op.is_pure:
        return Declined("the op is not an elementwise one with several users")
    found = trace(op, op.yielded[0]) if is_float(op.result.type) else None
    if found is None or found.elements.source not in op.inputs:
        return Declined("the op is not a dequantization")
    users = list(dict.fromkeys(op.result.users))
    if not all(isinstance(user, GenericOp) and user.block is op.block for user in users):
        return Declined("a user needs the floats in memory anyway")
    for user in users[1:]:
        copy = rewriter.insert(op.clone()).result
        for position in (position for position, value in enumerate(user.operands) if value is op.result):
            rewriter.set_operand(user, position, copy)
    return None


@pattern
def multiply_to_requantize(op: arith.DivFOp, rewriter: Rewriter) -> Declined | None:
    """round(x * s / t) -> round(x * (s / t)), where x is made of integers"""
    divisor = _tame_scale(op.rhs)
    if op.output.type is not F32 or divisor is None or not all(map(_rounds, op.output.users)):
        return Declined("the op doesn't divide by a constant scale for rounding")
    if not _is_dequantized(op.lhs, _DEEPEST_SUM):
        return Declined("the dividend is not a sum of scaled integers, so this is no requantization")
    value, product = op.lhs, op.lhs.defined_by(arith.MulFOp)
    scale = _tame_scale(product.rhs) if product else None
    if product and scale:
        value = product.lhs
    rewriter.replace(op, arith.MulFOp(value, arith.constant(rewriter, (scale or 1) / divisor, F32)))
    rewriter.erase_if_dead(product)
    return None


def _tame_scale(value: Value) -> float | None:
    number = arith.constant_float(value)
    return number if number and isfinite(number) and 1 / _TAMEST_SCALE < abs(number) < _TAMEST_SCALE else None


def _rounds(op: Op) -> bool:
    return isinstance(op, (math.RoundEvenOp, math.RoundOp))


def _is_dequantized(value: Value, depth: int) -> bool:
    op = value.defining_op
    if isinstance(op, (arith.SIToFPOp, arith.UIToFPOp)):
        return True
    is_linear = isinstance(op, (arith.AddFOp, arith.SubFOp, arith.MulFOp, arith.MaximumFOp, arith.MinimumFOp))
    return op is not None and is_linear and depth > 0 and any(_is_dequantized(each, depth - 1) for each in op.operands)
