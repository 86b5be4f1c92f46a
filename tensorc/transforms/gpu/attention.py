"""Finds attention in plain linalg: scores from a product, a maximum over their keys, and reductions that use it."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.maxima import subtracted_maximum
from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.analysis.structured import independent_loops, is_filled_with_zeros, only_asserts
from tensorc.dialects import arith, math
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, F64
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.partials import why_not_splittable
from tensorc.transforms.tiling.sharing import edges_between, is_tileable, loop_across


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


def is_maximum(op: StructuredOp) -> bool:
    combines = len(op.inits) == len(op.reduction_loops) == 1 and combining_op(op, 0)
    return isinstance(combines, (arith.MaximumFOp, arith.MaxNumFOp)) and not why_not_splittable(op)


def match_attention(maximum: StructuredOp) -> Attention | Declined:
    if not is_maximum(maximum) or not is_tileable(maximum) or maximum.result.type.element not in (F32, F64):
        return Declined("the op is no maximum of f32 or f64 over one loop")
    if (scores := _product_behind(maximum, maximum.reduction_loops[0])) is None:
        return Declined("the maximum is not over the results of a product")
    keys = _ops_over_keys(*scores)
    if keys is None or keys.get(maximum) != maximum.reduction_loops[0]:
        return Declined("the scores, or something as large, are needed whole")
    weights = next((op for op in keys if _is_weights(op, maximum)), None)
    later = _dependents({op for op, loop in keys.items() if loop in op.reduction_loops}, next(reversed(keys)))
    if weights is None or maximum in later or any(v.defining_op in later for v in weights.operands):
        return Declined("no op takes just the exponential of each score less the maximum")
    if not all(map(only_asserts, later)):
        return Declined("an op with effects needs a result before the last reduction")
    rescaled = [op for op in keys if op in later and _is_linear_in(op, keys[op], weights, {*later, maximum})]
    return Attention(maximum, keys, weights, rescaled, _sweeps(keys, rescaled, later))


def _product_behind(op: StructuredOp, loop: int) -> tuple[StructuredOp, int] | None:
    pending, seen = [(op, loop)], {op}
    for op, loop in pending:
        for value, map in zip(op.inputs, op.input_maps, strict=True):
            maker = value.defined_by(StructuredOp)
            if maker is None or maker in seen or maker.parent is not op.parent or not is_tileable(maker):
                continue
            own = loop_across(map, loop, maker.init_maps[value.index])
            if own is not None and own in independent_loops(maker):
                if is_contraction(maker):
                    return maker, own
                seen.add(maker)
                pending += [(maker, own)] * maker.is_elementwise
    return None


def _ops_over_keys(scores: StructuredOp, loop: int) -> dict[StructuredOp, int] | None:
    keys, pending = {scores: loop}, [scores]
    for op in pending:
        for user in (user for result in op.results for user in result.users):
            if not isinstance(user, StructuredOp) or not is_tileable(user) or user.parent is not op.parent:
                return None
            own, *others = {loop_across(written, keys[op], read) for written, read in edges_between(op, user)} or [None]
            if own is None or others or any(value.defining_op is op for value in user.captured_values()):
                return None
            if user not in keys and own in independent_loops(user):
                pending.append(user)
            elif user not in keys and (own not in user.reduction_loops or why_not_splittable(user)):
                return None
            if keys.setdefault(user, own) != own:
                return None
    return dict(sorted(keys.items(), key=lambda entry: entry[0].order))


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


def _is_linear_in(op: StructuredOp, loop: int, weights: StructuredOp, later: set[Op]) -> bool:
    """Whether the op sums from zero, for each row, the weights times something that is known before the maximum."""
    if loop not in op.reduction_loops or len(op.inits) != 1 or not is_filled_with_zeros(op.inits[0]):
        return False
    if [maker for maker in _needs(op) if maker in later] != [weights] or weights.result not in op.inputs:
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
