"""Chooses between a direct convolution and Winograd's, and that one's tiles. Costs are in products of vectors."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tensorc.ir.types import F32
from tensorc.rewrite.patterns import Declined
from tensorc.target.machine import Machine

LONGEST_TILE = 4
_LONGEST_PHASE = 8
"""In points. The error grows quickly with more."""
_MOST_POINTS = 81
"""Of a patch. A transform has an operand for each, and takes long to compile."""

# Measured on Zen 4, for each vector of a transformed patch: where a task keeps it, and where dispatches pass it on
# through the L3 cache and through memory.
_KEPT_TRANSFORM, _CACHED_TRANSFORM, _STORED_TRANSFORM = 12, 24, 50
_LEAST_GAIN = 1.15
"""Less isn't worth the error and the time to compile."""

_SHORTEST_STRIP, _LONGEST_STRIP = 6, 16
"""In tiles. They are the rows of the products, and fewer would wait for their weights."""
_FEWEST_STRIPS = 6


class Line(NamedTuple):
    """How one axis of an image is convolved, `tile` results at a time. That of a batch has one tap."""

    taps: int
    stride: int
    tile: int = 1

    @property
    def phases(self) -> list[slice]:
        """Each picks from the taps and from a patch what makes a convolution with no stride. Their results add up."""
        return [slice(first, None, self.stride) for first in range(min(self.stride, self.taps))]

    @property
    def span(self) -> int:
        """The length of a patch."""
        return (self.tile - 1) * self.stride + self.taps

    @property
    def phase_points(self) -> list[int]:
        return [len(range(self.span)[phase]) for phase in self.phases]

    @property
    def points(self) -> int:
        """How many products a tile takes."""
        return sum(self.phase_points)

    @property
    def fold(self) -> int:
        """How many neighbours can become channels of one pixel, which leaves no stride."""
        return self.stride if self.stride < self.taps else 1

    def folded(self) -> Line:
        return Line(math.ceil(self.taps / self.fold), self.stride // self.fold)


class Method(NamedTuple):
    """One way to compute a convolution. With tiles of 1 it has the products of the direct one."""

    lines: tuple[Line, ...]
    sides: tuple[int, ...]
    """Of the result, as planned."""
    is_width_known: bool
    channels: int
    filters: int
    folds: tuple[int, ...] = ()
    """For each axis, how many neighbours have become channels, if any have."""
    strip: int | None = None
    """How many tiles side by side a task takes through all three steps. Without one, each step is a dispatch."""

    @property
    def points(self) -> int:
        return math.prod(line.points for line in self.lines)

    @property
    def tiles(self) -> list[int]:
        return [math.ceil(side / line.tile) for side, line in zip(self.sides, self.lines, strict=True)]

    @property
    def weight_bytes(self) -> int:
        return self.points * self.channels * self.filters * F32.element_bytes

    @property
    def tile_bytes(self) -> int:
        """Of one transformed patch and its products."""
        return self.points * (self.channels + self.filters) * F32.element_bytes

    def folded(self) -> Method:
        """Over an image whose strides have become channels. Zeros complete the taps."""
        folds, lines = tuple(line.fold for line in self.lines), tuple(line.folded() for line in self.lines)
        return self._replace(lines=lines, channels=self.channels * math.prod(folds), folds=folds)


def choose_method(direct: Method, machine: Machine, tile: int = 0) -> Method | Declined:
    """A `tile` is taken along every axis that has a window, whatever it costs."""
    methods = list(_methods(direct, tile))
    if not methods:
        return Declined("the window has no tile that saves products and keeps its patch small")
    strips = [method._replace(strip=strip) for method in methods if (strip := _strip(method, machine))]
    best = min([*strips, *methods], key=lambda method: _cost(method, machine))
    # A direct convolution can fill its lanes with positions, however few the filters are.
    products = _patch_points(direct) * direct.channels * direct.filters / _lanes(machine)
    if not tile and _cost(best, machine) * _LEAST_GAIN > max(products, _waiting(direct, machine)):
        return Declined("the transforms and the larger weights would take most of what fewer products save")
    return best


def _strip(method: Method, machine: Machine) -> int | None:
    """One whose patches stay in the L2 cache, if possible in half of what the weights leave of it.

    Each such task reads all the weights. None where no cache holds those, or the tasks would be few or thin.
    """
    *down, across = method.tiles
    beside = (machine.l2_bytes - method.weight_bytes) // 2 // method.tile_bytes
    longest = min(beside if beside >= _SHORTEST_STRIP else machine.l2_bytes // method.tile_bytes, _LONGEST_STRIP)
    if min(longest, across) < _SHORTEST_STRIP or 2 * method.weight_bytes > machine.l3_bytes:
        return None
    strips = math.ceil(across / longest)
    if math.prod(down) * strips < _FEWEST_STRIPS:
        return None
    return math.ceil(across / strips) if method.is_width_known else longest


def _methods(direct: Method, tile: int) -> Iterator[Method]:
    for base in (direct, direct.folded()) if any(line.fold > 1 for line in direct.lines) else (direct,):
        for lines in product(*(_tiled_lines(line, tile) for line in base.lines)):
            method = base._replace(lines=lines)
            if method.points <= _MOST_POINTS and any(line.tile > 1 for line in lines):
                yield method


def _tiled_lines(line: Line, tile: int) -> list[Line]:
    """Windows that don't overlap have no products to share."""
    if line.taps <= line.stride:
        return [line]
    tiled = [line._replace(tile=each) for each in ([tile] if tile else range(2, LONGEST_TILE + 1))]
    return [each for each in tiled if each.phase_points[0] <= _LONGEST_PHASE]


def _cost(method: Method, machine: Machine) -> float:
    read, written = (math.ceil(count / _lanes(machine)) for count in (method.channels, method.filters))
    products, transformed = _patch_points(method) * method.channels * written, _patch_points(method) * (read + written)
    folding = math.prod(method.sides) * read * _CACHED_TRANSFORM if method.folds else 0
    if method.strip:
        # The first tasks wait for all of the weights.
        return folding + products + _waiting(method, machine) + transformed * _KEPT_TRANSFORM
    is_cached = 2 * math.prod(method.tiles) * method.tile_bytes <= machine.l3_bytes
    each = _CACHED_TRANSFORM if is_cached else _STORED_TRANSFORM
    return folding + max(products, _waiting(method, machine)) + transformed * each


def _waiting(method: Method, machine: Machine) -> float:
    """In a network the weights come from memory."""
    return method.weight_bytes / machine.bytes_per_nanosecond * machine.instructions_per_nanosecond


def _patch_points(method: Method) -> int:
    return math.prod(method.tiles) * method.points


def _lanes(machine: Machine) -> int:
    return machine.vector_bytes // F32.element_bytes
