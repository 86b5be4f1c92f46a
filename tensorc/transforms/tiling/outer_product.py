"""Chooses the register tile of a contraction whose operands each repeat along one of two loops.

Each step of such a tile loads some vectors of one operand and some scalars of the other, and multiplies every pair. All
the tiles that fit in registers are compared by the cycles that the whole op would take, tails included.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tensorc.analysis.reductions import reduced_term
from tensorc.dialects import arith, packed
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.transforms.structured_analysis import (
    element_stride,
    extent_bound,
    footprint,
    independent_loops,
    is_weight,
    panel_of,
    planned_extents,
)
from tensorc.transforms.tiling.machine import LARGEST_SHUFFLED_STRIDE, LOADS_FOR_A_GATHERED_LANE, Machine

# Today's cores start two products and two loads in a cycle, and a product's sum is ready after a little over four.
_PER_CYCLE = 2
_LATENCY = 4.4
# Even where they keep up, loads cost a little: a vector comes from the second-level cache, a scalar from the first.
_VECTOR_DRAG, _SCALAR_DRAG, _LOOP_DRAG = 0.12, 0.05, 0.15

# In loads of one packed vector.
_IN_PLACE_LOAD, _UNALIGNED_LOAD, _SHUFFLED_LOAD, _PARTIAL_LOAD = 1.2, 1.6, 4, 0.5

# In cycles, for each tile or each of its vectors.
_TILE_START, _STORE, _TRANSPOSE = 20, 3, 5
_PACKED_COPY = 2
# In cycles, for each lane.
_SCATTERED_STORE = 1.5
# About how many rows a task has, which packs for itself.
_ROWS_PER_PACKING = 256

# More rows that lie far apart may fall into one set of the cache, and need more pointers than there are registers.
_MOST_DISTANT_ROWS = 8
# This many accumulators hide the latency of even a single row.
_MOST_VECTORS = 8
# A tail is more code to compile, so it must gain this much.
_TAIL_FACTOR = 1.015


class OuterProduct(NamedTuple):
    vector_loop: int
    vectors: int
    row_loop: int
    rows: int


def choose_outer_product(
    op: StructuredOp, machine: Machine, input_to_pack: Callable[[int], int | None]
) -> OuterProduct | None:
    """None where no two loops form one. `input_to_pack` says which input would be packed for a vector loop."""
    extents, panel = planned_extents(op), next(filter(None, map(panel_of, op.indexing_maps)), None)
    loops = [loop for loop in reversed(independent_loops(op)) if extents[loop] > 1]
    read = [map.dims for index, map in enumerate(op.input_maps) if op.reads(index)]
    options = [
        option
        for lanes in loops
        for rows in loops
        if not (panel and panel[0] != lanes) and not any(lanes in dims and rows in dims for dims in read)
        if rows != lanes
        for option in _Estimate(op, machine, lanes, rows, input_to_pack(lanes)).options(panel and panel[1])
    ]
    return min(options, key=lambda option: option[0])[1] if options else None


class _Estimate:
    """The cycles that an op takes with its lanes along one loop, and its rows along another."""

    def __init__(self, op: StructuredOp, machine: Machine, vector_loop: int, row_loop: int, packed: int | None) -> None:
        self.op, self.machine, self.vector_loop, self.row_loop = op, machine, vector_loop, row_loop
        self.extents, self.lanes, self.static = planned_extents(op), machine.lanes(op), op.static_extents
        self.steps = math.prod(self.extents[loop] for loop in op.reduction_loops)
        self.repeats = math.prod(self.extents) / self.steps / self.extents[vector_loop] / self.extents[row_loop]
        read = [index for index in range(op.num_inputs) if op.reads(index)]
        along = [index for index in read if vector_loop in op.input_maps[index].dims]
        self.vector_loads = sum(1 if index == packed else self._load_cost(index) for index in along)
        self.latency = 1 if machine.adds_dots_apart(op) else _LATENCY
        self.store = _STORE + self._scatter_cost(op.num_inputs)
        self.packing = 0.0 if packed is None else self._packing_cost(packed)
        self.has_near_rows = all(element_stride(op, index, row_loop) is not None for index in read)

    def _load_cost(self, index: int) -> float:
        map, stride = self.op.input_maps[index], element_stride(self.op, index, self.vector_loop)
        if stride == 1:
            return 1 if panel_of(map) else _IN_PLACE_LOAD if self.vector_loop in map.positions else _UNALIGNED_LOAD
        is_shuffled = stride is not None and stride <= LARGEST_SHUFFLED_STRIDE
        return _SHUFFLED_LOAD if is_shuffled else LOADS_FOR_A_GATHERED_LANE * self.lanes

    def _scatter_cost(self, index: int) -> float:
        if element_stride(self.op, index, self.vector_loop) == 1:
            return 0
        return _TRANSPOSE if element_stride(self.op, index, self.row_loop) == 1 else _SCATTERED_STORE * self.lanes

    def _packing_cost(self, index: int) -> float:
        if is_weight(self.op.inputs[index]):
            return 0
        vectors = footprint(self.op.input_maps[index], self.extents) / self.lanes
        each = _PACKED_COPY + (0 if element_stride(self.op, index, self.vector_loop) == 1 else _TRANSPOSE)
        return vectors * each * math.ceil(self.extents[self.row_loop] / _ROWS_PER_PACKING)

    def options(self, panel_width: int | None) -> Iterator[tuple[float, OuterProduct]]:
        machine, needed = self.machine, math.ceil(self.extents[self.vector_loop] / self.lanes)
        widths = [math.ceil(panel_width / self.lanes)] if panel_width else range(1, min(needed, _MOST_VECTORS) + 1)
        most_rows = min(self.extents[self.row_loop], machine.accumulators if self.has_near_rows else _MOST_DISTANT_ROWS)
        # One register holds the scalar, and one more the product where that is an instruction of its own.
        product = (term := reduced_term(self.op, 0)) and term.defining_op
        is_fused_dot = isinstance(product, packed.DotOp) and not machine.adds_dots_apart(self.op)
        is_fused = is_fused_dot or (machine.has_fma and isinstance(product, arith.MulFOp))
        free = machine.registers - (1 if is_fused else 2)
        for vectors in widths:
            for rows in range(1, most_rows + 1):
                held = min(vectors, needed)
                if rows == 1 or (held * rows <= machine.accumulators and held * (rows + 1) <= free):
                    yield self._cycles(vectors, rows), OuterProduct(self.vector_loop, vectors, self.row_loop, rows)

    def _cycles(self, vectors: int, rows: int) -> float:
        columns, heights = self._pieces(self.vector_loop, vectors * self.lanes), self._pieces(self.row_loop, rows)
        total = sum(
            across * down * self._tile_cycles(width, height) for width, across in columns for height, down in heights
        )
        return total * self.repeats * _TAIL_FACTOR ** (len(columns) + len(heights)) + self.packing

    def _pieces(self, loop: int, size: int) -> list[tuple[int, float]]:
        """The sizes of a loop's tiles, each with how many there are."""
        extent = self.extents[loop]
        whole, rest = divmod(extent, size)
        if self.static[loop] == DYNAMIC and loop == self.row_loop:
            if extent_bound(self.op, loop) is None:
                return [(size, extent / size)]
            return [piece for piece in ((size, whole), (1, rest)) if piece[1]]
        return [piece for piece in ((size, whole), (rest, 1)) if all(piece)]

    def _tile_cycles(self, width: int, rows: int) -> float:
        vectors = math.ceil(width / self.lanes)
        loads = (vectors + (_PARTIAL_LOAD if width % self.lanes else 0)) * self.vector_loads
        step = max(vectors * rows / _PER_CYCLE, (loads + rows) / _PER_CYCLE, self.latency)
        drag = loads * _VECTOR_DRAG + rows * _SCALAR_DRAG + _LOOP_DRAG
        return self.steps * (step + drag) + _TILE_START + vectors * rows * self.store
