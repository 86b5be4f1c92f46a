"""Converts between PyTorch's tensors and NumPy's arrays, also for the types that only ml_dtypes gives NumPy."""

from __future__ import annotations

import torch

from tensorc.convention.dtypes import Array
from tensorc.convention.foreign import from_foreign
from tensorc.ir.diagnostics import Error


def to_array(tensor: torch.Tensor) -> Array:
    """Shares the tensor's memory where it can."""
    if tensor.device.type != "cpu" or tensor.layout is not torch.strided:
        raise Error(f"a tensor is {tensor.layout} on '{tensor.device}', but tensorc takes dense tensors on the CPU")
    return from_foreign(tensor)


def to_tensor(array: Array, like: torch.Tensor) -> torch.Tensor:
    """A tensor with the dtype of `like`, and with its axes in the same order in memory."""
    if array.dtype.type.__module__ != "numpy":
        array = array.view(f"i{array.itemsize}")
    tensor = torch.from_numpy(array).view(like.dtype)
    order = like.dim_order()
    if order == tuple(range(tensor.dim())):
        return tensor
    return torch.empty_permuted(tensor.shape, order, dtype=tensor.dtype).copy_(tensor)
