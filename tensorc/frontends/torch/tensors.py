"""PyTorch's tensors as NumPy's arrays and as constants, and the order of their axes in memory."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import torch
from torch.fx.experimental import symbolic_shapes

from tensorc.convention.dtypes import Array
from tensorc.convention.foreign import from_foreign
from tensorc.frontends import arrays as ar
from tensorc.ir.types import FloatType

_DTYPES = {
    torch.bool: ar.BOOL,
    torch.int8: ar.I8,
    torch.int16: ar.I16,
    torch.int32: ar.I32,
    torch.int64: ar.I64,
    torch.uint8: ar.U8,
    torch.uint16: ar.U16,
    torch.uint32: ar.U32,
    torch.uint64: ar.U64,
    torch.float16: ar.F16,
    torch.bfloat16: ar.BF16,
    torch.float32: ar.F32,
    torch.float64: ar.F64,
    torch.complex64: ar.C64,
    torch.complex128: ar.C128,
    torch.float8_e4m3fn: FloatType("f8E4M3FN"),
    torch.float8_e4m3fnuz: FloatType("f8E4M3FNUZ"),
    torch.float8_e5m2: FloatType("f8E5M2"),
    torch.float8_e5m2fnuz: FloatType("f8E5M2FNUZ"),
    torch.float8_e8m0fnu: FloatType("f8E8M0FNU"),
}


def dtype_of(dtype: torch.dtype) -> ar.DType:
    if dtype not in _DTYPES:
        raise ar.BuildError(f"the element type {dtype} is not supported")
    return _DTYPES[dtype]


def require_dense(tensor: torch.Tensor) -> None:
    if not _is_dense(tensor):
        kind = "nested" if tensor.is_nested else tensor.layout
        taken = "tensorc takes dense tensors on the CPU or a CUDA device"
        raise ar.BuildError(f"a tensor is {kind} on '{tensor.device}', but {taken}")


def _is_dense(tensor: Any) -> bool:
    return bool(tensor.is_cpu or tensor.is_cuda) and tensor.layout is torch.strided and not tensor.is_nested


def is_plain(tensor: Any) -> bool:
    """Whether there is an array for a tensor."""
    return _is_dense(tensor) and tensor.dtype in _DTYPES


def to_tensor(array: Array, dtype: torch.dtype) -> torch.Tensor:
    """Shares the array's memory."""
    if array.dtype.type.__module__ == "numpy":
        return torch.from_numpy(array)
    return torch.from_numpy(array.view(f"i{array.itemsize}")).view(dtype)


def memory_order(tensor: torch.Tensor) -> list[int]:
    """The axes from the largest stride to the smallest. Those of size 1 keep their places."""
    # PyTorch 2.11 has only the second name. A size that depends on data counts as a large one.
    likely = getattr(symbolic_shapes, "optimization_hint", None) or symbolic_shapes.hint_int
    strides = [likely(stride, fallback=8192) for stride in tensor.stride()]
    long = [axis for axis, size in enumerate(tensor.shape) if not ar.is_one(size)]
    by_stride = iter(sorted(long, key=lambda axis: -strides[axis]))
    return [next(by_stride) if axis in long else axis for axis in range(tensor.dim())]


def inverse_order(order: Sequence[int]) -> list[int]:
    return [order.index(axis) for axis in range(len(order))]


def require_own_data(tensor: torch.Tensor) -> None:
    require_dense(tensor)
    if torch._C._functorch.is_functorch_wrapped_tensor(tensor):
        raise ar.BuildError("a tensor is left over from a transform of torch.func, which torch.export can't follow")
    if type(tensor).__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
        raise ar.BuildError(f"a weight is a {type(tensor).__name__}, which has no data of its own")


def place_of(tensor: torch.Tensor) -> Hashable:
    """Equal for tensors that are the same elements of the same memory."""
    layout = tensor.dtype, tensor.shape, tensor.stride(), tensor.is_conj(), tensor.is_neg()
    return tensor.device, tensor.data_ptr(), layout


class Copies:
    """Copies of real tensors as they are now, each with a name of its own. Tensors of the same memory share one."""

    def __init__(self) -> None:
        self._copies: dict[Hashable, tuple[str, Array, Array]] = {}
        self._names: set[str] = set()
        self._fetched: dict[Hashable, tuple[torch.Tensor, torch.Tensor]] = {}

    def of(self, tensor: torch.Tensor, name: str) -> tuple[str, Array]:
        """The axes are in the order of the tensor's memory, and one that is broadcast has the size 1."""
        data = from_foreign(self._on_host(tensor)).transpose(memory_order(tensor))
        data = data[(*(slice(None) if stride else slice(1) for stride in data.strides), ...)]
        key = data.ctypes.data, tensor.dtype, data.shape, data.strides
        if key not in self._copies:
            name = f"{name}_{len(self._names)}" if name in self._names else name
            self._names.add(name)
            # While the data lives, no other can take its address.
            self._copies[key] = name, np.array(data, order="C"), data
        return self._copies[key][:2]

    def _on_host(self, tensor: torch.Tensor) -> torch.Tensor:
        """Tied weights stay tied."""
        if not tensor.is_cuda:
            return tensor
        if (key := place_of(tensor)) not in self._fetched:
            self._fetched[key] = tensor.detach().cpu(), tensor
        return self._fetched[key][0]


class Weights:
    """The constants of one graph. Several graphs may share their copies."""

    def __init__(self, graph: ar.Graph, copies: Copies | None = None) -> None:
        self._graph, self._copies = graph, copies or Copies()
        self._constants: dict[str, ar.Array] = {}

    def constant(self, tensor: torch.Tensor, name: str) -> ar.Array:
        require_own_data(tensor)
        dtype = dtype_of(tensor.dtype)
        name, data = self._copies.of(tensor, name)
        if name not in self._constants:
            self._constants[name] = ar.constant(self._graph, data, dtype, name)
        x = ar.transpose(self._constants[name], inverse_order(memory_order(tensor)))
        return x if x.shape == tuple(tensor.shape) else ar.broadcast_to(x, tensor.shape)
