"""Splits a long reduction into parts that threads can share, and a short one over the parts' results."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.passes.gpu.schedule.reduction_parts import choose_block_parts
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.reduction_parts import choose_parts
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import GPUMachine
from tensorc.target.record import machine_of
from tensorc.transforms.attention.matching import KEY_LOOP
from tensorc.transforms.gpu.streams import stream_of
from tensorc.transforms.split_reductions import split_into_parts, split_reduction
from tensorc.transforms.tiling.partials import why_not_splittable
from tensorc.transforms.tiling.selections import split_argmax

_IREE = "iree-dispatch-creation-split"


@pattern
def split_long_reduction(op: StructuredOp, rewriter: Rewriter, *, part_size: int, most_results: int) -> Declined | None:
    """reduce(x, init) -> reduce(rest of x, reduce(reduce each part of x from the identity, init))"""
    if declined := why_not_splittable(op):
        return declined
    if KEY_LOOP in op.attributes:
        return Declined("tile-attention splits the keys of attention")
    machine = machine_of(op)
    if isinstance(machine, GPUMachine) and not part_size and (stream := stream_of(op)):
        parts = choose_block_parts(op, stream, machine)
    else:
        parts = choose_parts(Nest.of(op, machine), part_size or machine.reduction_part, most_results)
    if isinstance(parts, Declined):
        return parts
    split = split_into_parts(op, parts.loop, parts.length, rewriter, parts.position)
    return split if isinstance(split, Declined) else None


@pattern
def split_matmul(op: StructuredOp, rewriter: Rewriter, *, parts: int) -> Declined | None:
    """matmul(a, b, init) -> sum(a product for each part, init)"""
    if op.name != "linalg.matmul":
        return Declined("the op is not a linalg.matmul", is_routine=True)
    split = split_reduction(op, parts)
    return split if isinstance(split, Declined) else None


@pattern
def split_long_argmax(op: GenericOp, rewriter: Rewriter, *, length: int, shortest: int) -> Declined | None:
    """argmax(x) -> argmax(argmax of each part of x)"""
    if length <= 1 or not any(op.static_extents[loop] >= shortest for loop in op.reduction_loops):
        return Declined("no reduction loop is known to be long enough")
    return split_argmax(op, rewriter, length)


@dataclass(frozen=True)
class SplitReduction(
    Pass, name="split-reduction", anchor=Op, aliases={"iree-dispatch-creation-split-reduction-ops": "as-given"}
):
    """Splits each long reduction that has few results into a parallel reduction of parts, and a final one."""

    part_size: int = option(
        0, help="About how many elements each part reduces into one. 0 takes the target's `reduction_part`."
    )
    most_results: int = option(16, help="Leave a reduction with more results than this, which threads can share.")
    as_given: bool = option(False, help="As in IREE, split only matmuls and argmaxes, and by the three options below.")
    matmul_parts: int = option(1, help="How many parts a linalg.matmul gets.", flag=f"{_IREE}-matmul-reduction")
    argmax_part_size: int = option(128, help="The elements in a part of an argmax.", flag=f"{_IREE}-argmax-tile-size")
    shortest_argmax: int = option(131072, help="Leave a shorter argmax whole.", flag=f"{_IREE}-argmax-threshold")

    def run(self, op: Op) -> None:
        if self.as_given:
            argmax = split_long_argmax.bind(length=self.argmax_part_size, shortest=self.shortest_argmax)
            apply_once(op, [split_matmul.bind(parts=self.matmul_parts), argmax])
            return
        apply_once(op, [split_long_reduction.bind(part_size=self.part_size, most_results=self.most_results)])
