"""A matrix product or a convolution: a block's warps share tiles of both factors in shared memory."""

from __future__ import annotations

import math

from tensorc.analysis.contractions import is_contraction
from tensorc.analysis.matrix_products import Factor, MatrixProduct, is_plain_arithmetic, match_matrix_product
from tensorc.analysis.structured import planned_extents
from tensorc.dialects import scf
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp
from tensorc.dialects.iree.gpu_config import ON_BUFFERS
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.ir.types import DYNAMIC, F32
from tensorc.passes.gpu.schedule.plan import Plan
from tensorc.rewrite.patterns import Declined
from tensorc.target.gpu import ACCESS_BYTES, GPUMachine
from tensorc.transforms.gpu.product_schedule import (
    FMA,
    MMA,
    TF32,
    ProductSchedule,
    check_schedule,
    given_entries,
    least_tile,
    why_not_worth_tiles,
)

# None of these figures has been fitted on a GPU.
_TENSOR_CORE_TILES = {
    (128, 128): (64, 64),
    (128, 64): (64, 32),
    (64, 128): (32, 64),
    (64, 64): (32, 32),
    (64, 32): (16, 32),
    (32, 64): (16, 32),
    (32, 32): (16, 32),
    (16, 64): (16, 32),
}
_BYTE_TILES = {(128, 128): (64, 32)}
"""Each tile of integer sums passes through registers of its own."""
_FMA_TILES = {
    (128, 128): (32, 64),
    (128, 64): (32, 64),
    (64, 128): (32, 64),
    (64, 64): (32, 32),
    (64, 32): (16, 32),
    (32, 64): (16, 32),
    (16, 64): (16, 32),
    (4, 64): (4, 32),
}
"""For the rows and columns of a block, those of a warp."""
_TILE_DEPTH_BYTES = 64
"""Of a tile. A thin one has twice as many, to keep enough loads under way."""
_THIN = 16
_GATHERED_SIDE = 64
"""The most rows or columns where a factor is not copied 16 bytes at a time, since each copy needs registers."""
_LOAD_COST = 32
"""What a row or column of a tile costs to load, in results."""
_MOST_STAGES = 4
_RESERVED_BYTES = 1024
"""The driver takes this much shared memory for each block."""


def schedule_product(op: StructuredOp, plan: Plan) -> Declined | None:
    product = match_matrix_product(op)
    if isinstance(product, str) or gpu_config(op).levels or op.enclosing(scf.ForallOp):
        reason = product if isinstance(product, str) else "it has tile sizes for its loops, or is in a parallel loop"
        if any(given_entries(op)):
            raise op.error(f"has the schedule of a matrix product, but {reason}")
        return Declined(reason, is_routine=not is_contraction(op))
    if not any(given_entries(op)) and (objection := why_not_worth_tiles(product, plan.machine)):
        return Declined(objection)
    schedule = choose_schedule(product, plan.machine, allows_tf32=plan.fast_math)
    check_schedule(product, schedule)
    neighbours = [
        each for each in (*_producers(op), *_epilogue(op)) if each in plan.pending and not gpu_config(each).entries
    ]
    schedule.record(op)
    for each in (op, *neighbours):
        set_gpu_entry(each, ON_BUFFERS, True)
    plan.settle([op, *neighbours])
    return None


