"""Gives each value on the command line to its input or output: by its name in a `.npz` file, or else in order."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.cli.array_files import StoredArray, is_array_file, load_arrays
from tensorc.cli.models import split_name
from tensorc.cli.values import parse_value
from tensorc.convention.dtypes import caller_dtype, from_memory, to_memory
from tensorc.convention.names import ordered_inputs
from tensorc.convention.outputs import Output
from tensorc.convention.ports import NARROW_WIDTHS
from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import Error
from tensorc.ir.types import Type, is_integer

IGNORED = "(ignored)"


def read_inputs(texts: Sequence[str], signature: Signature) -> list[Any]:
    names = [parameter.name for parameter in signature.arguments]
    places = _Places("input", names, [parameter.type for parameter in signature.arguments])
    pairs = [split_name(text, places.positions) for text in texts]
    for name, text in pairs:
        if name is None:
            places.read(text)
    in_order: list[Any] = []
    while len(in_order) in places.values:
        in_order.append(places.values.pop(len(in_order)))
    named = {str(names[position]): value for position, value in places.values.items()}
    for name, text in pairs:
        if name in named:
            raise Error(f"the input '{name}' of @{signature.name} is given twice")
        if name is not None:
            named[name] = places.value_for(name, text, places.positions.get(name, len(names)))
    return _with_types(ordered_inputs(signature, in_order, named), [port.type for port in signature.arguments])


def read_expected(texts: Sequence[str], outputs: Sequence[Output]) -> list[Any]:
    """None for one that is ignored."""
    places = _Places("output", [output.name for output in outputs], [output.type for output in outputs])
    for text in texts:
        places.read(text)
    values = [value for _, value in sorted(places.values.items())]
    return _with_types(values, [output.type for output in outputs]) if len(values) == len(outputs) else values


def read_constants(texts: Sequence[str]) -> list[Any]:
    places = _Places("push constant", [], [])
    for text in texts:
        places.read(text)
    return list(places.values.values())


class _Places:
    """The values of one option. `+x.npy` goes on where the last value from that file ended."""

    def __init__(self, role: str, names: Sequence[str | None], types: Sequence[Type | None]) -> None:
        self.values: dict[int, Any] = {}
        self.positions = {name: position for position, name in reversed(list(enumerate(names))) if name}
        self._role, self._names, self._types = role, names, types
        self._next = 0
        self._unread: dict[str, list[StoredArray]] = {}

    def read(self, text: str) -> None:
        if text[:1] != "*":
            position = self._next_free()
            name = self._names[position] if position < len(self._names) else None
            self.values[position] = self.value_for(name, text, position)
            return
        stored = self._left_in(text)
        for name, array in stored:
            if name is None:
                continue
            if name not in self.positions:
                known = ", ".join(filter(None, self._names))
                raise Error(f"'{text[1:]}' has an array '{name}', but the {self._role}s are named {known}")
            if self.values.setdefault(self.positions[name], array) is not array:
                raise Error(f"the {self._role} '{name}' is given twice, since '{text[1:]}' has it too")
        for name, array in stored:
            if name is None:
                self.values[self._next_free()] = array
        stored.clear()

    def value_for(self, wanted: str | None, text: str, position: int) -> Any:
        type = self._types[position] if position < len(self._types) else None
        if not (text[:1] in ("@", "*") or (text[:1] == "+" and is_array_file(text[1:]))):
            return None if text == IGNORED else parse_value(text, is_array=bool(type and type.rank))
        stored = self._left_in(text)
        names = [entry.name for entry in stored]
        if wanted not in names and None not in names:
            what = f"the {self._role} '{wanted}'" if wanted else f"an {self._role} with no name"
            raise Error(f"'{text[1:]}' has no array for {what}; it has {', '.join(map(str, names))}")
        return stored.pop(names.index(wanted if wanted in names else None)).array

    def _next_free(self) -> int:
        while self._next in self.values:
            self._next += 1
        return self._next

    def _left_in(self, text: str) -> list[StoredArray]:
        file = text[1:]
        key = os.path.realpath(file)
        if text[0] == "@" or key not in self._unread:
            stored = load_arrays(file)
            # Names mean nothing to a function that has none, and a lone array can't be out of order.
            if not self.positions or (len(stored) == 1 and stored[0].name not in self.positions):
                stored = [entry._replace(name=None) for entry in stored]
            self._unread[key] = stored
        if not self._unread[key]:
            raise Error(f"'{file}' has no array left to read")
        return self._unread[key]


def _with_types(values: Sequence[Any], types: Sequence[Type | None]) -> list[Any]:
    pairs = zip(values, types, strict=False)
    return [
        *(_with_type(value, type) if type and type.width else value for value, type in pairs),
        *values[len(types) :],
    ]


def _with_type(value: Any, type: Type) -> Any:
    """A .npy file can't name the dtypes of ml_dtypes, so it holds those as raw elements."""
    if not (isinstance(value, np.ndarray) and value.dtype.type is np.void):
        return value
    dtype = caller_dtype(type)
    is_unnameable = dtype.type.__module__ != "numpy" or (is_integer(type) and type.width in NARROW_WIDTHS)
    if not is_unnameable or value.itemsize != dtype.itemsize:
        raise Error(
            f"a file holds raw elements ({value.dtype.str}), as np.save writes the types of ml_dtypes, "
            f"but {type} needs {dtype}; convert the array with astype before saving it"
        )
    return from_memory(to_memory(value, type), type)
