from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.passes.graph.fuse_dequantization.activations import dequantize_in_each_user
from tensorc.passes.graph.fuse_dequantization.concatenations import pad_each_part
from tensorc.passes.graph.fuse_dequantization.reductions import contract_elements, pool_elements
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP, may_change_rounding


@dataclass(frozen=True)
class FuseDequantization(Pass, name="fuse-dequantization", anchor=FunctionLike):
    """Has contractions and pools read the 8-bit tensors that their inputs are extended or dequantized from.

    Scales move behind the reduction, and pads in front of the dequantization and of a concatenation. Any other
    dequantization is copied for each of its users, so that only the 8-bit tensor is stored.
    """

    quantized_math: str = option("auto", help=f"{QUANTIZED_MATH_HELP}.", choices=QUANTIZED_MATH)

    def may_reassociate(self, function: Op) -> bool:
        return may_change_rounding(function, self.quantized_math)

    def run(self, function: FunctionLike) -> None:
        may_round = may_change_rounding(function, self.quantized_math)
        apply_once(function, [each.bind(may_round=may_round) for each in (contract_elements, pool_elements)])
        apply_once(function, [dequantize_in_each_user, pad_each_part])
