"""The ops through which threads exchange values."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.gpu import collectives
from tensorc.interpreter.elements import undefined, wrapper
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ops.gpu.threads import check_converged
from tensorc.interpreter.ops.threaded.vectors import identity_of, row_reducer
from tensorc.interpreter.reductions import combine_along
from tensorc.interpreter.registry import Kernel, Role, Trap, interprets_threads, packed
from tensorc.interpreter.threads.accesses import along
from tensorc.interpreter.threads.lockstep import narrowed_frame, run_by, running
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import (
    Stacked,
    classes,
    is_memory,
    narrowed,
    stacked,
)
from tensorc.ir.operation import Op
from tensorc.ir.types import Type

_SOURCES: dict[str, Kernel] = {"xor": np.bitwise_xor, "down": np.add, "up": np.subtract, "idx": lambda lane, at: at}


def _from_lanes(op: Op, threads: Threads, value: Any, sources: Array, is_valid: Any = True) -> Any:
    """Each thread's value is that of a lane of its subgroup, or poison unless that is valid and running."""
    type, size = op.results[0].type, threads.team.launch.subgroup_size
    holders = threads.by_lane(Stacked(threads.positions), -1)[threads.running_subgroups, sources.clip(0, size - 1)]
    is_defined = is_valid & (holders >= 0) & (sources >= 0) & (sources < size)
    if is_defined.all() or is_memory(type):
        return narrowed(value, np.where(is_defined, holders, threads.positions), type)
    array = stacked(value, threads.count)
    return Stacked(np.where(along(is_defined, array.ndim - 1), array[holders], undefined(op, array.shape, type)))


@interprets_threads(collectives.ShuffleOp, role=Role.COLLECTIVE)
def _shuffle(op: collectives.ShuffleOp) -> Kernel:
    source_of = _SOURCES[op.mode]

    def shuffle(frame: Frame, value: Any, offset: Any, width: Any) -> tuple[Any, Any]:
        threads = running(frame)
        sources, widths = source_of(threads.lanes, stacked(offset, threads.count)), stacked(width, threads.count)
        is_valid = (threads.lanes < widths) & (sources >= 0) & (sources < widths)
        return _from_lanes(op, threads, value, sources, is_valid), Stacked(is_valid)

    return shuffle


@interprets_threads(collectives.RotateOp, role=Role.COLLECTIVE)
def _rotate(op: collectives.RotateOp) -> Kernel:
    def rotate(frame: Frame, value: Any) -> tuple[Any, Any]:
        threads = running(frame)
        sources, is_valid = (threads.lanes + op.offset) % op.width, threads.lanes < op.width
        return _from_lanes(op, threads, value, sources, is_valid), Stacked(is_valid)

    return rotate


def _first_lanes(threads: Threads) -> Array:
    return np.asarray(threads.active_lanes.argmax(axis=1)[threads.running_subgroups])


@interprets_threads(collectives.SubgroupBroadcastOp, role=Role.COLLECTIVE)
def _broadcast(op: collectives.SubgroupBroadcastOp) -> Kernel:
    def broadcast(frame: Frame, value: Any, lane: Any = None) -> Any:
        threads = running(frame)
        if lane is None:
            return _from_lanes(op, threads, value, _first_lanes(threads))
        sources, sets = stacked(lane, threads.count), threads.running_subgroups
        disagrees = sources != threads.by_lane(lane)[sets, _first_lanes(threads)]
        return _from_lanes(op, threads, value, sources, ~np.isin(sets, sets[disagrees]))

    return broadcast


@interprets_threads(collectives.BallotOp, role=Role.COLLECTIVE)
def _ballot(op: collectives.BallotOp) -> Kernel:
    wrap = wrapper(op.output.type)

    def ballot(frame: Frame, predicate: Any) -> Any:
        threads = running(frame)
        votes = threads.by_lane(predicate, False)[:, :64].astype(np.uint64)
        words = (votes << np.arange(votes.shape[1], dtype=np.uint64)).sum(axis=1, dtype=np.uint64)
        return Stacked(wrap(words)[threads.running_subgroups])

    return ballot


