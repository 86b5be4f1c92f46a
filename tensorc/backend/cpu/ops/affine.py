"""Affine expressions on indices."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from tensorc.backend.cpu.frame import Frame, translates
from tensorc.backend.cpu.ops.integers import divide
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import Operand, index
from tensorc.dialects import affine
from tensorc.ir.affine import AffineExpr, Binary


@translates(affine.ApplyOp, affine.MinOp, affine.MaxOp)
def _affine(frame: Frame, op: affine.AffineOp) -> Operand:
    arguments = frame.operands(op.arguments)
    results = [_evaluate(frame.b, result, arguments, arguments[op.map.num_dims :]) for result in op.map.results]
    return reduce(partial(frame.b.extremum, "smax" if isinstance(op, affine.MaxOp) else "smin"), results)


def _evaluate(b: InstructionBuilder, sum: AffineExpr, dims: Sequence[Operand], symbols: Sequence[Operand]) -> Operand:
    total = index(0)
    for atom, factor in sum.terms:
        if isinstance(atom, Binary):
            value = _binary(b, atom.operator, *(_evaluate(b, side, dims, symbols) for side in (atom.lhs, atom.rhs)))
        else:
            value = (dims if atom.kind == "d" else symbols)[atom.position]
        total = b.add(total, b.multiply(value, factor))
    return b.add(total, sum.constant)


def _binary(b: InstructionBuilder, operator: str, lhs: Operand, rhs: Operand) -> Operand:
    if operator == "*":
        return b.multiply(lhs, rhs)
    if operator == "ceildiv":
        return ceil_divide(b, lhs, rhs)
    quotient = _floor_divide(b, lhs, rhs)
    return b.subtract(lhs, b.multiply(quotient, rhs)) if operator == "mod" else quotient


def ceil_divide(b: InstructionBuilder, lhs: Operand, rhs: Operand) -> Operand:
    return b.negate(_floor_divide(b, b.negate(lhs), rhs))


def _floor_divide(b: InstructionBuilder, lhs: Operand, rhs: Operand) -> Operand:
    if isinstance(rhs.number, int) and rhs.number > 0:
        if isinstance(lhs.number, int):
            return index(lhs.number // rhs.number)
        if rhs.number.bit_count() == 1:
            return b.binary("ashr", lhs, rhs.number.bit_length() - 1)
        # For a negative x, x floordiv n = ~(~x / n).
        sign = b.binary("ashr", lhs, 63)
        return b.binary("xor", b.binary("udiv", b.binary("xor", lhs, sign), rhs), sign)
    quotient = divide(b, lhs, rhs, is_signed=True)
    is_inexact = b.binary("and", b.compare("ne", b.multiply(quotient, rhs), lhs), b.compare("ne", rhs, 0))
    is_negative = b.compare("slt", b.binary("xor", lhs, rhs), 0)
    return b.subtract(quotient, b.resize(b.binary("and", is_inexact, is_negative), 64, is_signed=False))
