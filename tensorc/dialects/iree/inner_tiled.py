"""A contraction whose elements are the tiles of a matrix instruction."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.iree.tile_kinds import KindError, Tile, semantics_of, tiles_of
from tensorc.ir import kinds
from tensorc.ir.attributes import DenseArray, OpaqueAttr
from tensorc.ir.fields import Attr, Constraint, Operands, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import (
    DYNAMIC,
    IntegerType,
    Shape,
    TensorType,
    Type,
    VectorType,
    spell_size,
    spell_types,
    static_product,
)
from tensorc.syntax.operand_printer import declared_attributes
from tensorc.syntax.parser import OLDER_FORMS, Parser
from tensorc.syntax.printer import Printer

_SHAPED = Constraint("a tensor or vector", lambda type: isinstance(type, (TensorType, VectorType)))
_ITERATORS = kinds.array_of(kinds.enum("parallel", "reduction", mnemonic="linalg.iterator_type"))
_DIALECT_ATTRIBUTE = kinds.instance_of(OpaqueAttr, "a dialect's attribute")


class InnerTiledOp(Op, name="iree_codegen.inner_tiled"):
    """Adds products of tiles to an accumulator's tiles. The maps index the outer axes, and the rest are the tile.

    A distributed op is run by all lanes of a subgroup together, and each has its own part of every tile.
    """

    inputs = Operands(_SHAPED)
    inits = Operands(_SHAPED)
    indexing_maps = Attr(kinds.MAPS)
    iterator_types = Attr(_ITERATORS)
    kind = Attr(_DIALECT_ATTRIBUTE)
    semantics = Attr(_DIALECT_ATTRIBUTE)
    permutations = Attr(kinds.array_of(kinds.INTS), ())
    outputs = Results()
    effect = Effect.NONE

    @property
    def is_distributed(self) -> bool:
        return semantics_of(self.semantics)[0]

    @property
    def tiles(self) -> Sequence[Tile]:
        return tiles_of(self.kind, self.is_distributed)

    def tile_axes(self, position: int) -> list[int]:
        """The axes of an operand's tile, in the order in which its kind lists them."""
        outer, rank = len(self.indexing_maps[position].results), self.operands[position].type.rank
        order = self.permutations[position] if self.permutations else range(rank - outer)
        return [outer + order.index(axis) for axis in range(rank - outer)]

    def tied_operand(self, result: Value) -> int | None:
        return len(self.inputs) + result.index

    def infer_types(self) -> Sequence[Type]:
        return [init.type for init in self.inits]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        parser.expect("ins")
        inputs = parser.delimited("(", parser.operand)
        parser.expect("outs")
        return cls._parse_rest(parser, inputs, parser.delimited("(", parser.operand))

    @classmethod
    def _parse_rest(cls, parser: Parser, inputs: list[Value], inits: list[Value]) -> InnerTiledOp:
        entries = parser.attr_dict()
        parser.expect(":")
        parser.check_types(inputs, parser.types(), parser.op_start)
        parser.expect("into")
        parser.check_types(inits, parser.types(), parser.op_start)
        op = parser.with_attributes(cls([inputs, inits]), entries)
        op.define_results(op.infer_types())
        return op

    def upgrade(self) -> None:
        """Older versions had no `semantics`: the size of the accumulator's tile told whether it was distributed."""
        if "semantics" in self.properties or not {"kind", "indexing_maps"} <= self.properties.keys():
            return
        if not (self.inits and self.indexing_maps):
            return
        try:
            whole = static_product(tiles_of(self.kind, False)[-1].shape)
        except KindError as error:
            raise self.error(str(error)) from None
        is_distributed = static_product(self.inits[0].type.shape[len(self.indexing_maps[-1].results) :]) != whole
        body = f"distributed = {str(is_distributed).lower()}, opaque = true"
        self.semantics = OpaqueAttr("iree_gpu.mma_semantics", body)

    def print(self, printer: Printer) -> str:
        text = f" ins({printer.values(self.inputs)}) outs({printer.values(self.inits)})"
        text += printer.bare_properties(declared_attributes(self, ())) + printer.attr_dict(self, self.properties)
        return f"{text} : {printer.types(self.inputs)} into {printer.types(self.inits)}"

    def verify(self) -> None:
        try:
            tiles = self.tiles
        except KindError as error:
            raise self.error(str(error)) from None
        if self.kind.name.partition(".")[0] != self.semantics.name.partition(".")[0]:
            raise self.error(f"has the kind #{self.kind.name}, which doesn't go with #{self.semantics.name}")
        if (len(self.inputs), len(self.inits)) != (len(tiles) - 1, 1):
            counts = f"{len(self.inputs)} inputs and {len(self.inits)} inits"
            raise self.error(f"has {counts}, but its kind takes {len(tiles) - 1} and 1")
        if self.result_types != self.infer_types():
            raise self.error(f"gives ({spell_types(self.result_types)}), but its init is {self.inits[0].type}")
        self._verify_maps()
        if len(self.permutations) not in (0, len(tiles)):
            raise self.error(f"has {len(self.permutations)} permutations for {len(tiles)} operands")
        for position, tile in enumerate(tiles):
            self._verify_tile(position, tile)

    def _verify_maps(self) -> None:
        maps, count, sizes = self.indexing_maps, len(self.iterator_types), dict[int, int]()
        if len(maps) != len(self.operands):
            raise self.error(f"has {len(maps)} indexing maps for {len(self.operands)} operands")
        for map, type in zip(maps, (operand.type for operand in self.operands), strict=True):
            if not map.is_projected_permutation or map.num_dims != count or len(map.results) >= type.rank:
                raise self.error(f"has the map {map}, but needs one of its {count} loops for each outer axis of {type}")
            for loop, size in zip(map.projected_dims, type.shape, strict=False):
                if size != DYNAMIC and sizes.setdefault(loop, size) != size:
                    raise self.error(f"gives loop {loop} the extent {sizes[loop]}, but {type} gives it {size}")
        parallel = {loop for loop, kind in enumerate(self.iterator_types) if kind == "parallel"}
        if len(maps[0].dims | maps[1].dims | maps[-1].dims) != count or maps[-1].dims != parallel:
            raise self.error("needs every loop in an operand, and just the parallel ones in the accumulator")
        for factor, scale in zip(maps, maps[2:-1], strict=False):
            if not scale.dims <= factor.dims:
                raise self.error(f"indexes scales by {scale}, which has loops that their factor's {factor} lacks")

    def _verify_tile(self, position: int, tile: Tile) -> None:
        type = self.operands[position].type
        rank = type.rank - len(self.indexing_maps[position].results)
        if self.permutations and sorted(self.permutations[position]) != list(range(rank)):
            raise self.error(f"has {list(self.permutations[position])}, which is no order of the tile's axes in {type}")
        element = IntegerType(tile.element.width) if isinstance(tile.element, IntegerType) else tile.element
        if type.element is not element:
            raise self.error(f"operand {position} is {type}, but its kind takes elements of {element}")
        shape = tuple(type.shape[axis] for axis in self.tile_axes(position))
        if semantics_of(self.semantics)[1]:
            if static_product(shape) != static_product(tile.shape):
                count = static_product(tile.shape)
                raise self.error(
                    f"operand {position} has tiles of {_spell(shape)}, but its kind takes {count} elements"
                )
        elif not _fits(shape, tile.shape, isinstance(type, VectorType)):
            raise self.error(
                f"operand {position} has tiles of {_spell(shape)}, but its kind takes {_spell(tile.shape)}"
            )


def _fits(shape: Shape, wanted: Shape, is_vector: bool) -> bool:
    """Axes of size 1 don't count. A size that follows the vector length is dynamic in anything but a vector."""
    given, needed = ([size for size in sizes if size != 1] for sizes in (shape, wanted))
    pairs = zip(given, needed, strict=False)
    return len(given) == len(needed) and all(a == b or (is_vector and b == DYNAMIC) for a, b in pairs)


def _spell(shape: Shape) -> str:
    return "x".join(map(spell_size, [size for size in shape if size != 1] or [1]))


def _parse_multi_mma(parser: Parser) -> Op:
    operands = parser.operands()
    op = InnerTiledOp._parse_rest(parser, operands[:2], operands[2:])
    given = [op.attributes.pop(f"{role}_permutation", None) for role in ("lhs", "rhs", "acc")]
    if any(given):
        triples = zip(given, operands, op.properties.get("indexing_maps", ()), strict=False)
        orders = (order or DenseArray(tuple(range(x.type.rank - len(map.results)))) for order, x, map in triples)
        op.permutations = tuple(parser.decode(kinds.INTS, order, parser.op_start) for order in orders)
    return op


OLDER_FORMS["iree_gpu.multi_mma"] = _parse_multi_mma
