"""Inputs and results by their names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from tensorc.convention.signature import Signature
from tensorc.ir.diagnostics import Error


class NamedResults(tuple[Any, ...]):
    """The results of a function that names them: a tuple that also takes a name as its index."""

    names: tuple[str | None, ...]

    def __new__(cls, values: Sequence[Any], names: Sequence[str | None] = ()) -> Self:
        results = super().__new__(cls, values)
        results.names = tuple(names)
        return results

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self.names:
            raise Error(f"there is no result '{key}'; the results are {', '.join(self.keys())}")
        return super().__getitem__(self.names.index(key))

    def keys(self) -> list[str]:
        """This lets `dict` take the results."""
        return [name for name in self.names if name]


def ordered_inputs(signature: Signature, inputs: Sequence[Any], named: Mapping[str, Any]) -> tuple[Any, ...]:
    """Puts the inputs that come by name after those that come in order. A last input may be a dict of the former."""
    pairs = list(named.items())
    if inputs and isinstance(inputs[-1], Mapping):
        inputs, pairs = inputs[:-1], [*inputs[-1].items(), *pairs]
    if not pairs:
        return tuple(inputs)
    names = [parameter.name for parameter in signature.arguments]
    placed = dict(enumerate(inputs))
    for name, value in pairs:
        if name is None or name not in names:
            known = f"its inputs are {', '.join(filter(None, names))}" if any(names) else "its inputs have no names"
            raise Error(f"@{signature.name} has no input '{name}'; {known}")
        if names.index(name) in placed:
            raise Error(f"the input '{name}' of @{signature.name} is given twice")
        placed[names.index(name)] = value
    if missing := [name or f"argument {index}" for index, name in enumerate(names) if index not in placed]:
        raise Error(f"@{signature.name} also needs {', '.join(missing)}")
    return tuple(placed[index] for index in range(len(placed)))
