"""Fetches the next block of weights while a contraction rereads the present one.

The first pass over a block would otherwise wait for memory, which then idles during all the later passes. A prefetch
changes no result, so it is enough here to guess at addresses by trying the first trips of each loop.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.analysis.integers.origins import loop_range
from tensorc.analysis.structured import ASSUMED_EXTENT
from tensorc.dialects import affine, arith, memref, scf, vector
from tensorc.dialects.func import FunctionLike
from tensorc.ir.affine import as_expr, dim
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.prefetching import SECOND_LEVEL
from tensorc.transforms.tiling.schedule import PREFETCH

# Guessing an index stops here, which bounds its time and its recursion.
_DEEPEST_GUESS = 8


class _Walk(NamedTuple):
    """One loop around a read, and how many elements the read moves on each of its trips."""

    loop: scf.ForOp
    step: int
    trips: int
    stride: int


@pattern(outcome="prefetched")
def prefetch_next_block(read: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    if read.attributes.get(PREFETCH) != "panels":
        return Declined("the read is not marked for it", is_routine=True)
    del read.attributes[PREFETCH]
    views = _views(read.base)
    root = views[-1].source if views else read.base
    if not isinstance(root.type, MemRefType) or root.defining_op or not root.type.is_static:
        return Declined("the read is not of an argument with a static shape")
    if read.permutation_map.dims != {root.type.rank - 1}:
        return Declined("the argument isn't read one row at a time")
    width, walks = read.output.type.shape[-1], _walks(read, views, root)
    steps, block = list[_Walk](), width
    while walks and walks[-1].stride == block:
        steps.insert(0, walks.pop())
        block *= steps[0].trips
    # Loops between the passes and the steps visit other blocks, each of which gets its own successor.
    passes = [walk for walk in walks if walk.stride == 0]
    count = math.prod(walk.trips for walk in passes)
    if not passes or not steps or block >= root.type.count:
        return Declined("the loops don't reread one contiguous block of several")
    share, line = math.ceil(width / count), LINE_BYTES // root.type.element_bytes
    done = _trip_number(rewriter, [*passes, *steps])
    ahead = dim(0) + block - dim(1) * width + dim(2) * share
    for offset in range(0, share, line):
        last = affine.apply(rewriter, ahead + offset, [read.indices[-1], _trip_number(rewriter, steps), done])
        indices = [*read.indices[:-1], arith.index_value(rewriter, last)]
        rewriter.insert(memref.PrefetchOp(read.base, indices, SECOND_LEVEL))
    return None


def _views(value: Value) -> list[memref.SubViewOp]:
    views = []
    while (view := value.defined_by(memref.SubViewOp)) and not view.drops_axes and view.slice.has_unit_strides:
        views.append(view)
        value = view.source
    return views


def _walks(read: vector.TransferReadOp, views: Sequence[memref.SubViewOp], root: Value) -> list[_Walk]:
    """The sequential loops around the read, outermost first."""
    strides = [math.prod(root.type.shape[axis + 1 :]) for axis in range(root.type.rank)]

    def address(moved: Mapping[Value, int]) -> int:
        places: list[Sequence[Size]] = [read.indices, *(view.offsets for view in views)]
        return sum(
            _guess(index, moved) * stride for place in places for index, stride in zip(place, strides, strict=True)
        )

    walks: list[_Walk] = []
    loop: Op | None = read.parent_op
    while isinstance(loop, scf.ForOp) and (step := arith.constant_int(loop.step)):
        lower = _guess(loop.lower, {})
        trips = math.ceil((_guess(loop.upper, {}) - lower) / step)
        if trips > 1:
            walks.insert(0, _Walk(loop, step, trips, address({loop.induction: lower + step}) - address({})))
        loop = loop.parent_op
    return walks


def _guess(size: Size, moved: Mapping[Value, int], depth: int = _DEEPEST_GUESS) -> int:
    """An index on the first trip of every loop, but for those in `moved`."""
    size = arith.as_size(size)
    if isinstance(size, int):
        return size
    if size in moved:
        return moved[size]
    if depth and (loop := loop_range(size)):
        return _guess(loop[0], moved, depth - 1)
    if not depth or (op := size.defined_by(affine.AffineOp)) is None:
        # An index that each trip works out anew, as a lookup in a table does, must not pass for a fixed one.
        return ASSUMED_EXTENT + sum(size.is_defined_inside(owner) for each in moved if (owner := each.block.parent_op))
    point = [_guess(argument, moved, depth - 1) for argument in op.arguments]
    results: list[int] = op.map.evaluate(point, point[op.map.num_dims :])
    return max(results) if isinstance(op, affine.MaxOp) else min(results)


def _trip_number(rewriter: Rewriter, walks: Sequence[_Walk]) -> Size:
    number, sizes = as_expr(0), list[Size]()
    for walk in walks:
        number = number * walk.trips + (dim(len(sizes)) - dim(len(sizes) + 1)) // walk.step
        sizes += [walk.loop.induction, walk.loop.lower]
    return affine.apply(rewriter, number, sizes)


@dataclass(frozen=True)
class PrefetchWeights(Pass, name="prefetch-weights", anchor=FunctionLike):
    """Where loops reread a block through a read marked `tensorc.prefetch = "panels"`, fetches the next on the way."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_block])
