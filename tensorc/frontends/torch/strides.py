"""Gives the back end's results the offsets and the strides that the traced graph promises."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import sympy
import torch
from torch.fx import Node

from tensorc.frontends.torch.symbols import symbols_of
from tensorc.frontends.torch.tensors import inverse_order, memory_order


def promised_result(results: Node, position: int, traced: torch.Tensor, numbers: dict[Any, Node]) -> Node:
    """Adds a node for one of a part's results. `numbers` has the nodes for the symbols."""
    layout = [_computed(number, numbers) for number in (traced.storage_offset(), *traced.stride())]
    axes, promised = inverse_order(memory_order(traced)), None if None in layout else layout
    return results.graph.call_function(_laid_out, (results, position, axes, promised))


def _computed(number: Any, known: dict[Any, Node]) -> Node | int | None:
    """`known` has the nodes for the symbols and for earlier expressions. None where the number depends on data."""
    if not (symbols := list(symbols_of(number))):
        return int(number)
    if not known.keys() >= set(symbols):
        return None
    expression = number.node.expr

    def evaluate(*values: int) -> int:
        return int(expression.xreplace(dict(zip(symbols, map(sympy.sympify, values), strict=True))))

    if expression not in known:
        arguments = tuple(known[symbol] for symbol in symbols)
        known[expression] = arguments[0].graph.call_function(lru_cache(evaluate), arguments)
    return known[expression]


def _laid_out(results: Sequence[torch.Tensor], position: int, axes: Sequence[int], layout: list[int] | None) -> Any:
    """A result with the offset and the strides that the graph promises. Only gaps between elements take a copy."""
    tensor = results[position]
    if layout is not None and layout == [0, *tensor.stride()] and axes == sorted(axes):
        return tensor
    tensor = tensor.permute(axes).detach()
    if layout is None:
        return tensor
    (offset, *strides), shape = layout, tensor.shape
    steps = list(zip(shape, strides, tensor.stride(), strict=True))
    if not tensor.numel() or (not offset and all(size == 1 or wanted == found for size, wanted, found in steps)):
        return tensor.as_strided(shape, strides).detach()
    memory = tensor.new_empty(offset + 1 + sum((size - 1) * wanted for size, wanted, _ in steps))
    for axis in (axis for axis, (size, wanted, _) in enumerate(steps) if size > 1 and not wanted):
        tensor = tensor.narrow(axis, 0, 1)
    memory.as_strided(tensor.shape, strides, offset).copy_(tensor)
    return memory.as_strided(shape, strides, offset).detach()
