"""Moves conversions past the tensor ops that move elements."""

from __future__ import annotations

from tensorc.analysis.concatenations import inserts_into_empty
from tensorc.dialects import tensor
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op, Value
from tensorc.passes.graph.move_quantized_data.conversions import (
    converted,
    converted_element,
    is_dequantization,
    is_quantization,
)
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter

_RESHAPES = (tensor.CollapseShapeOp, tensor.ExpandShapeOp)


def _moved_like(rewriter: Rewriter, move: Op, source: Value) -> Value:
    """The same slice or reshape of a tensor with other elements."""
    copy = move.clone({move.operands[0]: source})
    copy.result.type = move.result.type.with_element(source.type.element)
    return rewriter.insert(copy).result


@pattern
def dequantize_after_moving(
    op: tensor.ExtractSliceOp | tensor.CollapseShapeOp | tensor.ExpandShapeOp, rewriter: Rewriter
) -> Declined | None:
    """move(dequantize(x)) -> dequantize(move(x)), for a slice or a reshape"""
    conversion = op.source.defining_op
    if not is_dequantization(conversion):
        return Declined("the source is not dequantized with one scale and zero point")
    if conversion.block is not op.block:
        return Declined("the op is in another block than the dequantization, and may run many times")
    if all(user.is_terminator for user in op.result.users):
        return Declined("the floats are a result, so they are stored anyway")
    rewriter.replace(op, converted(rewriter, conversion, _moved_like(rewriter, op, conversion.inputs[0])))
    return None


@pattern
def quantize_before_moving(op: GenericOp, rewriter: Rewriter) -> Declined | None:
    """quantize(move(x, y)) -> move(quantize(x), quantize(y)), for a reshape, a pad or a concatenation"""
    if not is_quantization(op):
        return Declined("the op doesn't quantize with one scale and zero point")
    source = op.inputs[0]
    move, inserts = source.defining_op, inserts_into_empty(source)
    if not isinstance(move, (*_RESHAPES, tensor.PadOp, tensor.InsertSliceOp)):
        return Declined("its input is no reshape, pad or insert")
    if any(each.block is not op.block or not each.result.has_one_use for each in (move, *inserts)):
        return Declined("the floats are needed elsewhere, or are moved in another block")
    if isinstance(move, _RESHAPES) and move.source.defining_op:
        result = _moved_like(rewriter, move, converted(rewriter, op, move.source))
    elif isinstance(move, tensor.PadOp) and move.padding_value:
        inside, padding = converted(rewriter, op, move.source), converted_element(rewriter, op, move.padding_value)
        result = rewriter.emit(tensor.PadOp(inside, move.low, move.high, padding, op.result.type))
    elif inserts:
        result = tensor.empty_like(rewriter, source, op.result.type.element)
        for each in inserts:
            result = rewriter.emit(tensor.InsertSliceOp(converted(rewriter, op, each.source), result, each.slice))
    else:
        return Declined("it reads a view of an argument, padding that varies, or an update of a tensor")
    rewriter.replace(op, result)
    return None
