"""How a warp multiplies its part of two tiles in shared memory. Each slab of rows of its sums is one vector."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tensorc.dialects import arith, memref, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I8, Type, VectorType, is_float
from tensorc.transforms.building import for_range
from tensorc.transforms.gpu.indices import Indices, read_run, unstack, write_run
from tensorc.transforms.gpu.product_schedule import LANE_COLUMNS, LANE_ROWS, RUN, TF32, ProductSchedule
from tensorc.transforms.gpu.tensor_cores import DEPTH_BYTES
from tensorc.transforms.vectors.lanes import stack

_MATRIX = AffineMap.identity(2)


class SharedFactor(NamedTuple):
    tile: Value
    is_along_depth: bool
    is_unsigned: bool
    start: Size
    """The warp's first row or column in it."""


class WarpSums:
    """The whole warp holds each matrix, and multiplies with `vector.contract`."""

    def __init__(
        self, builder: Builder, schedule: ProductSchedule, factors: Sequence[SharedFactor], element: Type
    ) -> None:
        self.builder, self.math, self.schedule, self.element = builder, Indices(builder), schedule, element
        self.lhs, self.rhs = factors

    def filled(self, zero: float) -> list[Value]:
        slab = arith.constant(self.builder, zero, VectorType(self._slab_shape(), self.element))
        return [slab] * (self.schedule.warp[0] // self.schedule.slab)

    def _slab_shape(self) -> list[int]:
        return [self.schedule.slab, self.schedule.warp[1]]

    def add_product(self, slabs: Sequence[Value]) -> list[Value]:
        schedule, slabs, element = self.schedule, list(slabs), self.lhs.tile.type.element
        # Each contraction of bytes ends in additions, so it takes the whole depth.
        step = schedule.block[2] if element is I8 else DEPTH_BYTES // element.element_bytes
        loops = [[side, 2] if each.is_along_depth else [2, side] for side, each in enumerate((self.lhs, self.rhs))]
        settings: dict[str, Any] = {
            "indexing_maps": tuple(AffineMap.projection(3, each) for each in (*loops, [0, 1])),
            "iterator_types": ("parallel", "parallel", "reduction"),
            "fastmath": frozenset(["afn"] * (schedule.instruction == TF32)),
        }
        for depth in range(0, schedule.block[2], step):
            right = self._read(self.rhs, 0, depth, [schedule.warp[1], step])
            for number, sums in enumerate(slabs):
                left = self._read(self.lhs, number * schedule.slab, depth, [schedule.slab, step])
                slabs[number] = self.builder.emit(vector.ContractOp([left, right, sums], [sums.type], **settings))
        return slabs

    def _read(self, factor: SharedFactor, row: int, depth: int, shape: list[int]) -> Value:
        b, order = self.builder, 1 if factor.is_along_depth else -1
        at, padding = (
            self.math.values(self.math.add(factor.start, row), depth),
            arith.constant(b, 0, factor.tile.type.element),
        )
        matrix = b.emit(vector.TransferReadOp(factor.tile, at[::order], _MATRIX, shape[::order], padding))
        if matrix.type.element is self.element:
            return matrix
        extend = arith.ExtFOp if is_float(self.element) else arith.ExtUIOp if factor.is_unsigned else arith.ExtSIOp
        return b.emit(extend(matrix, VectorType(matrix.type.shape, self.element)))

    def store(self, slab: Value, buffer: Value, row: Size) -> None:
        self.builder.insert(vector.TransferWriteOp(slab, buffer, self.math.values(row, 0), _MATRIX))


class LaneSums(WarpSums):
    """Each lane holds some rows and columns of each slab, and multiplies with FMAs.

    A lane's rows are neighbours where one read gives several of them. Otherwise those of neighbouring lanes are.
    """

    def __init__(
        self, builder: Builder, schedule: ProductSchedule, factors: Sequence[SharedFactor], element: Type, lane: Size
    ) -> None:
        super().__init__(builder, schedule, factors, element)
        self.row, self.column = self.math.divide(lane, LANE_COLUMNS)
        self.height = schedule.slab // LANE_ROWS

    def _slab_shape(self) -> list[int]:
        return [self.height, self.schedule.warp[1] // LANE_COLUMNS]

    def add_product(self, slabs: Sequence[Value]) -> list[Value]:
        b, schedule = self.builder, self.schedule

        def add_run(number: Value, slabs: list[Value]) -> list[Value]:
            depth, groups = self.math.multiply(number, RUN), range(0, schedule.warp[1], LANE_COLUMNS * RUN)
            parts = [self._scalars(self.rhs, first, self.column, LANE_COLUMNS, RUN, depth) for first in groups]
            right = [stack(b, [scalar for part in parts for scalar in part[step]]) for step in range(RUN)]
            updated = []
            for position, slab in enumerate(slabs):
                left = self._scalars(self.lhs, position * schedule.slab, self.row, LANE_ROWS, self.height, depth)
                rows = unstack(b, slab)
                for scalars, run in zip(left, right, strict=True):
                    rows = [self._multiply_add(scalar, run, row) for scalar, row in zip(scalars, rows, strict=True)]
                updated.append(stack(b, rows))
            return updated

        return for_range(b, 0, schedule.block[2] // RUN, slabs, add_run)

    def _multiply_add(self, scalar: Value, run: Value, sums: Value) -> Value:
        b = self.builder
        spread = b.emit(vector.BroadcastOp(scalar, run.type.shape))
        if is_float(self.element):
            return b.emit(vector.FMAOp(spread, run, sums))
        return b.emit(arith.AddIOp(sums, b.emit(arith.MulIOp(spread, run))))

    def _own(self, factor: SharedFactor, lane: Size, lanes: int, count: int, number: int) -> Size:
        """Which of `lanes * count` rows is that one of the lane's."""
        if factor.is_along_depth:
            return self.math.add(lane, number * lanes)
        return self.math.add(self.math.multiply(lane, count), number)

    def _scalars(
        self, factor: SharedFactor, first: int, lane: Size, lanes: int, count: int, depth: Size
    ) -> list[Sequence[Value]]:
        """For each of a run of depths, the lane's elements of the rows from `first` on."""
        b, math = self.builder, self.math
        rows = [math.add(factor.start, self._own(factor, lane, lanes, count, n), first) for n in range(count)]
        if factor.is_along_depth:
            return list(zip(*(unstack(b, read_run(b, factor.tile, [row, depth], RUN)) for row in rows), strict=True))
        return [unstack(b, read_run(b, factor.tile, [math.add(depth, step), rows[0]], count)) for step in range(RUN)]

    def store(self, slab: Value, buffer: Value, row: Size) -> None:
        b, math = self.builder, self.math
        for number, sums in enumerate(unstack(b, slab)):
            line, scalars = (
                math.add(row, self._own(self.lhs, self.row, LANE_ROWS, self.height, number)),
                unstack(b, sums),
            )
            for first in range(0, len(scalars), RUN):
                columns = [
                    math.add(self._own(self.rhs, self.column, LANE_COLUMNS, RUN, n), first * LANE_COLUMNS)
                    for n in range(RUN)
                ]
                if not self.rhs.is_along_depth:
                    write_run(b, stack(b, scalars[first : first + RUN]), buffer, [line, columns[0]])
                    continue
                for scalar, column in zip(scalars[first:], columns, strict=False):
                    b.insert(memref.StoreOp(scalar, buffer, math.values(line, column)))
