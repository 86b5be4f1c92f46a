"""Makes slices static, and moves them up to where their data comes from: tensor slices, dispatch loads and stores."""

from __future__ import annotations

from tensorc.dialects import linalg, tensor
from tensorc.dialects.affine import IndexAlgebra
from tensorc.dialects.arith import index_values
from tensorc.dialects.iree.dispatch_tensor import READ_ONLY, DispatchLoadOp, DispatchStoreOp
from tensorc.dialects.shaped import Slice, SliceLike
from tensorc.ir.operation import Size
from tensorc.ir.types import DYNAMIC, Type
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import (
    cast,
    knows_all_of,
    replace_with_sharper,
    static_slice,
    uncast,
)

_ALREADY_STATIC = Declined("the op is as static as it can be")
_OUT_OF_RANGE = Declined("the slice is out of range, which must stay a run-time error")


def _part_shape(op: SliceLike, slice: Slice) -> list[int]:
    """The shape of `op`'s part if it took another slice, dropping the same axes."""
    shape = slice.shape
    return [shape[axis] for axis in op.kept_axes]


def _with_part_sizes(op: SliceLike, slice: Slice, part: Type) -> Slice:
    """The slice with the static sizes of `part` in place of dynamic ones."""
    sizes = list(slice.sizes)
    for axis, size in zip(op.kept_axes, part.shape, strict=True):
        if size != DYNAMIC and not isinstance(sizes[axis], int):
            sizes[axis] = size
    return slice._replace(sizes=tuple(sizes))


