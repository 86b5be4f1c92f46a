"""Scans with a line in each lane, so that every line keeps the order of its steps."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import NamedTuple

from tensorc.analysis.composites import conversion_after, conversion_before
from tensorc.dialects import affine, arith, memref, tensor, vector
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.linalg_ext import ScanOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Block, Size, Value
from tensorc.ir.types import Type, VectorType, is_float
from tensorc.passes.schedule.ordering import choose_scan_tile
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops, Step, values_of
from tensorc.transforms.narrow.accumulators import widen_values
from tensorc.transforms.numerics.expression import Expr, where
from tensorc.transforms.reshapes.axes import drop_axes, restore_axes

_OUTER, _ALONG, _INNER = range(3)
_ROW = AffineMap.identity(1)


def scan(loops: Loops, op: ScanOp) -> list[Value]:
    """The op's results, or that of the conversion after it."""
    before, after = conversion_before(op), conversion_after(op)
    source = before.inputs[0] if before else op.input
    builder, sizes = loops.builder, sizes_of(loops.builder, source)
    if wide := wide_values(op.body.arguments[0]):
        widen_values(op.body.arguments[0], wide)
    groups = [op.all_axes[: op.axis], [op.axis], op.all_axes[op.axis + 1 :]]
    present, missing = [group for group in groups if group], [at for at, group in enumerate(groups) if not group]

    def with_three_axes(value: Value) -> Value:
        return restore_axes(builder, builder.emit(tensor.CollapseShapeOp(value, present)), missing)

    starts = None if op.is_inclusive else with_three_axes(restore_axes(builder, op.accumulator, [op.axis]))
    scanned = _Scan(loops, op, with_three_axes(source), starts, before, after).run()
    result = builder.emit(tensor.ExpandShapeOp(drop_axes(builder, scanned, missing), present, sizes))
    if not op.results[1].is_used:
        return [result, op.accumulator]

    def last_results() -> list[Expr]:
        offsets = [affine.subtract(builder, size, 1) if at == op.axis else 0 for at, size in enumerate(sizes)]
        place = Slice.of(offsets, [1 if at == op.axis else size for at, size in enumerate(sizes)])
        last = drop_axes(builder, builder.emit(tensor.ExtractSliceOp(result, place)), [op.axis])
        return loops.wrap([tensor.cast(builder, last, op.accumulator.type)])

    length = sizes[op.axis]
    has_steps = length > 0 if isinstance(length, int) else loops.index(length) > 0
    (last,) = loops.either(has_steps, [op.accumulator.type], last_results, lambda: loops.wrap([op.accumulator]))
    return [result, last.value]


