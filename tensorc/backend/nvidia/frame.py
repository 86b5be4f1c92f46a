"""The state of translating one kernel, the table of how its ops are translated, and how its threads leave it.

A thread whose check fails must not leave others waiting for it. So where threads meet, the failure only ends the op
around it in which they don't. After that op they vote, and leave together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum

from tensorc.backend.cpu.abi import Failure
from tensorc.backend.cpu.frame import Frame, Translation, Unit
from tensorc.backend.llvm.operands import BOOL, INT32, INT64, POINTER, Operand, constant, index, zero
from tensorc.backend.nvidia.builder import SHARED, KernelBuilder
from tensorc.dialects import arith
from tensorc.dialects.gpu.attributes import AXES
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.gpu.launches import LaunchOp
from tensorc.ir.operation import Op, Value
from tensorc.target.gpu import ACCESS_BYTES, GPU, WARP

ALL_LANES = constant(INT32, -1)


class Meeting(IntEnum):
    """Who must reach an op together."""

    NOBODY = 0
    WARP = 1
    BLOCK = 2


KERNEL_TRANSLATIONS: dict[type[Op], Translation] = {}
"""They come before those of the CPU, which serve for all arithmetic, views, accesses and control flow."""
_MEETINGS: dict[type[Op], Meeting] = {}


def translates_in_kernel(*kinds: type[Op], meets: Meeting = Meeting.NOBODY) -> Callable[[Callable[..., object]], None]:
    def register(translation: Callable[..., object]) -> None:
        KERNEL_TRANSLATIONS.update(dict.fromkeys(kinds, translation))  # type: ignore[arg-type]
        _MEETINGS.update(dict.fromkeys(kinds, meets))

    return register


def _meeting_in(op: Op) -> Meeting:
    def of(inner: Op) -> Meeting:
        if isinstance(inner, BarrierOp):
            return Meeting.WARP if inner.scope == "subgroup" else Meeting.BLOCK
        return _MEETINGS.get(type(inner), Meeting.NOBODY)

    return max(map(of, op.walk()))


class KernelFrame(Frame):
    b: KernelBuilder

    def __init__(self, unit: Unit, name: str, gpu: GPU, launch: LaunchOp) -> None:
        super().__init__(unit, name, is_task=True, builder=KernelBuilder)
        self.gpu, self.launch = gpu, launch
        self.dynamic_shared: Operand | None = None
        """Where the bytes of `gpu.dynamic_shared_memory` start."""
        self._meeting = _meeting_in(launch)

    def launch_register(self, name: str, axis: int) -> Operand:
        """One of `tid`, `ntid`, `ctaid` and `nctaid`. A constant size of the launch fixes or bounds it."""
        size = arith.constant_int(self.launch.sizes["threads" if name.endswith("tid") else "blocks"][axis])
        if size is not None and (name.startswith("n") or size == 1):
            return index(size if name.startswith("n") else 0)
        return self.b.special_register(f"{name}.{AXES[axis]}", size)

    def shared_buffer(self, role: str, size: int | None) -> Operand:
        """With no size, it is what the launch gives."""
        name = f"@{self.name}_{role}"
        storage = (
            "external addrspace(3) global [0 x i8]"
            if size is None
            else f"internal addrspace(3) global [{size} x i8] undef"
        )
        self.unit.listing.definitions.append(f"{name} = {storage}, align {ACCESS_BYTES}")
        return self.b.multiple_of(Operand(SHARED, name), ACCESS_BYTES)

    def carriers(self, values: Iterable[Value]) -> list[Operand]:
        """Branches may bring buffers of several spaces together."""
        return [self.b.in_space(each, POINTER) if each.type.is_pointer else each for each in super().carriers(values)]

    def translate_op(self, op: Op) -> None:
        if not (self._meeting and op.regions) or (meeting := _meeting_in(op)) == self._meeting:
            super().translate_op(op)
            return
        b, outer = self.b, (self._meeting, self.exit)
        self._meeting, caught = meeting, b.new_block("failed", [INT64])
        self.exit = caught
        with b.scope():
            super().translate_op(op)
            results = self.carriers(op.results)
        self._meeting, self.exit = outer
        if caught.edges:
            done = b.new_block("vote", [INT64, *(result.type for result in results)])
            b.jump(done, [index(0), *results])
            b.jump(done, [*b.enter(caught), *(zero(result.type) for result in results)])
            status, *results = b.enter(done)
            self.bind(op.results, results)
            self._leave_together(status)

    def require(self, condition: Operand, failure: Failure, byte_count: Operand | None = None) -> None:
        if not self._meeting:
            super().require(condition, failure)
        elif not condition.number:
            self.unit.failures.append(failure)
            self._leave_together(self.b.select(condition, index(0), index(len(self.unit.failures))))

    def _leave_together(self, status: Operand) -> None:
        b, number = self.b, self.b.resize(status, 32, is_signed=False)
        if self._meeting is Meeting.WARP:
            for step in range(WARP.bit_length() - 1):
                settings = (constant(INT32, each) for each in (1 << step, WARP - 1))
                number = b.extremum("umax", number, b.nvvm("shfl.sync.bfly.i32", INT32, ALL_LANES, number, *settings))
            self.propagate(b.resize(number, 64, is_signed=False))
            return
        has_failed = b.nvvm("barrier.cta.red.or.aligned.all", BOOL, zero(INT32), b.compare("ne", number, 0))
        b.leave_unless(b.compare("eq", has_failed, 0), self.exit, [status])
