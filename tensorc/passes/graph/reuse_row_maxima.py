from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import PARALLEL, FillOp, GenericOp, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.structured_analysis import combining_op, reduced_term


@pattern
def compare_the_maximum(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """all(x == -inf) -> max(x) == -inf, and any(x != -inf) -> max(x) != -inf. A NaN in x decides both sides alike."""
    term = reduced_term(op, 0) if len(op.operands) == 2 and op.reduction_loops and op.is_pure else None
    test = term.defined_by(arith.CmpFOp) if term else None
    if test is None or arith.constant_float(test.rhs) != -math.inf or not _is_element(test.lhs, op):
        return Declined("the op doesn't reduce a comparison of its input with -inf")
    combine, start = combining_op(op, 0), _filled_with(op)
    is_all = isinstance(combine, arith.AndIOp) and test.predicate == "oeq" and bool(start)
    if not (is_all or (isinstance(combine, arith.OrIOp) and test.predicate == "une" and start == 0)):
        return Declined("the result is not whether every element is -inf, nor the opposite")
    maximum = next((user for user in op.inputs[0].users if isinstance(user, GenericOp) and _is_maximum(user, op)), None)
    if maximum is None:
        return Declined("no earlier op takes the maximum of the same elements")
    rank, lowest = op.result.type.rank, arith.constant(rewriter, -math.inf, maximum.result.type.element)
    compared = build_generic(
        rewriter,
        [maximum.result],
        [tensor.empty_like(rewriter, op.result)],
        [AffineMap.identity(rank)] * 2,
        [PARALLEL] * rank,
        lambda largest, _: [rewriter.emit(arith.CmpFOp(test.predicate, largest, lowest))],
    )
    rewriter.replace(op, compared)
    return None


def _is_element(value: Value, op: GenericOp) -> bool:
    widening = value.defined_by(arith.ExtFOp)
    return (widening.operands[0] if widening else value) is op.body.arguments[0]


def _filled_with(op: GenericOp) -> object:
    fill = op.inits[0].defined_by(FillOp)
    return arith.constant_scalar(fill.value) if fill else None


def _is_maximum(other: GenericOp, op: GenericOp) -> bool:
    """Whether `other` has gone through the same loops as `op` before it, and kept the largest element or a NaN."""
    if other.parent is not op.parent or not other.is_before(op):
        return False
    has_same_loops = (other.maps, other.iterators, other.inputs) == (op.maps, op.iterators, op.inputs)
    if not has_same_loops or other.result.type.shape != op.result.type.shape:
        return False
    is_maximum = isinstance(combining_op(other, 0), arith.MaximumFOp) and _filled_with(other) == -math.inf
    return is_maximum and reduced_term(other, 0) is other.body.arguments[0]


@dataclass(frozen=True)
class ReuseRowMaxima(Pass, name="reuse-row-maxima", anchor=FunctionLike):
    """Reads off a softmax's maximum whether a row is wholly masked, which saves PyTorch's attention a pass."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [compare_the_maximum])
