"""Proves that the keys beyond a threshold add nothing to attention, by following one of them through its ops."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.maxima import subtracted_maximum
from tensorc.analysis.reductions import combining_op, reduced_term, reduction_combiner
from tensorc.analysis.structured import filled_with, is_filled_with_zeros
from tensorc.dialects import arith
from tensorc.dialects import math as math_ops
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import BF16, F16, I1, Type, float_format, is_float
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.attention.positions import Body, KeyComparison

LOWEST_OF_F16 = -65504.0
_HIGHEST_HIDING_SCORE = -8192.0
"""Even a quarter of it has an exponential of 0, in f64 and to the base 2 too."""
_SLACK = 0.25
"""The share of a low constant by which what is added to it, and all roundings, may move it."""


class Bound(NamedTuple):
    """The keys for which the comparison doesn't give `seen_where` are hidden."""

    test: KeyComparison
    seen_where: bool
    hidden_score: float
    """About what they score. Unless that is -inf, they count in a row whose maximum is not above half of it."""
    additions: tuple[arith.AddFOp, ...]
    """Where the mask is added. A NaN, or a huge number, would come through there."""
    largest_product: float
    """None does while the products of queries and keys are within this. 0 where that can't be told."""

    @property
    def is_end(self) -> bool:
        return self.test.holds_for_early_keys == self.seen_where


class _Multiple(NamedTuple):
    """At most `gain` times the product of the query and the key, while that is within `limit`."""

    gain: float
    limit: float


class _Low(NamedTuple):
    score: float


class _Weight(Enum):
    NONE = "0, or else NaN like the weights of all keys of the row"
    TOTAL = "the sum of the row's weights"


_Known = float | _Multiple | _Low | _Weight | None


def find_bounds(attention: Attention) -> list[Bound]:
    bodies = {op: Body(attention, op) for op in attention.keys}
    bounds = []
    for test in (test for body in bodies.values() for test in body.comparisons()):
        for seen_where in (True, False):
            key = _HiddenKey(attention, bodies, {test.comparison.output: float(not seen_where)})
            if (score := key.score_if_it_adds_nothing()) is not None:
                bounds.append(Bound(test, seen_where, score, tuple(key.additions), key.largest_product))
    return bounds


def _largest(type: Type) -> float:
    format = float_format(type)
    return format.decode(format.largest_bits)


def _multiplies_inputs(op: StructuredOp) -> bool:
    """Whether the factors are elements of tensors, so that those tell how large they are."""
    product = match_contraction(op)
    places = [op.input_position(factor.source) for factor in product.factors] if product else [None]
    return all(at is not None and op.inputs[at].type.rank for at in places)


def _may_start_from_nan(maximum: StructuredOp) -> bool:
    """If the seen scores are NaN too, even a score of -inf then changes the result. So it counts as a finite one."""
    start = filled_with(maximum.inits[0])
    return isinstance(combining_op(maximum, 0), arith.MaxNumFOp) and (start is None or math.isnan(start.real))


def _low_score(known: _Known) -> float | None:
    score = known.score if isinstance(known, _Low) else known
    return score if isinstance(score, float) and score <= _HIGHEST_HIDING_SCORE else None


def _is_lowest(score: float) -> bool:
    """Added masks with smaller constants, such as -10000, are outweighed by scores that are not absurd."""
    return score <= -_largest(BF16) or score == LOWEST_OF_F16


_FOLDS: dict[type[Op], Callable[..., float]] = {
    arith.AddFOp: float.__add__,
    arith.SubFOp: float.__sub__,
    arith.MulFOp: float.__mul__,
    **dict.fromkeys((arith.ExtFOp, arith.TruncFOp, arith.ExtUIOp, arith.UIToFPOp, arith.SIToFPOp), float),
}


