"""Vector ops that work on lanes alone."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import vector
from tensorc.interpreter.accumulators import from_f32, to_f32
from tensorc.interpreter.elements import from_bits, scalar_of, widen
from tensorc.interpreter.indexing import size_reader
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.narrowing import rounder
from tensorc.interpreter.reductions import combine_along
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Value
from tensorc.ir.types import is_scalar


def combiner_kernel(op: vector.CombiningOp) -> Kernel:
    """The kernel of the arith op that the op's kind names, on its running type."""
    return kernel_of(op.combiner.op(Value(op.running_type), Value(op.running_type)))


def in_running_type(op: vector.CombiningOp, kernel: Kernel) -> Kernel:
    """Gives `kernel` its operands in the op's running type, and rounds what it returns."""
    type = op.results[0].type
    if op.running_type is type.element:
        return kernel

    def run(*operands: Any, **mask: Array) -> Any:
        results = kernel(*map(to_f32, operands), **mask)
        return from_f32(results, type)[()] if len(op.results) == 1 else [from_f32(each, type) for each in results]

    return run


@interprets(vector.FMAOp)
def _fma(op: vector.FMAOp) -> Kernel:
    narrow = rounder(op.output.type)
    return lambda lhs, rhs, addend: narrow(widen(lhs) * rhs + addend)


@interprets(vector.MultiReductionOp)
def _multi_reduction(op: vector.MultiReductionOp) -> Kernel:
    combine, axes, shape = combiner_kernel(op), op.axes, op.output.type.shape

    def reduce(source: Array, accumulator: Any) -> Any:
        return combine(accumulator, combine_along(combine, source, axes).reshape(shape)[()])

    return in_running_type(op, reduce)


@interprets(vector.ScanOp)
def _scan(op: vector.ScanOp) -> Kernel:
    combine = combiner_kernel(op)

    def scan(source: Array, start: Array) -> list[Array]:
        parts = list(np.moveaxis(source, op.axis, 0))
        running = itertools.accumulate(parts if op.is_inclusive else [start[()], *parts[:-1]], combine)
        scanned = np.array(list(running), source.dtype)
        return [np.moveaxis(scanned, 0, op.axis), scanned[-1, ...]]

    return in_running_type(op, scan)


@interprets(vector.BroadcastOp)
def _broadcast(op: vector.BroadcastOp) -> Kernel:
    shape, dtype = op.output.type.shape, memory_dtype(op.output.type)

    def broadcast(source: Any) -> Array:
        # On small arrays this is several times as fast as `np.broadcast_to`.
        result = np.empty(shape, dtype)
        result[...] = source
        return result

    return broadcast


@interprets(vector.StepOp)
def _step(op: vector.StepOp) -> Kernel:
    type = op.output.type
    indices = np.array(
        [from_bits(lane % (1 << type.width), type.element) for lane in range(type.count)], memory_dtype(type)
    )
    return lambda: indices


@interprets(vector.ShapeCastOp)
def _shape_cast(op: vector.ShapeCastOp) -> Kernel:
    shape = op.output.type.shape
    return lambda source: source.reshape(shape)


@interprets(vector.TransposeOp)
def _transpose(op: vector.TransposeOp) -> Kernel:
    permutation = op.permutation
    return lambda source: source.transpose(permutation)


def _clamped(position: Sequence[int], shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(min(max(index, 0), size - 1) for index, size in zip(position, shape, strict=False))


@interprets(vector.ExtractOp)
def _extract(op: vector.ExtractOp) -> Kernel:
    read, type = size_reader(op, op.position), op.output.type

    def extract(*operands: Any) -> Any:
        part = operands[0][(*_clamped(read(operands), operands[0].shape), ...)]
        return scalar_of(part, type) if is_scalar(type) else part

    if len(op.operands) > 1 or not op.operands[0].type.is_static or min(read(()), default=0) < 0:
        return extract
    # Unrolled code is mostly these.
    key = (*_clamped(read(()), op.operands[0].type.shape), ...)
    return (lambda source: scalar_of(source[key], type)) if is_scalar(type) else lambda source: source[key]


@interprets(vector.InsertOp)
def _insert(op: vector.InsertOp) -> Kernel:
    read = size_reader(op, op.position)

    def insert(*operands: Any) -> Array:
        result = np.array(operands[1])
        result[_clamped(read(operands), result.shape)] = operands[0]
        return result

    return insert


@interprets(vector.CreateMaskOp)
def _create_mask(op: vector.CreateMaskOp) -> Kernel:
    shape = op.output.type.shape

    def create(*sizes: int) -> Array:
        mask = np.zeros(shape or (1,), np.bool_)
        mask[tuple(slice(max(size, 0)) for size in sizes)] = True
        return mask.reshape(shape)

    return create
