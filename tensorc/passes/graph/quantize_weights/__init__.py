from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import BF16, F16, F32, IntegerType
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.system.bulk import map_on_cores
from tensorc.transforms.building import Indexed, map_into
from tensorc.transforms.narrow.results import resized
from tensorc.transforms.quantization.blocks import (
    BLOCK,
    WEIGHT_BITS,
    WeightProduct,
    block_indices,
    build_dequantization,
    dequantized,
    match_weight_product,
)
from tensorc.transforms.weights import weights_of

if TYPE_CHECKING:
    from tensorc.convention.dtypes import Array

_QUANTIZED = "quantized"


class _Choice(NamedTuple):
    copies: Sequence[Value]
    axis: int
    bits: int
    products: Sequence[WeightProduct]

    @property
    def level_axes(self) -> list[int]:
        """The axes that have levels, in the order of the first product's other factor. 8 bits need none."""
        if self.bits == 8 or len({frozenset(each.reduced_axes) for each in self.products}) != 1:
            return []
        return self.products[0].reduced_axes


@dataclass(frozen=True)
class QuantizeWeights(Pass, name="quantize-weights", anchor=Op):
    """Replaces the float weights of products and of lookups of rows by codes, with a scale for each 32 of them.

    Each product gets a dequantization of its own, and each lookup dequantizes what it reads. A weight has one set of
    codes for all its uses in the module. This changes the results, so `--verify-semantics` doesn't check it.
    """

    weights: str = option("int8", help="The codes. A table that is looked up keeps 8 bits.", choices=tuple(WEIGHT_BITS))
    least_elements: int = option(4096, help="Leave a weight with fewer elements.")

    is_lossy = True

    def run(self, root: Op) -> None:
        choices = []
        for copies in weights_of(root):
            if copies[0].type.element in (F32, BF16, F16) and any(
                each.type.rank > 1 and each.is_used for each in copies
            ):
                choice = self._choose(copies)
                if isinstance(choice, Declined):
                    _decline(copies, choice.reason)
                else:
                    choices.append(choice)
        if choices:
            _quantize(choices)

    def _choose(self, copies: Sequence[Value]) -> _Choice | Declined:
        type, elements = copies[0].type, arith.constant_elements(copies[0])
        if elements is None or elements.is_splat or type.count < max(self.least_elements, 1):
            return Declined("they take too little room to gain from it")
        if any(each.type is not type for each in copies):
            return Declined("they are read under several shapes")
        axes, bits = {axis for axis, size in enumerate(type.shape) if size >= BLOCK}, WEIGHT_BITS[self.weights]
        products = []
        for user, position in (use for each in copies for use in each.uses):
            if isinstance(user, tensor.ExtractOp):
                axes, bits = axes & {axis for axis, at in enumerate(user.indices) if at.defined_by(IndexOp)}, 8
            elif isinstance(product := match_weight_product(user, position), Declined):
                return product
            else:
                axes &= set(product.reduced_axes if product.column_axes else ())
                products.append(product)
        if not axes:
            return Declined(f"no axis of at least {BLOCK} elements is the one along which each use reads whole rows")
        axis = max(axes, key=lambda axis: (type.shape[axis] / math.ceil(type.shape[axis] / BLOCK), axis))
        return _Choice(copies, axis, bits, products)


def _decline(copies: Sequence[Value], reason: str) -> None:
    for constant in filter(None, (each.defining_op for each in copies)):
        report_decline(constant, "quantize-weights", reason, outcome=_QUANTIZED)


