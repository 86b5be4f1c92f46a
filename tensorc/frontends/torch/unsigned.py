"""Makes arithmetic on `uint8` go through `int32`, since torch-mlir reads the bytes of most such ops as signed."""

from __future__ import annotations

from typing import Any

import torch
from torch.fx import Graph, Node

_ATEN = torch.ops.aten
_NARROW = (torch.uint8, torch.int8, torch.int16)
_UNTAGGED_ARITHMETIC = (
    _ATEN.cumsum,
    _ATEN.floor_divide,
    _ATEN.max_pool2d,
    _ATEN.max_pool2d_with_indices,
    _ATEN.mean,
    _ATEN.sum,
)


def widen_bytes(graph: Graph) -> None:
    for node in list(graph.nodes):
        if not _is_arithmetic(node.target) or torch.uint8 not in map(_dtype, node.args):
            continue
        with graph.inserting_before(node):
            node.args = tuple(_converted(each, torch.int32) if _dtype(each) in _NARROW else each for each in node.args)
        if node.kwargs.get("dtype") is None:
            _narrow_results(node)


def _is_arithmetic(op: Any) -> bool:
    return torch.Tag.pointwise in getattr(op, "tags", ()) or getattr(op, "overloadpacket", None) in _UNTAGGED_ARITHMETIC


def _dtype(operand: Any) -> Any:
    return getattr(operand.meta.get("val") if isinstance(operand, Node) else operand, "dtype", None)


def _converted(operand: Any, dtype: torch.dtype) -> Any:
    if not isinstance(operand, Node):
        return operand.to(dtype)
    conversion = operand.graph.call_function(_ATEN._to_copy.default, (operand,), {"dtype": dtype})
    conversion.meta["val"] = operand.meta["val"].to(dtype)
    return conversion


def _narrow_results(node: Node) -> None:
    """Gives the node its wider type, and its users the type that they had."""
    value = node.meta["val"]
    node.meta.pop("tensor_meta", None)
    if isinstance(value, (tuple, list)):
        node.meta["val"] = tuple(each.int() if each.dtype in _NARROW else each for each in value)
        for part in list(node.users):
            _narrow_results(part)
    elif value.dtype in _NARROW:
        node.meta["val"] = value.int()
        with node.graph.inserting_after(node):
            narrowed = _converted(node, value.dtype)
        node.replace_all_uses_with(narrowed, lambda user: user is not narrowed)