@pattern
def make_extraction_static(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant operands and the source of a cast into the op."""
    source, slice = uncast(op.source), static_slice(op.slice)
    if source is op.source and slice == op.slice:
        return _ALREADY_STATIC
    if slice.range_fault(source.type):
        return _OUT_OF_RANGE
    replace_with_sharper(rewriter, op, tensor.ExtractSliceOp(source, slice, _part_shape(op, slice)))
    return None


@pattern
def make_load_static(op: DispatchLoadOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant operands into the op."""
    slice = static_slice(op.slice)
    if slice == op.slice:
        return _ALREADY_STATIC
    if slice.range_fault(op.whole_type):
        return _OUT_OF_RANGE
    replace_with_sharper(rewriter, op, DispatchLoadOp(op.binding, op.binding_sizes, slice, _part_shape(op, slice)))
    return None


@pattern
def make_write_static(op: tensor.InsertSliceLike | DispatchStoreOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant operands and the sources of casts into an op that writes a slice."""
    part, whole = op.operands[:2]
    sharp_part, sharp_whole = uncast(part), uncast(whole)
    slice = static_slice(op.slice)
    if sharp_part is not part:
        slice = _with_part_sizes(op, slice, sharp_part.type)
    if sharp_whole is whole and slice == op.slice:
        return _ALREADY_STATIC
    type = part.type.with_shape(_part_shape(op, slice))
    if slice.range_fault(sharp_whole.type) or not knows_all_of(type, sharp_part.type):
        return _OUT_OF_RANGE
    # Only writes may stand in `scf.forall.in_parallel`.
    rewriter.before(op.parent_op if isinstance(op, tensor.ParallelInsertSliceOp) and op.parent_op else op)
    part = cast(rewriter, sharp_part, type)
    if isinstance(op, DispatchStoreOp):
        replace_with_sharper(rewriter, op, DispatchStoreOp(part, whole, op.binding_sizes, slice))
    else:
        kind = tensor.InsertSliceOp if op.results else tensor.ParallelInsertSliceOp
        replace_with_sharper(rewriter, op, kind(part, sharp_whole, slice))
    return None


@pattern
def cast_of_slice(op: tensor.CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(extract_slice(x, n)) -> extract_slice(x), where the cast asserts n; likewise for a read-only load."""
    read, type = op.source.defining_op, op.output.type
    if not isinstance(read, (tensor.ExtractSliceOp, DispatchLoadOp)) or not knows_all_of(type, op.source.type):
        return Declined("the op doesn't sharpen a slice")
    if not read.is_pure or not op.source.has_one_use:
        return Declined("the slice has other users, or reads memory that may change")
    slice = _with_part_sizes(read, static_slice(read.slice), type)
    if slice.range_fault(read.whole_type) or tuple(_part_shape(read, slice)) != type.shape:
        return _OUT_OF_RANGE
    rewriter.replace(op, _read_again(read, slice, type))
    return None


def _read_again(read: tensor.ExtractSliceOp | DispatchLoadOp, slice: Slice, type: Type) -> SliceLike:
    if isinstance(read, DispatchLoadOp):
        return DispatchLoadOp(read.binding, read.binding_sizes, slice, type.shape)
    return tensor.ExtractSliceOp(read.source, slice, type.shape)


def _is_written_back(op: tensor.ExtractSliceOp) -> bool:
    """Whether the same slice is inserted into the source. Bufferization updates such a pair in place."""
    writes = (user for user in op.source.users if isinstance(user, tensor.InsertSliceOp))
    return any(write.dest is op.source and write.slice == op.slice for write in writes)


@pattern
def slice_of_slice(op: tensor.ExtractSliceOp, rewriter: Rewriter, *, only_of_loads: bool = False) -> Declined | None:
    """extract_slice(extract_slice(x)) -> extract_slice(x); likewise for a read-only load."""
    read = op.source.defining_op
    if not isinstance(read, (tensor.ExtractSliceOp, DispatchLoadOp)) or (
        only_of_loads and isinstance(read, tensor.ExtractSliceOp)
    ):
        return Declined("the source is not a slice")
    if isinstance(read, DispatchLoadOp) and read.access != READ_ONLY:
        return Declined("the binding may have changed since the load")
    if _is_written_back(op):
        return Declined("the slice is updated in place")
    if static_slice(op.slice).range_fault(op.source.type):
        return _OUT_OF_RANGE
    rewriter.replace(op, _read_again(read, _composed(rewriter, read, op.slice), op.output.type))
    return None


def _composed(rewriter: Rewriter, outer: SliceLike, inner: Slice) -> Slice:
    """The slice of `outer`'s whole that `inner` takes from its part."""
    algebra = IndexAlgebra()
    offsets: list[Size] = outer.offsets
    sizes, strides = outer.sizes, outer.strides
    for axis, offset, size, stride in zip(outer.kept_axes, *inner, strict=True):
        step = algebra.of(strides[axis])
        offsets[axis] = algebra.build(rewriter, algebra.of(offsets[axis]) + algebra.of(offset) * step)
        sizes[axis], strides[axis] = size, algebra.build(rewriter, algebra.of(stride) * step)
    slice = Slice.of(offsets, sizes, strides)
    # As operands, offsets that are out of range stay an error of the run and not of the IR.
    return Slice.of(index_values(rewriter, offsets), sizes, strides) if slice.range_fault(outer.whole_type) else slice


@pattern
def slice_of_empty(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(empty) -> empty"""
    if not op.source.defined_by(tensor.EmptyOp):
        return Declined("the source is not a tensor.empty")
    if _is_written_back(op):
        return Declined("the slice is updated in place")
    sizes = op.sizes
    rewriter.replace(op, tensor.EmptyOp([sizes[axis] for axis in op.kept_axes], op.output.type.element))
    return None


@pattern
def slice_of_fill(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> Declined | None:
    """extract_slice(fill(v, x)) -> fill(v, extract_slice(x))"""
    fill = op.source.defined_by(linalg.FillOp)
    if fill is None or not op.source.has_one_use:
        return Declined("the source is not a fill with one use")
    init = rewriter.insert(tensor.ExtractSliceOp(fill.init, op.slice, op.output.type.shape))
    rewriter.replace(op, linalg.FillOp(fill.value, init.output))
    return None


@pattern
def insert_of_empty(op: tensor.InsertSliceLike, rewriter: Rewriter) -> Declined | None:
    """insert_slice(empty, x) -> x, since the old contents are as good as any."""
    if not op.source.defined_by(tensor.EmptyOp):
        return Declined("the source is not a tensor.empty")
    rewriter.replace(op, [op.dest] * len(op.results))
    return None


PATTERNS = [
    make_extraction_static,
    make_load_static,
    make_write_static,
    cast_of_slice,
    slice_of_slice,
    slice_of_empty,
    slice_of_fill,
    insert_of_empty,
]
