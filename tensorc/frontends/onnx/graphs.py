"""Builds the nodes of a graph, of its subgraphs and of the functions that it calls."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from onnx import AttributeProto, FunctionProto, GraphProto, NodeProto, SparseTensorProto, TensorProto

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx import ops, schemas  # noqa: F401
from tensorc.frontends.onnx.files import ModelFile
from tensorc.frontends.onnx.functions import LocalFunctions
from tensorc.frontends.onnx.nodes import Node, Value
from tensorc.frontends.onnx.plans import NodeError, Plan, Planner
from tensorc.frontends.onnx.protos import as_text, domain_of, graphs_in, opsets_of
from tensorc.frontends.onnx.registry import HANDLERS, MICROSOFT, is_followed
from tensorc.frontends.onnx.tensors import TensorReader
from tensorc.frontends.onnx.trail import Trail

_MOST_BUILDS_PER_NODE = 500
"""A loop's body is built a few times, until its shapes settle. That multiplies where loops are nested."""


class Import:
    """What all scopes of one model share."""

    def __init__(self, file: ModelFile, graph: ar.Graph, trail: Trail) -> None:
        self.file, self.graph, self.trail = file, graph, trail
        self.tensors = TensorReader(graph, file.data)
        self.planner = Planner()
        self.functions = LocalFunctions(file.proto)
        self._builds: Counter[tuple[int, ...]] = Counter()
        self._size = 0

    def build(self, inputs: Mapping[str, Value], outputs: Sequence[str]) -> list[Value]:
        """These values of the main graph."""
        model = self.file.proto
        # As in ONNX Runtime, its own domain needs no entry.
        scope = Scope(self, {MICROSOFT: 1} | opsets_of(model), ChainMap(dict(inputs)), "the graph")
        with scope.blaming():
            self._size = self.functions.expanded_size(model.graph)
        return scope.run(model.graph, outputs)

    def count_build(self) -> None:
        """Of the present node. A graph that is passed to functions multiplies the ways to it, and not its builds."""
        self._builds[path := self.trail.path] += 1
        if max(self._builds[path], len(self._builds) / self._size) > _MOST_BUILDS_PER_NODE:
            raise ar.BuildError(f"the model is nested so that a node is built over {_MOST_BUILDS_PER_NODE} times")


