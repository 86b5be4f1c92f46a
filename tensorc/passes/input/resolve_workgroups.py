from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tensorc.convention.grids import Grid, grid_of
from tensorc.dialects import arith, memref, scf
from tensorc.dialects.func import CallLike, FunctionLike, reachable_ops
from tensorc.dialects.globals import GlobalStoreLike
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchTensorType
from tensorc.dialects.iree.executable import DispatchTieShapeOp, StreamSubspanOp
from tensorc.dialects.iree.hints import WorkgroupCountHintOp
from tensorc.dialects.iree.interface import GRID_RANK, SubspanOp, WorkgroupCountOp, WorkgroupIdOp, WorkgroupOp
from tensorc.dialects.linalg.structured import StructuredOp
from tensorc.dialects.shaped import SliceLike
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import MemRefType, is_scalar
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter

_SHARED = "run on several threads"


@dataclass(frozen=True)
class ResolveWorkgroups(Pass, name="resolve-workgroups", anchor=Op):
    """Puts the body of a function that reads workgroup ids in a loop over its grid. Run it after inlining.

    The loop is an scf.forall if the ids pick the place of each write that other workgroups could see, and otherwise a
    nest of scf.for. A count that only the caller knows stays a hal.interface.workgroup.count.
    """

    def run(self, root: Op) -> None:
        ops = root.walk()
        if not any(isinstance(op, WorkgroupOp) for op in ops):
            return
        functions = [op for op in ops if isinstance(op, FunctionLike) and not op.is_declaration]
        called = {op.function for op in ops if isinstance(op, (CallLike, DispatchOp))}
        grids = {function: grid_of(function, list(reachable_ops(function))) for function in functions}
        for function, grid in grids.items():
            if grid and _has_counts(grid) and function in called:
                raise function.error("asks about its workgroup, so it must be inlined where it is called, but isn't")
        _check_callees({function: grid for function, grid in grids.items() if grid})
        for function, grid in grids.items():
            _resolve(function, grid)


def _has_counts(grid: Grid) -> bool:
    """Whether the program or its caller gives the counts. Otherwise there is one workgroup."""
    return grid.is_declared or bool(grid.defaults)


def _check_callees(grids: Mapping[FunctionLike, Grid]) -> None:
    """A callee gets its answers from a grid of its own, which must be the same as its caller's."""
    for function, grid in grids.items():
        for callee in (op.function for op in reachable_ops(function) if isinstance(op, CallLike)):
            if (own := grids.get(callee)) and (_has_counts(grid) or own.workgroup_size != grid.workgroup_size):
                raise callee.error(f"asks about its workgroup, so it must be inlined into @{function.sym_name}")


def _resolve(function: FunctionLike, grid: Grid | None) -> None:
    rewriter, queries = Rewriter(), list(function.find(WorkgroupOp))
    if grid is None:
        rewriter.erase_if_dead(*queries)
        return
    grid.check(function)
    for hint in function.find(WorkgroupCountHintOp):
        rewriter.erase(hint)
    body, first = function.body.without_terminator(), function.body.first
    assert first is not None
    counts = rewriter.before(first).inline(grid.counts, function.body.arguments)
    ids = _loop_over(function, body, counts) if grid.has_many else [0] * GRID_RANK
    for op in function.find(WorkgroupOp):
        if op.output not in counts:
            is_id, is_count = isinstance(op, WorkgroupIdOp), isinstance(op, WorkgroupCountOp)
            answers: Sequence[Size] = ids if is_id else counts if is_count else grid.workgroup_size
            rewriter.replace(op, arith.index_value(rewriter.before(op), answers[op.dimension]))
    rewriter.erase_if_dead(*(count.defining_op for count in counts))


