"""Turns an access to a slice into one to the whole."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, arith, memref, vector
from tensorc.dialects.shaped import SliceLike
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Size, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


def indices_in_whole(rewriter: Rewriter, slice: SliceLike, indices: Sequence[Value]) -> list[Value]:
    within = dict(zip(slice.kept_axes, indices, strict=True))
    places: list[Size] = []
    for axis, (offset, stride) in enumerate(zip(slice.offsets, slice.strides, strict=True)):
        index = arith.as_size(within.get(axis, 0))
        places.append(
            offset if index == 0 else affine.apply(rewriter, dim(0) + dim(1) * dim(2), [offset, index, stride])
        )
    return arith.index_values(rewriter, places)


def map_in_whole(slice: SliceLike, map: AffineMap) -> AffineMap:
    return map.compose(AffineMap.projection(slice.whole_type.rank, slice.kept_axes)) if slice.drops_axes else map


@pattern
def access_through_subview(
    op: memref.LoadOp | memref.StoreOp | vector.TransferOp | vector.AccessOp, rewriter: Rewriter
) -> Declined | None:
    """load(subview(m)) -> load(m), and likewise for stores and transfers."""
    base = op.source if isinstance(op, memref.LoadOp) else op.dest if isinstance(op, memref.StoreOp) else op.base
    view = base.defined_by(memref.SubViewOp)
    if view is None or (isinstance(op, vector.TransferOp) and not op.is_in_bounds):
        return Declined("the access is not to a subview, or may pass its end")
    if isinstance(op, (vector.TransferOp, vector.AccessOp)):
        if not view.slice.has_unit_strides or (isinstance(op, vector.AccessOp) and view.drops_axes):
            return Declined("the vector would run along other elements of the whole")
        if isinstance(op, vector.TransferOp):
            op.permutation_map = map_in_whole(view, op.permutation_map)
    at, place = op.operands.index(view.output), op.parent_op
    op.indices = indices_in_whole(rewriter.before(place if isinstance(place, vector.MaskOp) else op), view, op.indices)
    rewriter.set_operand(op, at, view.source)
    return None
