"""Inputs that take their values from the last call's outputs."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Mapping, Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.choices import StatePairs
from tensorc.frontends.onnx.nodes import Value


def matched_pairs(state: StatePairs, inputs: Sequence[str], outputs: Collection[str]) -> dict[str, str]:
    """A `*` in both names of a pair stands for any one text."""
    pairs: dict[str, str] = {}
    for given, taken in state.items():
        is_pattern = given not in inputs and given.count("*") == taken.count("*") == 1
        if not is_pattern:
            found = {given: taken} if given in inputs else {}
        else:
            pattern = re.compile("(.*)".join(map(re.escape, given.split("*"))), re.DOTALL)
            found = {match[0]: taken.replace("*", match[1]) for match in map(pattern.fullmatch, inputs) if match}
        if not is_pattern and any("*" in name for name in {given, taken} - {*inputs, *outputs}):
            raise ar.BuildError(f"the state pairs '{given}' with '{taken}', but a pattern needs one * in each name")
        if not found:
            raise ar.BuildError(f"the state names the input '{given}', but {_nearest(given, inputs, 'inputs')}")
        if missing := [name for name in found.values() if name not in outputs]:
            problem = _nearest(missing[0], outputs, "outputs")
            raise ar.BuildError(f"the state names the output '{missing[0]}', but {problem}")
        for name, output in found.items():
            if (first := pairs.setdefault(name, output)) != output:
                raise ar.BuildError(f"the state pairs the input '{name}' with both '{first}' and '{output}'")
    return pairs


def _nearest(name: str, names: Collection[str], kind: str) -> str:
    close = difflib.get_close_matches(name, list(names), n=4, cutoff=0)
    return f"the model has none of that name; its nearest {kind} are {', '.join(close)}" if close else "there is none"


class StateInput:
    """It starts as zeros. A dynamic size is that of a given input with the same name for it, or else starts as 0."""

    def __init__(
        self,
        graph: ar.Graph,
        name: str,
        dtype: ar.DType,
        shape: Sequence[int | str | None],
        known: Mapping[str, ar.Dim],
    ) -> None:
        self._name, self._shape = name, shape
        given = {axis: known[size] for axis, size in enumerate(shape) if isinstance(size, str) and size in known}
        message = f"the sizes of the state '{name}' and of the inputs must be equal; reset the program to change them"
        self._carried = ar.Carried(graph, ar.Variable.of_zeros(f"state.{name}", shape, dtype), given, message)
        self.array = self._carried.array
        for label, size in zip(shape, self.array.shape, strict=True):
            if isinstance(label, str) and label not in known and isinstance(size, ar.Scalar):
                graph.named_sizes.setdefault(label, []).append(size.value)

    def store(self, output: str, new: Value) -> None:
        old = self.array
        if not isinstance(new, ar.Array) or (new.dtype, new.rank) != (old.dtype, old.rank):
            found = new if isinstance(new, ar.Array) else "no tensor"
            raise ar.BuildError(f"the output '{output}' is {found}, so it can't be the input '{self._name}', {old}")
        shape = [fixed if isinstance(fixed, int) else size for fixed, size in zip(self._shape, new.shape, strict=True)]
        what = f"the sizes of the input '{self._name}' and of the output '{output}'"
        self._carried.replace(ar.with_shape(new, shape, what))
