"""Rewrites each op on vectors with layouts as ops on a thread's parts. `to_simt` and `to_simd` mark where that ends."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.convention.launches import stated_subgroup_size, stated_workgroup_size
from tensorc.dialects import arith, scf, ub, vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.ids import ThreadIdOp
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.iree.vector_ext import TransferGatherOp, TransferScatterOp, VectorArgCompareOp
from tensorc.dialects.iree.vector_layouts import ToLayoutOp, ToSIMDOp, ToSIMTOp
from tensorc.dialects.linalg_ext import MapStoreOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import INDEX, MemRefType, VectorType, is_scalable
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.distribution import instructions, positions, reductions, transfers
from tensorc.transforms.distribution.layouts import Axis, Layout, has_distinct_holders, part_axes, part_shape, reshaped
from tensorc.transforms.distribution.propagation import REMADE, Layouts, anchored_layout, tie_of
from tensorc.transforms.distribution.scans import scan_part
from tensorc.transforms.distribution.selections import Selection
from tensorc.transforms.distribution.threads import Thread, with_constant_last
from tensorc.transforms.vectors.lanes import box_of
from tensorc.transforms.vectors.transfers import axes_of_mask

_DEFAULT_SUBGROUP_SIZE = 64
Parts = Sequence[Value] | Declined


def distribute_vectors(function: FunctionLike) -> Declined | None:
    """The threads are told apart by their id along x."""
    lanes, sizes = stated_subgroup_size(function), stated_workgroup_size(function)
    size, threads = lanes or _DEFAULT_SUBGROUP_SIZE, sizes[0] if sizes else None
    for op in function.find(ToLayoutOp):
        layout = anchored_layout(op)
        if layout is not None and (declined := _why_not_a_layout(op, layout, lanes, size, threads)):
            return declined
    if function.regions[0].blocks:
        id = function.body.insert(ThreadIdOp([], [INDEX], dimension=0), function.body.first)
        id.location = function.location
        _Distribution(function, Thread(id.output, size, threads)).run()
    return None


def _why_not_a_layout(
    op: ToLayoutOp, layout: Layout, lanes: int | None, size: int, threads: int | None
) -> Declined | None:
    if tuple(axis.size for axis in layout) != op.source.type.shape or is_scalable(op.source.type):
        return Declined("a layout has another shape than its vector")
    if not has_distinct_holders(layout):
        return Declined("a layout has strides that overlap")
    spans = [max(axis.threads * axis.thread_stride, 1) for axis in layout]
    # With no size stated, a subgroup may be as wide as the layout needs.
    is_wide = bool(lanes or threads) and max(spans, default=0) > size
    if is_wide or (any(axis.subgroups > 1 for axis in layout) and any(size % span for span in spans if span < size)):
        return Declined("a layout's threads don't fit a subgroup")
    spans += [axis.subgroups * axis.subgroup_stride * size for axis in layout]
    if threads and max(spans, default=0) > threads:
        return Declined("a layout needs more threads than a workgroup has along x")
    return None


def _first_of(run: transfers.Run, loops: Sequence[int], layout: Layout) -> list[int]:
    """How many of a thread's elements lie before a run, along each of the loops."""
    return [(run[loop] * layout[loop].outers + run[len(layout) + loop]) * layout[loop].elements for loop in loops]


