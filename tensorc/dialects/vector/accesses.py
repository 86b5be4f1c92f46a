"""Loads and stores along the trailing axes of a memref. `lower-vector-ops` rewrites them as transfers."""

from __future__ import annotations

from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vector.memory import ALIGNMENT, verify_alignment
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, A_VECTOR, AN_INDEX, Attr, Operand, Operands, Result
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import I1, MemRefType, Type

_HINTS = f"{ALIGNMENT} (`nontemporal` `=` $nontemporal^)? attr-dict"


class AccessOp(Op):
    """Every lane that isn't masked off must be inside the base."""

    base: Operand
    indices: Operands
    alignment = Attr(kinds.optional(kinds.INT), None)
    prints_segments = False

    @property
    def vector_type(self) -> Type:
        return (self.results or self.operands[:1])[0].type

    def verify(self) -> None:
        base, vector = self.base.type, self.vector_type
        verify_indices(self, self.base, self.indices)
        verify_alignment(self, self.alignment)
        is_element = base.element is vector and isinstance(self, (LoadOp, StoreOp))
        if not is_element and (base.element is not vector.element or vector.rank > base.rank):
            raise self.error(f"can't move {vector} along the trailing axes of {base}")

    def verify_mask(self, mask: Value) -> None:
        if mask.type is not self.vector_type.with_element(I1):
            raise self.error(f"mask is {mask.type}, but must be {self.vector_type.with_element(I1)}")


class LoadOp(AccessOp, name="vector.load"):
    """Reads a vector."""

    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    nontemporal = Attr(kinds.BOOL, False, shows_default=False)
    output = Result(A_VECTOR)
    syntax = f"$base `[` $indices `]` {_HINTS} `:` type($base) `,` type($output)"
    effect = Effect.READ


class StoreOp(AccessOp, name="vector.store"):
    """Writes a vector."""

    value = Operand(A_VECTOR)
    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    nontemporal = Attr(kinds.BOOL, False, shows_default=False)
    syntax = f"$value `,` $base `[` $indices `]` {_HINTS} `:` type($base) `,` type($value)"


class TypeCastOp(Op, name="vector.type_cast"):
    """Views all of a contiguous memref as one vector."""

    source = Operand(A_MEMREF)
    output = Result(A_MEMREF)
    syntax = "$source attr-dict `:` type($source) `to` type($output)"
    effect = Effect.NONE

    def verify(self) -> None:
        source, target = self.source.type, self.output.type
        assert isinstance(source, MemRefType) and isinstance(target, MemRefType)
        if not (source.is_static and source.is_row_major and target.is_row_major and source.space == target.space):
            raise self.error(f"casts {source} to {target}, but needs static contiguous memrefs in one memory space")
        layouts = {((*type.shape, *type.element.shape), type.element.element) for type in (source, target)}
        if len(layouts) != 1:
            raise self.error(f"casts {source} to {target}, but must keep the sizes and the type of the numbers")


class LoadWithMaskOp(AccessOp):
    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    mask = Operand(A_VECTOR)
    pass_through = Operand(A_VECTOR)
    output = Result(A_VECTOR)
    syntax = (
        f"$base `[` $indices `]` `,` $mask `,` $pass_through {ALIGNMENT} attr-dict"
        " `:` type($base) `,` type($mask) `,` type($pass_through) `into` type($output)"
    )
    effect = Effect.READ

    def verify(self) -> None:
        super().verify()
        self.verify_mask(self.mask)
        if self.pass_through.type is not self.output.type:
            raise self.error(f"pass-through is {self.pass_through.type}, but must be {self.output.type}")


class StoreWithMaskOp(AccessOp):
    base = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    mask = Operand(A_VECTOR)
    value = Operand(A_VECTOR)
    syntax = (
        f"$base `[` $indices `]` `,` $mask `,` $value {ALIGNMENT} attr-dict"
        " `:` type($base) `,` type($mask) `,` type($value)"
    )

    @property
    def vector_type(self) -> Type:
        return self.value.type

    def verify(self) -> None:
        super().verify()
        self.verify_mask(self.mask)


class MaskedLoadOp(LoadWithMaskOp, name="vector.maskedload"):
    """Reads the lanes that the mask leaves on, and takes the others from the pass-through."""


class MaskedStoreOp(StoreWithMaskOp, name="vector.maskedstore"):
    """Writes the lanes that the mask leaves on."""


class ExpandLoadOp(LoadWithMaskOp, name="vector.expandload"):
    """Reads adjacent elements into the lanes of each row that are on, and takes the others from the pass-through."""

    def verify(self) -> None:
        super().verify()
        _verify_has_rows(self)


class CompressStoreOp(StoreWithMaskOp, name="vector.compressstore"):
    """Writes the lanes of each row that are on to adjacent elements."""

    def verify(self) -> None:
        super().verify()
        _verify_has_rows(self)


def _verify_has_rows(op: AccessOp) -> None:
    if not op.vector_type.rank:
        raise op.error(f"moves {op.vector_type}, but needs a vector with an axis")
