"""Conversions between element types."""

from __future__ import annotations

import math
from typing import ClassVar

from tensorc.dialects.arith.constants import ConstantOp, constant_scalar
from tensorc.dialects.arith.integers import OVERFLOW
from tensorc.dialects.directed import HasRoundingMode
from tensorc.dialects.elementwise import FASTMATH, FASTMATH_SYNTAX, NO_FLAGS, ROUNDING, ElementwiseOp
from tensorc.ir import kinds
from tensorc.ir.attributes import element_bits
from tensorc.ir.fields import FLOAT_LIKE, INTEGER_LIKE, Attr, Constraint, Operand, Result, like
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import I64, INDEX, FloatType, IntegerType, Type, to_signed, to_unsigned

_TYPES = "attr-dict `:` type($operand) `to` type($output)"
_FIXED_WIDTH = like("an integer", lambda type: isinstance(type, IntegerType))
_BITS = like("an integer or float", lambda type: isinstance(type, (IntegerType, FloatType)))
_EXACT_IN_F64 = 2**53


class CastOp(ElementwiseOp):
    operand = Operand()
    output = Result()
    syntax = f"$operand {_TYPES}"
    converts: ClassVar[tuple[Constraint, Constraint]]
    width_change: ClassVar[str | None] = None
    is_unsigned: ClassVar[bool] = False

    def __init__(self, operand: Value, element: Type) -> None:
        """`element` is the element type of the result, which keeps the operand's shape."""
        super().__init__([operand], [operand.type.with_element(element.element)])

    def verify(self) -> None:
        source, target = self.operand.type, self.output.type
        for role, type, constraint in zip(("operand", "result"), (source, target), self.converts, strict=True):
            if not constraint.accepts(type):
                raise self.error(f"{role} is {type}, but must be {constraint.description}")
        if source.with_element(target.element) is not target:
            raise self.error(f"can't change the shape, but casts {source} to {target}")
        change = "wider" if target.width > source.width else "narrower" if target.width < source.width else "as wide"
        if self.width_change not in (None, change):
            raise self.error(f"casts {source} to {target}, but the result must be {self.width_change}")

    def fold(self) -> Value | Op | None:
        value = constant_scalar(self.operand)
        if isinstance(value, int):
            value = (to_unsigned if self.is_unsigned else to_signed)(value, self.operand.type.width)
            # A larger integer would round twice on its way to a float.
            if abs(value) > _EXACT_IN_F64 and isinstance(self.output.type.element, FloatType):
                return None
        elif value is None or math.isnan(value.real):
            return self._fold_chain()
        return ConstantOp.of(value, self.output.type)

    def _fold_chain(self) -> Value | Op | None:
        return None


class _MaybeNonNegativeOp(CastOp):
    is_non_negative = Attr(kinds.FLAG, False, key="nonNeg")
    syntax = f"$operand (`nneg` $is_non_negative^)? {_TYPES}"
    is_unsigned = True


class ExtSIOp(CastOp, name="arith.extsi"):
    """Widens an integer, copying its sign."""

    converts = _FIXED_WIDTH, _FIXED_WIDTH
    width_change = "wider"

    def _fold_chain(self) -> Op | None:
        inner = self.operand.defining_op
        return type(inner)(inner.operand, self.output.type) if isinstance(inner, (ExtSIOp, ExtUIOp)) else None


class ExtUIOp(_MaybeNonNegativeOp, name="arith.extui"):
    """Widens an integer with zeros."""

    converts = _FIXED_WIDTH, _FIXED_WIDTH
    width_change = "wider"

    def _fold_chain(self) -> Op | None:
        inner = self.operand.defined_by(ExtUIOp)
        return ExtUIOp(inner.operand, self.output.type) if inner else None


