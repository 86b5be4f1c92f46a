"""How far another compiler's math functions may be off: polynomials, formulas of other functions, GPU instructions.

Such code gives the right result for nearly the right operand, up to an error that doesn't shrink where terms cancel.
It is written for ordinary numbers, so outside `unreliable_range` nothing is asked of it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from tensorc.dialects import linalg_ext
from tensorc.dialects import math as ops
from tensorc.dialects.linalg.composite import SoftmaxOp
from tensorc.interpreter.elements import signed_reader, widen
from tensorc.interpreter.ops.math import APPROXIMATE
from tensorc.interpreter.rounding import epsilon, largest, magnitude
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, Type, float_format

FUNCTIONS = (*APPROXIMATE, ops.SinCosOp, ops.FPowIOp)

_UNITS = 32
_NARROW_UNITS = 4
"""A polynomial is evaluated in f32, so a narrower type has only the few roundings of a formula to allow for."""
_WITHOUT_CANCELLATION = (ops.ExpOp, ops.Exp2Op, ops.PowFOp, ops.FPowIOp, ops.RsqrtOp, ops.CbrtOp, ops.CoshOp)
_WITH_LIMITS = (ops.ExpOp, ops.Exp2Op, ops.TanhOp, ops.ErfOp)
"""Softmax and activations rely on what these give for infinite and huge operands."""
_WITH_FUNCTIONS = (SoftmaxOp, linalg_ext.AttentionLike, linalg_ext.ExpReductionOp)
_COMPLEX_FUNCTIONS = {f"complex.{name}" for name in ("exp", "expm1", "pow", "powi", "sin", "cos", "tan", "tanh")}
_PERIODIC = (ops.SinOp, ops.CosOp, ops.TanOp, ops.SinCosOp)


def relative_error(type: Type) -> float:
    return epsilon(type) * (_UNITS if epsilon(type) <= epsilon(F32) else _NARROW_UNITS)


def approximation_bound(op: Op, operands: Sequence[Any], result: Any) -> Any:
    type = op.results[0].type
    error, numbers = relative_error(type), [np.asarray(value).astype(np.float64) for value in operands]
    size = magnitude(result) + (0 if isinstance(op, _WITHOUT_CANCELLATION) else 1)
    if isinstance(op, ops.AsinhOp):
        # log(x + sqrt(x * x + 1)) cancels below zero.
        size = size + np.minimum(numbers[0], 0) ** 2
    if isinstance(op, ops.FPowIOp):
        drift = error * magnitude(result) * np.abs(widen(np.asarray(signed_reader(op.rhs.type)(operands[1]))))
    elif isinstance(op, ops.SinCosOp):
        drift = error * magnitude(numbers[0])
    else:
        drift = _drift(APPROXIMATE[op.__class__], numbers, error)
    bound = error * size + drift + 2 * float_format(type).smallest_normal
    is_unreliable = unreliable_range(op)
    assert is_unreliable is not None
    return np.where(is_unreliable(result, *operands), np.inf, bound)


def _drift(function: Callable[..., Any], numbers: Sequence[Any], error: float) -> Any:
    """How far a function moves when each operand is off by a relative error."""
    exact, total = function(*numbers), np.zeros(())
    for position, number in enumerate(numbers):
        moved = (function(*numbers[:position], number * (1 + e), *numbers[position + 1 :]) for e in (error, -error))
        total = total + np.maximum(*(magnitude(each - exact) for each in moved))
    return total


def _is_nan(result: Any, *operands: Any) -> Any:
    return np.isnan(result)


def unreliable_range(op: Op) -> Callable[..., Any] | None:
    """For an op with a math function, a test of its result and operands for where it may give anything, even poison."""
    if op.results and (isinstance(op, _WITH_FUNCTIONS) or op.name in _COMPLEX_FUNCTIONS):
        return _is_nan if len(op.results) == 1 else lambda results, *_: any(np.isnan(x).any() for x in results)
    if not isinstance(op, FUNCTIONS):
        return None
    type = op.results[0].type
    least, most = float_format(type).smallest_normal, largest(type)
    # A formula may square its operand, and reducing an angle loses as many digits as the angle has.
    limit = (
        np.inf
        if isinstance(op, _WITH_LIMITS)
        else 0.25 / relative_error(type)
        if isinstance(op, _PERIODIC)
        else most**0.5
    )

    def test(result: Any, *operands: Any) -> Any:
        numbers = [widen(np.asarray(x)) for x in operands[: 1 if isinstance(op, ops.FPowIOp) else None]]
        found = [~(np.abs(x) <= limit) for x in numbers]
        if not isinstance(op, _WITH_LIMITS):
            found += [(x != 0) & (np.abs(x) < least) for x in numbers]
        if not isinstance(op, ops.SinCosOp):
            found.append(~(np.abs(widen(np.asarray(result))) < most / 4))
        if isinstance(op, ops.PowFOp):
            found.append(numbers[0] <= 0)  # exp(y * log(x))
        if isinstance(op, ops.AsinhOp):
            found.append(
                numbers[0] < -0.5 * relative_error(type) ** -0.5
            )  # The sum in the logarithm has no digit left.
        if isinstance(op, ops.Atan2Op):
            found.append((numbers[0] == 0) & (numbers[1] <= 0))  # The sign of the zero picks pi or -pi.
        return reduce(np.logical_or, found)

    return test
