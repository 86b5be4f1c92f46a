"""Fetches what a product needs after its present register tile, while that tile's sums keep the core busy.

The loop of the sums is cut into chunks that each read one line of every row, and each chunk fetches a few lines. All at
once, they would take the miss buffers that the panel's loads need.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf, vector
from tensorc.dialects.func import FunctionLike
from tensorc.ir.affine import dim
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.cpu import LINE_BYTES
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.prefetching import FIRST_LEVEL
from tensorc.transforms.tiling.schedule import PREFETCH


@pattern(outcome="prefetched")
def prefetch_next_tile(read: vector.TransferReadOp, rewriter: Rewriter) -> Declined | None:
    if read.attributes.get(PREFETCH) != "tiles":
        return Declined("the read is not marked for it", is_routine=True)
    del read.attributes[PREFETCH]
    loop, row_axis = read.parent_op, _row_axis(read)
    if row_axis is None or not isinstance(loop, scf.ForOp) or read.indices[-1] is not loop.induction:
        return Declined("no loop steps along the rows that it reads")
    length, step = _line_length(read.base), arith.constant_int(loop.step)
    if arith.constant_int(loop.lower) != 0 or not step or length % step:
        return Declined("its loop doesn't step through whole lines")
    if not all(_hoist(index, loop) for index in (read.base, *read.indices[:-1])):
        return Declined("its rows change within the loop")
    epilogue, count = list(_epilogue_of(loop)), math.ceil((arith.constant_int(loop.upper) or 0) / length)
    chunks = _cut_into_chunks(loop, length, rewriter)
    rewriter.before(loop)
    rows = read.output.type.shape[0]
    for row in range(rows, 2 * rows):
        _prefetch(read.base, [*read.indices[:-1], chunks.induction], row_axis, row, 0, rewriter)
    for access, axis in epilogue:
        height, width = access.vector_type.shape
        share = math.ceil(height / count) if count > 0 else 1
        for each in range(share):
            wanted = affine.apply(rewriter, dim(0) // length * share + each, [chunks.induction])
            down = affine.minimum(rewriter, wanted, height - 1)
            for column in range(0, width, _line_length(access.base)):
                _prefetch(access.base, access.indices, axis, down, column, rewriter)
    return None


def _row_axis(access: vector.TransferOp) -> int | None:
    """The axis of a buffer along which a tile's rows lie."""
    positions = access.permutation_map.positions
    return positions[0] if len(positions) > 1 and isinstance(access.base.type, MemRefType) else None


def _line_length(buffer: Value) -> int:
    return LINE_BYTES // buffer.type.element_bytes


def _epilogue_of(loop: scf.ForOp) -> Iterator[tuple[vector.TransferOp, int]]:
    """The accesses to rows of the function's arguments between this loop and the next, with their rows' axes."""
    ops = list(loop.block)
    for op in ops[ops.index(loop) + 1 :]:
        if op.regions:
            return
        if isinstance(op, vector.TransferOp) and allocation_of(op.base).defining_op is None:
            axis = _row_axis(op)
            is_rows = op.permutation_map.positions[1:] == (op.base.type.rank - 1,)
            if axis is not None and is_rows and all(_hoist(value, loop) for value in (op.base, *op.indices)):
                yield op, axis


def _hoist(value: Value, loop: scf.ForOp) -> bool:
    """Makes an index or a view available ahead of the loop, if it can be."""
    if value.dominates(loop):
        return True
    op = value.defining_op
    if not isinstance(op, (affine.AffineOp, memref.SubViewOp)) or not all(_hoist(each, loop) for each in op.operands):
        return False
    op.move_before(loop)
    return True


def _cut_into_chunks(loop: scf.ForOp, length: int, rewriter: Rewriter) -> scf.ForOp:
    """Gives the new loop around `loop`."""
    rewriter.before(loop)
    chunks = rewriter.insert(scf.ForOp(loop.lower, loop.upper, arith.index_value(rewriter, length), loop.inits))
    for old, new in zip(loop.results, chunks.results, strict=True):
        old.replace_uses_with(new)
    with rewriter.inside(chunks.body):
        end, upper = affine.add(rewriter, chunks.induction, length), arith.as_size(loop.upper)
        is_whole = isinstance(upper, int) and upper % length == 0
        bound = arith.index_value(rewriter, end if is_whole else affine.minimum(rewriter, end, upper))
        loop.move_before(rewriter.insert(scf.YieldOp(loop.results)))
    loop.splice_operands(0, len(loop.operands), [chunks.induction, bound, loop.step, *chunks.iter_args])
    return chunks


def _prefetch(buffer: Value, corner: Sequence[Size], axis: int, down: Size, along: int, rewriter: Rewriter) -> None:
    place = list(corner)
    place[axis], place[-1] = affine.add(rewriter, place[axis], down), affine.add(rewriter, place[-1], along)
    rewriter.insert(memref.PrefetchOp(buffer, arith.index_values(rewriter, place), FIRST_LEVEL))


@dataclass(frozen=True)
class PrefetchTiles(Pass, name="prefetch-tiles", anchor=FunctionLike):
    """Where a product's rows are marked `tensorc.prefetch = "tiles"`, fetches the next ones and its epilogue's."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [prefetch_next_tile])
