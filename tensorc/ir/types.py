"""Types. Each is interned, so types are compared with `is` or `==` alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from tensorc.ir.affine import AffineMap, dim, symbol, total
from tensorc.ir.floats import READABLE_FORMATS, FloatFormat

DYNAMIC = -(2**63)
"""Stands for `?` in shapes, strides and offsets. It has MLIR's value, which the generic form shows."""

Shape = tuple[int, ...]

_INTERNED: dict[object, Any] = {}

KNOWN_ENCODINGS: set[str] = set()
"""Those of all types so far. It is mostly empty, and then no IR needs a search for them."""
SCALABLE_TYPES: set[Type] = set()
"""The scalable vector types so far, and the arrays of those. It is mostly empty too."""
ARRAYS_OF_VECTORS: set[Type] = set()
"""The tensor and memref types so far whose elements are vectors."""


class Scalable(int):
    """A vector's size `[4]`, which is 4 times vscale, or a product of such. It equals no plain number."""

    power: int

    def __new__(cls, least: int, power: int = 1) -> Self:
        size = super().__new__(cls, least)
        size.power = power
        return size

    def at(self, vscale: int) -> int:
        size: int = int(self) * vscale**self.power
        return size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scalable) and (int(self), self.power) == (int(other), other.power)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((int(self), self.power))

    def __mul__(self, other: int) -> int:
        if not isinstance(other, int):
            return NotImplemented
        return Scalable(int(self) * int(other), self.power + (other.power if isinstance(other, Scalable) else 0))

    __rmul__ = __mul__

    def __floordiv__(self, other: int) -> int:
        return Scalable(int(self) // other, self.power)

    def __repr__(self) -> str:
        return f"[{int(self)}]"


class Type:
    """Every type has a shape and an element type, so that code reads the same for scalars, vectors and tensors.

    A scalar's shape is `()`, and it is its own element type.
    """

    __slots__ = ("element", "encoding", "shape", "text", "width")

    shape: Shape
    element: Type
    width: int
    """The number of bits in one element."""
    encoding: str | None
    """The spelling of a tensor's encoding."""
    text: str
    """The type's spelling."""
    is_ranked: ClassVar[bool] = True

    @classmethod
    def _intern(cls, key: object, text: str, **fields: object) -> Self:
        instance = object.__new__(cls)
        instance.text, instance.shape, instance.element, instance.width = text, (), instance, 0
        instance.encoding = None
        for name, value in fields.items():
            setattr(instance, name, value)
        interned: Self = _INTERNED.setdefault(key, instance)
        if interned.element in SCALABLE_TYPES or any(isinstance(size, Scalable) for size in interned.shape):
            SCALABLE_TYPES.add(interned)
        if isinstance(interned.element, VectorType):
            ARRAYS_OF_VECTORS.add(interned)
        return interned

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def dynamic_axes(self) -> list[int]:
        return [axis for axis, size in enumerate(self.shape) if size == DYNAMIC]

    @property
    def count(self) -> int:
        """The number of elements, or DYNAMIC."""
        return static_product(self.shape)

    @property
    def element_bytes(self) -> int:
        """The bytes that one element takes in memory: a power of two, so sub-byte elements take one each."""
        return 1 << max(0, (self.width - 1).bit_length() - 3)

    @property
    def without_encoding(self) -> Type:
        return self

    def with_element(self, element: Type) -> Type:
        return element

    def with_shape(self, shape: Iterable[int]) -> Type:
        raise TypeError(f"{self} has no shape to change")

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


class IntegerType(Type):
    """`i8`. The prefix is `si` or `ui` for the signed and unsigned types that front ends put at function borders."""

    __slots__ = ("prefix",)
    prefix: str

    def __new__(cls, width: int, prefix: str = "i") -> Self:
        key = (cls, width, prefix)
        return _INTERNED.get(key) or cls._intern(key, f"{prefix}{width}", width=width, prefix=prefix)


class IndexType(Type):
    __slots__ = ()

    def __new__(cls) -> Self:
        return _INTERNED.get(cls) or cls._intern(cls, "index", width=64)


class FloatType(Type):
    __slots__ = ("format",)
    format: FloatFormat

    def __new__(cls, name: str) -> Self:
        key, format = (cls, name), READABLE_FORMATS[name]
        return _INTERNED.get(key) or cls._intern(key, name, format=format, width=format.width)


class ComplexType(Type):
    __slots__ = ("part",)
    part: Type

    def __new__(cls, part: Type) -> Self:
        key = (cls, part)
        return _INTERNED.get(key) or cls._intern(key, f"complex<{part}>", part=part, width=2 * part.width)


class OpaqueType(Type):
    """A type known only by its spelling, such as `!hal.fence` or `none`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        return _INTERNED.get((cls, text)) or cls._intern((cls, text), text)


class FunctionType(Type):
    __slots__ = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        inputs, results = tuple(inputs), tuple(results)
        key = (cls, inputs, results)
        return _INTERNED.get(key) or cls._intern(
            key, f"({spell_types(inputs)}) -> {spell_result_types(results)}", inputs=inputs, results=results
        )


class ShapedType(Type):
    __slots__ = ()

    @classmethod
    def _intern_shaped(cls, key: object, name: str, shape: Shape, element: Type, tail: str, **fields: object) -> Self:
        text = f"{name}<{''.join(f'{spell_size(size)}x' for size in shape)}{element}{tail}>"
        return cls._intern(key, text, shape=shape, element=element, width=element.width, **fields)


class TensorType(ShapedType):
    __slots__ = ()

    def __new__(cls, shape: Iterable[int], element: Type, encoding: str | None = None) -> Self:
        shape = tuple(shape)
        key, tail = (cls, shape, element, encoding), ""
        if encoding:
            KNOWN_ENCODINGS.add(encoding)
            tail = f", {encoding}"
        return _INTERNED.get(key) or cls._intern_shaped(key, "tensor", shape, element, tail, encoding=encoding)

    @property
    def without_encoding(self) -> TensorType:
        return TensorType(self.shape, self.element) if self.encoding else self

    def with_element(self, element: Type) -> TensorType:
        return TensorType(self.shape, element, self.encoding)

    def with_shape(self, shape: Iterable[int]) -> TensorType:
        return TensorType(shape, self.element, self.encoding)


class VectorType(ShapedType):
    __slots__ = ()

    def __new__(cls, shape: Iterable[int], element: Type) -> Self:
        shape = tuple(shape)
        key = (cls, shape, element)
        return _INTERNED.get(key) or cls._intern_shaped(key, "vector", shape, element, "")

    def with_element(self, element: Type) -> VectorType:
        return VectorType(self.shape, element)

    def with_shape(self, shape: Iterable[int]) -> VectorType:
        return VectorType(shape, self.element)


class StridedLayout(NamedTuple):
    """Strides and an offset, counted in elements. Each may be DYNAMIC."""

    strides: tuple[int, ...]
    offset: int = 0

    def as_map(self) -> AffineMap:
        """With a symbol for each dynamic number, the offset's first."""
        numbers = (self.offset, *self.strides)
        symbols = iter(map(symbol, range(len(numbers))))
        offset, *strides = (next(symbols) if number == DYNAMIC else number for number in numbers)
        address = total(dim(axis) * stride for axis, stride in enumerate(strides)) + offset
        return AffineMap(len(strides), [address], numbers.count(DYNAMIC))

    def __str__(self) -> str:
        offset = f", offset: {spell_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(spell_size, self.strides))}]{offset}>"


class MemRefType(ShapedType):
    """A view of memory. With no layout it is contiguous and row-major. `space` is the memory space's spelling."""

    __slots__ = ("layout", "mapping", "space")
    layout: StridedLayout | None
    mapping: AffineMap | None
    """A layout that was written as a map, where `layout` doesn't say all of it or the map has no strides."""
    space: str | None

    def __new__(
        cls,
        shape: Iterable[int],
        element: Type,
        layout: StridedLayout | None = None,
        space: str | None = None,
        mapping: AffineMap | None = None,
    ) -> Self:
        shape = tuple(shape)
        key = (cls, shape, element, layout, space, mapping)
        if key in _INTERNED:
            known: Self = _INTERNED[key]
            return known
        tail = "".join(f", {part}" for part in (mapping or layout, space) if part is not None)
        return cls._intern_shaped(key, "memref", shape, element, tail, layout=layout, space=space, mapping=mapping)

    @property
    def strides(self) -> tuple[int, ...]:
        return self.layout.strides if self.layout else row_major_strides(self.shape)

    @property
    def offset(self) -> int:
        return self.layout.offset if self.layout else 0

    @property
    def is_row_major(self) -> bool:
        """Whether the type has no layout, or one that says the same."""
        if self.layout is None:
            return self.mapping is None
        return self.layout == StridedLayout(row_major_strides(self.shape)) and DYNAMIC not in self.strides

    def with_element(self, element: Type) -> MemRefType:
        return MemRefType(self.shape, element, self.layout, self.space, self.mapping)

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        """A contiguous memref of that shape."""
        return MemRefType(shape, self.element, None, self.space)


class UnrankedType(Type):
    """A tensor or memref whose rank is known only at run time. Its `shape` means nothing."""

    __slots__ = ()
    is_ranked = False

    @classmethod
    def _intern_unranked(cls, text: str, element: Type, **fields: object) -> Self:
        key = (cls, text)
        return _INTERNED.get(key) or cls._intern(key, text, element=element, width=element.width, **fields)


class UnrankedTensorType(UnrankedType):
    __slots__ = ()

    def __new__(cls, element: Type) -> Self:
        return cls._intern_unranked(f"tensor<*x{element}>", element)


class UnrankedMemRefType(UnrankedType):
    __slots__ = ("space",)
    space: str | None

    def __new__(cls, element: Type, space: str | None = None) -> Self:
        return cls._intern_unranked(f"memref<*x{element}{f', {space}' if space else ''}>", element, space=space)


def static_product(sizes: Sequence[int]) -> int:
    return DYNAMIC if DYNAMIC in sizes else math.prod(sizes)


def row_major_strides(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(static_product(shape[axis + 1 :]) for axis in range(len(shape)))


def shapes_agree(left: Sequence[int], right: Sequence[int]) -> bool:
    """Whether the two can be equal at run time."""
    return len(left) == len(right) and all(a == b or DYNAMIC in (a, b) for a, b in zip(left, right, strict=True))


def is_integer(type: Type) -> bool:
    """Whether the elements are integers or indices."""
    return isinstance(type.element, (IntegerType, IndexType))


def is_float(type: Type) -> bool:
    return isinstance(type.element, FloatType)


def is_narrow_float(type: Type) -> bool:
    return is_float(type) and type.width < F32.width


def is_scalar(type: Type) -> bool:
    return isinstance(type, (IntegerType, IndexType, FloatType, ComplexType))


def is_scalable(type: Type) -> bool:
    return type in SCALABLE_TYPES


def float_format(type: Type) -> FloatFormat:
    assert isinstance(type.element, FloatType), f"{type} does not hold floats"
    return type.element.format


def to_signed(value: int, width: int) -> int:
    half = 1 << (width - 1)
    return (value + half) % (2 * half) - half


def to_unsigned(value: int, width: int) -> int:
    return value % (1 << width)


def spell_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


def spell_sizes(sizes: Iterable[int]) -> str:
    return f"[{', '.join(map(spell_size, sizes))}]"


def spell_types(types: Iterable[Type]) -> str:
    return ", ".join(map(str, types))


def spell_result_types(types: Sequence[Type]) -> str:
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return str(types[0])
    return f"({spell_types(types)})"


INDEX = IndexType()
I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
F16, BF16, F32, F64 = (FloatType(name) for name in ("f16", "bf16", "f32", "f64"))
NONE = OpaqueType("none")
