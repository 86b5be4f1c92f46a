"""Runs an `scf.forall` on threads. A mapped loop gives each its iterations, as IREE's distribution does."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import memref, scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.attributes import Worker, address_space, mapping_of
from tensorc.interpreter.indexing import size_reader
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.registry import Role, Trap, packed, role_of
from tensorc.interpreter.threads.launches import (
    MOST_THREADS,
    batches,
    bytes_of_a_thread,
    subgroup_size_of,
    team_of,
    worker_of,
)
from tensorc.interpreter.threads.lockstep import narrowed_frame, nested_ops, nested_roles, run_by, running
from tensorc.interpreter.threads.team import Launch, Threads
from tensorc.interpreter.threads.values import (
    Diverges,
    Parts,
    Stacked,
    Unbatched,
    Views,
    bare,
    bits_of,
    is_memory,
    narrowed,
    same,
    shared_tensor,
    stacked,
    varying_index,
)
from tensorc.interpreter.watch import ELEMENTS_A_STEP
from tensorc.ir.operation import Op, Value

_MOST_FREE_THREADS = 1024
"""For iterations that needn't all run at once."""
_MOST_MEETING_THREADS = 16 * MOST_THREADS


def _own_worker(op: scf.ForallOp) -> Worker | None:
    """A loop inside one over threads finds no threads left, so each of those runs all of it."""
    worker, outer = worker_of(op), set(map(worker_of, op.ancestors()))
    if outer & {Worker.THREAD, Worker.LANE} or (Worker.SUBGROUP in outer and worker is not Worker.LANE):
        return None
    return worker


def starts_threads(op: scf.ForallOp) -> bool:
    """Whether a loop in a function without threads gets threads of its own."""
    if (worker := _own_worker(op)) is not Worker.SUBGROUP:
        return worker in (Worker.THREAD, Worker.LANE)
    # What a whole subgroup does would be repeated in each lane, so that is left for where the lanes must be there.
    in_lanes = {inner for loop in op.find(scf.ForallOp) if worker_of(loop) is Worker.LANE for inner in loop.walk()}
    return any(
        role_of(inner) is Role.BARRIER or (inner not in in_lanes and role_of(inner) in (Role.COLLECTIVE, Role.OWN))
        for inner in nested_ops(op)
    )


def _scratch_ops(op: scf.ForallOp, spaces: Sequence[str]) -> list[Op] | None:
    """The ops that make the buffers which each worker has its own of, though they are hoisted out of the loop.

    Running them again for each worker is the same if nothing else uses the buffers. None where something does.
    """
    found: dict[Op, None] = {}
    for value in op.captured_values():
        chain = []
        while is_memory(value.type) and (maker := value.defining_op) and maker.is_pure and maker.operands:
            chain.append(maker)
            value = maker.operands[0]
        maker = value.defining_op
        is_stack = isinstance(maker, memref.AllocaOp) and address_space(value.type) is None
        if isinstance(maker, memref.AllocLike) and (is_stack or address_space(value.type) in spaces):
            found |= dict.fromkeys([maker, *reversed(chain)])
    users = (user for maker in found for result in maker.results for user in result.users)
    is_private = all(user in found or isinstance(user, memref.DeallocOp) or op.contains(user) for user in users)
    return list(found) if is_private else None


