"""Splits the search for a best element and its position into consecutive parts, which keeps the first of equals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.comparisons import predicate_between
from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import affine, arith, scf, tensor
from tensorc.dialects.linalg import PARALLEL, REDUCTION, BroadcastOp, FillOp, GenericOp, IndexOp, build_generic
from tensorc.dialects.linalg.scalars import convert
from tensorc.dialects.linalg_ext import ArgCompareOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import split_axes
from tensorc.transforms.tiling.loops import Update, fill_parallel_loop
from tensorc.transforms.tiling.tiles import Span, Tile

_STRICT_ORDERS: dict[type[Op], tuple[str, ...]] = {
    arith.CmpFOp: ("ogt", "olt"),
    arith.CmpIOp: ("sgt", "slt", "ugt", "ult"),
}


class SplitSelection(NamedTuple):
    starts: list[Op]
    part: Op
    merge: Op
    loop: Op


def tile_arg_compare(op: ArgCompareOp, sizes: Sequence[int]) -> SplitSelection | Declined:
    """Each trip of an `scf.forall` searches one tile of the axis, starting from the inits."""
    test, steps = op.body.terminator.operands[0].defining_op, {loop: n for loop, n in enumerate(sizes) if n}
    is_strict = test is not None and test.properties.get("predicate") in _STRICT_ORDERS.get(type(test), ())
    if not (test and is_strict and set(test.operands) == set(op.body.arguments)):
        return Declined("the body is not one strict comparison, so the parts could choose another of equals")
    if not (op.results and op.is_pure and op.axis in steps and set(steps) <= set(op.all_axes) and min(sizes) >= 0):
        return Declined("the op is not on tensors, or the sizes don't tile its axis")
    b, axis = Rewriter().before(op), op.axis
    extents = sizes_of(b, op.input)
    shape = [affine.ceil_divide(b, n, steps[axis]) if at == axis else n for at, n in enumerate(extents)]
    empties = [b.emit(tensor.EmptyOp(shape, init.type.element)) for init in op.inits]
    starts: list[Op] = [b.insert(BroadcastOp(*pair, [axis])) for pair in zip(op.inits, empties, strict=True)]
    loop = scf.ForallOp([0] * len(steps), [extents[k] for k in steps], [*steps.values()], [s.result for s in starts])
    op.attributes.clear()
    part = op.clone()

    def body(tile: Tile, partials: Sequence[Value]) -> list[Update]:
        spans = [tile.get(at, Span(0, extent)) for at, extent in enumerate(extents)]
        kept = [Span(counts[axis], 1) if at == axis else span for at, span in enumerate(spans)]
        read, place = (Slice.of([s.offset for s in each], [s.size for s in each]) for each in (spans, kept))
        rest = [place.shape[at] for at in op.other_axes]
        operands = [tensor.ExtractSliceOp(value, read) for value in op.inputs]
        operands += [tensor.ExtractSliceOp(value, place, rest) for value in partials]
        for position, slice in enumerate(operands):
            part.set_operand(position, b.insert(slice).output)
        for result, init in zip(part.results, part.inits, strict=True):
            result.type = init.type
        if not op.input_indices:
            start = b.emit(arith.MulIOp(*arith.index_values(b, (counts[axis], steps[axis]))))
            part.index_base = b.emit(arith.AddIOp(op.index_base, start)) if op.index_base else start
        return [Update(result, place) for result in b.insert(part).results]

    with b.inside(b.insert(loop).body):
        counts = {k: affine.floor_divide(b, i, steps[k]) for k, i in zip(steps, loop.inductions, strict=True)}
        tile = {k: _span_at(b, i, extents[k], steps[k]) for k, i in zip(steps, loop.inductions, strict=True)}
        fill_parallel_loop(b, loop, tile, body)
    merge = op.clone()
    merge.input, merge.input_indices, merge.index_base = *loop.results, None
    b.replace(op, merge)
    return SplitSelection(starts, part, merge, loop)


def _span_at(builder: Rewriter, offset: Value, extent: Size, step: int) -> Span:
    is_whole = known_factor(extent) % step == 0
    return Span(offset, step if is_whole else affine.minimum(builder, affine.subtract(builder, extent, offset), step))


def _other_operand(value: Value, kind: type[Op], known: Value) -> Value | None:
    op = value.defined_by(kind)
    return next((each for each in op.operands if each is not known), None) if op and known in op.operands else None


def _terms_of_argmax(op: GenericOp) -> tuple[Value, Value] | None:
    """The element and the position that the body offers, if the best of the best of each part is the best of all."""
    element, best, kept = op.body.arguments
    widened = element.users[0] if element.has_one_use else None
    element = widened.output if isinstance(widened, arith.ExtFOp) else element
    maximum, choice = op.yielded[0].defining_op, op.yielded[1].defined_by(arith.SelectOp)
    if choice is None or choice.false_value is not kept:
        return None
    position, cast = choice.true_value, choice.true_value.defined_by(arith.IndexCastOp)
    index = (cast.operand if cast else position).defined_by(IndexOp)
    if op.index_ops != [index] or index is None or index.loop != op.reduction_loops[0]:
        return None
    if isinstance(maximum, arith.MaximumFOp) and set(maximum.operands) == {element, best}:
        # After a NaN the position never moves, and a part can't tell how good its elements before the NaN were.
        is_found = "nnan" in maximum.fastmath and predicate_between(choice.condition, element, best) == "ogt"
    else:
        is_found = (
            isinstance(maximum, arith.SelectOp)
            and maximum.operands[1:] == [element, best]
            and _takes_nans_and_lower_ties(op, maximum.condition, choice.condition, element, position)
        )
    return (element, position) if is_found else None


def _takes_nans_and_lower_ties(op: GenericOp, wins: Value, moves: Value, element: Value, position: Value) -> bool:
    """`wins = x > best or x != x`, and the position moves where `wins or (x == best and i < kept)`."""
    _, best, kept = op.body.arguments
    either, tie = wins.defined_by(arith.OrIOp), _other_operand(moves, arith.OrIOp, wins)
    both = tie and tie.defined_by(arith.AndIOp)
    if not (either and both):
        return False

    def holds(values: Sequence[Value], *tests: tuple[str, Value, Value]) -> bool:
        return all(any(predicate_between(value, *pair) == name for value in values) for name, *pair in tests)

    return holds(either.operands, ("ogt", element, best), ("une", element, element)) and holds(
        both.operands, ("oeq", element, best), ("slt", position, kept)
    )


def split_argmax(op: GenericOp, rewriter: Rewriter, length: int) -> Declined | None:
    """Makes an argmax of each `length` elements along the reduction loop, and one over those."""
    is_search = op.is_pure and (op.num_inputs, len(op.results), len(op.reduction_loops)) == (1, 2, 1)
    rank = op.num_loops
    last, outer = rank - 1, AffineMap.projection(rank, range(rank - 1))
    terms = _terms_of_argmax(op) if is_search and op.maps == (AffineMap.identity(rank), outer, outer) else None
    if terms is None or op.reduction_loops != [last]:
        return Declined("not an argmax along the last axis that gives the same position in parts")
    count, rest = divmod(op.static_extents[last], length)
    if count < 1 or rest:
        return Declined("the length of a part doesn't divide that of the axis")
    b, (element, position) = rewriter, terms
    source = split_axes(b, op.inputs[0], {last: (count, length)})
    starts = [
        b.emit(FillOp(arith.constant(b, start, init.type.element), _with_parts(b, init, count)))
        for start, init in zip((-float("inf"), 0), op.inits, strict=True)
    ]
    each = AffineMap.projection(rank + 1, range(rank))
    maps, iterators = [AffineMap.identity(rank + 1), each, each], [*[PARALLEL] * rank, REDUCTION]
    parts = b.insert(GenericOp([source], starts, maps, iterators, op.regions[0].clone()))
    parts.index_ops[0].loop = rank
    step = arith.index_value(b, length)

    def merge(value: Value, local: Value, *running: Value) -> list[Value]:
        start = convert(b, b.emit(arith.MulIOp(b.insert(IndexOp(last)).output, step)), local.type)
        known = {element: value, position: b.emit(arith.AddIOp(start, local))}
        known.update(zip(op.body.arguments[1:], running, strict=True))
        for inner in op.body.without_terminator():
            if not isinstance(inner, IndexOp) and inner.results[0] not in known:
                b.insert(inner.clone(known))
        return [known[each] for each in op.yielded]

    rewriter.replace(op, build_generic(b, parts.results, op.inits, [op.maps[0], *op.maps], op.iterator_types, merge))
    return None


def _with_parts(builder: Rewriter, init: Value, count: int) -> Value:
    return builder.emit(tensor.EmptyOp([*sizes_of(builder, init), count], init.type.element))
