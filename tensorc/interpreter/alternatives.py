"""The ops for which MLIR and IREE allow one of several exact results, as kernels that pick another than usual."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.convention.outputs import differing_elements
from tensorc.dialects import arith, linalg_ext, vector
from tensorc.dialects import math as math_ops
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.interpreter.elements import signed_reader, widen, wrapper
from tensorc.interpreter.indexing import assign
from tensorc.interpreter.registry import Kernel, packed
from tensorc.interpreter.rounding import Rounding
from tensorc.interpreter.watch import active_watch
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type, float_format, is_float

_Values = dict[Value, Any]
_Evaluate = Callable[[Mapping[Value, Any]], list[Array]]
"""Gives the results of a composite op with other values for some of its operands, and writes to none."""


def _rounding() -> Rounding:
    rounding = active_watch().rounding
    assert rounding is not None
    return rounding


def with_alternatives(op: Op, kernel: Kernel) -> Kernel:
    for kind, reorder in _REORDERED.items():
        if isinstance(op, kind):
            return partial(_run_composite, op, kernel, reorder)
    if isinstance(op, (arith.MaxNumFOp, arith.MinNumFOp)):
        kernel = _or_else(kernel, _other_zero(kernel))
    elif isinstance(op, (arith.BitcastOp, vector.BitCastOp, math_ops.CopySignOp)) and is_float(op.operands[-1].type):
        kernel = _or_else(kernel, _other_nan(kernel, op.operands[-1].type))
    if _rounding().flushes and isinstance(op, ElementwiseOp) and len(op.results) == 1 and "fastmath" in op.properties:
        kernel = _or_else(kernel, _flushing(op, kernel))
    return kernel


def _or_else(kernel: Kernel, other: Kernel) -> Kernel:
    return lambda *operands: _rounding().either(kernel(*operands), other(*operands))


def _other_zero(kernel: Kernel) -> Kernel:
    def run(lhs: Any, rhs: Any) -> Any:
        result = kernel(lhs, rhs)
        return np.where((lhs == rhs) & (np.signbit(lhs) != np.signbit(rhs)), -result, result)

    return run


def _other_nan(kernel: Kernel, type: Type) -> Kernel:
    """These ops show the sign and payload of a NaN, which the op that made it was free to choose."""

    def run(*operands: Any) -> Any:
        number = np.asarray(operands[-1])
        bits = number.view(f"u{number.itemsize}")
        flipped = np.asarray(bits ^ bits.dtype.type(1 << (type.width - 1) | (type.width >= 16))).view(number.dtype)
        return kernel(*operands[:-1], np.where(np.isnan(number) & np.isnan(flipped), flipped, number))

    return run


def _flushing(op: Op, kernel: Kernel) -> Kernel:
    def flushed(number: Any, value: Value) -> Any:
        if not is_float(value.type):
            return number
        zero = (widen(number) * 0).astype(number.dtype)
        return np.where(np.abs(widen(number)) < float_format(value.type).smallest_normal, zero, number)

    return lambda *operands: flushed(kernel(*map(flushed, operands, op.operands)), op.result)


def _run_composite(op: Any, kernel: Kernel, reorder: Callable[..., list[Array] | None], frame: Any, *given: Any) -> Any:
    values: _Values = dict(zip(op.operands, given, strict=True))

    def evaluate(changes: Mapping[Value, Any]) -> list[Array]:
        changed = values | {init: np.array(values[init]) for init in op.inits} | dict(changes)
        frame.update(changed)
        try:
            results = kernel(frame, *(changed[value] for value in op.operands))
        finally:
            frame.update(values)
        return [changed[init] for init in op.inits] if not op.results else [results] if len(op.inits) == 1 else results

    usual = evaluate({})
    results = reorder(op, values, evaluate) or usual
    _rounding().has_moved |= any(differing_elements(*pair).any() for pair in zip(results, usual, strict=True))
    _write_back(op, values, results)
    return packed(results)


def _write_back(op: CompositeOp, values: _Values, results: Sequence[Array]) -> None:
    for init, result in zip(() if op.results else op.inits, results, strict=False):
        assign(values[init], result)


def _reordered(values: _Values, operands: Sequence[Value], order: Array, axis: int) -> _Values:
    return {value: np.take(values[value], order, axis) for value in operands}


def _sort(op: linalg_ext.SortOp, values: _Values, evaluate: _Evaluate) -> list[Array] | None:
    """Equal keys may come in any order, unless the sort is stable."""
    order = _rounding().order(values[op.unsorted[0]].shape[op.axis])
    return None if op.is_stable else evaluate(_reordered(values, op.unsorted, order, op.axis))


def _top_k(op: linalg_ext.TopKOp, values: _Values, evaluate: _Evaluate) -> list[Array] | None:
    """Ties go to the first, but only a sorted result has an order."""
    order = _rounding().order(values[op.init].shape[op.axis])
    return None if op.is_sorted else [np.take(result, order, op.axis) for result in evaluate({})]


def _arg_compare(op: linalg_ext.ArgCompareOp, values: _Values, evaluate: _Evaluate) -> list[Array] | None:
    """Any of the best elements may win."""
    order = _rounding().order(values[op.input].shape[op.axis])
    changes = _reordered(values, op.inputs, order, op.axis)
    if op.input_indices or not order.size:
        return evaluate(changes)
    type, base = op.init_indices.type, values[op.index_base] if op.index_base else 0
    wrap, starts = wrapper(type), values[op.init_indices]
    best, index = evaluate(changes | {op.init_indices: np.full_like(starts, wrap(base - 1))})
    position = np.asarray(signed_reader(type)(index), np.int64) - base
    found = np.asarray(wrap(np.asarray(order[position % order.size] + base)), index.dtype)
    return [best, np.where(position < 0, starts, found)]


def _scatter(op: linalg_ext.ScatterOp, values: _Values, evaluate: _Evaluate) -> list[Array] | None:
    """The updates of one place are a reduction, so they may come in any order."""
    if op.has_unique_indices or op.init in op.inputs:
        return None
    batch = {value: values[value] for value in op.inputs}
    for axis in range(op.batch_rank):
        batch = _reordered(batch, op.inputs, _rounding().order(values[op.input].shape[axis]), axis)
    return evaluate(batch)


_REORDERED: dict[type[Op], Callable[..., list[Array] | None]] = {
    linalg_ext.SortOp: _sort,
    linalg_ext.TopKOp: _top_k,
    linalg_ext.ArgCompareOp: _arg_compare,
    linalg_ext.ScatterOp: _scatter,
}
