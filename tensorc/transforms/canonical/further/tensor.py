"""Simplifies the ops that create tensors, and the accesses to their elements."""

from __future__ import annotations

from tensorc.dialects import arith, tensor
from tensorc.dialects.iree.flow_tensor import TensorBitcastOp
from tensorc.dialects.shaped import dynamic_values
from tensorc.dialects.sizes import size_key
from tensorc.ir.attributes import FloatAttr, element_bits
from tensorc.ir.operation import Op, Value, static_size
from tensorc.ir.types import DYNAMIC, INDEX, Type, is_scalar
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import cast, replace_with_sharper, with_constants


def uniform_constant(value: Value, type: Type) -> Op | None:
    """A constant of a static type that repeats `value`, if that is a scalar constant or a splat one."""
    if not type.is_static:
        return None
    if (dense := arith.constant_elements(value)) is not None:
        return arith.ConstantOp.of_bits(dense.bits_at(0), type) if dense.is_splat and dense.type.count else None
    op = value.defined_by(arith.ConstantOp)
    if op is None or not is_scalar(value.type) or (number := arith.constant_scalar(value)) is None:
        return None
    bits = op.value.bits if isinstance(op.value, FloatAttr) else element_bits(number, value.type)
    return arith.ConstantOp.of_bits(bits, type)


@pattern
def rank_to_constant(op: tensor.RankOp, rewriter: Rewriter) -> Declined | None:
    """rank(x) -> a constant"""
    if not op.source.type.is_ranked:
        return Declined("the rank is known only at run time")
    rewriter.replace(op, arith.ConstantOp.of(op.source.type.rank, INDEX))
    return None


@pattern
def spread_constant(op: tensor.SplatOp | tensor.GatherOp, rewriter: Rewriter) -> Declined | None:
    """splat(constant) -> constant, and likewise for a gather from a uniform constant."""
    constant = uniform_constant(op.operands[0], op.output.type)
    if constant is None:
        return Declined("the elements are not one constant, or the sizes are dynamic")
    rewriter.replace(op, constant)
    return None


@pattern
def make_creation_static(op: tensor.SplatOp | tensor.GenerateOp, rewriter: Rewriter) -> Declined | None:
    """generate(constant) -> cast(generate()), and likewise for a splat."""
    sizes = with_constants(op.sizes)
    if sizes == op.sizes or any(isinstance(size, int) and size < 0 for size in sizes):
        return Declined("no size is a valid constant")
    new = op.clone()
    new.dynamic_sizes = dynamic_values(sizes)
    new.output.type = op.output.type.with_shape(map(static_size, sizes))
    replace_with_sharper(rewriter, op, new)
    return None


@pattern
def extract_known_element(op: tensor.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(insert(v, i), i) -> v, extract(generate(f), i) -> f(i), extract(uniform constant) -> constant"""
    source = op.source.defining_op
    if isinstance(source, tensor.InsertOp) and source.indices == op.indices:
        rewriter.replace(op, source.value)
    elif isinstance(source, tensor.GenerateOp) and source.is_pure:
        rewriter.replace(op, rewriter.inline(source.body, op.indices))
    elif is_scalar(op.output.type) and (constant := uniform_constant(op.source, op.output.type)):
        rewriter.replace(op, constant)
    else:
        return Declined("the source doesn't show the element")
    return None


@pattern
def extract_before_index_cast(op: tensor.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(index_cast(x)) -> index_cast(extract(x))"""
    source = op.source.defined_by(arith.IndexCastOp)
    if source is None:
        return Declined("the source is not an index_cast")
    element = rewriter.emit(tensor.ExtractOp(source.operand, op.indices))
    rewriter.replace(op, arith.IndexCastOp(element, op.output.type))
    return None


@pattern
def reshape_before_creation(op: tensor.CollapseShapeOp | tensor.ExpandShapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(splat(v)) -> splat(v), reshape(from_elements(...)) -> from_elements(...)"""
    source, type = op.source.defining_op, op.output.type
    if not (isinstance(source, (tensor.SplatOp, tensor.FromElementsOp)) and type.is_static):
        return Declined("the source is not a splat or a list of elements, with static sizes")
    new = source.clone()
    new.output.type = type
    rewriter.replace(op, new)
    return None


@pattern
def shorten_reshape(op: tensor.ReshapeOp, rewriter: Rewriter) -> Declined | None:
    """reshape(reshape(x), s) -> reshape(x, s), reshape(x, the sizes of x) -> x"""
    source, listed = op.source, op.shape.defined_by(tensor.FromElementsOp)
    if inner := source.defined_by(tensor.ReshapeOp):
        rewriter.set_operand(op, 0, inner.source)
        return None
    if source.type is op.output.type:
        sizes = [size_key((source, axis)) for axis in range(source.type.rank)]
        if len(sizes) <= 1 or (listed and list(map(size_key, listed.elements)) == sizes):
            rewriter.replace(op, source)
            return None
    return Declined("the source is not a reshape, and may have other sizes")


@pattern
def bitcast_of_bitcast(op: TensorBitcastOp, rewriter: Rewriter) -> Declined | None:
    """bitcast(bitcast(x)) -> bitcast(x), or x"""
    inner = op.source.defined_by(TensorBitcastOp)
    if op.source.type is op.output.type:
        rewriter.replace(op, op.source)
    elif inner and inner.source.type.shape == op.source.type.shape:
        rewriter.set_operand(op, 0, inner.source)
    else:
        return Declined("the op changes the type, and its source is not a bitcast")
    return None


@pattern
def share_concat_sizes(op: tensor.ConcatOp, rewriter: Rewriter) -> Declined | None:
    """Gives the inputs and the result the sizes that any of them shows. One input is just cast."""
    if len(op.inputs) == 1:
        rewriter.replace(op, cast(rewriter, op.inputs[0], op.output.type))
        return None
    old = [value.type.shape for value in (*op.inputs, op.output)]
    common = [next((size for size in sizes if size != DYNAMIC), DYNAMIC) for sizes in zip(*old, strict=True)]
    lengths = [shape[op.axis] for shape in old]
    lengths[-1] = lengths[-1] if DYNAMIC in lengths[:-1] else sum(lengths[:-1])
    shapes = [(*common[: op.axis], length, *common[op.axis + 1 :]) for length in lengths]
    if shapes == old:
        return Declined("the op is as static as it can be")
    type = op.output.type
    inputs = [cast(rewriter, value, type.with_shape(shape)) for value, shape in zip(op.inputs, shapes, strict=False)]
    replace_with_sharper(rewriter, op, tensor.ConcatOp.create([inputs], [type.with_shape(shapes[-1])], axis=op.axis))
    return None


@pattern
def overwrite_inserted_slice(op: tensor.InsertSliceOp, rewriter: Rewriter) -> Declined | None:
    """insert_slice(b, insert_slice(a, x, s), s) -> insert_slice(b, x, s)"""
    inner = op.dest.defined_by(tensor.InsertSliceOp)
    if inner is None or inner.slice != op.slice:
        return Declined("the destination is not an insert of the same slice")
    rewriter.set_operand(op, 1, inner.dest)
    return None


PATTERNS = [
    rank_to_constant,
    spread_constant,
    make_creation_static,
    extract_known_element,
    extract_before_index_cast,
    reshape_before_creation,
    shorten_reshape,
    bitcast_of_bitcast,
    share_concat_sizes,
    overwrite_inserted_slice,
]
