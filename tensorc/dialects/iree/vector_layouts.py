"""How IREE spreads a vector over threads: `#iree_vector_ext.nested_layout`, and the ops that name a layout."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from tensorc.dialects.iree.hints import HintLike
from tensorc.ir import kinds
from tensorc.ir.fields import A_VECTOR, Attr, Constraint, Operand, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import DYNAMIC, Shape, ShapedType
from tensorc.syntax.attribute_parser import DIALECT_ATTRIBUTES
from tensorc.syntax.parser import Parser


@dataclass(frozen=True)
class NestedLayout:
    """Splits each axis in five, outermost first. The strides turn the id of a subgroup or thread into its position."""

    subgroup_tile: Shape
    batch_tile: Shape
    outer_tile: Shape
    thread_tile: Shape
    element_tile: Shape
    subgroup_strides: Shape
    thread_strides: Shape

    @property
    def shape(self) -> Shape:
        """That of the whole vector."""
        return tuple(map(math.prod, zip(*astuple(self)[:5], strict=True)))

    def __str__(self) -> str:
        entries = (f"{field.name} = {list(getattr(self, field.name))}" for field in fields(self))
        return f"#iree_vector_ext.nested_layout<{', '.join(entries)}>"


def _parse(parser: Parser) -> NestedLayout:
    start, entries, names = parser.position, parser.dictionary("<"), [field.name for field in fields(NestedLayout)]
    if sorted(entries) != sorted(names):
        raise parser.error(f"expected a layout with {', '.join(names)}", start)
    lists = [parser.decode(kinds.INTS, entries[name], start, name) for name in names]
    if len(set(map(len, lists))) > 1 or any(size < 0 for sizes in lists for size in sizes):
        raise parser.error("expected a layout whose lists have one length, and nothing negative", start)
    subgroups, _, _, threads, _, subgroup_strides, thread_strides = lists
    return NestedLayout(*lists[:5], _normal(subgroups, subgroup_strides), _normal(threads, thread_strides))  # type: ignore[call-arg]


def _normal(tile: Sequence[int], strides: Sequence[int]) -> Shape:
    """A stride along which there is one position says nothing, and IREE makes it 0."""
    return tuple(0 if size == 1 else stride for size, stride in zip(tile, strides, strict=True))


DIALECT_ATTRIBUTES["iree_vector_ext.nested_layout"] = _parse


class ToLayoutOp(HintLike, name="iree_vector_ext.to_layout"):
    """The same value, with the layout that it is to have among the threads."""

    source = Operand(Constraint("a vector, tensor or memref", lambda type: isinstance(type, ShapedType)))
    layout = Attr(kinds.ANY_ATTRIBUTE)
    shared_memory_conversion = Attr(kinds.ANY_ATTRIBUTE, None)
    syntax = "$source `to` `layout` `(` $layout `)` prop-dict `:` type($source)"

    def verify(self) -> None:
        super().verify()
        if isinstance(self.layout, NestedLayout):
            covered, shape = self.layout.shape, self.source.type.shape
            if len(covered) != len(shape) or any(DYNAMIC != n > most for n, most in zip(shape, covered, strict=True)):
                raise self.error(f"has a layout of the shape {list(covered)}, which doesn't cover {self.source.type}")


class _DistributionCast(Op):
    """It stands in the IR only while IREE distributes vectors. It names no layout, so it can't be run."""

    source = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$source attr-dict `:` type($source) `->` type($output)"
    effect = Effect.NONE

    def fold(self) -> Value | None:
        other = self.source.defined_by(_DistributionCast)
        return other.source if other and other.name != self.name and other.source.type is self.output.type else None

    def verify(self) -> None:
        if self.source.type.element is not self.output.type.element:
            raise self.error(f"needs one element type, but has {self.source.type} and {self.output.type}")


class ToSIMTOp(_DistributionCast, name="iree_vector_ext.to_simt"):
    """One thread's part of a vector."""


class ToSIMDOp(_DistributionCast, name="iree_vector_ext.to_simd"):
    """The vector that the threads' parts make up."""
