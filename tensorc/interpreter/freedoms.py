"""Which ops may round in more than one way, and by how much: the rules of docs/numbers.md, as bounds for `Rounding`."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import arith, complex, linalg, linalg_ext, vector
from tensorc.dialects import math as math_ops
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg.composite import CompositeOp, SoftmaxOp
from tensorc.dialects.linalg.winograd import WinogradOutputTransformOp, WinogradTransformOp
from tensorc.dialects.packed import DotLike
from tensorc.interpreter.alternatives import with_alternatives
from tensorc.interpreter.approximations import FUNCTIONS, approximation_bound, relative_error
from tensorc.interpreter.indexing import loop_extents
from tensorc.interpreter.ops.packed import part_of
from tensorc.interpreter.registry import Kernel, packed
from tensorc.interpreter.rounding import (
    TF32_BITS,
    epsilon,
    grain,
    largest,
    last_place,
    magnitude,
    product_bound,
    sum_bound,
    tiniest,
    ulps,
)
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, ComplexType, Type, is_float

Bound = Callable[[Any, Sequence[Any], Any], Any]
"""Takes the op, the values of its operands and a result, and gives how far that may be off."""

_MATH_ULPS = 4.5
"""The functions are within 4 ulp of the true value, and the interpreter within half of one."""
_COMPLEX_ULPS = 12
_QUOTIENT_ULPS = 2.5
"""Of a multiplication by a reciprocal, and of a GPU's quick division and square root."""

_EXACT_COMPLEX = (
    *(complex.AddOp, complex.SubOp, complex.MulOp, complex.NegOp, complex.ConjOp, complex.CreateOp),
    *(complex.ReOp, complex.ImOp, complex.ConstantOp, complex.BitcastOp),
)
_ARITHMETIC: dict[type[Op], Kernel] = {
    arith.AddFOp: operator.add,
    arith.SubFOp: operator.sub,
    arith.MulFOp: operator.mul,
}
_TRANSFORMS = (linalg_ext.FftOp, linalg_ext.WinogradInputOp, linalg_ext.WinogradFilterOp, linalg_ext.WinogradOutputOp)


