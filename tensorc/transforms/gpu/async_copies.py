"""Makes an asynchronous copy of a vector that is read and then written. The caller decides where to wait."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.dialects import vector
from tensorc.dialects.affine import IndexAlgebra
from tensorc.dialects.nvgpu.copies import TOKEN, AsyncCopyOp, AsyncWaitOp, CreateGroupOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import MemRefType
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import ACCESS_BYTES
from tensorc.transforms.bufferization.buffers import allocation_of
from tensorc.transforms.gpu.accesses import may_alias

Read = vector.TransferReadOp | vector.LoadOp
Write = vector.TransferWriteOp | vector.StoreOp


def why_not_one_copy(read: Read, write: Write, is_aligned: Callable[[Read | Write], bool]) -> Declined | None:
    """`is_aligned` says whether an access to one run of elements starts at a multiple of its length."""
    type = write.vector_type
    if type.width % 8 or type.count * type.element_bytes not in (4, 8, ACCESS_BYTES):
        return Declined("it doesn't move 4, 8 or 16 bytes")
    if not all(_is_run(op) and is_aligned(op) for op in (read, write)):
        return Declined("the elements are not known to be contiguous and aligned")
    return None


def _is_run(op: Read | Write) -> bool:
    type = op.base.type
    if not isinstance(type, MemRefType) or op.vector_type.rank != 1 or type.element is not op.vector_type.element:
        return False
    if isinstance(op, vector.TransferOp) and (
        op.mask or not op.is_in_bounds or op.permutation_map.positions != (type.rank - 1,)
    ):
        return False
    return bool(type.rank) and not type.mapping and type.strides[-1] == 1


def may_overlap(write: Write, other: Write | AsyncCopyOp) -> bool:
    """Whether a thread may store to one element with both. `write` is of one run."""
    if isinstance(other, AsyncCopyOp):
        buffer, indices, length = other.dest, other.dest_indices, other.count
    else:
        buffer, indices, length = other.base, other.indices, other.vector_type.count
    if buffer is not write.base or (isinstance(other, Write) and not _is_run(other)):
        return may_alias(allocation_of(write.base), allocation_of(buffer))
    algebra = IndexAlgebra()
    gaps = [algebra.of(own) - algebra.of(index) for own, index in zip(write.indices, indices, strict=True)]
    is_beside = gaps[-1].is_constant and not -write.vector_type.count < gaps[-1].constant < length
    return not is_beside and not any(gap.is_constant and gap.constant for gap in gaps[:-1])


def start_copy(read: Read, write: Write, *, may_bypass_l1: bool, present: Value | None = None) -> AsyncCopyOp:
    """Replaces the write. Only the first `present` elements are read, and the others are zeros."""
    b, type, maker = Rewriter().before(write), write.vector_type, write.operands[0].defining_op
    # Only the widest copies can go past the L1 cache.
    bypasses_l1 = may_bypass_l1 and type.count * type.element_bytes == ACCESS_BYTES
    operands = [write.base, write.indices, read.base, read.indices, present]
    copy = b.insert(AsyncCopyOp(operands, [TOKEN], count=type.count, bypasses_l1=bypasses_l1))
    b.erase(write)
    b.erase_if_dead(maker)
    return copy


def wait_for(builder: Builder, tokens: Sequence[Value]) -> None:
    builder.insert(AsyncWaitOp([builder.emit(CreateGroupOp([tokens], [TOKEN]))]))
