"""Which bytes of an arena are taken at which times."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator


class _Runs:
    """A set of bytes, as the sorted starts and ends of its runs. Buffers that adjoin make one run."""

    def __init__(self) -> None:
        self._edges: list[int] = []

    def add(self, start: int, end: int) -> None:
        first, last = bisect_left(self._edges, start), bisect_right(self._edges, end)
        self._edges[first:last] = [start] * (first % 2 == 0) + [end] * (last % 2 == 0)

    def first_gap(self, start: int, size: int) -> int:
        """The lowest offset from `start` on at which `size` bytes are free."""
        edges = self._edges
        following = bisect_right(edges, start)
        while following < len(edges) and (following % 2 or edges[following] < start + size):
            following |= 1
            start, following = edges[following], following + 1
        return start


class Occupancy:
    """A binary tree over time, in which a lifetime is a few subtrees. Node `n` has the children `2n` and `2n + 1`."""

    def __init__(self, lifetimes: Iterable[range]) -> None:
        times = sorted({time for lifetime in lifetimes for time in (lifetime.start, lifetime.stop)})
        first_leaf = 1 << len(times).bit_length()
        self._leaves = {time: first_leaf + position for position, time in enumerate(times)}
        self._throughout: dict[int, _Runs] = defaultdict(_Runs)
        """For each node, the buffers of whose lifetime it is one of the subtrees."""
        self._within: dict[int, _Runs] = defaultdict(_Runs)
        """For each node, those of itself and of the nodes below."""

    def take(self, lifetime: range, size: int) -> int:
        """Takes the lowest `size` bytes that are free for all of one of the lifetimes, and gives their offset."""
        if not size:
            return 0
        own = list(_subtrees(self._leaves[lifetime.start], self._leaves[lifetime.stop]))
        above = {node >> levels for node in own for levels in range(1, node.bit_length())}
        rivals = [*(self._within[node] for node in own), *(self._throughout[node] for node in above)]
        offset = 0
        while (higher := max((runs.first_gap(offset, size) for runs in rivals), default=offset)) != offset:
            offset = higher
        for runs in (*(self._throughout[node] for node in own), *(self._within[node] for node in (*own, *above))):
            runs.add(offset, offset + size)
        return offset


def _subtrees(first: int, end: int) -> Iterator[int]:
    """The fewest nodes whose leaves are those from `first` up to `end`."""
    while first < end:
        if first % 2:
            yield first
        if end % 2:
            yield end - 1
        first, end = (first + 1) // 2, end // 2
