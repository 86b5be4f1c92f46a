"""Sums, extrema, moments and softmax along axes, and their running forms."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call, axes_of
from tensorc.frontends.torch.registry import imports

Dims = int | Sequence[int] | None
_KINDS: dict[str, ar.Kind] = {"sum": "sum", "prod": "product", "cumsum": "sum", "cumprod": "product"}
_KINDS |= {"amax": "max", "max": "max", "any": "max", "amin": "min", "min": "min", "all": "min"}


@imports("sum", "prod")
def _total(call: Call, x: ar.Array, dim: Dims = None, keepdim: bool = False) -> ar.Array:
    return ar.reduce(_KINDS[call.name], x.astype(call.dtype), axes_of(x, dim), keepdims=keepdim)


@imports("mean")
def _mean(call: Call, x: ar.Array, dim: Dims = None, keepdim: bool = False) -> ar.Array:
    return ar.mean(x, axes_of(x, dim), keepdims=keepdim, dtype=call.dtype)


@imports("amax", "amin", "max", "min")
def _extremum(call: Call, x: ar.Array, dim: Dims = None, keepdim: bool = False) -> ar.Array:
    axes = axes_of(x, dim)
    for axis in axes:
        ar.require(x.shape[axis] > 0, f"axis {axis} of {x} is empty, so it has no extremum")
    return ar.reduce(_KINDS[call.name], x, axes, keepdims=keepdim)


@imports("any", "all")
def _any_or_all(call: Call, x: ar.Array, dim: Dims = None, keepdim: bool = False) -> ar.Array:
    axes = [] if dim == [] else axes_of(x, dim)
    return ar.reduce(_KINDS[call.name], x.astype(ar.BOOL), axes, keepdims=keepdim).astype(call.dtype)


def _side(call: Call) -> Literal["max", "min"]:
    return "max" if call.name.endswith("max") else "min"


@imports("max.dim", "min.dim", lifts_scalars=True)
def _extremum_and_position(call: Call, x: ar.Array, dim: int, keepdim: bool) -> Sequence[ar.Array]:
    return ar.arg_extremum(_side(call), x, dim, keepdims=keepdim)


@imports("argmax", "argmin", lifts_scalars=True)
def _position_of_extremum(call: Call, x: ar.Array, dim: int | None, keepdim: bool) -> ar.Array:
    if dim is None:
        return ar.reshape(ar.arg_extremum(_side(call), ar.flatten(x), 0)[1], [1] * x.rank if keepdim else [])
    return ar.arg_extremum(_side(call), x, dim, keepdims=keepdim)[1]


@imports("var.correction", "std.correction", "var_mean.correction", "std_mean.correction")
def _spread(call: Call, x: ar.Array, dim: Dims, correction: ar.Scalar | float | None, keepdim: bool) -> object:
    if ar.is_complex(x.dtype):
        return NotImplemented
    axes = axes_of(x, dim)
    centre, variance = ar.moments(x, axes, call.parameter(1 if correction is None else correction))
    results = [ar.sqrt(variance) if call.name.startswith("std") else variance, centre]
    results = [(each if keepdim else ar.squeeze(each, *axes)).astype(call.dtype) for each in results]
    return results if call.name.endswith("mean") else results[0]


@imports("logsumexp")
def _log_sum_exp(call: Call, x: ar.Array, dim: Dims, keepdim: bool) -> ar.Array:
    return ar.log_sum_exp(x.astype(call.dtype), axes_of(x, dim), keepdims=keepdim)


def vector_norm(x: ar.Array, order: float, axes: Sequence[int], keepdims: bool = False) -> ar.Array:
    """In the working dtype."""
    lengths = abs(x.astype(ar.working_dtype(x.dtype)))
    if math.isinf(order):
        if order < 0:
            return ar.reduce("min", lengths, axes, keepdims=keepdims)
        start = ar.scalar(x.graph, 0, lengths.dtype)
        return ar.fold(lambda _, most, e: ar.maximum(most, e), start, axes, lengths, keepdims=keepdims)
    powers = {0: lambda e: (e != 0).astype(e.dtype), 1: lambda e: e, 2: lambda e: e * e}
    total = ar.reduce("sum", ar.elementwise(powers.get(order, lambda e: e**order), lengths), axes, keepdims=keepdims)  # type: ignore[call-overload]
    return total if order in (0, 1) else ar.sqrt(total) if order == 2 else total ** (1 / order)


@imports("linalg_vector_norm")
def _vector_norm(call: Call, x: ar.Array, ord: float, dim: Dims, keepdim: bool) -> ar.Array:
    wide = x.astype(ar.C128) if ar.is_complex(x.dtype) and call.dtype is ar.F64 else x
    source = wide if ar.is_complex(x.dtype) else x.astype(call.dtype)
    return vector_norm(source, float(ord), axes_of(x, dim), keepdim).astype(call.dtype)


@imports("_cdist_forward", ignoring="compute_mode")
def _distances(x1: ar.Array, x2: ar.Array, p: float) -> ar.Array:
    first, second = (x.astype(ar.working_dtype(x.dtype)) for x in (x1, x2))
    return vector_norm(ar.unsqueeze(first, -2) - ar.unsqueeze(second, -3), p, [-1]).astype(x1.dtype)


@imports("_pdist_forward")
def _distances_of_pairs(call: Call, x: ar.Array, p: float) -> ar.Array:
    (pairs,), count = call.shape, x.shape[0]
    is_above = ar.generate(x.graph, [count, count], lambda at: at[0] < at[1])
    return ar.take(ar.flatten(_distances(x, x, p)), ar.with_shape(ar.flat_nonzero(is_above), [pairs]), 0, wraps=False)


@imports("softmax", "_softmax", "log_softmax", "_log_softmax", ignoring="half_to_float", lifts_scalars=True)
def _softmax(call: Call, x: ar.Array, dim: int) -> ar.Array:
    return (ar.log_softmax if "log" in call.name else ar.softmax)(x.astype(call.dtype), dim)


@imports("_safe_softmax", lifts_scalars=True)
def _safe_softmax(call: Call, x: ar.Array, dim: int) -> ar.Array:
    """A row of minus infinities gives zeros."""
    wide = x.astype(call.dtype).astype(ar.working_dtype(call.dtype))
    top = ar.row_maxima(wide, [dim], ar.finite_range(wide.dtype)[0])
    weights = ar.elementwise(lambda element, most: ar.exp(element - most), wide, top)
    total = ar.reduce("sum", weights, [dim], keepdims=True)
    return ar.elementwise(lambda weight, sum: (weight / ar.where(sum == 0, 1, sum)).astype(call.dtype), weights, total)


@imports("cumsum", "cumprod", lifts_scalars=True)
def _running_total(call: Call, x: ar.Array, dim: int) -> ar.Array:
    """Eager keeps a running total of f32 in f64."""
    terms = x.astype(call.dtype)
    return ar.accumulate(_KINDS[call.name], terms.astype(ar.F64) if call.dtype is ar.F32 else terms, dim).astype(
        call.dtype
    )


@imports("logcumsumexp", "_logcumsumexp", lifts_scalars=True)
def _running_log_sum_exp(x: ar.Array, dim: int) -> ar.Array:
    return ar.scan(x.astype(ar.working_dtype(x.dtype)), dim, ar.log_add_exp).astype(x.dtype)


@imports("cummax", "cummin", lifts_scalars=True)
def _running_extremum(call: Call, x: ar.Array, dim: int) -> list[ar.Array]:
    """Of equal elements the last counts."""
    best = ar.accumulate(_side(call), x, dim)
    reached = ar.generate(x.graph, x.shape, lambda at, e, top: ar.where((e == top) | ar.isnan(e), at[dim], 0), x, best)
    return [best, ar.accumulate("max", reached, dim)]
