"""Convolutions and pools."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from dataclasses import replace

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call, each_axis
from tensorc.frontends.torch.registry import imports

Sizes = Sequence[int]


def _with_ranks(*names: str) -> list[str]:
    return [name.format(rank) for name in names for rank in (1, 2, 3)]


def _spatial_rank(call: Call) -> int:
    return int(re.findall(r"(\d)d", call.name)[0])


def _slides(
    taps: Sequence[ar.Dim], stride: Sizes, padding: Sizes, dilation: Sizes, rounds_up: bool = False
) -> list[ar.Slide]:
    columns = zip(taps, *(each_axis(each, len(taps)) for each in (stride or taps, dilation, padding)), strict=True)
    return [ar.Slide(count, int(step), int(gap), pad, pad, rounds_up) for count, step, gap, pad in columns]


@imports("convolution", *_with_ranks("conv{}d", "conv_transpose{}d"))
@imports("_convolution", ignoring="benchmark deterministic cudnn_enabled allow_tf32")
def _convolution(
    call: Call,
    x: ar.Array,
    weight: ar.Array,
    bias: ar.Array | None,
    stride: Sizes,
    padding: Sizes | str,
    dilation: Sizes,
    groups: int,
    output_padding: Sizes = (0,),
    transposed: bool = False,
) -> ar.Array:
    is_batched, working = x.rank == weight.rank, ar.working_dtype(call.dtype)
    image = x if is_batched else ar.unsqueeze(x, 0)
    slides = _slides(weight.shape[2:], stride, [0] if isinstance(padding, str) else padding, dilation)
    if padding == "same":
        slides = [replace(each, low=(each.span - 1) // 2, high=each.span // 2) for each in slides]
    if transposed or "transpose" in call.name:
        extras = each_axis(output_padding, len(slides))
        slides = [replace(each, high=each.high - extra) for each, extra in zip(slides, extras, strict=True)]
        result = ar.convolve_transposed(image, weight, slides, int(groups), working)
    else:
        result = ar.convolve(image, weight, slides, int(groups), working)
    if bias is not None:
        result = ar.elementwise(lambda sum, shift: sum + shift.astype(working), result, ar.along(bias, 1, result.rank))
    return (result if is_batched else ar.squeeze(result, 0)).astype(call.dtype)


@imports(*_with_ranks("max_pool{}d", "max_pool{}d_with_indices"))
def _max_pool(
    call: Call, x: ar.Array, kernel_size: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes, ceil_mode: bool
) -> ar.Array | list[ar.Array]:
    slides = _slides(each_axis(kernel_size, _spatial_rank(call)), stride, padding, dilation, ceil_mode)
    maxima = ar.pool("max", x, slides)
    return [maxima, ar.positions_of_maxima(x, slides, maxima, "last")] if "indices" in call.name else maxima


def _divided(total: ar.Array, count: ar.Operand, dtype: ar.DType) -> ar.Array:
    divide = ar.trunc_divide if ar.is_integer(dtype) else operator.truediv
    return ar.elementwise(lambda sum, n: divide(sum, ar.scalar(sum.graph, n, sum.dtype)).astype(dtype), total, count)


@imports(*_with_ranks("avg_pool{}d"))
def _average_pool(
    call: Call,
    x: ar.Array,
    kernel_size: Sizes,
    stride: Sizes,
    padding: Sizes,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None = None,
) -> ar.Array:
    slides = _slides(each_axis(kernel_size, _spatial_rank(call)), stride, padding, [1], ceil_mode)
    if divisor_override is not None:
        return _divided(ar.pool("sum", x, slides), divisor_override, x.dtype)
    source = x.astype(ar.F64) if ar.is_integer(x.dtype) else x
    return ar.average_pool(source, slides, counts_padding=count_include_pad).astype(x.dtype)


class _Bins:
    """How an adaptive pool cuts an axis. Bins may overlap, and may differ in length by one."""

    def __init__(self, size: ar.Dim, count: ar.Dim) -> None:
        ar.require(size > 0, "an adaptive pool's input is empty")
        self.size, self.count, self._parts = size, count, ar.max_size(count, 1)
        self.longest = size if ar.is_one(count) else ar.min_size(size // self._parts + 2, size)
        if isinstance(size, int) and isinstance(count, int):
            self.longest = max((self.end(at) - self.start(at) for at in range(count)), default=1)

    def start(self, at: ar.Dim) -> ar.Dim:
        return at * self.size // self._parts

    def end(self, at: ar.Dim) -> ar.Dim:
        return ar.ceil_div((at + 1) * self.size, self._parts)


def _even_slides(bins: Sequence[_Bins]) -> list[ar.Slide] | None:
    """Where all bins are alike, they are the windows of a plain pool."""
    if all(isinstance(b.size, int) and isinstance(b.count, int) and b.count and b.size % b.count == 0 for b in bins):
        return [ar.Slide(each.longest, int(each.longest)) for each in bins]
    return None


def _binned(x: ar.Array, bins: Sequence[_Bins], padding: ar.Number | None) -> list[ar.Array]:
    """The elements of each bin along one more axis for each, and their flat positions.

    A short bin is filled with `padding`, or else with its last element.
    """
    outer = x.rank - len(bins)

    def element(at: ar.Position) -> list[ar.Scalar]:
        is_inside, flat, point = ar.scalar(x.graph, True, ar.BOOL), ar.scalar(x.graph, 0, ar.I64), []
        for axis, each in enumerate(bins, outer):
            index, end = at[axis + len(bins)] + each.start(at[axis]), each.end(at[axis])
            point.append(ar.minimum(index, end - 1))
            is_inside, flat = is_inside & (index < end), flat * each.size + point[-1]
        value = x.at(*at[:outer], *point)
        return [value if padding is None else ar.where(is_inside, value, padding), flat]

    shape = [*x.shape[:outer], *(each.count for each in bins), *(each.longest for each in bins)]
    return [ar.generate(x.graph, shape, lambda at, n=n: element(at)[n]) for n in (0, 1)]


def _bins_of(call: Call, x: ar.Array, output_size: Sequence[ar.Dim]) -> list[_Bins]:
    rank = _spatial_rank(call)
    return [_Bins(*pair) for pair in zip(x.shape[-rank:], each_axis(output_size, rank), strict=True)]


@imports(*_with_ranks("adaptive_avg_pool{}d"), "_adaptive_avg_pool2d", "_adaptive_avg_pool3d")
def _adaptive_average_pool(call: Call, x: ar.Array, output_size: Sequence[ar.Dim]) -> ar.Array:
    bins = _bins_of(call, x, output_size)
    last = range(-len(bins), 0)
    if all(ar.is_one(each.count) for each in bins):
        return ar.mean(x, last, keepdims=True)
    if (slides := _even_slides(bins)) is not None:
        return ar.average_pool(x, slides, counts_padding=True)
    total = ar.reduce("sum", _binned(x, bins, 0)[0], last, dtype=ar.working_dtype(x.dtype))

    def count(at: ar.Position) -> ar.Scalar:
        return ar.scalar(x.graph, ar.product(b.end(i) - b.start(i) for b, i in zip(bins, at, strict=True)), ar.I64)

    return _divided(total, ar.generate(x.graph, total.shape[-len(bins) :], count), x.dtype)


@imports(*_with_ranks("adaptive_max_pool{}d"))
def _adaptive_max_pool(call: Call, x: ar.Array, output_size: Sequence[ar.Dim]) -> list[ar.Array]:
    bins = _bins_of(call, x, output_size)
    if (slides := _even_slides(bins)) is not None:
        maxima = ar.pool("max", x, slides)
        return [maxima, ar.positions_of_maxima(x, slides, maxima, "last")]
    (values, places), last = _binned(x, bins, None), range(-len(bins), 0)
    maxima = ar.reduce("max", values, last, keepdims=True)

    def candidate(value: ar.Scalar, largest: ar.Scalar, place: ar.Scalar) -> ar.Scalar:
        # The least wins: the last NaN, or else the first maximum.
        return ar.where(ar.isnan(value), ~place, ar.where(value == largest, place, ar.identity("min", ar.I64)))

    found = ar.reduce("min", ar.elementwise(candidate, values, maxima, places), last)
    return [ar.squeeze(maxima, *last), ar.elementwise(lambda place: ar.maximum(place, ~place), found)]


@imports("im2col")
def _image_to_columns(x: ar.Array, kernel_size: Sizes, dilation: Sizes, padding: Sizes, stride: Sizes) -> ar.Array:
    windows = ar.sliding_windows(x, _slides(each_axis(kernel_size, 2), stride, padding, dilation))
    channels = x.rank - 3
    by_taps = ar.transpose(windows, [*range(channels + 1), -2, -1, -4, -3])
    return ar.flatten(ar.flatten(by_taps, channels + 3), channels, channels + 3)
