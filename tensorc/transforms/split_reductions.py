"""Splits a reduction into parts that threads can share, and a short one over the parts' results."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PARALLEL, StructuredOp, as_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, spell_size
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.loops import loop_index, rebuild_with_loops
from tensorc.transforms.tiling.partials import PartialReduction, combiners_of, identities, merge, why_not_splittable
from tensorc.transforms.tiling.rescheduling import over_loops
from tensorc.transforms.tiling.schedule import schedule_of, set_schedule


def split_reduction(op: Op, parts: int, *, axis: int = 0, interleaved: bool = False) -> PartialReduction | Declined:
    """Splits an op's one reduction loop into this many parts, whose results lie along a new `axis`.

    A part takes consecutive trips, or if `interleaved` every so many of them.
    """
    if declined := why_not_splittable(op):
        return declined
    assert isinstance(op, StructuredOp)
    if parts <= 1:
        return Declined("split ratio needs to be greater than 1")
    if len(op.reduction_loops) != 1:
        return Declined("needs a single reduction dimension")
    extent = op.static_extents[op.reduction_loops[0]]
    if extent <= 0 or extent % parts:
        return Declined(
            f"Reduction dimension not divisible by split ratio: its extent is {spell_size(extent)},"
            f" and the ratio {parts}"
        )
    if not 0 <= axis <= min(init.type.rank for init in op.inits):
        return Declined("Insert dimension position too large compared to intermediate tensor size")
    return split_into_parts(op, op.reduction_loops[0], extent // parts, Rewriter().before(op), axis, interleaved)


def split_into_parts(
    op: StructuredOp, loop: int, length: int, rewriter: Rewriter, axis: int = 0, interleaved: bool = False
) -> PartialReduction | Declined:
    """Gives each part `length` trips of a loop of an op that is splittable."""
    is_window = any(loop in index.dims and index.dim is None for map in op.input_maps for index in map.results)
    if op.static_extents[loop] == DYNAMIC and is_window:
        return Declined("a loop of unknown extent is part of a window, whose rest would have no affine map")
    extent = op.extents(rewriter)[loop]
    count = affine.floor_divide(rewriter, extent, length)
    covered = affine.multiply(rewriter, count, length)
    pairs = list(zip(op.inits, combiners_of(op), strict=True))
    parts = _reduce_parts(rewriter, op, loop, count, length, axis, interleaved)
    fills = [fill for init in parts.inits if (fill := init.defining_op)]
    merges: list[Op] = [merge(rewriter, each, *pair, [axis]) for each, pair in zip(parts.results, pairs, strict=True)]
    results = [each.result for each in merges]
    if covered != extent:
        results = _reduce_rest(rewriter, op, results, loop, covered, affine.subtract(rewriter, extent, covered))
    rewriter.replace(op, results)
    return PartialReduction(fills, parts, merges, [])


def _reduce_parts(
    rewriter: Rewriter, op: StructuredOp, loop: int, count: Size, length: int, axis: int, interleaved: bool
) -> StructuredOp:
    """The same op with a new loop over the parts: at `axis`, as in the results, or if interleaved inside `loop`."""
    at = loop + 1 if interleaved else axis
    part, loops = dim(at), [dim(old + (old >= at)) for old in range(op.num_loops)]
    pair, sizes = ([loops[loop], part], [length, count]) if interleaved else ([part, loops[loop]], [count, length])
    assert isinstance(sizes[1], int)
    loops[loop] = pair[0] * sizes[1] + pair[1]
    operands, maps = [], []
    for value, map in zip(op.inputs, op.input_maps, strict=True):
        operands.append(_cut_into_parts(rewriter, value, map, loop, sizes[0], sizes[1]))
        split = (pair if result.dim == loop else [result.substitute(loops)] for result in map.results)
        maps.append([result for results in split for result in results])
    for init, map, combiner in zip(op.inits, op.init_maps, combiners_of(op), strict=True):
        operands.append(identities(rewriter, init, combiner, [count], axis).result)
        results = [result.substitute(loops) for result in map.results]
        maps.append([*results[:axis], part, *results[axis:]])
    iterators = [*op.iterator_types[:at], PARALLEL, *op.iterator_types[at:]]

    def old_index(old: int) -> Size:
        return affine.apply(rewriter, loops[old], [loop_index(rewriter, new) for new in range(len(iterators))])

    parts = _copy_of(rewriter, op, operands, maps, iterators, old_index)
    set_schedule(parts, over_loops(schedule_of(op), [*range(at), None, *range(at, op.num_loops)]))
    return parts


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
