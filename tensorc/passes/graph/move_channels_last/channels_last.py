"""Carries a channels-last layout through a network. The ops at its edges read and write the layout that is there."""

from __future__ import annotations

from tensorc.analysis.structured import is_weight, reuse_of
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op, Value
from tensorc.passes.graph.move_channels_last.channels import Channels, channels_last, tensors_to_reorder
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.patterns import on_the_side
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.machine import Machine
from tensorc.transforms.fusion.operands import forward_copied_inputs
from tensorc.transforms.layouts.permutation import (
    layout_class,
    permute_class,
    permute_operand,
    transposed,
    why_order_is_fixed,
)

_READS_THAT_REPAY_A_COPY = 16

_REORDERED = "laid out with its channels last"


def move_channels_last(function: Op, machine: Machine) -> None:
    channels, ops = Channels(function), list(function.walk())
    seen: set[Value] = set()
    # Consumers come first, since a reduction follows its epilogue.
    for value in reversed(tensors_to_reorder(ops, channels, machine)):
        order = channels_last(channels.axes(value), value.type.rank)
        if value in seen or order == sorted(order):
            continue
        members = layout_class(value)
        seen.update(members)
        declined, producer = why_order_is_fixed(members), value.defining_op
        assert producer is not None
        if reason := declined.reason if declined else _why_epilogue_decides(value, channels):
            report_decline(producer, "move-channels-last", reason, outcome=_REORDERED)
        else:
            report_rewrite(producer, _REORDERED, f"its axes are now in the order {order}")
            permute_class(members, order)
            count("tensors reordered", len(members))
    for op in ops:
        if isinstance(op, GenericOp) and _writes_channels_last(op, channels):
            _reorder_weights(op, channels.loops(op))
    if seen:
        # A transpose from a channels-last tensor has become a copy.
        apply_once(function, on_the_side(forward_copied_inputs))


def _writes_channels_last(op: GenericOp, channels: Channels) -> bool:
    return any(map.results and map.positions[-1] in channels.loops(op) for map in op.init_maps)


def _why_epilogue_decides(value: Value, channels: Channels) -> str | None:
    """Such a result never reaches memory. With its epilogue's layout, the choice of lanes sees what a store costs."""
    producer, users = value.defined_by(GenericOp), value.users
    if not (producer and producer.reduction_loops and len(users) == 1):
        return None
    (user,) = users
    if isinstance(user, GenericOp) and user.is_elementwise and not _writes_channels_last(user, channels):
        return "the result goes straight to an op that keeps its own layout"
    return None


def _reorder_weights(op: GenericOp, channel_loops: set[int]) -> None:
    """Gives the lanes contiguous weights, such as a depthwise filter. One that mixes channels is packed instead."""
    rewriter = Rewriter().before(op)
    for position, (value, map) in enumerate(zip(op.inputs, op.input_maps, strict=True)):
        axes = {axis for axis, loop in enumerate(map.positions) if loop in channel_loops}
        order = channels_last(axes, value.type.rank)
        may_copy = is_weight(value) or reuse_of(op, position) >= _READS_THAT_REPAY_A_COPY
        mixes = map.dims & channel_loops & set(op.reduction_loops)
        if order != sorted(order) and may_copy and map.is_projected_permutation and op.reads(position) and not mixes:
            op.set_operand(position, transposed(rewriter, value, order))
            permute_operand(op, position, order)
