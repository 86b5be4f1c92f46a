"""A thread's reads of a few neighbouring elements of a product's factors, and its work on such a run of sums."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tensorc.analysis.matrix_products import Factor, MatrixProduct, ops_behind
from tensorc.analysis.structured import is_positive_zero
from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.ir.affine import AffineExpr, AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, MemRefType, Type, VectorType, is_float, is_integer
from tensorc.passes.gpu.tile_products.neighbours import Neighbours, Producer
from tensorc.target.gpu import ACCESS_BYTES, BANK_BYTES
from tensorc.transforms.gpu.indices import Indices, read_run, unstack, write_run
from tensorc.transforms.gpu.tensor_cores import has_aligned_runs
from tensorc.transforms.input.assertions import all_of
from tensorc.transforms.vectors.lanes import stack

REGISTER_RUN = 4
"""The most elements that a thread computes on at a time."""


class Run(NamedTuple):
    """Neighbouring points of an op's loops, or elements of a buffer."""

    start: Sequence[Size]
    steps: Sequence[int]
    length: int

    def at(self, math: Indices, position: int) -> list[Size]:
        return [math.add(first, step * position) for first, step in zip(self.start, self.steps, strict=True)]

    def permuted(self, order: Sequence[int]) -> Run:
        return Run([self.start[axis] for axis in order], [self.steps[axis] for axis in order], self.length)


def _is_linear_in(map: AffineMap, loop: int) -> bool:
    return all(index.is_linear or loop not in index.dims for index in map.results)


