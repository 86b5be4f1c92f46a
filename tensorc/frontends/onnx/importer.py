"""The child process that takes an ONNX file through torch-mlir."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from onnx import ModelProto, TensorProto, ValueInfoProto
from torch_mlir.extras import onnx_importer

from tensorc.frontends.child import Message, WeightFile, serve
from tensorc.frontends.lowering import RejectedError, lower_to_linalg, new_context
from tensorc.frontends.onnx.graphs import describe_node, nodes_in, opset_of, parse_model
from tensorc.frontends.onnx.preparation import fix_sizes, normalized, upgraded, with_types
from tensorc.frontends.onnx.weights import extract_weights
from tensorc.ir.diagnostics import Error

_UNSIGNED = (TensorProto.UINT4, TensorProto.UINT8, TensorProto.UINT16, TensorProto.UINT32, TensorProto.UINT64)


def import_model(request: Message, file: WeightFile) -> Message:
    path = Path(request["path"])
    try:
        original = normalized(parse_model(path, path.read_bytes()))
    except OSError as error:
        raise Error(f"can't read '{path}': {error.strerror}") from None
    inputs = _ports(original.graph.input)
    fix_sizes(original, request["sizes"])
    weights = extract_weights(original, path, file)
    try:
        model = with_types(upgraded(original))
        text = _lowered(model)
    except RejectedError as rejection:
        raise Error(f"can't import '{path}': {_explain(original, rejection)}") from None
    except Error as error:
        raise Error(f"can't import '{path}': {error}") from None
    return {"text": text, "inputs": inputs, "outputs": _ports(model.graph.output), "weights": weights}


def _ports(values: Iterable[ValueInfoProto]) -> list[tuple[str, bool]]:
    return [(value.name, value.type.tensor_type.elem_type in _UNSIGNED) for value in values]


def _lowered(model: ModelProto) -> str:
    info = onnx_importer.ModelInfo(model)
    module = info.create_module(new_context()).operation
    try:
        onnx_importer.NodeImporter.define_function(info.main_graph, module).import_all()
    except onnx_importer.OnnxImportError as error:
        raise RejectedError(str(error)) from None
    return lower_to_linalg(module, "torch-onnx-to-torch-backend-pipeline")


def _explain(model: ModelProto, rejection: RejectedError) -> str:
    node = next((node for node in nodes_in(model.graph) if node.name in rejection.places), None)
    culprit = describe_node(model, node) if node else f"the graph (opset {opset_of(model)})"
    return f"torch-mlir can't lower {culprit}: {rejection}"


if __name__ == "__main__":
    serve(import_model)
