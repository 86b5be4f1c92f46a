"""Rough estimates of what an op takes on a machine."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.structured import body_cost, footprint, planned_extents
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import INDEX
from tensorc.target.machine import Machine

_INSTRUCTIONS_RUN = 1.5
"""For each instruction of a body, with the loads, stores and loop control around it. Fitted to `benchmarks/`."""


def lanes_of(op: StructuredOp, machine: Machine) -> int:
    """How many of the op's widest elements fill a vector. Wide intermediate values don't count: they are rare."""
    types = [value.type for index, value in enumerate(op.operands) if op.reads(index) or index >= op.num_inputs]
    types += [result.type for inner in op.body for result in inner.results if result.type.element_bytes <= 4]
    widest = max((type.element_bytes for type in types if type is not INDEX), default=8)
    return max(machine.vector_bytes // widest, 2)


def nanoseconds_of(op: StructuredOp, machine: Machine, sizes: Sequence[int] | None = None) -> float:
    """About how long one core takes over a tile of `op`, or over all of it."""
    sizes = sizes or planned_extents(op)
    instructions = _INSTRUCTIONS_RUN * (math.prod(sizes) * max(body_cost(op) - 1, 1) / lanes_of(op, machine))
    operands = zip(op.operands, op.indexing_maps, strict=True)
    moved = sum(footprint(map, sizes) * value.type.element_bytes for value, map in operands)
    return instructions / machine.instructions_per_nanosecond + moved / machine.bytes_per_nanosecond
