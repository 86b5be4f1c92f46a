"""Structured loops and conditionals, on single values and on lanes."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import memref, scf, tensor
from tensorc.dialects.accumulators import Choice
from tensorc.dialects.gpu.attributes import Worker, mapping_of
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.dialects.iree.executable import STREAM_BINDING
from tensorc.dialects.linalg_ext import MapStoreOp, ScatterOp
from tensorc.dialects.scf_parallel import ParallelOp
from tensorc.interpreter.choices import choice_kernel
from tensorc.interpreter.elements import signed_reader, unchanged, unsigned_reader, wrapper
from tensorc.interpreter.indexing import assign, size_reader, slicer, store
from tensorc.interpreter.kernels import explored, kernel_of
from tensorc.interpreter.lanes import Branch, has_lanes
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ownership import taker
from tensorc.interpreter.reductions import Fold
from tensorc.interpreter.registry import Kernel, Role, RunError, Trap, interprets, interprets_threads, packed
from tensorc.interpreter.threads.foralls import Forall, starts_threads
from tensorc.interpreter.threads.values import bits_of
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, MemRefType

_MEMORY_TYPES = (MemRefType, DispatchTensorType)


def _check_step(step: Any) -> None:
    least = step.min() if has_lanes(step) else step
    if least <= 0:
        raise Trap(f"has the step {least}, but needs a positive one")


@interprets(scf.ForOp, frame=True, lanes=True)
def _for(op: scf.ForOp) -> Kernel:
    body, signed, wrap = Branch(op.body), signed_reader(op.lower.type), wrapper(op.lower.type)
    counter = unchanged if op.lower.type is INDEX else wrap
    take_inits = [taker(op, value) for value in op.inits]
    take_yielded = [taker(op.body.terminator, value) for value in op.body.terminator.operands]
    copies_yielded = any(take is not unchanged for take in take_yielded)

    def run(frame: Frame, lower: Any, upper: Any, step: Any, *inits: Any) -> Any:
        lower, upper, step = signed(lower), signed(upper), signed(step)
        _check_step(step)
        carried = [take(init) for take, init in zip(take_inits, inits, strict=True)]
        if has_lanes(lower) or has_lanes(upper) or has_lanes(step):
            position, active = lower, np.asarray(lower < upper)
            while active.any():
                carried = body.run_where(frame, active, [wrap(position), *carried], carried)
                following = position + step
                position, active = following, active & (following > position) & (following < upper)
            return packed(carried)
        for position in frame.context.watch.paced(range(lower, upper, step)):
            carried = body.run(frame, [counter(position), *carried])
            if copies_yielded:
                carried = [take(value) for take, value in zip(take_yielded, carried, strict=True)]
        return packed(carried)

    return run


@interprets(scf.UnsignedForOp, frame=True)
def _unsigned_for(op: scf.UnsignedForOp) -> Kernel:
    body, unsigned, wrap = Routine(op.body), unsigned_reader(op.lower.type), wrapper(op.lower.type)

    def run(frame: Frame, *operands: Any) -> Any:
        (lower, upper, step), carried = (int(unsigned(bound)) for bound in operands[:3]), list(operands[3:])
        _check_step(step)
        for position in frame.context.watch.paced(range(lower, upper, step)):
            carried = body.run(frame, [wrap(position), *carried])
        return packed(carried)

    return run


@interprets(scf.WhileOp, frame=True, lanes=True)
def _while(op: scf.WhileOp) -> Kernel:
    before, after = Branch(op.before), Branch(op.after)
    decide = explored(op.before.terminator, unchanged, takes_frame=False)

    def run(frame: Frame, *inits: Any) -> Any:
        carried = list(inits)
        while True:
            condition, *passed = before.run(frame, carried)
            if has_lanes(decide(condition)) or not condition:
                break
            carried = after.run(frame, passed)
        while np.any(decide(condition)):
            carried = after.run_where(frame, condition, passed, carried)
            condition, *passed = before.run_where(frame, condition, carried, [condition, *passed])
        return packed(passed)

    return run


@interprets(scf.IfOp, scf.IndexSwitchOp, frame=True, lanes=True)
def _choice(op: Choice) -> Kernel:
    return choice_kernel(op, Branch)


def captured_buffers(op: Op) -> list[Value]:
    captured = op.captured_values()
    return [value for value in captured if isinstance(value.type, _MEMORY_TYPES) or value.type is STREAM_BINDING]


def _is_allocated(buffer: Value) -> bool:
    while isinstance(op := buffer.defining_op, memref.ViewLike):
        buffer = op.operands[0]
    return isinstance(op, memref.AllocLike)


def shared_arrays(frame: Frame, results: list[Array], buffers: list[Value]) -> list[Array]:
    variables = [value for value in frame.context.memory.globals.values() if isinstance(value, np.ndarray)]
    return [*results, *(frame[value] for value in buffers), *frame.context.bindings.values(), *variables]


@interprets(scf.ForallOp, frame=True)
def _forall(op: scf.ForallOp) -> Kernel:
    """Every iteration reads the inits as they were, so none can see another's writes."""
    if starts_threads(op):
        return Forall(op, shared_arrays).start
    body, bounds = Routine(op.body), [size_reader(op, sizes) for sizes in (op.lower, op.upper, op.steps)]
    inserts = [
        (insert, slicer(insert), insert.dest.index - op.rank)
        for insert in op.in_parallel
        if isinstance(insert, tensor.ParallelInsertSliceOp)
    ]
    # IREE tiles a scatter into iterations that each insert all of its result, of which only their updates count.
    scatters = any(isinstance(inner, (MapStoreOp, ScatterOp)) for inner in op.walk())
    writes = [(write, kernel_of(write)) for write in op.in_parallel if isinstance(write, scf.ParallelWriteLike)]
    buffers = captured_buffers(op)
    if (mapping := mapping_of(op.mapping)) and mapping.worker is Worker.WORKGROUP:
        # IREE hoists allocations to the function's start, which every workgroup runs for itself.
        buffers = [value for value in buffers if not _is_allocated(value)]

    def run(frame: Frame, *operands: Any) -> Any:
        lower, upper, steps = (read(operands) for read in bounds)
        for step in steps:
            _check_step(step)
        inits = operands[len(operands) - len(op.results) :]
        results = [np.array(init) for init in inits]
        shared = partial(shared_arrays, frame, results, buffers)
        for point in frame.context.watch.parallel(list(map(range, lower, upper, steps)), shared):
            body.run(frame, [*point, *inits])
            for insert, view, output in inserts:
                values = [frame[value] for value in insert.operands]
                try:
                    place = view(results[output], values)
                    if scatters and place.shape == values[0].shape:
                        changed = bits_of(values[0]) != bits_of(view(inits[output], values))
                        store(place, changed, values[0][changed])
                    else:
                        assign(place, values[0])
                except Trap as trap:
                    raise RunError(insert, insert.error(str(trap))) from None
            for write, kernel in writes:
                dest = results[write.dest.index - op.rank]
                try:
                    kernel(*(dest if value is write.dest else frame[value] for value in write.operands))
                except Trap as trap:
                    raise RunError(write, write.error(str(trap))) from None
        return packed(results)

    return run


@interprets_threads(scf.ForallOp, role=Role.CONTROL)
def _forall_of_threads(op: scf.ForallOp) -> Kernel:
    return Forall(op, shared_arrays).run


@interprets(ParallelOp, frame=True)
def _parallel(op: ParallelOp) -> Kernel:
    body, folds, buffers = Routine(op.body), list(map(Fold, op.reduce.blocks)), captured_buffers(op)
    bounds = [size_reader(op, values) for values in (op.lower, op.upper, op.steps)]

    def run(frame: Frame, *operands: Any) -> Any:
        lower, upper, steps = (read(operands) for read in bounds)
        for step in steps:
            _check_step(step)
        terms, shared = {}, partial(shared_arrays, frame, [], buffers)
        for point in frame.context.watch.parallel(list(map(range, lower, upper, steps)), shared):
            if given := body.run(frame, point):
                terms[point] = given
        rows, inits = [terms[point] for point in sorted(terms)], operands[3 * len(steps) :]
        return packed([fold.run(frame, inits[at], [row[at] for row in rows]) for at, fold in enumerate(folds)])

    return run
