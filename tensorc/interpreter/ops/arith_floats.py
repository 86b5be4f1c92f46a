"""Floating-point arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.dialects import arith
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.interpreter.elements import float_kernel, unchanged, widen
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Op


def _ordering_zeros(choose: Callable[[Any, Any], Any], prefers_negative: bool) -> Kernel:
    """NumPy's minimum and maximum give either of two zeros."""

    def extreme(lhs: Any, rhs: Any) -> Any:
        chosen, is_tie = choose(lhs, rhs), lhs == rhs
        if not np.count_nonzero(is_tie):
            return chosen
        return np.where(is_tie, np.where(np.signbit(lhs) == prefers_negative, lhs, rhs), chosen)

    return extreme


def _skipping_nan(choose: Kernel) -> Kernel:
    """`np.fmax` may pass a signaling NaN on."""
    return lambda lhs, rhs: np.where(lhs != lhs, rhs, np.where(rhs != rhs, lhs, choose(lhs, rhs)))


maximumf = _ordering_zeros(np.maximum, False)
minimumf = _ordering_zeros(np.minimum, True)

_FORMULAS: dict[type[Op], Kernel] = {
    arith.AddFOp: operator.add,
    arith.SubFOp: operator.sub,
    arith.MulFOp: operator.mul,
    arith.DivFOp: operator.truediv,
    arith.RemFOp: np.fmod,
    arith.NegFOp: operator.neg,
    arith.MaximumFOp: maximumf,
    arith.MinimumFOp: minimumf,
    arith.MaxNumFOp: _skipping_nan(maximumf),
    arith.MinNumFOp: _skipping_nan(minimumf),
    arith.MaximumNumFOp: _skipping_nan(maximumf),
    arith.MinimumNumFOp: _skipping_nan(minimumf),
}

_ORDERED: dict[str, Kernel] = {
    "false": lambda lhs, rhs: (lhs < rhs) & False,
    "oeq": operator.eq,
    "ogt": operator.gt,
    "oge": operator.ge,
    "olt": operator.lt,
    "ole": operator.le,
    "one": lambda lhs, rhs: (lhs < rhs) | (lhs > rhs),
    "ord": lambda lhs, rhs: (lhs == lhs) & (rhs == rhs),
}
_OPPOSITES = {
    "true": "false",
    "ueq": "one",
    "ugt": "ole",
    "uge": "olt",
    "ult": "oge",
    "ule": "ogt",
    "une": "oeq",
    "uno": "ord",
}


@interprets(*_FORMULAS, lanes=True)
def _arithmetic(op: ElementwiseOp) -> Kernel:
    return same_sizes(op, float_kernel(_FORMULAS[type(op)], op.result.type))


@interprets(arith.CmpFOp, lanes=True)
def _compare(op: arith.CmpFOp) -> Kernel:
    read = widen if op.lhs.type.width < 32 else unchanged
    relation = _ORDERED[_OPPOSITES.get(op.predicate, op.predicate)]
    finish = unchanged if op.predicate in _ORDERED else operator.invert
    return same_sizes(op, lambda lhs, rhs: finish(relation(read(lhs), read(rhs))))
