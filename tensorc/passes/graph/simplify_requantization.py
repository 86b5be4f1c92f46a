from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.quantization.activations import multiply_to_requantize
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP, may_change_rounding


@dataclass(frozen=True)
class SimplifyRequantization(Pass, name="simplify-requantization", anchor=FunctionLike):
    """Requantizes integers by one multiplication, in place of a multiplication and a division."""

    quantized_math: str = option("auto", help=f"{QUANTIZED_MATH_HELP}.", choices=QUANTIZED_MATH)

    def may_reassociate(self, function: Op) -> bool:
        return may_change_rounding(function, self.quantized_math)

    def run(self, function: FunctionLike) -> None:
        if may_change_rounding(function, self.quantized_math):
            apply_once(function, [multiply_to_requantize])
