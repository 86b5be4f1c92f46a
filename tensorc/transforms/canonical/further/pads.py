"""Merges `tensor.pad` with other pads, fills and casts."""

from __future__ import annotations

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import affine, tensor
from tensorc.dialects.arith import as_size, index_values
from tensorc.dialects.linalg import FillOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, discard_if_invalid, knows_all_of


def can_crop(op: tensor.PadOp) -> bool:
    return any(bounds_of(amount)[0] < 0 for amount in (*op.low, *op.high))


def filled_like(rewriter: Rewriter, value: Value, like: Value) -> Value:
    return cast(rewriter, rewriter.emit(FillOp(value, tensor.empty_like(rewriter, like))), like.type)


def _pads_with(op: tensor.PadOp, value: Value) -> bool:
    return not op.nofold and op.padding_value is value


@pattern
def pad_by_nothing(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(x, 0, 0) -> cast(x)"""
    if op.nofold or any(as_size(amount) != 0 for amount in (*op.low, *op.high)):
        return Declined("the op may add something, or is marked nofold")
    rewriter.replace(op, cast(rewriter, op.source, op.output.type))
    return None


@pattern
def pad_of_pad(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(pad(x, a), b) -> pad(x, a + b), for one value"""
    inner, value = op.source.defined_by(tensor.PadOp), op.padding_value
    if inner is None or value is None or op.nofold or not _pads_with(inner, value):
        return Declined("the source is not a pad with the same value")
    if can_crop(inner):
        return Declined("the inner pad may crop what the outer one would bring back")
    sides = ((op.low, inner.low), (op.high, inner.high))
    low, high = ([affine.add(rewriter, *pair) for pair in zip(*side, strict=True)] for side in sides)
    merged = rewriter.emit(tensor.PadOp(inner.source, low, high, value))
    rewriter.replace(op, cast(rewriter, merged, op.output.type))
    return None


@pattern
def pad_of_fill(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(fill(v), v) -> fill(v)"""
    fill = op.source.defined_by(FillOp)
    if fill is None or not _pads_with(op, fill.value):
        return Declined("the source is not filled with the padding")
    rewriter.replace(op, filled_like(rewriter, fill.value, op.output))
    return None


@pattern
def insert_pad_into_fill(op: tensor.InsertSliceOp, rewriter: Rewriter) -> Declined | None:
    """insert_slice(pad(x, v), fill(v)) -> insert_slice(x, fill(v))"""
    pad, fill = op.source.defined_by(tensor.PadOp), op.dest.defined_by(FillOp)
    if pad is None or fill is None or not _pads_with(pad, fill.value) or op.drops_axes or can_crop(pad):
        return Declined("the op doesn't insert a padded tensor into a fill with the same value")
    starts = zip(op.offsets, pad.low, op.strides, strict=True)
    offsets = [affine.add(rewriter, offset, affine.multiply(rewriter, low, stride)) for offset, low, stride in starts]
    slice = Slice.of(offsets, sizes_of(rewriter, pad.source), op.strides)
    if slice.range_fault(op.dest.type):
        # As operands, offsets that are out of range stay an error of the run and not of the IR.
        slice = slice._replace(offsets=tuple(index_values(rewriter, offsets)))
    source = cast(rewriter, pad.source, pad.source.type.with_shape(slice.shape))
    rewriter.replace(op, tensor.InsertSliceOp(source, op.dest, slice))
    return None


@pattern
def cast_of_pad(op: tensor.CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(pad(x)) -> pad(x) of the cast's type, where the cast asserts sizes."""
    pad = op.source.defined_by(tensor.PadOp)
    if pad is None or not (op.source.has_one_use and pad.is_pure and knows_all_of(op.output.type, op.source.type)):
        return Declined("the op doesn't sharpen a pad that has no other use")
    new = pad.clone()
    new.output.type = op.output.type
    if declined := discard_if_invalid(new):
        return declined
    rewriter.replace(op, new)
    return None


PATTERNS = [pad_by_nothing, pad_of_pad, pad_of_fill, insert_pad_into_fill, cast_of_pad]
