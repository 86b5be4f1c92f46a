from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.quantization import requantization
from tensorc.transforms.quantization.rounding import QUANTIZED_MATH, QUANTIZED_MATH_HELP, may_change_rounding


@dataclass(frozen=True)
class SimplifyRequantization(Pass, name="simplify-requantization", anchor=FunctionLike):
    """Requantizes integers by a multiply-add, a rounding and a clamp, with no division and no test for NaN.

    Whatever the option, a zero point that is subtracted in 64 bits is subtracted in f32 instead, which is exact.
    """

    quantized_math: str = option("auto", help=f"{QUANTIZED_MATH_HELP}.", choices=QUANTIZED_MATH)

    def may_reassociate(self, function: Op) -> bool:
        return may_change_rounding(function, self.quantized_math)

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [requantization.subtract_as_floats])
        if may_change_rounding(function, self.quantized_math):
            apply_once(function, [requantization.skip_stored_form])
            apply_once(function, [requantization.fold_divisor_into_scales, requantization.clamp_without_nan])
