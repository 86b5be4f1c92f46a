"""Ops for narrow and block-scaled floats."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.dialects import arith
from tensorc.interpreter.elements import widen
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.types import float_format


@interprets(arith.ConvertFOp, lanes=True)
def _convert(op: arith.ConvertFOp) -> Kernel:
    narrow = rounder(op.output.type)
    return lambda value: narrow(widen(value))


@interprets(arith.FlushDenormalsOp, lanes=True)
def _flush(op: arith.FlushDenormalsOp) -> Kernel:
    narrow, smallest = rounder(op.output.type), float_format(op.output.type).smallest_normal
    return lambda value: narrow(np.where(np.abs(wide := widen(value)) < smallest, wide * 0, wide))


@interprets(arith.ScalingOp, lanes=True)
def _scale(op: arith.ScalingOp) -> Kernel:
    narrow, apply = rounder(op.output.type), np.multiply if op.widens else np.divide
    return same_sizes(op, lambda value, scale: narrow(apply(widen(value), power_of_two(scale))))


def power_of_two(scale: Any) -> Any:
    single = np.asarray(widen(scale)).astype(np.float32)
    exponent = (single.view(np.int32) >> 23 & 0xFF) - 127
    return np.where(np.isfinite(single), np.ldexp(1.0, exponent), np.nan)[()]
