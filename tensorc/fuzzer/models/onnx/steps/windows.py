"""Convolutions and pools."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import DType
from tensorc.fuzzer.models.drafts import Nature, Shape, Size, Tensor, is_fixed, need, product
from tensorc.fuzzer.models.numbers import ANY, BYTES, I64, PLAIN, SMALL, Numbers
from tensorc.fuzzer.models.onnx.writer import Writer, step

_IMAGES = (3, 3, 4, 4, 4, 5)


def window(m: Writer, image: Shape, *, is_pool: bool = False, dilates: bool = True) -> tuple[list[int], dict[str, Any]]:
    """The taps, and the attributes. Every window meets the image, and a pool's pads are less than its taps."""
    padding = m.pick((None, None, None, "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"))
    is_padded, dilates = padding in (None, "NOTSET") and m.chance(0.7), dilates and m.chance(0.4)
    axes = []
    for size in image:
        for _ in range(8):
            taps, dilation = m.between(1, 4), m.between(1, 3) if dilates else 1
            low, high = (m.between(0, taps - 1 if is_pool else 3) * is_padded for _ in range(2))
            fits = size + low + high > (taps - 1) * dilation if not padding or padding[0] != "S" else size > 0
            if np.all(fits & (not is_pool or size >= dilation)):
                axes.append((taps, m.between(1, 3), dilation, low, high))
                break
    need(len(axes) == len(image))
    kernel, strides, dilations, lows, highs = map(list, zip(*axes, strict=True))
    options = {"auto_pad": padding, "strides": m.maybe(strides, 0.7), "pads": lows + highs if is_padded else None}
    return kernel, options | {
        "dilations": dilations if dilates else None,
        "kernel_shape": m.maybe(kernel, 0.5 + is_pool),
    }


