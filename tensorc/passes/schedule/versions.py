"""Says where a dynamic size decides a dispatch's schedule, and which of its values are worth code of their own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Value
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.skinny import rows_that_repay_packing
from tensorc.rewrite.patterns import Declined

_FEW_ROWS = 4
"""With more rows, arithmetic takes about as long as memory, and the schedule for many rows does as well."""


class Version(NamedTuple):
    """Holds where each of the sizes is `limit`, or with `is_exact` off at most that."""

    sizes: tuple[Value, ...]
    limit: int
    is_exact: bool


def choose_versions(nests: Sequence[Nest]) -> list[Version] | Declined:
    """In the order in which they are tried. All are about the same sizes, so cases never multiply."""
    rows = [(nest.op, loop) for nest in nests for loop in _open_rows(nest)]
    if not rows:
        return Declined("no dynamic size is all that counts the rows of a product with a large matrix")
    sizes = _equal_sizes(rows, [nest.op for nest in nests])
    if not sizes:
        return Declined("the number of rows is not an argument of the dispatch")
    return [Version(sizes, 1, is_exact=True), Version(sizes, _FEW_ROWS, is_exact=False)]


def _open_rows(nest: Nest) -> list[int]:
    """The dynamic loops along which a reduction reads a large matrix again. With few trips, memory sets its speed."""
    op, maps = nest.op, nest.op.input_maps
    if not all(len(index.dims) <= 1 for map in maps for index in map.results):
        return []
    factors = [index for index in nest.read_inputs if maps[index].dims.intersection(op.reduction_loops)]
    sides = [
        [loop for loop in op.parallel_loops if loop not in maps[index].dims]
        for index in factors
        if nest.bytes(index) > nest.machine.l1_bytes
    ]
    sides = [side for side in sides if any(not nest.spans[loop].is_static for loop in side)]
    few = rows_that_repay_packing(nest.machine)
    sides = [side for side in sides if nest.points(loop for loop in side if nest.spans[loop].is_static) < few]
    # Where both operands have dynamic loops of their own, the rows are those that come first.
    return [loop for loop in min(sides, default=[]) if not nest.spans[loop].is_static]


def _equal_sizes(loops: Iterable[tuple[StructuredOp, int]], ops: Sequence[StructuredOp]) -> tuple[Value, ...]:
    """The arguments that give the extents of these loops, and of those that share a size with them."""
    found = {key for op, loop in loops for key in map(size_key, op.loop_axes(loop))}
    others = [set(map(size_key, op.loop_axes(loop))) for op in ops for loop in range(op.num_loops)]
    while tied := [keys for keys in others if keys & found and not keys <= found]:
        found.update(*tied)
    return tuple(argument for argument in ops[0].block.arguments if argument in found)
