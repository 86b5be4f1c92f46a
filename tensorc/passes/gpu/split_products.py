from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass

from tensorc.analysis.matrix_products import match_matrix_product
from tensorc.analysis.structured import is_decoded_weight
from tensorc.dialects import scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.ir.types import DYNAMIC
from tensorc.passes.gpu.schedule.products import block_count, choose_schedule
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import gpu_of
from tensorc.transforms.attention.keys import is_maximum
from tensorc.transforms.gpu.attention import match_attention
from tensorc.transforms.gpu.product_schedule import why_not_worth_tiles
from tensorc.transforms.split_reductions import split_into_parts
from tensorc.transforms.tiling.partials import why_not_splittable

_LEAST_STEPS = 8
"""Each part keeps so many tiles of depth, to repay filling the pipeline and the trip of its sums through memory."""
_BLOCKS_EACH = 4
"""The most blocks that a split makes for each multiprocessor."""


@pattern(outcome="split along its depth")
def split_depth(op: StructuredOp, rewriter: Rewriter, *, in_attention: Container[Op]) -> Declined | None:
    """a @ b -> the sum, in a fixed order, of the products of their parts"""
    product, machine = match_matrix_product(op), gpu_of(op).machine
    if isinstance(product, str) or why_not_splittable(op) or why_not_worth_tiles(product, machine):
        return Declined("it is no product that is tiled in shared memory", is_routine=True)
    if is_configured(op) or DYNAMIC in op.static_extents or op.enclosing(scf.ForallOp):
        return Declined("it has a schedule or a dynamic size, or is in a parallel loop")
    if product.batch or any(map(is_decoded_weight, op.inputs)):
        return Declined("it is a batch, or decodes its weights, and so may share a kernel with its producers")
    if op in in_attention:
        return Declined("it is a part of attention, which is one kernel")
    tile, depth = choose_schedule(product, machine).block, product.counts(op.static_extents)[3]
    blocks = block_count(product, tile)
    if 2 * blocks > machine.multiprocessors:
        return Declined("it has enough blocks")
    loop = max(product.depth, key=lambda loop: op.static_extents[loop])
    extent, most = op.static_extents[loop], _BLOCKS_EACH * machine.multiprocessors // blocks
    for parts in range(min(most, depth // (_LEAST_STEPS * tile[2])), 1, -1):
        if extent % parts == 0 and depth // parts % tile[2] == 0:
            split = split_into_parts(op, loop, extent // parts, rewriter)
            assert not isinstance(split, Declined), "only a dynamic loop is declined"
            for value in split.op.operands:
                if expand := value.defined_by(tensor.ExpandShapeOp):
                    _expand_before_padding(expand, rewriter)
            return None
    return Declined("its depth has no equal parts of enough whole tiles")


def _expand_before_padding(expand: tensor.ExpandShapeOp, rewriter: Rewriter) -> None:
    """expand(pad(x)) -> pad(expand(x)), since a product pads for nothing only what it reads directly."""
    pad = expand.source.defined_by(tensor.PadOp)
    if pad is None or pad.padding_value is None or not pad.source.type.is_static or not pad.output.type.is_static:
        return
    shape, axes = (
        expand.output.type.shape,
        list(zip(expand.groups, pad.source.type.shape, pad.low, pad.high, strict=True)),
    )
    if any(len(group) > 1 and (low, high) != (0, 0) for group, _, low, high in axes):
        return
    sizes, lows, highs = zip(
        *((size if len(group) == 1 else shape[axis], low, high) for group, size, low, high in axes for axis in group),
        strict=True,
    )
    source = rewriter.before(expand).emit(tensor.ExpandShapeOp(pad.source, expand.groups, sizes))
    rewriter.replace(expand, tensor.PadOp(source, lows, highs, pad.padding_value, expand.output.type))
    rewriter.erase_if_dead(pad)


@dataclass(frozen=True)
class SplitProducts(Pass, name="split-products", anchor=FunctionLike):
    """Splits the depth of a product that would leave most of a GPU idle. A second op adds the parts."""

    def run(self, function: FunctionLike) -> None:
        matches = map(match_attention, filter(is_maximum, function.find(StructuredOp)))
        in_attention = {op for match in matches if not isinstance(match, Declined) for op in match.keys}
        apply_once(function, [split_depth.bind(in_attention=in_attention)])
