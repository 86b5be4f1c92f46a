"""Buffers that a module replaces, as in `self.keys = torch.cat([self.keys, new])`.

`torch.export` drops that in a submodule, and knows no buffer whose size changes. So the module is exported with these
buffers as one more input, and with their new values as one more result.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import torch
from torch.export.dynamic_shapes import _combine_args

from tensorc.convention.foreign import from_foreign
from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.attributes import Change
from tensorc.frontends.torch.tensors import dtype_of
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import DYNAMIC

_KEYWORD = "state"
_EXAMPLE_SIZE = 3
"""Tracing would take a size of 0 or 1 to be static."""


class Reassigned(NamedTuple):
    name: str
    table: dict[str, torch.Tensor]
    key: str
    changing_axes: list[int]

    @staticmethod
    def of(change: Change) -> Reassigned:
        name, old, new = change.path.removeprefix("self."), change.old, change.new
        if (old.dtype, old.dim()) != (new.dtype, new.dim()):
            kinds = f"{old.dtype} with {old.dim()} axes by {new.dtype} with {new.dim()}"
            advice = "register it with the new type and axes, of which one may have the size 0"
            raise Error(f"the module replaces the buffer '{name}' of {kinds}; {advice}")
        sizes = enumerate(zip(old.shape, new.shape, strict=True))
        axes = [axis for axis, (before, after) in sizes if not isinstance(after, int) or after != before]
        return Reassigned(name, change.holder.items, change.key, axes)

    def example(self) -> torch.Tensor:
        tensor = self.table[self.key]
        return tensor.new_zeros([_EXAMPLE_SIZE if a in self.changing_axes else n for a, n in enumerate(tensor.shape)])

    def variable(self) -> ar.Variable:
        tensor = self.table[self.key]
        initial = np.array(from_foreign(tensor.detach().cpu()), order="C")
        variable = ar.Variable.holding(f"state.{self.name}", initial, dtype_of(tensor.dtype))
        shape = [DYNAMIC if axis in self.changing_axes else size for axis, size in enumerate(tensor.shape)]
        return variable._replace(type=variable.type.with_shape(shape))


def with_buffers(
    module: torch.nn.Module, buffers: Sequence[Reassigned], args: Sequence[Any], kwargs: Mapping[str, Any], shapes: Any
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keyword arguments and dynamic shapes for a module that is `passing_buffers`. The buffers come last."""
    names = list(_combine_args(module, args, kwargs))
    if hasattr(shapes, "dynamic_shapes"):
        shapes = shapes.dynamic_shapes(module, args, kwargs)
    if not isinstance(shapes, Mapping):
        shapes = dict(zip(names, shapes or _static(module, args, kwargs), strict=True))
    dynamic = [dict.fromkeys(each.changing_axes, torch.export.Dim.DYNAMIC) for each in buffers]
    keyword = _keyword(module)
    return {**kwargs, keyword: [each.example() for each in buffers]}, {**shapes, keyword: dynamic}


def _static(module: torch.nn.Module, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Any]:
    return list(torch.export.ShapesCollection().dynamic_shapes(module, args, kwargs).values())


def _keyword(module: torch.nn.Module) -> str:
    keyword, taken = _KEYWORD, inspect.signature(module.forward).parameters
    while keyword in taken:
        keyword += "_"
    return keyword


@contextmanager
def passing_buffers(module: torch.nn.Module, buffers: Sequence[Reassigned]) -> Iterator[None]:
    usual, keyword, signature = module.forward, _keyword(module), inspect.signature(module.forward)

    def forward(*args: Any, **kwargs: Any) -> Any:
        for each, given in zip(buffers, kwargs.pop(keyword), strict=True):
            # The module may also change it in place, which it must not do to an input.
            each.table[each.key] = given.clone()
        # With these hooks, PyTorch would copy the new values into the outermost module's old buffers.
        with patch.dict(torch.nn.modules.module._global_buffer_registration_hooks, clear=True):
            return usual(*args, **kwargs), [each.table[each.key] for each in buffers]

    parameters = [*signature.parameters.values(), inspect.Parameter(keyword, inspect.Parameter.KEYWORD_ONLY)]
    vars(forward)["__signature__"] = signature.replace(parameters=sorted(parameters, key=lambda each: each.kind))
    with patch.dict(vars(module), forward=forward):
        yield


def store_reassigned(variable: ar.Variable, new: ar.Item) -> None:
    assert isinstance(new, ar.Array)
    shape = [size if fixed == DYNAMIC else fixed for fixed, size in zip(variable.type.shape, new.shape, strict=True)]
    variable.store(ar.with_shape(new, shape, f"the sizes of '{variable.name}' that its first call doesn't change"))
