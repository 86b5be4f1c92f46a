"""Replaces the `tensor.empty` that a stored or inserted tensor is computed in by the destination itself.

Any tensor of the right shape may stand for an empty one, so this never changes results. Whether the computation then
really runs in the destination is for the in-place analysis to say.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tensorc.dialects import cf, linalg, tensor
from tensorc.dialects.func import FuncOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import (
    DispatchAccessOp,
    DispatchLoadOp,
    DispatchStoreOp,
    LoadFromBufferOp,
    StoreToBufferOp,
)
from tensorc.dialects.memref import memref_type
from tensorc.dialects.size_tracing import trace_size
from tensorc.dialects.sizes import DimLike, sizes_of
from tensorc.ir.operation import Effect, Op, Value
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.memory import Store, accesses_whole_binding
from tensorc.transforms.bufferization.places import only_changes_unit_axes
from tensorc.transforms.bufferization.ties import Loop, Reshaping, Ties, Use, View

Sink = Store | tensor.InsertSliceLike

_MOST_HOISTED = 64
"""In a chain of concats, each level would otherwise move the destinations of all the later ones again."""


def eliminate_empty_tensors(function: Op) -> None:
    _give_each_use_its_own_empty(function)
    elimination = _Elimination()
    # Last first, so that an insert's own destination has been settled.
    for op in reversed(function.walk()):
        if isinstance(op, Sink) and (declined := elimination.try_sink(op)):
            report_decline(op, "eliminate empty tensor", declined.reason, outcome="computed in its destination")


def _give_each_use_its_own_empty(function: Op) -> None:
    rewriter, pending = Rewriter(), list(function.find(tensor.EmptyOp))
    while pending:
        empty = pending.pop()
        for user, position in empty.output.uses:
            # A part of an explicit allocation keeps its strides, which may be padded on purpose.
            if isinstance(user, View) and not isinstance(empty, tensor.AllocTensorOp):
                part = tensor.empty_like(rewriter.before(user), user.output)
                rewriter.replace(user, part)
                pending += filter(None, [part.defined_by(tensor.EmptyOp)])
            elif not isinstance(user, DimLike):
                user.set_operand(position, rewriter.before(_anchor_of(user)).insert(empty.clone()).output)
        rewriter.erase_if_dead(empty)


def _anchor_of(op: Op) -> Op:
    """The op before which values for `op` can be built."""
    return op.parent_op or op if isinstance(op, tensor.ParallelInsertSliceOp) else op


class _Elimination:
    def __init__(self) -> None:
        self.ties = Ties()
        self.rewriter = Rewriter()
        self.stand_ins: set[Op] = set()
        """The ops made here. Their contents don't matter, so they may move."""

    def try_sink(self, sink: Sink) -> Declined | None:
        chain: list[Use] = []
        value = sink.operands[0]
        while use := self.ties.predecessor(value):
            chain.append(use)
            value = use.value
        empty, anchor = value.defined_by(tensor.EmptyOp), _anchor_of(sink)
        if empty is None or not chain or not value.has_one_use:
            return Declined("the tensor is not computed in an empty one of its own")
        if empty.block is not anchor.block:
            return Declined("the empty tensor is made in another block")
        if isinstance(sink, tensor.InsertSliceOp) and any(_dispatches_on_each_trip(use.op) for use in chain):
            return Declined("a dispatch needs contiguous memory, so each trip of the loop might copy the whole slice")
        reshapes = [use.op for use in chain if isinstance(use.op, Reshaping)]
        if any(map(_splits_axes, reshapes)) and not _writes_whole_buffer(sink):
            return Declined("the destination's axes may not be contiguous, so they can't be merged")
        if not _is_static(sink, chain) and _has_assert_between(empty, anchor):
            return Declined("an assertion that may guard the destination comes after the computation starts")
        target = self._reachable_target(sink, empty)
        sized = [op.source for op in reshapes if isinstance(op, tensor.CollapseShapeOp)]
        if target is None or not self._hoist([*sink.operands[2:], *_size_values(sized)], empty):
            return Declined("the destination is not known until the computation has started")
        report_rewrite(empty, "replaced by its destination", f"the result is computed where '{sink.name}' puts it")
        self._substitute(sink, target, reshapes, empty)
        count("empty tensors eliminated")
        return None

    def _reachable_target(self, sink: Sink, empty: Op) -> Value | None:
        """The destination, or an earlier version of it, once it is defined before `empty`."""
        target = sink.operands[1]
        while not self._hoist([target], empty):
            if (earlier := target.defined_by(tensor.InsertSliceOp)) is None:
                return None
            target = earlier.dest
        return target

    def _hoist(self, values: Iterable[Value | None], empty: Op) -> bool:
        """Moves the definitions of `values` before `empty`, if they all can be."""
        pending, needed = list(values), set[Op]()
        while pending:
            value = pending.pop()
            if value is None:
                return False
            op = value.defining_op
            if op is None or op in needed or value.dominates(empty):
                continue
            is_cheap = isinstance(op, linalg.FillOp) or not (op.regions or isinstance(op, tensor.InsertSliceOp))
            if op is empty or not (op in self.stand_ins or (is_cheap and op.effects() is Effect.NONE)):
                return False
            if not (op.is_speculatable or op in self.stand_ins or not _has_assert_between(empty, op)):
                return False
            if len(needed) == _MOST_HOISTED:
                return False
            needed.add(op)
            pending += op.operands
        for op in sorted(needed, key=lambda op: op.order):
            op.move_before(empty)
        return True

    def _substitute(self, sink: Sink, target: Value, reshapes: list[Reshaping], empty: tensor.EmptyOp) -> None:
        rewriter, previous = self.rewriter.before(empty), empty.previous
        if isinstance(sink, DispatchStoreOp):
            part = rewriter.insert(DispatchLoadOp(target, sink.binding_sizes, sink.slice, sink.part_type.shape)).output
        elif isinstance(sink, StoreToBufferOp):
            part = tensor.cast(rewriter, rewriter.insert(LoadFromBufferOp(target)).output, sink.value.type)
        else:
            part = rewriter.insert(tensor.ExtractSliceOp(target, sink.slice, sink.part_type.shape)).output
        for op in reshapes:
            part = rewriter.insert(_inverse(rewriter, op, part)).result
        made = empty.previous
        while made is not None and made is not previous:
            self.stand_ins.add(made)
            made = made.previous
        rewriter.replace(empty, part)


