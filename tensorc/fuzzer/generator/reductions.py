"""Reductions, and what models build from them: softmax, layer norm, arg max and attention."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from tensorc.fuzzer.generator import scalars
from tensorc.fuzzer.generator.contractions import NAMED, LoopNest, accumulator_element, multiply, starting_value
from tensorc.fuzzer.generator.movement import permute, with_rank
from tensorc.fuzzer.generator.structured import affine_map, as_float, generic, operand_groups, pointwise, taken, tamed
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, epsilon, is_float, listed, volume
from tensorc.fuzzer.generator.writer import Writer


def reduce_axes(
    writer: Writer, source: Tensor, kept: Sequence[int], function: str, start: float | None = None
) -> Tensor:
    """Combines the elements along the axes that aren't `kept`, with a function that `scalars.apply` knows."""
    dice, shape = writer.dice, taken(source.shape, kept)
    count, element = source.count // volume(shape), source.element
    if function == "add":
        source = tamed(writer, source) if start is None and source.range.bound > 1000 else source
        element = accumulator_element(
            writer, element, Range(source.range.bound * count + 3, min(0.5, source.range.grain))
        )
    init = (
        starting_value(writer, shape, element) if start is None else writer.fill(shape, writer.constant(start, element))
    )
    total = source.range.summed(count, init.range, element) if function == "add" else source.range.either(init.range)

    def body(value: Scalar, partial: Scalar) -> list[Scalar]:
        operands = dice.shuffled([scalars.convert(writer, value, element, dice.chance(0.3)), partial])
        return [replace(scalars.apply(writer, function, *operands), range=total)]

    if list(kept) != sorted(kept) or dice.chance(0.8):
        return generic(writer, source.rank, [(source, range(source.rank))], [(init, kept)], body)[0]
    result, value, partial = writer.name(), Scalar(writer.name(), source.element), Scalar(writer.name(), element)
    axes = [axis for axis in range(source.rank) if axis not in kept]
    head = f"{result} = linalg.reduce {operand_groups([source], [init])} dimensions = {axes}"
    with writer.region(f"{head} ({value}: {value.type}, {partial}: {element})"):
        writer.line(f"linalg.yield {body(value, partial)[0]} : {element}")
    return replace(init, name=result, range=total)


def _kept_axes(writer: Writer, rank: int) -> list[int]:
    dice = writer.dice
    reduced = [dice.pick((rank - 1, dice.between(0, rank - 1))), *dice.some(range(rank), 0.2)]
    return [axis for axis in range(rank) if axis not in reduced]


def reduction(writer: Writer, source: Tensor) -> Tensor:
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    kept = _kept_axes(writer, source.rank)
    functions = ("add",) * 5 + scalars.EXTREMES + (() if is_float(source.element) else ("mul",))
    return reduce_axes(writer, source, dice.shuffled(kept) if dice.chance(0.15) else kept, dice.pick(functions))


