"""Softmax and attention as contractions, reductions and elementwise generics. Narrow floats are summed in f32."""

from __future__ import annotations

import math

from tensorc.dialects import arith, linalg, linalg_ext
from tensorc.dialects import math as math_ops
from tensorc.dialects.linalg.composite import SoftmaxOp
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.linalg_ext import AttentionLike, OnlineAttentionOp
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import is_float
from tensorc.transforms.building import (
    Indexed,
    Temporaries,
    contract_into,
    is_nonzero,
    map_into,
    reduce_into,
    select,
    working_type,
)


def decompose_softmax(builder: Builder, op: SoftmaxOp) -> list[Value]:
    axes, rows = op.all_axes, op.other_axes
    source = Indexed(op.input, axes)
    new = Temporaries(builder, dict(enumerate(sizes_of(builder, op.input))), working_type(op.input))
    # Skipping NaN is cheaper than keeping it, and it reaches the sum anyway.
    maximum = reduce_into(builder, new.filled(rows, -math.inf), arith.MaxNumFOp, source)
    weights = map_into(builder, new.empty(axes), lambda x, top: _weight(builder, x, top, False), source, maximum)
    total = reduce_into(builder, new.filled(rows, 0), arith.AddFOp, weights)
    return [_normalize(builder, Indexed(op.init, axes), weights, total)]


def decompose_attention(builder: Builder, op: AttentionLike) -> list[Value]:
    new = Temporaries(builder, _extents(builder, op), working_type(op.query, op.key, op.value, *op.inits))
    scores = _scores(new, op)
    if isinstance(op, OnlineAttentionOp):
        return _update_running_results(new, op, scores)
    maximum = reduce_into(builder, new.filled(op.row_loops, -math.inf), arith.MaxNumFOp, scores)
    weights = _weights(new, op, scores, maximum)
    total = reduce_into(builder, new.filled(op.row_loops, 0), arith.AddFOp, weights)
    mixed = contract_into(builder, new.filled(op.loops_of("init"), 0), weights, _operand(op, "value"))
    return [_normalize(builder, _operand(op, "init"), mixed, total)]


def _update_running_results(new: Temporaries, op: OnlineAttentionOp, scores: Indexed) -> list[Value]:
    """What was summed under the old maximum is rescaled to the new one, and the new keys are added to it."""
    builder = new.builder
    olds = old_mixed, old_maximum, old_total = [_operand(op, field) for field in ("init", "maximum", "total")]
    start = map_into(builder, new.empty(op.row_loops), lambda old: old, old_maximum)
    maximum = reduce_into(builder, start, arith.MaximumFOp, scores)
    weights = _weights(new, op, scores, maximum)

    def rescale(old: Value, old_top: Value, top: Value) -> Value:
        return compute(builder, "mul", convert(builder, old, top.type), _weight(builder, old_top, top, op.is_base_two))

    total = map_into(builder, new.empty(op.row_loops), rescale, old_total, old_maximum, maximum)
    mixed = map_into(builder, new.empty(op.loops_of("init")), rescale, old_mixed, old_maximum, maximum)
    total = reduce_into(builder, total, arith.AddFOp, weights)
    mixed = contract_into(builder, mixed, weights, _operand(op, "value"))
    updates = zip(olds, (mixed, maximum, total), strict=True)
    return [map_into(builder, old, lambda element: element, update).value for old, update in updates]


def _operand(op: AttentionLike, field: str) -> Indexed:
    return Indexed(getattr(op, field), op.loops_of(field))


def _extents(builder: Builder, op: AttentionLike) -> dict[int, Size]:
    extents: dict[int, Size] = {}
    for value, map in zip(op.operands, op.maps, strict=True):
        for axis, loop in enumerate(map.projected_dims):
            if loop not in extents or axis not in value.type.dynamic_axes:
                extents[loop] = size_of(builder, value, axis)
    return extents


def _scores(new: Temporaries, op: AttentionLike) -> Indexed:
    builder, element, loops = new.builder, new.element, [*op.row_loops, *op.position_loops]
    products = contract_into(builder, new.filled(loops, 0), _operand(op, "query"), _operand(op, "key"))
    base_change = arith.constant(builder, math.log2(math.e) if op.is_base_two else 1, element)
    scale = builder.emit(arith.MulFOp(_scale(new, op), base_change))

    def score(product: Value, mask: Value | None = None) -> Value:
        value = _modify(builder, op, compute(builder, "mul", product, scale), loops)
        if mask is None:
            return value
        if not is_float(mask.type):
            return select(builder, is_nonzero(builder, mask), value, arith.constant(builder, -math.inf, element))
        return compute(builder, "add", value, builder.emit(arith.MulFOp(convert(builder, mask, element), base_change)))

    return map_into(builder, new.empty(loops), score, products, *([_operand(op, "mask")] if op.mask else []))


def _scale(new: Temporaries, op: AttentionLike) -> Value:
    builder = new.builder
    if op.scale is not None:
        return convert(builder, op.scale, new.element)
    features = arith.index_value(builder, new.extents[op.loops_of("query")[-1]])
    return compute(builder, "rsqrt", convert(builder, features, new.element))


def _modify(builder: Builder, op: AttentionLike, score: Value, loops: list[int]) -> Value:
    if op.modifier is None:
        return score
    (modified,) = builder.inline(op.modifier, [convert(builder, score, op.modifier.arguments[0].type)])
    for index in [inner for outer in score.block for inner in outer.walk() if isinstance(inner, linalg_ext.IndexOp)]:
        index.output.replace_uses_with(Builder().before(index).emit(linalg.IndexOp(loops.index(index.loop))))
        index.erase()
    return convert(builder, modified, score.type)


def _weights(new: Temporaries, op: AttentionLike, scores: Indexed, maximum: Indexed) -> Indexed:
    builder, init = new.builder, new.empty([*op.row_loops, *op.position_loops])
    return map_into(builder, init, lambda score, top: _weight(builder, score, top, op.is_base_two), scores, maximum)


def _weight(builder: Builder, score: Value, maximum: Value, is_base_two: bool) -> Value:
    shifted = compute(builder, "sub", convert(builder, score, maximum.type), maximum)
    return builder.emit((math_ops.Exp2Op if is_base_two else math_ops.ExpOp)(shifted))


def _normalize(builder: Builder, init: Indexed, values: Indexed, total: Indexed) -> Value:
    return map_into(builder, init, lambda value, sum: compute(builder, "div", value, sum), values, total).value
