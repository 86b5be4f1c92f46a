"""Moves the conversions of narrow floats out of a contraction's inner loop."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_block_product, is_contraction
from tensorc.analysis.structured import is_decoded_weight, is_weight, reuse_of
from tensorc.dialects import arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp, build_elementwise
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.types import F32
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.elementwise import fuse, plan_fusion
from tensorc.transforms.narrow.results import resized

_READS_THAT_REPAY_WIDENING = 16
# Packed weights are read as whole vectors, which widen cheaply, and they need no other copy.
_READS_THAT_REPAY_WIDENING_WEIGHTS = 128


@pattern
def widen_before_contraction(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """Extends an input that is read many times in an op of its own, which packing then takes in."""
    if not op.is_on_tensors or not is_contraction(op):
        return Declined("the op is not a contraction of tensors")
    positions = [position for position in range(op.num_inputs) if _repays_widening(op, position)]
    if not positions:
        return Declined("no input is a narrow float that is extended to f32 often enough")
    for position in positions:
        source, argument = op.inputs[position], op.body.arguments[position]
        empty = rewriter.insert(tensor.EmptyOp(sizes_of(rewriter, source), F32)).output
        wide = build_elementwise(rewriter, [source], empty, lambda x, _: [resized(rewriter, x, F32)])
        rewriter.set_operand(op, position, wide.result)
        argument.type = F32
        for extension in list(argument.users):
            rewriter.replace(extension, argument)
        decoder = source.defined_by(GenericOp) if is_decoded_weight(source) and source.has_one_use else None
        # A contraction computes one producer for each of its tiles, and a chain of two would be stored whole.
        if decoder is not None and not isinstance(fusion := plan_fusion(decoder, wide), Declined):
            fuse(fusion, Rewriter().before(wide))
    return None


def _repays_widening(op: GenericOp, position: int) -> bool:
    source, users = op.inputs[position], op.body.arguments[position].users
    if not source.type.rank or not users or is_block_product(op):
        return False
    is_extended = all(isinstance(user, arith.ExtFOp) and user.result.type is F32 for user in users)
    enough = _READS_THAT_REPAY_WIDENING_WEIGHTS if is_weight(source) else _READS_THAT_REPAY_WIDENING
    return is_extended and reuse_of(op, position) >= enough


@dataclass(frozen=True)
class WidenOperands(Pass, name="widen-operands", anchor=FunctionLike):
    """Extends a contraction's narrow float inputs to f32 before it, so that its inner loop doesn't."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [widen_before_contraction])
