"""Reductions that read a large input once, so that their speed is that of memory."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.structured import element_stride
from tensorc.dialects.linalg import StructuredOp


class Stream(NamedTuple):
    input: int
    loop: int
    """The one along which that input is contiguous."""


def stream_of(op: StructuredOp) -> Stream | None:
    """Of the inputs that have an element for each point of the op, the one with the widest elements."""
    loops = [loop for loop, extent in enumerate(op.static_extents) if extent != 1]
    streams = [
        Stream(position, loop)
        for position, map in enumerate(op.input_maps)
        if op.reads(position) and map.is_projected_permutation and map.dims.issuperset(loops)
        for loop in loops
        if element_stride(op, position, loop) == 1
    ]
    return max(streams, key=lambda stream: op.inputs[stream.input].type.element_bytes, default=None)
