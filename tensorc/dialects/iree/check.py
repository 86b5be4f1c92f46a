"""IREE's check dialect: the expectations of a test. One that fails ends the call with an error."""

from __future__ import annotations

from typing import ClassVar

from tensorc.ir import kinds
from tensorc.ir.attributes import DenseElements, FloatAttr, spell_element
from tensorc.ir.fields import A_TENSOR, AN_INTEGER, Attr, Constraint, Operand
from tensorc.ir.operation import Op
from tensorc.ir.types import F32, TensorType, Type, is_float, is_integer, shapes_agree
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_DENSE = kinds.instance_of(DenseElements, "dense elements")
_TOLERANCE = kinds.floating(F32)
_INTEGER_TENSOR = Constraint("a tensor of integers", lambda type: isinstance(type, TensorType) and is_integer(type))


class CheckOp(Op):
    """Any of the dialect's ops."""


class ExpectTrueOp(CheckOp, name="check.expect_true"):
    """Expects an integer not to be zero."""

    value = Operand(AN_INTEGER)
    syntax = "`(` $value `)` attr-dict `:` type($value)"


class ExpectFalseOp(CheckOp, name="check.expect_false"):
    """Expects an integer to be zero."""

    value = Operand(AN_INTEGER)
    syntax = "`(` $value `)` attr-dict `:` type($value)"


class ExpectAllTrueOp(CheckOp, name="check.expect_all_true"):
    """Expects no element to be zero."""

    value = Operand(_INTEGER_TENSOR)
    syntax = "`(` $value `)` attr-dict `:` type($value)"


class ComparisonOp(CheckOp):
    """Compares `actual` with `expected`: an operand, or the attribute of a `_const` op. The shapes must be equal."""

    actual = Operand(A_TENSOR)
    tolerances: ClassVar[tuple[str, ...]] = ()

    @property
    def _expected_type(self) -> Type:
        return self.operands[1].type if len(self.operands) > 1 else self.properties["expected"].type

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        parser.expect("(")
        operands, properties = [parser.operand()], {}
        parser.expect(",")
        if len(cls.schema.operands) > 1:
            operands.append(parser.operand())
        else:
            properties["value"] = parser.attribute_of(_DENSE)
        while cls.tolerances and parser.accept(","):
            name = parser.accept_one_of(*cls.tolerances)
            if name is None:
                raise parser.expected("'atol' or 'rtol'")
            properties[name] = parser.attribute()
        parser.expect(")")
        properties |= parser.attr_dict()
        parser.expect(":")
        start = parser.position
        parser.check_types(operands, [parser.type()] * len(operands), start)
        return parser.with_attributes(cls(operands), properties)

    def print(self, printer: Printer) -> str:
        parts = [printer.values(self.operands)]
        if len(self.operands) == 1:
            parts.append(printer.attribute(self.properties["expected"]))
        for name in self.tolerances:
            if self.properties[name] != self.schema.defaults[name]:
                parts.append(f"{name} {spell_element(FloatAttr.of(self.properties[name], F32).bits, F32)}")
        return f"({', '.join(parts)}){printer.attr_dict(self, self.properties)} : {self.actual.type}"

    def verify(self) -> None:
        actual, expected = self.actual.type, self._expected_type
        if actual.element is not expected.element or not shapes_agree(actual.shape, expected.shape):
            raise self.error(f"compares {actual} with {expected}, but needs one shape and element type")
        if self.tolerances and not is_float(actual):
            raise self.error(f"compares {actual}, but needs floats")


class ExpectEqOp(ComparisonOp, name="check.expect_eq"):
    """Expects two tensors to have the same bits, so that a NaN equals itself and 0.0 differs from -0.0."""

    expected = Operand(A_TENSOR)


class ExpectEqConstOp(ComparisonOp, name="check.expect_eq_const"):
    """As `check.expect_eq`, against a constant."""

    expected = Attr(_DENSE, key="value")


class AlmostEqualOp(ComparisonOp):
    """Computes in f64 for f64 elements, and otherwise in f32."""

    atol = Attr(_TOLERANCE, FloatAttr.of(1e-4, F32).value)
    rtol = Attr(_TOLERANCE, 0.0)
    tolerances = ("atol", "rtol")


class ExpectAlmostEqOp(AlmostEqualOp, name="check.expect_almost_eq"):
    """Expects `a == e`, or both to be NaN, or `e` to be finite and `|a - e| <= atol + rtol * |e|`, everywhere."""

    expected = Operand(A_TENSOR)


class ExpectAlmostEqConstOp(AlmostEqualOp, name="check.expect_almost_eq_const"):
    """As `check.expect_almost_eq`, against a constant."""

    expected = Attr(_DENSE, key="value")
