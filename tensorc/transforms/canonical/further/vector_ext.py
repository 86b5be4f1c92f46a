"""Takes the index vectors that pick nothing out of a `transfer_gather`, and makes one with none a plain read."""

from __future__ import annotations

from tensorc.dialects import arith, vector
from tensorc.dialects.iree.vector_ext import TransferGatherOp
from tensorc.ir.affine import AffineExpr, AffineMap, as_expr, dim, symbol
from tensorc.ir.types import INDEX
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.vectors.guards import vector_pattern


def _is_plain(places: AffineMap) -> bool:
    """Whether each axis of the base has one axis of the vector, one index vector, or neither."""
    terms = {as_expr(0), *map(dim, range(places.num_dims)), *map(symbol, range(places.num_symbols))}
    return terms.issuperset(places.results)


def _without(op: TransferGatherOp, at: int, meaning: AffineExpr) -> TransferGatherOp:
    """The op with `meaning` in place of an index vector."""
    new, rank, count = op.clone(), op.output.type.rank, len(op.index_vectors) - 1
    dims, symbols = [*map(dim, range(rank))], [*map(symbol, range(count))]
    symbols.insert(at, meaning)
    maps = op.indexing_maps[: at + 1] + op.indexing_maps[at + 2 :]
    new.indexing_maps = tuple(AffineMap(rank, [*map(as_expr, each.evaluate(dims, symbols))], count) for each in maps)
    new.index_vectors = op.index_vectors[:at] + op.index_vectors[at + 1 :]
    return new


@vector_pattern
def drop_index_vector(op: TransferGatherOp, rewriter: Rewriter) -> Declined | None:
    """A `vector.step` becomes its axis, and a single index a part of the offsets."""
    places = op.indexing_maps[0]
    for at, indices in enumerate(op.index_vectors if _is_plain(places) else ()):
        if indices.defined_by(vector.StepOp):
            rewriter.replace(op, _without(op, at, op.indexing_maps[at + 1].results[0]))
            return None
        if indices.type.count == 1:
            index = (
                indices if indices.type is INDEX else rewriter.emit(vector.ExtractOp(indices, [0] * indices.type.rank))
            )
            new = _without(op, at, as_expr(0))
            new.offsets = [
                rewriter.emit(arith.AddIOp(index, offset)) if result == symbol(at) else offset
                for offset, result in zip(op.offsets, places.results, strict=True)
            ]
            rewriter.replace(op, new)
            return None
    return Declined("no index vector is a step or a single index, or the map has sums")


@vector_pattern
def gather_to_read(op: TransferGatherOp, rewriter: Rewriter) -> Declined | None:
    """transfer_gather with no index vectors -> transfer_read"""
    places, shape = op.indexing_maps[0], op.output.type.shape
    axes = [axis for axis in places.positions if axis is not None]
    masked = [axis for axis in op.indexing_maps[-1].projected_dims if shape[axis] > 1] if op.mask else None
    if op.index_vectors or not _is_plain(places) or len(set(axes)) < len(axes):
        return Declined("the lanes don't run along different axes of the base")
    if masked is not None and masked != [axis for axis in axes if shape[axis] > 1]:
        return Declined("the mask has other axes than that of a read")
    along = [dim(places.positions.index(axis)) if axis in axes else as_expr(0) for axis in range(len(shape))]
    mask = op.mask and rewriter.emit(vector.ShapeCastOp(op.mask, [shape[axis] for axis in axes] or [1]))
    map = AffineMap(op.base.type.rank, along)
    rewriter.replace(op, vector.TransferReadOp(op.base, op.offsets, map, shape, op.padding, mask))
    return None


PATTERNS = [drop_index_vector, gather_to_read]
