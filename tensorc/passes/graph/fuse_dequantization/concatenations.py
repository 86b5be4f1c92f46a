"""Has the producers of a concatenation's parts write its padding, so that it isn't copied for that."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from tensorc.analysis.concatenations import inserts_into_empty
from tensorc.dialects import affine, tensor
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.quantization.tracing import NARROW_BITS
from tensorc.transforms.reshapes.slices import covers_axis


@pattern
def pad_each_part(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(concat(a, b)) -> concat(pad(a), pad(b))"""
    inserts, padding = inserts_into_empty(op.source), op.padding_value
    # A convolution of wider elements reads them in place, and pads its own tiles.
    if not inserts or padding is None or op.source.type.width != NARROW_BITS:
        return Declined("it doesn't pad a concatenation of 8-bit elements with one value")
    if not all(each.output.has_one_use for each in inserts):
        return Declined("the concatenation is needed without padding too")
    axis = _joined_axis(inserts)
    if axis is None or (op.low[axis], op.high[axis]) != (0, 0):
        return Declined("the parts don't fill the tensor along one axis that has no padding")
    spans = zip(op.low, sizes_of(rewriter, op.source), op.high, strict=True)
    joined = rewriter.emit(tensor.EmptyOp([affine.add(rewriter, *span) for span in spans], padding.type))
    for each in inserts:
        part = rewriter.emit(tensor.PadOp(each.source, op.low, op.high, padding))
        offsets = [each.offsets[axis] if at == axis else 0 for at in range(part.type.rank)]
        place = Slice.of(offsets, sizes_of(rewriter, part))
        part = tensor.cast(rewriter, part, part.type.with_shape(place.shape))
        joined = rewriter.emit(tensor.InsertSliceOp(part, joined, place))
    rewriter.replace(op, tensor.cast(rewriter, joined, op.output.type))
    rewriter.erase_if_dead(inserts[-1])
    return None


def _joined_axis(inserts: Sequence[tensor.InsertSliceOp]) -> int | None:
    whole = inserts[-1].output
    cut = {at for each in inserts for at in range(whole.type.rank) if not covers_axis(each.slice, at, (whole, at))}
    if len(cut) != 1 or any(each.drops_axes for each in inserts):
        return None
    (axis,) = cut
    sizes = [each.source.type.shape[axis] for each in inserts]
    *starts, end = accumulate(sizes, initial=0)
    runs = [tuple(values[axis] for values in each.slice) for each in inserts]
    is_filled = runs == [(start, size, 1) for start, size in zip(starts, sizes, strict=True)]
    return axis if is_filled and end == whole.type.shape[axis] else None
