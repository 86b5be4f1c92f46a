"""Splits a long reduction into parts that threads can share, and a short one over the parts' results."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.reduction_parts import choose_parts
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.split_reductions import split_into_parts
from tensorc.transforms.tiling.partials import why_not_splittable


@pattern
def split_long_reduction(op: StructuredOp, rewriter: Rewriter, *, part_size: int, most_results: int) -> Declined | None:
    """reduce(x, init) -> reduce(rest of x, reduce(reduce each part of x from the identity, init))"""
    if declined := why_not_splittable(op):
        return declined
    machine = machine_of(op)
    parts = choose_parts(Nest.of(op, machine), part_size or machine.reduction_part, most_results)
    split = parts if isinstance(parts, Declined) else split_into_parts(op, parts.loop, parts.length, rewriter)
    return split if isinstance(split, Declined) else None


@dataclass(frozen=True)
class SplitReduction(Pass, name="split-reduction", anchor=Op, aliases=["iree-dispatch-creation-split-reduction-ops"]):
    """Splits each long reduction that has few results into a parallel reduction of parts, and a final one."""

    part_size: int = option(
        0, help="About how many elements each part reduces into one. 0 takes the target's `reduction_part`."
    )
    most_results: int = option(16, help="Leave a reduction with more results than this, which threads can share.")

    def run(self, op: Op) -> None:
        apply_once(op, [split_long_reduction.bind(part_size=self.part_size, most_results=self.most_results)])
