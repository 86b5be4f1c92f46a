"""A product of tiles as one generic, with a loop for each digit of a tile's layout."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tensorc.dialects import arith, tensor, vector
from tensorc.dialects.fragments import Digits
from tensorc.dialects.iree.inner_tiled import InnerTiledOp
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, IntegerType, VectorType
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import Indexed, loop_over, map_into, tensor_of


def _common_digits(layouts: Sequence[Digits]) -> list[Digits]:
    """Cuts each digit wherever another operand cuts its axis, so that equal digits are one loop."""
    cuts: dict[str, set[int]] = {}
    for axis, size, step in (digit for digits in layouts for digit in digits if digit.size > 1):
        cuts.setdefault(axis, set()).update((step, size * step))
    return [
        tuple(
            digit._replace(size=high // low, step=low)
            for digit in digits
            for high, low in pairwise(sorted(cuts.get(digit.axis, ()), reverse=True))
            if digit.step <= low < digit.size * digit.step
        )
        for digits in layouts
    ]


def _transposed(builder: Builder, value: Value, order: Sequence[int]) -> Value:
    if list(order) == sorted(order):
        return value
    sizes = sizes_of(builder, value)
    empty = builder.emit(tensor.EmptyOp([sizes[axis] for axis in order], value.type.element))
    return map_into(builder, Indexed(empty, order), lambda x: x, Indexed(value, range(len(order)))).value


def _with_tile(builder: Builder, value: Value, outer: int, shape: Sequence[int]) -> Value:
    """Reshapes the axes after the first `outer`."""
    if value.type.shape[outer:] == tuple(shape):
        return value
    kept = [[axis] for axis in range(outer)]
    if value.type.rank > outer + 1:
        value = builder.emit(tensor.CollapseShapeOp(value, [*kept, range(outer, value.type.rank)]))
    if len(shape) > 1:
        sizes = [*sizes_of(builder, value)[:outer], *shape]
        value = builder.emit(tensor.ExpandShapeOp(value, [*kept, range(outer, len(sizes))], sizes))
    return value


@pattern
def lower_product(op: InnerTiledOp, rewriter: Rewriter) -> Declined | None:
    """inner_tiled(a, b, c) -> collapse_shape(generic(expand_shape(a), expand_shape(b), expand_shape(c)))"""
    if op.is_distributed:
        return Declined("its tiles are spread over the lanes of a GPU")
    if any(DYNAMIC in tile.shape for tile in op.tiles):
        return Declined("the size of its tiles depends on the vector length")
    operands, layouts = [], _common_digits([tile.digits for tile in op.tiles])
    for position, (value, map, digits) in enumerate(zip(op.operands, op.indexing_maps, layouts, strict=True)):
        outer = len(map.results)
        order = [*range(outer), *op.tile_axes(position)]
        whole = _transposed(
            rewriter, tensor_of(rewriter, value) if isinstance(value.type, VectorType) else value, order
        )
        # A tile of one element keeps an axis, which is a loop of its own.
        loops: list[Hashable] = [*map.projected_dims, *(digits or ["unit"])]
        operands.append(Indexed(_with_tile(rewriter, whole, outer, [digit.size for digit in digits] or [1]), loops))
    are_unsigned = [isinstance(tile.element, IntegerType) and tile.element.prefix == "ui" for tile in op.tiles]

    def add_product(*elements: Value) -> list[Value]:
        total = elements[-1]
        lhs, rhs, *scales, _ = (
            convert(rewriter, x, total.type, u) for x, u in zip(elements, are_unsigned, strict=True)
        )
        if scales:
            lhs, rhs = compute(rewriter, "mul", lhs, scales[0]), compute(rewriter, "mul", rhs, scales[1])
        return [compute(rewriter, "add", total, compute(rewriter, "mul", lhs, rhs))]

    # The loop above ended with the accumulator.
    result = loop_over(rewriter, operands[:-1], operands[-1:], add_product)[0].value
    result = _with_tile(rewriter, result, outer, whole.type.shape[outer:])
    result, type = _transposed(rewriter, result, [order.index(axis) for axis in range(len(order))]), op.result.type
    if isinstance(type, VectorType):
        origin, padding = arith.index_values(rewriter, [0] * type.rank), arith.constant(rewriter, 0, type.element)
        rewriter.replace(op, vector.TransferReadOp(result, origin, AffineMap.identity(type.rank), type.shape, padding))
    else:
        rewriter.replace(op, [tensor.cast(rewriter, result, type)])
    return None


@dataclass(frozen=True)
class LowerInnerTiled(Pass, name="lower-inner-tiled", anchor=Op):
    """Rewrites each iree_codegen.inner_tiled on whole tiles as a generic."""

    def run(self, op: Op) -> None:
        apply_once(op, [lower_product])
