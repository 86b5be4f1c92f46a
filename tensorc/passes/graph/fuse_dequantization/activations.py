"""Keeps activations in 8 bits between ops."""

from __future__ import annotations

from tensorc.dialects.linalg import GenericOp
from tensorc.ir.types import is_float
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.quantization.tracing import trace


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
