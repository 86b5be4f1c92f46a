"""Ties op classes to their meanings.

A meaning is a function that is called once for each op and gives its kernel. The kernel is then called with the
operands' values, each time that the op runs. It returns the value of a single result, and otherwise a sequence of all
of them (or None for none). `elements.py` says how values are held.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple, TypeVar

from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op

Kernel = Callable[..., Any]
T = TypeVar("T")
Prepare = TypeVar("Prepare", bound=Callable[[Any], Kernel])


class Trap(Exception):
    """A run-time error in a kernel. Its message continues "'dialect.name' op ...", and gets the op's location."""


class RunError(DiagnosticError):
    """An op failed on the values that it got, where any other error says that the interpreter can't run it."""

    def __init__(self, op: Op, error: DiagnosticError) -> None:
        super().__init__(error.diagnostics)
        self.op = op


class Meaning(NamedTuple):
    prepare: Callable[[Any], Kernel]
    takes_frame: bool
    takes_lanes: bool


_MEANINGS: dict[type[Op], Meaning] = {}

BASIC_DIALECTS = ("arith.", "math.", "linalg.", "tensor.")
BASIC_MODULES = ("arith", "arith_floats", "arith_integers", "math", "linalg", "tensor")
"""Evaluating a model's constants seldom needs more, and importing every meaning would slow each compile.

No op of those dialects may have a meaning for subgroups, or one elsewhere that overrides another.
"""


def interprets(*kinds: type[Op], frame: bool = False, lanes: bool = False) -> Callable[[Prepare], Prepare]:
    """Registers the meaning of some op classes, and of those of their subclasses that have none of their own.

    With `frame`, the kernel gets the `Frame` before the operands. `lanes` promises that it also works where each scalar
    operand is an array of scalars, one for each point of an enclosing structured op; those arrays broadcast together.
    """

    def register(prepare: Prepare) -> Prepare:
        for kind in kinds:
            assert kind not in _MEANINGS, f"{kind.__name__} has two meanings"
            _MEANINGS[kind] = Meaning(prepare, frame, lanes)
        _FOUND.clear()
        return prepare

    return register


class SubgroupMeaning(NamedTuple):
    prepare: Callable[[Any], Kernel]
    applies: Callable[[Any], bool]
    size: Callable[[Any], int | None]


_SUBGROUP_MEANINGS: dict[type[Op], SubgroupMeaning] = {}


def interprets_subgroup(
    *kinds: type[Op],
    when: Callable[[Any], bool] = lambda op: True,
    size: Callable[[Any], int | None] = lambda op: None,
) -> Callable[[Prepare], Prepare]:
    """Registers the meaning of ops that all lanes of a subgroup run together.

    The kernel gets each operand that isn't a memref, and gives each result, as an array with the leading axes
    [subgroup, lane]; it must not write to those. A memref is a plain array, for `indexing.load` and `indexing.store`.
    `when` picks the ops that this is for, where the class has an ordinary meaning too. `size` gives the number of
    lanes that an op needs, which is the subgroup size of a function that states none.
    """

    def register(prepare: Prepare) -> Prepare:
        _SUBGROUP_MEANINGS.update(dict.fromkeys(kinds, SubgroupMeaning(prepare, when, size)))
        _FOUND.clear()
        return prepare

    return register


class Role(Enum):
    """What an op has to do with the threads that run it."""

    DATA = auto()
    """Threads with equal operands get equal results, and one may do the work for all."""
    CONTROL = auto()
    """It runs blocks, and only passes values to and from those."""
    OWN = auto()
    """Each thread has its own outcome, even from equal operands."""
    WORKGROUP = auto()
    """Each workgroup has its own outcome."""
    ALLOCATION = auto()
    """Each thread or each workgroup gets its own buffer."""
    ATOMIC = auto()
    """The threads run it one after another, and its accesses never race."""
    COLLECTIVE = auto()
    """The threads run it together, and need each other's values."""
    BARRIER = auto()
    """The threads wait for each other there."""

    @property
    def is_meeting(self) -> bool:
        return self in (Role.COLLECTIVE, Role.BARRIER)


class ThreadedMeaning(NamedTuple):
    prepare: Callable[[Any], Kernel | None]
    role: Role


_THREADED_MEANINGS: dict[type[Op], ThreadedMeaning] = {}
PrepareThreads = TypeVar("PrepareThreads", bound=Callable[[Any], Kernel | None])


def interprets_threads(*kinds: type[Op], role: Role = Role.DATA) -> Callable[[PrepareThreads], PrepareThreads]:
    """Registers how all running threads of a GPU run an op at once. An op of the role `DATA` needs this only for speed.

    The kernel gets the `Frame`, and then operands that are held as `threads/values.py` says. Where there is no kernel,
    or it raises `Unbatched`, the threads run the ordinary meaning.
    """

    def register(prepare: PrepareThreads) -> PrepareThreads:
        for kind in kinds:
            assert kind not in _THREADED_MEANINGS, f"{kind.__name__} has two meanings for threads"
            _THREADED_MEANINGS[kind] = ThreadedMeaning(prepare, role)
        _FOUND.clear()
        return prepare

    return register


_FOUND: dict[type[Op], tuple[Meaning | None, SubgroupMeaning | None, ThreadedMeaning | None]] = {}
"""The meanings of the classes that have been asked for since the last was registered."""


def _meanings_of(op: Op) -> tuple[Meaning | None, SubgroupMeaning | None, ThreadedMeaning | None]:
    if (kind := type(op)) not in _FOUND:
        _load_meanings()
        _FOUND[kind] = _nearest(kind, _MEANINGS), _nearest(kind, _SUBGROUP_MEANINGS), _nearest(kind, _THREADED_MEANINGS)
    return _FOUND[kind]


def _nearest(kind: type[Op], meanings: dict[type[Op], T]) -> T | None:
    return next((meanings[base] for base in kind.__mro__ if base in meanings), None)


def subgroup_meaning_of(op: Op) -> SubgroupMeaning | None:
    meaning = _meanings_of(op)[1]
    return meaning if meaning and meaning.applies(op) else None


def threaded_meaning_of(op: Op) -> ThreadedMeaning | None:
    return _meanings_of(op)[2]


def role_of(op: Op) -> Role | None:
    """None for an op that has only its ordinary meaning."""
    if subgroup_meaning_of(op):
        return Role.COLLECTIVE
    threaded = threaded_meaning_of(op)
    return threaded.role if threaded else None


def _without_threads(op: Op) -> Kernel:
    def refuse(*operands: Any) -> None:
        raise op.error("is run by several threads together, which the interpreter can't do in this place")

    return refuse


@cache
def _load_meanings() -> None:
    package = importlib.import_module("tensorc.interpreter.ops")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)


@cache
def _load_basic_meanings() -> None:
    for module in BASIC_MODULES:
        importlib.import_module(f"tensorc.interpreter.ops.{module}")


def meaning_of(op: Op) -> Meaning:
    if (kind := type(op)) not in _FOUND and op.name.startswith(BASIC_DIALECTS):
        _load_basic_meanings()
        if basic := _nearest(kind, _MEANINGS):
            return basic
    meaning, subgroup, threaded = _meanings_of(op)
    if (subgroup and subgroup.applies(op)) or (threaded and threaded.role.is_meeting and not meaning):
        return Meaning(_without_threads, takes_frame=False, takes_lanes=False)
    if meaning is None:
        raise op.error("is not supported by the interpreter")
    return meaning


def packed(results: Sequence[Any]) -> Any:
    """What a kernel returns for these results."""
    return results[0] if len(results) == 1 else results
