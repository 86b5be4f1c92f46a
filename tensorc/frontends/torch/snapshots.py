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
    """As a copy, which no later change reaches."""


class _Snapshot(NamedTuple):
    function: Callable[..., Any]
    contents: list[tuple[Any, bytearray]]
    """Each parameter's shape and bytes, if they are compared. A `bytearray` does that as quickly as `memcmp`."""
    watches: list[Any]
    """Weak references that drop the snapshot with a parameter, before another can take its identity."""


def _bytes(parameter: torch.Tensor) -> memoryview:
    return from_foreign(parameter.cpu()).transpose(memory_order(parameter)).ravel().view(np.uint8).data


class Snapshots:
    """The latest for each set of parameters, since the equal layers of a model may share one graph."""

    def __init__(self, *, compares: bool) -> None:
        self._compares = compares
        self._latest: dict[object, _Snapshot] = {}

    def function(self, parameters: Sequence[torch.Tensor], build: Callable[[], Callable[..., Any]]) -> Any:
        """`build` compiles the parameters in as they are now."""
        key = tuple(map(id, parameters))
        found: list[Any] = [(x.shape, _bytes(x)) for x in parameters] if self._compares else []
        if (snapshot := self._latest.get(key)) is None or snapshot.contents != found:
            contents = [(shape, bytearray(data)) for shape, data in found]
            watches = [weakref.ref(x, lambda _: self._latest.pop(key, None)) for x in parameters]
            snapshot = self._latest[key] = _Snapshot(build(), contents, watches)
        return snapshot.function
