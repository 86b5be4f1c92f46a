"""Simplifies allocations, copies and chains of views."""

from __future__ import annotations

from tensorc.dialects import arith, memref, vector
from tensorc.dialects.shaped import ReshapeLike, dynamic_values, mixed_sizes
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import static_size
from tensorc.ir.types import DYNAMIC
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, discard_if_invalid, replace_with_sharper, uncast, with_constants

Accessor = (
    memref.CopyOp | memref.DeallocOp | memref.PrefetchOp | vector.TransferOp | vector.AccessOp | vector.IndexedAccessOp
)


@pattern
def make_buffer_static(op: memref.AllocLike | memref.ViewOp, rewriter: Rewriter) -> Declined | None:
    """alloc(constant) -> cast(alloc()), and likewise for a view of bytes."""
    type = memref.memref_type(op.output)
    old = mixed_sizes(type, op.dynamic_sizes)
    sizes = with_constants(old)
    if sizes == old or type.layout or type.mapping or any(isinstance(size, int) and size < 0 for size in sizes):
        return Declined("no size is a valid constant, or the buffer has a layout")
    new = op.clone()
    new.dynamic_sizes = dynamic_values(sizes)
    new.output.type = type.with_shape(map(static_size, sizes))
    replace_with_sharper(rewriter, op, new)
    return None


@pattern
def erase_unread_buffer(op: memref.AllocLike, rewriter: Rewriter) -> Declined | None:
    """Erases a buffer that is only stored to and freed."""
    users = op.output.users
    if not all(isinstance(user, (memref.StoreOp, memref.DeallocOp)) for user in users):
        return Declined("the buffer may be read")
    for each in (*users, op):
        rewriter.erase(each)
    return None


@pattern
def access_uncast_buffer(op: Accessor, rewriter: Rewriter) -> Declined | None:
    """copy(cast(x), y) -> copy(x, y), and likewise for the other ops that use a buffer."""
    sources = {value: uncast(value) for value in op.operands if value.defined_by(memref.CastOp)}
    if all(old is new for old, new in sources.items()):
        return Declined("no buffer is a cast that forgets sizes")
    new = op.clone(dict(sources))
    if declined := discard_if_invalid(new):
        return declined
    rewriter.replace(op, new)
    return None


@pattern
def erase_empty_copy(op: memref.CopyOp, rewriter: Rewriter) -> Declined | None:
    """A copy of no elements does nothing."""
    if not any(0 in value.type.shape for value in op.operands):
        return Declined("the buffers may have elements")
    rewriter.erase(op)
    return None


