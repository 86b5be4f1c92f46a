"""Runs single ops outside any call, and turns their results into constants."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.dialects.arith import ConstantOp
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_scalar


class Evaluator:
    def __init__(self) -> None:
        self._frame = Frame(Context())

    def knows(self, value: Value) -> bool:
        return value in self._frame

    def run(self, op: Op) -> None:
        """Computes the results of an op whose inputs are all known. It raises the error that the op would."""
        with np.errstate(all="ignore"):
            Routine(op.block, [op], op.results).run(self._frame, [None] * len(op.block.arguments))

    def forget(self, value: Value) -> None:
        self._frame.pop(value, None)

    def constant_for(self, value: Value) -> ConstantOp:
        type = value.type
        data = np.asarray(self._frame[value], memory_dtype(type)).tobytes()
        first = data[: type.element_bytes]
        if is_scalar(type):
            return ConstantOp.of_bits(int.from_bytes(first, "little"), type)
        is_splat = data.endswith(first) and data == first * type.count
        return ConstantOp(DenseElements(type, first if is_splat else data))
