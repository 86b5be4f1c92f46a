from __future__ import annotations

from dataclasses import dataclass

from tensorc.convention.functions import is_read_only_subspan
from tensorc.dialects import affine, memref, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.dispatch_tensor import (
    READ_ONLY,
    READ_WRITE,
    DispatchLoadOp,
    DispatchStoreOp,
    DispatchTensorType,
    LoadFromBufferOp,
)
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.shaped import Slice, dynamic_values
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, I8, MemRefType, TensorType, row_major_strides
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.assertions import any_of, compare, require
from tensorc.transforms.input.bitcasts import bitcast_tensor
from tensorc.transforms.input.dispatch_tensors import access_tensor, buffer_with
from tensorc.transforms.input.pointwise import reshape


@dataclass(frozen=True)
class LowerPackedBindings(Pass, name="lower-packed-bindings", anchor=FunctionLike):
    """Binds bytes in place of the elements that IREE packs several to a byte, such as i4.

    They are unpacked once, ahead of any loop, and those that may be written are packed again as the function returns.
    """

    def run(self, function: FunctionLike) -> None:
        subspans = [op for op in function.find(SubspanOp) if op.is_used]
        packed = [op for op in subspans if op.elements_a_byte > 1]
        slots = {op.slot for op in packed}
        sharing = [op for op in subspans if op.slot in slots]
        for op in sharing:
            _hoist(function, op, op)
        for first, op in enumerate(sharing):
            for other in sharing[:first]:
                is_read = is_read_only_subspan(op) and is_read_only_subspan(other)
                if other.slot == op.slot and not is_read and (op in packed or other in packed):
                    _require_apart(op, other)
        for op in packed:
            _unpack(op, function.body.terminator)


def _hoist(function: FunctionLike, op: Op | None, subspan: SubspanOp) -> None:
    """Moves an op to the function's own block, with all that it needs."""
    if op is not None and op.parent is function.body:
        return
    if op is None or op.regions or not op.is_pure or (anchor := function.body.ancestor_of(op)) is None:
        raise subspan.error("shares a binding with packed elements, so its offset and sizes must be known at the start")
    for value in op.operands:
        if value.block is not function.body:
            _hoist(function, value.defining_op, subspan)
    op.move_before(anchor)


def _byte_count(builder: Builder, op: SubspanOp) -> Size:
    size = affine.multiply(builder, op.output.type.element_bytes, *op.sizes)
    return affine.ceil_divide(builder, size, op.elements_a_byte)


def _require_apart(op: SubspanOp, other: SubspanOp) -> None:
    """An unpacked copy wouldn't see what is written through the other subspan."""
    builder = Builder().after(other if op.is_before(other) else op)
    starts = [each.byte_offset or 0 for each in (op, other)]
    ends = [affine.add(builder, each.byte_offset or 0, _byte_count(builder, each)) for each in (op, other)]
    apart = any_of(builder, [compare(builder, "sle", ends[0], starts[1]), compare(builder, "sle", ends[1], starts[0])])
    require(builder, apart, f"'{op.name}' op overlaps another subspan, though one is packed and one is written")


def _unpack(op: SubspanOp, end: Op) -> None:
    builder, type, is_read = Builder().before(op), op.output.type, is_read_only_subspan(op)
    count, size = affine.multiply(builder, 1, *op.sizes), _byte_count(builder, op)
    byte_type = DispatchTensorType(READ_ONLY if is_read else READ_WRITE, TensorType([static_size(size)], I8))
    named, whole, used = dynamic_values([size]), Slice.whole([size]), Slice.whole([count])
    binding = builder.insert(SubspanOp([op.byte_offset, named], [byte_type], **op.properties)).output
    data = builder.insert(DispatchLoadOp(binding, named, whole)).output
    row = bitcast_tensor(builder, data, [affine.multiply(builder, size, op.elements_a_byte)], type.element)
    contents = reshape(builder, builder.insert(tensor.ExtractSliceOp(row, used)).output, op.sizes)
    contents = tensor.cast(builder, contents, TensorType(type.shape, type.element))
    if isinstance(type, MemRefType):
        buffer = buffer_with(builder, contents)
        op.output.replace_uses_with(_as_type(builder, op, buffer, type))
        contents = contents if is_read else builder.before(end).insert(LoadFromBufferOp(buffer)).output
    else:
        contents = access_tensor(builder, op.output, contents, end)
    if not is_read:
        # The last byte may have bits that belong to no element, and those stay.
        row = builder.before(end).emit(tensor.InsertSliceOp(reshape(builder, contents, [count]), row, used))
        builder.insert(DispatchStoreOp(bitcast_tensor(builder, row, [size], I8), binding, named, whole))
    op.erase()


def _as_type(builder: Builder, op: SubspanOp, buffer: Value, type: MemRefType) -> Value:
    strides = zip(type.strides, row_major_strides(type.shape), strict=True)
    if type.offset not in (0, DYNAMIC) or any(given not in (dense, DYNAMIC) for given, dense in strides):
        raise op.error(f"has packed elements with the layout {type.layout}, so it can be interpreted but not compiled")
    buffer.type = MemRefType(buffer.type.shape, type.element, None, type.space)
    return buffer if buffer.type is type else builder.insert(memref.CastOp(buffer, type)).output
