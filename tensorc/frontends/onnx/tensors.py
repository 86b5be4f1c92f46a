"""ONNX's element types and constant tensors, as dtypes and arrays."""

from __future__ import annotations

import math

from onnx import SparseTensorProto, TensorProto

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.data import TensorData
from tensorc.frontends.onnx.protos import as_text
from tensorc.ir.types import FloatType, IntegerType

_DTYPES: dict[str, ar.DType] = {
    "BOOL": ar.BOOL,
    **{f"INT{width}": IntegerType(width) for width in (2, 4, 8, 16, 32, 64)},
    **{f"UINT{width}": IntegerType(width, "ui") for width in (2, 4, 8, 16, 32, 64)},
    "FLOAT": ar.F32,
    "DOUBLE": ar.F64,
    "FLOAT16": ar.F16,
    "BFLOAT16": ar.BF16,
    **{f"FLOAT8{name}": FloatType(f"f8{name}") for name in ("E4M3FN", "E4M3FNUZ", "E5M2", "E5M2FNUZ")},
    "FLOAT8E8M0": FloatType("f8E8M0FNU"),
    "FLOAT6E2M3": FloatType("f6E2M3FN"),
    "FLOAT6E3M2": FloatType("f6E3M2FN"),
    "FLOAT4E2M1": FloatType("f4E2M1FN"),
    "COMPLEX64": ar.C64,
    "COMPLEX128": ar.C128,
}
_LEAST_PACKED = 1 << 12
"""Narrow elements stay packed from this many on. Fewer are spelt out, which printed IR shows."""
_NAMES = {dtype: name for name, dtype in _DTYPES.items()}


def dtype_of(code: int) -> ar.DType:
    name = TensorProto.DataType.Name(code) if code in TensorProto.DataType.values() else str(code)
    if name not in _DTYPES:
        raise ar.BuildError(f"the element type {name} is not supported")
    return _DTYPES[name]


def code_of(dtype: ar.DType) -> int:
    return int(TensorProto.DataType.Value(_NAMES[dtype]))


class TensorReader:
    """Makes arrays of one model's constants. Each is read once, however often its graph is built."""

    def __init__(self, graph: ar.Graph, data: TensorData) -> None:
        self._graph, self._data = graph, data
        self._arrays: dict[int, tuple[TensorProto | SparseTensorProto, ar.Array]] = {}

    def read(self, tensor: TensorProto | SparseTensorProto, name: str) -> ar.Array:
        if id(tensor) not in self._arrays:
            try:
                self._arrays[id(tensor)] = tensor, self._constant(tensor, as_text(name) or "constant")
            except ar.BuildError as error:
                raise ar.BuildError(f"can't read the tensor '{as_text(name)}': {error}") from None
        return self._arrays[id(tensor)][1]

    def _constant(self, tensor: TensorProto | SparseTensorProto, name: str) -> ar.Array:
        if isinstance(tensor, SparseTensorProto):
            dtype = dtype_of(tensor.values.data_type)
            return ar.constant(self._graph, self._data.sparse(tensor), dtype, name)
        dtype = dtype_of(tensor.data_type)
        if dtype.width in (2, 4) and math.prod(tensor.dims) >= _LEAST_PACKED:
            return ar.packed_constant(self._graph, self._data.packed(tensor), list(tensor.dims), dtype, name)
        return ar.constant(self._graph, self._data.dense(tensor), dtype, name)
