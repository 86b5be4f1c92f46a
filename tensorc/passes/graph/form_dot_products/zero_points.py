"""Takes zero points out of an integer contraction, where they would keep it from using narrow products.

With `a` and `b` the elements, `p` and `q` their zero points, and `s` and `t` the shifts that the instruction needs:

    sum((a - p) * (b - q)) = sum((a + s) * (b + t)) - (p + s) * sum(b - q) - (q + t) * sum(a + s)

This holds in wrapping arithmetic, so it is exact. The sums of weights are constants.
"""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, arith, packed, tensor
from tensorc.dialects.linalg import GenericOp, build_generic
from tensorc.ir.affine import AffineMap, as_expr, dim
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import I32
from tensorc.transforms.narrow.factors import Factor
from tensorc.transforms.narrow.results import Epilogue, added, filled, resized


def needs_correction(op: GenericOp, factor: Factor, shift: int) -> bool:
    """Whether the shifted factor has a zero point, which takes the sums of the other factor to correct for."""
    point = factor.zero_point
    if point is not None and (position := op.input_position(point)) is not None:
        point = op.inputs[position]
    return (0 if point is None else arith.constant_int(point)) != -shift


class Correction:
    """What the products of the shifted elements add up to beyond the contraction's result."""

    def __init__(self, builder: Builder, op: GenericOp, factors: Sequence[Factor], shifts: Sequence[int]) -> None:
        self.factors, self.shifts = factors, shifts
        self.sums = {
            side: _sums_along_reduction(builder, op, factors[1 - side])
            for side in (0, 1)
            if needs_correction(op, factors[side], shifts[side])
        }
        """For each factor that has a zero point, the sums of the other."""
        if self.sums:
            extents = op.extents(builder)
            terms = affine.multiply(builder, *(extents[loop] for loop in op.reduction_loops))
            self.terms = builder.emit(arith.IndexCastOp(arith.index_value(builder, terms), I32))

    def subtract_from(self, total: Value, epilogue: Epilogue) -> Value:
        b = epilogue.builder
        points = [
            resized(b, epilogue.recompute(factor.zero_point), I32) if factor.zero_point else arith.constant(b, 0, I32)
            for factor in self.factors
        ]
        shifts = [arith.constant(b, shift, I32) for shift in self.shifts]
        for side, sums in self.sums.items():
            offset = shifts[0] if side else b.emit(arith.SubIOp(arith.constant(b, 0, I32), points[1]))
            others = added(b, epilogue.read(*sums), b.emit(arith.MulIOp(offset, self.terms)))
            total = b.emit(arith.SubIOp(total, b.emit(arith.MulIOp(others, added(b, points[side], shifts[side])))))
        return total


def _sums_along_reduction(builder: Builder, op: GenericOp, factor: Factor) -> tuple[Value, AffineMap]:
    """The sums of one input over the reduction loops, and the map from the op's loops to their axes."""
    map, extents = op.maps[factor.input], op.extents(builder)
    kept = [loop for loop in op.init_maps[0].projected_dims if loop in map.dims]
    loops = [*kept, *op.reduction_loops]
    renumbered = [dim(loops.index(loop)) if loop in loops else as_expr(0) for loop in range(op.num_loops)]
    inputs, maps = [op.inputs[factor.input]], [map.compose(AffineMap(len(loops), renumbered))]
    if window := [loop for loop in op.reduction_loops if loop not in map.positions]:
        inputs.append(builder.insert(tensor.EmptyOp([extents[loop] for loop in window], I32)).output)
        maps.append(AffineMap.projection(len(loops), [loops.index(loop) for loop in window]))

    def body(*arguments: Value) -> list[Value]:
        return [added(builder, arguments[-1], resized(builder, arguments[0], I32, packed.is_signed(factor.part)))]

    maps.append(AffineMap.projection(len(loops), range(len(kept))))
    init, iterators = filled(builder, [extents[loop] for loop in kept], 0, I32), [op.iterators[loop] for loop in loops]
    sums = build_generic(builder, inputs, [init], maps, iterators, body)
    return sums.result, AffineMap.projection(op.num_loops, kept)
