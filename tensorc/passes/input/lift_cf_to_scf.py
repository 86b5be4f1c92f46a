from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import func
from tensorc.dialects.iree import util
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.control_flow import lift_branches


@dataclass(frozen=True)
class LiftCFToSCF(Pass, name="lift-cf-to-scf", anchor=Op):
    """Turns branches between blocks, in any graph, into scf.if, scf.index_switch and scf.while."""

    keeps_encodings = True

    def run(self, root: Op) -> None:
        for op in root.walk():
            if isinstance(op, (func.FunctionLike, util.InitializerOp)) and len(op.region.blocks) > 1:
                return_op = func.ReturnOp if isinstance(op, func.FuncOp) else util.ReturnOp
                lift_branches(op.region, op.function_type.results, return_op)
