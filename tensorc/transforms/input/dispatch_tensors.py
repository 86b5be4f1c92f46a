"""Replaces the loads and stores of a dispatch tensor by ops on a tensor or a buffer that holds its contents."""

from __future__ import annotations

from tensorc.dialects import memref, tensor
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp, DispatchStoreOp, LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.iree.executable import DispatchTieShapeOp
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import require_equal


def _accesses(binding: Value) -> list[DispatchAccessOp]:
    while ties := [op for op in binding.users if isinstance(op, DispatchTieShapeOp)]:
        for op in ties:
            op.output.replace_uses_with(binding)
            op.erase()
    for user in binding.users:
        if not isinstance(user, DispatchAccessOp):
            raise user.error("uses a dispatch tensor, which only loads and stores may")
    return [user for user in binding.users if isinstance(user, DispatchAccessOp)]


def _check_sizes(rewriter: Rewriter, op: DispatchAccessOp, whole: Value) -> None:
    for axis, size in zip(whole.type.dynamic_axes, op.binding_sizes, strict=True):
        message = f"'{op.name}' op names a size that axis {axis} of its argument doesn't have"
        require_equal(rewriter, size_of(rewriter, whole, axis), size, message)


def access_buffer(binding: Value, buffer: Value) -> None:
    rewriter = Rewriter()
    for op in _accesses(binding):
        _check_sizes(rewriter.before(op), op, buffer)
        view = rewriter.insert(memref.SubViewOp(buffer, op.slice, op.part_type.shape)).output
        is_store = isinstance(op, DispatchStoreOp)
        rewriter.replace(op, StoreToBufferOp(op.operands[0], view) if is_store else LoadFromBufferOp(view))


def buffer_with(builder: Builder, contents: Value) -> Value:
    buffer = builder.insert(memref.AllocOp(sizes_of(builder, contents), contents.type.element)).output
    builder.insert(StoreToBufferOp(contents, buffer))
    return buffer


def access_tensor(builder: Builder, binding: Value, contents: Value, end: Op) -> Value:
    """The contents just before `end`. `builder` stands ahead of all the accesses, in the block of `end`."""
    accesses, rewriter = _accesses(binding), Rewriter()
    if any(isinstance(op, DispatchStoreOp) for op in accesses):
        if any(op.parent is not end.parent for op in accesses):
            access_buffer(binding, buffer := buffer_with(builder, contents))
            return tensor.cast(rewriter.before(end), rewriter.insert(LoadFromBufferOp(buffer)).output, contents.type)
        accesses.sort(key=lambda op: op.order)
    for op in accesses:
        _check_sizes(rewriter.before(op), op, contents)
        if isinstance(op, DispatchStoreOp):
            contents = rewriter.insert(tensor.InsertSliceOp(op.value, contents, op.slice)).output
            rewriter.erase(op)
        else:
            rewriter.replace(op, tensor.ExtractSliceOp(contents, op.slice, op.part_type.shape))
    return contents
