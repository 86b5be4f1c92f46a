"""Chooses the one layout that a weight has in a program, however many ops and functions read it."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tensorc.analysis.structured import is_decoded_weight, is_weight, panel_of
from tensorc.dialects import tensor
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.equivalence import kind_key
from tensorc.ir.operation import Op, Value
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.packing import packs_input
from tensorc.passes.schedule.register_tile import choose_register_tile
from tensorc.rewrite.patterns import Declined
from tensorc.target.machine import Machine
from tensorc.transforms.packing import panel_layout, why_not_packable


class Use(NamedTuple):
    op: Op
    position: int

    @property
    def weight(self) -> Value:
        return self.op.operands[self.position]


class Wishes:
    """The layout that each contraction would like for an input. Equal layers are planned once."""

    def __init__(self) -> None:
        self._known: dict[Hashable, AffineMap | None] = {}

    def of(self, nest: Nest, input: int) -> AffineMap | None:
        key = kind_key(nest.op), tuple(map(_is_free_to_pack, nest.op.inputs)), nest.spans, nest.machine, input
        if key not in self._known:
            self._known[key] = _wanted_layout(nest, input)
        return self._known[key]


def choose_weight_layout(uses: Sequence[Use], machine: Machine, wishes: Wishes) -> dict[Use, AffineMap] | Declined:
    """For each use, the map from its weight's axes to the packed ones. They all give the same bytes.

    The contraction with the most work that wants panels picks them, and the other uses must be able to follow.
    """
    nests = {use: Nest.of(use.op, machine) for use in uses if isinstance(use.op, GenericOp)}
    by_work = sorted(nests, key=lambda use: -math.prod(nests[use].extents))
    wanted = ((use, layout) for use in by_work if (layout := wishes.of(nests[use], use.position)))
    declined = Declined("no register tile gains from packing them")
    for leader, layout in wanted:
        layouts = {use: own for use in uses if (own := _layout_like(use, leader, layout))}
        if len(layouts) == len(uses):
            return layouts
        declined = Declined("another op reads the same weights, and can't take their panels")
    return declined


def _is_free_to_pack(value: Value) -> bool:
    return is_weight(value) or is_decoded_weight(value)


def _wanted_layout(nest: Nest, input: int) -> AffineMap | None:
    if not nest.is_contraction or nest.given.packing is False or 0 in nest.static:
        return None
    tile = choose_register_tile(nest, may_pack=lambda index: _is_free_to_pack(nest.op.inputs[index]))
    if tile is None or tile.packed_input != input or not packs_input(nest, tile):
        return None
    return panel_layout(nest.op, input, tile.vector_loop, tile.width)


def _layout_like(use: Use, leader: Use, layout: AffineMap) -> AffineMap | None:
    op, shape, leading = use.op, use.weight.type.shape, leader.weight.type.shape
    axis, width = panel_of(layout) or (0, 1)
    if isinstance(op, tensor.ExtractOp):
        return layout if shape == leading else None
    if not isinstance(op, GenericOp) or use.position >= op.num_inputs or op.operands.count(use.weight) > 1:
        return None
    if shape != leading:
        # A reshaped weight has the same bytes, so its lanes are along the axis whose elements are as far apart.
        axes = (each for each, size in enumerate(shape) if size > 1 and _pitch(shape, each) == _pitch(leading, axis))
        axis = next(axes, -1)
    loop = op.maps[use.position].positions[axis] if axis >= 0 else None
    if loop is None or why_not_packable(op, use.position, loop):
        return None
    own = layout if shape == leading else panel_layout(op, use.position, loop, width)
    return own if _walk(shape, own) == _walk(leading, layout) else None


def _pitch(shape: Sequence[int], axis: int) -> int:
    return math.prod(shape[axis + 1 :])


def _walk(shape: Sequence[int], layout: AffineMap) -> list[tuple[int, int]]:
    """The count and the pitch of the fewest nested runs that visit the source's elements in their packed order."""
    axis, width = panel_of(layout) or (0, 1)
    panels, lanes = (math.ceil(shape[axis] / width), width * _pitch(shape, axis)), (width, _pitch(shape, axis))
    runs: list[tuple[int, int]] = []
    for count, pitch in (
        *(panels if at is None else (shape[at], _pitch(shape, at)) for at in layout.positions[:-1]),
        lanes,
    ):
        if runs and runs[-1][1] == count * pitch:
            runs[-1] = runs[-1][0] * count, pitch
        elif count > 1:
            runs.append((count, pitch))
    return runs
