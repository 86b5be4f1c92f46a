"""Chooses between a direct 3x3 convolution and Winograd's, and that one's tiles. Costs are in products of vectors."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.ir.types import F32
from tensorc.passes.schedule.nests import small_image_side
from tensorc.rewrite.patterns import Declined
from tensorc.target.machine import Machine

TAPS = 3
_OUTPUT_SIDES = (2, 4)

# Measured on Zen 4, for each vector of a transformed patch: where a task keeps it, and where dispatches pass it on.
_CACHED_TRANSFORM, _STORED_TRANSFORM = 12, 50
_LEAST_GAIN = 1.25
"""Less isn't worth the error and the time to compile."""

_SHORTEST_STRIP, _LONGEST_STRIP = 6, 16
"""In tiles. They are the rows of the products, and fewer would wait for their weights."""
_FEWEST_STRIPS = 6


class ConvolutionSizes(NamedTuple):
    images: int
    height: int | None
    width: int | None
    """Of the result, where they are known."""
    channels: int
    filters: int


def choose_winograd_tile(sizes: ConvolutionSizes, machine: Machine) -> int | Declined:
    cost, tile = min((_winograd_cost(sizes, tile, machine), tile) for tile in _OUTPUT_SIDES)
    # A direct convolution can fill its lanes with positions, however few the filters are.
    direct = _products_cost(sizes, 1, sizes.filters / _lanes(machine), machine)
    if cost * _LEAST_GAIN > direct:
        return Declined("the transforms and the larger weights would take most of what fewer products save")
    return tile


def choose_strip(sizes: ConvolutionSizes, tile: int, machine: Machine) -> int | None:
    """How many tiles side by side a task takes through all three steps, so that its patches stay in the cache.

    Each such task reads all the weights. None where no cache holds those, or the tasks would be few or thin.
    """
    down, across = _tile_counts(sizes, tile)
    bytes_a_tile = _points(tile) * (sizes.channels + sizes.filters) * F32.element_bytes
    longest = min(machine.l2_bytes // bytes_a_tile, _LONGEST_STRIP)
    if min(longest, across) < _SHORTEST_STRIP or 2 * _weight_bytes(sizes, tile) > machine.l3_bytes:
        return None
    strips = math.ceil(across / longest)
    if sizes.images * down * strips < _FEWEST_STRIPS:
        return None
    return math.ceil(across / strips) if sizes.width else longest


def _winograd_cost(sizes: ConvolutionSizes, tile: int, machine: Machine) -> float:
    read, written = (math.ceil(count / _lanes(machine)) for count in (sizes.channels, sizes.filters))
    each = _CACHED_TRANSFORM if choose_strip(sizes, tile, machine) else _STORED_TRANSFORM
    return _products_cost(sizes, tile, written, machine) + _patch_points(sizes, tile) * (read + written) * each


def _products_cost(sizes: ConvolutionSizes, tile: int, vectors: float, machine: Machine) -> float:
    """In a network the weights come from memory, while the products run. A tile of 1 is the direct convolution."""
    waiting = _weight_bytes(sizes, tile) / machine.bytes_per_nanosecond * machine.instructions_per_nanosecond
    return max(_patch_points(sizes, tile) * sizes.channels * vectors, waiting)


def _tile_counts(sizes: ConvolutionSizes, tile: int) -> list[int]:
    return [math.ceil((side or small_image_side(is_lanes=False)) / tile) for side in (sizes.height, sizes.width)]


def _patch_points(sizes: ConvolutionSizes, tile: int) -> int:
    return sizes.images * math.prod(_tile_counts(sizes, tile)) * _points(tile)


def _weight_bytes(sizes: ConvolutionSizes, tile: int) -> int:
    return _points(tile) * sizes.channels * sizes.filters * F32.element_bytes


def _points(tile: int) -> int:
    return (tile + TAPS - 1) ** 2


def _lanes(machine: Machine) -> int:
    return machine.vector_bytes // F32.element_bytes
