"""Climbs from each dispatch's schedule to faster ones, and gives each dispatch tries by its share of the time."""

from __future__ import annotations

import statistics
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tensorc.compiling.progress import Progress
from tensorc.ir.attributes import spell
from tensorc.ir.diagnostics import Error
from tensorc.system.limits import usable_cores
from tensorc.tuner.comparisons import Pair, is_beyond_chance, speedup, time_of
from tensorc.tuner.dispatches import Candidate, Dispatch
from tensorc.tuner.files import Key, Record, read_records, update_records
from tensorc.tuner.trials import Clock, Fault, Trials
from tensorc.tuner.variants import Timer, Tuned, Tuning, Variant, Workload

_FIRST_PAIRS = 1, 5
_LAST_SHARE, _LAST_PAIRS = 0.08, (10, 200)
"""The share of the budget, and the pairs, in which the whole tuned program is compared with the untuned one."""
_FIRST_TRIES = 4
"""The longest dispatch gets this many tries before one that takes half as long gets its first."""
_MOST_AT_ONCE = 8
"""Of the candidates that are compiled at once, all that follow a gain of their dispatch are wasted."""


@dataclass
class _Climb:
    dispatch: Dispatch
    untuned: float
    nanoseconds: float
    """In one call of the program, without tuning and with the best so far."""
    tries: int = 0
    waiting: list[Candidate] | None = None
    """None until the candidates next to the best have been listed."""
    seen: set[str] = field(default_factory=set)


