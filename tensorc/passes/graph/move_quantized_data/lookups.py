"""Has the bodies that extract elements, as those of resizes do, read them in 8 bits."""

from __future__ import annotations

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Value
from tensorc.passes.graph.move_quantized_data.conversions import (
    converted_element,
    element_of,
    is_dequantization,
    is_quantization,
)
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.quantization.tracing import NARROW_BITS

_BILINEAR_TAPS = 4
"""A bicubic resize would have 16, where two passes take 8 or fewer."""


@pattern
def extract_before_dequantizing(op: tensor.ExtractOp, rewriter: Rewriter) -> Declined | None:
    """extract(dequantize(x)) -> dequantize(extract(x))"""
    conversion = op.source.defining_op
    if not is_dequantization(conversion):
        return Declined("the source is not dequantized with one scale and zero point")
    element = rewriter.emit(tensor.ExtractOp(conversion.inputs[0], op.indices))
    rewriter.replace(op, converted_element(rewriter, conversion, element))
    return None


@pattern
def blend_in_one_pass(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """quantize(blend(extract(blend(extract(x))))) -> quantize(blend(blend(extract(x)))), for 8-bit x"""
    last = op.inputs[0].defined_by(GenericOp) if is_quantization(op) else None
    reads = [each for each in last.body if isinstance(each, tensor.ExtractOp)] if last else []
    first = reads[0].source.defined_by(GenericOp) if reads else None
    taps = list(first.find(tensor.ExtractOp)) if first else []
    if first is None or not taps or any(tap.result.type.width != NARROW_BITS for tap in taps):
        return Declined("it doesn't quantize the second of two passes over 8-bit elements")
    is_flat = first.is_pure and not any(inner.regions for inner in first.body)
    if not is_flat or len(first.results) != 1 or not first.is_elementwise or first.reads(first.num_inputs):
        return Declined("the first pass does more than compute each element of one new tensor")
    if set(first.result.users) != set(reads):
        return Declined("the passes read other tensors or have other users, so floats are stored anyway")
    if len(reads) * len(taps) > _BILINEAR_TAPS:
        return Declined(f"one pass would read more than {_BILINEAR_TAPS} elements for each result")
    for read in reads:
        rewriter.replace(read, _computed_at(rewriter.before(read), first, read.indices))
    rewriter.erase_if_dead(first)
    return None


def _computed_at(rewriter: Rewriter, op: GenericOp, indices: list[Value]) -> Value:
    """One element of an elementwise op's result."""
    point = [indices[axis] for axis in op.init_maps[0].inverse().projected_dims]
    mapping: dict[Value, Value] = {}
    for argument, source, map in zip(op.body.arguments, op.inputs, op.input_maps, strict=False):
        place = arith.index_values(rewriter, [affine.apply(rewriter, index, point) for index in map.results])
        mapping[argument] = element_of(rewriter, source, place)
    for inner in op.body.without_terminator():
        if isinstance(inner, IndexOp):
            mapping[inner.result] = point[inner.loop]
        else:
            rewriter.insert(inner.clone(mapping))
    return mapping.get(op.yielded[0], op.yielded[0])
