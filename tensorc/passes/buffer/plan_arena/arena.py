"""Packs the scratch buffers of each frame into one allocation, sharing bytes between those that never coexist.

Buffers whose bytes are multiples of the same dynamic sizes, such as the batch, get an arena that grows with those.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from tensorc.dialects import arith, memref
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import I8
from tensorc.passes.buffer.plan_arena.occupancy import Occupancy
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import free_after_last_use
from tensorc.transforms.bufferization.scratch import ALIGNMENT, Scratch, all_scratch, frame_of

# A larger allocation may fail, which must not happen for a loop or branch that never runs.
_LARGEST_HOISTED = 1 << 30


def plan_arenas(function: Op) -> None:
    arenas: dict[tuple[Block, Hashable], list[Scratch]] = {}
    for scratch in all_scratch(function):
        block = _home_of(scratch)
        if isinstance(block, Declined):
            report_decline(scratch.alloc, "plan arena", block.reason, outcome="placed in the arena")
        else:
            scale = frozenset(Counter(scratch.alloc.dynamic_sizes).items())
            arenas.setdefault((block, scale), []).append(scratch)
    positions = {op: position for position, op in enumerate(function.walk())} if arenas else {}
    for (block, _), members in arenas.items():
        if len(members) > 1 or members[0].alloc.block is not block:
            lifetimes = [range(positions[alloc], positions[dealloc]) for alloc, dealloc in members]
            _build_arena(block, members, assign_offsets([member.bytes for member in members], lifetimes))


def _home_of(scratch: Scratch) -> Block | Declined:
    """The block that allocates the buffer's arena."""
    alloc, frame = scratch.alloc, frame_of(scratch.alloc)
    if scratch.bytes > _LARGEST_HOISTED and (alloc.dynamic_sizes or alloc.block is not frame):
        return Declined("the buffer is too large to allocate where it may not be needed")
    if not alloc.dynamic_sizes:
        return frame
    if scratch.static_bytes % ALIGNMENT:
        return Declined(f"its size is dynamic, and may not be a multiple of {ALIGNMENT} bytes")
    return alloc.block


def assign_offsets(sizes: Sequence[int], lifetimes: Sequence[range]) -> list[int]:
    """Largest first, each buffer takes the lowest gap between those that are alive with it."""
    occupancy, offsets = Occupancy(lifetimes), [0] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index]):
        offsets[index] = occupancy.take(lifetimes[index], sizes[index])
    return offsets


def _build_arena(block: Block, members: Sequence[Scratch], offsets: Sequence[int]) -> None:
    """Offsets and sizes count as many bytes as the product of the members' dynamic sizes."""
    first, scale = block.ancestor_of(members[0].alloc), members[0].alloc.dynamic_sizes
    assert first is not None
    size = max(offset + member.bytes for member, offset in zip(members, offsets, strict=True))
    rewriter = Rewriter().before(first)
    # With an axis for each factor, the allocation itself checks that the product doesn't overflow.
    row = arena = rewriter.insert(memref.AllocOp([*scale, size], I8)).output
    if scale:
        row = rewriter.insert(memref.CollapseShapeOp(arena, [range(len(scale) + 1)])).output
    for (alloc, dealloc), offset in zip(members, offsets, strict=True):
        report_rewrite(alloc, "placed in the arena", f"at byte {offset} of {size}{', scaled' * bool(scale)}")
        rewriter.before(alloc).erase(dealloc)
        start = arith.index_value(rewriter, offset)
        for factor in scale if offset else ():
            start = rewriter.insert(arith.MulIOp(start, factor)).output
        rewriter.replace(alloc, memref.ViewOp(row, start, alloc.dynamic_sizes, alloc.output.type))
    free_after_last_use(arena)
    count("arena bytes", size)
