"""The `quantized-math` option: whether rewrites may change how a quantized model rounds."""

from __future__ import annotations

from tensorc.convention.ports import FRONT_END_KEY
from tensorc.ir.operation import Op

QUANTIZED_MATH = ("auto", "integer", "float")
QUANTIZED_MATH_HELP = (
    "integer computes on quantized tensors as integers, which changes the rounding; float computes as written;"
    " auto is integer for ONNX models"
)


def may_change_rounding(op: Op, quantized_math: str) -> bool:
    holder: Op | None = op
    while holder is not None and FRONT_END_KEY not in holder.attributes:
        holder = holder.parent_op
    is_onnx = holder is not None and holder.attributes[FRONT_END_KEY] == "onnx"
    return quantized_math == "integer" or (quantized_math == "auto" and is_onnx)
