"""Values that differ among the running threads. One that is the same in all of them is held as without threads."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.dialects.iree.executable import STREAM_BINDING
from tensorc.dialects.iree.pcf import SharedRefType
from tensorc.interpreter.buffers import address_of, buffer_of, moved
from tensorc.interpreter.registry import Trap
from tensorc.ir.types import INDEX, MemRefType, Type, UnrankedMemRefType, is_scalar


class Varying:
    """A thread is named by its position among those that are running."""

    __slots__ = ()

    def at(self, thread: int, type: Type) -> Any:
        raise NotImplementedError

    def take(self, threads: Array, type: Type) -> Any:
        raise NotImplementedError


class Stacked(Varying):
    """Scalars, vectors or tensors of one shape, along a first axis.

    `origin` is the tensor that each thread has updated its own copy of. IREE means those copies to be one memory.
    """

    __slots__ = ("array", "origin")

    def __init__(self, array: Array, origin: Any = None) -> None:
        self.array, self.origin = array, origin

    def at(self, thread: int, type: Type) -> Any:
        if type is INDEX:
            return int(self.array[thread])
        return self.array[thread] if is_scalar(type) else self.array[thread, ...]

    def take(self, threads: Array, type: Type) -> Any:
        taken = Stacked(self.array[threads], narrowed(self.origin, threads, type))
        return _cheapest(taken, type)


class Views(Varying):
    """Memrefs of one shape and strides in one memory: each thread has the one of the `rows` that it `picks`.

    `starts` has the address of each thread's buffer, where one allocation holds those of several.
    """

    __slots__ = ("picks", "rows", "starts")

    def __init__(self, rows: Array, picks: Array, starts: Array | None = None) -> None:
        self.rows, self.picks, self.starts = rows, picks, starts

    @staticmethod
    def of_buffers(rows: Array, picks: Array) -> Views:
        return Views(rows, picks, address_of(rows) + picks * rows.strides[0])

    @staticmethod
    def spread(first: Array, distances: Array, starts: Array | None) -> Views:
        """From the view of the first thread, and how many bytes further on each thread's is."""
        least = int(distances.min())
        distances = distances - least
        unit = int(np.gcd.reduce(distances)) or first.itemsize
        picks = distances // unit
        return Views(moved(first, least, (int(picks.max()) + 1, *first.shape), (unit, *first.strides)), picks, starts)

    @property
    def distances(self) -> Array:
        return np.asarray((self.picks - self.picks[0]) * self.rows.strides[0])

    def at(self, thread: int, type: Type | None = None) -> Array:
        view = self.rows[self.picks[thread], ...]
        return view if self.starts is None else moved(view, 0, view.shape, view.strides, int(self.starts[thread]))

    def take(self, threads: Array, type: Type) -> Any:
        taken = Views(self.rows, self.picks[threads], None if self.starts is None else self.starts[threads])
        return taken.at(0) if _is_constant(taken.picks) else taken


class Parts(Varying):
    """Values that no one array can hold, such as tensors of several sizes. Each thread has a place in one part."""

    __slots__ = ("labels", "parts", "places")

    def __init__(self, parts: Sequence[Any], labels: Array, places: Array) -> None:
        self.parts, self.labels, self.places = parts, labels, places

    def at(self, thread: int, type: Type) -> Any:
        return value_at(self.parts[self.labels[thread]], self.places[thread], type)

    def take(self, threads: Array, type: Type) -> Any:
        labels, places = self.labels[threads], self.places[threads]
        return (
            narrowed(self.parts[labels[0]], places, type) if _is_constant(labels) else Parts(self.parts, labels, places)
        )


class Diverges(Exception):
    """A kernel that hasn't changed anything yet asks to be run apart for the threads of each key."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys


class Unbatched(Exception):
    """A kernel that hasn't changed anything yet leaves its op to the ordinary meaning."""


def is_memory(type: Type) -> bool:
    return (
        isinstance(type, (MemRefType, UnrankedMemRefType, DispatchTensorType, SharedRefType)) or type is STREAM_BINDING
    )


