from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.gpu.accesses import accesses_of
from tensorc.transforms.gpu.workers import (
    build_workers,
    kernels_of,
    map_to,
    mapped_loops,
    most_trips,
    serialize,
    worker_of,
)


@dataclass(frozen=True)
class MapForalls(Pass, name="map-foralls", anchor=FuncOp):
    """Gives each `scf.forall` in a kernel the workers that are left: warps or threads, and within a warp its lanes.

    A loop for which none are left becomes sequential. All threads run what stands outside the mapped loops, so a write
    there is put in a loop of one iteration.
    """

    def run(self, function: FuncOp) -> None:
        for kernel in kernels_of(function):
            _map_loops(kernel.body, Worker.THREAD)
            if mapped_loops(kernel):
                _guard_writes(kernel.body, Worker.THREAD)


def _blocks_of(op: Op) -> list[Block]:
    return [block for region in op.regions for block in region.blocks]


def _map_loops(block: Block, threads: Worker) -> None:
    """`threads` are the workers that run the block together."""
    for op in block:
        if not isinstance(op, scf.ForallOp):
            for inner in _blocks_of(op):
                _map_loops(inner, threads)
        elif worker_of(op) is Worker.SUBGROUP and threads is Worker.THREAD:
            _map_loops(op.body, Worker.LANE)
        elif worker_of(op) in (Worker.THREAD, Worker.LANE) or not _has_better_loop(op):
            map_to(op, threads)
            for nested in op.find(scf.ForallOp):
                serialize(nested)
        else:
            _map_loops(serialize(op), threads)


def _has_better_loop(op: scf.ForallOp) -> bool:
    """Whether the threads should go to a loop inside this one: one that was meant for them, or that is longer."""
    return any(worker_of(inner) or most_trips(inner) > most_trips(op) for inner in op.find(scf.ForallOp))


def _guard_writes(block: Block, threads: Worker) -> None:
    guard: scf.ForallOp | None = None
    for op in block.without_terminator():
        if worker := worker_of(op):
            if worker is Worker.SUBGROUP:
                _guard_writes(op.regions[0].block, Worker.LANE)
        elif op.is_used or mapped_loops(op):
            for inner in _blocks_of(op):
                _guard_writes(inner, threads)
        elif any(access.is_write for access in accesses_of(op)):
            if guard is None or guard.next is not op:
                guard = build_workers(Builder().before(op), threads, 1)
            op.move_before(guard.body.terminator)
