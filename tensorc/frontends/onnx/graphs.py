"""Walks the nodes of a graph, of its subgraphs and of the functions that it calls."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping, Sequence

from onnx import AttributeProto, GraphProto, NodeProto, defs

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx import ops  # noqa: F401
from tensorc.frontends.onnx.nodes import Node, Value
from tensorc.frontends.onnx.registry import HANDLERS, NEWEST_OPSET
from tensorc.frontends.onnx.tensors import TensorReader
from tensorc.ir.diagnostics import Location, Source


class Scope:
    """The values of one graph, and through `values` those of the graphs around it."""

    def __init__(
        self, graph: ar.Graph, tensors: TensorReader, opsets: Mapping[str, int], values: ChainMap[str, Value]
    ) -> None:
        self.graph, self.tensors, self.opsets, self.values = graph, tensors, opsets, values

    def call(self, subgraph: GraphProto, arguments: Sequence[Value]) -> list[Value]:
        names = [value.name for value in subgraph.input]
        if len(names) != len(arguments):
            raise ar.BuildError(f"the graph '{subgraph.name}' takes {len(names)} inputs, but gets {len(arguments)}")
        inner = Scope(self.graph, self.tensors, self.opsets, self.values.new_child(dict(zip(names, arguments))))
        return inner.run(subgraph)

    def run(self, graph: GraphProto) -> list[Value]:
        for tensor in graph.initializer:
            self.values[tensor.name] = self.tensors.read(tensor, tensor.name)
        for proto in graph.node:
            self.graph.location = Location(Source(f"{proto.op_type} {proto.name}", "onnx"))
            self.values.update(zip(proto.output, self._outputs(proto), strict=False))
        return [self.values[output.name] for output in graph.output]

    def _outputs(self, proto: NodeProto) -> list[Value]:
        opset, attributes = self.opsets[proto.domain], dict[str, AttributeProto]((a.name, a) for a in proto.attribute)
        has_schema = defs.has(proto.op_type, opset, proto.domain)
        schema = defs.get_schema(proto.op_type, opset, proto.domain) if has_schema else None
        version = schema.since_version if schema else opset
        handler = HANDLERS.get((proto.domain, proto.op_type))
        if handler is None or version > NEWEST_OPSET:
            raise ar.BuildError(f"the op {proto.op_type} is not supported")
        inputs = [self.values[name] if name else None for name in proto.input]
        node = Node(proto, schema, version, inputs, attributes, self)
        given = handler(node)
        node.require_all_read()
        return list(given) if isinstance(given, (list, tuple)) else [given]
