from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.types import ComplexType
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.linalg_to_loops import lower_to_loops


@dataclass(frozen=True)
class ConvertLinalgToLoops(Pass, name="convert-linalg-to-loops", anchor=FuncOp):
    """Lowers every structured op on memrefs to scalar loops, whatever its maps, types and sizes."""

    def run(self, function: FuncOp) -> None:
        rewriter = Rewriter()
        for op in function.find(StructuredOp):
            if op.is_on_tensors:
                report_decline(op, self.name, "the op is on tensors", outcome="lowered to loops")
                continue
            extents = op.static_extents
            if 0 in extents or all(extent == 1 for extent in extents):
                count("ops of at most one point")
            else:
                report_rewrite(op, "lowered to scalar loops")
                count("ops left to scalar loops")
                count(f"scalar loops: {_kind_of(op)}")
            lower_to_loops(op, rewriter)


def _kind_of(op: StructuredOp) -> str:
    if any(isinstance(value.type.element, ComplexType) for value in op.operands):
        return "complex elements"
    if any(nested.regions for nested in op.body):
        return "control flow in the body"
    if not all(result.is_linear for map in op.indexing_maps for result in map.results):
        return "non-linear maps"
    return "fill" if isinstance(op, FillOp) else "reduction" if op.reduction_loops else "elementwise"
