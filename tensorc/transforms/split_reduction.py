"""Splits a long reduction into parts that threads can share, and a short one over the parts' results.

The size of a part follows from the op alone, so the result doesn't depend on the number of threads.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.reductions import reduction_combiner
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.combiners import Combiner
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import PARALLEL, REDUCTION, FillOp, StructuredOp, as_generic, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC, static_product
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops
from tensorc.transforms.structured_analysis import element_stride, is_weight, only_asserts, planned_extents
from tensorc.transforms.tiling.streaming import is_streaming

_LEAST_PARTS = 8
# A part of a contraction has this many times fewer steps than `part_size`, and at most as many results as steps.
_PRODUCT_SHARE = 16
_LEAST_ROWS_OF_A_PART = 64
_ROWS_OF_A_CACHED_STRIP = 1024


@pattern
def split_reduction(op: StructuredOp, rewriter: Rewriter, *, part_size: int, most_results: int) -> Declined | None:
    """reduce(x, init) -> reduce(rest of x, reduce(reduce each part of x from the identity, init))"""
    if not op.reduction_loops or not only_asserts(op) or is_configured(op):
        return Declined("not a reduction on tensors that is free of a lowering_config")
    combiners = [combiner for init in range(len(op.inits)) if (combiner := reduction_combiner(op, init))]
    if len(combiners) != len(op.inits):
        return Declined("an init is not reduced by one associative and commutative op")
    if not all(map.is_projected_permutation and map.dims == set(op.parallel_loops) for map in op.init_maps):
        return Declined("an init is not indexed by just the parallel loops")
    extents = op.static_extents
    is_across_rows = _is_tall_and_narrow(op, part_size) or _is_deep_product(op, part_size)
    if not (0 < static_product([extents[loop] for loop in op.parallel_loops]) <= most_results or is_across_rows):
        return Declined("the parallel loops may be work enough")
    loop = max(op.reduction_loops, key=lambda loop: math.inf if extents[loop] == DYNAMIC else extents[loop])
    if extents[loop] == DYNAMIC and any(loop in r.dims and r.dim is None for m in op.input_maps for r in m.results):
        return Declined("a loop of unknown extent is part of a window, whose rest would have no affine map")
    length = _part_length(op, loop, _part_size_across_rows(op, part_size) if is_across_rows else part_size)
    if extents[loop] != DYNAMIC and extents[loop] < 2 * length:
        return Declined("the reduction is too short for two parts")

    extent = op.extents(rewriter)[loop]
    count = affine.floor_divide(rewriter, extent, length)
    covered = affine.multiply(rewriter, count, length)
    partials = _reduce_parts(rewriter, op, combiners, loop, count, length)
    results = [_merge(rewriter, *each) for each in zip(partials, op.inits, combiners, strict=True)]
    if covered != extent:
        results = _reduce_rest(rewriter, op, results, loop, covered, affine.subtract(rewriter, extent, covered))
    rewriter.replace(op, results)
    return None


def _is_tall_and_narrow(op: StructuredOp, part_size: int) -> bool:
    """Whether the op reduces many rows into one that is too short to share out: each task would read a thin strip."""
    extents = planned_extents(op)
    loops = [loop for loop in op.parallel_loops if op.static_extents[loop] != 1]
    whole = [index for index, map in enumerate(op.input_maps) if map.is_permutation and op.reads(index)]
    if len(loops) != 1 or not whole or not is_streaming(op) or 0 in op.static_extents:
        return False
    if any(element_stride(op, index, loops[0]) != 1 for index in whole):
        return False
    # A strip that stays in the cache serves every op that reads it, which is worth more than long runs.
    rows = math.prod(extents[loop] for loop in op.reduction_loops)
    values = [op.operands[index] for index in whole]
    is_shared = any(v.defined_by(StructuredOp) or sum(isinstance(u, StructuredOp) for u in v.users) > 1 for v in values)
    if is_shared and rows <= _ROWS_OF_A_CACHED_STRIP:
        return False
    return extents[loops[0]] <= part_size // 2 and rows * extents[loops[0]] >= _LEAST_PARTS * part_size


def _is_deep_product(op: StructuredOp, part_size: int) -> bool:
    """Whether the op multiplies run-time matrices into a small result. Tasks that share that out each read all."""
    extents = op.static_extents
    if not is_contraction(op) or DYNAMIC in extents or not all(m.is_projected_permutation for m in op.input_maps):
        return False
    if any(is_weight(value) or value.type.element_bytes < 4 for value in op.inputs):
        return False
    results, steps = (math.prod(extents[loop] for loop in loops) for loops in (op.parallel_loops, op.reduction_loops))
    return 0 < results <= part_size // _PRODUCT_SHARE and steps >= part_size // 2


def _part_size_across_rows(op: StructuredOp, part_size: int) -> int:
    """Enough rows that merging the parts costs little beside reading them."""
    if is_contraction(op):
        return max(part_size // _PRODUCT_SHARE, 1)
    results = math.prod(planned_extents(op)[loop] for loop in op.parallel_loops)
    return max(min(_LEAST_ROWS_OF_A_PART, part_size), part_size // results)


def _part_length(op: StructuredOp, loop: int, part_size: int) -> int:
    """How many trips of `loop` make a part: up to twice as many as `part_size` asks for, if that leaves no rest."""
    extents, extent = planned_extents(op), op.static_extents[loop]
    inner_points = math.prod(extents[other] for other in op.reduction_loops if other != loop)
    least = max(1, -(-part_size // max(inner_points, 1)))
    return next((length for length in range(least, min(2 * least, extent // 2 + 1)) if extent % length == 0), least)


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

    return _copy_of(rewriter, op, operands, maps, iterators, old_index)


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

    return _copy_of(rewriter, op, [*inputs, *inits], maps, op.iterator_types, old_index)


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
) -> list[Value]:
    donor = rewriter.insert(as_generic(op))
    maps = [AffineMap(len(iterators), each) for each in results]
    copy = rebuild_with_loops(rewriter, donor, operands, maps, iterators, old_index)
    rewriter.erase(donor)
    return copy.results
