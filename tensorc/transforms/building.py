"""What decompositions are written with: generics over labelled axes, and loops that carry values."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple

from tensorc.dialects import arith, linalg, scf, tensor, vector
from tensorc.dialects.linalg.scalars import compute, convert
from tensorc.ir.affine import AffineMap
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import F32, I1, Type

DISJOINT_WRITES = "tensorc.disjoint_writes"
"""The attribute of an `scf.for` no two of whose trips write the same element."""


class Indexed(NamedTuple):
    """A tensor or scalar, and the label of the loop that runs along each of its axes."""

    value: Value
    loops: Sequence[Hashable] = ()


def loop_over(
    builder: Builder, inputs: Sequence[Indexed], inits: Sequence[Indexed], body: Callable[..., Sequence[Value]]
) -> list[Indexed]:
    """A generic whose loops are those of the first init, and then the inputs' other loops as reductions."""
    loops = list(dict.fromkeys(loop for operand in (inits[0], *inputs) for loop in operand.loops))
    maps = [AffineMap.projection(len(loops), map(loops.index, operand.loops)) for operand in (*inputs, *inits)]
    iterators = [linalg.PARALLEL if loop in inits[0].loops else linalg.REDUCTION for loop in loops]
    op = linalg.build_generic(builder, [x.value for x in inputs], [x.value for x in inits], maps, iterators, body)
    return [Indexed(result, init.loops) for result, init in zip(op.results, inits, strict=True)]


def map_into(builder: Builder, init: Indexed, function: Callable[..., Value], *inputs: Indexed) -> Indexed:
    """Sets each element of `init` to a function of the inputs' elements, cast to fit."""
    element = init.value.type.element
    return loop_over(builder, inputs, [init], lambda *xs: [convert(builder, function(*xs[:-1]), element)])[0]


def reduce_into(builder: Builder, init: Indexed, combine: Callable[..., Op], source: Indexed) -> Indexed:
    def body(element: Value, partial: Value) -> list[Value]:
        return [builder.emit(combine(partial, convert(builder, element, partial.type)))]

    return loop_over(builder, [source], [init], body)[0]


def contract_into(builder: Builder, init: Indexed, lhs: Indexed, rhs: Indexed) -> Indexed:
    def body(left: Value, right: Value, total: Value) -> list[Value]:
        factors = (convert(builder, factor, total.type) for factor in (left, right))
        return [compute(builder, "add", total, compute(builder, "mul", *factors))]

    return loop_over(builder, [lhs, rhs], [init], body)[0]


def tensor_of(builder: Builder, lanes: Value) -> Value:
    type = lanes.type
    empty, origin = builder.emit(tensor.EmptyOp(type.shape, type.element)), arith.index_values(builder, [0] * type.rank)
    return builder.emit(vector.TransferWriteOp(lanes, empty, origin, AffineMap.identity(type.rank)))


class Temporaries(NamedTuple):
    """Makes tensors of one element type, whose sizes are the extents of labelled loops."""

    builder: Builder
    extents: Mapping[int, Size]
    element: Type

    def empty(self, loops: Sequence[int]) -> Indexed:
        return Indexed(self.builder.emit(tensor.EmptyOp([self.extents[loop] for loop in loops], self.element)), loops)

    def filled(self, loops: Sequence[int], value: float) -> Indexed:
        fill = linalg.FillOp(arith.constant(self.builder, value, self.element), self.empty(loops).value)
        return Indexed(self.builder.emit(fill), loops)


def working_type(*values: Value) -> Type:
    """The widest of the values' float types, and at least f32."""
    return max((F32, *(value.type.element for value in values)), key=lambda type: type.width)


def is_nonzero(builder: Builder, value: Value) -> Value:
    return (
        value if value.type is I1 else builder.emit(arith.CmpIOp("ne", value, arith.constant(builder, 0, value.type)))
    )


def positions(builder: Builder, count: int) -> list[Value]:
    """The current position in each of the first loops of the enclosing generic."""
    return [builder.emit(linalg.IndexOp(loop)) for loop in range(count)]


def inserted(others: Sequence[Value], axis: int, index: Value) -> list[Value]:
    return [*others[:axis], index, *others[axis:]]


def for_range(
    builder: Builder,
    start: Size,
    stop: Size,
    carried: Sequence[Value],
    body: Callable[[Value, list[Value]], Sequence[Value]],
) -> list[Value]:
    lower, upper, step = arith.index_values(builder, (start, stop, 1))
    loop = builder.insert(scf.ForOp(lower, upper, step, carried))
    with builder.inside(loop.body):
        builder.insert(scf.YieldOp(body(loop.induction, loop.iter_args)))
    return list(loop.results)


def for_each_point(
    builder: Builder,
    sizes: Sequence[Size],
    carried: Sequence[Value],
    body: Callable[[list[Value], list[Value]], Sequence[Value]],
) -> list[Value]:
    """A nest of loops, in row-major order. The body takes the point and the carried values."""

    def nest(point: list[Value], values: list[Value]) -> Sequence[Value]:
        if len(point) == len(sizes):
            return body(point, values)
        return for_range(builder, 0, sizes[len(point)], values, lambda index, inner: nest([*point, index], inner))

    return list(nest([], list(carried)))


def update_if(
    builder: Builder, condition: Value, values: Sequence[Value], update: Callable[[], Sequence[Value]]
) -> list[Value]:
    """What `update` builds where the condition holds, and otherwise `values`."""
    choice = builder.insert(scf.IfOp(condition, [value.type for value in values]))
    with builder.inside(choice.then_block):
        builder.insert(scf.YieldOp(update()))
    choice.else_block.insert(scf.YieldOp(values)).location = choice.location
    return list(choice.results)


def extract(builder: Builder, source: Value, point: Sequence[Value]) -> Value:
    return builder.emit(tensor.ExtractOp(source, point))


def insert(builder: Builder, value: Value, dest: Value, point: Sequence[Value]) -> Value:
    return builder.emit(tensor.InsertOp(value, dest, point))


def select(builder: Builder, condition: Value, chosen: Value, other: Value) -> Value:
    return builder.emit(arith.SelectOp(condition, chosen, other))
