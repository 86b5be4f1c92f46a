from __future__ import annotations

from dataclasses import dataclass

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import scf
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import DISTRIBUTION, set_tile_sizes, tile_sizes
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.distribution import choose_task_tile, shared_loops
from tensorc.transforms.tiling.machine import Machine, nanoseconds_of
from tensorc.transforms.tiling.sharing import is_tileable


@dataclass(frozen=True)
class SelectTaskTiles(Pass, name="select-task-tiles", anchor=FunctionLike):
    """Writes the `distribution` tile sizes: on the costliest op of each set that shares parallel loops.

    A function in which some op has such sizes already is left alone, and so is an op inside an `scf.forall`.
    """

    tiny_tiles: bool = option(False, help="Choose tiny tiles, so that small inputs have several tasks.")

    def run(self, function: FunctionLike) -> None:
        ops = [op for op in function.find(StructuredOp) if is_tileable(op)]
        if not ops or any(tile_sizes(op, DISTRIBUTION) is not None for op in ops):
            return
        cpu = target_of(function)
        machine = Machine.of(cpu, self.tiny_tiles)
        covered: set[Op] = set()
        # Of equally costly ops the last is the root, so that its producers are fused.
        ops.reverse()
        ops.sort(key=lambda op: (not is_contraction(op), not op.reduction_loops, -nanoseconds_of(op, cpu)))
        for root in ops:
            if root in covered or _is_recomputed_by(root, covered):
                covered.add(root)
            elif root.enclosing(scf.ForallOp) or root.enclosing(StructuredOp):
                report_decline(root, self.name, "the op is inside a parallel loop already", outcome="split into tasks")
            else:
                loops, group = shared_loops(root)
                covered.update(group.members)
                sizes = choose_task_tile(root, loops, group, cpu, machine)
                if any(sizes):
                    set_tile_sizes(root, DISTRIBUTION, sizes)
                    report_rewrite(root, "split into tasks", f"tiles of {list(sizes)}, where 0 is a whole loop")
                else:
                    reason = "one task is enough for its work" if loops else "it has no parallel loop to split"
                    report_decline(root, self.name, reason, outcome="split into tasks")


def _is_recomputed_by(op: StructuredOp, consumers: set[Op]) -> bool:
    users = [user for result in op.results for user in result.users]
    if isinstance(op, FillOp):
        return all(isinstance(user, StructuredOp) for user in users)
    return op.is_elementwise and len(users) == 1 and users[0] in consumers
