"""Scatters whose tasks each own a band of the destination, so that the updates of one place stay in order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from tensorc.analysis.composites import coordinates_before
from tensorc.dialects import affine, arith
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.dialects.linalg_ext import ScatterOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import I64, INDEX
from tensorc.passes.schedule.ordering import ScatterWork, scatter_task_limits
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops
from tensorc.transforms.building import extract
from tensorc.transforms.decompositions.indexing import Band, read_coordinates, scatter_into
from tensorc.transforms.numerics.expression import Expr


def scatter(loops: Loops, op: ScatterOp) -> list[Value]:
    builder, machine, producer = loops.builder, loops.machine, coordinates_before(op)
    whole, sizes = sizes_of(builder, op.init), sizes_of(builder, op.slices)
    coordinates = (
        partial(_compute_coordinates, builder, producer) if producer else partial(read_coordinates, builder, op)
    )
    batch_axis, axis = (_axis_that_follows_the_batch(op, producer) if producer else None) or (None, 0)
    work = ScatterWork.of(builder, sizes[: op.batch_rank], sizes[op.batch_rank :], op.init.type, machine)
    extent = whole[axis] if batch_axis is None else sizes[batch_axis]
    limits = scatter_task_limits(
        builder, work, extent, machine, shares_batch=batch_axis is not None, is_of_columns=axis == len(whole) - 1
    )
    may_span_bands = op.slice_rank == len(whole) and sizes[op.batch_rank] != 1
    if may_span_bands or any(isinstance(limit, int) and limit < 2 for limit in limits):
        return scatter_into(builder, op, op.init, coordinates)
    count = affine.maximum(builder, affine.minimum(builder, *limits), 1)

    def bounds(task: Value) -> list[Size]:
        numbers = (task, affine.add(builder, task, 1))
        return [affine.floor_divide(builder, affine.multiply(builder, number, extent), count) for number in numbers]

    def place(task: Value) -> Slice:
        start, end = (at if batch_axis is None else affine.minimum(builder, at, whole[axis]) for at in bounds(task))
        offsets = [start if each == axis else 0 for each in range(len(whole))]
        return Slice.of(offsets, [*whole[:axis], affine.subtract(builder, end, start), *whole[axis + 1 :]])

    def task(point: list[Value], parts: list[Expr]) -> list[Expr]:
        start, end = bounds(point[0])
        return loops.wrap(scatter_into(builder, op, parts[0].value, coordinates, Band(axis, start, end, batch_axis)))

    each = [work.nanoseconds, 1 / count] if isinstance(count, int) else [machine.task_nanoseconds]
    return [loops.tasks([count], loops.wrap([op.init]), place, task, each)[0].value]


def _axis_that_follows_the_batch(op: ScatterOp, producer: GenericOp) -> tuple[int, int] | None:
    """The first axis of the batch whose position is a coordinate, and the axis that this is on."""

    def loop_of(value: Value, column: int) -> int | None:
        step = value.defining_op
        if isinstance(step, arith.IndexCastOp) and value.type in (I64, INDEX):
            return loop_of(step.operand, column)
        test = step.condition.defined_by(arith.CmpIOp) if isinstance(step, arith.SelectOp) else None
        if test and test.predicate == "eq" and loop_of(test.lhs, column) == op.batch_rank:
            assert isinstance(step, arith.SelectOp)
            if (tested := arith.constant_int(test.rhs)) is not None:
                return loop_of(step.true_value if tested == column else step.false_value, column)
        return step.loop if isinstance(step, IndexOp) else None

    loops = ((loop_of(producer.yielded[0], column), axis) for column, axis in enumerate(op.indexed_axes))
    return min(((loop, axis) for loop, axis in loops if loop is not None and loop < op.batch_rank), default=None)


def _compute_coordinates(builder: Builder, producer: GenericOp, batch: Sequence[Value]) -> list[Value]:
    """Runs the producer's body for each coordinate of one update. What they have in common runs once."""
    known: dict[tuple[Op | int, tuple[Value, ...]], list[Value]] = {}
    coordinates = []
    for column in range(producer.result.type.shape[-1]):
        point = [*batch, arith.index_value(builder, column)]
        values = {index.result: point[index.loop] for index in producer.index_ops}
        for at, (source, map) in enumerate(zip(producer.inputs, producer.input_maps, strict=True)):
            place = tuple(point[loop] for loop in map.projected_dims)
            if (at, place) not in known:
                known[at, place] = [extract(builder, source, place)]
            (values[producer.body.arguments[at]],) = known[at, place]
        for op in producer.body.without_terminator():
            if not isinstance(op, IndexOp):
                key = op, tuple(values.get(operand, operand) for operand in op.operands)
                if key not in known:
                    known[key] = builder.emit_all(op.clone(dict(values)))
                values.update(zip(op.results, known[key], strict=True))
        coordinates.append(values.get(producer.yielded[0], producer.yielded[0]))
    return coordinates