def _loop_over(function: FunctionLike, body: Sequence[Op], counts: Sequence[Value]) -> Sequence[Size]:
    """Moves the body into loops, with x innermost, and gives the ids."""
    if len(function.region.blocks) > 1:
        raise function.error("has several blocks; run --lift-cf-to-scf first")
    axes = [axis for axis in reversed(range(GRID_RANK)) if arith.constant_int(counts[axis]) != 1]
    rewriter, ids = Rewriter().before(function.body.terminator), dict[int, Size]()
    if blocker := _shared_write(function, set(axes)):
        report_decline(blocker, "resolve-workgroups", "several workgroups may write to one place", outcome=_SHARED)
        zero, one = arith.index_values(rewriter, (0, 1))
        for axis in axes:
            loop = rewriter.insert(scf.ForOp(zero, counts[axis], one))
            ids[axis] = loop.induction
            rewriter.before(rewriter.at_end(loop.body).insert(scf.YieldOp()))
    else:
        report_rewrite(function, _SHARED, "each workgroup writes to a place of its own")
        upper = [arith.as_size(counts[axis]) for axis in axes]
        parallel = rewriter.insert(scf.ForallOp([0] * len(axes), upper, [1] * len(axes)))
        ids.update(zip(axes, parallel.inductions, strict=True))
        rewriter.at_end(parallel.body)
    for op in body:
        rewriter.insert(op.detach())
    return [ids.get(axis, 0) for axis in range(GRID_RANK)]


def _shared_write(function: FunctionLike, axes: set[int]) -> Op | None:
    """An op that writes outside its workgroup's own buffers, at a place that doesn't follow from each of those ids.

    That the places which do follow from them are distinct is the program's promise, as it is in an scf.forall.
    """
    follows: dict[Size, set[int]] = {}
    """The ids that each number, or the start of each view, is computed from with no data read on the way."""
    for op in function.walk()[1:]:
        if isinstance(op, (CallLike, GlobalStoreLike)):
            return op
        place = {axis for value in _placing(op) for axis in follows.get(value, ())}
        if any(not axes <= place | follows.get(buffer, set()) for buffer in _written(op)):
            return op
        if isinstance(op, WorkgroupIdOp):
            follows[op.output] = {op.dimension}
        elif isinstance(op, memref.AllocLike):
            follows[op.result] = axes
        elif op.effect is Effect.NONE and not op.regions:
            follows |= dict.fromkeys(op.results, place)
        follows |= {target: follows[source] for source, target in _first_values(op) if source in follows}
    return None


def _placing(op: Op) -> Sequence[Size]:
    """The operands that decide where an op's view or access starts, or all of them for arithmetic."""
    if isinstance(op, (SubspanOp, StreamSubspanOp)):
        return [op.byte_offset or 0]
    if isinstance(op, memref.ViewOp):
        return [op.source, op.byte_offset]
    viewed = [op.operands[0]] if isinstance(op, (memref.ViewLike, DispatchTieShapeOp)) else []
    if viewed or isinstance(op, SliceLike):
        return [*viewed, *(op.slice.offsets if isinstance(op, SliceLike) else ())]
    if _written(op):
        return getattr(op, "indices", ())
    return op.operands if all(is_scalar(value.type) for value in op.operands) else ()


def _written(op: Op) -> list[Value]:
    if op.is_terminator or isinstance(op, (memref.PrefetchOp, scf.ForOp, scf.WhileOp)):
        return []
    targets = op.inits if isinstance(op, StructuredOp) else [op.dest] if isinstance(op, memref.CopyOp) else op.operands
    buffers = [value for value in targets if isinstance(value.type, (MemRefType, DispatchTensorType))]
    return buffers if buffers and op.effects() is Effect.WRITE else []


def _first_values(op: Op) -> list[tuple[Size, Value]]:
    """What the arguments of a loop's blocks start from."""
    if isinstance(op, scf.ForOp):
        return [(op.lower, op.induction)]
    if isinstance(op, scf.ForallOp):
        return list(zip(op.lower, op.inductions, strict=True))
    if isinstance(op, scf.WhileOp):
        return [pair for pair in zip(op.inits, op.before.arguments, strict=True) if is_scalar(pair[1].type)]
    if isinstance(op, scf.ConditionOp) and isinstance(loop := op.parent_op, scf.WhileOp):
        return list(zip(op.values, loop.after.arguments, strict=True))
    return []