class Elements:
    def __init__(self, builder: Builder, product: MatrixProduct, neighbours: Neighbours) -> None:
        self.builder, self.math, self.product, self.neighbours = builder, Indices(builder), product, neighbours

    # Factors.

    def width_of(self, factor: Factor, scalar: Value, loop: int | None) -> int:
        """How many elements along a loop are read at a time. They are all in the tensor, or none is."""
        op = self.product.op
        if loop is None or op.static_extents[loop] == DYNAMIC:
            return 1
        for position in factor.inputs:
            map, producer = op.input_maps[position], self.neighbours.producers.get(position)
            if producer and any(loop in map.results[axis].dims for axis in _padded_axes(producer)):
                return 1
        extent, size = op.static_extents[loop], scalar.type.element_bytes
        if (source := self._copied(factor, scalar)) is None:
            return math.gcd(extent, REGISTER_RUN)
        buffer, indices = source
        if any(loop in index.dims for index in indices[:-1]) or not indices[-1].is_linear:
            return math.gcd(extent, REGISTER_RUN) if size < BANK_BYTES else 1
        others = (indices[-1].coefficient(other) for other in indices[-1].dims - {loop})
        width = (
            math.gcd(extent, ACCESS_BYTES // size, indices[-1].constant, *others)
            if indices[-1].coefficient(loop) == 1
            else 1
        )
        while width > 1 and not has_aligned_runs(buffer, width, width * size):
            width //= 2
        return width

    def _copied(self, factor: Factor, scalar: Value) -> tuple[Value, Sequence[AffineExpr]] | None:
        """The buffer that holds the very elements, if any does, and its indices but for a pad's offsets."""
        op, position = self.product.op, factor.inputs[0]
        indices, producer = op.input_maps[position].results, self.neighbours.producers.get(position)
        if scalar is not op.body.arguments[position] or not indices:
            return None
        if producer is None:
            return op.inputs[position], indices
        copy = producer.op
        is_copy = copy.num_inputs == 1 and copy.yielded[0] is copy.body.arguments[0]
        if (
            not is_copy
            or copy.input_maps[0] != copy.init_maps[0]
            or (producer.fill and not is_positive_zero(producer.fill.operands[0]))
        ):
            return None
        return copy.inputs[0], indices

    def read_factor(self, factor: Factor, scalar: Value, points: Run, conditions: Sequence[Value]) -> Value:
        """A vector, which is zeros unless the conditions hold."""
        b, op, producers = self.builder, self.product.op, self.neighbours.producers
        if (source := self._copied(factor, scalar)) and (place := self._place(op.input_maps[factor.inputs[0]], points)):
            if producer := producers.get(factor.inputs[0]):
                place, inside = self._in_window(producer, place)
                conditions = [*conditions, *inside]
            return self._load(source[0], place, conditions)
        columns = {}
        for position, value in enumerate(op.inputs):
            if position in factor.inputs and position in producers:
                columns[position] = self._produce(producers[position], op.input_maps[position], points, conditions)
            elif position in factor.inputs or not isinstance(value.type, MemRefType):
                columns[position] = self._scalars(value, op.input_maps[position], points, conditions)
        lanes = self._evaluate(op, ops_behind(op, scalar), [scalar], columns, points)
        run = stack(b, [lane for (lane,) in lanes])
        return b.emit(arith.SelectOp(all_of(b, conditions), run, arith.constant(b, 0, run.type))) if conditions else run

    def _in_window(self, producer: Producer, place: Run) -> tuple[Run, list[Value]]:
        if producer.window is None:
            return place, []
        start, inside, window = list(place.start), [], producer.window
        for axis in _padded_axes(producer):
            start[axis] = affine.subtract(self.builder, start[axis], window.offsets[axis])
            inside.append(self.math.is_below(start[axis], window.sizes[axis]))
        return place._replace(start=start), inside

    def _produce(self, producer: Producer, map: AffineMap, points: Run, conditions: Sequence[Value]) -> list[Value]:
        b, op = self.builder, producer.op
        if (place := self._place(map, points)) is None:
            return [self._produce(producer, map, each, conditions)[0] for each in self._singly(points)]
        place, inside = self._in_window(producer, place)
        own = place.permuted(op.init_maps[0].inverse().projected_dims)
        read = [position for position in range(op.num_inputs) if op.reads(position)]
        columns = {n: self._scalars(op.inputs[n], op.input_maps[n], own, [*conditions, *inside]) for n in read}
        lanes = [lane for (lane,) in self._evaluate(op, op.body.without_terminator(), op.yielded, columns, own)]
        if producer.fill and inside:
            return [b.emit(arith.SelectOp(all_of(b, inside), lane, producer.fill.operands[0])) for lane in lanes]
        return lanes

    # Sums.

    @property
    def may_start_at_negative_zero(self) -> bool:
        """Only such a sum can end there."""
        fill = self.neighbours.fill
        is_other = fill and (arith.constant_scalar(fill.value) or is_positive_zero(fill.value))
        return is_float(self.product.op.inits[0].type.element) and not is_other

    def finish(self, sums: Value, points: Run) -> None:
        """Adds the init to a vector of sums, and runs the epilogue on them."""
        b, op, (_, fill, epilogue, stores_sums) = self.builder, self.product.op, self.neighbours
        buffer, map, lanes = op.inits[0], op.init_maps[0], unstack(b, sums)
        if not (fill and is_positive_zero(fill.operands[0])):
            starts = [fill.operands[0]] * len(lanes) if fill else self._scalars(buffer, map, points, [])
            add = arith.AddFOp if is_float(buffer.type.element) else arith.AddIOp
            lanes = [b.emit(add(*pair)) for pair in zip(starts, lanes, strict=True)]
        place = points.permuted(map.projected_dims)
        if stores_sums:
            self._store(lanes, buffer, place)
        if epilogue is None:
            return
        own = place.permuted(epilogue.indexing_maps[epilogue.operands.index(buffer)].inverse().projected_dims)
        columns = {
            position: lanes if value is buffer else self._scalars(value, epilogue.indexing_maps[position], own, [])
            for position, value in enumerate(epilogue.operands)
            if epilogue.body.arguments[position].is_used
        }
        results = self._evaluate(epilogue, epilogue.body.without_terminator(), epilogue.yielded, columns, own)
        for init, written, column in zip(epilogue.inits, epilogue.init_maps, zip(*results, strict=True), strict=True):
            self._store(column, init, own.permuted(written.projected_dims))

    # Any operand.

    def _evaluate(
        self,
        op: StructuredOp,
        body: Sequence[Op],
        wanted: Sequence[Value],
        columns: Mapping[int, Sequence[Value]],
        points: Run,
    ) -> list[list[Value]]:
        """Runs some of the body for each point. `columns` has the scalars of the operands."""
        results = []
        for lane in range(points.length):
            mapping = {op.body.arguments[position]: column[lane] for position, column in columns.items()}
            for copy in [self.builder.insert(inner.clone(mapping)) for inner in body]:
                for index in [each for each in copy.walk() if isinstance(each, IndexOp)]:
                    with self.builder.detour():
                        self.builder.before(index)
                        (position,) = self.math.values(points.at(self.math, lane)[index.loop])
                    index.output.replace_uses_with(position)
                    mapping = {old: position if new is index.output else new for old, new in mapping.items()}
                    index.erase()
            results.append([mapping.get(value, value) for value in wanted])
        return results

    def _place(self, map: AffineMap, points: Run) -> Run | None:
        """None where the elements are not evenly spaced."""
        moving = [(loop, step) for loop, step in enumerate(points.steps) if step and points.length > 1]
        if not all(_is_linear_in(map, loop) for loop, _ in moving):
            return None
        steps = [sum(index.coefficient(loop) * step for loop, step in moving) for index in map.results]
        return Run([affine.apply(self.builder, index, points.start) for index in map.results], steps, points.length)

    def _singly(self, points: Run) -> list[Run]:
        return [Run(points.at(self.math, lane), points.steps, 1) for lane in range(points.length)]

    def _scalars(self, operand: Value, map: AffineMap, points: Run, conditions: Sequence[Value]) -> list[Value]:
        if not isinstance(operand.type, MemRefType):
            return [operand] * points.length
        if (place := self._place(map, points)) is None:
            return [self._scalars(operand, map, each, conditions)[0] for each in self._singly(points)]
        if not any(place.steps):
            return [self._load_scalar(operand, place.start, conditions)] * place.length
        if _is_contiguous(place, operand):
            return unstack(self.builder, self._load(operand, place, conditions))
        return [self._load_scalar(operand, place.at(self.math, lane), conditions) for lane in range(place.length)]

    def _load_scalar(self, buffer: Value, at: Sequence[Size], conditions: Sequence[Value]) -> Value:
        indices = self.math.values(*at)
        return self._guarded(conditions, buffer.type.element, lambda: self.builder.emit(memref.LoadOp(buffer, indices)))

    def _load(self, buffer: Value, place: Run, conditions: Sequence[Value]) -> Value:
        b = self.builder
        if not _is_contiguous(place, buffer):
            return stack(
                b, [self._load_scalar(buffer, place.at(self.math, n), conditions) for n in range(place.length)]
            )
        at, type = self.math.values(*place.start), VectorType([place.length], buffer.type.element)
        return self._guarded(conditions, type, lambda: read_run(b, buffer, at, place.length))

    def _guarded(self, conditions: Sequence[Value], type: Type, load: Callable[[], Value]) -> Value:
        b = self.builder
        if not conditions:
            return load()
        zero = arith.constant(b, 0, type)
        choice = b.insert(scf.IfOp(all_of(b, conditions), [type]))
        for block, give in ((choice.then_block, load), (choice.else_block, lambda: zero)):
            with b.inside(block):
                b.insert(scf.YieldOp([give()]))
        return choice.result

    def _store(self, lanes: Sequence[Value], buffer: Value, place: Run) -> None:
        b = self.builder
        if place.length > 1 and _is_contiguous(place, buffer):
            write_run(b, stack(b, lanes), buffer, place.start)
            return
        for position, lane in enumerate(lanes):
            b.insert(memref.StoreOp(lane, buffer, self.math.values(*place.at(self.math, position))))


def _is_contiguous(place: Run, buffer: Value) -> bool:
    is_number = is_float(buffer.type.element) or is_integer(buffer.type.element)
    is_along_rows = place.length == 1 or (place.steps[-1] == 1 and not any(place.steps[:-1]))
    return is_number and is_along_rows


def _padded_axes(producer: Producer) -> list[int]:
    if (window := producer.window) is None:
        return []
    return [axis for axis, size in enumerate(window.sizes) if size != window.source.type.shape[axis]]
