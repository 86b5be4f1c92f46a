"""AMD's conversions of packed floats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import amdgpu
from tensorc.interpreter.elements import undefined, widen
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.ops.arith_quantized import power_of_two
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.types import is_scalar


@interprets(amdgpu.ExtendLike)
def _extend(op: amdgpu.ExtendLike) -> Kernel:
    type, narrow = op.output.type, rounder(op.output.type)
    start = op.index * type.count

    def extend(source: Any, scale: Any = None) -> Any:
        chosen = np.ravel(source)[start : start + type.count]
        if len(chosen) < type.count:
            chosen = np.concatenate([chosen, undefined(op, [type.count - len(chosen)], op.source.type)])
        result = narrow(widen(chosen) * (1.0 if scale is None else power_of_two(scale)))
        return result[0] if is_scalar(type) else result

    return extend


def _packed(op: amdgpu.TruncateLike, numbers: Array, operands: Sequence[Any]) -> Array:
    type, start = op.output.type, op.index * op.count
    result = np.array(operands[-1]) if op.existing else undefined(op, type.shape, type)
    if len(numbers) < op.count:
        result[start + 1] = undefined(op, [1], type)[0]
    result[start : start + len(numbers)] = rounder(type)(numbers)
    return result


@interprets(amdgpu.PackedTruncOp)
def _truncate(op: amdgpu.PackedTruncOp) -> Kernel:
    count = 2 if op.second else 1
    return lambda *operands: _packed(op, np.array(operands[:count], np.float64), operands)


@interprets(amdgpu.PackedScaledTruncOp)
def _scale_and_truncate(op: amdgpu.PackedScaledTruncOp) -> Kernel:
    return lambda source, scale, *existing: _packed(op, widen(source) / power_of_two(scale), existing)
