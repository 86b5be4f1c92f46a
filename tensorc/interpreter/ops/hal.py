"""IREE's function wrappers. A buffer view is an array; fences and devices are None."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, is_same_dtype, memory_dtype, to_memory
from tensorc.dialects.iree import hal, util
from tensorc.interpreter.indexing import assign, check_sizes, size_reader
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.ir.operation import Op
from tensorc.ir.types import Type


@interprets(hal.TensorImportOp)
def _import(op: hal.TensorImportOp) -> Kernel:
    read_sizes, type = size_reader(op, op.sizes), op.output.type

    def run(*operands: Any) -> Array:
        view = operands[0]
        if not is_same_dtype(view.dtype, op.encoding):
            raise Trap(f"gets elements of {view.dtype}, but imports {op.encoding}")
        # A view that may be written is the storage of an alias, and a tensor never changes.
        return to_memory(check_sizes(view.copy() if view.flags.writeable else view, read_sizes(operands)), type)

    return run


@interprets(hal.TensorExportOp)
def _export(op: hal.TensorExportOp) -> Kernel:
    # An alias may write to the view.
    return lambda source, *sizes: np.array(source, order="C").view(memory_dtype(op.encoding))


@interprets(hal.TensorAliasOp)
def _alias(op: hal.TensorAliasOp) -> Kernel:
    position = op.operands.index(op.storage)

    def alias(source: Array, *rest: Any) -> Array:
        write_to_storage(source, op.source.type, rest[position - 1])
        return source

    return alias


def write_to_storage(source: Array, type: Type, storage: Array) -> None:
    if storage.itemsize != source.itemsize:
        raise Trap(f"writes {type} to a buffer that holds elements of {storage.dtype}")
    if storage.size < source.size:
        raise Trap(f"writes {source.size} elements, but its storage holds only {storage.size}")
    assign(storage.reshape(-1)[: source.size], source.reshape(-1).view(storage.dtype))


@interprets(hal.TensorBarrierOp)
def _barrier(op: hal.TensorBarrierOp) -> Kernel:
    return lambda *operands: packed(operands[:-1])


@interprets(hal.BufferViewDimOp)
def _dim(op: hal.BufferViewDimOp) -> Kernel:
    def dim(view: Array) -> int:
        if not 0 <= op.axis < view.ndim:
            raise Trap(f"asks for axis {op.axis} of a buffer view of rank {view.ndim}")
        return int(view.shape[op.axis])

    return dim


@interprets(hal.FenceOp, hal.DevicesGetOp, util.NullOp)
def _handle(op: Op) -> Kernel:
    return lambda *operands: None


@interprets(hal.FenceQueryOp, hal.FenceAwaitOp)
def _status(op: Op) -> Kernel:
    return lambda *operands: np.int32(0)
