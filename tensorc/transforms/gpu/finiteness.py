"""Has the threads of a block find out whether a tile holds an infinity or a NaN."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.structured import extent_bound
from tensorc.dialects import arith
from tensorc.dialects.iree.gpu_config import PARTIAL_REDUCTION, SERIAL, THREAD
from tensorc.dialects.iree.lowering_config import set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.transforms.building import Indexed, Temporaries, extract, loop_over


def is_not_finite(b: Builder, tile: Value, row_axes: Sequence[int], like: StructuredOp) -> Value:
    """Sums `x - x` along each row and then over the rows, with as many threads as share the one reduction of `like`."""
    temporaries = Temporaries(b, dict(enumerate(sizes_of(b, tile))), tile.type.element)
    found = Indexed(tile, range(tile.type.rank))
    for kept in (sorted(row_axes), []):
        (found,) = loop_over(
            b,
            [found],
            [temporaries.filled(kept, 0)],
            lambda x, total: [b.emit(arith.AddFOp(total, b.emit(arith.SubFOp(x, x))))],
        )
        op = found.value.defined_by(StructuredOp)
        assert op is not None
        _share_like(op, like)
    total = extract(b, found.value, [])
    return b.emit(arith.CmpFOp("uno", total, total))


def _share_like(op: StructuredOp, like: StructuredOp) -> None:
    longest = max(reversed(op.reduction_loops), key=lambda loop: extent_bound(op, loop) or math.inf, default=None)
    for level, parallel in ((PARTIAL_REDUCTION, 0), (THREAD, 1), (SERIAL, 0)):
        if (sizes := tile_sizes(like, level)) is not None:
            given = dict.fromkeys(op.parallel_loops, parallel)
            own = sizes[like.reduction_loops[0]]
            set_tile_sizes(op, level, [own if loop == longest else given.get(loop, 0) for loop in range(op.num_loops)])
