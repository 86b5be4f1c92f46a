"""Convolutions and pools in every layout: strided, dilated, grouped, depthwise and padded."""

from __future__ import annotations

from dataclasses import replace

from tensorc.dialects.linalg.definitions import Definition
from tensorc.fuzzer.generator import elementwise, scalars
from tensorc.fuzzer.generator.contractions import (
    NAMED,
    LoopNest,
    accumulator_element,
    draw_free_loops,
    finish_layer,
    multiply,
    starting_value,
)
from tensorc.fuzzer.generator.movement import collapse_axes, expand_axis, pad_by, permute, with_rank
from tensorc.fuzzer.generator.reductions import reduce_axes
from tensorc.fuzzer.generator.structured import pointwise, taken, tamed
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, is_float, volume
from tensorc.fuzzer.generator.writer import Writer

_LAYOUTS = ("nchw",) * 8 + ("nhwc",) * 8 + ("ncw", "nwc", "ndhwc", "ncdhw", "hw", "w")


def image(writer: Writer, element: str, layout: str | None = None) -> Tensor:
    dice, is_large = writer.dice, writer.style.is_large
    writer.layout = layout or dice.pick(_LAYOUTS)
    channels = dice.pick((3, 8, 16, 16, 24, 32, 40, 64) if is_large else (1, 2, 3, 4, 5, 8, 8, 12, 16, 17))
    sizes = {"n": Size(dice.pick((1, 1, 1, 2, 3)), dice.chance(writer.style.dynamic_share)), "c": Size(channels)}
    sizes = {letter: size for letter, size in sizes.items() if letter in writer.layout}
    for letter in dice.shuffled(it for it in writer.layout if it not in "nc"):
        size = writer.size(min(34, writer.style.most_elements / (4 * volume(sizes.values()))), least=2)
        sizes[letter] = replace(size, is_dynamic=size.is_dynamic and dice.chance(0.5))
    return writer.input([sizes[letter] for letter in writer.layout], element)


def as_image(writer: Writer, source: Tensor) -> Tensor:
    """Reads `source` in the layout of the steps before it, if it still has that rank."""
    if not writer.layout or len(writer.layout) != source.rank:
        writer.layout = writer.dice.pick(("nchw", "nhwc"))
    return with_rank(writer, source, len(writer.layout))


def window_nest(
    writer: Writer, source: Tensor, definition: Definition, padding: Scalar, keeps_shape: bool = False
) -> tuple[Tensor, LoopNest]:
    """Chooses windows, strides and dilations, and pads the source for them."""
    dice, letters = writer.dice, definition.operands[0]
    sizes = dict(zip(letters, source.shape, strict=True))
    low, high, strides, dilations = [Size(0)] * source.rank, [Size(0)] * source.rank, [], []
    is_square, is_padded = dice.chance(0.7), keeps_shape or dice.chance(0.6)
    window, stride, dilation = _draw_window(writer, definition, keeps_shape)
    for letter in definition.windows:
        axis, size = letters.index(letter), sizes[letter]
        if not is_square:
            window, stride, dilation = _draw_window(writer, definition, keeps_shape)
        reach = (window - 1) * dilation
        border = reach if is_padded else max(0, reach + 1 - size.value)
        before = border // 2 if dice.chance(0.8) else dice.between(0, border)
        low[axis], high[axis] = Size(before), Size(border - before)
        if (border, stride) != (reach, 1):
            spare = border - reach - 1
            sizes[letter] = writer.derived(
                (size.value + spare) // stride + 1, f"(s0 + {spare}) floordiv {stride} + 1", size
            )
        sizes[letter.upper()] = Size(window)
        strides.append(stride)
        dilations.append(dilation)
    if keeps_shape and "f" in definition.loops:
        sizes["f"] = sizes["c"]
    draw_free_loops(writer, definition, sizes)
    if any(size.value for size in (*low, *high)):
        source = pad_by(writer, source, low, high, padding)
    return source, LoopNest(definition, sizes, strides, dilations)


def _draw_window(writer: Writer, definition: Definition, keeps_shape: bool) -> tuple[int, int, int]:
    dice, has_steps = writer.dice, definition.attributes == "strides"
    window = dice.pick((1, 2, 3) if len(definition.windows) > 2 else (1, 1, 2, 3, 3, 3, 3, 4, 5))
    stride = dice.pick((1, 1, 1, 2, 2, 3)) if has_steps and not keeps_shape else 1
    return window, stride, dice.pick((1, 1, 1, 1, 2, 3)) if has_steps else 1


