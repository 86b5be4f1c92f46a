"""Finds the layers behind a pad: the ops that can be computed for just the part of it that a task reads."""

from __future__ import annotations

from collections.abc import Container

from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.transforms.tiling.sharing import is_tileable


def layers_behind(pad: tensor.PadOp, among: Container[Op] | None = None) -> list[StructuredOp]:
    """The ops whose results reach nothing but the pad, each after its consumer. Fills don't count."""
    layers, pending = [], [pad.source]
    while pending:
        value = pending.pop()
        op = value.defined_by(StructuredOp)
        if op is None or isinstance(op, FillOp) or not value.has_one_use or (among is not None and op not in among):
            continue
        if is_tileable(op) and op.is_pure and len(op.results) == 1 and op.init_maps[0].is_projected_permutation:
            layers.append(op)
            pending += op.operands
    return layers
