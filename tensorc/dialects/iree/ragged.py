"""The ops of `iree_tensor_ext` on rows of different lengths. They are read, and never run."""

from __future__ import annotations

from tensorc.dialects.shaped import verify_dynamic_sizes
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Operand, Operands, OptionalOperand, Result
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import is_integer


class CastToRaggedOp(Op, name="iree_tensor_ext.cast_to_ragged_shape"):
    """Cuts an axis into rows, each from one entry of `row_starts` to the next."""

    source = Operand(A_TENSOR_OR_MEMREF)
    row_starts = Operand(A_TENSOR_OR_MEMREF)
    row_count = OptionalOperand(AN_INDEX)
    source_sizes = Operands(AN_INDEX)
    axis = Attr(kinds.INDEX_INT, key="raggedDim")
    output = Result(A_TENSOR_OR_MEMREF)
    syntax = (
        "$source `ragged_dim` `(` $axis `)` `column_lengths` `(` $row_starts `)`"
        " (`num_ragged_rows` `(` $row_count^ `)`)?"
        " attr-dict `:` `(` type($source) (`{` $source_sizes^ `}`)? `,` type($row_starts) `)` `->` type($output)"
    )
    effect = Effect.NONE

    def verify(self) -> None:
        source, result, starts = self.source.type, self.output.type, self.row_starts.type
        verify_dynamic_sizes(self, source, self.source_sizes)
        if not 0 <= self.axis < source.rank or result.rank != source.rank + 1 or result.element is not source.element:
            raise self.error(f"can't cut axis {self.axis} of {source} into rows to get {result}")
        if starts.rank != 1 or not is_integer(starts):
            raise self.error(f"needs integers along one axis for the starts of the rows, but has {starts}")


class LinearizeRaggedOp(Op, name="iree_tensor_ext.linearize_ragged_dims"):
    """Joins the rows into one axis again."""

    source = Operand(A_TENSOR_OR_MEMREF)
    result_sizes = Operands(AN_INDEX)
    output = Result(A_TENSOR_OR_MEMREF)
    syntax = "$source attr-dict `:` type($source) `->` type($output) (`{` $result_sizes^ `}`)?"
    effect = Effect.NONE

    def verify(self) -> None:
        source, result = self.source.type, self.output.type
        verify_dynamic_sizes(self, result, self.result_sizes)
        if result.rank >= source.rank or result.element is not source.element:
            raise self.error(f"can't join the rows of {source} to get {result}")
