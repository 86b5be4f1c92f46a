"""Steps that work on each element: activations, biases, residual sums, casts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from tensorc.fuzzer.generator import scalars
from tensorc.fuzzer.generator.structured import (
    Indexing,
    as_float,
    broadcast,
    generic,
    operand_groups,
    pointwise,
    taken,
    tamed,
)
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, epsilon, is_float, width
from tensorc.fuzzer.generator.writer import Writer

_ELEMENTS = ("f32", "f32", "f16", "bf16", "f64", "i8", "i16", "i32", "i64")
_COMPLEX_FUNCTIONS = ("exp", "log", "sqrt", "rsqrt", "sin", "cos", "tanh", "tan", "sign", "div", "pow")
_TINY_ELEMENTS = ("f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E5M2FNUZ", "f4E2M1FN", "i1", "i4")


def activate(writer: Writer, source: Tensor) -> Tensor:
    return pointwise(writer, lambda it: scalars.activation(writer, it), source)


def math_function(writer: Writer, source: Tensor) -> Tensor:
    """Several functions side by side, so that none adds its error to another's."""
    source = as_float(writer, source)
    functions = (scalars.math_function, scalars.math_function, scalars.power)
    writer.extra_results += [pointwise(writer, partial(writer.dice.pick(functions), writer), source) for _ in range(2)]
    return source


def add_bias(writer: Writer, source: Tensor, activates: bool = True) -> Tensor:
    """Adds a vector along one axis, and perhaps activates."""
    dice = writer.dice
    axes = [dice.pick((source.rank - 1, min(1, source.rank - 1)))] if source.rank else []
    bias = writer.weights(taken(source.shape, axes), source.element)

    def body(value: Scalar, term: Scalar) -> Scalar:
        total = scalars.apply(writer, "add", value, term)
        return scalars.activation(writer, total) if activates and dice.chance(0.5) else total

    if dice.chance(0.25):
        return pointwise(writer, body, source, (broadcast(writer, bias, axes, source.shape), range(source.rank)))
    return pointwise(writer, body, source, (bias, axes))


def add(writer: Writer, left: Tensor, right: Tensor) -> Tensor:
    """In one of the spellings that front ends use."""
    if writer.dice.chance(0.6):
        return pointwise(writer, lambda a, b: scalars.apply(writer, "add", a, b), left, (right, range(left.rank)))
    right, op = writer.cast(right, left.shape), "arith.addf" if is_float(left.element) else "arith.addi"
    total = left.range.plus(right.range).rounded(left.element) if is_float(left.element) else left.range
    if writer.dice.chance(0.3):
        return replace(left, name=writer.op(f"{op} {left}, {right} : {left.type}"), range=total)
    groups = operand_groups([left, right], [writer.empty(left.shape, left.element)])
    text = writer.dice.pick((f"linalg.add {groups} -> {left.type}", f"linalg.map {{ {op} }} {groups}"))
    return replace(left, name=writer.op(text), range=total)


def add_residual(writer: Writer, source: Tensor) -> Tensor:
    return add(writer, source, writer.like(source.shape, source.element))


def mix(writer: Writer, source: Tensor) -> Tensor:
    """Any elementwise op: broadcast and transposed operands, indices, a used init, two results."""
    dice, rank = writer.dice, source.rank
    inputs: list[tuple[Tensor | Scalar, Indexing]] = [(source, range(rank))]
    for _ in range(dice.between(0, 2)):
        axes = dice.some(range(rank), 0.7)
        axes = dice.shuffled(axes) if dice.chance(0.25) else axes
        is_scalar = not axes and dice.chance(0.5)
        other = (
            writer.scalar_input(source.element) if is_scalar else writer.like(taken(source.shape, axes), source.element)
        )
        inputs.append((other, axes))
    order = dice.shuffled(range(rank)) if dice.chance(0.2) else list(range(rank))
    shape, reads_init, has_two = taken(source.shape, order), dice.chance(0.15), dice.chance(0.2)
    inits = [(writer.like if reads_init or dice.chance(0.1) else writer.empty)(shape, source.element)]
    inits += [writer.empty(shape, source.element)] if has_two else []

    def body(value: Scalar, *others: Scalar) -> list[Scalar]:
        for other in others[: len(inputs) - 1 + reads_init]:
            value = scalars.combine(writer, value, other)
        if rank and dice.chance(0.3):
            index = scalars.loop_index(writer, dice.between(0, rank - 1))
            value = scalars.combine(writer, value, scalars.small_number(writer, index, value.element))
        return [scalars.activation(writer, value), value][: len(inits)]

    first, *rest = generic(writer, rank, inputs, [(init, order) for init in inits], body)
    writer.extra_results += rest
    return first


