"""Computes a transposed convolution as plain convolutions of the image itself, one for each run of phases.

Each window's axis of the result is split into periods and phases. A part is one run on each window: it has a filter of
just the taps that it uses, and fills its phases of every period.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PARALLEL, FillOp, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim
from tensorc.ir.operation import Size, Value
from tensorc.passes.graph.split_transposed_convolutions.matching import (
    SpreadWindow,
    TransposedConvolution,
    match_transposed_convolution,
    spread_of,
)
from tensorc.passes.graph.split_transposed_convolutions.phases import Run
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import drop_axes

Part = dict[SpreadWindow, Run]


@pattern(outcome="split into phases")
def split_into_phases(op: GenericOp, rewriter: Rewriter, *, most_parts: int) -> Declined | None:
    """conv(spread(x), w) -> interleave(conv(x, w[taps of phase 0]), conv(x, w[taps of phase 1]), ...)"""
    spreads = [(index, spread) for index, value in enumerate(op.inputs) if (spread := spread_of(value))]
    if len(spreads) != 1 or not op.reduction_loops:
        return Declined("the op doesn't reduce an image that a strided insert has spread out")
    found = match_transposed_convolution(op, *spreads[0])
    if isinstance(found, Declined):
        return found
    runs = [window.axis.runs() for window in found.windows]
    if (count := math.prod(map(len, runs))) > most_parts:
        return Declined(f"it would take {count} convolutions, and at most {most_parts} are worth compiling")
    parts = [dict(zip(found.windows, choice, strict=True)) for choice in product(*runs)]
    producers = [value.defining_op for value in op.operands]
    rewriter.replace(op, _Splitter(found, rewriter).build(parts))
    rewriter.erase_if_dead(*producers)
    return None


class _Loops(NamedTuple):
    """The loops of a part. None of those that the split makes has an extent of 1."""

    iterators: list[str]
    of_old: list[AffineExpr]
    """For each old loop its new one, or 0. That of a window's position runs over the periods."""
    phases: dict[int, int]
    """For a window's position, the loop over the run's phases."""

    def map(self, indices: Sequence[AffineExpr]) -> AffineMap:
        return AffineMap(len(self.iterators), indices)


