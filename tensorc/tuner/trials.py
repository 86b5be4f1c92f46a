"""Compiles, checks and times candidates. Each step has a process of its own, so a crash or a hang ends only that."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from tensorc.backend.linking import CompiledUnit
from tensorc.checking.isolation import Ending, run_alone, run_isolated
from tensorc.checking.outcomes import summary
from tensorc.passes.tuned.entries import Choices
from tensorc.tuner.comparisons import MOST_PAIRS, Pair, is_gain, take_turns
from tensorc.tuner.dispatches import VERSION_MESSAGE, Dispatch
from tensorc.tuner.values import fault_in
from tensorc.tuner.variants import SAMPLE_NANOSECONDS, Timer, Tuned, Tuning, Variant, Workload

T = TypeVar("T")
Clock = Callable[[], float]

_COMPILE_SECONDS, _SPARE_SECONDS = 20, 10
_SLOWEST_PAIR = 20
"""In samples of the untuned program."""


class Fault(NamedTuple):
    """Why a candidate is dropped, as in "it ..."."""

    reason: str


class Trials:
    def __init__(self, workload: Workload, timer: Timer, clock: Clock) -> None:
        self._workload, self._timer, self._clock = workload, timer, clock
        untuned = Variant(workload, {})
        start = time.monotonic()
        self._expected = untuned.outcomes()
        self._sample_seconds = time.monotonic() - start + SAMPLE_NANOSECONDS / 1e9

    def compile(self, wanted: Sequence[tuple[Dispatch, Choices]], jobs: int) -> list[Tuned | Fault]:
        def work(dispatch: Dispatch, choices: Choices) -> Iterator[CompiledUnit[bytes]]:
            yield dispatch.compile(choices)

        endings = list(run_isolated([partial(work, *each) for each in wanted], jobs, _COMPILE_SECONDS))
        return [
            Tuned(choices, ending.messages[0]) if ending.messages else Fault(f"fails to compile: {_cause(ending)}")
            for (_, choices), ending in zip(wanted, endings, strict=True)
        ]

    def version_taken(self, dispatch: Dispatch) -> int | None:
        """By the dispatch's first call."""

        def work() -> Iterator[int]:
            error = Variant(self._workload, {dispatch: Tuned((), dispatch.compile_probe())}).outcomes()[0].error
            if error and VERSION_MESSAGE in summary(error):
                yield int(summary(error).rpartition(VERSION_MESSAGE)[2])

        return next(iter(run_alone(work, _COMPILE_SECONDS + self._limit(1)).messages), None)

    def judge(self, dispatch: Dispatch, old: Tuning, new: Tuning, deadline: float) -> list[Pair] | Fault | None:
        """The pairs that show a gain, or None. It must show again in a second process, whose buffers lie elsewhere."""
        verdict = partial(is_gain, own=dispatch.names, with_followers=self._workload.build.with_followers(dispatch))
        for _ in range(2):
            pairs = self.compare(old, new, deadline, (1, MOST_PAIRS), lambda pairs: verdict(pairs) is not None)
            if isinstance(pairs, Fault):
                return pairs
            if not verdict(pairs):
                return None
        return self._fault_alone(dispatch, new[dispatch]) or pairs

    def _fault_alone(self, dispatch: Dispatch, tuned: Tuned) -> Fault | None:
        """The rest of a program may hide a wrong value, as a maximum or a mask does."""

        def work() -> Iterator[str | None]:
            if (alone := self._workload.build.alone(dispatch)) is None:
                yield None
                return
            expected = Variant(alone, {}).outcomes()
            yield fault_in(Variant(alone, dict.fromkeys(alone.build.dispatches, tuned)).outcomes(), expected)

        ending = run_alone(work, _COMPILE_SECONDS + self._limit(1))
        reason = ending.messages[0] if ending.messages else f"fails: {_cause(ending)}"
        return Fault(f"by itself {reason}") if reason else None

    def compare(
        self,
        old: Tuning,
        new: Tuning,
        deadline: float,
        counts: tuple[int, int],
        is_enough: Callable[[list[Pair]], bool] = lambda pairs: False,
    ) -> list[Pair] | Fault:
        """Checks the values of `new`, and then times the two. `counts` has the fewest pairs and the most."""
        fewest, most = counts

        def work() -> Iterator[list[Pair] | Fault]:
            variant, pairs = Variant(self._workload, new), []
            if reason := fault_in(variant.outcomes(), self._expected):
                yield Fault(reason)
                return
            for pair in islice(take_turns(Variant(self._workload, old), variant, self._timer), most):
                pairs.append(pair)
                if len(pairs) >= fewest and (is_enough(pairs) or self._clock() >= deadline):
                    break
            yield pairs

        ending = run_alone(work, self._limit(most))
        return ending.messages[0] if ending.messages else Fault(f"fails: {_cause(ending)}")

    def _limit(self, pairs: int) -> float:
        """In seconds of all threads together. A trial that takes longer is taken to hang."""
        return self._workload.build.threads * (_SPARE_SECONDS + pairs * _SLOWEST_PAIR * self._sample_seconds)


def _cause(ending: Ending[T]) -> str:
    if ending.timed_out:
        return "it takes too long"
    lines = ending.output.splitlines() or [f"it ends with {ending.death}"]
    return next((line.partition("error: ")[2] for line in lines if "error: " in line), lines[-1])
