"""Loads and stores of elements and vectors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from tensorc.dialects import memref, tensor, vector
from tensorc.dialects.affine_accesses import AffineAccessOp
from tensorc.dialects.linalg_ext import MapStoreOp
from tensorc.interpreter.elements import scalar_of, signed_reader, wrapper
from tensorc.interpreter.lanes import ScalarBody, takes_lanes
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, Role, interprets_threads, threaded_meaning_of
from tensorc.interpreter.threads.accesses import Places, along, read_whole, updater
from tensorc.interpreter.threads.lockstep import nested_roles, run_by, running
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import (
    Stacked,
    Unbatched,
    Varying,
    Views,
    bare,
    is_memory,
    stacked,
    varying_index,
)
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, is_scalar, row_major_strides


def _shape_of(base: Any) -> tuple[int, ...]:
    array = base.rows if isinstance(base, Views) else bare(base)
    return tuple(array.shape[isinstance(base, (Views, Stacked)) :])


def _dest_taker(op: Op, dest: Value) -> Callable[[Threads, Any], Any]:
    return updater(op, dest) if op.results else lambda threads, memory: memory


@interprets_threads(memref.LoadOp, tensor.ExtractOp)
def _load_element(op: Op) -> Kernel:
    def load(frame: Frame, base: Any, *indices: Any) -> Any:
        found = Places(running(frame), base, list(map(bare, indices)), ()).read()
        return found if isinstance(found, Stacked) else scalar_of(found, op.result.type)

    return load


@interprets_threads(memref.StoreOp, tensor.InsertOp)
def _store_element(op: Op) -> Kernel:
    take = _dest_taker(op, op.operands[1])

    def store(frame: Frame, value: Any, dest: Any, *indices: Any) -> Any:
        threads = running(frame)
        dest = take(threads, dest)
        Places(threads, dest, list(map(bare, indices)), ()).write(value)
        return dest

    return store


def _offset(indices: Sequence[Any], lanes: Sequence[Any], rank: int) -> list[Any]:
    """`lanes` has, for the last axes of the base, how far each lane is from the indices."""
    pairs = zip_longest(reversed(indices), reversed(lanes))
    return [along(index, rank) if each is None else along(index, rank) + each for index, each in pairs][::-1]


@interprets_threads(vector.LoadOp, vector.StoreOp, vector.MaskedLoadOp, vector.MaskedStoreOp)
def _access(op: vector.AccessOp) -> Kernel:
    shape = op.vector_type.shape
    lanes = np.indices(shape, sparse=True)

    def places(frame: Frame, base: Any, indices: Sequence[Any], mask: Any = None) -> Places:
        if len(indices) < len(shape):
            raise Unbatched
        return Places(running(frame), base, _offset(indices, lanes, len(shape)), shape, bare(mask))

    if isinstance(op, vector.LoadOp):
        return lambda frame, base, *indices: places(frame, base, indices).read()
    if isinstance(op, vector.StoreOp):
        return lambda frame, value, base, *indices: places(frame, base, indices).write(value)
    if op.results:
        return lambda frame, base, *rest: places(frame, base, rest[:-2], rest[-2]).read(bare(rest[-1]))
    return lambda frame, base, *rest: places(frame, base, rest[:-2], rest[-2]).write(rest[-1])


@interprets_threads(AffineAccessOp)
def _affine_access(op: AffineAccessOp) -> Kernel | None:
    leading, map = [Value(value.type) for value in op.leading_operands], op.map
    twin = op.with_indices(leading, [Value(INDEX) for _ in map.results])
    meaning, count, wrap = threaded_meaning_of(twin), len(leading), wrapper(INDEX)
    if not meaning or (access := meaning.prepare(twin)) is None:
        return None

    def run(frame: Frame, *operands: Any) -> Any:
        arguments = [bare(argument) for argument in operands[count:]]
        indices = (varying_index(wrap(index)) for index in map.evaluate(arguments, arguments[map.num_dims :]))
        return access(frame, *operands[:count], *indices)

    return run


@interprets_threads(MapStoreOp)
def _map_store(op: MapStoreOp) -> Kernel | None:
    body, captured, take = ScalarBody(op.body), op.captured_values(), _dest_taker(op, op.init)

    def store(frame: Frame, source: Any, dest: Any) -> Any:
        threads, shape, inner = running(frame), _shape_of(source), Frame(frame.context)
        if 0 in shape or any(isinstance(frame[x], Varying) and not is_scalar(x.type) for x in captured):
            raise Unbatched
        inner.update((x, along(frame[x], len(shape)) if is_scalar(x.type) else frame[x]) for x in captured)
        with run_by(frame.context, threads, is_lockstep=False):
            *indices, is_on = body.map(inner, np.indices(shape, sparse=True))
        dest, elements = take(threads, dest), read_whole(threads, source) if is_memory(op.input.type) else source
        Places(threads, dest, indices, shape, is_on).write(elements)
        return dest

    return store if takes_lanes(op.body) and nested_roles(op) <= {Role.DATA, Role.CONTROL} else None


def _transfer_places(op: vector.TransferOp) -> Callable[[Threads, Any, Sequence[Any], Any], Places]:
    shape, axes = op.vector_type.shape, op.permutation_map.positions
    moved = {axis: each for axis, each in zip(axes, np.indices(shape, sparse=True), strict=True) if axis is not None}
    lanes = [moved.get(axis) for axis in range(op.base.type.rank)]
    clipped = [axis for axis, is_inside in zip(axes, op.in_bounds, strict=True) if axis is not None and not is_inside]
    # A mask's axes are in the base's order.
    mask_shape, mask_lanes = [moved[axis].size for axis in sorted(moved)], [moved[axis] for axis in sorted(moved)]
    mask_picks = sum(map(np.multiply, mask_lanes, row_major_strides(mask_shape)), np.zeros((1,) * len(shape), np.intp))

    def places(threads: Threads, base: Any, indices: Sequence[Any], mask: Any) -> Places:
        positions, sizes = _offset(indices, lanes, len(shape)), _shape_of(base)
        active = None if mask is None else stacked(mask, threads.count).reshape(threads.count, -1)[:, mask_picks]
        for axis in clipped:
            is_inside = positions[axis] < sizes[axis]
            active = is_inside if active is None else active & is_inside
        return Places(threads, base, positions, shape, active)

    return places


@interprets_threads(vector.TransferOp)
def _transfer(op: vector.TransferOp) -> Kernel:
    """The kernel also takes a `mask` from outside the op."""
    places, rank, is_masked = _transfer_places(op), op.base.type.rank, op.mask is not None

    def read(frame: Frame, base: Any, *rest: Any, mask: Any = None) -> Any:
        found = places(running(frame), base, rest[:rank], rest[-1] if is_masked else mask)
        return found.read(along(rest[rank], op.vector_type.rank))

    if isinstance(op, vector.TransferReadOp):
        return read
    take = _dest_taker(op, op.base)

    def write(frame: Frame, value: Any, base: Any, *rest: Any, mask: Any = None) -> Any:
        threads = running(frame)
        base = take(threads, base)
        places(threads, base, rest[:rank], rest[-1] if is_masked else mask).write(value)
        return base

    return write


@interprets_threads(vector.MaskOp)
def _mask(op: vector.MaskOp) -> Kernel | None:
    inner = op.masked_op
    if not isinstance(inner, vector.TransferOp) or op.pass_through:
        return None
    kernel = _transfer(inner)
    return lambda frame, mask: kernel(frame, *(frame[value] for value in inner.operands), mask=mask)


@interprets_threads(vector.GatherOp, vector.ScatterOp)
def _indexed(op: vector.GatherOp | vector.ScatterOp) -> Kernel:
    signed, shape, is_gather = signed_reader(op.offsets.type), op.offsets.type.shape, isinstance(op, vector.GatherOp)
    take = None if is_gather else _dest_taker(op, op.base)

    def run(frame: Frame, base: Any, *rest: Any) -> Any:
        (*indices, offsets, mask, value), threads, sizes = rest, running(frame), _shape_of(base)
        if 0 in sizes or not sizes:
            raise Unbatched
        flat, positions = signed(bare(offsets)).astype(np.int64), []
        for index, stride in zip(indices, row_major_strides(sizes), strict=True):
            flat = flat + along(index, len(shape)) * stride
        for stride in row_major_strides(sizes):
            position, flat = np.divmod(flat, stride)
            positions.append(position)
        if take is None:
            return Places(threads, base, positions, shape, bare(mask)).read(bare(value))
        base = take(threads, base)
        Places(threads, base, positions, shape, bare(mask)).write(value)
        return base

    return run
