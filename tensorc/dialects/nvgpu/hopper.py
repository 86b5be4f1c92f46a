"""What sm_90 added: barriers in memory, copies of whole tiles, and products of four warps. These don't run."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.vendor_syntax import any_order, flag, verify_same_types, verify_shared
from tensorc.ir import kinds
from tensorc.ir.fields import (
    A_BOOL,
    A_MEMREF,
    AN_INDEX,
    AN_INTEGER,
    Attr,
    Operand,
    Operands,
    OptionalOperand,
    Result,
    dialect_type,
    exactly,
)
from tensorc.ir.operation import Op
from tensorc.ir.types import I1, I16, Type

_BARRIERS, _TOKEN = dialect_type("nvgpu.mbarrier.group"), dialect_type("nvgpu.mbarrier.token")
_TENSOR_MAP, _MATRIX = dialect_type("nvgpu.tensormap.descriptor"), dialect_type("nvgpu.warpgroup.descriptor")
_ACCUMULATOR = dialect_type("nvgpu.warpgroup.accumulator")

_BARRIER = "$barriers `[` $index `]`"
_PREDICATE = "(`,` `predicate` `=` $predicate^)?"
_TYPE = "attr-dict `:` type($barriers)"


class CreateBarriersOp(Op, name="nvgpu.mbarrier.create"):
    """Allocates a group of barriers."""

    barriers = Result(_BARRIERS)
    syntax = "attr-dict `->` type($barriers)"


class BarrierUseLike(Op):
    barriers = Operand(_BARRIERS)


class BarrierAddressOp(BarrierUseLike, name="nvgpu.mbarrier.get"):
    """The address of one barrier."""

    index = Operand(AN_INDEX)
    address = Result(AN_INTEGER)
    syntax = f"{_BARRIER} {_TYPE} `->` type($address)"


class CountedBarrierLike(BarrierUseLike):
    count = Operand(AN_INDEX)
    index = Operand(AN_INDEX)
    predicate = OptionalOperand(A_BOOL)
    syntax = f"{_BARRIER} `,` $count {_PREDICATE} {_TYPE}"


class InitBarrierOp(CountedBarrierLike, name="nvgpu.mbarrier.init"):
    """Sets the number of threads that a barrier waits for."""


class ExpectBytesOp(CountedBarrierLike, name="nvgpu.mbarrier.arrive.expect_tx"):
    """Arrives, and has the barrier also wait for so many copied bytes."""


class ArriveOp(BarrierUseLike, name="nvgpu.mbarrier.arrive"):
    """Arrives, and gives the barrier's phase."""

    index = Operand(AN_INDEX)
    token = Result(_TOKEN)
    syntax = f"{_BARRIER} {_TYPE} `->` type($token)"


class ArriveEarlyOp(BarrierUseLike, name="nvgpu.mbarrier.arrive.nocomplete"):
    """Arrives for several threads, which are not the last."""

    index = Operand(AN_INDEX)
    count = Operand(AN_INDEX)
    token = Result(_TOKEN)
    syntax = f"{_BARRIER} `,` $count {_TYPE} `->` type($token)"


class TestBarrierOp(BarrierUseLike, name="nvgpu.mbarrier.test.wait"):
    """Whether a phase is over."""

    token = Operand(_TOKEN)
    index = Operand(AN_INDEX)
    is_over = Result(A_BOOL)
    syntax = f"{_BARRIER} `,` $token {_TYPE} `,` type($token)"

    def infer_types(self) -> Sequence[Type]:
        return [I1]


class WaitForParityOp(BarrierUseLike, name="nvgpu.mbarrier.try_wait.parity"):
    """Waits for the end of an odd or even phase."""

    parity = Operand(A_BOOL)
    ticks = Operand(AN_INDEX)
    index = Operand(AN_INDEX)
    syntax = f"{_BARRIER} `,` $parity `,` $ticks {_TYPE}"


class CreateTensorMapOp(Op, name="nvgpu.tma.create.descriptor"):
    """Describes a buffer and the size of its tiles, on the host."""

    source = Operand()
    box = Operands(AN_INDEX)
    tensor_map = Result(_TENSOR_MAP)
    syntax = "$source `box` `[` $box `]` attr-dict `:` type($source) `->` type($tensor_map)"


