"""Says where a dynamic size decides a dispatch's schedule, and which of its values are worth code of their own."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tensorc.analysis.structured import (
    ASSUMED_EXTENT,
    LARGEST_SHUFFLED_STRIDE,
    LONG_EXTENT,
    interleaved_inputs,
    windowed_loops,
)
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
_VECTORS_OF_SUMS = 4
"""A reduction across rows of this width keeps its sums in registers, with two rows that don't wait for each other."""

Relation = Literal["=", "<=", ">="]


class Version(NamedTuple):
    """Holds where each of the sizes has this relation to its limit."""

    limits: dict[Value, int]
    relation: Relation


def choose_versions(nests: Sequence[Nest]) -> list[Version] | Declined:
    """In the order in which they are tried. All are about the same sizes, so cases never multiply."""
    return _for_row_lengths(nests) if all(map(_passes_once, nests)) else _for_few_rows(nests)


def _for_few_rows(nests: Sequence[Nest]) -> list[Version] | Declined:
    sizes = _equal_sizes([(nest.op, loop) for nest in nests for loop in _open_rows(nest)], nests)
    if not sizes:
        return Declined("no argument is all that counts the rows of a product with a large matrix")
    return [
        Version({size: size_factor(size) for size in sizes}, "="),
        Version({size: size_factor(size) * _ROWS_AT_MEMORY_SPEED for size in sizes}, "<="),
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


def _for_row_lengths(nests: Sequence[Nest]) -> list[Version] | Declined:
    nest = max(nests, key=lambda nest: nest.op.num_loops)
    op = nest.op
    *outer, inner = next(map for map in op.indexing_maps if map.is_permutation).projected_dims
    sizes = [] if nest.spans[inner].is_bounded else _equal_sizes([(op, inner)], nests)
    if not sizes or any(size_key(op.loop_axes(loop)[0]) in sizes for loop in outer):
        return Declined("no argument is the length of its rows and not their number")

    def version(relation: Relation, limit: int) -> Version:
        return Version(dict.fromkeys(sizes, limit), relation)

    rows, versions = nest.points(outer), list[Version]()
    if any(loop in op.reduction_loops for loop in outer):
        # The parts of a split reduction are planned as a small batch, but short rows make many of them.
        if rows >= ASSUMED_EXTENT or not all(nest.spans[loop].is_bounded for loop in outer):
            versions += (version("<=", vectors * nest.lanes) for vectors in (1, _VECTORS_OF_SUMS))
    else:
        if rows >= ASSUMED_EXTENT:
            versions += itertools.starmap(version, _short_lengths(nest.lanes, size_factor(sizes[0])))
        if rows > 1 and any(each.op.reduction_loops for each in nests):
            # A task that suits the guessed length would take many long rows, which may be all that there are.
            versions.append(version(">=", LONG_EXTENT))
    return versions or Declined("its rows are few, or its vectors short")


def _short_lengths(lanes: int, factor: int) -> Iterator[tuple[Relation, int]]:
    """Rows of a few elements go side by side. Others that are no longer than a vector take one, or half of one."""
    yield from (("=", n) for n in range(2, LARGEST_SHUFFLED_STRIDE + 1) if 2 * n < lanes and n % factor == 0)
    yield from (("<=", n) for n in (lanes // 2, lanes) if n > LARGEST_SHUFFLED_STRIDE and n >= factor)


def _equal_sizes(loops: Iterable[tuple[StructuredOp, int]], nests: Sequence[Nest]) -> list[Value]:
    """The arguments that give the extents of these loops, and of those that share a size with them."""
    found = {key for op, loop in loops for key in map(size_key, op.loop_axes(loop))}
    others = [set(map(size_key, nest.op.loop_axes(loop))) for nest in nests for loop in range(nest.op.num_loops)]
    while tied := [keys for keys in others if keys & found and not keys <= found]:
        found.update(*tied)
    return [argument for argument in nests[0].op.block.arguments if argument in found]
