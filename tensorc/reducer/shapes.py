"""Shrinks static sizes. Axes that must be equal change together, and sums and products of them follow."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from tensorc.dialects import arith, linalg, scf, tensor
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.dialects.shaped import ExpandLike, ReshapeLike, SliceLike
from tensorc.ir.attributes import DenseElements
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, MemRefType, Shape
from tensorc.reducer import functions
from tensorc.reducer.details import smaller_numbers
from tensorc.reducer.edits import Edit, written_ops

Axis = tuple[Value, int]


def _size(axis: Axis) -> int:
    return axis[0].type.shape[axis[1]]


def _axes(values: Iterable[Value]) -> list[Axis]:
    return [(value, axis) for value in values for axis, size in enumerate(value.type.shape) if size != DYNAMIC]


def _own_values(op: Op) -> list[Value]:
    return [*op.results, *(value for region in op.regions for block in region.blocks for value in block.arguments)]


def _whole_and_part(op: SliceLike) -> tuple[Value, Value]:
    is_read = bool(op.results) and op.tied_operand(op.results[0]) is None
    return (op.operands[0], op.results[0]) if is_read else (op.operands[1], op.operands[0])


class _Relation(NamedTuple):
    """`total` is the product of `parts`, or their sum and a constant."""

    total: Axis
    parts: Sequence[Axis]
    is_product: bool
    constant: int = 0

    def combined(self, sizes: Iterable[int]) -> int:
        return math.prod(sizes) if self.is_product else sum(sizes) + self.constant


class _Sizes:
    """The static axes of a module, in classes that must be equal. Where an op is unknown, its equal sizes are."""

    def __init__(self, module: Op) -> None:
        self._ops = written_ops(module)
        self._values = [value for op in self._ops for value in _own_values(op) if value.type.rank]
        self._parents: dict[Axis, Axis] = {}
        self._relations: list[_Relation] = []
        for op in self._ops:
            self._add(op)

    def classes(self) -> list[Axis]:
        return list(dict.fromkeys(map(self._class_of, _axes(self._values))))

    def _class_of(self, axis: Axis) -> Axis:
        path = []
        while axis in self._parents:
            path.append(axis)
            axis = self._parents[axis]
        self._parents.update(dict.fromkeys(path, axis))
        return axis

    def _join(self, axes: Iterable[Axis]) -> None:
        """Joins those of the axes that have one size."""
        firsts: dict[int, Axis] = {}
        for axis in axes:
            first = self._class_of(firsts.setdefault(_size(axis), axis))
            if (own := self._class_of(axis)) != first:
                self._parents[own] = first

    def _relate(self, total: Axis, parts: Sequence[Axis], is_product: bool) -> None:
        sizes = [_size(axis) for axis in (total, *parts)]
        if len(parts) == 1 and sizes[0] == sizes[1]:
            self._join([total, *parts])
        elif DYNAMIC not in sizes:
            self._relations.append(_Relation(total, parts, is_product, 0 if is_product else sizes[0] - sum(sizes[1:])))

    def _add(self, op: Op) -> None:
        for result in op.results:
            if (tied := op.tied_operand(result)) is not None:
                for axis in range(min(result.type.rank, op.operands[tied].type.rank)):
                    self._join([(result, axis), (op.operands[tied], axis)])
        if isinstance(op, linalg.StructuredOp):
            for loop in range(op.num_loops):
                self._join(op.loop_axes(loop))
        elif isinstance(op, SliceLike):
            whole, part = _whole_and_part(op)
            for axis, kept in enumerate(op.kept_axes):
                self._join([(whole, kept), (part, axis)])
        elif isinstance(op, ReshapeLike):
            narrow, wide = (op.source, op.output) if isinstance(op, ExpandLike) else (op.output, op.source)
            for axis, group in enumerate(op.groups):
                self._relate((narrow, axis), [(wide, member) for member in group], is_product=True)
        elif isinstance(op, (tensor.PadOp, tensor.ConcatOp)):
            for axis in range(op.output.type.rank):
                parts = [(value, axis) for value in op.operands if value.type.rank]
                if isinstance(op, tensor.ConcatOp) and axis != op.axis:
                    self._join([(op.output, axis), *parts])
                else:
                    self._relate((op.output, axis), parts, is_product=False)
        elif not (isinstance(op, FunctionLike) or op.is_terminator):
            self._join(_axes(_connected_values(op)))

    def shrink(self, classes: Iterable[Axis], size: int) -> None:
        sizes = dict.fromkeys(classes, size)
        while sum(self._restore(relation, sizes) for relation in self._relations):
            pass
        before = {value: value.type.shape for value in self._values}
        slices = [(op, op.kept_axes) for op in self._ops if isinstance(op, SliceLike)]
        shapes = [
            [sizes.get(self._class_of((value, axis)), old) for axis, old in enumerate(value.type.shape)]
            for value in self._values
        ]
        for value, shape in zip(self._values, shapes, strict=True):
            _reshape(value, shape)
        for op, kept in slices:
            part = dict(zip(kept, _whole_and_part(op)[1].type.shape, strict=True))
            op.sizes = [part.get(axis, old) if isinstance(old, int) else old for axis, old in enumerate(op.sizes)]
        for other in self._ops:
            _follow_types(other, before)

    def _restore(self, relation: _Relation, sizes: dict[Axis, int]) -> bool:
        """Chooses sizes for classes that have none yet, to make the relation hold. Says whether it chose any."""
        total, parts = self._class_of(relation.total), [self._class_of(axis) for axis in relation.parts]
        found = relation.combined(sizes.get(part, _size(part)) for part in parts)
        if found == sizes.get(total, _size(total)):
            return False
        if total not in sizes:
            sizes[total] = found
            return True
        free = [part for part in dict.fromkeys(parts) if part not in sizes]
        sizes.update(dict.fromkeys(free, 1))
        if free:
            rest, last = relation.combined(sizes[part] for part in parts), max(free, key=_size)
            sizes[last] = max(1, sizes[total] // rest if relation.is_product else sizes[total] - rest + 1)
        return bool(free)


def _connected_values(op: Op) -> list[Value]:
    values = [*op.operands, *_own_values(op)]
    blocks = [block for region in op.regions for block in region.blocks]
    if isinstance(op, CallLike):
        blocks += op.function.region.blocks
        values += _own_values(op.function)
    return values + [
        value for block in blocks if block.last and block.last.is_terminator for value in block.last.operands
    ]


def _reshape(value: Value, shape: Sequence[int]) -> None:
    """A strided view keeps its strides."""
    type = value.type
    if isinstance(type, MemRefType) and type.layout:
        value.type = MemRefType(shape, type.element, type.layout, type.space)
    elif tuple(shape) != type.shape:
        value.type = type.with_shape(shape)


def _follow_types(op: Op, before: dict[Value, Shape]) -> None:
    """Updates the attributes and bounds that repeat the sizes in an op's types."""
    if isinstance(op, ReturnLike) and isinstance(function := op.parent_op, FunctionLike):
        functions.update_type(function)
    elif isinstance(op, ExpandLike):
        op.sizes = [
            new if isinstance(old, int) and new != DYNAMIC else old
            for old, new in zip(op.sizes, op.output.type.shape, strict=True)
        ]
    elif isinstance(op, (scf.ForOp, scf.ForallOp)):
        changes = {
            old: new
            for it in op.results
            for old, new in zip(before.get(it, ()), it.type.shape, strict=True)
            if old != new
        }
        _follow_bounds(op, changes)
    for name, dense in op.properties.items():
        if isinstance(dense, DenseElements) and op.results and dense.type is not op.results[0].type:
            op.set_property(name, _cropped(dense, op.results[0]))


