"""Keeps the real tensors that ops write to, so that trying a module out leaves it as it was."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import torch
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils import _pytree as pytree
from torch.utils._mode_utils import no_dispatch

from tensorc.frontends.torch.changes import written_arguments
from tensorc.frontends.torch.nodes import is_users


class Originals:
    def __init__(self) -> None:
        self._copies: dict[int, tuple[Any, Any]] = {}

    def note(self, op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[torch.Tensor]:
        """Call it before an op runs. Gives the real tensors that the op writes to."""
        is_plain = isinstance(op, torch._ops.OpOverload)
        written = pytree.tree_leaves(written_arguments(op, args, kwargs)) if is_plain else []
        real = [each for each in written if type(each) in (torch.Tensor, torch.nn.Parameter)]
        for storage in (tensor.untyped_storage() for tensor in real):
            if id(storage) not in self._copies:
                with no_dispatch(), torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction():
                    self._copies[id(storage)] = storage, storage.clone()
        return real

    def restore(self) -> None:
        for storage, copy in self._copies.values():
            storage[: copy.nbytes()].copy_(copy)


@contextmanager
def sparing_real_tensors() -> Iterator[None]:
    """While it traces, PyTorch really runs `count.add_(1)` on a tensor that is no buffer."""
    originals, usual = Originals(), FakeTensorMode.dispatch

    def dispatch(mode: Any, op: Any, types: Any, args: Sequence[Any] = (), kwargs: Any = None) -> Any:
        if isinstance(op, torch._ops.OpOverload) and op._schema.is_mutable:
            originals.note(op, args, kwargs or {})
        return usual(mode, op, types, args, kwargs or {})

    try:
        with patch.object(FakeTensorMode, "dispatch", dispatch), patch.object(torch.Tensor, "data", _traceable_data()):
            yield
    finally:
        originals.restore()


def _traceable_data() -> property:
    """Tracing doesn't see `.data`, and so would miss what the module writes through it."""
    usual, thread = torch._C.TensorBase.data, threading.get_ident()

    def is_traced() -> bool:
        return threading.get_ident() == thread and is_users(sys._getframe(2).f_code.co_filename)

    def get(tensor: torch.Tensor) -> Any:
        return tensor.detach() if is_traced() else usual.__get__(tensor)

    def put(tensor: torch.Tensor, new: torch.Tensor) -> None:
        if is_traced():
            raise NotImplementedError("an assignment to .data would be lost; use .copy_(), or assign to the buffer")
        usual.__set__(tensor, new)

    return property(get, put)
