from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from tensorc.dialects import arith, bufferization, memref, tensor
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, MemRefType, TensorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import update_if
from tensorc.transforms.input.assertions import all_of, any_of, compare, require_equal
from tensorc.transforms.input.casts import checked_cast

_UNRANKED = Declined("a type has no rank")


def _is_ranked(op: Op) -> bool:
    return all(value.type.is_ranked for value in (*op.operands, *op.results))


@pattern
def lower_alloc_tensor(op: bufferization.AllocTensorOp, rewriter: Rewriter) -> None:
    """alloc_tensor -> tensor.empty, or the tensor that it copies"""
    rewriter.replace(op, op.copy or tensor.EmptyOp.create([op.dynamic_sizes], op.result_types))


@pattern
def drop_dealloc_tensor(op: bufferization.DeallocTensorOp, rewriter: Rewriter) -> None:
    rewriter.erase(op)


@pattern
def lower_copy(op: bufferization.CopyingOp, rewriter: Rewriter) -> Declined | None:
    """to_tensor -> load_from_buffer; to_buffer and clone -> a new buffer, and a write to it"""
    if not _is_ranked(op):
        return _UNRANKED
    source, type = op.source, op.output.type
    if not isinstance(type, MemRefType):
        rewriter.replace(op, LoadFromBufferOp.create([source], [type]))
        return None
    if (allocated := memref.type_to_allocate(type)) is None:
        raise op.error(f"can't choose the strides of a new {type}")
    sizes = arith.index_values(rewriter, [size_of(rewriter, source, axis) for axis in type.dynamic_axes])
    buffer = rewriter.insert(memref.AllocOp.create([sizes, []], [allocated])).output
    rewriter.insert((StoreToBufferOp if isinstance(source.type, TensorType) else memref.CopyOp)(source, buffer))
    rewriter.replace(op, checked_cast(rewriter, buffer, type, ""))
    return None


@pattern
def lower_materialize(op: bufferization.MaterializeOp, rewriter: Rewriter) -> Declined | None:
    """materialize_in_destination -> store_to_buffer, or the source where the destination is a tensor"""
    if not _is_ranked(op):
        return _UNRANKED
    if not op.results:
        rewriter.replace(op, StoreToBufferOp(op.source, op.dest))
        return None
    for axis, sizes in enumerate(zip(sizes_of(rewriter, op.source), sizes_of(rewriter, op.dest), strict=True)):
        require_equal(rewriter, *sizes, f"'{op.name}' op has tensors of different sizes on axis {axis}")
    rewriter.replace(op, tensor.cast(rewriter, op.source, op.dest.type))
    return None


@pattern
def lower_dealloc(op: bufferization.DeallocOp, rewriter: Rewriter) -> Declined | None:
    """Tells buffers apart by their addresses. Of several views of one, the first whose condition holds frees it."""
    if not _is_ranked(op):
        return _UNRANKED
    b = rewriter
    addresses, retained = (
        [b.insert(memref.ExtractAlignedPointerOp(buffer)).output for buffer in group]
        for group in (op.buffers, op.retained)
    )
    owners = list(zip(addresses, op.conditions, strict=True))

    def is_owned(address: Value, among: Sequence[tuple[Value, Value]]) -> Value:
        return any_of(b, [all_of(b, [condition, compare(b, "eq", address, other)]) for other, condition in among])

    for position, (buffer, (address, condition)) in enumerate(zip(op.buffers, owners, strict=True)):
        is_first = b.emit(arith.XOrIOp(is_owned(address, owners[:position]), arith.constant(b, True, I1)))
        frees = all_of(b, [condition, is_first, *(compare(b, "ne", address, other) for other in retained)])
        update_if(b, frees, [], partial(_free, b, buffer))
    rewriter.replace(op, [is_owned(address, owners) for address in retained])
    return None


def _free(builder: Builder, buffer: Value) -> list[Value]:
    return builder.insert(memref.DeallocOp(buffer)).results


@dataclass(frozen=True)
class LowerBufferizationOps(Pass, name="lower-bufferization-ops", anchor=Op):
    """Rewrites the ops of the bufferization dialect as allocations, loads from buffers and stores to them."""

    def run(self, op: Op) -> None:
        apply_once(op, [lower_alloc_tensor, drop_dealloc_tensor, lower_copy, lower_materialize, lower_dealloc])