def narrow_sum(writer: Writer, source: Tensor) -> Tensor:
    """A sum that is exact in f32, and so has one right result only if nothing but that result is rounded."""
    source = as_float(writer, with_rank(writer, source, max(1, source.rank)))
    if source.range.error:
        return source
    source, kept = tamed(writer, source), _kept_axes(writer, source.rank)
    shape = taken(source.shape, kept)
    total = source.range.summed(source.count // volume(shape), Range(3, 0.5), "f32")
    if total.error:
        return source
    element = writer.dice.pick(("f16", "bf16")) if total.bound < 2**15 else "bf16"
    rounded = replace(total, bound=total.bound * (1 + epsilon(element)))

    def body(value: Scalar, partial: Scalar) -> list[Scalar]:
        term = scalars.convert(writer, value, element)
        return [
            scalars.raw(writer, f"arith.{writer.dice.pick(('addf', 'addf', 'subf'))}", partial, term, range=rounded)
        ]

    init = starting_value(writer, shape, element)
    return generic(writer, source.rank, [(source, range(source.rank))], [(init, kept)], body)[0]


def unusual_reduction(writer: Writer, source: Tensor) -> Tensor:
    """Two results at once, one of which may have a combiner that can't be reordered."""
    dice = writer.dice
    source = with_rank(writer, source, max(1, source.rank))
    source = as_float(writer, source) if is_float(source.element) else source
    kept, element = _kept_axes(writer, source.rank), source.element
    inits = [starting_value(writer, taken(source.shape, kept), element) for _ in range(2)]
    count = source.count // inits[0].count

    def body(value: Scalar, first: Scalar, second: Scalar) -> list[Scalar]:
        if is_float(element):
            other = scalars.apply(writer, dice.pick(scalars.EXTREMES), second, value)
        elif dice.chance(0.5):
            other = scalars.raw(writer, f"arith.{dice.pick(('xori', 'ori', 'andi', 'subi'))}", second, value)
        else:
            other = scalars.apply(writer, "add", scalars.apply(writer, "mul", second, 3), value)
        index = scalars.small_number(writer, scalars.loop_index(writer, dice.between(0, source.rank - 1)), element)
        term = scalars.apply(writer, "mul", value, dice.pick((value, index)))
        return [
            replace(scalars.apply(writer, "add", first, term), range=term.range.summed(count, first.range, element)),
            other,
        ]

    results = generic(writer, source.rank, [(source, range(source.rank))], [(it, kept) for it in inits], body)
    writer.extra_results.append(results[1])
    return results[0]


def arg_max(writer: Writer, source: Tensor) -> Tensor:
    source = as_float(writer, with_rank(writer, source, max(1, source.rank)))
    if source.range.error:
        return source
    axis = writer.dice.pick((source.rank - 1, 0))
    kept, element = [it for it in range(source.rank) if it != axis], writer.dice.pick(("i32", "i64"))
    starts = writer.constant(-100, source.element), writer.constant(0, element)
    inits = [(writer.fill(taken(source.shape, kept), start), kept) for start in starts]

    def body(value: Scalar, best: Scalar, position: Scalar) -> list[Scalar]:
        index = scalars.convert(writer, scalars.loop_index(writer, axis), element)
        wins = writer.op(f"arith.cmpf ogt, {value}, {best} : {value.type}")
        return [scalars.apply(writer, "max", value, best), scalars.select(writer, wins, index, position)]

    best, position = writer.dice.shuffled(generic(writer, source.rank, [(source, range(source.rank))], inits, body))
    writer.extra_results += writer.dice.some([best], 0.6)
    return position


def _weights_range(scores: Range, element: str) -> Range:
    return Range(1, 0, 2 * scores.error + 64 * epsilon(element))


def _softmax_along(writer: Writer, source: Tensor, axis: int) -> Tensor:
    weights, kept = _weights_range(source.range, source.element), [it for it in range(source.rank) if it != axis]
    if writer.dice.chance(0.4):
        init = writer.empty(source.shape, source.element)
        text = f"linalg.softmax dimension({axis}) {operand_groups([source], [init])} ->"
        return writer.tensor(text, source.shape, replace(source, range=weights))
    largest = reduce_axes(writer, source, kept, "max", start=-65536)
    powers = pointwise(
        writer,
        lambda a, b: scalars.raw(writer, "math.exp", scalars.apply(writer, "sub", a, b), range=weights),
        source,
        (largest, kept),
    )
    total = reduce_axes(writer, powers, kept, "add", start=0)
    return pointwise(writer, lambda a, b: scalars.raw(writer, "arith.divf", a, b), powers, (total, kept))


def softmax(writer: Writer, source: Tensor) -> Tensor:
    source = as_float(writer, with_rank(writer, source, max(1, source.rank)))
    return _softmax_along(writer, source, writer.dice.pick((source.rank - 1, writer.dice.between(0, source.rank - 1))))


def layer_norm(writer: Writer, source: Tensor) -> Tensor:
    """Also a norm over other axes, and one with no mean. Its epsilon is 1, so that it magnifies no error."""
    source = as_float(writer, with_rank(writer, source, max(1, source.rank)))
    kept = _kept_axes(writer, source.rank)
    count = source.count // volume(taken(source.shape, kept))

    def mean(tensor: Tensor) -> Tensor:
        return pointwise(
            writer, lambda it: scalars.divide(writer, it, count), reduce_axes(writer, tensor, kept, "add", start=0)
        )

    if writer.dice.chance(0.7):
        source = pointwise(writer, lambda a, b: scalars.apply(writer, "sub", a, b), source, (mean(source), kept))
    variance = mean(pointwise(writer, lambda it: scalars.apply(writer, "mul", it, it), source))
    bound = min(source.range.bound, math.sqrt(count))
    normal = Range(bound, 0, (1 + bound) * (source.range.error + 64 * epsilon(source.element)))
    axes = [axis for axis in range(source.rank) if axis not in kept]

    def body(value: Scalar, square: Scalar, scale: Scalar) -> Scalar:
        inverse = scalars.raw(writer, "math.rsqrt", scalars.apply(writer, "add", square, 1))
        return scalars.apply(writer, "mul", scalars.raw(writer, "arith.mulf", value, inverse, range=normal), scale)

    return pointwise(
        writer, body, source, (variance, kept), (writer.weights(taken(source.shape, axes), source.element), axes)
    )


def attention(writer: Writer, source: Tensor) -> Tensor:
    """Takes `source` as the queries."""
    dice = writer.dice
    queries = as_float(writer, with_rank(writer, source, 3))
    batch, rows, depth = queries.shape
    budget = min(writer.style.most_work / queries.count, 2 * writer.style.most_elements / volume([batch, rows]))
    length = rows if rows.value <= budget and dice.chance(0.5) else writer.size(budget)
    columns = depth if dice.chance(0.6) else writer.size(depth.value)
    keys, values = (writer.input([batch, length, it], queries.element) for it in (depth, columns))
    scale = writer.constant(2.0 ** -(depth.value.bit_length() // 2 + 1), queries.element)
    if dice.chance(0.35):
        return _attention_op(writer, queries, keys, values, scale)
    sizes = {"b": batch, "m": rows, "n": length, "k": depth}
    if dice.chance(0.5):
        scores = multiply(writer, LoopNest(NAMED["batch_matmul_transpose_b"], sizes), queries, keys)
    else:
        scores = multiply(writer, LoopNest(NAMED["batch_matmul"], sizes), queries, permute(writer, keys, [0, 2, 1]))
    weights = _softmax_along(writer, _masked(writer, scores, scale), 2)
    result = multiply(writer, LoopNest(NAMED["batch_matmul"], sizes | {"n": columns, "k": length}), weights, values)
    # The weights of a row add up to 1.
    return replace(result, range=Range(6, 0, 6 * weights.range.error))


def _masked(writer: Writer, scores: Tensor, scale: Scalar) -> Tensor:
    def causal(score: Scalar) -> Scalar:
        row, key = (scalars.loop_index(writer, loop) for loop in (1, 2))

        def is_up_to(predicate: str, offset: int) -> str:
            shift = writer.op(f"arith.constant {offset} : index")
            return writer.op(
                f"arith.cmpi {predicate}, {key}, {writer.op(f'arith.addi {row}, {shift} : index')} : index"
            )

        is_seen = is_up_to(writer.dice.pick(("ule", "sle", "slt")), writer.dice.pick((0, 0, 5, -2)))
        if writer.dice.chance(0.3):
            is_seen = writer.op(f"arith.andi {is_seen}, {is_up_to('sgt', -writer.dice.pick((2, 9)))} : i1")
        return scalars.select(
            writer, is_seen, scalars.apply(writer, "mul", score, scale), writer.constant(-30000, score.element)
        )

    def biased(score: Scalar, *bias: Scalar) -> Scalar:
        scaled = scalars.apply(writer, "mul", score, scale)
        return scalars.apply(writer, "add", scaled, *bias) if bias else scaled

    if writer.dice.chance(0.3):
        return pointwise(writer, causal, scores)
    biases = [(writer.weights(scores.shape[1:], scores.element), [1, 2])] if writer.dice.chance(0.4) else []
    return pointwise(writer, biased, scores, *biases)


def _attention_op(writer: Writer, queries: Tensor, keys: Tensor, values: Tensor, scale: Scalar) -> Tensor:
    (batch, rows, depth), (_, length, columns) = queries.shape, values.shape
    inputs: list[Tensor | Scalar] = [queries, keys, values, scale]
    indexings: list[list[int]] = [[0, 1, 2], [0, 3, 2], [0, 3, 4], []]
    if writer.dice.chance(0.4):
        inputs.append(writer.input([rows, length], queries.element))
        indexings.append([1, 3])
    shape: list[Size] = [batch, rows, columns]
    init, maps = writer.empty(shape, queries.element), listed(affine_map(5, it) for it in [*indexings, [0, 1, 4]])
    scores = queries.range.times(keys.range).summed(depth.value, Range.of(0), queries.element).times(scale.range)
    # The op may scale before or after the product, so even exact scores may round.
    error = _weights_range(scores, queries.element).error + 4 * scores.bound * epsilon("f32")
    result = replace(init, name=writer.name(), range=Range(3, 0, 6 * error))
    head = f"{result} = iree_linalg_ext.attention {{indexing_maps = [{maps}]}} {operand_groups(inputs, [init])}"
    with writer.region(head, f"-> {init.type}"):
        (score,) = writer.block([queries.element])
        writer.line(f"iree_linalg_ext.yield {score} : {score.type}")
    return result
