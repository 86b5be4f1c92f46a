"""Decoded weights: elementwise ops on constants, which are computed in each call since their results are larger."""

from __future__ import annotations

from typing import TypeGuard

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import is_decoded_weight, panel_of
from tensorc.dialects import tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, StructuredOp
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Block, Op, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.packing import write_packed


def is_decoder(op: Op) -> TypeGuard[GenericOp]:
    """Whether the op gives one decoded weight, from its inputs alone."""
    is_plain = isinstance(op, GenericOp) and len(op.results) == 1 and op.is_pure and not op.reads(op.num_inputs)
    return is_plain and is_decoded_weight(op.result)


def decode_for_each_product(block: Block) -> None:
    """Gives each contraction its own copy of a decoder, which it can then run a tile at a time."""
    for op in filter(is_decoder, list(block)):
        uses = op.result.uses
        if len(uses) > 1 and all(isinstance(user, StructuredOp) and is_contraction(user) for user, _ in uses):
            for user, position in uses:
                user.set_operand(position, Rewriter().before(user).insert(op.clone()).result)
            op.erase()


def why_not_in_panels(decoder: GenericOp, axis: int) -> Declined | None:
    """Whether `decode_in_panels` can cut that axis of the result."""
    loop = decoder.init_maps[0].projected_dims[axis]
    is_plain = all(index.dim == loop or loop not in index.dims for map in decoder.input_maps for index in map.results)
    if not is_plain or any(each.loop == loop for each in decoder.index_ops) or any(decoder.find(tensor.ExtractOp)):
        return Declined("the op that decodes them computes with the positions of their columns")
    return None


def decode_in_panels(decoder: GenericOp, layout: AffineMap, rewriter: Rewriter) -> Value:
    """The decoder's result in a layout of panels, from inputs that are in those panels too.

    The loop along the panels comes to count them, and a new last loop runs over their lanes.
    """
    written = layout.compose(decoder.init_maps[0])
    panel, count = panel_of(written), decoder.num_loops
    assert panel is not None
    loop, width = panel
    order = [min(index.dims) for index in written.results[:-1]]
    inputs, maps, copies = [], [], dict[tuple[Value, AffineMap], Value]()
    for value, map in zip(decoder.inputs, decoder.input_maps, strict=True):
        indices = list(map.results)
        if loop in map.dims:
            axes = sorted(range(len(indices)), key=lambda axis: [order.index(each) for each in indices[axis].dims])
            lanes = dim(map.positions.index(loop))
            own = [*(lanes // width if dim(axis) == lanes else dim(axis) for axis in axes), lanes % width]
            if (key := (value, AffineMap(len(axes), own))) not in copies:
                copies[key] = write_packed(*key, rewriter)[0].result
            value = copies[key]
            indices = [*(indices[axis] for axis in axes), dim(count)]
        inputs.append(value)
        maps.append(AffineMap(count + 1, indices))
    sizes = [-(-n // width) if each == loop else n for each, n in enumerate(decoder.static_extents)]
    empty = rewriter.emit(tensor.EmptyOp([*(sizes[each] for each in order), width], decoder.result.type.element))
    # The loops nest as the result lies in memory.
    loops = AffineMap.projection(count + 1, [*order, count]).inverse()
    maps = [*(map.compose(loops) for map in maps), AffineMap.identity(count + 1)]
    packed = rewriter.insert(GenericOp(inputs, [empty], maps, [PARALLEL] * (count + 1), decoder.regions[0].clone()))
    for index in packed.index_ops:
        index.loop = order.index(index.loop)
    return packed.result
