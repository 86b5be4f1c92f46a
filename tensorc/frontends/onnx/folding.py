"""Evaluates the nodes that compute shapes and axes from constants, since torch-mlir needs many of those as literals."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, ValueInfoProto, helper, numpy_helper

from tensorc.frontends.onnx.graphs import subgraphs_of
from tensorc.frontends.onnx.preparation import with_types

_MOST_ELEMENTS = 256
_RANDOM = ("Random", "Bernoulli", "Multinomial", "Dropout")


def folded(model: ModelProto) -> ModelProto | None:
    """None where there is nothing to fold. Each round's constants can show the next round more shapes."""
    has_changed = False
    while _fold_round(model):
        model, has_changed = with_types(model), True
    return model if has_changed else None


def _fold_round(model: ModelProto) -> bool:
    graph, has_changed = model.graph, False
    known = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    shapes = {value.name: _static_shape(value) for value in (*graph.input, *graph.value_info, *graph.output)}
    opsets = {opset.domain: opset.version for opset in model.opset_import}
    for node in graph.node:
        if len(node.output) != 1 or node.domain or node.op_type.startswith(_RANDOM) or subgraphs_of(node):
            continue
        feeds = {name: known.get(name) for name in node.input if name}
        if node.op_type in ("Shape", "Size") and (shape := shapes.get(node.input[0])) is not None:
            feeds = {node.input[0]: np.broadcast_to(0, shape)}
        is_small = math.prod(shapes.get(node.output[0]) or ()) <= _MOST_ELEMENTS
        if not is_small or any(array is None for array in feeds.values()):
            continue
        if (array := _evaluate(node, feeds, opsets)) is not None and array.size <= _MOST_ELEMENTS:
            known[node.output[0]] = array
            has_changed |= node.op_type != "Constant"
            node.CopyFrom(
                helper.make_node("Constant", [], node.output, node.name, value=numpy_helper.from_array(array))
            )
    return has_changed


def _static_shape(value: ValueInfoProto) -> tuple[int, ...] | None:
    type = value.type.tensor_type
    is_static = type.HasField("shape") and all(size.HasField("dim_value") for size in type.shape.dim)
    return tuple(size.dim_value for size in type.shape.dim) if is_static else None


def _evaluate(node: NodeProto, feeds: dict[str, Any], opsets: dict[str, int]) -> Any:
    from onnx.reference import ReferenceEvaluator

    try:
        (result,) = ReferenceEvaluator(node, opsets=opsets).run(None, feeds)
    except Exception:  # ONNX's evaluator passes on whatever NumPy raises. The node then stays as it is.
        return None
    return np.asarray(result) if isinstance(result, (np.ndarray, np.generic)) else None
