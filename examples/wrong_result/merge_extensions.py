"""A plugin with a bug, which docs/wrong-results.md tracks down."""

from dataclasses import dataclass

from tensorc.dialects.arith import ExtSIOp, ExtUIOp
from tensorc.plugin import Declined, FuncOp, Pass, Rewriter, apply_once, extend_pipeline, pattern


@pattern
def merge_extensions(op: ExtSIOp, rewriter: Rewriter) -> Declined | None:
    """extsi(ext(x)) -> ext(x)"""
    inner = op.operand.defining_op
    if not isinstance(inner, (ExtSIOp, ExtUIOp)):
        return Declined("the operand is not an extension")
    rewriter.replace(op, type(op)(inner.operand, op.output.type))
    return None


@dataclass(frozen=True)
class MergeExtensions(Pass, name="merge-extensions", anchor=FuncOp):
    """Extends an integer in one step where it was extended in two."""

    def run(self, func: FuncOp) -> None:
        apply_once(func, [merge_extensions])


extend_pipeline(MergeExtensions(), after="inline")
