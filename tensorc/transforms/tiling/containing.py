"""Moves producers into loops that exist already, so that each trip computes just the slice that it reads.

It follows MLIR's rules, for scripts and IREE's passes. The pipeline fuses as it builds its loops, in `producers.py`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from tensorc.analysis.structured import only_asserts
from tensorc.dialects import scf, tensor
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import DimLike, size_key
from tensorc.ir.operation import Op, Size, Value
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.tiling.consumers import add_output, write_output
from tensorc.transforms.tiling.explicit import Tiled, tile, tile_to_forall
from tensorc.transforms.tiling.loops import Update
from tensorc.transforms.tiling.parts import build_part, loop_extents, tile_for_result, why_not_tileable
from tensorc.transforms.tiling.trips import Loop, covers, keeps_trips_apart


class _Origin(NamedTuple):
    """Where a sliced tensor comes from."""

    value: Value
    loops: list[Loop]
    """Those that carry it to the slice, outermost first."""
    operand: int
    """Its position among the outermost loop's operands."""


def _origin(value: Value, container: Op) -> _Origin:
    loops: list[Loop] = []
    operand = -1
    while value.defining_op is None and isinstance(loop := value.block.parent_op, Loop) and container.contains(loop):
        operand = len(loop.operands) - (len(loop.body.arguments) - value.index)
        loops, value = [loop, *loops], loop.operands[operand]
    return _Origin(value, loops, operand)


def _is_visited_once(op: tensor.ExtractSliceOp, loops: Sequence[Loop]) -> bool:
    """Whether the loops only update this slice of what they carry, and no trip reads what another one wrote."""
    carried, update = op.source, _only_other_user(op.source, op)
    if not (isinstance(update, tensor.InsertSliceLike) and update.dest is carried and update.slice == op.slice):
        return False
    updated = next(iter(update.results), carried)
    for loop in reversed(loops):
        if isinstance(loop, scf.ForOp):
            is_handed_on = updated.uses == [(loop.body.terminator, carried.index - 1)]
            is_safe = is_handed_on and keeps_trips_apart(op.slice, loop, loops[0])
        else:
            # Its trips would race for an element that they share.
            is_safe = update.parent_op is loop.body.terminator
        if not is_safe or _only_other_user(carried, op) is not update:
            return False
        back = carried.index - len(loop.body.arguments)
        carried, update, updated = loop.operands[back], loop, loop.results[back]
    return True


def _only_other_user(value: Value, reader: Op) -> Op | None:
    users = [user for user, _ in value.uses if user is not reader and not isinstance(user, DimLike)]
    return users[0] if len(users) == 1 else None


def _fuse_at(op: tensor.ExtractSliceOp, origin: _Origin) -> Op | Declined:
    """Replaces the slice by a part of its producer."""
    producer, result = origin.value.defining_op, origin.value.index
    assert producer is not None
    if declined := why_not_tileable(producer):
        return declined
    part = tile_for_result(producer, result, op.slice)
    if isinstance(part, Declined):
        return part
    if origin.loops and not _is_visited_once(op, origin.loops):
        return Declined("the loops come back to a tile of that init, so the producer would overwrite their work")
    rewriter = Rewriter().before(op)
    inits = [producer.operands[at] for each in producer.results if (at := producer.tied_operand(each)) is not None]
    # Where no tile is written, the producer's result shows through, so then the loops must still start from it.
    if origin.loops and inits and covers(op.slice, origin.loops, origin.value):
        origin.loops[0].set_operand(origin.operand, inits[result])
        inits[result] = op.source
    fused, updates = build_part(rewriter, producer, part, loop_extents(rewriter, producer), inits)
    value = tensor.cast(rewriter, updates[result].value, op.output.type.with_shape(op.slice.shape))
    if op.drops_axes:
        value = rewriter.emit(tensor.ExtractSliceOp(value, Slice.whole(op.sizes), op.output.type.shape))
    rewriter.replace(op, value)
    return fused


def _slices_of(producer: Op, container: Op) -> list[tuple[tensor.ExtractSliceOp, _Origin]]:
    found = ((op, _origin(op.source, container)) for op in container.find(tensor.ExtractSliceOp))
    return [(op, origin) for op, origin in found if origin.value.defining_op is producer]


