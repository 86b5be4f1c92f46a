"""An elementwise op that reads an input across its rows: a block turns a square tile over in shared memory."""

from __future__ import annotations

from tensorc.analysis.structured import planned_extents
from tensorc.dialects.iree.gpu_config import PROMOTED, PROMOTED_PADDING, WORKGROUP
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import StructuredOp
from tensorc.passes.gpu.schedule.general import choose_threads
from tensorc.passes.gpu.schedule.plan import Plan, only_reader
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import BANK_BYTES, WARP
from tensorc.transforms.vector_legality import vector_loop

_LEAST_SHARE = 4
"""A loop must fill this part of the tile's side. Shorter rows share their sectors, which the cache keeps."""


def schedule_transpose(root: StructuredOp, plan: Plan) -> Declined | None:
    if not root.is_elementwise or only_reader(root) or gpu_config(root).entries:
        return Declined("the op reduces, runs in its reader's tiles, or has a schedule")
    written, extents = vector_loop(root), planned_extents(root)
    crossing = {
        position: read
        for position, (value, map) in enumerate(zip(root.inputs, root.input_maps, strict=True))
        if root.reads(position) and map.is_projected_permutation and not value.defined_by(StructuredOp)
        if written in map.dims and (read := map.projected_dims[-1]) != written
    }
    if written is None or not crossing:
        return Declined("the op reads no input across its rows")
    read = next(iter(crossing.values()))
    inputs = [position for position, loop in crossing.items() if loop == read]
    widths = [root.inputs[position].type.element_bytes for position in inputs]
    # A warp then reads at least two sectors of a row, even of bytes.
    side = min(WARP, plan.machine.block_threads) * (2 if max(widths) < BANK_BYTES else 1)
    group = plan.widest_group(root)
    if min(extents[read], extents[written]) * _LEAST_SHARE < side or max(extents[read], extents[written]) <= side:
        return Declined("the rows on one side are short, or one tile would hold all")
    if not {read, written} <= set(group.members[root]) or any(op.reduction_loops for op in group.members):
        return Declined("the op shares its blocks with a reduction, or with an op that lacks one of its loops")
    if side * (side + BANK_BYTES) * sum(widths) > plan.machine.scratch_bytes:
        return Declined("the tiles would not fit in shared memory")
    choose_threads(group, plan)
    plan.fill_in(root, WORKGROUP, dict.fromkeys(group.members[root], 1) | {read: side, written: side})
    set_gpu_entry(root, PROMOTED, tuple(inputs))
    # With one more bank to each row, a column lies in all banks.
    set_gpu_entry(root, PROMOTED_PADDING, tuple(max(BANK_BYTES // width, 1) for width in widths))
    plan.settle(group.members)
    return None
