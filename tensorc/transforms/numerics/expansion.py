"""Which function expands which op, and the pattern that applies them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf

from tensorc.analysis.floats import NOT_POSITIVE, known_float
from tensorc.dialects import arith, math
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, F64, TensorType, is_float
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.numerics import error_function, exponentials, integers, logarithms, powers, trigonometry
from tensorc.transforms.numerics.expression import ConstantPool, Emitter, Expr, copysign, flush_below, is_finite_from

_HIDES_UNDERFLOW = 2.0**-64

Expansion = Callable[..., Expr | Sequence[Expr]]
"""Takes an op's operands, and gives its results."""


def _round_away(x: Expr) -> Expr:
    """Adding a whole half would round the float just below 1/2 up to 1."""
    almost_half = 0.5 - 2.0 ** -(x.format.mantissa_bits + 2)
    return (x + copysign(almost_half, x)).apply(math.TruncOp)


MATH_EXPANSIONS: Mapping[type[Op], Expansion] = {
    math.ExpOp: exponentials.exp,
    math.Exp2Op: exponentials.exp2,
    math.ExpM1Op: exponentials.expm1,
    math.SinhOp: exponentials.sinh,
    math.CoshOp: exponentials.cosh,
    math.TanhOp: exponentials.tanh,
    math.LogOp: logarithms.log,
    math.Log2Op: logarithms.log2,
    math.Log10Op: logarithms.log10,
    math.Log1pOp: logarithms.log1p,
    math.AsinhOp: logarithms.asinh,
    math.AcoshOp: logarithms.acosh,
    math.AtanhOp: logarithms.atanh,
    math.ErfOp: error_function.erf,
    math.ErfcOp: error_function.erfc,
    math.SinOp: trigonometry.sin,
    math.CosOp: trigonometry.cos,
    math.SinCosOp: trigonometry.sincos,
    math.TanOp: trigonometry.tan,
    math.AsinOp: trigonometry.asin,
    math.AcosOp: trigonometry.acos,
    math.AtanOp: trigonometry.atan,
    math.Atan2Op: trigonometry.atan2,
    math.RsqrtOp: powers.rsqrt,
    math.CbrtOp: powers.cbrt,
    math.PowFOp: powers.power,
    math.FPowIOp: powers.power_by_integer,
    math.IPowIOp: integers.integer_power,
    math.RoundOp: _round_away,
    math.ClampFOp: lambda x, low, high: x.apply(arith.MinimumFOp, high).apply(arith.MaximumFOp, low),
    math.IsNaNOp: Expr.is_nan,
    math.IsInfOp: lambda x: abs(x).equals(inf),
    math.IsFiniteOp: lambda x: abs(x) < inf,
    math.IsNormalOp: lambda x: is_finite_from(x, x.format.smallest_normal),
}

ARITH_EXPANSIONS: Mapping[type[Op], Expansion] = {
    arith.FloorDivSIOp: integers.floor_divide,
    arith.CeilDivSIOp: integers.ceil_divide,
    arith.CeilDivUIOp: integers.ceil_divide_unsigned,
    arith.AddUIExtendedOp: integers.add_with_carry,
    arith.SubUIExtendedOp: integers.subtract_with_borrow,
    arith.FlushDenormalsOp: lambda x: flush_below(x, x.format.smallest_normal),
    arith.MulUIExtendedOp: integers.multiply_unsigned,
    arith.MulSIExtendedOp: integers.multiply_signed,
}


def expand_all(root: Op, expansions: Mapping[type[Op], Expansion]) -> None:
    """Replaces each op inside `root` that `expansions` lists."""
    constants = ConstantPool()
    apply_once(root, [expand.bind(expansions=expansions, constants=constants)])


@pattern
def expand(
    op: ElementwiseOp, rewriter: Rewriter, *, expansions: Mapping[type[Op], Expansion], constants: ConstantPool
) -> Declined | None:
    expansion, operand_type = expansions.get(type(op)), op.operands[0].type
    if expansion is None:
        return Declined("it is not an op that this pass expands", is_routine=True)
    if isinstance(operand_type, TensorType):
        return Declined("it acts on tensors, and must become a linalg.generic first")
    if is_float(operand_type) and operand_type.element not in (F32, F64):
        return Declined("its floats are narrow, so emulate-narrow-floats must run first")
    if isinstance(op, math.ExpOp):
        expansion = _shorter_exp(op) or expansion
    results = expansion(*Emitter(op, rewriter, constants).wrap(op.operands))
    rewriter.replace(op, results.value if isinstance(results, Expr) else [result.value for result in results])
    return None


def _shorter_exp(op: math.ExpOp) -> Expansion | None:
    """An expansion that skips an end of the range which the operand can't reach, or the users can't see."""
    if NOT_POSITIVE in op.attributes:
        return exponentials.exp_of_nonpositive
    return exponentials.exp_without_underflow if all(map(_adds_large_constant, op.result.users)) else None


def _adds_large_constant(op: Op) -> bool:
    numbers = (known_float(operand) for operand in op.operands) if isinstance(op, arith.AddFOp) else ()
    return any(number is not None and abs(number) >= _HIDES_UNDERFLOW for number in numbers)
