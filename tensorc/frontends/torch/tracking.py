"""The wrappers through which PyTorch turns changes in place into new tensors."""

from __future__ import annotations

from typing import Any

import torch


def is_tracked(value: Any) -> bool:
    return isinstance(value, torch.Tensor) and bool(torch._is_functional_tensor(value))


def tracked(tensor: torch.Tensor) -> torch.Tensor:
    """A wrapper through which PyTorch follows views and changes in place."""
    return torch._to_functional_tensor(tensor)


def has_changed(value: Any) -> bool:
    return has_new_layout(value) or (is_tracked(value) and bool(torch._functionalize_has_data_mutation(value)))


def has_new_layout(value: Any) -> bool:
    return is_tracked(value) and bool(torch._functionalize_has_metadata_mutation(value))


def current(tensor: torch.Tensor) -> torch.Tensor:
    return torch._from_functional_tensor(tensor) if is_tracked(tensor) else tensor


def unwrapped(tensor: torch.Tensor) -> torch.Tensor:
    """Unlike `current`, this first applies the changes that were made through aliases."""
    if is_tracked(tensor):
        torch._sync(tensor)
    return current(tensor)
