"""Turns a model's main graph into a module."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path

import onnx

from tensorc.dialects.builtin import ModuleOp
from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.graphs import Scope
from tensorc.frontends.onnx.tensors import TensorReader, dtype_of
from tensorc.ir.diagnostics import Location, Source


def import_model(path: Path, sizes: Mapping[str, int]) -> ModuleOp:
    model = onnx.load(path, load_external_data=False)
    location = Location(Source("", str(path)))
    graph, values = ar.Graph(location), {}
    initialized = {tensor.name for tensor in model.graph.initializer}
    for value in model.graph.input:
        if value.name not in initialized:
            type = value.type.tensor_type
            shape = [
                size.dim_value if size.HasField("dim_value") else size.dim_param or None for size in type.shape.dim
            ]
            values[value.name] = ar.add_input(graph, value.name, dtype_of(type.elem_type), shape)
    opsets = {entry.domain: entry.version for entry in model.opset_import}
    results = Scope(graph, TensorReader(graph, path.parent), opsets, ChainMap(values)).run(model.graph)
    return ar.finish(graph, [(port.name, x) for port, x in zip(model.graph.output, results)], "onnx", location)
