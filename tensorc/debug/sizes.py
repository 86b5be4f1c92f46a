"""Finds the dynamic sizes of a function's arguments that its body ties to static ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from tensorc.convention.signature import reachable_ops
from tensorc.dialects import arith, cf, linalg, tensor
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.iree import hal
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op, Value


def required_sizes(function: FunctionLike) -> dict[Hashable, int]:
    """The value that a size must have, by `(argument, axis)`, or by the argument where that is itself the size."""
    equals: dict[Hashable, list[Hashable]] = {}
    for op in reachable_ops(function):
        for left, right in _equalities(op):
            equals.setdefault(left, []).append(right)
            equals.setdefault(right, []).append(left)
    required: dict[Hashable, int] = {size: size for size in equals if isinstance(size, int)}
    pending = list(required)
    for known in pending:
        for size in equals[known]:
            if size not in required:
                required[size] = required[known]
                pending.append(size)
    return required


def _equalities(op: Op) -> Iterator[tuple[Hashable, Hashable]]:
    if isinstance(op, linalg.StructuredOp):
        for loop in range(op.num_loops):
            first, *others = map(size_key, op.loop_axes(loop))
            yield from ((first, other) for other in others)
    elif isinstance(op, tensor.CastOp):
        yield from _same_shape(op.source, op.output)
    elif isinstance(op, CallLike) and not (callee := op.function).is_declaration:
        for passed, taken in zip(op.arguments, callee.body.arguments, strict=True):
            yield from _same_shape(passed, taken)
    elif isinstance(op, hal.TensorImportOp):
        yield from ((size_key((op.output, axis)), (op.source, axis)) for axis in range(op.output.type.rank))
    elif isinstance(op, cf.AssertOp):
        test = op.condition.defined_by(arith.CmpIOp)
        if test and test.predicate == "eq":
            yield size_key(_uncast(test.lhs)), size_key(_uncast(test.rhs))


def _same_shape(left: Value, right: Value) -> Iterator[tuple[Hashable, Hashable]]:
    if left.type is hal.BUFFER_VIEW:
        ranks = [user.output.type.rank for user in right.users if isinstance(user, hal.TensorImportOp)]
        yield from (((left, axis), (right, axis)) for axis in range(max(ranks, default=0)))
    yield from ((size_key((left, axis)), size_key((right, axis))) for axis in range(left.type.rank))


def _uncast(value: Value) -> Value:
    cast = value.defined_by(arith.IndexCastOp)
    return cast.operand if cast else value
