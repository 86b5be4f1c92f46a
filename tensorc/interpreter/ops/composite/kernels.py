"""What the meanings of composite ops share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.interpreter.elements import signed_reader, unsigned_reader
from tensorc.interpreter.indexing import assign
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.interpreter.watch import ELEMENTS_A_STEP
from tensorc.ir.operation import Value

_PASSES = 10
"""About how often a composite op goes over its operands."""

Evaluate = Callable[[Any, Frame], Sequence[Array]]
"""Takes the op, whose operands are in the frame, and gives the new contents of its inits."""


def composite(*kinds: type[CompositeOp], in_place: bool = False) -> Callable[[Evaluate], Evaluate]:
    """Registers a meaning, adding the check of sizes and the writes to memrefs, unless it does those `in_place`."""

    def register(evaluate: Evaluate) -> Evaluate:
        interprets(*kinds, frame=True)(lambda op: _kernel(op, evaluate, in_place))
        return evaluate

    return register


def _kernel(op: CompositeOp, evaluate: Evaluate, in_place: bool) -> Kernel:
    def run(frame: Frame, *_: Any) -> Any:
        for pair in op.equal_axes():
            first, second = (frame[value].shape[axis] for value, axis in pair)
            if first != second:
                places = " and ".join(f"axis {axis} of {op.spell_operand(value)}" for value, axis in pair)
                raise Trap(f"has different sizes on {places}: {first} and {second}")
        visited = op.inputs if in_place and not op.is_on_tensors else op.operands
        frame.context.watch.spend(_PASSES * sum(np.size(frame[value]) for value in visited) // ELEMENTS_A_STEP)
        results = [
            np.asarray(x, memory_dtype(init.type)) for x, init in zip(evaluate(op, frame), op.inits, strict=True)
        ]
        if not (op.is_on_tensors or in_place):
            for init, result in zip(op.inits, results, strict=True):
                assign(frame[init], result)
        return results[0] if len(results) == 1 else results

    return run


def floats(frame: Frame, value: Value) -> Array:
    return np.asarray(frame[value]).astype(np.float64)


def integers(frame: Frame, value: Value, is_unsigned: bool = False) -> Array:
    read = unsigned_reader if is_unsigned else signed_reader
    return np.asarray(read(value.type)(np.asarray(frame[value], memory_dtype(value.type)))).astype(np.int64)


def aligned(array: Array, loops: Sequence[int], target: Sequence[int]) -> Array:
    """`array`, whose axes run along `loops`, with an axis for each loop of `target`: of size 1 where it lacks one."""
    ordered = array.transpose([loops.index(loop) for loop in target if loop in loops])
    return np.expand_dims(ordered, [axis for axis, loop in enumerate(target) if loop not in loops])