def _inverse(rewriter: Rewriter, op: Reshaping, part: Value) -> Op:
    if isinstance(op, tensor.CastOp):
        return tensor.CastOp(part, op.source.type)
    if isinstance(op, tensor.ExpandShapeOp):
        return tensor.CollapseShapeOp(part, op.groups)
    return tensor.ExpandShapeOp.create([part, sizes_of(rewriter, op.source)], [op.source.type], groups=op.groups)


def _size_values(values: Iterable[Value]) -> Iterable[Value | None]:
    """The index values that give the tensors' dynamic sizes, and None for each size that none gives."""
    for value in values:
        for axis in value.type.dynamic_axes:
            if not isinstance(size := trace_size(value, axis), int):
                yield size if isinstance(size, Value) else None


def _dispatches_on_each_trip(op: Op) -> bool:
    return isinstance(op, Loop) and any(True for _ in op.find(DispatchOp))


def _splits_axes(op: Op) -> bool:
    return isinstance(op, tensor.ExpandShapeOp) and not only_changes_unit_axes(op)


def _writes_whole_buffer(sink: Sink) -> bool:
    if isinstance(sink, StoreToBufferOp):
        return memref_type(sink.buffer).layout is None
    return isinstance(sink, DispatchAccessOp) and accesses_whole_binding(sink)


def _is_static(sink: Sink, chain: list[Use]) -> bool:
    """Whether the verifier has already shown that the destination exists and fits."""
    return len(sink.operands) == 2 and all(
        value.type.is_static for value in (*sink.operands, *(use.value for use in chain))
    )


def _has_assert_between(first: Op, last: Op) -> bool:
    op = first.next
    while op is not None and op is not last:
        if isinstance(op, cf.AssertOp):
            return True
        op = op.next
    return False


@dataclass(frozen=True)
class EliminateEmptyTensors(Pass, name="eliminate-empty-tensors", anchor=FuncOp):
    """Makes each stored or inserted tensor start from its destination in place of a `tensor.empty`."""

    def run(self, function: FuncOp) -> None:
        eliminate_empty_tensors(function)
