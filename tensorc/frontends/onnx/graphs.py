"""Reads and walks ONNX's protobuf messages."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from google.protobuf.message import DecodeError
from onnx import AttributeProto, GraphProto, ModelProto, NodeProto, TensorProto

from tensorc.ir.diagnostics import Error


def parse_model(path: Path, contents: bytes) -> ModelProto:
    if contents.startswith(b"version https://git-lfs"):
        raise Error(f"'{path}' is a Git LFS pointer, not the model; fetch it with `git lfs pull`")
    try:
        model: ModelProto = ModelProto.FromString(contents)
    except DecodeError:
        raise Error(f"'{path}' is not an ONNX model, or it is cut short") from None
    if not model.graph.output or not model.opset_import:
        raise Error(f"'{path}' is not an ONNX model: it has no graph with outputs, or no opset")
    return model


def subgraphs_of(node: NodeProto) -> list[GraphProto]:
    return [attribute.g for attribute in node.attribute if attribute.type == AttributeProto.GRAPH]


def graphs_in(graph: GraphProto) -> list[GraphProto]:
    """`graph` and all that is nested in it, outer ones first."""
    graphs = [graph]
    for outer in graphs:
        graphs.extend(inner for node in outer.node for inner in subgraphs_of(node))
    return graphs


def nodes_in(graph: GraphProto) -> Iterator[NodeProto]:
    return (node for inner in graphs_in(graph) for node in inner.node)


def inputs_of(node: NodeProto) -> list[str]:
    """The values that a node reads, also from inside its subgraphs."""
    return [*node.input, *(name for graph in subgraphs_of(node) for inner in nodes_in(graph) for name in inner.input)]


def tensors_of(model: ModelProto) -> Iterator[TensorProto]:
    in_functions = [node for function in model.functions for node in function.node]
    roots = [model.graph, *(graph for node in in_functions for graph in subgraphs_of(node))]
    graphs = [graph for root in roots for graph in graphs_in(root)]
    for graph in graphs:
        yield from graph.initializer
    for node in (*in_functions, *(node for graph in graphs for node in graph.node)):
        yield from (attribute.t for attribute in node.attribute if attribute.type == AttributeProto.TENSOR)


def opset_of(model: ModelProto, domain: str = "") -> int:
    return next((opset.version for opset in model.opset_import if opset.domain == domain), 0)


def describe_node(model: ModelProto, node: NodeProto) -> str:
    op = f"{node.domain}.{node.op_type}" if node.domain else node.op_type
    return f"the node '{node.name}' ({op}, opset {opset_of(model, node.domain)})"
