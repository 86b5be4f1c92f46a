from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf, ub, vector
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.gpu.launches import LaunchLike
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import MemRefType, VectorType
from tensorc.rewrite.observers import count, report_decline
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import WARP, GPUMachine
from tensorc.target.record import gpu_of
from tensorc.transforms.gpu.accesses import accesses_of
from tensorc.transforms.gpu.placement import ASK_THE_CALL, hoist, why_not_in_kernel
from tensorc.transforms.gpu.workers import Space, build_workers, map_to, most_trips, serialize, worker_of

_STEPS_FOR_A_LAUNCH = 16
"""A block gets through about this many iterations for each of its threads in the time that a launch takes."""
_FEW_LAUNCHES = 16
"""A loop of fewer trips stays on the host if each of them has a grid's worth of work."""


@dataclass(frozen=True)
class FormKernels(Pass, name="form-kernels", anchor=FuncOp):
    """Puts all work on buffers into kernels, each an `scf.forall` that is mapped to blocks.

    A parallel loop is spread over a grid. Sequential code, and a loop around small parallel ones, gets one block. The
    host keeps calls, prints, allocations, the control flow around those or around large loops, and loads of scalars.
    """

    def run(self, function: FuncOp) -> None:
        if not function.is_declaration:
            _Former(gpu_of(function).machine).visit(function.body)


class _Former:
    def __init__(self, machine: GPUMachine) -> None:
        self.machine = machine

    def visit(self, block: Block) -> None:
        run: list[Op] = []
        for op in block.without_terminator():
            if run and _may_pass(op, run[0]):
                op.move_before(run[0])
                continue
            if not run and _may_pass(op, op):
                continue
            reason = why_not_in_kernel(op) or self._why_several_kernels(op)
            if not reason and (not isinstance(op, scf.ForallOp) or worker_of(op) is Worker.SUBGROUP):
                run.append(op)
                continue
            _close(run)
            run = []
            if isinstance(op, scf.ForallOp) and not reason:
                self._spread(op)
            elif op.regions and not isinstance(op, LaunchLike):
                report_decline(op, FormKernels.name, reason or "", outcome="put in one kernel")
                bodies = [serialize(op)] if isinstance(op, scf.ForallOp) else [b for r in op.regions for b in r.blocks]
                for body in bodies:
                    self.visit(body)
        _close(run)

    def _why_several_kernels(self, op: Op) -> str | None:
        if isinstance(op, scf.ForallOp):
            has_grids = any(worker_of(inner) is Worker.WORKGROUP for inner in op.find(scf.ForallOp))
            is_short = has_grids and most_trips(op) < min(_FEW_LAUNCHES, self.machine.resident_blocks)
            return "its few iterations each have work for a whole grid" if is_short else None
        is_large = _parallelism_in(op) > _STEPS_FOR_A_LAUNCH * self.machine.block_threads
        return "it holds parallel loops that may be too large for one block" if is_large else None

    def _spread(self, op: scf.ForallOp) -> None:
        """An iteration gets a block if it can use one, and otherwise a thread."""
        _hoist_call_tables(op)
        count("kernels")
        worker, threads = worker_of(op), self.machine.block_threads
        if worker is Worker.WORKGROUP or (worker is None and _parallelism_in(op) >= min(WARP, threads)):
            map_to(op, Worker.WORKGROUP)
            return
        b, space = Rewriter().before(op), Space.of(op)
        blocks = build_workers(b, Worker.WORKGROUP, affine.ceil_divide(b, space.trips, threads))
        first = affine.multiply(b.at_end(blocks.body), blocks.inductions[0], threads)
        if isinstance(space.trips, int) and (space.trips <= threads or space.trips % threads == 0):
            own = build_workers(b, Worker.THREAD, min(space.trips, threads))
        else:
            own = build_workers(b, Worker.THREAD, affine.minimum(b, affine.subtract(b, space.trips, first), threads))
        b.at_end(own.body)
        space.run_one(b, arith.index_value(b, affine.add(b, first, own.inductions[0])))


