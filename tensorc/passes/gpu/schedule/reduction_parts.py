"""Chooses the streamed reductions whose results give too few blocks, and the parts that they are split into."""

from __future__ import annotations

import math

from tensorc.analysis.structured import extent_bound, planned_extents
from tensorc.dialects.linalg import StructuredOp
from tensorc.passes.schedule.reduction_parts import Parts
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import WARP, GPUMachine
from tensorc.transforms.gpu.streams import Stream

_PARTS_OF_A_BLOCK = 4
"""A block's share is cut into this many parts, so that a reduction which is split at all gets several blocks."""


def choose_block_parts(op: StructuredOp, stream: Stream, machine: GPUMachine) -> Parts | Declined:
    extents = planned_extents(op)
    steps = {loop: extent_bound(op, loop) or math.inf for loop in op.reduction_loops}
    results = math.prod(extents[loop] for loop in op.parallel_loops)
    columns = 1 if stream.loop in steps else min(extents[stream.loop], WARP)
    is_unknown = any(extent_bound(op, loop) is None for loop in op.parallel_loops)
    if is_unknown or not 0 < results < columns * machine.multiprocessors:
        return Declined("the results may be enough for a block on each multiprocessor")
    if 0 in op.static_extents or math.prod(steps.values()) * columns <= machine.block_points:
        return Declined("one block gets through the reduction in about the time of a second launch")
    loop = max(steps, key=steps.__getitem__)
    inner = columns * math.prod(extents[other] for other in steps if other != loop)
    least = max(machine.block_points // _PARTS_OF_A_BLOCK // inner, 1)
    # A divisor leaves no rest to a kernel of its own. Its factors keep the parts of a row aligned.
    divisors = (length for length in range(least, 2 * least) if steps[loop] % length == 0)
    return Parts(loop, max(divisors, key=lambda length: (math.gcd(length, WARP), -length), default=least))
