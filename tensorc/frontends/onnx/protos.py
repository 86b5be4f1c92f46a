"""Walks over ONNX's messages.

Protobuf gives the same Python object for a message for as long as one is alive, so a table that is keyed by `id` must
keep the message too.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from onnx import AttributeProto, FunctionProto, GraphProto, ModelProto, NodeProto, TensorProto


def graphs_in(attributes: Iterable[AttributeProto]) -> list[GraphProto]:
    return [
        attribute.g for attribute in attributes if attribute.type == AttributeProto.GRAPH and attribute.HasField("g")
    ]


def nodes_in(body: GraphProto | FunctionProto) -> Iterator[NodeProto]:
    """Those of subgraphs too, in the order in which a text has them."""
    for graph in graphs_in(body.attribute_proto) if isinstance(body, FunctionProto) else ():
        yield from nodes_in(graph)
    for node in body.node:
        yield node
        for graph in graphs_in(node.attribute):
            yield from nodes_in(graph)


def all_nodes(model: ModelProto) -> Iterator[NodeProto]:
    return (node for body in (model.graph, *model.functions) for node in nodes_in(body))


def all_attributes(model: ModelProto) -> list[AttributeProto]:
    defaults = [attribute for function in model.functions for attribute in function.attribute_proto]
    return [*defaults, *(attribute for node in all_nodes(model) for attribute in node.attribute)]


def all_tensors(model: ModelProto) -> Iterator[TensorProto]:
    attributes = all_attributes(model)
    graphs = [model.graph, *graphs_in(attributes)]
    yield from (tensor for graph in graphs for tensor in graph.initializer)
    yield from (attribute.t for attribute in attributes if attribute.HasField("t"))
    sparse = [attribute.sparse_tensor for attribute in attributes if attribute.HasField("sparse_tensor")]
    for tensor in (*sparse, *(tensor for graph in graphs for tensor in graph.sparse_initializer)):
        yield from (tensor.values, tensor.indices)


def domain_of(name: str) -> str:
    """The default domain has two names."""
    return "" if name == "ai.onnx" else name


def opsets_of(holder: ModelProto | FunctionProto) -> dict[str, int]:
    """Of two entries for one domain, the higher counts."""
    entries = sorted(holder.opset_import, key=lambda entry: entry.version)
    return {domain_of(entry.domain): entry.version for entry in entries}


def op_of(node: NodeProto) -> str:
    return f"{node.domain}.{node.op_type}" if domain_of(node.domain) else str(node.op_type)


def name_of(node: NodeProto) -> str:
    """Names are optional, and then the first output's serves."""
    return as_text(node.name or next(filter(None, node.output), ""))


def as_text(string: str | bytes) -> str:
    """Protobuf gives bytes for a string that is not UTF-8."""
    return string if isinstance(string, str) else string.decode(errors="backslashreplace")
