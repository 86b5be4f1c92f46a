from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.lowering_config import is_configured
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.target.record import target_of
from tensorc.transforms.structured_analysis import is_contraction
from tensorc.transforms.tiling.distribution import shared_loops
from tensorc.transforms.tiling.machine import Machine
from tensorc.transforms.tiling.sharing import is_tileable
from tensorc.transforms.tiling.stream_caches import block_columns, block_matrix_rows, block_rows
from tensorc.transforms.tiling.streaming import is_streaming


@dataclass(frozen=True)
class SelectStreamTiles(Pass, name="select-stream-tiles", anchor=FunctionLike):
    """Writes the cache levels of `lowering_config` for reductions whose speed is that of memory.

    A reduction across rows, or a product of a few rows with an unpacked matrix, takes a few whole rows at a time. Ops
    that pass over the same rows in turn, as those of a softmax do, take as many as stay in the first-level cache. An op
    that has tile sizes keeps them.
    """

    tiny_tiles: bool = option(False, help="Assume a tiny cache, so that small inputs have several tiles.")

    def run(self, function: FunctionLike) -> None:
        machine = Machine.of(target_of(function), self.tiny_tiles)
        covered: set[Op] = set()
        for op in function.find(StructuredOp):
            is_candidate = op.reduction_loops and (is_streaming(op) or is_contraction(op))
            if (
                is_candidate
                and is_tileable(op)
                and not is_configured(op)
                and (declined := _select(op, machine, covered))
            ):
                report_decline(op, self.name, declined.reason)


def _select(op: StructuredOp, machine: Machine, covered: set[Op]) -> Declined | None:
    if is_contraction(op):
        # The blocks would take in a reduction that feeds them, and cut it into slivers.
        is_fed = any(_follows_reduction(value) for value in op.inputs)
        return Declined("an operand is reduced in the same task") if is_fed else block_matrix_rows(op, machine)
    loops, group = shared_loops(op)
    is_first = op not in covered and not any(map(is_configured, group.members))
    covered.update(group.members)
    if not all(map(is_streaming, group.members)):
        return Declined("the op shares its loops with a contraction or a pool")
    declined = block_columns(op, machine)
    return block_rows(op, loops, group, machine) if declined and is_first else declined


def _follows_reduction(value: Value) -> bool:
    pending, seen = [value], set[Op]()
    while pending:
        if (producer := pending.pop().defined_by(StructuredOp)) and producer not in seen:
            if producer.reduction_loops:
                return True
            seen.add(producer)
            pending += producer.inputs
    return False