class _Scan:
    """Runs along the middle axis of three. The lanes lie along the last, or where that has size 1 along the first."""

    def __init__(
        self,
        loops: Loops,
        op: ScanOp,
        source: Value,
        starts: Value | None,
        before: GenericOp | None,
        after: GenericOp | None,
    ) -> None:
        self.loops, self.body, self.source, self.starts = loops, op.body, source, starts
        self.before, self.after = before, after
        self.stored = (after or op).results[0].type.element
        self.sizes = sizes_of(loops.builder, source)
        self.held = op.body.arguments[0].type
        self.across = _OUTER if self.sizes[_INNER] == 1 else _INNER
        tile = choose_scan_tile(self.sizes[_OUTER], self.sizes[_INNER], source.type, self.held, loops.machine)
        self.lanes, self.steps, self.strip = tile

    def run(self) -> Value:
        loops, builder, sizes = self.loops, self.loops.builder, self.sizes
        tile = [self.strip if axis == self.across else 1 for axis in (_OUTER, _INNER)]
        counts = [affine.ceil_divide(builder, *pair) for pair in zip(sizes[::2], tile, strict=True)]

        def place(*point: Value) -> Slice:
            outer, inner = (affine.multiply(builder, *pair) for pair in zip(point, tile, strict=True))
            offsets, lines = [outer, 0, inner], sizes[self.across]
            extents: list[Size] = [tile[0], sizes[_ALONG], tile[1]]
            if not (isinstance(lines, int) and lines % self.strip == 0):
                rest = affine.subtract(builder, lines, offsets[self.across])
                extents[self.across] = affine.minimum(builder, self.strip, rest)
            return Slice.of(offsets, extents)

        def task(point: list[Value], outputs: list[Expr]) -> list[Expr]:
            outer, inner = (loops.index(position) * size for position, size in zip(point, tile, strict=True))
            return [self._scan_strip([outer, loops.index(0), inner], outputs[0])]

        empty = loops.emit(tensor.EmptyOp(sizes, self.stored))
        nanoseconds = [self.strip, sizes[_ALONG], 2 * self.held.element_bytes / loops.machine.bytes_per_nanosecond]
        return loops.tasks(counts, [empty], place, task, nanoseconds)[0].value

    def _scan_strip(self, origin: list[Expr], output: Expr) -> Expr:
        loops, builder, zero = self.loops, self.loops.builder, self.loops.index(0)
        width = loops.index(size_of(builder, output.value, self.across))
        tile = partial(self._tile, origin, width)
        if self.strip == self.lanes:
            # A block of rows takes as long where most of its lanes are idle.
            are_many = self.across != _OUTER or isinstance(self.sizes[_OUTER], int) or width > self.lanes // 2
            single = copy(self)
            single.lanes = 1
            together = partial(self._scan_lanes, origin, width, zero, output)
            in_turn = partial(loops.each, 0, width, 1, [output], partial(single._scan_lanes, origin, width))
            return loops.either(are_many, [output.type], together, in_turn)[0]
        # The running values of a wide strip wait in memory while the other lanes of the same rows take their turn.
        waiting = loops.emit(memref.AllocOp([self.strip], self.held)).value
        padding = loops.constant(0, self.held).value

        def across_strip(steps: int, step: Expr, output: Expr) -> list[Expr]:
            def advance(line: Expr, output: Expr) -> list[Expr]:
                running = loops.emit(vector.TransferReadOp(waiting, [line.value], _ROW, [self.lanes], padding))
                running, output = tile(steps, step, line, running, output)
                builder.insert(vector.TransferWriteOp(running.value, waiting, [line.value], _ROW))
                return [output]

            return loops.each(0, width, self.lanes, [output], advance)

        (output,) = self._sweep([output], across_strip)
        builder.insert(memref.DeallocOp(waiting))
        return output

    def _scan_lanes(self, origin: list[Expr], width: Expr, line: Expr, output: Expr) -> list[Expr]:
        """One vector of lines, from end to end."""
        tile, nothing = partial(self._tile, origin, width), self.loops.constant(0, VectorType([self.lanes], self.held))
        return self._sweep([nothing, output], lambda steps, step, *state: tile(steps, step, line, *state))[1:]

    def _sweep(self, state: list[Expr], advance: Step) -> list[Expr]:
        """Applies `advance(steps, first step, *state)` to whole tiles, and then to what is left."""
        loops, builder, length = self.loops, self.loops.builder, self.sizes[_ALONG]
        whole = affine.multiply(builder, affine.floor_divide(builder, length, self.steps), self.steps)
        rest = length % self.steps if isinstance(length, int) else 1
        for start, end, steps in ((0, whole, self.steps), (whole, length, rest)):
            if start != end:
                state = loops.each(start, end, steps, state, partial(advance, steps))
        return state

    def _tile(
        self, origin: list[Expr], width: Expr, steps: int, step: Expr, line: Expr, running: Expr, output: Expr
    ) -> list[Expr]:
        lines, zero = self.sizes[self.across], self.loops.index(0)
        place = [line, step, zero] if self.across == _OUTER else [zero, step, line]
        advance = partial(self._advance, origin, place, steps, running, output)
        is_whole = self.lanes == 1 or (isinstance(lines, int) and lines % self.lanes == 0) or width >= line + self.lanes
        return self.loops.either(is_whole, [running.type, output.type], advance, lambda: advance(width - line))

    def _advance(
        self,
        origin: list[Expr],
        place: list[Expr],
        steps: int,
        running: Expr,
        output: Expr,
        lines: Expr | None = None,
    ) -> list[Expr]:
        """Takes some steps on a vector of lines, or on just its first `lines`."""
        loops, is_first = self.loops, place[_ALONG].equals(0)
        start = [first + offset for first, offset in zip(origin, place, strict=True)]
        if self.starts is not None:
            starts = self.starts
            first = [start[_OUTER], loops.index(0), start[_INNER]]
            (running,) = loops.either(
                is_first,
                [running.type],
                lambda: [_as(self._read(starts, first, 1, lines)[0], self.held)],
                lambda: [running],
            )
        results: list[Expr] = []
        for row in self._read(self.source, start, steps, lines):
            elements = _on_lanes(loops, self.before.body, [row]) if self.before else row
            combined = _on_lanes(loops, self.body, [running, elements])
            if self.starts is None and not results:
                combined = where(is_first, _as(elements, self.held), combined)
            result = _as(combined if self.starts is None else running, elements.element)
            results.append(_on_lanes(loops, self.after.body, [result]) if self.after else result)
            running = combined
        return [running, self._write(results, output, place, lines)]

    def _accesses(self, place: list[Expr], steps: int, lines: Expr | None) -> list[_Access]:
        """Lines that are rows move as one block, which is transposed. Other lines move a step at a time."""
        loops, is_block = self.loops, self.across == _OUTER and self.lanes > 1
        shape = [self.lanes, steps] if is_block else [self.lanes]
        along = AffineMap.projection(3, [self.across, _ALONG][: len(shape)])
        mask = None
        if lines is not None:
            mask = loops.emit(vector.CreateMaskOp(values_of([lines, *map(loops.index, shape[1:])]), shape)).value
        points = [[place[_OUTER], place[_ALONG] + step, place[_INNER]] for step in range(1 if is_block else steps)]
        return [_Access(values_of(point), along, shape, mask) for point in points]

    def _read(self, source: Value, place: list[Expr], steps: int, lines: Expr | None) -> list[Expr]:
        loops, padding = self.loops, self.loops.constant(0, source.type.element).value
        rows = [
            loops.emit(vector.TransferReadOp(source, point, along, shape, padding, mask))
            for point, along, shape, mask in self._accesses(place, steps, lines)
        ]
        if rows[0].type.rank == 1:
            return rows
        block = loops.emit(vector.TransposeOp(rows[0].value, [1, 0]))
        return [loops.emit(vector.ExtractOp(block.value, [step])) for step in range(steps)]

    def _write(self, rows: list[Expr], output: Expr, place: list[Expr], lines: Expr | None) -> Expr:
        loops, accesses = self.loops, self._accesses(place, len(rows), lines)
        if len(accesses[0].shape) > 1:
            block = loops.constant(0, rows[0].type.with_shape([len(rows), self.lanes]))
            for step, row in enumerate(rows):
                block = loops.emit(vector.InsertOp(row.value, block.value, [step]))
            rows = [loops.emit(vector.TransposeOp(block.value, [1, 0]))]
        for row, (point, along, _, mask) in zip(rows, accesses, strict=True):
            output = loops.emit(vector.TransferWriteOp(row.value, output.value, point, along, mask))
        return output


class _Access(NamedTuple):
    point: list[Value]
    along: AffineMap
    shape: list[int]
    mask: Value | None


def _as(numbers: Expr, element: Type) -> Expr:
    return numbers.to_float(element) if is_float(element) else numbers


def _on_lanes(loops: Loops, body: Block, arguments: Sequence[Expr]) -> Expr:
    """What an elementwise body gives in each lane."""
    lanes, vectors = arguments[0].type.count, dict(zip(body.arguments, values_of(arguments), strict=False))

    def vector_of(value: Value) -> Value:
        return vectors.get(value) or loops.splat(Expr(value, loops), lanes).value

    for op in body.without_terminator():
        if isinstance(op, arith.ConstantOp):
            vectors[op.output] = vector_of(loops.emit(op.clone()).value)
            continue
        assert isinstance(op, ElementwiseOp)
        copy = op.rebuilt(list(map(vector_of, op.operands)), [VectorType([lanes], type) for type in op.result_types])
        vectors.update(zip(op.results, loops.builder.insert(copy).results, strict=True))
    return Expr(vector_of(body.terminator.operands[0]), loops)
