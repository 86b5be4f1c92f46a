"""Starts teams of threads: for which functions, with how many in a workgroup, and how many workgroups at once."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.launches import stated_subgroup_size, stated_workgroup_size
from tensorc.dialects import arith, memref, scf
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.gpu import collectives, ids, kernels
from tensorc.dialects.gpu.attributes import Worker, address_space, mapping_of
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.dialects.iree.interface import WorkgroupSizeOp
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.machine import Context
from tensorc.interpreter.registry import Role, Trap, role_of, subgroup_meaning_of
from tensorc.interpreter.threads.hazards import Hazards
from tensorc.interpreter.threads.lockstep import run_by
from tensorc.interpreter.threads.team import Launch, Team, Threads
from tensorc.interpreter.threads.values import Stacked, Varying, settled, shared_tensor
from tensorc.interpreter.watch import ThreadRaces
from tensorc.ir.operation import Op
from tensorc.ir.types import TensorType, VectorType

MOST_THREADS = 4096
"""In one team, and so in one workgroup."""
_MOST_TEAM_BYTES = 1 << 27
_WARP, _WAVEFRONT = 32, 64
_LEAST_DEVICE_LIMIT = 1024
"""From here on, an upper bound is the most that a device can launch, and says nothing about a kernel."""
_WORKGROUP_WIDE = (ids.ThreadIdOp, ids.GlobalIdOp, ids.SubgroupIdOp, ids.NumSubgroupsOp, collectives.AllReduceOp)
_SUBGROUP_WIDE = (ids.QueryOp, kernels.DynamicSharedMemoryOp)


def worker_of(op: Op) -> Worker | None:
    """What runs each iteration, if the op is a loop that is mapped onto a GPU."""
    mapping = mapping_of(op.mapping) if isinstance(op, scf.ForallOp) else None
    return mapping.worker if mapping else None


def _kernel_ops(function: Op) -> Iterator[tuple[Op, bool]]:
    """The ops that a function runs itself and doesn't launch, each with whether a loop over threads is around it."""
    pending, seen = [(function, False)], set()
    while pending:
        outer, is_mapped = pending.pop()
        for op in outer.children():
            yield op, is_mapped
            if op.regions and not isinstance(op, LaunchOp):
                pending.append((op, is_mapped or worker_of(op) not in (None, Worker.WORKGROUP)))
            elif isinstance(op, CallLike) and (op.function, is_mapped) not in seen:
                seen.add((op.function, is_mapped))
                pending.append((op.function, is_mapped))


def _needs_threads(op: Op, is_mapped: bool) -> bool:
    """A barrier alone doesn't: threads that can't tell each other apart all do the same."""
    if isinstance(op, (ids.ThreadIdOp, ids.GlobalIdOp, ids.SubgroupIdOp)):
        return True
    if is_mapped or isinstance(op, (ids.BlockIdOp, ids.GridDimOp, WorkgroupSizeOp)):
        return False
    return isinstance(op, _SUBGROUP_WIDE) or role_of(op) is Role.COLLECTIVE


def launch_of(function: FunctionLike) -> Launch | None:
    """None for a function that isn't written for one thread of many."""
    found = list(_kernel_ops(function))
    if not isinstance(function, kernels.FuncOp) and not any(itertools.starmap(_needs_threads, found)):
        return None
    ops = [op for op, _ in found]
    lanes = subgroup_size_of(function, ops)
    size = stated_workgroup_size(function) or _implied_size(function, ops, lanes)
    try:
        return checked(Launch(size, lanes, bytes_of_a_thread(ops)))
    except Trap as trap:
        raise function.error(str(trap)) from None


def checked(launch: Launch) -> Launch:
    if min(size := launch.workgroup_size) < 1 or launch.threads > MOST_THREADS:
        raise Trap(f"has workgroups of {spell_list(size)} threads, but may have from 1 to {MOST_THREADS} in one")
    if not 1 <= launch.subgroup_size <= MOST_THREADS:
        raise Trap(f"has subgroups of {launch.subgroup_size} lanes, but may have from 1 to {MOST_THREADS} in one")
    return launch


def _implied_size(function: FunctionLike, ops: Sequence[Op], lanes: int) -> tuple[int, ...]:
    if not any(isinstance(op, _WORKGROUP_WIDE) and op.is_used for op in ops):
        return lanes, 1, 1
    queries = [op for op in ops if isinstance(op, ids.ThreadIdOp) and op.is_used]
    bounds = {op.dimension: op.upper_bound for op in queries if 0 < (op.upper_bound or 0) < _LEAST_DEVICE_LIMIT}
    if not queries or any(op.dimension not in bounds for op in queries):
        raise function.error(
            "asks which thread runs it, but doesn't say how many a workgroup has; "
            "give it an attribute such as gpu.known_block_size = array<i32: 64, 1, 1>"
        )
    return tuple(bounds.get(axis) or 1 for axis in range(3))


