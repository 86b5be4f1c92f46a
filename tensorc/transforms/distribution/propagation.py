"""Spreads layouts from each `to_layout`: to the results of ops first, and then to their operands."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from tensorc.dialects import arith, scf, ub, vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.iree.vector_ext import TransferGatherOp, TransferScatterOp, VectorArgCompareOp
from tensorc.dialects.iree.vector_layouts import NestedLayout, ToLayoutOp
from tensorc.dialects.linalg_ext import MapStoreOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import VectorType
from tensorc.transforms.distribution.layouts import Axis, Layout, axes_of, reshaped
from tensorc.transforms.vectors.transfers import axes_of_mask

Loops = Sequence[int | None]
"""The loop of an op that each axis of a vector runs along. An axis that is stretched has none."""
Tie = list[tuple[Value, Loops]]
REMADE = (arith.ConstantOp, ub.PoisonOp, vector.StepOp, vector.CreateMaskOp, vector.ConstantMaskOp)
"""These are made anew in each layout that a user wants."""


def anchored_layout(op: Op) -> Layout | None:
    if isinstance(op, ToLayoutOp) and isinstance(op.layout, NestedLayout) and isinstance(op.source.type, VectorType):
        return axes_of(op.layout)
    return None


def _alike(*values: Value) -> Tie:
    return [(value, range(value.type.rank)) for value in values]


def _reducing(sources: Sequence[Value], axes: Sequence[int], reduced: Sequence[Value]) -> Tie:
    kept = [axis for axis in range(sources[0].type.rank) if axis not in axes]
    return _alike(*sources) + [(value, kept) for value in reduced]


def _tie(op: Op) -> Tie:
    if isinstance(op, (ElementwiseOp, vector.GatherOp)):
        return _alike(*op.operands, *op.results)
    if isinstance(op, vector.TransposeOp):
        return [*_alike(op.source), (op.output, op.permutation)]
    if isinstance(op, vector.BroadcastOp):
        shape, own = op.output.type.shape, op.source.type.shape
        loops = [at if shape[at] == size else None for at, size in enumerate(own, len(shape) - len(own))]
        return [(op.source, loops), *_alike(op.output)]
    if isinstance(op, (vector.TransferReadOp, vector.TransferWriteOp)):
        moved = op.output if isinstance(op, vector.TransferReadOp) else op.vector
        along: Loops = axes_of_mask(op)
        return _alike(moved) + ([(op.mask, along or [None])] if op.mask else [])
    if isinstance(op, (TransferGatherOp, TransferScatterOp)):
        indexing = [*op.index_vectors, *filter(None, [op.mask])]
        tie: Tie = [(value, map.positions) for value, map in zip(indexing, op.indexing_maps[1:], strict=True)]
        return _alike(op.output if isinstance(op, TransferGatherOp) else op.value) + tie
    if isinstance(op, MapStoreOp):
        return _alike(op.input)
    if isinstance(op, InnerTiledOp) and not op.is_distributed:
        # Each axis of a tile has a loop to itself.
        fresh = itertools.count(len(op.iterator_types))
        tie = [
            (value, [*map.projected_dims, *itertools.islice(fresh, value.type.rank - len(map.results))])
            for value, map in zip(op.operands, op.indexing_maps, strict=True)
        ]
        return [*tie, (op.result, tie[-1][1])]
    if isinstance(op, vector.MultiReductionOp):
        return _reducing([op.source], op.axes, [op.accumulator, op.output])
    if isinstance(op, vector.ReductionOp):
        return _alike(op.source)
    if isinstance(op, vector.ScanOp):
        return _reducing([op.source, op.output], [op.axis], [op.start, op.last])
    if isinstance(op, VectorArgCompareOp):
        sources = [op.source, *filter(None, [op.source_indices])]
        return _reducing(sources, [op.axis], [op.init, op.init_indices, *op.results])
    if isinstance(op, vector.ContractOp):
        maps = [map.positions for map in op.indexing_maps]
        return [*zip(op.operands, maps, strict=True), (op.output, maps[2])]
    if isinstance(op, vector.MaskOp) and (inner := op.masked_op):
        outer = dict(zip(inner.results, op.results, strict=False))
        return [(outer.get(value, value), loops) for value, loops in _tie(inner)] + _alike(op.mask)
    return []


def tie_of(op: Op) -> Tie:
    """The vectors whose layouts the op relates, its operands first."""
    return [(value, loops) for value, loops in _tie(op) if isinstance(value.type, VectorType)]


def _carried_ties(op: scf.ForLike | scf.IfOp) -> Iterator[Tie]:
    for at, result in enumerate(op.results):
        if isinstance(result.type, VectorType):
            entering = [op.inits[at], op.iter_args[at]] if isinstance(op, scf.ForLike) else []
            yield _alike(*entering, *(region.block.terminator.operands[at] for region in op.regions), result)


class Layouts:
    def __init__(self, root: Op) -> None:
        self._known: dict[Value, Layout] = {}
        ops = root.walk()
        for op in ops:
            if (layout := anchored_layout(op)) is not None:
                self._known[op.result] = layout
        while True:
            count = len(self._known)
            for op in ops:
                self._spread(op, [*op.results, *(op.iter_args if isinstance(op, scf.ForLike) else ())])
            if len(self._known) == count:
                for op in reversed(ops):
                    self._spread(op, op.used_values() if op.regions else op.operands, is_backward=True)
            if len(self._known) == count:
                return

    def of(self, value: Value) -> Layout | None:
        return () if isinstance(value.type, VectorType) and not value.type.rank else self._known.get(value)

    def rename(self, old: Value, new: Value) -> None:
        if old in self._known:
            self._known[new] = self._known[old]

    def of_loops(self, tie: Tie) -> dict[int | None, Axis]:
        """Where vectors disagree about a loop, the first decides."""
        axes: dict[int | None, Axis] = {None: Axis()}
        for value, loops in tie:
            axes = dict(zip(loops, self.of(value) or (), strict=False)) | axes
        return axes

    def _spread(self, op: Op, targets: Sequence[Value], *, is_backward: bool = False) -> None:
        if isinstance(op, ToLayoutOp) and is_backward:
            self._offer(op.source, anchored_layout(op))
        elif isinstance(op, vector.ShapeCastOp):
            given, other = (op.output, op.source) if is_backward else (op.source, op.output)
            if (layout := self.of(given)) is not None:
                self._offer(other, reshaped(layout, other.type.shape))
        is_carrying = isinstance(op, (scf.ForLike, scf.IfOp))
        for tie in _carried_ties(op) if isinstance(op, (scf.ForLike, scf.IfOp)) else [tie_of(op)]:
            axes = self.of_loops(tie)
            for value, loops in tie:
                if (value in targets or (is_carrying and is_backward)) and all(loop in axes for loop in loops):
                    self._offer(value, tuple(axes[loop] for loop in loops))

    def _offer(self, value: Value, layout: Layout | None) -> None:
        owner = value.defining_op
        has_own = not isinstance(owner, REMADE) if owner else isinstance(value.block.parent_op, scf.ForLike)
        if layout is not None and has_own:
            self._known.setdefault(value, layout)
