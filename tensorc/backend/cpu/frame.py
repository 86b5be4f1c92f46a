"""The state of translating a module and each of its functions, and the table of how each op is translated."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from tensorc.backend.cpu import abi
from tensorc.backend.cpu.lanes import Layout, Vector
from tensorc.backend.cpu.values import (
    Translated,
    View,
    carrier_types,
    from_carriers,
    is_representable,
    layout_of,
    to_carriers,
)
from tensorc.backend.llvm.functions import FunctionBuilder
from tensorc.backend.llvm.listing import Listing
from tensorc.backend.llvm.operands import BOOL, INT64, POINTER, VOID, LLVMType, Operand, index, listed, quoted, zero
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.ir.types import Type
from tensorc.target.gpu import Target

Translation = Callable[["Frame", Any], Translated | None]
"""Emits an op's code. It gives the value of a lone result, or else binds the results itself."""
TranslationT = TypeVar("TranslationT", bound=Translation)

TRANSLATIONS: dict[type[Op], Translation] = {}

_LONGEST_SCHEDULED_GLUE = 500
"""In instructions. LLVM's schedulers take time that is quadratic in the length of a block, and gain little on glue."""


def translates(*kinds: type[Op]) -> Callable[[TranslationT], TranslationT]:
    def register(translation: TranslationT) -> TranslationT:
        TRANSLATIONS.update(dict.fromkeys(kinds, translation))
        return translation

    return register


@dataclass
class Unit:
    """The LLVM module that is being written, and the tables that its code indexes."""

    cpu: Target
    """What runs this code."""
    symbols: Mapping[str, Op]
    linked_functions: Collection[str] = ()
    """The names of the functions that other units define."""
    numbers: str | None = None
    """In a dispatch's unit, the symbol of the array that says where its tables lie in the program's."""
    listing: Listing = field(default_factory=Listing)
    failures: list[abi.Failure] = field(default_factory=list)
    dispatches: list[abi.Dispatch] = field(default_factory=list)
    globals: dict[str, int] = field(default_factory=dict)
    """The position in the unit's table of each global that is used."""
    state_marks: Mapping[Op, bool] = field(default_factory=dict)
    """The ops from which on the instance's state counts as half written, or as whole again."""
    bindings: dict[tuple[int, int], int] = field(default_factory=dict)
    """The position in the call's table of each set and binding that is used."""
    translations: Mapping[type[Op], Translation] = field(default_factory=lambda: TRANSLATIONS)

    value_export: ClassVar[str] = "tensorc_export"
    """The service that takes a scalar or vector result from the stack."""

    def move_bytes(self, frame: Frame, dest: Operand, source: Operand, count: Operand) -> None:
        """Between two buffers, which may overlap."""
        frame.b.call_external("llvm.memmove.p0.p0.i64", VOID, dest, source, count, zero(BOOL))

    def carrier_types(self, types: Iterable[Type]) -> list[LLVMType]:
        return [carrier for type in types for carrier in carrier_types(type, self.cpu)]


