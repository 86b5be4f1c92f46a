"""Vector products and reductions, and `vector.mask`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import arith, vector
from tensorc.interpreter.elements import from_bits, scalar_of, unchanged
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.ops.vector import combiner_kernel, in_running_type
from tensorc.interpreter.reductions import combine_along
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.attributes import element_bits
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import Type, is_float, is_scalar


def _multiplier(element: Type) -> Kernel:
    return kernel_of((arith.MulFOp if is_float(element) else arith.MulIOp)(Value(element), Value(element)))


def _extender(source: Type, target: Type) -> Kernel:
    kind = arith.ExtFOp if is_float(target) else arith.ExtSIOp
    return unchanged if source is target else kernel_of(kind(Value(source), target))


def _identity(op: vector.CombiningOp) -> Any:
    element = op.result.type.element
    return from_bits(element_bits(op.combiner.identity(element), element), element)


def _masked(op: vector.CombiningOp, lanes: Array, mask: Array | None) -> Array:
    return lanes if mask is None else np.where(mask, lanes, np.array(_identity(op), lanes.dtype))


def _as_result(array: Any, op: vector.CombiningOp) -> Any:
    type = op.result.type
    array = np.asarray(array, memory_dtype(op.running_type)).reshape(type.shape)
    return scalar_of(array, type) if is_scalar(type) else array


def _over_loops(array: Array, loops: Sequence[int], loop_count: int) -> Array:
    """The array with an axis for each loop, in order."""
    unused = tuple(loop for loop in range(loop_count) if loop not in loops)
    return np.expand_dims(array.transpose(np.argsort(loops).tolist()), unused)


@interprets(vector.ReductionOp)
def _reduction(op: vector.ReductionOp) -> Kernel:
    combine = combiner_kernel(op)

    def reduce(source: Array, accumulator: Any = None, mask: Array | None = None) -> Any:
        total = combine_along(combine, _masked(op, source, mask).reshape(-1), [0]).reshape(())[()]
        return _as_result(total if accumulator is None else combine(accumulator, total), op)

    return in_running_type(op, reduce)


@interprets(vector.OuterProductOp)
def _outer_product(op: vector.OuterProductOp) -> Kernel:
    combine, multiply = combiner_kernel(op), _multiplier(op.running_type)

    def outer(lhs: Array, rhs: Any, accumulator: Array | None = None, mask: Array | None = None) -> Any:
        product = multiply(lhs[:, None] if np.ndim(rhs) else lhs, rhs)
        if accumulator is None:
            return product
        return np.where(True if mask is None else mask, combine(accumulator, product), accumulator)

    return in_running_type(op, outer)


@interprets(vector.ContractOp)
def _contract(op: vector.ContractOp) -> Kernel:
    type, sizes, (*factor_maps, result_map) = op.output.type, op.loop_sizes, op.indexing_maps
    combine, multiply = combiner_kernel(op), _multiplier(op.running_type)
    extenders = [_extender(factor.type.element, op.running_type) for factor in (op.lhs, op.rhs)]
    order = [*result_map.projected_dims, *op.reduction_loops]

    def contract(lhs: Array, rhs: Array, accumulator: Any, mask: Array | None = None) -> Any:
        factors = [
            _over_loops(np.asarray(extend(factor)), map.projected_dims, len(sizes))
            for extend, factor, map in zip(extenders, (lhs, rhs), factor_maps, strict=True)
        ]
        total = combine_along(combine, _masked(op, np.asarray(multiply(*factors)), mask), op.reduction_loops)
        return _as_result(combine(accumulator, total.transpose(order).reshape(type.shape)[()]), op)

    return in_running_type(op, contract)


@interprets(vector.MaskOp, frame=True)
def _mask(op: vector.MaskOp) -> Kernel:
    inner, yielded = op.masked_op, op.body.terminator.operands
    run_masked = _masked_kernel(inner) if inner else None

    def run(frame: Frame, mask: Array, pass_through: Array | None = None) -> Any:
        if inner and run_masked:
            values = [run_masked(*(frame[value] for value in inner.operands), mask=mask)][: len(yielded)]
        else:
            values = [frame[value] for value in yielded]
        if pass_through is not None:
            return np.where(mask, values[0], pass_through)
        return values[0] if len(values) == 1 else values

    return run


def _masked_kernel(op: Op) -> Kernel:
    """A kernel that also takes the keyword `mask`."""
    if isinstance(op, vector.TransferOp):
        transfer = kernel_of(_with_mask_operand(op))
        return lambda *operands, mask: transfer(*operands, mask)
    kernel = kernel_of(op)
    if isinstance(op, vector.GatherOp):
        return lambda *operands, mask: kernel(*operands[:-2], operands[-2] & mask, operands[-1])
    if isinstance(op, vector.MultiReductionOp):
        return lambda source, accumulator, mask: kernel(_masked(op, source, mask), accumulator)
    return kernel


def _with_mask_operand(op: vector.TransferOp) -> Op:
    """A copy that stands apart from the program."""
    mask_type = vector.transfer_mask_type(op.vector_type, op.permutation_map)
    block = Block([*(value.type for value in op.operands), mask_type])
    copy = block.insert(op.clone(dict(zip(op.operands, block.arguments, strict=False))))
    copy.mask = block.arguments[-1]
    return copy
