from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.analysis.composites import as_conversion
from tensorc.dialects import tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp, build_elementwise
from tensorc.dialects.linalg_ext import ScanOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter

_RESHAPES = (tensor.ExpandShapeOp, tensor.CollapseShapeOp)


@dataclass(frozen=True)
class MoveReshapesFromScans(Pass, name="move-reshapes-from-scans", anchor=FunctionLike):
    """Gives a function of single elements before or after a scan the scan's shape, so that they share a dispatch."""

    def run(self, function: FunctionLike) -> None:
        for op in list(function.find(ScanOp)):
            if op.is_on_tensors:
                _move_producer(op)
                _move_consumer(op)


def _move_producer(op: ScanOp) -> None:
    """scan(reshape(f(x))) -> scan(f(reshape(x)))"""
    value, reshapes = op.input, list[Op]()
    while isinstance(reshape := value.defining_op, _RESHAPES) and value.has_one_use:
        value, reshapes = reshape.source, [reshape, *reshapes]
    if reshapes and value.has_one_use and (conversion := as_conversion(value.defining_op)):
        rewriter = Rewriter().before(op)
        op.input = _converted(rewriter, conversion, _reshaped(rewriter, reshapes, conversion.inputs[0]))
        rewriter.erase_if_dead(reshapes[-1])


def _move_consumer(op: ScanOp) -> None:
    """f(reshape(scan(x))) -> reshape(f(scan(x)))"""
    value, reshapes = op.results[0], list[Op]()
    while value.has_one_use and isinstance(reshape := value.users[0], _RESHAPES):
        value, reshapes = reshape.result, [*reshapes, reshape]
    conversion = as_conversion(value.users[0]) if reshapes and value.has_one_use else None
    if conversion and conversion.inputs == [value] and conversion.block is op.block:
        rewriter = Rewriter().before(conversion)
        result = _reshaped(rewriter, reshapes, _converted(rewriter, conversion, op.results[0]))
        rewriter.replace(conversion, tensor.cast(rewriter, result, conversion.result.type))
        rewriter.erase_if_dead(reshapes[-1])


def _reshaped(builder: Builder, reshapes: Sequence[Op], value: Value) -> Value:
    value = tensor.cast(builder, value, reshapes[0].operands[0].type.with_element(value.type.element))
    for reshape in reshapes:
        copy = reshape.clone({reshape.operands[0]: value})
        copy.result.type = reshape.result.type.with_element(value.type.element)
        value = builder.emit(copy)
    return value


def _converted(builder: Builder, conversion: GenericOp, value: Value) -> Value:
    init = tensor.empty_like(builder, value, conversion.result.type.element)
    return build_elementwise(builder, [value], init, lambda *pair: builder.inline(conversion.body, pair)).result
