"""What the bodies of this dialect's ops share."""

from __future__ import annotations

from tensorc.ir.fields import Constraint, Operands
from tensorc.ir.operation import Op
from tensorc.ir.types import MemRefType, TensorType, is_integer

YIELD = ("iree_linalg_ext.yield", "tm_tensor.yield")

INTEGERS = Constraint(
    "a tensor or memref of integers", lambda type: isinstance(type, (TensorType, MemRefType)) and is_integer(type)
)


class YieldOp(Op, name="iree_linalg_ext.yield"):
    """Gives the results of a body."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    is_terminator = True


class TorchYieldOp(YieldOp, name="tm_tensor.yield"):
    """Gives the results of a body."""

    def upgrade(self) -> None:
        if self.parent_op and self.parent_op.name.startswith("iree_linalg_ext.") and not self.results:
            self.replace_with(YieldOp([self.operands]))
