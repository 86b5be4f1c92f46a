"""Deals the steps of a reduction out to threads, and merges what they find."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.attributes import Worker, linear_mapping
from tensorc.dialects.iree.gpu_config import PARTIAL_REDUCTION, SERIAL, THREAD
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP, drop_config, set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import dim
from tensorc.ir.attributes import UNIT
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import is_float
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import SECTOR_BYTES
from tensorc.target.record import gpu_of
from tensorc.transforms.building import for_range, working_type
from tensorc.transforms.gpu.clusters import ACROSS_LANES
from tensorc.transforms.gpu.streams import stream_of
from tensorc.transforms.tiling.fusion import FusionPolicy, erase_tiled, producer_fusion, take_input, tile_parallel_loops
from tensorc.transforms.tiling.levels import has_own_threads
from tensorc.transforms.tiling.loops import TiledLoop, Update, build_parallel_loop, build_sequential_loops
from tensorc.transforms.tiling.partials import combiners_of, identities, merge, why_not_splittable
from tensorc.transforms.tiling.schedule import schedule_of
from tensorc.transforms.tiling.sharing import find_loop_group, is_tileable
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile
from tensorc.transforms.vector_legality import vector_loop

_POLICY = FusionPolicy(lambda op: not has_own_threads(op))
_MERGED_AT_ONCE = 8
"""The partial results that a thread loads in one unrolled step."""
_PART = -1
"""Stands for the loop over partial results, among the op's own."""


@dataclass(frozen=True)
class ShareReductions(Pass, name="share-reductions", anchor=FunctionLike):
    """Shares a reduction loop among threads: each has `thread` steps out of every `partial_reduction`.

    Along contiguous rows, up to a warp of threads become the trips of a loop that `reduce-by-shuffles` gives to lanes.
    Any more, and all that share a column, leave partial results, which a second op merges.
    """

    def run(self, function: FunctionLike) -> None:
        for op in function.find(StructuredOp):
            if op.parent is None or not any(tile_sizes(op, PARTIAL_REDUCTION) or ()):
                continue
            if isinstance(sharing := _sharing_of(op), Declined):
                report_decline(op, self.name, sharing.reason, outcome="shared among threads")
                continue
            report_rewrite(op, "shared among threads", f"{sharing.threads} of them, {sharing.lanes} by shuffles")
            if sharing.lanes == sharing.threads and op.parallel_loops:
                _share_among_lanes(op, sharing)
            else:
                _share_through_memory(op, sharing)


class _Sharing(NamedTuple):
    loop: int
    width: int
    """The consecutive steps that one thread takes."""
    threads: int
    lanes: int
    """How many of those threads are one cluster."""
    tile: dict[int, int]
    """A thread's tile of the parallel loops."""


def _sharing_of(op: StructuredOp) -> _Sharing | Declined:
    levels = schedule_of(op).levels
    steps, widths = levels[PARTIAL_REDUCTION], levels.get(THREAD, (0,) * op.num_loops)
    loops = [loop for loop in op.reduction_loops if 0 < widths[loop] < steps[loop]]
    if len(loops) != 1 or steps[loops[0]] % widths[loops[0]]:
        return Declined("not just one reduction loop has a step that is a multiple of a thread's")
    if not is_tileable(op) or why_not_splittable(op):
        return Declined("the op has no known combiner for each result, or can't be tiled")
    (loop,), stream = loops, stream_of(op)
    threads, tile = steps[loop] // widths[loop], {each: widths[each] for each in op.parallel_loops if widths[each]}
    lanes = math.gcd(threads, gpu_of(op).machine.cluster_lanes) if stream and stream.loop == loop else 1
    return _Sharing(loop, widths[loop], threads, lanes, dict.fromkeys(op.parallel_loops, 1) if lanes > 1 else tile)


