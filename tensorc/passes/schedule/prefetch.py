"""Chooses the inputs whose next part is fetched from memory while an op works on one that is in the cache."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tensorc.analysis.structured import body_cost, is_streaming
from tensorc.dialects import tensor
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, CACHE_REDUCTION
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Value
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.plan import Plan
from tensorc.passes.schedule.skinny import streamed_matrix
from tensorc.passes.schedule.streaming import LONG_BODY
from tensorc.rewrite.observers import report_rewrite
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.tiling.schedule import Prefetch

_FEWEST_PASSES = 2
"""With one pass over a block of panels, memory is busy anyway."""
_FEWEST_STEPS = 16
"""In rows of a panel. A shorter block is over before a prefetch arrives."""
_FEWEST_LINES = 2
"""In a row of a product. A shorter sum is over before a prefetch arrives."""
_FELT_SHARE = 1 / 8
"""Where moving rows and results takes less than this share of the products' time, a prefetch gains nothing on Zen 4."""


def choose_prefetches(plan: Plan, tasks: Mapping[StructuredOp, Nest]) -> None:
    """`tasks` has each op's nest in one task."""
    for op in plan.ops:
        large = [index for index in plan.nests[op].read_inputs if _comes_from_memory(plan.nests[op], index)]
        panels = tuple(index for index in large if _rereads_panels(plan, op, index, tasks[op]))
        rows = tuple(index for index in large if _rereads_rows(plan, op, index))
        bands, tiles = _read_in_bands(plan, op, tasks[op]), _rows_of_short_sums(plan, op)
        if (panels or rows or bands or tiles) and plan.schedules[op].prefetch is None:
            plan.update(op, prefetch=Prefetch(panels, rows, bands, tiles=tiles))
            report_rewrite(op, "scheduled with a prefetch", f"of the inputs {[*panels, *rows, *bands, *tiles]}")


def _read_in_bands(plan: Plan, op: StructuredOp, task: Nest) -> tuple[int, ...]:
    """A matrix in memory of which each task reads a strip. The CPU's own prefetch would start anew in each row."""
    tile = plan.tile(op) if CACHE_REDUCTION in plan.levels[op] else None
    matrix = streamed_matrix(task, tile.vector_loop) if tile else None
    if matrix is None or op.input_maps[matrix].positions[-2] not in op.reduction_loops:
        return ()
    is_stored = not op.inputs[matrix].defined_by(StructuredOp)
    return (matrix,) if is_stored and 2 * Nest.of(op, plan.machine).bytes(matrix) > plan.machine.l3_bytes else ()


def _rows_of_short_sums(plan: Plan, op: StructuredOp) -> tuple[int, ...]:
    """The input with a product's rows, where those and its results are large, and take long to move for its work."""
    machine, tile = plan.machine, plan.tile(op) if plan.nests[op].is_contraction else None
    if tile is None or len(op.reduction_loops) != 1 or plan.levels[op] & {CACHE_PARALLEL, CACHE_REDUCTION}:
        return ()
    if plan.is_in_strips(op):
        return ()
    whole, (steps,) = Nest.of(op, machine), op.reduction_loops
    rows = [index for index in whole.read_inputs if tile.vector_loop not in op.input_maps[index].dims]
    if len(rows) != 1 or whole.stride(rows[0], steps) != 1 or op.inputs[rows[0]].defined_by(StructuredOp):
        return ()
    if whole.extents[steps] * op.inputs[rows[0]].type.element_bytes < _FEWEST_LINES * LINE_BYTES:
        return ()
    # A result's line is read before it is written.
    moved = whole.bytes(rows[0]) + 2 * whole.bytes(op.num_inputs)
    products = math.prod(whole.extents) / whole.lanes
    is_felt = moved / machine.bytes_per_nanosecond >= _FELT_SHARE * products / machine.instructions_per_nanosecond
    return tuple(rows) if is_felt and moved > machine.l2_bytes else ()


def _comes_from_memory(nest: Nest, input: int) -> bool:
    """Whether the input is read in place from a tensor of a static shape that doesn't stay in the cache."""
    whole: Value = nest.op.inputs[input]
    while slice := whole.defined_by(tensor.ExtractSliceOp):
        whole = slice.source
    if nest.is_relaid(input) or isinstance(whole.defining_op, (StructuredOp, tensor.PadOp)) or not whole.type.rank:
        return False
    return whole.type.is_static and whole.type.count * whole.type.element_bytes >= nest.machine.task_bytes


def _rereads_panels(plan: Plan, op: StructuredOp, input: int, task: Nest) -> bool:
    """Whether several rows of register tiles each go through one contiguous block of the input."""
    nest, read = plan.nests[op], op.input_maps[input].dims
    tile = plan.tile(op) if nest.is_contraction else None
    if tile is None or tile.vector_loop not in read or tile.vector_loop in op.reduction_loops:
        return False
    is_one_panel = nest.stride(input, tile.vector_loop) == 1 and op.inputs[input].type.shape[-1] <= tile.width
    order = plan.schedules[op].loop_order or range(op.num_loops)
    passes = {loop: math.ceil(task.extents[loop] / tile.sizes[loop]) for loop in order if loop not in read}
    if not (nest.is_packed(input) or is_one_panel) or math.prod(passes.values()) < _FEWEST_PASSES:
        return False
    # The loops around the last of those visit other blocks.
    last = [loop for loop, count in passes.items() if count > 1][-1]
    block = nest.bytes(input, {loop: tile.sizes[loop] for loop in order[: order.index(last)]})
    return _FEWEST_STEPS * tile.width * op.inputs[input].type.element_bytes <= block <= plan.machine.task_bytes


def _rereads_rows(plan: Plan, op: StructuredOp, input: int) -> bool:
    """Whether a long body passes over a block of rows that an earlier op has read, as in a softmax."""
    value, nest = op.inputs[input], plan.nests[op]
    if CACHE_PARALLEL not in plan.levels[op] or not is_streaming(op) or body_cost(op) < LONG_BODY:
        return False
    is_read_before = any(plan.are_together(user, op) and user.is_before(op) for user in value.users)
    return is_read_before and value.type.rank >= 2 and 2 * nest.bytes(input) <= plan.machine.task_bytes
