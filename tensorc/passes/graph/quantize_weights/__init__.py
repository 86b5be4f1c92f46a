from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects import affine, arith, tensor
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import BF16, F16, F32, IntegerType
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.narrow.results import resized
from tensorc.transforms.quantization.blocks import (
    BLOCK,
    WEIGHT_BITS,
    block_indices,
    build_dequantization,
    dequantized,
    match_weight_product,
)
from tensorc.transforms.weights import weights_of

_QUANTIZED = "quantized"


class _Choice(NamedTuple):
    copies: Sequence[Value]
    axis: int
    bits: int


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
            if copies[0].type.element in (F32, BF16, F16) and any(each.type.rank > 1 and each.is_used for each in copies):
                choice = self._choose(copies)
                if isinstance(choice, Declined):
                    _decline(copies, choice.reason)
                else:
                    choices.append(choice)
        if choices:
            _quantize(choices)

    def _choose(self, copies: Sequence[Value]) -> _Choice | Declined:
        type, elements = copies[0].type, arith.constant_elements(copies[0])
        if elements is None or elements.data is None or elements.is_splat or type.count < max(self.least_elements, 1):
            return Declined("they take too little room to gain from it")
        if any(each.type is not type for each in copies):
            return Declined("they are read under several shapes")
        axes, bits = {axis for axis, size in enumerate(type.shape) if size >= BLOCK}, WEIGHT_BITS[self.weights]
        for user, position in (use for each in copies for use in each.uses):
            if isinstance(user, tensor.ExtractOp):
                axes, bits = axes & {axis for axis, at in enumerate(user.indices) if at.defined_by(IndexOp)}, 8
            elif isinstance(product := match_weight_product(user, position), Declined):
                return product
            else:
                axes &= product.reduced_axes if product.column_axes else set()
        if not axes:
            return Declined(f"no axis of at least {BLOCK} elements is the one along which each use reads whole rows")
        axis = max(axes, key=lambda axis: (type.shape[axis] / math.ceil(type.shape[axis] / BLOCK), axis))
        return _Choice(copies, axis, bits)


def _decline(copies: Sequence[Value], reason: str) -> None:
    for constant in filter(None, (each.defining_op for each in copies)):
        report_decline(constant, "quantize-weights", reason, outcome=_QUANTIZED)


def _quantize(choices: Sequence[_Choice]) -> None:
    # Most compiles never need these.
    from tensorc.passes.graph.quantize_weights.encoding import Request, encode
    from tensorc.transforms.quantization.arrays import array_of, constant_beside

    rewriter = Rewriter()
    requests = [Request(array_of(copies[0]), axis, bits) for copies, axis, bits in choices]
    for (copies, axis, bits), encoded in zip(choices, encode(requests), strict=True):
        if encoded is None:
            _decline(copies, "one of them is not finite, or nearly overflows")
            continue
        count("weights quantized")
        for weight in copies:
            assert weight.defining_op is not None
            report_rewrite(weight.defining_op, _QUANTIZED, f"to {bits} bits, in blocks along axis {axis}")
            scales = constant_beside(rewriter, weight, encoded.scales, BF16)
            codes = constant_beside(rewriter, weight, encoded.codes, IntegerType(bits))
            for user, position in weight.uses:
                if isinstance(user, GenericOp):
                    _multiply_by(user, position, build_dequantization(rewriter.before(user), codes, scales, axis))
                else:
                    _look_up(user, codes, scales, axis, rewriter.before(user))
            rewriter.erase(weight.defining_op)


def _multiply_by(product: GenericOp, position: int, weights: Value) -> None:
    argument, rewriter = product.body.arguments[position], Rewriter()
    rewriter.set_operand(product, position, weights)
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
