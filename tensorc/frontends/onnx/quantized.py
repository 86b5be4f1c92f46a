"""Spells QLinearConv and QLinearMatMul as float ops between DequantizeLinear and QuantizeLinear, as they are defined.

torch-mlir forgets to scale the bias of a QLinearConv that has a scale for each channel, and rejects a QLinearMatMul
whose operands differ in rank. The compiler turns the spelt-out form back into integer arithmetic.
"""

from __future__ import annotations

from onnx import ModelProto, TensorProto

from tensorc.frontends.onnx.graphs import opset_of
from tensorc.frontends.onnx.respelling import Spelling, respell

_FIRST_OPSET_WITH_AXES = 13
_EXPANDED = ("QLinearConv", "QLinearMatMul")


def with_quantized_ops_expanded(model: ModelProto) -> ModelProto:
    if opset_of(model) >= _FIRST_OPSET_WITH_AXES:
        respell(model, _expand)
    return model


def _expand(spelling: Spelling) -> None:
    node, add = spelling.node, spelling.add
    if node.op_type not in _EXPANDED or len(node.input) < 8:
        return
    lhs, rhs, result, bias = node.input[:3], node.input[3:6], node.input[6:8], "".join(node.input[8:9])
    if node.op_type == "QLinearConv":
        operands = [add("DequantizeLinear", *lhs), add("DequantizeLinear", *rhs, axis=0)]
    else:
        for operand in (lhs, rhs, result):
            operand[-2] = add("Cast", operand[-2], to=TensorProto.FLOAT)
        # Broadcasting puts a list of scales along the columns. torch-mlir dies on a DequantizeLinear with axis -1.
        elements, zero_point = (add("Cast", name, to=TensorProto.FLOAT) for name in (rhs[0], rhs[2]))
        operands = [add("DequantizeLinear", *lhs, axis=-2), add("Mul", add("Sub", elements, zero_point), rhs[1])]
    if bias:
        operands.append(add("Mul", add("Cast", bias, to=TensorProto.FLOAT), add("Mul", lhs[1], rhs[1])))
    product = add(node.op_type.removeprefix("QLinear"), *operands, **spelling.attributes)
    spelling.finish("QuantizeLinear", product, *result)
