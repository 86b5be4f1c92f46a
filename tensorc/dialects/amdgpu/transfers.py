"""Loads that a subgroup does together: into shared memory, or with a transposition."""

from __future__ import annotations

from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vendor_syntax import flag, is_shared, verify_shared
from tensorc.ir import kinds
from tensorc.ir.fields import A_BOOL, A_MEMREF, A_VECTOR, AN_INDEX, Attr, Operand, Operands, OptionalOperand, Result
from tensorc.ir.operation import Effect, Op

_PLACES = "$source `[` $source_indices `]` `,` $dest `[` $dest_indices `]`"
_TYPES = "attr-dict `:` $moved_type `,` type($source) `,` type($dest)"


class LoadToSharedLike(Op):
    source = Operand(A_MEMREF)
    source_indices = Operands(AN_INDEX)
    dest = Operand(A_MEMREF)
    dest_indices = Operands(AN_INDEX)
    moved_type = Attr(kinds.TYPE, key="transferType")
    widths: tuple[int, ...]

    @property
    def moved_bits(self) -> int:
        return self.moved_type.count * self.moved_type.width

    def verify(self) -> None:
        verify_indices(self, self.source, self.source_indices)
        verify_indices(self, self.dest, self.dest_indices)
        verify_shared(self, "the destination", self.dest)
        if is_shared(self.source.type):
            raise self.error(f"the source is {self.source.type}, but must be in global memory")
        if self.source.type.element is not self.dest.type.element:
            raise self.error(f"copies {self.source.type.element} to a buffer of {self.dest.type.element}")
        if self.moved_bits not in self.widths:
            raise self.error(f"moves {self.moved_type}, but takes a type with a bit count among {list(self.widths)}")


class GatherToLdsOp(LoadToSharedLike, name="amdgpu.gather_to_lds"):
    """Each lane reads at its own indices, and the pieces are stored one after another from lane 0's indices."""

    is_async = flag("async")
    syntax = f"(`async` $is_async^)? {_PLACES} {_TYPES}"
    widths = (8, 16, 32, 96, 128)


class AsyncLoadToLdsOp(LoadToSharedLike, name="amdgpu.global_load_async_to_lds"):
    """Each lane that the mask leaves on copies a piece to its own indices."""

    mask = OptionalOperand(A_BOOL)
    syntax = f"{_PLACES} (`,` $mask^)? {_TYPES}"
    widths = (8, 32, 64, 128)


class TransposeLoadLike(Op):
    """Each lane reads a run of elements, and each group of lanes gets the transpose of what it read."""

    source = Operand(A_MEMREF)
    indices = Operands(AN_INDEX)
    output = Result(A_VECTOR)
    syntax = "$source `[` $indices `]` attr-dict `:` type($source) `->` type($output)"
    effect = Effect.READ
    counts: dict[int, tuple[int, ...]]
    """How many elements a lane may get, by their width."""

    def verify(self) -> None:
        verify_indices(self, self.source, self.indices)
        type = self.output.type
        if type.count not in self.counts.get(type.width, ()):
            forms = ", ".join(f"{count} of {width}" for width, counts in self.counts.items() for count in counts)
            raise self.error(f"gives {type}, but has only these counts of elements and their bits: {forms}")


class TransposeLoadOp(TransposeLoadLike, name="amdgpu.transpose_load"):
    """From shared memory."""

    counts = {4: (16,), 6: (16,), 8: (8,), 16: (4, 8)}  # noqa: RUF012

    def verify(self) -> None:
        super().verify()
        verify_shared(self, "the source", self.source)


class GlobalTransposeLoadOp(TransposeLoadLike, name="amdgpu.global_transpose_load"):
    """From global memory."""

    counts = {4: (16,), 6: (16,), 8: (8,), 16: (8,)}  # noqa: RUF012
