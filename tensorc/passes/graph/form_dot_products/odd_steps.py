"""Moves the steps that fill no word from a product into its epilogue, which saves a padded copy of both operands."""

from __future__ import annotations

from tensorc.analysis.structured import is_weight
from tensorc.dialects import tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.operation import Value
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.dot_products import LANE_BITS
from tensorc.transforms.attention.matching import KEY_LOOP
from tensorc.transforms.tiling.tiles import Span, build_tile, take_slice

_LONG_REDUCTION = 64
"""Up to this length, more work for each result costs more than copying the operands."""


def split_off_odd_steps(op: GenericOp, count: int, rewriter: Rewriter) -> GenericOp | None:
    """Gives the product of the steps that fill words of `count` parts, or None where `op` stays as it is."""
    steps, *others = (op.static_extents[loop] for loop in op.reduction_loops)
    if others or steps <= _LONG_REDUCTION or not steps % count:
        return None
    if op.attributes or op.index_ops or op.result.type.width > LANE_BITS or any(map(is_weight, op.inputs)):
        return None
    if any(KEY_LOOP in each.attributes for each in op.block):
        # An attention is one dispatch only while its scores are one product.
        return None
    first = steps - steps % count
    tile, extents = {op.reduction_loops[0]: Span(0, first)}, op.extents(rewriter)
    whole = build_tile(rewriter, op, tile, extents, lambda index, part: take_slice(rewriter, op.operands[index], part))
    assert isinstance(whole, GenericOp)
    rewriter.replace(op, _unrolled(op, range(first, steps), whole.result, rewriter))
    return whole


def _unrolled(op: GenericOp, steps: range, init: Value, rewriter: Rewriter) -> Value:
    """An elementwise op that goes on from `init` with these steps of the reduction."""
    kept, count = op.parallel_loops, op.num_inputs
    points = [
        AffineMap(len(kept), [dim(kept.index(loop)) if loop in kept else as_expr(step) for loop in range(op.num_loops)])
        for step in steps
    ]

    def body(*arguments: Value) -> list[Value]:
        total = arguments[-2]
        for start in range(0, len(steps) * count, count):
            mapping = dict(zip(op.body.arguments, [*arguments[start : start + count], total], strict=True))
            for inner in op.body.without_terminator():
                rewriter.insert(inner.clone(mapping))
            total = mapping[op.yielded[0]]
        return [total]

    written = op.init_maps[0].compose(points[0])
    maps = [*(map.compose(point) for point in points for map in op.input_maps), written, written]
    empty = rewriter.emit(tensor.EmptyOp(sizes_of(rewriter, init), init.type.element))
    return build_generic(rewriter, [*op.inputs * len(steps), init], [empty], maps, [PARALLEL] * len(kept), body).result
