"""Casts that a partial conversion leaves."""

from __future__ import annotations

from typing import Any

import numpy as np

from tensorc.convention.dtypes import memory_dtype
from tensorc.dialects.unrealized import UnrealizedCastOp
from tensorc.interpreter.elements import scalar_of
from tensorc.interpreter.indexing import check_shape
from tensorc.interpreter.registry import Kernel, Trap, interprets, packed
from tensorc.interpreter.strides import check_strides
from tensorc.ir.types import MemRefType, Type, is_scalar


@interprets(UnrealizedCastOp)
def _unrealized_cast(op: UnrealizedCastOp) -> Kernel:
    """Along a chain of casts the first values go on unchanged, in a list, until a cast gives them a meaning again."""
    origin = op.origin
    if origin is None and not op.is_only_cast_again:
        raise Trap(op.why_it_cannot_run)
    earlier = op.earlier
    continues_chain = earlier is not None and earlier.origin is None

    def cast(*values: Any) -> Any:
        first = values[0] if continues_chain else list(values)
        return packed([first] * len(op.results) if origin is None else list(map(_converted, first, op.result_types)))

    return cast


def _converted(value: Any, type: Type) -> Any:
    if isinstance(type, MemRefType):
        return check_strides(check_shape(value, type), type)
    return scalar_of(np.asarray(value, memory_dtype(type)), type) if is_scalar(type) else value
