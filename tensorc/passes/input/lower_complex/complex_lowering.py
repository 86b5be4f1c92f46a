"""Rewrites complex ops on the parts of their operands. `complex.create`, `re` and `im` stay where values are moved."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping

from tensorc.dialects import arith, complex
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F64, I64, INDEX, ComplexType, IntegerType, Type, is_float
from tensorc.passes.input.lower_complex import complex_functions as functions
from tensorc.passes.input.lower_complex.complex_functions import Complex
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.numerics.expression import ConstantPool, Emitter, Expr

_Function = Callable[..., Complex | Expr]


def _power_by_integer(z: Complex, n: Expr) -> Complex:
    known = n.known_number
    if known is None or n.type.width == 1:
        exponent = (n.cast(arith.IndexCastOp, I64) if n.element is INDEX else n).to_float(z.real.element)
        return functions.power(z, Complex(exponent, exponent.like(0)))
    result = base = functions.divide(z.like(1), z) if known < 0 else z if known else z.like(1)
    for bit in f"{abs(int(known)):b}"[1:]:
        result = result * result * base if bit == "1" else result * result
    return result


_IN_OWN_TYPE: Mapping[type[Op], _Function] = {
    complex.AddOp: operator.add,
    complex.SubOp: operator.sub,
    complex.MulOp: operator.mul,
    complex.NegOp: operator.neg,
    complex.ConjOp: Complex.conjugate,
    complex.AngleOp: functions.angle,
    complex.EqualOp: lambda z, w: z.real.equals(w.real) & z.imag.equals(w.imag),
    complex.NotEqualOp: lambda z, w: z.real.differs(w.real) | z.imag.differs(w.imag),
    complex.DivOp: functions.divide,
    complex.AbsOp: functions.magnitude,
    complex.SignOp: functions.sign,
    complex.ExpOp: functions.exp,
    complex.Expm1Op: functions.expm1,
    complex.LogOp: functions.logarithm,
    complex.Log1pOp: functions.log1p,
    complex.SqrtOp: functions.square_root,
    complex.RsqrtOp: functions.reciprocal_root,
    complex.SinOp: functions.sin,
    complex.CosOp: functions.cos,
    complex.TanOp: functions.tan,
    complex.TanhOp: functions.tanh,
}
# These magnify the error of their first steps.
_IN_F64: Mapping[type[Op], _Function] = {
    complex.PowOp: functions.power,
    complex.PowiOp: _power_by_integer,
    complex.Atan2Op: functions.atan2,
}
_FUNCTIONS = {**_IN_OWN_TYPE, **_IN_F64}


def lower_complex(root: Op) -> None:
    constants = ConstantPool()
    patterns = [lower_constant, lower_bitcast.bind(constants=constants), lower_function.bind(constants=constants)]
    apply_once(root, patterns)
    Rewriter().erase_if_dead(*root.find(complex.CreateOp))


@pattern
def lower_constant(op: complex.ConstantOp, rewriter: Rewriter) -> None:
    real, imaginary = (rewriter.insert(arith.ConstantOp(part)).output for part in op.value)
    rewriter.replace(op, complex.CreateOp(real, imaginary))


@pattern
def lower_bitcast(op: complex.BitcastOp, rewriter: Rewriter, *, constants: ConstantPool) -> None:
    emitter, target = Emitter(op, rewriter, constants), op.output.type
    whole, half = IntegerType(target.width), IntegerType(target.width // 2)
    if op.operand.type is target:
        rewriter.replace(op, op.operand)
    elif isinstance(target, ComplexType):
        bits = Expr(op.operand, emitter).bits()
        parts = (part.to_integer(half).bitcast(target.part) for part in (bits, bits.shift_right_unsigned(half.width)))
        rewriter.replace(op, complex.CreateOp(*(part.value for part in parts)))
    else:
        z = _parts(op.operand, emitter, complex.part_type(op.operand.type))
        bits = z.real.bits().to_integer(whole) | (z.imag.bits().to_integer(whole) << half.width)
        rewriter.replace(op, bits.bitcast(target).value)


@pattern
def lower_function(op: ElementwiseOp, rewriter: Rewriter, *, constants: ConstantPool) -> Declined | None:
    if type(op) not in _FUNCTIONS:
        return Declined("it is not complex arithmetic", is_routine=True)
    emitter, part = Emitter(op, rewriter, constants), complex.part_type(op.operands[0].type)
    working = F64 if type(op) in _IN_F64 else part
    operands = [
        _parts(value, emitter, working) if isinstance(value.type, ComplexType) else Expr(value, emitter)
        for value in op.operands
    ]
    result = _FUNCTIONS[type(op)](*operands)
    if isinstance(result, Complex):
        rewriter.replace(op, complex.CreateOp(result.real.to_float(part).value, result.imag.to_float(part).value))
    else:
        rewriter.replace(op, (result.to_float(part) if is_float(result.type) else result).value)
    return None


def _parts(value: Value, emitter: Emitter, element: Type) -> Complex:
    real, imaginary = emitter.wrap([emitter.builder.emit(kind(value)) for kind in (complex.ReOp, complex.ImOp)])
    return Complex(real.to_float(element), imaginary.to_float(element))
