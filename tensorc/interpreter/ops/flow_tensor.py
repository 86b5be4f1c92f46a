"""IREE's `flow.tensor` ops, and bitcasts."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype, to_memory
from tensorc.dialects.iree import flow_tensor as flow
from tensorc.dialects.iree.encoding import SetEncodingOp, UnsetEncodingOp
from tensorc.dialects.shaped import mixed_sizes
from tensorc.interpreter.elements import spell_list, undefined, zeros
from tensorc.interpreter.indexing import (
    assign,
    check_indices,
    check_shape,
    check_sizes,
    element_reader,
    reshaped,
    size_reader,
    slice_of,
)
from tensorc.interpreter.registry import Kernel, Trap, interprets
from tensorc.ir.types import Type


def _checked(op: flow.FlowTensorOp, kernel: Callable[[Any, list[int]], Any]) -> Kernel:
    """Checks the sizes that the op names. `kernel` gets all the operands, and the sizes named for the result."""
    readers = {value: size_reader(op, mixed_sizes(value.type, sizes)) for value, sizes in op.sized_values}
    read_result = readers.pop(op.result, None)
    checks = [(op.operands.index(value), read) for value, read in readers.items()]

    def run(*operands: Any) -> Any:
        for position, read in checks:
            check_sizes(operands[position], read(operands))
        if read_result is None:
            return kernel(operands, [])
        sizes = [int(size) for size in read_result(operands)]
        return check_sizes(kernel(operands, sizes), sizes)

    return run


@interprets(flow.EmptyOp)
def _empty(op: flow.EmptyOp) -> Kernel:
    return _checked(op, lambda operands, sizes: undefined(op, sizes, op.output.type))


@interprets(flow.SplatOp)
def _splat(op: flow.SplatOp) -> Kernel:
    return _checked(op, lambda operands, sizes: np.full_like(zeros(sizes, op.output.type), operands[0]))


@interprets(flow.TieShapeOp, flow.CloneOp, flow.TransferOp, flow.EncodeOp, SetEncodingOp, UnsetEncodingOp)
def _same(op: flow.FlowTensorOp) -> Kernel:
    return _checked(op, lambda operands, sizes: operands[0])


@interprets(flow.ReshapeOp)
def _reshape(op: flow.ReshapeOp) -> Kernel:
    return _checked(op, lambda operands, sizes: reshaped(operands[0], sizes))


def reinterpret(array: Array, source: Type, target: Type) -> Array:
    """The bits of an array's elements, lowest first, as a row of another element type."""
    data = np.ascontiguousarray(to_memory(array, source)).reshape(-1).view(np.uint8)
    if any(type.width != 8 * type.element_bytes for type in (source, target)):
        bits = np.unpackbits(data.reshape(-1, source.element_bytes), 1, source.width, "little")
        spread = np.zeros((bits.size // target.width, 8 * target.element_bytes), np.uint8)
        spread[:, : target.width] = bits.reshape(-1, target.width)
        data = np.packbits(spread, bitorder="little")
    return data.view(memory_dtype(target))


@interprets(flow.BitcastOp)
def _bitcast(op: flow.BitcastOp) -> Kernel:
    source, target = op.source.type, op.output.type

    def bitcast(operands: Any, sizes: list[int]) -> Array:
        if (bits := operands[0].size * source.width) != math.prod(sizes) * target.width:
            raise Trap(f"can't turn {bits} bits into {spell_list(sizes)} elements of {target.element}")
        return reshaped(reinterpret(operands[0], source, target), sizes)

    return _checked(op, bitcast)


@interprets(flow.TensorBitcastOp)
def _elementwise_bitcast(op: flow.TensorBitcastOp) -> Kernel:
    return lambda source: check_shape(source.view(memory_dtype(op.output.type)), op.output.type)


@interprets(flow.SliceOp)
def _slice(op: flow.SliceOp) -> Kernel:
    offsets, lengths, strides = size_reader(op, op.offsets), size_reader(op, op.lengths), [1] * len(op.offsets)
    return _checked(op, lambda operands, sizes: slice_of(operands[0], offsets(operands), lengths(operands), strides))


@interprets(flow.UpdateOp)
def _update(op: flow.UpdateOp) -> Kernel:
    offsets, position = size_reader(op, op.offsets), op.operands.index(op.update)

    def update(operands: Any, sizes: list[int]) -> Array:
        result, part = np.array(operands[0]), operands[position]
        assign(slice_of(result, offsets(operands), part.shape, [1] * part.ndim), part)
        return result

    return _checked(op, update)


@interprets(flow.LoadOp)
def _load(op: flow.LoadOp) -> Kernel:
    indices, read = size_reader(op, op.indices), element_reader(op.output.type)
    return _checked(op, lambda operands, sizes: read(operands[0], *indices(operands)))


@interprets(flow.StoreOp)
def _store(op: flow.StoreOp) -> Kernel:
    read_indices = size_reader(op, op.indices)

    def store(operands: Any, sizes: list[int]) -> Array:
        result, indices = np.array(operands[1]), tuple(read_indices(operands))
        check_indices(result.shape, indices)
        result[indices] = operands[0]
        return result

    return _checked(op, store)
