from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import SHARED_SPACE, Worker, address_space
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I8, MemRefType
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import ACCESS_BYTES, WARP, GPUMachine
from tensorc.target.record import gpu_of
from tensorc.transforms.bufferization.buffers import accessors
from tensorc.transforms.gpu.placement import hoist, size_limit
from tensorc.transforms.gpu.workers import (
    Space,
    build_workers,
    kernels_of,
    mapped_loops,
    most_trips,
    owner_of,
    worker_of,
)

_MOST_SLICED_BYTES = 256 << 20
"""Fewer workers run at once where their temporaries would together take more than this."""


@dataclass(frozen=True)
class PlaceScratch(Pass, name="place-scratch", anchor=FuncOp):
    """Gives each temporary of a kernel a place: a thread's in local memory, and a block's in shared memory.

    One that is dynamic or too large for that becomes a worker's slice of a buffer from outside its loop, and in the end
    of one that the host allocates. The loop then has only as many iterations as there are slices.
    """

    def run(self, function: FuncOp) -> None:
        machine = gpu_of(function).machine
        for kernel in list(kernels_of(function)):
            placer = _Placer(kernel, machine)
            for owner in reversed([kernel, *mapped_loops(kernel)]):
                placer.place_those_of(owner)


def _bytes_of(op: memref.AllocLike) -> float:
    type = op.output.type
    return -(-type.count * type.element_bytes // ACCESS_BYTES) * ACCESS_BYTES if type.is_static else math.inf


def _drop_deallocs(op: memref.AllocLike) -> None:
    for user in list(accessors(op.output)):
        if isinstance(user, memref.DeallocOp):
            user.erase()


class _Placer:
    def __init__(self, kernel: scf.ForallOp, machine: GPUMachine) -> None:
        self.kernel, self.machine = kernel, machine
        self.private_left: float = machine.private_bytes
        self.shared_left: float = machine.shared_bytes
        self.budget_left: float = machine.scratch_bytes

    def place_those_of(self, owner: scf.ForallOp) -> None:
        worker, left = worker_of(owner), []
        is_one_thread = worker is not Worker.SUBGROUP and (owner is not self.kernel or not mapped_loops(owner))
        allocations = [op for op in owner.find(memref.AllocLike) if owner_of(op) is owner]
        # What asks for shared memory gets it first, and outside the budget.
        for op in sorted(allocations, key=lambda op: (address_space(op.output.type) != "workgroup", _bytes_of(op))):
            size, is_asked = _bytes_of(op), address_space(op.output.type) == "workgroup"
            room = self.shared_left if is_asked else min(self.shared_left, self.budget_left)
            if is_one_thread and size <= self.private_left and not is_asked:
                self.private_left -= size
                _put_at_start(op, owner, None)
            elif owner is self.kernel and size <= room:
                self.shared_left -= size
                self.budget_left -= 0 if is_asked else size
                _put_at_start(op, owner, SHARED_SPACE)
            else:
                left.append(op)
        if left:
            self._slice(owner, left)

    def _slice(self, owner: scf.ForallOp, allocations: Sequence[memref.AllocLike]) -> None:
        limits = {op: self._limits_of(op) for op in allocations}
        static = sum(math.prod(n for n in sizes if isinstance(n, int)) for sizes in limits.values())
        most = max(min(self._most_workers(owner), _MOST_SLICED_BYTES // max(static, 1)), 1)
        b, space, worker = Rewriter().before(owner), Space.of(owner), worker_of(owner)
        assert worker is not None
        workers: Size = max(int(min(most_trips(owner), most)), 1)
        if owner is self.kernel:
            workers = affine.minimum(b, space.trips, most)
        # With an axis for each factor, the allocation itself checks that the product doesn't overflow.
        wholes = {op: b.insert(memref.AllocOp([workers, *sizes], I8)).output for op, sizes in limits.items()}
        rows = {op: b.emit(memref.CollapseShapeOp(whole, [range(whole.type.rank)])) for op, whole in wholes.items()}
        loop = build_workers(b, worker, workers)
        for whole in wholes.values():
            b.insert(memref.DeallocOp(whole))
        space.run_share(b.at_end(loop.body), loop.inductions[0], workers)
        for op, row in rows.items():
            report_rewrite(op, "made a slice of a larger buffer", f"which has one for each {worker.value}")
            start = arith.index_value(b, affine.multiply(b.before(op), loop.inductions[0], *limits[op]))
            _drop_deallocs(op)
            b.replace(op, memref.ViewOp(row, start, op.dynamic_sizes, op.output.type))

    def _limits_of(self, op: memref.AllocLike) -> list[Size]:
        """Factors of a bound on its bytes, which are known before the kernel."""
        limits = [size_limit(size, self.kernel) for size in op.sizes]
        if None in limits:
            raise op.error("is in a kernel, but its size has no bound that is known before the kernel starts")
        dynamic = [limit for limit in limits if isinstance(limit, Value)]
        hoist(dynamic, self.kernel)
        b, static = Rewriter().before(self.kernel), math.prod(limit for limit in limits if isinstance(limit, int))
        static *= op.output.type.element_bytes
        return [
            *(affine.maximum(b, size, 0) for size in dynamic),
            static if dynamic else static + -static % ACCESS_BYTES,
        ]

    def _most_workers(self, owner: scf.ForallOp) -> int:
        threads = self.machine.block_threads
        return {
            Worker.WORKGROUP: min(self.machine.resident_blocks, self.machine.most_blocks),
            Worker.SUBGROUP: max(threads // WARP, 1),
            Worker.LANE: WARP,
        }.get(worker_of(owner) or Worker.THREAD, threads)


def _put_at_start(op: memref.AllocLike, owner: scf.ForallOp, space: str | None) -> None:
    type, b = op.output.type, Rewriter().before(op).at_start(owner.body)
    where = "shared" if space else "local"
    report_rewrite(op, f"put in {where} memory")
    count(f"bytes of {where} memory", type.count * type.element_bytes)
    buffer = b.emit(memref.AllocaOp.create([[], []], [MemRefType(type.shape, type.element, space=space)]))
    _drop_deallocs(op)
    b.replace(op, b.emit(memref.MemorySpaceCastOp([buffer], [type])))
