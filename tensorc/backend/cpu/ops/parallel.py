"""`scf.forall`: its body becomes a task, which the thread pool runs on ranges of iterations."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.ops.affine import ceil_divide
from tensorc.backend.cpu.values import Translated, View
from tensorc.backend.linking import symbol_beside
from tensorc.backend.llvm.operands import INT64, POINTER, VOID, Operand, index, quoted, structure, zero
from tensorc.dialects import memref, scf
from tensorc.dialects.func import CallLike
from tensorc.ir.operation import Value

_ESTIMATE_KEY = "tensorc.task_nanoseconds"
_UNKNOWN_NANOSECONDS = 1_000_000
"""Without an estimate, an iteration is taken to be worth a thread."""
_LARGEST_STEP = 1 << 32
"""An estimate times this doesn't overflow."""


class _Space(NamedTuple):
    lower: list[Operand]
    steps: list[Operand]
    counts: list[Operand]


@translates(scf.ForallOp)
def _forall(frame: Frame, op: scf.ForallOp) -> None:
    b, lower, steps = frame.b, frame.operands(op.lower), frame.operands(op.steps)
    spans = list(map(b.subtract, frame.operands(op.upper), lower))
    counts = [b.extremum("smax", ceil_divide(b, span, step), 0) for span, step in zip(spans, steps, strict=True)]
    space, trips = _Space(lower, steps, counts), b.product(counts)
    if frame.is_task or trips.number in (0, 1):
        b.loop_nest(counts, lambda point: _iteration(frame, op, space, point))
        return
    shelves = {buffer: b.stack_slot(POINTER) for buffer in _scratch_of(op)}
    for shelf in shelves.values():
        b.store(zero(POINTER), shelf)
    task, captured = _outline(frame, op, space, shelves)
    type = structure(value.type for value in captured)
    closure = b.stack_slot(type)
    for position, value in enumerate(captured):
        b.store(value, b.field(closure, type, position), alignment=1)
    estimate = op.attributes.get(_ESTIMATE_KEY, _UNKNOWN_NANOSECONDS)
    if not isinstance(estimate, int):
        raise op.error(f"has {_ESTIMATE_KEY} = {estimate}, but needs an i64")
    nanoseconds = index(min(max(estimate, 1), _UNKNOWN_NANOSECONDS))
    for span, step in zip(spans, steps, strict=True) if _ESTIMATE_KEY in op.attributes else ():
        # The estimate is for a whole tile, and a dynamic extent may fill only a part of one.
        if span.number is None and isinstance(step.number, int) and step.number > 1:
            filled = b.multiply(nanoseconds, b.clamp(span, 1, min(step.number, _LARGEST_STEP)))
            nanoseconds = ceil_divide(b, filled, index(min(step.number, _LARGEST_STEP)))
    frame.propagate(b.call_external("tensorc_parallel_for", INT64, frame.call, task, closure, trips, nanoseconds))
    for shelf in shelves.values():
        b.call_external("tensorc_clear_shelf", VOID, frame.call, shelf)


def _scratch_of(op: scf.ForallOp) -> list[Value]:
    """The buffers that are freed where they are allocated. There are none if some buffer might be freed twice."""
    frees = [(free, free.buffer.defined_by(memref.AllocOp)) for free in op.find(memref.DeallocOp)]
    buffers = [alloc.output for free, alloc in frees if alloc and alloc.parent is free.parent]
    return [] if len(set(buffers)) < len(frees) or any(op.find(CallLike)) else buffers


def _iteration(frame: Frame, op: scf.ForallOp, space: _Space, point: Sequence[Operand]) -> None:
    for induction, position, lower, step in zip(op.inductions, point, space.lower, space.steps, strict=True):
        frame.values[induction] = frame.b.add(frame.b.multiply(position, step), lower)
    frame.translate(op.body)


def _outline(
    frame: Frame, op: scf.ForallOp, space: _Space, shelves: Mapping[Value, Operand]
) -> tuple[Operand, list[Operand]]:
    """Defines `status task(closure, first, end)`. Gives it, and what the closure must hold."""
    task = Frame(frame.unit, symbol_beside(frame.name, f"task{len(frame.unit.listing.definitions)}"), is_task=True)
    b, inside = task.b, dict[Operand, Operand]()

    def capture(value: Operand) -> Operand:
        if value.is_constant:
            return value
        if value not in inside:
            inside[value] = b.fresh(value.type)
        return inside[value]

    task.call, task.stack_used = capture(frame.call), capture(frame.stack_used)
    task.values = {value: _mapped(frame.values[value], capture) for value in op.captured_values()}
    task.shelves = {buffer: capture(shelf) for buffer, shelf in shelves.items()}
    space = _Space(*([capture(value) for value in values] for values in space))
    closure, first, end = Operand(POINTER, "%closure"), Operand(INT64, "%first"), Operand(INT64, "%end")
    type = structure(value.type for value in inside)
    for position, value in enumerate(inside.values()):
        b.load_as(value, b.field(closure, type, position), alignment=1)

    def trip(number: Operand, carried: list[Operand]) -> list[Operand]:
        point = []
        for count in reversed(space.counts[1:]):
            point.append(b.binary("urem", number, count))
            number = b.binary("udiv", number, count)
        _iteration(task, op, space, [number, *reversed(point)])
        return carried

    b.loop(first, end, index(1), trip)
    b.jump(task.exit, [index(0)])
    b.leave(task.enter_exit())
    task.define(INT64, [closure, first, end])
    return Operand(POINTER, f"@{quoted(task.name)}"), list(inside)


def _mapped(value: Translated, change: Callable[[Operand], Operand]) -> Translated:
    if isinstance(value, View):
        return View(value.element, change(value.pointer), [*map(change, value.sizes)], [*map(change, value.strides)])
    return Vector(value.layout, [*map(change, value.segments)]) if isinstance(value, Vector) else change(value)