def _share_among_lanes(op: StructuredOp, sharing: _Sharing) -> None:
    """A cluster has a whole result, so it also runs the elementwise ops on that which have no threads of their own."""
    loops, extents = op.parallel_loops, op.extents(Rewriter().before(op))

    def is_epilogue(other: StructuredOp) -> bool:
        return op.is_before(other) and other.is_elementwise and other.num_loops == len(loops)

    def may_join(*edge: StructuredOp) -> bool:
        return all(each is op or (is_epilogue(each) and not has_own_threads(each)) for each in edge)

    shared = [TiledLoop(position, extents[loop], 1) for position, loop in enumerate(loops)]
    forall = tile_parallel_loops(find_loop_group(op, loops, may_join), shared, _POLICY, threaded=True)
    assert forall is not None
    forall.set_property("mapping", linear_mapping(Worker.THREAD, range(len(loops))))
    _Share(next(each for each in forall.find(StructuredOp) if each.reduction_loops), sharing).replace_op(0)


def _share_through_memory(op: StructuredOp, sharing: _Sharing) -> None:
    b, parts, combiners = Rewriter().before(op), sharing.threads // sharing.lanes, combiners_of(op)
    extents, producers, tiles = op.extents(b), producer_fusion(b, [op], _POLICY), list[tuple[StructuredOp, Size]]()

    def build(tile: Tile, _: Sequence[Value]) -> list[Update]:
        part, places = tile[_PART].offset, []

        def take(index: int, taken: OperandTile) -> Value:
            if index < op.num_inputs:
                return take_input(producers, op, index, taken)
            places.append(Slice.of([part, *taken.slice.offsets], [1, *taken.slice.sizes]))
            scratch = producers.scratch(op.operands[index], taken)
            return identities(b, scratch, combiners[index - op.num_inputs], [], 0).result

        own = build_tile(b, op, {loop: span for loop, span in tile.items() if loop != _PART}, extents, take)
        tiles.append((own, affine.multiply(b, part, sharing.lanes)))
        return list(map(Update, own.results, places))

    # Neighbouring threads read neighbouring bytes.
    order = sorted(sharing.tile, key=lambda loop: loop == vector_loop(op))
    loops = [TiledLoop(loop, extents[loop], sharing.tile[loop]) for loop in order]
    loops.insert(len(loops) if sharing.lanes > 1 else 0, TiledLoop(_PART, parts, 1))
    partials = [b.emit(tensor.EmptyOp([parts, *sizes_of(b, init)], init.type.element)) for init in op.inits]
    forall = build_parallel_loop(b, loops, partials, build)
    forall.set_property("mapping", linear_mapping(Worker.THREAD, range(len(loops))))
    for partial, init, map_, combiner, result in zip(
        forall.results, op.inits, op.init_maps, combiners, op.results, strict=True
    ):
        merged = merge(b, partial, init, combiner, [0])
        set_tile_sizes(merged, THREAD, [0, *(sharing.tile.get(loop, 0) for loop in map_.projected_dims)])
        set_tile_sizes(merged, SERIAL, [_MERGED_AT_ONCE, *[0] * init.type.rank])
        b.replace_uses(result, merged.result)
    erase_tiled(b, [op], producers)
    for own, first in tiles:
        _Share(own, sharing).replace_op(first)


