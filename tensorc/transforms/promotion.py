"""Has a structured op on views of memory work on small buffers of its own."""

from __future__ import annotations

from collections.abc import Collection

from tensorc.dialects import memref
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size
from tensorc.ir.types import MemRefType
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.padding import stated_bound


def promote(
    op: Op,
    operands: Collection[int] = (),
    *,
    on_stack: bool = False,
    space: str | None = None,
    alignment: int | None = None,
) -> StructuredOp | Declined:
    """Copies those of the operands that are subviews, by default of all, to buffers, and the inits back afterwards.

    A buffer has the largest sizes that its view can have, and the op works on the part that is in use.
    """
    if not isinstance(op, StructuredOp) or op.is_on_tensors:
        return Declined("expected a structured op on memrefs")
    if not set(operands) <= set(range(len(op.operands))):
        return Declined(f"the operands to promote are {sorted(operands)}, but the op has {len(op.operands)}")
    if alignment is not None and (alignment < 1 or alignment & (alignment - 1)):
        return Declined(f"the alignment {alignment} is not a power of 2")
    wanted = sorted(set(operands)) or range(len(op.operands))
    promoted = [index for index in wanted if op.operands[index].defined_by(memref.SubViewOp)]
    if not promoted:
        return Declined("none of the operands to promote is a 'memref.subview'")
    before, after = Builder().before(op), Builder().after(op)
    for index in promoted:
        view = op.operands[index]
        sizes = sizes_of(before, view)
        alloc = (memref.AllocaOp if on_stack else memref.AllocOp)(list(map(_largest, sizes)), view.type.element)
        alloc.output.type, alloc.alignment = (
            MemRefType(alloc.output.type.shape, view.type.element, None, space),
            alignment,
        )
        local = before.emit(memref.SubViewOp(before.insert(alloc).output, Slice.whole(sizes)))
        before.insert(CopyOp.of([view], local))
        op.set_operand(index, local)
        if index >= op.num_inputs:
            after.insert(CopyOp.of([local], view))
        if not on_stack:
            after.insert(memref.DeallocOp(alloc.output))
    return op


def _largest(size: Size) -> Size:
    bound = stated_bound(size)
    return size if bound is None else bound
