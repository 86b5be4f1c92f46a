"""Moves bitcasts of a tensor's rows up through slices, and into the bindings that a dispatch loads and stores."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import index_values
from tensorc.dialects.iree.dispatch_tensor import (
    DispatchAccessOp,
    DispatchLoadOp,
    DispatchStoreOp,
    DispatchTensorType,
    LoadFromBufferOp,
)
from tensorc.dialects.iree.flow_tensor import BitcastOp
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.memref import ViewLike, memref_type
from tensorc.dialects.shaped import Slice, SliceLike
from tensorc.dialects.sizes import size_of
from tensorc.dialects.tensor import ExtractSliceOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, MemRefType, StridedLayout, Type
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.slices import covers_axis


def _why_not_of_rows(op: BitcastOp) -> Declined | None:
    old, new = op.source.type.shape, op.output.type.shape
    if not (old and new) or old[:-1] != new[:-1] or op.source_sizes != op.result_sizes or min(old[-1], new[-1]) < 1:
        return Declined("the bitcast changes more than the length of the rows, or that is not known")
    return None


def _why_rows_are_cut(op: SliceLike) -> Declined | None:
    whole = op.whole_type
    if op.drops_axes or whole.shape[-1] == DYNAMIC or not covers_axis(op.slice, whole.rank - 1, whole.shape[-1]):
        return Declined("the slice drops an axis, or doesn't take whole rows")
    return None


def _with_rows_of(whole: Type, part: Type) -> Type:
    return part.with_shape([*whole.shape[:-1], part.shape[-1]])


def _slice_with_rows_of(op: SliceLike, part: Type) -> Slice:
    return Slice.of(op.offsets, [*op.sizes[:-1], part.shape[-1]], op.strides)


def _retyped(rewriter: Rewriter, op: Op, type: Type, mapping: dict[Value, Value] | None = None) -> Value:
    copy = op.clone(mapping)
    copy.result.type = type
    return rewriter.before(op).insert(copy).result


@pattern
def bitcast_before_slice(op: BitcastOp, rewriter: Rewriter) -> Declined | None:
    """bitcast(extract_slice(x)) -> extract_slice(bitcast(x))"""
    read = op.source.defined_by(ExtractSliceOp)
    if read is None:
        return Declined("the source is not a slice")
    if declined := _why_not_of_rows(op) or _why_rows_are_cut(read):
        return declined
    whole, part = read.source, op.output.type
    sizes = index_values(rewriter, [size_of(rewriter, whole, axis) for axis in whole.type.dynamic_axes])
    cast = rewriter.insert(op.create([whole, sizes, sizes], [_with_rows_of(whole.type, part)]))
    rewriter.replace(op, ExtractSliceOp(cast.output, _slice_with_rows_of(read, part), part.shape))
    return None


def _binding_for(rewriter: Rewriter, access: DispatchAccessOp, op: BitcastOp, part: Type) -> Value | Declined:
    """The binding that `access` has, seen as rows like those of `part`."""
    subspan = access.binding.defined_by(SubspanOp)
    if subspan is None:
        return Declined("the binding is not a subspan, so its element type is fixed by the function's signature")
    if declined := _why_not_of_rows(op) or _why_rows_are_cut(access):
        return declined
    return _retyped(rewriter, subspan, DispatchTensorType(access.access, _with_rows_of(access.whole_type, part)))


@pattern
def fold_bitcast_into_load(op: BitcastOp, rewriter: Rewriter) -> Declined | None:
    """bitcast(load(binding)) -> load(binding of the new element type)"""
    load, part = op.source.defined_by(DispatchLoadOp), op.output.type
    if load is None:
        return Declined("the source is not a dispatch tensor load")
    binding = _binding_for(rewriter, load, op, part)
    if isinstance(binding, Declined):
        return binding
    new = DispatchLoadOp(binding, load.binding_sizes, _slice_with_rows_of(load, part), part.shape)
    rewriter.replace(op, rewriter.before(load).insert(new))
    return None


@pattern
def fold_bitcast_into_store(op: DispatchStoreOp, rewriter: Rewriter) -> Declined | None:
    """store(bitcast(x), binding) -> store(x, binding of the old element type)"""
    cast = op.value.defined_by(BitcastOp)
    if cast is None:
        return Declined("the value is not a bitcast")
    binding = _binding_for(rewriter, op, cast, cast.source.type)
    if isinstance(binding, Declined):
        return binding
    rewriter.replace(
        op, DispatchStoreOp(cast.source, binding, op.binding_sizes, _slice_with_rows_of(op, cast.source.type))
    )
    return None


def _buffer_type_for(old: MemRefType, rows: Type) -> MemRefType | None:
    """None where the rows are not contiguous, or don't start at whole elements of the new type."""
    layout, shape = old.layout, [*old.shape[:-1], rows.shape[-1]]
    if layout is None:
        return None if old.mapping else MemRefType(shape, rows.element, None, old.space)
    bits = [stride * old.width for stride in layout.strides[:-1]]
    start = 0 if layout.offset == DYNAMIC else layout.offset * old.width
    if layout.strides[-1] != 1 or DYNAMIC in layout.strides or any(each % rows.width for each in (start, *bits)):
        return None
    offset = DYNAMIC if layout.offset == DYNAMIC else start // rows.width
    strides = (*(each // rows.width for each in bits), 1)
    return MemRefType(shape, rows.element, StridedLayout(strides, offset), old.space)


def _chain_from_subspan(buffer: Value) -> Sequence[Op]:
    """The subspan, and then the casts to other memory spaces that give `buffer`. Empty if it has another origin."""
    chain: list[Op] = []
    op = buffer.defining_op
    while isinstance(op, ViewLike) and memref_type(op.operands[0]).space != memref_type(op.results[0]).space:
        chain.insert(0, op)
        op = op.operands[0].defining_op
    return [op, *chain] if isinstance(op, SubspanOp) else []


@pattern
def fold_bitcast_into_buffer_load(op: BitcastOp, rewriter: Rewriter) -> Declined | None:
    """bitcast(load_from_buffer(subspan)) -> load_from_buffer(subspan of the new element type)"""
    load = op.source.defined_by(LoadFromBufferOp)
    chain = _chain_from_subspan(load.buffer) if load else []
    if load is None or not chain or load.buffer.type.shape != op.source.type.shape:
        return Declined("the source is not loaded from a subspan's buffer")
    if declined := _why_not_of_rows(op):
        return declined
    types = [type for each in chain if (type := _buffer_type_for(memref_type(each.result), op.output.type))]
    if len(types) < len(chain):
        return Declined("the buffer's rows are not contiguous, or don't start at whole elements of the new type")
    mapping: dict[Value, Value] = {}
    for each, type in zip(chain, types, strict=True):
        _retyped(rewriter, each, type, mapping)
    rewriter.replace(op, rewriter.before(load).insert(LoadFromBufferOp(mapping[load.buffer])))
    return None


BITCAST_BINDING_PATTERNS = (fold_bitcast_into_load, fold_bitcast_into_store, fold_bitcast_into_buffer_load)
