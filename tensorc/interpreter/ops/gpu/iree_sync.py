"""The scans of `iree_gpu`, and its barriers where there are no threads. `threaded/barriers.py` has those with."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import scf
from tensorc.dialects.iree.gpu_sync import BarrierRegionOp, GlobalSubgroupBarrierOp, SubgroupScanOp, ValueBarrierOp
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.interpreter.registry import Kernel, Trap, interprets, interprets_subgroup, packed
from tensorc.ir.operation import Op


def _lone(op: Op, kernel: Kernel) -> Kernel:
    """Without threads there is nobody to wait for. The iterations of a loop that has none can't wait for each other."""

    def refuse(*operands: Any) -> None:
        raise Trap("stands in an 'scf.forall' that isn't mapped to threads")

    loop = op.enclosing(scf.ForallOp)
    return refuse if loop and loop.mapping is None else kernel


@interprets(ValueBarrierOp, GlobalSubgroupBarrierOp)
def _lone_barrier(op: Op) -> Kernel:
    return _lone(op, lambda *values: packed(values))


@interprets(BarrierRegionOp, frame=True)
def _lone_region(op: BarrierRegionOp) -> Kernel:
    body = Routine(op.body)
    return _lone(op, lambda frame, *inputs: packed(body.run(frame, inputs)))


@interprets_subgroup(SubgroupScanOp)
def _scan(op: SubgroupScanOp) -> Kernel:
    body, stride = ScalarBody(op.body), op.cluster_stride
    outside = op.captured_values()
    constants = [value.defining_op for value in outside if value.defining_op and value.defining_op.is_constant]
    if len(constants) < len(outside):
        raise Trap("has a combiner that uses other values from outside it than constants, which is not supported")
    known = {constant.result: kernel_of(constant)() for constant in constants}

    def scan(values: Array, identity: Any = None) -> list[Array]:
        lanes = values.shape[1]
        size, frame = op.cluster_size or lanes, Frame(Context())
        frame.update(known)
        if lanes % (size * stride):
            raise Trap(f"has clusters of {size} lanes that lie {stride} apart, but a subgroup has {lanes}")
        # Along the third axis lie the lanes of one cluster.
        clusters = values.reshape(len(values), -1, size, stride)
        running = np.array(clusters)
        for position in range(1, size):
            (running[:, :, position],) = body.map(frame, [running[:, :, position - 1], clusters[:, :, position]])
        totals = np.broadcast_to(running[:, :, -1:], clusters.shape).reshape(values.shape)
        if identity is not None:
            running = np.concatenate([identity.reshape(clusters.shape)[:, :, :1], running[:, :, :-1]], axis=2)
        return [running.reshape(values.shape), totals]

    return scan
