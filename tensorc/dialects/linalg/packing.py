"""`linalg.pack` and `linalg.unpack`, which move a tensor into and out of a tiled layout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tensorc.dialects.linalg.structured import result_types_for
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute, DenseArray
from tensorc.ir.fields import A_SCALAR, A_TENSOR, A_TENSOR_OR_MEMREF, Attr, Operand, OptionalOperand, Results, Sizes
from tensorc.ir.operation import Effect, Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, I32, Type, shapes_agree, spell_types
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class RelayoutOp(Op):
    """The packed tensor has an outer axis for each plain axis, permuted, and then an axis for each tile."""

    source = Operand(A_TENSOR_OR_MEMREF)
    dest = Operand(A_TENSOR_OR_MEMREF)
    tiled_axes = Attr(kinds.INTS, key="inner_dims_pos")
    permutation = Attr(kinds.INTS, (), key="outer_dims_perm")
    outputs = Results(A_TENSOR)
    tiles: Sizes

    @property
    def plain(self) -> Value:
        return self.source if isinstance(self, PackOp) else self.dest

    @property
    def packed(self) -> Value:
        return self.dest if isinstance(self, PackOp) else self.source

    @property
    def outer_axes(self) -> Sequence[int]:
        """For each outer axis of the packed tensor, the plain axis."""
        return self.permutation or range(self.plain.type.rank)

    @property
    def packed_axes(self) -> list[list[int]]:
        """For each plain axis, its outer axis in the packed tensor, and then its tile's axis if it has one."""
        rank = self.plain.type.rank
        groups = [[self.outer_axes.index(axis)] for axis in range(rank)]
        for position, axis in enumerate(self.tiled_axes):
            groups[axis].append(rank + position)
        return groups

    def effects(self) -> Effect:
        return Effect.NONE if self.results else Effect.WRITE

    def tied_operand(self, result: Value) -> int:
        return 1

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source = parser.operand()
        padding = [next(iter(parser.operand_group("padding_value")), None)] if cls is PackOp else []
        properties: dict[str, Any] = {}
        if parser.accept("outer_dims_perm"):
            parser.expect("=")
            properties["permutation"] = parser.attribute_of(kinds.INT_LIST)
        parser.expect("inner_dims_pos", "=")
        properties["tiled_axes"] = parser.attribute_of(kinds.INT_LIST)
        parser.expect("inner_tiles", "=")
        tiles = parser.sizes()
        parser.expect("into")
        dest, attributes = parser.operand(), parser.attr_dict()
        parser.expect(":")
        # IREE's own op listed both operands' types in parentheses.
        if parser.accept("("):
            parser.type_of(source)
            parser.type_of(dest)
            parser.expect(")")
        else:
            parser.type_of(source)
        parser.expect("->")
        parser.type_of(dest)
        op = cls.create([source, dest, *padding, tiles], result_types_for([dest]), **properties)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        padding = [self.padding] if isinstance(self, PackOp) and self.padding else []
        permutation = f" outer_dims_perm = {list(self.permutation)}" if self.permutation else ""
        return (
            f" {printer.value(self.source)}{printer.operand_group('padding_value', padding)}{permutation}"
            f" inner_dims_pos = {list(self.tiled_axes)} inner_tiles = {printer.sizes(self.tiles)}"
            f" into {printer.value(self.dest)}{printer.attr_dict(self, self.properties)}"
            f" : {self.source.type} -> {self.dest.type}"
        )

    def verify(self) -> None:
        plain, packed, axes = self.plain.type, self.packed.type, list(self.tiled_axes)
        if type(plain) is not type(packed):
            raise self.error("mixes tensors and memrefs")
        if self.result_types != result_types_for([self.dest]) or plain.element is not packed.element:
            given = spell_types(self.result_types) or "nothing"
            raise self.error(f"moves {self.source.type} into {self.dest.type} and gives {given}, which differ")
        if len(set(axes)) != len(axes) or not set(axes) <= set(range(plain.rank)) or len(axes) != len(self.tiles):
            raise self.error(f"has inner_dims_pos = {axes}, but takes a distinct axis of {plain} for each tile")
        if sorted(self.outer_axes) != list(range(plain.rank)):
            raise self.error(f"has outer_dims_perm = {list(self.permutation)}, which doesn't permute {plain.rank} axes")
        if any(isinstance(tile, int) and tile < 1 for tile in self.tiles):
            raise self.error("has a tile size that is not positive")
        expected = packed_shape(plain, axes, self.tiles, self.outer_axes)
        if not shapes_agree(expected, packed.shape):
            raise self.error(f"has the packed type {packed}, but tiling {plain} gives {plain.with_shape(expected)}")


def packed_shape(plain: Type, tiled_axes: Sequence[int], tiles: Sequence[Size], outer_axes: Sequence[int]) -> list[int]:
    outer, inner = list(plain.shape), [static_size(tile) for tile in tiles]
    for axis, tile in zip(tiled_axes, inner, strict=True):
        outer[axis] = DYNAMIC if DYNAMIC in (outer[axis], tile) else -(-outer[axis] // tile)
    return [outer[axis] for axis in outer_axes] + inner


class PackOp(RelayoutOp, name="linalg.pack", older_names=["tensor.pack", "iree_linalg_ext.pack"]):
    """Cuts axes into tiles, and makes each tile contiguous. A padding value fills out the last tiles."""

    padding = OptionalOperand(A_SCALAR)
    tiles = Sizes("static_inner_tiles")
    name_hint = "pack"

    def __init__(
        self,
        source: Value,
        dest: Value,
        tiled_axes: Sequence[int],
        tiles: Sequence[Size],
        permutation: Sequence[int] = (),
        padding: Value | None = None,
    ) -> None:
        super().__init__(
            [source, dest, padding, tiles], [dest.type], tiled_axes=tuple(tiled_axes), permutation=tuple(permutation)
        )

    def verify(self) -> None:
        super().verify()
        source = self.source.type
        if self.padding and self.padding.type is not source.element:
            raise self.error(f"has a padding value of type {self.padding.type}, but packs {source}")
        for axis, tile in zip(self.tiled_axes, self.tiles, strict=True):
            size = source.shape[axis]
            if not self.padding and isinstance(tile, int) and size != DYNAMIC and size % tile:
                raise self.error(f"needs a padding value, since the tile {tile} doesn't divide the size {size}")


class UnpackOp(RelayoutOp, name="linalg.unpack", older_names=["tensor.unpack", "iree_linalg_ext.unpack"]):
    """Undoes a `linalg.pack`, dropping the padding."""

    tiles = Sizes("static_inner_tiles")
    name_hint = "unpack"

    def __init__(
        self,
        source: Value,
        dest: Value,
        tiled_axes: Sequence[int],
        tiles: Sequence[Size],
        permutation: Sequence[int] = (),
    ) -> None:
        super().__init__(
            [source, dest, tiles], [dest.type], tiled_axes=tuple(tiled_axes), permutation=tuple(permutation)
        )

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        attributes["operandSegmentSizes"] = DenseArray((1, 1, 0, len(self.operands) - 2), I32)
