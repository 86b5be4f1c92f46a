"""Rewrites a pair of reshapes as at most an expansion and then a collapse.

Both shapes are cut into pieces, each of which lies within one source axis and one target axis. The pieces are the
shape between the two new ops.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from tensorc.dialects import affine
from tensorc.dialects.arith import index_value
from tensorc.dialects.shaped import Reassociation
from tensorc.dialects.sizes import size_key
from tensorc.dialects.tensor import CollapseShapeOp, ExpandShapeOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.transforms.reshapes.axes import Factor, build_factor, factors_of, groups_by_owner


class Piece(NamedTuple):
    """An axis of the shape in between, whose size is the product of `factors`. Only a unit one may lack an axis."""

    source: int | None
    target: int | None
    factors: tuple[Factor, ...]


_Axes = deque[tuple[int, Factor]]
"""Axes, each with the part of its size that no piece has taken yet."""


def pieces_of_collapsed_expansion(expand: ExpandShapeOp, collapse: CollapseShapeOp) -> list[Piece]:
    sources, targets, factors = _owners(expand.groups), _owners(collapse.groups), factors_of(expand.output)
    wide = (axis for axis, factor in enumerate(factors) if factor != 1)
    runs = groupby(wide, lambda axis: (sources[axis], targets[axis]))
    pieces = [Piece(source, target, tuple(factors[axis] for axis in run)) for (source, target), run in runs]
    return _with_unit_axes(pieces, expand.source.type.rank, collapse.output.type.rank)


def pieces_of_expanded_collapse(collapse: CollapseShapeOp, expand: ExpandShapeOp) -> list[Piece] | None:
    """None where no shape provably refines both, as for 4x6 and 6x4."""
    before, after, pieces = factors_of(collapse.source), factors_of(expand.output), []
    for merged, split in zip(collapse.groups, expand.groups, strict=True):
        sources = deque((axis, before[axis]) for axis in merged if before[axis] != 1)
        targets = deque((axis, after[axis]) for axis in split if after[axis] != 1)
        if (found := _common_pieces(sources, targets)) is None:
            return None
        pieces += found
    return _with_unit_axes(pieces, len(before), len(after))


def _owners(groups: Reassociation) -> list[int]:
    return [owner for owner, group in enumerate(groups) for _ in group]


def _common_pieces(sources: _Axes, targets: _Axes) -> list[Piece] | None:
    """Takes pieces off both ends of two lists of sizes that have the same product."""
    taken: dict[int, list[Piece]] = {0: [], -1: []}
    # Dividing out a size that may be zero says nothing about what remains.
    products_are_equal = True
    while sources and targets:
        ends = [end for end in taken if _one_divides_other(sources[end][1], targets[end][1])]
        if not ends and products_are_equal and 1 in (len(sources), len(targets)):
            finer = targets if len(sources) == 1 else sources
            for position, (_, factor) in enumerate(finer):
                source, target = (side[position if side is finer else 0][0] for side in (sources, targets))
                taken[0].append(Piece(source, target, (factor,)))
            return taken[0] + taken[-1][::-1]
        if not ends:
            ends = [end for end in taken if _are_same_unknown(sources[end][1], targets[end][1])]
            products_are_equal = False
        if not ends:
            return None
        taken[ends[0]].append(_take_piece(sources, targets, ends[0]))
    return None if sources or targets else taken[0] + taken[-1][::-1]


def _one_divides_other(left: Factor, right: Factor) -> bool:
    if not (isinstance(left, int) and isinstance(right, int)):
        return False
    return min(left, right) > 0 and max(left, right) % min(left, right) == 0


def _are_same_unknown(left: Factor, right: Factor) -> bool:
    return not isinstance(left, int) and not isinstance(right, int) and size_key(left) == size_key(right)


def _take_piece(sources: _Axes, targets: _Axes, end: int) -> Piece:
    (source, left), (target, right) = sources[end], targets[end]
    size = min(left, right) if isinstance(left, int) and isinstance(right, int) else right
    for side in (sources, targets):
        axis, whole = side[end]
        if isinstance(whole, int) and isinstance(size, int) and whole != size:
            side[end] = axis, whole // size
        else:
            del side[end]
    return Piece(source, target, (size,))


def _with_unit_axes(pieces: Sequence[Piece], source_rank: int, target_rank: int) -> list[Piece]:
    """Adds the axes that no piece lies in. Unit axes of the two shapes that fall in one gap share a piece."""
    complete, source, target = [], 0, 0
    for piece in (*pieces, Piece(source_rank, target_rank, ())):
        assert piece.source is not None and piece.target is not None
        skipped = zip_longest(range(source, piece.source), range(target, piece.target))
        complete += [*(Piece(*axes, (1,)) for axes in skipped), piece]
        source, target = piece.source + 1, piece.target + 1
    return complete[:-1]


def reshape_through(builder: Builder, source: Value, pieces: Sequence[Piece], target_rank: int) -> Value:
    value = source
    if len(pieces) > source.type.rank:
        sizes = [_size_of_piece(builder, source, piece, pieces) for piece in pieces]
        value = builder.emit(ExpandShapeOp(value, groups_by_owner([piece.source for piece in pieces]), sizes))
    if len(pieces) > target_rank:
        value = builder.emit(CollapseShapeOp(value, groups_by_owner([piece.target for piece in pieces])))
    return value


def _size_of_piece(builder: Builder, source: Value, piece: Piece, pieces: Sequence[Piece]) -> Size:
    if len(piece.factors) == 1:
        return build_factor(builder, piece.factors[0])
    if piece.source is not None and sum(other.source == piece.source for other in pieces) == 1:
        return build_factor(builder, factors_of(source)[piece.source])
    product = affine.multiply(builder, *(build_factor(builder, factor) for factor in piece.factors))
    return product if all(isinstance(factor, int) for factor in piece.factors) else index_value(builder, product)
