"""The entries of an `#iree_gpu.lowering_config` that schedule a matrix product. They count rows, not loops."""

from __future__ import annotations

from typing import NamedTuple

from tensorc.analysis.matrix_products import Factor, MatrixProduct, match_matrix_product
from tensorc.analysis.structured import planned_extents
from tensorc.dialects.iree.gpu_config import BLOCK_TILE, INSTRUCTION, STAGES, WARP_TILE
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import spell
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import F32, MemRefType
from tensorc.target.gpu import ACCESS_BYTES, BANK_BYTES, MOST_BLOCK_THREADS, WARP, GPUMachine
from tensorc.target.record import gpu_of
from tensorc.transforms.gpu.tensor_cores import DEPTH_BYTES, ROWS, SUM_PADDING
from tensorc.transforms.gpu.tile_copies import shared_type

FMA, MMA, TF32 = INSTRUCTIONS = ("fma", "mma", "tf32")

LANE_ROWS, LANE_COLUMNS, RUN = 4, 8, 4
"""With FMAs, how the lanes of a warp are laid over its tile, and how many elements one of them reads at a time."""

_LEAST_SIDE, _LEAST_DEPTH, _LEAST_POINTS = 8, 16, 1 << 15
_LEAST_THIN_SIZE = 64
"""A product with fewer rows than `_LEAST_SIDE` needs so many columns, and so much depth."""
_LARGEST_SIDE = 256
_MOST_GIVEN_STAGES = 8


class ProductSchedule(NamedTuple):
    instruction: str
    block: tuple[int, ...]
    """Rows, columns and depth."""
    warp: tuple[int, ...]
    """Rows and columns."""
    stages: int
    """How many tiles of each factor are in shared memory, or on their way there."""

    @property
    def warps(self) -> int:
        return self.block[0] // self.warp[0] * (self.block[1] // self.warp[1])

    @property
    def slab(self) -> int:
        """How many rows of its sums a warp finishes at a time."""
        return min(ROWS, self.warp[0])

    def promoted(self, factor: Factor) -> Value:
        """The scalar of the body that goes to shared memory."""
        return factor.narrow.source if self.instruction == MMA else factor.value

    def is_along_depth(self, factor: Factor) -> bool:
        """Of its tile in shared memory. `ldmatrix` can't transpose bytes, so their copy does."""
        return factor.is_along_depth or self.promoted(factor).type.element_bytes == 1

    def tile_type(self, factor: Factor, side: int) -> MemRefType:
        element, shape = self.promoted(factor).type, (self.block[side], self.block[2])
        if self.is_along_depth(factor):
            return shared_type(*shape, element, ACCESS_BYTES)
        # Each lane reads a word of one of four rows for TF32.
        return shared_type(*shape[::-1], element, ACCESS_BYTES * (2 if self.instruction == TF32 else 1))

    def sums_type(self, product: MatrixProduct) -> MemRefType:
        return shared_type(self.warps * self.slab, self.warp[1], product.lhs.value.type, SUM_PADDING * BANK_BYTES)

    def shared_bytes(self, product: MatrixProduct) -> int:
        tiles = [self.tile_type(product.lhs, 0), self.tile_type(product.rhs, 1)] * self.stages
        return sum(type.count * type.element_bytes for type in (*tiles, self.sums_type(product)))

    def record(self, op: Op) -> None:
        for key, value in zip((INSTRUCTION, BLOCK_TILE, WARP_TILE, STAGES), self, strict=True):
            set_gpu_entry(op, key, value)


def why_not_worth_tiles(product: MatrixProduct, machine: GPUMachine) -> str | None:
    batch, rows, columns, depth = product.counts(planned_extents(product.op))
    has_windows = not all(map.is_projected_permutation for map in product.op.input_maps)
    if min(rows, columns) < _LEAST_SIDE and (has_windows or min(max(rows, columns), depth) < _LEAST_THIN_SIZE):
        return "too few results share each element of a factor"
    if depth < _LEAST_DEPTH or (batch * rows * columns * depth < _LEAST_POINTS and not machine.is_shrunk):
        return "its sums are short, or it is small"
    return None


def is_tiled_product(op: Op, machine: GPUMachine) -> bool:
    """Whether the op will be scheduled as a matrix product."""
    if not isinstance(op, StructuredOp) or gpu_config(op).levels:
        return False
    product = match_matrix_product(op)
    return not isinstance(product, str) and (any(given_entries(op)) or not why_not_worth_tiles(product, machine))


def given_entries(op: Op) -> tuple[str | None, tuple[int, ...] | None, tuple[int, ...] | None, int | None]:
    """The fields of a `ProductSchedule` that the op has, each checked by itself."""
    entries = gpu_config(op).entries
    instruction, block, warp, stages = map(entries.get, (INSTRUCTION, BLOCK_TILE, WARP_TILE, STAGES))
    if instruction is not None and instruction not in INSTRUCTIONS:
        raise op.error(f"has {INSTRUCTION} = {spell(instruction)}, but needs one of {', '.join(INSTRUCTIONS)}")
    for key, sizes, count in ((BLOCK_TILE, block, 3), (WARP_TILE, warp, 2)):
        is_list = type(sizes) is tuple and len(sizes) == count
        if sizes is not None and not (is_list and all(_is_side(size) for size in sizes)):
            raise op.error(f"has {key} = {spell(sizes)}, but needs {count} powers of two up to {_LARGEST_SIDE}")
    if stages is not None and not (type(stages) is int and 1 <= stages <= _MOST_GIVEN_STAGES):
        raise op.error(f"has {STAGES} = {spell(stages)}, but needs an integer from 1 to {_MOST_GIVEN_STAGES}")
    return instruction, block, warp, stages


def _is_side(size: object) -> bool:
    return type(size) is int and 0 < size <= _LARGEST_SIDE and size.bit_count() == 1


def least_tile(product: MatrixProduct, instruction: str) -> tuple[int, int, int]:
    """The rows and columns that a warp needs, and the depth."""
    if instruction == FMA:
        return LANE_ROWS, LANE_COLUMNS * RUN, RUN
    element = product.lhs.narrow.source.type if instruction == MMA else F32
    return ROWS, ROWS, DEPTH_BYTES // element.element_bytes


def check_schedule(product: MatrixProduct, schedule: ProductSchedule) -> None:
    op, (instruction, block, warp, _) = product.op, schedule
    if not {FMA: True, MMA: product.has_narrow_factors, TF32: product.lhs.value.type is F32}[instruction]:
        raise op.error(f'has {INSTRUCTION} = "{instruction}", which does not multiply the types of its factors')
    least = least_tile(product, instruction)
    if any(size < bound for size, bound in zip((*warp, block[2]), least, strict=True)):
        raise op.error(f"gives a warp {[*warp, block[2]]} rows, columns and depth, but needs at least {list(least)}")
    if not 1 <= schedule.warps <= MOST_BLOCK_THREADS // WARP:
        raise op.error(f"has {schedule.warps} warps in a block, but needs 1 to {MOST_BLOCK_THREADS // WARP}")
    if (needed := schedule.shared_bytes(product)) > (most := gpu_of(op).machine.shared_bytes):
        raise op.error(f"needs {needed} bytes of shared memory for its tiles, but a block has {most}")
