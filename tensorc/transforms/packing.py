"""Repacks a contraction's operand into panels, so that its register tile reads it in one contiguous stream.

The layout is all in the indexing map: `(k, n)` becomes `(n floordiv 16, k, n mod 16)`. The op keeps its loops and its
result, so nothing is padded or unpacked, and whatever could fuse with it still can.
"""

from __future__ import annotations

from collections.abc import Callable

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import affine, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.structured_analysis import element_stride
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.register_tile import choose_register_tile
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.vectorization.legality import why_body_stays_scalar


def pack_operand(
    op: GenericOp, rewriter: Rewriter, machine: Machine, may_pack: Callable[[Value], bool]
) -> Declined | None:
    """Packs the input that the op's register tile loads vectors from, if `may_pack` accepts it."""
    if not is_tileable(op) or not is_contraction(op) or why_body_stays_scalar(op):
        return Declined("the op is not a contraction that will be vectorized", is_routine=True)
    tile = choose_register_tile(op, machine, may_pack)
    if tile is None or tile.packed_input is None:
        return Declined("the register tile gains nothing from packing")
    index, loop, width = tile.packed_input, tile.vector_loop, tile.sizes[tile.vector_loop]
    if element_stride(op, index, loop) == 1 and 0 < op.static_extents[loop] <= width:
        return Declined("the operand is one panel already")
    source, loops = op.operands[index], op.indexing_maps[index].projected_dims
    outer = [each for each in loops if each in op.parallel_loops and each != loop]
    inner = [each for each in op.reduction_loops if each in loops]

    def packed_map(num_dims: int, position: Callable[[int], int]) -> AffineMap:
        lane = dim(position(loop))
        before, after = ([dim(position(each)) for each in group] for group in (outer, inner))
        return AffineMap(num_dims, [*before, lane // width, *after, lane % width])

    size = dict(zip(loops, sizes_of(rewriter, source), strict=True))
    panels = affine.ceil_divide(rewriter, size[loop], width)
    sizes = [*(size[each] for each in outer), panels, *(size[each] for each in inner), width]
    empty = rewriter.insert(tensor.EmptyOp(sizes, source.type.element)).output
    packed = _write_packed(source, empty, packed_map(len(loops), loops.index), rewriter)
    op.maps = (*op.maps[:index], packed_map(op.num_loops, lambda each: each), *op.maps[index + 1 :])
    rewriter.set_operand(op, index, packed)
    rewriter.erase_if_dead(source.defining_op)
    return None


def _write_packed(source: Value, empty: Value, layout: AffineMap, rewriter: Rewriter) -> Value:
    """`layout` goes from the source's axes to the packed ones. A producer writes that way itself, to save a copy."""
    producer, rank = _private_producer(source, rewriter), source.type.rank
    if producer is not None:
        maps = [*producer.input_maps, layout.compose(producer.init_maps[0])]
        if all(any(loop in map.positions for map in maps) for loop in range(rank)):
            body = producer.regions[0].clone()
            return rewriter.insert(GenericOp(producer.inputs, [empty], maps, producer.iterators, body)).result
    maps = [AffineMap.identity(rank), layout]
    return build_generic(rewriter, [source], [empty], maps, [PARALLEL] * rank, lambda element, _: [element]).result


def _private_producer(value: Value, rewriter: Rewriter) -> GenericOp | None:
    """The elementwise op in this block that computes just `value`, from its inputs alone and for one use."""
    op = value.defined_by(GenericOp)
    if op is None or not value.has_one_use or len(op.results) != 1 or op.parent is not rewriter.block:
        return None
    return op if op.is_elementwise and op.is_pure and not op.reads(op.num_inputs) else None
