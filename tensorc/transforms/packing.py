"""Repacks a contraction's operand into panels, so that its register tile reads it in one contiguous stream.

The layout is all in the indexing map: `(k, n)` becomes `(n floordiv 16, k, n mod 16)`. The op keeps its loops and its
result, so nothing is padded or unpacked, and whatever could fuse with it still can.
"""

from __future__ import annotations

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import panel_of, panel_read_by
from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, StructuredOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.vector_legality import why_body_stays_scalar


def why_not_packable(op: StructuredOp, input: int, loop: int) -> Declined | None:
    """Whether the op can read an input in panels along one of its loops."""
    if not is_tileable(op) or not is_contraction(op) or why_body_stays_scalar(op):
        return Declined("the op is not a contraction that will be vectorized")
    map = op.input_maps[input]
    if panel_read_by(op) or not (map.is_projected_permutation and loop in map.dims and loop in op.parallel_loops):
        return Declined("the op reads panels already, or the lanes are not along one axis of the input")
    return None


def panel_layout(op: StructuredOp, input: int, loop: int, width: int) -> AffineMap:
    """From the input's axes to the packed ones: the parallel axes, the panel, the steps in order, and the lane."""
    loops = op.input_maps[input].projected_dims
    outer = [dim(axis) for axis, each in enumerate(loops) if each in op.parallel_loops and each != loop]
    inner = [dim(loops.index(each)) for each in op.reduction_loops if each in loops]
    lane = dim(loops.index(loop))
    return AffineMap(len(loops), [*outer, lane // width, *inner, lane % width])


def read_packed(op: GenericOp, input: int, packed: Value, layout: AffineMap, rewriter: Rewriter) -> None:
    source = op.inputs[input]
    op.maps = (*op.maps[:input], layout.compose(op.maps[input]), *op.maps[input + 1 :])
    rewriter.set_operand(op, input, packed)
    rewriter.erase_if_dead(source.defining_op)


def write_packed(source: Value, layout: AffineMap, rewriter: Rewriter) -> tuple[GenericOp, tuple[int, ...]]:
    """An op that gives the panels, and its loop along each axis of the source.

    A producer writes that way itself, to save a copy.
    """
    sizes, rank = sizes_of(rewriter, source), source.type.rank
    axis, width = panel_of(layout) or (0, 1)
    panels = affine.ceil_divide(rewriter, sizes[axis], width)
    packed = [*(panels if each is None else sizes[each] for each in layout.positions[:-1]), width]
    empty = rewriter.emit(tensor.EmptyOp(packed, source.type.element))
    producer = packing_producer(source, axis)
    if producer is not None and producer.parent is rewriter.block:
        maps, body = [*producer.input_maps, layout.compose(producer.init_maps[0])], producer.regions[0].clone()
        copy = rewriter.insert(GenericOp(producer.inputs, [empty], maps, producer.iterators, body))
        return copy, tuple(producer.init_maps[0].projected_dims)
    maps = [AffineMap.identity(rank), layout]
    copy = build_generic(rewriter, [source], [empty], maps, [PARALLEL] * rank, lambda element, _: [element])
    return copy, tuple(range(rank))


def packing_producer(value: Value, axis: int) -> GenericOp | None:
    """The elementwise op that can write `value` in panels along an axis: from its inputs alone, and for one use."""
    op = value.defined_by(GenericOp)
    if op is None or not value.has_one_use or len(op.results) != 1:
        return None
    if not op.is_elementwise or not op.is_pure or op.reads(op.num_inputs):
        return None
    # The panels no longer give the extent of the loop along them.
    return op if any(op.init_maps[0].positions[axis] in map.positions for map in op.input_maps) else None
