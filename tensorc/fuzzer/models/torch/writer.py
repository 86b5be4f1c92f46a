"""Writes the lines of a random module's `forward`. Whatever eager runs is valid, so steps may guess."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.models.drafts import Draft, Size, Steps, Tensor, UnfitError, is_fixed, need, tensors_of
from tensorc.fuzzer.models.numbers import BOOL, FLOATS, I8, I16, I32, I64, U8
from tensorc.fuzzer.models.torch.source import module_of, module_text, opinion, tensors

step = Steps["Writer"]()
"""By the function that a step calls: `add` is `torch.add`, `F.relu` is functional, and `.view` is a method."""
DETOURS: list[Callable[[Writer, Tensor, float], Tensor]] = []
"""Each takes the tensor that must come out, and the chance that what it starts from is a constant."""

INTEGERS = (I64, I64, I32, I16, I8, U8)
REALS = (*FLOATS, *FLOATS, *INTEGERS, BOOL)


class Writer(Draft):
    def __init__(self, seed: int) -> None:
        super().__init__(f"torch {seed}")
        self.lines: list[str] = []
        self.transposed: list[int] = []
        self._known: list[Tensor] = []

    def begin(self) -> None:
        """Every step can follow any other."""

    def constant(self, array: Array) -> Tensor:
        self.constants.append(Tensor(f"self.{self.name('c')}", [np.asarray(array)] * self.calls))
        return self.constants[-1]

    def input(self, arrays: Sequence[Array], *, may_be_dynamic: bool = True) -> Tensor:
        self.transposed += [len(self.inputs)] * (arrays[0].ndim > 1 and self.chance(0.1))
        return super().input(arrays, may_be_dynamic=may_be_dynamic)

    def detour(self, arrays: Sequence[Array], constant: float) -> Tensor:
        return self.pick(DETOURS)(self, Tensor("", arrays), constant)

    def flag(self) -> bool | None:
        return self.pick((None, False, True, True))

    def dim(self, x: Tensor) -> int:
        """A tensor of rank 0 takes the axes 0 and -1."""
        return self.axis(max(x.rank, 1))

    def number(self, dtype: DType | None = None) -> float:
        """A Python number, which for a `dtype` is of its kind."""
        whole, real = self.pick((0, 1, 2, 3, -1, -3, 7, 100)), self.pick((0.1, 0.3, 0.5, -1.5, 2.0, 2.5, -0.0, 1e-3))
        if dtype is None:
            return self.pick((whole, whole, real, real, real, True))
        return real if dtype in FLOATS else bool(whole % 2) if dtype == BOOL else abs(whole) if dtype == U8 else whole

    def spelt(self, value: Any) -> str:
        if isinstance(value, (list, tuple)):
            return f"[{', '.join(map(self.spelt, value))}]"
        if isinstance(value, (np.ndarray, np.integer)):
            return str(int(np.max(value))) if is_fixed(value) else self._computed(value)
        return (
            f"torch.{value}" if isinstance(value, np.dtype) else repr(value) if isinstance(value, str) else str(value)
        )

    def _computed(self, size: Size) -> str:
        """A size that changes between calls comes from another tensor's."""
        sources = [each.tensor for each in self.inputs] + self._known
        for x, axis in self.shuffled((each, at) for each in sources for at in range(each.rank)):
            own, text = x.shape[axis], f"{x}.shape[{axis}]"
            forms = (
                {text: own} | {f"{text} * {n}": own * n for n in (2, 3)} | {f"{text} // {n}": own // n for n in (2, 3)}
            )
            forms |= {f"{text} + {n}": own + n for n in (1, 2)} | {f"{text} - {n}": own - n for n in (1, 2)}
            if found := next((form for form, made in forms.items() if np.all(made == size)), None):
                return found
        need(size >= 0)
        return f"{super().input([np.zeros(each, BOOL) for each in size])}.shape[0]"

    def apply(self, *arguments: Any, **keywords: Any) -> list[Tensor]:
        """Calls the step's function."""
        return self.call(self.op, *arguments, **keywords)

    def call(self, function: str, *arguments: Any, **keywords: Any) -> list[Tensor]:
        """A keyword that is None is left out."""
        listed = [*map(self.spelt, arguments), *(f"{k}={self.spelt(x)}" for k, x in keywords.items() if x is not None)]
        callee = listed.pop(0) + function if function[0] == "." else "torch." * (function[:2] != "F.") + function
        return self.compute(f"{callee}({', '.join(listed)})")

    def compute(self, expression: str, *before: str) -> list[Tensor]:
        """The tensors that an expression gives, after some statements."""
        module = module_of(self.text([expression], before))
        calls = [opinion(module, tensors(self.arrays(call), self.transposed)) for call in range(self.calls)]
        if not (calls := [results for results in calls if results]) or len(calls) < self.calls:
            raise UnfitError
        names = [self.name("y") for _ in calls[0]]
        results = tensors_of(names, calls)
        is_one = len(names) == 1 and not any(word in expression for word in ("split", "chunk", "unbind"))
        self.lines += [*before, f"{', '.join(names)}{',' * (len(names) == 1 and not is_one)} = {expression}"]
        self._known += results
        return results

    def arrays(self, call: int) -> list[Array]:
        return [x.arrays[call] for x, _ in self.inputs]

    def text(self, outputs: Sequence[str], more: Sequence[str] = ()) -> str:
        constants = {x.name: x.arrays[0] for x in self.constants}
        return module_text([x.name for x, _ in self.inputs], constants, [*self.lines, *more], outputs)
