"""Traces a value back through elementwise ops and pads to `scales * (element - zero point)` of a narrow tensor."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.attributes import repeats_one_element
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_float, to_signed, to_unsigned

NARROW_BITS = 8
_DEEPEST = 16
_SIGNED = (arith.ExtSIOp, arith.SIToFPOp)
_UNSIGNED = (arith.ExtUIOp, arith.UIToFPOp)


class Access(NamedTuple):
    """A tensor or a scalar, and the map from the loops or axes at which the trace started to its own axes."""

    source: Value
    map: AffineMap

    def through(self, map: AffineMap) -> Access:
        return Access(self.source, self.map.compose(map))


class Padding(NamedTuple):
    op: tensor.PadOp
    element: int | None
    """What to pad the narrow tensor with. None stands for a zero point that is only known at run time."""
    is_clamped: bool = False
    """The pad's value is minus infinity, and `element` only the least that there is."""


@dataclass(frozen=True)
class Quantized:
    """The product of `scales` and `elements - zero_point - offset`. That difference needs at most 11 bits."""

    elements: Access
    is_signed: bool
    offset: int = 0
    zero_point: Quantized | None = None
    """Nothing but elements."""
    scales: tuple[Access, ...] = ()
    padding: Padding | None = None
    """The pad that lies between `elements` and where they are read."""

    @property
    def range(self) -> range:
        """The values of the elements."""
        count = 1 << self.elements.source.type.width
        return range(-count // 2, count // 2) if self.is_signed else range(count)

    @property
    def parameters(self) -> list[Access]:
        return [*self.scales, *([self.zero_point.elements] if self.zero_point else [])]

    def through(self, map: AffineMap) -> Quantized:
        point, scales = self.zero_point and self.zero_point.through(map), (each.through(map) for each in self.scales)
        return replace(self, elements=self.elements.through(map), zero_point=point, scales=tuple(scales))


def widens_elements(op: Op) -> bool:
    """Whether the op may be a step from 8-bit integers to the numbers that they stand for."""
    if not isinstance(op, GenericOp) or not op.is_elementwise:
        return False
    reads_narrow = any(x.type.rank and x.type.width == NARROW_BITS and not is_float(x.type) for x in op.inputs)
    return reads_narrow and any(result.type.width > NARROW_BITS for result in op.results)


def trace(op: GenericOp, value: Value, is_signed: bool = True, depth: int = _DEEPEST) -> Quantized | None:
    """A scalar of the op's body, over the op's loops. An integer is read as `is_signed` says."""
    found = None
    if (access := _input_access(op, value)) is not None:
        found = _trace_tensor(access.source, is_signed, depth - 1) if depth else None
        found = found and found.through(access.map)
    elif value.defining_op is not None and depth:
        found = _trace_op(op, value.defining_op, is_signed, depth - 1)
    if found is None and not is_float(value.type) and value.type.width <= NARROW_BITS:
        elements = access or _outside(op, value)
        found = elements and Quantized(elements, is_signed)
    # A wide integer that may be negative is another number when it is read as unsigned.
    is_misread = found and not is_signed and value.type.width > NARROW_BITS and _may_be_negative(found)
    return None if is_misread else found


def _may_be_negative(found: Quantized) -> bool:
    return found.zero_point is not None or found.range.start < found.offset


def _input_access(op: GenericOp, value: Value) -> Access | None:
    position = op.input_position(value)
    return None if position is None else Access(op.inputs[position], op.maps[position])


def _outside(op: GenericOp, value: Value) -> Access | None:
    return None if value.block is op.body else Access(value, AffineMap(op.num_loops, []))


def _plain_producer(value: Value) -> GenericOp | None:
    op = value.defined_by(GenericOp)
    if op is None or not op.is_elementwise or not op.is_pure:
        return None
    return op if all(index.dim is not None or index.is_constant for map in op.maps for index in map.results) else None


def _trace_tensor(value: Value, is_signed: bool, depth: int) -> Quantized | None:
    """Over the axes of `value`."""
    if producer := _plain_producer(value):
        found = trace(producer, producer.yielded[value.index], is_signed, depth)
        return found and found.through(producer.init_maps[value.index].inverse())
    if (pad := value.defined_by(tensor.PadOp)) and depth:
        found = _trace_tensor(pad.source, is_signed, depth - 1)
        padding = found and _padding(pad, found, is_signed)
        return replace(found, padding=padding) if found and padding else None
    return None


def _padding(pad: tensor.PadOp, found: Quantized, is_signed: bool) -> Padding | None:
    """How to pad the narrow tensor, so that it dequantizes to what `pad` gives."""
    number = pad.padding_value and arith.constant_scalar(pad.padding_value)
    is_alike = found.elements.map.is_identity and not any(each.map.dims for each in found.parameters)
    if found.padding or not is_alike or not isinstance(number, (int, float)):
        return None
    if number == -inf:
        return Padding(pad, found.range.start, is_clamped=True)
    if point := found.zero_point:
        is_storable = point.range == found.range and not point.elements.map.results
        return Padding(pad, None) if number == 0 == found.offset and is_storable else None
    if is_float(pad.output.type) and number != 0:
        return None
    element = (to_signed if is_signed else to_unsigned)(int(number), pad.output.type.width) + found.offset
    return Padding(pad, element) if element in found.range else None


def _trace_op(op: GenericOp, inner: Op, is_signed: bool, depth: int) -> Quantized | None:
    is_narrow = inner.results[0].type.width <= NARROW_BITS
    if is_narrow:
        return _trace_flip(op, inner, is_signed, depth)
    if isinstance(inner, (*_SIGNED, *_UNSIGNED)):
        return trace(op, inner.operand, isinstance(inner, _SIGNED), depth)
    if inner.results[0].type.width < 2 * NARROW_BITS:
        return None
    if isinstance(inner, (arith.TruncIOp, arith.ExtFOp)):
        return trace(op, inner.operand, True, depth)
    if isinstance(inner, (arith.SubIOp, arith.SubFOp)):
        found = trace(op, inner.lhs, True, depth)
        return _less_zero_point(found, op, inner.rhs, depth) if found and not found.scales else None
    if isinstance(inner, arith.MulFOp):
        for factor, other in (inner.operands, inner.operands[::-1]):
            if (scale := _scale(op, other)) and (found := trace(op, factor, True, depth)):
                return replace(found, scales=(*found.scales, scale))
    return None


def _trace_flip(op: GenericOp, inner: Op, is_signed: bool, depth: int) -> Quantized | None:
    """Flipping the top bit is how torch-mlir makes unsigned elements signed."""
    half = 1 << (inner.results[0].type.width - 1)
    if not isinstance(inner, (arith.AddIOp, arith.SubIOp, arith.XOrIOp)) or arith.constant_int(inner.rhs) != -half:
        return None
    found = trace(op, inner.lhs, not is_signed, depth)
    return found and replace(found, offset=found.offset + (half if is_signed else -half))


def _less_zero_point(found: Quantized, op: GenericOp, value: Value, depth: int) -> Quantized | None:
    number = _uniform_number(_input_access(op, value) or Access(value, AffineMap(op.num_loops, [])))
    point = trace(op, value, True, depth) if number is None else None
    offset, zero_point = found.offset, found.zero_point
    if number is not None and number == number // 1:
        offset += int(number)
    elif point is None or point.scales or point.padding or point.zero_point or zero_point:
        return None
    elif (element := _uniform_number(point.elements)) is not None:
        offset += (int(element) - point.range.start) % len(point.range) + point.range.start - point.offset
    else:
        offset, zero_point = offset - point.offset, replace(point, offset=0)
    return replace(found, offset=offset, zero_point=zero_point) if abs(offset) <= 2 << NARROW_BITS else None


def _uniform_number(access: Access) -> float | None:
    dense = arith.constant_elements(access.source)
    is_uniform = dense and dense.data and repeats_one_element(dense.data, dense.type.element_bytes)
    number = dense.value_at(0) if dense and is_uniform else arith.constant_scalar(access.source)
    return None if isinstance(number, complex) else number


def _scale(op: GenericOp, value: Value) -> Access | None:
    """A float that is read or comes from outside, as it is before any broadcast."""
    access = _input_access(op, value) or _outside(op, value)
    while access and (copy := _plain_producer(access.source)):
        source = _input_access(copy, copy.yielded[access.source.index])
        if source is None:
            break
        access = source.through(copy.init_maps[access.source.index].inverse()).through(access.map)
    return access
