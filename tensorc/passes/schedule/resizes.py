"""Chooses the blocks of an op that picks the same columns of many rows, so that it works out their places seldom."""

from __future__ import annotations

from tensorc.analysis.gathers import picks_columns
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.streaming import gathers_along
from tensorc.rewrite.observers import report_rewrite


def choose_resize_blocks(plan: Plan) -> None:
    """Each vector of columns goes down a few rows, and all that depends on the columns alone leaves that loop."""
    for op in plan.ops if not any(op.reduction_loops for op in plan.ops) else ():
        tile, nest = plan.tile(op), plan.nests[op]
        if tile is None or not gathers_along(op, tile.vector_loop) or not picks_columns(op, tile.vector_loop):
            continue
        outer = [loop for loop in range(op.num_loops) if loop != tile.vector_loop]
        rows = max((loop for loop in outer if nest.extents[loop] > 1), default=None)
        if rows is None or nest.given.loop_order is not None:
            continue
        outer.remove(rows)
        height = nest.even_rows(rows, plan.machine.streams)
        sizes = [height if loop == rows else int(loop in outer) for loop in range(op.num_loops)]
        plan.fill_in(op, CACHE_PARALLEL, sizes)
        plan.update(op, loop_order=(*outer, tile.vector_loop, rows))
        report_rewrite(op, "blocked for the cache", f"each vector of columns goes down {height} rows")