def _parallelism_in(op: Op) -> float:
    """The most iterations that the loops inside an op could run at once."""
    widths = (
        max(most_trips(inner), 1) * _parallelism_in(inner)
        if isinstance(inner, scf.ForallOp)
        else _parallelism_in(inner)
        for inner in op.children()
        if inner.regions
    )
    return max(widths, default=1)


def _may_pass(op: Op, first: Op) -> bool:
    """Whether the host can run an op ahead of those from `first` on, so that no kernel has to give its results."""
    is_harmless = op.is_pure or isinstance(op, (memref.AllocLike, memref.GetGlobalOp))
    if isinstance(op, memref.AllocLike) and op is not first and op.dynamic_sizes:
        # A check of its sizes may stand before it.
        return False
    makers = (value.defining_op for value in op.operands)
    is_ready = all(maker is None or maker.parent is not first.parent or maker.is_before(first) for maker in makers)
    return is_harmless and is_ready and not op.regions and not isinstance(op, memref.ExtractAlignedPointerOp)


def _needs_device(op: Op) -> bool:
    return not isinstance(op, memref.LoadOp) and any(
        isinstance(inner, (scf.ForallOp, memref.AllocLike)) or any(accesses_of(inner))
        for inner in op.walk()
        if isinstance(inner, scf.ForallOp) or not inner.regions
    )


def _close(run: Sequence[Op]) -> None:
    """Makes kernels of consecutive ops. One ends early where the host needs a view that it makes."""
    while needing := [position for position, op in enumerate(run) if _needs_device(op)]:
        start = next(at for at, op in enumerate(run) if at == needing[0] or isinstance(op, memref.LoadOp))
        end = needing[-1] + 1
        while views := [value for value in _escaping(run[start:end]) if isinstance(value.type, MemRefType)]:
            end = next(at for at in range(start, end) if views[0] in run[at].results)
        if any(start <= position < end for position in needing):
            _outline(run[start:end])
            run = run[end:]
        else:
            run = run[end + 1 :]


def _escaping(ops: Sequence[Op]) -> list[Value]:
    inside = set(ops)
    results = (result for op in ops for result in op.results)
    return [value for value in results if any(value.block.ancestor_of(user) not in inside for user in value.users)]


def _outline(ops: Sequence[Op]) -> None:
    """Gives the ops one block. What the host needs of their results comes back through buffers."""
    count("kernels")
    b, escaping = Rewriter().before(ops[0]), _escaping(ops)
    buffers = [b.insert(memref.AllocOp(value.type.shape, value.type.element)).output for value in escaping]
    origins = [arith.index_values(b, [0] * value.type.rank) for value in escaping]
    kernel = build_workers(b, Worker.WORKGROUP, 1)
    for op in ops:
        op.move_before(kernel.body.terminator)
    for value, buffer, origin in zip(escaping, buffers, origins, strict=True):
        uses, whole = [use for use in value.uses if not kernel.contains(use[0])], AffineMap.identity(len(origin))
        if isinstance(value.type, VectorType):
            b.at_end(kernel.body).insert(vector.TransferWriteOp(value, buffer, origin, whole))
            padding = b.after(kernel).emit(ub.PoisonOp(value.type.element))
            given = b.emit(vector.TransferReadOp(buffer, origin, whole, value.type.shape, padding))
        else:
            b.at_end(kernel.body).insert(memref.StoreOp(value, buffer, []))
            given = b.after(kernel).emit(memref.LoadOp(buffer, []))
        b.insert(memref.DeallocOp(buffer))
        for user, position in uses:
            user.set_operand(position, given)
    _hoist_call_tables(kernel)


def _hoist_call_tables(kernel: Op) -> None:
    hoist([op.result for op in kernel.walk() if isinstance(op, ASK_THE_CALL)], kernel)
