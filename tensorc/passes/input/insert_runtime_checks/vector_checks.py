"""Guards the vector ops that read and write tensors and memrefs."""

from __future__ import annotations

from tensorc.dialects import affine, arith, vector
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size, Value
from tensorc.ir.types import I1, INDEX
from tensorc.passes.input.insert_runtime_checks.access_checks import is_within
from tensorc.rewrite.observers import count
from tensorc.transforms.input.assertions import all_of, any_of, compare, require
from tensorc.transforms.input.walker import Walker


def check_transfer(walker: Walker, op: vector.TransferOp) -> None:
    facts, shape = walker.facts, op.vector_type.shape
    along = zip(op.permutation_map.positions, shape, op.in_bounds, strict=True)
    # For each axis that the vector runs along, the lanes that must fit: none where they may pass the end.
    lanes = {axis: length if is_in_bounds else 0 for axis, length, is_in_bounds in along if axis is not None}
    limits = op.mask.defined_by(vector.CreateMaskOp) if op.mask else None
    masked = dict(zip(sorted(lanes), limits.sizes, strict=False)) if limits else {}
    goals = []
    for axis, index in enumerate(op.indices):
        room = facts.size(op.base, axis) - facts.of(index)
        is_fitted = lanes.get(axis) == 0 or (axis in masked and facts.proves(room - facts.of(masked[axis])))
        goals += [facts.of(index)] if is_fitted else [facts.of(index), room - lanes.get(axis, 1)]
    if not facts.proves(*goals):
        require(walker, _transfer_fits(walker, op, lanes), f"'{op.name}' op reaches outside its {op.base.type}")
        count("run-time checks")


def _transfer_fits(builder: Builder, op: vector.TransferOp, lanes: dict[int, int]) -> Value:
    sizes, indices = sizes_of(builder, op.base), op.indices
    starts = [
        compare(builder, "sge", index, 0) if lanes.get(axis) == 0 else is_within(builder, index, size)
        for axis, (index, size) in enumerate(zip(indices, sizes, strict=True))
    ]
    room = {axis: affine.subtract(builder, sizes[axis], indices[axis]) for axis in sorted(lanes) if lanes[axis]}
    # The lanes past the end of an axis that isn't in bounds touch nothing, wherever the other axes put them.
    left = {axis: affine.subtract(builder, sizes[axis], indices[axis]) for axis in sorted(lanes) if not lanes[axis]}
    if op.mask is None:
        fits = all_of(builder, [*starts, *(compare(builder, "sge", room[axis], lanes[axis]) for axis in room)])
        return any_of(builder, [fits, *(compare(builder, "sge", indices[axis], sizes[axis]) for axis in left)])
    mask, shape = op.mask, op.mask.type.shape
    if left:
        reached = [left.get(axis, length) for axis, length in zip(sorted(lanes), shape, strict=True)]
        before_end = builder.emit(vector.CreateMaskOp(arith.index_values(builder, reached), shape))
        mask = builder.emit(arith.AndIOp(mask, before_end))
    fitting: list[Size] = [room.get(axis, length) for axis, length in zip(sorted(lanes), shape, strict=False)] or [1]
    inside = builder.insert(vector.CreateMaskOp(arith.index_values(builder, fitting), shape)).output
    inside = builder.emit(arith.AndIOp(inside, builder.emit(vector.BroadcastOp(all_of(builder, starts), shape))))
    return _holds_where(builder, mask, inside)


def check_gather(builder: Builder, op: vector.GatherOp) -> None:
    sizes, shape = sizes_of(builder, op.base), op.offsets.type.shape
    start: Size = 0
    for index, size in zip(op.indices, sizes, strict=True):
        start = affine.add(builder, affine.multiply(builder, start, size), index)
    first, total = (
        builder.emit(vector.BroadcastOp(arith.index_value(builder, size), shape))
        for size in (start, affine.multiply(builder, *sizes))
    )
    offsets = op.offsets if op.offsets.type.element is INDEX else builder.emit(arith.IndexCastOp(op.offsets, INDEX))
    inside = builder.emit(arith.CmpIOp("ult", builder.emit(arith.AddIOp(first, offsets)), total))
    require(builder, _holds_where(builder, op.mask, inside), f"'{op.name}' op reaches outside its {op.base.type}")
    count("run-time checks")


def _holds_where(builder: Builder, mask: Value, condition: Value) -> Value:
    is_off = builder.emit(arith.XOrIOp(mask, arith.constant(builder, True, mask.type)))
    lanes, true = any_of(builder, [condition, is_off]), arith.constant(builder, True, I1)
    return builder.emit(vector.MultiReductionOp("and", lanes, true, range(mask.type.rank)))
