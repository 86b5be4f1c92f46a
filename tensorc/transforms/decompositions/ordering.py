"""Scans, sorts and selections as loops and generics."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, arith, linalg, math, tensor
from tensorc.dialects.accumulators import wide_values
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.linalg_ext import ArgCompareOp, ScanOp, SortOp, TopKOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Size, Value, static_size
from tensorc.ir.types import I1, INDEX, Type
from tensorc.transforms.building import (
    DISJOINT_WRITES,
    Indexed,
    extract,
    for_each_point,
    for_range,
    insert,
    inserted,
    loop_over,
    select,
    update_if,
)
from tensorc.transforms.narrow.accumulators import converted, widen_values


def decompose_scan(builder: Builder, op: ScanOp) -> list[Value]:
    if wide := wide_values(op.body.arguments[0]):
        widen_values(op.body.arguments[0], wide)
    # Slices across the last axis would be strided, so there each line is scanned on its own.
    return (_scan_lines if op.axis == op.all_axes[-1] else _scan_slices)(builder, op)


def _scan_step(builder: Builder, op: ScanOp, index: Value, running: Value, element: Value) -> Value:
    is_first = builder.emit(arith.CmpIOp("eq", index, arith.index_value(builder, 0)))
    (combined,) = builder.inline(op.body, [running, element])
    return select(builder, is_first, convert(builder, element, running.type) if op.is_inclusive else running, combined)


def _scanned_index(builder: Builder, op: ScanOp, index: Value) -> Value:
    """The position of the input that the result at `index` takes in."""
    if op.is_inclusive:
        return index
    return arith.index_value(builder, affine.maximum(builder, affine.subtract(builder, index, 1), 0))


def _scan_lines(builder: Builder, op: ScanOp) -> list[Value]:
    *others, length = sizes_of(builder, op.input)
    stored, held = op.input.type.element, op.body.arguments[0].type

    def scan_line(line: list[Value], results: list[Value]) -> list[Value]:
        def step(index: Value, carried: list[Value]) -> list[Value]:
            element = extract(builder, op.input, [*line, _scanned_index(builder, op, index)])
            running = _scan_step(builder, op, index, carried[1], element)
            return [insert(builder, convert(builder, running, stored), carried[0], [*line, index]), running]

        start = convert(builder, extract(builder, results[1], line), held)
        scanned, last = for_range(builder, 0, length, [results[0], start], step)
        return [scanned, insert(builder, convert(builder, last, stored), results[1], line)]

    return for_each_point(builder, others, op.inits, scan_line)


def _scan_slices(builder: Builder, op: ScanOp) -> list[Value]:
    sizes, axes = sizes_of(builder, op.input), op.other_axes
    part = op.input.type.with_shape(static_size(sizes[axis]) for axis in axes)

    def slice_at(index: Value) -> Slice:
        offsets: list[Size] = [index if axis == op.axis else 0 for axis in op.all_axes]
        return Slice.of(offsets, [1 if axis == op.axis else size for axis, size in enumerate(sizes)])

    def step(index: Value, carried: list[Value]) -> list[Value]:
        source = builder.emit(tensor.ExtractSliceOp(op.input, slice_at(_scanned_index(builder, op, index)), part.shape))
        (running,) = loop_over(
            builder,
            [Indexed(source, axes)],
            [Indexed(carried[1], axes)],
            lambda element, running: [_scan_step(builder, op, index, running, element)],
        )
        rounded = _with_element(builder, running.value, part.element)
        return [builder.emit(tensor.InsertSliceOp(rounded, carried[0], slice_at(index))), running.value]

    start = _with_element(builder, tensor.cast(builder, op.accumulator, part), op.body.arguments[0].type)
    scanned, last = for_range(builder, 0, sizes[op.axis], [op.init, start], step)
    return [scanned, _with_element(builder, last, part.element)]


def _with_element(builder: Builder, value: Value, element: Type) -> Value:
    if value.type.element is element:
        return value
    return converted(builder, value, tensor.empty_like(builder, value, element)).result


def decompose_arg_compare(builder: Builder, op: ArgCompareOp) -> list[Value]:
    def body(element: Value, *scalars: Value) -> list[Value]:
        *given, best, best_index = scalars
        if given:
            index = given[0]
        else:
            index = builder.emit(linalg.IndexOp(len(op.other_axes)))
            index = builder.emit(arith.AddIOp(index, op.index_base)) if op.index_base else index
        (wins,) = builder.inline(op.body, [element, best])
        index = convert(builder, index, best_index.type)
        return [select(builder, wins, element, best), select(builder, wins, index, best_index)]

    inputs, inits = [Indexed(x, op.all_axes) for x in op.inputs], [Indexed(x, op.other_axes) for x in op.inits]
    return [result.value for result in loop_over(builder, inputs, inits, body)]


def _compare_both_ways(builder: Builder, body: Block, left: Sequence[Value], right: Sequence[Value]) -> list[Value]:
    """Asking both ways tells a tie from a win, whether the body is strict or not."""
    orders = (zip(left, right, strict=True), zip(right, left, strict=True))
    return [builder.inline(body, [value for pair in pairs for value in pair])[0] for pairs in orders]


def _and_not(builder: Builder, holds: Value, fails: Value) -> Value:
    return builder.emit(arith.AndIOp(holds, builder.emit(arith.XOrIOp(fails, arith.constant(builder, 1, I1)))))


def decompose_sort(builder: Builder, op: SortOp) -> list[Value]:
    """A bottom-up merge sort: round `r` merges the sorted runs of length `2 ** r` in pairs."""
    sizes = sizes_of(builder, op.unsorted[0])
    length, others = sizes[op.axis], [sizes[axis] for axis in op.other_axes]

    def merge_all(round: Value, sources: list[Value]) -> list[Value]:
        width = builder.emit(arith.ShLIOp(arith.index_value(builder, 1), round))
        pair_width = builder.emit(arith.AddIOp(width, width))
        pairs = builder.emit(arith.CeilDivUIOp(arith.index_value(builder, length), pair_width))

        def merge_pair(point: list[Value], merged: list[Value]) -> list[Value]:
            pair_loop = point[-1].block.parent_op
            assert pair_loop is not None
            pair_loop.attributes[DISJOINT_WRITES] = True
            start = builder.emit(arith.MulIOp(point[-1], pair_width))
            middle, end = (affine.minimum(builder, affine.add(builder, start, w), length) for w in (width, pair_width))
            return _merge(builder, op, sources, merged, point[:-1], arith.index_values(builder, (start, middle, end)))

        empties = [tensor.empty_like(builder, source) for source in sources]
        return for_each_point(builder, [*others, pairs], empties, merge_pair)

    return for_range(builder, 0, _rounds_to_sort(builder, length), op.unsorted, merge_all)


def _rounds_to_sort(builder: Builder, length: Size) -> Size:
    last = affine.maximum(builder, affine.subtract(builder, length, 1), 0)
    if isinstance(last, int):
        return last.bit_length()
    return affine.subtract(builder, INDEX.width, builder.emit(math.CountLeadingZerosOp(last)))


def _merge(
    builder: Builder, op: SortOp, sources: list[Value], dests: list[Value], line: list[Value], bounds: list[Value]
) -> list[Value]:
    """Merges the runs from `start` to `middle` and from there to `end`. On a tie the left one goes first."""
    start, middle, end = bounds
    one = arith.index_value(builder, 1)
    last = builder.emit(arith.SubIOp(end, one))

    def head(cursor: Value) -> list[Value]:
        # A run that is used up still reads an element, which is then not taken.
        point = inserted(line, op.axis, builder.emit(arith.MinSIOp(cursor, last)))
        return [extract(builder, source, point) for source in sources]

    def take_one(index: Value, carried: list[Value]) -> list[Value]:
        left, right, *merged = carried
        lefts, rights = head(left), head(right)
        right_wins = _and_not(builder, *_compare_both_ways(builder, op.body, rights, lefts))
        right_wins = builder.emit(arith.AndIOp(right_wins, builder.emit(arith.CmpIOp("slt", right, end))))
        takes_right = builder.emit(arith.OrIOp(right_wins, builder.emit(arith.CmpIOp("sge", left, middle))))
        taken = [select(builder, takes_right, *pair) for pair in zip(rights, lefts, strict=True)]
        return [
            select(builder, takes_right, left, builder.emit(arith.AddIOp(left, one))),
            select(builder, takes_right, builder.emit(arith.AddIOp(right, one)), right),
            *(insert(builder, *pair, inserted(line, op.axis, index)) for pair in zip(taken, merged, strict=True)),
        ]

    return for_range(builder, start, end, [start, middle, *dests], take_one)[2:]


def decompose_top_k(builder: Builder, op: TopKOp) -> list[Value]:
    """Keeps the best so far in order. Only an element that beats the worst of them is inserted."""
    sizes, count = sizes_of(builder, op.input), size_of(builder, op.init, op.axis)
    worst = arith.index_value(builder, affine.maximum(builder, affine.subtract(builder, count, 1), 0))
    # With nothing to keep, there is no worst element to compare with.
    length = affine.multiply(builder, sizes[op.axis], affine.minimum(builder, count, 1))

    def offer(point: list[Value], kept: list[Value]) -> list[Value]:
        *line, index = point
        entry = [extract(builder, source, inserted(line, op.axis, index)) for source in op.inputs]
        entry += [convert(builder, index, init.type.element) for init in op.inits[len(entry) :]]

        def displace(slot: Value, carried: list[Value]) -> list[Value]:
            """The entry takes the first slot that it beats, and all from there on move down, also past their equals."""
            has_won, *rest = carried
            moving, tensors, place = rest[: len(kept)], rest[len(kept) :], inserted(line, op.axis, slot)
            held = [extract(builder, source, place) for source in tensors]
            wins = builder.emit(arith.OrIOp(has_won, ranks_before(builder, op, entry, held)))
            staying = [select(builder, wins, *pair) for pair in zip(moving, held, strict=True)]
            moving = [select(builder, wins, *pair) for pair in zip(held, moving, strict=True)]
            return [wins, *moving, *(insert(builder, *pair, place) for pair in zip(staying, tensors, strict=True))]

        def enter() -> list[Value]:
            return for_range(builder, 0, count, [arith.constant(builder, 0, I1), *entry, *kept], displace)[-len(kept) :]

        enters = ranks_before(builder, op, entry, [extract(builder, x, inserted(line, op.axis, worst)) for x in kept])
        return update_if(builder, enters, kept, enter)

    inits = [defined(builder, init) for init in op.inits]
    return for_each_point(builder, [*(sizes[axis] for axis in op.other_axes), length], inits, offer)


def defined(builder: Builder, init: Value) -> Value:
    """Programs pass a `tensor.empty` as the first candidates, which stale memory would let displace real elements."""
    if not init.defined_by(tensor.EmptyOp):
        return init
    return builder.emit(linalg.FillOp(arith.constant(builder, 0, init.type.element), init))


def ranks_before(builder: Builder, op: TopKOp, left: list[Value], right: list[Value]) -> Value:
    """Compares two entries, each a value and perhaps an index."""
    forward, backward = _compare_both_ways(builder, op.body, left[:1], right[:1])
    if len(left) == 1:
        return _and_not(builder, forward, backward)
    is_decided = builder.emit(arith.XOrIOp(forward, backward))
    return select(builder, is_decided, forward, builder.emit(arith.CmpIOp("slt", left[1], right[1])))
