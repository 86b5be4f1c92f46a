"""Runs the bodies whose running sums and products are held in f32. `dialects/accumulators.py` says which are."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np

from tensorc.dialects.accumulators import Choice
from tensorc.interpreter.choices import choice_kernel
from tensorc.interpreter.elements import widen
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.lanes import Branch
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


class WideRoutine(Branch):
    """A block whose `wide` values are computed in f32. It takes and gives its running values in f32."""

    __slots__ = ("_wide",)

    def __init__(self, block: Block, wide: Collection[Value]) -> None:
        self._wide = wide
        super().__init__(block)
        given = owner.results if isinstance(owner := block.parent_op, Choice) else block.terminator.operands
        self.types = [F32 if value in wide else value.type for value in given]

    def _kernel_of(self, op: Op) -> Kernel:
        if isinstance(op, Choice):
            return choice_kernel(op, partial(WideRoutine, wide=self._wide))
        if not any(result in self._wide for result in op.results):
            return kernel_of(op)
        kernel, are_floats = kernel_in_f32(op), [is_float(value.type) for value in op.operands]
        return lambda *xs: kernel(*(to_f32(x) if is_one else x for x, is_one in zip(xs, are_floats, strict=True)))