class _HiddenKey:
    """What the scalars of attention are known to be for a key at which some have given values."""

    def __init__(self, attention: Attention, bodies: dict[StructuredOp, Body], given: dict[Value, float]) -> None:
        self.attention, self.bodies, self.given = attention, bodies, given
        self.known: dict[Value, _Known] = {}
        self.additions: list[arith.AddFOp] = []
        self.largest_product = math.inf

    def score_if_it_adds_nothing(self) -> float | None:
        attention = self.attention
        scores = attention.scores
        if is_float(scores.result.type) and is_filled_with_zeros(scores.inits[0]) and _multiplies_inputs(scores):
            self.known[scores.result] = _Multiple(1.0, _largest(scores.result.type.element))
        for op in list(attention.keys)[1:]:
            self.known.update(zip(op.body.arguments, map(self._of, op.inputs), strict=False))
            for inner in op.body.without_terminator():
                if len(inner.results) == 1:
                    self.known[inner.result] = self.given.get(inner.result, self._result_of(inner, self.bodies[op]))
            if attention.is_over_keys(op):
                self.known.update(zip(op.results, map(self._of, op.yielded), strict=True))
            elif op is not attention.maximum and not all(self._is_unchanged(op, at) for at in range(len(op.inits))):
                return None
        term = reduced_term(attention.maximum, 0)
        assert term
        score = _low_score(self._of(term))
        return -_largest(term.type) if score == -math.inf and _may_start_from_nan(attention.maximum) else score

    def _of(self, value: Value) -> _Known:
        number = arith.constant_scalar(value)
        if number is None:
            return self.known.get(value)
        rounded = float(number.real)
        return rounded if rounded == number else None

    def _is_unchanged(self, op: StructuredOp, init: int) -> bool:
        term, combiner = reduced_term(op, init), reduction_combiner(op, init)
        assert term and combiner
        if term.type is I1:
            return self._of(term) == float(bool(combiner.identity(I1)))
        if not isinstance(combining_op(op, init), arith.AddFOp) or not is_filled_with_zeros(op.inits[init]):
            return False
        if self._of(term) is _Weight.NONE:
            self.known[op.results[init]] = _Weight.TOTAL if self._holds_exponentials(op, term) else None
            return True
        product = term.defined_by(arith.MulFOp)
        values = [factor for factor in product.operands if self._of(factor) is not _Weight.NONE] if product else []
        if not _multiplies_inputs(op):
            self.largest_product = 0.0
        return len(values) == 1 and self.bodies[op].is_known_ahead(values[0])

    @staticmethod
    def _holds_exponentials(op: StructuredOp, term: Value) -> bool:
        """A sum of those is 0 only if each of them is, and so a quotient by it is NaN for one key only if for all."""
        while (position := op.input_position(term)) is not None:
            source = op.inputs[position]
            assert isinstance(source.defining_op, StructuredOp)
            op, term = source.defining_op, source.defining_op.yielded[source.index]
        return isinstance(term.defining_op, (math_ops.ExpOp, math_ops.Exp2Op))

    def _result_of(self, op: Op, body: Body) -> _Known:
        operands = [self._of(value) for value in op.operands]
        if isinstance(op, arith.SelectOp):
            return self._chosen(op, operands, body)
        if isinstance(op, (math_ops.ExpOp, math_ops.Exp2Op)):
            difference = op.operand.defined_by(arith.SubFOp)
            is_low = difference is not None and _low_score(self._of(difference.lhs)) is not None
            return _Weight.NONE if is_low and subtracted_maximum(op) is self.attention.maximum.result else None
        if op.result.type is I1:
            return _truth_of(op, operands)
        if (number := _folded(op, operands)) is not None:
            return number
        if not is_float(op.result.type) or op.result.type.width < F16.width:
            return None
        if isinstance(op, arith.AddFOp):
            return self._sum(op, operands)
        if isinstance(op, arith.DivFOp) and operands == [_Weight.NONE, _Weight.TOTAL]:
            return _Weight.NONE
        return _scaled(op, operands)

    def _chosen(self, op: arith.SelectOp, operands: Sequence[_Known], body: Body) -> _Known:
        condition, *choices = operands
        if isinstance(condition, float):
            # Other keys take the other branch, so they needn't be NaN where this one is.
            return None if _Weight.NONE in choices else choices[not condition]
        test = op.condition.defined_by(arith.CmpFOp)
        is_nan_test = test is not None and test.lhs is test.rhs and test.lhs in op.operands
        if set(choices) == {0.0, _Weight.NONE} and (is_nan_test or body.is_same_for_all_keys(op.condition)):
            return _Weight.NONE
        scores = [score for choice in choices if (score := _low_score(choice)) is not None]
        return _as_known(max(scores)) if len(scores) == len(choices) else None

    def _sum(self, op: arith.AddFOp, operands: Sequence[_Known]) -> _Known:
        mask, other = sorted(operands, key=lambda known: _low_score(known) or 0.0)
        score = _low_score(mask)
        if score is None or not _is_lowest(score):
            return None
        self.additions.append(op)
        limit = min(other.limit, -score * _SLACK / 2 / other.gain) if isinstance(other, _Multiple) else 0.0
        self.largest_product = min(self.largest_product, limit)
        return _as_known(score)


def _as_known(score: float) -> _Known:
    return score if score == -math.inf else _Low(score)


def _folded(op: Op, operands: Sequence[_Known]) -> float | None:
    """Only a result that needs no rounding."""
    fold = _FOLDS.get(type(op))
    is_sign_bit = isinstance(op, arith.SIToFPOp) and op.operand.type is I1
    if fold is None or is_sign_bit or not all(isinstance(each, float) for each in operands):
        return None
    number = fold(*operands)
    if isinstance(op, (arith.ExtUIOp, arith.UIToFPOp)) and number < 0:
        return None
    return number if not is_float(op.result.type) or float_format(op.result.type).round(number) == number else None


def _truth_of(op: Op, operands: Sequence[_Known]) -> float | None:
    numbers = [each for each in operands if isinstance(each, float)]
    if isinstance(op, (arith.AndIOp, arith.OrIOp)):
        deciding = float(isinstance(op, arith.OrIOp))
        return deciding if deciding in numbers else 1 - deciding if len(numbers) == len(operands) else None
    if len(numbers) != 2:
        return None
    relation = op.predicate[-2:] if isinstance(op, (arith.CmpIOp, arith.CmpFOp)) else None
    relation = "ne" if isinstance(op, arith.XOrIOp) else relation
    return float((numbers[0] == numbers[1]) == (relation == "eq")) if relation in ("eq", "ne") else None


def _scaled(op: Op, operands: Sequence[_Known]) -> _Known:
    """Follows casts, products with positive constants, and tanh, which is no larger than its operand."""
    source, factor = operands[0] if operands else None, 1.0
    if isinstance(op, arith.MulFOp):
        source, number = sorted(operands, key=lambda known: isinstance(known, float) and known > 0)
        factor = number if isinstance(number, float) else math.nan
    elif isinstance(op, arith.DivFOp):
        factor = 1 / operands[1] if isinstance(operands[1], float) and operands[1] else math.nan
    elif not isinstance(op, (arith.ExtFOp, arith.TruncFOp)):
        return source if isinstance(op, math_ops.TanhOp) and isinstance(source, _Multiple) else None
    if not 0 < factor < math.inf:
        return None
    if isinstance(source, _Multiple):
        gain = source.gain * factor
        return _Multiple(gain, min(source.limit, _largest(op.result.type) / 2 / gain))
    if source is _Weight.NONE:
        return source if factor == 1 else None
    if (score := _low_score(source)) is None or score == -math.inf:
        return score
    return _Low(max(score * factor, -_largest(op.result.type)))