@pattern
def compose_casts(op: memref.CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(cast(x)) -> cast(x), where the inner one only forgets."""
    source = uncast(op.source)
    if source is op.source:
        return Declined("the source is not a cast that forgets sizes")
    new = memref.CastOp(source, op.output.type)
    if declined := discard_if_invalid(new):
        return declined
    rewriter.replace(op, new)
    return None


@pattern
def compose_space_casts(op: memref.MemorySpaceCastOp, rewriter: Rewriter) -> Declined | None:
    """memory_space_cast(memory_space_cast(x)) -> memory_space_cast(x)"""
    inner = op.source.defined_by(memref.MemorySpaceCastOp)
    if inner is None:
        return Declined("the source is not a cast between spaces")
    rewriter.set_operand(op, 0, inner.source)
    return None


@pattern
def subview_of_everything(op: memref.SubViewOp, rewriter: Rewriter) -> Declined | None:
    """A subview of the whole of a static buffer is that buffer."""
    is_whole = tuple(op.sizes) == op.source.type.shape
    if op.drops_axes or not (is_whole and op.slice.starts_at_origin and op.slice.has_unit_strides):
        return Declined("the view may leave something out, or drops an axis")
    rewriter.replace(op, cast(rewriter, op.source, op.output.type))
    return None


@pattern
def compose_reshapes(op: memref.CollapseShapeOp | memref.ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """Merges two collapses or two expansions, and drops reshapes that give back the buffer as it was."""
    inner, type = op.source.defining_op, op.output.type
    if op.source.type is type:
        rewriter.replace(op, op.source)
    elif not (isinstance(inner, ReshapeLike) and inner.is_pure):
        return Declined("the source is not a reshape that always holds")
    elif inner.name == op.name:
        narrow, wide = (op, inner) if isinstance(op, memref.CollapseShapeOp) else (inner, op)
        op.groups = tuple(tuple(axis for member in group for axis in wide.groups[member]) for group in narrow.groups)
        rewriter.set_operand(op, 0, inner.source)
    elif inner.source.type is type and inner.groups == op.groups and _sizes_return(op):
        rewriter.replace(op, inner.source)
    else:
        return Declined("the two reshapes may not undo each other")
    return None


def _sizes_return(op: ReshapeLike) -> bool:
    """Whether a reshape that has the types of an inverse is one: two dynamic sizes could trade factors."""
    counts = (sum(op.output.type.shape[axis] == DYNAMIC for axis in group) for group in op.groups)
    return isinstance(op, memref.CollapseShapeOp) or (all(n <= 1 for n in counts) and 0 not in op.output.type.shape)


@pattern
def collapse_uncast_buffer(op: memref.CollapseShapeOp, rewriter: Rewriter) -> Declined | None:
    """collapse_shape(cast(x)) -> cast(collapse_shape(x))"""
    source = uncast(op.source)
    if source is op.source or not memref.is_collapsible(memref.memref_type(source), op.groups):
        return Declined("the source is not a cast of a buffer whose axes surely merge")
    new = memref.CollapseShapeOp(source, op.groups)
    check = memref.CastOp(new.output, op.output.type)
    if declined := discard_if_invalid(check):
        new.erase()
        return declined
    rewriter.insert(new)
    rewriter.replace(op, check)
    return None


@pattern
def compose_buffer_transposes(op: memref.TransposeOp, rewriter: Rewriter) -> Declined | None:
    """transpose(transpose(x)) -> transpose(x), or x"""
    inner, order = op.source.defined_by(memref.TransposeOp), list(op.permutation.projected_dims)
    if order == sorted(order):
        rewriter.replace(op, cast(rewriter, op.source, op.output.type))
    elif inner and inner.is_pure:
        op.permutation = AffineMap.projection(len(order), (inner.permutation.projected_dims[axis] for axis in order))
        rewriter.set_operand(op, 0, inner.source)
    else:
        return Declined("the op permutes a buffer that is not a transpose")
    return None


@pattern
def reinterpret_the_origin(op: memref.ReinterpretCastOp, rewriter: Rewriter) -> Declined | None:
    """reinterpret_cast(view(x)) -> reinterpret_cast(x), since its offset counts from the start of the allocation."""
    inner = op.source.defining_op
    is_view = isinstance(inner, (memref.ReinterpretCastOp, memref.CastOp, memref.SubViewOp))
    if inner is None or not is_view or (isinstance(inner, memref.SubViewOp) and not inner.slice.starts_at_origin):
        return Declined("the source is not a view with its source's start")
    rewriter.set_operand(op, 0, inner.operands[0])
    return None


@pattern
def static_metadata(op: memref.ExtractStridedMetadataOp, rewriter: Rewriter) -> Declined | None:
    """The sizes and strides that the type states are constants. Its offset is only taken on trust, so that stays."""
    type = memref.memref_type(uncast(op.source))
    stated = zip(op.numbers, (*type.shape, *type.strides), strict=True)
    known = [(result, number) for result, number in stated if result.is_used and number != DYNAMIC]
    if not known:
        return Declined("no size or stride that is used is static")
    for result, number in known:
        rewriter.replace_uses(result, arith.index_value(rewriter, number))
    return None


@pattern
def inline_alloca_scope(op: memref.AllocaScopeOp, rewriter: Rewriter) -> Declined | None:
    """A scope in which nothing is put on the stack is its body."""
    if any(isinstance(inner, memref.AllocaOp) or not inner.is_known for inner in op.walk()):
        return Declined("the scope frees a stack buffer")
    rewriter.replace(op, rewriter.splice(op.body, []))
    return None


PATTERNS = [
    make_buffer_static,
    erase_unread_buffer,
    access_uncast_buffer,
    erase_empty_copy,
    compose_casts,
    compose_space_casts,
    subview_of_everything,
    compose_reshapes,
    collapse_uncast_buffer,
    compose_buffer_transposes,
    reinterpret_the_origin,
    static_metadata,
    inline_alloca_scope,
]