@dataclass
class Scope:
    """The values of one graph or call, and through `values` those of the graphs around it."""

    shared: Import
    opsets: Mapping[str, int]
    values: ChainMap[str, Value]
    """A constant is its message, so that it is read only if it is used. An input that a call left out is None."""
    title: str
    attributes: Mapping[str, AttributeProto] | None = None
    """Those of the call that this scope is in, if any."""
    closures: Mapping[int, tuple[GraphProto, Scope]] = field(default_factory=dict)
    """The graphs among them, with the scopes in which they were written."""
    is_in_file: bool = True

    def __post_init__(self) -> None:
        self.graph, self.tensors = self.shared.graph, self.shared.tensors
        self._subgraph_names: dict[int, tuple[GraphProto, str]] = {}

    def call(self, subgraph: GraphProto, arguments: Sequence[Value]) -> list[Value]:
        """The outputs of a graph that is an attribute of the node being built."""
        title = f"the {self._subgraph_names.get(id(subgraph), (None, 'subgraph'))[1]}"
        home = self.closures.get(id(subgraph), (None, self))[1]
        names = [value.name for value in subgraph.input]
        if len(names) != len(arguments):
            # Before version 4 of the format, each initializer had to be an input too.
            initialized = {tensor.name for tensor in subgraph.initializer}
            names = [name for name in names if name not in initialized]
        if len(names) != len(arguments):
            raise ar.BuildError(f"{title} takes {len(names)} inputs, but gets {len(arguments)}")
        inner = replace(home, values=home.values.new_child(dict(zip(names, arguments, strict=True))), title=title)
        results = inner.run(subgraph, [output.name for output in subgraph.output])
        if any(result is None for result in results):
            raise ar.BuildError(f"an output of {title} is an input that was left out")
        return results

    def run(self, body: GraphProto | FunctionProto, outputs: Sequence[str]) -> list[Value]:
        with self.blaming():
            plan = self.shared.planner.plan(body, outputs)
            self._require_defined(plan)
        self.values.maps[0] = plan.constants | dict(self.values.maps[0])
        for proto in plan.nodes:
            with self.shared.trail.at(proto, self.opsets.get(domain_of(proto.domain)), self.title):
                self._define(proto, self._outputs(proto))
        return [self._value(name) for name in outputs]

    @contextmanager
    def blaming(self) -> Iterator[None]:
        try:
            yield
        except NodeError as error:
            with self.shared.trail.at(error.node, self.opsets.get(domain_of(error.node.domain)), self.title):
                raise

    def _require_defined(self, plan: Plan) -> None:
        for name, reader in plan.free.items():
            if name not in self.values and reader is None:
                raise ar.BuildError(f"nothing defines the output '{name}' of {self.title}")
            if name not in self.values:
                raise NodeError(reader, f"nothing defines '{name}'")

    def _value(self, name: str) -> Value | None:
        value = self.values[name] if name else None
        return self.tensors.read(value, name) if isinstance(value, (TensorProto, SparseTensorProto)) else value

    def _define(self, proto: NodeProto, values: Sequence[Value | None]) -> None:
        for position, name in enumerate(proto.output):
            if name and (position >= len(values) or values[position] is None):
                raise ar.BuildError(f"output {position} ('{name}') is not supported")
            if name:
                self.values[name] = values[position]

    def _outputs(self, proto: NodeProto) -> Sequence[Value | None]:
        if self.is_in_file:
            self.shared.count_build()
        inputs, attributes = [self._value(name) for name in proto.input], self._attributes_of(proto)
        if (function := self.shared.functions.called_by(proto)) is not None:
            declared = {*function.attribute, *(attribute.name for attribute in function.attribute_proto)}
            if unknown := [name for name in attributes if name not in declared]:
                raise ar.BuildError(f"the function has no attribute '{unknown[0]}'")
            return self._call_function(function, proto, inputs, attributes, is_in_file=True)
        domain, op = as_text(domain_of(proto.domain)), as_text(proto.op_type)
        if proto.overload:
            raise ar.BuildError(f"the model has no such function with the overload '{proto.overload}'")
        if (opset := self.opsets.get(domain)) is None:
            raise ar.BuildError(f"the model has no opset_import for {f'the domain {domain}' if domain else 'ONNX'}")
        schema, handler = schemas.schema_of(domain, op, opset), HANDLERS.get((domain, op))
        # Until opset 6 this hinted at which inputs could be overwritten.
        attributes.pop("consumed_inputs", None)
        if schema is not None:
            schemas.check_signature(schema, inputs, len(proto.output), attributes)
        version = schema.since_version if schema else opset
        if handler is not None and is_followed(domain, version):
            self._subgraph_names = {id(a.g): (a.g, name) for name, a in attributes.items() if a.HasField("g")}
            node = Node(proto, schema, version, inputs, attributes, self)
            given = handler(node)
            node.require_all_read()
            return given if isinstance(given, (list, tuple)) else [given]
        if schema is None or not schemas.has_definition(schema):
            raise ar.BuildError(f"{'this version of ' if handler else ''}the op is not supported")
        function = schemas.definition(schema, opset, inputs, proto.output, attributes)
        return self._call_function(function, proto, inputs, attributes, is_in_file=False)

    def _attributes_of(self, proto: NodeProto) -> dict[str, AttributeProto]:
        """One that refers to an attribute which the call lacks is left out."""
        attributes: dict[str, AttributeProto] = {}
        for attribute in proto.attribute:
            name, reference = as_text(attribute.name), attribute.ref_attr_name
            if name in attributes:
                raise ar.BuildError(f"the attribute '{name}' is given twice")
            if reference and self.attributes is None:
                raise ar.BuildError(f"the attribute '{name}' refers to '{reference}', but is not in a function")
            found = (self.attributes or {}).get(reference) if reference else attribute
            # ONNX leaves names with two underscores to tools, for their own notes.
            if found is not None and not name.startswith("__"):
                attributes[name] = found
        return attributes

    def _call_function(
        self,
        function: FunctionProto,
        call: NodeProto,
        inputs: Sequence[Value | None],
        attributes: Mapping[str, AttributeProto],
        *,
        is_in_file: bool,
    ) -> list[Value | None]:
        if any(value is not None for value in inputs[len(function.input) :]):
            raise ar.BuildError(f"it has {len(inputs)} inputs, but the function takes {len(function.input)}")
        if any(call.output[len(function.output) :]):
            raise ar.BuildError(f"it has {len(call.output)} outputs, but the function gives {len(function.output)}")
        graphs = graphs_in(attributes.values())
        inner = Scope(
            self.shared,
            {**self.opsets, **opsets_of(function)},
            ChainMap(dict.fromkeys(function.input) | dict(zip(function.input, inputs, strict=False))),
            "the function",
            {default.name: default for default in function.attribute_proto} | dict(attributes),
            {id(graph): self.closures.get(id(graph), (graph, self)) for graph in graphs},
            is_in_file,
        )
        wanted = [name for name, given in zip(function.output, call.output, strict=False) if given]
        results = iter(inner.run(function, wanted))
        return [next(results) if given else None for given in call.output]
