"""The ops of `iree_codegen` that carry a hint on a value, or stand for one that IREE settles later."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import memref
from tensorc.dialects.iree.hints import HintLike
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR, A_TENSOR_OR_MEMREF, AN_INDEX, Attr, Operand, Result, Results, exactly
from tensorc.ir.operation import Effect, Op
from tensorc.ir.types import OpaqueType, TensorType, Type

NULL_POINTER = OpaqueType("!iree_codegen.null_pointer")


class IndexHintOp(HintLike, name="iree_codegen.index_hint"):
    """The same index, with a note on how it differs from lane to lane."""

    source = Operand(AN_INDEX)
    hint = Attr(kinds.ANY_ATTRIBUTE)
    syntax = "$source `(` $hint `)` attr-dict `:` type($source)"


class SwizzleHintOp(HintLike, name="iree_codegen.swizzle_hint"):
    """The same buffer or tensor, with a wish for another order of its elements in memory."""

    source = Operand(A_TENSOR_OR_MEMREF)
    swizzle = Attr(kinds.ANY_ATTRIBUTE)
    syntax = "$source `[` $swizzle attr-dict `]` `:` type($source)"


class FusionBarrierOp(HintLike, name="iree_codegen.fusion_barrier"):
    """The same tensor. IREE fuses nothing across it."""

    source = Operand(A_TENSOR)
    syntax = "attr-dict $source `:` type($source)"


class KeptMetadataOp(memref.ExtractStridedMetadataOp, name="iree_codegen.extract_strided_metadata"):
    """The same as `memref.extract_strided_metadata`, but what the type states is never folded in."""

    def fold(self) -> None:
        return None


class NullPointerOp(Op, name="iree_codegen.null_pointer"):
    """Stands for a buffer that a micro-kernel isn't given."""

    output = Result(exactly(NULL_POINTER))
    syntax = "attr-dict"
    effect = Effect.NONE

    def infer_types(self) -> Sequence[Type]:
        return [NULL_POINTER]


class QueryTileSizesOp(Op, name="iree_codegen.query_tile_sizes"):
    """The tile sizes that IREE's runtime picks for an encoded tensor. It is never run."""

    tensor_type = Attr(kinds.TYPE)
    outputs = Results(AN_INDEX)
    syntax = "attr-dict $tensor_type `->` type($outputs)"
    effect = Effect.NONE

    def verify(self) -> None:
        if not isinstance(self.tensor_type, TensorType):
            raise self.error(f"asks about {self.tensor_type}, which is not a tensor")
