"""The points at which a run can be watched or steered. A plain run has this `Watch`, which only lets it print.

Most kernels see only their operands, so the watch of the running call is found through a context variable.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol

from tensorc.convention.dtypes import Array
from tensorc.interpreter.printing import Printed, write_output
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import Type

if TYPE_CHECKING:
    from tensorc.interpreter.rounding import Rounding

ELEMENTS_A_STEP = 2000
"""Running an op is a step, and so is working on this many elements of an array, which takes about as long."""


class ThreadRaces(Enum):
    """What a run does about the threads of a GPU that race, or that don't all reach a barrier."""

    IGNORE = auto()
    """They run in lockstep, which gives the values that were meant even where barriers are missing."""
    RECORD = auto()
    """The same, but the watch keeps the first such fault."""
    REPORT = auto()
    """The first such fault ends the run."""


class AccessLog(Protocol):
    def reading(self, array: Array, key: Any) -> None: ...

    def writing(self, array: Array, key: Any, elements: Any) -> None: ...


class Watch:
    rounding: Rounding | None = None
    """Moves each result that may be rounded in more than one way. Blocks are prepared either with one or without."""

    thread_races = ThreadRaces.IGNORE
    hazards: AccessLog | None = None
    """Looks for races among the threads that are running."""

    is_foreign = False
    """Whether another compiler made the program, and so may count on what every target of MLIR does."""

    stands_in = False
    """Whether `stand_in` gives a meaning to functions without a body and to unknown ops."""

    def stand_in(self, name: str, values: Sequence[Value], operands: Sequence[Any], types: Sequence[Type]) -> list[Any]:
        raise NotImplementedError

    def assume(self, holds: Callable[[], Any], failure: str) -> None:
        """Something that an op's result is undefined without, and that compiled code doesn't check."""

    def doubt(self, holds: Callable[[], Any], deed: str) -> None:
        """Something that MLIR's docs ask of an op, though its own passes make ops without it, which run as meant."""

    def thread_fault(self, op: Op, message: str, *, in_global_memory: bool = False) -> None:
        """Called at a race among threads, or at a barrier that only some reach."""

    def address(self, start: int, memory: Array) -> int:
        """The number that a program gets for an address in `memory`."""
        return start

    def print(self, pieces: Printed) -> None:
        write_output(pieces)

    def dispatching(self, op: Op, operands: Sequence[Any]) -> None:
        """Called ahead of each `flow.dispatch`."""

    def spend(self, steps: int) -> None:
        """Called ahead of the work."""

    def paced(self, positions: range) -> Iterable[int]:
        """The positions of a sequential loop."""
        return positions

    def parallel(self, ranges: Sequence[range], shared: Callable[[], list[Array]]) -> Iterable[tuple[int, ...]]:
        """The points of a parallel loop, all of which can write to the `shared` arrays."""
        return itertools.product(*ranges)

    def undefined(self, op: Op, zeros: Array, type: Type) -> Array:
        """The contents of a new array that `op` leaves undefined."""
        return zeros

    def freed(self, op: Op, buffer: Array) -> None:
        """Called where a buffer's life ends."""

    def writing(self, array: Array, key: Any) -> None:
        """Called ahead of a write to `array[key]`."""

    def leaves_gaps(self) -> bool:
        """Whether an argument's dynamic strides and offset are larger than they need be, as MLIR's callers may pass."""
        return False

    def read_only(self, array: Array, name: str) -> Array:
        """An array that the program has promised not to write."""
        return array

    def name_of_read_only(self, array: Array) -> str:
        return "read-only memory"


_ACTIVE = ContextVar("watch", default=Watch())  # noqa: B039
active_watch = _ACTIVE.get


@contextmanager
def watched_by(watch: Watch) -> Iterator[None]:
    token = _ACTIVE.set(watch)
    try:
        yield
    finally:
        _ACTIVE.reset(token)
