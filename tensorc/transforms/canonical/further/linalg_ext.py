"""Simplifies the ops of `iree_linalg_ext`."""

from __future__ import annotations

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.linalg_ext import AttentionLike, GatherOp, Im2colOp, MapLoadOp, MapStoreOp, SortOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Size
from tensorc.ir.types import DYNAMIC, INDEX
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, replace_with_sharper
from tensorc.transforms.canonical.further.pads import can_crop
from tensorc.transforms.canonical.linalg import absorb_casts, with_operands
from tensorc.transforms.reshapes.axes import drop_axes, restore_axes


@pattern
def gather_of_one_slice(op: GatherOp, rewriter: Rewriter) -> Declined | None:
    """gather(x, one position) -> extract_slice(x)"""
    indices, whole, batch = op.indices.type, op.whole.type, op.batch_rank
    coordinates = indices.shape[-1] if op.has_coordinate_axis else 1
    if op.mask or not op.results or set(indices.shape[:batch]) - {1} or coordinates != len(op.indexed_axes):
        return Declined("the op doesn't take exactly one slice of a tensor")
    offsets: list[Size] = [0] * whole.rank
    for coordinate, axis in enumerate(op.indexed_axes):
        place = arith.index_values(rewriter, [*[0] * batch, coordinate][: indices.rank])
        index = rewriter.emit(tensor.ExtractOp(op.indices, place))
        offsets[axis] = index if index.type is INDEX else rewriter.emit(arith.IndexCastOp(index, INDEX))
    sizes = [*[1] * (whole.rank - op.slice_rank), *sizes_of(rewriter, op.init)[batch:]]
    part = rewriter.emit(tensor.ExtractSliceOp(op.whole, Slice.of(offsets, sizes)))
    surplus = whole.rank - op.init.type.rank
    part = drop_axes(rewriter, part, range(surplus)) if surplus > 0 else restore_axes(rewriter, part, range(-surplus))
    rewriter.replace(op, cast(rewriter, part, op.init.type))
    return None


@pattern
def identity_map_to_copy(op: MapLoadOp | MapStoreOp, rewriter: Rewriter) -> Declined | None:
    """A `map_load` or `map_store` that leaves each element in its place is a copy."""
    *position, last = op.body.terminator.operands
    is_whole = op.input.type is op.init.type and op.init.type.is_static and op.is_pure
    if not is_whole or position != op.body.arguments or (isinstance(op, MapStoreOp) and not arith.constant_int(last)):
        return Declined("an element may move or be left out")
    rewriter.replace(op, CopyOp.of([op.input], op.init))
    return None


@pattern
def drop_unused_sorted(op: SortOp, rewriter: Rewriter) -> Declined | None:
    """Stops sorting a tensor whose result is unused, and that the comparison doesn't look at."""
    pairs = [op.body.arguments[2 * index : 2 * index + 2] for index in range(len(op.results))]
    kept = [result.index for result in op.results if any(value.is_used for value in (result, *pairs[result.index]))]
    if len(kept) in (0, len(op.results)):
        return Declined("every tensor is compared or used")
    for argument in (argument for index, pair in enumerate(pairs) if index not in kept for argument in pair):
        op.body.erase_argument(argument)
    sources, dests = ([group[index] for index in kept if group] for group in (op.sources, op.dests))
    new = op.create([sources, dests], [dest.type for dest in dests], [op.regions[0].take()], **op.properties)
    new.attributes.update(op.attributes)
    for index, result in zip(kept, rewriter.insert(new).results, strict=True):
        rewriter.replace_uses(op.results[index], result)
    rewriter.erase(op)
    return None


@pattern
def absorb_composite_casts(op: CompositeOp, rewriter: Rewriter) -> Declined | None:
    """op(cast(x), cast(init)) -> cast(op(x, init))"""
    return absorb_casts(op, rewriter)


@pattern
def share_attention_sizes(op: AttentionLike, rewriter: Rewriter) -> Declined | None:
    """Casts each operand to the sizes that the others show."""
    labelled = [list(zip(labels, value.type.shape, strict=True)) for value, labels in op.axis_labels()]
    known = {label: size for axes in labelled for label, size in axes if size != DYNAMIC}
    shapes = [tuple(known.get(label, size) for label, size in axes) for axes in labelled]
    if not op.results or shapes == [value.type.shape for value in op.operands]:
        return Declined("no operand knows a size that another lacks")
    pairs = zip(op.operands, shapes, strict=True)
    operands = [cast(rewriter, value, value.type.with_shape(shape)) if shape else value for value, shape in pairs]
    replace_with_sharper(rewriter, op, with_operands(op, operands))
    return None


def _why_pad_stays(pad: tensor.PadOp, op: Im2colOp, *, may_crop: bool) -> Declined | None:
    value, own = pad.padding_value, op.pad_value
    if value is None or pad.nofold or not (own is None or value is own):
        return Declined("the pad is marked nofold, or its value is not the op's own")
    if not may_crop and can_crop(pad):
        return Declined("the pad may crop")
    return None


def _added(rewriter: Rewriter, amounts: list[Size], more: list[Size]) -> list[Size]:
    return [affine.add(rewriter, *pair) for pair in zip(amounts, more, strict=True)] if amounts else more


@pattern
def im2col_of_pad(op: Im2colOp, rewriter: Rewriter) -> Declined | None:
    """im2col(pad(x)) -> im2col(x) with input padding"""
    pad = op.input.defined_by(tensor.PadOp)
    if pad is None:
        return Declined("the input is not a pad")
    if declined := _why_pad_stays(pad, op, may_crop=op.pad_value is None):
        return declined
    op.input_pad_low = _added(rewriter, op.input_pad_low, pad.low)
    op.input_pad_high = _added(rewriter, op.input_pad_high, pad.high)
    op.pad_value = pad.padding_value
    rewriter.set_operand(op, 0, pad.source)
    return None


@pattern
def pad_of_im2col(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(im2col(x)) -> im2col(x) with output padding"""
    source = op.source.defined_by(Im2colOp)
    if source is None or not op.source.has_one_use or any(map(arith.as_size, op.low)):
        return Declined("the op doesn't just lengthen the result of an im2col that nothing else uses")
    if declined := _why_pad_stays(op, source, may_crop=False):
        return declined
    empty = cast(rewriter, tensor.empty_like(rewriter, op.output), op.output.type)
    new = with_operands(source, [source.input, empty, *source.operands[2:]])
    new.output_pad_low = source.output_pad_low or [0] * len(op.low)
    new.output_pad_high = _added(rewriter, source.output_pad_high, op.high)
    new.pad_value = op.padding_value
    rewriter.replace(op, new)
    return None


PATTERNS = [
    gather_of_one_slice,
    identity_map_to_copy,
    drop_unused_sorted,
    absorb_composite_casts,
    share_attention_sizes,
    im2col_of_pad,
    pad_of_im2col,
]
