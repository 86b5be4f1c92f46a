"""Builds what one thread of a workgroup computes: its place in a layout, and rearrangements of its part."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tensorc.dialects import arith, memref, scf, vector
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.dialects.gpu.attributes import SHARED_SPACE
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX, MemRefType, Shape, Type
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.distribution.layouts import Layout, basis_of, part_shape, subgroup_digits, thread_digits

Place = list[tuple[Size, Size]]
"""The position of a thread's subgroup and its own, along each axis."""


def points(shape: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(range, shape))


def with_constant_last(op: Op) -> Op:
    if op.is_commutative and len(op.operands) == 2 and op.operands[0].defined_by(arith.ConstantOp):
        op.splice_operands(0, 2, op.operands[::-1])
    return op


class Thread(Rewriter):
    def __init__(self, id: Value, subgroup_size: int, workgroup_size: int | None) -> None:
        super().__init__()
        self.id, self.subgroup_size, self.workgroup_size = id, subgroup_size, workgroup_size

    def index(self, size: Size) -> Value:
        return arith.index_value(self, size)

    def uniform(self, number: float, type: Type) -> Value:
        """A constant at the start of the function."""
        with self.detour():
            return arith.constant(self.at_start(self.id.block), number, type)

    def split(self, position: Value, basis: Sequence[int], *, is_bounded: bool = False) -> Sequence[Value]:
        if len(basis) == is_bounded:
            return [position]
        return self.insert(DelinearizeIndexOp([position, basis], [INDEX] * (len(basis) + (not is_bounded)))).results

    def join(self, coordinates: Sequence[Size], basis: Sequence[int]) -> Value:
        """The row-major position. Only the last coordinate may exceed its size."""
        pairs = [(arith.as_size(each), size) for each, size in zip(coordinates, basis, strict=True)]
        last = pairs[-1][0]
        is_disjoint = isinstance(last, int) and 0 <= last < basis[-1]
        pairs = list(itertools.dropwhile(lambda pair: pair[0] == 0, (pair for pair in pairs if pair != (0, 1))))
        numbers = [(each, size) for each, size in pairs if isinstance(each, int)]
        if len(numbers) == len(pairs):
            return self.index(functools.reduce(lambda sum, pair: sum * pair[1] + pair[0], numbers, 0))
        values, sizes = [self.index(each) for each, _ in pairs], [size for _, size in pairs]
        if len(values) == 1:
            return values[0]
        return self.emit(LinearizeIndexOp([values, sizes], [INDEX], is_disjoint=is_disjoint))

    def place(self, layout: Layout) -> Place:
        subgroups = self._digits(subgroup_digits(layout, 1), [self.subgroup_size])
        return list(zip(subgroups, self._digits(thread_digits(layout)), strict=True))

    def _digits(self, digits: list[tuple[int, int]], inner: Sequence[int] = ()) -> list[Size]:
        found = basis_of(digits)
        assert found is not None, "the layout was checked"
        coordinates = self.split(self.id, [*found[0], *inner] if found[0] else [])
        return [0 if at is None else coordinates[at] for at in found[1]]

    @contextmanager
    def as_first_holder(self, layout: Layout) -> Iterator[None]:
        """Builds what only the first of the threads that hold the same part runs."""
        lanes = thread_digits(layout)
        found = basis_of(subgroup_digits(layout, self.subgroup_size) + lanes) or basis_of(lanes)
        assert found is not None, "the layout was checked"
        basis, used = found
        used += [0] * (self.workgroup_size is not None and self.workgroup_size <= math.prod(basis))
        spare = [each for at, each in enumerate(self.split(self.id, basis)) if at not in used]
        tests = [self.emit(arith.CmpIOp("eq", each, self.index(0))) for each in spare]
        if not tests:
            yield
            return
        condition = functools.reduce(lambda left, right: self.emit(arith.AndIOp(left, right)), tests)
        with self.inside(self.insert(scf.IfOp(condition, has_else=False)).then_block):
            yield
            self.insert(scf.YieldOp())

    def shared(self, shape: Shape, element: Type) -> Value:
        type = MemRefType(shape, element, space=SHARED_SPACE)
        return self.emit(memref.AllocOp.create([[], []], [type]))

    def barrier(self) -> None:
        self.insert(BarrierOp([None], fenced=("workgroup",)))

    def reshape(self, value: Value, shape: Sequence[int]) -> Value:
        return self.emit(vector.ShapeCastOp(value, shape))

    def broadcast(self, value: Value, shape: Sequence[int]) -> Value:
        return self.emit(vector.BroadcastOp(value, shape))

    def lanes(self, value: Value) -> Iterator[Value]:
        return (self.emit(vector.ExtractOp(value, point)) for point in points(value.type.shape))

    def gathered(self, lanes: Sequence[Value], type: Type) -> Value:
        return self.emit(vector.FromElementsOp([lanes], [type]))

    def placed(self, piece: Value, dest: Value, corner: Sequence[int]) -> Value:
        strides = (1,) * piece.type.rank
        return self.emit(vector.InsertStridedSliceOp([piece, dest], [dest.type], offsets=(*corner,), strides=strides))

    def by_axis(self, part: Value) -> Value:
        """Puts the batch, outer and element axes of each of the vector's axes side by side."""
        rank = part.type.rank // 3
        return self._transpose(part, [level * rank + axis for axis in range(rank) for level in range(3)])

    def in_order(self, part: Value, layout: Layout) -> Value:
        """The part with the axes of the whole vector."""
        return self.reshape(self.by_axis(part), [math.prod(axis.local) for axis in layout])

    def by_level(self, value: Value, layout: Layout) -> Value:
        """The part whose elements `value` has in the order of the whole vector."""
        value = self.reshape(value, [size for axis in layout for size in axis.local])
        part = self._transpose(value, [3 * axis + level for level in range(3) for axis in range(len(layout))])
        assert part.type.shape == part_shape(layout)
        return part

    def _transpose(self, value: Value, order: Sequence[int]) -> Value:
        moved = [axis for axis in order if value.type.shape[axis] > 1]
        if moved == sorted(moved):
            return self.reshape(value, [value.type.shape[axis] for axis in order])
        return self.emit(vector.TransposeOp(value, order))
