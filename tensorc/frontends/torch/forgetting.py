"""Refuses a module whose next call depends on what this one did to its Python objects, which a program forgets.

Many such changes are harmless, as where a table is made at its first use. So the module is run twice in a row, once
keeping them and once not, and the two ways must lead to the same ops.
"""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.weak import WeakIdKeyDictionary

from tensorc.frontends.torch.attributes import Attributes, Change
from tensorc.frontends.torch.originals import Originals
from tensorc.ir.diagnostics import Error

CACHE_ADVICE = "keep an initialized cache of StaticLayers in a module of your own, as docs/text-generation.md shows"


class _Histories(TorchDispatchMode):  # type: ignore[misc]
    """Gives the memory of each tensor a hash of the ops that led to its elements."""

    def __init__(self, originals: Originals) -> None:
        super().__init__()
        self._originals, self._marks = originals, WeakIdKeyDictionary()

    def of(self, value: Any) -> int:
        return hash(repr(pytree.tree_map_only(torch.Tensor, self._of_tensor, value)))

    def _of_tensor(self, x: torch.Tensor) -> Any:
        return self._marks.get(x.untyped_storage(), id(x.untyped_storage())), x.storage_offset(), x.shape, x.stride()

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        is_literal = op is torch.ops.aten.lift_fresh.default
        mark = self.of((op, args[0].tolist() if is_literal else args, kwargs))
        written = self._originals.note(op, args, kwargs or {})
        result = op(*args, **kwargs or {})
        viewed = [] if is_literal else [x.untyped_storage() for x in _tensors((args, kwargs))]
        made = [x for x in _tensors(result) if not any(x.untyped_storage() is each for each in viewed)]
        for position, x in enumerate([*written, *made]):
            self._marks[x.untyped_storage()] = mark, position
        return result


def _tensors(value: Any) -> list[torch.Tensor]:
    return [leaf for leaf in pytree.tree_leaves(value) if isinstance(leaf, torch.Tensor)]


def require_forgettable(
    module: torch.nn.Module, args: Sequence[Any], kwargs: Mapping[str, Any], changes: Sequence[Change]
) -> None:
    """`changes` are those that tracing saw."""
    calls = [pytree.tree_map_only(torch.Tensor, lambda x: x.detach().clone(), (args, kwargs)) for _ in range(2)]
    try:
        kept, again = _second_call(module, calls, forgets=False)
        is_harmless = kept == _second_call(module, calls, forgets=True)[0]
    except Exception:  # The module's code may raise anything, and then nothing shows the changes to be harmless.
        is_harmless = False
    if not is_harmless:
        advice = f"Make it a buffer, with register_buffer in __init__. For a Transformers model, {CACHE_ADVICE}"
        raise Error(f"{_lost(changes)}, and the next call depends on that. {advice}")
    if counting := [each for each in again if not isinstance(each.old, torch.Tensor)]:
        warnings.warn(
            f"{_lost(counting)}. Every call will act as the first; if that matters, make it a buffer", stacklevel=2
        )


def _lost(changes: Sequence[Change]) -> str:
    paths = ", ".join(each.path for each in changes[:3]) + f" and {len(changes) - 3} more" * (len(changes) > 3)
    return f"the module sets {paths}, which a program can't keep"


def _second_call(module: torch.nn.Module, calls: Sequence[Any], *, forgets: bool) -> tuple[int, list[Change]]:
    """The history of its results and of the buffers, and what it changed."""
    start, originals = Attributes(module), Originals()
    (first, first_named), (second, second_named) = calls
    try:
        with torch.no_grad(), torch.random.fork_rng(devices=[]), _Histories(originals) as histories:
            module(*first, **first_named)
            if forgets:
                start.restore(keeps_buffers=True)
            between = Attributes(module)
            results = module(*second, **second_named)
            buffers = [each.new for each in between.changes() if each.replaces_buffer]
            return histories.of((pytree.tree_leaves(results), buffers)), between.changes()
    finally:
        start.restore()
        originals.restore()
