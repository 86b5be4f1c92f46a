"""Brings the computation of a mask that compares positions into the op that applies it."""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.attention.constant_masks import compute_constant_masks
from tensorc.transforms.attention.matching import Attention
from tensorc.transforms.fusion.elementwise import fuse, plan_fusion

_MOST_MASK_OPS = 8
"""Each head of each layer computes them all again."""


def compute_masks_in_place(attention: Attention) -> None:
    for op, key in attention.keys.items():
        if not isinstance(op, GenericOp) or not op.is_elementwise:
            continue
        makers = _makers(attention, op, key)
        for each, loop in (*makers, (op, key)):
            compute_constant_masks(each, loop)
        has_position = any(index.loop == loop for each, loop in (*makers, (op, key)) for index in each.index_ops)
        if len(makers) > _MOST_MASK_OPS or not has_position or not any(map(_orders_integers, (op, *dict(makers)))):
            continue
        for maker in sorted(dict(makers), key=lambda maker: -maker.order):
            is_read = any(value.defining_op is maker for value in op.inputs)
            if is_read and not isinstance(fusion := plan_fusion(maker, op), Declined):
                fuse(fusion, Rewriter().before(op))


def _orders_integers(op: StructuredOp) -> bool:
    return any(test.predicate not in ("eq", "ne") for test in op.find(arith.CmpIOp))


def _makers(attention: Attention, op: GenericOp, key: int) -> list[tuple[GenericOp, int]]:
    """The elementwise ops behind the inputs that change with the key, each with its loop over keys."""
    found = [(op, key)]
    for user, loop in found:
        for value, map in zip(user.inputs, user.input_maps, strict=True):
            if loop in map.positions and (maker := _maker_of(value)) and maker not in attention.members:
                entry = maker, maker.init_maps[value.index].projected_dims[map.positions.index(loop)]
                found += [entry] * (entry not in found and len(found) <= _MOST_MASK_OPS + 1)
    return found[1:]


def _maker_of(value: Value) -> GenericOp | None:
    op = value.defined_by(GenericOp)
    is_plain = op is not None and op.is_elementwise and all(map.is_projected_permutation for map in op.maps)
    return op if op and is_plain and op.is_pure and not any(each.name.startswith("math.") for each in op.body) else None
