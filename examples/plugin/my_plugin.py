"""A tensorc plugin: a pass on the usual ops, and an op of its own with a meaning and a lowering.

tensorc-opt --load-pass-plugin=my_plugin.py --divide-to-multiply --explain test/divide-to-multiply.mlir
"""

import math
from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.plugin import (
    FLOAT_LIKE,
    Declined,
    Effect,
    FuncOp,
    Kernel,
    Op,
    Operand,
    Pass,
    Result,
    Rewriter,
    apply_greedily,
    apply_once,
    count,
    extend_pipeline,
    interprets,
    option,
    pattern,
    types,
    warn,
)


@pattern(outcome="made a product")
def multiply_by_reciprocal(op: arith.DivFOp, rewriter: Rewriter, *, allow_inexact: bool) -> Declined | None:
    """x / c -> x * (1 / c)"""
    divisor = arith.constant_float(op.rhs)
    if divisor is None:
        return Declined("the divisor is not a constant")
    if op.rhs.type.element not in (types.F32, types.F64) or not 2**-126 <= abs(divisor) <= 2**126:
        return Declined("the reciprocal may not fit the type")
    if abs(math.frexp(divisor)[0]) != 0.5:
        if not allow_inexact:
            return Declined(f"1 / {divisor:g} is not exact")
        warn(op, f"the quotient may change in its last bit, since 1 / {divisor:g} is not exact")
    rewriter.replace(op, arith.MulFOp(op.lhs, arith.constant(rewriter, 1 / divisor, op.rhs.type)))
    count("divisions replaced")
    return None


@dataclass(frozen=True)
class DivideToMultiply(Pass, name="divide-to-multiply", anchor=FuncOp):
    """Replaces a division by a constant with a multiplication."""

    allow_inexact: bool = option(False, help="Also where the reciprocal has to be rounded.")

    def run(self, function: FuncOp) -> None:
        apply_greedily(function, [multiply_by_reciprocal.bind(allow_inexact=self.allow_inexact)])


class SquaredDifferenceOp(Op, name="my.squared_difference"):
    """(lhs - rhs) squared, element by element."""

    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)
    output = Result(FLOAT_LIKE)
    syntax = "$lhs `,` $rhs attr-dict `:` functional-type(operands, results)"
    effect = Effect.NONE

    def verify(self) -> None:
        if not self.lhs.type is self.rhs.type is self.output.type:
            raise self.error(f"needs one type, but has {self.lhs.type}, {self.rhs.type} and {self.output.type}")


@interprets(SquaredDifferenceOp, lanes=True)
def _meaning(op: SquaredDifferenceOp) -> Kernel:
    return lambda lhs, rhs: (lhs - rhs) * (lhs - rhs)


@pattern
def expand_squared_difference(op: SquaredDifferenceOp, rewriter: Rewriter) -> None:
    """squared_difference(a, b) -> (a - b) * (a - b)"""
    difference = rewriter.emit(arith.SubFOp(op.lhs, op.rhs))
    rewriter.replace(op, arith.MulFOp(difference, difference))


@dataclass(frozen=True)
class LowerMyOps(Pass, name="lower-my-ops"):
    """Rewrites the ops of the `my` dialect as arithmetic, which the compiler knows."""

    def run(self, root: Op) -> None:
        apply_once(root, [expand_squared_difference])


extend_pipeline(LowerMyOps(), after="inline")
