"""Tells a gain from noise. Two variants take turns, and only the differences within each pair of turns count."""

from __future__ import annotations

import math
import statistics
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tensorc.tuner.variants import Sample, Timer, Variant

_LEAST_GAIN = 0.03
"""As a share of the dispatch's time. Where its code and buffers happen to lie changes about as much."""
_CHANCE = 0.005
"""How likely it may be that the better of two equal variants wins as many pairs."""
_FEWEST_PAIRS, MOST_PAIRS = 3, 30


class Pair(NamedTuple):
    old: Sample
    new: Sample


def take_turns(old: Variant, new: Variant, timer: Timer) -> Iterator[Pair]:
    """Each goes first in every other pair, so neither gains from a drift. The first pair only warms up."""
    timer(old), timer(new)
    while True:
        yield Pair(timer(old), timer(new))
        second = timer(new)
        yield Pair(timer(old), second)


def time_of(sample: Sample, names: Collection[str]) -> float:
    return sum(sample.parts.get(name, 0) for name in names)


def is_gain(pairs: Sequence[Pair], own: Collection[str], with_followers: Collection[str]) -> bool | None:
    """None while more pairs may tell. Time that a dispatch just passes on to the next is no gain."""
    if len(pairs) < _FEWEST_PAIRS:
        return None
    least = _LEAST_GAIN * statistics.median(time_of(pair.old, own) for pair in pairs)
    savings = [time_of(old, with_followers) - time_of(new, with_followers) for old, new in pairs]
    if statistics.median(savings) <= least * min(1, len(pairs) / (3 * _FEWEST_PAIRS)):
        return False
    if is_beyond_chance([saving - least / 2 for saving in savings]):
        return not is_beyond_chance([new.whole - old.whole for old, new in pairs])
    return None if len(pairs) < MOST_PAIRS else False


def is_beyond_chance(differences: Sequence[float]) -> bool:
    """Whether too many are positive for a coin to explain. This sign test doesn't care how large the outliers are."""
    count, wins = len(differences), sum(each > 0 for each in differences)
    return sum(math.comb(count, more) for more in range(wins, count + 1)) / (1 << count) < _CHANCE


def speedup(pairs: Sequence[Pair], names: Collection[str] | None = None) -> float:
    """Of those dispatch functions, or of the whole call."""
    times = ([each.whole if names is None else time_of(each, names) for each in pair] for pair in pairs)
    return statistics.median(max(old, 1) / max(new, 1) for old, new in times)
