"""Patterns: functions that rewrite one op, or say why they won't."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from tensorc.ir.operation import Op
from tensorc.rewrite.rewriter import Rewriter


@dataclass(frozen=True, slots=True)
class Declined:
    """A refusal. `--debug-patterns` prints the reason."""

    reason: str


@dataclass(frozen=True)
class Pattern:
    function: Callable[..., Declined | None]
    options: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def root(self) -> Any:
        """The op class, or union of classes, that the function's first parameter is annotated with."""
        return _root_of(self.function)

    def bind(self, **options: Any) -> Pattern:
        """The same pattern with its keyword arguments given."""
        return replace(self, options=self.options | options)

    def __call__(self, op: Op, rewriter: Rewriter) -> Declined | None:
        return self.function(op, rewriter, **self.options)


@cache
def _root_of(function: Callable[..., Declined | None]) -> Any:
    return next(iter(inspect.get_annotations(function, eval_str=True).values()))


def pattern(function: Callable[..., Declined | None]) -> Pattern:
    """Makes a pattern of `function(op, rewriter, **options)`.

    It is called with the rewriter placed before `op`. It checks first, and returns `Declined` with the IR unchanged; or
    it rewrites, and returns None.
    """
    return Pattern(function)
