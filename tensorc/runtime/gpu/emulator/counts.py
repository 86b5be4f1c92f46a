"""Counts what a kernel's accesses would cost on a GPU, from a trace of them.

A request is one instruction of one warp: the nth time that each lane reaches a site since the warp last waited. An
access that is wider than its alignment, or than 16 bytes, is several requests.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.runtime.gpu.emulator import abi
from tensorc.runtime.gpu.emulator.kernels import Launch, LoadedKernel
from tensorc.runtime.gpu.emulator.occupancy import Occupancy, occupancy, register_use
from tensorc.runtime.gpu.emulator.text import loop_depths

SECTOR_BYTES = 32
_BANKS, _BANK_BYTES = 32, 4


@dataclass(frozen=True)
class SiteCounts:
    instruction: str
    kind: str
    """`load`, `store`, `atomic`, `ldmatrix` or `cp.async`."""
    block: str
    loop_depth: int
    requests: int


@dataclass(frozen=True)
class GlobalCounts(SiteCounts):
    sectors: int
    used_bytes: int


@dataclass(frozen=True)
class SharedCounts(SiteCounts):
    wavefronts: int
    conflicts: int
    """The wavefronts beyond the fewest that such requests can take."""


@dataclass(frozen=True)
class KernelCounts:
    """Totals over a kernel's launches."""

    name: str
    launches: int
    blocks: int
    counted_blocks: int
    """The sites have the accesses of this many."""
    occupancy: Occupancy
    """Of the last launch."""
    global_sites: tuple[GlobalCounts, ...]
    shared_sites: tuple[SharedCounts, ...]
    is_complete: bool
    """False if a block made more accesses than the trace holds, so that its last ones are missing."""

    @property
    def sectors_per_request(self) -> float | None:
        requests = sum(site.requests for site in self.global_sites)
        return sum(site.sectors for site in self.global_sites) / requests if requests else None

    @property
    def used_share(self) -> float | None:
        """Of the bytes in the sectors that requests touch."""
        sectors = sum(site.sectors for site in self.global_sites)
        return sum(site.used_bytes for site in self.global_sites) / (sectors * SECTOR_BYTES) if sectors else None

    def bank_conflicts(self, least_loop_depth: int = 0) -> int:
        return sum(site.conflicts for site in self.shared_sites if site.loop_depth >= least_loop_depth)