def with_freedom(op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
    """A kernel whose results the active `Rounding` moves."""
    types = [value.type for value in op.results or (op.inits if isinstance(op, CompositeOp) else [])]
    bound = _bound_for(op) if any(map(_is_inexact, types)) else None
    if (prepared_for := active_watch().rounding) and prepared_for.foreign:
        kernel = with_alternatives(op, kernel)
        bound = _foreign_bound_for(op, bound) if any(map(_is_inexact, types)) else None
    if bound is None:
        return kernel
    # A meaning that reduces runs ops that belong to no block.
    keeps_zeros = isinstance(op, ElementwiseOp) and op.parent is not None and not _is_in_sum(op)

    def run(*given: Any, **mask: Array) -> Any:
        rounding, operands = active_watch().rounding, given[takes_frame:]
        assert rounding is not None
        before = operands if op.results else [np.array(operand) for operand in operands]
        outcome = kernel(*given, **mask)
        results = operands[-len(types) :] if not op.results else [outcome] if len(types) == 1 else outcome
        moved = [
            rounding.moved(x, bound(op, before, x), type, keeps_zeros) for x, type in zip(results, types, strict=True)
        ]
        for buffer, contents in zip(() if op.results else results, moved, strict=False):
            buffer[...] = contents
        return packed(moved)

    return run


def _is_inexact(type: Type) -> bool:
    return is_float(type) or isinstance(type.element, ComplexType)


def _bound_for(op: Op) -> Bound | None:
    flags = set(op.properties.get("fastmath", ())) - {"none"}
    if isinstance(op, FUNCTIONS):
        return _function
    if op.name.startswith("complex."):
        return None if isinstance(op, _EXACT_COMPLEX) else _complex_function
    if isinstance(op, vector.FMAOp):
        return _fma
    if isinstance(op, DotLike):
        return _dot
    if (
        isinstance(op, vector.ContractOp)
        and op.kind == "add"
        and op.lhs.type.element is F32
        and flags & {"afn", "fast"}
    ):
        return _tf32_contraction
    if isinstance(op, vector.CombiningOp):
        return _vector_reduction if op.kind in ("add", "mul") and not isinstance(op, vector.ScanOp) else None
    if isinstance(op, SoftmaxOp):
        return _softmax
    if isinstance(op, linalg_ext.AttentionLike):
        return _attention
    if isinstance(op, linalg_ext.ExpReductionOp):
        return _exp_reduction
    if isinstance(op, linalg_ext.GroupedProductOp):
        return _grouped_product
    if isinstance(op, (*_TRANSFORMS, WinogradTransformOp)):
        return _linear_transform
    rounding = active_watch().rounding
    if flags - {"contract"} or (rounding and rounding.reassociates and isinstance(op, (*_ARITHMETIC, arith.DivFOp))):
        return _fast
    return _fused if type(op) in _ARITHMETIC and (flags or _is_in_sum(op)) else None


def _foreign_bound_for(op: Op, own: Bound | None) -> Bound | None:
    """Other compilers fuse, widen and approximate without a flag that says so."""
    if isinstance(op, FUNCTIONS):
        return approximation_bound
    if own is _complex_function or isinstance(op, complex.MulOp):
        return _complex_formula
    if own in (_softmax, _attention, _exp_reduction):
        return partial(_with_approximate_exp, own)
    if own is not None:
        return own
    if type(op) in _ARITHMETIC:
        return _fused
    if isinstance(op, math_ops.FmaOp):
        return _fma
    if isinstance(op, (arith.DivFOp, math_ops.SqrtOp)):
        return _quotient
    # MLIR makes a scale of a number by taking its exponent bits, whatever its sign.
    makes_scale = isinstance(op, arith.TruncFOp) and epsilon(op.result.type) == 1
    return _skipped_rounding if makes_scale or _may_stay_wide(op) else None


def _may_stay_wide(op: Op) -> bool:
    """Whether an op rounds to a type that a target may compute in f32, on the way to more computing."""
    if not isinstance(op, (arith.TruncFOp, arith.SIToFPOp, arith.UIToFPOp)):
        return False
    is_computed_on = any(user.results and not isinstance(user, vector.TransferOp) for user in op.result.users)
    return is_computed_on and (op.result.type.width == 16 or "contract" in op.properties.get("fastmath", ()))


def _is_in_sum(op: Op) -> bool:
    owner = op.parent_op
    if not isinstance(owner, linalg.StructuredOp) or not owner.reduction_loops:
        return False
    return any(isinstance(value.defining_op, (arith.AddFOp, arith.SubFOp)) for value in owner.yielded)


def _all(conditions: Sequence[Any]) -> Any:
    return reduce(np.logical_and, conditions)


def _is_finite(value: Any) -> Any:
    array = np.asarray(value)
    return np.isfinite(array if array.dtype.kind == "c" else array.astype(np.float64))


def _function(op: Op, operands: Sequence[Any], result: Any) -> Any:
    """At zeros, infinities and NaN a function gives just what C gives."""
    is_ordinary = _all([magnitude(operand) > 0 for operand in operands]) & _is_finite(result)
    return _MATH_ULPS * last_place(result, op.results[0].type) * is_ordinary


def _complex_function(op: Op, operands: Sequence[Any], result: Any) -> Any:
    count: Any = _COMPLEX_ULPS
    if isinstance(op, (complex.PowOp, complex.PowiOp)):
        count = count * (1 + magnitude(operands[1] * np.log(operands[0].astype(np.complex128))))
    is_ordinary = _all([_is_finite(value) for value in (*operands, result)])
    return np.where(is_ordinary, ulps(count, result, op.result.type), np.inf)


def _fused(op: Op, operands: Sequence[Any], result: Any) -> Any:
    """An op that may become part of an FMA, or be done in a wider type, is off only where it rounds."""
    lhs, rhs, rounded = (np.asarray(value).astype(np.float64).astype(np.longdouble) for value in (*operands, result))
    exact = _ARITHMETIC[type(op)](lhs, rhs)
    overflows = np.isfinite(exact) & ~np.isfinite(rounded)
    return np.where(overflows, np.inf, ulps(1, result, op.result.type) * (np.isfinite(exact) & (exact != rounded)))


def _skipped_rounding(op: Op, operands: Sequence[Any], result: Any) -> Any:
    type, rounded = op.result.type, np.asarray(result).astype(np.float64)
    if isinstance(op, arith.TruncFOp):
        is_inexact = _is_finite(operands[0]) & (np.asarray(operands[0]).astype(np.float64) != rounded)
    else:
        is_inexact = np.abs(rounded) * epsilon(type) >= 2
    return np.where(is_inexact, np.where(np.isfinite(rounded), last_place(result, type), np.inf), 0.0)


def _quotient(op: Op, operands: Sequence[Any], result: Any) -> Any:
    """The reciprocal of a power of two is exact, and that of a number near either end of the range is of no use."""
    type, divisor = op.result.type, magnitude(operands[-1])
    if isinstance(op, math_ops.SqrtOp):
        return _QUOTIENT_ULPS * last_place(result, type) * (magnitude(result) > 0)
    is_extreme = (divisor > 0) & (np.maximum(divisor, 1 / divisor) > largest(type) / 4)
    is_inexact = (divisor > 0) & (np.frexp(divisor)[0] != 0.5) & (magnitude(operands[0]) > 0)
    overflows = is_inexact & ~_is_finite(result)
    return np.where(is_extreme | overflows, np.inf, _QUOTIENT_ULPS * last_place(result, type) * is_inexact)


def _complex_formula(op: Op, operands: Sequence[Any], result: Any) -> Any:
    """Formulas in real functions, which may square their operands, and take either side of a branch cut."""
    type = op.result.type
    part = type.element.part if isinstance(type.element, ComplexType) else type.element
    sizes, scale = [magnitude(operand) for operand in operands], relative_error(part) / epsilon(part) / _MATH_ULPS
    is_extreme = reduce(np.logical_or, [np.maximum(x, 1 / (x + (x == 0))) > largest(type) ** 0.5 / 2 for x in sizes])
    bound = _complex_function(op, operands, result)
    if not isinstance(op, (complex.MulOp, complex.DivOp, complex.AbsOp)):
        bound = scale * (bound * (1 + sizes[0]) + ulps(_COMPLEX_ULPS, 1.0, type))
        root = operands[0] ** 2 + operands[1] ** 2 if op.name == "complex.atan2" else operands[0]
        is_extreme = is_extreme | ((np.imag(root) == 0) & (np.real(root) <= 0))
    return np.where(is_extreme, np.inf, bound)


def _with_approximate_exp(bound: Bound, op: Any, operands: Sequence[Any], result: Any) -> Any:
    type = op.inits[0].type
    scale = max(1.0, relative_error(type) / epsilon(type) / _MATH_ULPS)
    return scale * bound(op, operands, result) + 2 * tiniest(type) / epsilon(type) * _is_finite(result)


def _fast(op: Op, operands: Sequence[Any], result: Any) -> Any:
    """The other `fastmath` flags allow reassociation and approximations, and give up on special values."""
    size = sum(map(magnitude, operands)) if isinstance(op, (arith.AddFOp, arith.SubFOp)) else result
    is_ordinary = _all([_is_finite(value) for value in (*operands, result)])
    return np.where(is_ordinary, ulps(_MATH_ULPS, size, op.results[0].type), np.inf)


def _fma(op: vector.FMAOp | math_ops.FmaOp, operands: Sequence[Any], result: Any) -> Any:
    lhs, rhs, addend = operands
    unit = min(grain(lhs) * grain(rhs), grain(addend))
    return sum_bound(magnitude(lhs) * magnitude(rhs) + magnitude(addend), 2, unit, op.output.type)


def _dot(op: DotLike, operands: Sequence[Any], result: Any) -> Any:
    """The products may be added to the sum that this is a term of one by one, without rounding or overflowing first."""
    lhs, rhs, *addend = operands
    pairs = [(part_of(lhs, at, op.lhs_part), part_of(rhs, at, op.rhs_part)) for at in range(op.count)]
    terms = [*(left * right for left, right in pairs), *addend]
    return sum_bound(np.asarray(sum(map(magnitude, terms))), len(terms), min(map(grain, terms)), op.output.type)


def _vector_reduction(op: vector.CombiningOp, operands: Sequence[Any], result: Any) -> Any:
    """Lanes that a mask turns off count too, which can only widen the bound."""
    factor_count = 2 if isinstance(op, (vector.ContractOp, vector.OuterProductOp)) else 1
    factors, start = operands[:factor_count], operands[factor_count : factor_count + 1]
    count = math.prod(op.loop_sizes) if isinstance(op, vector.ContractOp) else max(np.size(factors[0]), 1)
    count = 1 if isinstance(op, vector.OuterProductOp) else count // max(np.size(result), 1)
    type = op.result.type

    def total_of(measure: Callable[[Any], Array]) -> Array:
        return np.asarray(_added_up(op, [measure(factor) for factor in factors]) + sum(map(measure, start)))

    if op.kind == "mul":
        return product_bound(result, total_of, count, type)
    unit = min([math.prod(map(grain, factors)), *map(grain, start)])
    return sum_bound(total_of(magnitude), count, unit, type)


def _tf32_contraction(op: vector.ContractOp, operands: Sequence[Any], result: Any) -> Any:
    """Each factor may be rounded to TF32, which changes nothing where it has no more bits than that."""
    sizes = [magnitude(factor) for factor in operands[:2]]
    units = [last_place(size, F32) * 2.0**-TF32_BITS / epsilon(F32) for size in sizes]
    lost = [np.where(size % unit > 0, unit, 0.0) for size, unit in zip(sizes, units, strict=True)]
    error = _added_up(op, [lost[0], sizes[1] + lost[1]]) + _added_up(op, [sizes[0], lost[1]])
    # An infinity times a subnormal that is rounded to zero is NaN.
    return np.where(_is_finite(result), _vector_reduction(op, operands, result) + error, np.inf)


def _added_up(op: vector.CombiningOp, factors: Sequence[Array]) -> Any:
    if isinstance(op, vector.ContractOp):
        lhs, rhs, result = (list(map.projected_dims) for map in op.indexing_maps)
        return np.einsum(factors[0], lhs, factors[1], rhs, result)
    if isinstance(op, vector.OuterProductOp):
        return np.multiply.outer(*factors)
    return factors[0].sum(tuple(op.axes) if isinstance(op, vector.MultiReductionOp) else None)


def _softmax(op: SoftmaxOp, operands: Sequence[Any], result: Any) -> Any:
    """The subtraction rounds in the exponent, and then come a function, a sum and a division."""
    source = np.asarray(operands[0]).astype(np.float64)
    distance = magnitude(source - source.max(op.axis, keepdims=True, initial=-np.inf))
    count = source.shape[op.axis] / 2 + 2 * _MATH_ULPS + np.minimum(distance, np.log(largest(op.init.type)) * 2)
    return ulps(count, result, op.init.type) * _is_finite(result)


def _attention(op: linalg_ext.AttentionLike, operands: Sequence[Any], result: Any) -> Any:
    """An error in a score is a relative one in its weight, and the result is a weighted sum of values."""
    largest_of = partial(_largest_of, op, operands)
    query, key = (operands[op.operands.index(value)] for value in (op.query, op.key))
    type = min((value.type for value in (op.query, op.value, op.init)), key=lambda type: -epsilon(type))
    depth = math.prod(
        size for size, loop in zip(query.shape, op.loops_of("query"), strict=True) if loop not in op.row_loops
    )
    length = math.prod(
        size for size, loop in zip(key.shape, op.loops_of("key"), strict=True) if loop in op.position_loops
    )
    score = depth * largest_of(op.query) * largest_of(op.key) * (largest_of(op.scale) if op.scale else 1.0)
    count = (depth / 2 + 2) * score + length / 2 + 2 * _MATH_ULPS
    is_ordinary = all(_is_finite(operands[op.operands.index(v)]).all() for v in (op.query, op.key, op.value))
    if not is_ordinary or score > largest(type) or length * largest_of(op.value) > largest(type):
        return np.inf
    return ulps(count, np.maximum(magnitude(result), largest_of(op.value)), type) * _is_finite(result)


def _exp_reduction(op: linalg_ext.ExpReductionOp, operands: Sequence[Any], result: Any) -> Any:
    """Each result is taken to be a sum of other operands' elements with weights up to 1, as in an attention."""
    extents = loop_extents(op.maps, [np.asarray(operand) for operand in operands])
    length = math.prod(size for size, kind in zip(extents, op.iterators, strict=True) if kind == linalg.REDUCTION)
    term = max([1.0, *(_largest_of(op, operands, value) for value in (*op.inputs[1:], *op.inits[1:]))])
    type = max((value.type for value in op.operands if is_float(value.type)), key=epsilon)
    return ulps(length + 2 * _MATH_ULPS, np.maximum(magnitude(result), term), type) * _is_finite(result)


def _grouped_product(op: linalg_ext.GroupedProductOp, operands: Sequence[Any], result: Any) -> Any:
    depth = math.prod(size for size, axis in zip(operands[0].shape, op.layouts[0], strict=True) if axis in "Kk")
    size = depth * _largest_of(op, operands, op.input) * _largest_of(op, operands, op.weights)
    return ulps(depth, size, op.init.type) * _is_finite(result) if size <= largest(op.init.type) else np.inf


def _largest_of(op: Op, operands: Sequence[Any], value: Any) -> float:
    return float(magnitude(operands[op.operands.index(value)]).max(initial=0))


def _linear_transform(op: Any, operands: Sequence[Any], result: Any) -> Any:
    """Each result is a short sum of inputs times constants, which are rounded too."""
    is_fft, type = isinstance(op, linalg_ext.FftOp), op.inits[0].type
    sources = op.inits if is_fft else op.inputs
    if is_fft:
        gain = 1 + 2 * max([1.0, *(_largest_of(op, operands, value) for value in op.twiddles)])
    else:
        gain = float(np.abs(op.matrix).sum(1).max()) ** 2
    size = gain * max(_largest_of(op, operands, value) for value in sources)
    if isinstance(op, WinogradOutputTransformOp):
        size += _largest_of(op, operands, op.init)
    is_ordinary = all(_is_finite(operands[op.operands.index(value)]).all() for value in (*sources, *op.inputs))
    return ulps(2 * _MATH_ULPS, size, type) if is_ordinary and size <= largest(type) else np.inf