@interprets_threads(collectives.SubgroupReduceOp, role=Role.COLLECTIVE)
def _subgroup_reduce(op: collectives.SubgroupReduceOp) -> Kernel:
    type, stride = op.output.type, op.cluster_stride
    reduce, identity = row_reducer(op.combiner, type.element), identity_of(op.combiner, type.element)

    def run(frame: Frame, value: Any) -> Stacked:
        threads = running(frame)
        if op.is_uniform:
            check_converged(frame, op, only_subgroups=True)
        lanes = threads.by_lane(value, identity)
        size = op.cluster_size or lanes.shape[1]
        if lanes.shape[1] % (size * stride):
            raise Trap(f"has clusters that span {size * stride} lanes, but a subgroup has {lanes.shape[1]}")
        totals = reduce(np.moveaxis(lanes.reshape(len(lanes), -1, size, stride, *type.shape), 2, -1))
        return Stacked(totals[threads.running_subgroups, threads.lanes // (size * stride), threads.lanes % stride])

    return run


@interprets_threads(collectives.AllReduceOp, role=Role.COLLECTIVE)
def _all_reduce(op: collectives.AllReduceOp) -> Kernel:
    type = op.output.type
    reduce, body = (row_reducer(op.combiner, type), None) if op.combiner else (None, ScalarBody(op.region.block))

    def total_of(frame: Frame, row: Array) -> Any:
        if body is None:
            assert reduce is not None
            return reduce(row)[()]
        with run_by(frame.context, running(frame), is_lockstep=False):
            return combine_along(lambda *pair: np.broadcast_to(body.map(frame, pair)[0], len(pair[0])), row, [0])[0]

    def run(frame: Frame, value: Any) -> Any:
        threads = running(frame)
        if op.is_uniform:
            check_converged(frame, op)
        array = stacked(value, threads.count)
        totals = np.array([total_of(frame, array[some]) for some in classes(threads.workgroups)], array.dtype)
        return Stacked(totals[threads.running_workgroups])

    return run


def _tiles(whole: Type, part: Type) -> tuple[list[int], list[int]]:
    """A whole vector's shape with each axis cut into lanes and their parts, and the order that puts the lanes first."""
    shape = [size for outer, inner in zip(whole.shape, part.shape, strict=True) for size in (outer // inner, inner)]
    return shape, [*range(0, len(shape), 2), *range(1, len(shape), 2)]


@interprets_threads(collectives.WarpExecuteOnLane0Op, role=Role.COLLECTIVE)
def _on_lane_0(op: collectives.WarpExecuteOnLane0Op) -> Kernel:
    body, inputs = Routine(op.body), op.captured_values()

    def gathered(value: Any, warps: Array, whole: Type, part: Type) -> Any:
        if whole is part:
            return narrowed(value, warps[:, 0], part)
        shape, order = _tiles(whole, part)
        tiles = stacked(value, warps.size)[warps].reshape(len(warps), *(shape[axis] for axis in order))
        return Stacked(tiles.transpose(0, *(np.argsort(order) + 1)).reshape(len(warps), *whole.shape))

    def spread(value: Any, warps: Array, lanes: Array, whole: Type, part: Type) -> Any:
        owners = np.arange(warps.size) // op.warp_size
        if whole is part:
            return narrowed(value, owners, part)
        shape, order = _tiles(whole, part)
        tiles = stacked(value, len(warps)).reshape(len(warps), *shape).transpose(0, *(axis + 1 for axis in order))
        return Stacked(tiles.reshape(len(warps), op.warp_size, *part.shape)[owners, lanes])

    def run(frame: Frame, lane: Any, *arguments: Any) -> Any:
        threads = running(frame)
        lanes = stacked(lane, threads.count)
        rows = lanes.reshape(-1, op.warp_size) if threads.count % op.warp_size == 0 else None
        if rows is None or (np.sort(rows, axis=1) != np.arange(op.warp_size)).any():
            raise Trap(f"needs each {op.warp_size} threads in a row to have the lane ids from 0 to {op.warp_size - 1}")
        warps = rows.argsort(axis=1) + threads.positions[:: op.warp_size, None]
        types = zip(op.body.argument_types, (value.type for value in op.arguments), strict=True)
        given = [gathered(value, warps, *pair) for value, pair in zip(arguments, types, strict=True)]
        _meet_lanes(threads)
        with run_by(frame.context, threads.take(warps[:, 0])):
            yielded = body.run(narrowed_frame(frame, inputs, warps[:, 0]), given)
        _meet_lanes(threads)
        types = zip((value.type for value in op.body.terminator.operands), op.result_types, strict=True)
        return packed([spread(value, warps, lanes, *pair) for value, pair in zip(yielded, types, strict=True)])

    return run


def _meet_lanes(threads: Threads) -> None:
    if threads.team.hazards:
        threads.team.hazards.meet(threads.ids, only_subgroups=True)
