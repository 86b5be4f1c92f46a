"""Structured ops, named or generic, through their maps and body alone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import linalg
from tensorc.dialects.accumulators import wide_values
from tensorc.interpreter.accumulators import WideRoutine, from_f32, to_f32
from tensorc.interpreter.indexing import loop_extents, writable
from tensorc.interpreter.lanes import MOST_LANES, bounded_steps, boxes, positions_in, takes_lanes
from tensorc.interpreter.loop_nest import Access, independent_loops
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.reductions import find_accumulations
from tensorc.interpreter.registry import Kernel, interprets, packed
from tensorc.interpreter.watch import ELEMENTS_A_STEP, active_watch
from tensorc.ir.operation import Value

# A matrix product needs larger boxes than an elementwise body to run at speed.
_MOST_REDUCED_LANES = 4 * MOST_LANES
# What `Watch.spend` is told, so that steps stay in proportion to time.
_STEPS_AN_OPERAND = 8
_STEPS_AN_ACCESS = 2
_MOST_CONTRACTION_OPS = 8
_CONTRACTION_SPEEDUP = 30


@interprets(linalg.IndexOp, frame=True, lanes=True)
def _index(op: linalg.IndexOp) -> Kernel:
    loop = op.loop
    return lambda frame: frame.positions[loop]


def _wide_values_by_operand(op: linalg.StructuredOp) -> dict[int, list[Value]]:
    """A run that finds how far results may move keeps the narrow type, since other compilers sum in that."""
    if active_watch().rounding is not None:
        return {}
    reduced = [init for init, map in enumerate(op.init_maps) if not map.is_permutation]
    found = {op.num_inputs + init: wide_values(op.body.arguments[op.num_inputs + init], init) for init in reduced}
    return {operand: values for operand, values in found.items() if values}


@interprets(linalg.StructuredOp, frame=True)
class _Structured:
    def __init__(self, op: linalg.StructuredOp) -> None:
        self.maps, self.num_inputs, self.is_on_tensors = op.indexing_maps, op.num_inputs, op.is_on_tensors
        self.dtypes = [memory_dtype(value.type) for value in op.operands]
        self.is_read = [argument.is_used for argument in op.body.arguments]
        wide = _wide_values_by_operand(op)
        self.narrow_types = {operand: op.operands[operand].type for operand in wide}
        in_f32 = {value for each in wide.values() for value in each}
        self.body = WideRoutine(op.body, in_f32) if in_f32 else Routine(op.body)
        self.takes_lanes = takes_lanes(op.body)
        self.accumulations = (find_accumulations(op, in_f32) or []) if self.takes_lanes else []
        self.work_a_point: float = len(op.body.without_terminator()) + 1
        if self.work_a_point <= _MOST_CONTRACTION_OPS and any(len(each.terms) > 1 for each in self.accumulations):
            self.work_a_point /= _CONTRACTION_SPEEDUP
        if self.accumulations:
            combining = {member for accumulation in self.accumulations for member in accumulation.ops}
            terms = [term for accumulation in self.accumulations for term in accumulation.terms]
            self.terms = Routine(op.body, [m for m in op.body.without_terminator() if m not in combining], terms)

    def __call__(self, frame: Frame, *operands: Any) -> Any:
        arrays = [np.asarray(value, dtype) for value, dtype in zip(operands, self.dtypes, strict=True)]
        extents = loop_extents(self.maps, arrays)
        work = int(math.prod(extents) * self.work_a_point) // ELEMENTS_A_STEP
        frame.context.watch.spend(work + _STEPS_AN_OPERAND * len(arrays))
        inits = arrays[self.num_inputs :]
        outputs = [init.copy() if self.is_on_tensors else writable(init) for init in inits]
        if 0 not in extents:
            outer_positions = frame.positions
            self._run(frame, [*arrays[: self.num_inputs], *outputs], extents)
            frame.positions = outer_positions
        return packed(outputs)

    def _run(self, frame: Frame, arrays: Sequence[Array], extents: Sequence[int]) -> None:
        held = [to_f32(array) if operand in self.narrow_types else array for operand, array in enumerate(arrays)]
        accesses = [Access(array, map, extents) for array, map in zip(held, self.maps, strict=True)]
        init_maps = self.maps[self.num_inputs :]
        independent = independent_loops(init_maps, extents) if self.takes_lanes else set()
        if self.accumulations and len(independent) < len(extents) and all(m.dims == independent for m in init_maps):
            self._accumulate(frame, accesses, extents, independent)
        else:
            self._run_in_order(frame, accesses, extents, independent)
        for operand, type in self.narrow_types.items():
            map = self.maps[operand]
            output = Access(arrays[operand], map, extents)
            sizes = [extent if loop in map.dims else 1 for loop, extent in enumerate(extents)]
            for box in boxes(sizes, bounded_steps(sizes, [range(len(sizes))])):
                output.write(box, from_f32(accesses[operand].read(box), type))

    def _run_in_order(self, frame: Frame, accesses: list[Access], extents: Sequence[int], lanes: set[int]) -> None:
        """Steps through the loops one point at a time, but for those that are `lanes`."""
        steps = bounded_steps([size if loop in lanes else 1 for loop, size in enumerate(extents)], [sorted(lanes)])
        outputs = accesses[self.num_inputs :]
        box_count = math.prod(-(-size // step) for size, step in zip(extents, steps, strict=True))
        frame.context.watch.spend(box_count * _STEPS_AN_ACCESS * len(accesses))
        for box in boxes(extents, steps):
            frame.positions = positions_in(box)
            arguments = [
                access.read(box) if is_read or not access.is_checked else None
                for access, is_read in zip(accesses, self.is_read, strict=True)
            ]
            if not self.takes_lanes:
                arguments = [None if lane is None else lane.flat[0] for lane in arguments]
            yielded = self.body.run(frame, arguments)
            if len(outputs) > 1:
                # One may be a view of an output that is written before it.
                yielded = [np.array(value) for value in yielded]
            for output, value in zip(outputs, yielded, strict=True):
                output.write(box, value)

    def _accumulate(self, frame: Frame, accesses: list[Access], extents: Sequence[int], kept: set[int]) -> None:
        reduced = [loop for loop in range(len(extents)) if loop not in kept]
        groups = [sorted(kept), *(sorted(map.dims) for map in self.maps)]
        for accumulation in self.accumulations:
            first, *others = accumulation.term_loops
            lacking = set(reduced).difference(*others)
            groups += [sorted({*first, *lacking}), *others]
        for box in boxes(extents, bounded_steps(extents, groups, _MOST_REDUCED_LANES)):
            frame.positions = positions_in(box)
            arguments = [access.read(box) for access in accesses]
            terms = iter(self.terms.run(frame, arguments))
            for operand, accumulation in enumerate(self.accumulations, self.num_inputs):
                own_terms = [next(terms) for _ in accumulation.terms]
                sizes, init = [len(span) for span in box], arguments[operand]
                total = accumulation.combine(init, accumulation.reduce(own_terms, sizes, reduced))
                if rounding := frame.context.watch.rounding:
                    bound = accumulation.bound(own_terms, init, total, sizes, {loop: extents[loop] for loop in reduced})
                    total = rounding.moved(total, bound, accumulation.type)
                accesses[operand].write(box, total)
