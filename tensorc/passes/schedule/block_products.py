"""Tiles for products whose every step sums a block in integers, and then scales it into a float."""

from __future__ import annotations

from tensorc.analysis.contractions import is_block_product
from tensorc.passes.schedule.nests import Nest
from tensorc.target.dot_products import LANE_BITS
from tensorc.target.machine import Machine

_VECTORS = 2
"""A wider tile has too few rows to repay unpacking its codes, and leaves fewer tasks."""
_SCRATCH_REGISTERS = 2
"""For a word of the other factor, and for a mask or a product."""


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
