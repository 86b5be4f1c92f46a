"""Scaled dot-product attention."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from tensorc.dialects.arith import constant
from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg_ext.bodies import YIELD, YieldOp
from tensorc.dialects.linalg_ext.nests import CustomOp
from tensorc.ir import kinds
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import Attribute, DenseArray, DictAttr
from tensorc.ir.fields import (
    A_SCALAR,
    A_TENSOR_OR_MEMREF,
    AN_INDEX,
    Attr,
    Operand,
    OptionalOperand,
    RegionField,
    Result,
)
from tensorc.ir.operation import Block, Effect, Op, Value
from tensorc.ir.types import F32, F64, I32, is_float
from tensorc.ir.verifier import verify_fields
from tensorc.syntax.parser import Parser


class AttentionLike(CompositeOp):
    """`softmax(modify(query * key * scale) + mask) * value`. An integer mask hides the keys where it is 0.

    As in IREE, a row whose keys are all hidden gives NaN, and the body sees scores that are scaled for base 2.
    """

    query = Operand(A_TENSOR_OR_MEMREF)
    key = Operand(A_TENSOR_OR_MEMREF)
    value = Operand(A_TENSOR_OR_MEMREF)
    mask: OptionalOperand
    init: Operand

    @property
    def maps(self) -> Sequence[AffineMap]:
        """A map for each operand. By default the axes are the batch, then rows, then features."""
        rank = self.init.type.rank
        row, feature, position, column = range(rank - 2, rank + 2)
        tails = [(row, feature), (position, feature), (position, column), *[(row, position)] * bool(self.mask)]
        maps = [AffineMap.projection(rank + 2, (*range(rank - 2), *tail)) for tail in (*tails, (row, column))]
        return maps if self.scale is None else [*maps[:3], AffineMap(rank + 2, ()), *maps[3:]]

    @property
    def scale(self) -> Value | None:
        """None stands for one over the root of the number of features."""
        return None

    @property
    def modifier(self) -> Block | None:
        """The body that changes each score, unless it gives the score back."""
        body = self.regions[0].block if self.regions and self.regions[0].blocks else None
        return body if body and (body.first is not body.last or body.terminator.operands != body.arguments) else None

    @property
    def is_base_two(self) -> bool:
        """Whether scores are multiplied by log2(e) where the program can tell: in the body, or the running maximum."""
        is_visible = self.modifier is not None or len(self.inits) > 1
        return is_visible and bool(self.properties.get("config", {}).get("use_exp2", True))

    def loops_of(self, field: str) -> tuple[int, ...]:
        """The loop of each axis of the operand in that field."""
        position: int = self.schema.fields[field].start(self)
        return self.maps[position].projected_dims

    @property
    def position_loops(self) -> list[int]:
        """The loops over the keys, which the softmax normalizes over."""
        return [loop for loop in self.loops_of("value") if loop not in self.loops_of("init")]

    @property
    def row_loops(self) -> list[int]:
        """The loops of the result that the scores depend on."""
        skipped = {self.schema.fields[name].start(self) for name in ("value", "init")}
        used = {loop for position, map in enumerate(self.maps) if position not in skipped for loop in map.dims}
        return [loop for loop in self.loops_of("init") if loop in used]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(value, map.positions) for value, map in zip(self.operands, self.maps, strict=True)]

    def verify_operands(self) -> None:
        self.expect_floats(self.query, self.key, self.value, *self.inits, *([self.scale] if self.scale else []))
        if not self.properties.get("given_maps") and self.init.type.rank < 2:
            raise self.error(f"needs indexing_maps, or a result of rank 2 or more, but has {self.init.type}")
        maps = self.maps
        if len(maps) != len(self.operands) or not all(map.is_projected_permutation for map in maps):
            raise self.error(f"needs a projected permutation for each of its {len(self.operands)} operands")
        if unused := set(range(max(map.num_dims for map in maps))).difference(*(map.dims for map in maps)):
            raise self.error(f"has no operand axis indexed by d{min(unused)}, so that loop has no extent")
        if self.mask and not set(self.loops_of("mask")) <= {*self.row_loops, *self.position_loops}:
            raise self.error("has a mask that is indexed by a loop which the scores don't have")
        if self.regions and self.regions[0].blocks:
            self._verify_body(self.regions[0].block)

    def _verify_body(self, body: Block) -> None:
        types = body.argument_types
        if len(types) != 1 or not is_float(types[0]) or len(self.regions[0].blocks) > 1:
            raise self.error("needs a body of one block that takes one float, the score")
        self.expect_body(body, types, types)
        for index in self.find(IndexOp):
            if index.loop not in (*self.row_loops, *self.position_loops):
                raise index.error(f"names the loop {index.loop}, which the scores don't have")


class _MappedAttentionOp(AttentionLike):
    scale_value = Operand(A_SCALAR)
    mask = OptionalOperand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)
    given_maps = Attr(kinds.MAPS, (), key="indexing_maps")
    config = Attr(kinds.DICTIONARY, DictAttr(), key="decomposition_config")
    region = RegionField()
    terminator = YIELD
    field_counts: ClassVar[tuple[int, int]] = (5, 1)

    @property
    def maps(self) -> Sequence[AffineMap]:
        return self.given_maps or super().maps

    @property
    def scale(self) -> Value:
        return self.scale_value

    def upgrade(self) -> None:
        """Older IREE had one layout, in which the value could be transposed, and no body. Later it had maps for all
        operands but the scale."""
        is_transposed = self.attributes.pop("transpose_v", False)
        if not self.given_maps:
            verify_fields(self)
            if self.init.type.rank >= 2:
                maps = list(self.maps)
                *batch, position, column = maps[2].projected_dims
                if is_transposed:
                    maps[2] = AffineMap.projection(maps[2].num_dims, [*batch, column, position])
                self.given_maps = tuple(maps)
        elif len(self.given_maps) == len(self.operands) - 1 > 3 and self.given_maps[3].results:
            maps = list(self.given_maps)
            self.given_maps = (*maps[:3], AffineMap(maps[0].num_dims, ()), *maps[3:])
        if self.regions and not self.region.blocks and self.operands:
            body = self.region.append(Block([F64 if self.operands[0].type.element is F64 else F32]))
            body.insert(YieldOp([body.arguments])).location = self.location


class AttentionOp(_MappedAttentionOp, name="iree_linalg_ext.attention"):
    """Attention with any layout, an optional mask, and a body that changes each score."""

    @classmethod
    def parse_inputs(cls, parser: Parser) -> list[Value]:
        values = super().parse_inputs(parser)
        # The oldest spelling had no scale.
        if len(values) == 3 and is_float(values[0].type):
            values.append(constant(parser.builder(), 1.0, values[0].type.element))
        return values


class OnlineAttentionOp(_MappedAttentionOp, name="iree_linalg_ext.online_attention"):
    """Attention that is not normalized: it updates a running result, row maximum and row sum with more keys."""

    maximum = Operand(A_TENSOR_OR_MEMREF)
    total = Operand(A_TENSOR_OR_MEMREF)
    field_counts = (5, 3)

    def verify_operands(self) -> None:
        super().verify_operands()
        if not set(self.loops_of("maximum")) == set(self.loops_of("total")) == set(self.row_loops):
            raise self.error(f"needs a maximum and a sum that are indexed by the rows' loops {self.row_loops}")


class TorchAttentionOp(AttentionLike, name="tm_tensor.attention"):
    """Attention on batches of matrices, scaled by one over the root of the number of features."""

    mask = OptionalOperand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)
    field_counts = (4, 1)

    def complete_generic_form(self, properties: dict[str, Attribute], attributes: dict[str, Attribute]) -> None:
        properties["operandSegmentSizes"] = DenseArray((len(self.inputs), 1), I32)


class IndexOp(Op, name="iree_linalg_ext.index"):
    """The current position in one loop of the enclosing attention. In a `custom_op` it is where the tile starts: 0."""

    loop = Attr(kinds.INT, key="dim")
    output = Result(AN_INDEX)
    syntax = "$loop attr-dict `:` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        if isinstance(owner := self.parent_op, CustomOp):
            if not 0 <= self.loop < len(owner.iterators):
                raise self.error(f"names the loop {self.loop}, but its op has {len(owner.iterators)}")
        elif self.enclosing(AttentionLike) is None:
            raise self.error("must be in the body of an attention or a custom_op")
