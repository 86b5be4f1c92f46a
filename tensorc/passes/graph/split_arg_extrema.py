"""Rewrites a search for the first largest or smallest element as reductions that may be reordered.

Front ends carry the extremum and its position together, in a body that no lane or thread can take a part of. The same
position is the least one that holds the extremum. A NaN stops such a body from ever moving the position again, so only
the elements before the first NaN count. A body that selects the extremum along with its position skips NaNs instead.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.analysis.comparisons import predicate_between
from tensorc.analysis.structured import element_stride
from tensorc.dialects import arith, scf, tensor
from tensorc.dialects.combiners import Combiner, combiner_named, combiner_of
from tensorc.dialects.elementwise import BinaryOp
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import FillOp, GenericOp, IndexOp, as_generic, build_elementwise, build_generic
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, I32, INDEX, is_float
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.canonical import canonical_patterns

_NOWHERE = (1 << 31) - 1
"""Positions are counted in 32 bits, and none is as large as this."""
_PREDICATES = {"maximumf": "ogt", "minimumf": "olt", "maxsi": "sgt", "minsi": "slt", "maxui": "ugt", "minui": "ult"}
_KINDS: dict[str | None, str] = {predicate: kind for kind, predicate in _PREDICATES.items()}


class _Search(NamedTuple):
    combiner: Combiner
    loop: int
    selects: bool
    """Whether the extremum moves just when the position does."""


@pattern
def split_arg_extremum(op: GenericOp, rewriter: Rewriter, *, shortest_row: int) -> Declined | None:
    """argmax(x) -> min(i where x[i] == max(x))"""
    search = _recognize(op)
    if search is None:
        return Declined("the op doesn't search one loop for the position of its first extremum")
    extent = op.static_extents[search.loop]
    if element_stride(op, 0, search.loop) != 1 or not (extent == DYNAMIC or shortest_row <= extent <= _NOWHERE):
        return Declined("the rows are short or not contiguous, so lanes do better across them, or are too long")
    if extent != DYNAMIC:
        rewriter.replace(op, _Searcher(op, rewriter, search).build())
        return None
    length, least, most = arith.index_values(rewriter, [op.extents(rewriter)[search.loop], shortest_row, _NOWHERE])
    limits = [rewriter.emit(arith.CmpIOp(*test)) for test in (("sge", length, least), ("sle", length, most))]
    branch = rewriter.insert(scf.IfOp(rewriter.emit(arith.AndIOp(*limits)), op.result_types))
    with rewriter.inside(branch.then_block):
        rewriter.insert(scf.YieldOp(_Searcher(op, rewriter, search).build()))
    with rewriter.inside(branch.else_block):
        rewriter.insert(scf.YieldOp(rewriter.insert(as_generic(op)).results))
    rewriter.replace(op, branch.results)
    return None


def _recognize(op: GenericOp) -> _Search | None:
    if (op.num_inputs, len(op.inits), len(op.reduction_loops)) != (1, 2, 1):
        return None
    (loop,), (source, kept, other) = op.reduction_loops, op.maps
    if not (op.is_pure and source.is_permutation and kept == other and kept.is_projected_permutation):
        return None
    element, best, position = op.body.arguments
    moved, moves_if = _move(op.yielded[1], position, element, best) or (position, None)
    cast = moved.defined_by(arith.IndexCastOp)
    index = cast.operand.defined_by(IndexOp) if cast else None
    if moves_if not in _KINDS or index is None or index.loop != loop or kept.dims != set(op.parallel_loops):
        return None
    combiner, combine = combiner_named(_KINDS[moves_if], element.type), op.yielded[0].defining_op
    selects = _move(op.yielded[0], best, element, best) == (element, moves_if)
    combines = combine is not None and combiner_of(combine) == combiner and set(combine.operands) == {element, best}
    return _Search(combiner, loop, selects) if combiner and (selects or combines) else None


def _move(yielded: Value, kept: Value, element: Value, best: Value) -> tuple[Value, str | None] | None:
    """For a select between `kept` and another value: that one, and how `element` then compares to `best`."""
    select = yielded.defined_by(arith.SelectOp)
    if select is None or kept not in (select.true_value, select.false_value):
        return None
    keeps_if_true = select.true_value is kept
    moved = select.false_value if keeps_if_true else select.true_value
    return moved, predicate_between(select.condition, element, best, is_negated=keeps_if_true)


class _Searcher:
    def __init__(self, op: GenericOp, rewriter: Rewriter, search: _Search) -> None:
        self.op, self.rewriter = op, rewriter
        self.combiner, self.loop, self.selects = search
        self.nowhere = arith.constant(rewriter, _NOWHERE, I32)
        self.compare = arith.CmpFOp if is_float(op.inputs[0].type) else arith.CmpIOp

    def build(self) -> list[Value]:
        op, emit, type = self.op, self.rewriter.emit, self.op.inputs[0].type.element
        best = everything = self._reduce([], op.inits[0], self.combiner.op, lambda x: x)
        identity = arith.constant(self.rewriter, self.combiner.identity(type), type)
        if is_float(type) and self.selects:

            def unless_nan(x: Value) -> Value:
                return emit(arith.SelectOp(emit(arith.CmpFOp("uno", x, x)), identity, x))

            best = self._reduce([], op.inits[0], self.combiner.op, unless_nan)
        elif is_float(type):
            end = self._first([], lambda x: emit(arith.CmpFOp("uno", x, x)))

            def if_before(x: Value, limit: Value) -> Value:
                return emit(arith.SelectOp(emit(arith.CmpIOp("slt", self._index(), limit)), x, identity))

            best = self._reduce([end], op.inits[0], self.combiner.op, if_before)
        found = self._first([best], lambda x, most: emit(self.compare("oeq" if is_float(type) else "eq", x, most)))
        extremum = self._element_at(best, found) if is_float(type) and self.selects else everything
        return [extremum, self._unless_init_wins(best, found)]

    def _element_at(self, best: Value, found: Value) -> Value:
        """The element that was selected. It equals `best`, but of two zeros it is the first."""
        op, emit = self.op, self.rewriter.emit

        def body(most: Value, position: Value, start: Value) -> list[Value]:
            is_better = emit(self.compare(_PREDICATES[self.combiner.kind], most, start))
            inside = emit(arith.SelectOp(is_better, position, arith.constant(self.rewriter, 0, I32)))
            point = {loop: emit(IndexOp(axis)) for axis, loop in enumerate(op.maps[1].projected_dims)}
            point[self.loop] = emit(arith.IndexCastOp(inside, INDEX))
            element = emit(tensor.ExtractOp(op.inputs[0], [point[loop] for loop in op.maps[0].projected_dims]))
            return [emit(arith.SelectOp(is_better, element, start))]

        return build_elementwise(self.rewriter, [best, found], op.inits[0], body).result

    def _index(self) -> Value:
        return self.rewriter.emit(arith.IndexCastOp(self.rewriter.emit(IndexOp(self.loop)), I32))

    def _reduce(
        self, row_values: Sequence[Value], init: Value, kind: type[BinaryOp], term: Callable[..., Value]
    ) -> Value:
        op, maps = self.op, [self.op.maps[0], *[self.op.maps[1]] * (len(row_values) + 1)]

        def body(*arguments: Value) -> list[Value]:
            return [self.rewriter.emit(kind(term(*arguments[:-1]), arguments[-1]))]

        return build_generic(self.rewriter, [op.inputs[0], *row_values], [init], maps, op.iterators, body).result

    def _first(self, row_values: Sequence[Value], holds: Callable[..., Value]) -> Value:
        """The least position in each row at which a condition holds."""
        emit = self.rewriter.emit
        init = emit(FillOp(self.nowhere, tensor.empty_like(self.rewriter, self.op.inits[1], I32)))

        def position(*arguments: Value) -> Value:
            return emit(arith.SelectOp(holds(*arguments), self._index(), self.nowhere))

        return self._reduce(row_values, init, arith.MinSIOp, position)

    def _unless_init_wins(self, best: Value, found: Value) -> Value:
        op, emit = self.op, self.rewriter.emit

        def body(most: Value, start: Value, position: Value, kept: Value) -> list[Value]:
            resize: type[arith.CastOp] = arith.ExtSIOp if kept.type.width > position.type.width else arith.TruncIOp
            resized = position if position.type is kept.type else emit(resize(position, kept.type))
            is_better = emit(self.compare(_PREDICATES[self.combiner.kind], most, start))
            return [emit(arith.SelectOp(is_better, resized, kept))]

        return build_elementwise(self.rewriter, [best, op.inits[0], found], op.inits[1], body).result


@dataclass(frozen=True)
class SplitArgExtrema(Pass, name="split-arg-extrema", anchor=FunctionLike):
    """Rewrites an argmax or argmin along contiguous rows as plain reductions, which lanes and threads can share.

    Where the length of the rows is dynamic, an `scf.if` decides.
    """

    shortest_row: int = option(0, help="Leave rows that are shorter than this. 0 takes the target's `long_row`.")

    def run(self, function: FunctionLike) -> None:
        shortest_row = self.shortest_row or machine_of(function).long_row
        if apply_once(function, [split_arg_extremum.bind(shortest_row=shortest_row)]):
            # Drops the extremum itself where only its position is used.
            apply_greedily(function, canonical_patterns())
