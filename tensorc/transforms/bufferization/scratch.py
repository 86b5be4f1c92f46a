"""Scratch buffers: allocations that never leave their block, so that their memory can come from anywhere."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from tensorc.analysis.integers.queries import is_positive, tight_upper_bound, upper_bound
from tensorc.dialects import arith, cf, memref, scf
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.globals import GlobalStoreLike
from tensorc.dialects.shaped import Slice
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.ir.types import DYNAMIC, I8, MemRefType, StridedLayout
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.bufferization.buffers import accessors, free_after_last_use

ALIGNMENT = 64
_MOST_BYTES_FOR_EACH = 4096
"""How much a hoisted buffer may take for each element of the sizes that have no bound."""


class Scratch(NamedTuple):
    """An allocation, and the op in the same block that frees it."""

    alloc: memref.AllocOp
    dealloc: memref.DeallocOp

    @property
    def static_bytes(self) -> int:
        """Its bytes, where each dynamic size is 1."""
        type = self.alloc.output.type
        return math.prod(size for size in type.shape if size != DYNAMIC) * type.element_bytes

    @property
    def bytes(self) -> int:
        return -(-self.static_bytes // ALIGNMENT) * ALIGNMENT


def all_scratch(function: Op) -> Iterator[Scratch]:
    for alloc in function.find(memref.AllocOp):
        if dealloc := _only_dealloc(alloc):
            yield Scratch(alloc, dealloc)


def static_scratch(function: Op) -> Iterator[Scratch]:
    return (scratch for scratch in all_scratch(function) if scratch.alloc.output.type.is_static)


def frame_of(op: Op) -> Block:
    """The innermost block around `op` that runs on one thread's stack frame."""
    return next(holder.body for holder in op.ancestors() if isinstance(holder, (scf.ForallOp, FunctionLike)))


def most_bytes(sizes: list[Size], element_bytes: int) -> int | None:
    """An upper bound on the bytes of a buffer, if each size has one."""
    bounds = [max(bound, 0) for size in sizes if (bound := tight_upper_bound(size)) is not None]
    return math.prod(bounds) * element_bytes if len(bounds) == len(sizes) else None


def make_lifetimes_explicit(function: Op) -> None:
    """Puts every buffer on the heap, and frees each that stays in its block and had no `memref.dealloc`."""
    for op in function.find(memref.AllocLike):
        users = list(accessors(op.output))
        if isinstance(op, memref.AllocaOp):
            alloca, op = op, memref.AllocOp.create([op.dynamic_sizes, []], op.result_types)
            Rewriter().replace(alloca, op)
        elif any(isinstance(user, (memref.DeallocOp, CallLike)) for user in users):
            # A callee may free what it is given.
            continue
        if not any(map(_may_capture, users)):
            free_after_last_use(op.output)


def bound_allocation(alloc: memref.AllocOp, limit: int) -> Declined | None:
    """alloc(n) -> view(alloc(most bytes), n), which keeps the type."""
    type, dealloc = memref.memref_type(alloc.output), _only_dealloc(alloc)
    if dealloc is None:
        return Declined("the buffer may outlive its block")
    size = most_bytes(alloc.sizes, type.element_bytes)
    if size is None or size > limit:
        return Declined(f"the size is not provably at most {limit} bytes")
    rewriter = Rewriter().before(alloc)
    storage = rewriter.insert(memref.AllocOp([size], I8)).output
    dealloc.buffer = storage
    rewriter.replace(alloc, memref.ViewOp(storage, arith.index_value(rewriter, 0), alloc.dynamic_sizes, type))
    return None


def hoist_out_of_loop(alloc: memref.AllocOp) -> memref.AllocOp | None:
    """for { alloc(n, m) } -> s = alloc(most n, m); for { view(s, n, m) }, for an m from outside. Gives s."""
    loop, type, dealloc = alloc.parent_op, memref.memref_type(alloc.output), _only_dealloc(alloc)
    if dealloc is None or not isinstance(loop, scf.ForOp) or not _surely_runs(loop, up_to=alloc):
        return None
    outside = [size for size in alloc.sizes if isinstance(size, Value) and not size.is_defined_inside(loop)]
    factor = most_bytes([size for size in alloc.sizes if size not in outside], type.element_bytes)
    if not outside or factor is None or factor > _MOST_BYTES_FOR_EACH:
        return None
    rewriter = Rewriter().before(loop)
    storage = rewriter.insert(memref.AllocOp([*outside, factor], I8))
    flat = rewriter.insert(memref.CollapseShapeOp(storage.output, [range(len(outside) + 1)])).output
    dealloc.buffer = storage.output
    rewriter.after(loop).insert(dealloc.detach())
    start = arith.index_value(rewriter.before(alloc), 0)
    rewriter.replace(alloc, memref.ViewOp(flat, start, alloc.dynamic_sizes, type))
    return storage


