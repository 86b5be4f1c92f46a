"""Named ops that apply one function to each element: `linalg.elementwise`, `linalg.copy`, and their older kin."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.linalg.generic import GenericOp
from tensorc.dialects.linalg.named import CAST, SIGNED, NamedOp
from tensorc.dialects.linalg.scalars import ARITIES, compute, convert
from tensorc.dialects.linalg.structured import PARALLEL
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute
from tensorc.ir.builder import Builder
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Value
from tensorc.ir.types import ShapedType
from tensorc.ir.verifier import verify
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_KIND = kinds.enum(*ARITIES, mnemonic="linalg.elementwise_kind")


def _function_kind(arity: int, mnemonic: str) -> kinds.AttrKind[str]:
    return kinds.enum(*(function for function in ARITIES if ARITIES[function] == arity), mnemonic=mnemonic)


class _PointwiseOp(NamedOp):
    """By default each operand has the init's shape, or has rank 0 and is broadcast."""

    @property
    def default_maps(self) -> tuple[AffineMap, ...]:
        rank = self.num_loops
        return tuple(AffineMap.identity(rank) if value.type.rank else AffineMap(rank, ()) for value in self.operands)

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * self.operands[-1].type.rank


class CopyOp(_PointwiseOp, name="linalg.copy"):
    """Copies the input, casting its elements to those of the init."""

    cast = Attr(CAST, SIGNED, shows_default=False)
    arity = 1

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        return convert(builder, scalars[0], scalars[1].type, self.is_unsigned)


class ElementwiseOp(_PointwiseOp, name="linalg.elementwise"):
    """Applies the function `kind` to the inputs, which may be transposed or broadcast."""

    kind = Attr(_KIND)
    maps = Attr(kinds.MAPS, (), key="indexing_maps")

    @property
    def arity(self) -> int:
        return ARITIES[self.kind]

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        return compute(builder, self.kind, *scalars[:-1])

    @classmethod
    def parse_attributes(cls, parser: Parser) -> dict[str, Attribute]:
        if parser.accept("kind"):
            parser.expect("=")
        elif not parser.peek("<"):
            return super().parse_attributes(parser)
        return {"kind": parser.attribute_of(_KIND)} | super().parse_attributes(parser)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties["indexing_maps"] = self.indexing_maps

    def print_attributes(self, printer: Printer, skip: Sequence[str] = ()) -> str:
        maps = self.indexing_maps
        spelt = "" if all(map.is_identity for map in maps) else f" indexing_maps = {printer.attribute(maps)}"
        return f" <{self.kind}>{spelt}{printer.attr_dict(self, ['kind', 'maps'])}"


class _OlderFunctionOp(_PointwiseOp):
    """Is read as a `linalg.elementwise`, or as a `linalg.generic` if it casts."""

    function: Any

    def upgrade(self) -> None:
        verify(self)
        maps = self.indexing_maps
        if len({value.type.element for value in self.operands[self.function == "select" :]}) > 1 or not all(
            isinstance(value.type, ShapedType) for value in self.operands
        ):
            self.become(GenericOp, maps=maps, iterators=self.iterator_types)
        else:
            self.become(ElementwiseOp, kind=self.function, maps=() if len(set(maps)) == 1 else maps)


class _CastingFunctionOp(_OlderFunctionOp):
    cast = Attr(CAST, SIGNED)

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        inputs = [convert(builder, value, scalars[-1].type, self.is_unsigned) for value in scalars[:-1]]
        return compute(builder, self.properties["function"], *inputs)


class ElemwiseUnaryOp(_CastingFunctionOp, name="linalg.elemwise_unary"):
    """Casts the input to the init's element type, and applies the function `fun`."""

    function = Attr(_function_kind(1, "linalg.unary_fn"), "exp", key="fun")
    arity = 1


class ElemwiseBinaryOp(_CastingFunctionOp, name="linalg.elemwise_binary"):
    """Casts the inputs to the init's element type, and applies the function `fun`."""

    function = Attr(_function_kind(2, "linalg.binary_fn"), "add", key="fun")
    arity = 2


class _OneFunctionOp(_OlderFunctionOp):
    @property
    def arity(self) -> int:
        return ARITIES[self.function]

    def compute(self, builder: Builder, scalars: Sequence[Value]) -> Value:
        return compute(builder, self.function, *scalars[:-1])


def _define_one_function_ops() -> None:
    """Older MLIR had an op for each function, such as `linalg.add`."""
    for function in ARITIES:
        if function not in ("max_unsigned", "min_unsigned"):
            name, summary = (
                function.removesuffix("_signed"),
                f"The older spelling of `linalg.elementwise <{function}>`.",
            )
            namespace = {"__doc__": summary, "__module__": __name__, "function": function}
            type(f"{name.title().replace('_', '')}Op", (_OneFunctionOp,), namespace, name=f"linalg.{name}")


_define_one_function_ops()
