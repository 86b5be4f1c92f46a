"""The general lowering of a structured op on memrefs to `scf.for` loops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import affine, arith, memref, scf
from tensorc.dialects.func import FuncOp
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import ComplexType, MemRefType
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.rewriter import Rewriter


def lower_to_loops(
    op: StructuredOp, rewriter: Rewriter, parallel: Sequence[int] = (), *, drop_unit_loops: bool = True
) -> None:
    """Replaces `op` by one loop for each of its own, in the same order.

    The `parallel` loops become one `scf.forall` around the others.
    """
    extents, shared = op.extents(rewriter.before(op)), dict[int, Size]()
    if 0 not in extents:
        if count := len(parallel):
            forall = rewriter.insert(scf.ForallOp([0] * count, [extents[loop] for loop in parallel], [1] * count))
            shared.update(zip(parallel, forall.inductions, strict=True))
            rewriter.at_end(forall.body)
        if drop_unit_loops:
            shared = {loop: 0 for loop, size in enumerate(extents) if size == 1} | shared
        point = [shared[loop] if loop in shared else _open_loop(rewriter, size) for loop, size in enumerate(extents)]
        _build_point(op, rewriter, point)
    rewriter.erase(op)


def _open_loop(rewriter: Rewriter, extent: Size) -> Size:
    """Leaves the rewriter inside a new loop, and gives the position in it."""
    lower, upper, step = arith.index_values(rewriter, (0, extent, 1))
    loop = rewriter.insert(scf.ForOp(lower, upper, step))
    loop.body.insert(scf.YieldOp())
    rewriter.at_end(loop.body)
    return loop.induction


def _build_point(op: StructuredOp, rewriter: Rewriter, point: list[Size]) -> None:
    known: dict[AffineMap, list[Value]] = {}

    def indices(map: AffineMap) -> list[Value]:
        if map not in known:
            known[map] = arith.index_values(rewriter, [affine.apply(rewriter, result, point) for result in map.results])
        return known[map]

    for index in op.index_ops:
        rewriter.replace(index, arith.index_value(rewriter, point[index.loop]))
    elements = [
        rewriter.insert(memref.LoadOp(operand, indices(map))).output
        if isinstance(operand.type, MemRefType) and argument.is_used
        else operand
        for operand, map, argument in zip(op.operands, op.indexing_maps, op.body.arguments, strict=True)
    ]
    for argument, element in zip(op.body.arguments, elements, strict=True):
        argument.replace_uses_with(element)
    for nested in op.body.without_terminator():
        rewriter.insert(nested.detach())
    for value, init, map in zip(op.yielded, op.inits, op.init_maps, strict=True):
        rewriter.insert(memref.StoreOp(value, init, indices(map)))


@dataclass(frozen=True)
class ConvertLinalgToLoops(Pass, name="convert-linalg-to-loops", anchor=FuncOp):
    """Lowers every structured op on memrefs to scalar loops, whatever its maps, types and sizes."""

    drop_unit_loops: bool = option(False, help="Make no loop of one trip, and leave the constants unmerged.")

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
            lower_to_loops(op, rewriter, drop_unit_loops=self.drop_unit_loops)
        if not self.drop_unit_loops:
            apply_greedily(function)


def _kind_of(op: StructuredOp) -> str:
    if any(isinstance(value.type.element, ComplexType) for value in op.operands):
        return "complex elements"
    if any(nested.regions for nested in op.body):
        return "control flow in the body"
    if not all(result.is_linear for map in op.indexing_maps for result in map.results):
        return "non-linear maps"
    return "fill" if isinstance(op, FillOp) else "reduction" if op.reduction_loops else "elementwise"
