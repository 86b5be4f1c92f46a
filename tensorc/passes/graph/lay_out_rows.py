"""Lays out the tensors on both sides of a contraction with weights as rows, so that it is one matrix product.

Attention splits its rows into heads and moves those outside the sequence. Where a neighbour of the contraction took
over that transpose, neither the batch and the sequence nor the heads and their elements are adjacent any more.
"""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import is_weight
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import GenericOp
from tensorc.dialects.sizes import TensorDimOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.layouts.loop_order import order_loops
from tensorc.transforms.layouts.permutation import (
    is_made_for_each_use,
    layout_class,
    permute_class,
    why_order_is_fixed,
)

_OUTCOME = "laid out as rows"


def lay_out_rows(function: Op) -> None:
    products = [op for op in function.find(GenericOp) if _is_product_with_weights(op)]
    for op in products:
        _untranspose_epilogue(op)
    # A tensor between two products follows the one that reads it, which does so many times.
    for op in products:
        for position, value in enumerate(op.inputs):
            if not is_made_for_each_use(value):
                _order_by_loops(op, value, op.maps[position])


def _is_product_with_weights(op: GenericOp) -> bool:
    has_weights = any(value.type.rank > 1 and is_weight(value) for value in op.inputs)
    return has_weights and is_contraction(op) and all(map.is_projected_permutation for map in op.maps)


def _only_reader(value: Value) -> Op | None:
    readers = [user for user in value.users if not isinstance(user, TensorDimOp)]
    return readers[0] if len(readers) == 1 else None


def _untranspose_epilogue(product: GenericOp) -> None:
    """The epilogue's users then do the transpose as they read."""
    epilogue = _only_reader(product.results[0])
    if not (isinstance(epilogue, GenericOp) and epilogue.is_elementwise and len(epilogue.results) == 1):
        return
    read, written = epilogue.maps[epilogue.operands.index(product.results[0])], epilogue.init_maps[0]
    if not read.is_permutation:
        return
    if _reorder(epilogue.result, [written.positions.index(loop) for loop in read.positions]):
        order_loops(epilogue, Rewriter().before(epilogue))


def _order_by_loops(product: GenericOp, value: Value, map: AffineMap) -> None:
    loops = map.projected_dims
    order = sorted(range(len(loops)), key=loops.__getitem__)
    if order == sorted(order):
        return
    if order[-1] != len(order) - 1:
        report_decline(
            product, "lay-out-rows", "the producer of an input would lose its contiguous axis", outcome=_OUTCOME
        )
    elif _only_reader(value) is not product:
        report_decline(product, "lay-out-rows", "other ops read the input too", outcome=_OUTCOME)
    else:
        _reorder(value, order)


def _reorder(value: Value, order: list[int]) -> bool:
    if order == sorted(order):
        return False
    members, place = layout_class(value), value.defining_op or value.block.parent_op
    assert place is not None
    if declined := why_order_is_fixed(members):
        report_decline(place, "lay-out-rows", declined.reason, outcome=_OUTCOME)
        return False
    report_rewrite(place, _OUTCOME, f"its axes are now in the order {order}")
    permute_class(members, order)
    count("tensors reordered", len(members))
    return True


@dataclass(frozen=True)
class LayOutRows(Pass, name="lay-out-rows", anchor=FunctionLike):
    """Moves transposes off both sides of a contraction with constant weights, so that its loops can merge.

    Its input gets the order of its loops, and its epilogue the order of its result. Their neighbours transpose instead.
    """

    def run(self, function: FunctionLike) -> None:
        lay_out_rows(function)
