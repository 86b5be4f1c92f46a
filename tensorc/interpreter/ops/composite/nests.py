"""`custom_op` and `exp_reduction`."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects.linalg_ext import CustomOp, ExpReductionOp
from tensorc.interpreter.elements import spell_list, zero_of
from tensorc.interpreter.indexing import loop_extents
from tensorc.interpreter.lanes import ScalarBody, bounded_steps, boxes
from tensorc.interpreter.loop_nest import Access
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.composite.kernels import aligned, composite, floats
from tensorc.interpreter.registry import Trap


@composite(CustomOp)
def _custom(op: CustomOp, frame: Frame) -> list[Array]:
    results = Routine(op.body).run(frame, [frame[value] for value in op.operands])
    for result, init in zip(results, op.inits, strict=True):
        if result.shape != frame[init].shape:
            raise Trap(f"yields the sizes {spell_list(result.shape)} for an init of {spell_list(frame[init].shape)}")
    return results


@composite(ExpReductionOp)
def _exp_reduction(op: ExpReductionOp, frame: Frame) -> list[Array]:
    first, loops = len(op.inputs), [map.projected_dims for map in op.maps]
    arrays = [np.array(frame[value], memory_dtype(value.type)) for value in op.operands]
    source, old, rows = floats(frame, op.inputs[0]), floats(frame, op.inits[0]), loops[first]
    reduced = [loop for loop in loops[0] if loop not in rows]
    tops = aligned(source, loops[0], [*rows, *reduced]).max(tuple(range(len(rows), source.ndim)), initial=-np.inf)
    arrays[first][...] = rounder(op.inits[0].type)(np.maximum(old, tops))
    maximum = arrays[first].astype(np.float64)
    arrays[0][...] = rounder(op.inputs[0].type)(np.exp2(source - aligned(maximum, rows, loops[0])))
    for operand in (first + index for index in op.rescaled):
        init, decay = op.operands[operand], aligned(np.asarray(np.exp2(old - maximum)), rows, loops[operand])
        arrays[operand][...] = rounder(init.type)(floats(frame, init) * decay)
    return [_reduce(op, frame, arrays, result) for result in range(len(op.inits))]


def _reduce(op: ExpReductionOp, frame: Frame, arrays: list[Array], result: int) -> Array:
    own, body = len(op.inputs) + result, ScalarBody(op.body)
    needed, total = [*op.needed_by(result)[1], own], arrays[own].copy()
    loops = {loop for operand in needed for loop in op.maps[operand].dims}
    extents = [size if loop in loops else 1 for loop, size in enumerate(loop_extents(op.maps, arrays))]
    if 0 in extents:
        return total
    accesses = {i: Access(total if i == own else arrays[i], op.maps[i], extents) for i in needed}
    lanes, unused = op.maps[own].dims, [zero_of(type) for type in op.body.argument_types]
    steps = bounded_steps([size if loop in lanes else 1 for loop, size in enumerate(extents)], [sorted(lanes)])
    for box in boxes(extents, steps):
        scalars = [accesses[i].read(box) if i in accesses else zero for i, zero in enumerate(unused)]
        accesses[own].write(box, body.map(frame, scalars)[result])
    return total
