"""Arithmetic on a thread's positions, none of which is negative."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from tensorc.dialects import affine, arith, scf, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import I32, INDEX
from tensorc.transforms.input.assertions import all_of


class Indices:
    """Sums and products are affine, which keeps their factors known. Divisions are unsigned, which costs less."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder

    def values(self, *sizes: Size) -> list[Value]:
        return arith.index_values(self.builder, sizes)

    def _emit(self, kind: Callable[[Value, Value], Op], lhs: Size, rhs: Size) -> Value:
        return self.builder.emit(kind(*self.values(lhs, rhs)))

    def add(self, *sizes: Size) -> Size:
        return affine.add(self.builder, *sizes)

    def multiply(self, *sizes: Size) -> Size:
        return affine.multiply(self.builder, *sizes)

    def divide(self, lhs: Size, rhs: Size) -> tuple[Size, Size]:
        """The quotient and the remainder."""
        if isinstance(lhs, int) and isinstance(rhs, int):
            return divmod(lhs, rhs)
        return (lhs, 0) if rhs == 1 else (self._emit(arith.DivUIOp, lhs, rhs), self._emit(arith.RemUIOp, lhs, rhs))

    def digits(self, number: Size, radices: Sequence[Size]) -> list[Size]:
        """The point with that number in row-major order. Only the first digit can exceed its radix."""
        digits: list[Size] = []
        digit: Size
        is_small = all(isinstance(radix, int) for radix in radices) and self.multiply(*radices) in range(1 << 30)
        for radix in radices[:0:-1]:
            if is_small and isinstance(number, Value) and isinstance(radix, int) and radix.bit_count() > 1:
                number, digit = self._divide_words(number, radix)
            else:
                number, digit = self.divide(number, radix)
            digits.append(digit)
        return [number, *reversed(digits)][: len(radices)]

    def _divide_words(self, number: Value, radix: int) -> tuple[Value, Value]:
        """A GPU has no 64-bit multiplier."""
        b = self.builder
        pair = b.emit(arith.IndexCastOp(number, I32)), arith.constant(b, radix, I32)
        quotient, rest = (
            b.emit(arith.IndexCastUIOp(b.emit(op(*pair)), INDEX)) for op in (arith.DivUIOp, arith.RemUIOp)
        )
        return quotient, rest

    def is_below(self, position: Size, limit: Size) -> Value:
        """False for a negative position too."""
        return self.builder.emit(arith.CmpIOp("ult", *self.values(position, limit)))


@contextmanager
def only_if(builder: Builder, conditions: Sequence[Value]) -> Iterator[None]:
    """What is built meanwhile runs where all the conditions hold."""
    with builder.detour():
        if conditions:
            guard = builder.insert(scf.IfOp(all_of(builder, conditions), has_else=False))
            builder.before(builder.at_end(guard.then_block).insert(scf.YieldOp()))
        yield


def unstack(builder: Builder, whole: Value) -> list[Value]:
    return [builder.emit(vector.ExtractOp(whole, [position])) for position in range(whole.type.shape[0])]


def read_run(builder: Builder, buffer: Value, at: Sequence[Size], length: int) -> Value:
    """Neighbours along the last axis."""
    padding = arith.constant(builder, 0, buffer.type.element)
    return builder.emit(vector.TransferReadOp(buffer, arith.index_values(builder, at), _row(at), [length], padding))


def write_run(builder: Builder, run: Value, buffer: Value, at: Sequence[Size]) -> None:
    builder.insert(vector.TransferWriteOp(run, buffer, arith.index_values(builder, at), _row(at)))


def _row(at: Sequence[Size]) -> AffineMap:
    return AffineMap.projection(len(at), [len(at) - 1])
