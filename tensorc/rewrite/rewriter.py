"""A builder that also replaces and erases ops, and tells the driver what it touched."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, OpT, Value

Tracker = Callable[[Op, Sequence[Value]], None]
_TRACKER: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


@contextmanager
def tracking_replacements(tracker: Tracker) -> Iterator[None]:
    """Tells `tracker` of each op that any rewriter is about to replace, and by what."""
    token = _TRACKER.set(tracker)
    try:
        yield
    finally:
        _TRACKER.reset(token)


class Rewriter(Builder):
    """`touched` is called with each op that may have become dead, foldable or matchable."""

    def __init__(self, touched: Callable[[Op], None] | None = None) -> None:
        super().__init__()
        self._touched = touched

    def insert(self, op: OpT) -> OpT:
        super().insert(op)
        if self._touched:
            for nested in op.walk() if op.regions else (op,):
                self._touched(nested)
        return op

    def modified(self, op: Op) -> None:
        """Reports an op that was changed in place."""
        if self._touched:
            self._touched(op)
            for result in op.results:
                for user in result.users:
                    self._touched(user)

    def set_operand(self, op: Op, index: int, value: Value) -> None:
        self._touch_producers([op.operands[index]])
        op.set_operand(index, value)
        self.modified(op)

    def replace_uses(self, old: Value, new: Value) -> None:
        assert old.type is new.type, f"a value of type {old.type} is replaced by one of type {new.type}"
        if self._touched:
            for user in old.users:
                self._touched(user)
            self._touch_producers([old])
        old.replace_uses_with(new)

    def replace(self, op: Op, replacement: Op | Value | Sequence[Value]) -> None:
        """Replaces `op`'s results and erases it. A replacement op that is not in a block yet takes its place."""
        if isinstance(replacement, Op):
            if replacement.parent is None:
                self.before(op).insert(replacement)
            replacement = replacement.results
        values = [replacement] if isinstance(replacement, Value) else replacement
        if tracker := _TRACKER.get():
            tracker(op, values)
        for old, new in zip(op.results, values, strict=True):
            self.replace_uses(old, new)
        self.erase(op)

    def erase(self, op: Op) -> None:
        if self.anchor is op:
            self.anchor = op.next
        if self._touched:
            self._touch_producers(value for nested in op.walk() for value in nested.operands)
        op.erase()

    def erase_if_dead(self, *ops: Op | None) -> None:
        """Erases those of `ops` that are dead, and then whatever that leaves dead."""
        pending = list(ops)
        while pending:
            op = pending.pop()
            if op is not None and op.parent is not None and op.is_dead:
                pending += [value.defining_op for nested in op.walk() for value in nested.operands]
                self.erase(op)

    def splice(self, block: Block, arguments: Sequence[Value]) -> list[Value]:
        """Moves a block's ops here, with `arguments` for its own, and gives what its terminator yields."""
        for old, new in zip(block.arguments, arguments, strict=True):
            self.replace_uses(old, new)
        for op in block.without_terminator():
            self.insert(op.detach())
        return list(block.terminator.operands)

    def _touch_producers(self, values: Iterable[Value]) -> None:
        if self._touched:
            for value in values:
                owner = value.defining_op or value.block.parent_op
                if owner is not None:
                    self._touched(owner)
                # With one use fewer, a pattern on the remaining user may now match.
                if value.user_count == 2:
                    for user in value.users:
                        self._touched(user)
