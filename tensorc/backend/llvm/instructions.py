"""Writes straight-line LLVM code, folding index arithmetic on the way."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence

from tensorc.backend.llvm.operands import (
    POINTER,
    VOID,
    LLVMType,
    Operand,
    constant,
    constant_vector,
    index,
    listed,
    zero,
)
from tensorc.backend.llvm.stream import Stream
from tensorc.ir.types import to_unsigned

_FOLDS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
_RIGHT_IDENTITIES = {"add": 0, "sub": 0, "mul": 1, "and": -1, "or": 0, "xor": 0, "shl": 0, "lshr": 0, "ashr": 0}
_ABSORBING = {"mul": 0, "and": 0, "or": -1}
_SIGNED_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "slt": operator.lt,
    "sle": operator.le,
    "sgt": operator.gt,
    "sge": operator.ge,
}


class InstructionBuilder(Stream):
    """Where a method takes a Python number for an operand, it is a constant of the first operand's type."""

    def __init__(self, declarations: dict[str, str]) -> None:
        super().__init__()
        self._declarations = declarations
        self._selections: set[str] = set()

    # Arithmetic.

    def binary(self, opcode: str, lhs: Operand, rhs: Operand | float) -> Operand:
        rhs = _like(lhs, rhs)
        if opcode in _FOLDS and isinstance(lhs.number, int):
            if isinstance(rhs.number, int):
                return constant(lhs.type, _FOLDS[opcode](lhs.number, rhs.number))
            if opcode != "sub":
                lhs, rhs = rhs, lhs
        if isinstance(rhs.number, int):
            if rhs.number == _RIGHT_IDENTITIES.get(opcode):
                return lhs
            if rhs.number == _ABSORBING.get(opcode):
                return rhs
        return self.pure(lhs.type, f"{opcode} {lhs}, {rhs.text}")

    def add(self, lhs: Operand, rhs: Operand | int) -> Operand:
        return self.binary("add", lhs, rhs)

    def subtract(self, lhs: Operand, rhs: Operand | int) -> Operand:
        return self.binary("sub", lhs, rhs)

    def multiply(self, lhs: Operand, rhs: Operand | int) -> Operand:
        return self.binary("mul", lhs, rhs)

    def negate(self, value: Operand) -> Operand:
        return self.subtract(zero(value.type), value)

    def product(self, factors: Sequence[Operand]) -> Operand:
        total = index(1)
        for factor in factors:
            total = self.multiply(total, factor)
        return total

    def extremum(self, kind: str, lhs: Operand, rhs: Operand | int) -> Operand:
        """`kind` is one of smin, smax, umin and umax."""
        rhs = _like(lhs, rhs)
        if isinstance(lhs.number, int) and isinstance(rhs.number, int) and kind[0] == "s":
            return lhs if (lhs.number < rhs.number) == (kind == "smin") else rhs
        return self.intrinsic(kind, lhs, rhs)

    def clamp(self, value: Operand, least: int, most: int) -> Operand:
        return self.extremum("smin", self.extremum("smax", value, least), most)

    def compare(self, predicate: str, lhs: Operand, rhs: Operand | float) -> Operand:
        rhs, type = _like(lhs, rhs), lhs.type.with_element("i1")
        if isinstance(lhs.number, int) and isinstance(rhs.number, int) and predicate in _SIGNED_RELATIONS:
            return constant(type, _SIGNED_RELATIONS[predicate](lhs.number, rhs.number))
        return self.pure(type, f"{'fcmp' if lhs.type.is_float else 'icmp'} {predicate} {lhs}, {rhs.text}")

    def select(self, condition: Operand, chosen: Operand, other: Operand) -> Operand:
        if condition.number is not None or chosen == other:
            return chosen if condition.number else other
        result = self.pure(chosen.type, f"select {condition}, {chosen}, {other}")
        self._selections.add(result.text)
        return result

    def cast(self, opcode: str, value: Operand, element: str) -> Operand:
        type = value.type.with_element(element)
        return value if type == value.type else self.pure(type, f"{opcode} {value} to {type}")

    def resize(self, value: Operand, width: int, is_signed: bool) -> Operand:
        """An integer at another width."""
        if isinstance(value.number, int):
            number = value.number if is_signed else to_unsigned(value.number, value.type.width)
            return constant(value.type.with_element(f"i{width}"), number)
        return self.cast("trunc" if width < value.type.width else "sext" if is_signed else "zext", value, f"i{width}")

    # Calls.

    def declare(self, name: str, type: LLVMType, arguments: Sequence[Operand]) -> None:
        if name not in self._declarations:
            self._declarations[name] = f"declare {type} @{name}({listed(value.type for value in arguments)})"

    def intrinsic(self, name: str, *arguments: Operand, type: LLVMType | None = None) -> Operand:
        """A pure intrinsic that is overloaded on its first argument, whose type is by default the result's."""
        return self.call_pure(f"llvm.{name}.{arguments[0].type.suffix}", type or arguments[0].type, *arguments)

    def call_pure(self, name: str, type: LLVMType, *arguments: Operand) -> Operand:
        self.declare(name, type, arguments)
        return self.pure(type, f"call {type} @{name}({listed(arguments)})")

    def call_external(self, name: str, type: LLVMType, *arguments: Operand) -> Operand:
        self.declare(name, type, arguments)
        return self.emit(type, f"call {type} @{name}({listed(arguments)})")

    def member(self, aggregate: Operand, position: int, type: LLVMType) -> Operand:
        return self.pure(type, f"extractvalue {aggregate}, {position}")

    def aggregate(self, type: LLVMType, members: Sequence[Operand]) -> Operand:
        """A structure that starts with `members`, and is zero after them."""
        whole = Operand(type, "zeroinitializer")
        for position, member in enumerate(members):
            whole = self.pure(type, f"insertvalue {whole}, {member}, {position}")
        return whole

    # Vectors.

    def splat(self, scalar: Operand, lanes: int) -> Operand:
        if scalar.is_constant:
            return constant_vector([scalar] * lanes)
        type = scalar.type.with_lanes(lanes)
        vector = self.insert_lane(zero(type), scalar, 0)
        if lanes > 1:
            vector = self.pure(type, f"shufflevector {vector}, {vector}, <{lanes} x i32> zeroinitializer")
        return vector._replace(scalar=scalar)

    def shuffle(self, first: Operand, second: Operand, lanes: Sequence[int]) -> Operand:
        """The given lanes of `first` followed by `second`."""
        width = first.type.lanes
        if list(lanes) == list(range(width)):
            return first
        if first.scalar and (first == second or max(lanes) < width):
            return self.splat(first.scalar, len(lanes))
        mask = f"<{len(lanes)} x i32> <{', '.join(f'i32 {lane}' for lane in lanes)}>"
        return self.pure(first.type.with_lanes(len(lanes)), f"shufflevector {first}, {second}, {mask}")

    def extract_lane(self, vector: Operand, lane: int) -> Operand:
        return vector.scalar or self.pure(vector.type.with_lanes(0), f"extractelement {vector}, i32 {lane}")

    def insert_lane(self, vector: Operand, scalar: Operand, lane: int) -> Operand:
        return self.pure(vector.type, f"insertelement {vector}, {scalar}, i32 {lane}")

    # Memory.

    def advance(self, pointer: Operand, element: LLVMType, count: Operand | int) -> Operand:
        """The address `count` elements further on. A vector of counts gives a vector of addresses."""
        count = index(count) if isinstance(count, int) else count
        if count.number == 0 and not count.type.lanes:
            return pointer
        return self.pure(pointer.type.with_lanes(count.type.lanes), f"getelementptr {element}, {pointer}, {count}")

    def field(self, pointer: Operand, type: LLVMType, position: int) -> Operand:
        """The address of a member of a structure."""
        return self.pure(POINTER, f"getelementptr {type}, {pointer}, i32 0, i32 {position}")

    def load(self, type: LLVMType, pointer: Operand, alignment: int = 8) -> Operand:
        return self.read(type, f"load {type}, {pointer}, align {alignment}")

    def load_as(self, result: Operand, pointer: Operand, alignment: int) -> None:
        """Defines a value that was named with `fresh`."""
        self.write(f"{result.text} = load {result.type}, {pointer}, align {alignment}")

    def load_unchanging(self, type: LLVMType, pointer: Operand, alignment: int = 8) -> Operand:
        """Loads what nothing writes while the function runs."""
        return self.pure(type, f"load {type}, {pointer}, align {alignment}, !invariant.load !{{}}")

    def store(self, value: Operand, pointer: Operand, alignment: int = 8) -> None:
        # LLVM would turn an update in place by a select into a masked store, which is many times slower on AMD CPUs.
        is_volatile = value.type.lanes > 1 and value.text in self._selections
        self.emit(VOID, f"store {'volatile ' * is_volatile}{value}, {pointer}, align {alignment}")

    def masked_load(self, address: Operand, mask: Operand, other: Operand, alignment: int) -> Operand:
        """Loads a run of lanes from one address, or each lane from its own."""
        name = f"llvm.masked.{'gather' if address.type.lanes else 'load'}.{other.type.suffix}.{address.type.suffix}"
        self.declare(name, other.type, [address, mask, other])
        return self.read(other.type, f"call {other.type} @{name}({_aligned(address, alignment)}, {mask}, {other})")

    def masked_store(self, value: Operand, address: Operand, mask: Operand, alignment: int) -> None:
        """Stores a run of lanes at one address, or each lane at its own."""
        name = f"llvm.masked.{'scatter' if address.type.lanes else 'store'}.{value.type.suffix}.{address.type.suffix}"
        self.declare(name, VOID, [value, address, mask])
        self.emit(VOID, f"call void @{name}({value}, {_aligned(address, alignment)}, {mask})")


def _like(model: Operand, value: Operand | float) -> Operand:
    return value if isinstance(value, Operand) else constant(model.type, value)


def _aligned(address: Operand, alignment: int) -> str:
    return f"{address.type} align {alignment} {address.text}"
