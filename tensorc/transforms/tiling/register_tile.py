"""Chooses an op's register tile: the loop whose iterations become lanes, and how many of each loop go at once."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.reductions import may_reorder_reduction, reduced_term
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC
from tensorc.transforms.structured_analysis import (
    body_cost,
    element_stride,
    independent_loops,
    panel_of,
    planned_extents,
)
from tensorc.transforms.tiling.machine import (
    LARGEST_SHUFFLED_STRIDE,
    LOADS_FOR_A_GATHERED_LANE,
    ROWS_THAT_REPAY_PACKING,
    Machine,
)
from tensorc.transforms.tiling.outer_product import OuterProduct, choose_outer_product
from tensorc.transforms.tiling.skinny import dot_tile
from tensorc.transforms.tiling.sliding import sliding_tile
from tensorc.transforms.tiling.streaming import choose_stream_tile, is_streaming

# Costs are in loads of one contiguous vector.
_BROADCAST_COST = 0.5
_SHUFFLED_COST = 3
_MERGE_COST = 12
# A partly filled vector takes as long as a full one, and its loads and stores come in pieces.
_PARTIAL_VECTOR_COST = 1.25
# Of two loops that are otherwise as good, the one that stores contiguously wins.
_SCATTERED_STORE_FACTOR = 1.1


# Lengths of bodies, in instructions.
_SHORT_BODY = 4
_LONGEST_UNROLLED_WINDOW = 18

# With few products in a step, the loop's own instructions show when a core is shared with another thread.
_FEW_PRODUCTS, _UNROLLED_STEPS = 16, 4
_LONG_LOOP, _MANY_POINTS = 128, 1 << 21


@dataclass(frozen=True)
class RegisterTile:
    sizes: tuple[int, ...]
    vector_loop: int
    packed_input: int | None = None
    """The input that this tile expects in panels as wide as its vector loop, and that isn't packed yet."""


def choose_register_tile(
    op: StructuredOp, machine: Machine, may_pack: Callable[[Value], bool] = lambda value: False
) -> RegisterTile | None:
    """None where no loop can be the lanes."""
    planner = _Planner(op, machine, may_pack)
    candidates = independent_loops(op) + (op.reduction_loops if may_reorder_reduction(op) else [])
    candidates = [loop for loop in candidates if planner.extents[loop] > 1]
    if planner.panel is not None and planner.panel[0] in candidates:
        candidates = [planner.panel[0]]
    if not candidates:
        return None
    loop = min(reversed(candidates), key=planner.cost_per_point)
    if planner.is_contraction and loop not in op.reduction_loops:
        product = choose_outer_product(op, machine, planner.input_to_pack)
        if product is not None:
            loop = product.vector_loop
            return RegisterTile(tuple(planner.product_sizes(product)), loop, planner.input_to_pack(loop))
    if sizes := sliding_tile(op, machine, loop):
        return RegisterTile(tuple(sizes), loop)
    return RegisterTile(tuple(planner.sizes(loop)), loop, planner.input_to_pack(loop))


def repays_packing(op: StructuredOp, machine: Machine, value: Value) -> bool:
    """Whether `op` reads a run-time operand often enough to gain from copying it first."""
    dims, extents = op.indexing_maps[op.operands.index(value)].dims, planned_extents(op)
    rows = math.prod(extents[loop] for loop in op.parallel_loops if loop not in dims)
    return rows >= min(ROWS_THAT_REPAY_PACKING, machine.accumulators * 2)


