"""Chooses the register tile of a contraction whose operands each repeat along one of two loops.

Each step of such a tile loads some vectors of one operand and some scalars of the other, and multiplies every pair. All
the tiles that fit in registers are compared by the cycles that the whole op would take, tails included.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.structured import LARGEST_SHUFFLED_STRIDE, combines_reductions, footprint, is_weight
from tensorc.dialects import arith, packed
from tensorc.dialects.iree.lowering_config import CACHE_PARALLEL, DISTRIBUTION
from tensorc.ir.types import is_float
from tensorc.passes.schedule.nests import Nest, small_image_side
from tensorc.target.cpu import LINE_BYTES

_LATENCY_MARGIN = 1.1
"""A tile that only just hides the latency of its sums falls behind by this factor."""
# In cycles of a step. Even where they keep up, loads cost a little: a vector comes from the second-level cache, and a
# scalar from the first.
_VECTOR_DRAG, _SCALAR_DRAG, _LOOP_DRAG = 0.12, 0.05, 0.15

# In loads of one packed vector.
_IN_PLACE_LOAD, _UNALIGNED_LOAD, _SHUFFLED_LOAD, _PARTIAL_LOAD = 1.2, 1.6, 4, 0.5

# In cycles: for each tile, for each of its vectors, and for each lane.
_TILE_START = 20
_STORE, _TRANSPOSE, _PACKED_COPY = 3, 5, 2
_SCATTERED_STORE = 1.5
_RAGGED_STORE = 4
"""For each lane of a transposed tile whose rows are no power of two, where AVX-512 stores them under a mask."""

_ROWS_PER_PACKING = 256
"""About how many rows a task has, which packs for itself."""
_MOST_DISTANT_ROWS = 8
"""More rows that lie far apart may fall into one set of the cache, and need more pointers than there are registers."""
_ROWS_OF_ONE_TILE = 4
"""Tasks can't share out so few."""
_EVEN_TASKS = 8
"""So many share out about evenly among a few cores."""
_TAIL_FACTOR = 1.015
"""A tail is more code to compile, so it must gain this much."""


class OuterProduct(NamedTuple):
    vector_loop: int
    vectors: int
    row_loop: int
    rows: int


def choose_outer_product(nest: Nest, input_to_pack: Callable[[int], int | None]) -> OuterProduct | None:
    """None where no two loops form one. `input_to_pack` says which input would be packed for a vector loop."""
    loops = [loop for loop in reversed(nest.independent_loops) if nest.extents[loop] > 1]
    loops = [loop for loop in loops if not nest.spans[loop].is_ragged]
    read = [nest.op.input_maps[index].dims for index in nest.read_inputs]
    options = [
        option
        for lanes in loops
        if nest.fixed_lanes in (None, lanes)
        for rows in loops
        if rows != lanes and not any(lanes in dims and rows in dims for dims in read)
        for option in _Estimate(nest, lanes, rows, input_to_pack(lanes)).options()
    ]
    return min(options, key=lambda option: option[0])[1] if options else None


def adds_dots_apart(nest: Nest) -> bool:
    """Whether the op's dot products are added up by instructions of their own, which take one cycle."""
    return not nest.machine.has_dot_add and any(not is_float(dot.output.type) for dot in nest.op.find(packed.DotOp))


def _multiplies_words(nest: Nest) -> bool:
    return any(nest.op.find(packed.DotOp))


