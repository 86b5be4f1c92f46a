"""Which nodes of a graph or a function are needed, and in what order. A file may list them in any."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from onnx import FunctionProto, GraphProto, NodeProto, SparseTensorProto, TensorProto

from tensorc.frontends.arrays import BuildError
from tensorc.frontends.onnx.protos import graphs_in


class NodeError(BuildError):
    """A fault of a node that is found before it is built."""

    def __init__(self, node: NodeProto, message: str) -> None:
        super().__init__(message)
        self.node = node


class Plan(NamedTuple):
    nodes: list[NodeProto]
    constants: dict[str, TensorProto | SparseTensorProto]
    free: dict[str, NodeProto | None]
    """The names that must come from a graph around this one, each with a node that reads it. None is an output."""


def constants_of(graph: GraphProto) -> dict[str, TensorProto | SparseTensorProto]:
    constants: dict[str, TensorProto | SparseTensorProto] = {}
    sparse = [(tensor.values.name, tensor) for tensor in graph.sparse_initializer]
    for name, tensor in [(tensor.name, tensor) for tensor in graph.initializer] + sparse:
        if name in constants:
            raise BuildError(f"two initializers have the name '{name}'")
        constants[name] = tensor
    return constants


class Planner:
    def __init__(self) -> None:
        self._plans: dict[tuple[int, tuple[str, ...]], tuple[GraphProto | FunctionProto, Plan]] = {}

    def of_graph(self, graph: GraphProto) -> Plan:
        return self.plan(graph, [output.name for output in graph.output])

    def plan(self, body: GraphProto | FunctionProto, outputs: Iterable[str]) -> Plan:
        key = id(body), tuple(outputs)
        if key not in self._plans:
            self._plans[key] = body, self._plan(body, key[1])
        return self._plans[key][1]

    def _plan(self, body: GraphProto | FunctionProto, outputs: Iterable[str]) -> Plan:
        is_graph, nodes = isinstance(body, GraphProto), list(body.node)
        constants = constants_of(body) if is_graph else {}
        given = {*constants, *(value.name if is_graph else value for value in body.input)}
        producers = _producers(nodes, given)
        free: dict[str, NodeProto | None] = {}
        needs: dict[int, list[int]] = {}
        waiting: list[tuple[str, NodeProto | None]] = [(name, None) for name in outputs]
        for name, reader in waiting:
            index = producers.get(name)
            if index is None and name not in given:
                free.setdefault(name, reader)
            elif index is not None and index not in needs:
                read = self._read_by(nodes[index])
                needs[index] = [producers[each] for each, _ in read if each in producers]
                waiting += read
        return Plan(_ordered(nodes, needs), constants, free)

    def _read_by(self, node: NodeProto) -> list[tuple[str, NodeProto | None]]:
        read: list[tuple[str, NodeProto | None]] = [(name, node) for name in node.input if name]
        for graph in graphs_in(node.attribute):
            read += [(name, reader or node) for name, reader in self.of_graph(graph).free.items()]
        return read


def _producers(nodes: list[NodeProto], given: Collection[str]) -> dict[str, int]:
    producers: dict[str, int] = {}
    for index, node in enumerate(nodes):
        for name in filter(None, node.output):
            if name in producers or name in given:
                raise NodeError(node, f"its output '{name}' is defined twice")
            producers[name] = index
    return producers


def _ordered(nodes: list[NodeProto], needs: dict[int, list[int]]) -> list[NodeProto]:
    """Keeps the file's order as far as that is possible."""
    done: dict[int, NodeProto] = {}
    for root in sorted(needs):
        path = {} if root in done else {root: iter(needs[root])}
        while path:
            index = next(reversed(path))
            needed = next((each for each in path[index] if each not in done), None)
            if needed is None:
                done[path.popitem()[0]] = nodes[index]
            elif needed in path:
                raise NodeError(nodes[needed], "it depends on its own output, so the graph has a cycle")
            else:
                path[needed] = iter(needs[needed])
    return list(done.values())
