"""Strongly connected components, for call graphs and control-flow graphs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def strong_components(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[list[Node]]:
    """The components that `roots` reach, each listed after every component that it reaches (Tarjan's algorithm)."""
    components: list[list[Node]] = []
    stack: list[Node] = []
    lowest: dict[Node, float] = {}
    path: list[tuple[Node, int, Iterator[Node]]] = []

    def enter(node: Node) -> None:
        lowest[node] = len(stack)
        path.append((node, len(stack), iter(successors(node))))
        stack.append(node)

    for root in roots:
        if root not in lowest:
            enter(root)
        while path:
            node, position, remaining = path[-1]
            unseen = next((successor for successor in remaining if successor not in lowest), None)
            if unseen is not None:
                enter(unseen)
                continue
            path.pop()
            lowest[node] = min([position, *(lowest[successor] for successor in successors(node))])
            if lowest[node] == position:
                components.append(stack[position:])
                del stack[position:]
                lowest.update(dict.fromkeys(components[-1], float("inf")))
    return components


def is_cyclic(component: list[Node], successors: Callable[[Node], Iterable[Node]]) -> bool:
    return len(component) > 1 or component[0] in successors(component[0])


def reachable(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(roots)
    pending = list(found)
    while pending:
        fresh = set(successors(pending.pop())) - found
        found |= fresh
        pending += fresh
    return found
