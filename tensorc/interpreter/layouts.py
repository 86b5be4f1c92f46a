"""Reads an op that only lays its input out anew as a view of that input, so that a weight is copied just once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import linalg, tensor
from tensorc.ir.affine import AffineMap, Binary, dim
from tensorc.ir.operation import Op


class Layout(NamedTuple):
    """Where the elements at the points of some loops go: each loop is an axis, or is cut into panels and lanes."""

    widths: list[int | None]
    """For each loop that is cut, the lanes of a panel."""
    order: list[int]
    """For each axis of the result, its position among the loops' axes once those are cut."""

    def view(self, points: Array) -> Array:
        """`points` has an axis for each loop. Only a last panel that isn't full makes this a copy."""
        pairs = list(zip(points.shape, self.widths, strict=True))
        missing = [-size % (width or 1) for size, width in pairs]
        if any(missing):
            padded = np.zeros(np.add(points.shape, missing), points.dtype)
            padded[tuple(map(slice, points.shape))] = points
            points = padded
        return points.reshape(_cut(pairs)).transpose(self.order)


def _cut(pairs: Sequence[tuple[int, int | None]]) -> list[int]:
    return [part for size, width in pairs for part in ((-(-size // width), width) if width else (size,))]


def written_layout(op: Op) -> Layout | None:
    """That of an op whose every point gives one element of a new tensor, which has no other elements but padding."""
    if not (isinstance(op, linalg.StructuredOp) and len(op.results) == 1 and op.inits[0].defined_by(tensor.EmptyOp)):
        return None
    extents = op.static_extents
    if op.reduction_loops or op.body.arguments[-1].is_used or min(extents, default=0) <= 0:
        return None
    layout = _layout_of(op.init_maps[0])
    if layout is None:
        return None
    sizes = _cut(list(zip(extents, layout.widths, strict=True)))
    return layout if tuple(sizes[axis] for axis in layout.order) == op.result.type.shape else None


def _layout_of(map: AffineMap) -> Layout | None:
    widths: list[int | None] = [None] * map.num_dims
    for atom, _ in (term for result in map.results for term in result.terms):
        if isinstance(atom, Binary) and atom.lhs.dim is not None and atom.rhs.is_constant and atom.rhs.constant > 1:
            widths[atom.lhs.dim] = atom.rhs.constant
    parts = [(dim(loop) // width, dim(loop) % width) if width else (dim(loop),) for loop, width in enumerate(widths)]
    axes = [axis for part in parts for axis in part]
    if len(axes) != len(map.results) or set(axes) != set(map.results):
        return None
    return Layout(widths, [axes.index(result) for result in map.results])


def copied_input(op: linalg.StructuredOp) -> int | None:
    """The position of the input that the body yields as it is, if each point reads its own element of that."""
    position = op.input_position(op.yielded[0]) if op.body.first is op.body.last else None
    return position if position is not None and op.input_maps[position].is_permutation else None
