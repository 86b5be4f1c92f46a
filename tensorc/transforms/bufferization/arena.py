"""Packs the scratch buffers of each frame into one allocation, sharing bytes between those that never coexist."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, memref
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import I8
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import free_after_last_use
from tensorc.transforms.bufferization.scratch import Scratch, frame_of, static_scratch

# A larger allocation may fail, which must not happen for a loop or branch that never runs.
_LARGEST_HOISTED = 1 << 30


def plan_arenas(function: Op) -> None:
    frames: dict[Block, list[Scratch]] = {}
    for scratch in static_scratch(function):
        frame = frame_of(scratch.alloc)
        if scratch.alloc.block is frame or scratch.bytes <= _LARGEST_HOISTED:
            frames.setdefault(frame, []).append(scratch)
        else:
            reason = "the buffer is too large to allocate where it may not be needed"
            report_decline(scratch.alloc, "plan arena", reason, outcome="placed in the arena")
    positions = {op: position for position, op in enumerate(function.walk())} if frames else {}
    for frame, members in frames.items():
        if len(members) > 1 or members[0].alloc.block is not frame:
            lifetimes = [range(positions[alloc], positions[dealloc]) for alloc, dealloc in members]
            _build_arena(frame, members, assign_offsets([member.bytes for member in members], lifetimes))


def assign_offsets(sizes: Sequence[int], lifetimes: Sequence[range]) -> list[int]:
    """Largest first, each buffer takes the lowest gap between those that are alive with it."""
    offsets: dict[int, int] = {}
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index]):
        lifetime, offset = lifetimes[index], 0
        rivals = (i for i in offsets if lifetimes[i].start < lifetime.stop and lifetime.start < lifetimes[i].stop)
        for rival in sorted(rivals, key=offsets.__getitem__):
            if offset + sizes[index] <= offsets[rival]:
                break
            offset = max(offset, offsets[rival] + sizes[rival])
        offsets[index] = offset
    return [offsets[index] for index in range(len(sizes))]


def _build_arena(frame: Block, members: Sequence[Scratch], offsets: Sequence[int]) -> None:
    first = frame.ancestor_of(members[0].alloc)
    assert first is not None
    size = max(offset + member.bytes for member, offset in zip(members, offsets, strict=True))
    rewriter = Rewriter().before(first)
    arena = rewriter.insert(memref.AllocOp([size], I8)).output
    for (alloc, dealloc), offset in zip(members, offsets, strict=True):
        report_rewrite(alloc, "placed in the arena", f"at byte {offset} of {size}")
        rewriter.before(alloc).erase(dealloc)
        rewriter.replace(alloc, memref.ViewOp(arena, arith.index_value(rewriter, offset), [], alloc.output.type))
    free_after_last_use(arena)
    count("arena bytes", size)
