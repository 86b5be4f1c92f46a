"""What a scalar of an op's body is across the lanes, and the reads and writes that follow from its indices."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from tensorc.analysis.integers.queries import known_remainders
from tensorc.dialects import affine, arith, memref, tensor, ub, vector
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.affine import AffineExpr, AffineMap, Variable, dim
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1, INDEX, MemRefType, Type, VectorType


class Ramp(NamedTuple):
    """An index that is `base` in the first lane, and grows by `steps[axis]` along each axis."""

    base: Size
    steps: tuple[int, ...]


Lanes = Value | Ramp
"""A ramp, a vector, or a scalar that is the same in every lane."""


class LaneBuilder:
    """Builds ops on vectors of one shape. Of each axis, only the first `sizes[axis]` lanes are on."""

    def __init__(self, builder: Builder, shape: Sequence[int], sizes: Sequence[Size]) -> None:
        self.builder, self.shape, self.sizes = builder, tuple(shape), tuple(sizes)
        self._vectors: dict[Lanes, Value] = {}
        self._masks: dict[tuple[int, ...], Value] = {}

    def uniform(self, index: Size) -> Ramp:
        return Ramp(index, (0,) * len(self.shape))

    def along(self, axis: int) -> Ramp:
        return Ramp(0, tuple(int(each == axis) for each in range(len(self.shape))))

    def as_ramp(self, lanes: Lanes) -> Ramp | None:
        if isinstance(lanes, Ramp):
            return lanes
        return self.uniform(lanes) if lanes.type is INDEX else None

    def as_scalar(self, lanes: Lanes) -> Value | None:
        if isinstance(lanes, Ramp):
            return None if any(lanes.steps) else arith.index_value(self.builder, lanes.base)
        return None if isinstance(lanes.type, VectorType) else lanes

    def as_vector(self, lanes: Lanes) -> Value:
        if isinstance(lanes, Value) and isinstance(lanes.type, VectorType):
            return lanes
        if lanes not in self._vectors:
            self._vectors[lanes] = (
                self.ramp_vector(lanes, INDEX)
                if isinstance(lanes, Ramp)
                else self.builder.emit(vector.BroadcastOp(lanes, self.shape))
            )
        return self._vectors[lanes]

    def ramp_vector(self, ramp: Ramp, element: Type) -> Value:
        """The ramp's indices, truncated if `element` is an integer type."""
        base = arith.index_value(self.builder, ramp.base)
        base = base if element is INDEX else self.builder.emit(arith.IndexCastOp(base, element))
        spread = self.builder.emit(vector.BroadcastOp(base, self.shape))
        if not any(ramp.steps):
            return spread
        points = itertools.product(*map(range, self.shape))
        offsets = DenseElements.of(spread.type, (sum(map(int.__mul__, point, ramp.steps)) for point in points))
        return self.builder.emit(arith.AddIOp(self.builder.insert(arith.ConstantOp(offsets)).output, spread))

    def mask(self, axes: Sequence[int]) -> Value | None:
        """The mask over these axes, in this order; None where all their lanes are on."""
        key = tuple(axes)
        if all(isinstance(self.sizes[axis], int) for axis in key):
            return None
        if key not in self._masks:
            sizes = arith.index_values(self.builder, (self.sizes[axis] for axis in key))
            self._masks[key] = self.builder.insert(
                vector.CreateMaskOp(sizes, [self.shape[axis] for axis in key])
            ).output
        return self._masks[key]

    def where_on(self, value: Value, otherwise: int | float) -> Value:
        """`value`, with a constant in the lanes that are off."""
        mask = self.mask(range(len(self.shape)))
        if mask is None:
            return value
        return self.builder.emit(arith.SelectOp(mask, value, arith.constant(self.builder, otherwise, value.type)))

    def evaluate(self, expression: AffineExpr, dims: Sequence[Lanes], symbols: Sequence[Lanes] = ()) -> Lanes:
        """An affine expression of indices. It stays a ramp where it can."""
        total: Lanes = self.uniform(expression.constant)
        for atom, factor in expression.terms:
            if isinstance(atom, Variable):
                term = (dims if atom.kind == "d" else symbols)[atom.position]
            else:
                lhs, rhs = (self.evaluate(side, dims, symbols) for side in (atom.lhs, atom.rhs))
                term = self._binary(atom.operator, lhs, rhs)
            total = self.add(total, self.scale(term, factor))
        return total

    def add(self, lhs: Lanes, rhs: Lanes) -> Lanes:
        left, right = self.as_ramp(lhs), self.as_ramp(rhs)
        if left is None or right is None:
            return self.builder.emit(arith.AddIOp(self.as_vector(lhs), self.as_vector(rhs)))
        base = right.base if left.base == 0 else affine.add(self.builder, left.base, right.base)
        return Ramp(base, tuple(map(int.__add__, left.steps, right.steps)))

    def scale(self, lanes: Lanes, factor: Size) -> Lanes:
        ramp = self.as_ramp(lanes)
        if factor == 1:
            return lanes
        if ramp is None or (isinstance(factor, Value) and any(ramp.steps)):
            return self.builder.emit(arith.MulIOp(self.as_vector(lanes), self.as_vector(self.uniform(factor))))
        steps = tuple(step * factor for step in ramp.steps) if isinstance(factor, int) else ramp.steps
        return Ramp(affine.multiply(self.builder, ramp.base, factor), steps)

    def _binary(self, operator: str, lhs: Lanes, rhs: Lanes) -> Lanes:
        left, right, builder = self.as_ramp(lhs), self.as_ramp(rhs), self.builder
        if left and right and not any(right.steps):
            if operator == "*":
                return self.scale(left, right.base)
            if not any(left.steps):
                # In an unrolled tile that starts at a multiple, each step has a remainder of its own.
                rests = (
                    known_remainders(left.base, right.base)
                    if operator == "mod" and isinstance(right.base, int)
                    else None
                )
                if rests is not None and len(rests) == 1:
                    return self.uniform(*rests)
                forms = {"mod": dim(0) % dim(1), "floordiv": dim(0) // dim(1), "ceildiv": dim(0).ceildiv(dim(1))}
                return self.uniform(affine.apply(builder, forms[operator], [left.base, right.base]))
            if operator != "ceildiv" and isinstance(right.base, int) and self._is_below(left, right.base):
                return left if operator == "mod" else self.uniform(0)
        first, second = self.as_vector(lhs), self.as_vector(rhs)
        if operator != "mod":
            kinds = {"*": arith.MulIOp, "floordiv": arith.FloorDivSIOp, "ceildiv": arith.CeilDivSIOp}
            return builder.emit(kinds[operator](first, second))
        whole = builder.emit(arith.MulIOp(builder.emit(arith.FloorDivSIOp(first, second)), second))
        return builder.emit(arith.SubIOp(first, whole))

    def _is_below(self, ramp: Ramp, limit: int) -> bool:
        if not isinstance(ramp.base, int) or min(ramp.base, *ramp.steps) < 0:
            return False
        return ramp.base + sum(step * (size - 1) for step, size in zip(ramp.steps, self.shape, strict=True)) < limit

    def read(self, source: Value, indices: Sequence[Lanes]) -> Value:
        """A scalar where the indices are the same in every lane, a transfer where they are ramps, or else a gather."""
        ramps = [ramp for index in indices if (ramp := self.as_ramp(index))]
        if len(ramps) == len(indices) and (backwards := self._read_backwards(source, ramps)) is not None:
            return backwards
        if len(ramps) == len(indices) and (rows := self._read_adjoining_rows(source, ramps)) is not None:
            return rows
        if len(ramps) < len(indices) or (positions := self._source_axes(ramps)) is None:
            return self._gather(source, indices)
        builder, starts = self.builder, [ramp.base for ramp in ramps]
        if all(position is None for position in positions):
            kind = memref.LoadOp if isinstance(source.type, MemRefType) else tensor.ExtractOp
            return builder.emit(kind(source, arith.index_values(builder, starts)))
        strides = [max(*ramp.steps, 1) for ramp in ramps]
        if max(strides) > 1:
            sizes = [self.sizes[positions.index(axis)] if axis in positions else 1 for axis in range(len(ramps))]
            source, starts = (
                builder.emit(tensor.ExtractSliceOp(source, Slice.of(starts, sizes, strides))),
                [0] * len(ramps),
            )
        padding = builder.insert(ub.PoisonOp(source.type.element)).output
        map, mask = self._transfer(len(ramps), positions)
        return builder.insert(
            vector.TransferReadOp(source, arith.index_values(builder, starts), map, self.shape, padding, mask)
        ).output

    def _read_backwards(self, source: Value, ramps: Sequence[Ramp]) -> Value | None:
        """A whole row of lanes that goes down through memory is read upwards from its other end, and reversed."""
        if (
            len(self.shape) != 1
            or not isinstance(self.sizes[0], int)
            or sorted(r.steps[0] for r in ramps if r.steps[0]) != [-1]
        ):
            return None
        last = self.shape[0] - 1
        upwards = [Ramp(affine.add(self.builder, r.base, -last), (1,)) if r.steps[0] else r for r in ramps]
        row = self.read(source, upwards)
        return self.builder.emit(vector.ShuffleOp.create([row, row], [row.type], picks=tuple(range(last, -1, -1))))

    def _read_adjoining_rows(self, source: Value, ramps: Sequence[Ramp]) -> Value | None:
        """Whole rows of lanes that follow each other along one index, as in `x[32 i + j]`, are read as one."""
        moving = [ramp.steps[-2:] for ramp in ramps if any(ramp.steps[-2:])]
        if len(self.shape) < 2 or moving != [(self.shape[-1], 1)] or self.sizes[-2:] != self.shape[-2:]:
            return None
        length = self.shape[-2] * self.shape[-1]
        flat = LaneBuilder(self.builder, [*self.shape[:-2], length], [*self.sizes[:-2], length])
        row = flat.read(source, [Ramp(ramp.base, (*ramp.steps[:-2], ramp.steps[-1])) for ramp in ramps])
        return self.builder.emit(vector.ShapeCastOp(row, self.shape))

    def write(self, value: Lanes, dest: Value, indices: Sequence[Lanes]) -> list[Value]:
        """Gives the new tensor, if it is one. Each axis must be a ramp with step 1 along its own index."""
        ramps = [ramp for index in indices if (ramp := self.as_ramp(index))]
        starts = arith.index_values(self.builder, [ramp.base for ramp in ramps])
        if not self.shape:
            scalar = self.as_scalar(value)
            assert scalar is not None
            kind = memref.StoreOp if isinstance(dest.type, MemRefType) else tensor.InsertOp
            return self.builder.emit_all(kind(scalar, dest, starts))
        positions = self._source_axes(ramps)
        assert positions is not None
        map, mask = self._transfer(len(ramps), positions)
        return self.builder.insert(vector.TransferWriteOp(self.as_vector(value), dest, starts, map, mask)).results

    def _source_axes(self, ramps: Sequence[Ramp]) -> list[int | None] | None:
        """For each vector axis, the one index that grows along it. None where a transfer can't express the ramps."""
        if any(min(ramp.steps, default=0) < 0 or sum(map(bool, ramp.steps)) > 1 for ramp in ramps):
            return None
        moving = [[index for index, ramp in enumerate(ramps) if ramp.steps[axis]] for axis in range(len(self.shape))]
        return (
            None if any(len(indices) > 1 for indices in moving) else [next(iter(indices), None) for indices in moving]
        )

    def _transfer(self, rank: int, positions: Sequence[int | None]) -> tuple[AffineMap, Value | None]:
        in_source_order = sorted((position, axis) for axis, position in enumerate(positions) if position is not None)
        map = AffineMap(rank, [0 if position is None else dim(position) for position in positions])
        return map, self.mask([axis for _, axis in in_source_order])

    def _gather(self, source: Value, indices: Sequence[Lanes]) -> Value:
        """Lanes that all lie in one row count from its start, so that other rows can have the same offsets."""
        builder, offsets = self.builder, indices[-1]
        row = [ramp.base for index in indices[:-1] if (ramp := self.as_ramp(index)) and not any(ramp.steps)]
        if len(row) < len(indices) - 1:
            row, offsets = [0] * (len(indices) - 1), self.uniform(0)
            for index, size in zip(indices, sizes_of(builder, source), strict=True):
                offsets = self.add(self.scale(offsets, size), index)
        mask = self.mask(range(len(self.shape))) or arith.constant(builder, 1, VectorType(self.shape, I1))
        off = arith.constant(builder, 0, VectorType(self.shape, source.type.element))
        origin = arith.index_values(builder, [*row, 0])
        return builder.insert(vector.GatherOp(source, origin, self.as_vector(offsets), mask, off)).output