class Search:
    def __init__(
        self,
        workload: Workload,
        output: Path,
        say: Callable[[str], None],
        progress: Progress,
        timer: Timer = Variant.sample,
        clock: Clock = time.monotonic,
    ) -> None:
        self._workload, self._output, self._say, self._progress, self._clock = workload, output, say, progress, clock
        self._trials, self._earlier = Trials(workload, timer, clock), read_records(output)
        self._jobs = min(usable_cores(), _MOST_AT_ONCE)
        self._best: dict[Dispatch, Tuned] = {}
        self._improved: dict[Dispatch, _Climb] = {}
        self._tries, self._wins, self._dropped = Counter[str](), Counter[str](), 0

    def run(self, seconds: float) -> None:
        end = self._clock() + seconds
        self._take_earlier_entries()
        start = dict(self._best)
        climbs = self._first_climbs(end)
        self._say(f"@{self._workload.function} calls {_counted(len(climbs), 'distinct dispatch')}")
        deadline = end - _LAST_SHARE * seconds
        while self._clock() < deadline and (batch := self._next_batch(climbs)):
            self._try_batch(batch, deadline)
        tried = f"tried {_counted(self._tries.total(), 'candidate')}, and dropped {self._dropped} for faults"
        is_exhausted = self._clock() < deadline
        self._say(f"{tried}; {'there are no more' if is_exhausted else 'the time is up, so more --seconds may gain'}")
        if self._best:
            self._confirm(start, end)
        else:
            self._say("no schedule is clearly faster than the default")

    def _take_earlier_entries(self) -> None:
        named = [each for each in self._workload.build.dispatches if each.key in self._earlier]
        # A candidate that kept a part which no longer applies would be ignored as a whole.
        known = [each for each in named if each.takes(self._earlier[each.key].choices)]
        wanted = [(each, self._earlier[each.key].choices) for each in known]
        for dispatch, result in zip(known, self._trials.compile(wanted, self._jobs), strict=True):
            if isinstance(result, Fault):
                raise Error(f"the entry {dispatch.key.dispatch} of '{self._output}' {result.reason}")
            self._best[dispatch] = result
        if self._earlier:
            self._say(
                f"continuing from {len(known)} of the {_counted(len(self._earlier), 'entry')} in '{self._output}'"
            )

    def _first_climbs(self, deadline: float) -> list[_Climb]:
        pairs = self._trials.compare({}, self._best, deadline, _FIRST_PAIRS)
        if isinstance(pairs, Fault):
            subject = f"with the entries of '{self._output}'" if self._best else "when it is run again"
            raise Error(f"{subject}, the program {pairs.reason}")
        climbs = (_Climb(each, *_times(pairs, each)) for each in self._workload.build.dispatches)
        return [climb for climb in climbs if climb.untuned]

    def _next_batch(self, climbs: list[_Climb]) -> list[tuple[_Climb, Candidate]]:
        batch: list[tuple[_Climb, Candidate]] = []
        while len(batch) < self._jobs and (left := [climb for climb in climbs if climb.waiting != []]):
            climb = max(left, key=lambda climb: climb.nanoseconds / (climb.tries + _FIRST_TRIES))
            if candidate := self._next_candidate(climb):
                climb.tries += 1
                self._tries[candidate.kind] += 1
                batch.append((climb, candidate))
        return batch

    def _next_candidate(self, climb: _Climb) -> Candidate | None:
        dispatch = climb.dispatch
        if climb.waiting is None:
            if not climb.seen and dispatch.has_versions:
                if (version := self._trials.version_taken(dispatch)) is None:
                    climb.waiting = []
                    return None
                dispatch.version = version
            choices = self._best[dispatch].choices if dispatch in self._best else ()
            climb.seen.add(dispatch.outcome(choices))
            climb.waiting = list(dispatch.candidates(choices, self._workload.build.threads))
        while climb.waiting:
            candidate = max(climb.waiting, key=lambda each: (self._wins[each.kind] + 1) / (self._tries[each.kind] + 4))
            climb.waiting.remove(candidate)
            try:
                outcome = dispatch.outcome(candidate.choices)
            except Exception:
                # Compiling it says what is wrong.
                return candidate
            if outcome not in climb.seen:
                climb.seen.add(outcome)
                return candidate
        return None

    def _try_batch(self, batch: list[tuple[_Climb, Candidate]], deadline: float) -> None:
        compiled = self._trials.compile([(climb.dispatch, each.choices) for climb, each in batch], self._jobs)
        for (climb, candidate), tuned in zip(batch, compiled, strict=True):
            dispatch, name = climb.dispatch, climb.dispatch.names[0]
            if self._clock() >= deadline:
                self._tries[candidate.kind] -= 1
                continue
            self._progress.activity = f"{self._tries.total()} tried, {len(self._improved)} faster; now {name}"
            if isinstance(tuned, Fault):
                self._drop(name, candidate, tuned)
                continue
            pairs = self._trials.judge(dispatch, self._best, self._best | {dispatch: tuned}, deadline)
            if isinstance(pairs, Fault):
                self._drop(name, candidate, pairs)
            elif pairs:
                gain = speedup(pairs, dispatch.names)
                self._best[dispatch], self._improved[dispatch] = tuned, climb
                self._wins[candidate.kind] += 1
                climb.nanoseconds, climb.waiting = climb.nanoseconds / gain, None
                self._write()
                self._say(f"{name}: {gain:.2f}x with {candidate.kind}")

    def _drop(self, name: str, candidate: Candidate, fault: Fault) -> None:
        self._dropped += 1
        self._say(f"{name}: dropped {spell(candidate.choices)}, which {fault.reason}")

    def _pairs_if_faster_than(self, old: Tuning, deadline: float) -> list[Pair] | None:
        """Otherwise it takes this run's entries out again."""
        pairs = self._trials.compare(old, self._best, deadline, _LAST_PAIRS)
        if not isinstance(pairs, Fault) and speedup(pairs) > 1:
            return pairs
        update_records(self._output, {each.key: self._earlier.get(each.key) for each in self._improved})
        reason = pairs.reason if isinstance(pairs, Fault) else f"is no faster ({speedup(pairs):.3f}x)"
        self._say(f"as a whole the tuned program {reason}, so '{self._output}' has only the entries that it had")
        return None

    def _confirm(self, start: Tuning, deadline: float) -> None:
        self._progress.activity = "comparing the whole program with the untuned one"
        if start and self._improved and not self._pairs_if_faster_than(start, (self._clock() + deadline) / 2):
            return
        if not (pairs := self._pairs_if_faster_than({}, deadline)):
            return
        for dispatch, climb in self._improved.items():
            climb.untuned, climb.nanoseconds = _times(pairs, dispatch)
        self._write()
        untuned = statistics.median(pair.old.whole for pair in pairs)
        doubt = "" if is_beyond_chance([old.whole - new.whole for old, new in pairs]) else ", which is within the noise"
        self._say(f"@{self._workload.function}: {_gain(untuned, untuned / speedup(pairs))}{doubt}")

    def _write(self) -> None:
        records: dict[Key, Record | None] = {}
        for dispatch, climb in self._improved.items():
            threads = _counted(self._workload.build.threads, "thread")
            comment = self._workload.build.describe(dispatch), f"{_gain(climb.untuned, climb.nanoseconds)} on {threads}"
            records[dispatch.key] = Record(self._best[dispatch].choices, comment)
        update_records(self._output, records)


def _times(pairs: list[Pair], dispatch: Dispatch) -> tuple[float, float]:
    old = statistics.median(time_of(pair.old, dispatch.names) for pair in pairs)
    return old, old / speedup(pairs, dispatch.names)


def _gain(before: float, after: float) -> str:
    return f"from {before / 1e6:.4g} to {after / 1e6:.4g} ms, {before / after:.2f}x"


def _counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}es" if noun.endswith("ch") else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"