class _Planner:
    def __init__(self, op: StructuredOp, machine: Machine, may_pack: Callable[[Value], bool]) -> None:
        self.op, self.machine, self.may_pack = op, machine, may_pack
        self.extents, self.lanes = planned_extents(op), machine.lanes(op)
        self.is_contraction = is_contraction(op)
        self.read_inputs = [index for index in range(op.num_inputs) if op.reads(index)]
        self.steps = math.prod(self.extents[loop] for loop in op.reduction_loops)
        self.panel = next(filter(None, map(panel_of, op.indexing_maps)), None)
        self.gathers = any(isinstance(inner, tensor.ExtractOp) for inner in op.body)

    def cost_per_point(self, loop: int) -> float:
        op, extent = self.op, self.extents[loop]
        is_reduction, row_loop = loop in op.reduction_loops, self.row_loop(loop)
        rows = 1 if row_loop is None or not op.reduction_loops else min(self.extents[row_loop], 4)
        cost = 1.0
        for index in self.read_inputs:
            is_shared = row_loop is not None and row_loop not in op.indexing_maps[index].dims
            cost += (1 if index == self.input_to_pack(loop) else self.access_cost(index, loop)) / (
                rows if is_shared else 1
            )
        outputs = range(op.num_inputs, len(op.operands))
        if is_reduction:
            cost += _MERGE_COST * len(outputs) / math.ceil(self.steps / min(extent, self.lanes))
        else:
            cost += sum(self.access_cost(index, loop) for index in outputs) / max(self.steps, 1)
        vectors = extent // self.lanes + (_PARTIAL_VECTOR_COST if extent % self.lanes else 0)
        return cost * vectors / extent

    def access_cost(self, operand: int, loop: int) -> float:
        stride = element_stride(self.op, operand, loop)
        if stride is not None and stride <= LARGEST_SHUFFLED_STRIDE:
            return _BROADCAST_COST if stride == 0 else 1 if stride == 1 else _SHUFFLED_COST
        row_loop = self.row_loop(loop)
        is_transposed = row_loop is not None and element_stride(self.op, operand, row_loop) == 1
        cost = _SHUFFLED_COST if is_transposed else LOADS_FOR_A_GATHERED_LANE * self.lanes
        return cost if operand < self.op.num_inputs else cost * _SCATTERED_STORE_FACTOR

    def row_loop(self, loop: int) -> int | None:
        """The second loop of the tile: one that reuses the vectors along `loop`, or that a transposed operand needs."""
        op = self.op
        others = [other for other in independent_loops(op) if other != loop and self.extents[other] > 1]
        if self.gathers:
            return None
        if not op.reduction_loops:
            operands = [*self.read_inputs, *range(op.num_inputs, len(op.operands))]
            across = [index for index in operands if element_stride(op, index, loop) is None]
            return next((other for index in across for other in others if element_stride(op, index, other) == 1), None)
        along = [op.indexing_maps[index].dims for index in self.read_inputs if loop in op.indexing_maps[index].dims]
        reusing = [other for other in others if any(other not in dims for dims in along)]
        return max(reversed(reusing or others), key=lambda other: min(self.extents[other], 12), default=None)

    def input_to_pack(self, loop: int) -> int | None:
        op = self.op
        if not self.is_contraction or self.panel is not None or loop in op.reduction_loops:
            return None
        along = [
            index
            for index in self.read_inputs
            if loop in op.indexing_maps[index].dims and op.indexing_maps[index].dims.intersection(op.reduction_loops)
        ]
        is_plain = len(along) == 1 and op.indexing_maps[along[0]].is_projected_permutation
        return along[0] if is_plain and self.may_pack(op.operands[along[0]]) else None

    def product_sizes(self, product: OuterProduct) -> list[int]:
        sizes = [1] * self.op.num_loops
        sizes[product.vector_loop] = self.panel[1] if self.panel else product.vectors * self.lanes
        sizes[product.row_loop] = product.rows
        self._unroll_window(sizes)
        if product.vectors * product.rows <= _FEW_PRODUCTS and self._repays_unrolling():
            sizes[self.op.reduction_loops[-1]] = _UNROLLED_STEPS
        return sizes

    def _repays_unrolling(self) -> bool:
        """Whether a long float product runs over panels that its task has packed. Weights prefetch on each step."""
        op = self.op
        is_packed_here = any(
            panel_of(map) and value.defined_by(StructuredOp)
            for value, map in zip(op.inputs, op.input_maps, strict=True)
        )
        is_long = op.static_extents[op.reduction_loops[-1]] >= _LONG_LOOP and math.prod(self.extents) >= _MANY_POINTS
        term = reduced_term(op, 0)
        return is_packed_here and is_long and term is not None and term.defined_by(arith.MulFOp) is not None

    def sizes(self, loop: int) -> list[int]:
        sizes, row_loop = [1] * self.op.num_loops, self.row_loop(loop)
        if dots := dot_tile(self.op, self.machine, loop):
            return [dots.get(each, 1) for each in range(self.op.num_loops)]
        needed = math.ceil(self.extents[loop] / self.lanes)
        if is_streaming(self.op):
            vectors, row_loop, rows = choose_stream_tile(self.op, self.machine, loop, row_loop)
        else:
            vectors, rows = self._accumulator_shape(loop, row_loop, needed)
        sizes[loop] = self.lanes * min(vectors, 1 << (needed - 1).bit_length())
        if self.panel is not None and self.panel[0] == loop:
            sizes[loop] = self.panel[1] if self.op.reduction_loops else math.gcd(sizes[loop], self.panel[1])
        if row_loop is not None:
            sizes[row_loop] = rows
        if loop not in self.op.reduction_loops:
            self._unroll_window(sizes)
        return sizes

    def _accumulator_shape(self, loop: int, row_loop: int | None, needed: int) -> tuple[int, int]:
        """Enough independent accumulators to hide the latency of combining, and no more than fit in registers."""
        op, budget = self.op, self.machine.accumulators
        available = 1 if row_loop is None else self.extents[row_loop]
        maps = [op.indexing_maps[index] for index in self.read_inputs]
        has_reuse = any(loop in map.dims and row_loop not in map.dims for map in maps)
        if self.is_contraction and has_reuse and loop not in op.reduction_loops:
            # Each step loads `vectors + rows` values for `vectors * rows` products.
            vectors = max(2, budget // 6)
            while vectors * 2 * available <= budget * 2 // 3:
                vectors *= 2
        else:
            # With a load for each step, a few accumulators keep up; the rest of the registers are the body's.
            budget = max(1, budget // (3 if body_cost(op) <= _SHORT_BODY else 6) // len(op.inits))
            budget *= 2 if self.is_contraction else 1
            vectors = 2 if has_reuse and available > 1 else 1 << (budget.bit_length() - 1)
        if self.panel is not None and self.panel[0] == loop:
            vectors = math.ceil(self.panel[1] / self.lanes)
        rows = max(1, min(budget // min(vectors, needed), 8 if self.is_contraction else 4))
        if row_loop is not None and op.static_extents[row_loop] != DYNAMIC:
            # Rows of equal height leave no thin tail.
            rows = math.ceil(available / math.ceil(available / rows))
        return vectors, rows

    def _unroll_window(self, sizes: list[int]) -> None:
        """A short innermost reduction loop, such as a filter's width, would cost more to run than to repeat."""
        if self.machine.adds_dots_apart(self.op):
            # LLVM would reorder the integer sums of several steps, and spill.
            return
        static = self.op.static_extents
        loops = [loop for loop in self.op.reduction_loops if static[loop] != 1]
        if loops and 0 < static[loops[-1]] * body_cost(self.op) <= _LONGEST_UNROLLED_WINDOW:
            sizes[loops[-1]] = static[loops[-1]]
