"""Transfers as simpler ones: with their axes in order, of fewer axes, or as loads and stores."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence

from tensorc.dialects import affine, arith, memref, vector
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import MemRefType, VectorType
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_each_point, update_if
from tensorc.transforms.vectors.guards import vector_pattern

Transfer = vector.TransferReadOp | vector.TransferWriteOp
_OF_VECTORS = Declined("the base has vectors as elements")
_ON_A_TENSOR = Declined("the base is a tensor")


def axes_of_mask(op: vector.TransferOp) -> list[int]:
    """The vector's axes that aren't broadcast, in the order of the base's."""
    positions = op.permutation_map.positions
    return [at for _, at in sorted((axis, at) for at, axis in enumerate(positions) if axis is not None)]


def along_axes(op: Transfer, axes: Sequence[int], mask: Value | None, written: Value | None = None) -> Transfer:
    """A transfer like `op`, whose vector has just these of its axes."""
    new = op.clone()
    new.permutation_map = AffineMap(op.base.type.rank, [op.permutation_map.results[at] for at in axes])
    new.in_bounds, new.mask = tuple(op.in_bounds[at] for at in axes), mask
    if isinstance(new, vector.TransferReadOp):
        new.output.type = op.vector_type.with_shape(op.vector_type.shape[at] for at in axes)
    elif written:
        new.vector = written
    return new


@vector_pattern
def put_axes_in_order(op: Transfer, rewriter: Rewriter) -> Declined | None:
    """Takes the broadcast and the transpose out of a transfer's map."""
    axes, shape = axes_of_mask(op), op.vector_type.shape
    if isinstance(op.base.type.element, VectorType):
        return _OF_VECTORS
    if axes == list(range(len(shape))):
        return Declined("the vector's axes are in the order of the base's")
    if isinstance(op, vector.TransferWriteOp):
        rewriter.replace(op, along_axes(op, axes, op.mask, rewriter.emit(vector.TransposeOp(op.vector, axes))))
        return None
    order = [at for at in range(len(shape)) if at not in axes] + axes
    read = rewriter.emit(along_axes(op, axes, op.mask))
    spread = rewriter.emit(vector.BroadcastOp(read, [shape[at] for at in order]))
    rewriter.replace(op, rewriter.emit(vector.TransposeOp(spread, [*map(order.index, range(len(shape)))])))
    return None


def _has_contiguous_rows(op: Transfer) -> bool:
    type, last = op.base.type, op.permutation_map.positions[-1:]
    assert isinstance(type, MemRefType)
    return all(axis is None or (axis == type.rank - 1 and type.strides[axis] == 1) for axis in last)


def _why_not_a_buffer(op: Transfer) -> Declined | None:
    if not isinstance(op.base.type, MemRefType):
        return _ON_A_TENSOR
    return _OF_VECTORS if isinstance(op.base.type.element, VectorType) else None


@vector_pattern
def transfer_to_load_or_store(op: Transfer, rewriter: Rewriter, *, most_axes: int) -> Declined | None:
    type = op.vector_type
    if declined := _why_not_a_buffer(op):
        return declined
    if type.rank > most_axes or (op.mask and type.rank != 1):
        return Declined("the vector has too many axes, or a mask that is not a row")
    is_plain = op.permutation_map == vector.minor_identity(op.base.type.rank, type.rank) and _has_contiguous_rows(op)
    if not (is_plain and op.is_in_bounds):
        return Declined("the lanes are not in contiguous rows along the last axes, or may be out of bounds")
    place = [op.base, op.indices]
    if isinstance(op, vector.TransferWriteOp):
        masked = op.mask and vector.MaskedStoreOp.create([*place, op.mask, op.vector])
        rewriter.replace(op, masked or vector.StoreOp.create([op.vector, *place]))
    elif op.mask:
        padding = rewriter.emit(vector.BroadcastOp(op.padding, type.shape))
        rewriter.replace(op, vector.MaskedLoadOp.create([*place, op.mask, padding], [type]))
    else:
        rewriter.replace(op, vector.LoadOp.create(place, [type]))
    return None


@vector_pattern
def transfer_by_parts(op: Transfer, rewriter: Rewriter, *, most_axes: int, unrolled: bool) -> Declined | None:
    """Loops over the leading axes. Where one row would be left that isn't contiguous, also over its lanes."""
    if declined := _why_not_a_buffer(op):
        return declined
    shape = op.vector_type.shape
    depth = len(shape) - (0 if most_axes == 1 and not _has_contiguous_rows(op) else most_axes)
    if depth <= 0:
        return Declined("the vector has few enough axes")
    axes = axes_of_mask(op)
    outer = sorted(at for at in axes if at < depth)
    order = [*map(axes.index, outer), *(place for place, at in enumerate(axes) if at >= depth)]
    mask = op.mask and rewriter.emit(vector.TransposeOp(op.mask, order or [0]))

    def move(point: Sequence[Size], read: list[Value]) -> list[Value]:
        own = mask and rewriter.emit(vector.ExtractOp(mask, [point[at] for at in outer]))
        return _move_part(rewriter, op, point, own, read)

    read = [rewriter.emit(vector.BroadcastOp(op.padding, shape))] if isinstance(op, vector.TransferReadOp) else []
    if unrolled:
        for point in itertools.product(*map(range, shape[:depth])):
            read = move(point, read)
    else:
        read = for_each_point(rewriter, shape[:depth], read, move)
    rewriter.replace(op, read)
    return None


def _move_part(b: Builder, op: Transfer, point: Sequence[Size], mask: Value | None, read: list[Value]) -> list[Value]:
    """`read` holds the vector that has been read so far, if the op reads."""
    indices, tests, inner = list(op.indices), [], range(len(point), op.vector_type.rank)
    for step, axis, is_inside in zip(point, op.permutation_map.positions, op.in_bounds, strict=False):
        if axis is not None:
            indices[axis] = arith.index_value(b, affine.add(b, indices[axis], step))
            if not is_inside:
                tests.append(
                    b.emit(arith.CmpIOp("slt", indices[axis], arith.index_value(b, size_of(b, op.base, axis))))
                )
    if mask and not mask.type.rank:
        tests, mask = [*tests, mask], None

    def access() -> list[Value]:
        written = b.emit(vector.ExtractOp(op.vector, point)) if isinstance(op, vector.TransferWriteOp) else None
        if inner:
            (part := along_axes(op, inner, mask, written)).indices = indices
            moved = b.emit_all(part)
        else:
            moved = b.emit_all(
                memref.StoreOp(written, op.base, indices) if written else memref.LoadOp(op.base, indices)
            )
        return [b.emit(vector.InsertOp(each, read[0], point)) for each in moved]

    if not tests:
        return access()
    return update_if(b, functools.reduce(lambda left, right: b.emit(arith.AndIOp(left, right)), tests), read, access)