class _Splitter:
    def __init__(self, found: TransposedConvolution, rewriter: Rewriter) -> None:
        self.found, self.op, self.rewriter = found, found.op, rewriter
        self.result_loops = self.op.init_maps[0].projected_dims
        self.periods = {window.position: window.axis.period for window in found.windows}
        self.result_sizes = sizes_of(rewriter, self.op.inits[0])
        # A last period that the result only starts is computed whole, and cropped.
        self.extents = {
            loop: affine.ceil_divide(rewriter, size, self.periods.get(loop, 1))
            for loop, size in zip(self.result_loops, self.result_sizes, strict=True)
        }

    def build(self, parts: Sequence[Part]) -> Value:
        rewriter, axes = self.rewriter, self._split_axes()
        padded, low = self._padded_image([part for part in parts if _has_taps(part)])
        sizes = [self.periods[loop] if is_phase else self.extents[loop] for loop, is_phase in axes]
        whole = rewriter.emit(tensor.EmptyOp(sizes, self.op.result.type.element))
        for part in parts:
            runs = {window.position: run for window, run in part.items()}
            place = Slice.of(
                [runs[loop].first_phase if is_phase else 0 for loop, is_phase in axes],
                [runs[loop].phases if is_phase else self.extents[loop] for loop, is_phase in axes],
            )
            kept = [axis for axis, (loop, is_phase) in enumerate(axes) if not is_phase or runs[loop].phases > 1]
            # Starting from its own place keeps a part's bias from being merged with the others' into one in memory.
            target = rewriter.emit(tensor.ExtractSliceOp(whole, place, [place.shape[axis] for axis in kept]))
            value = self._started(target, [axes[axis] for axis in kept])
            if _has_taps(part):
                value = self._convolved(part, padded, low, value)
            whole = rewriter.emit(tensor.InsertSliceOp(value, whole, place))
        groups = [[axis for axis, (owner, _) in enumerate(axes) if owner == loop] for loop in self.result_loops]
        if len(groups) < len(axes):
            whole = rewriter.emit(tensor.CollapseShapeOp(whole, groups))
        cropped = rewriter.emit(tensor.ExtractSliceOp(whole, Slice.whole(self.result_sizes)))
        return tensor.cast(rewriter, cropped, self.op.result.type)

    def _split_axes(self) -> list[tuple[int, bool]]:
        """For each axis of the split result, the old loop along it and whether it holds that loop's phases."""
        pairs = product(self.result_loops, (False, True))
        return [(loop, is_phase) for loop, is_phase in pairs if not is_phase or self.periods.get(loop, 1) > 1]

    def _span(self, window: SpreadWindow, run: Run) -> Size:
        """How many elements of the image lie from the first to the last that a run reads."""
        last = (dim(0) - 1) * window.axis.elements_a_period + (run.taps - 1) * window.axis.elements_a_tap
        span = affine.apply(self.rewriter, last + 1, [self.extents[window.position]])
        return self._at_least_zero(span) if window.axis.elements_a_period > 1 else span

    def _at_least_zero(self, size: Size) -> Size:
        return affine.maximum(self.rewriter, size, 0)

    def _padded_image(self, parts: Sequence[Part]) -> tuple[Value, list[int]]:
        """The image with a border that serves every part, and that border's width before each axis."""
        rewriter, spread = self.rewriter, self.found.spread
        image = drop_axes(rewriter, spread.image, set(range(spread.image.type.rank)).difference(spread.kept_axes))
        sizes, low = sizes_of(rewriter, image), [0] * image.type.rank
        high: list[Size] = list(low)
        for window in self.found.windows if parts else ():
            axis, runs = window.image_axis, dict.fromkeys(part[window] for part in parts)
            low[axis] = max(0, *(-run.first_element for run in runs))
            ends = (affine.add(rewriter, run.first_element, self._span(window, run)) for run in runs)
            high[axis] = affine.maximum(rewriter, 0, *(affine.subtract(rewriter, end, sizes[axis]) for end in ends))
        return rewriter.emit(tensor.PadOp(image, low, high, spread.background)), low

    def _started(self, target: Value, axes: Sequence[tuple[int, bool]]) -> Value:
        """The init's value, in a part's shape."""
        start = self.found.start
        if isinstance(start, FillOp):
            return self.rewriter.emit(FillOp(start.value, target))
        places = AffineMap.projection(len(axes), (axes.index((loop, False)) for loop in self.result_loops))
        old_loops = start.init_maps[0].inverse().compose(places)
        maps = [*(map.compose(old_loops) for map in start.input_maps), AffineMap.identity(len(axes))]
        return self.rewriter.emit(
            GenericOp(start.inputs, [target], maps, [PARALLEL] * len(axes), start.regions[0].clone())
        )

    def _loops(self, part: Part) -> _Loops:
        loops = _Loops([], [], {})
        lone_taps = {window.tap for window, run in part.items() if run.taps == 1}
        phased = {window.position for window, run in part.items() if run.phases > 1}
        for old, kind in enumerate(self.op.iterators):
            loops.of_old.append(as_expr(0) if old in lone_taps else dim(len(loops.iterators)))
            if old not in lone_taps:
                loops.iterators.append(kind)
            if old in phased:
                loops.phases[old] = len(loops.iterators)
                loops.iterators.append(PARALLEL)
        return loops

    def _convolved(self, part: Part, padded: Value, low: Sequence[int], init: Value) -> Value:
        loops = self._loops(part)
        accesses = [
            self._image_part(part, loops, padded, low)
            if operand == self.found.image_operand
            else self._filter_part(part, loops, operand)
            for operand in range(self.op.num_inputs)
        ]
        written: list[AffineExpr] = []
        for loop in self.result_loops:
            written += [loops.of_old[loop], dim(loops.phases[loop])] if loop in loops.phases else [loops.of_old[loop]]
        inputs, maps = [value for value, _ in accesses], [*(map for _, map in accesses), loops.map(written)]
        return self.rewriter.emit(GenericOp(inputs, [init], maps, loops.iterators, self.op.regions[0].clone()))

    def _image_part(self, part: Part, loops: _Loops, padded: Value, low: Sequence[int]) -> tuple[Value, AffineMap]:
        offsets, sizes = [0] * len(low), sizes_of(self.rewriter, padded)
        indices = [index.substitute(loops.of_old) for index in self.op.maps[self.found.image_operand].results]
        for window, run in part.items():
            axis, tap = window.image_axis, as_expr(0) if window.tap is None else loops.of_old[window.tap]
            offsets[axis], sizes[axis] = low[axis] + run.first_element, self._span(window, run)
            period = loops.of_old[window.position]
            indices[axis] = period * window.axis.elements_a_period + tap * window.axis.elements_a_tap
        return self.rewriter.emit(tensor.ExtractSliceOp(padded, Slice.of(offsets, sizes))), loops.map(indices)

    def _filter_part(self, part: Part, loops: _Loops, operand: int) -> tuple[Value, AffineMap]:
        """A copy of the taps that the part uses, with a leading axis for the phases of each run that has several."""
        value, old_loops = self.op.inputs[operand], self.op.maps[operand].projected_dims
        windows = {window.tap: window for window in part if window.tap in old_loops}
        if not windows:
            return value, self.op.maps[operand].compose(loops.map(loops.of_old))
        sizes: dict[AffineExpr, Size] = {
            dim(loops.phases[window.position]): part[window].phases
            for window in windows.values()
            if window.position in loops.phases
        }
        indices = []
        for loop, size in zip(old_loops, sizes_of(self.rewriter, value), strict=True):
            index = own = loops.of_old[loop]
            if window := windows.get(loop):
                phase = dim(loops.phases[window.position]) if window.position in loops.phases else as_expr(0)
                size = part[window].taps
                index = own * window.axis.tap_step + phase * window.axis.tap_shift + part[window].first_tap
            indices.append(index)
            if not own.is_constant:
                sizes[own] = size
        map, rank = loops.map(list(sizes)), len(sizes)
        in_copy = [dim(map.positions.index(loop)) if loop in map.dims else as_expr(0) for loop in range(map.num_dims)]
        maps = [AffineMap(rank, (index.substitute(in_copy) for index in indices)), AffineMap.identity(rank)]
        empty = self.rewriter.emit(tensor.EmptyOp(list(sizes.values()), value.type.element))
        return build_generic(self.rewriter, [value], [empty], maps, [PARALLEL] * rank, lambda x, _: [x]).result, map


def _has_taps(part: Part) -> bool:
    return all(run.taps for run in part.values())
