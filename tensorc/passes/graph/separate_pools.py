"""Pools along one axis after another, where that takes fewer loads than whole windows do."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.analysis.integers.queries import is_positive
from tensorc.analysis.pools import PoolWindow, pool_windows
from tensorc.analysis.reductions import reduction_combiner
from tensorc.analysis.structured import planned_extents
from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import PARALLEL, REDUCTION, FillOp, GenericOp, build_generic
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.dispatchable import is_dispatch_function
from tensorc.transforms.tiling.schedule import Schedule, schedule_of


@pattern(outcome="separated")
def separate_pool(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """pool(x, height x width) -> pool(pool(x, height), width)"""
    windows = pool_windows(op)
    if len(windows) < 2:
        return Declined("the op is not a pool along several axes")
    if schedule_of(op) != Schedule() or any(op.static_extents[window.tap] == DYNAMIC for window in windows):
        return Declined("the pool has a schedule, or its window an unknown size")
    if not all(inner.is_speculatable for inner in op.body.without_terminator()):
        return Declined("the body may fail, and would also see the elements between the windows")
    if not _saves_loads(op, windows):
        return Declined("the windows overlap too little to repay a second pass")
    if any(op.static_extents[window.position] == DYNAMIC for window in windows[1:]) and not _fits(op, windows[0]):
        return Declined("an empty result may have more rows than its image, which the first pass would read")
    rewriter.replace(op, _along_the_rest(op, windows, _along_first(op, windows[0], rewriter), rewriter))
    return None


def _saves_loads(op: GenericOp, windows: list[PoolWindow]) -> bool:
    """Compares the vectors that are loaded and stored for each one of the result."""
    (first, *others), extents, indices = windows, planned_extents(op), op.input_maps[0].results
    ranges = [(0, max(extent, 1) - 1) for extent in extents]
    spans = (indices[window.axis].bounds(ranges) for window in others)
    columns = math.prod(high - low + 1 for low, high in spans)
    positions = math.prod(extents[window.position] for window in others)
    # Lanes that lie apart are picked from as many times more vectors.
    stride = indices[-1].coefficient(others[-1].position) or 1
    taps, rest = extents[first.tap], stride * math.prod(extents[window.tap] for window in others)
    return (taps + 1) * columns + rest * positions < taps * rest * positions


def _fits(op: GenericOp, window: PoolWindow) -> bool:
    """Whether the windows along one axis provably lie in the image. The op promises that only if all its loops run."""
    index = op.input_maps[0].results[window.axis]
    stride, reach = index.coefficient(window.position), index.coefficient(window.tap)
    if min(stride, reach, index.constant) < 0:
        return False
    last = (dim(1) - 1) * stride + (op.static_extents[window.tap] - 1) * reach + index.constant
    scratch = Block([])
    builder = Builder(scratch)
    sizes = [size_of(builder, *axis) for axis in ((op.inputs[0], window.axis), op.loop_axes(window.position)[0])]
    fits = is_positive(affine.apply(builder, dim(0) - last, sizes))
    for each in reversed(list(scratch)):
        each.erase()
    return fits


def _along_first(op: GenericOp, window: PoolWindow, rewriter: Rewriter) -> Value:
    """The image with each window along one axis reduced by the op's own body. Its loops are the axes and the taps."""
    image, element, combiner = op.inputs[0], op.result.type.element, reduction_combiner(op, 0)
    assert combiner is not None
    rank, sizes = image.type.rank, sizes_of(rewriter, image)
    sizes[window.axis] = op.extents(rewriter)[window.position]
    empty = rewriter.emit(tensor.EmptyOp(sizes, element))
    init = rewriter.emit(FillOp(arith.constant(rewriter, combiner.identity(element), element), empty))
    loops = [dim(window.axis if loop == window.position else rank) for loop in range(op.num_loops)]
    read = [*map(dim, range(rank))]
    read[window.axis] = op.input_maps[0].results[window.axis].substitute(loops)
    maps = [AffineMap(rank + 1, each) for each in (read, [dim(rank)], map(dim, range(rank)))]

    def body(pixel: Value, _: Value, total: Value) -> list[Value]:
        known = {op.body.arguments[0]: pixel, op.body.arguments[-1]: total}
        for inner in op.body.without_terminator():
            rewriter.insert(inner.clone(known))
        return [known[op.yielded[0]]]

    inputs = [image, _window_shape(op, [window], rewriter)]
    return build_generic(rewriter, inputs, [init], maps, [*[PARALLEL] * rank, REDUCTION], body).result


def _along_the_rest(op: GenericOp, windows: list[PoolWindow], partial: Value, rewriter: Rewriter) -> GenericOp:
    (first, *others), combiner = windows, reduction_combiner(op, 0)
    assert combiner is not None
    kept = [loop for loop in range(op.num_loops) if loop != first.tap]
    loops = AffineMap(
        len(kept), [dim(kept.index(loop)) if loop in kept else as_expr(0) for loop in range(op.num_loops)]
    )
    read = list(op.input_maps[0].results)
    read[first.axis] = dim(first.position)
    taps = AffineMap.projection(op.num_loops, [window.tap for window in others])
    return build_generic(
        rewriter,
        [partial, _window_shape(op, others, rewriter)],
        op.inits,
        [each.compose(loops) for each in (AffineMap(op.num_loops, read), taps, op.init_maps[0])],
        [op.iterators[loop] for loop in kept],
        lambda part, _, total: [rewriter.emit(combiner.op(total, part))],
    )


def _window_shape(op: GenericOp, windows: list[PoolWindow], rewriter: Rewriter) -> Value:
    """An operand that only gives the taps their extents."""
    return rewriter.emit(tensor.EmptyOp([op.static_extents[each.tap] for each in windows], op.result.type.element))


@dataclass(frozen=True)
class SeparatePools(Pass, name="separate-pools", anchor=FunctionLike):
    """Splits a pool over several axes into one pass along each, where its windows overlap or its lanes lie apart."""

    def run(self, function: FunctionLike) -> None:
        may_remain = not is_dispatch_function(function)
        while may_remain:
            # Each round takes one axis off every pool.
            may_remain = apply_once(function, [separate_pool])
