"""Vector reads and writes of memrefs. No access touches memory outside the span of the lanes that are on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from tensorc.backend.cpu.byte_tables import is_byte_table, look_up_bytes
from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Lane, Layout, Point, Span, Vector, collect, permute
from tensorc.backend.cpu.nearby import can_permute, gather_nearby
from tensorc.backend.cpu.ops.integers import divide
from tensorc.backend.cpu.values import (
    View,
    element_alignment,
    from_memory,
    memory_type,
    register_type,
    row_major_strides,
    to_memory,
)
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import BOOL, INT64, Operand, index, integer_vector, zero
from tensorc.dialects import vector
from tensorc.ir.types import MemRefType, Type
from tensorc.target.gpu import Target

_LONGEST_SKIPPED_STRIDE = 4
"""Up to this stride it is cheaper to load the elements in between too, and shuffle."""


class _Access(NamedTuple):
    """The lanes that a transfer moves, with their axes in the order that suits memory."""

    axes: list[int | None]
    """For each axis, the axis of the transfer's vector. None is a last axis of size 1, for moving scalars."""
    layout: Layout
    window: View
    mask: Vector | None
    counts: Sequence[Operand] = ()
    """For each axis but the last, how many of its rows are on, where the mask says so."""

    def address(self, b: InstructionBuilder, point: Point) -> Operand:
        return self.window.address(b, [index(coordinate) for coordinate in point])

    def masked_start(self, b: InstructionBuilder, span: Span) -> Operand:
        """A row that is off gets the first one's address. Its own may be unmapped, which takes a CPU very long."""
        row = list(map(index, span.row))
        for axis, count in enumerate(self.counts):
            row[axis] = b.select(b.compare("sgt", count, span.row[axis]), row[axis], index(0))
        return self.window.address(b, [*row, index(span.start)])

    def masked_address(self, b: InstructionBuilder, span: Span) -> Operand:
        """Where a span starts if it is contiguous, and otherwise where each lane is."""
        start, stride, width = self.masked_start(b, span), self.window.strides[-1], self.layout.width
        if stride.number == 1:
            return start
        offsets = b.multiply(integer_vector(INT64, range(width)), b.splat(stride, width))
        return b.advance(start, memory_type(self.window.element), offsets)


def _plan(frame: Frame, op: vector.TransferOp) -> _Access:
    base, shape, positions = frame.view(op.base), op.vector_type.shape, op.permutation_map.positions
    if not all(is_safe or position is None for is_safe, position in zip(op.in_bounds, positions, strict=True)):
        raise op.error("may be out of bounds, but the back end takes only transfers that are in bounds")
    strides = {axis: base.strides[position] for axis, position in enumerate(positions) if position is not None}
    moving = [axis for axis in strides if shape[axis] > 1]
    row = _row_axis(op, moving, strides)
    axes = [*(axis for axis in moving if axis != row), row]
    layout = frame.layout([1 if axis is None else shape[axis] for axis in axes])
    start = base.address(frame.b, frame.operands(op.indices))
    window = View(base.element, start, [], [index(1) if axis is None else strides[axis] for axis in axes])
    if op.mask is None:
        return _Access(axes, layout, window, None)
    in_mask = sorted(strides, key=lambda axis: positions[axis] or 0)
    mask_axes = [None if axis is None else in_mask.index(axis) for axis in axes]
    box = op.mask.defined_by(vector.CreateMaskOp)
    sizes = [box.sizes[axis] for axis in mask_axes[:-1] if axis is not None] if box else []
    # A task may have been given the mask without its sizes.
    counts = frame.operands(sizes) if all(size in frame.values for size in sizes) else ()
    return _Access(axes, layout, window, permute(frame.b, frame.vector(op.mask), mask_axes, layout), counts)


def _row_axis(op: vector.TransferOp, moving: Sequence[int], strides: dict[int, Operand]) -> int | None:
    """The axis of the vector that each load or store runs along."""
    last = op.vector_type.rank - 1
    contiguous = next((axis for axis in reversed(moving) if strides[axis].number == 1), None)
    if last not in moving:
        # A scalar is broadcast straight from memory, so taking it from a vector would only add a shuffle.
        return contiguous if op.mask else None
    return last if contiguous is None or _is_one_access(op, strides[last]) else contiguous


def _is_one_access(op: vector.TransferOp, stride: Operand) -> bool:
    if op.mask or stride.number is None:
        return stride.number == 1
    return 0 < abs(stride.number) <= (_LONGEST_SKIPPED_STRIDE if isinstance(op, vector.TransferReadOp) else 1)


def _own_lanes(span: Span, width: int) -> Operand:
    return integer_vector(BOOL, (lane < span.length for lane in range(width)))


def _without_padding(b: InstructionBuilder, mask: Operand, span: Span) -> Operand:
    with b.hoisting():
        return b.binary("and", mask, _own_lanes(span, mask.type.lanes))


def _masked_read(b: InstructionBuilder, element: Type, address: Operand, mask: Operand, other: Operand) -> Operand:
    loaded = b.masked_load(address, mask, to_memory(b, other, element), element_alignment(element))
    return from_memory(b, loaded, element)


