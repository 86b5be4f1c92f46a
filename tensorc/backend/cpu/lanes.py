"""N-dimensional vectors as lists of LLVM vectors, and the shuffles that move their lanes about.

Each row (the last axis) is one or more segments of the same power-of-two width. LLVM splits a wide segment into
registers well, but would pass a vector of 13 or 24 lanes between blocks as so many scalars. Lanes past the end of a
row hold arbitrary values.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import Operand

Point = tuple[int, ...]

# Every target interleaves lanes of any width in one instruction, but only within chunks of this size.
_CHUNK_BITS = 128


class Lane(NamedTuple):
    segment: Operand
    position: int


class Span(NamedTuple):
    """The part of a vector that one segment holds: `length` lanes of the row `row`, from `start` on."""

    row: Point
    start: int
    length: int

    @property
    def points(self) -> list[Point]:
        return [(*self.row, self.start + lane) for lane in range(self.length)]


class Layout(NamedTuple):
    """How a vector is cut into segments. It doesn't depend on the element type, so casts work segment by segment."""

    shape: Point
    """Never empty: a vector of rank 0 is held as one of size 1."""
    width: int

    @staticmethod
    def of(shape: Sequence[int], register_lanes: int) -> Layout:
        length = shape[-1] if shape else 1
        return Layout(tuple(shape) or (1,), min(power_of_two_above(length), max(register_lanes, length & -length)))

    @property
    def segments_per_row(self) -> int:
        return -(-self.shape[-1] // self.width)

    @property
    def segment_count(self) -> int:
        return math.prod(self.shape[:-1]) * self.segments_per_row

    def place(self, point: Point) -> tuple[int, int]:
        """The number of the segment that holds a point, and the lane in it."""
        segment, lane = divmod(point[-1], self.width)
        return flat_position(point[:-1], self.shape[:-1]) * self.segments_per_row + segment, lane

    def spans(self) -> Iterator[Span]:
        length = self.shape[-1]
        for row in points_of(self.shape[:-1]):
            for start in range(0, length, self.width):
                yield Span(row, start, min(self.width, length - start))


class Vector(NamedTuple):
    layout: Layout
    segments: list[Operand]

    def lane(self, point: Point) -> Lane:
        segment, position = self.layout.place(point)
        return Lane(self.segments[segment], position)

    def row(self, row: Point) -> list[Operand]:
        count = self.layout.segments_per_row
        start = flat_position(row, self.layout.shape[:-1]) * count
        return self.segments[start : start + count]


def power_of_two_above(count: int) -> int:
    """The least power of two that is at least `count`."""
    return 1 << (count - 1).bit_length()


def points_of(shape: Sequence[int]) -> Iterator[Point]:
    return product(*map(range, shape))


def flat_position(point: Point, shape: Sequence[int]) -> int:
    position = 0
    for coordinate, size in zip(point, shape, strict=True):
        position = position * size + coordinate
    return position


def point_at(position: int, shape: Sequence[int]) -> Point:
    point = []
    for size in reversed(shape):
        position, coordinate = divmod(position, size)
        point.append(coordinate)
    return tuple(reversed(point))


def assemble(b: InstructionBuilder, layout: Layout, source: Callable[[Point], Lane]) -> Vector:
    """The vector that has at each point the lane that `source` names."""
    return Vector(layout, [collect(b, list(map(source, span.points)), layout.width) for span in layout.spans()])


def collect(b: InstructionBuilder, lanes: Sequence[Lane], width: int) -> Operand:
    """One segment with these lanes, from any number of others, by a tree of shuffles."""
    sources = list(dict.fromkeys(lane.segment for lane in lanes))
    if len(sources) > 2 or sources[0].type != sources[-1].type:
        first_half = set(sources[: len(sources) // 2])
        is_first = [lane.segment in first_half for lane in lanes]
        halves = [collect(b, _only(lanes, is_first, side), width) for side in (True, False)]
        lanes = [Lane(halves[not side], position) for position, side in enumerate(is_first)]
        sources = halves
    first, count = sources[0], sources[0].type.lanes
    picks = [lane.position + (0 if lane.segment == first else count) for lane in lanes]
    # The lanes past the end of a row continue a splat or a copy, so that the shuffle stays simple or vanishes.
    is_splat = len(picks) > 1 and len(set(picks)) == 1
    padding = picks[:1] * width if is_splat else [lane % count for lane in range(width)]
    return b.shuffle(first, sources[-1], picks + padding[len(picks) :])


def _only(lanes: Sequence[Lane], sides: Sequence[bool], side: bool) -> list[Lane]:
    """The lanes of one side, with one of them in the places of the others."""
    filler = lanes[sides.index(side)]
    return [lane if own == side else filler for lane, own in zip(lanes, sides, strict=True)]


def exchange(b: InstructionBuilder, first: Operand, second: Operand, distance: int) -> tuple[Operand, Operand]:
    """Transposes each 2x2 block whose columns are runs of `distance` lanes, and whose rows are the two segments."""
    width = first.type.lanes
    low = [width + lane - distance if lane & distance else lane for lane in range(width)]
    return b.shuffle(first, second, low), b.shuffle(first, second, [lane + distance for lane in low])


def permute(b: InstructionBuilder, vector: Vector, axes: Sequence[int | None], layout: Layout) -> Vector:
    """Axis `i` of the result runs along axis `axes[i]` of `vector`, or repeats where that is None."""
    shape, last = vector.layout.shape, len(vector.layout.shape) - 1

    def source_point(point: Point) -> Point:
        coordinates = dict(zip(axes, point, strict=True))
        return tuple(coordinates.get(axis, 0) for axis in range(len(shape)))

    if axes[-1] == last:
        rows = (vector.row(source_point((*row, 0))[:-1]) for row in points_of(layout.shape[:-1]))
        return Vector(layout, [segment for row in rows for segment in row])
    if axes[-1] is None:
        spans = ([vector.lane(source_point((*span.row, 0)))] * span.length for span in layout.spans())
        return Vector(layout, [collect(b, lanes, layout.width) for lanes in spans])
    is_moved = min(vector.layout.width, layout.width) > 1
    locate = _transpose_blocks(b, vector, axes[-1], layout.width) if is_moved else vector.lane
    return assemble(b, layout, lambda point: locate(source_point(point)))


def _transpose_blocks(b: InstructionBuilder, vector: Vector, axis: int, height: int) -> Callable[[Point], Lane]:
    """Swaps `axis` with the last one inside blocks of up to `height` rows. Gives where each lane then is."""
    shape, width = vector.layout.shape, vector.layout.width
    size = min(width, height)
    # Short rows go side by side, so that each shuffle fills a register.
    abreast = height // size if width * vector.segments[0].type.width >= _CHUNK_BITS else 1
    done: dict[Point, Callable[[int, int], Lane]] = {}

    def locate(point: Point) -> Lane:
        row, column = point[axis] % (size * abreast), point[-1] % width
        before, top, after = point[:axis], point[axis] - row, (*point[axis + 1 : -1], point[-1] - column)
        if (corner := (*before, top, *after)) not in done:
            places = (min(top + offset, shape[axis] - 1) for offset in range(size * abreast))
            rows = [vector.lane((*before, at, *after)).segment for at in places]
            done[corner] = _transpose_rows(b, [_concatenate(b, rows[first::size]) for first in range(size)], size)
        return done[corner](row % size, row // size * width + column)

    return locate


def _concatenate(b: InstructionBuilder, segments: list[Operand]) -> Operand:
    while len(segments) > 1:
        lanes = range(2 * segments[0].type.lanes)
        segments = [b.shuffle(*pair, lanes) for pair in zip(segments[::2], segments[1::2], strict=True)]
    return segments[0]


def _transpose_rows(b: InstructionBuilder, rows: list[Operand], size: int) -> Callable[[int, int], Lane]:
    """Brings each column's lanes together, in log2(size) steps of one instruction a row.

    Whole chunks are exchanged first, and then rows are interleaved within each chunk. Gives where the lane of a row and
    a column is.
    """
    type = rows[0].type
    chunk = min(type.lanes, max(2, _CHUNK_BITS // power_of_two_above(max(type.width, 8))))
    distance, group = size, min(size, chunk)
    while (distance := distance // 2) >= chunk:
        for top in (row for row in range(size) if not row & distance):
            rows[top], rows[top + distance] = exchange(b, rows[top], rows[top + distance], distance)
    rows = [row for top in range(0, size, group) for row in _interleave(b, rows[top : top + group], chunk)]

    def locate(row: int, column: int) -> Lane:
        exchanged = (row ^ column) & (size - group)
        row, column = row ^ exchanged, column ^ exchanged
        segment, lane = divmod(column % chunk * group + row % group, chunk)
        return Lane(rows[row - row % group + segment], column - column % chunk + lane)

    return locate


def _interleave(b: InstructionBuilder, rows: list[Operand], chunk: int) -> list[Operand]:
    """In each chunk, the results hold the first lane of every row, then the second of every row, and so on."""
    width, half = rows[0].type.lanes, len(rows) // 2
    low = [lane - lane % chunk + lane % chunk // 2 + lane % 2 * width for lane in range(width)]
    picks = low, [lane + chunk // 2 for lane in low]
    for _ in range(half.bit_length()):
        rows = [b.shuffle(*pair, lanes) for pair in zip(rows[:half], rows[half:], strict=True) for lanes in picks]
    return rows
