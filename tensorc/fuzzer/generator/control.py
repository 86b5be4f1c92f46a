"""Steps with control flow: recurrences, branches, and loops over tiles such as a half-compiled dispatch has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tensorc.fuzzer.generator import elementwise, scalars
from tensorc.fuzzer.generator.contractions import NAMED, LoopNest, multiply
from tensorc.fuzzer.generator.movement import collapse_axes, expand_axis, with_rank
from tensorc.fuzzer.generator.structured import generic, pointwise
from tensorc.fuzzer.generator.values import Range, Scalar, Size, Tensor, is_float, listed, types
from tensorc.fuzzer.generator.writer import Writer

_STATE = Range(8, 0.5)
"""What `scalars.tame` leaves of an exact value, and so what a loop may carry."""


def _exact_state(writer: Writer, source: Tensor) -> Tensor:
    if source.range.error:
        writer.extra_results.append(source)
        return replace(writer.input(source.shape, source.element), range=_STATE)
    if is_float(source.element) and source.range.either(_STATE) != _STATE:
        source = pointwise(writer, lambda it: scalars.tame(writer, it), source)
    return replace(source, range=_STATE)


def _update(writer: Writer, state: Tensor, other: Tensor, counter: Scalar) -> Tensor:
    """An exact function of two tensors of one type, which may write over either."""
    dice, axes = writer.dice, range(state.rank)
    term = state
    if (
        state.rank == 2
        and state.element in ("f32", "i32")
        and state.count * state.shape[1].value < writer.style.most_work
    ):
        sizes = {"m": state.shape[0], "k": state.shape[1], "n": state.shape[1]}
        weights = writer.weights([state.shape[1]] * 2, state.element)
        term = multiply(writer, LoopNest(NAMED["matmul"], sizes), state, weights) if dice.chance(0.6) else state
    init = dice.pick((state, other)) if dice.chance(0.5) else writer.empty(state.shape, state.element)

    def body(left: Scalar, right: Scalar, _: Scalar) -> list[Scalar]:
        value = scalars.apply(writer, dice.pick(("add", "sub", "mul")), left, right)
        value = scalars.apply(writer, "add", value, scalars.small_number(writer, counter, value.element))
        return [scalars.tame(writer, value) if is_float(value.element) else value]

    is_square = state.rank == 2 and state.shape[0].value == state.shape[1].value
    return generic(writer, state.rank, [(term, axes), (other, [1, 0] if is_square else axes)], [(init, axes)], body)[0]


def _states(writer: Writer, source: Tensor) -> list[Tensor]:
    return [_exact_state(writer, source), replace(writer.input(source.shape, source.element), range=_STATE)]


def _renamed(writer: Writer, tensors: Sequence[Tensor]) -> list[Tensor]:
    return [replace(tensor, name=writer.name()) for tensor in tensors]


def _bindings(names: Sequence[Tensor], values: Sequence[Tensor]) -> str:
    return listed(f"{name} = {value}" for name, value in zip(names, values, strict=True))


def _next_states(writer: Writer, states: Sequence[Tensor], counter: Scalar) -> list[Tensor]:
    return writer.dice.shuffled([_update(writer, states[0], states[1], counter), writer.dice.pick(states)])


def _finish(writer: Writer, starts: Sequence[Tensor], results: Sequence[Tensor]) -> Tensor:
    # A start that is used again must not be written in place.
    writer.extra_results += [results[1], *writer.dice.some(starts[:1], 0.3)]
    return results[0]


def recurrence(writer: Writer, source: Tensor) -> Tensor:
    """An `scf.for` that carries two tensors, and may swap them."""
    starts, counter = _states(writer, source), Scalar(writer.name(), "index")
    states, results = _renamed(writer, starts), _renamed(writer, starts)
    zero, one = writer.index(Size(0)), writer.index(Size(1))
    trips = writer.index(Size(writer.dice.pick((0, 1, 2, 3, 3)), writer.dice.chance(0.5)))
    name = "scf.for unsigned" if writer.dice.chance(0.2) else "scf.for"
    loop = f"{name} {counter} = {zero} to {trips} step {one} iter_args({_bindings(states, starts)})"
    with writer.region(f"{listed(results)} = {loop} -> ({types(starts)})"):
        writer.line(f"scf.yield {listed(_next_states(writer, states, counter))} : {types(starts)}")
    return _finish(writer, starts, results)


def while_loop(writer: Writer, source: Tensor) -> Tensor:
    starts, counter, tested = _states(writer, source), Scalar(writer.name(), "index"), writer.name()
    before, states, results = (_renamed(writer, starts) for _ in range(3))
    trips, carried = writer.index(Size(writer.dice.between(0, 3), True)), f"index, {types(starts)}"
    loop = f"scf.while ({tested} = {writer.index(Size(0))}, {_bindings(before, starts)}) : ({carried}) -> ({carried})"
    with writer.region(f"{writer.name()}, {listed(results)} = {loop}"):
        goes_on = writer.op(f"arith.cmpi slt, {tested}, {trips} : index")
        writer.line(f"scf.condition({goes_on}) {tested}, {listed(before)} : {carried}")
    with writer.region("do"):
        writer.line(f"^bb0({counter}: index, {listed(f'{state}: {state.type}' for state in states)}):")
        following = _next_states(writer, states, counter)
        writer.line(f"scf.yield {scalars.apply(writer, 'add', counter, 1)}, {listed(following)} : {carried}")
    return _finish(writer, starts, results)


def parallel_reduction(writer: Writer, source: Tensor) -> Tensor:
    """An `scf.parallel` that reduces some of the elements to an integer, which then joins all of them."""
    dice, source = writer.dice, _exact_state(writer, with_rank(writer, source, max(1, source.rank)))
    point, total = [writer.name() for _ in source.shape], Scalar(writer.name(), "i32")
    lower, steps = (
        [writer.index(Size(dice.between(*span), dice.chance(0.2))) for _ in point] for span in ((0, 2), (1, 3))
    )
    bounds = f"({listed(lower)}) to ({listed(map(writer.index, source.shape))}) step ({listed(steps)})"
    with writer.region(
        f"{total} = scf.parallel ({listed(point)}) = {bounds} init ({writer.constant(3, 'i32')}) -> i32"
    ):
        name = writer.op(f"tensor.extract {source}[{listed(point)}] : {source.type}")
        term = scalars.convert(writer, Scalar(name, source.element, source.range), "i32")
        with writer.region(f"scf.reduce({term} : i32)"):
            combined = scalars.raw(
                writer, f"arith.{dice.pick(('addi', 'xori', 'minsi', 'subi'))}", *writer.block(["i32"] * 2)
            )
            writer.line(f"scf.reduce.return {combined} : i32")

    def body(value: Scalar) -> Scalar:
        return scalars.apply(writer, "add", scalars.convert(writer, value, "i32"), total)

    return pointwise(writer, body, source, element="i32")


def branch(writer: Writer, source: Tensor) -> Tensor:
    starts, number = _states(writer, source), Scalar(writer.index(Size(writer.dice.between(0, 1), True)), "index")
    results, condition = (
        _renamed(writer, starts),
        writer.op(f"arith.cmpi eq, {number}, {writer.index(Size(0))} : index"),
    )
    for head in (f"{listed(results)} = scf.if {condition} -> ({types(starts)})", "else"):
        with writer.region(head):
            given = _next_states(writer, starts, number) if writer.dice.chance(0.75) else writer.dice.shuffled(starts)
            writer.line(f"scf.yield {listed(given)} : {types(starts)}")
    return _finish(writer, starts, results)


def choice(writer: Writer, source: Tensor) -> Tensor:
    """One of two whole tensors, by a select or a switch."""
    starts, number = _states(writer, source), writer.index(Size(writer.dice.between(0, 2), True))
    if writer.dice.chance(0.5):
        condition = writer.op(f"arith.cmpi eq, {number}, {writer.index(Size(0))} : index")
        return writer.tensor(f"arith.select {condition}, {listed(starts)} :", source.shape, starts[0])
    results = _renamed(writer, starts)
    writer.line(f"{listed(results)} = scf.index_switch {number} -> {types(starts)}")
    for head in ("case 1", "default"):
        with writer.region(head):
            writer.line(f"scf.yield {listed(_next_states(writer, starts, Scalar(number, 'index')))} : {types(starts)}")
    return _finish(writer, starts, results)


def tiled_loop(writer: Writer, source: Tensor) -> Tensor:
    """Computes one or two results a tile of rows at a time, in an `scf.forall` or an `scf.for`."""
    dice = writer.dice
    source = with_rank(writer, source, dice.between(2, 4))
    axis, is_parallel, position = dice.between(0, source.rank - 2), dice.chance(0.7), writer.name()
    length, step = source.shape[axis], max(dice.pick((1, 2, 3, 4, 8)), source.shape[axis].value // 8)
    starts = [writer.empty(source.shape, source.element) for _ in range(dice.between(1, 2))]
    wholes, results = _renamed(writer, starts), _renamed(writer, starts)
    if is_parallel:
        loop = f"scf.forall ({position}) = (0) to ({writer.mixed([length])[1:-1]}) step ({step}) shared_outs"
    else:
        low, high, stride = map(writer.index, (Size(0), length, Size(step)))
        loop = f"scf.for {position} = {low} to {high} step {stride} iter_args"
    with writer.region(f"{listed(results)} = {loop}({_bindings(wholes, starts)}) -> ({types(starts)})"):
        shape = [
            _tile_size(writer, size, step, position) if it == axis else size for it, size in enumerate(source.shape)
        ]
        offsets = listed(position if it == axis else 0 for it in range(source.rank))
        where = f"[{offsets}] {writer.mixed(shape)} {[1] * source.rank}"
        tile = writer.tensor(f"tensor.extract_slice {source}{where} : {source.type} to", shape, source)
        parts = [_tile_work(writer, tile, whole, where) for whole in wholes]
        inserts = [
            f"{part} into {whole}{where} : {part.type} into {whole.type}"
            for part, whole in zip(parts, wholes, strict=True)
        ]
        if is_parallel:
            with writer.region("scf.forall.in_parallel"):
                for insert in dice.shuffled(inserts):
                    writer.line(f"tensor.parallel_insert_slice {insert}")
        else:
            writer.line(
                f"scf.yield {listed([writer.op(f'tensor.insert_slice {it}') for it in inserts])} : {types(starts)}"
            )
    result, *others = dice.shuffled(replace(it, range=part.range) for it, part in zip(results, parts, strict=True))
    writer.extra_results += others
    return collapse_axes(writer, result, dice.between(0, result.rank - 2)) if dice.chance(0.5) else result


def _tile_size(writer: Writer, length: Size, step: int, position: str) -> Size:
    if not length.is_dynamic and length.value % step == 0:
        return Size(step)
    text = f"affine.min affine_map<(d0)[s0] -> ({step}, s0 - d0)>({position})[{writer.index(length)}]"
    return Size(step, True, writer.op(text), varies=True)


def _tile_work(writer: Writer, tile: Tensor, whole: Tensor, where: str) -> Tensor:
    """Ends in an op that writes into the tile of `whole`, or into a tensor of its own."""
    dice, axes, last = writer.dice, range(tile.rank), tile.shape[-1]
    if tile.rank == 2 and tile.element in ("f32", "i32") and whole.count * last.value < writer.style.most_work:
        nest = LoopNest(NAMED["matmul"], {"m": tile.shape[0], "k": last, "n": last})
        tile = multiply(writer, nest, tile, writer.weights([last, last], tile.element)) if dice.chance(0.7) else tile
    if dice.chance(0.3):
        return elementwise.activate(writer, tile)
    if dice.chance(0.4):
        split = elementwise.activate(writer, expand_axis(writer, tile, tile.rank - 1))
        return replace(writer.cast(collapse_axes(writer, split, tile.rank - 1), tile.shape), shape=tile.shape)
    init = writer.tensor(f"tensor.extract_slice {whole}{where} : {whole.type} to", tile.shape, whole)
    inputs = [(tile, axes), (writer.weights([last], tile.element), [tile.rank - 1])]
    return generic(writer, tile.rank, inputs, [(init, axes)], lambda a, b, _: [scalars.combine(writer, a, b)])[0]