@translates(vector.TransferReadOp)
def _read(frame: Frame, op: vector.TransferReadOp) -> Vector:
    b, access, type = frame.b, _plan(frame, op), op.output.type
    if access.axes[-1] is None and access.layout.segment_count > 1:
        # The taps of a window read overlapping columns. LLVM would keep each broadcast for its next use, and spill.
        starts = [op.indices[axis] for axis in op.permutation_map.positions if axis is not None]
        b.separate_reads((frame.view(op.base).pointer, frame.operands(starts)))
    if access.mask is None:
        segments = [_read_span(frame, op, access, span) for span in access.layout.spans()]
    else:
        padding = b.splat(frame.operand(op.padding), access.layout.width)
        segments = [
            _read_masked_span(frame, access, span, _without_padding(b, mask, span), padding)
            for span, mask in zip(access.layout.spans(), access.mask.segments, strict=True)
        ]
    axes = [access.axes.index(axis) if axis in access.axes else None for axis in range(max(type.rank, 1))]
    return permute(b, Vector(access.layout, segments), axes, frame.layout(type.shape))


def _read_masked_span(frame: Frame, access: _Access, span: Span, mask: Operand, padding: Operand) -> Operand:
    """Lanes that lie a little apart are loaded in whole vectors under a mask that is spread out, and shuffled."""
    b, element, stride, width = frame.b, access.window.element, access.window.strides[-1].number, access.layout.width
    is_near = isinstance(stride, int) and 1 < stride <= _LONGEST_SKIPPED_STRIDE
    if not (isinstance(stride, int) and is_near and frame.cpu.has_masked_access(element.element_bytes)):
        return _masked_read(b, element, access.masked_address(b, span), mask, padding)
    address, pieces = access.masked_start(b, span), []
    for start in range(0, (span.length - 1) * stride + 1, width):
        picks = [width if offset % stride else offset // stride for offset in range(start, start + width)]
        with b.hoisting():
            spread = b.shuffle(mask, zero(mask.type), picks)
        pieces.append(_masked_read(b, element, b.advance(address, memory_type(element), start), spread, padding))
    places = (divmod(lane * stride, width) for lane in range(span.length))
    return collect(b, [Lane(pieces[piece], lane) for piece, lane in places], width)


def _read_span(frame: Frame, op: vector.TransferReadOp, access: _Access, span: Span) -> Operand:
    b, element, stride, width = frame.b, access.window.element, access.window.strides[-1], access.layout.width
    if span.length == 1 or not _is_one_access(op, stride):
        scalars = [access.window.load(b, [index(coordinate) for coordinate in point]) for point in span.points]
        segment = b.splat(scalars[0], width)
        for lane, scalar in enumerate(scalars[1:], start=1):
            segment = b.insert_lane(segment, scalar, lane)
        return segment
    assert isinstance(stride.number, int)
    lowest = 0 if stride.number > 0 else span.length - 1
    offsets = [(lane - lowest) * stride.number for lane in range(span.length)]
    address, type = access.address(b, (*span.row, span.start + lowest)), memory_type(element)
    if stride.number == 1 and _is_cheaper_masked(frame.cpu, op, span):
        other = zero(register_type(element).with_lanes(width))
        return _masked_read(b, element, address, _own_lanes(span, width), other)
    is_row = stride.number == 1 and access.axes[-1] == op.vector_type.rank - 1 and span.length == width
    if is_row and (word := _joined_into(op)) and word.width == width * type.width:
        # Otherwise LLVM for AArch64 would widen each part as it loads it, and shuffle them together again.
        parts = register_type(element).with_lanes(width)
        return b.pure(parts, f"bitcast {b.load(memory_type(word), address, element_alignment(element))} to {parts}")
    lanes: dict[int, Lane] = {}
    count = max(offsets) + 1
    for start, length in _pieces(count, may_overlap=stride.number != 1 or count.bit_count() > 2):
        piece = b.load(type.with_lanes(length), b.advance(address, type, start), element_alignment(element))
        lanes |= {start + lane: Lane(piece, lane) for lane in range(length) if start + lane not in lanes}
    return from_memory(b, collect(b, [lanes[offset] for offset in offsets], width), element)


def _joined_into(op: vector.TransferReadOp) -> Type | None:
    """The type that the lanes are joined into, if they are read for just that."""
    cast = op.output.users[0] if op.output.has_one_use else None
    return cast.output.type.element if isinstance(cast, vector.BitCastOp) else None


def _pieces(count: int, may_overlap: bool = False) -> list[tuple[int, int]]:
    """The starts and lengths of power-of-two accesses that cover `count` elements. LLVM cuts others up badly."""
    lengths = [1 << bit for bit in reversed(range(count.bit_length())) if count >> bit & 1]
    if may_overlap and len(lengths) > 1:
        return [(0, lengths[0]), (count - lengths[0], lengths[0])]
    return list(zip(accumulate(lengths, initial=0), lengths, strict=False))


def _is_cheaper_masked(cpu: Target, op: vector.TransferOp, span: Span) -> bool:
    """Whether one access with a constant mask beats several pieces. Before AVX-512, a masked store is slow."""
    is_fast = isinstance(op, vector.TransferReadOp) or "avx512vl" in cpu.features
    return span.length.bit_count() > 1 and is_fast and cpu.has_masked_access(op.vector_type.element_bytes)


@translates(vector.TransferWriteOp)
def _write(frame: Frame, op: vector.TransferWriteOp) -> None:
    b, access = frame.b, _plan(frame, op)
    element = access.window.element
    stored = permute(b, frame.vector(op.vector), access.axes, access.layout)
    group = _segments_in_flight(frame.cpu, access.layout.width * max(element.element_bytes, 4))
    for number, (span, segment) in enumerate(zip(access.layout.spans(), stored.segments, strict=True)):
        if number % group == 0:
            b.compute(value.text for value in stored.segments[number : number + group])
        if access.mask is None:
            _write_span(frame, op, access, span, segment)
        else:
            mask = _without_padding(b, access.mask.segments[number], span)
            address = access.masked_address(b, span)
            b.masked_store(to_memory(b, segment, element), address, mask, element_alignment(element))


def _segments_in_flight(cpu: Target, segment_bytes: int) -> int:
    """How many to compute together before they are stored: enough to hide latency, but too few to spill."""
    return max(1, cpu.vector_registers // 4 * cpu.vector_bytes // max(segment_bytes, cpu.vector_bytes))


def _write_span(frame: Frame, op: vector.TransferOp, access: _Access, span: Span, segment: Operand) -> None:
    b, element, stride = frame.b, access.window.element, access.window.strides[-1]
    if span.length == 1 or not _is_one_access(op, stride):
        for lane, point in enumerate(span.points):
            access.window.store(b, b.extract_lane(segment, lane), [index(coordinate) for coordinate in point])
        return
    lanes = range(span.length) if stride.number == 1 else range(span.length - 1, -1, -1)
    address, alignment = access.address(b, (*span.row, span.start + lanes[0])), element_alignment(element)
    segment = to_memory(b, segment, element)
    if stride.number == 1 and _is_cheaper_masked(frame.cpu, op, span):
        b.masked_store(segment, address, _own_lanes(span, access.layout.width), alignment)
        return
    for start, length in _pieces(span.length):
        piece = b.shuffle(segment, segment, lanes[start : start + length])
        b.store(piece, b.advance(address, memory_type(element), start), alignment)


@translates(vector.GatherOp)
def _gather(frame: Frame, op: vector.GatherOp) -> Vector:
    b, base, other = frame.b, frame.view(op.base), frame.vector(op.pass_through)
    indices = frame.operands(op.indices)
    is_contiguous = isinstance(op.base.type, MemRefType) and op.base.type.layout is None
    is_contiguous = is_contiguous or base.strides == row_major_strides(b, base.sizes, index(1))
    # A gather that starts at a row of its own is likely to stay in it.
    is_in_row = is_contiguous and any(each.number is None for each in indices)

    @cache
    def gather(offsets: Operand, mask: Operand, pass_through: Operand) -> Operand:
        if is_contiguous and is_byte_table(frame.cpu, op.base.type) and all(each.number == 0 for each in indices):
            return b.select(mask, look_up_bytes(b, base.pointer, offsets), pass_through)
        offsets = b.resize(offsets, 64, is_signed=True)

        def by_lanes() -> Operand:
            addresses = _addresses(b, base, is_contiguous, indices, offsets)
            return _masked_read(b, base.element, addresses, mask, pass_through)

        if not (is_in_row and can_permute(frame.cpu, base.element, offsets.type.lanes)):
            return by_lanes()
        row = base.address(b, indices)
        return gather_nearby(b, frame.cpu, base.element, row, offsets, mask, pass_through, by_lanes)

    masks = map(partial(_without_padding, b), frame.vector(op.mask).segments, other.layout.spans())
    return Vector(other.layout, list(map(gather, frame.vector(op.offsets).segments, masks, other.segments)))


def _addresses(
    b: InstructionBuilder, base: View, is_contiguous: bool, indices: Sequence[Operand], offsets: Operand
) -> Operand:
    """The elements that lie so many row-major positions after `indices`."""
    element, lanes = memory_type(base.element), offsets.type.lanes
    if is_contiguous:
        return b.advance(base.address(b, indices), element, offsets)
    position, distance = offsets, zero(offsets.type)
    for start, stride in zip(indices, row_major_strides(b, base.sizes, index(1)), strict=True):
        position = b.add(position, b.splat(b.multiply(start, stride), lanes))
    for size, stride in zip(base.sizes[:0:-1], base.strides[:0:-1], strict=True):
        outer = divide(b, position, b.splat(size, lanes), is_signed=False)
        inner = b.subtract(position, b.multiply(outer, b.splat(size, lanes)))
        position, distance = outer, b.add(distance, b.multiply(inner, b.splat(stride, lanes)))
    return b.advance(base.pointer, element, b.add(distance, b.multiply(position, b.splat(base.strides[0], lanes))))
