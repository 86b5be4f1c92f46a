"""Vector products and the reduction of a row. `lower-vector-ops` rewrites them."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.elementwise import FASTMATH, FASTMATH_SYNTAX, NO_FLAGS
from tensorc.dialects.vector.arithmetic import CombiningOp
from tensorc.ir import kinds
from tensorc.ir.fields import A_SCALAR, A_VECTOR, Attr, Operand, OptionalOperand, Result
from tensorc.ir.operation import Op
from tensorc.ir.types import INDEX, Shape, Type, VectorType, is_float, is_scalar
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class ReductionOp(CombiningOp, name="vector.reduction"):
    """Combines the lanes of a row, and the accumulator if there is one."""

    source = Operand(A_VECTOR)
    accumulator = OptionalOperand(A_SCALAR)
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result(A_SCALAR)
    syntax = (
        f"` ` $kind `,` $source (`,` $accumulator^)? {FASTMATH_SYNTAX} attr-dict `:` type($source) `into` type($output)"
    )
    prints_segments = False

    def verify(self) -> None:
        source = self.source.type
        if source.rank > 1:
            raise self.error(f"reduces {source}, but takes a vector of rank 0 or 1")
        for value in filter(None, (self.accumulator, self.output)):
            if value.type is not source.element:
                raise self.error(f"has an accumulator or result of type {value.type}, but reduces {source}")
        _ = self.combiner


class OuterProductOp(CombiningOp, name="vector.outerproduct"):
    """Multiplies each lane of a row by a second row or a scalar, and combines that with the accumulator if given."""

    lhs = Operand(A_VECTOR)
    rhs = Operand()
    accumulator = OptionalOperand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = "$lhs `,` $rhs (`,` $accumulator^)? attr-dict `:` type($lhs) `,` type($rhs)"
    prints_segments = False

    def infer_types(self) -> Sequence[Type]:
        return [VectorType(self.lhs.type.shape + self.rhs.type.shape, self.lhs.type.element)]

    def verify(self) -> None:
        lhs, rhs = self.lhs.type, self.rhs.type
        if lhs.rank != 1 or not (is_scalar(rhs) or (isinstance(rhs, VectorType) and rhs.rank == 1)):
            raise self.error(f"multiplies {lhs} by {rhs}, but takes a row and a row or scalar")
        for role, value in (("rhs", self.rhs), ("accumulator", self.accumulator), ("result", self.output)):
            if value and value.type.element is not lhs.element:
                raise self.error(
                    f"lhs is {lhs} and {role} is {value.type}, but they must have the same element type;"
                    " extend the narrower operands first"
                )
        for value in filter(None, (self.accumulator, self.output)):
            if [value.type] != self.infer_types():
                raise self.error(
                    f"has an accumulator or result of type {value.type}, but needs {self.infer_types()[0]}"
                )
        _ = self.combiner


class ContractOp(CombiningOp, name="vector.contract"):
    """Combines products into the accumulator over a nest of loops. Narrower operands are extended first, as signed."""

    lhs = Operand(A_VECTOR)
    rhs = Operand(A_VECTOR)
    accumulator = Operand()
    indexing_maps = Attr(kinds.MAPS)
    iterator_types = Attr(kinds.array_of(kinds.enum("parallel", "reduction", mnemonic="vector.iterator_type")))
    fastmath = Attr(FASTMATH, NO_FLAGS)
    output = Result()

    @property
    def loop_sizes(self) -> Shape:
        sizes = {
            loop: size
            for map, operand in zip(self.indexing_maps, self.operands, strict=True)
            for loop, size in zip(map.projected_dims, operand.type.shape, strict=True)
        }
        return tuple(sizes[loop] for loop in range(len(self.iterator_types)))

    @property
    def reduction_loops(self) -> list[int]:
        return [loop for loop, kind in enumerate(self.iterator_types) if kind == "reduction"]

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        attributes, start = dict(parser.attribute_of(kinds.DICTIONARY)), parser.position
        operands = parser.operands()
        attributes |= parser.attr_dict()
        parser.expect(":")
        types = parser.types()
        parser.expect("into")
        types.append(parser.type())
        parser.check_types(operands, types, start)
        if len(operands) != 3:
            raise parser.error(f"'{cls.name}' op has {len(operands)} operands, but needs 3", start)
        return parser.with_attributes(cls(operands, types[-1:]), attributes)

    def print(self, printer: Printer) -> str:
        trait = {"indexing_maps": self.indexing_maps, "iterator_types": self.iterator_types}
        trait["kind"] = self.schema.fields["kind"].kind.encode(self.kind)
        text = f" {printer.attribute(trait)} {printer.values(self.operands)}{printer.attr_dict(self, trait)}"
        return f"{text} : {self.lhs.type}, {self.rhs.type} into {self.output.type}"

    def verify(self) -> None:
        type = self.output.type
        if self.accumulator.type is not type or not (is_scalar(type) or isinstance(type, VectorType)):
            raise self.error(f"needs an accumulator and a result of one scalar or vector type, but gives {type}")
        for factor in (self.lhs.type, self.rhs.type):
            is_narrower = is_float(factor) == is_float(type) and factor.width < type.width
            if factor.element is not type.element and (not is_narrower or type.element is INDEX):
                raise self.error(f"has an operand of type {factor}, whose elements don't extend to {type.element}")
        self._verify_maps()
        _ = self.combiner

    def _verify_maps(self) -> None:
        maps, loops = self.indexing_maps, set(range(len(self.iterator_types)))
        if len(maps) != 3:
            raise self.error(f"has {len(maps)} indexing maps, but needs 3")
        for map, operand in zip(maps, self.operands, strict=True):
            if not map.is_projected_permutation or (map.num_dims, len(map.results)) != (len(loops), operand.type.rank):
                raise self.error(
                    f"has the map {map}, but needs one of its {len(loops)} loops for each axis of {operand.type}"
                )
        if maps[0].dims | maps[1].dims != loops or maps[2].dims != loops - set(self.reduction_loops):
            raise self.error("needs every loop in lhs or rhs, and just the parallel ones in the accumulator")
        for map, operand in zip(maps, self.operands, strict=True):
            sizes = [self.loop_sizes[loop] for loop in map.projected_dims]
            expected = operand.type.with_shape(sizes) if sizes else operand.type
            if operand.type is not expected:
                raise self.error(f"has an operand of type {operand.type}, but the others make it {expected}")
