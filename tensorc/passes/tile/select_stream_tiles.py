from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass, option
from tensorc.target.record import target_of
from tensorc.transforms.tiling.distribution import shared_loops
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.stream_caches import block_columns, block_rows
from tensorc.transforms.tiling.streaming import is_streaming


@dataclass(frozen=True)
class SelectStreamTiles(Pass, name="select-stream-tiles", anchor=FunctionLike):
    """Writes the cache levels of `lowering_config` for reductions that are not contractions or pools.

    A reduction across rows takes a few whole rows at a time. Ops that pass over the same rows in turn, as those of a
    softmax do, take as many as stay in the first-level cache. An op that has tile sizes keeps them.
    """

    tiny_tiles: bool = option(False, help="Assume a tiny cache, so that small inputs have several tiles.")

    def run(self, function: FunctionLike) -> None:
        machine = Machine.of(target_of(function), self.tiny_tiles)
        covered: set[Op] = set()
        for op in list(function.find(StructuredOp)):
            if not op.reduction_loops or not is_tileable(op) or not is_streaming(op) or is_configured(op):
                continue
            loops, group = shared_loops(op)
            if not all(map(is_streaming, group.members)):
                report_decline(op, self.name, "the op shares its loops with a contraction or a pool")
            elif declined := block_columns(op, machine):
                if op not in covered and not any(map(is_configured, group.members)):
                    declined = block_rows(op, loops, group, machine)
                if declined:
                    report_decline(op, self.name, declined.reason)
            covered.update(group.members)
