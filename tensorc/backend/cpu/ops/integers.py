"""Integer arithmetic. Where LLVM's instruction is undefined for some operands, it never gets them."""

from __future__ import annotations

from collections.abc import Callable

from tensorc.backend.cpu.frame import Frame
from tensorc.backend.cpu.ops.elementwise import Rule, elementwise
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import BOOL, Operand, constant, zero
from tensorc.dialects import arith, math
from tensorc.ir.operation import Op
from tensorc.ir.types import to_unsigned


def _plain(emit: Callable[..., Operand], name: str) -> Rule:
    return lambda frame, op, *operands: emit(frame.b, name, *operands)


for _kind, _emit, _name in (
    (arith.AddIOp, InstructionBuilder.binary, "add"),
    (arith.SubIOp, InstructionBuilder.binary, "sub"),
    (arith.MulIOp, InstructionBuilder.binary, "mul"),
    (arith.AndIOp, InstructionBuilder.binary, "and"),
    (arith.OrIOp, InstructionBuilder.binary, "or"),
    (arith.XOrIOp, InstructionBuilder.binary, "xor"),
    (arith.MinSIOp, InstructionBuilder.extremum, "smin"),
    (arith.MaxSIOp, InstructionBuilder.extremum, "smax"),
    (arith.MinUIOp, InstructionBuilder.extremum, "umin"),
    (arith.MaxUIOp, InstructionBuilder.extremum, "umax"),
):
    elementwise(_kind)(_plain(_emit, _name))


@elementwise(arith.CmpIOp)
def _compare(frame: Frame, op: arith.CmpIOp, lhs: Operand, rhs: Operand) -> Operand:
    return frame.b.compare(op.predicate, lhs, rhs)


def divide(b: InstructionBuilder, lhs: Operand, rhs: Operand, is_signed: bool) -> Operand:
    """Rounds toward zero. x / 0 is 0, and the least integer over -1 wraps."""
    is_signed = is_signed and lhs.type.width > 1
    is_zero, is_minus_one = b.compare("eq", rhs, 0), b.compare("eq", rhs, -1)
    divisor = b.select(b.binary("or", is_zero, is_minus_one) if is_signed else is_zero, constant(rhs.type, 1), rhs)
    if lhs.type.lanes > 1 and lhs.type.width + (not is_signed) <= 32 and not rhs.is_constant:
        quotient = _divide_as_floats(b, lhs, divisor, is_signed)
    else:
        quotient = b.binary("sdiv" if is_signed else "udiv", lhs, divisor)
    if is_signed and is_minus_one.number != 0:
        quotient = b.select(is_minus_one, b.negate(lhs), quotient)
    return b.select(is_zero, zero(lhs.type), quotient)


def _divide_as_floats(b: InstructionBuilder, lhs: Operand, rhs: Operand, is_signed: bool) -> Operand:
    """No target divides integer vectors. With a mantissa wider than the operands, a float quotient truncates right."""
    element = "float" if lhs.type.width <= 16 else "double"
    dividend, divisor = (b.cast("sitofp", b.resize(value, 32, is_signed), element) for value in (lhs, rhs))
    return b.resize(b.cast("fptosi", b.binary("fdiv", dividend, divisor), "i32"), lhs.type.width, is_signed)


@elementwise(arith.DivSIOp, arith.DivUIOp)
def _divide(frame: Frame, op: Op, lhs: Operand, rhs: Operand) -> Operand:
    return divide(frame.b, lhs, rhs, isinstance(op, arith.DivSIOp))


@elementwise(arith.RemSIOp, arith.RemUIOp)
def _remainder(frame: Frame, op: Op, lhs: Operand, rhs: Operand) -> Operand:
    b, is_signed = frame.b, isinstance(op, arith.RemSIOp)
    if rhs.number is not None and rhs.number > 0:
        return b.binary("srem" if is_signed else "urem", lhs, rhs)
    return b.subtract(lhs, b.multiply(divide(b, lhs, rhs, is_signed), rhs))


@elementwise(arith.ShLIOp, arith.ShRUIOp, arith.ShRSIOp)
def _shift(frame: Frame, op: Op, value: Operand, amount: Operand) -> Operand:
    b, most = frame.b, value.type.width - 1
    opcode = "shl" if isinstance(op, arith.ShLIOp) else "lshr" if isinstance(op, arith.ShRUIOp) else "ashr"
    if isinstance(amount.number, int) and to_unsigned(amount.number, value.type.width) <= most:
        return b.binary(opcode, value, amount)
    shifted = b.binary(opcode, value, b.extremum("umin", amount, most))
    return shifted if opcode == "ashr" else b.select(b.compare("ule", amount, most), shifted, zero(value.type))


@elementwise(arith.ExtSIOp, arith.ExtUIOp, arith.TruncIOp, arith.IndexCastOp, arith.IndexCastUIOp)
def _resize(frame: Frame, op: arith.CastOp, value: Operand) -> Operand:
    return frame.b.resize(value, op.output.type.width, not op.is_unsigned)


@elementwise(math.AbsIOp, math.CountLeadingZerosOp, math.CountTrailingZerosOp)
def _total_intrinsic(frame: Frame, op: Op, value: Operand) -> Operand:
    """The flag says that no operand gives poison."""
    name = "abs" if isinstance(op, math.AbsIOp) else "ctlz" if isinstance(op, math.CountLeadingZerosOp) else "cttz"
    return frame.b.intrinsic(name, value, zero(BOOL))


@elementwise(math.CtPopOp)
def _count_bits(frame: Frame, op: Op, value: Operand) -> Operand:
    return frame.b.intrinsic("ctpop", value)
