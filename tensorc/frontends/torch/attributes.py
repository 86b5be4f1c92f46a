"""What a module's Python objects hold, so that a call's changes to them can be found and undone."""

from __future__ import annotations

import logging
import types
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np
import torch

_OPAQUE = (torch.Tensor, type, types.ModuleType, types.FunctionType, types.MethodType, logging.Logger, torch.fx.Graph)
_NOT_STATE = ("_flat_weights", "_flat_weight_refs")
"""A recurrent layer's lists of its parameters, which it renews as they are traced."""
_TABLES = ("_modules", "_parameters", "_buffers")
_ABSENT = object()


class Change(NamedTuple):
    path: str
    old: Any
    new: Any
    holder: _Holder
    key: Any

    @property
    def replaces_buffer(self) -> bool:
        return self.holder.has_buffers and isinstance(self.old, torch.Tensor) and isinstance(self.new, torch.Tensor)

    @property
    def changes_length(self) -> bool:
        """Of a list or a set."""
        return isinstance(self.holder.items, (list, deque, set)) and (self.old is _ABSENT or self.new is _ABSENT)


class _Slots:
    """An object's `__slots__`, by their names."""

    def __init__(self, owner: Any) -> None:
        classes = (vars(each) for each in type(owner).__mro__ if "__slots__" in vars(each))
        members = (pair for each in classes for pair in each.items())
        self._owner, self._members = owner, {n: m for n, m in members if isinstance(m, types.MemberDescriptorType)}

    def as_dict(self) -> dict[str, Any]:
        found = {}
        for name, member in self._members.items():
            with suppress(AttributeError):
                found[name] = member.__get__(self._owner)
        return found

    def __setitem__(self, name: str, value: Any) -> None:
        self._members[name].__set__(self._owner, value)

    def __delitem__(self, name: str) -> None:
        self._members[name].__delete__(self._owner)


class _Holder(NamedTuple):
    """A container, a NumPy array or an object's attributes, and a copy of that. `form` spells the path of an item."""

    form: str
    items: Any
    copy: dict[Any, Any]
    has_buffers: bool


class Attributes:
    """All that can be reached from a module, as it is now. The elements of tensors are no part of it."""

    def __init__(self, module: torch.nn.Module) -> None:
        self._holders: list[_Holder] = []
        seen, pending = {id(module)}, deque([("self", module)])
        while pending:
            for path, value in self._entered(*pending.popleft()):
                if id(value) not in seen and not isinstance(value, (*_OPAQUE, int, float, str, types.NoneType)):
                    seen.add(id(value))
                    pending.append((path, value))

    def _entered(self, path: str, value: Any) -> Iterator[tuple[str, Any]]:
        stem = path.replace("{", "{{").replace("}", "}}")
        groups: list[tuple[str, Any]] = []
        groups += [(stem + "[{!r}]", value)] if isinstance(value, (dict, list, tuple, deque, set)) else []
        groups += [(stem, value)] if isinstance(value, np.ndarray) and value.flags.writeable else []
        groups += [(stem + ".{}", _Slots(value))] if hasattr(type(value), "__slots__") else []
        if isinstance(own := getattr(value, "__dict__", None), dict):
            tables = [own.get(name) for name in _TABLES] if isinstance(value, torch.nn.Module) else []
            groups += [(stem + ".{}", items) for items in (own, *tables) if isinstance(items, dict)]
        for form, items in groups:
            has_buffers = isinstance(value, torch.nn.Module) and items is value._buffers
            self._holders.append(holder := _Holder(form, items, _as_dict(items), has_buffers))
            if not isinstance(items, np.ndarray):
                yield from ((form.format(key), item) for key, item in holder.copy.items() if _may_be_state(key))

    def changes(self) -> list[Change]:
        found = []
        for holder in self._holders:
            now = _as_dict(holder.items)
            for key in filter(_may_be_state, holder.copy | now):
                old, new = holder.copy.get(key, _ABSENT), now.get(key, _ABSENT)
                is_array = isinstance(holder.items, np.ndarray)
                if not (old.tobytes() == new.tobytes() if is_array else _is_same(old, new)):
                    found.append(Change(holder.form.format(key), old, new, holder, key))
        return found

    def replace(self, old: Any, new: Any) -> None:
        """Wherever it was held."""
        for holder in self._holders:
            for key in (key for key, item in holder.copy.items() if item is old):
                holder.items[key] = new

    def restore(self, *, keeps_buffers: bool = False) -> None:
        for change in self.changes():
            items = change.holder.items
            if keeps_buffers and change.replaces_buffer:
                continue
            if isinstance(items, np.ndarray):
                items[...] = change.old
            elif not isinstance(items, (dict, _Slots)):
                items.clear()
                (items.update if isinstance(items, set) else items.extend)(change.holder.copy.values())
            elif change.old is _ABSENT:
                del items[change.key]
            else:
                items[change.key] = change.old


@contextmanager
def noting_changes(module: torch.nn.Module) -> Iterator[list[Change]]:
    """Those of a call in here. `torch.export` undoes some, and makes others, before and after its call."""
    changes: list[Change] = []
    starts: list[Attributes] = []
    with (
        module.register_forward_pre_hook(lambda *_: starts.append(Attributes(module)), prepend=True),
        module.register_forward_hook(lambda *_: changes.extend(starts.pop().changes())),
    ):
        yield changes


def _is_same(old: Any, new: Any) -> bool:
    if old is new or type(old) is not type(new):
        return old is new
    if isinstance(old, tuple):
        return len(old) == len(new) and all(map(_is_same, old, new))
    return type(old) in (int, float, str, torch.device) and bool(old == new)


def _as_dict(items: Any) -> dict[Any, Any]:
    """A subclass of dict may load its items as they are asked for, so it isn't asked."""
    if isinstance(items, np.ndarray):
        return {...: items.copy()}
    if isinstance(items, _Slots):
        return items.as_dict()
    return dict(dict.items(items) if isinstance(items, dict) else enumerate(items))


def _may_be_state(key: Any) -> bool:
    return not isinstance(key, str) or key not in (*_TABLES, *_NOT_STATE)
