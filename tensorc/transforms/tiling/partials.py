"""Partial results of a reduction: they start from the combiner's identity, and are merged into the init at the end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.reductions import reduction_combiner
from tensorc.analysis.structured import only_asserts
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.linalg import PARALLEL, REDUCTION, FillOp, GenericOp, StructuredOp, build_generic
from tensorc.dialects.linalg.axes import ReduceOp
from tensorc.dialects.linalg_ext import ArgCompareOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.composites import slice_of
from tensorc.transforms.tiling.explicit import span_of_thread, span_of_tile
from tensorc.transforms.tiling.loops import GivenLoop, Update, build_sequential_loops, fill_parallel_loop
from tensorc.transforms.tiling.parts import loop_extents
from tensorc.transforms.tiling.selections import tile_arg_compare
from tensorc.transforms.tiling.tiles import OperandTile, Span, Tile, build_tile


class PartialReduction(NamedTuple):
    fills: list[Op]
    op: Op
    """The op that reduces into the partial results."""
    merges: list[Op]
    loops: list[Op]


def why_not_splittable(op: Op) -> Declined | None:
    if not isinstance(op, StructuredOp) or not op.reduction_loops or not only_asserts(op):
        return Declined("not a reduction on tensors")
    if not all(reduction_combiner(op, init) for init in range(len(op.inits))):
        return Declined("an init is not reduced by one associative and commutative op")
    if not all(map.is_projected_permutation and map.dims == set(op.parallel_loops) for map in op.init_maps):
        return Declined("an init is not indexed by just the parallel loops")
    return None


def combiners_of(op: StructuredOp) -> list[Combiner]:
    return [combiner for init in range(len(op.inits)) if (combiner := reduction_combiner(op, init))]


def identities(builder: Builder, init: Value, combiner: Combiner, added: Sequence[Size], axis: int) -> FillOp:
    """Partial results for an init, with more axes from `axis` on."""
    sizes, element = sizes_of(builder, init), init.type.element
    empty = builder.insert(tensor.EmptyOp([*sizes[:axis], *added, *sizes[axis:]], element)).output
    return builder.insert(FillOp(arith.constant(builder, combiner.identity(element), element), empty))


def keeping_apart(
    rewriter: Rewriter, draft: StructuredOp, loops: Sequence[int], partials: Sequence[Value]
) -> GenericOp:
    """Replaces `draft`, which nothing uses, by an op that has a partial result for each trip of these loops."""
    maps = [*draft.input_maps, *(AffineMap(m.num_dims, [*m.results, *map(dim, loops)]) for m in draft.init_maps)]
    iterators = [PARALLEL if loop in loops else kind for loop, kind in enumerate(draft.iterator_types)]
    step = GenericOp(draft.inputs, partials, maps, iterators, draft.regions[0].take())
    step.attributes.update(draft.attributes)
    step.location = draft.location
    rewriter.erase(draft)
    return rewriter.insert(step)


def merge(builder: Builder, partial: Value, init: Value, combiner: Combiner, axes: Sequence[int]) -> GenericOp:
    """Only here does the init come in, so it counts once."""
    rank = partial.type.rank
    maps = [AffineMap.identity(rank), AffineMap.projection(rank, [axis for axis in range(rank) if axis not in axes])]
    iterators = [REDUCTION if axis in axes else PARALLEL for axis in range(rank)]
    return build_generic(
        builder, [partial], [init], maps, iterators, lambda part, total: [builder.emit(combiner.op(total, part))]
    )


class _PartialTiler:
    def __init__(self, op: StructuredOp, steps: dict[int, int]) -> None:
        self.op, self.steps, self.rewriter = op, steps, Rewriter().before(op)
        self.reduced = [loop for loop in steps if loop in op.reduction_loops]
        self.extents, self.combiners = loop_extents(self.rewriter, op), combiners_of(op)
        self.fills: list[Op] = []
        self.tiled: Op = op

    def start(self, added: Sequence[Size]) -> list[Value]:
        pairs = zip(self.op.inits, self.combiners, strict=True)
        self.fills = [identities(self.rewriter, init, combiner, added, init.type.rank) for init, combiner in pairs]
        return [fill.result for fill in self.fills]

    def tile(self, tile: Tile, partials: Sequence[Value], added: Sequence[Span], *, keeps_axes: bool) -> list[Update]:
        op, places, parts = self.op, list[Slice](), list[Value]()

        def take(index: int, part: OperandTile) -> Value:
            if index < op.num_inputs:
                return slice_of(self.rewriter, op.operands[index], part.slice)
            offsets, sizes, _ = part.slice
            places.append(Slice.of([*offsets, *(s.offset for s in added)], [*sizes, *(s.size for s in added)]))
            shape = None if keeps_axes else part.slice.shape
            parts.append(self.rewriter.insert(tensor.ExtractSliceOp(partials[len(parts)], places[-1], shape)).output)
            return parts[-1]

        draft = build_tile(self.rewriter, op, tile, self.extents, take)
        self.tiled = keeping_apart(self.rewriter, draft, self.reduced, parts) if keeps_axes else draft
        return list(map(Update, self.tiled.results, places))

    def finish(self, partials: Sequence[Value]) -> PartialReduction:
        merges: list[Op] = []
        for partial, init, combiner in zip(partials, self.op.inits, self.combiners, strict=True):
            axes = tuple(range(init.type.rank, partial.type.rank))
            generic = merge(self.rewriter, partial, init, combiner, axes)
            merges.append(ReduceOp.create([[partial], [init]], [init.type], [generic.regions[0].take()], axes=axes))
            generic.replace_with(merges[-1])
        loops = [loop for loop in self.tiled.ancestors() if not loop.contains(self.op)]
        self.rewriter.replace(self.op, [each.result for each in merges])
        return PartialReduction(self.fills, self.tiled, merges, loops[::-1])


def _partial_tiler(op: Op, sizes: Sequence[int]) -> _PartialTiler | Declined:
    if declined := why_not_splittable(op):
        return declined
    assert isinstance(op, StructuredOp)
    steps = {loop: size for loop, size in enumerate(sizes) if size}
    if len(sizes) > op.num_loops or min(sizes, default=0) < 0:
        return Declined(f"the sizes are negative, or more than the op's {op.num_loops} loops")
    if not steps.keys() & set(op.reduction_loops):
        return Declined("no reduction loop has a size")
    return _PartialTiler(op, steps)


def tile_reduction(op: Op, sizes: Sequence[int]) -> PartialReduction | Declined:
    """Tiles with `scf.for`, with a partial result for each position in a tile of the reduction loops."""
    tiler = _partial_tiler(op, sizes)
    if isinstance(tiler, Declined):
        return tiler

    def body(tile: Tile, partials: Sequence[Value]) -> list[Update]:
        return tiler.tile(tile, partials, [Span(0, tile[loop].size) for loop in tiler.reduced], keeps_axes=True)

    loops = [GivenLoop(loop, tiler.extents[loop], step) for loop, step in tiler.steps.items()]
    partials = tiler.start([tiler.steps[loop] for loop in tiler.reduced])
    return tiler.finish(build_sequential_loops(tiler.rewriter, loops, partials, body))


def tile_reduction_to_forall(
    op: Op, sizes: Sequence[int] = (), *, num_threads: Sequence[int] = ()
) -> PartialReduction | Declined:
    """Tiles with `scf.forall`, with a partial result for each thread along the reduction loops."""
    if sizes and num_threads:
        raise op.error("can't be tiled both by sizes and by numbers of threads")
    if isinstance(op, ArgCompareOp) and not num_threads:
        split = tile_arg_compare(op, sizes)
        return (
            split
            if isinstance(split, Declined)
            else PartialReduction(split.starts, split.part, [split.merge], [split.loop])
        )
    tiler = _partial_tiler(op, num_threads or sizes)
    if isinstance(tiler, Declined):
        return tiler
    builder, extents, steps = tiler.rewriter, tiler.extents, tiler.steps
    counts = {k: v if num_threads else affine.ceil_divide(builder, extents[k], v) for k, v in steps.items()}
    partials, rank = tiler.start([counts[loop] for loop in tiler.reduced]), len(steps)
    upper, strides = (
        ([*counts.values()], [1] * rank) if num_threads else ([extents[k] for k in steps], [*steps.values()])
    )
    forall = builder.insert(scf.ForallOp([0] * rank, upper, strides, partials))
    with builder.inside(forall.body):
        pairs = zip(steps, forall.inductions, strict=True)
        at = {loop: i if num_threads else affine.floor_divide(builder, i, steps[loop]) for loop, i in pairs}
        span_at = span_of_thread if num_threads else span_of_tile
        tile = {loop: span_at(builder, at[loop], extents[loop], step) for loop, step in steps.items()}
        added = [Span(at[loop], 1) for loop in tiler.reduced]
        fill_parallel_loop(builder, forall, tile, lambda _, outs: tiler.tile(tile, outs, added, keeps_axes=False))
    return tiler.finish(forall.results)
