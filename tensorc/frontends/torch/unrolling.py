"""Keeps the length of a recurrent layer dynamic while PyTorch exports a module."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch._subclasses.fake_tensor import is_fake

from tensorc.frontends.torch.ops.recurrence import LAYERS


def _traced_results(x: Any, hx: Any, *others: Any) -> tuple[Any, ...]:
    states, (bidirectional, batch_first) = [hx] if isinstance(hx, torch.Tensor) else hx, others[-2:]
    steps = x.transpose(0, int(batch_first))
    outputs = x.new_empty([*steps.shape[:2], states[0].shape[-1] * (1 + bidirectional)])
    return outputs.transpose(0, int(batch_first)), *(state.new_empty(state.shape) for state in states)


def _kernel(usual: Any, x: Any, *others: Any) -> Any:
    return (_traced_results if is_fake(x) else usual)(x, *others)


@contextmanager
def without_unrolling() -> Iterator[None]:
    """To find the shapes of a layer's results, `torch.export` would run each step, and so fix the length."""
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    usual = {op: op.py_kernels[key] for op in (getattr(torch.ops.aten, name).input for name in LAYERS)}

    def install(kernels: dict[Any, Any]) -> None:
        for op, kernel in kernels.items():
            op.py_kernels[key] = kernel
            op._dispatch_cache.clear()

    install({op: partial(_kernel, kernel) for op, kernel in usual.items()})
    try:
        yield
    finally:
        install(usual)
