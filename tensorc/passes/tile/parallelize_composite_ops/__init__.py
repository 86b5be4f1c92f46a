from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.composites import Parallelizable, conversion_after, coordinates_before, why_not_parallel
from tensorc.dialects import tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg_ext import ScanOp, ScatterOp
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops
from tensorc.passes.tile.parallelize_composite_ops.ranking import rank
from tensorc.passes.tile.parallelize_composite_ops.scans import scan
from tensorc.passes.tile.parallelize_composite_ops.scatters import scatter
from tensorc.rewrite.observers import report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.decompositions import decompose


@dataclass(frozen=True)
class ParallelizeCompositeOps(Pass, name="parallelize-composite-ops", anchor=FunctionLike):
    """Rewrites sorts, top-k, scans and scatters as tasks that work on vectors, with the results of the plain loops.

    These are the ops that `decompose-composite-ops{keep-parallel}` leaves. Any other of their kinds is decomposed.
    """

    def run(self, function: FunctionLike) -> None:
        for op in [op for op in function.walk() if isinstance(op, Parallelizable)]:
            rewriter = Rewriter().before(op)
            if why_not_parallel(op):
                decompose(op, rewriter)
                continue
            report_rewrite(op, "made parallel")
            # A conversion's body may use values that come after the scan.
            last = (conversion_after(op) if isinstance(op, ScanOp) else None) or op
            loops, producers = Loops(op, rewriter.before(last)), [value.defining_op for value in last.operands]
            inlined = coordinates_before(op) if isinstance(op, ScatterOp) else None
            if isinstance(op, ScanOp):
                results = scan(loops, op)
            else:
                results = scatter(loops, op) if isinstance(op, ScatterOp) else rank(loops, op)
            typed = zip(results, last.result_types, strict=False)
            rewriter.replace(last, [tensor.cast(rewriter, *pair) for pair in typed])
            if inlined and inlined.parent:
                # Its assertions, which keep it alive, have been copied.
                rewriter.erase(inlined)
            rewriter.erase_if_dead(*producers)
