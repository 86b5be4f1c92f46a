"""Scatters whose tasks each own some rows of the destination, so that the updates of one place stay in order."""

from __future__ import annotations

from tensorc.dialects import affine
from tensorc.dialects.linalg_ext import ScatterOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Size, Value
from tensorc.passes.input.decompose_composite_ops.indexing import scatter_into
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops
from tensorc.transforms.numerics.expression import Expr

_SLICE_BYTES_A_TASK = 100000
"""Every task looks at all the indices, so short slices repay only a few tasks. Fitted."""


def scatter(loops: Loops, op: ScatterOp) -> list[Value]:
    builder, machine = loops.builder, loops.machine
    (rows, *others), sizes = sizes_of(builder, op.init), sizes_of(builder, op.slices)
    slice_bytes = affine.multiply(builder, op.init.type.element_bytes, *sizes[op.batch_rank :])
    updates = affine.multiply(builder, *sizes[: op.batch_rank])
    task_bytes = max(machine.task_nanoseconds * machine.bytes_per_nanosecond, 1)
    limits: list[Size] = [
        machine.parallelism,
        rows,
        updates,
        affine.floor_divide(builder, slice_bytes, _SLICE_BYTES_A_TASK),
        affine.floor_divide(builder, affine.multiply(builder, slice_bytes, updates), task_bytes),
    ]
    may_span_rows = op.slice_rank == op.init.type.rank and sizes[op.batch_rank] != 1
    if may_span_rows or any(isinstance(limit, int) and limit < 2 for limit in limits):
        return scatter_into(builder, op, op.init, 0)
    count = affine.maximum(builder, affine.minimum(builder, *limits), 1)

    def first_row(task: Size) -> Size:
        return affine.floor_divide(builder, affine.multiply(builder, task, rows), count)

    def place(task: Value) -> Slice:
        start, end = first_row(task), first_row(affine.add(builder, task, 1))
        return Slice.of([start, *[0] * len(others)], [affine.subtract(builder, end, start), *others])

    def task(point: list[Value], parts: list[Expr]) -> list[Expr]:
        return loops.wrap(scatter_into(builder, op, parts[0].value, first_row(point[0])))

    nanoseconds = [slice_bytes, updates, 1 / machine.bytes_per_nanosecond / (count if isinstance(count, int) else 1)]
    return [loops.tasks([count], loops.wrap([op.init]), place, task, nanoseconds)[0].value]
