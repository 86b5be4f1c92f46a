"""Finds the constants of a module that are one weight."""

from __future__ import annotations

from collections.abc import Hashable

from tensorc.dialects import arith
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType


def weights_of(root: Op) -> list[list[Value]]:
    """For each weight, the constants that hold its bytes, under any shape and in any function.

    A splat takes no room, so each constant that is one stands alone.
    """
    copies: dict[Hashable, list[Value]] = {}
    for op in root.find(arith.ConstantOp):
        type, elements = op.output.type, arith.constant_elements(op.output)
        if elements is not None and isinstance(type, TensorType) and type.rank:
            key = op if elements.is_splat else elements.with_type(type.with_shape([type.count]))
            copies.setdefault(key, []).append(op.output)
    return list(copies.values())
