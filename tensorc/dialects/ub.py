"""The ub dialect: a value that doesn't matter."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.attributes import OpaqueAttr
from tensorc.ir.fields import Attr, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import Type


class PoisonOp(Op, name="ub.poison"):
    """Any value of its type. It runs as zero, but a transformation may put any other value in its place."""

    value = Attr(kinds.dialect_attribute("ub.poison"), OpaqueAttr("ub.poison"))
    output = Result()
    syntax = "attr-dict `:` type($output)"
    effect = Effect.NONE
    is_speculatable = is_constant = True

    def __init__(self, type: Type) -> None:
        super().__init__((), [type])
