from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import PARALLEL, FillOp, GenericOp, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.structured_analysis import combining_op, reduced_term


@pattern
def round_the_wider_sum(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """sum(x) -> truncf(sum(extf(x))), where the program takes that sum too"""
    if not _sums_its_input(op) or is_configured(op):
        return Declined("the op is not a sum of one input from zero, or has tile sizes of its own")
    wide = next((user for user in op.inputs[0].users if _is_wider_sum(user, op)), None)
    if wide is None:
        return Declined("no earlier op sums the same elements in a wider type")
    type = op.result.type
    rounded = build_generic(
        rewriter,
        [wide.result],
        [tensor.empty_like(rewriter, op.inits[0])],
        [AffineMap.identity(type.rank)] * 2,
        [PARALLEL] * type.rank,
        lambda total, _: [rewriter.emit(arith.TruncFOp(total, type.element))],
    )
    rewriter.replace(op, rounded)
    return None


def _sums_its_input(op: GenericOp) -> bool:
    if (op.num_inputs, len(op.inits)) != (1, 1) or not (op.reduction_loops and op.is_pure and op.is_on_tensors):
        return False
    term, fill = reduced_term(op, 0), op.inits[0].defined_by(FillOp)
    while term and (widening := term.defined_by(arith.ExtFOp)):
        term = widening.operand
    starts_at_zero = fill is not None and repr(arith.constant_float(fill.value)) == "0.0"
    is_sum = term is op.body.arguments[0] and isinstance(combining_op(op, 0), arith.AddFOp)
    return is_sum and starts_at_zero and op.maps[0].is_permutation and op.maps[1].is_projected_permutation


def _is_wider_sum(other: Op, op: GenericOp) -> bool:
    if not isinstance(other, GenericOp) or other.parent is not op.parent or not other.is_before(op):
        return False
    if not _sums_its_input(other) or (other.maps, other.iterators, other.inputs) != (op.maps, op.iterators, op.inputs):
        return False
    return other.result.type.shape == op.result.type.shape and other.result.type.width > op.result.type.width


@dataclass(frozen=True)
class ReuseWideSums(Pass, name="reuse-wide-sums", anchor=FunctionLike):
    """Rounds a sum in a wider type instead of taking it again, which saves PyTorch's normalizations a pass."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [round_the_wider_sum])
