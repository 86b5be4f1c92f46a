"""Matrix products of every shape, and what they share with convolutions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tensorc.dialects.linalg.definitions import DEFINITIONS, OLDER_DEFINITIONS, Definition, multiply_accumulate
from tensorc.fuzzer.generator import elementwise, scalars
from tensorc.fuzzer.generator.movement import permute, with_rank
from tensorc.fuzzer.generator.structured import broadcast, generic, lowering_config, operand_groups, tamed
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, is_float, listed, volume, width
from tensorc.fuzzer.generator.writer import Writer

NAMED = {definition.name: definition for definition in (*DEFINITIONS, *OLDER_DEFINITIONS)}
_PRODUCTS = (
    *("matmul",) * 6,
    *("batch_matmul", "batch_matmul", "matmul_transpose_b", "matmul_transpose_b", "matmul_transpose_a"),
    *("batch_matmul_transpose_a", "batch_matmul_transpose_b", "batch_reduce_matmul", "mmt4d"),
    *("matvec", "vecmat", "batch_matvec", "batch_vecmat", "dot"),
)


@dataclass(frozen=True)
class LoopNest:
    """A product, convolution or pool with the extents of its loops."""

    definition: Definition
    sizes: Mapping[str, Size]
    strides: Sequence[int] = ()
    dilations: Sequence[int] = ()

    def shape(self, operand: int) -> list[Size]:
        """The shape of the weights (1) or the result (-1)."""
        return [self.sizes[letter] for letter in self.definition.operands[operand]]

    @property
    def depth(self) -> int:
        """The number of terms in each result."""
        return volume(
            self.sizes[letter] for letter in self.definition.loops if letter not in self.definition.operands[-1]
        )

    def named(self, writer: Writer, inputs: Sequence[Tensor | Scalar], init: Tensor, range: Range) -> Tensor:
        steps = (
            {"strides": self.strides, "dilations": self.dilations} if self.definition.attributes == "strides" else {}
        )
        attributes = [f"{name} = dense<{list(it)}> : tensor<{len(it)}xi64>" for name, it in steps.items()]
        attributes += lowering_config(writer, [it == "reduction" for it in self.definition.iterator_types])
        text = f"linalg.{self.definition.name} {{{listed(attributes)}}} {operand_groups(inputs, [init])} ->"
        return writer.tensor(text, init.shape, replace(init, range=range))

    def indexing(self, operand: int) -> list[int | str]:
        results = self.definition.maps(self.strides, self.dilations)[operand].results
        return [str(result) if result.dim is None else result.dim for result in results]


def einsum(loops: str, indexing: str) -> Definition:
    """A product that no named op computes."""
    return Definition("", loops, indexing, multiply_accumulate, "")


def draw_free_loops(writer: Writer, definition: Definition, sizes: dict[str, Size]) -> None:
    """Gives an extent to each loop that has none, within what is left of the budget."""
    for letter in writer.dice.shuffled(letter for letter in definition.loops if letter not in sizes):
        elements = volume(sizes[it] for it in definition.operands[-1] if it in sizes)
        most = min(writer.style.most_work / volume(sizes.values()), 2 * writer.style.most_elements / elements)
        sizes[letter] = writer.size(most)


def starting_value(writer: Writer, shape: Sequence[Size], element: str) -> Tensor:
    """What a sum starts from: mostly zeros, else another number, a bias or a whole tensor."""
    dice = writer.dice
    if shape and dice.chance(0.15):
        axis = dice.pick((len(shape) - 1, min(1, len(shape) - 1)))
        return broadcast(writer, writer.weights([shape[axis]], element), [axis], shape)
    if dice.chance(0.1) and not any(size.varies for size in shape):
        return writer.cast(writer.input(shape, element), shape)
    return writer.fill(shape, writer.constant(dice.pick((0, 0, 0, 0, 2)), element))


def accumulator_element(writer: Writer, element: str, total: Range) -> str:
    """Narrow floats accumulate in their own type only where every partial sum is exact."""
    if not is_float(element):
        return "i32" if width(element) < 32 and writer.dice.chance(0.85) else element
    return element if width(element) >= 32 or (total.fits(element) and writer.dice.chance(0.5)) else "f32"


def multiply(writer: Writer, nest: LoopNest, source: Tensor, weights: Tensor | None = None) -> Tensor:
    """Sums products of `source` and weights over the nest, in a named op or a generic."""
    dice = writer.dice
    weights = weights or _draw_weights(writer, nest, source.element)
    if source.range.times(weights.range).summed(nest.depth, Range(3, 0.5), "f32").error and source.range.bound > 8:
        source = tamed(writer, source)
    term = source.range.times(weights.range)
    element = accumulator_element(writer, source.element, Range(term.bound * nest.depth + 3, min(term.grain, 0.5)))
    init = starting_value(writer, nest.shape(-1), element)
    total = term.summed(nest.depth, init.range, element)
    if nest.definition.name and dice.chance(0.7):
        return nest.named(writer, [source, weights], init, total)

    def body(left: Scalar, right: Scalar, partial: Scalar) -> list[Scalar]:
        factors = [scalars.convert(writer, it, element, unsigned=dice.chance(0.3)) for it in (left, right)]
        product = scalars.apply(writer, "mul", *dice.shuffled(factors))
        return [replace(scalars.apply(writer, "add", *dice.shuffled([partial, product])), range=total)]

    inputs = [(source, nest.indexing(0)), (weights, nest.indexing(1))]
    return generic(writer, len(nest.definition.loops), inputs, [(init, nest.indexing(-1))], body)[0]


def _draw_weights(writer: Writer, nest: LoopNest, element: str) -> Tensor:
    """Weights may come transposed, as a linear layer's do, or in a narrower type."""
    dice, shape = writer.dice, nest.shape(1)
    if len(shape) > 1 and dice.chance(0.15):
        order = dice.shuffled(range(len(shape)))
        return permute(writer, writer.weights([shape[order.index(it)] for it in range(len(shape))], element), order)
    if element == "f32" and dice.chance(0.07):
        return elementwise.convert(writer, writer.weights(shape, dice.pick(("bf16", "f16", "i8"))), element)
    return writer.weights(shape, element)