def fuse_into(producer: Op, container: Op) -> list[Op] | Declined:
    """Computes `producer` inside `container` wherever it is used there, and gives the new ops.

    A slice of it becomes a tile of it, and any other use gets a whole copy. It is erased if nothing else uses it.
    """
    if producer.contains(container) or container.contains(producer):
        return Declined("the producer is not outside the containing op")
    if not any(container.contains(user) for result in producer.results for user in result.users):
        return Declined("could not find next producer to fuse into container")
    if not only_asserts(producer):
        return Declined("the producer uses memory, so it can't be moved or repeated")
    outcomes = [_fuse_at(*each) for each in _slices_of(producer, container)]
    fused = [outcome for outcome in outcomes if isinstance(outcome, Op)]
    for result in producer.results:
        for user, position in result.uses:
            if container.contains(user) and user is not container:
                fused.append(Rewriter().before(_outside_terminator(user)).insert(producer.clone()))
                user.set_operand(position, fused[-1].results[result.index])
    if not fused:
        reason = next((each.reason for each in outcomes if isinstance(each, Declined)), "no slice of it is taken there")
        return Declined(f"could not fuse into the containing op: {reason}")
    if not producer.is_used:
        producer.erase()
    return fused


def _outside_terminator(op: Op) -> Op:
    return op.parent_op if isinstance(op.parent_op, scf.InParallelOp) else op


def tile_and_fuse(
    op: Op, sizes: Sequence[Size], *, interchange: Sequence[int] = (), forall: bool = False
) -> Tiled | Declined:
    """Tiles `op`, and computes in the loops every producer of a slice that can be tiled, and so on upwards."""
    if forall:
        tiled = tile_to_forall(op, sizes, interchange=interchange, normalized=False)
    else:
        tiled = tile(op, sizes, interchange=interchange)
    if isinstance(tiled, Declined) or not tiled.loops:
        return tiled
    fuse_producers([tiled.op], tiled.loops[0])
    return tiled


def fuse_producers(
    parts: Sequence[Op], loop: Op, barrier: Op | None = None, *, fuses_inits: bool = True, yields: bool = False
) -> None:
    """Computes in `loop` the producers of the slices that `parts` read, and so on upwards, as far as `barrier`.

    With `yields`, an `scf.forall` also gives those results that are needed after it, so that they are computed once.
    """
    pending, producers = deque(parts), list[Op]()
    made: dict[tuple[Value, Hashable], Value] = {}
    places: dict[Value, Update] = {}
    while pending:
        for value in list(pending.popleft().operands):
            slice = value.defined_by(tensor.ExtractSliceOp)
            if slice is None or slice.parent is None or not loop.contains(slice):
                continue
            origin = _origin(slice.source, loop)
            producer = origin.value.defining_op
            if producer is None or producer is barrier or loop.contains(producer) or (origin.loops and not fuses_inits):
                continue
            place, users = slice.slice, slice.output.uses
            key = origin.value, (slice.output.type, place.offsets, tuple(map(size_key, place.sizes)), place.strides)
            if yields and not origin.loops and (known := made.get(key)) and known.dominates(slice):
                Rewriter().replace(slice, known)
            elif only_asserts(producer) and isinstance(fused := _fuse_at(slice, origin), Op):
                pending.append(fused)
                producers.append(producer)
                if not origin.loops:
                    made[key] = users[0][0].operands[users[0][1]]
                    places.setdefault(origin.value, Update(made[key], place))
    _erase_unused(producers)
    if yields and isinstance(loop, scf.ForallOp):
        for whole, update in places.items():
            _yield(loop, whole, update)
        _erase_unused(producers)


def _erase_unused(producers: Sequence[Op]) -> None:
    while unused := [op for op in dict.fromkeys(producers) if op.parent is not None and not op.is_used]:
        for op in unused:
            op.erase()


def _yield(loop: scf.ForallOp, whole: Value, update: Update) -> None:
    """Has the users of `whole` after the loop read what its trips made, if they make each element once."""
    assert update.slice is not None
    later = [use for use in whole.uses if (at := loop.block.ancestor_of(use[0])) and loop.is_before(at)]
    if later and keeps_trips_apart(update.slice, loop, loop) and covers(update.slice, [loop], whole):
        rewriter = Rewriter().before(loop)
        write_output(rewriter, loop, update, add_output(loop, tensor.empty_like(rewriter, whole)))
        for user, index in later:
            user.set_operand(index, loop.results[-1])
