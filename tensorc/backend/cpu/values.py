"""What the IR's values become: a scalar is an operand, a vector a list of them, and a memref a `View`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tensorc.backend.cpu.lanes import Layout, Vector
from tensorc.backend.llvm.instructions import InstructionBuilder
from tensorc.backend.llvm.operands import INT64, POINTER, LLVMType, Operand, index
from tensorc.dialects.iree.hal import BUFFER_VIEW
from tensorc.ir.types import (
    DYNAMIC,
    F32,
    F64,
    ComplexType,
    MemRefType,
    OpaqueType,
    Type,
    VectorType,
    is_integer,
    is_scalar,
)
from tensorc.target.gpu import Target

_HANDLES = (BUFFER_VIEW, OpaqueType("!nvgpu.device.async.token"))
"""They can only be passed on. A buffer view that is never imported is carried as its argument's position."""


@cache
def register_type(element: Type) -> LLVMType:
    """Floats other than f32 and f64 are carried as their bits, since LLVM would call missing helpers to move them."""
    if element in _HANDLES:
        return INT64
    if isinstance(element, ComplexType):
        return register_type(element.part).with_lanes(2)
    return LLVMType("float" if element is F32 else "double" if element is F64 else f"i{element.width}")


@cache
def memory_type(element: Type) -> LLVMType:
    """An integer fills whole bytes in memory."""
    type = register_type(element)
    return type if type.is_float or type.lanes else LLVMType(f"i{8 * element.element_bytes}")


def element_alignment(element: Type) -> int:
    return min(8, memory_type(element).width // 8)


def from_memory(b: InstructionBuilder, value: Operand, element: Type) -> Operand:
    if is_integer(element) and element.width == 1:
        # As in NumPy and C, any byte but 0 is true.
        return b.compare("ne", value, 0)
    return b.cast("trunc", value, register_type(element).element)


def to_memory(b: InstructionBuilder, value: Operand, element: Type) -> Operand:
    return b.cast("zext", value, memory_type(element).element)


def is_representable(type: Type) -> bool:
    if isinstance(type, VectorType):
        return is_scalar(type.element) and not isinstance(type.element, ComplexType) and type.count > 0
    if isinstance(type.element, ComplexType) and type.element.part.width % 8:
        return False
    return type in _HANDLES or is_scalar(type.element if isinstance(type, MemRefType) else type)


def layout_of(shape: Sequence[int], cpu: Target) -> Layout:
    return Layout.of(shape, cpu.vector_bytes // 4)


class View(NamedTuple):
    """A memref. `pointer` is the address of its first element, so no access needs an offset. Strides count elements."""

    element: Type
    pointer: Operand
    sizes: list[Operand]
    strides: list[Operand]
    base: Operand | None = None
    """Where the type leaves the offset open, the start of the buffer. None stands for `pointer`."""

    @staticmethod
    def contiguous(b: InstructionBuilder, element: Type, pointer: Operand, sizes: Sequence[Operand]) -> View:
        return View(element, pointer, list(sizes), row_major_strides(b, sizes, index(1)))

    def address(self, b: InstructionBuilder, indices: Sequence[Operand]) -> Operand:
        pointer, element = self.pointer, memory_type(self.element)
        for position, stride in zip(indices, self.strides, strict=True):
            pointer = b.advance(pointer, element, b.multiply(position, stride))
        return pointer

    def buffer_start(self, b: InstructionBuilder, type: MemRefType) -> Operand:
        if type.offset == DYNAMIC:
            return self.base or self.pointer
        return b.advance(self.pointer, memory_type(self.element), -type.offset)

    def load(self, b: InstructionBuilder, indices: Sequence[Operand]) -> Operand:
        value = b.load(memory_type(self.element), self.address(b, indices), element_alignment(self.element))
        return from_memory(b, value, self.element)

    def store(self, b: InstructionBuilder, value: Operand, indices: Sequence[Operand]) -> None:
        b.store(to_memory(b, value, self.element), self.address(b, indices), element_alignment(self.element))

    def as_type(self, b: InstructionBuilder, type: MemRefType) -> View:
        """The same view, with every size and stride that `type` fixes taken from it."""
        sizes = _with_static(self.sizes, type.shape)
        if type.layout is None:
            return View.contiguous(b, self.element, self.pointer, sizes)
        return self._replace(sizes=sizes, strides=_with_static(self.strides, type.strides))


def row_major_strides(b: InstructionBuilder, sizes: Sequence[Operand], innermost: Operand) -> list[Operand]:
    strides = [innermost] * len(sizes)
    for axis in reversed(range(len(sizes) - 1)):
        strides[axis] = b.multiply(strides[axis + 1], sizes[axis + 1])
    return strides


def _with_static(values: Sequence[Operand], numbers: Sequence[int]) -> list[Operand]:
    return [value if number == DYNAMIC else index(number) for value, number in zip(values, numbers, strict=True)]


Translated = Operand | Vector | View


def _open_numbers(type: MemRefType) -> tuple[int, ...]:
    """The sizes, and then the strides unless they follow from the sizes."""
    return (*type.shape, *type.layout.strides) if type.layout else type.shape


def carrier_types(type: Type, cpu: Target) -> list[LLVMType]:
    """The types of the operands in which a value crosses a call or an edge between blocks."""
    if isinstance(type, MemRefType):
        return [POINTER, *[INT64] * _open_numbers(type).count(DYNAMIC), *[POINTER] * (type.offset == DYNAMIC)]
    if isinstance(type, VectorType):
        layout = layout_of(type.shape, cpu)
        return [register_type(type.element).with_lanes(layout.width)] * layout.segment_count
    return [register_type(type)]


def to_carriers(value: Translated, type: Type) -> list[Operand]:
    if isinstance(value, View):
        assert isinstance(type, MemRefType)
        pairs = zip(_open_numbers(type), (*value.sizes, *value.strides), strict=False)
        base = [value.base or value.pointer] * (type.offset == DYNAMIC)
        return [value.pointer, *(operand for number, operand in pairs if number == DYNAMIC), *base]
    return value.segments if isinstance(value, Vector) else [value]


def from_carriers(b: InstructionBuilder, carriers: Iterator[Operand], type: Type, cpu: Target) -> Translated:
    if isinstance(type, MemRefType):
        pointer = next(carriers)
        numbers = [next(carriers) if number == DYNAMIC else index(number) for number in _open_numbers(type)]
        if type.layout is None:
            return View.contiguous(b, type.element, pointer, numbers)
        base = next(carriers) if type.offset == DYNAMIC else None
        return View(type.element, pointer, numbers[: type.rank], numbers[type.rank :], base)
    if isinstance(type, VectorType):
        layout = layout_of(type.shape, cpu)
        return Vector(layout, [next(carriers) for _ in range(layout.segment_count)])
    return next(carriers)