class Counter:
    """Adds up the launches of one kernel."""

    def __init__(self, kernel: LoadedKernel, sample: int | None) -> None:
        self.sample = sample
        self._kernel, self._sites = kernel, kernel.host.sites
        self._launches = self._blocks = self._counted_blocks = self._threads = self._shared_bytes = 0
        self._is_complete = True
        self._global, self._shared = (np.zeros((3, len(self._sites)), np.int64) for _ in range(2))
        self._alignments = np.array([site.alignment for site in self._sites], np.int64)
        self._kinds = np.array([site.kind for site in self._sites])

    def add_launch(self, launch: Launch) -> None:
        self._launches += 1
        self._blocks += math.prod(launch.grid)
        self._threads = math.prod(launch.block)
        self._shared_bytes = self._kernel.static_shared_bytes + launch.dynamic_shared_bytes

    def add_trace(self, trace: Array, blocks: int) -> None:
        self._counted_blocks += blocks
        self._is_complete &= len(trace) < abi.FULL_TRACE
        rights = self._kernel.module.memory.rights_at(trace["address"])
        if len(accesses := trace[rights & abi.GLOBAL != 0]):
            self._count_sectors(_Requests(accesses, self._alignments, self._kinds))
        if len(accesses := trace[rights & abi.SHARED != 0]):
            self._count_wavefronts(_Requests(accesses, self._alignments, self._kinds))

    def result(self) -> KernelCounts:
        kernel, module = self._kernel, self._kernel.module
        use = register_use(module.ptx, module.device.capability).get(kernel.name, (None, None))
        return KernelCounts(
            kernel.name,
            self._launches,
            self._blocks,
            self._counted_blocks,
            occupancy(module.device, self._threads, self._shared_bytes, *use),
            tuple(GlobalCounts(*row) for row in self._rows(self._global)),
            tuple(SharedCounts(*row) for row in self._rows(self._shared)),
            self._is_complete,
        )

    def _rows(self, totals: Array) -> Iterator[tuple[str, str, str, int, int, int, int]]:
        functions = self._kernel.module.text.functions
        depths = {name: loop_depths(functions[name].body) for name in {site.function for site in self._sites}}
        for site, (requests, first, second) in zip(self._sites, totals.T.tolist(), strict=True):
            if requests:
                yield site.text, site.kind, site.block, depths[site.function][site.block], requests, first, second

    def _by_site(self, sites: Array, weights: Array | None = None) -> Array:
        return np.bincount(sites, weights, len(self._sites)).astype(np.int64)

    def _count_sectors(self, requests: _Requests) -> None:
        sectors = _distinct(requests.number, requests.address // SECTOR_BYTES)
        used = _distinct(requests.number, requests.address)
        self._global += [
            self._by_site(requests.site_of_each),
            self._by_site(requests.site[sectors]),
            self._by_site(requests.site[used], requests.size[used]),
        ]

    def _count_wavefronts(self, requests: _Requests) -> None:
        """A wavefront serves one word of each bank, to as many lanes as have room for 128 bytes in all."""
        kinds = self._kinds[requests.site]
        lanes_at_once = _BANKS * _BANK_BYTES // np.maximum(requests.size, _BANK_BYTES)
        lanes_at_once <<= (kinds == "load") & _loads_in_pairs(requests)[requests.number]
        phase = requests.number * 4 + requests.lane // lanes_at_once
        # Aligned accesses of one size share all their banks or none, so the first word stands for each.
        word = requests.address // _BANK_BYTES
        served = _distinct(phase, np.where(kinds == "atomic", requests.lane, word))
        slots, loads = np.unique(phase[served] * _BANKS + word[served] % _BANKS, return_counts=True)
        starts = np.flatnonzero(_starts_run(slots // _BANKS))
        wavefronts, sites = np.maximum.reduceat(loads, starts), requests.site_of_each[slots[starts] // (4 * _BANKS)]
        self._shared += [
            self._by_site(requests.site_of_each),
            self._by_site(sites, wavefronts),
            self._by_site(sites, wavefronts - 1),
        ]


class _Requests:
    """Each lane's part in each request, with the requests numbered from 0."""

    def __init__(self, trace: Array, alignments: Array, kinds: Array) -> None:
        size, site = trace["size"].astype(np.int64), trace["site"].astype(np.int64)
        width = np.where(kinds[site] == "cp.async", size, np.minimum(alignments[site], 1 << np.log2(size).astype(int)))
        pieces = -(-size // width)
        whole = np.repeat(np.arange(len(trace)), pieces)
        offset = (np.arange(len(whole)) - (np.cumsum(pieces) - pieces)[whole]) * width[whole]
        visit = (trace["round"].astype(np.int64) * len(alignments) + site)[whole]
        lane = trace["lane"][whole].astype(np.int64)
        order = np.argsort(visit * abi.WARP + lane, kind="stable")
        visit, self.lane, whole, offset = visit[order], lane[order], whole[order], offset[order]
        self.site, self.address = site[whole], trace["address"][whole] + offset
        self.size = np.minimum(width[whole], size[whole] - offset)

        positions = np.arange(len(order))
        time = positions - np.maximum.accumulate(np.where(_starts_run(visit * abi.WARP + self.lane), positions, 0))
        is_new_visit = _starts_run(visit)
        counts = np.maximum.reduceat(time, np.flatnonzero(is_new_visit)) + 1
        self.number = (np.cumsum(counts) - counts)[np.cumsum(is_new_visit) - 1] + time
        self.site_of_each = np.repeat(self.site[is_new_visit], counts)


def _loads_in_pairs(requests: _Requests) -> Array:
    """For each request, whether all lanes share their address with the lane 1 away, or all with that 2 away."""
    addresses = np.zeros((len(requests.site_of_each), abi.WARP), np.int64)
    addresses[requests.number, requests.lane] = requests.address
    result = np.zeros(len(addresses), bool)
    for distance in (1, 2):
        partners = addresses[:, np.arange(abi.WARP) ^ distance]
        result |= ((addresses == partners) | (addresses == 0) | (partners == 0)).all(axis=1)
    return result


def _starts_run(keys: Array) -> Array:
    return np.concatenate([[True], keys[1:] != keys[:-1]])


def _distinct(groups: Array, values: Array) -> Array:
    """The index of one of each group's equal values."""
    order = np.lexsort((values, groups))
    return np.asarray(order[_starts_run(groups[order]) | _starts_run(values[order])])
