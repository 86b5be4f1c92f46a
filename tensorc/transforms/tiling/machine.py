"""The figures about a target that tile sizes follow from, and a rough estimate of time."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.dialects import packed
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import INDEX, is_float
from tensorc.target.cpu import CPU
from tensorc.target.dot_products import dot_products
from tensorc.transforms.structured_analysis import body_cost, footprint, planned_extents

LARGEST_SHUFFLED_STRIDE = 4
"""Elements up to this far apart are loaded as whole vectors and shuffled. Others are gathered."""
LOADS_FOR_A_GATHERED_LANE = 2
ROWS_THAT_REPAY_PACKING = 24
"""Fewer rows of results read a run-time matrix in place."""

# What one core gets through.
_INSTRUCTIONS_PER_NANOSECOND = 10
_BYTES_PER_NANOSECOND = 40
# For each instruction of a body, with the loads, stores and loop control around it.
_INSTRUCTIONS_RUN = 1.5


@dataclass(frozen=True)
class Machine:
    vector_bytes: int
    registers: int
    has_fma: bool
    cache_bytes: int
    """How much one task may keep reading from its core's cache."""
    task_nanoseconds: int
    """Work is not split into tasks much shorter than this."""
    tasks: int
    """How many tasks are enough for any number of threads."""
    has_dot_add: bool = True
    """Whether the instruction for an integer dot product adds to an accumulator too."""

    @staticmethod
    def of(cpu: CPU, tiny_tiles: bool = False) -> Machine:
        """With `tiny_tiles`, a machine so small that any input fills main loops, tails and several tasks."""
        if tiny_tiles:
            return Machine(vector_bytes=8, registers=6, has_fma=True, cache_bytes=2048, task_nanoseconds=0, tasks=3)
        return Machine(
            vector_bytes=cpu.vector_bytes,
            registers=cpu.vector_registers,
            has_fma=cpu.has_fma,
            cache_bytes=cpu.l2_bytes // 2,
            task_nanoseconds=3000,
            tasks=32,
            has_dot_add=any(each.accumulates and not is_float(each.lhs) for each in dot_products(cpu)),
        )

    @property
    def accumulators(self) -> int:
        """How many vector registers a reduction may keep its results in."""
        return self.registers * 3 // 4

    @property
    def most_lanes(self) -> int:
        """No vector gets more lanes than this, whatever a tensor's shape."""
        return self.vector_bytes * 16

    def adds_dots_apart(self, op: StructuredOp) -> bool:
        """Whether the op's dot products are added up by instructions of their own, which take one cycle."""
        return not self.has_dot_add and any(not is_float(dot.output.type) for dot in op.find(packed.DotOp))

    def lanes(self, op: StructuredOp) -> int:
        """How many of the op's widest elements fill a vector. Wide intermediate values don't count: they are rare."""
        types = [value.type for index, value in enumerate(op.operands) if op.reads(index) or index >= op.num_inputs]
        types += [result.type for inner in op.body for result in inner.results if result.type.element_bytes <= 4]
        widest = max((type.element_bytes for type in types if type is not INDEX), default=8)
        return max(self.vector_bytes // widest, 2)


def nanoseconds_of(op: StructuredOp, cpu: CPU, sizes: list[int] | None = None) -> float:
    """About how long one core takes over a tile of `op`, or over all of it."""
    sizes = sizes or planned_extents(op)
    instructions = math.prod(sizes) * max(body_cost(op) - 1, 1) / Machine.of(cpu).lanes(op)
    moved = sum(
        footprint(map, sizes) * v.type.element_bytes for v, map in zip(op.operands, op.indexing_maps, strict=True)
    )
    return _INSTRUCTIONS_RUN * instructions / _INSTRUCTIONS_PER_NANOSECOND + moved / _BYTES_PER_NANOSECOND
