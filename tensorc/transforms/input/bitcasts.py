"""Reads a tensor's bits as elements of another type. Narrow elements fill a wide one from its lowest bits up."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from tensorc.dialects import arith
from tensorc.dialects import complex as complex_ops
from tensorc.dialects.linalg import IndexOp
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import INDEX, ComplexType, IntegerType, Type
from tensorc.transforms.input.assertions import compare
from tensorc.transforms.input.pointwise import map_elements, reshape


def unpacked_constant(source: Value, type: Type) -> DenseElements | None:
    """The elements of 2 or 4 bits in constant bytes, if nothing else needs those."""
    constant = source.defined_by(arith.ConstantOp)
    if not (constant and source.has_one_use and source.type.width == 8 and type.width in (2, 4) and type.is_static):
        return None
    if not isinstance(packed := constant.value, DenseElements) or packed.data is None or packed.is_splat:
        return None
    import numpy as np

    whole = np.frombuffer(packed.data, np.uint8)
    elements = np.empty((len(whole), 8 // type.width), np.uint8)
    for position in range(8 // type.width):
        np.right_shift(whole, position * type.width, out=elements[:, position])
    elements &= (1 << type.width) - 1
    if packed.resource is None:
        return DenseElements(type, elements.tobytes())
    return DenseElements(type, elements.reshape(-1).data.toreadonly(), f"{packed.resource}_unpacked")


def bitcast_tensor(builder: Builder, source: Value, sizes: Sequence[Size], element: Type) -> Value:
    """The tensor of these sizes that has `source`'s bits."""
    if source.type.element is element:
        return reshape(builder, source, sizes)
    if isinstance(source.type.element, ComplexType):
        return bitcast_tensor(builder, _split_complex(builder, source), sizes, element)
    if isinstance(element, ComplexType):
        parts = _last_axis_inputs(bitcast_tensor(builder, source, [*sizes, 2], element.part))
        return map_elements(builder, parts, sizes, element, lambda *pair: builder.emit(complex_ops.CreateOp(*pair)))
    if element.width < source.type.width:
        return reshape(builder, _split(builder, source, element), sizes)
    if element.width == source.type.width:
        return bitcast_elements(builder, reshape(builder, source, sizes), element)
    return _join(builder, reshape(builder, source, [*sizes, element.width // source.type.width]), sizes, element)


def bitcast_elements(builder: Builder, source: Value, element: Type) -> Value:
    """`source` with each element read as another type of the same width."""
    inputs, sizes = [(source, AffineMap.identity(source.type.rank))], sizes_of(builder, source)
    return map_elements(builder, inputs, sizes, element, lambda x: from_bits(builder, to_bits(builder, x), element))


def to_bits(builder: Builder, value: Value) -> Value:
    kind = arith.IndexCastOp if value.type is INDEX else arith.BitcastOp
    return builder.emit(kind(value, IntegerType(value.type.width)))


def from_bits(builder: Builder, bits: Value, type: Type) -> Value:
    return builder.emit((arith.IndexCastOp if type is INDEX else arith.BitcastOp)(bits, type))


def _last_axis_inputs(value: Value) -> list[tuple[Value, AffineMap]]:
    """An input for each position of the last axis."""
    outer = AffineMap.identity(value.type.rank - 1)
    return [(value, AffineMap(outer.num_dims, [*outer.results, part])) for part in range(value.type.shape[-1])]


def _repeated_input(value: Value) -> list[tuple[Value, AffineMap]]:
    """An input that stays the same along one more axis."""
    return [(value, AffineMap.projection(value.type.rank + 1, range(value.type.rank)))]


def _split_complex(builder: Builder, source: Value) -> Value:
    def pick(number: Value) -> Value:
        is_real = compare(builder, "eq", builder.insert(IndexOp(source.type.rank)).output, 0)
        real, imaginary = builder.emit(complex_ops.ReOp(number)), builder.emit(complex_ops.ImOp(number))
        return builder.emit(arith.SelectOp(is_real, real, imaginary))

    assert isinstance(source.type.element, ComplexType)
    sizes = [*sizes_of(builder, source), 2]
    return map_elements(builder, _repeated_input(source), sizes, source.type.element.part, pick)


def _split(builder: Builder, source: Value, element: Type) -> Value:
    """Spreads each element along a new last axis."""

    def piece(wide: Value) -> Value:
        bits = to_bits(builder, wide)
        position = builder.emit(arith.IndexCastOp(builder.insert(IndexOp(source.type.rank)).output, bits.type))
        shift = builder.emit(arith.MulIOp(position, arith.constant(builder, element.width, bits.type)))
        shifted = builder.emit(arith.ShRUIOp(bits, shift))
        return from_bits(builder, builder.emit(arith.TruncIOp(shifted, IntegerType(element.width))), element)

    sizes = [*sizes_of(builder, source), source.type.width // element.width]
    return map_elements(builder, _repeated_input(source), sizes, element, piece)


def _join(builder: Builder, source: Value, sizes: Sequence[Size], element: Type) -> Value:
    """Packs the last axis into one element."""
    wide = IntegerType(element.width)

    def placed(position: int, piece: Value) -> Value:
        bits = builder.emit(arith.ExtUIOp(to_bits(builder, piece), wide))
        return builder.emit(arith.ShLIOp(bits, arith.constant(builder, position * piece.type.width, wide)))

    def pack(*pieces: Value) -> Value:
        parts = [placed(position, piece) for position, piece in enumerate(pieces)]
        return from_bits(builder, reduce(lambda low, high: builder.emit(arith.OrIOp(low, high)), parts), element)

    return map_elements(builder, _last_axis_inputs(source), sizes, element, pack)
