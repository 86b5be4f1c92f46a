"""Gives the warps of a block a product that is part of a larger kernel."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.structured import extent_bound, is_filled_with_zeros
from tensorc.dialects import arith, scf, tensor, vector
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.attributes import Worker
from tensorc.dialects.iree.gpu_config import BY_WARPS, THREAD
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry, set_tile_sizes
from tensorc.dialects.linalg import PARALLEL, FillOp, StructuredOp, build_generic
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import F32, TensorType, Type, VectorType
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.gpu import ACCESS_BYTES, WARP
from tensorc.target.record import gpu_of
from tensorc.transforms.gpu.narrow_products import narrow_factors
from tensorc.transforms.gpu.shared_tiles import as_tensor, copy_into, corner_of, place_of_copy, shared_buffer
from tensorc.transforms.gpu.tensor_cores import SUM_PADDING
from tensorc.transforms.gpu.workers import map_to, owner_of, worker_of

_SIDE = 16
"""The rows, columns and depth of the least matrices that a warp multiplies."""
_WIDEST = 64
"""The most columns of sums that a warp keeps in registers."""


@dataclass(frozen=True)
class MultiplyByWarps(Pass, name="multiply-by-warps", anchor=FunctionLike):
    """Makes `vector.contract`s of each product of 16-bit floats in a block that has the entry `by_warps`.

    The threads copy its factors to shared memory, with zeros up to whole matrices, and the warps leave its sums there.
    """

    fast_math: bool = option(False, help="Round a factor of f32 to the 16-bit type of the other.")

    def run(self, function: FunctionLike) -> None:
        for op in function.find(StructuredOp):
            if BY_WARPS in gpu_config(op).entries:
                set_gpu_entry(op, BY_WARPS, None)
                if isinstance(product := _match(op, self.fast_math), Declined):
                    report_decline(op, self.name, product.reason, outcome="multiplied by warps")
                else:
                    report_rewrite(op, "multiplied by warps")
                    _Multiplier(op, product).replace_op()


class _Product(NamedTuple):
    inputs: tuple[int, int]
    element: Type
    loops: tuple[int, int, int]
    """Those of the rows, the columns and the depth."""
    sides: dict[int, int]
    """The extent of each loop, with those three rounded up to whole matrices."""


def _match(op: StructuredOp, may_round: bool) -> _Product | Declined:
    if (found := narrow_factors(op, may_round)) is None:
        return Declined("it doesn't sum products of two f16 or two bf16 inputs in f32")
    if (owner := owner_of(op)) is None or worker_of(owner) is not Worker.WORKGROUP:
        return Declined("it is not directly in a loop over blocks")
    contraction, bounds = match_contraction(op), [extent_bound(op, loop) or 0 for loop in range(op.num_loops)]
    assert contraction is not None
    sides = (contraction.rows, contraction.columns, contraction.reduced)
    loops = [max(side, key=bounds.__getitem__) for side in sides if side]
    if len(loops) < 3 or min(bounds) < 1 or any(n > 1 for loop, n in enumerate(bounds) if loop not in loops):
        return Declined("it is not one product of matrices whose sizes have bounds")
    padded = {loop: n + -n % _SIDE if loop in loops else 1 for loop, n in enumerate(bounds)}
    return _Product(*found, (loops[0], loops[1], loops[2]), padded)


class _Multiplier:
    def __init__(self, op: StructuredOp, product: _Product) -> None:
        self.op, self.product, self.b = op, product, Rewriter().before(op)
        self.extents, self.is_from_zero = op.extents(self.b), is_filled_with_zeros(op.inits[0])

    def replace_op(self) -> None:
        b, op, (inputs, _, (rows, columns, depth), sides) = self.b, self.op, self.product
        factors = [self._stage(position) for position in inputs]
        loops = [*(loop for loop in op.parallel_loops if loop not in (rows, columns)), rows, columns]
        sums = shared_buffer(b, [sides[loop] for loop in loops], F32, SUM_PADDING)
        tile = {rows: _SIDE, columns: self._columns_of_a_warp(), depth: _SIDE}
        warps = scf.ForallOp([0, 0], [sides[rows], sides[columns]], [tile[rows], tile[columns]])
        with b.inside(map_to(b.insert(warps), Worker.SUBGROUP).body):
            at: dict[int, Size] = dict(zip((rows, columns), warps.inductions, strict=True))
            # Only -0.0 adds nothing to an init of -0.0.
            total = arith.constant(b, 0.0 if self.is_from_zero else -0.0, VectorType([tile[rows], tile[columns]], F32))
            for step in range(0, sides[depth], _SIDE):
                total = self._add_product(total, factors, at | {depth: step}, tile)
            b.insert(vector.TransferWriteOp(total, sums, *self._place(loops, at)))
        type = TensorType([op.static_extents[loop] for loop in loops], F32)
        b.replace(
            op, self._added_to_init(as_tensor(b, corner_of(b, sums, [self.extents[n] for n in loops]), type), loops)
        )

    def _columns_of_a_warp(self) -> int:
        (rows, columns, _), sides = self.product.loops, self.product.sides
        warps = max(gpu_of(self.op).machine.block_threads // WARP, 1)
        wanted = sides[columns] // math.ceil(warps / (sides[rows] // _SIDE))
        widths = range(_SIDE, max(min(wanted, _WIDEST), _SIDE) + 1, _SIDE)
        return max(width for width in widths if sides[columns] % width == 0)

    def _stage(self, position: int) -> tuple[Value, list[int]]:
        """A buffer that holds the input, and the loop along each of its axes. The matrix has the last two."""
        (inputs, element, matrix, sides), source = self.product, self.op.inputs[position]
        b, own = Rewriter().before(place_of_copy(source, self.op)), self.op.input_maps[position].projected_dims
        order = sorted(range(len(own)), key=lambda axis: own[axis] in matrix)
        loops = [own[axis] for axis in order]
        buffer = shared_buffer(b, [sides[loop] for loop in loops], element, ACCESS_BYTES // element.element_bytes)
        if any(size != sides[loop] for size, loop in zip(source.type.shape, own, strict=True)):
            # The products of the two paddings are then -0.0, which changes no sum.
            b.insert(FillOp(arith.constant(b, -0.0 if position == inputs[0] else 0.0, element), buffer))
        copy_into(b, source, buffer, order)
        return buffer, loops

    def _place(self, loops: list[int], at: dict[int, Size]) -> tuple[list[Value], AffineMap]:
        rank = len(loops)
        indices = arith.index_values(self.b, [at.get(loop, 0) for loop in loops])
        return indices, AffineMap.projection(rank, [rank - 2, rank - 1])

    def _add_product(
        self, total: Value, factors: list[tuple[Value, list[int]]], at: dict[int, Size], tile: dict[int, int]
    ) -> Value:
        b, matrices, maps = self.b, [], []
        for buffer, loops in factors:
            shape, zero = [tile[loop] for loop in loops[-2:]], arith.constant(b, 0, self.product.element)
            read = b.emit(vector.TransferReadOp(buffer, *self._place(loops, at), shape, zero))
            matrices.append(b.emit(arith.ExtFOp(read, VectorType(shape, F32))))
            maps.append(AffineMap.projection(3, map(self.product.loops.index, loops[-2:])))
        settings: dict[str, Any] = {
            "indexing_maps": (*maps, AffineMap.projection(3, [0, 1])),
            "iterator_types": ("parallel", "parallel", "reduction"),
        }
        return b.emit(vector.ContractOp([*matrices, total], [total.type], **settings))

    def _added_to_init(self, sums: Value, loops: list[int]) -> Value:
        b, (init,), written = self.b, self.op.inits, self.op.init_maps[0].projected_dims
        rank = len(loops)
        if self.is_from_zero and list(written) == loops:
            return tensor.cast(b, sums, init.type)
        maps = [AffineMap.projection(rank, map(written.index, loops)), AffineMap.identity(rank)]
        added = build_generic(b, [sums], [init], maps, [PARALLEL] * rank, lambda x, y: [b.emit(arith.AddFOp(y, x))])
        set_tile_sizes(added, THREAD, [*[1] * (rank - 1), ACCESS_BYTES // F32.element_bytes])
        return added.result
