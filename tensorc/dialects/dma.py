"""The copies by a DMA engine of the memref and affine dialects.

A copy is done as soon as it starts, so a wait does nothing. As in MLIR, each op has one list of operands, which the
ranks or the maps divide.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from tensorc.dialects.affine_syntax import InlineExpressions, spell_inline
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.fields import Attr, Operands
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, MemRefType
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_COUNT = "count"


class Place(NamedTuple):
    """The element of `buffer` whose indices `map` gives of `arguments`."""

    buffer: Value
    map: AffineMap
    arguments: Sequence[Value]


class DmaLike(Op):
    inputs = Operands()
    parts: ClassVar[tuple[str, ...]]
    """The places and the count, as they are written. A stride and a run length may follow."""
    has_maps: ClassVar[bool] = False
    has_strides: ClassVar[bool] = False

    def _divided(self) -> tuple[dict[str, Place], list[Value]]:
        places, numbers, rest = {}, [], list(self.inputs)
        for name in self.parts:
            if not rest:
                raise self.error(f"has no operand for its {name}")
            first = rest.pop(0)
            if name == _COUNT:
                numbers.append(first)
                continue
            if not isinstance(first.type, MemRefType):
                raise self.error(f"has {first.type} for its {name}, but takes a memref")
            map = self.properties[f"{name}_map"] if self.has_maps else AffineMap.identity(first.type.rank)
            count = map.num_dims + map.num_symbols
            places[name], rest = Place(first, map, rest[:count]), rest[count:]
        return places, numbers + rest

    @property
    def places(self) -> dict[str, Place]:
        """Those of "source", "dest" and "tag" that the op has."""
        return self._divided()[0]

    @property
    def numbers(self) -> list[Value]:
        """The number of elements, and perhaps the stride and the number of elements after each."""
        return self._divided()[1]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        inputs, buffers = [], []
        maps: dict[str, Any] = {}
        for position, name in enumerate(cls.parts):
            if position:
                parser.expect(",")
            inputs.append(parser.operand())
            if name == _COUNT:
                continue
            buffers.append(inputs[-1])
            if cls.has_maps:
                expressions = InlineExpressions(parser)
                maps[f"{name}_map"], arguments = expressions.as_map(parser.delimited("[", expressions.expression))
            else:
                arguments = parser.delimited("[", parser.operand)
            inputs += arguments
        while parser.accept(","):
            inputs.append(parser.operand())
        attributes = parser.attr_dict()
        parser.expect(":")
        for position, buffer in enumerate(buffers):
            if position:
                parser.expect(",")
            parser.type_of(buffer)
        return parser.with_attributes(cls([inputs], **maps), attributes)

    def print(self, printer: Printer) -> str:
        places, (count, *strides) = self._divided()
        spelt = {_COUNT: printer.value(count)}
        for name, (buffer, map, arguments) in places.items():
            spelt[name] = f"{printer.value(buffer)}[{', '.join(spell_inline(printer, map, arguments))}]"
        text = ", ".join([*(spelt[name] for name in self.parts), *(printer.value(value) for value in strides)])
        types = printer.types([place.buffer for place in places.values()])
        return f" {text}{printer.attr_dict(self, self.properties)} : {types}"

    def verify(self) -> None:
        places, numbers = self._divided()
        for name, (buffer, map, arguments) in places.items():
            if len(map.results) != buffer.type.rank or len(arguments) != map.num_dims + map.num_symbols:
                raise self.error(f"needs {buffer.type.rank} indices for its {name}")
        if len(numbers) not in ((1, 3) if self.has_strides else (1,)):
            more = ", and then both a stride and a run length or neither" * self.has_strides
            raise self.error(f"needs an index for each axis of its memrefs and a count{more}")
        for value in (*numbers, *(value for place in places.values() for value in place.arguments)):
            if value.type is not INDEX:
                raise self.error(f"has {value.type} for an index or a count, but takes index")


class DmaStartLike(DmaLike):
    has_strides = True

    @property
    def strided_place(self) -> str | None:
        """A stride is for the slower memory, which is the space with the lower number."""
        if len(self.numbers) == 1:
            return None
        source, dest = (_space_number(self.places[name]) for name in ("source", "dest"))
        if source is None or dest is None or source == dest:
            raise self.error("has a stride, so it runs only between memory spaces with different numbers")
        return "source" if source < dest else "dest"

    def check_runnable(self) -> None:
        for name in ("source", "dest"):
            type = self.places[name].buffer.type
            if isinstance(type, MemRefType) and (type.layout or type.mapping):
                raise self.error(f"has the {name} {type}, but runs only on memrefs without a layout")

    def verify(self) -> None:
        super().verify()
        source, dest = (self.places[name].buffer.type for name in ("source", "dest"))
        if source.element is not dest.element:
            raise self.error(f"can't copy from {source} to {dest}")


def _space_number(place: Place) -> int | None:
    assert isinstance(place.buffer.type, MemRefType)
    number = (place.buffer.type.space or "0").partition(" ")[0]
    return int(number) if number.isdecimal() else None


class DmaWaitLike(DmaLike):
    parts = ("tag", _COUNT)


class DmaStartOp(DmaStartLike, name="memref.dma_start"):
    """Copies a number of elements that follow one another. With a stride, they lie in runs in the slower memory."""

    parts = ("source", "dest", _COUNT, "tag")


class DmaWaitOp(DmaWaitLike, name="memref.dma_wait"):
    """Waits for the copy that has this tag."""


class AffineDmaStartOp(DmaStartLike, name="affine.dma_start"):
    """`memref.dma_start`, with indices that are the results of maps."""

    dest_map = Attr(kinds.MAP, key="dst_map")
    source_map = Attr(kinds.MAP, key="src_map")
    tag_map = Attr(kinds.MAP)
    parts = ("source", "dest", "tag", _COUNT)
    has_maps = True


class AffineDmaWaitOp(DmaWaitLike, name="affine.dma_wait"):
    """`memref.dma_wait`, with indices that are the results of a map."""

    tag_map = Attr(kinds.MAP)
    has_maps = True
