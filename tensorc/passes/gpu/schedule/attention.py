"""Attention: a block has some queries, and goes through the keys and values a tile at a time, in shared memory."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.structured import extent_bound, footprint
from tensorc.dialects.iree.gpu_config import BY_WARPS, KEY_TILE, PROMOTED, PROMOTED_PADDING, SERIAL, THREAD
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.types import DYNAMIC
from tensorc.passes.gpu.schedule.plan import Plan, only_reader, shared_out_loops
from tensorc.passes.gpu.schedule.reductions import Shares, give_blocks, give_shares
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import BANK_BYTES
from tensorc.transforms.attention.keys import is_maximum
from tensorc.transforms.gpu.attention import Attention, is_over_keys, match_attention
from tensorc.transforms.gpu.narrow_products import narrow_factors
from tensorc.transforms.tiling.sharing import LoopGroup
from tensorc.transforms.vector_legality import vector_loop

_TILES = ((64, 64), (64, 32), (32, 32), (32, 16), (16, 16))
"""Queries and keys, best first. None has been fitted on a GPU."""
_TINY_TILES = ((2, 4),)
_THREAD_RUN = 4
"""The neighbouring results of a thread, and the steps of a product that it unrolls."""
_MOST_ROWS = 4
"""Of a product's results, in one thread."""
_PADDING = 8
"""The most elements that a row in shared memory is made longer by."""


