"""The ops of `iree_vector_ext` that gather, scatter and search."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.iree.clauses import verify_block, verify_updated
from tensorc.dialects.shaped import verify_indices
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_SCALAR,
    A_TENSOR,
    A_VECTOR,
    AN_INDEX,
    Attr,
    Body,
    Constraint,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    Results,
)
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I1, INDEX, ShapedType, TensorType, VectorType, is_integer

_A_BASE = Constraint("a tensor or memory", lambda t: isinstance(t, ShapedType) and not isinstance(t, VectorType))
_INDICES = Constraint(
    "an index or a vector of them", lambda t: t is INDEX or (A_VECTOR.accepts(t) and t.element is INDEX)
)
_A_MASK = Constraint("a vector of i1", lambda type: isinstance(type, VectorType) and type.element is I1)
_INTEGERS = Constraint("a vector of integers", lambda type: isinstance(type, VectorType) and is_integer(type))
_POSITIONS = "$base `[` $offsets `]` (` ` `[` $index_vectors^ `:` type($index_vectors) `]`)?"


class IndexedTransferLike(Op):
    """Pairs each position of a vector with an element of `base`, counted from `offsets`.

    The maps take the position, and as symbols what the index vectors hold there. The first gives the element, and the
    others the position in each index vector and in the mask.
    """

    base: Operand
    offsets: Operands
    index_vectors: Operands
    mask: OptionalOperand
    indexing_maps = Attr(kinds.MAPS)

    def verify_transfer(self, vector: Value) -> None:
        verify_indices(self, self.base, self.offsets)
        if vector.type.element is not self.base.type.element:
            raise self.error(f"needs one element type, but has {vector.type} and {self.base.type}")
        indexed: Sequence[Value] = [self.base, *self.index_vectors, *([self.mask] if self.mask else [])]
        if len(self.indexing_maps) != len(indexed):
            raise self.error(f"has {len(self.indexing_maps)} maps, but needs {len(indexed)}")
        wanted = vector.type.rank, len(self.index_vectors)
        for position, (map, value) in enumerate(zip(self.indexing_maps, indexed, strict=True)):
            if (map.num_dims, map.num_symbols, len(map.results)) != (*wanted, value.type.rank):
                raise self.error(
                    f"has the map {map} for {value.type}, but needs {wanted[0]} dimensions, {wanted[1]} symbols"
                    f" and {value.type.rank} results"
                )
            sizes = tuple(None if axis is None else vector.type.shape[axis] for axis in map.positions)
            if position and sizes != value.type.shape:
                raise self.error(f"has the map {map}, which doesn't pick the axes of {value.type} from {vector.type}")


class TransferGatherOp(IndexedTransferLike, name="iree_vector_ext.transfer_gather"):
    """Reads a vector. Where the mask is off, it holds `padding`."""

    base = Operand(_A_BASE)
    offsets = Operands(AN_INDEX)
    index_vectors = Operands(_INDICES)
    padding = Operand(A_SCALAR)
    mask = OptionalOperand(_A_MASK)
    output = Result(A_VECTOR)
    syntax = f"{_POSITIONS} `,` $padding (`,` $mask^)? prop-dict `:` type($base) `,` type($output) (`,` type($mask)^)?"

    def effects(self) -> Effect:
        return Effect.NONE if isinstance(self.base.type, TensorType) else Effect.READ

    def verify(self) -> None:
        self.verify_transfer(self.output)
        if self.padding.type is not self.base.type.element:
            raise self.error(f"pads {self.base.type} with {self.padding.type}")


class TransferScatterOp(IndexedTransferLike, name="iree_vector_ext.transfer_scatter"):
    """Writes the elements of a vector where the mask is on. No two of them may go to one place."""

    base = Operand(_A_BASE)
    value = Operand(A_VECTOR)
    offsets = Operands(AN_INDEX)
    index_vectors = Operands(_INDICES)
    mask = OptionalOperand(_A_MASK)
    outputs = Results(A_TENSOR)
    syntax = (
        f"$value `into` {_POSITIONS} (`,` $mask^)? prop-dict `:` type($value) `,` type($base) (`,` type($mask)^)?"
        " (`->` type($outputs)^)?"
    )

    def effects(self) -> Effect:
        return Effect.NONE if self.results else Effect.WRITE

    def tied_operand(self, result: Value) -> int:
        return 0

    def verify(self) -> None:
        self.verify_transfer(self.value)
        verify_updated(self, self.base)


class VectorYieldOp(Op, name="iree_vector_ext.yield"):
    """Says whether the first of two values wins."""

    values = Operands()
    syntax = "attr-dict ($values^ `:` type($values))?"
    effect = Effect.NONE
    is_terminator = True


class VectorArgCompareOp(Op, name="iree_vector_ext.arg_compare"):
    """The best element along an axis, and its index: the one given for it, or its position plus `index_base`."""

    source = Operand(A_VECTOR)
    source_indices = OptionalOperand(_INTEGERS)
    init = Operand(A_VECTOR)
    init_indices = Operand(_INTEGERS)
    index_base = OptionalOperand(AN_INDEX)
    axis = Attr(kinds.INT, key="dimension")
    best = Result(A_VECTOR)
    best_indices = Result(_INTEGERS)
    body = Body()
    syntax = (
        "attr-dict `dimension` `(` $axis `)`"
        " `ins` `(` $source (`,` $source_indices^)? `:` type($source) (`,` type($source_indices)^)? `)`"
        " `inits` `(` $init `,` $init_indices `:` type($init) `,` type($init_indices) `)`"
        " (`index_base` `(` $index_base^ `:` type($index_base) `)`)? $body `->` type($best) `,` type($best_indices)"
    )
    effect = None
    terminator = (VectorYieldOp.name,)
    name_hint = ("result_value", "result_index")

    def verify(self) -> None:
        type, index = self.source.type, self.init_indices.type.element
        if not 0 <= self.axis < type.rank:
            raise self.error(f"reduces axis {self.axis}, but {type} has rank {type.rank}")
        reduced = type.with_shape(size for axis, size in enumerate(type.shape) if axis != self.axis)
        wanted = [reduced, reduced.with_element(index)]
        if [self.init.type, self.init_indices.type] != wanted or self.result_types != wanted:
            raise self.error(f"needs inits and results of the types {wanted[0]} and {wanted[1]}")
        if self.source_indices and (self.index_base or self.source_indices.type is not type.with_element(index)):
            raise self.error(f"takes indices only as {type.with_element(index)}, and then no index_base")
        verify_block(self, self.body, [type.element] * 2, [I1])
