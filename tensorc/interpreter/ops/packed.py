"""The ops on words of narrow parts."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.dialects import packed
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.types import Type, is_float


def _bits(value: Any) -> Any:
    return value.view(f"u{value.itemsize}").astype(np.int64)


def part_of(word: Any, position: int, type: Type) -> Any:
    """As a number in 64 bits, where the products of parts are exact."""
    bits = (_bits(word) >> position * type.width).astype(f"u{type.element_bytes}")
    if is_float(type):
        return bits.view(memory_dtype(type)).astype(np.float64)
    return (bits.view(f"i{type.element_bytes}") if packed.is_signed(type) else bits).astype(np.int64)


@interprets(packed.JoinOp, lanes=True)
def _join(op: packed.JoinOp) -> Kernel:
    wrap, width = wrapper(op.output.type), op.parts[0].type.width
    return same_sizes(op, lambda *parts: wrap(sum(_bits(part) << at * width for at, part in enumerate(parts))))


@interprets(packed.DotLike, lanes=True)
def _dot(op: packed.DotLike) -> Kernel:
    narrow = (rounder if is_float(op.output.type) else wrapper)(op.output.type)

    def dot(lhs: Any, rhs: Any, *addend: Any) -> Any:
        first, *others = (part_of(lhs, at, op.lhs_part) * part_of(rhs, at, op.rhs_part) for at in range(op.count))
        return narrow(sum((*others, *addend), first))

    return same_sizes(op, dot)
