"""Follows poison through a run, by making the run twice, side by side.

The leader runs as usual. The follower holds other bits than the leader in just the elements that are poison. So an op
that moves elements, through memory or between threads, carries poison without knowing of it, and one that drops an
element drops its poison. Only the ops that compute must be told, since `poison * 0` would be 0 in both runs: there the
follower compares its operands with the leader's, and spoils the results of those that differ.

A spoiled integer has every bit flipped, so an index is negative and an access by it fails. A spoiled float is a NaN, so
it also spreads through an op that computes without the kernels of other ops, as a matrix instruction does.
"""

from __future__ import annotations

import contextvars
import queue
import threading
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.interpreter.approximations import unreliable_range
from tensorc.interpreter.ops.func import room_for_nested_calls
from tensorc.interpreter.poison.detector import Origin
from tensorc.interpreter.poison.sources import Source, sources_of
from tensorc.interpreter.poison.spreading import infecting_operands, steering_operands
from tensorc.interpreter.poison.tracker import Tracker, UndefinedBehavior, active_tracker, holds_anywhere, tracked_by
from tensorc.interpreter.poison.undefined import check_of
from tensorc.interpreter.registry import Kernel, RunError, packed
from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op
from tensorc.ir.types import Type, is_float, is_scalar

T = TypeVar("T")
_Entry = tuple[Op, Sequence[Any]]

_BATCH_BYTES = 1 << 22
_BYTES_AN_ENTRY = 1000
_PARTED = "runs in a way that depends on poison"


def follow(
    lead: Callable[[], object], run: Callable[[], T], only: Collection[Origin] | None = None, lenient: bool = False
) -> T:
    """What `run` gives as the follower of `lead`, which makes the same call in a program of its own.

    With `only`, no other op makes poison. With `lenient`, a math function makes it where approximations give up.
    """
    trace = _Trace()
    thread = threading.Thread(target=contextvars.Context().run, args=(trace.write_all, lead, lenient), daemon=True)
    with room_for_nested_calls():
        thread.start()
        try:
            with tracked_by(_Follower(trace, only, lenient)):
                return run()
        finally:
            trace.close()
            thread.join()


def has_lost_track(error: Exception | None) -> bool:
    """Whether the runs took different steps. Threads may do that for a poison index that nothing is done by."""
    return isinstance(error, UndefinedBehavior) and error.what == _PARTED


def undefined_by_poison(error: RunError, usual: Exception | None) -> UndefinedBehavior | None:
    """What the follower's error means, given that of a usual run."""
    if isinstance(usual, RunError) and usual.op is error.op and type(usual) is type(error):
        return None
    if isinstance(error, UndefinedBehavior):
        return None if usual and has_lost_track(error) else error
    return UndefinedBehavior(error.op, "takes an index or a size that is poison")


