"""Pads without a padded copy: as stores at an offset, or a tile at a time. What is left is a fill and a copy."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from tensorc.analysis.concatenations import unshared_inserts
from tensorc.analysis.integers.queries import upper_bound
from tensorc.analysis.structured import ASSUMED_EXTENT
from tensorc.dialects import affine, memref, tensor
from tensorc.dialects.iree.dispatch_tensor import DispatchLoadOp, DispatchStoreOp, LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.iree.lowering_config import VECTOR_LOOP, VECTOR_PARALLEL, tile_sizes
from tensorc.dialects.linalg import FillOp, build_copy
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import size_of, sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import Type
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.schedule import MASKED, register_schedule, set_schedule
from tensorc.transforms.tiling.sharing import waits_for_buffers

_ELEMENTS_THAT_REPAY_A_BORDER = 4096
_ELEMENTS_OF_A_TILE = 1 << 18


@pattern
def pad_to_fill_and_copy(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """pad(x) -> insert_slice(copy(x), fill(empty)). Around a large x, only the border is filled."""
    if op.padding_value is None:
        return Declined("the padding depends on the position")
    if MASKED in op.attributes:
        return Declined("its reader loads from its source under masks")
    interior = Slice.of(op.low, sizes_of(rewriter, op.source))
    filled = _room_for(op, rewriter)
    # A product's kernel takes in the fill and the copy, so that neither runs.
    is_fused = op.output.has_one_use and waits_for_buffers(op.output.users[0])
    fills_border = (_repays_a_border(interior.sizes) and not is_fused) or all(size == 0 for size in (*op.low, *op.high))
    filled = _fill_border(op, filled, interior, rewriter) if fills_border else _fill(op, filled, rewriter)
    copy = build_copy(rewriter, op.source, rewriter.insert(tensor.ExtractSliceOp(filled, interior)).output)
    padded = rewriter.insert(tensor.InsertSliceOp(_with_tile_of(op, copy).result, filled, interior)).output
    rewriter.replace(op, tensor.cast(rewriter, padded, op.output.type))
    return None


def fill_around_source(pad: tensor.PadOp, source: Value, rewriter: Rewriter) -> Value:
    """The pad's result, with no copy of a `source` that can be computed where it goes."""
    interior = Slice.of(pad.low, sizes_of(rewriter, pad.source))
    source = tensor.cast(rewriter, source, source.type.with_shape(interior.shape))
    placed = rewriter.insert(tensor.InsertSliceOp(source, _room_for(pad, rewriter), interior)).output
    return tensor.cast(rewriter, _fill_border(pad, placed, interior, rewriter), pad.output.type)


def _fill(pad: tensor.PadOp, target: Value, rewriter: Rewriter) -> Value:
    assert pad.padding_value is not None
    return _with_tile_of(pad, rewriter.insert(FillOp(pad.padding_value, target))).result


def _fill_border(pad: tensor.PadOp, whole: Value, interior: Slice, rewriter: Rewriter) -> Value:
    for part in list(_border(pad, list(interior.sizes), rewriter)):
        fill = _fill(pad, rewriter.insert(tensor.ExtractSliceOp(whole, part)).output, rewriter)
        whole = rewriter.insert(tensor.InsertSliceOp(fill, whole, part)).output
    return whole


def _room_for(pad: tensor.PadOp, rewriter: Rewriter) -> Value:
    """A padded tile's rows lie as far apart as the longest would, so that its readers have static strides."""
    sizes, element = sizes_of(rewriter, pad.output), pad.output.type.element
    most = [upper_bound(size) or 0 for size in sizes]
    if (
        isinstance(sizes[-1], int)
        or not 0 < math.prod(most) <= _ELEMENTS_OF_A_TILE
        or VECTOR_LOOP not in pad.attributes
    ):
        return rewriter.insert(tensor.EmptyOp(sizes, element)).output
    room = rewriter.emit(tensor.AllocTensorOp(most, element))
    return rewriter.emit(tensor.ExtractSliceOp(room, Slice.whole(sizes)))


def _with_tile_of(pad: tensor.PadOp, op: Op) -> Op:
    """A pad's schedule is the register tile of the ops that it becomes."""
    tile, loop = tile_sizes(pad, VECTOR_PARALLEL), pad.attributes.get(VECTOR_LOOP)
    if tile is not None and isinstance(loop, int):
        set_schedule(op, register_schedule(tile, loop))
    return op


def _repays_a_border(sizes: Sequence[Size]) -> bool:
    """Rows of unknown length would need code for every kind of tail, in each part of the border."""
    count = math.prod(upper_bound(size) or ASSUMED_EXTENT for size in sizes)
    return count >= _ELEMENTS_THAT_REPAY_A_BORDER and isinstance(sizes[-1], int)


