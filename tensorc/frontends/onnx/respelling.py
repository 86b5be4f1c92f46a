"""Replaces nodes of a model by others that mean the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from onnx import ModelProto, NodeProto
from onnx.helper import get_attribute_value, make_node

from tensorc.frontends.onnx.graphs import graphs_in


class Spelling:
    """The nodes that take the place of `node`. With none, it stays."""

    def __init__(self, node: NodeProto) -> None:
        self.node = node
        self.steps: list[NodeProto] = []

    @property
    def attributes(self) -> dict[str, Any]:
        return {attribute.name: get_attribute_value(attribute) for attribute in self.node.attribute}

    def add(self, op_type: str, *inputs: str, **attributes: Any) -> str:
        """Gives the name of the result."""
        name = f"{self.node.name}#{op_type}{len(self.steps)}"
        self.steps.append(make_node(op_type, inputs, [name], name, **attributes))
        return name

    def finish(self, op_type: str, *inputs: str, **attributes: Any) -> None:
        """Adds the step that gives the node's first output."""
        self.steps.append(make_node(op_type, inputs, self.node.output[:1], self.node.name, **attributes))


def respell(model: ModelProto, spell: Callable[[Spelling], None]) -> bool:
    """Offers each of ONNX's own ops to `spell`. Tells whether any was replaced."""
    has_changed = False
    # Inner graphs come first, since inserting a node may copy those around it.
    for graph in reversed(graphs_in(model.graph)):
        for position, node in reversed(list(enumerate(graph.node))):
            if node.domain or not node.input or not node.output:
                continue
            spell(spelling := Spelling(node))
            if spelling.steps:
                has_changed = True
                del graph.node[position]
                for step in reversed(spelling.steps):
                    graph.node.insert(position, step)
    return has_changed
