"""The cf dialect: assertions, and branches between blocks."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.arith import constant_int
from tensorc.ir import kinds
from tensorc.ir.fields import A_BOOL, Attr, Operand
from tensorc.ir.operation import Op, Value


class AssertOp(Op, name="cf.assert", older_names=["assert"]):
    """Ends the call with an error unless the condition holds."""

    condition = Operand(A_BOOL)
    message = Attr(kinds.STRING, key="msg")
    syntax = "$condition `,` $message attr-dict"

    def __init__(self, condition: Value, message: str) -> None:
        super().__init__([condition], message=message)

    def fold(self) -> Sequence[Value] | None:
        return () if constant_int(self.condition) else None
