"""Finds the sums of attention that can start under a running maximum, and the sweeps over the keys that it takes."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.maxima import subtracted_maximum
from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.analysis.structured import is_filled_with_zeros, only_asserts
from tensorc.dialects import arith, math
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.attention.keys import match_keys


class Attention(NamedTuple):
    maximum: StructuredOp
    keys: dict[StructuredOp, int]
    """The scores' product and the ops that go on from it, in order, with the loop over keys of each. The last of a
    chain reduces that loop."""
    weights: StructuredOp
    """exp(score - maximum)"""
    rescaled: list[StructuredOp]
    """The sums of weights, or of multiples of them. They can start under a maximum that still grows."""
    sweeps: dict[Op, int]
    """For each reduction over keys, the sweep that computes it. For other ops between them, the sweep they follow."""

    @property
    def sweep_count(self) -> int:
        return max(self.sweeps.values())

    def reduces_keys(self, op: StructuredOp) -> bool:
        return self.keys[op] in op.reduction_loops


def match_attention(maximum: StructuredOp) -> Attention | Declined:
    if isinstance(keys := match_keys(maximum), Declined):
        return keys
    weights = next((op for op in keys if _is_weights(op, maximum)), None)
    reductions = {op for op, loop in keys.items() if loop in op.reduction_loops}
    later = _dependents(reductions, next(reversed(keys)))
    unfinished = {*reductions, *later}
    if weights is None or maximum in later or unfinished.intersection(_needs(weights)) != {maximum}:
        return Declined("no op takes just the exponential of each score less the maximum")
    if not all(map(only_asserts, later)):
        return Declined("an op with effects needs a result before the last reduction")
    rescaled = [op for op in keys if op in reductions and _is_linear_in(op, keys[op], weights, unfinished)]
    return Attention(maximum, keys, weights, rescaled, _sweeps(keys, rescaled, later))


def _is_weights(op: StructuredOp, maximum: StructuredOp) -> bool:
    power = op.yielded[0].defining_op if op.is_elementwise and len(op.results) == 1 else None
    if not isinstance(power, (math.ExpOp, math.Exp2Op)) or power.parent is not op.body:
        return False
    reads = [op.body.arguments[at] for at, value in enumerate(op.operands) if value is maximum.result and op.reads(at)]
    return subtracted_maximum(power) is maximum.result and sum(len(each.uses) for each in reads) == 1


def _needs(op: Op) -> list[Op]:
    return [value.defining_op for value in (*op.operands, *op.captured_values()) if value.defining_op]


def _dependents(reductions: set[StructuredOp], last: Op) -> dict[Op, None]:
    """The ops up to `last` that need the result of one of these, in order."""
    found: dict[Op, None] = {}
    for op in last.block:
        if any(maker in found or maker in reductions for maker in _needs(op)):
            found[op] = None
        if op is last:
            break
    return found


def _is_linear_in(op: StructuredOp, loop: int, weights: StructuredOp, unfinished: set[Op]) -> bool:
    """Whether the op sums from zero, for each row, the weights times something that is known before the first sweep."""
    if len(op.inits) != 1 or not is_filled_with_zeros(op.inits[0]):
        return False
    if [maker for maker in _needs(op) if maker in unfinished] != [weights]:
        return False
    position, term = op.inputs.index(weights.result), reduced_term(op, 0)
    weight, product = op.body.arguments[position], term and term.defined_by(arith.MulFOp)
    is_factor = term is weight or bool(product and weight in product.operands and product.output.has_one_use)
    is_sum = isinstance(combining_op(op, 0), arith.AddFOp) and weight.has_one_use and is_factor
    read = op.input_maps[position]
    return is_sum and read.is_projected_permutation and read.dims - {loop} <= set(op.parallel_loops)


def _sweeps(keys: dict[StructuredOp, int], rescaled: list[StructuredOp], later: dict[Op, None]) -> dict[Op, int]:
    known: dict[Op, int] = {}
    """After which sweep an op can be computed."""
    for op in sorted({*keys, *later}, key=lambda op: op.order):
        reduces = isinstance(op, StructuredOp) and keys.get(op) in op.reduction_loops
        known[op] = 1 if op in rescaled else max((known.get(maker, 0) for maker in _needs(op)), default=0) + reduces
    whole = {op for op, loop in keys.items() if loop not in op.reduction_loops}
    return {op: sweep for op, sweep in known.items() if op not in whole}


def row_loops(attention: Attention, op: StructuredOp) -> list[int]:
    """For each axis of the maximum, the loop of a rescaled sum that it is."""
    weights, top = attention.weights, attention.maximum.result
    own = weights.input_maps[weights.inputs.index(top)].projected_dims
    written, read = weights.init_maps[0], op.input_maps[op.inputs.index(weights.result)]
    return [read.projected_dims[written.projected_dims.index(loop)] for loop in own]


def is_over_keys(value: Value, attention: Attention) -> bool:
    maker = value.defined_by(StructuredOp)
    return maker is not None and maker in attention.keys and not attention.reduces_keys(maker)
