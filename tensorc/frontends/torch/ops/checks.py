"""Assertions, and questions about a tensor that tracing has answered."""

from __future__ import annotations

from typing import Any

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports


@imports("_assert_scalar", "_assert_async")
def _assert(x: ar.Operand, assert_msg: str = "an assertion failed") -> None:
    ar.require(ar.condition_of(x) if isinstance(x, (ar.Array, ar.Scalar)) else bool(x), assert_msg)


@imports("sym_constrain_range", "sym_constrain_range_for_size")
def _constrain_range(call: Call, size: ar.Dim, min: int | None, max: int | None) -> None:
    least = 0 if min is None and call.name.endswith("size") else min
    if least is not None:
        ar.require(size >= least, f"a number must be at least {least}")
    if max is not None:
        ar.require(size <= max, f"a number must be at most {max}")


@imports("_assert_tensor_metadata", ignoring="a size stride")
def _assert_metadata() -> None:
    """Tracing has checked it, and every tensor is checked against what was traced."""


@imports("sym_size", "sym_numel", "sym_stride", "sym_storage_offset", "sym_is_contiguous", ignoring="x dim")
@imports("is_contiguous", "is_same_size", ignoring="x other")
def _traced_answer(call: Call) -> Any:
    return call.scope.symbols.value(call.expected) if not isinstance(call.expected, list) else NotImplemented
