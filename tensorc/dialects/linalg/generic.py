"""`linalg.generic`, which spells out its maps, iterators and body."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects.linalg.structured import PARALLEL, REDUCTION, StructuredOp, YieldOp, result_types_for
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.fields import Attr
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.types import spell_result_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

BodyBuilder = Callable[..., Sequence[Value]]
"""Called with one scalar for each operand while the builder is inside the body; gives the values to yield."""


class GenericOp(StructuredOp, name="linalg.generic"):
    """A structured op with any maps and body."""

    maps = Attr(kinds.MAPS, key="indexing_maps")
    iterators = Attr(
        kinds.array_of(kinds.enum(PARALLEL, REDUCTION, mnemonic="linalg.iterator_type")), key="iterator_types"
    )
    inherent_attributes = ("doc", "library_call")

    def __init__(
        self,
        inputs: Sequence[Value],
        inits: Sequence[Value],
        maps: Sequence[AffineMap],
        iterators: Sequence[str],
        region: Region | None = None,
    ) -> None:
        """With no region the body starts empty: the caller ends it with a `YieldOp`."""
        region = region or Region(Block(value.type.element for value in (*inputs, *inits)))
        super().__init__(
            [inputs, inits], result_types_for(inits), [region], maps=tuple(maps), iterators=tuple(iterators)
        )

    @property
    def indexing_maps(self) -> tuple[AffineMap, ...]:
        return self.maps

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return self.iterators

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes = dict(parser.attribute_of(kinds.DICTIONARY)) if parser.peek("#") else parser.attr_dict()
        attributes |= parser.attr_dict()
        inputs, inits = parser.operand_group("ins"), parser.operand_group("outs")
        if parser.accept("attrs"):
            parser.expect("=")
            attributes |= parser.dictionary()
        region = parser.region()
        return parser.with_attributes(cls.create([inputs, inits], parser.arrow_types(), [region]), attributes)

    def print(self, printer: Printer) -> str:
        traits, others = {"indexing_maps": self.maps, "iterator_types": self.iterators}, dict(self.attributes)
        self.complete_generic_form(traits, others)
        text = f" {printer.attribute(traits)}"
        text += printer.operand_group("ins", self.inputs) + printer.operand_group("outs", self.inits)
        text += f" attrs =  {printer.attribute(others)}" if others else ""
        text += f" {printer.region(self.regions[0])}"
        return text + (f" -> {spell_result_types(self.result_types)}" if self.results else "")


def build_generic(
    builder: Builder,
    inputs: Sequence[Value],
    inits: Sequence[Value],
    maps: Sequence[AffineMap],
    iterators: Sequence[str],
    body: BodyBuilder,
) -> GenericOp:
    op = GenericOp(inputs, inits, maps, iterators)
    builder.insert(op)
    with builder.inside(op.body):
        builder.insert(YieldOp(body(*op.body.arguments)))
    return op


def build_elementwise(builder: Builder, inputs: Sequence[Value], init: Value, body: BodyBuilder) -> GenericOp:
    """A generic whose operands all have one shape, and are read at the same place."""
    rank = init.type.rank
    maps = [AffineMap.identity(rank)] * (len(inputs) + 1)
    return build_generic(builder, inputs, [init], maps, [PARALLEL] * rank, body)


def build_copy(builder: Builder, source: Value, init: Value) -> GenericOp:
    return build_elementwise(builder, [source], init, lambda x, _: [x])


def as_generic(op: StructuredOp) -> GenericOp:
    """A new generic with the same operands and meaning, not yet in a block."""
    generic = GenericOp(op.inputs, op.inits, op.indexing_maps, op.iterator_types, op.regions[0].clone())
    generic.attributes.update(op.attributes)
    generic.location = op.location
    return generic
