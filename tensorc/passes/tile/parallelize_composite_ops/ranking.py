"""Sorts and top-k. A task takes a whole line, or where lines are few and long a part, and then the parts are merged."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tensorc.analysis.integers.prover import LARGEST_SIZE
from tensorc.analysis.orders import order_of
from tensorc.dialects import affine, arith, linalg, tensor
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.linalg_ext import SortOp, TopKOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1
from tensorc.passes.schedule.ordering import (
    MOVED,
    PASSED_OVER,
    SORTED,
    choose_sort_part,
    short_sort_lengths,
    shortest_sort_part,
)
from tensorc.passes.tile.parallelize_composite_ops.entries import Packing, Slots, allocated
from tensorc.passes.tile.parallelize_composite_ops.lines import Lines
from tensorc.passes.tile.parallelize_composite_ops.loops import Loops, least, values_of
from tensorc.passes.tile.parallelize_composite_ops.merging import Merger, Run
from tensorc.transforms.building import Indexed, Temporaries, extract, insert, inserted, loop_over, positions, select
from tensorc.transforms.decompositions.ordering import decompose_sort, decompose_top_k, ranks_before
from tensorc.transforms.input.assertions import any_of, compare
from tensorc.transforms.layouts.permutation import transposed
from tensorc.transforms.numerics.expression import Expr
from tensorc.transforms.reshapes.axes import linearize


def rank(loops: Loops, op: SortOp | TopKOp) -> list[Value]:
    ranking = _Ranking(loops, op)
    builder, outputs = loops.builder, ranking.outputs

    def by_plain_loops() -> list[Expr]:
        results = decompose_sort(builder, op) if isinstance(op, SortOp) else decompose_top_k(builder, op)
        pairs = zip(ranking.wanted, outputs, strict=True)
        sources = [(tensor.cast(builder, results[at], output.type), output.value) for at, output in pairs]
        return [loops.emit(tensor.InsertSliceOp(*pair, Slice.whole(sizes_of(builder, pair[1])))) for pair in sources]

    obstacles = ranking.obstacles()
    is_irregular = Expr(any_of(builder, obstacles), loops) if obstacles else False
    results = loops.either(is_irregular, [output.type for output in outputs], by_plain_loops, ranking.run)
    found = dict(zip(ranking.wanted, values_of(results), strict=True))
    return [found.get(at, init) for at, init in enumerate(op.inits)]


class _Ranking:
    def __init__(self, loops: Loops, op: SortOp | TopKOp) -> None:
        builder, order = loops.builder, order_of(op.body)
        assert order is not None
        self.loops, self.op = loops, op
        source = op.unsorted[order.pair] if isinstance(op, SortOp) else op.input
        self.others = sizes_of(builder, source)
        length = self.others.pop(op.axis)
        # A transpose uses all of each cache line that it reads, where one line would use a single element.
        rows = source if op.axis == op.all_axes[-1] else transposed(builder, source, (*op.other_axes, op.axis))
        self.lines = Lines(loops, rows, length, order, Packing.of(source.type.element, length))
        self.count = size_of(builder, op.init, op.axis) if isinstance(op, TopKOp) else None
        self.wanted = [result.index for result in op.results if result.is_used]
        shape = [*self.others[: op.axis], length if self.count is None else self.count, *self.others[op.axis :]]
        self.outputs = [loops.emit(tensor.EmptyOp(shape, op.inits[at].type.element)) for at in self.wanted]

    def obstacles(self) -> list[Value]:
        """The conditions, known only at run time, under which entries would not give the order that the op means."""
        builder, op, lines = self.loops.builder, self.op, self.lines
        found, bits = list[Value](), lines.packing.position_bits
        if isinstance(op, TopKOp) and op.init_indices:
            bits = min(bits, op.init_indices.type.width - 1)
        if 1 << bits < (lines.length if isinstance(lines.length, int) else LARGEST_SIZE):
            found.append(compare(builder, "sgt", lines.length, 1 << bits))
        if lines.order.puts_nan_first is None:
            for source in [lines.source, op.init] if isinstance(op, TopKOp) else [lines.source]:
                found.append(_anywhere(builder, source, lambda x: builder.emit(arith.CmpFOp("uno", x, x))))
        if isinstance(op, TopKOp) and self.count != 1 and not all(map(_is_uniform, op.inits)):
            found.append(_anywhere(builder, op.init, lambda _: _is_out_of_order(builder, op)))
        return found

    def run(self) -> list[Expr]:
        return self._by_length(short_sort_lengths(self.lines.length, self.count, self.lines.block))

    def _by_length(self, bounds: Sequence[int]) -> list[Expr]:
        if not bounds:
            return self._by_work()
        loops, length, types = self.loops, self.lines.length, [output.type for output in self.outputs]
        short = self.lines._replace(length=affine.minimum(loops.builder, length, bounds[0]))
        arms = partial(self._by_length, bounds[1:]), partial(self._by_lines, short, bounds[0])
        return loops.either(loops.index(length) > bounds[0], types, *arms)

    def _by_work(self) -> list[Expr]:
        loops, builder, machine, length = self.loops, self.loops.builder, self.loops.machine, self.lines.length
        line_count = affine.maximum(builder, affine.multiply(builder, *self.others), 1)
        part = choose_sort_part(builder, line_count, length, self.count, machine)
        part, shortest = loops.rounded_up(part, 2 * self.lines.block), shortest_sort_part(self.count, machine)
        if isinstance(length, int) and length <= (part if isinstance(part, int) else shortest):
            return self._by_lines(self.lines, length)
        may_be_whole = isinstance(length, Value) or isinstance(part, Value)
        is_whole = may_be_whole and loops.index(part) >= loops.index(length)
        types = [output.type for output in self.outputs]
        arms = partial(self._by_lines, self.lines, length), partial(self._by_parts, line_count, part)
        return loops.either(is_whole, types, *arms)

    def _by_lines(self, lines: Lines, longest: Size) -> list[Expr]:
        loops, length = self.loops, self.lines.length

        def task(point: list[Value], outputs: list[Expr]) -> list[Expr]:
            whole = Run(loops.index(0), loops.index(length))
            with lines.ranked(point[:-1], whole, longest, self.count) as (slots, run):
                return self._write(point[:-1], slots, run, outputs)

        place = partial(self._place, length, length)
        return loops.tasks([*self.others, 1], self.outputs, place, task, [longest, self._nanoseconds])

    def _by_parts(self, line_count: Size, part: Size) -> list[Expr]:
        """Each line has two areas of slots, with a run for each of its parts."""
        loops, builder, block, length = self.loops, self.loops.builder, self.lines.block, self.lines.length
        parts = affine.ceil_divide(builder, length, part)
        kept = part if self.count is None else loops.rounded_up(self.count, block)
        total = affine.multiply(builder, parts, kept)
        area, counts = affine.add(builder, total, block), [*self.others, parts]

        def base_of(point: list[Value]) -> Expr:
            line = linearize(builder, [0, *point[:-1]], [1, *self.others])
            return loops.index(affine.multiply(builder, line, area, 2))

        def span_of(point: list[Value], size: Size, end: Size) -> Run:
            start = loops.index(point[-1]) * loops.index(size)
            return Run(start, least(start + loops.index(size), loops.index(end)))

        def rank_part(point: list[Value], _: list[Expr]) -> list[Expr]:
            dest = base_of(point) + span_of(point, kept, total).start
            with self.lines.ranked(point[:-1], span_of(point, part, length), part, self.count) as (slots, run):

                def copy(offset: Expr) -> list[Expr]:
                    shared.store(slots.block(least(run.start + offset, run.end), run.end, block), dest + offset)
                    return []

                return loops.each(0, kept, block, [], copy)

        def merge_all(width: Expr, source: Expr, dest: Expr) -> None:
            def task(point: list[Value], _: list[Expr]) -> list[Expr]:
                base = base_of(point)
                merger.merge_part(base + source, base + dest, span_of(point, kept, total), width, loops.index(total))
                return []

            loops.tasks(counts, [], None, task, [kept, MOVED])

        def write(point: list[Value], outputs: list[Expr]) -> list[Expr]:
            base, span = base_of(point) + last, span_of(point, part, length)
            end = span.end if self.count is None else least(loops.index(self.count), loops.index(length))
            return self._write(point[:-1], shared, Run(base + span.start, base + end), outputs)

        with allocated(loops, self.lines.packing, affine.multiply(builder, line_count, area, 2)) as shared:
            merger = Merger(shared, block)
            loops.tasks(counts, [], None, rank_part, [part, self._nanoseconds])
            last = merger.rounds(loops.index(kept), loops.index(total), loops.index(0), loops.index(area), merge_all)
            writers = counts if self.count is None else [*self.others, 1]
            return loops.tasks(writers, self.outputs, partial(self._place, part, length), write, [kept, MOVED])

    @property
    def _nanoseconds(self) -> float:
        return SORTED if self.count is None else PASSED_OVER

    def _place(self, part: Size, length: Size, *point: Value) -> Slice:
        """What a task writes: a part of a sorted line, or all that a top-k keeps of one."""
        builder, axis = self.loops.builder, self.op.axis
        start: Size = 0
        size = length if self.count is None else self.count
        if self.count is None and part is not length:
            start = affine.multiply(builder, point[-1], part)
            size = affine.minimum(builder, part, affine.subtract(builder, length, start))
        offsets = [*point[:axis], start, *point[axis:-1]]
        return Slice.of(offsets, [size if each == axis else 1 for each in self.op.all_axes])

    def _write(self, line: Sequence[Value], slots: Slots, run: Run, outputs: list[Expr]) -> list[Expr]:
        """Fetches the elements that a run's entries stand for."""
        loops, builder, op, packing = self.loops, self.loops.builder, self.op, self.lines.packing
        origin = [loops.index(0).value] * len(line)

        def stored(elements: Sequence[Value], slot: Expr, outputs: Sequence[Expr]) -> list[Expr]:
            pairs = zip(elements, values_of(outputs), strict=True)
            return loops.wrap([insert(builder, *pair, inserted(origin, op.axis, slot.value)) for pair in pairs])

        def at(source: Value, position: Expr) -> Value:
            return extract(builder, source, inserted(line, op.axis, position.value))

        if isinstance(op, SortOp):

            def fetch(slot: Expr, *outputs: Expr) -> list[Expr]:
                position = packing.position_of(slots.entry(run.start + slot))
                return stored([at(op.unsorted[each], position) for each in self.wanted], slot, outputs)

            return loops.each(0, run.end - run.start, 1, outputs, fetch)

        def merge_with_inits(slot: Expr, taken: Expr, *outputs: Expr) -> list[Expr]:
            init = [at(source, slot - taken) for source in op.inits]

            def offer() -> list[Expr]:
                position = packing.position_of(slots.entry(run.start + taken))
                entry = [at(op.input, position), *(convert(builder, position.value, x.type) for x in init[1:])]
                wins = ranks_before(builder, op, entry, init)
                best = [select(builder, wins, *pair) for pair in zip(entry, init, strict=True)]
                # A branch is mostly foreseen, where a select would make each slot wait for the one before.
                moved = loops.either(Expr(wins, loops), [taken.type], lambda: [taken + 1], lambda: [taken])
                return [*moved, *loops.wrap(best)]

            rest = [taken, *loops.wrap(init)]
            moved, *best = loops.either(run.start + taken < run.end, [x.type for x in rest], offer, lambda: rest)
            return [moved, *stored([best[each].value for each in self.wanted], slot, outputs)]

        return loops.each(0, size_of(builder, op.init, op.axis), 1, [loops.index(0), *outputs], merge_with_inits)[1:]


def _is_uniform(value: Value) -> bool:
    return bool(value.defined_by(linalg.FillOp)) or arith.constant_scalar(value) is not None


def _is_out_of_order(builder: Builder, op: TopKOp) -> Value:
    """In a generic over the inits, whether one goes before the one that it follows."""
    point = positions(builder, len(op.all_axes))
    before = affine.maximum(builder, affine.subtract(builder, point[op.axis], 1), 0)
    previous = [*point[: op.axis], arith.index_value(builder, before), *point[op.axis + 1 :]]
    return ranks_before(builder, op, *([extract(builder, x, at) for x in op.inits] for at in (point, previous)))


def _anywhere(builder: Builder, source: Value, holds: Callable[[Value], Value]) -> Value:
    inputs, init = [Indexed(source, range(source.type.rank))], Temporaries(builder, {}, I1).filled([], 0)
    (found,) = loop_over(builder, inputs, [init], lambda x, seen: [builder.emit(arith.OrIOp(seen, holds(x)))])
    return extract(builder, found.value, [])
