"""AMD's moves between lanes. Each finds, for every lane, the lane that it reads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import amdgpu
from tensorc.interpreter.elements import wrapper
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, Trap, interprets_subgroup, interprets_threads
from tensorc.interpreter.threads.lockstep import running
from tensorc.interpreter.threads.values import narrowed

_ROW = 16
_NO_LANE = -1


def _lanes_of(values: Array) -> Array:
    return np.arange(values.shape[1])


def _per_lane(numbers: Array, like: Array) -> Array:
    """Numbers for each lane, or for each subgroup and lane, with axes that broadcast against `like`."""
    return numbers.reshape((1,) * (2 - numbers.ndim) + numbers.shape + (1,) * (like.ndim - 2))


def _read(values: Array, sources: Array) -> Array:
    if sources.max() >= values.shape[1]:
        raise Trap(f"reads lane {sources.max()}, but runs on subgroups of {values.shape[1]}")
    return np.take_along_axis(values, _per_lane(sources, values), 1)


def _within_row(lanes: Array, places: Array) -> Array:
    return np.where((places >= 0) & (places < _ROW), lanes - lanes % _ROW + places, _NO_LANE)


_DPP_SOURCES: dict[str, Callable[[Array, Sequence[int]], Array]] = {
    "quad_perm": lambda lanes, order: lanes - lanes % 4 + np.take(order, lanes % 4),
    "row_shl": lambda lanes, by: _within_row(lanes, lanes % _ROW + by[0]),
    "row_shr": lambda lanes, by: _within_row(lanes, lanes % _ROW - by[0]),
    "row_ror": lambda lanes, by: _within_row(lanes, (lanes - by[0]) % _ROW),
    "wave_shl": lambda lanes, _: np.append(lanes[1:], _NO_LANE),
    "wave_shr": lambda lanes, _: np.append(_NO_LANE, lanes[:-1]),
    "wave_rol": lambda lanes, _: np.roll(lanes, -1),
    "wave_ror": lambda lanes, _: np.roll(lanes, 1),
    "row_mirror": lambda lanes, _: lanes ^ 15,
    "row_half_mirror": lambda lanes, _: lanes ^ 7,
    "row_bcast_15": lambda lanes, _: np.where(lanes >= _ROW, lanes - lanes % _ROW - 1, _NO_LANE),
    "row_bcast_31": lambda lanes, _: np.where(lanes >= 32, 31, _NO_LANE),
}


@interprets_threads(amdgpu.DppOp, role=Role.COLLECTIVE)
def _dpp(op: amdgpu.DppOp) -> Kernel:
    sources_of, numbers = _DPP_SOURCES[op.kind], op.numbers
    gives_zeros = op.bound_ctrl and not op.kind.startswith("row_bcast")

    def dpp(frame: Frame, *operands: Any) -> Any:
        threads = running(frame)
        old, values = map(threads.by_lane, operands)
        lanes = _lanes_of(values)
        sources = sources_of(lanes, numbers)
        is_on = (op.row_mask >> lanes // _ROW & op.bank_mask >> lanes % _ROW // 4 & 1) == 1
        fallback = np.zeros_like(old) if gives_zeros else old
        has_source = (sources != _NO_LANE) & _read(threads.active_lanes, sources)
        moved = np.where(_per_lane(has_source, old), _read(values, sources), fallback)
        return threads.from_lanes(np.where(_per_lane(is_on, old), moved, old))

    return dpp


@interprets_subgroup(amdgpu.SwizzleOp)
def _swizzle(op: amdgpu.SwizzleOp) -> Kernel:
    def swizzle(values: Array) -> Array:
        lanes = _lanes_of(values)
        return _read(values, lanes & ~31 | ((lanes & op.and_mask | op.or_mask) ^ op.xor_mask) & 31)

    return swizzle


@interprets_subgroup(amdgpu.PermlaneSwapOp)
def _swap(op: amdgpu.PermlaneSwapOp) -> Kernel:
    return lambda values: _read(values, _lanes_of(values) ^ op.row_length)


@interprets_subgroup(amdgpu.PermlaneVarOp)
def _select_lane(op: amdgpu.PermlaneVarOp) -> Kernel:
    flip = _ROW if op.cross else 0
    return lambda values, selectors: _read(values, (_lanes_of(values) ^ flip) & -_ROW | selectors & 15)


@interprets_subgroup(amdgpu.PermlaneCrossOp)
def _cross_rows(op: amdgpu.PermlaneCrossOp) -> Kernel:
    def cross(old: Array, values: Array, low: Array, high: Array) -> Array:
        lanes = _lanes_of(values)
        selectors = np.where(lanes % _ROW < 8, low, high) >> 4 * (lanes % 8)
        return _read(values, (lanes ^ _ROW) & -_ROW | selectors & 15)

    return cross


@interprets_subgroup(amdgpu.ReadLaneOp)
def _read_lane(op: amdgpu.ReadLaneOp) -> Kernel:
    return lambda values, lane: _read(values, np.broadcast_to(lane[:, :1] % values.shape[1], lane.shape))


@interprets_threads(amdgpu.ReadFirstLaneOp, role=Role.COLLECTIVE)
def _read_first_lane(op: amdgpu.ReadFirstLaneOp) -> Kernel:
    def read(frame: Frame, value: Any) -> Any:
        subgroups = running(frame).subgroups
        return narrowed(value, np.searchsorted(subgroups, subgroups), op.output.type)

    return read


@interprets_subgroup(amdgpu.BallotOp)
def _ballot(op: amdgpu.BallotOp) -> Kernel:
    wrap = wrapper(op.output.type)

    def ballot(conditions: Array) -> Array:
        bits = conditions.astype(np.uint64) << _lanes_of(conditions).astype(np.uint64)
        return np.broadcast_to(wrap(bits.sum(1, keepdims=True)), conditions.shape)

    return ballot