def _follow_bounds(op: scf.ForOp | scf.ForallOp, changes: dict[int, int]) -> None:
    def changed(bound: Size) -> Size:
        number = arith.constant_int(bound)
        return bound if number is None else changes.get(number, bound)

    if isinstance(op, scf.ForallOp):
        op.upper = list(map(changed, op.upper))
    elif isinstance(upper := changed(op.upper), int):
        op.upper = arith.constant(Builder().before(op), upper, op.upper.type)


def _cropped(dense: DenseElements, result: Value) -> DenseElements:
    if dense.data is None or dense.is_splat:
        return dense.with_type(result.type)
    elements = np.frombuffer(dense.data, f"V{dense.type.element_bytes}").reshape(dense.type.shape)
    return DenseElements(result.type, elements[tuple(map(slice, result.type.shape))].tobytes())


def shrink_equal_sizes(module: Op) -> list[Edit]:
    """All the axes of one size at once, which takes few steps."""
    sizes = _Sizes(module)
    by_size: dict[int, list[Axis]] = {}
    for axis in sorted(sizes.classes(), key=_size, reverse=True):
        by_size.setdefault(_size(axis), []).append(axis)
    return [
        partial(sizes.shrink, axes, new)
        for old, axes in by_size.items()
        if axes[1:]
        for new in smaller_numbers(old)[:-1]
    ]


def shrink_each_size(module: Op) -> list[Edit]:
    sizes = _Sizes(module)
    return [partial(sizes.shrink, [axis], new) for axis in sizes.classes() for new in smaller_numbers(_size(axis))]
