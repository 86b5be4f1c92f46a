"""A structured op as the models see it: over the tile that the levels chosen so far leave of its loops."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import (
    element_stride,
    extent_bound,
    footprint,
    independent_loops,
    panel_of,
    panel_read_by,
    planned_extents,
    windowed_loops,
)
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.affine import AffineExpr
from tensorc.ir.types import DYNAMIC
from tensorc.target.machine import Machine
from tensorc.transforms.tiling.estimates import lanes_of
from tensorc.transforms.tiling.schedule import Schedule, schedule_of


def small_image_side(*, is_lanes: bool) -> int:
    """What an unknown height or width is planned as where tails and tasks are chosen, which a large image forgives."""
    return 64 if is_lanes else 32


class Span(NamedTuple):
    """How many trips a loop has."""

    planned: int
    is_static: bool
    is_bounded: bool
    """Whether `planned` is the most that it can have, and no guess."""
    is_ragged: bool = False
    """Whether it often has a few less, as a strip at the edge of a padded image does."""

    def is_cut_by(self, size: int) -> bool:
        """Whether tiling makes a loop of it. Even a bounded dynamic extent gets one."""
        return size > 0 and not (self.is_static and self.planned <= size)

    def cut(self, size: int) -> Span:
        is_static = self.is_static and self.planned % size == 0
        return Span(min(size, self.planned) if self.is_bounded else size, is_static, True)


class Relayout(NamedTuple):
    """An operand will be in a layout that is contiguous along one loop: in panels, if it has a width."""

    operand: int
    loop: int
    width: int | None = None


@dataclass(frozen=True)
class Nest:
    op: StructuredOp
    machine: Machine
    given: Schedule
    """What the op had before anything was chosen."""
    spans: tuple[Span, ...]
    relayout: Relayout | None = None

    @staticmethod
    def of(op: StructuredOp, machine: Machine) -> Nest:
        spans = [
            Span(planned, static != DYNAMIC, static != DYNAMIC or extent_bound(op, loop) is not None)
            for loop, (planned, static) in enumerate(zip(planned_extents(op), op.static_extents, strict=True))
        ]
        return Nest(op, machine, schedule_of(op), tuple(spans))

    def with_spans(self, changed: Mapping[int, Span]) -> Nest:
        return replace(self, spans=tuple(changed.get(loop, span) for loop, span in enumerate(self.spans)))

    @cached_property
    def extents(self) -> tuple[int, ...]:
        return tuple(span.planned for span in self.spans)

    @cached_property
    def static(self) -> tuple[int, ...]:
        """Each loop's extent, or `DYNAMIC`."""
        return tuple(span.planned if span.is_static else DYNAMIC for span in self.spans)

    @cached_property
    def lanes(self) -> int:
        return lanes_of(self.op, self.machine)

    @cached_property
    def is_contraction(self) -> bool:
        return is_contraction(self.op)

    @cached_property
    def independent_loops(self) -> list[int]:
        return independent_loops(self.op)

    @cached_property
    def open_image_axes(self) -> list[int]:
        """The loops over the positions of windows, where two or more have no bound."""
        loops = [loop for loop in self.independent_loops if not self.spans[loop].is_bounded]
        axes = sorted(windowed_loops(self.op).intersection(loops))
        return axes if len(axes) > 1 else []

    @cached_property
    def read_inputs(self) -> list[int]:
        return [index for index in range(self.op.num_inputs) if self.op.reads(index)]

    @cached_property
    def panel(self) -> tuple[int, int] | None:
        """The loop and width of the panels that the op reads or writes."""
        if self.relayout and self.relayout.width:
            return self.relayout.loop, self.relayout.width
        return panel_read_by(self.op)

    @property
    def fixed_lanes(self) -> int | None:
        """The vector loop, where panels or the user have settled it."""
        return self.panel[0] if self.panel else self.given.vector_loop

    def is_relaid(self, operand: int) -> bool:
        return self.relayout is not None and self.relayout.operand == operand

    def is_packed(self, operand: int) -> bool:
        return self.panel is not None and (self.is_relaid(operand) or bool(panel_of(self.op.indexing_maps[operand])))

    def stride(self, operand: int, loop: int) -> int | None:
        """As `element_stride`, in the layout that the operand will have."""
        if self.relayout and self.is_relaid(operand) and loop in self.op.indexing_maps[operand].dims:
            return 1 if loop == self.relayout.loop else None
        return element_stride(self.op, operand, loop)

    def span_of(self, index: AffineExpr) -> Span:
        """The part of an axis that the nest reads through one index."""
        low, high = index.bounds([(0, extent - 1) for extent in self.extents])
        spans = [self.spans[loop] for loop in index.dims]
        is_static, is_bounded = all(each.is_static for each in spans), all(each.is_bounded for each in spans)
        return Span(int(high - low) + 1, is_static, is_bounded, any(each.is_ragged for each in spans))

    def points(self, loops: Iterable[int]) -> int:
        return math.prod(self.extents[loop] for loop in loops)

    def bytes(self, operand: int, sizes: Mapping[int, int] | None = None) -> int:
        """How much of an operand a tile touches. The loops that `sizes` leaves out are whole."""
        tile = [sizes.get(loop, extent) for loop, extent in enumerate(self.extents)] if sizes else self.extents
        return footprint(self.op.indexing_maps[operand], tile) * self.op.operands[operand].type.element_bytes

    def even_rows(self, loop: int, most: int) -> int:
        """Rows of equal height leave no thin tail."""
        extent = self.static[loop]
        return most if extent == DYNAMIC else math.ceil(extent / math.ceil(extent / most))
