"""Runs the bodies whose running sums and products are held in f32. `dialects/accumulators.py` says which are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.interpreter.elements import widen
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.registry import Kernel
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import F32, Type, is_float


def to_f32(elements: Any) -> Any:
    return elements.astype(np.float32)


def from_f32(elements: Any, type: Type) -> Any:
    return rounder(type)(widen(elements))


def kernel_in_f32(op: Op) -> Kernel:
    operands = [Value(F32 if is_float(value.type) else value.type) for value in op.operands]
    return kernel_of(op.from_flat(operands, None, [F32], (), (), dict(op.properties)))


class WideRoutine(Routine):
    """A block whose `steps` compute in f32. It takes and gives their running values in f32."""

    __slots__ = ("_results", "_wide_steps")

    def __init__(self, block: Block, steps: Sequence[Op]) -> None:
        # No other op uses the result of a step, so they can all come last.
        super().__init__(block, [op for op in block.without_terminator() if op not in steps], ())
        self._wide_steps = [(op, kernel_in_f32(op)) for op in steps]
        self._results = list(block.terminator.operands)

    def run(self, frame: Frame, arguments: Sequence[Any] = ()) -> list[Any]:
        super().run(frame, arguments)
        for op, kernel in self._wide_steps:
            frame[op.result] = kernel(*(to_f32(frame[x]) if is_float(x.type) else frame[x] for x in op.operands))
        return [frame[value] for value in self._results]
