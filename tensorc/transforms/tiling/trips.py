"""Tells how the slices that the trips of some loops take lie in a tensor: apart from each other, or all over it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import scf
from tensorc.dialects.affine import IndexAlgebra, MinOp
from tensorc.dialects.arith import as_size
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_key
from tensorc.ir.affine import AffineExpr
from tensorc.ir.operation import Size, Value

Loop = scf.ForOp | scf.ForallOp


class _Range(NamedTuple):
    lower: Size
    upper: Size
    step: Size


def _ranges(loops: Sequence[Loop]) -> dict[Value, _Range]:
    """By induction variable."""
    found: dict[Value, _Range] = {}
    for loop in loops:
        if isinstance(loop, scf.ForOp):
            found[loop.induction] = _Range(*map(as_size, loop.operands[:3]))
        else:
            found.update(zip(loop.inductions, map(_Range, loop.lower, loop.upper, loop.steps), strict=True))
    return found


def _limits(size: Size, algebra: IndexAlgebra) -> list[AffineExpr]:
    """The expressions of which the size is the least."""
    least = size.defined_by(MinOp) if isinstance(size, Value) else None
    return algebra.results_of(least) if least else [algebra.of(size)]


def keeps_trips_apart(slice: Slice, loop: Loop, outermost: Loop) -> bool:
    """Whether no two trips of `loop` take the same element, whatever the loops up to `outermost` do."""

    def moves_clear(offset: Size, size: Size, induction: Value, step: Size) -> bool:
        algebra = IndexAlgebra()
        start = algebra.of(offset)
        if not start.is_linear or [v for v in algebra.values if v.is_defined_inside(outermost)] != [induction]:
            return False
        stride = algebra.of(step) * abs(dict(start.terms).get(algebra.of(induction).terms[0][0], 0))
        most = upper_bound(size)
        if stride.is_constant:
            return most is not None and most <= stride.constant
        return stride in _limits(size, algebra)

    return all(
        any(moves_clear(*span, induction, step) for span in zip(slice.offsets, slice.sizes, strict=True))
        for induction, (_, _, step) in _ranges([loop]).items()
    )


def covers(slice: Slice, loops: Sequence[Loop], whole: Value) -> bool:
    """Whether some trip takes each element: every loop runs along an axis of its own, and the others are whole."""
    ranges, runners = _ranges(loops), Counter[Value | None]()
    for axis, (offset, size) in enumerate(zip(slice.offsets, slice.sizes, strict=True)):
        if offset != 0 or size_key(size) != size_key((whole, axis)):
            runners[_induction_across(offset, size, (whole, axis), ranges)] += 1
    return runners == Counter(ranges.keys())


def _induction_across(offset: Size, size: Size, axis: tuple[Value, int], ranges: dict[Value, _Range]) -> Value | None:
    """The variable whose trips go from one end of the axis to the other with no gap."""
    algebra, key = IndexAlgebra(), size_key(axis)
    start = algebra.of(offset)
    if len(algebra.values) != 1 or not start.is_linear or start.constant or algebra.values[0] not in ranges:
        return None
    induction, factor = algebra.values[0], start.terms[0][1]
    lower, upper, step = ranges[induction]
    end, stride, limits = algebra.of(upper), algebra.of(step) * factor, _limits(size, algebra)
    lengths = [algebra.of(n) for n in (key, upper, *algebra.values) if not isinstance(n, tuple) and size_key(n) == key]

    def is_at_least(larger: AffineExpr, smaller: AffineExpr) -> bool:
        return (difference := larger - smaller).is_constant and difference.constant >= 0

    def leaves_no_gap(limit: AffineExpr) -> bool:
        return is_at_least(limit, stride) or any(limit in (length, length - start) for length in lengths)

    reaches_end = any(is_at_least(end, length.ceildiv(factor)) for length in lengths)
    return induction if lower == 0 and reaches_end and all(map(leaves_no_gap, limits)) else None
