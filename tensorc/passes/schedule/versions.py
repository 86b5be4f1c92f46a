"""Says where a dynamic size decides a dispatch's schedule, and which of its values are worth code of their own."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tensorc.analysis.structured import ASSUMED_EXTENT, LARGEST_SHUFFLED_STRIDE, interleaved_inputs, windowed_loops
from tensorc.dialects import tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Value
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.skinny import rows_that_repay_packing
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.attention.matching import KEY_LOOP
from tensorc.transforms.size_factors import size_factor

_ROWS_AT_MEMORY_SPEED = 4
"""With more rows, arithmetic takes about as long as memory, and the schedule for many rows does as well."""


class Version(NamedTuple):
    """Holds where each of the sizes is its limit, or with `is_exact` off at most that."""

    limits: dict[Value, int]
    is_exact: bool


def choose_versions(nests: Sequence[Nest]) -> list[Version] | Declined:
    """In the order in which they are tried. All are about the same sizes, so cases never multiply."""
    return _for_short_rows(nests) if all(map(_passes_once, nests)) else _for_few_rows(nests)


def _for_few_rows(nests: Sequence[Nest]) -> list[Version] | Declined:
    sizes = _equal_sizes([(nest.op, loop) for nest in nests for loop in _open_rows(nest)], nests)
    if not sizes:
        return Declined("no argument is all that counts the rows of a product with a large matrix")
    return [
        Version({size: size_factor(size) for size in sizes}, is_exact=True),
        Version({size: size_factor(size) * _ROWS_AT_MEMORY_SPEED for size in sizes}, is_exact=False),
    ]


def _open_rows(nest: Nest) -> list[int]:
    """The dynamic loops along which a reduction reads a large matrix again. With few trips, memory sets its speed."""
    op, maps = nest.op, nest.op.input_maps
    few: float = rows_that_repay_packing(nest.machine)
    large = nest.machine.l1_bytes
    if KEY_LOOP in op.attributes:
        # Attention has other tasks for a few rows, however many heads and keys it has.
        few, large = math.inf, 0
    matrices = [
        index
        for index in nest.read_inputs
        if maps[index].dims.intersection(op.reduction_loops)
        and nest.bytes(index) * len(interleaved_inputs(op, index)) > large
    ]
    sides = [[loop for loop in op.parallel_loops if loop not in maps[index].dims] for index in matrices]
    sides = [side for side in sides if math.prod(_fewest_trips(nest, loop) for loop in side) < few]
    # Where both operands have dynamic loops of their own, the rows are those that come first.
    rows = min(filter(None, ([loop for loop in side if not nest.spans[loop].is_static] for side in sides)), default=[])
    return [] if windowed_loops(op).intersection(rows) else rows


def _fewest_trips(nest: Nest, loop: int) -> int:
    """Of a loop that runs at all."""
    return nest.extents[loop] if nest.spans[loop].is_static else size_factor(size_key(nest.op.loop_axes(loop)[0]))


def _passes_once(nest: Nest) -> bool:
    """Whether an operand has an element for each of the op's points, and nothing is gathered."""
    has_all = any(map.is_permutation for map in nest.op.indexing_maps)
    return has_all and not windowed_loops(nest.op) and not any(nest.op.find(tensor.ExtractOp))


def _for_short_rows(nests: Sequence[Nest]) -> list[Version] | Declined:
    """Many rows that are shorter than a vector leave most lanes idle. Those of a few elements go side by side."""
    nest = max(nests, key=lambda nest: nest.op.num_loops)
    op = nest.op
    *outer, inner = next(map for map in op.indexing_maps if map.is_permutation).projected_dims
    sizes = [] if nest.spans[inner].is_bounded else _equal_sizes([(op, inner)], nests)
    if not sizes or any(loop in op.reduction_loops for loop in outer):
        return Declined("no argument is the length of rows that are independent")
    if nest.points(outer) < ASSUMED_EXTENT or any(size_key(op.loop_axes(loop)[0]) in sizes for loop in outer):
        return Declined("where its rows are short, they are few too")
    lengths = [length for length in range(2, LARGEST_SHUFFLED_STRIDE + 1) if 2 * length < nest.lanes]
    versions = [Version(dict.fromkeys(sizes, length), is_exact=True) for length in lengths]
    if any(each.op.reduction_loops for each in nests):
        # A longer row would have several accumulators to merge.
        versions.append(Version(dict.fromkeys(sizes, nest.lanes), is_exact=False))
    return versions or Declined("its vectors are short too")


def _equal_sizes(loops: Iterable[tuple[StructuredOp, int]], nests: Sequence[Nest]) -> list[Value]:
    """The arguments that give the extents of these loops, and of those that share a size with them."""
    found = {key for op, loop in loops for key in map(size_key, op.loop_axes(loop))}
    others = [set(map(size_key, nest.op.loop_axes(loop))) for nest in nests for loop in range(nest.op.num_loops)]
    while tied := [keys for keys in others if keys & found and not keys <= found]:
        found.update(*tied)
    return [argument for argument in nests[0].op.block.arguments if argument in found]
