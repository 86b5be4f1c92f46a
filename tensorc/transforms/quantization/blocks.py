"""Weights as signed codes with a scale for each block, and the products that can read them."""

from __future__ import annotations

import math
from typing import NamedTuple

from tensorc.analysis.structured import blocked_loop, is_weight
from tensorc.dialects import arith, tensor
from tensorc.dialects.linalg import PARALLEL, GenericOp, build_generic
from tensorc.ir.affine import AffineExpr, AffineMap, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32
from tensorc.rewrite.patterns import Declined
from tensorc.transforms.narrow.factors import find_factors, summed_product

WEIGHT_BITS = {"int8": 8, "int4": 4}
WEIGHTS_HELP = "Quantize the constant weights of products and lookups, in blocks. This changes the results"
BLOCK = 32
"""How many neighbours along a reduction share a scale."""


class WeightProduct(NamedTuple):
    """A sum in f32 of the products of two float inputs, whose every axis is one loop."""

    op: GenericOp
    weight: int
    activation: int
    """The positions of the inputs."""

    @property
    def reduced_axes(self) -> list[int]:
        """The weight's axes that are summed over together with one of the activation, in the order of those."""
        loops = self.op.maps[self.activation].projected_dims
        return [self._loops.index(loop) for loop in loops if loop in self._loops and loop in self.op.reduction_loops]

    def activation_axis(self, reduced_axis: int) -> int:
        return self.op.maps[self.activation].projected_dims.index(self._loops[reduced_axis])

    @property
    def column_axes(self) -> set[int]:
        """The weight's axes that only it and the result have."""
        others = self.op.maps[self.activation].dims
        return {axis for axis, loop in enumerate(self._loops) if loop not in others and loop in self.op.parallel_loops}

    @property
    def _loops(self) -> list[int]:
        return list(self.op.maps[self.weight].projected_dims)


def match_weight_product(op: Op, weight: int) -> WeightProduct | Declined:
    if not isinstance(op, GenericOp) or weight >= op.num_inputs or not _multiplies_inputs_in_f32(op):
        return Declined(f"a '{op.name}' reads them that is neither a lookup nor a product of two tensors in f32")
    if is_weight(op.inputs[1 - weight]):
        return Declined("they are multiplied by another constant")
    if not all(map.is_projected_permutation for map in op.input_maps):
        return Declined("a convolution reads each weight so often that smaller ones would gain nothing")
    return WeightProduct(op, weight, 1 - weight)


def _multiplies_inputs_in_f32(op: GenericOp) -> bool:
    product = summed_product(op)
    if isinstance(product, Declined) or product.result.type is not F32:
        return False
    factors = find_factors(op, product, F32.width)
    return not isinstance(factors, Declined) and sorted(each.input for each in factors) == list(range(op.num_inputs))


def block_indices(rank: int, axis: int) -> list[AffineExpr]:
    """The place of an element's scale."""
    return [dim(each) // BLOCK if each == axis else dim(each) for each in range(rank)]


def dequantized(builder: Builder, code: Value, scale: Value) -> Value:
    return builder.emit(arith.MulFOp(builder.emit(arith.SIToFPOp(code, F32)), builder.emit(arith.ExtFOp(scale, F32))))


def build_dequantization(builder: Builder, codes: Value, scales: Value, axis: int) -> Value:
    rank, empty = codes.type.rank, builder.emit(tensor.EmptyOp(codes.type.shape, F32))
    maps = [AffineMap.identity(rank), AffineMap(rank, block_indices(rank, axis)), AffineMap.identity(rank)]

    def body(code: Value, scale: Value, _: Value) -> list[Value]:
        return [dequantized(builder, code, scale)]

    return build_generic(builder, [codes, scales], [empty], maps, [PARALLEL] * rank, body).result


def dequantized_axis(op: Op) -> int | None:
    """The axis along which the blocks lie, if the op is what `build_dequantization` makes of constants."""
    if not isinstance(op, GenericOp) or op.num_inputs != 2 or not all(map(is_weight, op.inputs)):
        return None
    rank, (code, scale, *_) = op.num_loops, op.body.arguments
    axis = next((axis for axis, index in enumerate(op.maps[1].results) if blocked_loop(index)), None)
    if axis is None or op.maps != (AffineMap.identity(rank), AffineMap(rank, block_indices(rank, axis)), op.maps[0]):
        return None
    if op.inputs[1].type.shape[axis] != math.ceil(op.result.type.shape[axis] / BLOCK):
        return None
    product = op.yielded[0].defined_by(arith.MulFOp)
    casts = (product.lhs.defined_by(arith.SIToFPOp), product.rhs.defined_by(arith.ExtFOp)) if product else ()
    return axis if [cast and cast.operand for cast in casts] == [code, scale] else None
