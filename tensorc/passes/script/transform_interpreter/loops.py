"""The steps that peel, unroll, merge, outline and hoist."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import scf
from tensorc.dialects.transform.base import TransformOp
from tensorc.ir.operation import Op
from tensorc.passes.common.loop_invariant_code_motion import hoist_from, hoist_invariants
from tensorc.passes.script.transform_interpreter.machine import Machine, transforms_each
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical.loops import unwrap_short_forall
from tensorc.transforms.loops.coalescing import coalesce
from tensorc.transforms.loops.hoisting import hoist_subsets, hoist_transfers
from tensorc.transforms.loops.outlining import outline
from tensorc.transforms.loops.peeling import peel
from tensorc.transforms.loops.unrolling import forall_to_for, unroll, unwrap_single_trip
from tensorc.transforms.matching import match

Given = Sequence[Op | Sequence[Op]] | Declined
_NOT_A_LOOP = Declined("transform applied to the wrong op kind, which must be a loop")


@transforms_each("loop.peel", outcome="peeled")
def _peel(machine: Machine, step: TransformOp, op: Op) -> Given:
    peeled = peel(op, front=step["peel_front"])
    if isinstance(peeled, Declined):
        return Declined(f"failed to peel the {'first' if step['peel_front'] else 'last'} iteration: {peeled.reason}")
    return list(peeled)


@transforms_each("loop.unroll", "loop.unroll_full", outcome="unrolled", failure="failed to unroll")
def _unroll(machine: Machine, step: TransformOp, op: Op) -> Given:
    left = unroll(op, getattr(step, "factor", None))
    return left if isinstance(left, Declined) else []


@transforms_each("loop.coalesce", outcome="coalesced", failure="failed to coalesce")
def _coalesce(machine: Machine, step: TransformOp, op: Op) -> Given:
    return loop if isinstance(loop := coalesce(op), Declined) else [loop]


@transforms_each("loop.outline", outcome="outlined", failure="failed to outline")
def _outline(machine: Machine, step: TransformOp, op: Op) -> Given:
    if not machine.root.is_symbol_table:
        return Declined("the script runs on one function, as in a compile, and can't add another")
    return outline(op, step["func_name"])


@transforms_each("loop.forall_to_for", outcome="made sequential")
def _forall_to_for(machine: Machine, step: TransformOp, op: Op) -> Given:
    if isinstance(op, scf.ForallOp) and op.rank != len(step.results):
        return Declined(
            f"op expects as many results ({len(step.results)}) as payload has induction variables ({op.rank})"
        )
    if isinstance(op, scf.ForallOp) and op.results:
        return Declined("unsupported shared outputs (didn't bufferize?)")
    return forall_to_for(op)


@transforms_each("loop.promote_if_one_iteration", outcome="unwrapped if it has one trip")
def _promote_single_trip(machine: Machine, step: TransformOp, op: Op) -> Given:
    if isinstance(op, scf.ForOp):
        unwrap_single_trip(op)
    elif isinstance(op, scf.ForallOp):
        unwrap_short_forall(op, Rewriter().before(op))
    else:
        return _NOT_A_LOOP
    return []


@transforms_each("apply_licm", outcome="freed of invariant ops")
def _licm(machine: Machine, step: TransformOp, op: Op) -> Given:
    if isinstance(op, scf.ForOp):
        hoist_from(op)
    return [] if isinstance(op, (scf.ForLike, scf.ForallOp, scf.WhileOp)) else _NOT_A_LOOP


@transforms_each("iree.apply_licm", outcome="freed of invariant ops")
def _licm_everywhere(machine: Machine, step: TransformOp, root: Op) -> Given:
    hoist_invariants(root)
    for loop in root.find(scf.ForOp):
        unwrap_single_trip(loop)
    return []


@transforms_each("loop.hoist_loop_invariant_subsets", outcome="freed of invariant slices")
def _hoist_subsets(machine: Machine, step: TransformOp, op: Op) -> Given:
    if isinstance(op, scf.ForOp):
        hoist_subsets(op)
    return [] if isinstance(op, (scf.ForLike, scf.ForallOp, scf.WhileOp)) else _NOT_A_LOOP


@transforms_each("structured.hoist_redundant_vector_transfers", outcome="freed of redundant transfers")
def _hoist_transfers(machine: Machine, step: TransformOp, root: Op) -> Given:
    hoist_invariants(root)
    for loop in match(root, kind=scf.ForOp):
        assert isinstance(loop, scf.ForOp)
        hoist_transfers(loop, needs_a_trip=step["verify_non_zero_trip"])
    return [root]
