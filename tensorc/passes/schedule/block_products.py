"""Tiles for products of weights that are quantized in blocks."""

from __future__ import annotations

from tensorc.analysis.contractions import is_block_product
from tensorc.analysis.structured import blocked_loop, panel_of
from tensorc.passes.schedule.nests import Nest
from tensorc.target.dot_products import LANE_BITS
from tensorc.target.machine import Machine

_VECTORS = 2
"""A wider tile has too few rows to repay unpacking its codes, and leaves fewer tasks."""
_SCRATCH_REGISTERS = 2
"""For a word of the other factor, and for a mask or a product."""
_MOST_CODES = 16
"""In a word. More steps than that share only a scale."""


def panel_width(machine: Machine) -> int:
    """It is the same for any number of rows."""
    return _VECTORS * machine.vector_bytes * 8 // LANE_BITS


def block_product_tile(nest: Nest) -> list[int] | None:
    """One panel, and as many rows as leave two registers for each vector of results: its block's sum and its total."""
    op = nest.op
    if nest.panel is None or not is_block_product(op):
        return None
    sizes, (lanes, width) = [1] * op.num_loops, nest.panel
    sizes[lanes], vectors = width, -(-width // nest.lanes)
    weights = next(map for map in op.input_maps if lanes in map.dims)
    if rows := [loop for loop in nest.independent_loops if loop not in weights.dims]:
        loop = max(reversed(rows), key=nest.extents.__getitem__)
        most = max((nest.machine.registers - _SCRATCH_REGISTERS - vectors) // (2 * vectors), 1)
        sizes[loop] = min(nest.even_rows(loop, most), nest.extents[loop])
    return sizes


def codes_in_a_word(nest: Nest) -> int | None:
    """How many steps of the innermost reduction loop read one word of a panel. Unrolled, they have constant shifts."""
    op = nest.op
    blocks = (blocked_loop(index) for map in op.input_maps if panel_of(map) for index in map.results)
    lengths = [block[2] for block in blocks if block and block[:2] == ("floordiv", op.reduction_loops[-1])]
    return min((length for length in lengths if length <= _MOST_CODES), default=None)
