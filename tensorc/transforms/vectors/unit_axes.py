"""Drops the leading axes of size 1 from ops on vectors. The shape casts between two such ops then cancel."""

from __future__ import annotations

from tensorc.dialects import vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type, VectorType
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors.guards import vector_pattern
from tensorc.transforms.vectors.transfers import Transfer, along_axes

_NO_UNIT_AXIS = Declined("the op has no vector of several axes whose first has the size 1")


def _starts_with_unit(type: Type) -> bool:
    return isinstance(type, VectorType) and type.rank > 1 and type.shape[0] == 1


def _without_axis(builder: Builder, value: Value, axis: int = 0) -> Value:
    return builder.emit(vector.ShapeCastOp(value, value.type.shape[:axis] + value.type.shape[axis + 1 :]))


def _replace(rewriter: Rewriter, op: Op, new: Op) -> None:
    for result in new.results:
        result.type = result.type.with_shape(op.results[0].type.shape[1:])
    shape = op.results[0].type.shape
    rewriter.replace(op, [rewriter.emit(vector.ShapeCastOp(each, shape)) for each in rewriter.insert(new).results])


@vector_pattern
def drop_unit_axis_of_elementwise(op: ElementwiseOp, rewriter: Rewriter) -> Declined | None:
    if not _starts_with_unit(op.results[0].type):
        return _NO_UNIT_AXIS
    vectors = {value: _without_axis(rewriter, value) for value in op.operands if value.type.rank}
    _replace(rewriter, op, op.clone(vectors))
    return None


@vector_pattern
def drop_unit_axis_of_transfer(op: Transfer, rewriter: Rewriter) -> Declined | None:
    type = op.vector_type
    if not _starts_with_unit(type):
        return _NO_UNIT_AXIS
    if isinstance(op.base.type.element, VectorType) or not op.in_bounds[0]:
        return Declined("the first axis may be out of bounds, or the base has vectors as elements")
    written = _without_axis(rewriter, op.vector) if isinstance(op, vector.TransferWriteOp) else None
    new = along_axes(op, range(1, type.rank), None, written)
    mask_shape = vector.transfer_mask_type(new.vector_type, new.permutation_map).shape
    new.mask = op.mask and rewriter.emit(vector.ShapeCastOp(op.mask, mask_shape))
    if written:
        rewriter.replace(op, new)
    else:
        _replace(rewriter, op, new)
    return None


@vector_pattern
def drop_unit_axis_of_contract(op: vector.ContractOp, rewriter: Rewriter) -> Declined | None:
    if not _starts_with_unit(op.output.type):
        return _NO_UNIT_AXIS
    dropped, new, maps = op.indexing_maps[2].projected_dims[0], op.clone(), []
    kept = [loop for loop in range(len(op.iterator_types)) if loop != dropped]
    for at, map in enumerate(op.indexing_maps):
        loops = map.projected_dims
        maps.append(AffineMap.projection(len(kept), [kept.index(loop) for loop in loops if loop != dropped]))
        if dropped in loops:
            new.set_operand(at, _without_axis(rewriter, op.operands[at], loops.index(dropped)))
    new.indexing_maps, new.iterator_types = tuple(maps), tuple(op.iterator_types[loop] for loop in kept)
    _replace(rewriter, op, new)
    return None


PATTERNS = [drop_unit_axis_of_elementwise, drop_unit_axis_of_transfer, drop_unit_axis_of_contract]
