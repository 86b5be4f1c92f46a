"""The child process that takes an ONNX file through torch-mlir."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from onnx import TensorProto, ValueInfoProto

from tensorc.frontends.child import Message, WeightFile, serve
from tensorc.frontends.onnx.attempts import lower_model
from tensorc.frontends.onnx.corrections import corrected
from tensorc.frontends.onnx.graphs import parse_model
from tensorc.frontends.onnx.preparation import fix_sizes, normalized, require_ranked_tensors, upgraded, with_types
from tensorc.frontends.onnx.quantized import with_quantized_ops_expanded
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
        require_ranked_tensors(original)
        model = corrected(with_types(with_quantized_ops_expanded(upgraded(original))), original)
        text = lower_model(model, original)
    except Error as error:
        raise Error(f"can't import '{path}': {error}") from None
    return {"text": text, "inputs": inputs, "outputs": _ports(model.graph.output), "weights": weights}


def _ports(values: Iterable[ValueInfoProto]) -> list[tuple[str, bool]]:
    return [(value.name, value.type.tensor_type.elem_type in _UNSIGNED) for value in values]


if __name__ == "__main__":
    serve(import_model)
