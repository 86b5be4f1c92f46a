"""Buffers, views and slices, and the ops that move them whole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.dialects import memref, tensor
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.iree import dispatch_tensor
from tensorc.dialects.shaped import SliceLike
from tensorc.dialects.sizes import DimLike
from tensorc.interpreter.indexing import assign, slicer
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, interprets, interprets_threads
from tensorc.interpreter.threads.accesses import own_buffers, read_whole, slices, updater, write_whole
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import (
    Diverges,
    Stacked,
    Unbatched,
    Varying,
    Views,
    same,
    shared_tensor,
    value_at,
)
from tensorc.ir.operation import Op


@interprets_threads(memref.AllocLike, role=Role.ALLOCATION)
def _allocate(op: memref.AllocLike) -> Kernel:
    type, plain = memref.memref_type(op.output), kernel_of(op)
    is_shared = address_space(type) == "workgroup"

    def allocate(frame: Frame, *operands: Any) -> Any:
        threads, sizes = running(frame), list(map(same, operands))
        if type.layout is None:
            return own_buffers(op, threads, type, sizes, is_shared)
        if not is_shared:
            raise Unbatched
        if threads.running_workgroups[-1]:
            raise Diverges(threads.workgroups)
        return plain(*sizes)

    return allocate


@interprets_threads(memref.DeallocOp)
def _free(op: memref.DeallocOp) -> Kernel:
    def free(frame: Frame, buffer: Any) -> None:
        if not isinstance(buffer, Views):
            frame.context.watch.freed(op, buffer)
        elif buffer.starts is not None and len(np.unique(buffer.picks)) == len(buffer.rows):
            frame.context.watch.freed(op, buffer.rows)
        else:
            raise Unbatched

    return free


@interprets_threads(memref.AtomicRMWOp, memref.GenericAtomicRMWOp, role=Role.ATOMIC)
def _in_turn(op: Op) -> None:
    return None


@interprets_threads(DimLike)
def _dim(op: DimLike) -> Kernel:
    plain, type = kernel_of(op), op.operands[0].type
    return lambda frame, source, axis: plain(value_at(source, 0, type), same(axis))


@interprets_threads(
    *(memref.CastOp, memref.CollapseShapeOp, memref.ExpandShapeOp, memref.TransposeOp),
    *(memref.AssumeAlignmentOp, memref.MemorySpaceCastOp),
)
def _view(op: Op) -> Kernel:
    plain = kernel_of(op)

    def view(frame: Frame, source: Any, *operands: Any) -> Any:
        sizes = list(map(same, operands))
        if not isinstance(source, Views):
            return plain(source, *sizes)
        return Views.spread(plain(source.at(0), *sizes), source.distances, source.starts)

    return view


@interprets_threads(memref.ReinterpretCastOp)
def _reinterpret(op: memref.ReinterpretCastOp) -> Kernel | None:
    plain, types = kernel_of(op), [value.type for value in op.operands]

    def cast(frame: Frame, source: Any, offset: Any, *rest: Any) -> Any:
        operands = [source, offset, *map(same, rest)]
        if not isinstance(offset, Stacked) or isinstance(source, Views):
            raise Unbatched
        # The views at both ends show that all are inside the buffer.
        ends = (offset.array.argmin(), offset.array.argmax())
        first, _ = (plain(*map(value_at, operands, [int(thread)] * len(types), types)) for thread in ends)
        return Views.spread(first, (offset.array - offset.array.min()) * first.itemsize, None)

    return None if isinstance(op.offsets[0], int) else cast


@interprets_threads(memref.SubViewOp)
def _subview(op: memref.SubViewOp) -> Kernel:
    plain = kernel_of(op)
    view = slices(op, lambda whole, operands: plain(whole, *operands[1:]))
    return lambda frame, *operands: view(running(frame), operands[0], operands)


@interprets_threads(tensor.CastOp, tensor.CollapseShapeOp, tensor.ExpandShapeOp)
def _reshape(op: Op) -> Kernel:
    plain = kernel_of(op)

    def reshape(frame: Frame, source: Any, *operands: Any) -> Any:
        shape = plain(value_at(source, 0, op.operands[0].type), *map(same, operands)).shape
        return _reshaped(source, shape)

    return reshape


def _reshaped(value: Any, shape: Sequence[int]) -> Any:
    if not isinstance(value, Stacked):
        return None if value is None else value.reshape(shape)
    return Stacked(value.array.reshape(len(value.array), *shape), _reshaped(value.origin, shape))


def _read_copy(threads: Threads, view: Any) -> Any:
    return read_whole(threads, view) if isinstance(view, Varying) else np.array(read_whole(threads, view))


@interprets_threads(tensor.ExtractSliceOp, dispatch_tensor.DispatchLoadOp)
def _extract_slice(op: SliceLike) -> Kernel:
    view = slices(op, slicer(op))
    return lambda frame, *operands: _read_copy(running(frame), view(running(frame), operands[0], operands))


@interprets_threads(tensor.InsertSliceOp)
def _insert_slice(op: tensor.InsertSliceOp) -> Kernel:
    view, take = slices(op, slicer(op)), updater(op, op.dest)

    def insert(frame: Frame, *operands: Any) -> Stacked:
        threads = running(frame)
        result = take(threads, operands[1])
        write_whole(threads, view(threads, result, operands), operands[0])
        return result

    return insert


@interprets(tensor.ParallelInsertSliceOp)
def _parallel_insert(op: tensor.ParallelInsertSliceOp) -> Kernel:
    """Under threads, the op's destination stands for the memory of the loop's result."""
    view = slicer(op)
    return lambda *operands: assign(view(operands[1], operands), operands[0])


def _store(threads: Threads, view: Any, value: Any) -> None:
    if not isinstance(view, Varying) and isinstance(value, Stacked) and value.origin is not None:
        value = shared_tensor(value)
    write_whole(threads, view, value)


@interprets_threads(tensor.ParallelInsertSliceOp, dispatch_tensor.DispatchStoreOp)
def _store_slice(op: SliceLike) -> Kernel:
    view = slices(op, slicer(op))
    return lambda frame, *operands: _store(running(frame), view(running(frame), operands[1], operands), operands[0])


@interprets_threads(dispatch_tensor.LoadFromBufferOp)
def _load_from_buffer(op: dispatch_tensor.LoadFromBufferOp) -> Kernel:
    plain = kernel_of(op)
    return lambda frame, view: read_whole(running(frame), view) if isinstance(view, Views) else plain(view)


@interprets_threads(dispatch_tensor.StoreToBufferOp)
def _store_to_buffer(op: dispatch_tensor.StoreToBufferOp) -> Kernel:
    return lambda frame, value, view: _store(running(frame), view, value)


@interprets_threads(memref.CopyOp)
def _copy(op: memref.CopyOp) -> Kernel:
    def copy(frame: Frame, source: Any, dest: Any) -> None:
        # Bufferization leaves copies of a buffer to itself, also of one that other threads are writing.
        if source is not dest:
            write_whole(running(frame), dest, read_whole(running(frame), source))

    return copy
