"""Moves a thread's part to and from memory, a run of elements at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from tensorc.dialects import arith, vector
from tensorc.dialects.iree.vector_ext import TransferGatherOp, TransferScatterOp
from tensorc.dialects.linalg_ext import MapStoreOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value
from tensorc.transforms.distribution.layouts import Layout, factors_of, part_shape
from tensorc.transforms.distribution.threads import Place, Thread, points

Run = tuple[int, ...]
"""The batch and outer coordinates of some elements that lie together."""
PieceOfRun = Callable[[Run], Value]
MaskOfRun = Callable[[Run], Value | None]


def _runs(
    b: Thread, layout: Layout, place: Place, start: Sequence[Value], axes: Iterable[tuple[int | None, int | None]]
) -> Iterator[tuple[Run, list[Value]]]:
    """`axes` pairs those of the vector with those of the base."""
    pairs = [(at, along) for at, along in axes if at is not None and along is not None]
    rank = len(layout)
    for run in points(part_shape(layout)[: 2 * rank]):
        indices = list(start)
        for at, along in pairs:
            subgroup, thread = place[at]
            indices[along] = b.join([subgroup, run[at], run[rank + at], thread, start[along]], layout[at][:5])
        yield run, indices


def read_part(b: Thread, op: vector.TransferReadOp, layout: Layout, mask: MaskOfRun = lambda run: None) -> Value:
    part = b.uniform(0, op.output.type.with_shape(part_shape(layout)))
    shape = [axis.elements for axis in layout]
    for run, indices in _runs(b, layout, b.place(layout), op.indices, enumerate(op.permutation_map.positions)):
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
        for run, indices in _runs(b, layout, place, like.indices, enumerate(like.permutation_map.positions)):
            piece = b.emit(vector.ExtractOp(part, run)) if layout else part
            write = vector.TransferWriteOp(piece, like.base, indices, like.permutation_map, mask(run))
            write.in_bounds = like.in_bounds
            b.insert(write)


def _indexed_runs(
    b: Thread, op: TransferGatherOp | TransferScatterOp, layout: Layout, place: Place, pieces: Sequence[PieceOfRun]
) -> Iterator[tuple[Run, list[Value], list[Value], Value | None]]:
    """The offsets, index vectors and mask of each run. `pieces` gives the last two."""
    axes = [(at, along) for along, at in enumerate(op.indexing_maps[0].positions)]
    for run, offsets in _runs(b, layout, place, op.offsets, axes):
        own = [piece(run) for piece in pieces]
        yield run, offsets, own[: len(op.index_vectors)], op.mask and own[-1]


def gather_part(b: Thread, op: TransferGatherOp, layout: Layout, pieces: Sequence[PieceOfRun]) -> Value:
    part = b.uniform(0, op.output.type.with_shape(part_shape(layout)))
    type = part.type.with_shape(axis.elements for axis in layout)
    for run, offsets, vectors, mask in _indexed_runs(b, op, layout, b.place(layout), pieces):
        piece = b.emit(
            TransferGatherOp([op.base, offsets, vectors, op.padding, mask], [type], indexing_maps=op.indexing_maps)
        )
        part = b.placed(piece, part, [*run, *[0] * len(layout)])
    return part


def scatter_part(b: Thread, op: TransferScatterOp, part: Value, layout: Layout, pieces: Sequence[PieceOfRun]) -> None:
    place = b.place(layout)
    with b.as_first_holder(layout):
        for run, offsets, vectors, mask in _indexed_runs(b, op, layout, place, pieces):
            piece = b.emit(vector.ExtractOp(part, run))
            b.insert(TransferScatterOp([op.base, piece, offsets, vectors, mask], [], indexing_maps=op.indexing_maps))


def store_mapped_part(b: Thread, op: MapStoreOp, part: Value, layout: Layout) -> None:
    place, axes = b.place(layout), range(len(layout))
    with b.as_first_holder(layout):
        runs = _runs(b, layout, place, [b.index(0)] * len(layout), enumerate(axes))
        for run in points(part_shape(layout)[: 2 * len(layout)]):
            store = op.clone()
            store.input = b.emit(vector.ExtractOp(part, run))
            _, starts = next(runs)
            b.insert(store)
            with b.detour():
                b.at_start(store.body)
                for index, start in zip(store.body.arguments, starts, strict=True):
                    uses, moved = index.uses, b.emit(arith.AddIOp(index, start))
                    for user, at in uses:
                        user.set_operand(at, moved)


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
