"""Integer arithmetic. The formulas use only operators, so they hold for Python ints and for arrays."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.dialects import arith
from tensorc.dialects.elementwise import BinaryOp, ElementwiseOp
from tensorc.interpreter.elements import signed_reader, unchanged, unsigned_reader, wrapper
from tensorc.interpreter.indexing import same_sizes
from tensorc.interpreter.registry import Kernel, interprets
from tensorc.ir.operation import Op

Formula = Callable[[Any, Any], Any]


def _floor_divide(lhs: Any, rhs: Any) -> Any:
    return lhs // (rhs + (rhs == 0)) * (rhs != 0)


def _is_inexact(lhs: Any, rhs: Any) -> Any:
    return (rhs != 0) & (_floor_divide(lhs, rhs) * rhs != lhs)


def _ceil_divide(lhs: Any, rhs: Any) -> Any:
    return _floor_divide(lhs, rhs) + _is_inexact(lhs, rhs)


def _divide(lhs: Any, rhs: Any) -> Any:
    return _floor_divide(lhs, rhs) + (_is_inexact(lhs, rhs) & ((lhs < 0) != (rhs < 0)))


def _remainder(lhs: Any, rhs: Any) -> Any:
    return lhs - _divide(lhs, rhs) * rhs


def maximum(lhs: Any, rhs: Any) -> Any:
    return max(lhs, rhs) if lhs.__class__ is rhs.__class__ is int else np.maximum(lhs, rhs)


def minimum(lhs: Any, rhs: Any) -> Any:
    return min(lhs, rhs) if lhs.__class__ is rhs.__class__ is int else np.minimum(lhs, rhs)


_ON_SIGNED: dict[type[Op], Formula] = {
    arith.AddIOp: operator.add,
    arith.SubIOp: operator.sub,
    arith.MulIOp: operator.mul,
    arith.DivSIOp: _divide,
    arith.CeilDivSIOp: _ceil_divide,
    arith.FloorDivSIOp: _floor_divide,
    arith.RemSIOp: _remainder,
    arith.MaxSIOp: maximum,
    arith.MinSIOp: minimum,
}
_ON_UNSIGNED: dict[type[Op], Formula] = {
    arith.DivUIOp: _floor_divide,
    arith.CeilDivUIOp: _ceil_divide,
    arith.RemUIOp: _remainder,
    arith.MaxUIOp: maximum,
    arith.MinUIOp: minimum,
}
_ON_BITS: dict[type[Op], Formula] = {
    arith.AndIOp: operator.and_,
    arith.OrIOp: operator.or_,
    arith.XOrIOp: operator.xor,
}


@interprets(*_ON_SIGNED, *_ON_UNSIGNED, lanes=True)
def _arithmetic(op: BinaryOp) -> Kernel:
    kind, element = type(op), op.output.type.element
    read, formula = (
        (signed_reader(element), _ON_SIGNED[kind])
        if kind in _ON_SIGNED
        else (unsigned_reader(element), _ON_UNSIGNED[kind])
    )
    wrap = wrapper(element)
    if read is unchanged:
        return same_sizes(op, lambda lhs, rhs: wrap(formula(lhs, rhs)))
    return same_sizes(op, lambda lhs, rhs: wrap(formula(read(lhs), read(rhs))))


@interprets(*_ON_BITS, lanes=True)
def _bitwise(op: BinaryOp) -> Kernel:
    return same_sizes(op, _ON_BITS[type(op)])


@interprets(arith.ShLIOp, arith.ShRUIOp, arith.ShRSIOp, lanes=True)
def _shift(op: BinaryOp) -> Kernel:
    element = op.output.type.element
    signed, unsigned, wrap, last = signed_reader(element), unsigned_reader(element), wrapper(element), element.width - 1
    keeps_sign, move = (
        isinstance(op, arith.ShRSIOp),
        operator.lshift if isinstance(op, arith.ShLIOp) else operator.rshift,
    )

    def shift(value: Any, amount: Any) -> Any:
        amount = unsigned(amount)
        if keeps_sign:
            return wrap(signed(value) >> wrap(minimum(amount, last)))
        return wrap(move(unsigned(value), minimum(amount, last)) * (amount <= last))

    return same_sizes(op, shift)


@interprets(arith.AddUIExtendedOp, lanes=True)
def _add_with_carry(op: ElementwiseOp) -> Kernel:
    element = op.operands[0].type.element
    unsigned, wrap = unsigned_reader(element), wrapper(element)

    def add(lhs: Any, rhs: Any) -> tuple[Any, Any]:
        total = wrap(unsigned(lhs) + unsigned(rhs))
        return total, np.bool_(unsigned(total) < unsigned(lhs))

    return same_sizes(op, add)


@interprets(arith.SubUIExtendedOp, lanes=True)
def _subtract_with_borrow(op: ElementwiseOp) -> Kernel:
    element = op.operands[0].type.element
    unsigned, wrap = unsigned_reader(element), wrapper(element)
    return same_sizes(op, lambda a, b: (wrap(unsigned(a) - unsigned(b)), np.bool_(unsigned(a) < unsigned(b))))


@interprets(arith.MulSIExtendedOp, arith.MulUIExtendedOp, lanes=True)
def _multiply_extended(op: ElementwiseOp) -> Kernel:
    element = op.operands[0].type.element
    read = (signed_reader if isinstance(op, arith.MulSIExtendedOp) else unsigned_reader)(element)
    wide, wrap = np.int64 if element.width <= 32 else object, wrapper(element)

    def multiply(lhs: Any, rhs: Any) -> tuple[Any, Any]:
        product = np.asarray(read(lhs)).astype(wide) * np.asarray(read(rhs)).astype(wide)
        return wrap(product), wrap(product >> element.width)

    return same_sizes(op, multiply)


@interprets(arith.CmpIOp, lanes=True)
def _compare(op: arith.CmpIOp) -> Kernel:
    relation = getattr(operator, op.predicate[-2:])
    read = (unsigned_reader if op.predicate[0] == "u" else signed_reader)(op.lhs.type.element)
    return same_sizes(op, lambda lhs, rhs: np.bool_(relation(read(lhs), read(rhs))))
