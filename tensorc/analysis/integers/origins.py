"""Traces where some index values come from, as plain data.

Values that are computed alike have equal histories, in any function, so a question about a history has one answer
that no rewrite can outdate.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tensorc.dialects import affine, arith, scf
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.size_tracing import Traced, size_key
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import DYNAMIC, INDEX

# A trace goes no further, which bounds both its time and its recursion.
_DEEPEST = 8
_MOST_STEPS = 48
_MOST_OPERANDS = 6

_ARITHMETIC = (arith.AddIOp, arith.SubIOp, arith.MulIOp, arith.MinSIOp, arith.MaxSIOp)


class Step(NamedTuple):
    """One value of a history.

    | Kind | Is | Detail |
    | `number` | a constant | its value |
    | `unknown` | any index | |
    | `size` | its operand, which isn't negative, or without one any size | |
    | `position` | a position in a structured op's loop | the loop's extent |
    | `induction` | the variable of a loop whose bounds and step are the operands | |
    | `min`, `max` | the least or greatest result of a map; `affine.apply` has just one | the map |
    | `arith` | an op on two operands | its name in that dialect |
    """

    kind: str
    detail: Any = None
    operands: tuple[int, ...] = ()
    """The numbers of earlier steps."""


History = tuple[Step, ...]
"""Its last step is the value that is asked about."""


class Origins:
    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._numbers: dict[Traced, int] = {}

    @property
    def history(self) -> History:
        return tuple(self._steps)

    def add(self, step: Step) -> int:
        self._steps.append(step)
        return len(self._steps) - 1

    def trace(self, traced: Traced, depth: int = _DEEPEST) -> int:
        """The number of the step that gives an integer, an index value or the size of an axis."""
        if traced not in self._numbers:
            self._numbers[traced] = self.add(self._step_of(traced, depth))
        return self._numbers[traced]

    def _step_of(self, traced: Traced, depth: int) -> Step:
        if isinstance(traced, tuple):
            return Step("size")
        value = arith.as_size(traced)
        if isinstance(value, int):
            return Step("number", value)
        op = value.defining_op
        if value.type is not INDEX or not depth or len(self._steps) >= _MOST_STEPS:
            return Step("unknown")
        if isinstance(op, affine.AffineOp) and len(op.operands) <= _MOST_OPERANDS:
            return Step("max" if isinstance(op, affine.MaxOp) else "min", op.map, self._all(op.arguments, depth))
        if loop := loop_range(value):
            return Step("induction", None, self._all(loop, depth))
        if isinstance(op, DimLike):
            key = size_key(value)
            return Step("size", None, () if key is value else (self.trace(key, depth - 1),))
        if isinstance(op, IndexOp) and (owner := op.enclosing(StructuredOp)):
            extent = owner.static_extents[op.loop]
            return Step("size") if extent == DYNAMIC else Step("position", extent)
        if isinstance(op, _ARITHMETIC):
            return Step("arith", op.name.removeprefix("arith."), self._all(op.operands, depth))
        return Step("unknown")

    def _all(self, sizes: Sequence[Size], depth: int) -> tuple[int, ...]:
        return tuple([self.trace(size, depth - 1) for size in sizes])


def loop_range(value: Value) -> tuple[Size, Size, Size] | None:
    """The lower bound, upper bound and step of the loop whose induction variable `value` is."""
    loop = None if value.defining_op else value.block.parent_op
    if isinstance(loop, scf.ForOp) and value.index == 0:
        return loop.lower, loop.upper, loop.step
    if isinstance(loop, scf.ForallOp) and value.index < loop.rank:
        return loop.lower[value.index], loop.upper[value.index], loop.steps[value.index]
    return None
