"""Copies to shared memory that go on while the thread does."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.shaped import verify_indices
from tensorc.dialects.vendor_syntax import INT32, any_order, flag, verify_contiguous_rows, verify_shared
from tensorc.ir import kinds
from tensorc.ir.fields import A_MEMREF, AN_INDEX, Attr, Operand, Operands, OptionalOperand, Result, exactly
from tensorc.ir.operation import Op
from tensorc.ir.types import OpaqueType, Type

TOKEN = OpaqueType("!nvgpu.device.async.token")


class GivesToken(Op):
    token = Result(exactly(TOKEN))

    def infer_types(self) -> Sequence[Type]:
        return [TOKEN]


class AsyncCopyOp(GivesToken, name="nvgpu.device_async_copy"):
    """Starts a copy of `count` elements. Those after the first `source_count` are zeros, and are not read."""

    dest = Operand(A_MEMREF)
    dest_indices = Operands(AN_INDEX)
    source = Operand(A_MEMREF)
    source_indices = Operands(AN_INDEX)
    source_count = OptionalOperand(AN_INDEX)
    count = Attr(kinds.INDEX_INT, key="dstElements")
    bypasses_l1 = flag("bypassL1")
    syntax = (
        "$source `[` $source_indices `]` `,` $dest `[` $dest_indices `]` `,` $count (`,` $source_count^)?"
        f" {any_order('bypassL1:bypasses_l1')} attr-dict `:` type($source) `to` type($dest)"
    )

    def verify(self) -> None:
        for buffer, indices in ((self.source, self.source_indices), (self.dest, self.dest_indices)):
            verify_indices(self, buffer, indices)
            verify_contiguous_rows(self, buffer)
        verify_shared(self, "the destination", self.dest)
        element = self.source.type.element
        if self.dest.type.element is not element:
            raise self.error(f"copies {element} to a buffer of {self.dest.type.element}")
        if self.count * element.width not in ((128,) if self.bypasses_l1 else (32, 64, 128)):
            raise self.error(f"copies {self.count} of {element}, but needs 4, 8 or 16 bytes, and 16 for bypassL1")


class CreateGroupOp(GivesToken, name="nvgpu.device_async_create_group"):
    """Makes a group of all the thread's copies since the last group. The tokens only keep the ops in order."""

    copies = Operands(exactly(TOKEN))
    syntax = "$copies attr-dict"


class AsyncWaitOp(Op, name="nvgpu.device_async_wait"):
    """Waits until all but the thread's last `numGroups` groups have landed."""

    group = Operand(exactly(TOKEN))
    pending = Attr(kinds.optional(INT32), None, key="numGroups")
    syntax = f"$group {any_order('numGroups=:pending')} attr-dict"

    def verify(self) -> None:
        if (self.pending or 0) < 0:
            raise self.error(f"leaves {self.pending} groups under way, which must not be negative")


class NativeBarrierOp(BarrierOp, name="nvvm.barrier", older_names=["nvvm.barrier0"]):
    """Another spelling of a plain `gpu.barrier`."""

    syntax = "attr-dict"
    inherent_attributes = ("aligned",)
