"""Clusters: neighbouring lanes of a warp that share one iteration of a loop over threads, to reduce by shuffles."""

from __future__ import annotations

from tensorc.dialects import arith, scf
from tensorc.target.gpu import WARP

ACROSS_LANES = "tensorc.across_lanes"
"""The attribute of an `scf.for` whose trips pass nothing on but the values that they reduce. Each can have a lane."""


def loop_across_lanes(threads: scf.ForallOp) -> scf.ForOp | None:
    return next((op for op in threads.body if isinstance(op, scf.ForOp) and ACROSS_LANES in op.attributes), None)


def cluster_size(threads: scf.ForallOp) -> int:
    """How many threads an iteration can use."""
    loop = loop_across_lanes(threads)
    lower, upper, step = map(arith.constant_int, (loop.lower, loop.upper, loop.step)) if loop else (0, 1, 1)
    return upper if (lower, step) == (0, 1) and upper and upper > 0 and WARP % upper == 0 else 1
