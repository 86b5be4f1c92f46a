"""A base for the ops of other dialects that mean what an op of arith does. `convert-to-arith` replaces them."""

from __future__ import annotations

from tensorc.ir.operation import Effect, Op, Value


class HasArithCounterpart(Op):
    effect = Effect.NONE
    is_speculatable = True

    def as_arith(self, *operands: Value) -> Op | None:
        """A new op that gives the same of these operands, or None where arith has no such type."""
        raise NotImplementedError
