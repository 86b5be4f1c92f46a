"""The ops of `iree_gpu` with which the threads copy a tile to shared memory together."""

from __future__ import annotations

from tensorc.dialects.iree.clauses import BOOLS, parse_clause, verify_updated
from tensorc.dialects.scf import InParallelOp, ParallelWriteLike
from tensorc.dialects.shaped import verify_indices
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.fields import A_TENSOR, A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Constraint, Operand, Operands, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import DYNAMIC, INDEX, MemRefType, ShapedType, VectorType, is_integer, shapes_agree
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

_A_LIST = Constraint("integers along one axis", lambda t: isinstance(t, ShapedType) and t.rank == 1 and is_integer(t))
_A_START = Constraint(
    "an index or a row of them",
    lambda t: t is INDEX or (isinstance(t, VectorType) and t.rank == 1 and t.element is INDEX),
)


class _CopyLike(Op):
    source: Operand
    dest: Operand
    in_bounds = Attr(kinds.optional(BOOLS), None)
    """Along an axis that isn't, the source may end early, and zeros stand for the rest."""
    outputs = Results(A_TENSOR)

    def effects(self) -> Effect:
        if not self.results:
            return Effect.WRITE
        return Effect.READ if isinstance(self.source.type, MemRefType) else Effect.NONE

    def tied_operand(self, result: Value) -> int:
        return type(self).schema.fields["dest"].start(self)  # type: ignore[no-any-return]

    def _print_in_bounds(self, printer: Printer) -> str:
        clause = "" if self.in_bounds is None else f" in_bounds {printer.attribute(self.in_bounds)}"
        return clause + printer.attr_dict(self, self.properties)

    def verify(self) -> None:
        if self.source.type.element is not self.dest.type.element:
            raise self.error(f"copies {self.source.type} to {self.dest.type}, which has another element type")
        if self.in_bounds is not None and len(self.in_bounds) != self.dest.type.rank:
            raise self.error(f"has {len(self.in_bounds)} entries of in_bounds for {self.dest.type}")


class CoalescedGatherOp(_CopyLike, ParallelWriteLike, name="iree_gpu.coalesced_gather_dma"):
    """The lanes of a subgroup fill `dest` from `source`. `indices` pick the positions along its first axes."""

    source = Operand(A_TENSOR_OR_MEMREF)
    indices = Operands(_A_LIST)
    dest = Operand(A_TENSOR_OR_MEMREF)
    lane = Operand(AN_INDEX)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, indices = parser.operand(), parser.delimited("[", parser.operand) if parser.peek("[") else []
        parser.expect("into")
        dest = parser.operand()
        parser.expect("lane", "(")
        lane = parser.operand()
        parser.expect(")")
        in_bounds, attributes = parse_clause(parser, "in_bounds", BOOLS), parser.attr_dict()
        parser.expect(":")
        parser.check_types([source, *indices, dest, lane], parser.types(), parser.op_start)
        op = cls([source, indices, dest, lane], parser.arrow_types(), in_bounds=in_bounds)
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}{printer.sizes(self.indices) if self.indices else ''}"
        text += f" into {printer.value(self.dest)} lane({printer.value(self.lane)}){self._print_in_bounds(printer)}"
        return f"{text} : {printer.types(self.operands)}{''.join(f' -> {type}' for type in self.result_types)}"

    def verify(self) -> None:
        super().verify()
        source, dest = self.source.type, self.dest.type
        if self.results or not isinstance(self.parent_op, InParallelOp):
            verify_updated(self, self.dest)
        if source.rank != dest.rank or len(self.indices) > dest.rank:
            raise self.error(f"can't gather {dest} from {source} with {len(self.indices)} lists of indices")
        for axis, size in enumerate(dest.shape):
            is_gathered = axis < len(self.indices)
            given = self.indices[axis].type.shape[0] if is_gathered else source.shape[axis]
            may_be_short = not is_gathered and self.in_bounds and not self.in_bounds[axis]
            if not may_be_short and not shapes_agree([given], [size]):
                raise self.error(f"reads {given} elements along axis {axis}, but {dest} has {size}")


class AsyncCopyOp(_CopyLike, name="iree_gpu.async_dma"):
    """The threads copy a tile of the shape of `transfer_type`. A vector in `source_indices` gathers that axis."""

    source = Operand(A_TENSOR_OR_MEMREF)
    source_indices = Operands(_A_START)
    dest = Operand(A_TENSOR_OR_MEMREF)
    dest_indices = Operands(AN_INDEX)
    transfer_type = Attr(kinds.instance_of(VectorType, "a vector type"))
    permutation_map = Attr(kinds.optional(kinds.MAP), None)
    """From the axes of the source to those of the tile."""

    @property
    def source_axes(self) -> tuple[int, ...]:
        """For each axis of the tile."""
        return (self.permutation_map or AffineMap.identity(self.source.type.rank)).projected_dims

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        source, source_indices = parser.operand(), parser.delimited("[", parser.operand)
        parser.expect("to")
        dest, dest_indices = parser.operand(), parser.delimited("[", parser.operand)
        parser.expect(",")
        op = cls([source, source_indices, dest, dest_indices])
        op.transfer_type = parser.attribute_of(cls.schema.fields["transfer_type"].kind)
        op.permutation_map = parse_clause(parser, "permutation_map", kinds.MAP)
        op.in_bounds, attributes = parse_clause(parser, "in_bounds", BOOLS), parser.attr_dict()
        parser.expect(":")
        parser.type_of(source)
        if parser.peek("["):
            parser.check_types(source_indices, parser.delimited("[", parser.type), parser.op_start)
        parser.expect(",")
        parser.type_of(dest)
        op.define_results(parser.arrow_types())
        return parser.with_attributes(op, attributes)

    def print(self, printer: Printer) -> str:
        text = f" {printer.value(self.source)}{printer.sizes(self.source_indices)}"
        text += f" to {printer.value(self.dest)}{printer.sizes(self.dest_indices)}, {self.transfer_type}"
        text += "" if self.permutation_map is None else f" permutation_map {printer.attribute(self.permutation_map)}"
        text += f"{self._print_in_bounds(printer)} : {self.source.type}"
        if any(index.type is not INDEX for index in self.source_indices):
            text += f" [{printer.types(self.source_indices)}]"
        return f"{text}, {self.dest.type}{''.join(f' -> {type}' for type in self.result_types)}"

    def verify(self) -> None:
        super().verify()
        verify_updated(self, self.dest)
        verify_indices(self, self.source, self.source_indices)
        verify_indices(self, self.dest, self.dest_indices)
        map, tile = self.permutation_map, self.transfer_type
        if map is not None and not (map.is_projected_permutation and map.num_dims == self.source.type.rank):
            raise self.error(f"has the map {map}, which doesn't pick axes of {self.source.type}")
        if not len(self.source_axes) == tile.rank == self.dest.type.rank:
            raise self.error(f"copies {tile}, but reads {len(self.source_axes)} axes and writes {self.dest.type}")
        sizes = dict(zip(self.source_axes, tile.shape, strict=True))
        for axis, index in enumerate(self.source_indices):
            if index.type is not INDEX and index.type.count != sizes.get(axis, DYNAMIC):
                raise self.error(f"gathers axis {axis} with {index.type}, which doesn't fit {tile}")
