"""Which tensors a graph changes in place, as far as the schemas of its ops tell before it is imported."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from torch.fx import GraphModule, Node
from torch.fx.node import map_arg

_STATISTICS = ("running_mean", "running_var")
_UPDATES_STATISTICS = ("training", "use_input_stats")


def changes_tensors(module: GraphModule) -> bool:
    graphs = (each.graph for each in module.modules() if isinstance(each, GraphModule))
    return any(_written_by(node) for graph in graphs for node in graph.nodes if _is_plain_op(node))


def may_change(module: GraphModule) -> set[Node]:
    """The nodes whose tensors may be written to, directly or through a view."""
    found: set[Node] = set()
    for node in reversed(module.graph.nodes):
        if _is_plain_op(node):
            found.update(_written_by(node), _aliased_by(node) if node in found else ())
        elif node in found or any(map(changes_tensors, _subgraphs(module, node))):
            found.update(node.all_input_nodes)
    return found


def _is_plain_op(node: Node) -> bool:
    return isinstance(node.target, torch._ops.OpOverload)


def _subgraphs(module: GraphModule, node: Node) -> Iterator[GraphModule]:
    named = (getattr(module, each.target, None) for each in node.all_input_nodes if each.op == "get_attr")
    return (each for each in named if isinstance(each, GraphModule))


def _given(op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    return dict(zip((formal.name for formal in op._schema.arguments), args, strict=False), **kwargs)


def _nodes_in(value: Any) -> list[Node]:
    nodes: list[Node] = []
    map_arg(value, nodes.append)
    return nodes


def _written_by(node: Node) -> list[Node]:
    return _nodes_in(written_arguments(node.target, node.args, node.kwargs))


def written_arguments(op: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[Any]:
    given = _given(op, args, kwargs)
    names = [formal.name for formal in op._schema.arguments if formal.is_write]
    # The schemas of the normalizations keep quiet about this.
    if any(given.get(flag) for flag in _UPDATES_STATISTICS):
        names += _STATISTICS
    return [given.get(name) for name in names]


def _aliased_by(node: Node) -> list[Node]:
    """An op that is made of others may give its first argument back, whatever its schema says."""
    op, given = node.target, _given(node.target, node.args, node.kwargs)
    if op._can_decompose() or torch.Tag.maybe_aliasing_or_mutating in op.tags or "unsafe" in op.name():
        return _nodes_in(node.args[:1])
    return _nodes_in([given.get(formal.name) for formal in op._schema.arguments if formal.alias_info])
