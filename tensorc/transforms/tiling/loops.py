"""Builds the loops that visit each tile, with their tails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from typing import NamedTuple

from tensorc.analysis.integers.queries import bounds_of, known_factor, known_remainders
from tensorc.dialects import affine, scf, tensor
from tensorc.dialects.arith import index_values
from tensorc.dialects.shaped import Slice
from tensorc.ir.affine import dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.transforms.tiling.tiles import Span, Tile

_MOST_EXACT_TILES = 4
"""A loop of at most this many rows has a tile for each number of them."""


class Tail(Enum):
    """What becomes of the iterations that don't fill a tile. Once peeled, a known remainder is one smaller tile."""

    CLAMPED = "the last tile is smaller, so every tile has a dynamic size"
    STEPPED = "peeled; a dynamic remainder goes one iteration at a time"
    HALVED = "peeled; a dynamic remainder takes tiles of half the size, of half that, and then single iterations"
    MASKED = "peeled; a dynamic remainder is one tile of a dynamic size, for a mask"


class TiledLoop(NamedTuple):
    loop: int
    extent: Size
    step: int
    tail: Tail = Tail.CLAMPED
    tail_step: int | None = None
    """A divisor of the step. A dynamic remainder first takes tiles of this size, which leaves less to the `tail`."""


class GivenLoop(NamedTuple):
    """A loop that is built as it is asked for: with any step, a clamped last tile, and even for a single trip."""

    loop: int
    extent: Size
    step: Size


class Update(NamedTuple):
    """A tile's new value for a slice of one destination. With no slice it is the whole destination."""

    value: Value
    slice: Slice | None


TileBody = Callable[[Tile, Sequence[Value]], Sequence[Update]]
"""Builds the work of one tile, given the destinations as they are so far."""


class _Run(NamedTuple):
    """One loop over tiles."""

    lower: Size
    upper: Size
    step: Size
    size: int | None
    """Of every tile, or None where the last one is clamped."""


def _clamped(extent: Size, step: Size) -> _Run:
    return _Run(0, extent, step, step if isinstance(step, int) and known_factor(extent) % step == 0 else None)


