"""Keeps each iteration of an `scf.forall` to its own slices of the shared outputs."""

from __future__ import annotations

from tensorc.dialects import scf, tensor, vector
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Op, Value
from tensorc.transforms.bufferization.places import Geometry, Root


def confine_shared_outs(function: Op) -> None:
    """Makes ops use a shared output where they stay within the slices that the iteration writes, and else its init.

    The two hold the same elements. Afterwards a write through a shared output can't race with another iteration, and
    any other read of the init shows that the loop needs a copy of it.
    """
    geometry = Geometry()
    for forall in function.find(scf.ForallOp):
        for init, shared_out in zip(forall.inits, forall.shared_outs, strict=True):
            _confine(geometry, forall, init, shared_out)


def _confine(geometry: Geometry, forall: scf.ForallOp, init: Value, shared_out: Value) -> None:
    whole = geometry.whole(Root(), shared_out)
    slices = [geometry.view(whole, insert) for insert in forall.inserts_into(shared_out)]
    uses = shared_out.uses
    if forall.inits.count(init) == 1:
        uses += [(user, position) for user, position in init.uses if user is not forall and forall.contains(user)]
    for user, position in uses:
        if isinstance(user, DimLike) or (isinstance(user, tensor.ParallelInsertSliceOp) and position == 1):
            continue
        is_partial = isinstance(user, (tensor.ExtractSliceOp, tensor.ExtractOp, vector.TransferReadOp))
        part = geometry.touched(whole, user) if is_partial else whole
        is_own = any(geometry.contains(own, part) for own in slices)
        user.set_operand(position, shared_out if is_own else init)
