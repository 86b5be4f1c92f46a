"""Fetches the next block of rows during a late pass over the present one, so that its first pass doesn't wait."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product

from tensorc.dialects import affine, arith, memref, scf, vector
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.prefetching import SECOND_LEVEL
from tensorc.transforms.tiling.schedule import PREFETCH


@pattern(outcome="prefetched")
def prefetch_next_rows(read: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    if read.attributes.get(PREFETCH) != "rows":
        return Declined("the read is not marked for it", is_routine=True)
    del read.attributes[PREFETCH]
    type, positions = read.base.type, read.permutation_map.positions
    if read.base.defining_op or not isinstance(type, MemRefType) or not type.is_static or type.rank < 2:
        return Declined("the read is not of the rows of an argument with a static shape")
    if read.mask or list(positions) not in ([type.rank - 1], [type.rank - 2, type.rank - 1]):
        return Declined("the read is masked, or is not along rows")
    *outer, row, column = read.indices
    step = _rows_read_before(read, row)
    if step is None:
        return Declined("no earlier pass has read the same block of rows")
    height, width = (1, *read.output.type.shape)[-2:]
    for down, along in product(range(height), range(0, width, LINE_BYTES // type.element_bytes)):
        place = affine.add(rewriter, row, step + down), affine.add(rewriter, column, along)
        rewriter.insert(memref.PrefetchOp(read.base, [*outer, *arith.index_values(rewriter, place)], SECOND_LEVEL))
    return None


def _rows_read_before(read: vector.TransferReadOp, row: Value) -> int | None:
    """The step of the loop over blocks of rows in which another loop reads the same memory first."""
    others = [user for user in read.base.users if isinstance(user, vector.TransferReadOp)]
    terms = total.operands if (total := row.defined_by(affine.ApplyOp)) else [row]
    inner: Op = read
    while isinstance(loop := inner.parent_op, scf.ForOp):
        holders = filter(None, map(loop.body.ancestor_of, others))
        if loop.induction in terms and any(holder.regions and holder.is_before(inner) for holder in holders):
            return arith.constant_int(loop.step)
        inner = loop
    return None


@dataclass(frozen=True)
class PrefetchRows(Pass, name="prefetch-rows", anchor=FunctionLike):
    """Where a read is marked `tensorc.prefetch = "rows"`, fetches the same place in the next block of rows."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_rows])
