"""ONNX's element types and constant tensors, as dtypes and arrays."""

from __future__ import annotations

from pathlib import Path

from onnx import TensorProto, numpy_helper

from tensorc.frontends import arrays as ar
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
_NAMES = {dtype: name for name, dtype in _DTYPES.items()}


def dtype_of(code: int) -> ar.DType:
    name = TensorProto.DataType.Name(code) if code in TensorProto.DataType.values() else str(code)
    if name not in _DTYPES:
        raise ar.BuildError(f"the element type {name} is not supported")
    return _DTYPES[name]


def code_of(dtype: ar.DType) -> int:
    return int(TensorProto.DataType.Value(_NAMES[dtype]))


class TensorReader:
    """Makes arrays of one model's constants."""

    def __init__(self, graph: ar.Graph, folder: Path) -> None:
        self._graph, self._folder = graph, folder

    def read(self, tensor: TensorProto, name: str) -> ar.Array:
        dtype = dtype_of(tensor.data_type)
        return ar.constant(self._graph, numpy_helper.to_array(tensor, str(self._folder)), dtype, name)
