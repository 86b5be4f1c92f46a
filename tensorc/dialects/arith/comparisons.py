"""Comparisons and selection."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from tensorc.dialects.arith.constants import ConstantOp, constant_float, constant_int
from tensorc.dialects.elementwise import FASTMATH, FASTMATH_SYNTAX, NO_FLAGS, ElementwiseOp
from tensorc.ir import kinds
from tensorc.ir.fields import BOOL_LIKE, FLOAT_LIKE, INTEGER_LIKE, Attr, Operand, Result
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, Type, to_signed, to_unsigned
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


class _ComparisonOp(ElementwiseOp):
    def __init__(self, predicate: str, lhs: Value, rhs: Value) -> None:
        super().__init__([lhs, rhs], [lhs.type.with_element(I1)], predicate=predicate)

    def infer_types(self) -> Sequence[Type]:
        return [self.operands[0].type.with_element(I1)]

    def verify(self) -> None:
        lhs, rhs = (value.type for value in self.operands)
        if lhs is not rhs:
            raise self.error(f"compares {lhs} with {rhs}, but needs operands of one type")
        if self.result.type is not lhs.with_element(I1):
            raise self.error(f"result is {self.result.type}, but comparing {lhs} gives {lhs.with_element(I1)}")


class CmpIOp(_ComparisonOp, name="arith.cmpi"):
    """Compares integers as signed or unsigned."""

    predicate = Attr(kinds.enum("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"))
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    output = Result(BOOL_LIKE)
    syntax = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"

    def fold(self) -> Op | None:
        left, right = (0, 0) if self.lhs is self.rhs else (constant_int(self.lhs), constant_int(self.rhs))
        if left is None or right is None or not self.output.type.is_static:
            return None
        read, width = to_unsigned if self.predicate[0] == "u" else to_signed, self.lhs.type.width
        return ConstantOp.of(_RELATIONS[self.predicate[-2:]](read(left, width), read(right, width)), self.output.type)


class CmpFOp(_ComparisonOp, name="arith.cmpf"):
    """Compares floats. With a NaN operand, the `o` predicates are false and the `u` ones true."""

    predicate = Attr(
        kinds.enum(
            *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
            *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
        )
    )
    lhs = Operand(FLOAT_LIKE)
    rhs = Operand(FLOAT_LIKE)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(BOOL_LIKE)
    syntax = f"$predicate `,` $lhs `,` $rhs {FASTMATH_SYNTAX} attr-dict `:` type($lhs)"

    def fold(self) -> Op | None:
        left, right, predicate = constant_float(self.lhs), constant_float(self.rhs), self.predicate
        if left is None or right is None:
            return None
        if math.isnan(left) or math.isnan(right):
            holds = predicate[0] == "u" or predicate == "true"
        elif predicate[1:] in _RELATIONS:
            holds = _RELATIONS[predicate[1:]](left, right)
        else:
            holds = predicate in ("ord", "true")
        return ConstantOp.of(holds, self.output.type)


class SelectOp(ElementwiseOp, name="arith.select", older_names=["select"]):
    """One of two values. The condition is one i1, or has the values' shape."""

    condition = Operand(BOOL_LIKE)
    true_value = Operand()
    false_value = Operand()
    output = Result()

    def __init__(self, condition: Value, true_value: Value, false_value: Value) -> None:
        super().__init__([condition, true_value, false_value], [true_value.type])

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        operands, attributes = parser.operands(), parser.attr_dict()
        parser.expect(":")
        start, types = parser.position, parser.types()
        parser.check_types(operands, [types[0] if len(types) == 2 else I1, types[-1], types[-1]], start)
        return parser.with_attributes(cls(*operands), attributes)

    def print(self, printer: Printer) -> str:
        types = printer.types([self.output] if self.condition.type is I1 else [self.condition, self.output])
        return f" {printer.values(self.operands)}{printer.attr_dict(self)} : {types}"

    def size_of(self, value: Value, axis: int) -> tuple[Value, int] | None:
        # One condition may choose between tensors of different sizes.
        return None if self.condition.type is I1 else (self.condition, axis)

    def verify(self) -> None:
        type = self.output.type
        if self.true_value.type is not type or self.false_value.type is not type:
            raise self.error(f"chooses between {self.true_value.type} and {self.false_value.type}, but gives {type}")
        if self.condition.type not in (I1, type.with_element(I1)):
            raise self.error(f"condition is {self.condition.type}, but must be i1 or have the shape of {type}")

    def fold(self) -> Value | None:
        condition = 1 if self.true_value is self.false_value else constant_int(self.condition)
        return None if condition is None else self.true_value if condition else self.false_value