def _quantize(choices: Sequence[_Choice]) -> None:
    # Most compiles never need these.
    from tensorc.passes.graph.quantize_weights.encoding import Request, encode
    from tensorc.transforms.quantization.arrays import array_of, constant_beside

    rewriter, all_levels = Rewriter(), _levels(choices)
    requests = [
        Request(array_of(each.copies[0]), each.axis, each.bits, levels)
        for each, levels in zip(choices, all_levels, strict=True)
    ]
    for choice, levels, encoded in zip(choices, all_levels, encode(requests), strict=True):
        if encoded is None:
            _decline(choice.copies, "one of them is not finite, or nearly overflows")
            continue
        count("weights quantized")
        for weight in choice.copies:
            assert weight.defining_op is not None
            report_rewrite(weight.defining_op, _QUANTIZED, f"to {choice.bits} bits, in blocks along axis {choice.axis}")
            scales = constant_beside(rewriter, weight, encoded.scales, BF16)
            codes = constant_beside(rewriter, weight, encoded.codes, IntegerType(choice.bits))
            for product in (each for each in choice.products if each.op.inputs[each.weight] is weight):
                if levels is not None:
                    _level(product, levels, rewriter)
                decoded = build_dequantization(rewriter.before(product.op), codes, scales, choice.axis)
                _multiply_by(product.op, product.weight, decoded)
            for lookup in list(weight.users):
                _look_up(lookup, codes, scales, choice.axis, rewriter.before(lookup))
            rewriter.erase(weight.defining_op)


def _levels(choices: Sequence[_Choice]) -> list[Array | None]:
    """Weights that multiply one tensor have the same levels, so that it is scaled and quantized just once."""
    import numpy as np

    from tensorc.passes.graph.quantize_weights.encoding import levels_of
    from tensorc.transforms.quantization.arrays import array_of

    siblings: dict[Hashable, list[int]] = {}
    for at, choice in enumerate(choices):
        if choice.level_axes:
            first = choice.products[0]
            key = first.op.inputs[first.activation], *map(first.activation_axis, choice.level_axes)
            siblings.setdefault(key, []).append(at)
    groups = list(siblings.values())
    weights = [[(array_of(choices[at].copies[0]), choices[at].level_axes) for at in group] for group in groups]
    found: list[Array | None] = [None] * len(choices)
    total = sum(array.nbytes for group in weights for array, _ in group)
    for group, levels in zip(groups, map_on_cores(levels_of, weights, total), strict=True):
        for at in group:
            axes, rank = choices[at].level_axes, choices[at].copies[0].type.rank
            found[at] = np.moveaxis(levels.reshape(*levels.shape, *[1] * (rank - len(axes))), range(len(axes)), axes)
    return found


def _level(product: WeightProduct, levels: Array, rewriter: Rewriter) -> None:
    """Multiplies the other factor by what the weights were divided by."""
    from tensorc.transforms.quantization.arrays import constant_beside

    source, axes = product.op.inputs[product.activation], product.reduced_axes
    ordered = levels.transpose(*axes, *(axis for axis in range(levels.ndim) if axis not in axes))
    weight = product.op.inputs[product.weight]
    factors = constant_beside(rewriter, weight, ordered.reshape(ordered.shape[: len(axes)]).copy(), F32)
    loops = range(source.type.rank)

    def scaled(element: Value, factor: Value) -> Value:
        return rewriter.emit(arith.MulFOp(resized(rewriter, element, F32), factor))

    empty = Indexed(tensor.empty_like(rewriter.before(product.op), source, F32), loops)
    along = Indexed(factors, [product.activation_axis(axis) for axis in axes])
    _multiply_by(product.op, product.activation, map_into(rewriter, empty, scaled, Indexed(source, loops), along).value)


def _multiply_by(product: GenericOp, position: int, factor: Value) -> None:
    argument, rewriter = product.body.arguments[position], Rewriter()
    rewriter.set_operand(product, position, factor)
    argument.type = F32
    for user in list(argument.users):
        if isinstance(user, arith.ExtFOp):
            rewriter.replace(user, argument)


def _look_up(lookup: Op, codes: Value, scales: Value, axis: int, rewriter: Rewriter) -> None:
    indices = list(lookup.operands[1:])
    block = [affine.apply(rewriter, index, indices) for index in block_indices(len(indices), axis)]
    code = rewriter.emit(tensor.ExtractOp(codes, indices))
    scale = rewriter.emit(tensor.ExtractOp(scales, arith.index_values(rewriter, block)))
    rewriter.replace(lookup, resized(rewriter, dequantized(rewriter, code, scale), lookup.result.type))
