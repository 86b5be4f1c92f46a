"""Splits a long reduction into parts that threads can share, and a short one over the parts' results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tensorc.analysis.reductions import reduction_combiner
from tensorc.analysis.structured import only_asserts
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.linalg import PARALLEL, REDUCTION, FillOp, StructuredOp, as_generic, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.reduction_parts import choose_parts
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule


def why_not_splittable(op: StructuredOp) -> Declined | None:
    if not op.reduction_loops or not only_asserts(op):
        return Declined("not a reduction on tensors")
    if not all(reduction_combiner(op, init) for init in range(len(op.inits))):
        return Declined("an init is not reduced by one associative and commutative op")
    if not all(map.is_projected_permutation and map.dims == set(op.parallel_loops) for map in op.init_maps):
        return Declined("an init is not indexed by just the parallel loops")
    return None


def split_reduction(op: StructuredOp, loop: int, length: int, rewriter: Rewriter) -> Declined | None:
    """Gives each part `length` trips of a loop of an op that is splittable."""
    is_window = any(loop in index.dims and index.dim is None for map in op.input_maps for index in map.results)
    if op.static_extents[loop] == DYNAMIC and is_window:
        return Declined("a loop of unknown extent is part of a window, whose rest would have no affine map")
    combiners = [combiner for init in range(len(op.inits)) if (combiner := reduction_combiner(op, init))]
    extent = op.extents(rewriter)[loop]
    count = affine.floor_divide(rewriter, extent, length)
    covered = affine.multiply(rewriter, count, length)
    partials = _reduce_parts(rewriter, op, combiners, loop, count, length)
    results = [_merge(rewriter, *each) for each in zip(partials, op.inits, combiners, strict=True)]
    if covered != extent:
        results = _reduce_rest(rewriter, op, results, loop, covered, affine.subtract(rewriter, extent, covered))
    rewriter.replace(op, results)
    return None


def _reduce_parts(
    rewriter: Rewriter, op: StructuredOp, combiners: Sequence[Combiner], loop: int, count: Size, length: int
) -> list[Value]:
    """The same op under a new outermost loop over the parts, with a result for each."""
    part, loops = dim(0), [dim(old + 1) for old in range(op.num_loops)]
    within = loops[loop]
    loops[loop] = part * length + within
    operands, maps = [], []
    for value, map in zip(op.inputs, op.input_maps, strict=True):
        operands.append(_cut_into_parts(rewriter, value, map, loop, count, length))
        split = ([part, within] if result.dim == loop else [result.substitute(loops)] for result in map.results)
        maps.append([result for results in split for result in results])
    for init, map, combiner in zip(op.inits, op.init_maps, combiners, strict=True):
        element = init.type.element
        empty = rewriter.emit(tensor.EmptyOp([count, *sizes_of(rewriter, init)], element))
        operands.append(rewriter.emit(FillOp(arith.constant(rewriter, combiner.identity(element), element), empty)))
        maps.append([part, *(result.substitute(loops) for result in map.results)])
    iterators = [PARALLEL, *op.iterator_types]

    def old_index(old: int) -> Size:
        return affine.apply(rewriter, loops[old], [loop_index(rewriter, new) for new in range(len(iterators))])

    parts = _copy_of(rewriter, op, operands, maps, iterators, old_index)
    set_schedule(parts, over_loops(schedule_of(op), [None, *range(op.num_loops)]))
    return parts.results


def _cut_into_parts(rewriter: Rewriter, value: Value, map: AffineMap, loop: int, count: Size, length: int) -> Value:
    if loop not in map.positions:
        return value
    value = _slice_along(rewriter, value, map, loop, 0, affine.multiply(rewriter, count, length))
    sizes: list[Size] = []
    groups = []
    for size, position in zip(sizes_of(rewriter, value), map.positions, strict=True):
        split = [count, length] if position == loop else [size]
        groups.append(range(len(sizes), len(sizes) + len(split)))
        sizes += split
    return rewriter.emit(tensor.ExpandShapeOp(value, groups, sizes))


def _merge(rewriter: Rewriter, partial: Value, init: Value, combiner: Combiner) -> Value:
    """Only here does the init come in, so it counts once."""
    rank = partial.type.rank
    maps = [AffineMap.identity(rank), AffineMap.projection(rank, range(1, rank))]
    iterators = [REDUCTION, *[PARALLEL] * (rank - 1)]
    return build_generic(
        rewriter, [partial], [init], maps, iterators, lambda part, total: [rewriter.emit(combiner.op(total, part))]
    ).result


def _reduce_rest(
    rewriter: Rewriter, op: StructuredOp, inits: Sequence[Value], loop: int, start: Size, length: Size
) -> list[Value]:
    """The same op on the trips of `loop` that the parts left over."""
    inputs = [
        _slice_along(rewriter, *access, loop, start, length) for access in zip(op.inputs, op.input_maps, strict=True)
    ]
    shift = start if isinstance(start, int) else 0  # Only a static loop is part of a window.
    shifted = [dim(old) + (shift if old == loop else 0) for old in range(op.num_loops)]
    maps = [[r if r.dim == loop else r.substitute(shifted) for r in map.results] for map in op.indexing_maps]

    def old_index(old: int) -> Size:
        return affine.add(rewriter, loop_index(rewriter, old), start if old == loop else 0)

    return _copy_of(rewriter, op, [*inputs, *inits], maps, op.iterator_types, old_index).results


def _slice_along(rewriter: Rewriter, value: Value, map: AffineMap, loop: int, start: Size, length: Size) -> Value:
    if loop not in map.positions:
        return value
    axes = list(zip(map.positions, sizes_of(rewriter, value), strict=True))
    slice = Slice.of([start if at == loop else 0 for at, _ in axes], [length if at == loop else n for at, n in axes])
    return rewriter.emit(tensor.ExtractSliceOp(value, slice))


def _copy_of(
    rewriter: Rewriter,
    op: StructuredOp,
    operands: Sequence[Value],
    results: Sequence[Sequence[AffineExpr]],
    iterators: Sequence[str],
    old_index: Callable[[int], Size],
) -> StructuredOp:
    donor = rewriter.insert(as_generic(op))
    maps = [AffineMap(len(iterators), each) for each in results]
    copy = rebuild_with_loops(rewriter, donor, operands, maps, iterators, old_index)
    rewriter.erase(donor)
    return copy


@pattern
def split_long_reduction(op: StructuredOp, rewriter: Rewriter, *, part_size: int, most_results: int) -> Declined | None:
    """reduce(x, init) -> reduce(rest of x, reduce(reduce each part of x from the identity, init))"""
    if declined := why_not_splittable(op):
        return declined
    machine = machine_of(op)
    parts = choose_parts(Nest.of(op, machine), part_size or machine.reduction_part, most_results)
    return parts if isinstance(parts, Declined) else split_reduction(op, parts.loop, parts.length, rewriter)


@dataclass(frozen=True)
class SplitReduction(Pass, name="split-reduction", anchor=Op, aliases=["iree-dispatch-creation-split-reduction-ops"]):
    """Splits each long reduction that has few results into a parallel reduction of parts, and a final one."""

    part_size: int = option(
        0, help="About how many elements each part reduces into one. 0 takes the target's `reduction_part`."
    )
    most_results: int = option(16, help="Leave a reduction with more results than this, which threads can share.")

    def run(self, op: Op) -> None:
        apply_once(op, [split_long_reduction.bind(part_size=self.part_size, most_results=self.most_results)])