def image_and_filters(
    m: Writer, dtypes: Sequence[DType], numbers: Numbers = PLAIN
) -> tuple[Tensor, list[Size], dict[str, Any]]:
    """An image, the shape of filters for it, and the attributes."""
    if m.last is None:
        groups = m.pick((1, 1, 2, 3))
        shape = [
            m.size(),
            groups * m.pick((1, 1, 2, m.size(1))),
            *(size + m.between(0, 2) for size in m.shape((1, 2, 2, 3), 1)),
        ]
        x = m.operand(m.pick(dtypes), shape, numbers, constant=0.05)
    else:
        x = m.first(dtypes, numbers, _IMAGES, least=1)
        groups = m.pick([count for count in (1, 2, 3, 4) if not np.any(x.shape[1] % count)])
    kernel, options = window(m, x.shape[2:])
    filters = [groups * m.between(1, 3), x.shape[1] // groups, *kernel]
    return x, filters, options | {"group": groups if groups > 1 else m.maybe(1)}


@step("Conv", Nature.SMOOTH, weight=5)
def _conv(m: Writer) -> Tensor:
    x, shape, options = image_and_filters(m, m.dtypes())
    return m.apply(x, m.operand(x.dtype, shape, constant=0.7), m.maybe(m.operand(x.dtype, shape[:1])), **options)


@step("ConvTranspose", Nature.SMOOTH, weight=4)
def _conv_transpose(m: Writer) -> Tensor:
    x, (results, _, *kernel), options = image_and_filters(m, m.dtypes())
    count, groups = len(kernel), options["group"] or 1
    strides, dilations = (options[name] or [1] * count for name in ("strides", "dilations"))
    extras = m.maybe([m.between(0, stride - 1) for stride in strides], 0.4)
    pads, reached = options["pads"] or [0] * 2 * count, []
    for at, size in enumerate(x.shape[2:]):
        reached.append((size - 1) * strides[at] + (kernel[at] - 1) * dilations[at] + 1 + (extras[at] if extras else 0))
        need(reached[at] > pads[at] + pads[count + at])
    if is_fixed(*reached) and not options["pads"] and m.chance(0.3):
        options["output_shape"] = [m.fixed(np.maximum(size - 3, 1), size) for size in reached]
    filters = m.operand(x.dtype, [x.shape[1], results // groups, *kernel], constant=0.7)
    return m.apply(x, filters, m.maybe(m.operand(x.dtype, [results])), output_padding=extras, **options)


@step("CausalConvWithState")
def _causal_conv(m: Writer) -> list[Tensor]:
    x, taps = m.start(ranks=[3]), m.between(1, 4)
    dilation, (batch, channels, _) = m.between(1, 2) if m.has("dilation") else 1, x.shape
    shapes = [channels, 1, taps], [channels], [batch, channels, (taps - 1) * dilation]
    operands = [m.maybe(m.operand(x.dtype, shape), 0.5 if at else 1) for at, shape in enumerate(shapes)]
    return m.several(m.op, [True] * 2, x, *operands, dilation=dilation, activation=m.pick((None, "silu")))


@step("MaxPool", weight=4)
@step("AveragePool LpPool", Nature.SMOOTH, weight=3)
def _pool(m: Writer) -> list[Tensor]:
    x = m.start(PLAIN if m.op == "LpPool" else m.pick((PLAIN, BYTES)), _IMAGES, least=1)
    _, options = window(m, x.shape[2:], is_pool=True, dilates=m.has("dilations"))
    options |= {"ceil_mode": m.flag(), "count_include_pad": m.flag(), "storage_order": m.flag()}
    wanted = [True, m.op == "MaxPool" and m.version >= 8 and m.chance(0.4)]
    return m.several(m.op, wanted, x, p=m.maybe(m.between(1, 3)), **options)


@step("GlobalAveragePool GlobalMaxPool GlobalLpPool", Nature.SMOOTH)
def _global_pool(m: Writer) -> Tensor:
    return m.apply(m.start(ranks=_IMAGES, least=1), p=m.maybe(m.between(1, 3)))


@step("MaxUnpool", Nature.MOVES)
def _max_unpool(m: Writer) -> Tensor:
    x = m.start(ANY, _IMAGES, least=1)
    kernel, strides = ([m.between(1, 3) for _ in x.shape[2:]] for _ in range(2))
    sizes = [(size - 1) * stride + taps for size, stride, taps in zip(x.shape[2:], strides, kernel, strict=True)]
    flat = m.distinct(I64, [product(x.shape)], limit=product([*x.shape[:2], *sizes]))
    indices = m.node("Reshape", flat, m.vector(x.shape))
    return m.apply(x, indices, kernel_shape=kernel, strides=strides, output_shape=m.maybe([*x.shape[:2], *sizes], 0.3))


def _counts(image: Shape, kernel: Sequence[int], options: dict[str, Any]) -> list[Size]:
    """The number of windows along each axis, with the padding as it is written."""
    count = len(kernel)
    need(options["auto_pad"] in (None, "NOTSET", "VALID"))
    strides, dilations = (options[name] or [1] * count for name in ("strides", "dilations"))
    pads = options["pads"] or [0] * 2 * count
    return [
        (size + pads[at] + pads[count + at] - (kernel[at] - 1) * dilations[at] - 1) // strides[at] + 1
        for at, size in enumerate(image)
    ]


@step("Col2Im")
def _col2im(m: Writer) -> Tensor:
    image = m.shape((2, 2, 3), 1)
    kernel, options = window(m, image)
    shape = [m.size(1), m.between(1, 2) * product(kernel), product(_counts(image, kernel, options))]
    return m.apply(m.operand(m.pick(m.dtypes()), shape), m.vector(image), m.vector(kernel, constant=0.9), **options)


@step("DeformConv")
def _deform_conv(m: Writer) -> Tensor:
    x, (results, depth, *kernel), options = image_and_filters(m, m.dtypes())
    groups = m.pick([count for count in (1, 2) if not np.any(x.shape[1] % count)])
    counts, taps = _counts(x.shape[2:], kernel, options), groups * product(kernel)
    filters = m.operand(x.dtype, [results, depth, *kernel])
    offsets = m.operand(x.dtype, [x.shape[0], taps * len(kernel), *counts], Numbers(-2, 2, 0.25))
    others = (m.maybe(m.operand(x.dtype, shape, SMALL)) for shape in ([results], [x.shape[0], taps, *counts]))
    return m.apply(x, filters, offsets, *others, offset_group=groups, **options)
