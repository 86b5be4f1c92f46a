"""Integer arithmetic. Results wrap, and `x / 0` is 0 with remainder `x`."""

from __future__ import annotations

from typing import ClassVar

from tensorc.dialects.arith.constants import ConstantOp, constant_int
from tensorc.dialects.elementwise import NO_FLAGS, ElementwiseOp, IntegerBinaryOp
from tensorc.ir import kinds
from tensorc.ir.fields import INTEGER_LIKE, Attr, Operand, Result
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I1, to_signed, to_unsigned
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

OVERFLOW = kinds.flag_set("arith.overflow", "nsw", "nuw", separator=", ")


class _FoldingOp(IntegerBinaryOp):
    is_unsigned: ClassVar[bool] = False
    identity: ClassVar[int | None] = None
    """The right operand that gives the left one back."""
    absorber: ClassVar[int | None] = None
    """The right operand that gives itself back."""
    is_idempotent: ClassVar[bool] = False

    def compute(self, lhs: int, rhs: int) -> int:
        raise NotImplementedError

    def fold(self) -> Value | Op | None:
        lhs, rhs = self.operands
        left, right, width = constant_int(lhs), constant_int(rhs), lhs.type.width
        if left is not None and right is not None:
            read = to_unsigned if self.is_unsigned else to_signed
            return ConstantOp.of(self.compute(read(left, width), read(right, width)), lhs.type)
        if left is not None and self.is_commutative:
            return self.rebuilt([rhs, lhs], [lhs.type])
        if right is not None and self.identity is not None and to_unsigned(right - self.identity, width) == 0:
            return lhs
        if right is not None and self.absorber is not None and to_unsigned(right - self.absorber, width) == 0:
            return rhs
        return lhs if self.is_idempotent and lhs is rhs else None


class _OverflowingOp(_FoldingOp):
    overflow = Attr(OVERFLOW, NO_FLAGS, key="overflowFlags")
    syntax = "$lhs `,` $rhs (`overflow` $overflow^)? attr-dict `:` type($output)"


class _ExactOp(_FoldingOp):
    is_exact = Attr(kinds.FLAG, False, key="isExact")
    syntax = "$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($output)"


def _truncated_quotient(lhs: int, rhs: int) -> int:
    return 0 if rhs == 0 else abs(lhs) // abs(rhs) * (1 if (lhs < 0) == (rhs < 0) else -1)


class AddIOp(_OverflowingOp, name="arith.addi"):
    """The sum."""

    is_commutative = True
    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs + rhs


class SubIOp(_OverflowingOp, name="arith.subi"):
    """The difference."""

    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs - rhs


class MulIOp(_OverflowingOp, name="arith.muli"):
    """The product."""

    is_commutative = True
    identity = 1
    absorber = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs * rhs


class DivSIOp(_ExactOp, name="arith.divsi"):
    """The signed quotient, rounded toward zero."""

    identity = 1

    def compute(self, lhs: int, rhs: int) -> int:
        return _truncated_quotient(lhs, rhs)


class DivUIOp(_ExactOp, name="arith.divui"):
    """The unsigned quotient."""

    is_unsigned = True
    identity = 1

    def compute(self, lhs: int, rhs: int) -> int:
        return _truncated_quotient(lhs, rhs)


