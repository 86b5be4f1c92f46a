"""Has the threads of a block copy a tensor to shared memory."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import memref, scf, tensor
from tensorc.dialects.gpu.attributes import SHARED_SPACE
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.iree.gpu_config import THREAD
from tensorc.dialects.iree.lowering_config import set_tile_sizes
from tensorc.dialects.linalg import PARALLEL, build_generic
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key, sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import MemRefType, TensorType, Type
from tensorc.target.record import gpu_of


def size_bounds(value: Value) -> list[int] | None:
    """None if an axis is empty, or has no bound."""
    keys = [size_key((value, axis)) for axis in range(value.type.rank)]
    bounds = [bound for key in keys if not isinstance(key, tuple) and (bound := upper_bound(key)) and bound > 0]
    return bounds if len(bounds) == len(keys) else None


def place_of_copy(source: Value, user: Op) -> Op:
    """The op to copy before: the user, or the outermost loop around it in which the source stays the same."""
    while isinstance(loop := user.parent_op, scf.ForOp) and not source.is_defined_inside(loop):
        user = loop
    return user


def shared_buffer(builder: Builder, shape: Sequence[int], element: Type, padding: int) -> Value:
    """A tensor would lose its padding to the first rewrite that sees a slice of nothing."""
    padded = MemRefType([*shape[:-1], shape[-1] + padding], element, space=SHARED_SPACE)
    return builder.emit(memref.AllocOp.create([[], []], [padded]))


def corner_of(builder: Builder, buffer: Value, sizes: Sequence[Size]) -> Value:
    return builder.emit(memref.SubViewOp(buffer, Slice.whole(sizes)))


def as_tensor(builder: Builder, tile: Value, type: Type) -> Value:
    return tensor.cast(builder, builder.emit(LoadFromBufferOp(tile)), type)


def copy_into(builder: Builder, source: Value, buffer: Value, order: Sequence[int]) -> Value:
    """Axis `i` of the buffer is axis `order[i]` of the source. Gives the part of it that is written."""
    sizes, rank, element = sizes_of(builder, source), source.type.rank, buffer.type.element
    tile = corner_of(builder, buffer, [sizes[axis] for axis in order])
    start = as_tensor(builder, tile, TensorType([source.type.shape[axis] for axis in order], element))
    maps = [AffineMap.identity(rank), AffineMap.projection(rank, order)]
    copy = build_generic(
        builder, [source], [start], maps, [PARALLEL] * rank, lambda x, _: [convert(builder, x, element)]
    )
    builder.insert(StoreToBufferOp(tensor.cast(builder, copy.result, start.type.with_shape(tile.type.shape)), tile))
    # A thread moves as much as keeps the rows of both aligned.
    most = max(gpu_of(copy).machine.vector_bytes // source.type.element_bytes, 1)
    lanes = math.gcd(most, (size_bounds(source) or [1] * rank)[order[-1]], buffer.type.shape[-1])
    set_tile_sizes(copy, THREAD, [lanes if axis == order[-1] else 1 for axis in range(rank)])
    return tile
