"""IREE's barriers on tensors. Each thread updates a copy of a shared tensor, and a barrier merges those updates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.iree.gpu_sync import BarrierRegionOp, GlobalSubgroupBarrierOp, ValueBarrierOp
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ops.gpu.threads import meet
from tensorc.interpreter.registry import Kernel, Role, interprets_threads, packed
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.values import Stacked, Varying, shared_tensor
from tensorc.interpreter.watch import ELEMENTS_A_STEP
from tensorc.ir.operation import Op


def _synchronized(frame: Frame, op: Op, values: Sequence[Any]) -> list[Any]:
    """Any value but an update of one tensor is the thread's own, and stays so."""
    meet(frame, op)
    results = list(values)
    for position, value in enumerate(values):
        if isinstance(value, Stacked) and value.origin is not None and not isinstance(value.origin, Varying):
            frame.context.watch.spend(value.array.size // ELEMENTS_A_STEP)
            results[position] = shared_tensor(value, running(frame).running_workgroups)
    return results


@interprets_threads(ValueBarrierOp, role=Role.BARRIER)
def _value_barrier(op: ValueBarrierOp) -> Kernel:
    return lambda frame, *values: packed(_synchronized(frame, op, values))


@interprets_threads(BarrierRegionOp, role=Role.BARRIER)
def _barrier_region(op: BarrierRegionOp) -> Kernel:
    body = Routine(op.body)
    return lambda frame, *inputs: packed(_synchronized(frame, op, body.run(frame, _synchronized(frame, op, inputs))))


@interprets_threads(GlobalSubgroupBarrierOp, role=Role.BARRIER)
def _without_fence(op: GlobalSubgroupBarrierOp) -> Kernel:
    """Subgroups may wait at different ops of this kind, so none is divergent."""
    return lambda frame: None
