"""Has a loop carry a part of a tensor or memref that every trip reads and writes back at the same place."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from tensorc.analysis.integers.queries import bounds_of
from tensorc.dialects import cf, scf, tensor, ub, vector
from tensorc.dialects.affine import IndexAlgebra
from tensorc.dialects.arith import as_size
from tensorc.dialects.shaped import SliceLike
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import INDEX, MemRefType
from tensorc.transforms.loops.peeling import only_if_before, static_trips

Read = tensor.ExtractSliceOp | vector.TransferReadOp
Write = tensor.InsertSliceOp | vector.TransferWriteOp
_WRITTEN, _BASE = 0, 1
"""The positions of a write's operands. A read has its base first."""


def _place(op: Read | Write) -> Hashable:
    """Equal for a read and a write of the same elements as the same type."""
    if isinstance(op, SliceLike):
        return tuple(tuple(map(as_size, sizes)) for sizes in op.slice), op.part_type
    return tuple(map(as_size, op.indices)), op.permutation_map, op.vector_type, op.mask


def _box(op: Read | Write) -> list[tuple[Size, Size]] | None:
    if isinstance(op, SliceLike):
        return list(zip(op.offsets, op.sizes, strict=True)) if op.slice.has_unit_strides else None
    lanes = dict(zip(op.permutation_map.positions, op.vector_type.shape, strict=True))
    return [(index, lanes.get(axis, 1)) for axis, index in enumerate(op.indices)]


def _are_disjoint(first: Read | Write, second: Read | Write) -> bool:
    boxes, algebra = (_box(first), _box(second)), IndexAlgebra()

    def ends_before(one: tuple[Size, Size], other: tuple[Size, Size]) -> bool:
        gap = algebra.of(other[0]) - algebra.of(one[0]) - algebra.of(one[1])
        return gap.is_constant and gap.constant >= 0

    return any(ends_before(a, b) or ends_before(b, a) for a, b in zip(boxes[0] or (), boxes[1] or (), strict=False))


def _is_invariant(loop: scf.ForOp, op: Read | Write) -> bool:
    return not any(value.is_defined_inside(loop) for value in op.operands[1 + isinstance(op, Write) :])


def _carries_all_lanes(read: Read) -> bool:
    """A lane that is off is read as the padding on each trip, and not as what the last one left there."""
    if not isinstance(read, vector.TransferReadOp):
        return True
    return (read.is_in_bounds and read.mask is None) or read.padding.defined_by(ub.PoisonOp) is not None


def _find_pair(loop: scf.ForOp, accesses: Sequence[Read | Write]) -> tuple[Read, Write] | None:
    """`accesses` are all those of one tensor or memref in the loop, in order."""
    for position, read in enumerate(accesses):
        overlapping = [op for op in accesses if op is not read and not _are_disjoint(read, op)]
        if not isinstance(read, Read) or len(overlapping) != 1 or not isinstance(write := overlapping[0], Write):
            continue
        is_paired = write in accesses[position:] and _place(read) == _place(write) and _carries_all_lanes(read)
        if is_paired and all(op.parent is loop.body and _is_invariant(loop, op) for op in (read, write)):
            return read, write
    return None


def _carry(loop: scf.ForOp, read: Read, write: Write) -> None:
    """Moves the read before the loop and the write after it. Their bases are the caller's to set."""
    read.move_before(loop)
    read.result.replace_uses_with(loop.body.add_argument(read.result.type))
    loop.inits = [*loop.inits, read.result]
    loop.define_results([read.result.type])
    end = loop.body.terminator
    assert isinstance(end, scf.YieldOp)
    end.values = [*end.values, write.operands[_WRITTEN]]
    write.move_after(loop)
    write.set_operand(_WRITTEN, loop.results[-1])


def _accesses_of_carried(loop: scf.ForOp, index: int) -> list[Read | Write]:
    """The reads and writes on the way from a carried tensor to its next value; none if anything else uses it."""
    value, accesses = loop.iter_args[index], list[Read | Write]()
    while True:
        uses = [(user, at) for user, at in value.uses if not isinstance(user, DimLike)]
        accesses += [user for user, _ in uses if isinstance(user, Read)]
        others = [(user, at) for user, at in uses if not isinstance(user, Read)]
        if others == [(loop.body.terminator, index)]:
            return accesses
        if len(others) != 1 or not isinstance(write := others[0][0], Write) or others[0][1] != _BASE:
            return []
        accesses.append(write)
        value = write.result


