"""Replaces a structured op of register size by vector ops: reads, its body on whole vectors, and writes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence

from tensorc.analysis.contractions import is_block_product, products_added_by
from tensorc.analysis.integers.queries import bounds_of
from tensorc.analysis.reductions import combining_op, reduced_term, reduction_combiner
from tensorc.analysis.structured import is_wide
from tensorc.dialects import affine, arith, cf, packed, tensor, vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, I32, I64, INDEX, VectorType
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.schedule import PREFETCH, schedule_of
from tensorc.transforms.vector_legality import VectorPlan
from tensorc.transforms.vectorization.lanes import LaneBuilder, Lanes, Ramp
from tensorc.transforms.vectorization.padded import read_masked_pad
from tensorc.transforms.vectorization.words import read_words


def build_vector_ops(op: StructuredOp, plan: VectorPlan, rewriter: Rewriter) -> None:
    sizes = [plan.dynamic_sizes.get(loop, size) for loop, size in zip(plan.axes, plan.shape, strict=True)]
    lanes = LaneBuilder(rewriter.before(op), plan.shape, sizes)
    rank = sum(loop not in op.reduction_loops for loop in plan.axes)
    reduces_lanes = rank < len(plan.axes)
    kept = LaneBuilder(rewriter, plan.shape[:rank], sizes[:rank]) if reduces_lanes else lanes

    def point_in(space: LaneBuilder, fixed: dict[int, int]) -> list[Lanes]:
        axes = plan.axes[: len(space.shape)]
        return [
            space.along(axes.index(loop)) if loop in axes else space.uniform(fixed.get(loop, 0))
            for loop in range(op.num_loops)
        ]

    places = [[kept.evaluate(result, point_in(kept, {})) for result in map.results] for map in op.init_maps]
    totals: list[Lanes | None] = [
        kept.read(init, place) if argument.is_used else None
        for init, place, argument in zip(op.inits, places, op.body.arguments[op.num_inputs :], strict=True)
    ]
    written: dict[int, Sequence[Value]] = {}

    def write(init: int, total: Lanes) -> None:
        written[init] = kept.write(total, op.inits[init], places[init])

    for positions in itertools.product(*map(range, plan.unrolled.values())):
        body = _BodyVectorizer(op, lanes, point_in(lanes, dict(zip(plan.unrolled, positions, strict=True))))
        body.on_result = write if _holds_little(op) else None
        totals = list(body.reduce_lanes(kept, totals) if reduces_lanes else body.update(totals))
    for init, total in enumerate(filter(None, totals)):
        if init not in written:
            write(init, total)
    rewriter.replace(op, [result for init in sorted(written) for result in written[init]])


def _holds_little(op: StructuredOp) -> bool:
    """Whether each input is read when needed, and each result written at once. Not on buffers: they may alias."""
    return is_wide(op) and op.is_on_tensors


class _BodyVectorizer:
    """Runs the body once for all lanes."""

    def __init__(self, op: StructuredOp, lanes: LaneBuilder, point: Sequence[Lanes]) -> None:
        self.op, self.lanes, self.builder, self.point = op, lanes, lanes.builder, point
        self.values: dict[Value, Lanes] = {}
        self.ramps: dict[Value, Ramp] = {}
        """The i64 values that are ramps, as front ends compute indices in that type."""
        self.on_result: Callable[[int, Lanes], None] | None = None
        """Gets each value that the body computes for an init, with that init's number."""
        # A chain of dot products has more inputs than there are registers, so each is read when it is needed.
        if not is_block_product(op) and not _holds_little(op):
            self._read(op.body.arguments)
        if PREFETCH in op.attributes and (prefetch := schedule_of(op).prefetch):
            self._mark_reads(prefetch.panels, "panels")
            self._mark_reads(prefetch.rows, "rows")
            self._mark_reads(prefetch.bands, "bands")
            self._mark_reads(prefetch.runs, "runs")
            self._mark_reads(prefetch.tiles, "tiles")

    def _read(self, scalars: Sequence[Value]) -> None:
        """Reads those that are elements of inputs."""
        op, lanes = self.op, self.lanes
        for scalar in scalars:
            if scalar.is_used and scalar not in self.values and (position := op.input_position(scalar)) is not None:
                indices = [lanes.evaluate(result, self.point) for result in op.indexing_maps[position].results]
                value = op.operands[position]
                read = value if value.type is scalar.type else read_masked_pad(lanes, value, indices)
                self.values[scalar] = read or lanes.read(value, indices)

    def _mark_reads(self, inputs: Sequence[int], prefetch: str) -> None:
        for lanes in (self.values.get(self.op.body.arguments[index]) for index in inputs):
            if isinstance(lanes, Value) and (read := lanes.defined_by(vector.TransferReadOp)):
                read.attributes[PREFETCH] = prefetch

    def update(self, totals: Sequence[Lanes | None]) -> list[Lanes]:
        arguments = self.op.body.arguments[self.op.num_inputs :]
        self.values.update((argument, total) for argument, total in zip(arguments, totals, strict=True) if total)
        self._run(skipped=())
        return [self._lanes_of(value) for value in self.op.yielded]

    def reduce_lanes(self, kept: LaneBuilder, totals: Sequence[Lanes | None]) -> list[Lanes]:
        """Folds the last axes into the totals, which don't have them."""
        self._run(skipped=[combining_op(self.op, init) for init in range(len(totals))])
        reduced: list[Lanes] = []
        for init, total in enumerate(totals):
            term, combiner = reduced_term(self.op, init), reduction_combiner(self.op, init)
            assert term and combiner and total
            terms = self.lanes.where_on(self._vector_of(term), combiner.identity(term.type))
            start = kept.as_vector(total) if kept.shape else kept.as_scalar(total)
            assert start is not None
            axes = range(len(kept.shape), len(self.lanes.shape))
            reduced.append(self.builder.emit(vector.MultiReductionOp(combiner.kind, terms, start, axes)))
        return reduced

    def _lanes_of(self, value: Value) -> Lanes:
        return self.values.get(value, value)

    def _vector_of(self, value: Value) -> Value:
        return self.lanes.as_vector(self._lanes_of(value))

    def _run(self, skipped: Sequence[Op | None]) -> None:
        outer = self.builder.location
        for op in self.op.body:
            self._read(op.operands)
            if op not in skipped and not op.is_terminator:
                self.builder.location = op.location
                self.values.update(zip(op.results, self._convert(op), strict=True))
                self._report(op.results)
        self.builder.location = outer

    def _report(self, values: Sequence[Value]) -> None:
        for value in values:
            for user, init in value.uses:
                if self.on_result and user is self.op.body.terminator:
                    self.on_result(init, self.values[value])

    def _convert(self, op: Op) -> Sequence[Lanes]:
        lanes, operands = self.lanes, [self._lanes_of(value) for value in op.operands]
        if isinstance(op, IndexOp):
            return [self.point[op.loop]]
        if isinstance(op, tensor.ExtractOp):
            return [lanes.read(op.source, operands[1:])]
        if isinstance(op, affine.AffineOp):
            return [self._affine(op, operands)]
        if (ramp := self._ramp(op)) is not None:
            if op.result.type is INDEX:
                return [ramp]
            self.ramps[op.result] = ramp
        if isinstance(op, packed.JoinOp) and (words := read_words(self.op, op, lanes, self.point)) is not None:
            return [words]
        scalars = [scalar for each in operands if (scalar := lanes.as_scalar(each))]
        if len(scalars) == len(operands):
            return self.builder.emit_all(op.clone(dict(zip(op.operands, scalars, strict=True))))
        if (narrowed := self._narrowed_ramp(op)) is not None:
            return [narrowed]
        if isinstance(op, cf.AssertOp):
            holds, true = lanes.where_on(self._vector_of(op.condition), 1), arith.constant(self.builder, 1, I1)
            everywhere = self.builder.emit(vector.MultiReductionOp("and", holds, true, range(len(lanes.shape))))
            return self.builder.emit_all(op.clone({op.condition: everywhere}))
        if isinstance(op, DimLike):
            return [self._size_by_lane(op)]
        assert isinstance(op, ElementwiseOp)
        if (product := self._contracted_product(op)) is not None:
            addend = next(value for value in op.operands if value is not product.output)
            return [self.builder.emit(vector.FMAOp(*map(self._vector_of, (*product.operands, addend))))]
        if isinstance(op, (arith.AddIOp, arith.AddFOp)) and (dot := self._added_dot(op)) is not None:
            addend = next(value for value in op.operands if value is not dot.output)
            lhs, rhs, total = map(self._vector_of, (*dot.operands, addend))
            return [self.builder.emit(packed.DotAddOp(lhs, rhs, total, dot.lhs_part, dot.rhs_part))]
        types = [VectorType(lanes.shape, result.type) for result in op.results]
        return self.builder.emit_all(op.rebuilt([self._vector_of(value) for value in op.operands], types))

    def _contracted_product(self, op: Op) -> arith.MulFOp | None:
        """The product that may be fused with this sum: one that a reduction adds up, or that flags allow."""
        products = products_added_by(op)
        inits = range(len(self.op.inits)) if products and self.op.reduction_loops else ()
        accumulates = any(combining_op(self.op, init) is op for init in inits)
        return next((each for each in products if accumulates or _allow_contraction(op, each)), None)

    def _added_dot(self, op: Op) -> packed.DotOp | None:
        """The dot product that a reduction's sum takes in, as one instruction."""
        if not self.op.reduction_loops or combining_op(self.op, 0) is not op:
            return None
        dots = (value.defined_by(packed.DotOp) for value in op.operands if value.has_one_use)
        return next((dot for dot in dots if dot and dot.parent is op.parent), None)

    def _affine(self, op: affine.AffineOp, operands: Sequence[Lanes]) -> Lanes:
        lanes = self.lanes
        best, *others = (lanes.evaluate(result, operands, operands[op.map.num_dims :]) for result in op.map.results)
        pick = arith.MinSIOp if isinstance(op, affine.MinOp) else arith.MaxSIOp
        for other in others:
            pair = [lanes.as_scalar(best), lanes.as_scalar(other)]
            best = self.builder.emit(
                pick(*filter(None, pair)) if all(pair) else pick(*map(lanes.as_vector, (best, other)))
            )
        return best

    def _size_by_lane(self, op: DimLike) -> Value:
        axes = self._vector_of(op.index)
        sizes = arith.constant(self.builder, 0, axes.type)
        for axis in range(op.source.type.rank):
            is_axis = self.builder.emit(arith.CmpIOp("eq", axes, arith.constant(self.builder, axis, axes.type)))
            size = self.builder.emit(op.clone({op.index: arith.index_value(self.builder, axis)}))
            sizes = self.builder.emit(arith.SelectOp(is_axis, self.lanes.as_vector(size), sizes))
        return sizes

    def _ramp(self, op: Op) -> Ramp | None:
        """The result as a ramp, where the op is linear arithmetic on one."""
        is_linear = isinstance(op, (arith.AddIOp, arith.SubIOp, arith.MulIOp, arith.IndexCastOp))
        if not is_linear or any(value.type not in (INDEX, I64) for value in (*op.operands, op.result)):
            return None
        known = [self.ramps.get(value, self._lanes_of(value)) for value in op.operands]
        if not any(isinstance(each, Ramp) and any(each.steps) for each in known):
            return None
        ramps = [ramp for each in known if (ramp := self._as_index_ramp(each))]
        if len(ramps) < len(known):
            return None
        result: Lanes = ramps[0]
        if isinstance(op, arith.MulIOp):
            moving, factor = sorted(ramps, key=lambda ramp: not any(ramp.steps))
            if any(factor.steps) or (number := arith.constant_int(factor.base)) is None or abs(number) >= 1 << 31:
                return None
            result = self.lanes.scale(moving, number)
        elif len(ramps) == 2:
            result = self.lanes.add(ramps[0], self.lanes.scale(ramps[1], -1 if isinstance(op, arith.SubIOp) else 1))
        return self.lanes.as_ramp(result)

    def _narrowed_ramp(self, op: Op) -> Value | None:
        """A ramp that is truncated, or is small and becomes a float, is never made of 64-bit lanes."""
        if not isinstance(op, (arith.IndexCastOp, arith.TruncIOp, arith.SIToFPOp)):
            return None
        ramp = self.ramps.get(op.operand, self._lanes_of(op.operand))
        if not isinstance(ramp, Ramp):
            return None
        if not isinstance(op, arith.SIToFPOp):
            return self.lanes.ramp_vector(ramp, op.output.type) if op.output.type is I32 else None
        reach = sum(abs(step) * size for step, size in zip(ramp.steps, self.lanes.shape, strict=True))
        if max(map(abs, bounds_of(ramp.base))) + reach >= 1 << 31:
            return None
        return self.builder.emit(arith.SIToFPOp(self.lanes.ramp_vector(ramp, I32), op.output.type))

    def _as_index_ramp(self, lanes: Lanes) -> Ramp | None:
        if isinstance(lanes, Value) and lanes.type is I64:
            lanes = self.builder.emit(arith.IndexCastOp(lanes, INDEX))
        return self.lanes.as_ramp(lanes)


def _allow_contraction(*ops: Op) -> bool:
    return all(isinstance(op, (arith.AddFOp, arith.MulFOp)) and op.fastmath & {"contract", "fast"} for op in ops)
