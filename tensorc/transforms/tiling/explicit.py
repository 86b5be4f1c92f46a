"""Tiles one op by the sizes given, and fuses nothing. Each size that isn't 0 gives a loop, even of one trip."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tensorc.analysis.integers.queries import known_factor
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.dialects import affine, scf, tensor
from tensorc.dialects.arith import as_size
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.levels import keeps_order
from tensorc.transforms.tiling.loops import (
    GivenLoop,
    Update,
    build_parallel_loop,
    build_sequential_loops,
    fill_parallel_loop,
)
from tensorc.transforms.tiling.parts import (
    build_part,
    destinations_of,
    is_independent,
    loop_count,
    loop_extents,
    why_not_sliceable,
    why_not_tileable,
)
from tensorc.transforms.tiling.tiles import Span, Tile


class Tiled(NamedTuple):
    op: Op
    """The op that does one tile."""
    loops: list[Op]
    """Outermost first."""


class _Tiler:
    def __init__(self, op: Op) -> None:
        self.op, self.rewriter = op, Rewriter().before(op)
        self.extents = loop_extents(self.rewriter, op)
        self.destinations = destinations_of(self.rewriter, op)
        self.tiled = op

    def body(self, tile: Tile, destinations: Sequence[Value]) -> list[Update]:
        self.tiled, updates = build_part(self.rewriter, self.op, tile, self.extents, destinations)
        return updates

    def finish(self, results: Sequence[Value], depth: int) -> Tiled:
        pairs = zip(results, self.op.result_types, strict=True)
        self.rewriter.replace(self.op, [tensor.cast(self.rewriter, value, type) for value, type in pairs])
        return Tiled(self.tiled, list(islice(self.tiled.ancestors(), depth))[::-1])


def _steps_for(
    op: Op, sizes: Sequence[Size], interchange: Sequence[int], *, are_counts: bool = False
) -> dict[int, Size] | Declined:
    """The size for each loop that has one, outermost first."""
    if declined := why_not_tileable(op):
        return declined
    if len(sizes) > loop_count(op):
        return Declined(f"too many tiles provided, expected at most {loop_count(op)} found {len(sizes)}")
    steps = {loop: size for loop, size in enumerate(map(as_size, sizes)) if size != 0}
    for loop, step in steps.items():
        if step < 0 if isinstance(step, int) else not step.dominates(op):
            return Declined(f"the size for d{loop} is negative, or is not defined before the op")
        if declined := why_not_sliceable(op, loop, None if are_counts else step):
            return declined
    order = [*interchange, *range(len(interchange), loop_count(op))]
    if sorted(order) != list(range(loop_count(op))):
        return Declined(f"the interchange {list(interchange)} doesn't permute the op's {loop_count(op)} loops")
    return {loop: steps[loop] for loop in order if loop in steps}


def tile(op: Op, sizes: Sequence[Size], *, interchange: Sequence[int] = ()) -> Tiled | Declined:
    """Replaces `op` by `scf.for` loops over its tiles. `interchange` lists the op's loops, outermost first."""
    steps = _steps_for(op, sizes, interchange)
    if isinstance(steps, Declined):
        return steps
    if isinstance(op, StructuredOp) and not may_reorder_reduction(op):
        reduced = [GivenLoop(loop, 0, steps[loop]) for loop in steps if loop in op.reduction_loops]
        if reduced and not keeps_order(op, reduced):
            return Declined("the tiles would reorder a reduction with no known combiner")
    if not steps:
        return Tiled(op, [])
    tiler = _Tiler(op)
    loops = [GivenLoop(loop, tiler.extents[loop], step) for loop, step in steps.items()]
    return tiler.finish(build_sequential_loops(tiler.rewriter, loops, tiler.destinations, tiler.body), len(loops))


def tile_to_forall(
    op: Op,
    sizes: Sequence[Size] = (),
    *,
    num_threads: Sequence[Size] = (),
    interchange: Sequence[int] = (),
    normalized: bool = True,
) -> Tiled | Declined:
    """Replaces `op` by one `scf.forall`, over tiles of these sizes or over this many of them along each loop.

    A loop that is `normalized` counts tiles, and otherwise it steps by their sizes.
    """
    if sizes and num_threads:
        raise op.error("can't be tiled both by sizes and by numbers of threads")
    steps = _steps_for(op, sizes or num_threads, interchange, are_counts=bool(num_threads))
    if isinstance(steps, Declined):
        return steps
    for loop in steps:
        is_shared = not is_independent(op, loop)
        if is_shared and not (steps[loop] == 1 if num_threads else _is_one_tile(op, loop, steps[loop])):
            return Declined(f"tiling is not thread safe at axis #{loop}")
    if not steps:
        return Tiled(op, [])
    tiler = _Tiler(op)
    builder, extents = tiler.rewriter, tiler.extents
    if num_threads or normalized:
        counts = {k: v if num_threads else affine.ceil_divide(builder, extents[k], v) for k, v in steps.items()}
        forall = builder.insert(
            scf.ForallOp([0] * len(steps), [*counts.values()], [1] * len(steps), tiler.destinations)
        )
        with builder.inside(forall.body):
            span_at = span_of_thread if num_threads else span_of_tile
            spans = {
                k: span_at(builder, i, extents[k], steps[k]) for k, i in zip(steps, forall.inductions, strict=True)
            }
            fill_parallel_loop(builder, forall, spans, tiler.body)
    else:
        loops = [GivenLoop(loop, extents[loop], step) for loop, step in steps.items()]
        forall = build_parallel_loop(builder, loops, tiler.destinations, tiler.body)
    return tiler.finish(forall.results, 1)


def _is_one_tile(op: Op, loop: int, size: Size) -> bool:
    return isinstance(op, StructuredOp) and isinstance(size, int) and 0 < op.static_extents[loop] <= size


def span_of_tile(builder: Builder, index: Size, extent: Size, size: Size) -> Span:
    offset = affine.multiply(builder, index, size)
    is_whole = isinstance(size, int) and known_factor(extent) % size == 0
    return Span(offset, size if is_whole else affine.minimum(builder, affine.subtract(builder, extent, offset), size))


def span_of_thread(builder: Builder, index: Size, extent: Size, count: Size) -> Span:
    """The last threads may get nothing."""
    size = affine.ceil_divide(builder, extent, count)
    if isinstance(size, int) and isinstance(count, int) and isinstance(extent, int) and size * (count - 1) < extent:
        return span_of_tile(builder, index, extent, size)
    offset = affine.minimum(builder, affine.multiply(builder, index, size), extent)
    return Span(offset, affine.minimum(builder, affine.subtract(builder, extent, offset), size))
