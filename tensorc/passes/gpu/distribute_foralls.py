from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import WARP
from tensorc.transforms.gpu.workers import Space, mapped_loops, worker_of

_MOST_PADDED_STEPS = 64
"""Each worker tests up to this many iterations that a tail may not have. Beyond that the loop counts them."""


@dataclass(frozen=True)
class DistributeForalls(Pass, name="distribute-foralls", anchor=FuncOp):
    """Replaces each mapped `scf.forall` in a launch by the iterations of one thread, warp or lane.

    Neighbouring workers get neighbouring iterations, and each takes several where there are more of those. The
    barriers between the loops must be in place.
    """

    def run(self, function: FuncOp) -> None:
        for launch in function.find(LaunchOp):
            threads, *others = map(arith.constant_int, launch.sizes["threads"])
            for loop in mapped_loops(launch):
                worker = worker_of(loop)
                if not threads or others != [1, 1] or (worker is not Worker.THREAD and threads % WARP):
                    report_decline(loop, self.name, "the block is not one row of a known number of threads or warps")
                elif worker is not Worker.WORKGROUP:
                    b, own, workers = Rewriter().before(loop), launch.thread_ids[0], threads
                    if worker is Worker.SUBGROUP:
                        own, workers = b.emit(arith.DivUIOp(own, arith.index_value(b, WARP))), threads // WARP
                    elif worker is Worker.LANE:
                        own, workers = b.emit(arith.RemUIOp(own, arith.index_value(b, WARP))), WARP
                    Space.of(loop, most_padded=_MOST_PADDED_STEPS * workers).run_share(b, own, workers)
