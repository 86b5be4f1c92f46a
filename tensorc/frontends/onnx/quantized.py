"""Spells QLinearConv and QLinearMatMul as float ops between DequantizeLinear and QuantizeLinear, as they are defined.

torch-mlir forgets to scale the bias of a QLinearConv that has a scale for each channel, and rejects a QLinearMatMul
whose operands differ in rank. The compiler turns the spelt-out form back into integer arithmetic.
"""

from __future__ import annotations

from onnx import ModelProto, NodeProto, TensorProto
from onnx.helper import make_node

from tensorc.frontends.onnx.graphs import graphs_in, opset_of

_FIRST_OPSET_WITH_AXES = 13
_EXPANDED = ("QLinearConv", "QLinearMatMul")


def with_quantized_ops_expanded(model: ModelProto) -> ModelProto:
    if opset_of(model) < _FIRST_OPSET_WITH_AXES:
        return model
    # Inner graphs come first, since inserting a node may copy those around it.
    for graph in reversed(graphs_in(model.graph)):
        for position, node in reversed(list(enumerate(graph.node))):
            if not node.domain and node.op_type in _EXPANDED and len(node.input) >= 8 and len(node.output) == 1:
                steps = _expansion(node)
                del graph.node[position]
                for step in reversed(steps):
                    graph.node.insert(position, step)
    return model


def _expansion(node: NodeProto) -> list[NodeProto]:
    steps: list[NodeProto] = []

    def add(op_type: str, *inputs: str, **attributes: int) -> str:
        name = f"{node.name}#{op_type}{len(steps)}"
        steps.append(make_node(op_type, inputs, [name], name, None, None, None, **attributes))
        return name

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
    product = add(node.op_type.removeprefix("QLinear"), *operands)
    steps[-1].attribute.extend(node.attribute)
    return [*steps, make_node("QuantizeLinear", [product, *result], node.output, node.name)]
