"""The memref dialect. A memref is a NumPy view of its buffer."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import memref
from tensorc.interpreter.elements import from_dense, spell_list, unchanged, undefined, zeros
from tensorc.interpreter.indexing import (
    assign,
    check_indices,
    check_shape,
    collapse,
    element_reader,
    expander,
    filled_shape,
    slicer,
    store,
    view_bytes,
)
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.interpreter.strides import check_strides, strides_of
from tensorc.interpreter.watch import active_watch
from tensorc.ir.symbols import lookup_symbol


@interprets(memref.AllocLike)
def _allocate(op: memref.AllocLike) -> Kernel:
    type = op.output.type
    return lambda *sizes: undefined(op, filled_shape(type, sizes), type)


@interprets(memref.DeallocOp)
def _free(op: memref.DeallocOp) -> Kernel:
    return lambda buffer: active_watch().freed(op, buffer)


@interprets(memref.PrefetchOp)
def _prefetch(op: memref.PrefetchOp) -> Kernel:
    return lambda source, *indices: None


@interprets(memref.LoadOp)
def _load(op: memref.LoadOp) -> Kernel:
    return element_reader(op.output.type)


@interprets(memref.StoreOp)
def _store(op: memref.StoreOp) -> Kernel:
    def write(value: Any, dest: Array, *indices: int) -> None:
        check_indices(dest.shape, indices)
        store(dest, indices, value)

    return write


@interprets(memref.CopyOp)
def _copy(op: memref.CopyOp) -> Kernel:
    return lambda source, dest: assign(dest, source)


def _checking_strides(op: memref.RestridingOp, kernel: Kernel) -> Kernel:
    type = memref.memref_type(op.result)
    return (lambda *operands: check_strides(kernel(*operands), type)) if op.checks_strides else kernel


@interprets(memref.CastOp)
def _cast(op: memref.CastOp) -> Kernel:
    type = op.output.type
    return _checking_strides(op, lambda source: check_shape(source, type))


@interprets(memref.AssumeAlignmentOp)
def _assume_alignment(op: memref.AssumeAlignmentOp) -> Kernel:
    return unchanged


@interprets(memref.SubViewOp)
def _subview(op: memref.SubViewOp) -> Kernel:
    view = slicer(op)
    return _checking_strides(op, lambda *operands: view(operands[0], operands))


@interprets(memref.CollapseShapeOp)
def _collapse(op: memref.CollapseShapeOp) -> Kernel:
    groups = op.groups

    def view(source: Array) -> Array:
        collapsed = collapse(source, groups)
        if source.size and not np.may_share_memory(collapsed, source):
            strides = spell_list(strides_of(source))
            raise Trap(f"merges axes that aren't contiguous: sizes {spell_list(source.shape)}, strides {strides}")
        return collapsed

    return _checking_strides(op, view)


@interprets(memref.ExpandShapeOp)
def _expand(op: memref.ExpandShapeOp) -> Kernel:
    return _checking_strides(op, expander(op))


@interprets(memref.ViewOp)
def _view(op: memref.ViewOp) -> Kernel:
    type, dtype = op.output.type, memory_dtype(op.output.type)
    return lambda source, offset, *sizes: view_bytes(source, offset, filled_shape(type, sizes), dtype)


@interprets(memref.GetGlobalOp, frame=True)
def _get_global(op: memref.GetGlobalOp) -> Kernel:
    declared = lookup_symbol(op, op.symbol)
    assert isinstance(declared, memref.GlobalOp)

    def get(frame: Frame) -> Any:
        buffers = frame.context.memory.globals
        if declared not in buffers:
            buffers[declared] = _initial_buffer(declared)
        return buffers[declared]

    return get


def _initial_buffer(op: memref.GlobalOp) -> Array:
    contents = zeros(op.type.shape, op.type) if op.initial_value is None else from_dense(op.initial_value)
    buffer = np.array(contents, order="C", copy=None if op.is_read_only else True).view()
    if op.is_read_only:
        buffer.flags.writeable = False
    return buffer
