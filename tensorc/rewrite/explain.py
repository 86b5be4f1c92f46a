"""`--explain`: turns the decisions of passes into remarks at the user's lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tensorc.ir.diagnostics import Diagnostic, Location
from tensorc.ir.operation import Op
from tensorc.rewrite.changes import Snapshot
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

    Of a pass that is `in_full`, it tells everything. Of any other it tells what bears on the code that comes out: not
    the routine tidying, and not the refusals of rewrites that have no `outcome`, most of which just don't match.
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
        self._decisions, snapshot = [], Snapshot(op)
        try:
            with super().around(step, op):
                yield
            self._add_unreported(snapshot)
            if not self._decisions and self._in_full(step):
                self._tell(step, op.location, f"nothing changed: '{op.name}' holds no op that the pass works on", False)
        finally:
            # What led up to a failure is worth telling too.
            self._tell_all(step)

    def _add_unreported(self, snapshot: Snapshot) -> None:
        made = [decision for decision in self._decisions if decision.is_made]
        if all(decision.is_routine for decision in made):
            reported = {decision.op.location for decision in made}
            for change in snapshot.changes():
                if change.op.location not in reported:
                    self._decisions.append(change._replace(is_routine=not _is_substantial(change.op)))

    def _tell_all(self, step: Pass) -> None:
        decisions = _still_true(self._decisions)
        if not self._in_full(step):
            decisions = [d for d in decisions if not d.is_routine and (d.outcome or _is_substantial_rewrite(d))]
        times = Counter((decision.op.location, _sentence(decision), decision.is_made) for decision in decisions)
        for (location, message, is_made), number in sorted(times.items(), key=lambda item: item[0][0].offset):
            self._tell(step, location, message, is_made, number)

    def _tell(self, step: Pass, location: Location, message: str, is_made: bool, times: int = 1) -> None:
        key = step.name, location.source, location.offset, message
        if key not in self._told:
            self._told.add(key)
            self._emit(Explanation(step, location, message + (f" ({times} times)" * (is_made and times > 1)), is_made))


def _still_true(decisions: list[Decision]) -> list[Decision]:
    """Leaves out a refusal of an op that a pattern rewrote later in the same pass."""
    kept, rewritten = [], set()
    for decision in reversed(decisions):
        is_by_pattern = decision.is_made and decision.rewrite != decision.outcome
        if is_by_pattern:
            rewritten.add(decision.op)
        if decision.is_made or decision.op not in rewritten:
            kept.append(decision)
    return kept[::-1]


def _is_substantial(op: Op) -> bool:
    """Whether an op is a step of the computation, as opposed to the index arithmetic and views around those."""
    return op.name.partition(".")[0] in ("linalg", "iree_linalg_ext") and not op.is_terminator and bool(op.operands)


def _is_substantial_rewrite(decision: Decision) -> bool:
    return decision.is_made and _is_substantial(decision.op)


def _sentence(decision: Decision) -> str:
    outcome = decision.outcome or f'rewritten by "{decision.rewrite.replace("_", " ").strip()}"'
    head = f"'{decision.op.name}' {outcome}" if decision.is_made else f"'{decision.op.name}' not {outcome}"
    return f"{head}: {decision.detail}" if decision.detail else head
