"""The affine dialect's conversions between a row-major position and its coordinates."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.ir import kinds
from tensorc.ir.attributes import UNIT
from tensorc.ir.fields import Attr, Constraint, Operand, Operands, Result, Results, Sizes
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import INDEX, VectorType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_INDICES = Constraint(
    "an index or a vector of those",
    lambda type: type is INDEX or (isinstance(type, VectorType) and type.element is INDEX),
)


def _inner_sizes(basis: Sequence[Size], rank: int) -> list[Size]:
    return list(basis[len(basis) - rank + 1 :])


def _verify_basis(op: Op, basis: Sequence[Size], coordinates: Sequence[Value]) -> None:
    if not coordinates or len(coordinates) - len(basis) not in (0, 1):
        raise op.error(f"has {len(coordinates)} coordinates, but a basis of {len(basis)} sizes")
    type = op.operands[0].type
    for value in (*coordinates, *op.results):
        if value.type is not type:
            raise op.error(f"needs a position and coordinates of one type, but has {type} and {value.type}")
    for size in basis:
        if isinstance(size, int) and size <= 0:
            raise op.error(f"has the size {size} in its basis, but needs positive ones")


_UNIT_OR_FALSE = kinds.AttrKind("a unit", kinds.FLAG.decode, lambda is_set: UNIT if is_set else False)


class LinearizeIndexOp(Op, name="affine.linearize_index"):
    """The row-major position of some coordinates. The basis may leave out the outermost size."""

    coordinates = Operands(_INDICES)
    basis = Sizes("static_basis")
    is_disjoint = Attr(_UNIT_OR_FALSE, False, key="disjoint")
    output = Result(_INDICES)
    effect = Effect.NONE
    is_speculatable = True

    @property
    def inner_sizes(self) -> list[Size]:
        """The size of each axis but the first."""
        return _inner_sizes(self.basis, len(self.coordinates))

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        is_disjoint, coordinates = bool(parser.accept("disjoint")), parser.delimited("[", parser.operand)
        parser.expect("by")
        basis, attributes = parser.sizes("("), parser.attr_dict()
        type = parser.type() if parser.accept(":") else INDEX
        return parser.with_attributes(cls([coordinates, basis], [type], is_disjoint=is_disjoint), attributes)

    def print(self, printer: Printer) -> str:
        text = (
            f"{' disjoint' * self.is_disjoint} {printer.sizes(self.coordinates)} by {printer.sizes(self.basis, '()')}"
        )
        return f"{text}{printer.attr_dict(self, self.properties)} : {self.output.type}"

    def verify(self) -> None:
        _verify_basis(self, self.basis, self.coordinates)


class DelinearizeIndexOp(Op, name="affine.delinearize_index"):
    """The coordinates of a row-major position. The outermost size may be left out, and never wraps its coordinate."""

    position = Operand(_INDICES)
    basis = Sizes("static_basis")
    coordinates = Results(_INDICES)
    effect = Effect.NONE
    is_speculatable = True

    @property
    def inner_sizes(self) -> list[Size]:
        """The size of each axis but the first."""
        return _inner_sizes(self.basis, len(self.results))

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        position = parser.operand()
        parser.expect("into")
        basis, attributes = parser.sizes("("), parser.attr_dict()
        parser.expect(":")
        return parser.with_attributes(cls([position, basis], parser.types()), attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.position)} into {printer.sizes(self.basis, '()')}"
        return f"{text}{printer.attr_dict(self, self.properties)} : {printer.types(self.results)}"

    def verify(self) -> None:
        _verify_basis(self, self.basis, self.results)
