"""Resizes and grids. Coordinates are computed in eager's steps and types, since a last bit can pick another element."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

Factor = ar.Scalar | float | None
_PADDINGS: Final = ("zeros", "border", "reflection")
_SCALES = "output_size scale_factors scales scales_d scales_h scales_w"


def _factors(call: Call) -> dict[int, Factor]:
    """For each resized axis, the factor that the user gave, if any."""
    listed = call.traced.get("scale_factors") or [
        call.traced[name] for name in call.traced if name.startswith("scales")
    ]
    axes = range(2, len(call.shape))
    return {axis: call.scope.built(factor) for axis, factor in zip(axes, listed or [None] * len(axes), strict=True)}


def _step(graph: ar.Graph, size: ar.Dim, length: ar.Dim, factor: Factor, dtype: ar.DType) -> ar.Scalar:
    """How far apart in the input the result's elements are."""
    if factor is None or ar.surely(factor <= 0):
        return ar.scalar(graph, size, dtype) / ar.scalar(graph, length, dtype)
    return (1 / ar.scalar(graph, factor, ar.F64)).astype(dtype)


@imports(
    *(f"{op}{rank}d" for op in ("upsample_nearest", "_upsample_nearest_exact") for rank in (1, 2, 3)), ignoring=_SCALES
)
def _nearest(call: Call, x: ar.Array) -> ar.Array:
    is_exact, repeated, axes = "exact" in call.name, {}, {}

    def source(step: ar.Scalar, at: ar.Scalar) -> ar.Scalar:
        if is_exact:
            return ar.floor(((at.astype(ar.F64) + 0.5) * step.astype(ar.F64)).astype(ar.F32))
        return ar.floor(at.astype(ar.F32) * step)

    for axis, factor in _factors(call).items():
        size, length = x.shape[axis], call.shape[axis]
        whole = ar.whole_factor(size, length)
        # Only the inverse of a power of two is exact.
        if whole and whole.bit_count() == 1 and (factor is None or ar.surely(factor == whole)):
            repeated[axis] = whole
        else:
            step = _step(call.graph, size, length, factor, ar.F32)
            axes[axis] = ar.Resampling(length, lambda at, step=step: source(step, at), None, size == length)  # type: ignore[misc]
    resized = ar.resize_nearest(x, axes)
    return ar.repeat_elements(resized, repeated) if repeated else resized


def _lanczos(distance: ar.Scalar) -> ar.Scalar:
    angle = distance * math.pi
    return ar.where(distance >= 3, 0, ar.where(distance == 0, 1, 3 * ar.sin(angle) * ar.sin(angle / 3) / angle / angle))


_FILTERS = {
    **dict.fromkeys(["upsample_linear1d", "upsample_bilinear2d", "upsample_trilinear3d"], ar.LINEAR),
    "upsample_bicubic2d": ar.cubic(),
    "_upsample_bilinear2d_aa": ar.LINEAR,
    "_upsample_bicubic2d_aa": ar.cubic(-0.5),
    "_upsample_lanczos2d_aa": ar.Filter(3, _lanczos),
}


@imports(*_FILTERS, ignoring=_SCALES)
def _filtered(call: Call, x: ar.Array, align_corners: bool) -> ar.Array:
    if not ar.is_float(x.dtype):
        raise ar.BuildError(f"only floats are interpolated, since eager has roundings of its own for {x.dtype}")
    graph, working, filter = call.graph, ar.working_dtype(x.dtype), _FILTERS[call.name]
    antialiases = call.name.endswith("_aa")

    def resampling(size: ar.Dim, length: ar.Dim, factor: Factor) -> ar.Resampling:
        if align_corners:
            step = _step(graph, ar.choose(length > 1, size - 1, 0), ar.max_size(length - 1, 1), None, working)
        else:
            step = _step(graph, size, length, factor, working)

        def source(at: ar.Scalar) -> ar.Scalar:
            place = at.astype(working)
            return step * place if align_corners and not antialiases else step * (place + 0.5) - 0.5

        # Eager copies an axis that keeps its size, whatever the factor. Without one, the filter does just that.
        is_kept = ar.surely(size == length) or (factor is not None and size == length)
        is_copied = is_kept if antialiases or filter is ar.LINEAR or factor is None else False
        return ar.Resampling(length, source, ar.maximum(step, 1) if antialiases else None, is_copied)

    axes = {axis: resampling(x.shape[axis], call.shape[axis], factor) for axis, factor in _factors(call).items()}
    return ar.resize(x, axes, filter, excludes_outside=antialiases)


@imports("grid_sampler", "grid_sampler_2d", "grid_sampler_3d")
def _grid_sampler(
    x: ar.Array, grid: ar.Array, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> ar.Array:
    filter = [ar.LINEAR, None, ar.cubic()][interpolation_mode]
    return ar.sample_grid(x, grid, filter, _PADDINGS[padding_mode], aligns_corners=align_corners)


@imports("affine_grid_generator")
def _affine_grid(theta: ar.Array, size: Sequence[ar.Dim], align_corners: bool) -> ar.Array:
    """Along an axis of one element, PyTorch's grid is at 0 even with aligned corners."""
    spans = [ar.scalar(theta.graph, each != 1, ar.BOOL).astype(theta.dtype) for each in reversed(size[2:])]
    kept = ar.from_scalars(theta.graph, [*spans, 1], theta.dtype)
    return ar.affine_grid(theta * kept if align_corners else theta, size[2:], aligns_corners=align_corners)
