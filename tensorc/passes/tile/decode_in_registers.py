from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import panel_of, reuse_of
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.types import is_integer
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.fusion.elementwise import Fusion, fuse_producers

_MOST_READERS = 8
"""About as many as one register tile has."""


def _decoded_once(fusion: Fusion) -> Fusion | Declined:
    producer, consumer = fusion.producer, fusion.consumer
    position = next(iter(fusion.reads.values()))[0]
    is_decoder = any(is_integer(value.type) for value in producer.inputs) and not fusion.has_other_users
    if not (is_decoder and panel_of(consumer.maps[position]) and is_contraction(consumer)):
        return Declined("the producer doesn't decode panels for just this contraction")
    if reuse_of(consumer, position) > _MOST_READERS:
        return Declined("so many rows read the panels that storing them is cheaper")
    return fusion


@dataclass(frozen=True)
class DecodeInRegisters(Pass, name="decode-in-registers", anchor=FunctionLike):
    """Moves the decoding of quantized weights into the body of their contraction, where that has few rows."""

    def run(self, function: FunctionLike) -> None:
        if any(panel_of(map) for op in function.find(GenericOp) for map in op.input_maps):
            fuse_producers(function, _decoded_once, "decoded in registers")
