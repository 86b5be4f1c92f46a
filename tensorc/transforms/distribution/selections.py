"""Finds the best element and its index. Candidates meet in the order of the axis, so ties end as in a loop."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from tensorc.dialects import arith, math, vector
from tensorc.dialects.gpu.collectives import BallotOp, ShuffleOp, SubgroupReduceOp
from tensorc.dialects.gpu.ids import LaneIdOp
from tensorc.dialects.iree.vector_ext import VectorArgCompareOp
from tensorc.ir.operation import Block, Value
from tensorc.ir.types import I1, I32, I64, INDEX, is_float
from tensorc.transforms.distribution.layouts import Axis, Layout, part_axes, part_shape
from tensorc.transforms.distribution.positions import step_part
from tensorc.transforms.distribution.reductions import of_subgroup_totals
from tensorc.transforms.distribution.threads import Thread, points
from tensorc.transforms.distribution.transfers import exchange

Candidate = list[Value]
"""A value and its index. Unless the comparison is known to be strict, also an i32 that is 0 for the init."""
_STRICT = {"ogt": "maxnumf", "olt": "minnumf", "sgt": "maxsi", "slt": "minsi", "ugt": "maxui", "ult": "minui"}


def _extremum(body: Block) -> str | None:
    test = body.terminator.operands[0].defining_op
    if not isinstance(test, (arith.CmpFOp, arith.CmpIOp)) or list(test.operands) != body.arguments:
        return None
    return None if isinstance(test, arith.CmpFOp) and test.predicate[0] == "u" else _STRICT.get(test.predicate)


class Selection:
    def __init__(self, b: Thread, op: VectorArgCompareOp, layout: Layout) -> None:
        self.b, self.op, self.layout, self.axis, self.kind = b, op, layout, layout[op.axis], _extremum(op.body)

    def of(self, source: Value, indices: Value | None, inits: Sequence[Value]) -> list[Value]:
        """The operands and results are a thread's parts."""
        b, axis, rows = self.b, self.axis, list(points(inits[0].type.shape))
        steps = None if indices else step_part(b, axis)
        starts, bests = [], []
        for row in rows:
            starts.append([b.emit(vector.ExtractOp(init, row)) for init in inits] + self._mark(0))
            bests.append([starts[-1]] * (axis.batches * axis.outers))
            for at, place in enumerate(points(axis.local)):
                point = self._point(row, place)
                element = [b.emit(vector.ExtractOp(source, point)), self._index(indices, steps, point, place)]
                run = at // axis.elements
                bests[-1][run] = self._better(bests[-1][run], element + self._mark(1))
        chosen = [functools.reduce(self._with_run, runs, start) for start, runs in zip(starts, bests, strict=True)]
        if axis.subgroups > 1:
            chosen = self._among_subgroups(chosen, rows, starts)
        return [b.gathered([each[at] for each in chosen], init.type) for at, init in enumerate(inits)]

    def _mark(self, number: int) -> list[Value]:
        return [] if self.kind else [arith.constant(self.b, number, I32)]

    def _point(self, row: Sequence[int], place: Sequence[int]) -> list[int]:
        point = list(row)
        for at, coordinate in zip(part_axes([self.op.axis], len(self.layout)), place, strict=True):
            point.insert(at, coordinate)
        return point

    def _index(self, indices: Value | None, steps: Value | None, point: Sequence[int], place: Sequence[int]) -> Value:
        b, op = self.b, self.op
        if indices:
            return b.emit(vector.ExtractOp(indices, point))
        assert steps is not None
        index, type = b.emit(vector.ExtractOp(steps, place)), op.init_indices.type.element
        index = b.emit(arith.AddIOp(index, op.index_base)) if op.index_base else index
        return index if type is INDEX else b.emit(arith.IndexCastOp(index, type))

    def _choose(self, condition: Value, chosen: Candidate, other: Candidate) -> Candidate:
        return [self.b.emit(arith.SelectOp(condition, *pair)) for pair in zip(chosen, other, strict=True)]

    def _better(self, earlier: Candidate, later: Candidate, value: Value | None = None) -> Candidate:
        b = self.b
        (wins,) = b.inline(self.op.body, [value or later[0], earlier[0]])
        if not self.kind:
            wins = b.emit(arith.AndIOp(wins, b.emit(arith.CmpIOp("ne", later[2], *self._mark(0)))))
        return self._choose(wins, later, earlier)

    def _shuffled(self, mode: str, candidate: Candidate, offset: Value) -> Candidate:
        width = arith.constant(self.b, self.b.subgroup_size, I32)
        shuffles = (ShuffleOp([each, offset, width], [each.type, I1], mode=mode) for each in candidate)
        return [self.b.insert(each).output for each in shuffles]

    def _with_run(self, earlier: Candidate, own: Candidate) -> Candidate:
        """`own` is the best of this thread's elements in a run that the threads share."""
        b, axis = self.b, self.axis
        if axis.threads == 1:
            return self._better(earlier, own)
        thread = b.index(b.place((axis,))[0][1])
        if self.kind:
            return self._by_ballot(earlier, own, thread)
        for bit in (1 << level for level in range(axis.threads.bit_length() - 1)):
            other = self._shuffled("xor", own, arith.constant(b, bit * axis.thread_stride, I32))
            is_first = b.emit(arith.CmpIOp("eq", b.emit(arith.AndIOp(thread, b.index(bit))), b.index(0)))
            own = self._better(self._choose(is_first, own, other), self._choose(is_first, other, own))
        return self._better(earlier, own)

    def _by_ballot(self, earlier: Candidate, own: Candidate, thread: Value) -> Candidate:
        """No lane holds an extremum that is NaN, but that never wins, so what is shuffled then is not used."""
        b, value, (count, stride) = self.b, own[0], (self.axis.threads, self.axis.thread_stride)
        best = b.emit(
            SubgroupReduceOp([value], [value.type], kind=self.kind, cluster_size=count, cluster_stride=stride)
        )
        holds = b.emit(arith.CmpFOp("oeq", value, best) if is_float(value.type) else arith.CmpIOp("eq", value, best))
        first = b.emit(arith.SubIOp(b.emit(LaneIdOp([], [INDEX])), b.emit(arith.MulIOp(thread, b.index(stride)))))
        members = arith.constant(b, sum(1 << at * stride for at in range(count)), I64)
        cluster = b.emit(arith.ShLIOp(members, b.emit(arith.IndexCastOp(first, I64))))
        holders = b.emit(arith.AndIOp(b.emit(BallotOp([holds], [I64])), cluster))
        lane = b.emit(arith.TruncIOp(b.emit(math.CountTrailingZerosOp(holders)), I32))
        return self._better(earlier, self._shuffled("idx", own, lane), best)

    def _among_subgroups(
        self, chosen: list[Candidate], rows: Sequence[Sequence[int]], starts: list[Candidate]
    ) -> list[Candidate]:
        b, along, count = self.b, self.op.axis, self.axis.subgroups
        old = of_subgroup_totals(self.layout, [along])
        new = (*old[:along], Axis(elements=count), *old[along + 1 :])
        type = self.op.source.type.with_shape(part_shape(old))
        fields = (b.gathered(field, type.with_element(field[0].type)) for field in zip(*chosen, strict=True))
        parts = [exchange(b, field, old, new) for field in fields]

        def of_row(row: Sequence[int], start: Candidate) -> Candidate:
            places = (self._point(row, (0, 0, subgroup)) for subgroup in range(count))
            found = ([b.emit(vector.ExtractOp(part, point)) for part in parts] for point in places)
            return functools.reduce(self._better, found, start)

        return list(map(of_row, rows, starts))