@pattern
def pad_the_slice(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(pad(x)) -> pad(extract_slice(x)), with as much of each border as the slice holds"""
    pad = op.source.defined_by(tensor.PadOp)
    if pad is None or pad.padding_value is None:
        return Declined("the source is not a pad with one padding value")
    if MASKED in pad.attributes:
        return Declined("the pad's reader loads from its source under masks")
    if pad.nofold:
        return Declined("the pad is 'nofold', so its copy is wanted")
    if op.drops_axes or not op.slice.has_unit_strides:
        return Declined("the slice has strides or drops axes")
    if not all(isinstance(user, tensor.ExtractSliceOp) for user in pad.output.users):
        return Declined("the padded tensor is needed whole anyway")
    rewriter.replace(op, part_of_pad(rewriter, pad, op.slice, op.output.type))
    rewriter.erase_if_dead(pad)
    return None


def part_of_pad(builder: Builder, pad: tensor.PadOp, slice: Slice, type: Type) -> tensor.PadOp:
    """A pad, not yet in a block, that gives a slice of one with a single padding value."""
    spans = zip(slice.offsets, slice.sizes, strict=True)
    axes = [_padded_span(pad, axis, *span, builder) for axis, span in enumerate(spans)]
    low, offsets, sizes, high = ([parts[index] for parts in axes] for index in range(4))
    inner = builder.emit(tensor.ExtractSliceOp(pad.source, Slice.of(offsets, sizes)))
    assert pad.padding_value is not None
    part = tensor.PadOp(inner, low, high, pad.padding_value, type)
    _with_tile_of(pad, part)
    return part


def _padded_span(pad: tensor.PadOp, axis: int, offset: Size, size: Size, rewriter: Builder) -> tuple[Size, ...]:
    """Splits a span of the padded axis into the padding before, an offset and a size in the source, and the rest."""
    low = pad.low[axis]
    if low == 0 and pad.high[axis] == 0:
        return 0, offset, size, 0

    def clamped(value: Size, most: Size) -> Size:
        return affine.minimum(rewriter, affine.maximum(rewriter, value, 0), most)

    length, first = size_of(rewriter, pad.source, axis), affine.subtract(rewriter, offset, low)
    start = clamped(first, length)
    inside = affine.subtract(rewriter, clamped(affine.add(rewriter, first, size), length), start)
    before = clamped(affine.subtract(rewriter, low, offset), size)
    return before, start, inside, affine.subtract(rewriter, size, affine.add(rewriter, before, inside))


@pattern
def store_pad_in_parts(op: DispatchStoreOp | StoreToBufferOp, rewriter: Rewriter) -> Declined | None:
    """store(pad(x)) -> a store of x at an offset, and a store of a fill for each part of the border"""
    pad = op.value.defined_by(tensor.PadOp)
    if pad is None or (padding := pad.padding_value) is None:
        return Declined("the stored value is not a pad with one padding value")
    if not pad.output.has_one_use:
        return Declined("the padded tensor is needed whole anyway")
    if isinstance(op, DispatchStoreOp) and (op.drops_axes or not op.slice.has_unit_strides):
        return Declined("the store has strides or drops axes")

    inner = sizes_of(rewriter, pad.source)
    interior = Slice.of(pad.low, inner)
    if isinstance(op, DispatchStoreOp) and (inserts := unshared_inserts(pad.source)):
        for insert in inserts:
            axes = zip(op.offsets, pad.low, insert.offsets, strict=True)
            offsets = [affine.add(rewriter, affine.add(rewriter, first, low), own) for first, low, own in axes]
            place = Slice.of(offsets, insert.slice.sizes, insert.slice.strides)
            rewriter.insert(DispatchStoreOp(insert.source, op.binding, op.binding_sizes, place))
    else:
        type = pad.source.type.with_shape(interior.shape)
        _store_part(op, interior, rewriter, lambda _: tensor.cast(rewriter, pad.source, type))
    for part in list(_border(pad, inner, rewriter)):
        # Each fill starts from its own place, so that equal ones aren't merged into one fill and a copy.
        _store_part(
            op, part, rewriter, lambda load: rewriter.insert(FillOp(padding, rewriter.insert(load()).result)).result
        )
    rewriter.erase(op)
    rewriter.erase_if_dead(pad)
    return None


def _store_part(
    store: DispatchStoreOp | StoreToBufferOp,
    part: Slice,
    rewriter: Rewriter,
    compute: Callable[[Callable[[], Op]], Value],
) -> None:
    """Stores to a part of where `store` does. `compute` gives the value, and gets a way to make a load of that part."""
    if isinstance(store, StoreToBufferOp):
        view = rewriter.insert(memref.SubViewOp(store.buffer, part)).output
        rewriter.insert(StoreToBufferOp(compute(lambda: LoadFromBufferOp(view)), view))
    else:
        offsets = [affine.add(rewriter, *pair) for pair in zip(store.offsets, part.offsets, strict=True)]
        place = store.binding, store.binding_sizes, Slice.of(offsets, part.sizes)
        rewriter.insert(DispatchStoreOp(compute(lambda: DispatchLoadOp(*place)), *place))


def _border(pad: tensor.PadOp, inner: list[Size], rewriter: Rewriter) -> Iterator[Slice]:
    """Slabs that cover the border once: each spans the interior of the axes before its own, and all of those after."""
    low, high, outer = pad.low, pad.high, sizes_of(rewriter, pad.output)
    for axis in range(len(inner)):
        for start, size in ((0, low[axis]), (affine.add(rewriter, low[axis], inner[axis]), high[axis])):
            if size != 0:
                after = outer[axis + 1 :]
                yield Slice.of([*low[:axis], start, *[0] * len(after)], [*inner[:axis], size, *after])
