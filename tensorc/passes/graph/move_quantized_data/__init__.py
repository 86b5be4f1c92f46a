from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.passes.graph.move_quantized_data.conversions import is_dequantization, is_quantization
from tensorc.passes.graph.move_quantized_data.lookups import blend_in_one_pass, extract_before_dequantizing
from tensorc.passes.graph.move_quantized_data.movement import dequantize_after_moving, quantize_before_moving
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class MoveQuantizedData(Pass, name="move-quantized-data", anchor=FunctionLike):
    """Has slices, reshapes, pads, concatenations and resizes move 8-bit elements, not the floats that they stand for.

    Dequantizations go down and quantizations go up, until they meet and can be fused. No result changes.
    """

    def run(self, function: FunctionLike) -> None:
        if any(is_dequantization(op) or is_quantization(op) for op in function.walk()):
            apply_greedily(function, [dequantize_after_moving, extract_before_dequantizing, quantize_before_moving])
            apply_once(function, [blend_in_one_pass])