class _Distribution:
    def __init__(self, function: FunctionLike, builder: Thread) -> None:
        self.function, self.b, self.layouts = function, builder, Layouts(function)
        self.parts: dict[Value, tuple[Value, Layout]] = {}
        """For each `to_simd`, its operand and the layout of that."""

    def run(self) -> None:
        for op in self.function.walk()[1:]:
            if op.parent is None or isinstance(op, REMADE) or isinstance(op.parent_op, vector.MaskOp):
                continue
            self.b.before(op)
            if declined := self._distribute(op):
                report_decline(op, "distribute_vectors", declined.reason, outcome="distributed")
        for op in reversed(self.function.walk()[1:]):
            if op.parent is not None and op.is_dead:
                op.erase()

    def part(self, value: Value, layout: Layout) -> Value:
        b, maker = self.b, value.defining_op
        if not isinstance(value.type, VectorType):
            return value
        if value in self.parts:
            return transfers.converted(b, *self.parts[value], layout)
        type = value.type.with_shape(part_shape(layout))
        if (dense := arith.constant_elements(value)) and dense.is_splat:
            return b.emit(arith.ConstantOp(dense.with_type(type)))
        if isinstance(maker, ub.PoisonOp):
            return b.emit(ub.PoisonOp(type))
        if isinstance(maker, vector.StepOp):
            return positions.step_part(b, layout[0], type.element)
        if (sizes := positions.mask_sizes(value)) is not None:
            with b.detour():
                return positions.mask_part(b.after_definition(value), sizes, layout)
        return b.insert(ToSIMTOp([value], [type])).output

    def _whole(self, old: Value, part: Value, layout: Layout) -> Value:
        if not isinstance(old.type, VectorType):
            return part
        whole = self.b.insert(ToSIMDOp([part], [old.type])).output
        self.parts[whole] = part, layout
        self.layouts.rename(old, whole)
        return whole

    def _replace(self, op: Op, parts: Sequence[Value], layouts: Sequence[Layout]) -> None:
        made = reversed(list(zip(op.results, parts, layouts, strict=True)))
        self.b.replace(op, [self._whole(*each) for each in made][::-1])

    def _distribute(self, op: Op) -> Declined | None:
        if (layout := anchored_layout(op)) is not None:
            self._replace(op, [self.part(op.operands[0], layout)], [layout])
        elif isinstance(op, (scf.ForLike, scf.IfOp)):
            self._carry(op)
        elif isinstance(op, scf.YieldOp) and isinstance(holder := op.parent_op, (scf.ForLike, scf.IfOp)):
            for at, result in enumerate(holder.results):
                if (layout := self.layouts.of(result)) is not None:
                    op.set_operand(at, self.part(op.operands[at], layout))
        elif isinstance(op, vector.ShapeCastOp):
            return self._shape_cast(op)
        elif isinstance(op, vector.ExtractOp) and not op.source.type.rank:
            op.set_operand(0, self.part(op.source, ()))
        elif tie := tie_of(op):
            axes = self.layouts.of_loops(tie)
            loops = sorted({loop for _, each in tie for loop in each if loop is not None})
            if any(loop not in axes for loop in loops):
                return Declined("no layout reaches the op", is_routine=True)
            layout = tuple(axes[loop] for loop in loops)
            if isinstance(op, InnerTiledOp):
                return self._multiply(op, layout, [tuple(axes[loop] for loop in each) for _, each in tie[:-1]])
            if not has_distinct_holders(layout):
                return Declined("the operands' layouts give one thread id to several loops")
            along = {value: tuple(axes[loop] for loop in each) for value, each in tie}
            if isinstance(parts := self._parts_of(op, layout), Declined):
                return parts
            self._replace(op, parts, [along.get(result, ()) for result in op.results])
        elif not op.is_terminator and any(value in self.parts for value in op.operands):
            return Declined("tensorc can't distribute this kind of op")
        return None

    def _carry(self, op: scf.ForLike | scf.IfOp) -> None:
        for at, result in enumerate(op.results):
            if (layout := self.layouts.of(result)) is None:
                continue
            if isinstance(op, scf.ForLike):
                self.b.before(op)
                op.set_operand(3 + at, self.part(op.inits[at], layout))
                self.b.at_start(op.body)
                self._retype(op.iter_args[at], layout)
            self.b.after(op)
            self._retype(result, layout)

    def _retype(self, value: Value, layout: Layout) -> None:
        uses, whole = value.uses, self._whole(value, value, layout)
        value.type = value.type.with_shape(part_shape(layout))
        for user, at in uses:
            user.set_operand(at, whole)

    def _shape_cast(self, op: vector.ShapeCastOp) -> Declined | None:
        old, new = self.layouts.of(op.source), self.layouts.of(op.output)
        if old is not None and (cast := reshaped(old, op.output.type.shape)) is not None:
            new = cast
        elif new is None or (old := reshaped(new, op.source.type.shape)) is None:
            return Declined("no layout that reaches the op can be reshaped", is_routine=op.source not in self.parts)
        assert old is not None
        self._replace(op, [self.b.by_level(self.b.by_axis(self.part(op.source, old)), new)], [new])
        return None

    def _multiply(self, op: InnerTiledOp, layout: Layout, layouts: Sequence[Layout]) -> Declined | None:
        outer, lanes = layout[: len(op.iterator_types)], stated_subgroup_size(self.function)
        if declined := instructions.why_not_the_instructions(op, outer, layouts, lanes):
            return declined
        parts = map(self.part, op.operands, layouts)
        self._replace(op, [instructions.multiply_parts(self.b, op, parts, layouts)], layouts[-1:])
        return None

    def _parts_of(self, op: Op, layout: Layout) -> Parts:
        """`layout` has an axis for each loop of the op."""
        b, mask = self.b, None
        if isinstance(op, vector.MaskOp):
            inner, mask = op.masked_op, op.mask
            if not isinstance(inner, (vector.MultiReductionOp, vector.ReductionOp, vector.ContractOp)):
                return Declined("the masked op is not a reduction or contraction")
            op = inner
        if isinstance(op, (ElementwiseOp, vector.GatherOp)):
            new = op.clone({value: self.part(value, layout) for value in dict.fromkeys(op.operands)})
            for result in new.results:
                result.type = result.type.with_shape(part_shape(layout))
            return b.insert(with_constant_last(new)).results
        if isinstance(op, vector.TransposeOp):
            return [b.emit(vector.TransposeOp(self.part(op.source, layout), part_axes(op.permutation, len(layout))))]
        if isinstance(op, vector.BroadcastOp):
            return [self._broadcast(op, layout)]
        if isinstance(op, (vector.TransferReadOp, vector.TransferWriteOp)):
            return self._transfer(op, layout)
        if isinstance(op, (TransferGatherOp, TransferScatterOp, MapStoreOp)):
            return self._indexed_transfer(op, layout)
        if isinstance(op, vector.ScanOp):
            if declined := reductions.why_not_clusters(layout, [op.axis], op.source.type.element):
                return declined
            start = None if op.is_inclusive else self.part(op.start, layout[: op.axis] + layout[op.axis + 1 :])
            return scan_part(b, op, self.part(op.source, layout), start, layout)
        if isinstance(op, VectorArgCompareOp):
            return self._select(op, layout)
        assert isinstance(op, (vector.MultiReductionOp, vector.ReductionOp, vector.ContractOp))
        return self._reduce(op, layout, mask)

    def _select(self, op: VectorArgCompareOp, layout: Layout) -> Parts:
        for element in (op.source.type.element, op.init_indices.type.element):
            if declined := reductions.why_not_clusters(layout, [op.axis], element):
                return declined
        kept = layout[: op.axis] + layout[op.axis + 1 :]
        source, indices = self.part(op.source, layout), op.source_indices and self.part(op.source_indices, layout)
        inits = [self.part(init, kept) for init in (op.init, op.init_indices)]
        return Selection(self.b, op, layout).of(source, indices, inits)

    def _broadcast(self, op: vector.BroadcastOp, layout: Layout) -> Value:
        b, own = self.b, op.source.type.shape
        pairs = zip(layout[len(layout) - len(own) :], own, strict=True)
        source = self.part(op.source, tuple(axis if axis.size == size else Axis() for axis, size in pairs))
        if not own:
            return b.broadcast(source, part_shape(layout))
        return b.by_level(b.broadcast(b.by_axis(source), [size for axis in layout for size in axis.local]), layout)

    def _transfer(self, op: vector.TransferReadOp | vector.TransferWriteOp, layout: Layout) -> Parts:
        is_read = isinstance(op, vector.TransferReadOp)
        if op.transfer_rank != len(layout) or not (is_read or isinstance(op.base.type, MemRefType)):
            return Declined("the base has vectors as elements, or is a tensor that is written")
        if isinstance(op, vector.TransferReadOp):
            return [transfers.read_part(self.b, op, layout, self._masks(op, layout))]
        transfers.write_part(self.b, self.part(op.vector, layout), layout, op, self._masks(op, layout))
        return []

    def _masks(self, op: vector.TransferOp, layout: Layout) -> transfers.MaskOfRun:
        return self._pieces(op.mask, axes_of_mask(op), layout) if op.mask else lambda run: None

    def _indexed_transfer(self, op: TransferGatherOp | TransferScatterOp | MapStoreOp, layout: Layout) -> Parts:
        if not layout or (op.results and not isinstance(op, TransferGatherOp)):
            return Declined("the vector has no axes, or a tensor is written")
        if isinstance(op, MapStoreOp):
            transfers.store_mapped_part(self.b, op, self.part(op.input, layout), layout)
            return []
        places, *maps = op.indexing_maps
        if any(result.dims and axis is None for result, axis in zip(places.results, places.positions, strict=True)):
            return Declined("an axis of the base is indexed by more than a lane's position")
        indexing = zip([*op.index_vectors, *filter(None, [op.mask])], maps, strict=True)
        pieces = [self._pieces(value, map.projected_dims, layout) for value, map in indexing]
        if isinstance(op, TransferGatherOp):
            return [transfers.gather_part(self.b, op, layout, pieces)]
        transfers.scatter_part(self.b, op, self.part(op.value, layout), layout, pieces)
        return []

    def _pieces(self, value: Value, loops: Sequence[int], layout: Layout) -> transfers.PieceOfRun:
        """Of a mask or an index vector whose axes run along these loops."""
        b, rank, own = self.b, len(layout), tuple(layout[loop] for loop in loops)
        if not value.type.rank:
            whole = self.part(value, ())
            return lambda run: whole
        if value.type.element is INDEX:
            indices = b.in_order(self.part(value, own), own)
            return lambda run: box_of(b, indices, _first_of(run, loops, layout), [axis.elements for axis in own])
        if not loops or (sizes := positions.mask_sizes(value)) is None:
            part, places = self.part(value, own or (Axis(),)), part_axes(loops, rank)[: 2 * len(loops)]
            return lambda run: b.emit(vector.ExtractOp(part, [run[at] for at in places] or [0, 0]))
        counts = positions.counts_below(b, sizes, own)

        def of_run(run: transfers.Run) -> Value:
            skipped = _first_of(run, loops, layout)
            left = [b.emit(arith.SubIOp(count, b.index(each))) for count, each in zip(counts, skipped, strict=True)]
            return b.emit(vector.CreateMaskOp(left, [axis.elements for axis in own]))

        return of_run

    def _reduce(
        self, op: vector.MultiReductionOp | vector.ReductionOp | vector.ContractOp, layout: Layout, mask: Value | None
    ) -> Parts:
        b, combiner, loops = self.b, op.combiner, range(len(layout))
        if isinstance(op, vector.ContractOp):
            kept = list(op.indexing_maps[2].projected_dims)
        else:
            kept = [loop for loop in loops if isinstance(op, vector.MultiReductionOp) and loop not in op.axes]
        axes = [loop for loop in loops if loop not in kept]
        if declined := reductions.why_not_clusters(layout, axes, op.output.type.element):
            return declined
        mask = mask and self.part(mask, layout)
        if isinstance(op, vector.ContractOp):
            partial = self._contract_locally(op, layout, mask)
        else:
            part = self.part(op.source, layout)
            if mask:
                part = b.emit(arith.SelectOp(mask, part, reductions.neutral(b, combiner, part.type)))
            partial = reductions.reduce_locally(b, combiner, part, axes)
        own = tuple(layout[loop] for loop in kept)
        if kept != sorted(kept):
            # The rounds among threads keep the loops in order, which a contraction's result may not.
            layout, axes = (*own, *(layout[axis] for axis in axes)), list(loops[len(own) :])
        total = reductions.reduce_among_holders(b, combiner, partial, layout, axes)
        accumulator = op.accumulator and self.part(op.accumulator, own)
        return [reductions.accumulated(b, combiner, total, accumulator)]

    def _contract_locally(self, op: vector.ContractOp, layout: Layout, mask: Value | None) -> Value:
        b, rank, loops = self.b, len(layout), [map.projected_dims for map in op.indexing_maps]
        lhs, rhs, kept = (tuple(layout[loop] for loop in each) for each in loops)
        type = op.output.type.with_shape(part_shape(kept)) if kept else op.output.type
        local = vector.ContractOp.create(
            [self.part(op.lhs, lhs), self.part(op.rhs, rhs), reductions.neutral(b, op.combiner, type)],
            [type],
            kind=op.kind,
            fastmath=op.fastmath,
            indexing_maps=tuple(AffineMap.projection(3 * rank, part_axes(each, rank)) for each in loops),
            iterator_types=tuple(op.iterator_types) * 3,
        )
        if mask is None:
            return b.emit(local)
        masked = b.insert(vector.MaskOp([mask, None], [type], [Region(body := Block())]))
        with b.inside(body):
            b.insert(vector.YieldOp([b.insert(local).results]))
        return masked.result
