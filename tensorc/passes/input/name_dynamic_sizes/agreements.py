"""Lists the sizes that an op takes to be equal, where its types don't show that they are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensorc.dialects import memref, tensor
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp, DispatchStoreOp, LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.shaped import ExpandLike
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC

Term = Size | tuple[Value, int]
"""An index, or the size of one axis of a value."""


class Agreement(NamedTuple):
    """The product of `factors` plus the sum of `addends` must equal `expected`."""

    expected: Term
    factors: Sequence[Term]
    message: str
    addends: Sequence[Term] = ()


def agreements_of(op: Op) -> Iterator[Agreement]:
    if isinstance(op, StructuredOp):
        yield from _loop_agreements(op)
    elif isinstance(op, (tensor.CastOp, memref.CastOp, LoadFromBufferOp)):
        yield from _static_agreements(op)
    elif isinstance(op, (memref.CopyOp, StoreToBufferOp)):
        source, dest = op.operands
        for axis in range(source.type.rank):
            yield Agreement((dest, axis), [(source, axis)], f"source and destination differ in size on axis {axis}")
    elif isinstance(op, ExpandLike):
        yield from _expansion_agreements(op)
    elif isinstance(op, tensor.PadOp):
        for axis, static in enumerate(op.output.type.shape):
            if static != DYNAMIC:
                message = f"gives axis {axis} another size than {op.output.type} has"
                yield Agreement(static, [(op.source, axis)], message, [op.low[axis], op.high[axis]])
    if isinstance(op, DispatchAccessOp) and (subspan := op.binding.defined_by(SubspanOp)):
        for axis, (size, actual) in enumerate(zip(op.whole_sizes, subspan.sizes, strict=True)):
            yield Agreement(actual, [size], f"names a size that axis {axis} of its binding doesn't have")
    if isinstance(op, (tensor.InsertSliceLike, DispatchStoreOp)):
        for axis, kept in enumerate(op.kept_axes):
            message = f"writes a tensor whose size on axis {axis} differs from the slice's"
            yield Agreement(op.sizes[kept], [(op.operands[0], axis)], message)


def _loop_agreements(op: StructuredOp) -> Iterator[Agreement]:
    if all(value.type.is_static for value in op.operands):
        return
    first: dict[int, tuple[int, int]] = {}
    for position, (value, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        for axis, loop in enumerate(map.positions):
            if loop is not None and first.setdefault(loop, (position, axis)) != (position, axis):
                other, other_axis = first[loop]
                message = (
                    f"operands disagree: axis {other_axis} of operand #{other} and axis {axis} of operand #{position}"
                    " must have the same size"
                )
                yield Agreement((op.operands[other], other_axis), [(value, axis)], message)


def _static_agreements(op: Op) -> Iterator[Agreement]:
    (source,), type = op.operands, op.result.type
    for axis in source.type.dynamic_axes:
        if type.shape[axis] != DYNAMIC:
            yield Agreement(type.shape[axis], [(source, axis)], f"needs the size {type.shape[axis]} on axis {axis}")


def _expansion_agreements(op: ExpandLike) -> Iterator[Agreement]:
    sizes = op.sizes
    for axis, static in enumerate(op.output.type.shape):
        if static != DYNAMIC:
            yield Agreement(static, [sizes[axis]], f"needs the size {static} on axis {axis}")
    for axis, group in enumerate(op.groups):
        message = f"splits axis {axis} into sizes whose product differs from its size"
        yield Agreement((op.source, axis), [sizes[member] for member in group], message)
