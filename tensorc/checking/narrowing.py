"""Narrows a pass that changed a function's meaning to one of its rewrites, by stopping it earlier and earlier."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.checking.semantics import SemanticsChanged, VerifySemantics
from tensorc.ir.diagnostics import Diagnostic
from tensorc.ir.operation import Op
from tensorc.rewrite.counter import RewriteCounter, describe_rewrite
from tensorc.rewrite.instrumentation import PassOnDiagnostics
from tensorc.rewrite.observers import unobserved
from tensorc.rewrite.pipelines import Nested, Step

_MOST_UNKNOWN = 12
"""How many stops may leave IR that can't be checked, before the search settles for a range."""


def blame_rewrite(change: SemanticsChanged, op: Op, seed: int, steps: float) -> Diagnostic | None:
    """A note on the rewrite after which the meaning differs, and before which it didn't. The pass ran on `op`.

    Rewrites are numbered as they are when the change's reproducer runs.
    """
    pipeline: Sequence[Step] = [change.step]
    for enclosing in [op, *op.ancestors()][:-1]:
        pipeline = [Nested(enclosing.name, pipeline)]

    def is_wrong_under(counter: RewriteCounter) -> bool | None:
        """None where a pass that is cut short leaves IR that is invalid or can't run."""
        checker = VerifySemantics(seed, steps)
        try:
            with unobserved():
                counter.run(pipeline, change.before.clone(), [checker, PassOnDiagnostics(lambda diagnostic: None)])
        except SemanticsChanged:
            return True
        except Exception:
            return None
        return None if any(skip.function == change.function for skip in checker.skipped) else False

    whole = RewriteCounter(math.inf)
    if not (is_wrong_under(whole) and whole.made):
        return None
    # The two ends stand for the IR before and after the pass, which may also change it without a word.
    total, unknown = len(whole.made), set[int]()
    right, wrong = -1, total + 1
    while len(unknown) < _MOST_UNKNOWN and (left := [n for n in range(right + 1, wrong) if n not in unknown]):
        middle = left[len(left) // 2]
        if (is_wrong := is_wrong_under(RewriteCounter(middle))) is None:
            unknown.add(middle)
        else:
            right, wrong = (right, middle) if is_wrong else (middle, wrong)
    if wrong == 0 or right == total:
        where = "before its first" if wrong == 0 else "after its last"
        return Diagnostic(op.location, f"the pass goes wrong {where} reported rewrite", "note")
    first, last = max(right + 1, 1), min(wrong, total)
    _, decision = whole.made[first - 1]
    if wrong - right == 1:
        message = f"the meaning changes with rewrite {first} of {total}: {describe_rewrite(decision)}"
    else:
        message = (
            f"the meaning changes within rewrites {first} to {last} of {total}, and the IR in between can't be"
            f" checked; the first is: {describe_rewrite(decision)}"
        )
    return Diagnostic(decision.op.location, message, "note")
