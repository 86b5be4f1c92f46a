"""Softmax and attention, computed in f64 and rounded once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import linalg_ext
from tensorc.dialects.linalg.composite import SoftmaxOp
from tensorc.dialects.linalg_ext import AttentionLike
from tensorc.interpreter.elements import widen
from tensorc.interpreter.indexing import loop_extents
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.composite.kernels import aligned, composite, floats
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.types import is_float

Loops = Sequence[int]


@composite(SoftmaxOp)
def _softmax(op: SoftmaxOp, frame: Frame) -> list[Array]:
    source = floats(frame, op.input)
    weights = np.exp(source - source.max(op.axis, keepdims=True, initial=-np.inf))
    return [rounder(op.init.type)(weights / weights.sum(op.axis, keepdims=True))]


@interprets(linalg_ext.IndexOp, frame=True, lanes=True)
def _index(op: linalg_ext.IndexOp) -> Kernel:
    if isinstance(op.parent_op, linalg_ext.CustomOp):
        return lambda frame: 0
    return lambda frame: frame.positions[op.loop]


def _contract(lhs: Array, lhs_loops: Loops, rhs: Array, rhs_loops: Loops, target: Loops) -> Array:
    kept = [loop for loop in target if loop in lhs_loops or loop in rhs_loops]
    return aligned(np.asarray(np.einsum(lhs, lhs_loops, rhs, rhs_loops, kept, optimize=True)), kept, target)


def _scores(op: AttentionLike, frame: Frame, loops: Loops) -> Array:
    query, key = floats(frame, op.query), floats(frame, op.key)
    base_change = np.log2(np.e) if op.is_base_two else 1.0
    scale = floats(frame, op.scale) if op.scale else 1 / np.sqrt(query.shape[-1])
    scores = _contract(query, op.loops_of("query"), key, op.loops_of("key"), loops) * scale * base_change
    extents = loop_extents(op.maps, [np.asarray(frame[value]) for value in op.operands])
    scores = np.broadcast_to(scores, [extents[loop] for loop in loops])
    if op.modifier and scores.size:
        grids: dict[int, Any] = dict(zip(loops, np.indices(scores.shape, sparse=True), strict=True))
        outer, frame.positions = frame.positions, [grids.get(loop, 0) for loop in range(len(extents))]
        (modified,) = ScalarBody(op.modifier).map(frame, [rounder(op.modifier.arguments[0].type)(scores)])
        scores, frame.positions = np.broadcast_to(widen(modified), scores.shape), outer
    if op.mask is None:
        return scores
    mask = aligned(floats(frame, op.mask), op.loops_of("mask"), loops)
    masked: Array = scores + mask * base_change if is_float(op.mask.type) else np.where(mask != 0, scores, -np.inf)
    return masked


@composite(AttentionLike)
def _attention(op: AttentionLike, frame: Frame) -> list[Array]:
    rows, result = op.row_loops, op.loops_of("init")
    loops = [*rows, *op.position_loops]
    scores, key_axes = _scores(op, frame, loops), tuple(range(len(rows), len(loops)))
    power = np.exp2 if op.is_base_two else np.exp

    def attend(maximum: Array) -> tuple[Array, Array]:
        weights = power(scores - aligned(maximum, rows, loops))
        mixed = _contract(weights, loops, floats(frame, op.value), op.loops_of("value"), result)
        return np.broadcast_to(mixed, frame[op.init].shape), np.asarray(weights.sum(key_axes))

    maximum = np.asarray(scores.max(key_axes, initial=-np.inf))
    if not isinstance(op, linalg_ext.OnlineAttentionOp):
        mixed, total = attend(maximum)
        return [rounder(op.init.type)(mixed / aligned(total, rows, result))]
    old_maximum = aligned(floats(frame, op.maximum), op.loops_of("maximum"), rows)
    maximum = np.asarray(np.maximum(maximum, old_maximum))
    decay, (mixed, total) = np.asarray(power(old_maximum - maximum)), attend(maximum)
    results = (
        mixed + floats(frame, op.init) * aligned(decay, rows, result),
        aligned(maximum, rows, op.loops_of("maximum")),
        aligned(total, rows, op.loops_of("total"))
        + floats(frame, op.total) * aligned(decay, rows, op.loops_of("total")),
    )
    return [rounder(init.type)(array) for init, array in zip(op.inits, results, strict=True)]
