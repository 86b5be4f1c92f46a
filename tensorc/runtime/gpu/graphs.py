"""Runs a call that repeats as one graph, without the host's code.

Unless it reads the device's memory, what that code does follows from the addresses, sizes and scalars that it is given,
and from the blocks that it gets. So a later call with all those the same may have the same launches.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.copies import Copier
from tensorc.runtime.gpu.dlpack import View
from tensorc.runtime.gpu.driver import Driver, Graph, KernelLaunch, OutOfDeviceMemoryError, Stream
from tensorc.runtime.gpu.memory import BlockCache

MOST_STEPS = 4096
MOST_KEYS = 128
"""Equal layers may share a function, each with weights at other addresses."""
_MOST_FOR_A_KEY = 4
"""A caller that holds one result while it asks for the next takes turns with two sets of blocks."""
_MOST_KEPT_STEPS = 1 << 15


class Copy(NamedTuple):
    destination: int
    source: int
    size: int


@dataclass
class Recording:
    steps: list[KernelLaunch | Copy]
    blocks: frozenset[int]
    """All that the host's code took."""
    live_blocks: frozenset[int]
    fallible_launches: int
    words: list[int]
    """What the entry point said of the results."""
    values: list[Array]
    """The scalars and vectors that `words` point to."""
    launches_before_state: int | None
    graph: Graph | None = None


class Recordings:
    """Those used longest ago go first. A graph is made at the first repeat, since most dynamic calls have none."""

    def __init__(self, driver: Driver, blocks: BlockCache, copier: Copier) -> None:
        self._driver, self._blocks, self._copier = driver, blocks, copier
        self._by_key: dict[Hashable, list[Recording]] = {}
        self._step_count = 0

    def add(self, key: Hashable, recording: Recording) -> None:
        self._by_key[key] = recordings = self._by_key.pop(key, [])
        recordings.append(recording)
        self._step_count += len(recording.steps)
        if len(recordings) > _MOST_FOR_A_KEY:
            self._discard(recordings.pop(0))
        while len(self._by_key) > MOST_KEYS or self._step_count > _MOST_KEPT_STEPS:
            self._discard_oldest_key()

    def claim(self, key: Hashable) -> Recording | None:
        """One whose blocks were idle, and are now the caller's."""
        for recording in self._by_key.get(key, ()):
            if self._blocks.claim(recording.blocks):
                self._by_key[key] = self._by_key.pop(key)
                return recording
        return None

    def replay(self, recording: Recording, stream: Stream) -> None:
        if recording.graph is None:
            launches = list(map(self._as_launch, recording.steps))
            try:
                recording.graph = self._driver.create_graph(launches) if len(launches) > 1 else None
            except OutOfDeviceMemoryError:
                recording.graph = None
            if recording.graph is None:
                for launch in launches:
                    self._driver.launch(*launch, stream)
                return
        self._driver.launch_graph(recording.graph, stream)

    def close(self) -> None:
        while self._by_key:
            self._discard_oldest_key()

    def _as_launch(self, step: KernelLaunch | Copy) -> KernelLaunch:
        """A graph's copy would be tied to an allocation, which the caller may replace by another at its address."""
        if isinstance(step, KernelLaunch):
            return step
        ends = (View(at, (step.size,), None, np.dtype(np.uint8), step.size) for at in (step.destination, step.source))
        return self._copier.launch_for(next(ends), next(ends))

    def _discard_oldest_key(self) -> None:
        for recording in self._by_key.pop(next(iter(self._by_key))):
            self._discard(recording)

    def _discard(self, recording: Recording) -> None:
        self._step_count -= len(recording.steps)
        if recording.graph is not None:
            self._driver.destroy_graph(recording.graph)
