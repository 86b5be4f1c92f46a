"""The table of the functions that import ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from tensorc.frontends.onnx.nodes import Node, Value

NEWEST_OPSET = 29
"""The functions follow each definition up to this opset. An op that has changed since may mean anything."""
MICROSOFT = "com.microsoft"

Handler = Callable[[Node], Value | Sequence[Value | None]]
"""Gives a node's output, or a list of them, with None for one that the node doesn't want."""
HandlerT = TypeVar("HandlerT", bound=Handler)

HANDLERS: dict[tuple[str, str], Handler] = {}
"""By domain and op. The default domain is the empty one."""


def is_followed(domain: str, version: int) -> bool:
    """Whether an op's function was written for this version. The other domains' ops are followed in their first."""
    return version <= (1 if domain else NEWEST_OPSET)


def imports(*ops: str, domain: str = "") -> Callable[[HandlerT], HandlerT]:
    def register(handler: HandlerT) -> HandlerT:
        for op in ops:
            assert (domain, op) not in HANDLERS, f"{op} has two functions"
            HANDLERS[domain, op] = handler
        return handler

    return register