class TruncIOp(CastOp, name="arith.trunci"):
    """Keeps an integer's low bits."""

    overflow = Attr(OVERFLOW, NO_FLAGS, key="overflowFlags")
    syntax = f"$operand (`overflow` $overflow^)? {_TYPES}"
    converts = _FIXED_WIDTH, _FIXED_WIDTH
    width_change = "narrower"

    def _fold_chain(self) -> Value | None:
        inner = self.operand.defining_op
        is_undone = isinstance(inner, (ExtSIOp, ExtUIOp)) and inner.operand.type is self.output.type
        return inner.operands[0] if inner and is_undone else None


class ExtFOp(CastOp, name="arith.extf"):
    """Widens a float."""

    fastmath = Attr(FASTMATH, NO_FLAGS, shows_default=False)
    syntax = f"$operand {FASTMATH_SYNTAX} {_TYPES}"
    converts = FLOAT_LIKE, FLOAT_LIKE
    width_change = "wider"


class TruncFOp(CastOp, HasRoundingMode, name="arith.truncf"):
    """Narrows a float, rounding to nearest with ties to even."""

    rounding = Attr(ROUNDING, None, key="roundingmode")
    fastmath = Attr(FASTMATH, NO_FLAGS, shows_default=False)
    syntax = f"$operand ($rounding^)? {FASTMATH_SYNTAX} {_TYPES}"
    converts = FLOAT_LIKE, FLOAT_LIKE
    width_change = "narrower"


class SIToFPOp(CastOp, name="arith.sitofp"):
    """Rounds a signed integer to a float."""

    converts = _FIXED_WIDTH, FLOAT_LIKE


class UIToFPOp(_MaybeNonNegativeOp, name="arith.uitofp"):
    """Rounds an unsigned integer to a float."""

    converts = _FIXED_WIDTH, FLOAT_LIKE


class _ToIntegerOp(CastOp):
    converts = FLOAT_LIKE, _FIXED_WIDTH

    def fold(self) -> Op | None:
        value = constant_scalar(self.operand)
        if not isinstance(value, float):
            return None
        width = self.output.type.width
        through = 32 if width <= 32 else 64
        is_unsigned = self.is_unsigned and width >= 32
        low, high = (0, 2**through - 1) if is_unsigned else (-(2 ** (through - 1)), 2 ** (through - 1) - 1)
        return ConstantOp.of(0 if math.isnan(value) else int(min(max(value, low), high)), self.output.type)


class FPToSIOp(_ToIntegerOp, name="arith.fptosi"):
    """Rounds toward zero, saturates to i32 (to i64 for a wider result), then wraps to the result. NaN gives 0."""


class FPToUIOp(_ToIntegerOp, name="arith.fptoui"):
    """As `arith.fptosi`, but saturates as unsigned where the result has 32 bits or more."""

    is_unsigned = True


class _IndexCastOp(CastOp):
    converts = INTEGER_LIKE, INTEGER_LIKE

    def verify(self) -> None:
        super().verify()
        if (self.operand.type.element is INDEX) == (self.output.type.element is INDEX):
            raise self.error(f"casts {self.operand.type} to {self.output.type}, but exactly one must be an index")

    def _fold_chain(self) -> Value | None:
        inner = self.operand.defined_by(_IndexCastOp)
        is_lossless = self.operand.type.element in (INDEX, I64)
        return inner.operand if inner and is_lossless and inner.operand.type is self.output.type else None


class IndexCastOp(_IndexCastOp, name="arith.index_cast"):
    """Converts between an index and a signed integer."""


class IndexCastUIOp(_IndexCastOp, _MaybeNonNegativeOp, name="arith.index_castui"):
    """Converts between an index and an unsigned integer."""


class BitcastOp(CastOp, name="arith.bitcast"):
    """Reads the same bits as another type."""

    converts = _BITS, _BITS
    width_change = "as wide"

    def fold(self) -> Value | Op | None:
        if self.operand.type is self.output.type:
            return self.operand
        if inner := self.operand.defined_by(BitcastOp):
            return BitcastOp(inner.operand, self.output.type)
        value = constant_scalar(self.operand)
        if value is None or math.isnan(value.real):
            return None
        return ConstantOp.of_bits(element_bits(value, self.operand.type.element), self.output.type)
