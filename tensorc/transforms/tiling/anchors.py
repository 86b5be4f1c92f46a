"""IREE's way to apply a level of tile sizes: it tiles one op, and takes every neighbour that it can into the loop."""

from __future__ import annotations

from tensorc.dialects import arith, scf, vector
from tensorc.dialects.iree.lowering_config import DISTRIBUTION, VECTOR_INNER, given_tile_sizes, tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size
from tensorc.ir.types import Scalable
from tensorc.rewrite.driver import apply_greedily, apply_once
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.patterns import Declined, on_the_side
from tensorc.transforms.canonical import loops, slices, tensor
from tensorc.transforms.tiling.consumers import fuse_consumer
from tensorc.transforms.tiling.containing import fuse_producers
from tensorc.transforms.tiling.explicit import tile, tile_to_forall
from tensorc.transforms.tiling.parts import is_independent, loop_count, why_not_tileable

_TIDYING = on_the_side(tensor.resolve_dim, slices.slice_of_empty, loops.drop_needless_shared_outs)


def tile_from_anchors(function: Op, level: str, *, on_root: bool, only_inputs: bool) -> None:
    """The root is the op that has sizes for tasks. Without `on_root`, the last op on each side of it is tiled."""
    ops = function.walk()
    configured = [op for op in ops if tile_sizes(op, level) is not None]
    roots = [op for op in (configured if on_root else ops) if tile_sizes(op, DISTRIBUTION) is not None]
    if on_root:
        anchors, root = roots * (len(roots) == 1), None
    else:
        root = next(reversed(roots or [op for op in ops if _is_heavy(op)]), None)
        earlier = set(ops[: ops.index(root)] if root else ())
        anchors = [op for op in configured if op not in earlier][-1:] + [op for op in configured if op in earlier][-1:]
    if not anchors:
        report_decline(function, "tile-and-fuse", f"there is not exactly one op to start from with sizes for {level}")
    for anchor in anchors:
        # The inner level is for the loops that only the root's neighbours have.
        barrier = root if level == VECTOR_INNER and anchor is not root else None
        if anchor.parent is not None:
            _tile(anchor, level, only_inputs, barrier)
    if anchors:
        apply_greedily(function, _TIDYING)


def _is_heavy(op: Op) -> bool:
    is_reduction = isinstance(op, StructuredOp) and bool(op.reduction_loops)
    return is_reduction or isinstance(op, CompositeOp) or op.name == "iree_codegen.ukernel.generic"


def _size(builder: Builder, size: int) -> Size:
    if not isinstance(size, Scalable):
        return size
    least = arith.index_value(builder, int(size))
    return builder.emit(arith.MulIOp(builder.emit(vector.VscaleOp.create([], [least.type])), least))


def _tile(op: Op, level: str, only_inputs: bool, barrier: Op | None) -> None:
    if declined := why_not_tileable(op):
        report_decline(op, "tile-and-fuse", declined.reason, outcome="tiled")
        return
    given = list(given_tile_sizes(op, level) or ())[: loop_count(op)]
    for loop, extent in enumerate(op.static_extents[: len(given)] if isinstance(op, StructuredOp) else ()):
        given[loop] = 0 if 0 <= extent <= given[loop] else given[loop]
    # Threads can't share a reduction loop. Beside parallel loops it stays whole, and otherwise its tiles run in turn.
    parallel = [size if is_independent(op, loop) else 0 for loop, size in enumerate(given)]
    is_threaded = not only_inputs and any(parallel)
    sizes = [_size(Builder().before(op), size) for size in (parallel if is_threaded else given)]
    tiled = tile_to_forall(op, sizes, normalized=False) if is_threaded else tile(op, sizes)
    if isinstance(tiled, Declined):
        report_decline(op, "tile-and-fuse", tiled.reason, outcome="tiled")
    elif tiled.loops:
        count("ops tiled")
        report_rewrite(tiled.op, "tiled", f"at the level {level}")
        parts = [tiled.op]
        if isinstance(loop_op := tiled.loops[0], scf.ForallOp):
            parts += _fuse_consumers(loop_op, barrier)
        fuse_producers(parts, loop_op, barrier, fuses_inits=is_threaded, yields=is_threaded)


def _fuse_consumers(loop: scf.ForallOp, barrier: Op | None) -> list[Op]:
    parts, owner = list[Op](), loop.parent_op
    assert owner is not None
    while True:
        # An init that only takes its sizes from the loop's result would keep the loop from moving down.
        if any(isinstance(user, DimLike) for result in loop.results for user in result.users):
            apply_once(owner, on_the_side(tensor.resolve_dim))
        users = [user for result in loop.results for user in result.users if user.parent is loop.parent]
        first = min(users, key=lambda user: user.order, default=None)
        if first is None or first.is_terminator or first is barrier:
            return parts
        part = fuse_consumer(loop, first)
        if isinstance(part, Declined):
            report_decline(first, "tile-and-fuse", part.reason, outcome="fused")
            return parts
        parts.append(part)
