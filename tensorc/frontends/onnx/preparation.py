"""Brings a model to the form that torch-mlir's importer needs."""

from __future__ import annotations

from collections.abc import Mapping

from onnx import ModelProto, TensorShapeProto, inliner, shape_inference, version_converter

from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.onnx.graphs import nodes_in, opset_of
from tensorc.ir.diagnostics import Error

_OLDEST_OPSET = 17
"""torch-mlir lowers many ops only in their forms since this one."""


def normalized(model: ModelProto) -> ModelProto:
    """The model without functions, with a name for each node, and with only the inputs that a caller passes."""
    for named in (*model.opset_import, *nodes_in(model.graph)):
        if named.domain == "ai.onnx":
            named.domain = ""
    if not opset_of(model):
        model.opset_import.add(domain="", version=_OLDEST_OPSET)
    if model.functions:
        model = inliner.inline_local_functions(model, convert_version=True)
    graph = model.graph
    graph.name = ENTRY_POINT
    name_nodes(model)
    # Before version 4, an initializer had to be an input too.
    model.ir_version = max(model.ir_version, 4)
    initialized = {tensor.name for tensor in graph.initializer}
    for index in reversed(range(len(graph.input))):
        if graph.input[index].name in initialized:
            del graph.input[index]
    for value in (*graph.input, *graph.output, *graph.value_info):
        for size in value.type.tensor_type.shape.dim:
            if size.dim_value < 0:
                size.Clear()
    return model


def name_nodes(model: ModelProto) -> None:
    """Messages and locations go by names, which are optional and need not be unique."""
    taken: set[str] = set()
    for position, node in enumerate(nodes_in(model.graph)):
        name = node.name or next(filter(None, node.output), node.op_type)
        node.name = f"{name}#{position}" if name in taken else name
        taken.add(node.name)


def require_ranked_tensors(model: ModelProto) -> None:
    """torch-mlir would take a tensor of unknown rank for a scalar."""
    for value in model.graph.input:
        if not value.type.HasField("tensor_type"):
            raise Error(f"the input '{value.name}' is not a tensor")
        if not value.type.tensor_type.HasField("shape"):
            raise Error(f"the input '{value.name}' has no shape, but its rank must be known")


def fix_sizes(model: ModelProto, sizes: Mapping[str, int]) -> None:
    """A dynamic size of an input goes by its own name, and also by `input[axis]`."""
    named: dict[str, list[TensorShapeProto.Dimension]] = {}
    shown: dict[str, None] = {}
    for value in model.graph.input:
        for axis, size in enumerate(value.type.tensor_type.shape.dim):
            if not size.HasField("dim_value"):
                names = [name for name in (size.dim_param, f"{value.name}[{axis}]") if name]
                shown[names[0]] = None
                for name in names:
                    named.setdefault(name, []).append(size)
    for name, fixed in sizes.items():
        if name not in named:
            known = f"the dynamic ones are {', '.join(shown)}" if shown else "all sizes of its inputs are static"
            raise Error(f"the model has no dynamic size '{name}'; {known}")
        for size in named[name]:
            if size.HasField("dim_value") and size.dim_value != fixed:
                raise Error(f"the size '{name}' is fixed as {fixed}, but under its other name as {size.dim_value}")
            size.dim_value = fixed


def upgraded(model: ModelProto) -> ModelProto:
    if opset_of(model) < _OLDEST_OPSET:
        try:
            model = version_converter.convert_version(model, _OLDEST_OPSET)
        except (RuntimeError, version_converter.ConvertError, shape_inference.InferenceError):
            # torch-mlir may still take the old forms, and names the node if it doesn't.
            return model
        name_nodes(model)
    return model


def with_types(model: ModelProto) -> ModelProto:
    try:
        return shape_inference.infer_shapes(model, data_prop=True)
    except shape_inference.InferenceError as error:
        raise Error(f"its types don't agree: {str(error).strip()}") from None
