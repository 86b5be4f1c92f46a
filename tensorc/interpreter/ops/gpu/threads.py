"""The ops of the gpu dialect that tell a thread where it is, and its barriers and shared memory."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.gpu import barriers, ids, kernels
from tensorc.dialects.iree import interface
from tensorc.interpreter.elements import undefined
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, Trap, interprets, interprets_threads
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import Views, same, varying_index
from tensorc.ir.operation import Op
from tensorc.ir.types import I32


def thread_id(threads: Threads, axis: int) -> Array:
    size = threads.team.launch.workgroup_size
    return np.asarray(threads.local_ids // math.prod(size[:axis]) % size[axis])


def workgroup_id(threads: Threads, axis: int) -> Array:
    return np.asarray(threads.team.workgroups[threads.workgroups, axis])


_IDS: dict[type[Op], Callable[[Threads, int], Any]] = {
    ids.ThreadIdOp: thread_id,
    ids.GlobalIdOp: lambda t, axis: workgroup_id(t, axis) * t.team.launch.workgroup_size[axis] + thread_id(t, axis),
    ids.ClusterIdOp: lambda t, axis: workgroup_id(t, axis) // t.team.launch.cluster_size[axis],
    ids.ClusterBlockIdOp: lambda t, axis: workgroup_id(t, axis) % t.team.launch.cluster_size[axis],
    ids.LaneIdOp: lambda t, axis: t.lanes,
    ids.SubgroupIdOp: lambda t, axis: t.subgroup_ids,
}


@interprets(*_IDS, frame=True)
@interprets_threads(*_IDS, role=Role.OWN)
def _id(op: ids.QueryOp) -> Kernel:
    find, axis, bound = _IDS[type(op)], op.properties.get("dimension", 0), op.upper_bound

    def run(frame: Frame) -> Any:
        found = find(running(frame), axis)
        if bound is not None:
            frame.context.watch.assume(
                lambda: found.max() < bound, f"gives {found.max()}, but promises less than {bound}"
            )
        return varying_index(found)

    return run


@interprets_threads(interface.WorkgroupIdOp, role=Role.WORKGROUP)
def _workgroup_id(op: interface.WorkgroupIdOp) -> Kernel:
    return lambda frame: varying_index(workgroup_id(running(frame), op.dimension))


@interprets(ids.SubgroupSizeOp, ids.NumSubgroupsOp, ids.ClusterDimOp, ids.ClusterDimBlocksOp, frame=True, lanes=True)
def _size(op: ids.QueryOp) -> Kernel:
    def run(frame: Frame) -> int:
        launch = running(frame).team.launch
        if not isinstance(op, ids.AxisQueryOp):
            return launch.subgroup_size if isinstance(op, ids.SubgroupSizeOp) else launch.subgroups
        size = launch.cluster_size[op.dimension]
        return frame.context.workgroup_counts[op.dimension] // size if isinstance(op, ids.ClusterDimOp) else size

    return run


@interprets(kernels.DynamicSharedMemoryOp, frame=True)
@interprets_threads(kernels.DynamicSharedMemoryOp, role=Role.WORKGROUP)
def _dynamic_shared_memory(op: kernels.DynamicSharedMemoryOp) -> Kernel:
    def run(frame: Frame) -> Any:
        threads = running(frame)
        team, type = threads.team, op.output.type
        if team.launch.shared_bytes is None:
            raise Trap("needs a launch with a dynamic_shared_memory_size")
        if type not in team.shared_memory:
            team.shared_memory[type] = undefined(op, (len(team.workgroups), team.launch.shared_bytes), type)
        return Views.of_buffers(team.shared_memory[type], threads.workgroups).take(threads.positions, type)

    return run


@interprets(barriers.BarrierOp)
def _lone_barrier(op: barriers.BarrierOp) -> Kernel:
    """Without threads there is nobody to wait for."""
    return lambda *named: None


@interprets(barriers.InitializeNamedBarrierOp)
def _named_barrier(op: barriers.InitializeNamedBarrierOp) -> Kernel:
    return lambda members: members


def check_converged(frame: Frame, op: Op, only_subgroups: bool = False) -> None:
    """Tells the watch if an op that needs all threads of a workgroup, or of a subgroup, has only some."""
    threads = running(frame)
    if threads.is_whole or not threads.team.hazards:
        return
    everyone = Threads(threads.team, np.arange(threads.team.size))
    sets, found = (
        (everyone.subgroups, threads.subgroups) if only_subgroups else (everyone.workgroups, threads.workgroups)
    )
    if (absent := np.setdiff1d(np.flatnonzero(np.isin(sets, found)), threads.ids)).size:
        short, scope = sets[absent[0]], "subgroup" if only_subgroups else "workgroup"
        counts = f"{np.count_nonzero(found == short)} of the {np.count_nonzero(sets == short)} threads of a {scope}"
        frame.context.watch.thread_fault(
            op, f"is reached by only {counts}; thread {everyone.local_ids[absent[0]]} isn't there"
        )


def meet(frame: Frame, op: Op, only_subgroups: bool = False, fences_shared: bool = True) -> None:
    """What a barrier does. Threads in lockstep have nothing to wait for, so only the search for races needs to know."""
    check_converged(frame, op, only_subgroups)
    threads = running(frame)
    if threads.team.hazards:
        threads.team.hazards.meet(threads.ids, only_subgroups, fences_shared)


@interprets_threads(barriers.BarrierOp, role=Role.BARRIER)
def _barrier(op: barriers.BarrierOp) -> Kernel:
    fences_shared = op.fenced is None or "workgroup" in op.fenced

    def run(frame: Frame, *named: Any) -> None:
        if named and same(named[0], I32) != running(frame).team.launch.subgroups:
            # The members may be in different branches, which lockstep runs one after the other.
            raise op.error("is a named barrier of only some subgroups, which the interpreter can't run")
        meet(frame, op, op.scope == "subgroup", fences_shared)

    return run
