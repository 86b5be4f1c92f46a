"""Products and convolutions of 8-bit integers with zero points, in the forms that front ends give them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from tensorc.fuzzer.generator import convolutions, elementwise, movement, scalars
from tensorc.fuzzer.generator.contractions import NAMED, LoopNest, multiply, product_nest, starting_value
from tensorc.fuzzer.generator.convolutions import as_image, choose_convolution, merge_channels, window_nest
from tensorc.fuzzer.generator.structured import Indexing, generic, pointwise
from tensorc.fuzzer.generator.values import Range, Scalar, Tensor
from tensorc.fuzzer.generator.writer import Writer


def quantize(writer: Writer, source: Tensor) -> Tensor:
    """Scales, rounds and saturates to i8. A value with a rounding error is set aside for a new input."""
    if source.element == "i8":
        return source
    if source.range.error:
        writer.extra_results.append(source)
        return writer.input(source.shape, "i8")
    dice = writer.dice
    scales = (1 / 512, 1 / 64) if writer.style.exact_scales else (1 / 512, 0.0007, 0.003)
    scale = dice.pick(scales) if source.element == "i32" else 0.5 if source.range.bound > 100 else 16
    low, zero = dice.pick(((-128, 0), (-128, -5), (0, 128), (0, 3)))

    def body(value: Scalar) -> Scalar:
        number = scalars.convert(writer, value, "f32")
        if dice.chance(0.5):
            scaled = scalars.raw(writer, "arith.divf", number, writer.constant(1 / scale, "f32"))
        else:
            scaled = scalars.apply(writer, "mul", number, scale)
        shifted = scalars.apply(writer, "add", scalars.raw(writer, "math.roundeven", scaled), zero)
        return scalars.convert(
            writer, scalars.clamp(writer, shifted, low, low + 255), "i8", not low and dice.chance(0.5)
        )

    return replace(pointwise(writer, body, source, element="i8"), range=Range(256, 1))


def _zero_point(writer: Writer) -> Scalar:
    dice = writer.dice
    if dice.chance(0.2):
        return scalars.convert(writer, writer.scalar_input(dice.pick(("i8", "i8", "i32"))), "i32", dice.chance(0.5))
    return writer.constant(dice.pick((0, 0, 0, 3, -7, -128, 127, 128, 255)), "i32")


def _centered(writer: Writer, value: Scalar, zero: Scalar) -> Scalar:
    wide = scalars.convert(writer, value, "i32", unsigned=writer.dice.chance(0.4))
    return (
        wide if writer.dice.chance(0.15) else scalars.apply(writer, "sub", wide, scalars.convert(writer, zero, "i32"))
    )


def _with_zero_point_operands(writer: Writer, nest: LoopNest, source: Tensor, weights: Tensor) -> Tensor:
    init = starting_value(writer, nest.shape(-1), "i32")
    return nest.named(writer, [source, weights, _zero_point(writer), _zero_point(writer)], init, init.range)


def _in_one_generic(writer: Writer, nest: LoopNest, source: Tensor, weights: Tensor) -> Tensor:
    """The weights may have a zero point for each output channel."""
    definition, zero = nest.definition, _zero_point(writer)
    channels = (
        [it for it in definition.operands[1] if it in definition.operands[-1]][:1] if writer.dice.chance(0.25) else []
    )
    zeros = writer.weights([nest.sizes[it] for it in channels], "i8") if channels else _zero_point(writer)
    inputs: list[tuple[Tensor | Scalar, Indexing]] = [(source, nest.indexing(0)), (weights, nest.indexing(1))]
    inputs.append((zeros, [definition.loops.index(it) for it in channels]))

    def body(left: Scalar, right: Scalar, right_zero: Scalar, total: Scalar) -> list[Scalar]:
        product = scalars.apply(writer, "mul", _centered(writer, left, zero), _centered(writer, right, right_zero))
        return [scalars.apply(writer, "add", total, product)]

    init = starting_value(writer, nest.shape(-1), "i32")
    return generic(writer, len(definition.loops), inputs, [(init, nest.indexing(-1))], body)[0]


def _widened_first(writer: Writer, nest: LoopNest, source: Tensor, weights: Tensor) -> Tensor:
    def widen(operand: Tensor) -> Tensor:
        zero = _zero_point(writer)
        return pointwise(writer, lambda it: _centered(writer, it, zero), operand, element="i32")

    return multiply(writer, nest, widen(source), widen(weights))


def dequantize(writer: Writer, source: Tensor) -> Tensor:
    """The scale is a power of two, so that sums of the results are exact."""
    dice = writer.dice
    unsigned = dice.chance(0.4)
    zero, scale = dice.pick((128, 120, 0) if unsigned else (0, 0, -3)), dice.pick((0.125, 0.03125))

    def body(value: Scalar) -> Scalar:
        centered = scalars.apply(writer, "sub", scalars.convert(writer, value, "i32", unsigned), zero)
        number = replace(
            scalars.convert(writer, centered, "f32"), range=Range(255 if unsigned and not zero else 136, 1)
        )
        return scalars.apply(writer, "mul", number, scale)

    return pointwise(writer, body, source, element="f32")


def _dequantized_first(writer: Writer, nest: LoopNest, source: Tensor, weights: Tensor) -> Tensor:
    result = multiply(writer, nest, dequantize(writer, source), dequantize(writer, weights))
    if writer.dice.chance(0.4):
        result = elementwise.add_bias(writer, result, activates=False)
    return (
        pointwise(writer, lambda it: scalars.apply(writer, "max", it, 0), result) if writer.dice.chance(0.3) else result
    )


def _contract(writer: Writer, nest: LoopNest, source: Tensor) -> Tensor:
    forms: Sequence[Callable[..., Tensor]] = (
        _in_one_generic,
        _in_one_generic,
        _widened_first,
        _dequantized_first,
        multiply,
    )
    forms = (_dequantized_first,) if writer.style.exact_scales else forms
    form = _with_zero_point_operands if len(nest.definition.operands) > 3 else writer.dice.pick(forms)
    return form(writer, nest, source, writer.weights(nest.shape(1), "i8"))


def quantized_product(writer: Writer, source: Tensor) -> Tensor:
    name = "quantized_batch_matmul" if source.rank > 2 else "quantized_matmul"
    source, nest = product_nest(writer, quantize(writer, source), NAMED[name] if writer.dice.chance(0.4) else None)
    result = _contract(writer, nest, source)
    return quantize(writer, result) if writer.dice.chance(0.4) else result


def quantized_layer(writer: Writer, source: Tensor) -> Tensor:
    """A pool or another op between a dequantization and a quantization."""
    layers = (convolutions.pool, convolutions.pool, elementwise.add_residual, movement.transpose, movement.pad)
    return quantize(writer, writer.dice.pick(layers)(writer, dequantize(writer, quantize(writer, source))))


def quantized_convolution(writer: Writer, source: Tensor) -> Tensor:
    source = as_image(writer, quantize(writer, source))
    source, definition = choose_convolution(writer, source, len(writer.layout) == 4 and writer.dice.chance(0.5))
    source, nest = window_nest(writer, source, definition, writer.constant(writer.dice.pick((0, 3, -128)), "i8"))
    result = merge_channels(writer, _contract(writer, nest, source), definition)
    return quantize(writer, result) if writer.dice.chance(0.4) else result
