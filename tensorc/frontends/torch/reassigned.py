"""Buffers that a module replaces, as in `self.keys = torch.cat([self.keys, new])`.

`torch.export` drops that in a submodule, and knows no buffer whose size changes. So the module is exported with these
buffers as one more input, and with their new values as one more result.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
import torch
from torch.export import _trace
from torch.export.dynamic_shapes import _combine_args

from tensorc.convention.foreign import from_foreign
from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.attributes import Change
from tensorc.frontends.torch.tensors import dtype_of
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import DYNAMIC

_KEYWORD = "reassigned_buffers"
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
    with _with_keyword(module, buffers, kwargs):
        if not isinstance(shapes := shapes or torch.export.ShapesCollection(), (Mapping, Sequence)):
            shapes = shapes.dynamic_shapes(module, args, kwargs)
        if not isinstance(shapes, Mapping):
            shapes = dict(zip(_combine_args(module, args, kwargs), shapes, strict=True))
    dynamic = [dict.fromkeys(each.changing_axes, torch.export.Dim.DYNAMIC) for each in buffers]
    return {**kwargs, _KEYWORD: [each.example() for each in buffers]}, {**shapes, _KEYWORD: dynamic}


@contextmanager
def passing_buffers(module: torch.nn.Module, buffers: Sequence[Reassigned], keywords: Iterable[str]) -> Iterator[None]:
    """For an export with these keyword arguments. PyTorch no longer turns assignments into copies."""

    def idle_hook(*_: object) -> Any:
        return torch.nn.modules.module.register_module_buffer_registration_hook(lambda *_: None)

    with (
        patch.object(_trace, "register_buffer_assignment_hook", idle_hook),
        _with_keyword(module, buffers, keywords) if buffers else nullcontext(),
    ):
        yield


@contextmanager
def _with_keyword(module: torch.nn.Module, buffers: Sequence[Reassigned], keywords: Iterable[str]) -> Iterator[None]:
    usual, signature = module.forward, inspect.signature(module.forward)

    def forward(*args: Any, **kwargs: Any) -> Any:
        for each, given in zip(buffers, kwargs.pop(_KEYWORD), strict=True):
            # The module may also change it in place, which it must not do to an input.
            each.table[each.key] = given.clone()
        return usual(*args, **kwargs), [each.table[each.key] for each in buffers]

    # Dynamic shapes don't work with `**kwargs`, so each keyword gets a parameter.
    own = {name: each for name, each in signature.parameters.items() if each.kind is not each.VAR_KEYWORD}
    added = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in keywords if name not in own)
    vars(forward)["__signature__"] = signature.replace(parameters=[*own.values(), *added])
    with patch.dict(vars(module), forward=forward):
        yield


def store_reassigned(variable: ar.Variable, new: ar.Item) -> None:
    assert isinstance(new, ar.Array)
    shape = [size if fixed == DYNAMIC else fixed for fixed, size in zip(variable.type.shape, new.shape, strict=True)]
    variable.store(ar.with_shape(new, shape, f"the sizes of '{variable.name}' that its first call doesn't change"))
