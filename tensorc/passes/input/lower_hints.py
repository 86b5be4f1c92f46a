from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.iree import executable, flow_tensor, hints, util
from tensorc.dialects.iree.interface import WorkgroupOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def drop_hint(
    op: util.AssumeIntOp
    | executable.WorkloadOrdinalOp
    | executable.DispatchTieShapeOp
    | hints.HintLike
    | hints.TraceOp,
    rewriter: Rewriter,
) -> None:
    """hint(x) -> x"""
    rewriter.replace(op, op.operands[: len(op.results)])


@pattern
def hide_constant(op: util.UnfoldableConstantOp | flow_tensor.DynamicConstantOp, rewriter: Rewriter) -> None:
    """unfoldable_constant(c) -> optimization_barrier(constant(c)), after a cast that forgets static sizes if asked"""
    constant = op.elements if isinstance(op, flow_tensor.ConstantOp) else op.value
    value = tensor.cast(rewriter, rewriter.insert(arith.ConstantOp(constant)).output, op.output.type)
    rewriter.replace(op, util.OptimizationBarrierOp([value]))


@dataclass(frozen=True)
class LowerHints(Pass, name="lower-hints", anchor=Op):
    """Drops IREE's hints about values, and puts the constants that must not be folded behind a barrier.

    Count hints stay for as long as something reads the grid that they size.
    """

    def run(self, op: Op) -> None:
        ops = op.walk()
        if not any(isinstance(each, WorkgroupOp) for each in ops):
            for hint in (each for each in ops if isinstance(each, hints.WorkgroupCountHintOp)):
                hint.erase()
        apply_once(op, [drop_hint, hide_constant])
