"""Loops, conditionals and calls. Threads that leave a loop or take another branch go on apart, and join after it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.dialects import memref, scf, vector
from tensorc.dialects.affine_loops import AffineForOp, AffineIfOp
from tensorc.dialects.func import CallLike
from tensorc.dialects.gpu.kernels import PrintfOp
from tensorc.dialects.scf_regions import ExecuteRegionOp
from tensorc.interpreter.elements import signed_reader, wrapper
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.ownership import taker
from tensorc.interpreter.registry import Kernel, Role, interprets_threads, packed
from tensorc.interpreter.threads.lockstep import narrowed_frame, run_by, running, steered
from tensorc.interpreter.threads.values import (
    Stacked,
    Unbatched,
    bare,
    copied,
    joined,
    narrowed,
    origin_of,
    settled,
    stacked,
)
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, TensorType


@interprets_threads(scf.IfOp, scf.IndexSwitchOp, AffineIfOp, ExecuteRegionOp, memref.AllocaScopeOp, role=Role.CONTROL)
def _choice(op: Op) -> Kernel:
    return steered(op, range(len(op.operands)))


@interprets_threads(scf.UnsignedForOp, role=Role.CONTROL)
def _unsigned_for(op: scf.UnsignedForOp) -> Kernel:
    return steered(op, range(3))


@interprets_threads(AffineForOp, role=Role.CONTROL)
def _affine_for(op: AffineForOp) -> Kernel:
    return steered(op, range(len(op.operands) - len(op.inits)))


@interprets_threads(PrintfOp, vector.PrintOp, role=Role.OWN)
def _by_each(op: Op) -> None:
    return None


@interprets_threads(CallLike, role=Role.CONTROL)
def _call(op: CallLike) -> Kernel | None:
    return None if op.function.is_declaration else steered(op, ())


class _Loop:
    """The threads that are still in one run of a loop, and the results of those that have left it."""

    def __init__(self, frame: Frame, inputs: Sequence[Value], results: Sequence[Value]) -> None:
        self.frame, self.threads, self._inputs, self._results = frame, running(frame), inputs, results
        self._count, self._positions = self.threads.count, self.threads.positions
        self._left: list[tuple[Array, list[Any]]] = []

    def keep(self, stays: Array, values: Sequence[Any]) -> list[Any] | None:
        """Lets the other threads leave with their values. Gives the values of these, or None if there are none."""
        if stays.all():
            return list(values)
        if not stays.any():
            self._left.append((self._positions, list(values)))
            return None
        leaving, staying = np.flatnonzero(~stays), np.flatnonzero(stays)
        pairs = list(zip(values, (result.type for result in self._results), strict=True))
        # Those that stay may update a tensor in place.
        taken = [narrowed(copied(x) if isinstance(t, TensorType) else x, leaving, t) for x, t in pairs]
        self._left.append((self._positions[leaving], taken))
        self.frame, self.threads = narrowed_frame(self.frame, self._inputs, staying), self.threads.take(staying)
        self._positions = self._positions[staying]
        return [narrowed(value, staying, type) for value, type in pairs]

    def run(self, block: Routine, arguments: Sequence[Any]) -> list[Any]:
        with run_by(self.frame.context, self.threads):
            return block.run(self.frame, arguments)

    def results(self) -> list[Any]:
        return [
            joined([(threads, values[result.index]) for threads, values in self._left], self._count, result.type)
            for result in self._results
        ]


@interprets_threads(scf.ForOp, role=Role.CONTROL)
def _for(op: scf.ForOp) -> Kernel:
    type, together, body, inputs = op.lower.type, steered(op, ()), Routine(op.body), op.captured_values()
    signed, wrap = signed_reader(type), wrapper(type)
    take_yielded = [taker(op.body.terminator, value) for value in op.body.terminator.operands]

    def run(frame: Frame, *operands: Any) -> Any:
        bounds, inits = [settled(bound, type) for bound in operands[:3]], operands[3:]
        if not any(isinstance(bound, Stacked) for bound in bounds):
            return together(frame, *bounds, *inits)
        loop = _Loop(frame, inputs, op.results)
        position, upper, step = (signed(stacked(bound, loop.threads.count)).astype(np.int64) for bound in bounds)
        if step.min() <= 0:
            raise Unbatched
        stays = position < upper
        carried = [copied(x) if isinstance(r.type, TensorType) else x for x, r in zip(inits, op.results, strict=True)]
        while (kept := loop.keep(stays, carried)) is not None:
            position, upper, step = position[stays], upper[stays], step[stays]
            yielded = loop.run(body, [settled(Stacked(wrap(position)), type), *kept])
            carried = [take(value) for take, value in zip(take_yielded, yielded, strict=True)]
            following = position + step
            position, stays = following, (following > position) & (following < upper)
        return packed(list(map(_with_origin, loop.results(), inits, op.results)))

    return run


def _with_origin(value: Any, init: Any, result: Value) -> Any:
    if isinstance(value, Stacked) and isinstance(result.type, TensorType) and isinstance(init, (np.ndarray, Stacked)):
        is_alike = bare(init).shape[isinstance(init, Stacked) :] == value.array.shape[1:]
        return Stacked(value.array, origin_of(init) if is_alike else None)
    return value


@interprets_threads(scf.WhileOp, role=Role.CONTROL)
def _while(op: scf.WhileOp) -> Kernel:
    before, after, inputs = Routine(op.before), Routine(op.after), op.captured_values()

    def run(frame: Frame, *inits: Any) -> Any:
        loop, carried = _Loop(frame, inputs, op.results), list(inits)
        while True:
            condition, *passed = loop.run(before, carried)
            if (kept := loop.keep(np.asarray(bare(settled(condition, I1))), passed)) is None:
                return packed(loop.results())
            carried = loop.run(after, kept)

    return run
