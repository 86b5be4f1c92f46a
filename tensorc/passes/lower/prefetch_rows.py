"""Fetches the next block of rows during a pass over the present one, so that its first pass doesn't wait."""

from __future__ import annotations

from collections.abc import Iterable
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
from tensorc.target.record import machine_of
from tensorc.transforms.prefetching import SECOND_LEVEL
from tensorc.transforms.tiling.schedule import PREFETCH

_PAGE_BYTES = 4096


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
    step = _rows_read_before(read, read.indices[-2])
    if step is None:
        return Declined("no earlier pass has read the same block of rows")
    _prefetch_below(read, range(step, step + (1, *read.output.type.shape)[-2]), rewriter)
    return None


@pattern(outcome="prefetched")
def prefetch_next_band(read: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    """A band has as many rows as a core can stream."""
    if read.attributes.get(PREFETCH) != "bands":
        return Declined("the read is not marked as one of a band", is_routine=True)
    del read.attributes[PREFETCH]
    type = read.base.type
    if not isinstance(type, MemRefType) or type.rank < 2 or read.permutation_map.positions[-1:] != (type.rank - 1,):
        return Declined("the read is not along a row of a buffer")
    _prefetch_below(read, [machine_of(read).streams], rewriter)
    return None


@pattern(outcome="prefetched")
def prefetch_along_run(read: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    """The CPU's own prefetch starts anew in each page."""
    if read.attributes.get(PREFETCH) != "runs":
        return Declined("the read is not marked as one of a run", is_routine=True)
    del read.attributes[PREFETCH]
    type, positions = read.base.type, read.permutation_map.positions
    if type.rank < 2 or type.shape[-1] <= 0 or positions[-1:] != (type.rank - 1,):
        return Declined("the read is not along rows of a known length")
    count = dict(zip(positions, read.output.type.shape, strict=True)).get(type.rank - 2, 1)
    ahead = -(-_PAGE_BYTES // (type.shape[-1] * type.element_bytes))
    _prefetch_below(read, range(ahead, ahead + count), rewriter)
    return None


def _prefetch_below(read: vector.TransferReadOp, distances: Iterable[int], rewriter: Rewriter) -> None:
    """Fetches the columns that the read spans, in the rows that lie so far below its first."""
    *outer, row, column = read.indices
    lines = range(0, read.output.type.shape[-1], LINE_BYTES // read.base.type.element_bytes)
    for down, along in product(distances, lines):
        place = affine.add(rewriter, row, down), affine.add(rewriter, column, along)
        rewriter.insert(memref.PrefetchOp(read.base, [*outer, *arith.index_values(rewriter, place)], SECOND_LEVEL))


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
    """Where a read is marked `tensorc.prefetch = "rows"`, `"bands"` or `"runs"`, fetches its place further on."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_rows, prefetch_next_band, prefetch_along_run])
