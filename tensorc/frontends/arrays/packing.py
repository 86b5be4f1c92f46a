"""Weights with several elements in a byte."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.dialects.iree.flow_tensor import BitcastOp
from tensorc.frontends.arrays.arrays import Array
from tensorc.frontends.arrays.creation import constant
from tensorc.frontends.arrays.dtypes import U8, DType
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.reshaping import reshape
from tensorc.frontends.arrays.slicing import Run, part
from tensorc.frontends.arrays.storage import Data, tensor_type


def packed_constant(graph: Graph, data: Data, shape: Sequence[int], dtype: DType, name: str) -> Array:
    """`data` is the elements' bits, lowest first. The IR shares it as it is, and only the compiler unpacks it."""
    count, room = math.prod(shape), data.size * 8 // dtype.width
    whole = shape if count == room else [room]
    # Like any constant, it must be at hand in every region.
    with graph.outside_bodies(), graph.region(graph.entry):
        op = BitcastOp.create([constant(graph, data, U8, name).value, [], []], [tensor_type(whole, dtype)])
        x = Array(graph, graph.emit(op), whole, dtype)
        return x if count == room else reshape(part(x, {0: Run(0, count)}), shape)
