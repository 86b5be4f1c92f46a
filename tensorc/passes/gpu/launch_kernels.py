from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.convention.launches import stated_workgroup_size
from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker, address_space
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.gpu.launches import LaunchOp, TerminatorOp
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import INDEX, VectorType
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import MOST_BLOCK_THREADS, WARP, GPUMachine
from tensorc.target.record import gpu_of
from tensorc.transforms.gpu.clusters import cluster_size
from tensorc.transforms.gpu.workers import Space, kernels_of, mapped_loops, most_trips, owner_of, worker_of

_LAUNCH_ARGUMENTS = 12
"""So many ids and sizes come before the buffers of a launch's region."""


@dataclass(frozen=True)
class LaunchKernels(Pass, name="launch-kernels", anchor=FuncOp):
    """Makes a `gpu.launch` of each loop over blocks. Where it may outgrow the grid, a block takes several iterations.

    A block has a warp for each iteration of its loops over warps. Without those, it has a thread for each iteration of
    its longest loop, up to the target's `block_threads` or the workgroup size that the function states.
    """

    def run(self, function: FuncOp) -> None:
        machine, stated = gpu_of(function).machine, stated_workgroup_size(function)
        most_threads = min(max(math.prod(stated), 1) if stated else machine.block_threads, MOST_BLOCK_THREADS)
        for kernel in list(kernels_of(function)):
            _launch(kernel, _thread_count(kernel, most_threads), machine)


def _thread_count(kernel: scf.ForallOp, most_threads: int) -> int:
    loops = mapped_loops(kernel)
    if warps := [most_trips(loop) for loop in loops if worker_of(loop) is Worker.SUBGROUP]:
        fits = 0 < max(warps) * WARP <= MOST_BLOCK_THREADS
        return WARP * int(max(warps) if fits else max(most_threads // WARP, 1))
    threads = int(min(max([1, *(most_trips(loop) * cluster_size(loop) for loop in loops)]), most_threads))
    # Shuffles need whole warps.
    return threads + -threads % WARP if any(cluster_size(loop) > 1 for loop in loops) else threads


def _launch(kernel: scf.ForallOp, threads: int, machine: GPUMachine) -> None:
    b, space, fits = Rewriter().before(kernel), Space.of(kernel), most_trips(kernel) <= machine.most_blocks
    shared = [op for op in kernel.find(memref.AllocaOp) if address_space(op.output.type) == "workgroup"]
    shared = [op for op in shared if owner_of(op) is kernel and op.output.type.is_static]
    blocks = space.trips if fits else affine.minimum(b, space.trips, machine.most_blocks)
    body = Block([*[INDEX] * _LAUNCH_ARGUMENTS, *(op.output.type for op in shared)])
    sizes = arith.index_values(b, [blocks, 1, 1, threads, 1, 1])
    launch = b.insert(LaunchOp([[], *sizes, *[None] * 5], [], [Region(body)], shared_count=len(shared)))
    for op, buffer in zip(shared, launch.attributions, strict=True):
        b.replace(op, buffer)
    if shared and not fits:
        # The next iteration writes the same buffers.
        b.at_end(kernel.body).insert(BarrierOp([None]))
    b.before(b.at_end(body).insert(TerminatorOp()))
    if fits:
        space.run_one(b, launch.block_ids[0])
    else:
        space.run_share(b, launch.block_ids[0], launch.grid_sizes[0])
    _sink_vectors(launch)


def _sink_vectors(launch: Op) -> None:
    """A kernel builds its vectors itself, since each lane that it is passed takes a parameter."""
    rewriter = Rewriter().before(launch)
    while sunk := [value for value in launch.captured_values() if _is_built_vector(value)]:
        for value in sunk:
            assert value.defining_op is not None
            copy = rewriter.at_start(launch.regions[0].block).insert(value.defining_op.clone())
            for user, position in value.uses:
                if launch.contains(user):
                    user.set_operand(position, copy.results[value.index])
            rewriter.erase_if_dead(value.defining_op)


def _is_built_vector(value: Value) -> bool:
    op = value.defining_op
    return isinstance(value.type, VectorType) and op is not None and op.is_pure and not op.regions
