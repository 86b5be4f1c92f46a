"""`gpu.subgroup_mma_*`. A value is the whole matrix, and every lane of a subgroup has the same one."""

from __future__ import annotations

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.dialects import arith
from tensorc.dialects.gpu import matrices
from tensorc.interpreter.addresses import addresses_within, span_of
from tensorc.interpreter.indexing import load, store
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.matrices import Product
from tensorc.interpreter.registry import Kernel, Trap, interprets, interprets_subgroup
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import IntegerType, Type, VectorType

_FUNCTIONS: dict[str, type[Op]] = {
    "addf": arith.AddFOp,
    "subf": arith.SubFOp,
    "mulf": arith.MulFOp,
    "divf": arith.DivFOp,
    "maxf": arith.MaximumFOp,
    "minf": arith.MinimumFOp,
    "negatef": arith.NegFOp,
    "addi": arith.AddIOp,
    "subi": arith.SubIOp,
    "muli": arith.MulIOp,
    "negates": arith.SubIOp,
    "divs": arith.DivSIOp,
    "divu": arith.DivUIOp,
    "extf": arith.ExtFOp,
    "truncf": arith.TruncFOp,
}


def _on_all_lanes(matrix: Array, lane_count: int) -> Array:
    return np.broadcast_to(matrix[:, None], (len(matrix), lane_count, *matrix.shape[1:]))


def _offsets(op: matrices.MatrixAccessLike) -> Array:
    rows, columns = np.indices(op.matrix.type.shape)
    return np.asarray(columns * op.row_stride + rows if op.transposes else rows * op.row_stride + columns)


@interprets_subgroup(matrices.LoadMatrixOp)
def _load(op: matrices.LoadMatrixOp) -> Kernel:
    offsets = _offsets(op)

    def read(base: Array, *indices: Array) -> Array:
        places = addresses_within(base, [index[:, 0] for index in indices], offsets)
        return _on_all_lanes(load(span_of(base), places).view(memory_dtype(op.output.type)), indices[0].shape[1])

    return read


@interprets_subgroup(matrices.StoreMatrixOp)
def _store(op: matrices.StoreMatrixOp) -> Kernel:
    offsets = _offsets(op)

    def write(value: Array, base: Array, *indices: Array) -> None:
        places = addresses_within(base, [index[:, 0] for index in indices], offsets)
        store(span_of(base), places, value[:, 0].view(base.dtype))

    return write


@interprets_subgroup(matrices.ComputeOp)
def _compute(op: matrices.ComputeOp) -> Kernel:
    product = Product([value.type.element for value in op.operands])

    def compute(*operands: Array) -> Array:
        total = product.add(*(product.numbers(operand[:, 0], role) for role, operand in enumerate(operands)))
        return _on_all_lanes(total, operands[0].shape[1])

    return compute


@interprets(matrices.ConstantMatrixOp)
def _constant(op: matrices.ConstantMatrixOp) -> Kernel:
    type = op.output.type
    return lambda value: np.full(type.shape, value).view(memory_dtype(type))


def _as_vector(type: Type) -> Type:
    return VectorType(type.shape, IntegerType(type.width) if isinstance(type.element, IntegerType) else type.element)


@interprets_subgroup(matrices.ElementwiseOp)
def _elementwise(op: matrices.ElementwiseOp) -> Kernel:
    kind, source, type = _FUNCTIONS[op.function], _as_vector(op.inputs[0].type), op.output.type
    function = kernel_of(kind.create([Value(source) for _ in kind.schema.operands], [_as_vector(type)]))

    def apply(*operands: Array) -> Array:
        inputs = [operand[:, 0].view(memory_dtype(source)) for operand in operands]
        result = function(np.zeros_like(inputs[0]), *inputs) if op.function == "negates" else function(*inputs)
        return _on_all_lanes(result.view(memory_dtype(type)), operands[0].shape[1])

    return apply


def _own_places(matrix: Array, indices: tuple[Array, ...]) -> Array:
    """The hardware doesn't say which lane has which element. Here each has the next run of them."""
    lane_count, share = matrix.shape[1], matrix[0, 0].size // matrix.shape[1]
    if len(indices) != 1:
        raise Trap("is supported by the interpreter only with one index")
    outside = indices[0][(indices[0] < 0) | (indices[0] >= share)]
    if outside.size:
        raise Trap(f"has the index {outside[0]}, but each of {lane_count} lanes holds {share} elements")
    return np.asarray(np.arange(lane_count) * share + indices[0])


@interprets_subgroup(matrices.ExtractLocalOp)
def _extract(op: matrices.ExtractLocalOp) -> Kernel:
    def extract(matrix: Array, *indices: Array) -> Array:
        return np.take_along_axis(matrix[:, 0].reshape(len(matrix), -1), _own_places(matrix, indices), 1)

    return extract


@interprets_subgroup(matrices.InsertLocalOp)
def _insert(op: matrices.InsertLocalOp) -> Kernel:
    def insert(values: Array, matrix: Array, *indices: Array) -> Array:
        result = matrix[:, 0].copy()
        np.put_along_axis(result.reshape(len(matrix), -1), _own_places(matrix, indices), values, 1)
        return _on_all_lanes(result, matrix.shape[1])

    return insert
