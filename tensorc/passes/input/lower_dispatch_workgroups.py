from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tensorc.dialects import arith, tensor
from tensorc.dialects.func import reachable_ops
from tensorc.dialects.iree.dispatch_tensor import DispatchAccessOp, DispatchTensorType
from tensorc.dialects.iree.dispatch_workgroups import DispatchWorkgroupsOp
from tensorc.dialects.iree.interface import GRID_RANK, WorkgroupCountOp, WorkgroupIdOp, WorkgroupOp
from tensorc.dialects.iree.tied_calls import UNTIED
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_each_point
from tensorc.transforms.input.dispatch_tensors import access_tensor


@dataclass(frozen=True)
class LowerDispatchWorkgroups(Pass, name="lower-dispatch-workgroups", anchor=Op):
    """Inlines each flow.dispatch.workgroups, so that tensorc forms its own dispatches.

    Loads and stores become slices of tensors. A body that reads workgroup ids goes in a loop over its grid, and a
    result that is stored from inside a loop or branch goes through a buffer.
    """

    def run(self, root: Op) -> None:
        for op in reversed(list(root.find(DispatchWorkgroupsOp))):
            _inline(op)


def _inline(op: DispatchWorkgroupsOp) -> None:
    op.check_runnable()
    if len(op.region.blocks) > 1:
        raise op.error("has several blocks; run --lift-cf-to-scf first")
    for access in op.find(DispatchAccessOp):
        access.check_runnable()
    rewriter, formula, queries = Rewriter().before(op), op.grid_formula(), list(op.find(WorkgroupOp))
    if sum(isinstance(inner, WorkgroupOp) for inner in reachable_ops(op)) > len(queries):
        raise op.error("calls a function that asks about its workgroup, so it compiles only if that is inlined")
    untied = [result for result in op.results if op.ties[result.index] == UNTIED]
    starts = [*op.arguments, *(_empty_for(rewriter, op, result) for result in untied)]
    counts: Sequence[Size] = rewriter.inline(formula, op.workload) if formula else [1] * GRID_RANK
    before = op.previous

    def place_body(point: Sequence[Size], carried: Sequence[Value]) -> list[Value]:
        for inner in op.body.without_terminator():
            rewriter.insert(inner.detach())
        for query in queries:
            is_id, is_count = isinstance(query, WorkgroupIdOp), isinstance(query, WorkgroupCountOp)
            answer = (point[::-1] if is_id else counts if is_count else [1] * GRID_RANK)[query.dimension]
            Rewriter().replace(query, arith.index_value(Rewriter().before(query), answer))
        return []

    if formula:
        for_each_point(rewriter, counts[::-1], [], place_body)
    else:
        place_body([0] * GRID_RANK, [])
    ends = {}
    for parameter, start in zip(op.body.arguments, starts, strict=True):
        if isinstance(parameter.type, DispatchTensorType):
            ahead = rewriter.after(before) if before else rewriter.at_start(op.block)
            ends[parameter] = access_tensor(ahead, parameter, start, op)
        else:
            parameter.replace_uses_with(start)
    rewriter.replace(op, [ends[op.binding_of(result)] for result in op.results])


def _empty_for(rewriter: Rewriter, op: DispatchWorkgroupsOp, result: Value) -> Value:
    empty = rewriter.insert(tensor.EmptyOp(op.sizes_of_result(result), result.type.element)).output
    return tensor.cast(rewriter, empty, result.type)