class CeilDivSIOp(_FoldingOp, name="arith.ceildivsi"):
    """The signed quotient, rounded up."""

    identity = 1

    def compute(self, lhs: int, rhs: int) -> int:
        return -(-lhs // rhs) if rhs else 0


class CeilDivUIOp(_FoldingOp, name="arith.ceildivui"):
    """The unsigned quotient, rounded up."""

    is_unsigned = True
    identity = 1

    def compute(self, lhs: int, rhs: int) -> int:
        return -(-lhs // rhs) if rhs else 0


class FloorDivSIOp(_FoldingOp, name="arith.floordivsi"):
    """The signed quotient, rounded down."""

    identity = 1

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs // rhs if rhs else 0


class RemSIOp(_FoldingOp, name="arith.remsi"):
    """The signed remainder, with the sign of the dividend."""

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs - rhs * _truncated_quotient(lhs, rhs)


class RemUIOp(_FoldingOp, name="arith.remui"):
    """The unsigned remainder."""

    is_unsigned = True

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs % rhs if rhs else lhs


class AndIOp(_FoldingOp, name="arith.andi"):
    """Bitwise and."""

    is_commutative = is_idempotent = True
    identity = -1
    absorber = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs & rhs


class OrIOp(_FoldingOp, name="arith.ori"):
    """Bitwise or."""

    is_commutative = is_idempotent = True
    identity = 0
    absorber = -1

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs | rhs


class XOrIOp(_FoldingOp, name="arith.xori"):
    """Bitwise exclusive or."""

    is_commutative = True
    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs ^ rhs


class ShLIOp(_OverflowingOp, name="arith.shli"):
    """Shifts left. A shift by the width or more gives 0."""

    is_unsigned = True
    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs << min(rhs, 64)


class ShRUIOp(_ExactOp, name="arith.shrui"):
    """Shifts right, bringing in zeros. A shift by the width or more gives 0."""

    is_unsigned = True
    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs >> min(rhs, 64)


class ShRSIOp(_ExactOp, name="arith.shrsi"):
    """Shifts right, bringing in the sign. A shift by the width or more gives 0 or -1."""

    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return lhs >> (rhs if 0 <= rhs < 64 else 64)


class MaxSIOp(_FoldingOp, name="arith.maxsi"):
    """The signed maximum."""

    is_commutative = is_idempotent = True

    def compute(self, lhs: int, rhs: int) -> int:
        return max(lhs, rhs)


class MinSIOp(_FoldingOp, name="arith.minsi"):
    """The signed minimum."""

    is_commutative = is_idempotent = True

    def compute(self, lhs: int, rhs: int) -> int:
        return min(lhs, rhs)


class MaxUIOp(_FoldingOp, name="arith.maxui"):
    """The unsigned maximum."""

    is_commutative = is_idempotent = is_unsigned = True
    identity = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return max(lhs, rhs)


class MinUIOp(_FoldingOp, name="arith.minui"):
    """The unsigned minimum."""

    is_commutative = is_idempotent = is_unsigned = True
    absorber = 0

    def compute(self, lhs: int, rhs: int) -> int:
        return min(lhs, rhs)


class _ExtendedOp(ElementwiseOp):
    lhs = Operand(INTEGER_LIKE)
    rhs = Operand(INTEGER_LIKE)
    low = Result(INTEGER_LIKE)
    high = Result(INTEGER_LIKE)
    is_commutative = True
    gives_carry: ClassVar[bool] = False

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__([lhs, rhs], [lhs.type, lhs.type.with_element(I1) if self.gives_carry else lhs.type])

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        lhs = parser.operand()
        parser.expect(",")
        rhs, attributes = parser.operand(), parser.attr_dict()
        parser.expect(":")
        parser.type_of(lhs)
        op = cls(lhs, rhs)
        if cls.gives_carry:
            parser.expect(",")
            op.high.type = parser.type()
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        types = printer.types(self.results if self.gives_carry else [self.low])
        return f" {printer.values(self.operands)}{printer.attr_dict(self)} : {types}"

    def verify(self) -> None:
        type = self.lhs.type
        high = type.with_element(I1) if self.gives_carry else type
        if self.rhs.type is not type or self.result_types != [type, high]:
            raise self.error(f"on {type} needs a second operand of that type, and results of types {type}, {high}")


class AddUIExtendedOp(_ExtendedOp, name="arith.addui_extended"):
    """The sum, and whether it carried."""

    gives_carry = True
    name_hint = ("sum", "overflow")


class SubUIExtendedOp(_ExtendedOp, name="arith.subui_extended"):
    """The difference, and whether it borrowed."""

    gives_carry = True
    is_commutative = False
    name_hint = ("diff", "borrow")


class MulSIExtendedOp(_ExtendedOp, name="arith.mulsi_extended"):
    """The low and high halves of the signed product."""

    name_hint = ("low", "high")


class MulUIExtendedOp(_ExtendedOp, name="arith.mului_extended"):
    """The low and high halves of the unsigned product."""

    name_hint = ("low", "high")
