"""A pool or a depthwise convolution whose windows slide along rows: a block loads each element once, to share it."""

from __future__ import annotations

import math

from tensorc.analysis.structured import extent_bound, footprint
from tensorc.dialects import tensor
from tensorc.dialects.iree.gpu_config import PROMOTED, SERIAL, THREAD, WORKGROUP
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry, tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.gpu.schedule.general import schedule_any_op
from tensorc.passes.gpu.schedule.plan import Plan, shared_out_loops
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.vector_legality import MOST_UNROLLED_POINTS, vector_loop, why_body_stays_scalar


def schedule_windows(root: StructuredOp, plan: Plan) -> Declined | None:
    rows = [map.results[-1].dims for map in root.input_maps if map.results]
    slides = any(vector_loop(root) in loops and not loops.isdisjoint(root.reduction_loops) for loops in rows)
    if not slides or gpu_config(root).entries:
        return Declined("no window slides along the rows of the result, or the op has a schedule", is_routine=True)
    group, window = plan.widest_group(root), [root.static_extents[loop] for loop in root.reduction_loops]
    if DYNAMIC not in window and math.prod(window) <= MOST_UNROLLED_POINTS:
        plan.fill_in(root, SERIAL, {})
    # With several results to a thread, a tile is wide beside the sectors that its windows overhang.
    inner, lanes = vector_loop(root) or 0, max(plan.machine.vector_bytes // root.inits[0].type.element_bytes, 1)
    extent = root.static_extents[inner]
    if not why_body_stays_scalar(root) and extent != DYNAMIC and inner in shared_out_loops(root):
        plan.fill_in(root, THREAD, dict.fromkeys(shared_out_loops(root), 1) | {inner: math.gcd(lanes, extent)})
    schedule_any_op(root, plan)
    sizes, room = tile_sizes(root, WORKGROUP) or (), plan.machine.scratch_bytes
    for op, loops in group.members.items() if sizes else ():
        tile = {loop: sizes[own] for loop, own in zip(loops, group.members[root], strict=True)}
        extents, promoted = [tile.get(loop) or extent_bound(op, loop) or 0 for loop in range(op.num_loops)], []
        for position, (value, map) in enumerate(zip(op.inputs, op.input_maps, strict=True)):
            size = footprint(map, extents) * value.type.element_bytes
            if _is_worth_copying(op, position) and 0 not in extents and size <= room:
                promoted.append(position)
                room -= size
        if promoted and PROMOTED not in gpu_config(op).entries:
            set_gpu_entry(op, PROMOTED, tuple(promoted))
    return None


def _is_worth_copying(op: StructuredOp, position: int) -> bool:
    """Whether threads would read the same elements from global memory. A pad's tile is a copy already."""
    value, map = op.inputs[position], op.input_maps[position]
    if not map.results or not op.reads(position) or isinstance(value.defining_op, (tensor.PadOp, StructuredOp)):
        return False
    return all(index.is_linear for index in map.results) and map.positions[-1] != vector_loop(op)
