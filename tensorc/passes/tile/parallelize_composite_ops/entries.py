"""What is sorted in place of an element: an integer key with the element's order, and then its position.

No two entries are equal, so any way of sorting them keeps ties in order.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from tensorc.analysis.orders import Order
from tensorc.dialects import arith, memref, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I32, I64, INDEX, IntegerType, Type, VectorType, is_float
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops, greatest, least
from tensorc.transforms.numerics.expression import Expr, where

Entry = Sequence[Expr]
"""One word, or two where the key fills the first. Words that are vectors hold an entry in each lane."""
_ALONG_SLOTS = AffineMap.projection(2, [1])


def largest(type: Type) -> int:
    return (1 << type.width - 1) - 1


def keys_of(elements: Expr, order: Order) -> Expr:
    """Signed integers of the elements' width, of which the least goes first."""
    top = largest(elements.type)
    if not is_float(elements.type):
        flipped = (~top if order.is_unsigned else 0) ^ (-1 if order.is_descending else 0)
        return elements ^ flipped if flipped else elements
    bits = elements.bits()
    magnitude = bits & top
    # Both zeros get the key 0.
    keys = where(bits >= 0 if order.is_descending else bits < 0, 0 - magnitude, magnitude)
    if order.puts_nan_first is None:
        return keys
    return where(magnitude > elements.format.encode(math.inf), ~top if order.puts_nan_first else top, keys)


def precedes(left: Entry, right: Entry) -> Expr:
    if len(left) == 1:
        return left[0] < right[0]
    return (left[0] < right[0]) | (left[0].equals(right[0]) & (left[1] < right[1]))


def chosen(condition: Expr, first: Entry, second: Entry) -> Entry:
    return [where(condition, *words) for words in zip(first, second, strict=True)]


def in_order(left: Entry, right: Entry) -> tuple[Entry, Entry]:
    if len(left) == 1:
        return [least(left[0], right[0])], [greatest(left[0], right[0])]
    is_in_order = precedes(left, right)
    return chosen(is_in_order, left, right), chosen(is_in_order, right, left)


def or_last(is_real: Expr, entry: Entry) -> Entry:
    """The entry, or else one that goes after all others."""
    return [where(is_real, word, largest(word.type)) for word in entry]


def lane_numbers(loops: Loops, lanes: int, type: Type) -> Expr:
    return loops.emit(vector.StepOp(lanes)).cast(arith.IndexCastOp, type)


def first_lanes(count: Expr, lanes: int) -> Expr:
    return count.emitter.emit(vector.CreateMaskOp([count.value], [lanes]))


class Packing(NamedTuple):
    key: Type
    word: Type
    words: int

    @staticmethod
    def of(element: Type, length: Size) -> Packing:
        is_short = isinstance(length, int) and length << element.width <= 1 << I32.width
        word = I32 if is_short and element.width < I32.width else I64
        return Packing(IntegerType(element.width), word, 2 if element.width == word.width else 1)

    @property
    def position_bits(self) -> int:
        return self.word.width * self.words - self.key.width

    def entries(self, loops: Loops, keys: Expr, start: Expr) -> Entry:
        """For the keys of the elements from `start` on."""
        lanes = keys.type.count
        positions = loops.splat(start.cast(arith.IndexCastOp, self.word), lanes) + lane_numbers(loops, lanes, self.word)
        return [keys, positions] if self.words > 1 else [keys.to_integer(self.word) << self.position_bits | positions]

    def key_of(self, entry: Entry) -> Expr:
        return entry[0] if self.words > 1 else (entry[0] >> self.position_bits).to_integer(self.key)

    def position_of(self, entry: Entry) -> Expr:
        position = entry[1] if self.words > 1 else entry[0] & (1 << self.position_bits) - 1
        return position.cast(arith.IndexCastOp, INDEX)


class Slots(NamedTuple):
    """Scratch memory for entries, with a row for each of their words."""

    loops: Loops
    buffer: Value

    def _places(self, slot: Expr) -> list[list[Value]]:
        return [[self.loops.index(word).value, slot.value] for word in range(self.buffer.type.shape[0])]

    def entry(self, slot: Expr) -> Entry:
        return [self.loops.emit(memref.LoadOp(self.buffer, place)) for place in self._places(slot)]

    def block(self, start: Expr, end: Expr, lanes: int) -> Entry:
        """The entries from `start` on, of which those from `end` on are read, but replaced by last ones."""
        padding = self.loops.constant(0, self.buffer.type.element).value
        reads = (vector.TransferReadOp(self.buffer, at, _ALONG_SLOTS, [lanes], padding) for at in self._places(start))
        return or_last(first_lanes(end - start, lanes), list(map(self.loops.emit, reads)))

    def store(self, entry: Entry, start: Expr) -> None:
        for word, place in zip(entry, self._places(start), strict=True):
            if isinstance(word.type, VectorType):
                self.loops.builder.insert(vector.TransferWriteOp(word.value, self.buffer, place, _ALONG_SLOTS))
            else:
                self.loops.builder.insert(memref.StoreOp(word.value, self.buffer, place))


@contextmanager
def allocated(loops: Loops, packing: Packing, count: Size) -> Iterator[Slots]:
    buffer = loops.emit(memref.AllocOp([packing.words, count], packing.word)).value
    yield Slots(loops, buffer)
    loops.builder.insert(memref.DeallocOp(buffer))
