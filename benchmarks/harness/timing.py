"""A time is the median of several turns, and a turn's is the median of its calls."""

import argparse
import os
import statistics
import time
from collections.abc import Callable, Sequence

_WARM_UP_SECONDS, _TURN_SECONDS, _LEAST_CALLS = 0.03, 0.12, 3


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def timing_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=positive, default=len(os.sched_getaffinity(0)), help="default: every CPU")
    parser.add_argument("--rounds", type=positive, default=7, help="the turns that each contestant gets (default: 7)")
    return parser


def _durations(call: Callable[[], object], seconds: float, least: int) -> list[float]:
    moments = [time.perf_counter()]
    while len(moments) <= least or moments[-1] - moments[0] < seconds:
        call()
        moments.append(time.perf_counter())
    return [moments[index + 1] - moments[index] for index in range(len(moments) - 1)]


def turn(call: Callable[[], object]) -> float:
    """The seconds of a call, once threads are awake and caches hold this contestant's data again."""
    _durations(call, _WARM_UP_SECONDS, 1)
    return statistics.median(_durations(call, _TURN_SECONDS, _LEAST_CALLS))


def take_turns(calls: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """The seconds of each of these calls, which share this process."""
    turns = [[turn(call) for call in calls] for _ in range(rounds)]
    return [statistics.median(own) for own in zip(*turns, strict=True)]
