"""Matrix products with weights for each group of rows, computed in f64 and rounded once."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.linalg_ext import GroupedProductOp, GroupMmt4dOp
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.composite.kernels import composite, floats, integers
from tensorc.interpreter.registry import Trap


@composite(GroupedProductOp)
def _grouped_product(op: GroupedProductOp, frame: Frame) -> list[Array]:
    source_axes, weight_axes, result_axes = op.layouts
    result, ends = frame[op.init].copy(), integers(frame, op.ends)
    position = dict(zip(result_axes, np.indices(result.shape, sparse=True), strict=True))
    rows = frame[op.first_row] + position["m"]
    if isinstance(op, GroupMmt4dOp):
        if frame[op.row_stride] <= 0:
            raise Trap("needs a positive row stride")
        rows = rows + position["M"] * frame[op.row_stride]
    source = floats(frame, op.input)
    for weights, start, end in zip(floats(frame, op.weights), [0, *ends], ends, strict=False):
        if (is_member := (start <= rows) & (rows < end)).any():
            product = np.einsum(f"{source_axes},{weight_axes}->{result_axes}", source, weights, optimize=True)
            result = np.where(is_member, rounder(op.init.type)(product), result)
    return [result]
