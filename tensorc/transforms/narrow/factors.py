"""Reads a contraction's body as a product of two narrow inputs, each perhaps less a zero point."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, IntegerType, Type, is_float
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.tiling.sharing import is_tileable

_INTEGER_CASTS = (arith.ExtSIOp, arith.ExtUIOp, arith.TruncIOp)


class Factor(NamedTuple):
    input: int
    """The position of the input."""
    part: Type
    """How its elements are read: as a float, or as a signed or unsigned integer."""
    zero_point: Value | None = None
    """A scalar of the body that is subtracted from the element, and is the same all along the reduction."""


def summed_product(op: GenericOp) -> Op | Declined:
    """The product whose sum is all that the op computes, into one element for each point of its parallel loops."""
    if not is_tileable(op) or not op.is_pure or len(op.inits) != 1 or not op.reduction_loops:
        return Declined("the op is not a reduction of tensors with one result and no effects")
    result = op.init_maps[0]
    if not result.is_projected_permutation or result.dims != set(op.parallel_loops):
        return Declined("the result's axes are not just the parallel loops")
    contraction = match_contraction(op)
    if contraction is None or not contraction.is_arithmetic or contraction.product_casts:
        return Declined("the op doesn't sum products")
    product = contraction.product
    return product if product.result.type is not INDEX else Declined("the op multiplies indices")


def find_factors(op: GenericOp, product: Op, bits: int) -> tuple[Factor, Factor] | Declined:
    """The operands of `product`. Of integers, only the low `bits` need to be right."""
    lhs, rhs = (_float(op, value) if is_float(value.type) else _integer(op, value, bits) for value in product.operands)
    if lhs is None or rhs is None:
        return Declined("a factor is more than an extended input less a zero point")
    return lhs, rhs


def _tensor_position(op: GenericOp, value: Value) -> int | None:
    """The tensor input whose element `value` is."""
    position = op.input_position(value)
    return position if position is not None and op.inputs[position].type.rank else None


def cast_chain(op: GenericOp, value: Value) -> tuple[Value, list[Op]]:
    """What `value` is cast from in the op's body, and those integer casts in order."""
    casts: list[Op] = []
    while isinstance(cast := value.defining_op, _INTEGER_CASTS) and cast.parent is op.body:
        casts.insert(0, cast)
        value = cast.operand
    return value, casts


def _float(op: GenericOp, value: Value) -> Factor | None:
    extension = value.defined_by(arith.ExtFOp)
    element = extension.operand if extension else value
    position = _tensor_position(op, element)
    return None if position is None else Factor(position, element.type)


def _integer(op: GenericOp, value: Value, bits: int) -> Factor | None:
    value, zero_point = _without_upper_casts(value, bits), None
    if (difference := value.defined_by(arith.SubIOp)) and _is_fixed_along_reduction(op, difference.rhs):
        value, zero_point = _without_upper_casts(difference.lhs, bits), difference.rhs
    is_unsigned = bool(value.defined_by(arith.ExtUIOp))
    if isinstance(extension := value.defining_op, (arith.ExtSIOp, arith.ExtUIOp)):
        value = extension.operand
    position = _tensor_position(op, value)
    if position is None:
        return None
    return Factor(position, IntegerType(value.type.width, "ui" if is_unsigned else "si"), zero_point)


def _without_upper_casts(value: Value, bits: int) -> Value:
    """Skips the casts that leave the low `bits` as they are."""
    while isinstance(cast := value.defining_op, _INTEGER_CASTS) and cast.operand.type.width >= bits:
        value = cast.operand
    return value


def _is_fixed_along_reduction(op: GenericOp, value: Value) -> bool:
    source = cast_chain(op, value)[0]
    if source.block is not op.body or arith.constant_int(source) is not None:
        return True
    position = op.input_position(source)
    return position is not None and op.maps[position].dims.isdisjoint(op.reduction_loops)
