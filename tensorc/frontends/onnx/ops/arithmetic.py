"""Elementwise arithmetic."""

from __future__ import annotations

import operator

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Node
from tensorc.frontends.onnx.registry import imports

_BINARY = {"Add": operator.add, "Sub": operator.sub, "Mul": operator.mul}


@imports(*_BINARY)
def _binary(node: Node) -> ar.Array:
    return ar.elementwise(_BINARY[node.op], *node.inputs(2))
