"""ONNX Runtime's QLinear ops. Each is a plain op between a dequantization and a quantization, both per tensor."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.ops.activations import ACTIVATIONS
from tensorc.frontends.onnx.ops.quantization import dequantize, per_tensor, quantize, zero_point_of
from tensorc.frontends.onnx.ops.windows import slides_of
from tensorc.frontends.onnx.registry import MICROSOFT, imports


def _operand(node: Node, position: int) -> ar.Array:
    """The numbers for three inputs in a row: the elements, their scale and their zero point."""
    x = node.input(position)
    if x.dtype not in (ar.I8, ar.U8):
        raise ar.BuildError(f"a quantized operand must have 8-bit integers, but is {x}")
    return dequantize(x, per_tensor(node.input(position + 1)), per_tensor(zero_point_of(node, position + 2, x.dtype)))


def _result(node: Node, x: ar.Array, position: int, like: int = 0) -> ar.Array:
    """Quantizes by the scale at `position` and the zero point after it, to the dtype of the input at `like`."""
    zero_point = zero_point_of(node, position + 1, node.input(like).dtype)
    return quantize(x, per_tensor(node.input(position)), per_tensor(zero_point))


@imports("QLinearAdd", "QLinearMul", domain=MICROSOFT)
def _binary(node: Node) -> ar.Array:
    a, b = _operand(node, 0), _operand(node, 3)
    return _result(node, a + b if node.op == "QLinearAdd" else a * b, 6)


@imports("QLinearSigmoid", domain=MICROSOFT)
def _sigmoid(node: Node) -> ar.Array:
    return _result(node, ar.sigmoid(_operand(node, 0)), 3)


@imports("QLinearLeakyRelu", domain=MICROSOFT)
def _leaky_relu(node: Node) -> ar.Array:
    return _result(node, ar.elementwise(ACTIVATIONS["LeakyRelu"][0], _operand(node, 0), node.number("alpha", 0.01)), 3)


@imports("QLinearSoftmax", domain=MICROSOFT)
def _softmax(node: Node) -> ar.Array:
    x = _operand(node, 0)
    axis = ar.axis_of(node.integer("axis", -1), x.rank)
    return _result(node, ar.softmax(x, *range(axis, x.rank if node.integer("opset") < 13 else axis + 1)), 3)


@imports("QLinearWhere", domain=MICROSOFT)
def _where(node: Node) -> ar.Array:
    return _result(node, ar.where(node.input(0), _operand(node, 1), _operand(node, 4)), 7, like=1)


@imports("QLinearConcat", domain=MICROSOFT)
def _concat(node: Node) -> ar.Array:
    parts = [_result(node, _operand(node, at), 0, like=at) for at in range(2, node.input_count, 3)]
    return ar.concatenate(parts, node.integer("axis"))


@imports("QLinearAveragePool", "QLinearGlobalAveragePool", domain=MICROSOFT)
def _average_pool(node: Node) -> ar.Array:
    channels = -1 if node.flag("channels_last", False) else 1
    x = ar.move_axis(_operand(node, 0), channels, 1)
    if node.op == "QLinearAveragePool":
        means = ar.average_pool(x, slides_of(node, x), counts_padding=node.flag("count_include_pad", False))
    else:
        means = ar.mean(x, range(2, x.rank), keepdims=True)
    return _result(node, ar.move_axis(means, 1, channels), 3)


@imports("QLinearReduceMean", domain=MICROSOFT)
def _reduce_mean(node: Node) -> ar.Array:
    return _result(node, ar.mean(_operand(node, 0), node.ints("axes") or None, keepdims=node.flag("keepdims")), 3)
