"""Works around the ops that torch-mlir lowers to something other than what ONNX defines, or only in part."""

from __future__ import annotations

from onnx import ModelProto, TensorProto

from tensorc.frontends.onnx.graphs import describe_node, graphs_in, opset_of
from tensorc.frontends.onnx.preparation import with_types
from tensorc.frontends.onnx.respelling import Spelling, respell
from tensorc.ir.diagnostics import Error

_SIGNED = {
    TensorProto.UINT8: TensorProto.INT32,
    TensorProto.UINT16: TensorProto.INT32,
    TensorProto.UINT32: TensorProto.INT64,
}
_WIDER_TYPES = {
    # torch-mlir reads these ops' unsigned operands as signed.
    **dict.fromkeys(("Abs", "Clip", "Div", "MaxPool", "Mod", "TopK"), _SIGNED),
    # Its sum of squares overflows.
    "LRN": {TensorProto.FLOAT16: TensorProto.FLOAT},
}
_IGNORED_INPUTS = {
    "GRU": {4: "sequence_lens"},
    "LSTM": {4: "sequence_lens", 7: "P"},
    "RNN": {4: "sequence_lens"},
}
_QUANTIZED_RANGES = {TensorProto.INT8: (-128.0, 127.0), TensorProto.UINT8: (0.0, 255.0)}
_FIRST_OPSET_WITH_AXES_AS_INPUT = 18
_FIRST_OPSET_WITH_HAMMING_COEFFICIENTS = 29


def corrected(model: ModelProto, original: ModelProto) -> ModelProto:
    """`model` has its types, and so has the result. Messages speak of the `original`."""
    (types, shapes), opset = _types_and_shapes(model), opset_of(model)

    def correct(spelling: Spelling) -> None:
        node = spelling.node
        for position, name in _IGNORED_INPUTS.get(node.op_type, {}).items():
            if any(node.input[position : position + 1]):
                raise Error(f"torch-mlir would ignore the input {name} of {describe_node(original, node)}")
        if (type := types.get(node.input[0], 0)) in _WIDER_TYPES.get(node.op_type, ()):
            _widen(spelling, type, types)
        elif node.op_type == "DequantizeLinear" and type == TensorProto.UINT8 and _is_per_axis(spelling, shapes):
            _dequantize_as_signed(spelling)
        elif node.op_type == "QuantizeLinear" and node.input[0] in shapes and _is_per_axis(spelling, shapes):
            _quantize_along_axis(spelling, len(shapes[node.input[0]]), types.get(node.output[0], 0))
        elif node.op_type == "AveragePool":
            _average_without_overhang(spelling)
        elif node.op_type == "LpNormalization" and type:
            _normalize_zeros_to_zeros(spelling, type, opset)
        elif node.op_type == "HammingWindow" and opset >= _FIRST_OPSET_WITH_HAMMING_COEFFICIENTS:
            _hamming_from_hann(spelling)

    return with_types(model) if respell(model, correct) else model


def _types_and_shapes(model: ModelProto) -> tuple[dict[str, int], dict[str, list[int]]]:
    """Each value's element type, and its shape where the rank is known. A dynamic size is 0."""
    types: dict[str, int] = {}
    shapes: dict[str, list[int]] = {}
    for graph in graphs_in(model.graph):
        for value in (*graph.input, *graph.value_info, *graph.output):
            type = value.type.tensor_type
            types[value.name] = type.elem_type
            if type.HasField("shape"):
                shapes[value.name] = [size.dim_value for size in type.shape.dim]
        for tensor in graph.initializer:
            types[tensor.name], shapes[tensor.name] = tensor.data_type, list(tensor.dims)
    return types, shapes


def _widen(spelling: Spelling, type: int, types: dict[str, int]) -> None:
    node, add = spelling.node, spelling.add
    wider = _WIDER_TYPES[node.op_type][type]
    inputs = [add("Cast", name, to=wider) if types.get(name) == type else name for name in node.input]
    wide = add(node.op_type, *inputs, **spelling.attributes)
    spelling.steps[-1].output.extend(node.output[1:])
    spelling.finish("Cast", wide, to=type)


def _is_per_axis(spelling: Spelling, shapes: dict[str, list[int]]) -> bool:
    scales = shapes.get("".join(spelling.node.input[1:2]), [])
    return len(scales) == 1 and scales != [1] and not spelling.attributes.get("block_size")