def hoist_to_entry(alloc: memref.AllocOp, function: FunctionLike) -> Declined | None:
    """Allocates the most that the buffer may need once, at the start of the function."""
    type, users = memref.memref_type(alloc.output), list(accessors(alloc.output))
    if alloc.block is function.body and type.is_static:
        return None
    holders = itertools.takewhile(lambda op: op is not function, alloc.ancestors())
    if not all(isinstance(op, (scf.ForLike, scf.IfOp, scf.WhileOp)) for op in holders):
        return Declined("several threads may each have a buffer of their own")
    if any(_may_capture(user) or isinstance(user, CallLike) for user in users):
        return Declined("the buffer may be passed on")
    bounds = [max(bound, 0) for size in alloc.sizes if (bound := upper_bound(size)) is not None]
    keeps_strides = DYNAMIC not in type.shape[1:]
    reshapes = any(
        isinstance(op, memref.ViewLike) and not isinstance(op, memref.SubViewOp) for op in alloc.output.users
    )
    if len(bounds) < type.rank or type.layout or type.mapping or (reshapes and not keeps_strides):
        return Declined("a size has no bound, or the buffer's strides can't change")
    rewriter, whole = Rewriter().before(alloc), MemRefType(bounds, type.element, space=type.space)
    storage = memref.AllocOp.create([[], []], [whole], alignment=alloc.alignment)
    view = rewriter.at_start(function.body).insert(storage).output
    deallocs = [user for user in users if isinstance(user, memref.DeallocOp)]
    if not type.is_static:
        view = rewriter.before(alloc).emit(memref.SubViewOp(view, Slice.whole(alloc.sizes)))
        layout = None if keeps_strides else StridedLayout(type.strides)
        view = rewriter.emit(memref.CastOp(view, MemRefType(type.shape, type.element, layout, space=type.space)))
    if deallocs:
        is_local = all(function.body.ancestor_of(user) for user in users if user not in deallocs)
        ends = [block.terminator for block in function.regions[0].blocks if not block.terminator.successors]
        for end in [function.body.terminator] if is_local else ends:
            rewriter.before(end).insert(memref.DeallocOp(storage.output))
    for dealloc in deallocs:
        rewriter.erase(dealloc)
    alloc.output.replace_uses_with(view)
    rewriter.erase(alloc)
    return None


def _surely_runs(loop: scf.ForOp, up_to: Op) -> bool:
    """An allocation may fail, so it must not be made for a trip that never gets to it."""
    if arith.constant_int(loop.lower) != 0 or not is_positive(arith.as_size(loop.upper)):
        return False
    before = itertools.takewhile(lambda op: op is not up_to, loop.body)
    return not any(isinstance(inner, cf.AssertOp) for op in before for inner in op.walk())


def move_to_stack(function: Op, budget: int) -> None:
    """Gives the smallest scratch buffers a place at the start of their frames, as far as `budget` bytes go."""
    for scratch in sorted(static_scratch(function), key=lambda scratch: scratch.bytes):
        budget -= scratch.bytes
        if budget < 0:
            return
        report_rewrite(scratch.alloc, "moved to the stack", f"{scratch.bytes} bytes")
        rewriter = Rewriter().before(scratch.alloc).at_start(frame_of(scratch.alloc))
        rewriter.erase(scratch.dealloc)
        rewriter.replace(scratch.alloc, rewriter.insert(memref.AllocaOp.create([[], []], scratch.alloc.result_types)))
        count("buffers on the stack")


def _only_dealloc(alloc: memref.AllocOp) -> memref.DeallocOp | None:
    users = list(accessors(alloc.output))
    deallocs = [user for user in users if isinstance(user, memref.DeallocOp)]
    is_local = len(deallocs) == 1 and deallocs[0].block is alloc.block and not any(map(_may_capture, users))
    return deallocs[0] if is_local else None


def _may_capture(user: Op) -> bool:
    """Whether the op may pass a memref operand on under another name."""
    if isinstance(user, (scf.WhileOp, GlobalStoreLike)) or user.is_terminator:
        return True
    return any(isinstance(result.type, MemRefType) for result in user.results)
