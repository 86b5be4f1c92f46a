"""Runs one op for all running threads: by its threaded meaning if it has one, and otherwise by its ordinary one."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.func import CallLike
from tensorc.interpreter.checked_buffers import checked_base, may_end_early
from tensorc.interpreter.kernels import explored, kernel_of
from tensorc.interpreter.machine import Context, Frame, Step
from tensorc.interpreter.registry import (
    Kernel,
    Role,
    SubgroupMeaning,
    Trap,
    meaning_of,
    packed,
    role_of,
    subgroup_meaning_of,
    threaded_meaning_of,
)
from tensorc.interpreter.threads.team import Threads
from tensorc.interpreter.threads.values import (
    Diverges,
    Parts,
    Stacked,
    Unbatched,
    Varying,
    Views,
    bare,
    classes,
    copied,
    is_memory,
    joined,
    narrowed,
    origin_of,
    same,
    value_at,
)
from tensorc.interpreter.watch import ELEMENTS_A_STEP
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, TensorType, VectorType, is_scalar

_STEPS_A_THREADED_OP = 2
_STEPS_A_SET = 6
"""To narrow an op's operands to some threads, and join its results."""


def running(frame: Frame) -> Threads:
    threads = frame.context.threads
    if threads is None:
        raise Trap("needs the threads of a GPU, but is reached outside any kernel")
    return threads


@contextmanager
def run_by(context: Context, threads: Threads, is_lockstep: bool = True) -> Iterator[None]:
    """Outside lockstep, blocks run as without threads: for one thread, or once for threads that all do the same."""
    outer = context.threads, context.lockstep
    context.threads, context.lockstep = threads, in_lockstep if is_lockstep else None
    try:
        yield
    finally:
        context.threads, context.lockstep = outer


def narrowed_frame(frame: Frame, values: Sequence[Value], threads: Array) -> Frame:
    inner = Frame(frame.context)
    inner.update((value, narrowed(frame[value], threads, value.type)) for value in values)
    frame.context.watch.spend(_STEPS_A_SET + len(values))
    return inner


def nested_ops(op: Op) -> Iterator[Op]:
    """Those that an op holds or calls."""
    pending, seen = [op], set()
    while pending:
        for inner in pending.pop().walk():
            if inner is not op:
                yield inner
            if isinstance(inner, CallLike) and (callee := inner.function) not in seen:
                seen.add(callee)
                pending.append(callee)


def nested_roles(op: Op) -> set[Role]:
    return set(filter(None, map(role_of, nested_ops(op)))) if op.regions or isinstance(op, CallLike) else set()


def in_lockstep(op: Op, plain: Step) -> Step:
    """`plain` runs the op without threads."""
    return _LockstepOp(op, plain).run


