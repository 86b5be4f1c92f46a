"""Which ops of a function may run after which."""

from __future__ import annotations

from enum import Enum, auto

from tensorc.dialects import scf
from tensorc.ir.operation import Op, Value

Branching = scf.IfOp | scf.IndexSwitchOp


class When(Enum):
    NEVER = auto()
    SAME_TRIP = auto()
    ANY_TRIP = auto()
    """Also on another trip of a loop, or in another iteration of an `scf.forall`."""


class ProgramOrder:
    """Numbers the ops in the order of the text, each before those that it holds."""

    def __init__(self, function: Op) -> None:
        self.ops = function.walk()
        self.start = {op: position for position, op in enumerate(self.ops)}
        self.end = dict(self.start)
        """The position of the last op that an op holds."""
        for op in reversed(self.ops):
            if parent := op is not function and op.parent_op:
                self.end[parent] = max(self.end[parent], self.end[op])

    def is_inside(self, op: Op, holder: Op) -> bool:
        return self.start[holder] < self.start[op] <= self.end[holder]

    def follows(self, later: Op, op: Op) -> bool:
        """Whether `later` is `op` or may run after it in the same trip: not in another side of a branch."""
        inner = op
        for holder in op.ancestors():
            if self.is_inside(later, holder):
                is_elsewhere = isinstance(holder, Branching) and inner.block.ancestor_of(later) is None
                return not is_elsewhere and self.start[later] >= self.start[op]
            inner = holder
        return False

    def last_use(self, value: Value) -> int:
        """A position after which nothing uses this instance of `value`."""
        block = value.block
        return max((self.end[block.ancestor_of(user) or user] for user in value.users), default=-1)

    def use_after(self, op: Op, value: Value, user: Op) -> When:
        """Whether `user` may get the instance of `value` that exists when `op` starts. That includes `op` itself."""
        scope = value.block.parent_op
        when = When.SAME_TRIP if self.start[user] >= self.start[op] else When.NEVER
        inner = op
        for holder in op.ancestors():
            if holder is scope:
                break
            if self.is_inside(user, holder):
                if not isinstance(holder, Branching):
                    return When.ANY_TRIP
                if inner.block.ancestor_of(user) is None:
                    when = When.NEVER
            inner = holder
        return when
