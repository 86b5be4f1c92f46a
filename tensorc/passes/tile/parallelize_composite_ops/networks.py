"""Bitonic networks on two vectors of entries, whose lanes are a power of two."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensorc.dialects import vector
from tensorc.passes.tile.parallelize_composite_ops.entries import Entry, in_order


def picked(first: Entry, second: Entry, lanes: Iterable[int]) -> Entry:
    picks = tuple(lanes)
    return [
        left.emitter.emit(
            vector.ShuffleOp([left.value, right.value], [left.type.with_shape([len(picks)])], picks=picks)
        )
        for left, right in zip(first, second, strict=True)
    ]


def sorted_in_registers(entries: Entry) -> tuple[Entry, Entry]:
    """The lower and the upper half."""
    count = entries[0].type.count
    return _merged((entries, entries), count, range(1, count.bit_length()))


def merged_in_registers(first: Entry, second: Entry) -> tuple[Entry, Entry]:
    """The lower and the upper half of two sorted vectors."""
    lanes = first[0].type.count
    return _merged((first, second), 2 * lanes, [lanes.bit_length()])


def _merged(pair: tuple[Entry, Entry], count: int, levels: Sequence[int]) -> tuple[Entry, Entry]:
    """Each level makes sorted runs of `2 ** level` from pairs of runs.

    A step leaves the lesser of each two in one vector and the greater in the other, and the next one's shuffles fetch
    them from there. So the hardware's shuffles each read just two registers, and those of far pairs are no work at all.
    """
    lane_of = {place: place for place in range(count)}
    for level in levels:
        for bit in reversed(range(level)):
            lows = [place for place in range(count) if not place >> bit & 1]
            # The first step runs through the second run backward.
            partner = (1 << level) - 1 if bit == level - 1 else 1 << bit
            pair = in_order(*(picked(*pair, (lane_of[low ^ flip] for low in lows)) for flip in (0, partner)))
            lane_of = {place: lane for lane, place in enumerate([*lows, *(low | 1 << bit for low in lows)])}
    lanes = [lane_of[place] for place in range(count)]
    return picked(*pair, lanes[: count // 2]), picked(*pair, lanes[count // 2 :])
