"""Loads, stores and transfers that may run past the end, as transfers that are in bounds."""

from __future__ import annotations

from tensorc.dialects import arith, vector
from tensorc.dialects.sizes import size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def lower_load(op: vector.LoadOp | vector.MaskedLoadOp, rewriter: Rewriter) -> None:
    type, mask = op.output.type, op.mask if isinstance(op, vector.MaskedLoadOp) else None
    map, padding = vector.minor_identity(op.base.type.rank, type.rank), arith.constant(rewriter, 0, type.element)
    lanes = rewriter.emit(vector.TransferReadOp(op.base, op.indices, map, type.shape, padding, _ranked(rewriter, mask)))
    if isinstance(op, vector.MaskedLoadOp):
        lanes = rewriter.emit(arith.SelectOp(op.mask, lanes, op.pass_through))
    rewriter.replace(op, lanes)


@pattern
def lower_store(op: vector.StoreOp | vector.MaskedStoreOp, rewriter: Rewriter) -> None:
    mask = _ranked(rewriter, op.mask if isinstance(op, vector.MaskedStoreOp) else None)
    map = vector.minor_identity(op.base.type.rank, op.value.type.rank)
    rewriter.replace(op, vector.TransferWriteOp(op.value, op.base, op.indices, map, mask))


@pattern
def mask_lanes_past_the_end(op: vector.TransferOp, rewriter: Rewriter) -> Declined | None:
    if op.is_in_bounds:
        return Declined("it is in bounds already")
    # The mask's axes are in the order of the base's.
    spans = sorted(
        (axis, lanes, is_inside or _fits(op, axis, lanes))
        for axis, lanes, is_inside in zip(op.permutation_map.positions, op.vector_type.shape, op.in_bounds, strict=True)
        if axis is not None
    )
    if not all(is_inside for _, _, is_inside in spans):
        sizes = [lanes if is_inside else _room(rewriter, op, axis) for axis, lanes, is_inside in spans]
        inside = rewriter.emit(vector.CreateMaskOp(arith.index_values(rewriter, sizes), [span[1] for span in spans]))
        op.mask = rewriter.emit(arith.AndIOp(op.mask, inside)) if op.mask else inside
    op.in_bounds = (True,) * op.vector_type.rank
    return None


def _fits(op: vector.TransferOp, axis: int, lanes: int) -> bool:
    index, size = arith.constant_int(op.indices[axis]), op.base.type.shape[axis]
    return index is not None and size != DYNAMIC and index + lanes <= size


def _room(builder: Builder, op: vector.TransferOp, axis: int) -> Value:
    return builder.emit(arith.SubIOp(arith.index_value(builder, size_of(builder, op.base, axis)), op.indices[axis]))


def _ranked(builder: Builder, mask: Value | None) -> Value | None:
    """A transfer's mask has one lane where its vector has rank 0."""
    return mask and builder.emit(vector.ShapeCastOp(mask, mask.type.shape or (1,)))


PATTERNS = [lower_load, lower_store, mask_lanes_past_the_end]
