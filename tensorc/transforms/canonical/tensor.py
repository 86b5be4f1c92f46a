"""Makes the sizes of tensor ops static, and resolves `dim` and `tensor.extract`. Slices are in `slices.py`."""

from __future__ import annotations

from tensorc.dialects import linalg, tensor
from tensorc.dialects.arith import index_value
from tensorc.dialects.shaped import collapsed_shape
from tensorc.dialects.size_tracing import trace_size
from tensorc.dialects.sizes import ComputesSizes, DimLike, dim_op
from tensorc.ir.operation import Size, static_size
from tensorc.ir.types import DYNAMIC, shapes_agree
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import (
    cast,
    knows_all_of,
    replace_with_sharper,
    sharpest,
    uncast,
    with_constants,
)


def _has_negative(sizes: list[Size]) -> bool:
    return any(isinstance(size, int) and size < 0 for size in sizes)


@pattern
def resolve_dim(op: DimLike, rewriter: Rewriter) -> Declined | None:
    """Computes a size from the operands of the op that made it, so that the op isn't kept just for its shape."""
    traced = None if op.axis is None else trace_size(op.source, op.axis)
    if not isinstance(traced, tuple):
        return Declined("the axis is not a constant in range")
    value, axis = traced
    if isinstance(value.defining_op, ComputesSizes):
        rewriter.replace(op, index_value(rewriter, value.defining_op.build_size(rewriter, value, axis)))
    elif value is not op.source:
        rewriter.replace(op, dim_op(value, index_value(rewriter, axis)))
    else:
        return Declined("the size is known only from the value itself")
    return None


@pattern
def make_empty_static(op: tensor.EmptyOp, rewriter: Rewriter) -> Declined | None:
    """empty(constant) -> cast(empty())"""
    sizes = with_constants(op.sizes)
    if sizes == op.sizes or _has_negative(sizes):
        return Declined("no size is a valid constant")
    replace_with_sharper(rewriter, op, tensor.EmptyOp(sizes, op.output.type.element))
    return None


@pattern
def cast_of_empty(op: tensor.CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(empty(n)) -> empty(), where the cast asserts n"""
    empty, type = op.source.defined_by(tensor.EmptyOp), op.output.type
    if empty is None or not knows_all_of(type, op.source.type):
        return Declined("the op doesn't sharpen a tensor.empty")
    sizes = [old if new == DYNAMIC else new for old, new in zip(empty.sizes, type.shape, strict=True)]
    if not shapes_agree([static_size(size) for size in with_constants(empty.sizes)], type.shape):
        return Declined("the cast fails, which must stay a run-time error")
    rewriter.replace(op, tensor.EmptyOp(sizes, type.element))
    return None


@pattern
def make_pad_static(op: tensor.PadOp, rewriter: Rewriter) -> Declined | None:
    """Takes constant padding and the source of a cast into the op, and gives it the type that follows."""
    source, low, high = uncast(op.source), with_constants(op.low), with_constants(op.high)
    shape, old = tensor.padded_shape(source.type, low, high), op.output.type
    if not shapes_agree(shape, old.shape) or any(DYNAMIC < size < 0 for size in shape):
        return Declined("the sizes are impossible, which must stay a run-time error")
    type = old.with_shape(sharpest(shape, old.shape))
    if (source, low, high, type) == (op.source, op.low, op.high, old):
        return Declined("the op is as static as it can be")
    new = tensor.PadOp.create([source, low, high], [type], [op.regions[0].take()], nofold=op.nofold)
    replace_with_sharper(rewriter, op, new)
    return None


@pattern
def make_expansion_static(op: tensor.ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """expand_shape(x, constant) -> cast(expand_shape(cast(x)))"""
    old = op.output.type
    sizes = [
        size if known == DYNAMIC else known for size, known in zip(with_constants(op.sizes), old.shape, strict=True)
    ]
    shape = tuple(map(static_size, sizes))
    if sizes == op.sizes and shape == old.shape:
        return Declined("the op is as static as it can be")
    narrow = collapsed_shape(shape, op.groups)
    if _has_negative(sizes) or not shapes_agree(narrow, uncast(op.source).type.shape):
        return Declined("the sizes are impossible, which must stay a run-time error")
    source = cast(rewriter, op.source, op.source.type.with_shape(narrow))
    replace_with_sharper(rewriter, op, tensor.ExpandShapeOp(source, op.groups, sizes))
    return None


@pattern
def collapse_of_cast(op: tensor.CollapseShapeOp, rewriter: Rewriter) -> Declined | None:
    """collapse_shape(cast(x)) -> cast(collapse_shape(x))"""
    source = uncast(op.source)
    if source is op.source:
        return Declined("the source is not a cast that forgets sizes")
    replace_with_sharper(rewriter, op, tensor.CollapseShapeOp(source, op.groups))
    return None


@pattern
def insert_into_cast(op: tensor.InsertOp, rewriter: Rewriter) -> Declined | None:
    """insert(v, cast(x)) -> cast(insert(v, x))"""
    dest = uncast(op.dest)
    if dest is op.dest:
        return Declined("the destination is not a cast that forgets sizes")
    replace_with_sharper(rewriter, op, tensor.InsertOp(op.value, dest, op.indices))
    return None


@pattern
def extract_through_producer(op: tensor.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(fill(v)) -> v, extract(splat(v)) -> v, extract(cast(x)) -> extract(x)"""
    producer = op.source.defining_op
    if isinstance(producer, (linalg.FillOp, tensor.SplatOp)):
        rewriter.replace(op, producer.value)
    elif (source := uncast(op.source)) is not op.source:
        rewriter.set_operand(op, 0, source)
    else:
        return Declined("the source is not uniform, nor a cast that forgets sizes")
    return None


PATTERNS = [
    resolve_dim,
    make_empty_static,
    cast_of_empty,
    make_pad_static,
    make_expansion_static,
    collapse_of_cast,
    insert_into_cast,
    extract_through_producer,
]
