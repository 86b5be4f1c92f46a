"""Convolutions and pools."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.products import require_one_dtype
from tensorc.frontends.onnx.registry import imports

_PADDINGS = ("NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER", "")


def _per_axis(node: Node, name: str, count: int, default: int) -> list[int]:
    numbers: list[int] = node.ints(name, None) or [default] * count
    if len(numbers) != count:
        raise ar.BuildError(f"the attribute '{name}' has {len(numbers)} numbers, but needs {count}")
    return numbers


def _written_slides(node: Node, x: ar.Array, taps: Sequence[ar.Dim] | None) -> list[ar.Slide]:
    count = x.rank - 2
    kernel = node.ints("kernel_shape") if taps is None else node.ints("kernel_shape", None) or taps
    if count < 1 or len(kernel) != count:
        raise ar.BuildError(f"a window of the shape {ar.spell_shape(kernel)} doesn't fit the image {x}")
    strides, dilations = (_per_axis(node, name, count, 1) for name in ("strides", "dilations"))
    pads = _per_axis(node, "pads", 2 * count, 0)
    if min(pads) < 0:
        raise ar.BuildError(f"the pads {pads} must not be negative")
    return [ar.Slide(*fields) for fields in zip(kernel, strides, dilations, pads[:count], pads[count:], strict=True)]


def _padding_of(node: Node) -> str:
    padding: str = node.choice("auto_pad", _PADDINGS, "NOTSET") or "NOTSET"
    if padding != "NOTSET" and any(node.ints("pads", [])):
        raise ar.BuildError(f"there are pads, and also the auto_pad {padding}")
    return padding


def slides_of(node: Node, x: ar.Array, taps: Sequence[ar.Dim] | None = None) -> list[ar.Slide]:
    """The windows over an image with its channels first. `taps` are the sizes of a filter, where there is one."""
    slides, padding, rounds_up = _written_slides(node, x, taps), _padding_of(node), node.flag("ceil_mode", False)
    if padding.startswith("SAME"):
        pairs = zip(slides, x.shape[2:], strict=True)
        slides = [slide.padded_to_same(size, is_extra_low=padding == "SAME_LOWER") for slide, size in pairs]
        return slides if taps is not None else list(map(_centred, slides, x.shape[2:]))
    return [replace(slide, rounds_up=rounds_up and padding == "NOTSET") for slide in slides]


def _centred(slide: ar.Slide, size: ar.Dim) -> ar.Slide:
    """A pool's padding is defined by a formula, which is negative where long strides leave elements over."""
    if ar.surely(slide.stride <= slide.span + 1):
        return slide
    left_over = size - (ar.ceil_div(size, slide.stride) - 1) * slide.stride - slide.span
    return replace(slide, low=ar.as_dim(slide.low - ar.max_size(left_over, 0) // 2))


def _with_bias(result: ar.Array, bias: ar.Array | None) -> ar.Array:
    if bias is None:
        return result
    bias = ar.along(ar.with_shape(bias, result.shape[1:2], "the numbers of biases and of filters"), 1, result.rank)
    return ar.elementwise(lambda total, term: total + term.astype(total.dtype), result, bias)


def convolution(node: Node) -> ar.Array:
    """The result in the working dtype."""
    (x, filters), bias = node.inputs(2), node.optional(2)
    require_one_dtype(x, filters, bias)
    slides, groups = slides_of(node, x, filters.shape[2:]), node.integer("group", 1)
    return _with_bias(ar.convolve(x, filters, slides, groups, ar.working_dtype(x.dtype)), bias)


@imports("Conv")
def _conv(node: Node) -> ar.Array:
    return convolution(node).astype(node.input(0).dtype)


@imports("ConvTranspose")
def _conv_transpose(node: Node) -> ar.Array:
    (x, filters), bias = node.inputs(2), node.optional(2)
    require_one_dtype(x, filters, bias)
    slides, padding = _written_slides(node, x, filters.shape[2:]), _padding_of(node)
    extras, shape = _per_axis(node, "output_padding", len(slides), 0), node.ints("output_shape", None)
    if shape is not None and len(shape) not in (len(slides), x.rank):
        raise ar.BuildError(f"the output_shape {shape} doesn't fit the image {x}")
    for at, (slide, size, extra) in enumerate(zip(slides, x.shape[2:], extras, strict=True)):
        low, high = slide.low, slide.high
        if shape is not None or padding.startswith("SAME"):
            wanted = size * slide.stride if shape is None else shape[at - len(slides)]
            total = (size - 1) * slide.stride + slide.span + extra - wanted
            # Without auto_pad, a result that is larger than the windows reach grows only at its end.
            low = ((total if padding.startswith("SAME") else ar.max_size(total, 0)) + (padding != "SAME_UPPER")) // 2
            high = total - low
        slides[at] = replace(slide, low=low, high=high - extra)
    result = ar.convolve_transposed(x, filters, slides, node.integer("group"), ar.working_dtype(x.dtype))
    return _with_bias(result, bias).astype(x.dtype)


@imports("MaxPool")
def _max_pool(node: Node) -> list[ar.Array]:
    x, is_by_columns = node.input(0), node.flag("storage_order", False)
    maxima = ar.pool("max", x, slides := slides_of(node, x))
    if not node.wants(1):
        return [maxima]
    image = x.shape[2:]

    def place(at: ar.Position, index: ar.Scalar) -> ar.Scalar:
        if is_by_columns:
            steps = [
                (index // ar.product(image[n + 1 :]) % image[n]) * ar.product(image[:n]) for n in range(len(image))
            ]
            index = sum(steps[1:], steps[0])
        return (at[0] * x.shape[1] + at[1]) * ar.product(image) + index

    return [maxima, ar.generate(node.graph, maxima.shape, place, ar.positions_of_maxima(x, slides, maxima))]


@imports("AveragePool")
def _average_pool(node: Node) -> ar.Array:
    x, counts_padding = node.input(0), node.flag("count_include_pad", False)
    slides = slides_of(node, x)
    # The specification doesn't say whether taps beyond the padding count. In PyTorch and ONNX Runtime they don't, and
    # exported models rely on that. In ONNX's reference they do, and no exporter settles it for a dilated window.
    for slide, size in zip(slides, x.shape[2:], strict=True):
        if counts_padding and slide.rounds_up and slide.dilation > 1:
            fits = slide.count(size) == replace(slide, rounds_up=False).count(size)
            ar.require(fits, "runtimes disagree on count_include_pad where a dilated window reaches past the padding")
    return ar.average_pool(x, slides, counts_padding=counts_padding)


@imports("LpPool", "GlobalLpPool")
def _lp_pool(node: Node) -> ar.Array:
    x, order = node.input(0), node.number("p") if node.version < 2 else node.integer("p")
    if order <= 0:
        raise ar.BuildError(f"the attribute 'p' is {order}, but must be positive")
    terms = ar.elementwise(lambda element: abs(element.astype(ar.working_dtype(x.dtype))) ** order, x)
    is_global = node.op == "GlobalLpPool"
    total = (
        ar.reduce("sum", terms, range(2, x.rank), keepdims=True)
        if is_global
        else ar.pool("sum", terms, slides_of(node, x))
    )
    return ar.elementwise(lambda sum: (sum ** (1 / order)).astype(x.dtype), total)


@imports("GlobalAveragePool")
def _global_average_pool(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.mean(x, range(2, x.rank), keepdims=True)


@imports("GlobalMaxPool")
def _global_max_pool(node: Node) -> ar.Array:
    x = node.input(0)
    return ar.reduce("max", x, range(2, x.rank), keepdims=True)
