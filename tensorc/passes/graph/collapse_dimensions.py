from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Block, Op, Value
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import count
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import on_the_side
from tensorc.transforms.canonical.reshapes import PATTERNS
from tensorc.transforms.dispatch.functions import blocks_outside_tasks, is_dispatch_function
from tensorc.transforms.reshapes.collapsing import collapse_loops
from tensorc.transforms.structured_analysis import is_decoded_weight, is_weight
from tensorc.transforms.tiling.sharing import is_tileable


@dataclass(frozen=True)
class CollapseDimensions(Pass, name="collapse-dimensions", anchor=FunctionLike):
    """Merges adjacent loops that an op and its neighbours walk together.

    It puts a reshape between two ops only at the edge of a layer: a contraction with weights, and its epilogue.
    """

    def run(self, function: FunctionLike) -> None:
        if is_dispatch_function(function):
            return
        blocks = list(blocks_outside_tasks(function))
        saved = sum(collapse_loops(filter(is_tileable, block), _Ties(block).found) for block in blocks)
        count("loops merged", saved)
        if saved:
            apply_greedily(function, on_the_side(*PATTERNS))


class _Ties:
    """Finds the producers and consumers that a reshape would keep from sharing their loops."""

    def __init__(self, block: Block) -> None:
        self.found: set[tuple[Op, Op]] = set()
        self._fed: set[Op] = set()
        """The ops that are tied to a producer."""
        self._in_layers: set[Op] = set()
        self._stored: set[Op] = set()
        """The ops with a result that has left their loops, and so lies in memory for all later users."""
        for op in block:
            for value in op.operands:
                if (producer := value.defining_op) and producer.parent is block:
                    self._visit(producer, value, op)
            if _starts_layer(op):
                self._in_layers.add(op)

    def _visit(self, producer: Op, value: Value, consumer: Op) -> None:
        if producer in self._stored or not self._are_tied(producer, value, consumer):
            self._stored.add(producer)
            return
        self.found.add((producer, consumer))
        self._fed.add(consumer)
        if producer in self._in_layers:
            self._in_layers.add(consumer)

    def _are_tied(self, producer: Op, value: Value, consumer: Op) -> bool:
        # A fill takes any shape, and a pad of a result is a store.
        if isinstance(producer, FillOp) or not (is_tileable(producer) or isinstance(producer, tensor.PadOp)):
            return False
        if isinstance(producer, tensor.PadOp) and producer in self._fed:
            return False
        if isinstance(consumer, (tensor.PadOp, tensor.InsertSliceOp)):
            return value is consumer.source
        if not isinstance(consumer, StructuredOp) or not is_tileable(consumer) or value not in consumer.inputs:
            return is_tileable(consumer)
        if producer in self._in_layers:
            is_pointwise = consumer.input_maps[consumer.inputs.index(value)].is_projected_permutation
            return is_pointwise and not consumer.reduction_loops
        stands_alone = producer not in self._fed and value.has_one_use and not _reduces(producer)
        return stands_alone or not _starts_layer(consumer)


def _reduces(op: Op) -> bool:
    return isinstance(op, StructuredOp) and bool(op.reduction_loops)


def _starts_layer(op: Op) -> bool:
    if not isinstance(op, StructuredOp) or not is_contraction(op):
        return False
    return any(is_weight(value) or is_decoded_weight(value) for value in op.inputs)