def choose_schedule(product: MatrixProduct, machine: GPUMachine, *, allows_tf32: bool = False) -> ProductSchedule:
    """Keeps the entries that the op has."""
    instruction, block, warp, stages = given_entries(product.op)
    uses_tf32 = allows_tf32 and product.lhs.value.type is F32
    instruction = instruction or (MMA if product.has_narrow_factors else TF32 if uses_tf32 else FMA)
    tiles, least = _FMA_TILES if instruction == FMA else _TENSOR_CORE_TILES, least_tile(product, instruction)
    if instruction == MMA and product.lhs.value.type is not F32:
        tiles = tiles | _BYTE_TILES
    if block is None:
        rows, columns = map(max, _best_tile(product, list(tiles), instruction, machine), warp or least)
        size = (product.lhs.narrow.source if instruction == MMA else product.lhs.value).type.element_bytes
        is_deep = rows <= _THIN and not _is_gathered(product, product.rhs, instruction)
        block = (rows, columns, _TILE_DEPTH_BYTES * (2 if is_deep and not machine.is_shrunk else 1) // size)
    warp = (
        warp
        or tiles.get((block[0], block[1]))
        or tuple(max(side // 2, n) for side, n in zip(block[:2], least, strict=False))
    )
    schedule = ProductSchedule(instruction, block, warp, stages or _MOST_STAGES)
    steps = math.ceil(product.counts(planned_extents(product.op))[3] / block[2])
    # Two blocks on a multiprocessor work while the other waits at a barrier.
    room = machine.shared_bytes // 2 - _RESERVED_BYTES
    while (
        not stages
        and schedule.stages > min(steps, 2)
        and (schedule.stages > steps or schedule.shared_bytes(product) > room)
    ):
        schedule = schedule._replace(stages=schedule.stages - 1)
    return schedule._replace(stages=max(schedule.stages, 1))


def block_count(product: MatrixProduct, tile: tuple[int, ...]) -> int:
    batch, rows, columns, _ = product.counts(planned_extents(product.op))
    return batch * math.ceil(rows / tile[0]) * math.ceil(columns / tile[1])


def _best_tile(
    product: MatrixProduct, tiles: list[tuple[int, int]], instruction: str, machine: GPUMachine
) -> tuple[int, int]:
    if machine.is_shrunk:
        return _THIN, 2 * _THIN
    if any(_is_gathered(product, factor, instruction) for factor in (product.lhs, product.rhs)):
        tiles = [tile for tile in tiles if max(tile) <= _GATHERED_SIDE]

    def cost(tile: tuple[int, int]) -> int:
        waves = math.ceil(block_count(product, tile) / machine.multiprocessors)
        return waves * (math.prod(tile) + _LOAD_COST * sum(tile))

    rows = product.counts(planned_extents(product.op))[1]
    # Thin tiles read the other factor again for each few rows.
    return min((tile for tile in tiles if tile[0] >= min(rows, _THIN)), key=cost)


def _is_gathered(product: MatrixProduct, factor: Factor, instruction: str) -> bool:
    op, position = product.op, factor.inputs[0]
    source, indices = op.inputs[position], op.input_maps[position].results
    inner = (product.depth if factor.is_along_depth else factor.loops)[-1:]
    is_copied = (factor.narrow.source if instruction == MMA else factor.value) is op.body.arguments[position]
    if not is_copied or source.defined_by(StructuredOp) or not indices or [indices[-1].dim] != inner:
        return True
    return source.type.shape[-1] == DYNAMIC or source.type.shape[-1] * source.type.element_bytes % ACCESS_BYTES != 0


def _producers(op: StructuredOp) -> list[StructuredOp]:
    makers = filter(None, (value.defined_by(StructuredOp) for value in op.inputs))
    return [
        maker
        for maker in makers
        if maker.is_elementwise
        and len(maker.results) == 1
        and maker.result.has_one_use
        and not maker.reads(maker.num_inputs)
        if all(is_plain_arithmetic(inner) or isinstance(inner, IndexOp) for inner in maker.body.without_terminator())
    ]


def _epilogue(op: StructuredOp) -> list[StructuredOp]:
    user, *others = [user for user in op.result.users if not isinstance(user, DispatchStoreOp)] or [op]
    if others or not isinstance(user, StructuredOp) or not user.is_elementwise or user.parent is not op.parent:
        return []
    maps = {map for value, map in zip(user.operands, user.indexing_maps, strict=True) if value is op.result}
    return [user] if len(maps) == 1 and maps.pop().is_permutation else []
