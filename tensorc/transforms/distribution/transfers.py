"""Moves a thread's part to and from memory, a run of elements at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from tensorc.dialects import arith, vector
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.transforms.distribution.layouts import Layout, factors_of, part_shape
from tensorc.transforms.distribution.threads import Place, Thread, points

Run = tuple[int, ...]
"""The batch and outer coordinates of some elements that lie together."""
MaskOfRun = Callable[[Run], Value | None]


def _runs(
    b: Thread, layout: Layout, place: Place, start: Sequence[Value], map: AffineMap
) -> Iterator[tuple[Run, list[Value]]]:
    rank = len(layout)
    for run in points(part_shape(layout)[: 2 * rank]):
        indices = list(start)
        for at, along in enumerate(map.positions):
            if along is not None:
                subgroup, thread = place[at]
                indices[along] = b.join([subgroup, run[at], run[rank + at], thread, start[along]], layout[at][:5])
        yield run, indices


def read_part(b: Thread, op: vector.TransferReadOp, layout: Layout, mask: MaskOfRun = lambda run: None) -> Value:
    part = b.uniform(0, op.output.type.with_shape(part_shape(layout)))
    shape = [axis.elements for axis in layout]
    for run, indices in _runs(b, layout, b.place(layout), op.indices, op.permutation_map):
        read = vector.TransferReadOp(op.base, indices, op.permutation_map, shape, op.padding, mask(run))
        read.in_bounds = op.in_bounds
        piece = b.emit(read)
        part = b.placed(piece, part, [*run, *[0] * len(layout)]) if layout else piece
    return part


def write_part(
    b: Thread,
    part: Value,
    layout: Layout,
    like: vector.TransferOp,
    mask: MaskOfRun = lambda run: None,
) -> None:
    place = b.place(layout)
    with b.as_first_holder(layout):
        for run, indices in _runs(b, layout, place, like.indices, like.permutation_map):
            piece = b.emit(vector.ExtractOp(part, run)) if layout else part
            write = vector.TransferWriteOp(piece, like.base, indices, like.permutation_map, mask(run))
            write.in_bounds = like.in_bounds
            b.insert(write)


def exchange(b: Thread, part: Value, old: Layout, new: Layout) -> Value:
    """Through shared memory. The first barrier waits for the readers of an earlier trip of a loop."""
    shape, element = tuple(axis.size for axis in old), part.type.element
    buffer, corner = b.shared(shape, element), [b.index(0)] * len(shape)
    whole = vector.TransferReadOp(buffer, corner, AffineMap.identity(len(shape)), shape, arith.constant(b, 0, element))
    b.insert(whole).in_bounds = (True,) * len(shape)
    b.barrier()
    write_part(b, part, old, whole)
    b.barrier()
    part = read_part(b, whole, new)
    b.erase(whole)
    return part


def converted(b: Thread, part: Value, old: Layout, new: Layout) -> Value:
    if old == new:
        return part
    return b.by_level(b.by_axis(part), new) if factors_of(old) == factors_of(new) else exchange(b, part, old, new)
