"""Takes the weights out of a model, so that neither ONNX's tools nor torch-mlir copy or print them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper
from onnx.checker import ValidationError

from tensorc.convention.dtypes import Array
from tensorc.frontends.child import WeightFile
from tensorc.frontends.onnx.graphs import graphs_in, nodes_in, tensors_of
from tensorc.ir.diagnostics import Error

# Shape inference and torch-mlir must see the shapes, axes and scales, which are small.
_MOST_INLINE_ELEMENTS = 16
_MOST_INLINE_SIZES = 256


def extract_weights(model: ModelProto, path: Path, file: WeightFile) -> dict[str, tuple[int, int]]:
    """Makes each large constant a last input of the graph, and gives the place of its data in `file`."""
    places: dict[str, tuple[int, int]] = {}
    for graph in graphs_in(model.graph):
        for name, tensor in _take_large_constants(graph):
            unique = name if graph is model.graph else _renamed(graph, name, f"{name}#{len(places)}")
            places[unique] = file.add(_stored_bytes(_array_of(tensor, name, path)))
            model.graph.input.append(helper.make_tensor_value_info(unique, tensor.data_type, tensor.dims))
    for tensor in tensors_of(model):
        if tensor.data_type != TensorProto.STRING:
            # This also brings the data to the one field that torch-mlir reads for all types.
            tensor.CopyFrom(numpy_helper.from_array(_array_of(tensor, tensor.name, path), tensor.name))
    return places


def _take_large_constants(graph: GraphProto) -> Iterator[tuple[str, TensorProto]]:
    for index in reversed(range(len(graph.initializer))):
        if _is_large(tensor := graph.initializer[index]):
            yield tensor.name, tensor
            del graph.initializer[index]
    for index in reversed(range(len(graph.node))):
        node = graph.node[index]
        if node.op_type == "Constant" and not node.domain and any(_is_large(value.t) for value in node.attribute):
            yield node.output[0], node.attribute[0].t
            del graph.node[index]


def _is_large(tensor: TensorProto) -> bool:
    most = _MOST_INLINE_SIZES if tensor.data_type == TensorProto.INT64 else _MOST_INLINE_ELEMENTS
    return tensor.data_type != TensorProto.STRING and math.prod(tensor.dims) > most


def _renamed(graph: GraphProto, old: str, new: str) -> str:
    """Two branches may each have a constant of one name."""
    for node in nodes_in(graph):
        node.input[:] = [new if name == old else name for name in node.input]
    if any(output.name == old for output in graph.output):
        graph.node.append(helper.make_node("Identity", [new], [old], new))
    return new


def _array_of(tensor: TensorProto, name: str, path: Path) -> Array:
    # Reading external data puts it into the message, which would keep it for as long as the model lives.
    if tensor.data_location == TensorProto.EXTERNAL:
        tensor = TensorProto.FromString(tensor.SerializeToString())
    try:
        return np.asarray(numpy_helper.to_array(tensor, str(path.parent)))
    except (OSError, ValidationError, ValueError, TypeError, KeyError) as error:
        raise Error(f"can't read the tensor '{name}' of '{path}': {error}") from None


def _stored_bytes(array: Array) -> memoryview:
    """All elements, or just one where they are all the same."""
    rows = np.ascontiguousarray(array).reshape(-1, 1).view(np.uint8)
    is_splat = (rows[:64] == rows[0]).all() and (rows == rows[0]).all()
    return (rows[0] if is_splat else rows.reshape(-1)).data