class _Share:
    """Cuts an op down to the steps of one thread, or of one cluster."""

    def __init__(self, op: StructuredOp, sharing: _Sharing) -> None:
        self.op, self.sharing, self.b = op, sharing, Rewriter().before(op)
        self.extents, self.producers = op.extents(self.b), producer_fusion(self.b, [op], _POLICY)
        self.others = [loop for loop in op.reduction_loops if loop != sharing.loop and self.extents[loop] != 1]

    def replace_op(self, first_thread: Size) -> None:
        b, op = self.b, self.op
        results = self._of_cluster(first_thread) if self.sharing.lanes > 1 else self._of_thread(first_thread, op.inits)
        for old, new in zip(op.results, results, strict=True):
            b.replace_uses(old, tensor.cast(b, new, old.type))
        erase_tiled(b, [op], self.producers)

    def _of_cluster(self, first_thread: Size) -> list[Value]:
        b, inits, combiners = self.b, self.op.inits, combiners_of(self.op)
        origins = [arith.index_values(b, [0] * init.type.rank) for init in inits]
        # Only a minimum or a maximum of narrow floats is left by now, and f32 holds those exactly.
        types = [working_type(init) if is_float(init.type.element) else init.type.element for init in inits]

        def lane(position: Value, totals: list[Value]) -> list[Value]:
            starts = [identities(b, *pair, [], 0).result for pair in zip(inits, combiners, strict=True)]
            found = self._of_thread(affine.add(b, first_thread, position), starts)
            return [
                b.emit(combiner.op(total, convert(b, b.emit(tensor.ExtractOp(own, origin)), total.type)))
                for combiner, total, own, origin in zip(combiners, totals, found, origins, strict=True)
            ]

        zeros = [arith.constant(b, each.identity(type), type) for each, type in zip(combiners, types, strict=True)]
        totals, results = for_range(b, 0, self.sharing.lanes, zeros, lane), []
        assert totals[0].defining_op is not None
        totals[0].defining_op.attributes[ACROSS_LANES] = UNIT
        for init, origin, combiner, total in zip(inits, origins, combiners, totals, strict=True):
            fill = init.defined_by(FillOp)
            start = fill.value if fill else b.emit(tensor.ExtractOp(init, origin))
            start = convert(b, convert(b, start, init.type.element), total.type)
            result = convert(b, b.emit(combiner.op(start, total)), init.type.element)
            results.append(b.emit(tensor.InsertOp(result, fill.inits[0] if fill else init, origin)))
        return results

    def _of_thread(self, thread: Size, totals: Sequence[Value]) -> list[Value]:
        b, width, extent = self.b, self.sharing.width, self.extents[self.sharing.loop]
        start = self._unaligned_steps()
        end = affine.apply(b, dim(0) + (dim(1) - dim(0)) // width * width, [start, extent])

        def along_loop(tile: Tile, totals: Sequence[Value]) -> list[Update]:
            for lower, upper, size in ((0, start, 1), (start, end, width), (end, extent, 1)):
                if lower != upper:
                    totals = self._steps(
                        tile, affine.add(b, lower, affine.multiply(b, thread, size)), upper, size, totals
                    )
            return [Update(total, None) for total in totals]

        outer = [TiledLoop(loop, self.extents[loop], 1) for loop in self.others]
        return build_sequential_loops(b, outer, totals, along_loop)

    def _steps(self, tile: Tile, lower: Size, upper: Size, size: int, totals: Sequence[Value]) -> list[Value]:
        b, op = self.b, self.op
        first, end, stride = arith.index_values(b, (lower, upper, size * self.sharing.threads))
        loop = b.insert(scf.ForOp(first, end, stride, totals))

        def take(index: int, part: OperandTile) -> Value:
            is_input = index < op.num_inputs
            return take_input(self.producers, op, index, part) if is_input else loop.iter_args[index - op.num_inputs]

        with b.inside(loop.body):
            step = build_tile(b, op, tile | {self.sharing.loop: Span(loop.induction, size)}, self.extents, take)
            drop_config(step)
            if self.sharing.lanes > 1:
                step.attributes[VECTOR_LOOP] = self.sharing.loop
            b.insert(scf.YieldOp(step.results))
        return list(loop.results)

    def _unaligned_steps(self) -> Size:
        """How many elements of a row come before the start of a sector, where its vectors may not be aligned."""
        b, stream = self.b, stream_of(self.op)
        if stream is None or self.sharing.lanes == 1 or self.sharing.width == 1 or self.others:
            return 0
        row = self.op.inputs[stream.input]
        offset = _offset_in_whole(b, row)
        if known_factor(offset) % self.sharing.width == 0:
            return 0
        period = max(SECTOR_BYTES // row.type.element_bytes, 1)
        return affine.minimum(b, affine.apply(b, -dim(0) % period, [offset]), self.extents[stream.loop])


def _offset_in_whole(b: Rewriter, tile: Value) -> Size:
    """The position of a tile's first element in the tensor that it is a slice of, in row-major order."""
    point: list[Size] = [0] * tile.type.rank
    while (slice := tile.defined_by(tensor.ExtractSliceOp)) and slice.slice.has_unit_strides:
        within = dict(zip(slice.kept_axes, point, strict=True))
        tile, point = slice.source, [affine.add(b, at, within.get(axis, 0)) for axis, at in enumerate(slice.offsets)]
    offset: Size = 0
    for position, size in zip(point, sizes_of(b, tile), strict=True):
        offset = affine.add(b, affine.multiply(b, offset, size), position)
    return offset
