"""A merge sort of entries in scratch memory, a block of vectors at a time and with no branch on their values."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.dialects import arith
from tensorc.passes.tile.parallelize_composite_ops.entries import Entry, Slots, chosen, or_last, precedes
from tensorc.passes.tile.parallelize_composite_ops.loops import greatest, least
from tensorc.passes.tile.parallelize_composite_ops.networks import merged_in_registers, sorted_in_registers
from tensorc.transforms.numerics.expression import Expr, where


class Run(NamedTuple):
    """Sorted entries in consecutive slots."""

    start: Expr
    end: Expr


class Merger(NamedTuple):
    """Sorts between two areas of slots, which take turns. Each needs room for a block after its entries."""

    slots: Slots
    block: int

    def sort(
        self, read: Callable[[Expr], Entry], count: Expr, first: Expr, second: Expr, *, may_merge: bool = True
    ) -> Expr:
        """Sorts what `read` gives, two blocks at a time. Gives the start of the area that then holds the entries."""
        loops, pair = self.slots.loops, 2 * self.block
        padded = (count + (pair - 1)) & -pair

        def sort_pair(start: Expr) -> list[Expr]:
            for offset, half in zip((0, self.block), sorted_in_registers(read(start)), strict=True):
                self.slots.store(half, first + start + offset)
            return []

        def merge_all(width: Expr, source: Expr, dest: Expr) -> None:
            def merge_two(start: Expr) -> list[Expr]:
                left, right = neighbors(source, start, width, padded)
                self.merge(left, right, Run(dest + start, dest + (right.end - source)))
                return []

            loops.each(0, padded, width + width, [], merge_two)

        loops.each(0, padded, pair, [], sort_pair)
        return self.rounds(loops.index(pair), padded, first, second, merge_all) if may_merge else first

    def rounds(
        self, width: Expr, count: Expr, first: Expr, second: Expr, merge_all: Callable[[Expr, Expr, Expr], None]
    ) -> Expr:
        """Doubles the width of the runs until one is left, and gives the start of its area."""

        def round(width: Expr, source: Expr, dest: Expr) -> list[Expr]:
            merge_all(width, source, dest)
            return [width + width, dest, source]

        return self.slots.loops.as_long_as(lambda width, *_: width < count, [width, first, second], round)[1]

    def merge(self, left: Run, right: Run, dest: Run) -> None:
        """Fills `dest` with the least entries of the two. The greater half of each step stays in registers."""
        slots, block = self.slots, self.block

        def step(slot: Expr, at_left: Expr, at_right: Expr, *held: Expr) -> list[Expr]:
            heads = (or_last(at < run.end, slots.entry(at)) for at, run in ((at_right, right), (at_left, left)))
            takes_right = precedes(*heads)
            start, end = chosen(takes_right, Run(at_right, right.end), Run(at_left, left.end))
            low, high = merged_in_registers(held, slots.block(start, end, block))
            slots.store(low, slot)
            moved = least(start + block, end)
            return [where(takes_right, at_left, moved), where(takes_right, moved, at_right), *high]

        cursors = [least(left.start + block, left.end), right.start]
        slots.loops.each(*dest, block, [*cursors, *slots.block(*left, block)], step)

    def skipping(self, left: Run, right: Run, count: Expr) -> tuple[Run, Run]:
        """The two runs without the least `count` of all their entries, by a binary search."""

        def halve(low: Expr, high: Expr) -> Entry:
            middle = (low + high) >> 1
            rival = self.slots.entry(right.start + (count - middle - 1))
            return chosen(precedes(rival, self.slots.entry(left.start + middle)), [low, middle], [middle + 1, high])

        bounds = [greatest(count - (right.end - right.start), 0), least(count, left.end - left.start)]
        taken, _ = self.slots.loops.as_long_as(lambda low, high: low < high, bounds, halve)
        return Run(left.start + taken, left.end), Run(right.start + (count - taken), right.end)

    def merge_part(self, source: Expr, dest: Expr, part: Run, width: Expr, count: Expr) -> None:
        """Writes one part of a round's result, so that several tasks can share a merge."""
        skipped = part.start.apply(arith.RemUIOp, width + width)
        runs = self.skipping(*neighbors(source, part.start - skipped, width, count), skipped)
        self.merge(*runs, Run(dest + part.start, dest + part.end))


def neighbors(area: Expr, start: Expr, width: Expr, count: Expr) -> tuple[Run, Run]:
    middle, end = (area + least(start + reach, count) for reach in (width, width + width))
    return Run(area + start, middle), Run(middle, end)