def most_vectors(nest: Nest, loop: int, wanted: int) -> int:
    """Weights that memory feeds to a few rows are as fast in narrower panels, which leave enough tasks."""
    op, machine = nest.op, nest.machine
    along = [index for index in nest.read_inputs if loop in op.input_maps[index].dims and is_weight(op.inputs[index])]
    rows = nest.points(each for each in op.parallel_loops if each != loop)
    wanted = min(wanted, _most_vectors_of_gate(nest, loop, rows, along) or wanted)
    large = 2 * machine.task_nanoseconds * machine.bytes_per_nanosecond
    if rows * wanted > machine.accumulators or not any(nest.bytes(index) > large for index in along):
        return wanted
    # With this many accumulators, a vector is loaded on each cycle.
    return min(wanted, max(machine.sum_cycles, nest.extents[loop] // nest.lanes // machine.parallelism))


def _most_vectors_of_gate(nest: Nest, loop: int, rows: int, weights: list[int]) -> int | None:
    """Products that one op combines share their tasks. With a few rows, those are only as many as each has panels."""
    machine, users = nest.machine, nest.op.results[0].users
    is_large = any(nest.bytes(index) > machine.task_nanoseconds * machine.bytes_per_nanosecond for index in weights)
    if rows > _ROWS_OF_ONE_TILE or not is_large or not any(map(combines_reductions, users)):
        return None
    fewest = math.ceil(machine.products_per_cycle * machine.sum_cycles / max(rows, 2))
    return max(fewest, nest.extents[loop] // nest.lanes // _EVEN_TASKS)


class _Estimate:
    """The cycles that an op takes with its lanes along one loop, and its rows along another."""

    def __init__(self, nest: Nest, vector_loop: int, row_loop: int, packed: int | None) -> None:
        self.nest, self.machine, self.vector_loop, self.row_loop = nest, nest.machine, vector_loop, row_loop
        op, self.extents, self.lanes = nest.op, nest.extents, nest.lanes
        self.steps = nest.points(op.reduction_loops)
        self.repeats = math.prod(self.extents) / self.steps / self.extents[vector_loop] / self.extents[row_loop]
        along = [index for index in nest.read_inputs if vector_loop in op.input_maps[index].dims]
        self.vector_loads = sum(1 if index == packed else self._load_cost(index) for index in along)
        self.latency = 1 if adds_dots_apart(nest) else self.machine.sum_cycles * _LATENCY_MARGIN
        self.store = _STORE + self._scatter_cost(op.num_inputs)
        self.masks_stores = nest.stride(op.num_inputs, row_loop) == 1 and self.machine.vector_bytes == LINE_BYTES
        self.packing = 0.0 if packed is None else self._packing_cost(packed)
        self.masks_last_panel = self.packing > 0 and _multiplies_words(nest)
        """Tasks that join words take one panel each, so a narrower last one saves little: it may run under a mask."""
        self.has_near_rows = all(nest.stride(index, row_loop) is not None for index in nest.read_inputs)

    def _load_cost(self, index: int) -> float:
        stride = self.nest.stride(index, self.vector_loop)
        if stride == 1:
            is_aligned = self.vector_loop in self.nest.op.input_maps[index].positions
            return 1 if self.nest.is_packed(index) else _IN_PLACE_LOAD if is_aligned else _UNALIGNED_LOAD
        is_shuffled = stride is not None and stride <= LARGEST_SHUFFLED_STRIDE
        return _SHUFFLED_LOAD if is_shuffled else self.machine.gather_loads * self.lanes

    def _scatter_cost(self, index: int) -> float:
        if self.nest.stride(index, self.vector_loop) == 1:
            return 0
        return _TRANSPOSE if self.nest.stride(index, self.row_loop) == 1 else _SCATTERED_STORE * self.lanes

    def _packing_cost(self, index: int) -> float:
        if is_weight(self.nest.op.inputs[index]):
            return 0
        vectors = footprint(self.nest.op.input_maps[index], self.extents) / self.lanes
        each = _PACKED_COPY + (0 if self.nest.stride(index, self.vector_loop) == 1 else _TRANSPOSE)
        return vectors * each * math.ceil(self.extents[self.row_loop] / _ROWS_PER_PACKING)

    def options(self) -> Iterator[tuple[float, OuterProduct]]:
        machine, needed = self.machine, math.ceil(self.extents[self.vector_loop] / self.lanes)
        most_rows = min(self.extents[self.row_loop], machine.accumulators if self.has_near_rows else _MOST_DISTANT_ROWS)
        # One register holds the scalar, and one more the product where that is an instruction of its own.
        free = machine.registers - (1 if self._is_fused() else 2)
        for vectors in self._widths(needed):
            for rows in range(1, most_rows + 1):
                held = min(vectors, needed)
                if rows == 1 or (held * rows <= machine.accumulators and held * (rows + 1) <= free):
                    yield self._cycles(vectors, rows), OuterProduct(self.vector_loop, vectors, self.row_loop, rows)

    def _widths(self, needed: int) -> list[int]:
        """In vectors. Where the user gave tasks or blocks, those that divide them come into question, if any does."""
        if self.nest.panel:
            return [math.ceil(self.nest.panel[1] / self.lanes)]
        # This many accumulators hide the latency of even a single row.
        most = most_vectors(self.nest, self.vector_loop, self.machine.products_per_cycle * self.machine.sum_cycles)
        widths = range(1, min(needed, most) + 1)
        levels = self.nest.given.levels
        given = math.gcd(
            *(levels[level][self.vector_loop] for level in (DISTRIBUTION, CACHE_PARALLEL) if level in levels)
        )
        return [vectors for vectors in widths if given % (vectors * self.lanes) == 0] or list(widths)

    def _is_fused(self) -> bool:
        """Whether one instruction multiplies and adds."""
        contraction = match_contraction(self.nest.op)
        if contraction is None or contraction.product_casts:
            return False
        if isinstance(contraction.product, packed.DotOp):
            return not adds_dots_apart(self.nest)
        return self.machine.has_fma and isinstance(contraction.product, arith.MulFOp)

    def _cycles(self, vectors: int, rows: int) -> float:
        columns, heights = self._pieces(self.vector_loop, vectors * self.lanes), self._pieces(self.row_loop, rows)
        total = sum(
            across * down * self._tile_cycles(width, height) for width, across in columns for height, down in heights
        )
        return total * self.repeats * _TAIL_FACTOR ** (len(columns) + len(heights)) + self.packing

    def _pieces(self, loop: int, size: int) -> list[tuple[int, float]]:
        """The sizes of a loop's tiles, each with how many there are."""
        extent = self.extents[loop]
        if loop in self.nest.open_image_axes:
            # Each run of this length ends in a tail: of single rows, or a whole tile under a mask.
            side = small_image_side(is_lanes=loop == self.vector_loop)
            whole, rest = divmod(side, size)
            pieces = ((size, whole), (1, rest) if loop == self.row_loop else (size, min(rest, 1)))
            return [(length, count * extent / side) for length, count in pieces if count]
        whole, rest = divmod(extent, size)
        if not self.nest.spans[loop].is_static and loop == self.row_loop:
            if not self.nest.spans[loop].is_bounded:
                return [(size, extent / size)]
            return [piece for piece in ((size, whole), (1, rest)) if piece[1]]
        if rest and whole and loop == self.vector_loop and self.masks_last_panel:
            rest = size
        return [piece for piece in ((size, whole), (rest, 1)) if all(piece)]

    def _tile_cycles(self, width: int, rows: int) -> float:
        vectors = math.ceil(width / self.lanes)
        loads = (vectors + (_PARTIAL_LOAD if width % self.lanes else 0)) * self.vector_loads
        machine = self.machine
        step = max(vectors * rows / machine.products_per_cycle, (loads + rows) / machine.loads_per_cycle, self.latency)
        drag = loads * _VECTOR_DRAG + rows * _SCALAR_DRAG + _LOOP_DRAG
        ragged = width * _RAGGED_STORE if self.masks_stores and rows.bit_count() > 1 else 0
        return self.steps * (step + drag) + _TILE_START + vectors * rows * self.store + ragged
