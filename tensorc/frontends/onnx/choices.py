"""What a user may decide about an ONNX model's inputs and outputs as it is imported."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field

from tensorc.ir.diagnostics import Error

FixedSizes = Mapping[str, int]
"""Values for a model's dynamic sizes, by their names."""
StatePairs = Mapping[str, str]
"""For some inputs, the output that is the next call's value."""


@dataclass(frozen=True)
class Choices:
    sizes: FixedSizes = field(default_factory=dict)
    state: StatePairs = field(default_factory=dict)

    @staticmethod
    def checked(sizes: FixedSizes | None, state: StatePairs | None) -> Choices:
        return Choices(_checked_sizes(sizes or {}), _checked_state(state or {}))

    def refuse(self, source: str) -> None:
        """For a source that is no ONNX model."""
        if self.sizes:
            raise Error(f"sizes can be fixed by name only in an ONNX model, and {source} is not one")
        if self.state:
            raise Error(f"inputs can be made state only in an ONNX model, and {source} is not one")


NO_CHOICES = Choices()


def _checked_sizes(sizes: FixedSizes) -> FixedSizes:
    if not isinstance(sizes, Mapping):
        raise Error(f"the sizes are a {type(sizes).__name__}, but must be a dict such as {{'batch_size': 1}}")
    for name, size in sizes.items():
        if isinstance(size, bool) or not hasattr(size, "__index__") or not 0 <= size < 1 << 63:
            raise Error(f"the size '{name}' is {size!r}, but must be an integer from 0 to 2**63 - 1")
    return {str(name): operator.index(size) for name, size in sizes.items()}


def _checked_state(state: StatePairs) -> StatePairs:
    if not isinstance(state, Mapping) or not all(isinstance(name, str) for pair in state.items() for name in pair):
        raise Error(f"the state is {state!r}, but must be a dict of inputs and outputs, such as {{'past': 'present'}}")
    return dict(state)
