"""The ops that mean what one of arith does."""

from __future__ import annotations

from tensorc.dialects.arith.counterparts import HasArithCounterpart
from tensorc.interpreter.kernels import kernel_of
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Value


@interprets(HasArithCounterpart, lanes=True)
def _as_arith(op: HasArithCounterpart) -> Kernel:
    counterpart = op.as_arith(*(Value(operand.type) for operand in op.operands))
    if counterpart is None:
        raise op.error(f"is not supported by the interpreter on {op.result.type}")
    counterpart.location = op.location
    return kernel_of(counterpart)
