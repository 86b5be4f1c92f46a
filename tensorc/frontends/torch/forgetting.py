"""Refuses a module whose next call depends on what this one did to its Python objects, which a program forgets.

Many such changes are harmless, as where a table is made at its first use. So the module is called in a row, once
keeping them and once not, and the two ways must lead to the same ops. What goes on changing is replaced by a stand-in
that must not be read, until a call changes nothing else: all later calls are like that one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum
from typing import Any

import torch
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.weak import WeakIdKeyDictionary

from tensorc.frontends.torch.attributes import Attributes, Change
from tensorc.frontends.torch.originals import Originals
from tensorc.frontends.torch.stand_ins import StandIn
from tensorc.ir.diagnostics import Error

CACHE_ADVICE = "keep an initialized cache of StaticLayers in a module of your own, as docs/text-generation.md shows"
_MOST_CALLS = 6


class _Histories(TorchDispatchMode):  # type: ignore[misc]
    """Gives the memory of each tensor a hash of the ops that led to its elements."""

    def __init__(self, originals: Originals) -> None:
        super().__init__()
        self._originals, self._marks = originals, WeakIdKeyDictionary()
        self.state: list[torch.Tensor] = []
        """What has been written to, of the tensors that were there from the start."""

    def of(self, value: Any) -> int:
        return hash(repr(pytree.tree_map_only(torch.Tensor, self._of_tensor, value)))

    def _of_tensor(self, x: torch.Tensor) -> Any:
        return self._marks.get(x.untyped_storage(), id(x.untyped_storage())), x.storage_offset(), x.shape, x.stride()

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        is_literal = op is torch.ops.aten.lift_fresh.default
        mark = self.of((op, args[0].tolist() if is_literal else args, kwargs))
        written = self._originals.note(op, args, kwargs or {})
        self.state += (x for x in written if x.untyped_storage() not in self._marks)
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
    calls = [
        pytree.tree_map_only(torch.Tensor, lambda x: x.detach().clone(), (args, kwargs)) for _ in range(_MOST_CALLS)
    ]
    try:
        kept = _remembering(module, calls)
        is_harmless = kept is not None and kept == _forgetting(module, calls[: len(kept)])
    except Exception:  # The module's code may raise anything, and then nothing shows the changes to be harmless.
        is_harmless = False
    if not is_harmless:
        paths = ", ".join(each.path for each in changes[:3]) + f" and {len(changes) - 3} more" * (len(changes) > 3)
        advice = f"Make it a buffer, with register_buffer in __init__. For a Transformers model, {CACHE_ADVICE}"
        raise Error(f"the module sets {paths}, which a program can't keep, and a later call may depend on. {advice}")


def _remembering(module: torch.nn.Module, calls: Sequence[Any]) -> list[int] | None:
    """The histories of the calls up to one that all later ones are like, if there is one and it reads no stand-in."""
    found, stand_ins = list[int](), list[StandIn]()
    with _trying(module) as histories:
        for inputs in calls:
            before = Attributes(module)
            found.append(_call(module, inputs, before, histories))
            if any(each.was_read for each in stand_ins):
                return None
            changes = [each for each in before.changes() if not each.replaces_buffer]
            if len(found) > 1:
                stand_ins += (new for each in changes if (new := _hide(each, before)) is not None)
                if all(_stays_hidden(each) for each in changes):
                    return found
    return None


def _hide(change: Change, before: Attributes) -> StandIn | None:
    """Puts a stand-in where the change is. `is` and `isinstance` can't be watched, so what they may tell stays."""
    items, kind = change.holder.items, type(change.new)
    if change.changes_length:
        before.replace(items, stand_in := StandIn(type(items)))
    elif _stays_hidden(change) or (type(change.old) is kind and not issubclass(kind, (bool, Enum))):
        items[change.key] = stand_in = StandIn(change.new.kind if kind is StandIn else kind)
    else:
        return None
    return stand_in


def _stays_hidden(change: Change) -> bool:
    return type(change.old) is StandIn and type(change.new) in (StandIn, change.old.kind)


def _forgetting(module: torch.nn.Module, calls: Sequence[Any]) -> list[int]:
    """The histories of the calls as a program would make them."""
    found = []
    with _trying(module) as histories:
        for inputs in calls:
            found.append(_call(module, inputs, before := Attributes(module), histories))
            before.restore(keeps_buffers=True)
    return found


def _call(module: torch.nn.Module, inputs: Any, before: Attributes, histories: _Histories) -> int:
    """The history of its results, and of the tensors that a program keeps."""
    results = module(*inputs[0], **inputs[1])
    buffers = [each.new for each in before.changes() if each.replaces_buffer]
    return histories.of((pytree.tree_leaves(results), buffers, histories.state))


@contextmanager
def _trying(module: torch.nn.Module) -> Iterator[_Histories]:
    """Leaves the module as it was."""
    start, originals = Attributes(module), Originals()
    try:
        with torch.no_grad(), torch.random.fork_rng(devices=[]), _Histories(originals) as histories:
            yield histories
    finally:
        start.restore()
        originals.restore()