def definitions_for(layout: str, prefix: str, quantized: bool = False) -> list[Definition]:
    return [
        definition
        for name, definition in NAMED.items()
        if name.startswith(prefix) and definition.operands[0] == layout and name.endswith("_q") == quantized
    ]


def merge_channels(writer: Writer, result: Tensor, definition: Definition) -> Tensor:
    """Makes one axis of groups and their channels, or of channels and their multiples."""
    letters = definition.operands[-1]
    first = letters.find("g") if "g" in letters else letters.find("cm")
    return result if first < 0 else collapse_axes(writer, result, first)


def choose_convolution(writer: Writer, source: Tensor, quantized: bool = False) -> tuple[Tensor, Definition]:
    dice, layout = writer.dice, writer.layout
    if len(layout) == 4 and dice.chance(0.15):
        grouped = definitions_for(layout.replace("c", "gc"), "conv", quantized)
        return expand_axis(writer, source, layout.index("c")), dice.pick(grouped)
    depthwise = definitions_for(layout, "depthwise", quantized)
    return source, dice.pick(
        depthwise if depthwise and dice.chance(0.3) else definitions_for(layout, "conv", quantized)
    )


def convolution(writer: Writer, source: Tensor, keeps_shape: bool = False) -> Tensor:
    source = as_image(writer, source)
    source, definition = choose_convolution(writer, source)
    if keeps_shape and "m" in definition.loops:
        definition = NAMED[definition.name.removesuffix("m")]
    padding = writer.constant(writer.dice.pick((0, 0, 0, 0, 0, 1)), source.element)
    source, nest = window_nest(writer, source, definition, padding, keeps_shape)
    result = merge_channels(writer, multiply(writer, nest, source), definition)
    return finish_layer(writer, result, source.element)


def residual_block(writer: Writer, source: Tensor) -> Tensor:
    result = source = as_image(writer, source)
    for _ in range(writer.dice.between(1, 2)):
        result = convolution(writer, elementwise.keep_in_bounds(writer, result), keeps_shape=True)
    result = (
        elementwise.add(writer, result, elementwise.convert(writer, source, result.element))
        if _can_add(result, source)
        else result
    )
    return elementwise.activate(writer, result) if writer.dice.chance(0.5) else result


def _can_add(result: Tensor, source: Tensor) -> bool:
    return result.element == source.element or not source.range.error


def pool(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = as_image(writer, source)
    choices = [
        it
        for it in definitions_for(writer.layout, "pooling")
        if not (is_float(source.element) and "unsigned" in it.name)
    ]
    if not choices:
        return source
    definition = dice.pick(choices)
    is_sum = definition.name.endswith("sum")
    source = tamed(writer, source) if is_sum and source.range.bound > 1000 else source
    neutral = writer.constant(
        0 if is_sum else dice.pick((-100, -1) if "max" in definition.name else (100, 1)), source.element
    )
    source, nest = window_nest(writer, source, definition, neutral)
    window = writer.empty(nest.shape(1), source.element)
    if not is_sum:
        return nest.named(
            writer, [source, window], writer.fill(nest.shape(-1), neutral), source.range.either(neutral.range)
        )
    element = accumulator_element(
        writer, source.element, Range(source.range.bound * nest.depth + 3, min(0.5, source.range.grain))
    )
    init = starting_value(writer, nest.shape(-1), element)
    total = nest.named(writer, [source, window], init, source.range.summed(nest.depth, init.range, element))
    return pointwise(writer, lambda it: scalars.divide(writer, it, nest.depth), total) if dice.chance(0.5) else total


def squeeze_and_excite(writer: Writer, source: Tensor) -> Tensor:
    """Scales each channel by a function of its sum."""
    source = as_image(writer, source)
    kept = [axis for axis, letter in enumerate(writer.layout) if letter in "nc"]
    summary = reduce_axes(writer, source, kept, writer.dice.pick(("add", "max")))
    if summary.element != source.element or writer.dice.chance(0.3):
        return summary
    gate = elementwise.activate(writer, tamed(writer, replace(summary, shape=tuple(taken(source.shape, kept)))))
    return pointwise(writer, lambda value, scale: scalars.apply(writer, "mul", value, scale), source, (gate, kept))


def change_layout(writer: Writer, source: Tensor) -> Tensor:
    source, before = as_image(writer, source), writer.layout
    if "c" not in before:
        return source
    spatial = before.replace("n", "").replace("c", "")
    writer.layout = f"nc{spatial}" if before.endswith("c") else f"n{spatial}c"
    return permute(writer, source, [before.index(letter) for letter in writer.layout])
