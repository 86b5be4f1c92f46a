"""Ties op classes to their meanings.

A meaning is a function that is called once for each op and gives its kernel. The kernel is then called with the
operands' values, each time that the op runs. It returns the value of a single result, and otherwise a sequence of all
of them (or None for none). `elements.py` says how values are held.
"""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op

Kernel = Callable[..., Any]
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


def interprets(*kinds: type[Op], frame: bool = False, lanes: bool = False) -> Callable[[Prepare], Prepare]:
    """Registers the meaning of some op classes, and of those of their subclasses that have none of their own.

    With `frame`, the kernel gets the `Frame` before the operands. `lanes` promises that it also works where each scalar
    operand is an array of scalars, one for each point of an enclosing structured op; those arrays broadcast together.
    """

    def register(prepare: Prepare) -> Prepare:
        for kind in kinds:
            assert kind not in _MEANINGS, f"{kind.__name__} has two meanings"
            _MEANINGS[kind] = Meaning(prepare, frame, lanes)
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
        return prepare

    return register


def subgroup_meaning_of(op: Op) -> SubgroupMeaning | None:
    _load_meanings()
    meaning = next((_SUBGROUP_MEANINGS[base] for base in type(op).__mro__ if base in _SUBGROUP_MEANINGS), None)
    return meaning if meaning and meaning.applies(op) else None


@cache
def _load_meanings() -> None:
    package = importlib.import_module("tensorc.interpreter.ops")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)


def meaning_of(op: Op) -> Meaning:
    _load_meanings()
    meaning = next((_MEANINGS[base] for base in type(op).__mro__ if base in _MEANINGS), None)
    if meaning is None:
        raise op.error("is not supported by the interpreter")
    return meaning


def packed(results: Sequence[Any]) -> Any:
    """What a kernel returns for these results."""
    return results[0] if len(results) == 1 else results
