"""Builds a lane's part of a warp's matrix product: fragments of factors and of sums, and the `nvgpu.mma.sync` ops.

A factor comes in quads of 16 rows by 32 bytes of depth, where the rows of the right one are the product's columns.
A lane has four words of a quad. Sums come in tiles of 16 rows by 8 columns, of which a lane has 2 by 2.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tensorc.analysis.alignment import alignment_of
from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import arith, memref, vector
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.nvgpu.warp import LdMatrixOp, MmaSyncOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC, F32, I8, Type, VectorType
from tensorc.target.gpu import ACCESS_BYTES, BANK_BYTES
from tensorc.transforms.gpu.indices import Indices, read_run, unstack, write_run
from tensorc.transforms.vectors.lanes import stack

ROWS, COLUMNS, DEPTH_BYTES = 16, 8, 32
"""Of one instruction."""
SUM_PADDING = 8
"""In words. The four rows that half a warp writes then lie in different banks."""
_BAND, _LANES_IN_A_ROW, _WORDS = 8, 4, 4
_BYTE_BIAS = 128

Quads = list[list[Value]]
"""By row, and then by depth."""


def sums_type(shape: Sequence[int], element: Type) -> VectorType:
    """What a lane holds of a matrix of sums."""
    return VectorType([shape[0] // ROWS, shape[1] // COLUMNS, 2, 2], element)


def has_aligned_rows(buffer: Value, column: Size) -> bool:
    """Whether each row of the buffer is contiguous, and has a multiple of 16 bytes as its address at that column."""
    return has_aligned_runs(buffer, known_factor(column), ACCESS_BYTES)


def has_aligned_runs(buffer: Value, column_factor: int, byte_count: int) -> bool:
    type = memref.memref_type(buffer)
    *outer, last = type.strides
    # Without a layout, any stride is a multiple of a row's length.
    unknown = 1 if type.layout or type.shape[-1] == DYNAMIC else type.shape[-1]
    steps = [column_factor, *(unknown if stride == DYNAMIC else stride for stride in outer)]
    is_aligned = all(step * type.element_bytes % byte_count == 0 for step in steps)
    return last == 1 and is_aligned and alignment_of(buffer) % byte_count == 0


class Fragments:
    def __init__(self, builder: Builder, lane: Value) -> None:
        self.builder, self.math, self.lane = builder, Indices(builder), lane

    def load_factor(self, buffer: Value, origin: Sequence[Size], shape: Sequence[int], along_depth: bool) -> Quads:
        """`shape` is in rows and depth. With `along_depth`, the depth is the buffer's last axis."""
        size = buffer.type.element_bytes
        is_shared = address_space(buffer.type) == "workgroup" and has_aligned_rows(buffer, origin[-1])
        load = self._load_matrices if is_shared and (along_depth or size == 2) else self._load_elements
        return [
            [load(buffer, origin, row, depth, along_depth) for depth in range(0, shape[1], DEPTH_BYTES // size)]
            for row in range(0, shape[0], ROWS)
        ]

    def _at(self, origin: Sequence[Size], row: Sequence[Size], column: Sequence[Size]) -> list[Value]:
        return self.math.values(*origin[:-2], self.math.add(origin[-2], *row), self.math.add(origin[-1], *column))

    def _load_matrices(self, buffer: Value, origin: Sequence[Size], row: int, depth: int, along_depth: bool) -> Value:
        math, size = self.math, buffer.type.element_bytes
        half, band, line = math.digits(self.lane, [2, 2, _BAND])
        rows, depths = [row, math.multiply(band, _BAND)], [depth, math.multiply(half, ACCESS_BYTES // size)]
        at = self._at(origin, [*rows, line], depths) if along_depth else self._at(origin, [*depths, line], rows)
        type = VectorType([_WORDS, BANK_BYTES // size], buffer.type.element)
        return self.builder.emit(LdMatrixOp([buffer, at], [type], tile_count=_WORDS, transposes=not along_depth))

    def _load_elements(self, buffer: Value, origin: Sequence[Size], row: int, depth: int, along_depth: bool) -> Value:
        b, math, run = self.builder, self.math, BANK_BYTES // buffer.type.element_bytes
        line, place = math.divide(self.lane, _LANES_IN_A_ROW)

        def load(word: int, element: int) -> Value:
            rows = [line, row + word % 2 * _BAND]
            depths = [math.multiply(place, run), depth + word // 2 * _LANES_IN_A_ROW * run + element]
            return b.emit(memref.LoadOp(buffer, self._at(origin, *((rows, depths) if along_depth else (depths, rows)))))

        return stack(b, [stack(b, [load(word, element) for element in range(run)]) for word in range(_WORDS)])

    def sums_as_factor(self, sums: Value) -> Quads:
        """Two neighbouring tiles of 16-bit sums are a quad of the left factor, with no move between lanes."""
        b = self.builder
        tiles = [[unstack(b, tile) for tile in unstack(b, band)] for band in unstack(b, sums)]
        return [[stack(b, [*band[at], *band[at + 1]]) for at in range(0, len(band), 2)] for band in tiles]

    def _pairs(self, type: Type, origin: Sequence[Size]) -> Iterator[tuple[list[int], list[Value]]]:
        """The position in a lane's sums of each pair of neighbours, and its place in a buffer."""
        line, place = self.math.divide(self.lane, _LANES_IN_A_ROW)
        first = self.math.multiply(place, 2)
        for row in range(type.shape[0]):
            for column in range(type.shape[1]):
                for band in range(2):
                    at = self._at(origin, [line, row * ROWS + band * _BAND], [first, column * COLUMNS])
                    yield [row, column, band], at

    def load_sums(self, buffer: Value, origin: Sequence[Size], type: VectorType) -> Value:
        sums = arith.constant(self.builder, 0, type)
        for position, at in self._pairs(type, origin):
            sums = self.builder.emit(vector.InsertOp(read_run(self.builder, buffer, at, 2), sums, position))
        return sums

    def store_sums(self, sums: Value, buffer: Value, origin: Sequence[Size]) -> None:
        for position, at in self._pairs(sums.type, origin):
            write_run(self.builder, self.builder.emit(vector.ExtractOp(sums, position)), buffer, at)

    def multiply(self, lhs: Quads, rhs: Quads, sums: Value, unsigned: Sequence[bool] = (False, False)) -> Value:
        """Adds the product to the sums. Factors of f32 count as TF32, and `unsigned` says which are such bytes."""
        b, is_integer = self.builder, lhs[0][0].type.element is I8
        lhs, rhs = (self._signed(quads) if flips else quads for quads, flips in zip((lhs, rhs), unsigned, strict=True))
        words = [[unstack(b, quad) for quad in quads] for quads in rhs]
        columns = [[stack(b, quad[band::2]) for quad in quads] for quads in words for band in range(2)]
        bands = []
        for left, band in zip(lhs, unstack(b, sums), strict=True):
            pairs = zip(columns, unstack(b, band), strict=True)
            tiles = [
                self._add_bytes(left, right, tile, unsigned) if is_integer else self._chain(left, right, tile)
                for right, tile in pairs
            ]
            bands.append(stack(b, tiles))
        return stack(b, bands)

    def _chain(self, lhs: Sequence[Value], rhs: Sequence[Value], tile: Value) -> Value:
        element = lhs[0].type.element
        shape = (ROWS, COLUMNS, DEPTH_BYTES // element.element_bytes)
        for left, right in zip(lhs, rhs, strict=True):
            tile = self.builder.emit(MmaSyncOp([left, right, tile], [tile.type], shape=shape, uses_tf32=element is F32))
        return tile

    def _signed(self, quads: Quads) -> Quads:
        """Unsigned bytes, less 128."""
        bias = arith.constant(self.builder, -_BYTE_BIAS, quads[0][0].type)
        return [[self.builder.emit(arith.XOrIOp(quad, bias)) for quad in row] for row in quads]

    def _add_bytes(self, lhs: Sequence[Value], rhs: Sequence[Value], tile: Value, unsigned: Sequence[bool]) -> Value:
        """The instruction saturates where a sum must wrap, so each starts from a constant, and can't get that far.

        It is also signed: (a + 128) (b + 128) = a b - (-128) b - a (-128) + 128 * 128.
        """
        b, zero = self.builder, arith.constant(self.builder, 0, tile.type)
        start = arith.constant(b, _BYTE_BIAS**2 * DEPTH_BYTES * len(lhs), tile.type) if all(unsigned) else zero
        tile = b.emit(arith.AddIOp(tile, self._chain(lhs, rhs, start)))
        for side in (side for side in range(2) if unsigned[side]):
            factors = [lhs, rhs]
            factors[side] = [arith.constant(b, -_BYTE_BIAS, factors[side][0].type)] * len(lhs)
            tile = b.emit(arith.SubIOp(tile, self._chain(factors[0], factors[1], zero)))
        return tile