def convert(writer: Writer, source: Tensor, element: str | None = None) -> Tensor:
    """Leaves a value with a rounding error as it is, since a cast would magnify that."""
    element = element or writer.dice.pick(_ELEMENTS)
    if source.range.error or element == source.element:
        return source
    is_narrow = is_float(element) and width(element) < 32
    if is_narrow and (source.range.bound > 1000 or not is_float(source.element)):
        source = as_float(writer, source)
    unsigned = writer.dice.chance(0.3)
    return pointwise(writer, lambda it: scalars.convert(writer, it, element, unsigned), source, element=element)


def through_tiny_type(writer: Writer, source: Tensor) -> Tensor:
    """Stores the values in a few bits, and widens them again."""
    source, element = as_float(writer, source), writer.dice.pick(_TINY_ELEMENTS)
    if source.range.error:
        return source
    narrow = pointwise(writer, lambda it: scalars.convert(writer, it, element), source, element=element)
    writer.extra_results += writer.dice.some([narrow], 0.3)
    unsigned = writer.dice.chance(0.5)
    wide = pointwise(writer, lambda it: scalars.convert(writer, it, "f32", unsigned), narrow, element="f32")
    return replace(wide, range=Range(16, min(1, source.range.grain)))


def complex_product(writer: Writer, source: Tensor) -> Tensor:
    """Multiplies by a complex number, as a rotary embedding does, and keeps one part."""
    source = as_float(writer, source)
    other, kind = writer.like(source.shape, source.element), f"complex<{source.element}>"

    def body(real: Scalar, imaginary: Scalar) -> Scalar:
        number = writer.op(f"complex.create {real}, {imaginary} : {kind}")
        turned = writer.op(f"complex.{writer.dice.pick(('conj', 'neg'))} {number} : {kind}")
        product = writer.op(f"complex.{writer.dice.pick(('mul', 'mul', 'add', 'sub'))} {number}, {turned} : {kind}")
        largest = real.range.either(imaginary.range).either(Range.of(1))
        square = largest.times(largest)
        part = writer.op(f"complex.{writer.dice.pick(('re', 'im'))} {product} : {kind}")
        return Scalar(part, real.element, square.plus(square).rounded(real.element))

    return pointwise(writer, body, source, (other, range(source.rank)))


def keep_in_bounds(writer: Writer, source: Tensor) -> Tensor:
    """Tames floats that further steps might take to infinity."""
    limit = 100 if is_float(source.element) and (width(source.element) < 32 or source.range.error) else 1e9
    return tamed(writer, source) if source.range.bound > limit else source


def complex_function(writer: Writer, source: Tensor) -> Tensor:
    """On a square to the right of 0, where no function has a pole or a cut."""
    source = as_float(writer, source)
    other, kind = writer.input(source.shape, source.element), f"complex<{source.element}>"

    def body(*parts: Scalar) -> Scalar:
        real, imaginary = scalars.clamp(writer, parts[0], 0.5, 1), scalars.clamp(writer, parts[1], -1, 1)
        number = writer.op(f"complex.create {real}, {imaginary} : {kind}")
        name = writer.dice.pick(_COMPLEX_FUNCTIONS)
        value = writer.op(f"complex.{name} {number}{f', {number}' * (name in ('div', 'pow'))} : {kind}")
        part = writer.op(f"complex.{writer.dice.pick(('re', 'im', 'abs'))} {value} : {kind}")
        return Scalar(part, real.element, Range(8, 0, 16 * (real.range.error + 16 * epsilon(real.element))))

    return pointwise(writer, body, source, (other, range(source.rank)))


def add_generated(writer: Writer, source: Tensor) -> Tensor:
    """Adds a tensor that is computed from its positions, or is all one value."""
    sizes, other = writer.dynamic_sizes(source.shape), replace(source, name=writer.name(), range=Range(13, 0.5))
    if not source.rank or writer.dice.chance(0.3):
        writer.line(
            f"{other} = tensor.splat {writer.scalar_input(source.element)}{f'[{sizes}]' * bool(sizes)} : {source.type}"
        )
        return add(writer, source, other)
    with writer.region(f"{other} = tensor.generate {sizes}", f": {source.type}"):
        indices = writer.block(["index"] * source.rank)
        position = scalars.apply(writer, "add", indices[0], scalars.apply(writer, "mul", indices[-1], 3))
        writer.line(f"tensor.yield {scalars.small_number(writer, position, source.element)} : {source.element}")
    return add(writer, source, other)


def reinterpret(writer: Writer, source: Tensor) -> Tensor:
    """Reads integers as wider or narrower ones."""
    element = writer.dice.pick(("i8", "i16", "i32"))
    bits = source.count * width(source.element)
    if is_float(source.element) or not source.is_static or bits % width(element):
        return source
    result = replace(source, element=element)
    return writer.tensor(f"flow.tensor.bitcast {source} : {source.type} ->", [Size(bits // width(element))], result)
