from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp, as_generic
from tensorc.dialects.linalg.pointwise import CopyOp
from tensorc.dialects.linalg.scalars import convert
from tensorc.ir.operation import Op
from tensorc.ir.types import is_scalar
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


@pattern
def fill_for_scalar_copy(op: CopyOp, rewriter: Rewriter) -> Declined | None:
    """copy(scalar, init) -> fill(cast(scalar), init)"""
    source, init = op.operands
    if not is_scalar(source.type):
        return Declined("the source is not a scalar")
    rewriter.replace(op, FillOp(convert(rewriter, source, init.type.element, op.is_unsigned), init))
    return None


@pattern
def generalize(op: StructuredOp, rewriter: Rewriter, *, keep_fills: bool) -> Declined | None:
    if isinstance(op, GenericOp):
        return Declined("it is a generic already", is_routine=True)
    if keep_fills and isinstance(op, FillOp):
        return Declined("fills are kept")
    rewriter.replace(op, as_generic(op))
    return None


@dataclass(frozen=True)
class GeneralizeNamedOps(Pass, name="generalize-named-ops", anchor=Op, aliases=["linalg-generalize-named-ops"]):
    """Rewrites each named structured op as a `linalg.generic` with the same maps, iterators and body."""

    keeps_encodings = keeps_scalable_vectors = True

    keep_fills: bool = option(False, help="Leave linalg.fill as it is, and make one of each copy of a scalar.")

    def run(self, op: Op) -> None:
        to_fills = [fill_for_scalar_copy] if self.keep_fills else []
        apply_once(op, [*to_fills, generalize.bind(keep_fills=self.keep_fills)])
