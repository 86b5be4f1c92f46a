"""Stands in for what a module doesn't define: functions without a body, and ops of unknown dialects.

Each use counts as an output, so a pass must keep them, in their order and with the same arguments. Each gives seeded
values, and leaves the memrefs that it gets as they are. Each printed line counts as such a use.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.checking.elements import Flavor, RandomElements
from tensorc.checking.outcomes import Place
from tensorc.convention.dtypes import memory_dtype, to_memory
from tensorc.convention.outputs import Output
from tensorc.interpreter.elements import scalar_of
from tensorc.interpreter.sanitizer import Sanitizer
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, OpaqueType, Type, is_scalar

_SIZE = 4
"""Stands for each dynamic size of a result, and bounds its integers."""


class Recorder(Sanitizer):
    stands_in = True

    def __init__(self, *settings: Any) -> None:
        super().__init__(*settings)
        self.uses: list[str] = []
        self.arguments: dict[Place, Output] = {}
        self.doubtful_deed = ""

    def doubt(self, holds: Callable[[], Any], deed: str) -> None:
        if self.is_foreign and not self.doubtful_deed and not holds():
            self.doubtful_deed = deed

    def finish(self) -> None:
        """Counts what was printed among the uses and their arguments."""
        self.uses += self.transcript.take_lines()
        numbers = enumerate(self.transcript.numbers())
        self.arguments |= {(0, "printed", kind): output for kind, output in numbers if output.array.size}

    def stand_in(self, name: str, values: Sequence[Value], operands: Sequence[Any], types: Sequence[Type]) -> list[Any]:
        self.uses += [*self.transcript.take_lines(), name]
        number = len(self.uses)
        for index, (value, operand) in enumerate(zip(values, operands, strict=True)):
            if operand is not None:
                array = np.array(operand, None if isinstance(value.type, OpaqueType) else memory_dtype(value.type))
                label = f"argument {index} of {name} (call {number} out of the module)"
                self.arguments[0, "external", (number, index)] = Output(label, array, value.type)
        random = RandomElements(number, Flavor.EXACT)
        return [None if isinstance(type, OpaqueType) else _result(random, type) for type in types]


def _result(random: RandomElements, type: Type) -> Any:
    array = to_memory(random.array([_SIZE if size == DYNAMIC else size for size in type.shape], type, _SIZE), type)
    return scalar_of(array, type) if is_scalar(type) else array
