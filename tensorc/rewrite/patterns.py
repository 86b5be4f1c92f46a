"""Patterns: functions that rewrite one op, or say why they won't."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, overload

from tensorc.ir.operation import Op
from tensorc.rewrite.rewriter import Rewriter


# Most tries of a pattern make one, and a frozen dataclass takes three times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Declined:
    """A refusal. `--explain` prints the reason."""

    reason: str
    is_routine: bool = False
    """The op is just not of the kind that the rewrite is for, which `--explain` mostly leaves out."""


@dataclass(frozen=True)
class Pattern:
    function: Callable[..., Declined | None]
    options: dict[str, Any] = field(default_factory=dict, hash=False)
    outcome: str | None = None
    """What the pattern does to an op, for `--explain` to say "vectorized" or "not vectorized"."""
    is_routine: bool = False
    """Whether it is a simplification that many passes make on the side."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def summary(self) -> str:
        """The first paragraph of the function's docstring, which `--explain` prints where the pattern fires."""
        return " ".join((self.function.__doc__ or "").partition("\n\n")[0].split())

    @property
    def root(self) -> Any:
        """The op class, or union of classes, that the function's first parameter is annotated with."""
        return _root_of(self.function)

    def bind(self, **options: Any) -> Pattern:
        """The same pattern with its keyword arguments given."""
        return replace(self, options=self.options | options)

    def __call__(self, op: Op, rewriter: Rewriter) -> Declined | None:
        return self.function(op, rewriter, **self.options)


def on_the_side(*patterns: Pattern) -> tuple[Pattern, ...]:
    """The patterns as tidying around a pass's own work: `--explain` doesn't tell where they decline."""
    return tuple(replace(pattern, is_routine=True) for pattern in patterns)


@cache
def _root_of(function: Callable[..., Declined | None]) -> Any:
    return next(iter(inspect.get_annotations(function, eval_str=True).values()))


@overload
def pattern(function: Callable[..., Declined | None], /) -> Pattern: ...
@overload
def pattern(*, outcome: str) -> Callable[[Callable[..., Declined | None]], Pattern]: ...
def pattern(function: Callable[..., Declined | None] | None = None, /, *, outcome: str | None = None) -> object:
    """Makes a pattern of `function(op, rewriter, **options)`.

    It is called with the rewriter placed before `op`. It checks first, and returns `Declined` with the IR unchanged; or
    it rewrites, and returns None. A pattern that decides something that users ask about has an `outcome`.
    """
    return Pattern(function) if function else partial(Pattern, outcome=outcome)