def _dequantize_as_signed(spelling: Spelling) -> None:
    """torch-mlir reads a list of unsigned zero points as signed."""
    add, (elements, scales, *zero_points) = spelling.add, spelling.node.input
    if not any(zero_points):
        return

    def signed(name: str) -> str:
        shifted = add("Sub", add("Cast", name, to=TensorProto.INT64), add("Constant", value_int=128))
        return add("Cast", shifted, to=TensorProto.INT8)

    spelling.finish("DequantizeLinear", signed(elements), scales, signed(zero_points[0]), **spelling.attributes)


def _quantize_along_axis(spelling: Spelling, rank: int, type: int) -> None:
    """torch-mlir has no lowering for this, which quantization-aware training applies to each weight."""
    add, (elements, scales, *zero_points) = spelling.add, spelling.node.input
    if type not in _QUANTIZED_RANGES or not rank:
        return
    later_axes = rank - 1 - spelling.attributes.get("axis", 1) % rank
    along_axis = add("Constant", value_ints=[-1, *[1] * later_axes])
    steps = add("Cast", add("Round", add("Div", elements, add("Reshape", scales, along_axis))), to=TensorProto.FLOAT)
    if any(zero_points):
        steps = add("Add", steps, add("Reshape", add("Cast", zero_points[0], to=TensorProto.FLOAT), along_axis))
    bounds = (add("Constant", value_float=bound) for bound in _QUANTIZED_RANGES[type])
    spelling.finish("Cast", add("Cast", add("Clip", steps, *bounds), to=TensorProto.INT32), to=type)


def _average_without_overhang(spelling: Spelling) -> None:
    """With `ceil_mode`, a window may hang over the padding's end. That part never counts, but torch-mlir counts it."""
    attributes, add, image = spelling.attributes, spelling.add, spelling.node.input[0]
    is_padded_by_hand = attributes.get("auto_pad", b"NOTSET") in (b"NOTSET", b"VALID")
    if not (attributes.get("ceil_mode") and attributes.pop("count_include_pad", 0) and is_padded_by_hand):
        return
    if not any(pads := attributes.pop("pads", ())):
        spelling.finish("AveragePool", image, **attributes)
        return
    rank = len(pads) // 2
    padded = add("Pad", image, add("Constant", value_ints=[0, 0, *pads[:rank], 0, 0, *pads[rank:]]))
    # A window that starts in the padding at the end must be dropped.
    shape = add("Shape", add("AveragePool", image, **spelling.attributes), start=2)
    starts, axes = (add("Constant", value_ints=values) for values in ([0] * rank, list(range(2, rank + 2))))
    spelling.finish("Slice", add("AveragePool", padded, **attributes), starts, shape, axes)


def _normalize_zeros_to_zeros(spelling: Spelling, type: int, opset: int) -> None:
    """torch-mlir divides by a norm of zero."""
    add, vectors = spelling.add, spelling.node.input[0]
    axes, order = [spelling.attributes.get("axis", -1)], spelling.attributes.get("p", 2)
    if order not in (1, 2):
        return
    if opset >= _FIRST_OPSET_WITH_AXES_AS_INPUT:
        norm = add(f"ReduceL{order}", vectors, add("Constant", value_ints=axes))
    else:
        norm = add(f"ReduceL{order}", vectors, axes=axes)
    zero = add("Cast", add("Constant", value_float=0.0), to=type)
    spelling.finish("Where", add("Equal", norm, zero), zero, add("Div", vectors, norm))


def _hamming_from_hann(spelling: Spelling) -> None:
    """torch-mlir knows only the older coefficients. alpha - beta cos = alpha - beta + 2 beta (1/2 - cos / 2)"""
    attributes, add = spelling.attributes, spelling.add
    alpha, beta = attributes.get("alpha", 0.54), attributes.get("beta", 0.46)
    hann = add("HannWindow", spelling.node.input[0], periodic=attributes.get("periodic", 1))
    scaled = add("Mul", hann, add("Constant", value_float=2 * beta))
    window = add("Add", scaled, add("Constant", value_float=alpha - beta))
    spelling.finish("Cast", window, to=attributes.get("output_datatype", TensorProto.FLOAT))