def schedule_attention(root: StructuredOp, plan: Plan) -> Declined | None:
    if not is_maximum(root):
        return Declined("the op is no maximum", is_routine=True)
    if isinstance(attention := match_attention(root), Declined):
        return attention
    loops = shared_out_loops(root)
    group = plan.group(root, loops)
    if not all(op in group.members for op in attention.keys) or any(gpu_config(op).entries for op in group.members):
        return Declined("its ops don't share the loops over rows, or one has a schedule")
    if any(op.reduction_loops and op not in attention.keys for op in group.members):
        return Declined("it shares its blocks with another reduction")
    tiles = _TINY_TILES if plan.machine.is_shrunk else _TILES
    layouts = [_Layout(attention, group, plan, *tile) for tile in tiles]
    # Two blocks on a multiprocessor work while the other waits at a barrier.
    rooms = (plan.machine.shared_bytes // 2, plan.machine.shared_bytes)
    layout = next((each for room in rooms for each in layouts if each.fits(room)), None)
    if layout is None:
        return Declined("the features have no bound, or their tiles would not fit in shared memory")
    layout.record()
    plan.settle(group.members)
    return None


class _Layout:
    def __init__(self, attention: Attention, group: LoopGroup, plan: Plan, queries: int, keys: int) -> None:
        self.attention, self.group, self.plan, self.key_tile = attention, group, plan, keys
        scores = next(iter(attention.keys))
        shared = group.members[scores]
        keyed = {loop for map in scores.input_maps if attention.keys[scores] in map.dims for loop in map.dims}
        free = [position for position, loop in enumerate(shared) if loop not in keyed]
        self.query = max(reversed(free), key=lambda at: extent_bound(scores, shared[at]) or math.inf, default=None)
        """Among the shared loops, the longest for which the keys stay the same."""
        self.tile = [queries if position == self.query else 1 for position in range(len(shared))]

    def _extents(self, op: StructuredOp) -> list[int]:
        """Of the op's tile. 0 stands for no bound."""
        sizes = dict(zip(self.group.members[op], self.tile, strict=True))
        if op in self.attention.keys:
            sizes[self.attention.keys[op]] = self.key_tile
        bounds = [extent_bound(op, loop) for loop in range(op.num_loops)]
        return [min(filter(None, (sizes.get(loop), bound)), default=0) for loop, bound in enumerate(bounds)]

    def fits(self, room: int) -> bool:
        """Counts a padded tile for each result and for each factor, in each sweep, which is a little too much."""
        copies = results = 0
        for op in self.attention.keys:
            if 0 in (extents := self._extents(op)):
                return False
            if self._is_by_warps(op):
                extents = [size + -size % (2 * _PADDING) if size > 1 else 1 for size in extents]
            for position, (value, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
                row = extents[map.positions[-1] or 0] if map.results else 1
                size = footprint(map, extents) * (row + _PADDING) // row * value.type.element_bytes
                size *= (
                    self.attention.sweep_count
                    if self.attention.keys[op] in map.dims and op not in self.attention.sweeps
                    else 1
                )
                if position >= op.num_inputs:
                    results += size * (not self._is_copied(op))
                    copies += size * self._is_by_warps(op)
                elif is_contraction(op):
                    copies += size * (1 + bool(self._crossing(value.defined_by(StructuredOp))))
        is_tiny = self.plan.machine.is_shrunk
        return copies + results <= room and (results <= self.plan.machine.scratch_bytes or is_tiny)

    def record(self) -> None:
        maximum, plan = self.attention.maximum, self.plan
        give_blocks(maximum, dict(zip(self.group.members[maximum], self.tile, strict=True)), plan)
        set_gpu_entry(maximum, KEY_TILE, self.key_tile)
        for op, shared in self.group.members.items():
            if is_contraction(op):
                self._schedule_product(op)
            elif op.reduction_loops:
                rows = math.prod(self.tile)
                threads = min(
                    max(plan.machine.block_threads // rows, self.key_tile // (2 * _THREAD_RUN), 2), self.key_tile // 2
                )
                width = min(_THREAD_RUN, self.key_tile // threads)
                give_shares(
                    op, Shares(self.attention.keys[op], width, threads, dict.fromkeys(op.parallel_loops, 1)), plan
                )
            elif len(shared_out_loops(op)) > len(shared) and not self._is_copied(op):
                plan.fill_in(op, THREAD, self._thread_tile(op))

    def _is_copied(self, op: StructuredOp) -> bool:
        """Whether the op is done on the way to shared memory."""
        reader = only_reader(op)
        return reader is not None and reader in self.attention.keys and is_contraction(reader)

    def _is_by_warps(self, op: StructuredOp) -> bool:
        return self.query is not None and narrow_factors(op, self.plan.fast_math) is not None

    def _thread_tile(self, op: StructuredOp) -> dict[int, int]:
        tile, inner = dict.fromkeys(op.parallel_loops, 1), vector_loop(op)
        if inner is not None and (extent := op.static_extents[inner]) != 1:
            tile[inner] = _THREAD_RUN if extent == DYNAMIC or extent > _THREAD_RUN else extent
        return tile

    def _schedule_product(self, op: StructuredOp) -> None:
        tile, extents, plan = self._thread_tile(op), self._extents(op), self.plan
        if self.query is not None and tile[query := self.group.members[op][self.query]] == 1:
            runs = math.prod(math.ceil(extents[loop] / size) for loop, size in tile.items())
            tile[query] = 1 << min(max(runs // plan.machine.block_threads, 1), _MOST_ROWS).bit_length() - 1
        plan.fill_in(op, THREAD, tile)
        plan.fill_in(op, SERIAL, dict.fromkeys(op.reduction_loops, 1) | {op.reduction_loops[-1]: _THREAD_RUN})
        makers = [value.defined_by(StructuredOp) for value in op.inputs]
        for maker in filter(None, makers):
            _promote(maker, dict.fromkeys(self._crossing(maker), True))
        if self._is_by_warps(op):
            set_gpu_entry(op, BY_WARPS, True)
        crosses = {
            position: vector_loop(op) in map.dims and map.positions[-1] != vector_loop(op)
            for position, (value, map, maker) in enumerate(zip(op.inputs, op.input_maps, makers, strict=True))
            if value.type.rank and (not is_over_keys(value, self.attention) or (maker and self._is_copied(maker)))
        }
        _promote(op, crosses)

    def _crossing(self, op: StructuredOp | None) -> list[int]:
        """The inputs that a producer of a factor reads across their rows."""
        if op is None or op in self.attention.keys or not self._is_copied(op):
            return []
        maps = enumerate(op.input_maps)
        return [at for at, map in maps if map.is_permutation and map.results and map.positions[-1] != vector_loop(op)]


def _promote(op: StructuredOp, crosses: dict[int, bool]) -> None:
    """With one more bank to each row a column lies in all banks, and with a run more the rows stay aligned."""
    paddings = (
        max(BANK_BYTES // op.inputs[at].type.element_bytes, 1) if each else _THREAD_RUN for at, each in crosses.items()
    )
    if crosses:
        set_gpu_entry(op, PROMOTED, tuple(crosses))
        set_gpu_entry(op, PROMOTED_PADDING, tuple(paddings))
