"""Guards the accesses to single elements, and those that a structured op's maps make."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import PARALLEL, IndexOp, StructuredOp, build_generic
from tensorc.dialects.sizes import size_of
from tensorc.ir.affine import AffineExpr, AffineMap, Variable
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import I8
from tensorc.rewrite.observers import count
from tensorc.transforms.input.assertions import all_of, any_of, compare, require
from tensorc.transforms.input.walker import Walker

_MOST_CORNER_LOOPS = 3
_MOST_INDEX_OPS = 24


def is_within(builder: Builder, index: Size, size: Size) -> Value:
    # Read as unsigned, a negative index is beyond every size.
    return compare(builder, "ult", index, size)


def check_element_access(walker: Walker, op: Op, base: Value, indices: Sequence[Value]) -> None:
    facts, message = walker.facts, f"'{op.name}' op has an index outside its {base.type}"
    conditions = []
    for axis, index in enumerate(indices):
        if facts.proves(facts.of(index), facts.size(base, axis) - 1 - facts.of(index)):
            continue
        if not _check_ahead_of_loops(op, base, axis, index, message):
            conditions.append(is_within(walker, index, size_of(walker, base, axis)))
        count("run-time checks")
    if conditions:
        require(walker, all_of(walker, conditions), message)


def _check_ahead_of_loops(op: Op, base: Value, axis: int, index: Value, message: str) -> bool:
    """Checks an index that is linear in a structured op's loops at their corners, which keeps the body pure."""
    owner = op.parent_op
    if not isinstance(owner, StructuredOp) or base.block is owner.body:
        return False
    steps = _linear_steps(owner, index)
    loops = sorted({step.loop for step in steps or () if isinstance(step, IndexOp)})
    if steps is None or len(loops) > _MOST_CORNER_LOOPS:
        return False
    builder = Builder().before(owner)
    builder.location = op.location
    extents, size, conditions = owner.extents(builder), size_of(builder, base, axis), []
    for corner in product(*([0, affine.subtract(builder, extents[loop], 1)] for loop in loops)):
        mapping: dict[Value, Value] = {}
        for step in steps:
            if isinstance(step, IndexOp):
                mapping[step.output] = arith.index_value(builder, corner[loops.index(step.loop)])
            else:
                builder.insert(step.clone(mapping))
        conditions.append(is_within(builder, mapping.get(index, index), size))
    require(builder, _unless_empty(builder, extents, all_of(builder, conditions)), message)
    return True


def _linear_steps(owner: StructuredOp, index: Value) -> list[Op] | None:
    """The ops of the body that compute `index`, if it is an affine function of the loops with constant factors."""
    needed: set[Op] = set()
    pending = [index]
    while pending:
        value = pending.pop()
        if value.block is owner.body and value.defining_op not in needed:
            if value.defining_op is None or len(needed) == _MOST_INDEX_OPS:
                return None
            needed.add(value.defining_op)
            pending += value.defining_op.operands
    steps = [op for op in owner.body if op in needed]
    varying: set[Value] = set()
    for op in steps:
        if isinstance(op, IndexOp) or varying.intersection(op.operands):
            varying.update(op.results)
            if not _is_linear(op, varying):
                return None
        elif not op.is_speculatable:
            return None
    return steps


def _is_linear(op: Op, varying: set[Value]) -> bool:
    if isinstance(op, arith.SelectOp):
        return op.condition not in varying
    if isinstance(op, arith.MulIOp):
        return any(abs(arith.constant_int(value) or 2**63) < 2**20 for value in op.operands)
    if isinstance(op, affine.ApplyOp):
        return op.map.results[0].is_linear
    return isinstance(op, (IndexOp, arith.AddIOp, arith.SubIOp, arith.IndexCastOp)) and op.result.type.width == 64


def _unless_empty(builder: Builder, extents: Sequence[Size], condition: Value) -> Value:
    return any_of(builder, [condition, *(compare(builder, "eq", extent, 0) for extent in extents)])


def check_indexing_maps(walker: Walker, op: StructuredOp) -> None:
    """Guards each operand axis that is not indexed by one loop alone."""
    facts = walker.facts
    axes = [
        (position, axis, result)
        for position, map in enumerate(op.indexing_maps)
        for axis, result in enumerate(map.results)
        if result.dim is None
    ]
    if not axes or 0 in op.static_extents:
        return
    with facts.scope():
        loops = facts.enter_loops(op)
        indices = [facts.evaluate(result, loops) for _, _, result in axes]
        sizes = [facts.size(op.operands[position], axis) for position, axis, _ in axes]
        are_proved = [facts.proves(index, size - 1 - index) for index, size in zip(indices, sizes, strict=True)]
    for (position, axis, result), is_proved in zip(axes, are_proved, strict=True):
        if not is_proved:
            message = f"'{op.name}' op reaches outside axis {axis} of operand #{position} with the index {result}"
            extents, size = op.extents(walker), size_of(walker, op.operands[position], axis)
            (_check_extremes if _is_monotonic(result) else _check_each_point)(walker, result, extents, size, message)
            count("run-time checks")


def _is_monotonic(expression: AffineExpr) -> bool:
    """Whether each loop is in the expression once, and moves it one way only."""
    counts = 0
    for term, _ in expression.terms:
        if isinstance(term, Variable):
            counts += 1
        elif term.operator in ("floordiv", "ceildiv") and term.rhs.is_constant and _is_monotonic(term.lhs):
            counts += len(term.lhs.dims)
        else:
            return False
    return counts == len(expression.dims)


def _rising_loops(expression: AffineExpr) -> set[int]:
    rising: set[int] = set()
    for term, factor in expression.terms:
        inner, loops = (
            ({term.position},) * 2 if isinstance(term, Variable) else (_rising_loops(term.lhs), term.lhs.dims)
        )
        rising |= inner if factor > 0 else loops - inner
    return rising


def _check_extremes(builder: Builder, index: AffineExpr, extents: Sequence[Size], size: Size, message: str) -> None:
    rising, conditions = _rising_loops(index), []
    for at_end in (index.dims - rising, rising):
        corner = [affine.subtract(builder, extent, 1) if loop in at_end else 0 for loop, extent in enumerate(extents)]
        conditions.append(is_within(builder, affine.apply(builder, index, corner), size))
    require(builder, _unless_empty(builder, extents, all_of(builder, conditions)), message)


def _check_each_point(outer: Builder, index: AffineExpr, extents: Sequence[Size], size: Size, message: str) -> None:
    """Runs just the loops that the index depends on, with the check as their body."""
    assert outer.anchor is not None
    builder, loops = Builder().before(outer.anchor), sorted(index.dims)
    is_empty = any_of(builder, [compare(builder, "eq", extent, 0) for extent in extents])

    def body(element: Value) -> list[Value]:
        positions = {loop: builder.insert(IndexOp(number)).output for number, loop in enumerate(loops)}
        point: list[Size] = [positions.get(loop, 0) for loop in range(len(extents))]
        require(
            builder, any_of(builder, [is_within(builder, affine.apply(builder, index, point), size), is_empty]), message
        )
        return [element]

    init = builder.insert(tensor.EmptyOp([extents[loop] for loop in loops], I8)).output
    build_generic(builder, [], [init], [AffineMap.identity(len(loops))], [PARALLEL] * len(loops), body)
