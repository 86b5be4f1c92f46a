"""Chooses an op's register tile: the loop whose iterations become lanes, and how many of each loop go at once."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.pools import pool_windows
from tensorc.analysis.reductions import may_reorder_reduction
from tensorc.analysis.structured import (
    LARGEST_SHUFFLED_STRIDE,
    body_cost,
    crosses_short_rows,
    is_streaming,
    windowed_loops,
)
from tensorc.dialects import arith, packed, tensor
from tensorc.dialects.iree.lowering_config import VECTOR_INNER, VECTOR_PARALLEL, VECTOR_REDUCTION
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.schedule.block_products import block_product_tile, codes_in_a_word
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.outer_product import (
    OuterProduct,
    adds_dots_apart,
    choose_outer_product,
    most_vectors,
)
from tensorc.passes.schedule.skinny import dot_tile, rows_that_repay_packing
from tensorc.passes.schedule.sliding import sliding_tile
from tensorc.passes.schedule.streaming import choose_stream_tile
from tensorc.transforms.vector_legality import MOST_UNROLLED_POINTS

# In loads of one contiguous vector: a broadcast, a load that is shuffled, and merging the lanes of an accumulator.
_BROADCAST_COST, _SHUFFLED_COST, _MERGE_COST = 0.5, 3, 12
_PARTIAL_VECTOR_COST = 1.25
"""In full vectors: a partly filled one takes as long, and its loads and stores come in pieces."""
_SCATTERED_STORE_FACTOR = 1.1
"""Of two loops that are otherwise as good, the one that stores contiguously wins."""

_SHORT_BODY = 4
"""In instructions. Such a body leaves most of the registers to accumulators."""
_MOST_UNROLLED_INSTRUCTIONS = 18
"""A reduction loop that runs no more than this in all costs more to run than to repeat."""
_UNROLLED_INSTRUCTIONS_OF_FULL_TILE = 6
"""Over more taps of a large tile that takes all the accumulators, LLVM spills some."""
_WIDE_WEIGHTS = 32
"""In vectors. One row times so many columns has panels for several tasks, each of several vectors."""

# With up to this many products in a step, the loop's own instructions show when a core is shared with another thread.
# It then takes several steps on each trip, if it has at least so many steps and the op so many points.
_FEW_PRODUCTS, _UNROLLED_STEPS = 16, 4
_LONG_LOOP, _POINTS_THAT_REPAY_UNROLLING = 128, 1 << 21


@dataclass(frozen=True)
class RegisterTile:
    sizes: tuple[int, ...]
    vector_loop: int
    packed_input: int | None = None
    """The input that this tile expects in panels as wide as its vector loop, and that isn't packed yet."""
    is_given: bool = False
    """Whether it has the sizes that the user gave."""

    @property
    def width(self) -> int:
        return self.sizes[self.vector_loop]


def choose_register_tile(nest: Nest, may_pack: Callable[[int], bool] | None = None) -> RegisterTile | None:
    """None where no loop can be the lanes. By default an input may be packed if the nest reads it often enough."""
    planner = _Planner(nest, may_pack or (lambda input: _repays_packing(nest, input)))
    tile = planner.best_tile()
    return (planner.given_tile(tile) or tile) if tile and nest.given.has_register_tile else tile


def _repays_packing(nest: Nest, input: int) -> bool:
    if (packing := nest.given.packing) is not None:
        return packing is not False and packing.input == input
    rows = nest.points(loop for loop in nest.op.parallel_loops if loop not in nest.op.input_maps[input].dims)
    return rows >= rows_that_repay_packing(nest.machine)


def _spans_panels(nest: Nest, loop: int, size: int) -> bool:
    """Whether some tile of this size would lie in two panels, and so have to gather its lanes."""
    if nest.panel is None or nest.panel[0] != loop:
        return False
    width = nest.panel[1]
    return size > width or (width % size != 0 and size != nest.static[loop])


