"""The expectations of a test."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, from_memory
from tensorc.dialects.iree import check
from tensorc.interpreter.elements import from_dense, spell_list
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.ir.types import F64


@interprets(check.ExpectTrueOp, check.ExpectFalseOp)
def _expect_truth(op: check.CheckOp) -> Kernel:
    expected = isinstance(op, check.ExpectTrueOp)

    def expect(value: Any) -> None:
        if bool(value) != expected:
            raise Trap(f"failed: the value is {int(value)}")

    return expect


@interprets(check.ExpectAllTrueOp)
def _expect_all_true(op: check.ExpectAllTrueOp) -> Kernel:
    def expect(array: Array) -> None:
        if not array.all():
            raise Trap(f"failed: element {spell_list(np.argwhere(array == 0)[0].tolist())} is 0")

    return expect


def _same_bits(actual: Array, expected: Array) -> Any:
    if actual.dtype.kind == "b":
        return actual == expected
    return actual.view(f"V{actual.itemsize}") == expected.view(f"V{actual.itemsize}")


def _closeness(op: check.AlmostEqualOp) -> Callable[[Array, Array], Any]:
    dtype = np.float64 if op.actual.type.element is F64 else np.float32
    atol, rtol = dtype(np.float32(op.atol)), dtype(np.float32(op.rtol))

    def is_close(actual: Array, expected: Array) -> Any:
        actual, expected = actual.astype(dtype), expected.astype(dtype)
        is_near = np.isfinite(expected) & (np.abs(actual - expected) <= atol + rtol * np.abs(expected))
        return is_near | (actual == expected) | (np.isnan(actual) & np.isnan(expected))

    return is_close


@interprets(check.ComparisonOp)
def _compare(op: check.ComparisonOp) -> Kernel:
    matches = _closeness(op) if isinstance(op, check.AlmostEqualOp) else _same_bits
    constant = from_dense(op.properties["expected"]) if len(op.operands) == 1 else None

    def expect(actual: Array, expected: Any = constant) -> None:
        if actual.shape != expected.shape:
            raise Trap(
                f"failed: the sizes are {spell_list(actual.shape)}, but {spell_list(expected.shape)} is expected"
            )
        wrong = np.argwhere(~matches(actual, expected))
        if len(wrong):
            first = tuple(wrong[0].tolist())
            found, wanted = (from_memory(array, op.actual.type)[first] for array in (actual, expected))
            raise Trap(
                f"failed: {len(wrong)} of {actual.size} elements differ;"
                f" element {spell_list(first)} is {found!s}, but {wanted!s} is expected"
            )

    return expect