class Forall:
    def __init__(
        self, op: scf.ForallOp, shared_arrays: Callable[[Frame, list[Array], list[Value]], list[Array]]
    ) -> None:
        self._op, self._worker, self._shared_arrays = op, _own_worker(op), shared_arrays
        self._bounds = [size_reader(op, sizes) for sizes in (op.lower, op.upper, op.steps)]
        mapping = mapping_of(op.mapping)
        self._order = mapping.order if mapping and len(mapping.order) == op.rank else list(range(op.rank))
        spaces = ("private", "workgroup") if self._worker is Worker.WORKGROUP else ("private",)
        scratch = _scratch_ops(op, spaces) if self._worker else None
        self._has_own_scratch, scratch = scratch is not None, scratch or []
        made = {result for maker in scratch for result in maker.results}
        used = dict.fromkeys([*op.captured_values(), *(value for maker in scratch for value in maker.operands)])
        self._inputs = [value for value in used if value not in made]
        self._scratch, self._body = Routine(op.body, scratch, ()), Routine(op.body)
        self._inserts = Routine(op.in_parallel, list(op.in_parallel), ())
        self._slice_inserts = [each for each in op.in_parallel if isinstance(each, tensor.ParallelInsertSliceOp)]
        self._meets = any(role.is_meeting for role in nested_roles(op))

    def _ranges(self, operands: Sequence[Any]) -> list[range]:
        lower, upper, steps = (list(map(same, read(operands))) for read in self._bounds)
        if (least := min(steps, default=1)) <= 0:
            raise Trap(f"has the step {least}, but needs a positive one")
        return list(map(range, lower, upper, steps))

    @cached_property
    def _subgroup_size(self) -> int:
        return subgroup_size_of(self._op.enclosing(FunctionLike), [self._op, *nested_ops(self._op)])

    def start(self, frame: Frame, *operands: Any) -> Any:
        """Runs the loop with a worker for each iteration."""
        lanes, count = self._subgroup_size, math.prod(map(_length, self._ranges(operands)))
        size = (
            lanes if self._worker is Worker.LANE else max(count, 1) * (lanes if self._worker is Worker.SUBGROUP else 1)
        )
        if self._meets and size > _MOST_MEETING_THREADS:
            raise Trap(f"needs {size} threads that work together, but may have only {_MOST_MEETING_THREADS}")
        launch = Launch((size if self._meets else min(size, _MOST_FREE_THREADS), 1, 1), lanes)
        with team_of(frame.context, launch, [frame.context.workgroup]):
            return self.run(frame, *operands)

    def run(self, frame: Frame, *operands: Any) -> Any:
        """Runs the loop on the threads that are there."""
        inits = operands[len(operands) - len(self._op.results) :]
        if self._worker is None and not self._meets:
            raise Unbatched
        for init in inits:
            if isinstance(init, Parts):
                raise Diverges(init.labels)
        threads, ranges = running(frame), self._ranges(operands)
        owners = self._owners(threads)
        if self._worker is not None:
            inits = tuple(shared_tensor(init, owners) for init in inits)
        leaders = np.unique(owners, return_index=True)[1]
        outputs = [Views(stacked(init, threads.count)[leaders], owners) for init in inits]
        frame.context.watch.spend(sum(output.rows.size for output in outputs) // ELEMENTS_A_STEP)
        if self._worker in (None, Worker.WORKGROUP):
            self._run_in_turn(frame, ranges, inits, outputs)
        else:
            self._distribute(frame, ranges, inits, outputs)
        return packed(list(map(_contents, outputs)))

    def _owners(self, threads: Threads) -> Array:
        """Numbers the sets of threads that have one result of the loop."""
        if self._worker is Worker.LANE:
            return threads.running_subgroups
        return threads.running_workgroups if self._worker or self._holds_workgroups else threads.positions

    @cached_property
    def _holds_workgroups(self) -> bool:
        return Worker.WORKGROUP in map(worker_of, self._op.walk())

    def _iterate(
        self, frame: Frame, some: Array, point: Sequence[Any], inits: Sequence[Any], outputs: Sequence[Views]
    ) -> bool:
        """Runs an iteration on each running thread, which has the values of one of `some` threads of the frame.

        Says whether several have put their updates of a tensor in one place. IREE means those to be made in place.
        """
        op, inner = self._op, narrowed_frame(frame, self._inputs, some)
        arguments = [*point, *(narrowed(x, some, out.type) for x, out in zip(inits, op.shared_outs, strict=True))]
        self._scratch.run(inner, arguments)
        self._body.run(inner, arguments)
        has_merged = False
        for insert in self._slice_inserts:
            source, dest, *place = insert.operands
            owners = outputs[dest.index - op.rank].picks[some]
            if (sets := _sharers(inner[source], [owners, *(inner[value] for value in place)])) is not None:
                inner[source], has_merged = shared_tensor(inner[source], sets), True
        inner.update(zip(op.shared_outs, (Views(each.rows, each.picks[some]) for each in outputs), strict=True))
        self._inserts.run(inner)
        return has_merged

    def _distribute(
        self, frame: Frame, ranges: Sequence[range], inits: Sequence[Any], outputs: Sequence[Views]
    ) -> None:
        threads, count = running(frame), math.prod(map(_length, ranges))
        launch = threads.team.launch
        workers, stride = {
            Worker.THREAD: (threads.local_ids, launch.threads),
            Worker.SUBGROUP: (threads.subgroup_ids, launch.subgroups),
        }.get(self._worker or Worker.LANE, (threads.lanes, launch.subgroup_size))
        self._meet(threads)
        for first in frame.context.watch.paced(range(0, count, stride)):
            if (some := np.flatnonzero(workers < min(count - first, stride))).size:
                point, rest = [0] * len(ranges), first + workers[some]
                for loop in reversed(self._order):
                    rest, position = np.divmod(rest, min(_length(ranges[loop]), np.iinfo(np.int64).max))
                    point[loop] = varying_index(ranges[loop].start + position * ranges[loop].step)
                with run_by(frame.context, threads if len(some) == threads.count else threads.take(some)):
                    if self._iterate(frame, some, point, inits, outputs):
                        inits = list(map(_contents, outputs))
        self._meet(threads)

    def _meet(self, threads: Threads) -> None:
        """The loop begins and ends for all its workers at once, so IREE puts barriers there when it distributes it."""
        if threads.team.hazards and self._worker:
            threads.team.hazards.meet(threads.ids, only_subgroups=self._worker is Worker.LANE)

    @cached_property
    def _thread_bytes(self) -> float:
        return bytes_of_a_thread([self._op, *nested_ops(self._op)]) if self._has_own_scratch else math.inf

    def _run_in_turn(
        self, frame: Frame, ranges: Sequence[range], inits: Sequence[Any], outputs: Sequence[Views]
    ) -> None:
        context, threads = frame.context, running(frame)
        if self._worker is None or not threads.is_whole or len(threads.team.workgroups) > 1:
            for point in context.watch.parallel(ranges, list):
                self._meet(threads)
                self._iterate(frame, threads.positions, point, inits, outputs)
            return
        launch = replace(threads.team.launch, thread_bytes=self._thread_bytes)
        buffers = [value for value in self._inputs if _is_global(frame, value)]
        shared = partial(self._shared_arrays, frame, [each.rows for each in outputs], buffers)
        for batch in batches(context, launch, ranges, shared):
            with team_of(context, launch, [threads.team.workgroups[0]] * len(batch)) as team:
                if team.team.hazards:
                    team.team.hazards.workgroups = batch
                positions = np.array(batch, np.int64).reshape(len(batch), len(ranges))[team.workgroups]
                self._iterate(frame, team.local_ids, list(map(varying_index, positions.T)), inits, outputs)


def _contents(output: Views) -> Any:
    return np.array(output.rows[0]) if len(output.rows) == 1 else Stacked(output.rows[output.picks])


def _sharers(source: Any, places: Sequence[Any]) -> Array | None:
    """Numbers the sets of threads that put their updates of one tensor in one place, if there are such."""
    if not isinstance(source, Stacked) or source.origin is None:
        return None
    columns = [array for array in map(bare, places) if np.ndim(array)]
    _, leaders, sets = np.unique(columns, axis=1, return_index=True, return_inverse=True)
    if len(leaders) == len(source.array):
        return None
    before = bits_of(bare(source.origin))
    is_one = not isinstance(source.origin, Stacked) or (before == before[leaders[sets.reshape(-1)]]).all()
    return sets.reshape(-1) if is_one else None


def _is_global(frame: Frame, value: Value) -> bool:
    is_local = address_space(value.type) in ("workgroup", "private")
    return is_memory(value.type) and not is_local and isinstance(frame[value], np.ndarray)


def _length(span: range) -> int:
    """`len` fails beyond 63 bits."""
    return max(0, -((span.start - span.stop) // span.step))
