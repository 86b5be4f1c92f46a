"""Inserts new ops at a place in a block."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from tensorc.ir.diagnostics import UNKNOWN_LOCATION, Location
from tensorc.ir.operation import Block, Op, OpT, Value


class Builder:
    """Holds an insertion point, and the location that new ops get. The point is set with `before` and its kin."""

    def __init__(self, block: Block | None = None, location: Location = UNKNOWN_LOCATION) -> None:
        self.block = block
        self.anchor: Op | None = None
        """New ops go before this one, or at the end of the block where it is None."""
        self.location = location

    def before(self, op: Op) -> Self:
        self.block, self.anchor, self.location = op.block, op, op.location
        return self

    def after(self, op: Op) -> Self:
        self.block, self.anchor, self.location = op.block, op.next, op.location
        return self

    def at_start(self, block: Block) -> Self:
        self.block, self.anchor = block, block.first
        return self

    def at_end(self, block: Block) -> Self:
        """Moves to the end of `block`, but before its terminator."""
        self.block, self.anchor = block, block.last if block.last and block.last.is_terminator else None
        return self

    def after_definition(self, value: Value) -> Self:
        return self.after(value.defining_op) if value.defining_op else self.at_start(value.block)

    @contextmanager
    def detour(self) -> Iterator[Self]:
        """Restores the insertion point afterwards."""
        saved = self.block, self.anchor, self.location
        try:
            yield self
        finally:
            self.block, self.anchor, self.location = saved

    @contextmanager
    def inside(self, block: Block) -> Iterator[Self]:
        """Builds at the end of `block` for a while."""
        with self.detour():
            yield self.at_end(block)

    def insert(self, op: OpT) -> OpT:
        """Inserts `op` as it is."""
        assert self.block is not None, "the builder has no insertion point"
        if op.location is UNKNOWN_LOCATION:
            for nested in op.walk() if op.regions else (op,):
                if nested.location is UNKNOWN_LOCATION:
                    nested.location = self.location
        return self.block.insert(op, self.anchor)

    def emit_all(self, op: Op) -> list[Value]:
        """Inserts `op` unless it folds away, and gives the values that stand for its results."""
        while (folded := op.fold()) is not None:
            op.erase()
            if not isinstance(folded, Op):
                return [folded] if isinstance(folded, Value) else list(folded)
            folded.location, op = op.location, folded
        return list(self.insert(op).results)

    def emit(self, op: Op) -> Value:
        """`emit_all` for an op with one result."""
        (value,) = self.emit_all(op)
        return value

    def inline(self, block: Block, arguments: Sequence[Value]) -> list[Value]:
        """Copies a block's ops here, reading `arguments` for its own, and gives what its terminator yields."""
        mapping = dict(zip(block.arguments, arguments, strict=True))
        for op in block.without_terminator():
            self.insert(op.clone(mapping))
        return [mapping.get(value, value) for value in block.terminator.operands]
