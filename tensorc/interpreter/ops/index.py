"""The index dialect, through the arith ops that mean the same."""

from __future__ import annotations

from tensorc.dialects.index import IndexDialectOp
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Value


@interprets(IndexDialectOp, lanes=True)
def _index(op: IndexDialectOp) -> Kernel:
    counterpart = op.as_arith(*(Value(operand.type) for operand in op.operands))
    counterpart.location = op.location
    return kernel_of(counterpart)
