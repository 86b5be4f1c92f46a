"""Lets an entry point's inputs share memory: one that is only read is copied where it overlaps one that is written."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.backend.cpu.frame import Frame
from tensorc.backend.cpu.ops.buffers import allocate_bytes
from tensorc.backend.llvm.operands import INT64, POINTER, Operand, index
from tensorc.ir.diagnostics import Location
from tensorc.ir.types import Type


class Span(NamedTuple):
    pointer: Operand
    byte_count: Operand


class WrittenMemory:
    """A table on the stack, so that the code grows with the number of inputs and not with that of their pairs."""

    def __init__(self, frame: Frame, spans: Sequence[Span]) -> None:
        self._frame, self._count = frame, len(spans)
        self._table = frame.b.stack_slot(INT64, 2 * len(spans))
        for position, bound in enumerate(bound for span in spans for bound in self._bounds(span)):
            frame.b.store(bound, frame.b.advance(self._table, INT64, position))

    def overlap_count(self, span: Span) -> Operand:
        b, (start, end) = self._frame.b, self._bounds(span)

        def count(position: Operand, carried: list[Operand]) -> list[Operand]:
            row = b.advance(self._table, INT64, position)
            latest_start = b.extremum("umax", b.load(INT64, row), start)
            earliest_end = b.extremum("umin", b.load(INT64, b.advance(row, INT64, 1)), end)
            return [b.add(carried[0], b.resize(b.compare("ult", latest_start, earliest_end), 64, is_signed=False))]

        return b.loop(index(0), index(2 * self._count), index(2), count, [index(0)])[0]

    def apart(self, span: Span, type: Type, location: Location) -> Operand:
        """A pointer to the span's present contents, which the call's writes don't reach."""
        b = self._frame.b

        def copied() -> list[Operand]:
            copy = allocate_bytes(self._frame, span.byte_count, type, location)
            self._frame.unit.move_bytes(self._frame, copy, *span)
            return [copy]

        overlaps = b.compare("ne", self.overlap_count(span), 0)
        return b.choose([POINTER], [(overlaps, copied)], lambda: [span.pointer])[0]

    def _bounds(self, span: Span) -> tuple[Operand, Operand]:
        start = self._frame.b.cast("ptrtoint", span.pointer, "i64")
        return start, self._frame.b.add(start, span.byte_count)
