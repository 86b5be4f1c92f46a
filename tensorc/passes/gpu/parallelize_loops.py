from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith, memref, scf, vector
from tensorc.dialects.func import FuncOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import DISJOINT_WRITES
from tensorc.transforms.gpu.accesses import Access, accesses_of, may_alias
from tensorc.transforms.gpu.placement import hoist, is_invariant, why_not_in_kernel
from tensorc.transforms.gpu.workers import mapped_loops, owner_of

_OUTCOME = "made parallel"


@dataclass(frozen=True)
class ParallelizeLoops(Pass, name="parallelize-loops", anchor=FuncOp):
    """Makes an `scf.forall` of each `scf.for` on buffers whose trips keep to slices of their own.

    Such are the loops over the lines of a scan or a sort. A nest of them becomes one loop. A schedule's loops stay.
    """

    def run(self, function: FuncOp) -> None:
        for loop in reversed(list(function.find(scf.ForOp))):
            if owner_of(loop) or mapped_loops(loop):
                continue
            if reason := _why_trips_depend(loop):
                report_decline(loop, self.name, reason, outcome=_OUTCOME)
            else:
                report_rewrite(loop, _OUTCOME)
                _parallelize(loop)


def _why_trips_depend(loop: scf.ForOp) -> str | None:
    if loop.results or loop.induction.type is not INDEX:
        return "it carries values, or doesn't count an index"
    if reason := why_not_in_kernel(loop):
        return reason
    accesses = list(accesses_of(loop))
    if not (written := dict.fromkeys(access.root for access in accesses if access.is_write)):
        return "it writes nothing"
    for root in written:
        rivals = [access for access in accesses if may_alias(root, access.root)]
        only_stores = all(isinstance(each.op, memref.StoreOp) and each.root is root for each in rivals)
        is_promised = only_stores and DISJOINT_WRITES in loop.attributes
        if not (is_promised or set.intersection(*(_pinned_axes(access, loop) for access in rivals))):
            return "two trips may touch one element of a buffer that it writes"
    return None


def _pinned_axes(access: Access, loop: scf.ForOp) -> set[tuple[Value, int]]:
    """A buffer from outside the loop, with each axis on which the access touches just the trip's own position."""
    op, buffer = access.op, access.buffer
    if not isinstance(op, (memref.LoadOp, memref.StoreOp, vector.TransferOp)):
        return set()
    moving = op.permutation_map.positions if isinstance(op, vector.TransferOp) else ()
    axes = {axis for axis, index in enumerate(op.indices) if index is loop.induction and axis not in moving}
    while buffer.is_defined_inside(loop):
        if (view := buffer.defined_by(memref.SubViewOp)) is None:
            return set()
        spans = enumerate(zip(view.offsets, view.sizes, strict=True))
        axes, buffer = {axis for axis, span in spans if span == (loop.induction, 1)}, view.source
    return set() if _may_overlap_itself(buffer) else {(buffer, axis) for axis in axes}


def _may_overlap_itself(buffer: Value) -> bool:
    while view := buffer.defined_by(memref.ViewLike):
        if isinstance(view, memref.ReinterpretCastOp):
            return True
        buffer = view.operands[0]
    return memref.memref_type(buffer).layout is not None


def _parallelize(loop: scf.ForOp) -> None:
    bounds = [[arith.as_size(size)] for size in (loop.lower, loop.upper, loop.step)]
    if inner := _only_work(loop):
        hoist(inner.operands, loop)
        bounds = [[*own, *more] for own, more in zip(bounds, (inner.lower, inner.upper, inner.steps), strict=True)]
    rewriter = Rewriter().before(loop)
    forall = rewriter.insert(scf.ForallOp(bounds[0], bounds[1], bounds[2]))
    rewriter.at_end(forall.body).splice(loop.body, forall.inductions[:1])
    rewriter.erase(loop)
    if inner:
        rewriter.before(inner).splice(inner.body, forall.inductions[1:])
        rewriter.erase(inner)


def _only_work(loop: Op) -> scf.ForallOp | None:
    """The parallel loop that is all that a trip does, if it is the same for each trip."""
    inner, *others = [op for op in loop.children() if not (op.is_terminator or op.is_pure)]
    is_alone = not others and all(is_invariant(n, loop) for n in inner.operands)
    return inner if isinstance(inner, scf.ForallOp) and is_alone else None