def _is_constant(array: Array) -> bool:
    data = array.tobytes()
    return data == data[: len(data) // len(array)] * len(array)


def value_at(value: Any, thread: int, type: Type) -> Any:
    return value.at(thread, type) if isinstance(value, Varying) else value


def narrowed(value: Any, threads: Array, type: Type) -> Any:
    """The value for some of the running threads."""
    return value.take(threads, type) if isinstance(value, Varying) else value


def settled(value: Any, type: Type) -> Any:
    """The same value, as a uniform one if all threads have the same bits."""
    return value.at(0, type) if isinstance(value, Stacked) and _is_constant(value.array) else value


def _cheapest(value: Stacked, type: Type) -> Any:
    """Threads that part or join often agree on an index. How other values are held mustn't depend on their bits,
    since the two runs that follow poison must take the same steps."""
    return settled(value, type) if type is INDEX else value


def varying_index(indices: Any) -> Any:
    return settled(Stacked(indices), INDEX) if np.ndim(indices) else int(indices)


def same(scalar: Any, type: Type = INDEX) -> Any:
    """The scalar that all threads agree on. Where they don't, the op runs apart for each value of it."""
    if isinstance(scalar := settled(scalar, type), Stacked):
        raise Diverges(bits_of(scalar.array))
    return scalar


def bits_of(array: Array) -> Array:
    return array.view(f"{'u' if array.itemsize <= 8 else 'V'}{array.itemsize}")


def bare(value: Any) -> Any:
    """An array with an axis of threads, or without one. Values of one rank then broadcast together."""
    return value.array if isinstance(value, Stacked) else value


def stacked(value: Any, count: int) -> Array:
    """A scalar, vector or tensor with an axis of `count` threads. It must not be written."""
    if isinstance(value, Stacked):
        return value.array
    array = np.asarray(value)
    return np.broadcast_to(array, (count, *array.shape))


def origin_of(tensor: Any) -> Any:
    return tensor.origin if isinstance(tensor, Stacked) and tensor.origin is not None else tensor


def copied(tensor: Any) -> Any:
    """A tensor that shares its array with no other."""
    if isinstance(tensor, Parts):
        return Parts([copied(part) for part in tensor.parts], tensor.labels, tensor.places)
    return Stacked(np.array(tensor.array), origin_of(tensor)) if isinstance(tensor, Stacked) else np.array(tensor)


def classes(keys: Array) -> list[Array]:
    """The threads of each key, in the order of their first threads."""
    order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    return sorted(np.split(order, np.flatnonzero(ordered[1:] != ordered[:-1]) + 1), key=lambda threads: threads[0])


def joined(pieces: Sequence[tuple[Array, Any]], count: int, type: Type) -> Any:
    """One value for `count` threads, from that for each of several sets of them."""
    first = pieces[0][1]
    if len(pieces) == 1 or (not isinstance(first, Varying) and all(value is first for _, value in pieces)):
        return first
    alike: dict[object, list[tuple[Array, Any]]] = {}
    for threads, value in pieces:
        for piece in _plain_pieces(threads, value, type):
            alike.setdefault(_layout(piece[1], type), []).append(piece)
    if len(alike) == 1:
        return _joined_alike(alike.popitem()[1], count, type)
    parts, labels, places = [], np.empty(count, np.intp), np.empty(count, np.intp)
    for label, members in enumerate(alike.values()):
        threads = np.sort(np.concatenate([each for each, _ in members]))
        labels[threads], places[threads] = label, np.arange(len(threads))
        parts.append(_joined_alike([(places[each], value) for each, value in members], len(threads), type))
    return Parts(parts, labels, places)


def _plain_pieces(threads: Array, value: Any, type: Type) -> list[tuple[Array, Any]]:
    if not isinstance(value, Parts):
        return [(threads, value)]
    return [(threads[some], value.take(some, type)) for some in classes(value.labels)]


def _layout(value: Any, type: Type) -> object:
    """What values must have in common to be held as one."""
    if isinstance(value, Views):
        value = value.rows[0, ...]
    if is_memory(type):
        if value.__class__ is not np.ndarray or not value.size:
            return id(value)
        buffer = buffer_of(value)
        return id(buffer.memory), buffer.valid_bytes, value.shape, value.strides, value.flags.writeable
    if isinstance(value, Stacked):
        return value.array.shape[1:]
    return np.shape(value) if isinstance(value, (int, np.generic, np.ndarray)) else id(value)


def _joined_alike(pieces: Sequence[tuple[Array, Any]], count: int, type: Type) -> Any:
    first = pieces[0][1]
    if len(pieces) == 1 or (not isinstance(first, Varying) and all(value is first for _, value in pieces)):
        return first
    if is_memory(type):
        return _joined_views(pieces, count)
    sample = first.array[0, ...] if isinstance(first, Stacked) else np.asarray(first)
    array = np.empty((count, *sample.shape), sample.dtype)
    for threads, value in pieces:
        array[threads] = bare(value)
    return _cheapest(Stacked(array), type)


def _joined_views(pieces: Sequence[tuple[Array, Any]], count: int) -> Any:
    addresses, starts = np.empty(count, np.int64), np.empty(count, np.int64)
    for threads, value in pieces:
        is_many = isinstance(value, Views)
        view = value.at(0) if is_many else value
        addresses[threads] = address_of(view) + (value.distances if is_many else 0)
        starts[threads] = value.starts if is_many and value.starts is not None else buffer_of(view).start
    distances = addresses - address_of(view)
    return Views.spread(view, distances, starts) if distances.any() else view


def shared_tensor(tensor: Any, sets: Array | None = None, origin: Any = None) -> Any:
    """The tensor with the updates of all threads, as if it were in memory that they share.

    `sets` numbers the sets of threads that share, from 0; without it all do. `origin` is the tensor before the updates.
    """
    if isinstance(tensor, Parts):
        raise Trap("shares a tensor whose sizes differ among the threads")
    if not isinstance(tensor, Stacked):
        return tensor
    array, origin = tensor.array, tensor.origin if origin is None else origin
    sets = np.zeros(len(array), np.intp) if sets is None else sets
    leaders = np.unique(sets, return_index=True)[1]
    before = array[leaders[sets]] if origin is None else np.asarray(bare(origin))
    threads, elements = np.divmod(np.flatnonzero(bits_of(array) != bits_of(before)), max(array[0].size, 1))
    if origin is None and len(threads):
        raise Trap("shares a tensor that differs among the threads, and that they haven't made by updating one")
    merged = np.ascontiguousarray(np.broadcast_to(before, array.shape)[leaders])
    merged.reshape(len(leaders), -1)[sets[threads], elements] = array.reshape(len(array), -1)[threads, elements]
    return merged[0, ...] if len(leaders) == 1 else Stacked(merged[sets])
