"""Runs a scalar body for many points at once.

Each scalar is then an array with one lane for each point, or anything that broadcasts to that. Where lanes take
different branches, each branch runs on just the lanes that take it, so that no other lane can fail there.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tensorc.convention.dtypes import Array, memory_dtype
from tensorc.interpreter.elements import zeros
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.registry import meaning_of
from tensorc.ir.operation import Block, Value
from tensorc.ir.types import is_scalar

MOST_LANES = 1 << 18
"""Bounds the temporary arrays of a body."""

Box = tuple[range, ...]
"""Some of the points of a loop nest: a range of each loop."""


def has_lanes(scalar: Any) -> bool:
    return isinstance(scalar, np.ndarray) and scalar.ndim > 0


def takes_lanes(block: Block) -> bool:
    """Whether every op of the block, at any depth, can run on lanes."""
    return all(
        op.is_terminator or (meaning_of(op).takes_lanes and all(is_scalar(value.type) for value in op.results))
        for outer in block
        for op in outer.walk()
    )


def boxes(sizes: Sequence[int], steps: Sequence[int]) -> Iterator[Box]:
    """Covers a loop nest, in row-major order."""
    cuts = (
        [range(start, min(start + step, size)) for start in range(0, size, step)]
        for size, step in zip(sizes, steps, strict=True)
    )
    return itertools.product(*cuts)


def bounded_steps(sizes: Sequence[int], groups: Sequence[Sequence[int]], limit: int = MOST_LANES) -> list[int]:
    """Sizes for boxes, cut from the outside in, so that each group of loops spans at most `limit` points."""
    steps = [max(size, 1) for size in sizes]
    for group in groups:
        room = limit
        for loop in sorted(group, reverse=True):
            steps[loop] = min(steps[loop], room)
            room //= steps[loop]
    return steps


def positions_in(box: Box) -> list[Any]:
    """The position in each loop, as lanes."""
    return [
        span.start if len(span) == 1 else np.arange(span.start, span.stop).reshape(-1, *[1] * (len(box) - loop - 1))
        for loop, span in enumerate(box)
    ]


class ScalarBody:
    """A block from scalars to scalars, applied to whole arrays. `routine` runs it in another way than as written."""

    def __init__(self, block: Block, routine: Branch | None = None) -> None:
        self._routine = routine or Branch(block)
        self._takes_lanes = takes_lanes(block)

    def map(self, frame: Frame, arguments: Sequence[Any]) -> list[Any]:
        """What the block yields at each point. The arguments broadcast together, and each result to their shape."""
        if self._takes_lanes:
            return self._routine.run(frame, arguments)
        arrays = np.broadcast_arrays(*arguments)
        shape = arrays[0].shape if arrays else ()
        results = [zeros(shape, type) for type in self._routine.types]
        for point in np.ndindex(shape):
            yielded = self._routine.run(frame, [array[point] for array in arrays])
            for result, value in zip(results, yielded, strict=True):
                result[point] = value
        return results


class Branch(Routine):
    """A block of an scf op, which may have to run on only some lanes."""

    __slots__ = ("_block", "_captured", "types")

    def __init__(self, block: Block) -> None:
        super().__init__(block)
        self._block = block
        self.types = [value.type for value in self._yielded]
        self._captured: list[Value] | None = None

    def run_where(self, frame: Frame, active: Array, arguments: Sequence[Any], others: Sequence[Any]) -> list[Any]:
        """Gives what the block yields in the active lanes, and `others` in the rest."""
        if not active.any():
            return list(others)
        if self._captured is None:
            assert self._block.parent_op is not None
            self._captured = self._block.parent_op.captured_values()
        scalars = [value for value in self._captured if is_scalar(value.type)]
        inputs = (active, *arguments, *others, *frame.positions, *(frame[value] for value in scalars))
        active = np.broadcast_to(active, np.broadcast_shapes(*map(np.shape, inputs)))

        def narrowed(scalar: Any) -> Any:
            return np.broadcast_to(scalar, active.shape)[active] if has_lanes(scalar) else scalar

        inner = Frame(frame.context)
        inner.update((value, frame[value]) for value in self._captured)
        inner.update((value, narrowed(frame[value])) for value in scalars)
        inner.positions = [narrowed(position) for position in frame.positions]
        yielded = self.run(inner, [narrowed(argument) for argument in arguments])
        merged = []
        for type, chosen, other in zip(self.types, yielded, others, strict=True):
            merged.append(np.full(active.shape, other, memory_dtype(type)))
            merged[-1][active] = chosen
        return merged