def _runs(builder: Builder, tiled: TiledLoop | GivenLoop) -> list[_Run]:
    if isinstance(tiled, GivenLoop) or tiled.tail is Tail.CLAMPED or known_factor(tiled.extent) % tiled.step == 0:
        return [_clamped(tiled.extent, tiled.step)]
    _, extent, step, tail, tail_step = tiled

    def whole_steps(start: Size, size: int) -> _Run:
        is_too_short = bounds_of(extent)[1] < size
        end = start if is_too_short else affine.apply(builder, dim(0) // size * size, [extent])
        return _Run(start, end, size, size)

    is_one_tile = isinstance(extent, Value) and bounds_of(extent)[1] <= step
    remainders = (known_remainders(extent, step) or frozenset[int]()) - {0}
    if is_one_tile and tail is Tail.MASKED and tail_step is None and len(remainders) != 1:
        return [_clamped(extent, step)]
    runs = [whole_steps(0, step)]
    end = runs[0].upper
    if len(remainders) == 1:
        runs.append(_Run(end, extent, step, max(remainders)))
    elif tail is Tail.HALVED and is_one_tile and step <= _MOST_EXACT_TILES:
        # The loop is never more than one tile, so a second tile would be all of a second pass over the other operand.
        for size in range(step - 1, 0, -1):
            start = runs[-1].upper
            end = affine.apply(builder, dim(0) + (dim(1) - dim(0)) // size * size, [start, extent])
            runs.append(_Run(start, end, size, size))
    else:
        for size in [_half(step), _half(_half(step))] if tail is Tail.HALVED else [tail_step or 1]:
            if size > 1:
                runs.append(whole_steps(runs[-1].upper, size))
        last = runs[-1]
        runs.append(
            _Run(last.upper, extent, last.step, None) if tail is Tail.MASKED else _Run(last.upper, extent, 1, 1)
        )
    return [run for run in runs if run.lower != run.upper]


def _half(step: int) -> int:
    """Its largest divisor but for itself, or else 1."""
    return next((size for size in range(step // 2, 0, -1) if step % size == 0), 1)


def _span(builder: Builder, run: _Run, offset: Value) -> Span:
    if run.size is not None:
        return Span(offset, run.size)
    return Span(offset, affine.minimum(builder, affine.subtract(builder, run.upper, offset), run.step))


def _fitted(builder: Builder, update: Update, destination: Value) -> Value:
    """The update's value with the static sizes that its place has."""
    shape = destination.type.shape if update.slice is None else update.slice.shape
    if update.value.type.rank < len(shape):
        return update.value
    return tensor.cast(builder, update.value, update.value.type.with_shape(shape))


def apply_update(builder: Builder, update: Update, destination: Value) -> Value:
    value = _fitted(builder, update, destination)
    return value if update.slice is None else builder.emit(tensor.InsertSliceOp(value, destination, update.slice))


def build_sequential_loops(
    builder: Builder, loops: Sequence[TiledLoop | GivenLoop], destinations: Sequence[Value], body: TileBody
) -> list[Value]:
    """Nests `scf.for`s, the first loop outermost, and gives the final destinations."""
    runs = [_runs(builder, tiled) for tiled in loops]

    given: dict[int, tuple[_Run, Value]] = {}

    def nest(depth: int, tile: Tile, current: Sequence[Value]) -> list[Value]:
        if depth == len(loops):
            # As in MLIR, given loops are perfectly nested.
            tile = tile | {loop: _span(builder, *at) for loop, at in given.items()}
            return [apply_update(builder, *pair) for pair in zip(body(tile, current), current, strict=True)]
        for run in runs[depth]:
            length = run.upper - run.lower if isinstance(run.lower, int) and isinstance(run.upper, int) else None
            if length is not None and length == run.size and isinstance(loops[depth], TiledLoop):
                current = nest(depth + 1, tile | {loops[depth].loop: Span(run.lower, length)}, current)
                continue
            lower, upper, step = index_values(builder, run[:3])
            loop = builder.insert(scf.ForOp(lower, upper, step, current))
            with builder.inside(loop.body):
                if isinstance(loops[depth], GivenLoop):
                    given[loops[depth].loop], inner = (run, loop.induction), tile
                else:
                    inner = tile | {loops[depth].loop: _span(builder, run, loop.induction)}
                builder.insert(scf.YieldOp(nest(depth + 1, inner, loop.iter_args)))
            current = loop.results
        return list(current)

    return nest(0, {}, destinations)


def build_parallel_loop(
    builder: Builder, loops: Sequence[TiledLoop | GivenLoop], destinations: Sequence[Value], body: TileBody
) -> scf.ForallOp:
    """One `scf.forall` over all the loops. Every update must have a slice."""
    runs = [_clamped(tiled.extent, tiled.step) for tiled in loops]
    forall = scf.ForallOp([0] * len(runs), [run.upper for run in runs], [run.step for run in runs], destinations)
    builder.insert(forall)
    with builder.inside(forall.body):
        offsets = zip(loops, runs, forall.inductions, strict=True)
        tile = {tiled.loop: _span(builder, run, offset) for tiled, run, offset in offsets}
        fill_parallel_loop(builder, forall, tile, body)
    return forall


def fill_parallel_loop(builder: Builder, forall: scf.ForallOp, tile: Tile, body: TileBody) -> None:
    """Builds the work of one tile, with the builder inside the loop, and the writes of its results."""
    for update, dest in zip(body(tile, forall.shared_outs), forall.shared_outs, strict=True):
        assert update.slice is not None
        value = _fitted(builder, update, dest)
        with builder.inside(forall.in_parallel):
            builder.insert(tensor.ParallelInsertSliceOp(value, dest, update.slice))
