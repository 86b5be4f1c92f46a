"""Writes a kernel's LLVM code. A vector is moved in one access where its address is proved or found to be aligned."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tensorc.backend.llvm.functions import FunctionBuilder, LoopBody
from tensorc.backend.llvm.operands import INT32, INT64, VOID, LLVMType, Operand, listed
from tensorc.target.gpu import ACCESS_BYTES

GLOBAL, SHARED = (LLVMType(f"ptr addrspace({space})") for space in (1, 3))

_LARGEST_FACTOR = 1 << 16
_LEAST_TESTED_LANES = 4
"""For fewer, a test of the address costs about as much as the accesses that it saves."""


def _bytes_of(type: LLVMType) -> int:
    return type.width // 8 * max(type.lanes, 1)


class KernelBuilder(FunctionBuilder):
    def __init__(self, declarations: dict[str, str]) -> None:
        super().__init__(declarations)
        self._factors: dict[str, int] = {}

    # What integers and addresses are multiples of.

    def factor(self, value: Operand) -> int:
        """A power of two."""
        if isinstance(value.number, int):
            return min(value.number & -value.number or _LARGEST_FACTOR, _LARGEST_FACTOR)
        return self._factors.get(value.text, 1)

    def multiple_of(self, value: Operand, factor: int) -> Operand:
        """Notes that the value is one. Everything is a multiple of 0."""
        self._factors[value.text] = max(self.factor(value), min(factor & -factor or _LARGEST_FACTOR, _LARGEST_FACTOR))
        return value

    def binary(self, opcode: str, lhs: Operand, rhs: Operand | float) -> Operand:
        result = super().binary(opcode, lhs, rhs)
        if result.type != INT64 or opcode not in ("add", "sub", "mul"):
            return result
        left, right = self.factor(lhs), self.factor(rhs if isinstance(rhs, Operand) else Operand(INT64, "", rhs))
        return self.multiple_of(result, left * right if opcode == "mul" else min(left, right))

    def advance(self, pointer: Operand, element: LLVMType, count: Operand | int) -> Operand:
        steps = self.factor(count if isinstance(count, Operand) else Operand(INT64, "", count))
        factor = min(self.factor(pointer), steps * _bytes_of(element))
        return self.multiple_of(super().advance(pointer, element, count), factor)

    def stack_slot(self, type: LLVMType, count: int = 1, alignment: int = 8) -> Operand:
        alignment = min(alignment, ACCESS_BYTES)
        return self.multiple_of(super().stack_slot(type, count, alignment), alignment)

    def loop(
        self, lower: Operand, upper: Operand, step: Operand, body: LoopBody, inits: Sequence[Operand] = ()
    ) -> list[Operand]:
        factor = min(self.factor(lower), self.factor(step))
        return super().loop(lower, upper, step, lambda at, carried: body(self.multiple_of(at, factor), carried), inits)

    # Memory.

    def load(self, type: LLVMType, pointer: Operand, alignment: int = 8) -> Operand:
        load = partial(super().load, type, pointer)
        return self._access(type, pointer, alignment, lambda aligned: [load(aligned)], [type])[0]

    def store(self, value: Operand, pointer: Operand, alignment: int = 8) -> None:
        def store(aligned: int) -> list[Operand]:
            self.emit(VOID, f"store {value}, {pointer}, align {aligned}")
            return []

        self._access(value.type, pointer, alignment, store, [])

    def _access(
        self, type: LLVMType, pointer: Operand, least: int, emit: Callable[[int], list[Operand]], gives: list[LLVMType]
    ) -> list[Operand]:
        """`emit` takes the alignment that it may state. LLVM splits an access that is wider than that."""
        wanted = min(_bytes_of(type), ACCESS_BYTES)
        known = min(max(self.factor(pointer), least), wanted)
        if known == wanted or type.lanes < _LEAST_TESTED_LANES:
            return emit(known)
        is_aligned = self.compare("eq", self.binary("and", self.cast("ptrtoint", pointer, "i64"), wanted - 1), 0)
        return self.choose(gives, [(is_aligned, partial(emit, wanted))], partial(emit, known))

    def masked_load(self, address: Operand, mask: Operand, other: Operand, alignment: int) -> Operand:
        element = other.type.with_lanes(0)

        def load_lane(vector: Operand, lane: int) -> list[Operand]:
            value = self.load(element, self._lane_address(address, element, lane), alignment)
            return [self.insert_lane(vector, value, lane)]

        def by_lanes() -> list[Operand]:
            loaded = [other]
            for lane in range(other.type.lanes):
                loaded = self._if(self.extract_lane(mask, lane), partial(load_lane, loaded[0], lane), loaded)
            return loaded

        return self._whole_or(
            address, mask, lambda: [self.load(other.type, address, alignment)], by_lanes, [other.type]
        )[0]

    def masked_store(self, value: Operand, address: Operand, mask: Operand, alignment: int) -> None:
        def store(lane: int | None) -> list[Operand]:
            if lane is None:
                self.store(value, address, alignment)
            else:
                place = self._lane_address(address, value.type.with_lanes(0), lane)
                self.store(self.extract_lane(value, lane), place, alignment)
            return []

        def by_lanes() -> list[Operand]:
            for lane in range(value.type.lanes):
                self._if(self.extract_lane(mask, lane), partial(store, lane), [])
            return []

        self._whole_or(address, mask, partial(store, None), by_lanes, [])

    def _whole_or(
        self,
        address: Operand,
        mask: Operand,
        whole: Callable[[], list[Operand]],
        by_lanes: Callable[[], list[Operand]],
        gives: list[LLVMType],
    ) -> list[Operand]:
        """Only the last thread of a row has lanes that are off."""
        if address.type.lanes or mask.type.lanes == 1:
            return by_lanes()
        all_on = self.extract_lane(mask, 0)
        for lane in range(1, mask.type.lanes):
            all_on = self.binary("and", all_on, self.extract_lane(mask, lane))
        return self.choose(gives, [(all_on, whole)], by_lanes)

    def _lane_address(self, address: Operand, element: LLVMType, lane: int) -> Operand:
        return self.extract_lane(address, lane) if address.type.lanes else self.advance(address, element, lane)

    def _if(self, condition: Operand, arm: Callable[[], list[Operand]], otherwise: list[Operand]) -> list[Operand]:
        if condition.number is not None:
            return arm() if condition.number else otherwise
        return self.choose([value.type for value in otherwise], [(condition, arm)], lambda: otherwise)

    def separate_reads(self, group: object) -> None:
        """A thread has registers enough to keep what it has read."""

    # NVIDIA's intrinsics. They aren't declared, so that a wrong name is an error and not a call of nothing.

    def nvvm(self, name: str, type: LLVMType, *arguments: Operand) -> Operand:
        return self.emit(type, f"call {type} @llvm.nvvm.{name}({listed(arguments)})")

    def special_register(self, name: str, below: int | None = None) -> Operand:
        """Such as `tid.x`, as an index. The bound lets LLVM narrow the arithmetic on it."""
        limit = f"range(i32 0, {below}) " if below and below < 2**31 else ""
        return self.cast("zext", self.pure(INT32, f"call {limit}i32 @llvm.nvvm.read.ptx.sreg.{name}()"), "i64")

    def barrier(self) -> None:
        self.nvvm("barrier.cta.sync.aligned.all", VOID, Operand(INT32, "0", 0))

    def in_space(self, pointer: Operand, space: LLVMType) -> Operand:
        return self.multiple_of(self.cast("addrspacecast", pointer, space.element), self.factor(pointer))
