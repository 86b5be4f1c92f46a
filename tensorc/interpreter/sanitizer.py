"""A watch that stops a run at a race, at a write to what is read-only and at a limit on its steps.

It also makes the choices that a program must not depend on: what undefined memory holds, and the order of the
iterations of a parallel loop. A result depends on them exactly if it changes with them, so runs under different
`Choices` find that out, through any op and any view, and never for a value that is computed and then thrown away.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np
from numpy.lib.array_utils import byte_bounds

from tensorc.convention.dtypes import Array, to_memory
from tensorc.interpreter.buffers import address_of, buffer_of
from tensorc.interpreter.printing import Printed
from tensorc.interpreter.races import Race, Writers
from tensorc.interpreter.registry import Trap
from tensorc.interpreter.rounding import Rounding
from tensorc.interpreter.transcripts import Transcript
from tensorc.interpreter.watch import ThreadRaces, Watch
from tensorc.ir.diagnostics import DiagnosticError, Error
from tensorc.ir.operation import Op
from tensorc.ir.types import Type

T = TypeVar("T")

_PACING_ITERATIONS = 2
_ADDRESS_SPACING = 2**40


class Choices(NamedTuple):
    byte: int | None = 0
    """What each byte of undefined memory holds. None stands for random ones."""
    backwards: bool = False
    """Whether parallel loops run from their last iteration to their first."""
    only: Collection[Op] | None = None
    """The ops that this applies to. The others choose as a plain run does."""

    def apply_to(self, op: Op) -> bool:
        return self.only is None or op in self.only


PLAIN = Choices()
UNUSUAL = (Choices(0xFF), Choices(0x7F, backwards=True), Choices(0xF8), Choices(None, backwards=True))
"""As floats the bytes are NaN, huge and hugely negative, and as integers -1, huge and an even negative number."""


class GlobalRace(DiagnosticError):
    """A race among threads on other memory than the workgroup's."""


class OutOfStepsError(Error):
    """A run needs more steps than it may take."""


class Sanitizer(Watch):
    """Watches one run."""

    def __init__(
        self,
        choices: Choices = PLAIN,
        limit: float = math.inf,
        rounding: Rounding | None = None,
        thread_races: ThreadRaces = ThreadRaces.IGNORE,
    ) -> None:
        self.rounding, self.steps, self.thread_races = rounding, 0, thread_races
        self.thread_race: DiagnosticError | None = None
        """The first race among threads or divergent barrier, where those are recorded."""
        self.choosers: dict[Op, None] = {}
        """The ops that have given undefined contents, in order."""
        self.has_parallel_memory = False
        """Whether a parallel loop has run whose iterations could see each other's writes."""
        self.transcript = Transcript()
        self.echoes = False
        """Whether what the run prints also goes to the standard output."""
        self._choices, self._limit = choices, limit
        self._addressed: dict[int, tuple[int, Array]] = {}
        self._freed: WeakValueDictionary[int, Array] = WeakValueDictionary()
        """By address. An entry goes with the last view of its memory, after which the address may be used again."""
        self._loops: list[Writers] = []
        self._read_only: dict[str, Array] = {}

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            raise self._out_of_steps()

    def _out_of_steps(self) -> OutOfStepsError:
        return OutOfStepsError(f"it takes more than {self._limit} steps")

    def paced(self, positions: range) -> Iterable[int]:
        return positions if self._limit == math.inf else self._paced(positions, _length(positions))

    def _paced(self, items: Iterable[T], count: int) -> Iterator[T]:
        """Gives up after a few iterations if, at their pace, the rest would take twice the limit."""
        remaining, start = iter(items), self.steps
        yield from itertools.islice(remaining, _PACING_ITERATIONS)
        if max(self.steps - start, 1) * count > 2 * _PACING_ITERATIONS * self._limit:
            raise self._out_of_steps()
        yield from remaining

    def parallel(self, ranges: Sequence[range], shared: Callable[[], list[Array]]) -> Iterator[tuple[int, ...]]:
        count = math.prod(map(_length, ranges))
        if count > self._limit:
            raise self._out_of_steps()
        ordered = [span[::-1] for span in ranges] if self._choices.backwards else ranges
        self.has_parallel_memory |= count > 1
        self._loops.append(writers := Writers(shared() if count > 1 else ()))
        for point in self._paced(itertools.product(*ordered), count) if count else ():
            writers.begin(point)
            yield point
        self._loops.pop()

    def assume(self, holds: Callable[[], Any], failure: str) -> None:
        if not holds():
            raise Trap(failure)

    def thread_fault(self, op: Op, message: str, *, in_global_memory: bool = False) -> None:
        if self.thread_races is ThreadRaces.REPORT:
            raise Race(message)
        fault = op.error(message)
        self.thread_race = self.thread_race or (GlobalRace(fault.diagnostics) if in_global_memory else fault)

    def address(self, start: int, memory: Array) -> int:
        """It is the same in every run. The memory is kept, so that no later buffer takes its place."""
        low = byte_bounds(memory)[0]
        number, _ = self._addressed.setdefault(low, (len(self._addressed) + 1, memory))
        return number * _ADDRESS_SPACING + start - low

    def print(self, pieces: Printed) -> None:
        self.transcript.add(pieces)
        if self.echoes:
            super().print(pieces)

    def writing(self, array: Array, key: Any) -> None:
        for writers in self._loops:
            writers.record(array, key)

    def undefined(self, op: Op, zeros: Array, type: Type) -> Array:
        self.choosers[op] = None
        byte = self._choices.byte
        if byte == 0 or not zeros.size or not self._choices.apply_to(op):
            return zeros
        if byte is None:
            data = np.random.default_rng(self.steps).integers(0, 256, zeros.nbytes, np.uint8)
        else:
            data = np.full(zeros.nbytes, byte, np.uint8)
        if type.element.width < 8:
            data &= (1 << type.element.width) - 1
        return to_memory(data.view(zeros.dtype).reshape(zeros.shape), type)

    def freed(self, op: Op, buffer: Array) -> None:
        type = op.operands[0].type
        # Each thread of a workgroup may free the memory that they share.
        if buffer.size and not getattr(type, "space", None):
            if (start := address_of(buffer)) in self._freed:
                raise Trap("frees a buffer that has been freed already")
            self._freed[start] = buffer_of(buffer).memory
        if buffer.flags.writeable:
            buffer[...] = self.undefined(op, buffer, type)

    def leaves_gaps(self) -> bool:
        return self.is_foreign and self._choices.backwards

    def read_only(self, array: Array, name: str) -> Array:
        view = self._read_only[name] = array.view()
        view.flags.writeable = False
        return view

    def name_of_read_only(self, array: Array) -> str:
        names = (name for name, whole in self._read_only.items() if np.may_share_memory(array, whole))
        return next((f"{name}, which is read-only" for name in names), super().name_of_read_only(array))


def _length(span: range) -> int:
    """`len` fails beyond 63 bits."""
    return max(0, -((span.start - span.stop) // span.step))
