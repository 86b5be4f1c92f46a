"""Copies to shared memory that land only when their thread waits for them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array


class _Copy(NamedTuple):
    threads: Array
    groups: Array
    """How many groups each thread had made before it started this."""
    places: Array
    """The position of each thread among those that started it."""
    land: Callable[[Array], None]


class PendingCopies:
    """Those of one team. Threads are named by their numbers in it."""

    def __init__(self, team_size: int) -> None:
        self._group_counts = np.zeros(team_size, np.int64)
        self._copies: list[_Copy] = []

    def start(self, threads: Array, land: Callable[[Array], None]) -> None:
        """`land` will be called with positions among `threads`, for those that wait."""
        self._copies.append(_Copy(threads, self._group_counts[threads], np.arange(len(threads)), land))

    def close_group(self, threads: Array) -> None:
        self._group_counts[threads] += 1

    def wait(self, threads: Array, pending_groups: int | None) -> None:
        """Lands all but the last groups. With None, also the copies that are in no group yet."""
        limits, left = np.zeros_like(self._group_counts), []
        limits[threads] = self._group_counts[threads] - (-1 if pending_groups is None else pending_groups)
        for copy in self._copies:
            if (lands := copy.groups < limits[copy.threads]).any():
                copy.land(copy.places[lands])
            if not lands.all():
                left.append(_Copy(copy.threads[~lands], copy.groups[~lands], copy.places[~lands], copy.land))
        self._copies = left
