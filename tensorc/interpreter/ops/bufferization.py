"""The crossings between tensors and memrefs, each of which copies."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import bufferization
from tensorc.dialects.memref import DeallocOp, type_to_allocate
from tensorc.interpreter.buffers import buffer_of
from tensorc.interpreter.elements import undefined
from tensorc.interpreter.indexing import assign, check_shape, check_sizes, filled_shape
from tensorc.interpreter.ops.memref import allocator
from tensorc.interpreter.registry import Kernel, Role, Trap, interprets, interprets_threads, packed
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Value
from tensorc.ir.types import MemRefType


@interprets(bufferization.AllocTensorOp)
def _allocate(op: bufferization.AllocTensorOp) -> Kernel:
    type = op.output.type
    if op.copy:
        return lambda copy, *hint: np.array(copy)
    return lambda *sizes: undefined(op, filled_shape(type, sizes), type)


@interprets(bufferization.DeallocTensorOp)
def _forget(op: bufferization.DeallocTensorOp) -> Kernel:
    return lambda source: None


@interprets(bufferization.CopyingOp)
def _copy(op: bufferization.CopyingOp) -> Kernel:
    type = op.output.type
    if not isinstance(type, MemRefType):
        return lambda source: np.array(check_shape(source, type), order="C")
    if (allocated := type_to_allocate(type)) is None:
        raise Trap(f"can't choose the strides of a new {type}")
    allocate = allocator(op, allocated)

    def copy(source: Array) -> Array:
        buffer = allocate(check_shape(source, type).shape, ())
        buffer[...] = source
        return buffer

    return copy


@interprets(bufferization.MaterializeOp)
def _materialize(op: bufferization.MaterializeOp) -> Kernel:
    if op.results:
        return lambda source, dest: np.array(check_sizes(source, dest.shape))
    return lambda source, dest: assign(dest, source)


@interprets(bufferization.DeallocOp)
def _deallocate(op: bufferization.DeallocOp) -> Kernel:
    count, frees = len(op.buffers), [DeallocOp(Value(buffer.type)) for buffer in op.buffers]
    for free in frees:
        free.location = op.location

    def deallocate(*operands: Any) -> Any:
        owned = {buffer_of(operands[at]).start: at for at in range(count) if operands[count + at]}
        retained = [buffer_of(array).start for array in operands[2 * count :]]
        for start, at in owned.items():
            if start not in retained:
                active_watch().freed(frees[at], operands[at])
        return packed([np.bool_(start in owned) for start in retained])

    return deallocate


@interprets_threads(bufferization.ToBufferOp, bufferization.CloneOp, role=Role.OWN)
def _for_each_thread(op: bufferization.CopyingOp) -> None:
    return None
