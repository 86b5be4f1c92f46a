"""Derives a reduction from an earlier one of the same elements, which saves a pass over them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.analysis.structured import filled_with, is_filled_with_zeros
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import GenericOp, build_elementwise
from tensorc.dialects.sizes import shape_key
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def compare_the_maximum(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """all(x == -inf) -> max(x) == -inf, and any(x != -inf) -> max(x) != -inf. A NaN in x decides both sides alike."""
    term = _term_of(op)
    test = term.defined_by(arith.CmpFOp) if term else None
    if test is None or arith.constant_float(test.rhs) != -math.inf or not _is_element(test.lhs, op):
        return Declined("the op doesn't reduce a comparison of its input with -inf")
    combine, start = combining_op(op, 0), filled_with(op.inits[0])
    is_all = isinstance(combine, arith.AndIOp) and test.predicate == "oeq" and bool(start)
    if not (is_all or (isinstance(combine, arith.OrIOp) and test.predicate == "une" and start == 0)):
        return Declined("the result is not whether every element is -inf, nor the opposite")
    maximum = next(filter(_takes_maximum, _earlier_passes(op)), None)
    if maximum is None:
        return Declined("no earlier op takes the maximum of the same elements")
    lowest = arith.constant(rewriter, -math.inf, maximum.result.type.element)
    _derive(op, maximum, lambda largest: arith.CmpFOp(test.predicate, largest, lowest), rewriter)
    return None


@pattern
def round_the_wider_sum(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """sum(x) -> truncf(sum(extf(x))), where the program takes that sum too"""
    if not _takes_sum(op):
        return Declined("the op is not a sum of one input from zero")
    type = op.result.type.element
    wide = next(
        (each for each in _earlier_passes(op) if _takes_sum(each) and each.result.type.width > type.width), None
    )
    if wide is None:
        return Declined("no earlier op sums the same elements in a wider type")
    _derive(op, wide, lambda total: arith.TruncFOp(total, type), rewriter)
    return None


def _term_of(op: GenericOp) -> Value | None:
    """What a reduction of one tensor into another folds in at each point."""
    is_plain = (op.num_inputs, len(op.results)) == (1, 1) and op.reduction_loops and op.is_pure
    return reduced_term(op, 0) if is_plain else None


def _is_element(value: Value | None, op: GenericOp) -> bool:
    while value and (widening := value.defined_by(arith.ExtFOp)):
        value = widening.operand
    return value is op.body.arguments[0]


def _takes_maximum(op: GenericOp) -> bool:
    """Whether the op keeps the largest element or a NaN."""
    is_maximum = _term_of(op) is op.body.arguments[0] and isinstance(combining_op(op, 0), arith.MaximumFOp)
    return is_maximum and filled_with(op.inits[0]) == -math.inf


def _takes_sum(op: GenericOp) -> bool:
    if not _is_element(_term_of(op), op) or not isinstance(combining_op(op, 0), arith.AddFOp):
        return False
    return is_filled_with_zeros(op.inits[0]) and op.maps[0].is_permutation and op.maps[1].is_projected_permutation


def _earlier_passes(op: GenericOp) -> Iterator[GenericOp]:
    """The ops that have gone through the same loops over the same input, into a result of the same shape."""
    for other in op.inputs[0].users:
        if isinstance(other, GenericOp) and other.parent is op.parent and other.is_before(op):
            has_same_loops = (other.maps, other.iterators, other.inputs) == (op.maps, op.iterators, op.inputs)
            if has_same_loops and _have_one_shape(other, op):
                yield other


def _have_one_shape(first: GenericOp, second: GenericOp) -> bool:
    """Of two ops with the same maps and input. Only the result gives the extent of a loop that is no axis of that."""
    if first.result.type.shape != second.result.type.shape:
        return False
    source, result = first.maps
    sizes = zip(result.positions, shape_key(first.result), shape_key(second.result), strict=True)
    return all(own == other or (loop is not None and loop in source.positions) for loop, own, other in sizes)


def _derive(op: GenericOp, earlier: GenericOp, convert: Callable[[Value], Op], rewriter: Rewriter) -> None:
    empty = tensor.empty_like(rewriter, op.inits[0])
    rewriter.replace(op, build_elementwise(rewriter, [earlier.result], empty, lambda x, _: [rewriter.emit(convert(x))]))
