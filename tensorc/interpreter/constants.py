"""Runs single ops outside any call, and turns their results into constants."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import linalg, tensor
from tensorc.dialects.arith import ConstantOp
from tensorc.interpreter.layouts import Layout, copied_input, written_layout
from tensorc.interpreter.machine import Context, Frame, Routine
from tensorc.interpreter.ownership import is_owned
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type, is_scalar
from tensorc.system.bulk import copy_arrays
from tensorc.system.pages import fresh_buffers

_LEAST_WEIGHT_BYTES = 16 << 10


class Evaluator:
    def __init__(self) -> None:
        self._frame = Frame(Context())

    def knows(self, value: Value) -> bool:
        return value in self._frame

    def run(self, op: Op) -> None:
        """Computes the results of an op whose inputs are all known. It raises the error that the op would."""
        if isinstance(op, linalg.StructuredOp) and (layout := written_layout(op)):
            self._lay_out(op, layout)
        else:
            self._interpret(op)

    def _interpret(self, op: Op) -> None:
        with np.errstate(all="ignore"):
            Routine(op.block, [op], op.results).run(self._frame, [None] * len(op.block.arguments))

    def _lay_out(self, op: linalg.StructuredOp, layout: Layout) -> None:
        if (position := copied_input(op)) is not None:
            loops = op.input_maps[position].inverse().projected_dims
            self._frame[op.result] = layout.view(self.array_of(op.inputs[position]).transpose(loops))
        elif any(layout.widths):
            self._frame[op.result] = layout.view(self._points_of(op))
        else:
            self._interpret(op)

    def _points_of(self, op: linalg.StructuredOp) -> Array:
        """What the op yields at each point. The interpreter writes to panels many times more slowly."""
        empty, plain = tensor.EmptyOp(op.static_extents, op.result.type.element), linalg.as_generic(op)
        plain.inits, plain.maps = [empty.output], (*op.input_maps, AffineMap.identity(op.num_loops))
        plain.result.type = empty.output.type
        added = [op.block.insert(empty, op), op.block.insert(plain, op)]
        try:
            for each in added:
                self._interpret(each)
            return self.array_of(plain.result)
        finally:
            for each in reversed(added):
                self.forget(each.result)
                each.erase()

    def forget(self, value: Value) -> None:
        self._frame.pop(value, None)

    def array_of(self, value: Value) -> Array:
        """It may be a view of any layout. No later op changes it."""
        return np.array(self._frame[value], memory_dtype(value.type), copy=is_owned(value) or None)


def constants_for(arrays: Mapping[Value, Array]) -> dict[Value, ConstantOp]:
    """A weight that must be copied goes straight to the kind of memory that a program keeps its weights in."""
    weights = {value: array for value, array in arrays.items() if _is_weight(array)}
    scattered = {value: array for value, array in weights.items() if not array.flags.c_contiguous}
    buffers = dict(zip(scattered, fresh_buffers([array.nbytes for array in scattered.values()]), strict=True))
    copy_arrays([(np.ndarray(array.shape, array.dtype, buffers[value]), array) for value, array in scattered.items()])

    def constant(value: Value, array: Array) -> ConstantOp:
        if value not in weights:
            return _small_constant(value.type, array)
        data = buffers[value] if value in buffers else array.reshape(-1).view(np.uint8).data
        return ConstantOp(DenseElements(value.type, data.toreadonly()))

    return {value: constant(value, array) for value, array in arrays.items()}


def _is_weight(array: Array) -> bool:
    if array.nbytes < _LEAST_WEIGHT_BYTES or array.itemsize > 8:
        return False
    bits = array.view(f"u{array.itemsize}")
    return bool(bits.flat[0] != bits.flat[-1] or (bits != bits.flat[0]).any())


def _small_constant(type: Type, array: Array) -> ConstantOp:
    data = array.tobytes()
    first = data[: type.element_bytes]
    if is_scalar(type):
        return ConstantOp.of_bits(int.from_bytes(first, "little"), type)
    return ConstantOp(DenseElements(type, first if data == first * type.count else data))
