"""What the tasks of a group of ops cost, for any sizes of the loops that the ops share."""

from __future__ import annotations

import math
from collections.abc import Mapping

from tensorc.analysis.words import broadcast_join
from tensorc.dialects import tensor
from tensorc.dialects.linalg import FillOp, StructuredOp
from tensorc.ir.operation import Value
from tensorc.passes.schedule.cache_blocks import reduction_block, row_block
from tensorc.passes.schedule.nests import Nest
from tensorc.passes.schedule.register_tile import RegisterTile
from tensorc.transforms.tiling.estimates import nanoseconds_of
from tensorc.transforms.tiling.sharing import LoopGroup

_COPIED_WEIGHT = 4
"""Packing or recomputing an operand in each task costs about as much as reading it this many times."""
_COPY_SPEEDUP = 2
"""Those reads stay in the core's own cache, at this many times the machine's `bytes_per_nanosecond`."""
_ROW_BYTES = 128
"""Starting to read another row of a tensor costs about as much as reading this many more bytes of it."""


class TaskCosts:
    """Sizes here are those of the group's shared loops. `tiles` has the root and the contractions."""

    def __init__(
        self,
        root: StructuredOp,
        group: LoopGroup,
        nests: Mapping[StructuredOp, Nest],
        tiles: Mapping[StructuredOp, RegisterTile],
    ) -> None:
        self.members, self.nests, self.tiles, self.machine = group.members, nests, tiles, nests[root].machine
        self.root, self.loops = nests[root], group.members[root]
        self.growth = 1 << min(sum(not self.root.spans[loop].is_bounded for loop in self.loops), 2)
        """Loops with no bound are likely to be longer than planned where speed matters."""
        self._copied = {(op, index) for op in self.members for index in range(op.num_inputs) if self._copies(op, index)}
        """The operands that each task packs or recomputes for itself."""
        self._row_block = row_block(group, nests, tiles)
        self._reduction_blocks = {
            op: reduction_block(nests[op], tile, group)
            for op, tile in tiles.items()
            if nests[op].is_contraction and self._row_block is None
        }
        self._gathers = {op for op in self.members if any(op.find(tensor.ExtractOp))}
        """Their inputs are tables of positions, which weigh nothing beside long runs of what is extracted."""
        self._escaping = set(group.escaping_results())

    def _copies(self, op: StructuredOp, index: int) -> bool:
        if op in self.tiles and broadcast_join(op, index, self.tiles[op].vector_loop):
            return False
        producer = op.inputs[index].defining_op
        is_fusable = isinstance(producer, (StructuredOp, tensor.PadOp)) and not isinstance(producer, FillOp)
        is_recomputed = is_fusable and producer not in self.members and not self.nests[op].is_relaid(index)
        return is_recomputed or (op in self.tiles and self.tiles[op].packed_input == index)

    def _tile_of(self, op: StructuredOp, sizes: list[int]) -> list[int]:
        chosen = dict(zip(self.members[op], sizes, strict=True))
        return [chosen.get(loop, extent) for loop, extent in enumerate(self.nests[op].extents)]

    def _bytes(self, op: StructuredOp, operand: int, sizes: list[int]) -> int:
        return self.nests[op].bytes(operand, dict(zip(self.members[op], sizes, strict=True)))

    def _counts(self, sizes: list[int]) -> list[float]:
        """How many tiles each loop has, with a partial one as its share."""
        return [self.root.extents[loop] / size for loop, size in zip(self.loops, sizes, strict=True)]

    def tasks(self, sizes: list[int]) -> int:
        return math.prod(map(math.ceil, self._counts(sizes))) * self.growth

    def nanoseconds(self, sizes: list[int]) -> float:
        """Of one task, without its copies."""
        return sum(nanoseconds_of(op, self.machine, self._tile_of(op, sizes)) for op in self.members)

    def copy_nanoseconds(self, sizes: list[int]) -> float:
        """Of the copies that all tasks make."""
        return self.traffic(sizes, only_copies=True) / (_COPY_SPEEDUP * self.machine.bytes_per_nanosecond)

    def total_nanoseconds(self, sizes: list[int]) -> float:
        """How long one core takes over all the tasks."""
        waiting = sum(self._bytes_between_blocks(op, block) for op, block in self._reduction_blocks.items())
        own = self.nanoseconds(sizes) * math.prod(self._counts(sizes)) + self.copy_nanoseconds(sizes)
        return own + waiting / self.machine.bytes_per_nanosecond

    def _bytes_between_blocks(self, op: StructuredOp, block: list[int]) -> int:
        """Each block of a reduction loads the sums and stores them."""
        nest = self.nests[op]
        blocks = math.prod(math.ceil(extent / size) for extent, size in zip(nest.extents, block, strict=True) if size)
        return 2 * blocks * nest.bytes(op.num_inputs) if blocks > 1 else 0

    def resident_bytes(self, sizes: list[int]) -> int:
        """The most that a task needs in its cache at once: two values between ops, or what one op rereads."""
        if self._row_block is not None:
            position, rows, streams_panels = self._row_block
            if streams_panels:
                return 0
            sizes = [*sizes[:position], min(sizes[position], rows), *sizes[position + 1 :]]
        passed = [(op, result) for op in self.members for result in op.results if _needs_scratch(op, result)]
        scratch = sorted(self._bytes(op, op.tied_operand(result), sizes) for op, result in passed)
        return max(sum(scratch[-2:]), *(self._reread_bytes(op, sizes) for op in self.members))

    def _reread_bytes(self, op: StructuredOp, sizes: list[int]) -> int:
        nest, block = self.nests[op], self._reduction_blocks.get(op, [0] * op.num_loops)
        blocked = {loop: min(size, block[loop] or size) for loop, size in enumerate(self._tile_of(op, sizes))}
        total = self._bytes(op, op.num_inputs, sizes) // 2 if any(block) else 0
        lanes = self.tiles[op].vector_loop if op in self.tiles and nest.is_contraction else None
        for operand, map in enumerate(op.input_maps):
            if (op, operand) in self._copied:
                total += nest.bytes(operand, blocked)
            elif lanes in map.dims:
                # Each row of register tiles reads this. While a block of panels is in use, half of any next one has
                # arrived on average.
                held = nest.bytes(operand, blocked)
                total += min(held + (held // 2 if nest.is_packed(operand) else 0), nest.bytes(operand))
        return total

    def traffic(self, sizes: list[int], only_copies: bool = False) -> float:
        """The cost of the bytes that all tasks move."""
        total = 0.0
        for op in self.members:
            tile = self._tile_of(op, sizes)
            for index, value in enumerate(op.operands):
                is_local = value.defining_op in self.members or isinstance(value.defining_op, FillOp)
                is_output = index >= op.num_inputs and op.results[index - op.num_inputs] in self._escaping
                if is_output or (
                    index < op.num_inputs and op.reads(index) and not is_local and op not in self._gathers
                ):
                    row = next((size for loop, size in enumerate(tile) if self.nests[op].stride(index, loop)), 1)
                    cost = self._bytes(op, index, sizes) * (1 + _ROW_BYTES / (row * value.type.element_bytes))
                    weight = _COPIED_WEIGHT if (op, index) in self._copied else not only_copies
                    total += cost * weight * self._tiles_moved(op, index, sizes)
        return total

    def _tiles_moved(self, op: StructuredOp, operand: int, sizes: list[int]) -> float:
        """A partial last task saves only along a loop that is an axis of its own. A window's border stays whole."""
        axes, counts = op.indexing_maps[operand].positions, self._counts(sizes)
        return math.prod(n if loop in axes else math.ceil(n) for n, loop in zip(counts, self.members[op], strict=True))


def _needs_scratch(op: StructuredOp, result: Value) -> bool:
    """Whether a result goes to another op through memory. A reduction's goes to its epilogue in registers."""
    users = [user for user in result.users if isinstance(user, StructuredOp)]
    return any(not (op.reduction_loops and user.is_elementwise) for user in users)
