"""Makes subviews static, and takes casts into the ops that access memory."""

from __future__ import annotations

from tensorc.dialects import memref
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import knows_all_of, replace_with_sharper, static_slice, uncast


@pattern
def make_subview_static(op: memref.SubViewOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant operands and the source of a cast into the op."""
    source, slice = uncast(op.source), static_slice(op.slice)
    if source is op.source and slice == op.slice:
        return Declined("the op is as static as it can be")
    if slice.range_fault(source.type):
        return Declined("the slice is out of range, which must stay a run-time error")
    shape = [slice.shape[axis] for axis in op.kept_axes]
    if not knows_all_of(memref.subview_type(memref.memref_type(source), slice, shape), op.output.type):
        return Declined("the result would keep another unit axis, which has another stride")
    replace_with_sharper(rewriter, op, memref.SubViewOp(source, slice, shape))
    return None


@pattern
def access_through_cast(op: memref.LoadOp | memref.StoreOp, rewriter: Rewriter) -> Declined | None:
    """load(cast(x)) -> load(x), and likewise for a store."""
    position = 1 if isinstance(op, memref.StoreOp) else 0
    buffer = uncast(op.operands[position])
    if buffer is op.operands[position]:
        return Declined("the buffer is not a cast that forgets sizes")
    rewriter.set_operand(op, position, buffer)
    return None


PATTERNS = [make_subview_static, access_through_cast]
