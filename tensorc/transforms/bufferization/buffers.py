"""Builds allocations, copies and frees."""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.dialects import arith, memref
from tensorc.dialects.sizes import DimLike, shape_key, size_key, size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Value
from tensorc.transforms.bufferization.plan import contiguous_type, is_contiguous


def allocate_like(builder: Builder, buffer: Value) -> Value:
    sizes = arith.index_values(builder, [size_of(builder, buffer, axis) for axis in buffer.type.dynamic_axes])
    return builder.insert(memref.AllocOp.create([sizes, []], [contiguous_type(buffer.type)])).output


def allocation_of(buffer: Value) -> Value:
    """The buffer that `buffer` is a view of, through any number of views."""
    while view := buffer.defined_by(memref.ViewLike):
        buffer = view.operands[0]
    return buffer


def is_contiguous_view(buffer: Value) -> bool:
    """Also true of the first rows of a contiguous buffer, which a type with dynamic strides can't show."""
    while not is_contiguous(memref.memref_type(buffer)):
        view = buffer.defining_op
        if not (
            isinstance(view, memref.ExpandShapeOp) or (isinstance(view, memref.SubViewOp) and _takes_first_rows(view))
        ):
            return False
        buffer = view.source
    return True


def _takes_first_rows(view: memref.SubViewOp) -> bool:
    has_whole_rows = tuple(map(size_key, view.sizes[1:])) == shape_key(view.source)[1:]
    return has_whole_rows and view.slice.starts_at_origin and view.slice.has_unit_strides


def accessors(buffer: Value) -> Iterator[Op]:
    """The ops that use the buffer or a view of it, other than to make views and to ask for sizes."""
    pending = [buffer]
    while pending:
        for user in pending.pop().users:
            if isinstance(user, memref.ViewLike):
                pending.append(user.results[0])
            elif not isinstance(user, DimLike):
                yield user


def last_of(ops: Iterator[Op], buffer: Value) -> Op | None:
    """The last op in the buffer's block that is or holds one of `ops`."""
    last = buffer.defining_op
    for op in ops:
        holder = buffer.block.ancestor_of(op)
        if holder is not None and (last is None or last.is_before(holder)):
            last = holder
    return last


def free_after_last_use(buffer: Value) -> None:
    last, builder = last_of(accessors(buffer), buffer), Builder(location=buffer.location)
    (builder.after(last) if last else builder.at_start(buffer.block)).insert(memref.DeallocOp(buffer))


def free_unless_yielded(buffer: Value, block: Block) -> None:
    """Frees a buffer on each path through `block` on which no branch passes it on."""
    users = [(user, holder) for user in accessors(buffer) if (holder := block.ancestor_of(user)) is not None]
    taker = next((holder for user, holder in users if user.is_terminator), None)
    if taker is not None:
        for region in taker.regions:
            free_unless_yielded(buffer, region.block)
        return
    holders, builder = {holder for _, holder in users}, Builder(location=buffer.location)
    last = next((op for op in reversed(list(block)) if op in holders), None)
    (builder.after(last) if last else builder.at_start(block)).insert(memref.DeallocOp(buffer))