def product_nest(writer: Writer, source: Tensor, definition: Definition | None = None) -> tuple[Tensor, LoopNest]:
    """A product that takes `source`, reshaped if need be, as its left operand."""
    dice = writer.dice
    if definition is None:
        fitting = [name for name in _PRODUCTS if len(NAMED[name].operands[0]) == source.rank]
        is_named = dice.chance(0.75) or not 0 < source.rank < 5
        definition = NAMED[dice.pick(fitting or _PRODUCTS)] if is_named else _any_product(writer, source.rank)
    source = with_rank(writer, source, len(definition.operands[0]))
    sizes = dict(zip(definition.operands[0], source.shape, strict=True))
    draw_free_loops(writer, definition, sizes)
    return source, LoopNest(definition, sizes)


def _any_product(writer: Writer, rank: int) -> Definition:
    """Any number of batch, row and summed loops, in any order."""
    dice, left = writer.dice, "abcd"[:rank]
    summed = [dice.pick((left[-1], dice.pick(left))), *dice.some(left, 0.15)]
    kept = [letter for letter in left if letter not in summed]
    columns = list(dice.pick(("n", "n", "n", "no", "")))
    terms = sorted(set(summed))
    orders = [*dice.some(kept, 0.3), *terms, *columns], [*kept, *columns], [*kept, *columns, *terms]
    right, result, loops = ("".join(dice.shuffled(it) if dice.chance(0.35) else it) for it in orders)
    return einsum(loops, f"{left},{right}->{result}")


def product(writer: Writer, source: Tensor) -> Tensor:
    source, nest = product_nest(writer, source)
    result = multiply(writer, nest, source)
    return finish_layer(writer, result, source.element)


def finish_layer(writer: Writer, result: Tensor, element: str) -> Tensor:
    """What follows a product in a model: perhaps a bias and an activation, and the way back to a narrow type."""
    if writer.dice.chance(0.5):
        result = writer.dice.pick((elementwise.add_bias, elementwise.add_bias, elementwise.activate))(writer, result)
    return elementwise.convert(writer, result, element) if writer.dice.chance(0.7) else result


def gated_product(writer: Writer, source: Tensor) -> Tensor:
    """Two products of one operand, multiplied together."""
    source, nest = product_nest(writer, source)
    left, right = (elementwise.keep_in_bounds(writer, multiply(writer, nest, source)) for _ in range(2))
    if left.element != right.element:
        writer.extra_results.append(right)
        return left
    inputs = [(elementwise.activate(writer, left), range(left.rank)), (right, range(left.rank))]
    init = writer.empty(left.shape, left.element), range(left.rank)
    return generic(writer, left.rank, inputs, [init], lambda a, b, _: [scalars.apply(writer, "mul", a, b)])[0]
