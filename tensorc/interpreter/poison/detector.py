"""Finds whether a run makes any poison. Only the ops that can are slowed, and most runs need nothing more."""

from __future__ import annotations

from typing import Any, NamedTuple

from tensorc.interpreter.poison.sources import sources_of
from tensorc.interpreter.poison.tracker import Tracker, UndefinedBehavior, active_tracker, holds_anywhere
from tensorc.interpreter.poison.undefined import check_of
from tensorc.interpreter.registry import Kernel
from tensorc.ir.diagnostics import Diagnostic, Location
from tensorc.ir.operation import Op


class Origin(NamedTuple):
    """An op that made poison. It is known by its place, since a meaning may run a copy of it."""

    name: str
    location: Location
    why: str

    def note(self) -> Diagnostic:
        return Diagnostic(self.location, f"the poison comes from this '{self.name}', which {self.why}", "note")


class Detector(Tracker):
    """Raises `UndefinedBehavior`, but for that which only follows from poison."""

    def __init__(self) -> None:
        self.origins: dict[Origin, bool] = {}
        """In order, and for each whether it is literal."""

    @property
    def has_computed_poison(self) -> bool:
        return not all(self.origins.values())

    def prepare(self, op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
        check, sources = check_of(op), [(Origin(op.name, op.location, each.why), each) for each in sources_of(op)]
        if not (check or sources):
            return kernel

        def run(*given: Any, **mask: Any) -> Any:
            operands = given[takes_frame:]
            if check and (what := check(operands)):
                raise UndefinedBehavior(op, what)
            result = kernel(*given, **mask)
            for origin, source in sources:
                if holds_anywhere(source.test(result, *operands, **mask)):
                    detector = active_tracker()
                    assert isinstance(detector, Detector)
                    detector.origins[origin] = source.is_literal
            return result

        return run
