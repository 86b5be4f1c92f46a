"""Arithmetic on floats narrower than f32: each op widens its operands, computes in f32, and rounds its results.

For sums, products, quotients and square roots that is the correctly rounded result, since f32 has over twice the
precision of any narrow type.
"""

from __future__ import annotations

from tensorc.dialects import arith, math, packed, vector
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir.floats import Specials
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import F32, F64, TensorType, Type, float_format, is_narrow_float
from tensorc.passes.vector.emulate_narrow_floats import conversions
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import target_of
from tensorc.transforms.numerics.exact import exact_sum
from tensorc.transforms.numerics.expression import ConstantPool, Emitter, Expr, flush_below, is_finite_from


def emulate_narrow_floats(root: Op) -> None:
    apply_once(root, [compute_in_f32.bind(constants=ConstantPool(), widener=_Widener())])


class _Widener:
    """Widens each value once in each block that needs it, which relies on ops being visited in order."""

    def __init__(self) -> None:
        self._known: dict[tuple[Value, Block | None], Value] = {}

    def __call__(self, x: Expr) -> Expr:
        if not is_narrow_float(x.type):
            return x
        key = x.value, x.emitter.builder.block
        if key not in self._known:
            self._known[key] = self._widen(x).value
        return Expr(self._known[key], x.emitter)

    def _widen(self, x: Expr) -> Expr:
        if (number := x.known_number) is not None:
            return x.emitter.constant(number, x.type.with_element(F32))
        if broadcast := x.value.defined_by(vector.BroadcastOp):
            source = conversions.widen(Expr(broadcast.source, x.emitter))
            return x.emitter.emit(vector.BroadcastOp(source.value, x.type.shape))
        return conversions.widen(x)


@pattern
def compute_in_f32(
    op: ElementwiseOp | vector.MultiReductionOp, rewriter: Rewriter, *, constants: ConstantPool, widener: _Widener
) -> Declined | None:
    types = [value.type for value in (*op.operands, *op.results)]
    if not (any(map(is_narrow_float, types)) or isinstance(op, (arith.ScalingOp, arith.ConvertFOp))):
        return Declined("it has no narrow floats", is_routine=True)
    if isinstance(types[0], TensorType):
        return Declined("it acts on tensors, and must become a linalg.generic first")
    if isinstance(op, (arith.SelectOp, arith.BitcastOp, packed.JoinOp)) or op.name.startswith("complex."):
        return Declined("it only moves bits")
    if _is_native_conversion(op):
        return Declined("the target has an instruction for it")
    operands = Emitter(op, rewriter, constants).wrap(op.operands)
    rewriter.replace(op, [result.value for result in _emulate(op, operands, widener)])
    return None


def _is_native_conversion(op: Op) -> bool:
    if not isinstance(op, (arith.ExtFOp, arith.TruncFOp)):
        return False
    narrower, wider = sorted((op.operand.type.element, op.output.type.element), key=lambda type: type.width)
    return wider is F32 and conversions.converts_natively(narrower, target_of(op))


def _emulate(op: Op, operands: list[Expr], widen: _Widener) -> list[Expr]:
    x, element = operands[0], op.results[0].type.element
    if isinstance(op, (arith.NegFOp, math.AbsFOp, math.CopySignOp)) and _has_plain_sign(element):
        return [_change_sign(op, [operand.bits() for operand in operands]).bitcast(element)]
    if isinstance(op, (arith.SIToFPOp, arith.UIToFPOp)):
        return [conversions.narrow(conversions.integer_to_wide_float(x, type(op)), element)]
    wide = [widen(operand) for operand in operands]
    if isinstance(op, (arith.ExtFOp, arith.TruncFOp, arith.ConvertFOp)):
        return [_rounded(wide[0], element)]
    if isinstance(op, math.IsNormalOp):
        return [is_finite_from(wide[0], x.format.smallest_normal)]
    if isinstance(op, arith.FlushDenormalsOp):
        return [_rounded(flush_below(wide[0], x.format.smallest_normal), element)]
    if isinstance(op, arith.ScalingOp):
        return [_rounded(_scaled(op, *wide), element)]
    if isinstance(op, math.FmaOp):
        # The product is exact in f64, but the sum may not be.
        lhs, rhs, addend = (operand.to_float(F64) for operand in wide)
        return [conversions.narrow(conversions.round_to_odd(exact_sum(lhs * rhs, addend)), element)]
    return _same_op_in_f32(op, wide)


def _same_op_in_f32(op: Op, operands: list[Expr]) -> list[Expr]:
    emitter = operands[0].emitter
    types = [type.with_element(F32) if is_narrow_float(type) else type for type in op.result_types]
    wide = op.from_flat([operand.value for operand in operands], None, types, (), (), dict(op.properties))
    results = zip(emitter.wrap(emitter.builder.insert(wide).results), op.result_types, strict=True)
    return [conversions.narrow(result, type.element) if is_narrow_float(type) else result for result, type in results]


def _has_plain_sign(element: Type) -> bool:
    """Whether flipping the top bit negates every value."""
    return float_format(element).specials not in (Specials.NAN_NEGATIVE_ZERO, Specials.SCALE)


def _rounded(x: Expr, element: Type) -> Expr:
    return conversions.narrow(x, element) if is_narrow_float(element) else x.to_float(element)


def _scaled(op: arith.ScalingOp, x: Expr, scale: Expr) -> Expr:
    if op.scale.type.element is not arith.SCALE_TYPE:
        scale = conversions.widen(conversions.exponent_bits(scale))
    # Only an f32 result may be rounded by the product itself; the others need the range of f64 to keep it exact.
    if op.output.type.element is not F32 or x.element is F64:
        x, scale = x.to_float(F64), scale.to_float(F64)
    return x * scale if op.widens else x / scale


def _change_sign(op: Op, bits: list[Expr]) -> Expr:
    """Works on the bits, which keeps the payload of a NaN."""
    sign = float_format(op.result.type).sign_bit
    if isinstance(op, arith.NegFOp):
        return bits[0] ^ sign
    magnitude = bits[0] & (sign - 1)
    return magnitude if isinstance(op, math.AbsFOp) else magnitude | (bits[1] & sign)
