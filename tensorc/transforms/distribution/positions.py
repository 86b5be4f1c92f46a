"""A thread's part of the vectors that depend only on each element's position: steps, masks and constants."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.attributes import DenseElements
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import INDEX, Type, VectorType
from tensorc.transforms.distribution.layouts import Axis, Layout
from tensorc.transforms.distribution.threads import Thread, with_constant_last


def mask_sizes(mask: Value) -> Sequence[Size] | None:
    op = mask.defining_op
    return op.sizes if isinstance(op, (vector.CreateMaskOp, vector.ConstantMaskOp)) and mask.type.rank else None


def counts_below(b: Thread, sizes: Sequence[Size], layout: Layout) -> list[Value]:
    """How many of the thread's elements along each axis lie before its size."""
    place = b.place(layout)
    return [
        _count_below(b, arith.as_size(size), axis, *at) for size, axis, at in zip(sizes, layout, place, strict=True)
    ]


def _count_below(b: Thread, size: Size, axis: Axis, subgroup: Size, thread: Size) -> Value:
    runs, count = axis.batches * axis.outers, math.prod(axis.local)
    if isinstance(size, int) and not 0 < size < axis.size:
        return b.index(count * (size > 0))
    basis, one = [axis.subgroups, runs, axis.threads, axis.elements], b.index(1)
    if isinstance(size, int):
        last = [b.index((size - 1) // math.prod(basis[at + 1 :]) % basis[at]) for at in range(4)]
    else:
        last = list(b.split(b.emit(arith.SubIOp(size, one)), basis, is_bounded=True))
    # In the run of the last element, earlier threads have all their elements, and later ones none.
    whole, partial = (
        b.emit(arith.AddIOp(b.join([last[1], end], [runs, axis.elements]), one)) for end in (axis.elements - 1, last[3])
    )
    none = b.emit(arith.MulIOp(last[1], b.index(axis.elements)))
    is_last, is_earlier, in_last, in_earlier = (
        b.emit(arith.CmpIOp(predicate, b.index(own), bound))
        for own, bound in ((thread, last[2]), (subgroup, last[0]))
        for predicate in ("eq", "slt")
    )
    within = b.emit(arith.SelectOp(is_last, partial, b.emit(arith.SelectOp(is_earlier, whole, none))))
    return b.emit(arith.SelectOp(in_last, within, b.emit(arith.SelectOp(in_earlier, b.index(count), b.index(0)))))


def mask_part(b: Thread, sizes: Sequence[Size], layout: Layout) -> Value:
    shape = [math.prod(axis.local) for axis in layout]
    return b.by_level(b.emit(vector.CreateMaskOp(counts_below(b, sizes, layout), shape)), layout)


def step_part(b: Thread, axis: Axis, element: Type = INDEX) -> Value:
    ((subgroup, thread),) = b.place((axis,))
    runs, run_length = axis.batches * axis.outers, axis.threads * axis.elements
    shape = runs, axis.elements
    within = b.broadcast(b.emit(vector.StepOp(axis.elements)), shape)
    starts = b.emit(
        arith.ConstantOp(DenseElements.of(VectorType([runs, 1], INDEX), range(0, runs * run_length, run_length)))
    )
    total = b.emit(with_constant_last(arith.AddIOp(b.broadcast(starts, shape), within)))
    for position, stride in ((subgroup, runs * run_length), (thread, axis.elements)):
        if isinstance(position, Value):
            total = b.emit(arith.AddIOp(total, b.broadcast(b.emit(arith.MulIOp(position, b.index(stride))), shape)))
    part = b.reshape(total, axis.local)
    return part if element is INDEX else b.emit(arith.IndexCastOp(part, element))
