"""The memref dialect. A memref is a NumPy view of its buffer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import memref
from tensorc.dialects.unranked import UnrankedCopyOp, UnrankedMemRefCastOp
from tensorc.interpreter.buffers import as_buffer, base_of, buffer_of, offset_of, reinterpret, restrided, stated_strides
from tensorc.interpreter.elements import from_dense, scalar_of, signed_reader, spell_list, unchanged, undefined, zeros
from tensorc.interpreter.indexing import (
    assign,
    check_indices,
    check_shape,
    collapse,
    element_reader,
    expander,
    filled_shape,
    reshaped,
    size_reader,
    slicer,
    store,
    view_bytes,
    writable,
)
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.loop_nest import strided
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.interpreter.strides import check_strides, strides_of
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op, Value
from tensorc.ir.symbols import lookup_symbol
from tensorc.ir.types import DYNAMIC, MemRefType, to_signed


def allocator(op: Op, type: MemRefType) -> Callable[[Sequence[int], Sequence[int]], Array]:
    """Makes a buffer from its sizes and the symbols of its layout."""
    if reason := memref.why_layout_cannot_run(type):
        raise Trap(reason)
    if type.layout is None:
        return lambda sizes, symbols: undefined(op, sizes, type)
    (address,) = memref.address_map(type).results

    def allocate(sizes: Sequence[int], symbols: Sequence[int]) -> Array:
        offset = address.evaluate([0] * type.rank, symbols)
        strides = [address.evaluate(step, symbols) - offset for step in np.eye(type.rank, dtype=int).tolist()]
        last = offset + sum(max(0, (size - 1) * stride) for size, stride in zip(sizes, strides, strict=True))
        memory = undefined(op, [max(last + 1, 0)], type)
        return reinterpret(memory, buffer_of(memory), offset, sizes, strides)

    return allocate


@interprets(memref.AllocLike)
def _allocate(op: memref.AllocLike) -> Kernel:
    type, count = memref.memref_type(op.output), len(op.dynamic_sizes)
    allocate = allocator(op, type)
    return lambda *operands: allocate(filled_shape(type, operands), list(map(int, operands[count:])))


@interprets(memref.ReallocOp)
def _reallocate(op: memref.ReallocOp) -> Kernel:
    type = op.output.type

    def reallocate(source: Array, *size: int) -> Array:
        row = undefined(op, filled_shape(type, size), type)
        row[: source.size] = source[: row.size]
        active_watch().freed(op, source)
        return row

    return reallocate


@interprets(memref.AllocaScopeOp, frame=True)
def _alloca_scope(op: memref.AllocaScopeOp) -> Kernel:
    body = Routine(op.body)
    return lambda frame: packed(body.run(frame))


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


def _update(dest: Array, indices: Sequence[int], change: Callable[[Any], Any]) -> Any:
    """Goes past the watch, since atomic updates of one element are no race."""
    check_indices(dest.shape, indices)
    old = dest[tuple(indices)]
    writable(dest)[tuple(indices)] = change(old)
    return old


@interprets(memref.AtomicRMWOp)
def _atomic(op: memref.AtomicRMWOp) -> Kernel:
    type, kind = op.output.type, memref.ATOMIC_COMBINERS[op.kind]
    combine: Kernel = kernel_of(kind.create([Value(type), Value(type)], [type])) if kind else lambda old, value: value
    return lambda value, dest, *indices: scalar_of(_update(dest, indices, lambda old: combine(old, value)), type)


@interprets(memref.GenericAtomicRMWOp, frame=True)
def _generic_atomic(op: memref.GenericAtomicRMWOp) -> Kernel:
    body, type = Routine(op.body), op.output.type
    return lambda frame, dest, *indices: scalar_of(_update(dest, indices, lambda old: body.run(frame, [old])[0]), type)


@interprets(memref.CopyOp, UnrankedCopyOp)
def _copy(op: Op) -> Kernel:
    return lambda source, dest: assign(dest, source)


def _checking_strides(op: memref.RestridingOp, kernel: Kernel) -> Kernel:
    type = memref.memref_type(op.result)
    return (lambda *operands: check_strides(kernel(*operands), type)) if op.checks_strides else kernel


@interprets(memref.CastOp)
def _cast(op: memref.CastOp) -> Kernel:
    type = op.output.type
    return _checking_strides(op, lambda source: check_shape(source, type))


@interprets(UnrankedMemRefCastOp)
def _unranked_cast(op: UnrankedMemRefCastOp) -> Kernel:
    source, type = _ranked_type(op.source), _ranked_type(op.output)
    if type is not None:
        return lambda array: check_strides(check_shape(array, type), type)
    return unchanged if source is None else lambda array: restrided(array, source)


def _ranked_type(value: Value) -> MemRefType | None:
    return value.type if isinstance(value.type, MemRefType) else None


@interprets(memref.AssumeAlignmentOp, memref.MemorySpaceCastOp, memref.DistinctObjectsOp)
def _same_buffers(op: Op) -> Kernel:
    return lambda *buffers: packed(buffers)


@interprets(memref.TransposeOp)
def _transpose(op: memref.TransposeOp) -> Kernel:
    axes = op.permutation.projected_dims
    return _checking_strides(op, lambda source: source.transpose(axes))


@interprets(memref.ReshapeOp)
def _reshape(op: memref.ReshapeOp) -> Kernel:
    type, signed = _ranked_type(op.output), signed_reader(op.shape.type)

    def reshape(source: Array, shape: Array) -> Array:
        if not source.flags.c_contiguous:
            raise Trap(f"needs a contiguous source, but has the strides {spell_list(strides_of(source))}")
        view = reshaped(source, signed(shape).tolist())
        return check_shape(view, type) if type else view

    return reshape


@interprets(memref.ReinterpretCastOp)
def _reinterpret(op: memref.ReinterpretCastOp) -> Kernel:
    source, type = _ranked_type(op.source), memref.memref_type(op.output)
    read, rank = size_reader(op, [*op.offsets, *op.sizes, *op.strides]), type.rank

    def cast(*operands: Any) -> Array:
        offset, *numbers = map(int, read(operands))
        view = reinterpret(operands[0], buffer_of(operands[0], source), offset, numbers[:rank], numbers[rank:])
        return check_strides(check_shape(view, type), type)

    return cast


@interprets(memref.ExtractStridedMetadataOp)
def _metadata(op: memref.ExtractStridedMetadataOp) -> Kernel:
    type = memref.memref_type(op.source)
    is_read = op.is_base_accessed
    return lambda array: [
        base_of(array, type, is_read),
        offset_of(array, type),
        *array.shape,
        *stated_strides(array, type),
    ]


@interprets(memref.ExtractAlignedPointerOp)
def _aligned_pointer(op: memref.ExtractAlignedPointerOp) -> Kernel:
    type = _ranked_type(op.source)

    def address(array: Array) -> int:
        buffer = buffer_of(array, type)
        return active_watch().address(buffer.start, buffer.memory)

    return address


@interprets(memref.RankOp)
def _rank(op: memref.RankOp) -> Kernel:
    return lambda array: array.ndim


@interprets(memref.SubViewOp)
def _subview(op: memref.SubViewOp) -> Kernel:
    view, source, kept = slicer(op), memref.memref_type(op.source), op.kept_axes
    read_steps, has_open_strides = size_reader(op, op.strides), DYNAMIC in memref.memref_type(op.output).strides

    def subview(*operands: Any) -> Array:
        part = view(operands[0], operands)
        if not (has_open_strides and 1 in part.shape):
            return part
        # No access depends on the stride of an axis with one element, but the program can ask for it.
        strides, steps = stated_strides(operands[0], source), read_steps(operands)
        wanted = [to_signed(strides[axis] * int(steps[axis]) * part.itemsize, 64) for axis in kept]
        return part if wanted == list(part.strides) else strided(part, part.shape, wanted)

    return _checking_strides(op, subview)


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
    return lambda row, offset, *sizes: as_buffer(view_bytes(row, offset, filled_shape(type, sizes), dtype), within=row)


@interprets(memref.GetGlobalOp, frame=True)
def _get_global(op: memref.GetGlobalOp) -> Kernel:
    declared = lookup_symbol(op, op.symbol)
    assert isinstance(declared, memref.GlobalOp)

    def get(frame: Frame) -> Any:
        memory = frame.context.memory
        if declared not in memory.globals:
            memory.set_buffer(declared, _initial_buffer(declared))
        return memory.globals[declared]

    return get


def _initial_buffer(op: memref.GlobalOp) -> Array:
    contents = zeros(op.type.shape, op.type) if op.initial_value is None else from_dense(op.initial_value)
    buffer = np.array(contents, order="C", copy=None if op.is_read_only else True).view()
    if op.is_read_only:
        buffer.flags.writeable = False
    return buffer
