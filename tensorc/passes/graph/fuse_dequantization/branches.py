"""Moves the elementwise ops after an `scf.if` into its branches, where they can be fused with what those compute."""

from __future__ import annotations

from tensorc.dialects import scf
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.types import is_float
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.quantization.tracing import NARROW_BITS


def take_in_epilogue(choice: scf.IfOp, rewriter: Rewriter) -> None:
    """Stops at a quantized tensor, whose users must still find it. `choice` has one result and no effects."""
    while (is_float(choice.result.type) or choice.result.type.width > NARROW_BITS) and (user := _only_user(choice)):
        choice.move_before(user)
        for block in (choice.then_block, choice.else_block):
            end = block.terminator
            end.set_operand(0, rewriter.before(end).insert(user.clone({choice.result: end.operands[0]})).result)
        choice.result.type = user.result.type
        rewriter.replace(user, choice.result)


def _only_user(choice: scf.IfOp) -> GenericOp | None:
    user = choice.result.users[0] if choice.result.user_count == 1 else None
    if not isinstance(user, GenericOp) or user.parent is not choice.parent:
        return None
    return user if user.is_elementwise and user.is_pure and len(user.results) == 1 else None
