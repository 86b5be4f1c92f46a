"""Finds the codes and scales of weights, a cache-sized piece at a time."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.ir.types import BF16
from tensorc.system.bulk import map_on_cores
from tensorc.transforms.quantization.arrays import blocks_in, pieces
from tensorc.transforms.quantization.blocks import BLOCK

_TRIED_STEPS = (7.2, 7.8, 8.4)
"""How many steps from zero a block's largest weight may be, in 4 bits."""
_LEAST_WEIGHT = 2.0**-118
"""The scale of a block with a larger weight is a normal number."""
_ROWS_FOR_LEVELS = 512
"""Of each weight. That gives levels within a few percent, and their errors hardly matter."""
_WIDEST_LEVEL = 16


class Request(NamedTuple):
    weights: Array
    axis: int
    bits: int
    levels: Array | None = None
    """What the weights are divided by first. It has their rank, and is broadcast."""


class Encoded(NamedTuple):
    codes: Array
    scales: Array


def levels_of(weights: Sequence[tuple[Array, Sequence[int]]]) -> Array:
    """For weights that multiply one tensor, each with its axes along that: how large they are at each of its places.

    Training leaves small weights where activations are large. Dividing by the levels gives those finer steps.
    """
    rows = []
    for array, axes in weights:
        moved = np.moveaxis(array, axes, range(-len(axes), 0))
        outer = moved.shape[: -len(axes)]
        picks = np.arange(0, math.prod(outer), math.ceil(math.prod(outer) / _ROWS_FOR_LEVELS))
        with np.errstate(all="ignore"):
            squares = np.square(_as_f32(moved[np.unravel_index(picks, outer)])).reshape(len(picks), -1)
            # Rows have scales of their own, so each counts alike.
            shares = np.nan_to_num(math.prod(outer) / len(picks) / squares.mean(axis=1), posinf=0)
            rows.append(np.einsum("i,ij->j", shares, squares).reshape(moved.shape[-len(axes) :]))
    with np.errstate(all="ignore"):
        levels = np.sqrt((total := np.sum(rows, axis=0)) / total.mean())
    clipped: Array = np.nan_to_num(levels, nan=1).clip(1 / _WIDEST_LEVEL, _WIDEST_LEVEL).astype(np.float32)
    return clipped


def encode(requests: Sequence[Request]) -> list[Encoded | None]:
    """None for weights with a NaN or an infinity, or so near one that rounding might give it."""
    results = [Encoded(np.empty(each.weights.shape, np.int8), _scales_for(each)) for each in requests]
    jobs = [(at, box) for at, result in enumerate(results) for box in pieces(result.scales.shape, BLOCK)]
    total = sum(each.weights.nbytes for each in requests)
    fit = map_on_cores(lambda job: _encode_piece(requests[job[0]], results[job[0]], job[1]), jobs, total)
    failed = {at for (at, _), fits in zip(jobs, fit, strict=True) if not fits}
    return [None if at in failed else result for at, result in enumerate(results)]


def _scales_for(request: Request) -> Array:
    shape = [math.ceil(n / BLOCK) if axis == request.axis else n for axis, n in enumerate(request.weights.shape)]
    return np.empty(shape, memory_dtype(BF16))


def _encode_piece(request: Request, result: Encoded, box: tuple[slice, ...]) -> bool:
    axis, blocks = request.axis, blocks_in(request.weights, box, request.axis, BLOCK)
    # With levels, no lookup rounds the weights to their own type again.
    is_f16 = request.weights.dtype == np.float16 and request.levels is None
    weights, largest = _as_f32(blocks), float(np.finfo(np.float16 if is_f16 else np.float32).max) / 2
    if request.levels is not None:
        along = [at if size > 1 else slice(0, 1) for at, size in zip(box, request.levels.shape, strict=True)]
        with np.errstate(over="ignore"):
            weights /= np.maximum(blocks_in(request.levels, along, axis, BLOCK), 1 / _WIDEST_LEVEL)
    weights = weights.reshape(BLOCK, -1)
    high, low = weights.max(axis=0), weights.min(axis=0)
    extreme = np.where(high < -low, low, high)
    if not np.abs(extreme).max() <= largest:
        return False
    extreme[np.abs(extreme) < _LEAST_WEIGHT] = np.inf
    half = 1 << request.bits - 1
    # A block of zeros, or of numbers as good as that, has an infinite extreme, and so gets zeros for codes and scale.
    weights /= extreme
    steps = _searched_steps(weights) if request.bits == 4 else np.float32(-1 / (half - 0.5))
    scales = np.where(np.isinf(extreme), 0, extreme * steps).astype(result.scales.dtype)
    result.scales[box] = scales.reshape(blocks.shape[1:])
    # The codes suit the scales as they were rounded.
    weights *= np.divide(extreme, scales.astype(np.float32), out=np.zeros_like(extreme), where=np.isfinite(extreme))
    codes = _rounded(weights, half).astype(np.int8).view(np.uint8)
    codes &= 2 * half - 1
    target = result.codes[(*box[:axis], slice(box[axis].start * BLOCK, box[axis].stop * BLOCK), *box[axis + 1 :])]
    joined = np.moveaxis(codes.view(np.int8).reshape(blocks.shape), 0, axis + 1)
    joined = joined.reshape(*target.shape[:axis], -1, *target.shape[axis + 1 :])
    target[...] = joined[tuple(map(slice, target.shape))]
    return True


def _as_f32(blocks: Array) -> Array:
    if blocks.dtype != memory_dtype(BF16):
        return blocks.astype(np.float32, order="C")
    # This is several times faster than a cast.
    bits = blocks.view(np.uint16).astype(np.uint32, order="C")
    bits <<= 16
    return bits.view(np.float32)


def _rounded(numbers: Array, half: int) -> Array:
    """In place."""
    rounded: Array = np.clip(np.rint(numbers, out=numbers), -half, half - 1, out=numbers)
    return rounded


def _searched_steps(weights: Array) -> Array:
    """For blocks whose largest weight is 1: of a few sets of codes, the scale of the one with the least error.

    With codes q and importances i, the best scale is sum(i w q) / sum(i q q), and it removes sum(i w q) times that of
    the squared error. Large weights count for more, since models depend on them most.
    """
    importance, codes = np.abs(weights), np.empty_like(weights)
    important = importance * weights
    best, gain = np.ones(weights.shape[1], np.float32), np.zeros(weights.shape[1], np.float32)
    for steps in _TRIED_STEPS:
        _rounded(np.multiply(weights, -steps, out=codes), 8)
        cross = np.einsum("ij,ij->j", important, codes)
        codes *= codes
        scale = cross / np.maximum(np.einsum("ij,ij->j", importance, codes), 1)
        best, gain = np.where(cross * scale > gain, scale, best), np.maximum(cross * scale, gain)
    return best
