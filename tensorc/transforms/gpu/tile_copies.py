"""Has the threads of a block copy a tile of a matrix to shared memory, in whole sectors and without bank conflicts."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from tensorc.dialects import vector
from tensorc.dialects.gpu.attributes import SHARED_SPACE
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import MemRefType, Type
from tensorc.target.gpu import ACCESS_BYTES, BANK_BYTES, WARP
from tensorc.transforms.gpu.indices import Indices, only_if, unstack, write_run
from tensorc.transforms.vectors.lanes import stack

PIPELINE_STAGES = "tensorc.stages"
"""The attribute of an `scf.for` that asks for so many buffers for each tile that its trips copy."""

_LINE_BYTES = WARP * BANK_BYTES
_BAND = _LINE_BYTES // ACCESS_BYTES
"""So many rows of a padded tile start in different banks."""


def shared_type(rows: int, columns: int, element: Type, padding_bytes: int) -> MemRefType:
    """With 16 bytes of padding, the same 16 bytes of any 8 neighbouring rows lie in different banks."""
    is_short = columns * element.element_bytes <= ACCESS_BYTES
    return MemRefType(
        [rows, columns + (0 if is_short else padding_bytes // element.element_bytes)], element, space=SHARED_SPACE
    )


class TileSource(NamedTuple):
    """A tile, with its rows as they lie in global memory."""

    rows: int
    columns: int
    width: int
    """How many neighbours in a row `read` gives."""
    read: Callable[[Size, Size], Value]
    """Takes the row, and the number of a run of `width` columns."""


class TileCopier:
    def __init__(self, builder: Builder, thread: Size, threads: int) -> None:
        self.builder, self.math, self.thread, self.threads = builder, Indices(builder), thread, threads

    def copy(self, source: TileSource, tile: Value) -> None:
        b, math, size = self.builder, self.math, tile.type.element_bytes
        length = max(source.width, BANK_BYTES // size)
        runs, sharing = source.columns // length, min(_LINE_BYTES // (source.columns * size), _BAND)

        def spread(row: Size) -> Size:
            """Short rows that are stored together are taken from across their band, so that they fill all banks."""
            if sharing <= 1 or source.rows < _BAND:
                return row
            band, first, second = math.digits(row, [source.rows // _BAND, _BAND // sharing, sharing])
            return math.add(math.multiply(band, _BAND), math.multiply(second, _BAND // sharing), first)

        def copy_run(row: Size, run: Size, later: int) -> None:
            # The two have no bit in common.
            row = math.add(spread(row), spread(later))
            write_run(b, self._read(source, row, run, length), tile, [row, math.multiply(run, length)])

        self._share(source.rows, runs, copy_run)

    def copy_transposed(self, source: TileSource, tile: Value) -> None:
        """For bytes. A thread turns over squares whose sides are one word, and a warp reads a sector of each row."""
        b, math, side = self.builder, self.math, BANK_BYTES
        across = min(source.columns // side, _BAND)

        def copy_square(strip: Size, place: Size, later: int) -> None:
            down, within = math.divide(place, across)
            run = math.add(math.multiply(math.add(strip, later), across), within)
            top = math.multiply(down, side)
            rows = [unstack(b, self._read(source, math.add(top, row), run, side)) for row in range(side)]
            words = stack(b, [stack(b, column) for column in zip(*rows, strict=True)])
            for turn in range(side):
                # Every second square starts in the same bank, so those take their words in different orders.
                word = math.divide(math.add(math.divide(within, 2)[0], turn), side)[1]
                at = [math.add(math.multiply(run, side), word), top]
                write_run(b, b.emit(vector.ExtractOp(words, [word])), tile, at)

        self._share(source.columns // side // across, source.rows // side * across, copy_square)

    def _read(self, source: TileSource, row: Size, run: Size, length: int) -> Value:
        math, count = self.math, length // source.width
        parts = [source.read(row, math.add(math.multiply(run, count), part)) for part in range(count)]
        if count == 1:
            return parts[0]
        return stack(self.builder, [lane for part in parts for lane in unstack(self.builder, part)])

    def _share(self, rows: int, columns: int, visit: Callable[[Size, Size, int], None]) -> None:
        """Deals out a grid whose sides are powers of two. `visit` gets a row, a column, and a constant for the row."""
        math, abreast = self.math, min(columns, self.threads)
        row, column = math.divide(self.thread, abreast)
        with only_if(self.builder, [math.is_below(row, rows)] if rows * abreast < self.threads else []):
            for later in range(0, rows, self.threads // abreast):
                for further in range(0, columns, abreast):
                    visit(row, math.add(column, further), later)
