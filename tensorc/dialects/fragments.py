"""Which lane of a subgroup holds which element of a matrix instruction's operands.

An operand's elements are numbered in a mixed radix, and each digit of that number steps along one axis of the matrix.
The axes are `m`, `n` and `k`; `b` for an instruction that does several products at once; and `e` for the elements that
share one scale.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple


class Digit(NamedTuple):
    axis: str
    """Empty where the lanes along this digit hold copies of the same elements."""
    size: int
    step: int = 1


Digits = tuple[Digit, ...]


class Fragment(NamedTuple):
    """One operand. A lane's number has the digits `lanes`, and its registers have `outer` and then `inner`."""

    outer: Digits
    lanes: Digits
    inner: Digits

    @property
    def registers(self) -> Digits:
        return self.outer + self.inner

    @property
    def digits(self) -> Digits:
        """Those of an array with a row of registers for each lane."""
        return self.lanes + self.registers

    def size_along(self, axis: str) -> int:
        return count_of(digit for digit in self.digits if digit.axis == axis)

    def element(self, lane: int, register: int) -> dict[str, int]:
        """The position in the matrix of what a lane has in a register."""
        number, position = lane * count_of(self.registers) + register, dict[str, int]()
        for axis, size, step in reversed(self.digits):
            number, value = divmod(number, size)
            if axis:
                position[axis] = position.get(axis, 0) + value * step
        return position

    def transposed(self) -> Fragment:
        """The same with rows and columns exchanged, which makes an lhs an rhs."""
        names = {"m": "n", "n": "m"}
        return Fragment(*(tuple(d._replace(axis=names.get(d.axis, d.axis)) for d in part) for part in self))


class Layouts(NamedTuple):
    lhs: Fragment
    rhs: Fragment
    accumulator: Fragment

    @property
    def lane_count(self) -> int:
        return count_of(self.accumulator.lanes)


def count_of(digits: Iterable[Digit]) -> int:
    return math.prod(digit.size for digit in digits)


def _fragment(
    lanes: Iterable[tuple[str, int, int]],
    inner: Iterable[tuple[str, int, int]],
    outer: Iterable[tuple[str, int, int]] = (),
) -> Fragment:
    return Fragment(*(tuple(map(Digit._make, part)) for part in (outer, lanes, inner)))


def _symmetric(lhs: Fragment, accumulator: Fragment) -> Layouts:
    return Layouts(lhs, lhs.transposed(), accumulator)


def mfma(size: int, depth: int, blocks: int = 1, is_f64: bool = False) -> Layouts:
    """AMD CDNA, 64 lanes: `blocks` products of `size` x `depth` by `depth` x `size`."""
    groups = 64 // (size * blocks)
    run = depth // groups
    lhs = _fragment([("k", groups, run), ("b", blocks, 1), ("m", size, 1)], [("k", run, 1)])
    if size == 4 and is_f64:
        accumulator = _fragment([("m", 4, 1), ("b", blocks, 1), ("n", 4, 1)], [])
    elif size == 4:
        accumulator = _fragment([("b", blocks, 1), ("n", 4, 1)], [("m", 4, 1)])
    else:
        rows, bands = 1 if is_f64 else 4, 64 // size
        outer = [("b", blocks, 1), ("m", size // (rows * bands), rows * bands)]
        accumulator = _fragment([("m", bands, rows), ("n", size, 1)], [("m", rows, 1)], outer)
    return _symmetric(lhs, accumulator)


def interleaved_mfma(size: int, depth: int) -> Layouts:
    """An MFMA whose lanes take `k` in two runs, as the rows of an accumulator lie."""
    groups = 64 // size
    run = depth // (2 * groups)
    lhs = _fragment([("k", groups, run), ("m", size, 1)], [("k", run, 1)], [("k", 2, depth // 2)])
    return _symmetric(lhs, mfma(size, depth).accumulator)


def paired_mfma(depth: int) -> Layouts:
    """An 8 x 16 product on a sparse MFMA, in which two neighbouring lanes share a row of the lhs."""
    run = depth // 8
    lhs = _fragment([("k", 4, 2 * run), ("m", 8, 1), ("k", 2, run)], [("k", run, 1)])
    return Layouts(lhs, mfma(16, depth).rhs, _fragment([("m", 4, 2), ("n", 16, 1)], [("m", 2, 1)]))


def scaled_mfma(size: int) -> Layouts:
    """AMD CDNA4: each lane has one block of 32 elements, which `k` counts, and the block's scale."""
    lhs = _fragment([("k", 64 // size, 1), ("m", size, 1)], [("e", 32, 1)])
    return _symmetric(lhs, mfma(size, 64 // size).accumulator)


def scales_of(factor: Fragment) -> Fragment:
    return factor._replace(inner=())


def rdna3_wmma(lane_count: int = 32) -> Layouts:
    """AMD RDNA3, 16 x 16 x 16: every 16 lanes hold all of both factors."""
    groups = lane_count // 16
    lhs = _fragment([("", groups, 0), ("m", 16, 1)], [("k", 16, 1)])
    return _symmetric(lhs, _fragment([("m", groups, 1), ("n", 16, 1)], [], [("m", 16 // groups, groups)]))


def wmma(depth: int) -> Layouts:
    """AMD RDNA4 and later, 32 lanes, 16 x 16 x `depth`."""
    lhs = _fragment([("k", 2, depth // 2), ("m", 16, 1)], [("k", depth // 2, 1)])
    return _symmetric(lhs, _fragment([("m", 2, 8), ("n", 16, 1)], [("m", 8, 1)]))


def mma_sync(rows: int, depth: int, width: int) -> Layouts:
    """NVIDIA, 32 lanes, `rows` x 8 x `depth`, on factors of `width` bits. Four lanes share a row of each 8."""
    run = max(32 // width, 1)
    chunks, bands = ("k", depth // (4 * run), 4 * run), ("m", rows // 8, 8)
    return Layouts(
        _fragment([("m", 8, 1), ("k", 4, run)], [("k", run, 1)], [chunks, bands]),
        _fragment([("n", 8, 1), ("k", 4, run)], [("k", run, 1)], [chunks]),
        _fragment([("m", 8, 1), ("n", 4, 2)], [("n", 2, 1)], [bands]),
    )