def subgroup_size_of(function: FunctionLike | None, ops: Sequence[Op]) -> int:
    """What the function states, or else what its ops need."""
    if stated := function and stated_subgroup_size(function):
        return stated
    for op in ops:
        meaning = subgroup_meaning_of(op)
        if size := op.warp_size if isinstance(op, collectives.WarpExecuteOnLane0Op) else meaning and meaning.size(op):
            return size
    return _WAVEFRONT if any(map(_suggests_wavefront, ops)) else _WARP


def _suggests_wavefront(op: Op) -> bool:
    if isinstance(op, collectives.ShuffleOp):
        return arith.constant_int(op.width) == _WAVEFRONT
    if isinstance(op, collectives.SubgroupReduceOp):
        return (op.cluster_size or 0) * op.cluster_stride == _WAVEFRONT
    if isinstance(op, (ids.LaneIdOp, ids.SubgroupSizeOp)):
        return op.upper_bound == _WAVEFRONT
    if isinstance(op, scf.ForallOp) and worker_of(op) is Worker.LANE:
        return op.upper == [_WAVEFRONT]
    return op.width == _WAVEFRONT if isinstance(op, collectives.RotateOp) else op.name.startswith("amdgpu.")


def bytes_of_a_thread(ops: Iterable[Op]) -> float:
    """About how much a thread holds. It is infinite with tensors, which a workgroup's threads share in its own way."""
    total = 0.0
    for op in ops:
        for type in op.result_types:
            if isinstance(type, TensorType):
                return math.inf
            is_private = isinstance(op, memref.AllocLike) and address_space(type) != "workgroup"
            is_held = (is_private or isinstance(type, VectorType)) and type.is_static
            total += type.count * type.element_bytes if is_held else 8
    return total


def batches(
    context: Context, launch: Launch, ranges: Sequence[range], shared: Callable[[], list[Array]]
) -> Iterator[list[tuple[int, ...]]]:
    """The points of a grid, in lists of as many workgroups as may run together."""
    most = min(MOST_THREADS, int(_MOST_TEAM_BYTES / max(launch.thread_bytes, 1))) // launch.threads
    if most <= 1 or context.watch.thread_races is ThreadRaces.REPORT:
        yield from ([point] for point in context.watch.parallel(ranges, shared))
        return
    # The watch can't tell the writes of workgroups apart that run together; their hazards can.
    points = iter(context.watch.parallel(ranges, list))
    while batch := list(itertools.islice(points, most)):
        yield batch


@contextmanager
def team_of(context: Context, launch: Launch, workgroups: Sequence[Sequence[int]]) -> Iterator[Threads]:
    """Runs the blocks inside on all threads of the workgroups at these positions."""
    watch, positions = context.watch, np.array(workgroups, np.int64)
    is_watched = watch.thread_races is not ThreadRaces.IGNORE
    hazards = Hazards(watch, positions, launch.threads, launch.subgroup_size) if is_watched else None
    team, outer = Team(launch, positions, hazards), watch.hazards
    threads = Threads(team, np.arange(team.size))
    if hazards:
        watch.hazards = hazards
    try:
        with run_by(context, threads):
            yield threads
    finally:
        if hazards:
            watch.hazards = outer


def run_grid(context: Context, launch: Launch | None, arguments: Sequence[Any], run: Callable[[], object]) -> None:
    """Calls `run` for each team of the context's grid, or without threads for each workgroup."""

    def shared() -> list[Array]:
        values = (*arguments, *context.bindings.values(), *context.memory.globals.values())
        return [value for value in values if isinstance(value, np.ndarray)]

    # As on a device, x changes fastest.
    ranges = [range(count) for count in reversed(context.workgroup_counts)]
    if launch is None:
        for point in context.watch.parallel(ranges, shared):
            context.workgroup = point[::-1]
            run()
        return
    for batch in batches(context, launch, ranges, shared):
        with team_of(context, launch, [point[::-1] for point in batch]):
            run()


def run_workgroup(context: Context, launch: Launch, function: FunctionLike, run: Callable[[], list[Any]]) -> list[Any]:
    """The results of a function that just one workgroup runs."""
    with team_of(context, launch, [context.workgroup]):
        results = list(map(settled, run(), function.function_type.results))
    for position, result in enumerate(results):
        if isinstance(result, Stacked) and result.origin is not None:
            results[position] = shared_tensor(result)
        elif isinstance(result, Varying):
            raise function.error(f"gives another result {position} in each thread; write those to a buffer")
    return results
