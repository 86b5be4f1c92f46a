from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import tensor
from tensorc.dialects.directed import DirectedOp
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import PARALLEL, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def elementwise_to_generic(op: ElementwiseOp, rewriter: Rewriter) -> Declined | None:
    """op(tensors) -> generic { op(elements) }"""
    if not all(isinstance(value.type, TensorType) for value in op.operands):
        return Declined("an operand is not a tensor", is_routine=True)

    def body(*elements: Value) -> list[Value]:
        scalar = op.rebuilt(elements[: len(op.operands)], [type.element for type in op.result_types])
        return rewriter.insert(scalar).results

    rank = op.operands[0].type.rank
    inits = [tensor.empty_like(rewriter, op.operands[0], type.element) for type in op.result_types]
    maps = [AffineMap.identity(rank)] * (len(op.operands) + len(inits))
    rewriter.replace(op, build_generic(rewriter, op.operands, inits, maps, [PARALLEL] * rank, body))
    return None


@dataclass(frozen=True)
class ConvertElementwiseToLinalg(Pass, name="convert-elementwise-to-linalg", anchor=Op):
    """Rewrites each arith, math and complex op on tensors as a generic. A select with one condition stays."""

    def run(self, op: Op) -> None:
        for directed in op.find(DirectedOp):
            mode = directed.properties["rounding"]
            raise directed.error(f"has the rounding mode {mode}, which can be interpreted but not compiled")
        apply_once(op, [elementwise_to_generic])