def blame(origins: Sequence[Origin], suffice: Callable[[Collection[Origin]], bool]) -> Origin | None:
    """The first of the origins whose poison alone has some effect."""
    while len(origins) > 1:
        half = origins[: len(origins) // 2]
        origins = half if suffice(set(half)) else origins[len(half) :]
    return origins[0] if origins else None


def differing_bits(left: Any, right: Any) -> Any:
    """Where a value of the follower's is poison, given the leader's."""
    if left.__class__ is right.__class__ is int:
        return left != right
    left, right = np.asarray(left), np.asarray(right)
    if left.dtype.kind == "c":
        return differing_bits(left.real, right.real) | differing_bits(left.imag, right.imag)
    return left.view(f"u{left.itemsize}") != right.view(f"u{right.itemsize}")


def _spoiled(value: Any, type: Type) -> Array:
    array = np.asarray(value, memory_dtype(type))
    if array.dtype.kind == "c":
        return np.where(np.isnan(array), 1 + 1j, complex(np.nan, np.nan)).astype(array.dtype)
    bits = array.view(f"u{array.itemsize}")
    ones = bits.dtype.type((1 << type.width) - 1)
    # All ones are a NaN in nearly every format.
    spoiled = np.where(np.isnan(array) | (bits == ones), bits ^ ones, ones) if is_float(type) else bits ^ ones
    return np.asarray(spoiled).view(array.dtype)


def _with_poison(own: Any, leading: Any, mask: Any, type: Type) -> Any:
    if not holds_anywhere(mask):
        return own
    if leading.__class__ is int:
        return ~leading
    spoiled = _spoiled(leading, type)
    if np.broadcast_shapes(np.shape(mask), spoiled.shape) != spoiled.shape:
        mask = True
    result = np.where(mask, spoiled, np.asarray(own, spoiled.dtype))
    return result[()] if is_scalar(type) else result


class _Abandoned(BaseException):
    """Ends the leader's run, once the follower has ended."""


class _Trace:
    """The leader's values on their way to the follower. The leader waits, so that only a few are held at a time."""

    def __init__(self) -> None:
        self._batches: queue.Queue[deque[_Entry] | None] = queue.Queue(1)
        self._written: deque[_Entry] = deque()
        self._unread: deque[_Entry] | None = deque()
        self._bytes, self._is_closed = 0, False
        self._failure: Exception | None = None

    def write_all(self, lead: Callable[[], object], lenient: bool) -> None:
        try:
            with tracked_by(_Leader(self, lenient)), suppress(Error, _Abandoned):
                lead()
        except Exception as failure:
            self._failure = failure
        finally:
            self._batches.put(self._written)
            self._batches.put(None)

    def write(self, op: Op, values: Sequence[Any]) -> None:
        # An array may be a view of memory that is written before the follower gets here.
        copies = [np.array(value) if isinstance(value, np.ndarray) else value for value in values]
        self._written.append((op, copies))
        self._bytes += _BYTES_AN_ENTRY + sum(getattr(value, "nbytes", 0) for value in copies)
        if self._bytes > _BATCH_BYTES:
            if self._is_closed:
                raise _Abandoned
            self._batches.put(self._written)
            self._written, self._bytes = deque(), 0

    def read(self, op: Op, own: Sequence[Any]) -> Sequence[Any]:
        """The leader's values in the place of the follower's `own`."""
        while self._unread is not None and not self._unread:
            self._unread = self._batches.get()
        if self._unread is None and self._failure:
            raise self._failure
        leading, values = self._unread.popleft() if self._unread else (None, ())
        if type(leading) is not type(op) or len(values) != len(own) or not all(map(_is_same_shape, values, own)):
            raise UndefinedBehavior(op, _PARTED)
        return values

    def close(self) -> None:
        self._is_closed = True
        while self._unread is not None:
            self._unread = self._batches.get()


def _is_same_shape(left: Any, right: Any) -> bool:
    return getattr(left, "shape", ()) == getattr(right, "shape", ())


class _Plan:
    """What the two runs exchange at one op."""

    def __init__(self, op: Op, lenient: bool) -> None:
        self.op, self.check, self.sources = op, check_of(op), sources_of(op)
        if lenient and (is_unreliable := unreliable_range(op)):
            self.sources.append(Source("may be approximated", is_unreliable))
        self.infecting, self.steering = infecting_operands(op), steering_operands(op)
        self.gives_poison = bool(self.infecting or self.sources)
        self.compared = range(len(op.operands)) if self.gives_poison else self.steering

    def listed(self, given: Any) -> Sequence[Any]:
        return [given] if len(self.op.results) == 1 else given


class _Leader(Tracker):
    def __init__(self, trace: _Trace, lenient: bool) -> None:
        self.trace, self._lenient = trace, lenient

    def prepare(self, op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
        plan = _Plan(op, self._lenient)

        def run(*given: Any, **mask: Any) -> Any:
            leader = active_tracker()
            assert isinstance(leader, _Leader)
            leader.trace.write(op, [given[takes_frame + position] for position in plan.compared])
            result = kernel(*given, **mask)
            if plan.gives_poison:
                leader.trace.write(op, plan.listed(result))
            return result

        return run if plan.gives_poison or plan.steering else kernel

    def contracted(self, op: Op, factors: Sequence[Array], axes: Collection[int], total: Array, type: Type) -> Array:
        self.trace.write(op, [*factors, total])
        return total


class _Follower(Tracker):
    def __init__(self, trace: _Trace, only: Collection[Origin] | None, lenient: bool) -> None:
        self._trace, self._only, self._lenient = trace, only, lenient

    def prepare(self, op: Op, kernel: Kernel, takes_frame: bool) -> Kernel:
        plan = _Plan(op, self._lenient)

        def run(*given: Any, **mask: Any) -> Any:
            follower = active_tracker()
            assert isinstance(follower, _Follower)
            return follower._run(plan, given[takes_frame:], lambda: kernel(*given, **mask), mask)

        return run if plan.gives_poison or plan.steering or plan.check else kernel

    def _run(self, plan: _Plan, operands: Sequence[Any], call: Callable[[], Any], keywords: dict[str, Any]) -> Any:
        op, own = plan.op, [operands[position] for position in plan.compared]
        leading = self._trace.read(op, own) if plan.gives_poison or plan.steering else ()
        if plan.check and (what := plan.check(leading or operands)):
            raise UndefinedBehavior(op, what)
        if not plan.gives_poison:
            if any(map(holds_anywhere, map(differing_bits, own, leading))):
                raise UndefinedBehavior(op, "branches on poison")
            return call()
        results = plan.listed(call())
        expected = self._trace.read(op, results)
        mask: Any = False
        for position in plan.infecting:
            mask = mask | _spanning(differing_bits(own[position], leading[position]), op.operands[position].type, op)
        for source in plan.sources:
            if self._only is None or Origin(op.name, op.location, source.why) in self._only:
                mask = mask | source.test(packed(expected), *leading, **keywords)
        triples = zip(results, expected, op.results, strict=True)
        return packed([_with_poison(result, other, mask, value.type) for result, other, value in triples])

    def contracted(self, op: Op, factors: Sequence[Array], axes: Collection[int], total: Array, type: Type) -> Array:
        *leading, expected = self._trace.read(op, [*factors, total])
        lhs, rhs = (
            differing_bits(*pair).any(tuple(axes), keepdims=True) for pair in zip(factors, leading, strict=True)
        )
        return np.asarray(_with_poison(total, expected, lhs | rhs, type))


def _spanning(mask: Any, type: Type, op: Op) -> Any:
    """The mask of a scalar that has an element for each thread, with axes for a result that is no scalar."""
    if is_scalar(type) and np.ndim(mask) and (rank := op.results[0].type.rank):
        return mask.reshape(*mask.shape, *[1] * rank)
    return mask