class Frame:
    """One LLVM function: a `func.func`, the task of an `scf.forall`, or an entry point."""

    def __init__(
        self, unit: Unit, name: str, is_task: bool = False, builder: type[FunctionBuilder] = FunctionBuilder
    ) -> None:
        self.unit = unit
        self.cpu = unit.cpu
        self.name = name
        self.is_task = is_task
        self.b = builder(unit.listing.declarations)
        self.values: dict[Value, Translated] = {}
        self.call = Operand(POINTER, "%call")
        """The `abi.CALL` of the call from outside."""
        self.stack_used = Operand(INT64, "%stack_used")
        """An estimate of the bytes of stack that recursive calls have taken."""
        self.shelves: dict[Value, Operand] = {}
        """In a task, the shelf of each buffer that a thread keeps from one iteration to the next."""
        self.exit = self.b.new_block("exit", [INT64])
        """The block that returns a status."""

    def define(
        self, type: LLVMType, parameters: Sequence[Operand], linkage: str = "internal", is_glue: bool = False
    ) -> None:
        """Glue only passes buffers and sizes from one call to the next."""
        is_long_glue = is_glue and self.b.instruction_count > _LONGEST_SCHEDULED_GLUE
        effort = " noinline optnone" if is_long_glue else ""
        header = f"define {linkage} {type} @{quoted(self.name)}({listed(parameters)}) #0{effort}"
        self.unit.listing.definitions.append(self.b.definition(header, parameters, spills=is_long_glue))

    def translate(self, block: Block) -> None:
        """Emits all of a block but its terminator."""
        for op in block:
            if op.is_terminator:
                break
            self.translate_op(op)

    def translate_op(self, op: Op) -> None:
        translation = self.unit.translations.get(type(op))
        if translation is None:
            raise op.error("has no translation to LLVM; the stages before the back end must lower it")
        require_representable(op, op.result_types)
        if (mark := self.unit.state_marks.get(op)) is not None:
            self.b.store(index(int(mark)), self.b.advance(self.call_table(abi.CALL_GLOBALS), INT64, abi.HALF_WRITTEN))
        if (result := translation(self, op)) is not None:
            self.values[op.result] = result

    # Values.

    def operand(self, size: Size) -> Operand:
        value = index(size) if isinstance(size, int) else self.values[size]
        assert isinstance(value, Operand)
        return value

    def operands(self, sizes: Iterable[Size]) -> list[Operand]:
        return [self.operand(size) for size in sizes]

    def vector(self, value: Value) -> Vector:
        vector = self.values[value]
        assert isinstance(vector, Vector)
        return vector

    def view(self, value: Value) -> View:
        view = self.values[value]
        assert isinstance(view, View)
        return view

    def layout(self, shape: Sequence[int]) -> Layout:
        return layout_of(shape, self.cpu)

    def carriers(self, values: Iterable[Value]) -> list[Operand]:
        return [carrier for value in values for carrier in to_carriers(self.values[value], value.type)]

    def bind(self, values: Iterable[Value], carriers: Iterable[Operand]) -> None:
        remaining = iter(carriers)
        for value in values:
            self.values[value] = from_carriers(self.b, remaining, value.type, self.cpu)

    def call_table(self, position: int) -> Operand:
        """One of the pointers in the call's state."""
        return self.b.load_unchanging(POINTER, self.b.field(self.call, abi.CALL, position))

    def linked_number(self, position: int, in_host: int) -> Operand:
        """One of the numbers that a dispatch learns from the link, and that the host knows."""
        if (symbol := self.unit.numbers) is None:
            return index(in_host)
        self.unit.listing.imports[symbol] = f"@{quoted(symbol)} = external hidden constant [0 x i64], align 8"
        return self.b.load_unchanging(INT64, self.b.advance(Operand(POINTER, f"@{quoted(symbol)}"), INT64, position))

    # Failures.

    def require(self, condition: Operand, failure: abi.Failure, byte_count: Operand | None = None) -> None:
        """Ends the call with `failure` unless the condition holds."""
        if condition.number:
            return
        self.unit.failures.append(failure)
        status = index(len(self.unit.failures))
        if byte_count is not None:
            reported = self.b.extremum("umin", byte_count, abi.MOST_REPORTED_BYTES)
            status = self.b.binary("or", self.b.binary("shl", reported, abi.FAILURE_BITS), status)
        self.b.leave_unless(condition, self.exit, [status])

    def propagate(self, status: Operand) -> None:
        """Returns a callee's status unless it is 0."""
        self.b.leave_unless(self.b.compare("eq", status, 0), self.exit, [status])

    def enter_exit(self) -> Operand:
        """Goes on in the block that returns, and gives the status."""
        self.b.forget_values()
        return self.b.enter(self.exit)[0]


def require_representable(op: Op, types: Iterable[Type]) -> None:
    for type in types:
        if not is_representable(type):
            raise op.error(f"has the type {type}, but the back end takes only scalars, vectors and memrefs")
