"""The threads of the workgroups that run together, and those of them that are running an op."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.interpreter.threads.copies import PendingCopies
from tensorc.interpreter.threads.hazards import Hazards
from tensorc.interpreter.threads.values import Stacked, bare, stacked


@dataclass(frozen=True)
class Launch:
    """Sizes are along x, y and z."""

    workgroup_size: tuple[int, ...]
    subgroup_size: int
    thread_bytes: float = math.inf
    """About how much one thread holds, which limits how many workgroups may run together."""
    cluster_size: tuple[int, ...] = (1, 1, 1)
    shared_bytes: int | None = None

    @cached_property
    def threads(self) -> int:
        """In one workgroup."""
        return math.prod(self.workgroup_size)

    @cached_property
    def subgroups(self) -> int:
        """In one workgroup. The last may lack some lanes."""
        return -(-self.threads // self.subgroup_size)


@dataclass
class Team:
    """Its threads are numbered through, one workgroup after another and with x changing fastest."""

    launch: Launch
    workgroups: Array
    """The position in the grid of each."""
    hazards: Hazards | None
    shared_memory: dict[object, Array] = field(default_factory=dict)
    """What each workgroup has one of for as long as it runs, with a row for each."""

    @property
    def size(self) -> int:
        return self.launch.threads * len(self.workgroups)

    @cached_property
    def copies(self) -> PendingCopies:
        return PendingCopies(self.size)


class Threads:
    """Each array has an entry for each of these threads, which are in the team's order."""

    def __init__(self, team: Team, ids: Array) -> None:
        self.team, self.ids, self.count = team, ids, len(ids)

    def take(self, threads: Array) -> Threads:
        return Threads(self.team, self.ids[threads])

    @property
    def is_whole(self) -> bool:
        return self.count == self.team.size

    @cached_property
    def positions(self) -> Array:
        return np.arange(self.count)

    @cached_property
    def local_ids(self) -> Array:
        return self.ids % self.team.launch.threads

    @cached_property
    def lanes(self) -> Array:
        return self.local_ids % self.team.launch.subgroup_size

    @cached_property
    def subgroup_ids(self) -> Array:
        return self.local_ids // self.team.launch.subgroup_size

    @cached_property
    def workgroups(self) -> Array:
        """The position of each thread's workgroup in the team."""
        return self.ids // self.team.launch.threads

    @cached_property
    def subgroups(self) -> Array:
        """The position of each thread's subgroup in the team."""
        return np.asarray(self.workgroups * self.team.launch.subgroups + self.subgroup_ids)

    @cached_property
    def running_workgroups(self) -> Array:
        """The position of each thread's workgroup among those that have a thread here."""
        return _ranks(self.workgroups)

    @cached_property
    def running_subgroups(self) -> Array:
        return _ranks(self.subgroups)

    @cached_property
    def active_lanes(self) -> Array:
        """With the axes [subgroup, lane], for the subgroups that have a thread here."""
        active = np.zeros((self.running_subgroups[-1] + 1, self.team.launch.subgroup_size), np.bool_)
        active[self.running_subgroups, self.lanes] = True
        return active

    def by_lane(self, value: Any, absent: Any = 0) -> Array:
        """A value with the leading axes [subgroup, lane]. It must not be written."""
        array, shape = stacked(value, self.count), self.active_lanes.shape
        if self.count == self.active_lanes.size:
            return array.reshape((*shape, *array.shape[1:]))
        lanes: Array = np.full((*shape, *array.shape[1:]), absent, array.dtype)
        lanes[self.running_subgroups, self.lanes] = bare(value)
        return lanes

    def from_lanes(self, lanes: Array) -> Stacked:
        if lanes.shape[:2] != self.active_lanes.shape:
            lanes = np.broadcast_to(lanes, (*self.active_lanes.shape, *lanes.shape[2:]))
        if self.count == self.active_lanes.size:
            return Stacked(lanes.reshape(self.count, *lanes.shape[2:]))
        return Stacked(lanes[self.running_subgroups, self.lanes])


def _ranks(ordered: Array) -> Array:
    return np.asarray(np.cumsum(np.diff(ordered, prepend=ordered[0]) != 0))
