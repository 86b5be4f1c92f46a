"""A model's own functions. They are built anew for each call, so it is checked first that this ends soon."""

from __future__ import annotations

from onnx import FunctionProto, GraphProto, ModelProto, NodeProto, defs

from tensorc.frontends.arrays import BuildError
from tensorc.frontends.onnx.plans import NodeError
from tensorc.frontends.onnx.protos import all_nodes, as_text, domain_of, nodes_in, op_of

DEEPEST = 48
"""How deeply calls and subgraphs may nest."""
_MOST_ADDED_NODES = 250_000


class LocalFunctions:
    def __init__(self, model: ModelProto) -> None:
        self._functions: dict[tuple[str, str, str], FunctionProto] = {}
        for function in model.functions:
            key = domain_of(function.domain), function.name, function.overload
            if self._functions.setdefault(key, function) != function:
                raise BuildError(f"the function {function.domain}.{function.name} has two definitions")
        self._sizes: dict[int, int] = {}
        self._most_nodes = sum(1 for _ in all_nodes(model)) + _MOST_ADDED_NODES

    def called_by(self, node: NodeProto) -> FunctionProto | None:
        """A function doesn't replace one of ONNX's own ops."""
        domain = domain_of(node.domain)
        function = self._functions.get((domain, node.op_type, node.overload))
        is_standard = function and not node.overload and defs.has(as_text(node.op_type), as_text(domain))
        return None if is_standard else function

    def expanded_size(self, body: GraphProto | FunctionProto, callers: tuple[int, ...] = ()) -> int:
        """The number of nodes, with each call replaced by its function's."""
        size = 0
        for node in nodes_in(body):
            size += 1
            if (function := self.called_by(node)) is None:
                continue
            if id(function) in callers:
                raise NodeError(node, f"the function {op_of(node)} calls itself, which ONNX doesn't allow")
            if len(callers) == DEEPEST:
                raise NodeError(node, f"functions are nested more than {DEEPEST} deep")
            if id(function) not in self._sizes:
                self._sizes[id(function)] = self.expanded_size(function, (*callers, id(function)))
            size += self._sizes[id(function)]
            if size > self._most_nodes:
                raise NodeError(node, f"the model's functions would add more than {_MOST_ADDED_NODES:,} nodes to it")
        return size
