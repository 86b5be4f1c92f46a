"""The loops of a product: over blocks, their warps, the tiles of the depth, and the slabs of a warp's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tensorc.analysis.matrix_products import Factor, MatrixProduct
from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.passes.gpu.tile_products.elements import REGISTER_RUN, Elements, Run
from tensorc.passes.gpu.tile_products.neighbours import Neighbours
from tensorc.passes.gpu.tile_products.sums import LaneSums, SharedFactor, WarpSums
from tensorc.target.gpu import WARP
from tensorc.transforms.building import for_range
from tensorc.transforms.gpu.indices import Indices, only_if, read_run
from tensorc.transforms.gpu.product_schedule import FMA, ProductSchedule
from tensorc.transforms.gpu.tile_copies import PIPELINE_STAGES, TileCopier, TileSource
from tensorc.transforms.gpu.workers import build_workers, map_to
from tensorc.transforms.input.assertions import all_of

_GROUP_ROWS = 8
"""Blocks go down this many rows of tiles before the next column, so that those which run at once share their reads."""
_ROWS, _COLUMNS, _DEPTH = range(3)


class ProductTiler:
    def __init__(
        self, builder: Builder, product: MatrixProduct, schedule: ProductSchedule, neighbours: Neighbours
    ) -> None:
        self.builder, self.math, self.product, self.schedule = builder, Indices(builder), product, schedule
        self.elements = Elements(builder, product, neighbours)
        self.extents = [arith.as_size(extent) for extent in product.op.extents(builder)]
        self.groups = (product.lhs.loops, product.rhs.loops, product.depth)
        self.counts = [affine.multiply(builder, 1, *(self.extents[loop] for loop in loops)) for loops in self.groups]
        self.tiles = [affine.ceil_divide(builder, *pair) for pair in zip(self.counts, schedule.block, strict=True)]
        self.lane: Value | None = None
        self.keeps_negative_zero = schedule.instruction == FMA and self.elements.may_start_at_negative_zero
        """The tensor cores promise no sign for a zero."""

    def build(self) -> Op:
        b, math, product, schedule = self.builder, self.math, self.product, self.schedule
        upper = [*(self.extents[loop] for loop in product.batch), affine.multiply(b, *self.tiles[:_DEPTH])]
        kernel = map_to(b.insert(scf.ForallOp([0] * len(upper), upper, [1] * len(upper))), Worker.WORKGROUP)
        b.at_end(kernel.body)
        self.batch = dict(zip(product.batch, kernel.inductions, strict=False))
        self.block = self._tile_of(kernel.inductions[-1])
        factors = (product.lhs, product.rhs)
        types = [
            *(schedule.tile_type(*each) for each in zip(factors, range(2), strict=True)),
            schedule.sums_type(product),
        ]
        *tiles, finished = (b.emit(memref.AllocaOp.create([[], []], [type])) for type in types)
        warps = build_workers(b, Worker.SUBGROUP, schedule.warps)
        b.at_end(warps.body)
        self.warp = warps.inductions[0]
        self.place = math.divide(self.warp, schedule.block[_COLUMNS] // schedule.warp[_COLUMNS])
        shared = [
            SharedFactor(tile, schedule.is_along_depth(factor), factor.is_unsigned, math.multiply(place, size))
            for tile, factor, place, size in zip(tiles, factors, self.place, schedule.warp, strict=True)
        ]
        if schedule.instruction == FMA:
            with self._lanes() as self.lane:
                self._run_warp(LaneSums(b, schedule, shared, finished.type.element, self.lane), finished)
        else:
            self._run_warp(WarpSums(b, schedule, shared, finished.type.element), finished)
        return kernel

    def _tile_of(self, number: Value) -> tuple[Size, Size]:
        b, math, (rows, columns, _) = self.builder, self.math, self.tiles
        if columns == 1 or (isinstance(rows, int) and rows <= _GROUP_ROWS):
            return (number, 0) if columns == 1 else math.divide(number, rows)[::-1]
        group, within = math.divide(number, math.multiply(columns, _GROUP_ROWS))
        first, height = math.multiply(group, _GROUP_ROWS), _GROUP_ROWS
        is_even = isinstance(rows, int) and rows % _GROUP_ROWS == 0
        column, row = math.divide(
            within, height if is_even else affine.minimum(b, affine.subtract(b, rows, first), height)
        )
        return math.add(first, row), column

    @contextmanager
    def _lanes(self) -> Iterator[Value]:
        if self.lane is not None:
            yield self.lane
            return
        loop = build_workers(self.builder, Worker.LANE, WARP)
        with self.builder.inside(loop.body):
            yield loop.inductions[0]

    def _run_warp(self, sums: WarpSums, finished: Value) -> None:
        b, math, schedule = self.builder, self.math, self.schedule

        def step(number: Value, slabs: list[Value]) -> list[Value]:
            with self._lanes() as lane:
                copier = TileCopier(b, math.add(math.multiply(self.warp, WARP), lane), schedule.warps * WARP)
                self._promote(copier, self.product.lhs, _ROWS, number, sums.lhs)
                self._promote(copier, self.product.rhs, _COLUMNS, number, sums.rhs)
            b.insert(BarrierOp([None]))
            slabs = sums.add_product(slabs)
            b.insert(BarrierOp([None]))
            return slabs

        slabs = for_range(b, 0, self.tiles[_DEPTH], sums.filled(-0.0 if self.keeps_negative_zero else 0), step)
        assert slabs[0].defining_op is not None
        slabs[0].defining_op.attributes[PIPELINE_STAGES] = schedule.stages
        # Through shared memory, each lane gets neighbouring results, and the epilogue can stay a loop.
        own = math.multiply(self.warp, schedule.slab)
        for number, slab in enumerate(slabs):
            if number:
                b.insert(BarrierOp([None], scope="subgroup"))
            sums.store(slab, finished, own)
            b.insert(BarrierOp([None], scope="subgroup"))
            with self._lanes() as lane:
                self._finish(finished, own, number * schedule.slab, lane)

    def _has_tail(self, side: int) -> bool:
        count = self.counts[side]
        return not isinstance(count, int) or count % self.schedule.block[side] > 0

    def _points(
        self, positions: dict[int, Size], along: int, width: int, tiles: Sequence[Size]
    ) -> tuple[Run, list[Value]]:
        """A run of points and the conditions that it exists. Along one side, the position in the tile counts runs."""
        math, point, conditions = self.math, dict[int, Size](self.batch), []
        for side, position in positions.items():
            loops, count, size = self.groups[side], self.counts[side], self.schedule.block[side]
            unit = width if side == along else 1
            number = math.add(math.multiply(tiles[side], size // unit), position)
            if self._has_tail(side):
                conditions.append(math.is_below(math.multiply(number, unit), count))
            radices = [self.extents[loop] for loop in loops]
            if unit > 1:
                radices[-1] = math.divide(radices[-1], unit)[0]
            point |= dict(zip(loops, math.digits(number, radices), strict=True))
            point |= {loop: math.multiply(point[loop], unit) for loop in loops[-1:]}
        loops = list(range(len(self.extents)))
        steps = [int(loop in self.groups[along][-1:]) for loop in loops]
        return Run([point.get(loop, 0) for loop in loops], steps, width), conditions

    def _promote(self, copier: TileCopier, factor: Factor, side: int, step: Value, shared: SharedFactor) -> None:
        across, along = (side, _DEPTH) if factor.is_along_depth else (_DEPTH, side)
        scalar, sizes, is_turned = (
            self.schedule.promoted(factor),
            self.schedule.block,
            shared.is_along_depth != factor.is_along_depth,
        )
        width = self.elements.width_of(factor, scalar, next(reversed(self.groups[along]), None))
        width = min(width, REGISTER_RUN if is_turned else sizes[along])
        b, pads_negatively = self.builder, self.keeps_negative_zero and side == _ROWS and self._has_tail(_DEPTH)

        def read(row: Size, run: Size) -> Value:
            points, conditions = self._points({across: row, along: run}, along, width, [*self.block, step])
            found = self.elements.read_factor(factor, scalar, points, conditions)
            if not (pads_negatively and conditions):
                return found
            # Times the other factor's 0.0, this is the one term that changes no sum.
            return b.emit(arith.SelectOp(all_of(b, conditions), found, arith.constant(b, -0.0, found.type)))

        (copier.copy_transposed if is_turned else copier.copy)(
            TileSource(sizes[across], sizes[along], width, read), shared.tile
        )

    def _finish(self, finished: Value, own: Size, first_row: int, lane: Value) -> None:
        b, index, (rows, columns) = self.builder, self.math, self.schedule.warp
        inner = [self.extents[loop] for loop in self.groups[_COLUMNS][-1:]]
        width = math.gcd(inner[0], REGISTER_RUN) if inner and isinstance(inner[0], int) else 1
        runs = columns // width

        def finish_run(turn: Value, _: list[Value]) -> list[Value]:
            row, run = index.divide(index.add(index.multiply(turn, WARP), lane), runs)
            positions = {
                _ROWS: index.add(index.multiply(self.place[_ROWS], rows), row, first_row),
                _COLUMNS: index.add(index.multiply(self.place[_COLUMNS], runs), run),
            }
            points, conditions = self._points(positions, _COLUMNS, width, self.block)
            with only_if(b, conditions):
                self.elements.finish(
                    read_run(b, finished, [index.add(own, row), index.multiply(run, width)], width), points
                )
            return []

        for_range(b, 0, self.schedule.slab * runs // WARP, [], finish_run)
