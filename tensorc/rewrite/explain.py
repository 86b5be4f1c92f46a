"""`--explain`: turns the decisions of passes into remarks at the user's lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location
from tensorc.ir.operation import Op
from tensorc.rewrite.changes import OpSnapshot
from tensorc.rewrite.instrumentation import Listener
from tensorc.rewrite.observers import Decision
from tensorc.rewrite.passes import Pass


class Explanation(NamedTuple):
    step: Pass
    location: Location
    message: str
    is_made: bool

    def as_remark(self) -> Diagnostic:
        return Diagnostic(self.location, f"{self.message} [{self.step.name}]", "remark")


class Explain(Listener):
    """Gives each pass's explanations once it has run, in the order of the user's lines, and none of them twice.

    Of a pass that is `in_full`, it tells every rewrite, and every refusal that is the pass's own. Of any other it tells
    the decisions that shape the code that comes out, which are those with an `outcome`.
    """

    def __init__(
        self,
        emit: Callable[[Explanation], None],
        *,
        wanted: Callable[[Pass], bool] = lambda step: True,
        in_full: Callable[[Pass], bool] = lambda step: False,
    ) -> None:
        self._emit, self._wanted, self._in_full = emit, wanted, in_full
        self._decisions: list[Decision] = []
        self._told: set[Hashable] = set()

    def decided(self, decision: Decision) -> None:
        self._decisions.append(decision)

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        if not self._wanted(step):
            yield
            return
        self._decisions, snapshot = [], OpSnapshot(op) if self._in_full(step) else None
        try:
            with super().around(step, op):
                yield
            if not step.is_tidying:
                self._decisions = [decision for decision in self._decisions if not _is_beside_the_point(decision)]
            if snapshot:
                self._add_unreported(snapshot, step, op)
        finally:
            # What led up to a failure is worth telling too.
            self._tell_all(step)

    def _add_unreported(self, snapshot: OpSnapshot, step: Pass, op: Op) -> None:
        made = [decision for decision in self._decisions if decision.is_made]
        if all(decision.is_routine for decision in made):
            reported = {decision.op.location for decision in made}
            self._decisions += [change for change in snapshot.changes() if change.op.location not in reported]
        if not self._decisions:
            self._tell(step, op.location, f"nothing changed: the pass found nothing to do in this '{op.name}'", False)

    def _tell_all(self, step: Pass) -> None:
        # An op with no place, such as a constant that several share, is nothing that the user wrote.
        decisions = [decision for decision in _still_true(self._decisions) if decision.op.location.source]
        if not self._in_full(step):
            decisions = list(filter(_bears_on_code, decisions))
        times = Counter((decision.op.location, _sentence(decision), decision.is_made) for decision in decisions)
        for (location, message, is_made), number in sorted(times.items(), key=lambda item: item[0][0].offset):
            self._tell(step, location, message, is_made, number)

    def _tell(self, step: Pass, location: Location, message: str, is_made: bool, times: int = 1) -> None:
        key = step.name, location.source, location.offset, message
        if key not in self._told:
            self._told.add(key)
            self._emit(Explanation(step, location, message + (f" ({times} times)" * (is_made and times > 1)), is_made))


def _still_true(decisions: list[Decision]) -> list[Decision]:
    """Leaves out a refusal that the pass later overcame, and the driver's report of a pattern that made its own."""
    kept: list[Decision] = []
    overcome: set[Hashable] = set()
    for decision in reversed(decisions):
        # Fusing makes a new consumer, at the old one's location.
        subject = (decision.op.location, decision.producer) if decision.producer else decision.op
        if decision.is_made:
            if kept and _is_by_driver(kept[-1]) and (kept[-1].op, kept[-1].outcome) == (decision.op, decision.rewrite):
                overcome.add(kept.pop().op)
            if decision.producer or _is_by_driver(decision):
                overcome.add(subject)
        if decision.is_made or subject not in overcome:
            kept.append(decision)
    return kept[::-1]


def _is_by_driver(decision: Decision) -> bool:
    return decision.is_made and decision.rewrite != decision.outcome


def _is_beside_the_point(decision: Decision) -> bool:
    """A refusal by a pattern that tidies up on the side, or of an op that the pass isn't about."""
    return decision.is_routine and not decision.is_made and decision.outcome is None


def _bears_on_code(decision: Decision) -> bool:
    op = decision.op
    is_trivial = not (decision.is_made or op.regions) and op.is_pure and not op.operands
    return decision.outcome is not None and not decision.is_routine and not is_trivial


def _sentence(decision: Decision) -> str:
    outcome = decision.outcome or f'rewritten by "{decision.rewrite.replace("_", " ").strip()}"'
    subject = f"producer at line {decision.producer.location.line}" if decision.producer else f"'{decision.op.name}'"
    head = f"{subject} {outcome}" if decision.is_made else f"{subject} not {outcome}"
    return f"{head}: {decision.detail}" if decision.detail else head