class _LockstepOp:
    def __init__(self, op: Op, plain: Step) -> None:
        self._op, self._plain, self._role = op, plain, role_of(op)
        self._inputs = op.used_values() if op.regions else op.operands
        self._has_memory = any(is_memory(value.type) for value in self._inputs)
        roles = nested_roles(op)
        gives_buffer = Role.ALLOCATION in {self._role, *roles} and any(map(is_memory, op.result_types))
        self._is_each = gives_buffer or bool({self._role, *roles} & {Role.OWN, Role.ATOMIC})
        """Whether equal operands don't make the threads do the same."""
        self._is_by_workgroup = Role.WORKGROUP in roles
        if self._role is None and any(role.is_meeting for role in roles):
            self._role = Role.CONTROL
        self._is_plain_if_uniform = self._role in (None, Role.DATA) and not op.regions

    def run(self, frame: Frame) -> None:
        hazards = running(frame).team.hazards if self._has_memory else None
        if self._is_plain_if_uniform and hazards is None:
            for value in self._inputs:
                if isinstance(frame[value], Varying):
                    break
            else:
                return self._plain(frame)
        try:
            self._run_together(frame)
        except Diverges as divergence:
            self._run_apart(frame, classes(divergence.keys), self.run)
        except Unbatched:
            self._run_plainly(frame)
        return None

    def _run_together(self, frame: Frame) -> None:
        op, threads, given = self._op, running(frame), [frame[value] for value in self._inputs]
        if self._role not in (Role.CONTROL, Role.BARRIER):
            for each in given:
                if isinstance(each, Parts):
                    raise Diverges(each.labels)
            if threads.team.hazards and (self._has_memory or Views in map(type, given)):
                threads.team.hazards.enter(op, self._inputs, given)
        if (kernel := self._kernel) is None:
            raise Unbatched
        frame.context.watch.spend(_STEPS_A_THREADED_OP + threads.count * self._elements // ELEMENTS_A_STEP)
        outcome = kernel(frame, *given[: len(op.operands)])
        if len(op.results) == 1:
            frame[op.results[0]] = outcome
        elif op.results:
            frame.update(zip(op.results, outcome, strict=True))

    @cached_property
    def _elements(self) -> int:
        """What the op works on in each thread. The kernels for tensors count their own."""
        vectors = (value.type for value in self._op.results or self._op.operands if isinstance(value.type, VectorType))
        return max((abs(math.prod(type.shape)) for type in vectors), default=1)

    @cached_property
    def _kernel(self) -> Kernel | None:
        op = self._op
        if subgroup := subgroup_meaning_of(op):
            return _subgroup_kernel(op, subgroup)
        if (base := checked_base(op)) and may_end_early(base):
            return None
        if threaded := threaded_meaning_of(op):
            return threaded.prepare(op)
        if self._role is Role.CONTROL:
            return steered(op, [at for at, value in enumerate(op.operands) if is_scalar(value.type)])
        return elementwise(op) if _is_elementwise(op) else None

    def _run_apart(self, frame: Frame, sets: Sequence[Array], step: Step) -> None:
        op, threads, pieces = self._op, running(frame), []
        for some in sets:
            inner = narrowed_frame(frame, self._inputs, some)
            for value in op.operands:
                # The op may update a tensor in place, which the next threads need as it was.
                if (
                    isinstance(value.type, TensorType)
                    and not isinstance(inner[value], Varying)
                    and self._updates(value)
                ):
                    inner[value] = copied(inner[value])
            with run_by(frame.context, threads.take(some)):
                step(inner)
            pieces.append((some, inner))
        for result in op.results:
            frame[result] = joined([(some, inner[result]) for some, inner in pieces], threads.count, result.type)
            keep_origin(frame, op, result)

    def _updates(self, tensor: Value) -> bool:
        return any(result.type is tensor.type for result in self._op.results)

    def _run_plainly(self, frame: Frame) -> None:
        threads, given = running(frame), [frame[value] for value in self._inputs]
        columns = None if self._is_each else _key_columns(self._inputs, given)
        if columns is None:
            self._run_apart(frame, list(threads.positions[:, None]), self._run_first)
        elif columns or (self._is_by_workgroup and threads.running_workgroups[-1]):
            keys = np.unique([*columns, threads.workgroups * self._is_by_workgroup], axis=1, return_inverse=True)[1]
            self._run_apart(frame, classes(keys.reshape(-1)), self._run_first)
        else:
            self._run_once(frame)

    def _run_first(self, frame: Frame) -> None:
        """The threads agree on all values, though those may not be held as uniform ones."""
        frame.update((value, value_at(frame[value], 0, value.type)) for value in self._inputs)
        self._run_once(frame)

    def _run_once(self, frame: Frame) -> None:
        context, threads = frame.context, running(frame)
        hazards, workgroup = threads.team.hazards, context.workgroup
        context.workgroup = threads.team.workgroups[threads.workgroups[0]].tolist()
        if hazards and self._has_memory:
            hazards.enter(self._op, self._inputs, [frame[value] for value in self._inputs])
            hazards.running = None if self._role is Role.ATOMIC else threads.ids
        try:
            with run_by(context, threads, is_lockstep=False):
                self._plain(frame)
        finally:
            context.workgroup = workgroup
            if hazards:
                hazards.running = None


def _key_columns(values: Sequence[Value], given: Sequence[Any]) -> list[Array] | None:
    """Numbers that tell the threads' values apart, where those differ only in indices and views."""
    columns = []
    for value, each in zip(values, given, strict=True):
        if isinstance(each, Views) or (isinstance(each, Stacked) and value.type is INDEX):
            columns.append(each.picks if isinstance(each, Views) else each.array)
        elif isinstance(each, Varying):
            return None
    return columns


def keep_origin(frame: Frame, op: Op, result: Value) -> None:
    """Notes the tensor that a result is an update of, which is lost where threads make their updates apart."""
    tensor = frame[result]
    if not (isinstance(tensor, Stacked) and isinstance(result.type, TensorType)) or tensor.origin is not None:
        return
    updated = _updated_tensor(op, result)
    before = updated and origin_of(frame.get(updated))
    if (
        isinstance(before, (np.ndarray, Stacked))
        and np.shape(bare(before))[-result.type.rank :] == tensor.array.shape[1:]
    ):
        tensor.origin = before


def _updated_tensor(op: Op, result: Value) -> Value | None:
    if (tied := op.tied_operand(result)) is not None:
        return op.operands[tied]
    for block in (block for region in op.regions for block in region.blocks[:1]):
        yielded = block.terminator.operands
        value = yielded[result.index] if len(yielded) == len(op.results) else None
        while value is not None and value.is_defined_inside(op):
            value = _updated_tensor(value.defining_op, value) if value.defining_op else None
        if value is not None:
            return value
    return None


def _is_elementwise(op: Op) -> bool:
    meaning, values = meaning_of(op), (*op.operands, *op.results)
    if not meaning.takes_lanes or meaning.takes_frame or op.regions:
        return False
    if isinstance(op, ElementwiseOp):
        return len({value.type.shape for value in values}) == 1 and all(value.type.is_static for value in values)
    return all(is_scalar(value.type) for value in values)


def elementwise(op: Op) -> Kernel:
    """For an op whose kernel takes arrays of any shapes that broadcast together."""
    kernel, ranks = kernel_of(op), [value.type.rank for value in op.results]

    def held(result: Any, rank: int) -> Any:
        return Stacked(result) if getattr(result, "ndim", 0) > rank else result

    def run(frame: Frame, *operands: Any) -> Any:
        outcome = kernel(*map(bare, operands))
        return held(outcome, ranks[0]) if len(ranks) == 1 else list(map(held, outcome or (), ranks))

    return run


def steered(op: Op, steering: Sequence[int]) -> Kernel:
    """For an op that only passes values to and from its blocks. Threads part ways by the `steering` operands."""
    kernel, takes_frame = kernel_of(op), meaning_of(op).takes_frame

    def run(frame: Frame, *operands: Any) -> Any:
        given = list(operands)
        for position in steering:
            given[position] = same(given[position], op.operands[position].type)
        return kernel(frame, *given) if takes_frame else kernel(*given)

    return run


def _subgroup_kernel(op: Op, meaning: SubgroupMeaning) -> Kernel:
    kernel = explored(op, meaning.prepare(op), takes_frame=False)
    size, are_memory = meaning.size(op), [is_memory(x.type) for x in op.operands]

    def run(frame: Frame, *operands: Any) -> Any:
        threads = running(frame)
        if size not in (None, lanes := threads.team.launch.subgroup_size):
            raise Trap(f"is for subgroups of {size} lanes, but runs on subgroups of {lanes}")
        given = [x if is_one else threads.by_lane(x) for x, is_one in zip(operands, are_memory, strict=True)]
        outcome = _on_memory(threads, kernel, given) if any(are_memory) else kernel(*given)
        return packed([threads.from_lanes(np.asarray(x)) for x in _listed(outcome, len(op.results))])

    return run


def _listed(outcome: Any, count: int) -> Sequence[Any]:
    return [outcome] if count == 1 else outcome if count else ()


def _on_memory(threads: Threads, kernel: Callable[..., Any], operands: Sequence[Any]) -> Any:
    hazards, has_views = threads.team.hazards, any(isinstance(each, Views) for each in operands)
    if not threads.active_lanes.all():
        raise Trap("is run by only some lanes of a subgroup")
    if (hazards or has_views) and len(threads.active_lanes) > 1:
        raise Diverges(threads.subgroups)
    for views in (each for each in operands if isinstance(each, Views)):
        if views.distances.any():
            raise Trap("gets a memref that differs among the lanes of a subgroup")
    if hazards:
        hazards.running, hazards.is_by_lane = threads.ids, True
    try:
        return kernel(*(each.at(0) if isinstance(each, Views) else each for each in operands))
    finally:
        if hazards:
            hazards.running, hazards.is_by_lane = None, False