class FenceTensorMapOp(Op, name="nvgpu.tma.fence.descriptor"):
    """Makes a changed description visible."""

    tensor_map = Operand(_TENSOR_MAP)
    syntax = "$tensor_map attr-dict `:` type($tensor_map)"


class PrefetchTensorMapOp(Op, name="nvgpu.tma.prefetch.descriptor"):
    """Brings a description into the cache."""

    tensor_map = Operand(_TENSOR_MAP)
    predicate = OptionalOperand(A_BOOL)
    syntax = f"$tensor_map {_PREDICATE} attr-dict `:` type($tensor_map)"


class TileLoadOp(Op, name="nvgpu.tma.async.load"):
    """Starts the copy of a tile to shared memory, which a barrier counts."""

    dest = Operand(A_MEMREF)
    barriers = Operand(_BARRIERS)
    tensor_map = Operand(_TENSOR_MAP)
    coordinates = Operands(AN_INDEX)
    index = Operand(AN_INDEX)
    multicast_mask = OptionalOperand(exactly(I16))
    predicate = OptionalOperand(A_BOOL)
    syntax = (
        f"$tensor_map `[` $coordinates `]` `,` {_BARRIER} `to` $dest {any_order('multicast_mask=')} {_PREDICATE}"
        " attr-dict `:` type($tensor_map) `,` type($barriers) `->` type($dest)"
    )

    def verify(self) -> None:
        verify_shared(self, "the destination", self.dest)


class TileStoreOp(Op, name="nvgpu.tma.async.store"):
    """Starts the copy of a tile from shared memory."""

    source = Operand(A_MEMREF)
    tensor_map = Operand(_TENSOR_MAP)
    coordinates = Operands(AN_INDEX)
    predicate = OptionalOperand(A_BOOL)
    syntax = (
        f"$source `to` $tensor_map `[` $coordinates `]` {_PREDICATE} attr-dict `:` type($source) `->` type($tensor_map)"
    )

    def verify(self) -> None:
        verify_shared(self, "the source", self.source)


class DescribeMatrixOp(Op, name="nvgpu.warpgroup.generate.descriptor"):
    """Describes a factor in shared memory."""

    source = Operand(A_MEMREF)
    tensor_map = Operand(_TENSOR_MAP)
    matrix = Result(_MATRIX)
    syntax = "$source `,` $tensor_map attr-dict `:` type($source) `,` type($tensor_map) `->` type($matrix)"


class InitAccumulatorOp(Op, name="nvgpu.warpgroup.mma.init.accumulator"):
    """An accumulator of zeros."""

    output = Result(_ACCUMULATOR)
    syntax = "attr-dict `->` type($output)"


class WarpgroupMmaOp(Op, name="nvgpu.warpgroup.mma"):
    """Adds the product of two factors in shared memory to an accumulator."""

    lhs = Operand(_MATRIX)
    rhs = Operand(_MATRIX)
    accumulator = Operand(_ACCUMULATOR)
    pending = Attr(kinds.INT, 1, key="waitGroup", shows_default=False)
    transposes_lhs = flag("transposeA")
    transposes_rhs = flag("transposeB")
    output = Result(_ACCUMULATOR)
    _CLAUSES = any_order("waitGroup=:pending", "transposeA:transposes_lhs", "transposeB:transposes_rhs")
    syntax = (
        f"$lhs `,` $rhs `,` $accumulator {_CLAUSES} attr-dict"
        " `:` type($lhs) `,` type($rhs) `,` type($accumulator) `->` type($output)"
    )

    def verify(self) -> None:
        verify_same_types(self, self.accumulator)


class StoreAccumulatorOp(Op, name="nvgpu.warpgroup.mma.store"):
    """Writes an accumulator to memory."""

    accumulator = Operand(_ACCUMULATOR)
    dest = Operand(A_MEMREF)
    syntax = "$accumulator `,` $dest attr-dict `:` type($accumulator) `to` type($dest)"
