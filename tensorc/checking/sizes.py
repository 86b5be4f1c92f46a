"""Finds the dynamic sizes of a function's arguments that its body ties to each other, or to static ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from tensorc.convention.storage import contents_of, stored_results
from tensorc.dialects import arith, cf, linalg, memref, tensor
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike, reachable_ops
from tensorc.dialects.iree import dispatch, dispatch_tensor, hal
from tensorc.dialects.iree.dispatch_workgroups import DispatchWorkgroupsOp
from tensorc.dialects.iree.interface import ConstantLoadOp
from tensorc.dialects.iree.tied_calls import TiedCallLike
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.shaped import SliceLike
from tensorc.dialects.sizes import size_key
from tensorc.ir.operation import Op, Size, Value

Equalities = Iterator[tuple[Hashable, Hashable]]


def push_constant_key(ordinal: int) -> Hashable:
    return "push constant", ordinal


def size_classes(function: FunctionLike) -> dict[Hashable, Hashable]:
    """For each size, the number that it must be, or else one of the sizes that it must equal, the same for them all.

    A size goes by `(argument, axis)`, by the argument where that is itself the size, or by `push_constant_key`.
    """
    equals: dict[Hashable, list[Hashable]] = {}
    for found in (_storage_equalities(function), *map(_equalities, reachable_ops(function))):
        for left, right in found:
            equals.setdefault(left, []).append(right)
            equals.setdefault(right, []).append(left)
    classes: dict[Hashable, Hashable] = {}
    starts: list[list[Hashable]] = [[size for size in equals if isinstance(size, int)], *([size] for size in equals)]
    for roots in starts:
        pending = [root for root in roots if root not in classes]
        classes.update((root, root) for root in pending)
        for known in pending:
            for size in equals[known]:
                if size not in classes:
                    classes[size] = classes[known]
                    pending.append(size)
    return classes


def _storage_equalities(function: FunctionLike) -> Equalities:
    """Storage of the result's own shape is sure to be large enough."""
    for position, result in stored_results(function).items():
        for op in function.find(ReturnLike):
            yield from _holds(function.body.arguments[position], op.values[result])


def _holds(storage: Value, value: Value) -> Equalities:
    if contents_of(storage, value.type).type.rank == value.type.rank:
        yield from (((storage, axis), size_key((value, axis))) for axis in range(value.type.rank))


def _equalities(op: Op) -> Equalities:
    if isinstance(op, linalg.StructuredOp):
        for loop in range(op.num_loops):
            first, *others = map(size_key, op.loop_axes(loop))
            yield from ((first, other) for other in others)
    elif isinstance(op, CompositeOp):
        yield from ((size_key(left), size_key(right)) for left, right in op.equal_axes())
    elif isinstance(op, (tensor.CastOp, memref.CastOp, memref.CopyOp, ElementwiseOp)):
        shaped = [value for value in (*op.operands, *op.results) if value.type.rank]
        for other in shaped[1:]:
            yield from _same_shape(shaped[0], other)
    elif isinstance(op, tensor.ConcatOp):
        for other in op.operands[1:]:
            yield from (pair for axis, pair in enumerate(_same_shape(op.operands[0], other)) if axis != op.axis)
    elif isinstance(op, (CallLike, TiedCallLike)):
        yield from _call_equalities(op)
    elif isinstance(op, SliceLike):
        yield from _slice_equalities(op)
    else:
        yield from _interface_equalities(op)


def _call_equalities(op: CallLike | TiedCallLike) -> Equalities:
    if isinstance(op, (CallLike, dispatch.DispatchOp)):
        parameters = [] if op.function.is_declaration else op.function.body.arguments
    else:
        parameters = op.body.arguments if isinstance(op, DispatchWorkgroupsOp) else []
    for passed, taken in zip(op.arguments, parameters, strict=False):
        if passed.type.rank == taken.type.rank:
            yield from _same_shape(passed, taken)
    if isinstance(op, TiedCallLike):
        axes = [(value, axis) for value in op.arguments for axis in value.type.dynamic_axes]
        yield from zip(map(size_key, axes), map(size_key, op.argument_sizes), strict=True)


def _slice_equalities(op: SliceLike) -> Equalities:
    if isinstance(op, dispatch_tensor.DispatchAccessOp):
        yield from _has_sizes(op.binding, op.whole_sizes)
    if isinstance(op, (tensor.InsertSliceOp, tensor.ParallelInsertSliceOp, dispatch_tensor.DispatchStoreOp)):
        yield from _has_sizes(op.operands[0], [op.sizes[axis] for axis in op.kept_axes])


def _interface_equalities(op: Op) -> Equalities:
    if isinstance(op, hal.TensorImportOp):
        yield from ((size_key((op.output, axis)), (op.source, axis)) for axis in range(op.output.type.rank))
    elif isinstance(op, ConstantLoadOp):
        yield op.output, push_constant_key(op.ordinal)
    elif isinstance(op, (arith.IndexCastOp, arith.IndexCastUIOp)) and not op.output.type.rank:
        yield size_key(op.operand), size_key(op.output)
    elif isinstance(op, cf.AssertOp):
        test = op.condition.defined_by(arith.CmpIOp)
        if test and test.predicate == "eq":
            yield size_key(test.lhs), size_key(test.rhs)


def _has_sizes(value: Value, sizes: Sequence[Size]) -> Equalities:
    return ((size_key((value, axis)), size_key(size)) for axis, size in enumerate(sizes))


def _same_shape(left: Value, right: Value) -> Equalities:
    if left.type is hal.BUFFER_VIEW:
        ranks = [user.output.type.rank for user in right.users if isinstance(user, hal.TensorImportOp)]
        yield from (((left, axis), (right, axis)) for axis in range(max(ranks, default=0)))
    yield from ((size_key((left, axis)), size_key((right, axis))) for axis in range(left.type.rank))
