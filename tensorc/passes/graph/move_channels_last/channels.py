"""Finds the channel axes of a convolutional network, and the tensors that gain from having them last."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.pools import pool_windows
from tensorc.analysis.structured import planned_extents
from tensorc.dialects import tensor
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32
from tensorc.target.machine import Machine
from tensorc.transforms.convolutions import windows_of
from tensorc.transforms.layouts.permutation import is_made_for_each_use, tied_values

Axis = tuple[Value, int]
Loop = tuple[GenericOp, int]


class Channels:
    """A filter's loops that are no window are channels, and so is every loop and axis that is tied to one."""

    def __init__(self, function: Op) -> None:
        self._loops: defaultdict[GenericOp, set[int]] = defaultdict(set)
        self._axes: defaultdict[Value, set[int]] = defaultdict(set)
        pending: list[Axis] = []
        for op in function.find(GenericOp):
            if is_contraction(op) and (windows := windows_of(op)):
                for loop in op.input_maps[1].dims.difference(*windows):
                    pending += self._mark_loop(op, loop)
            elif (moved := _loop_moved_from_last(op)) is not None:
                pending += self._mark_loop(op, moved)
        while pending:
            value, axis = pending.pop()
            if axis not in self._axes[value] and not is_made_for_each_use(value):
                self._axes[value].add(axis)
                pending += ((other, axis) for other in tied_values(value))
                for op, loop in list(_loops_along(value, axis)):
                    pending += self._mark_loop(op, loop)

    def loops(self, op: GenericOp) -> set[int]:
        return self._loops.get(op, set())

    def axes(self, value: Value) -> set[int]:
        return self._axes.get(value, set())

    def _mark_loop(self, op: GenericOp, loop: int) -> list[Axis]:
        loops = ({loop} | _mixed_with(op, loop)) - self._loops[op]
        self._loops[op] |= loops
        accesses = zip((*op.operands, *op.results), (*op.maps, *op.init_maps), strict=True)
        indexed = [(value, axis) for value, map in accesses for axis, each in enumerate(map.positions) if each in loops]
        return indexed + [axis for axis, each in _extracted_axes(op) if each in loops]


def _extracted_axes(op: GenericOp) -> Iterator[tuple[Axis, int]]:
    """The axes that the body reads at a loop's own index, as a resize does its channels, each with that loop."""
    for extract in op.find(tensor.ExtractOp):
        for axis, position in enumerate(extract.indices):
            if (index := position.defined_by(IndexOp)) and index.parent is op.body:
                yield (extract.source, axis), index.loop


def _loop_moved_from_last(op: GenericOp) -> int | None:
    """The loop of a pool along the axis that was last until a transpose, which fed the pool's pad."""
    windows, image = pool_windows(op), op.operands[0] if op.operands else None
    pad = image.defined_by(tensor.PadOp) if windows and image else None
    transpose = pad.source.defined_by(GenericOp) if pad else None
    if pad is None or transpose is None or not transpose.is_elementwise:
        return None
    written = transpose.init_maps[pad.source.index].positions
    axes = [written.index(map.positions[-1]) for map in transpose.input_maps if map.is_permutation]
    return op.input_maps[0].positions[axes[0]] if axes and axes[0] < windows[0].axis else None


def _loops_along(value: Value, axis: int) -> Iterator[Loop]:
    accesses = [(user, position) for user, position in value.uses if isinstance(user, GenericOp)]
    if producer := value.defined_by(GenericOp):
        accesses.append((producer, producer.tied_operand(value)))
    for op, position in accesses:
        if (loop := op.maps[position].positions[axis]) is not None:
            yield op, loop
    for op in filter(None, (user.enclosing(GenericOp) for user in value.users)):
        yield from ((op, loop) for each, loop in _extracted_axes(op) if each == (value, axis))


def _mixed_with(op: GenericOp, loop: int) -> frozenset[int]:
    """A filter of one tap has no window: it is the matrix of a product whose other operand has several axes more."""
    if not is_contraction(op):
        return frozenset()
    matrix, image = sorted(op.input_maps[:2], key=lambda map: len(map.results))
    is_filter = len(matrix.results) < len(image.results) and matrix.is_projected_permutation and not windows_of(op)
    return matrix.dims if is_filter and loop in matrix.dims else frozenset()


def channels_last(channel_axes: set[int], rank: int) -> list[int]:
    return sorted(range(rank), key=lambda axis: axis in channel_axes)


def tensors_to_reorder(ops: Sequence[Op], channels: Channels, machine: Machine) -> list[Value]:
    """The results of ops whose lanes are best along the channels, and all that is computed from those."""
    reached: dict[Value, None] = {}
    for op in ops:
        is_source = isinstance(op, GenericOp) and _prefers_channels(op, channels.loops(op))
        if is_source or any(value in reached for value in op.used_values()):
            reached.update(dict.fromkeys(result for result in op.results if channels.axes(result)))
    return [value for value in reached if _fills_a_vector(value, channels, machine)]


def _prefers_channels(op: GenericOp, loops: set[int]) -> bool:
    """Whether the op mixes channels, or goes through a tensor that has them last already."""
    if is_contraction(op):
        return not loops.isdisjoint(op.reduction_loops)
    return any(map.is_permutation and map.num_dims > 1 and map.positions[-1] in loops for map in op.input_maps)


def _fills_a_vector(value: Value, channels: Channels, machine: Machine) -> bool:
    op = value.defined_by(GenericOp)
    if op is None:
        return False
    extents, written = planned_extents(op), op.init_maps[value.index].dims
    # Narrower elements are summed in lanes of 32 bits too.
    lanes = machine.vector_bytes // F32.element_bytes
    return math.prod(extents[loop] for loop in channels.loops(op) & written) >= lanes
