"""Which operands make an op's behavior undefined, where the interpreter doesn't fail on them anyway."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import linalg_ext, tensor
from tensorc.interpreter.elements import signed_reader
from tensorc.interpreter.poison.tracker import holds_anywhere
from tensorc.ir.operation import Op

Check = Callable[[Sequence[Any]], str | None]
"""Takes the operands, and says what is undefined about them, continuing "'dialect.name' op ..."."""

# LLVM and the hardware fail on the remainder of the least integer by -1 too, but MLIR doesn't call it undefined.
_SIGNED_QUOTIENTS = (
    *("arith.divsi", "arith.ceildivsi", "arith.floordivsi"),
    *("index.divs", "index.ceildivs", "index.floordivs"),
)
_DIVISIONS = (
    *_SIGNED_QUOTIENTS,
    *("arith.divui", "arith.ceildivui", "arith.remsi", "arith.remui"),
    *("index.divu", "index.ceildivu", "index.rems", "index.remu"),
)
_DUPLICATES = "writes twice to one place"


def check_of(op: Op) -> Check | None:
    if op.name in _DIVISIONS:
        return _division_check(op)
    if op.name == "math.ipowi":
        # MLIR's own implementation divides by zero here.
        signed = signed_reader(op.result.type.element)
        return lambda xs: "raises 0 to a negative power" if _both(xs[0] == 0, signed(xs[1]) < 0, op) else None
    if isinstance(op, linalg_ext.ScatterOp):
        return partial(_check_slices, op)
    if isinstance(op, tensor.ScatterOp):
        return lambda operands: _check_places(operands[2].reshape(-1, len(op.listed_axes)))
    if op.name == "vector.scatter":
        return lambda operands: _check_places(operands[-3][operands[-2]].reshape(-1, 1))
    return None


def _division_check(op: Op) -> Check:
    type, may_overflow = op.result.type.element, op.name in _SIGNED_QUOTIENTS
    signed, least = signed_reader(type), -(1 << (type.width - 1))

    def check(operands: Sequence[Any]) -> str | None:
        lhs, rhs = operands
        if holds_anywhere(rhs == 0):
            return "divides by zero"
        overflows = may_overflow and _both(signed(rhs) == -1, signed(lhs) == least, op)
        return "divides the least integer by -1" if overflows else None

    return check


def _both(left: Any, right: Any, op: Op) -> bool:
    """Whether two conditions hold in one place. Sizes that disagree are for the op's kernel to report."""
    return (op.result.type.is_static or np.shape(left) == np.shape(right)) and holds_anywhere(left & right)


def _check_places(places: Array) -> str | None:
    return _DUPLICATES if len(np.unique(places, axis=0)) < len(places) else None


def _check_slices(op: linalg_ext.ScatterOp, operands: Sequence[Any]) -> str | None:
    values = dict(zip(op.operands, operands, strict=True))
    whole, axes = values[op.init], list(op.indexed_axes)
    places = np.asarray(signed_reader(op.indices.type)(values[op.indices]), np.int64).reshape(-1, len(axes))
    if op.mask is not None and values[op.mask].size == len(places):
        places = places[values[op.mask].ravel() != 0]
    sizes = np.array([*[1] * whole.ndim, *values[op.input].shape[op.batch_rank :]][-whole.ndim :])
    if not sizes.all():
        return None
    if op.skips_out_of_range and ((places < 0) | (places > (np.array(whole.shape) - sizes)[axes])).any():
        return "places a slice out of range"
    return f"{_DUPLICATES}, but has unique_indices(true)" if op.has_unique_indices and _check_places(places) else None
