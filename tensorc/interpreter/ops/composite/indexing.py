"""Scatters, gathers and packs."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.linalg import PackOp, RelayoutOp, UnpackOp
from tensorc.dialects.linalg_ext import (
    GatherOp,
    Im2colOp,
    IndexedSlicesOp,
    MapLoadOp,
    MapStoreOp,
    ScatterOp,
    TorchScatterOp,
)
from tensorc.interpreter.elements import spell_list
from tensorc.interpreter.indexing import assign, check_indices, size_reader, store
from tensorc.interpreter.lanes import ScalarBody
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.ops.composite.kernels import composite, integers
from tensorc.interpreter.registry import Kernel, Trap, interprets


def _places(op: IndexedSlicesOp, frame: Frame) -> Iterator[tuple[tuple[int, ...], tuple[Any, ...]]]:
    """Each point of the batch that isn't skipped, and the key of its slice in the whole."""
    shape, indices = frame[op.whole].shape, integers(frame, op.indices)
    batch_shape, slice_shape = (
        frame[op.slices].shape[cut] for cut in (slice(op.batch_rank), slice(op.batch_rank, None))
    )
    sizes, axes, mask = [*[1] * (len(shape) - len(slice_shape)), *slice_shape], op.indexed_axes, op.mask
    if op.has_coordinate_axis and indices.shape[-1] != len(axes):
        raise Trap(f"needs {len(axes)} coordinates on the last axis of its indices")
    for batch in np.ndindex(batch_shape if 0 not in sizes else (0,)):
        if mask is None or frame[mask][batch]:
            offsets = dict(zip(axes, np.ravel(indices[batch]).tolist(), strict=True))
            spans = [slice(offsets.get(axis, 0), offsets.get(axis, 0) + size) for axis, size in enumerate(sizes)]
            if op.skips_out_of_range and any(spans[axis].start < 0 or spans[axis].stop > shape[axis] for axis in axes):
                continue
            check_indices(shape, [span.start for span in spans])
            check_indices(shape, [span.stop - 1 for span in spans])
            yield batch, tuple(spans)


def _destination(op: ScatterOp | MapStoreOp, frame: Frame) -> Array:
    """A memref is written only where the op says, since other threads may own the rest."""
    dest: Array = frame[op.init]
    return dest.copy() if op.is_on_tensors else dest


@composite(ScatterOp, TorchScatterOp, in_place=True)
def _scatter(op: ScatterOp, frame: Frame) -> list[Array]:
    body, updates, whole = ScalarBody(op.body), frame[op.input], _destination(op, frame)
    for batch, place in _places(op, frame):
        store(whole, place, *body.map(frame, [updates[(*batch, ...)], whole[place]]))
    return [whole]


@composite(GatherOp)
def _gather(op: GatherOp, frame: Frame) -> list[Array]:
    whole, slices = frame[op.input], frame[op.init].copy()
    for batch, place in _places(op, frame):
        slices[(*batch, ...)] = whole[place].reshape(slices.shape[len(batch) :])
    return [slices]


def _mapped(op: MapLoadOp | MapStoreOp, frame: Frame, shape: tuple[int, ...]) -> list[Array]:
    """What the body gives at each point, in row-major order."""
    yielded = ScalarBody(op.body).map(frame, np.indices(shape, sparse=True))
    return [np.broadcast_to(value, shape).ravel() for value in yielded]


@composite(MapStoreOp, in_place=True)
def _map_store(op: MapStoreOp, frame: Frame) -> list[Array]:
    source, dest = frame[op.input], _destination(op, frame)
    *indices, is_on = _mapped(op, frame, source.shape)
    place = [index[is_on] for index in indices]
    check_indices(dest.shape, place)
    if (written := source.ravel()[is_on]).size:
        store(dest, tuple(place), written if place else written[-1])
    return [dest]


@composite(MapLoadOp)
def _map_load(op: MapLoadOp, frame: Frame) -> list[Array]:
    source, shape = frame[op.input], frame[op.init].shape
    *indices, padding = _mapped(op, frame, shape)
    is_inside, loaded = np.ones(math.prod(shape), bool), padding.copy()
    for index, size in zip(indices, source.shape, strict=True):
        is_inside &= (index >= 0) & (index < size)
    loaded[is_inside] = source[tuple(index[is_inside] for index in indices)]
    return [loaded.reshape(shape)]


@composite(Im2colOp)
def _im2col(op: Im2colOp, frame: Frame) -> list[Array]:
    source, shape = frame[op.input], frame[op.init].shape
    point = np.indices(shape, sparse=True)
    known = [*point, *(frame[value] for value in op.index_operands)]
    place = [np.broadcast_to(index.evaluate(known, ()), shape) for index in op.source_position()]
    if op.pad_value is None:
        check_indices(source.shape, place)
        return [source[tuple(place)]]
    is_read, result = np.ones(shape, bool), np.full(shape, frame[op.pad_value], source.dtype)
    for index, size in zip(place, source.shape, strict=True):
        is_read &= (index >= 0) & (index < size)
    operands = [frame[value] for value in op.operands]
    lows, highs = (size_reader(op, pads)(operands) for pads in (op.output_pad_low, op.output_pad_high))
    for index, size, low, high in zip(point, shape, lows, highs, strict=False):
        is_read &= (index >= low) & (index < size - high)
    result[is_read] = source[tuple(index[is_read] for index in place)]
    return [result]


def _covered_shape(op: RelayoutOp, plain: Array, packed: Array, tiles: list[int]) -> list[int]:
    """The plain shape that the tiles cover, padding included."""
    covered = [math.prod(packed.shape[axis] for axis in axes) for axes in op.packed_axes]
    may_pad = not isinstance(op, PackOp) or op.padding is not None
    fits = all(
        size == total or (size < total and may_pad and axis in op.tiled_axes)
        for axis, (size, total) in enumerate(zip(plain.shape, covered, strict=True))
    )
    if not fits or list(packed.shape[plain.ndim :]) != tiles:
        raise Trap(
            f"has the tiles {spell_list(tiles)}, with which the sizes {spell_list(plain.shape)} "
            f"don't pack to {spell_list(packed.shape)}"
        )
    return covered


def _into_buffer(op: RelayoutOp, kernel: Kernel) -> Kernel:
    return kernel if op.results else lambda *operands: assign(operands[1], kernel(*operands))


@interprets(PackOp)
def _pack(op: PackOp) -> Kernel:
    read_tiles, order = size_reader(op, op.tiles), [axis for axes in op.packed_axes for axis in axes]

    def pack(*operands: Any) -> Array:
        source, dest = operands[:2]
        padded = np.zeros(_covered_shape(op, source, dest, read_tiles(operands)), source.dtype)
        if op.padding:
            padded[...] = operands[2]
        padded[tuple(map(slice, source.shape))] = source
        return padded.reshape([dest.shape[axis] for axis in order]).transpose(np.argsort(order)).copy()

    return _into_buffer(op, pack)


@interprets(UnpackOp)
def _unpack(op: UnpackOp) -> Kernel:
    read_tiles, order = size_reader(op, op.tiles), [axis for axes in op.packed_axes for axis in axes]

    def unpack(*operands: Any) -> Array:
        source, dest = operands[:2]
        padded = source.transpose(order).reshape(_covered_shape(op, dest, source, read_tiles(operands)))
        return np.array(padded[tuple(map(slice, dest.shape))])

    return _into_buffer(op, unpack)
