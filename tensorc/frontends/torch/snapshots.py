"""Code that has a copy of the parameters compiled in, and how long that copy is trusted."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

import numpy as np
import torch

from tensorc.convention.foreign import from_foreign
from tensorc.frontends.torch.tensors import memory_order


class Parameters(Enum):
    """How the back end's code gets a module's parameters."""

    PASSED = auto()
    """As arguments."""
    COMPARED = auto()
    """As a copy, which each call compares with them."""
    SNAPSHOT = auto()
    """As a copy, which is taken again after the changes that PyTorch counts."""


class _Snapshot(NamedTuple):
    function: Callable[..., Any]
    state: list[Any]
    watches: list[Any]
    """Weak references that drop the snapshot with a parameter's memory, before another can take its address."""


def _changes(parameter: torch.Tensor) -> int:
    return 0 if parameter.is_inference() else int(parameter._version)


def _bytes(parameter: torch.Tensor) -> memoryview:
    return from_foreign(parameter).transpose(memory_order(parameter)).ravel().view(np.uint8).data


class Snapshots:
    """The latest for each set of parameters, since the equal layers of a model may share one graph."""

    def __init__(self, *, compares: bool) -> None:
        self._compares = compares
        self._latest: dict[object, _Snapshot] = {}

    def function(self, parameters: Sequence[torch.Tensor], build: Callable[[], Callable[..., Any]]) -> Any:
        """`build` compiles the parameters in as they are now."""
        key = tuple((x.data_ptr(), x.shape) for x in parameters)
        state: list[Any] = [(_bytes if self._compares else _changes)(x) for x in parameters]
        if (snapshot := self._latest.get(key)) is None or snapshot.state != state:
            # Unlike `bytes`, a `bytearray` is compared with a view as quickly as `memcmp` does it.
            kept = [bytearray(each) for each in state] if self._compares else state
            watches = [weakref.ref(x.untyped_storage(), lambda _: self._latest.pop(key, None)) for x in parameters]
            snapshot = self._latest[key] = _Snapshot(build(), kept, watches)
        return snapshot.function
