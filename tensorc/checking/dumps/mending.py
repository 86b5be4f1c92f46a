"""Looks for a later pass that undoes a fault, so that the compiled program is right after all.

That happens where a pass drops an attribute that a later lowering doesn't read either.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from tensorc.checking.dumps.interfaces import why_not_comparable
from tensorc.checking.dumps.lineage import MeaningChanged, Version
from tensorc.checking.foreign.judge import without_bufferized
from tensorc.ir.diagnostics import Error


def first_right_again(change: MeaningChanged, later: Sequence[Version]) -> Version | None:
    """Where the last of the function's `later` forms is right on the inputs of the fault, one that became so."""

    def is_right(version: Version) -> bool:
        try:
            if why_not_comparable(change.before.function, version.function):
                return False
            outcome = version.reference.rerun(change.expected).outcome
            outcome = without_bufferized(outcome, change.judge.signature, version.reference.signature)
            return not outcome.error and not change.judge.difference(change.expected, outcome)
        except Error:
            return False
        finally:
            version.unload()

    # Right values don't show that a failure is gone, since a race changes none in lockstep.
    if change.found.outcome.error or change.before.is_unbound or not later or not is_right(later[-1]):
        return None
    return later[bisect_left(later, True, hi=len(later) - 1, key=is_right)]
