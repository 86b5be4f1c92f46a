"""Converts between PyTorch's tensors and NumPy's arrays, also for the types that only ml_dtypes gives NumPy."""

from __future__ import annotations

import ml_dtypes
import numpy as np
import torch

from tensorc.convention.dtypes import Array
from tensorc.ir.diagnostics import Error

_SAME_SIZE_INTEGERS = {1: torch.int8, 2: torch.int16}


def to_array(tensor: torch.Tensor) -> Array:
    """Shares the tensor's memory where it can."""
    if tensor.device.type != "cpu" or tensor.layout is not torch.strided:
        raise Error(f"a tensor is {tensor.layout} on '{tensor.device}', but tensorc takes dense tensors on the CPU")
    tensor = tensor.detach().resolve_conj().resolve_neg()
    if dtype := getattr(ml_dtypes, str(tensor.dtype).removeprefix("torch."), None):
        return np.asarray(tensor.view(_SAME_SIZE_INTEGERS[tensor.element_size()]).numpy().view(dtype))
    return np.asarray(tensor.numpy())


def to_tensor(array: Array, like: torch.Tensor) -> torch.Tensor:
    """A tensor with the dtype of `like`, and with its axes in the same order in memory."""
    if array.dtype.type.__module__ != "numpy":
        array = array.view(f"i{array.itemsize}")
    tensor = torch.from_numpy(array).view(like.dtype)
    order = like.dim_order()
    if order == tuple(range(tensor.dim())):
        return tensor
    return torch.empty_permuted(tensor.shape, order, dtype=tensor.dtype).copy_(tensor)