class _Planner:
    def __init__(self, nest: Nest, may_pack: Callable[[int], bool]) -> None:
        self.nest, self.op, self.may_pack = nest, nest.op, may_pack
        self.extents, self.lanes = nest.extents, nest.lanes
        self.steps = nest.points(self.op.reduction_loops)
        self.gathers = any(isinstance(inner, tensor.ExtractOp) for inner in self.op.body)
        loops = nest.independent_loops + (self.op.reduction_loops if may_reorder_reduction(self.op) else [])
        self.candidates = [loop for loop in loops if self.extents[loop] > 1]
        """The loops that can be the lanes."""
        if nest.fixed_lanes is not None and nest.fixed_lanes in self.candidates:
            self.candidates = [nest.fixed_lanes]

    def best_tile(self) -> RegisterTile | None:
        if not self.candidates:
            return None
        loop = min(reversed(self.candidates), key=self._cost_per_point)
        is_product = self.nest.is_contraction and loop not in self.op.reduction_loops
        if is_product and (blocks := block_product_tile(self.nest)):
            sizes = blocks
        elif is_product and (product := choose_outer_product(self.nest, self._input_to_pack)):
            loop, sizes = product.vector_loop, self._product_sizes(product)
        else:
            sizes = sliding_tile(self.nest, loop) or self._sizes(loop)
        return RegisterTile(tuple(sizes), loop, self._input_to_pack(loop))

    def given_tile(self, best: RegisterTile) -> RegisterTile | None:
        """The levels that the user gave, and those of `best` for the rest. None if that can't be vectorized."""
        op, nest, levels = self.op, self.nest, self.nest.given.levels
        sizes, inner = list(best.sizes), levels.get(VECTOR_INNER, [0] * op.num_loops)
        for level, loops in ((VECTOR_PARALLEL, op.parallel_loops), (VECTOR_REDUCTION, op.reduction_loops)):
            for loop in loops if level in levels else ():
                limits = [size for size in (levels[level][loop], inner[loop], nest.static[loop]) if size > 0]
                sizes[loop] = min(limits, default=DYNAMIC)
        if DYNAMIC in sizes:
            return None
        results = math.prod(sizes[loop] for loop in op.parallel_loops)
        loops = [loop for loop in self.candidates if sizes[loop] > 1] or self.candidates
        # Lanes along a reduction need a register for each result.
        loops = [loop for loop in loops if loop in op.parallel_loops or results <= nest.machine.accumulators] or loops
        loop = best.vector_loop if best.vector_loop in loops else min(reversed(loops), key=self._cost_per_point)
        if loop != best.vector_loop and best.vector_loop in op.reduction_loops and VECTOR_REDUCTION not in levels:
            sizes[best.vector_loop] = 1
        lanes = results * (sizes[loop] if loop in op.reduction_loops else 1)
        is_too_large = lanes > nest.machine.most_lanes or math.prod(sizes) > lanes * MOST_UNROLLED_POINTS
        if is_too_large or _spans_panels(nest, loop, sizes[loop]):
            return None
        return RegisterTile(tuple(sizes), loop, self._input_to_pack(loop) if sizes[loop] > 1 else None, is_given=True)

    def _cost_per_point(self, loop: int) -> float:
        op, extent = self.op, self.extents[loop]
        is_reduction, row_loop = loop in op.reduction_loops, self._row_loop(loop)
        rows = 1 if row_loop is None or not op.reduction_loops else min(self.extents[row_loop], 4)
        cost, packed = 1.0, self._input_to_pack(loop)
        has_wide_panels = packed is not None and row_loop is None and extent >= _WIDE_WEIGHTS * self.lanes
        for index in self.nest.read_inputs:
            if has_wide_panels and index != packed:
                # All the vectors of a panel share each broadcast.
                continue
            is_shared = row_loop is not None and row_loop not in op.indexing_maps[index].dims
            cost += (1 if index == packed else self._access_cost(index, loop)) / (rows if is_shared else 1)
        outputs = range(op.num_inputs, len(op.operands))
        if is_reduction:
            cost += _MERGE_COST * len(outputs) / math.ceil(self.steps / min(extent, self.lanes))
        else:
            cost += sum(self._access_cost(index, loop) for index in outputs) / max(self.steps, 1)
        vectors = extent // self.lanes + (_PARTIAL_VECTOR_COST if extent % self.lanes else 0)
        return cost * vectors / extent

    def _access_cost(self, operand: int, loop: int) -> float:
        stride = self.nest.stride(operand, loop)
        if stride is not None and stride <= LARGEST_SHUFFLED_STRIDE:
            return _BROADCAST_COST if stride == 0 else 1 if stride == 1 else _SHUFFLED_COST
        row_loop = self._row_loop(loop)
        is_transposed = row_loop is not None and self.nest.stride(operand, row_loop) == 1
        cost = _SHUFFLED_COST if is_transposed else self.nest.machine.gather_loads * self.lanes
        return cost if operand < self.op.num_inputs else cost * _SCATTERED_STORE_FACTOR

    def _row_loop(self, loop: int) -> int | None:
        """The second loop of the tile: one that reuses the vectors along `loop`, or that a transposed operand needs."""
        op, nest = self.op, self.nest
        others = [other for other in nest.independent_loops if other != loop and self.extents[other] > 1]
        if self.gathers:
            return None
        if not op.reduction_loops:
            operands = [*nest.read_inputs, *range(op.num_inputs, len(op.operands))]
            across = [index for index in operands if nest.stride(index, loop) is None]
            return next((other for index in across for other in others if nest.stride(index, other) == 1), None)
        along = [op.indexing_maps[index].dims for index in nest.read_inputs if loop in op.indexing_maps[index].dims]
        reusing = [other for other in others if any(other not in dims for dims in along)]
        return max(reversed(reusing or others), key=lambda other: min(self.extents[other], 12), default=None)

    def _input_to_pack(self, loop: int) -> int | None:
        op, nest = self.op, self.nest
        if not nest.is_contraction or nest.panel is not None or loop in op.reduction_loops:
            return None
        maps = ((index, op.indexing_maps[index]) for index in nest.read_inputs)
        along = [index for index, map in maps if loop in map.dims and map.dims.intersection(op.reduction_loops)]
        is_plain = len(along) == 1 and op.indexing_maps[along[0]].is_projected_permutation
        return along[0] if is_plain and self.may_pack(along[0]) else None

    def _product_sizes(self, product: OuterProduct) -> list[int]:
        sizes, panel = [1] * self.op.num_loops, self.nest.panel
        sizes[product.vector_loop] = panel[1] if panel else product.vectors * self.lanes
        sizes[product.row_loop] = product.rows
        span = self.nest.spans[product.vector_loop]
        if panel and not span.is_static and panel[1] % span.planned == 0:
            # Tasks that take a part of a panel then have one kind of tail, which needs no mask.
            sizes[product.vector_loop] = span.planned
        is_full = _FEW_PRODUCTS < product.vectors * product.rows == self.nest.machine.accumulators
        would_spill = is_full and windowed_loops(self.op)
        most = _UNROLLED_INSTRUCTIONS_OF_FULL_TILE if would_spill else _MOST_UNROLLED_INSTRUCTIONS
        self._unroll_window(sizes, 0 if self._would_spill_words(product) else most)
        if product.vectors * product.rows <= _FEW_PRODUCTS and self._repays_unrolling():
            sizes[self.op.reduction_loops[-1]] = _UNROLLED_STEPS
        return sizes

    def _would_spill_words(self, product: OuterProduct) -> bool:
        """With its only reduction unrolled, a tile's words are broadcast once for all its columns, and kept."""
        is_only_loop = sum(self.extents[loop] > 1 for loop in self.op.reduction_loops) == 1
        is_crowded = product.rows * (product.vectors + self.steps) > self.nest.machine.registers
        return is_only_loop and is_crowded and any(self.op.find(packed.DotOp))

    def _repays_unrolling(self) -> bool:
        """Whether a long float product runs over panels that its dispatch packs. Weights prefetch on each step."""
        op, nest = self.op, self.nest
        is_packed_here = any(
            nest.is_packed(index) and (nest.is_relaid(index) or value.defined_by(StructuredOp))
            for index, value in enumerate(op.inputs)
        )
        steps, points = nest.static[op.reduction_loops[-1]], math.prod(self.extents)
        is_long = steps >= _LONG_LOOP and points >= _POINTS_THAT_REPAY_UNROLLING
        contraction = match_contraction(op)
        return is_packed_here and is_long and contraction is not None and isinstance(contraction.product, arith.MulFOp)

    def _sizes(self, loop: int) -> list[int]:
        nest, sizes, row_loop = self.nest, [1] * self.op.num_loops, self._row_loop(loop)
        if dots := dot_tile(nest, loop):
            return [dots.get(each, 1) for each in range(self.op.num_loops)]
        needed = math.ceil(self.extents[loop] / self.lanes)
        if is_streaming(self.op):
            vectors, row_loop, rows = choose_stream_tile(nest, loop, row_loop)
        else:
            vectors, rows = self._accumulator_shape(loop, row_loop, needed)
        if not nest.spans[loop].is_static and crosses_short_rows(self.op, loop):
            # Such a tile is mostly shuffles, and its tail would repeat them.
            vectors = 1
        sizes[loop] = self.lanes * min(vectors, 1 << (needed - 1).bit_length())
        if nest.panel is not None and nest.panel[0] == loop:
            sizes[loop] = nest.panel[1] if self.op.reduction_loops else math.gcd(sizes[loop], nest.panel[1])
        if row_loop is not None:
            sizes[row_loop] = rows
        if loop not in self.op.reduction_loops:
            self._unroll_window(sizes, _MOST_UNROLLED_INSTRUCTIONS)
        return sizes

    def _accumulator_shape(self, loop: int, row_loop: int | None, needed: int) -> tuple[int, int]:
        """Enough independent accumulators to hide the latency of combining, and no more than fit in registers."""
        op, nest, budget = self.op, self.nest, self.nest.machine.accumulators
        available = 1 if row_loop is None else self.extents[row_loop]
        maps = [op.indexing_maps[index] for index in nest.read_inputs]
        has_reuse = any(loop in map.dims and row_loop not in map.dims for map in maps)
        if nest.is_contraction and has_reuse and loop not in op.reduction_loops:
            # Each step loads `vectors + rows` values for `vectors * rows` products.
            vectors = max(2, budget // 6)
            while vectors * 2 * available <= budget * 2 // 3:
                vectors *= 2
        else:
            # With a load for each step, a few accumulators keep up; the rest of the registers are the body's.
            budget = max(1, budget // (3 if body_cost(op) <= _SHORT_BODY else 6) // len(op.inits))
            budget *= 2 if nest.is_contraction else 1
            vectors = 2 if has_reuse and available > 1 else 1 << (budget.bit_length() - 1)
            if pool_windows(op) and not nest.spans[loop].is_static:
                # A row of unknown length may be all tail, where several rows share the masks.
                vectors = min(vectors, 2)
        if nest.panel is not None and nest.panel[0] == loop:
            vectors = math.ceil(nest.panel[1] / self.lanes)
        elif self._input_to_pack(loop) is not None:
            vectors = most_vectors(nest, loop, vectors)
        rows = max(1, min(budget // min(vectors, needed), 8 if nest.is_contraction else 4))
        return vectors, rows if row_loop is None else nest.even_rows(row_loop, rows)

    def _unroll_window(self, sizes: list[int], most_instructions: int) -> None:
        """Repeats a short innermost reduction loop, such as a filter's width."""
        if self.op.reduction_loops and (codes := codes_in_a_word(self.nest)):
            sizes[self.op.reduction_loops[-1]] = codes
            return
        if adds_dots_apart(self.nest):
            # LLVM would reorder the integer sums of several steps, and spill.
            return
        static = self.nest.static
        loops = [loop for loop in self.op.reduction_loops if static[loop] != 1]
        if loops and 0 < static[loops[-1]] * body_cost(self.op) <= most_instructions:
            sizes[loops[-1]] = static[loops[-1]]