def _is_in_range(read: Read) -> bool:
    box, type = _box(read), read.operands[0].type
    if box is None or not type.is_static:
        return False
    spans = ((bounds_of(start), bounds_of(length), size) for (start, length), size in zip(box, type.shape, strict=True))
    return all(min(start[0], length[0]) >= 0 and start[1] + length[1] <= size for start, length, size in spans)


def _follows_assertion(loop: scf.ForOp, read: Read) -> bool:
    return any(isinstance(inner, cf.AssertOp) for op in loop.body if op.is_before(read) for inner in op.walk())


def _may_be_guarded(loop: scf.ForOp, read: Read) -> bool:
    """An assertion before the read may be what keeps it in range."""
    return not _is_in_range(read) and _follows_assertion(loop, read)


def has_trips(loop: scf.ForOp) -> bool:
    return loop.lower.type is INDEX and bounds_of(loop.lower)[1] < bounds_of(loop.upper)[0]


def hoist_subsets(loop: scf.ForOp, *, is_entered: bool = False) -> None:
    """For the tensors that the loop carries.

    A part that may be out of range is read only if the loop has a trip, which `is_entered` says is known.
    """
    has_hoisted = False
    for index in range(len(loop.inits)):
        while pair := _find_pair(loop, _accesses_of_carried(loop, index)):
            read, write = pair
            if not _is_in_range(read):
                if _follows_assertion(loop, read):
                    break
                if not (is_entered or has_trips(loop)):
                    only_if_before(loop, loop.upper)
                is_entered = True
            write.result.replace_uses_with(write.operands[_BASE])
            read.set_operand(0, loop.inits[index])
            _carry(loop, read, write)
            # A tensor that the loop now only passes on is bypassed, so that an outer loop can hoist the pair too.
            is_unchanged = loop.body.terminator.operands[index] is loop.iter_args[index]
            loop.results[index].replace_uses_with(write.result)
            write.set_operand(_BASE, loop.inits[index] if is_unchanged else loop.results[index])
            has_hoisted = True
        if has_hoisted and loop.iter_args[index].uses == [(loop.body.terminator, index)]:
            _stop_carrying(loop, index)
            break
    if has_hoisted:
        hoist_subsets(loop, is_entered=is_entered)


def _stop_carrying(loop: scf.ForOp, index: int) -> None:
    loop.results[index].replace_uses_with(loop.inits[index])
    end = loop.body.terminator
    assert isinstance(end, scf.YieldOp)
    end.values = [value for at, value in enumerate(end.values) if at != index]
    loop.inits = [value for at, value in enumerate(loop.inits) if at != index]
    loop.body.erase_argument(loop.iter_args[index])
    del loop.results[index]
    for position, result in enumerate(loop.results):
        result.index = position


def _buffer_behind(value: Value) -> Value:
    while (op := value.defining_op) and op.effect is Effect.NONE and op.operands:
        if not isinstance(op.operands[0].type, MemRefType):
            break
        value = op.operands[0]
    return value


def hoist_transfers(loop: scf.ForOp, *, needs_a_trip: bool = False) -> None:
    """For memrefs. As in MLIR, memrefs that are not views of one another are taken to be apart."""
    if needs_a_trip and not static_trips(loop):
        return
    users: dict[Value, list[tuple[Op, Value]]] = {}
    for op in loop.walk():
        for value in op.operands if op.effect is not Effect.NONE else ():
            if isinstance(value.type, MemRefType):
                users.setdefault(_buffer_behind(value), []).append((op, value))
    is_entered = has_trips(loop)
    for uses in users.values():
        accesses = [op for op, _ in uses if isinstance(op, (vector.TransferReadOp, vector.TransferWriteOp))]
        base = uses[0][1]
        if len(accesses) < len(uses) or any(value is not base for _, value in uses) or base.is_defined_inside(loop):
            continue
        while pair := _find_pair(loop, accesses):
            if _may_be_guarded(loop, pair[0]):
                break
            if not is_entered:
                # With no trips the memory is not touched: it may be out of range, read-only or another thread's.
                only_if_before(loop, loop.upper)
                is_entered = True
            _carry(loop, *pair)
            accesses = [op for op in accesses if op not in pair]
        reads = [op for op in accesses if isinstance(op, vector.TransferReadOp)]
        if len(reads) == len(accesses) and static_trips(loop):
            for read in reads:
                if read.parent is loop.body and _is_invariant(loop, read) and not _may_be_guarded(loop, read):
                    read.move_before(loop)
