"""Reads other libraries' tensors as NumPy arrays."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array


def from_foreign(value: Any) -> Array:
    """Shares the memory of an object with `__dlpack__` where it can."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(value, torch.Tensor):
        return np.from_dlpack(value)
    # PyTorch exports nothing that tracks gradients or is lazily negated.
    tensor = value.detach().resolve_conj().resolve_neg()
    name = str(tensor.dtype).removeprefix("torch.")
    if not hasattr(np, name):
        # NumPy takes only its own dtypes through DLPack, so bf16 and the 8-bit floats travel as integers.
        import ml_dtypes

        if dtype := getattr(ml_dtypes, name, None):
            integers = tensor.view(getattr(torch, f"int{8 * tensor.element_size()}"))
            return np.asarray(np.from_dlpack(integers).view(dtype))
    return np.from_dlpack(tensor)
