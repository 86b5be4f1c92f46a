"""Reorders the axes of tensors in place. A generic takes any order in its maps, so nothing is transposed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, FillOp, GenericOp, build_generic
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import TensorDimOp, sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType, Type
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter

T = TypeVar("T")
Order = Sequence[int]
"""For each new axis, the old one."""

_KEEP_AXES = (tensor.PadOp, tensor.ExtractSliceOp, tensor.InsertSliceOp, tensor.CastOp)


def _permuted(items: Sequence[T], order: Order) -> list[T]:
    return [items[axis] for axis in order]


def _permuted_type(type: Type, order: Order) -> Type:
    return type.with_shape(_permuted(type.shape, order))


def is_made_for_each_use(value: Value) -> bool:
    """Whether a user that wants another order gets a tensor of its own, at no cost when the program runs."""
    return isinstance(value.defining_op, (tensor.EmptyOp, FillOp, arith.ConstantOp))


def _ties(op: Op | None) -> list[list[Value]]:
    """The sets of an op's operands and results that must have their axes in one order."""
    if isinstance(op, GenericOp):
        return [list(pair) for pair in zip(op.inits, op.results, strict=False)]
    if isinstance(op, _KEEP_AXES):
        tensors = [value for value in (*op.operands, *op.results) if isinstance(value.type, TensorType)]
        return [tensors] if len({value.type.rank for value in tensors}) == 1 else []
    return []


def tied_values(value: Value) -> list[Value]:
    ties = (tie for op in (value.defining_op, *value.users) for tie in _ties(op))
    return [other for tie in ties if value in tie for other in tie if not is_made_for_each_use(other)]


def layout_class(value: Value) -> list[Value]:
    """All the tensors whose axes are in the order of this one's, whatever that is."""
    members, pending = {value: None}, [value]
    while pending:
        for other in tied_values(pending.pop()):
            if other not in members:
                members[other] = None
                pending.append(other)
    return list(members)


def why_order_is_fixed(members: Sequence[Value]) -> Declined | None:
    for value in members:
        if value.defining_op is None:
            return Declined("the tensor shares its layout with an argument")
        for op in (value.defining_op, *value.users):
            if not _takes_any_order(op):
                return Declined(f"the tensor shares its layout with one of a '{op.name}', which needs it as it is")
    return None


def _takes_any_order(op: Op) -> bool:
    if isinstance(op, TensorDimOp):
        return op.axis is not None
    if isinstance(op, tensor.PadOp):
        return op.padding_value is not None
    return isinstance(op, tensor.ExtractOp) or bool(_ties(op))


def transposed(builder: Builder, value: Value, order: Order) -> Value:
    """A new tensor with the elements of `value`, and its axes in this order."""
    empty = builder.insert(tensor.EmptyOp(_permuted(sizes_of(builder, value), order), value.type.element)).output
    if value.defined_by(tensor.EmptyOp):
        result = empty
    elif fill := value.defined_by(FillOp):
        result = builder.insert(FillOp(fill.value, empty)).result
    else:
        rank = value.type.rank
        maps = [AffineMap.projection(rank, order).inverse(), AffineMap.identity(rank)]
        result = build_generic(builder, [value], [empty], maps, [PARALLEL] * rank, lambda x, _: [x]).result
    return tensor.cast(builder, result, _permuted_type(value.type, order))


def permute_operand(op: GenericOp, position: int, order: Order) -> None:
    """Adapts the op to an operand that has its axes in a new order."""
    map = AffineMap(op.num_loops, _permuted(op.maps[position].results, order))
    op.maps = (*op.maps[:position], map, *op.maps[position + 1 :])


def permute_class(members: Sequence[Value], order: Order) -> None:
    rewriter, inside = Rewriter(), set(members)
    ops = list(dict.fromkeys(op for value in members for op in (value.defining_op, *value.users) if op))
    # Sizes are traced through these ops, so the new operands come before any op changes.
    remade = [
        (op, position, transposed(rewriter.before(op), value, order))
        for op in ops
        for position, value in enumerate(op.operands)
        if is_made_for_each_use(value) and _is_tied(op, position, inside)
    ]
    replaced = [op.operands[position].defining_op for op, position, _ in remade]
    for op, position, value in remade:
        op.set_operand(position, value)
        inside.add(value)
    for op in dict.fromkeys((*ops, *(user for value in members for user in value.users))):
        _adapt(op, inside, order, rewriter.before(op))
    for value in members:
        value.type = _permuted_type(value.type, order)
    rewriter.erase_if_dead(*replaced)


def _is_tied(op: Op, position: int, members: set[Value]) -> bool:
    if isinstance(op, GenericOp):
        return position >= op.num_inputs and op.results[position - op.num_inputs] in members
    return isinstance(op.operands[position].type, TensorType)


def _adapt(op: Op, members: set[Value], order: Order, builder: Builder) -> None:
    if isinstance(op, GenericOp):
        for position, value in enumerate(op.operands):
            if value in members:
                permute_operand(op, position, order)
    elif isinstance(op, tensor.PadOp):
        op.low, op.high = _permuted(op.low, order), _permuted(op.high, order)
    elif isinstance(op, (tensor.ExtractSliceOp, tensor.InsertSliceOp)):
        op.offsets, op.sizes, op.strides = Slice.of(*(_permuted(part, order) for part in op.slice))
    elif isinstance(op, tensor.ExtractOp):
        op.indices = _permuted(op.indices, order)
    elif isinstance(op, TensorDimOp) and op.axis is not None:
        op.index = arith.index_value(builder, order.index(op.axis))
