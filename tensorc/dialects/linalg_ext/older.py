"""Ops that this dialect once had, read as the ones that took their place."""

from __future__ import annotations

from tensorc.dialects.arith import SubIOp, index_value
from tensorc.dialects.linalg import PARALLEL, GenericOp, IndexOp, YieldOp
from tensorc.dialects.sizes import size_of
from tensorc.dialects.tensor import ExtractOp
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op
from tensorc.ir.types import TensorType
from tensorc.syntax.parser import OLDER_FORMS, Parser


def _parse_reverse(parser: Parser) -> Op:
    attributes = parser.attr_dict()
    parser.expect("dimensions", "(")
    axes = parser.attribute_of(kinds.INT_TENSOR)
    parser.expect(")")
    operands = parser.operand_group("ins") + parser.operand_group("outs")
    parser.expect(":")
    type = parser.type()
    if not isinstance(type, TensorType) or [value.type for value in operands] != [type, type]:
        raise parser.error(f"'iree_linalg_ext.reverse' op needs an input and an init of type {type}", parser.op_start)
    if not set(axes) <= set(range(type.rank)):
        raise parser.error(f"'iree_linalg_ext.reverse' op has the axes {list(axes)}, but takes {type}", parser.op_start)
    source, init = operands
    op = GenericOp([], [init], [AffineMap.identity(type.rank)], [PARALLEL] * type.rank)
    outside, inside = parser.builder(), Builder(op.body)
    position = [inside.insert(IndexOp(axis)).output for axis in range(type.rank)]
    for axis in set(axes):
        size = index_value(outside, size_of(outside, source, axis))
        position[axis] = inside.emit(SubIOp(outside.emit(SubIOp(size, index_value(outside, 1))), position[axis]))
    inside.insert(YieldOp([inside.insert(ExtractOp(source, position)).result]))
    return parser.with_attributes(op, attributes)


OLDER_FORMS["iree_linalg_ext.reverse"] = _parse_reverse
