"""Lowers a global with dynamic sizes to one that holds a buffer.

Along an axis on which a concatenation extends it, the buffer has room to spare, and a second global counts the filled
part. Growing the buffer and writing beyond that part change nothing that a load sees, until the count is stored.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tensorc.dialects import affine, arith, memref, scf, tensor
from tensorc.dialects.func import CallLike
from tensorc.dialects.globals import (
    HOLDS_BUFFER,
    NEVER_HALF_WRITTEN,
    GlobalAccess,
    GlobalLike,
    GlobalLoadLike,
    GlobalStoreLike,
)
from tensorc.dialects.iree import util
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import shape_key, size_of, sizes_of
from tensorc.ir.attributes import UNIT
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.symbols import unused_name
from tensorc.ir.types import INDEX, MemRefType
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import all_of, any_of, compare, require, require_equal


class Update(NamedTuple):
    """A store of what was made from a load, with no other store in between."""

    load: GlobalLoadLike
    appends: list[tensor.ConcatOp]
    """Each extends the one before. With none, the stored value has the loaded one's sizes."""
    writes: list[Value]
    """What then leads to the stored value: each is the one before with slices inserted."""


class _Contents(NamedTuple):
    buffer: Value
    whole: Value
    lengths: Mapping[int, Size]
    """Of the filled part, on the axes that grow."""


def find_updates(accesses: Sequence[GlobalAccess], calls: Sequence[CallLike]) -> dict[Op, Update]:
    """By their stores. `accesses` are those of one global, in order, and `calls` those of the module."""
    updates, loads = dict[Op, Update](), list[GlobalLoadLike]()
    for access in accesses:
        if isinstance(access, GlobalLoadLike):
            loads.append(access)
            continue
        assert isinstance(access, GlobalStoreLike)
        update = _update_by(access, loads)
        if update and not any(_is_between(call, update.load, access) for call in calls):
            updates[access] = update
        loads = []
    return updates


def _update_by(store: GlobalStoreLike, loads: Sequence[GlobalLoadLike]) -> Update | None:
    value, appends, writes = store.value, list[tensor.ConcatOp](), list[Value]()
    while value.type is store.variable.type and _insertions(value):
        writes.insert(0, value)
        value = _destination(value)
    while isinstance(op := value.defining_op, (tensor.CastOp, tensor.ConcatOp)):
        appends[:0] = [op] if isinstance(op, tensor.ConcatOp) else []
        value = op.operands[0]
    own = [load for load in loads if load.block is store.block]
    load = next((load for load in own if load.output is value), None)
    if not appends:
        alike = (Update(each, [], []) for each in own if shape_key(each.output) == shape_key(value))
        return Update(load, [], writes) if load else next(alike, None)
    # Such a load would see the sizes that an empty global has just taken on.
    if load is None or any(_is_between(other, appends[0], store) for other in loads):
        return None
    can_grow = all(op.axis in load.variable.type.dynamic_axes for op in appends)
    return Update(load, appends, writes) if can_grow else None


def _insertions(value: Value) -> list[tensor.InsertSliceOp]:
    """Those of dense slices that make a value, if nothing else does: one, or some in a loop."""
    op = value.defining_op
    if isinstance(op, tensor.InsertSliceOp):
        return [op] if op.slice.has_unit_strides else []
    if not isinstance(op, scf.ForOp):
        return []
    found, value, start = [], op.body.terminator.operands[value.index], op.iter_args[value.index]
    while value.has_one_use and (inner := _insertions(value)):
        found += inner
        value = _destination(value)
    return found if value is start and start.has_one_use else []


def _destination(value: Value) -> Value:
    op, position = _destination_use(value)
    return op.operands[position]


def _destination_use(value: Value) -> tuple[Op, int]:
    op = value.defining_op
    assert isinstance(op, (tensor.InsertSliceOp, scf.ForOp))
    return op, op.tied_operand(value)


def _is_between(op: Op, first: Op, last: Op) -> bool:
    top = first.block.ancestor_of(op)
    return top is not None and first.is_before(top) and top.is_before(last)


def fit_empty_start(op: tensor.ConcatOp) -> None:
    """Spells out that a global which is empty along the axis takes its other dynamic sizes from the last input."""
    b, start = Rewriter().before(op), op.inputs[0]
    if not op.fitted_axes:
        return
    branch = b.insert(scf.IfOp(compare(b, "eq", size_of(b, start, op.axis), 0), [start.type]))
    with b.inside(branch.then_block):
        sizes = [size_of(b, op.inputs[-1] if a in op.fitted_axes else start, a) for a in range(start.type.rank)]
        b.insert(scf.YieldOp([tensor.cast(b, b.emit(tensor.EmptyOp(sizes, start.type.element)), start.type)]))
    b.at_end(branch.else_block).insert(scf.YieldOp([start]))
    op.set_operand(0, branch.result)


def hold_in_buffer(
    variable: GlobalLike, accesses: Sequence[GlobalAccess], updates: Mapping[Op, Update], names: set[str]
) -> None:
    """The global starts with dynamic sizes of 0. The new globals' names are added to `names`."""
    fitted_axes = {op: op.fitted_axes for update in updates.values() for op in update.appends}
    axes = sorted({op.axis for op in fitted_axes})
    only_appends = bool(axes) and not any(update.writes for update in updates.values())
    holder, contents = _Holder(variable, axes, names, only_appends=only_appends), dict[Op, _Contents]()
    b = holder.b
    for access in accesses:
        b.before(access)
        if isinstance(access, GlobalLoadLike):
            buffer = holder.buffer()
            lengths = {axis: b.emit(memref.LoadOp(holder.length(axis), [])) for axis in axes}
            contents[access] = _Contents(buffer, b.emit(LoadFromBufferOp(buffer)), lengths)
            b.replace(access, tensor.cast(b, holder.filled(contents[access]), access.output.type))
            continue
        assert isinstance(access, GlobalStoreLike)
        update = updates.get(access)
        for op in update.appends if update else ():
            contents[op] = holder.append(op, fitted_axes[op])
        value = tensor.cast(b.before(access), access.value, variable.type)
        sizes = sizes_of(b, value)
        if update and not axes:
            b.insert(StoreToBufferOp(value, contents[update.load].buffer))
        elif update and update.writes:
            written = contents[[update.load, *update.appends][-1]]
            for each in update.writes:
                written = holder.write_to_whole(each, written)
            b.before(access).insert(StoreToBufferOp(written.whole, written.buffer))
        elif not (update and update.appends):
            b.insert(StoreToBufferOp(value, buffer := holder.allocate(sizes)))
            holder.replace_buffer(buffer)
        for axis in axes:
            b.insert(memref.StoreOp(arith.index_value(b, sizes[axis]), holder.length(axis), []))
        b.erase(access)


class _Holder:
    """Builds the accesses to the globals that stand for one."""

    def __init__(
        self, variable: GlobalLike, growing_axes: Sequence[int], names: set[str], *, only_appends: bool
    ) -> None:
        self.b = b = Rewriter().before(variable)
        self._name, self._type = variable.sym_name, MemRefType(variable.type.shape, variable.type.element)
        holder = b.insert(util.GlobalOp(sym_name=self._name, type=self._type, visibility="private", is_mutable=True))
        holder.attributes[HOLDS_BUFFER] = UNIT
        is_exempt = NEVER_HALF_WRITTEN in variable.attributes
        if only_appends or is_exempt:
            holder.attributes[NEVER_HALF_WRITTEN] = UNIT
        self._lengths: dict[int, memref.GlobalOp] = {}
        for axis in growing_axes:
            names.add(name := unused_name(f"{self._name}_length", names))
            length = memref.GlobalOp(sym_name=name, type=MemRefType((), INDEX), visibility="private")
            self._lengths[axis] = b.insert(length)
            if is_exempt:
                length.attributes[NEVER_HALF_WRITTEN] = UNIT

    def buffer(self) -> Value:
        return self.b.insert(util.GlobalLoadOp.create([], [self._type], symbol=self._name)).output

    def length(self, axis: int) -> Value:
        return self.b.emit(memref.GetGlobalOp(self._lengths[axis].sym_name, self._lengths[axis].type))

    def filled(self, contents: _Contents) -> Value:
        b, (_, whole, lengths) = self.b, contents
        if not lengths:
            return whole
        sizes = [lengths[axis] if axis in lengths else size_of(b, whole, axis) for axis in range(whole.type.rank)]
        return b.emit(tensor.ExtractSliceOp(whole, Slice.whole(sizes)))

    def write_to_whole(self, value: Value, contents: _Contents) -> _Contents:
        """Moves a value's insertions from the filled part to the whole, which a dispatch can update in place."""
        b, (op, position), uses = self.b, _destination_use(value), value.uses
        for insertion in _insertions(value):
            for axis, length in contents.lengths.items():
                end = affine.add(b.before(insertion), insertion.slice.offsets[axis], insertion.slice.sizes[axis])
                require(b, compare(b, "ule", end, length), f"the slice of '{insertion.name}' is outside axis {axis}")
        b.set_operand(op, position, contents.whole)
        b.after(op)
        filled = self.filled(contents := contents._replace(whole=value))
        for user, position in uses:
            b.set_operand(user, position, filled)
        return contents

    def allocate(self, sizes: Sequence[Size]) -> Value:
        dynamic = arith.index_values(self.b, [sizes[axis] for axis in self._type.dynamic_axes])
        return self.b.emit(memref.AllocOp.create([dynamic, []], [self._type]))

    def replace_buffer(self, buffer: Value) -> None:
        self.b.insert(util.GlobalStoreOp.create([buffer], [], symbol=self._name))

    def append(self, op: tensor.ConcatOp, fitted_axes: Sequence[int]) -> _Contents:
        """Replaces a concatenation whose first input is the filled part."""
        b, axis = self.b.before(op), op.axis
        old, *shapes = (sizes_of(b, value) for value in op.inputs)
        kept = [shapes[-1][a] if a in fitted_axes else size for a, size in enumerate(old)]
        for other in (a for a in range(len(old)) if a != axis):
            message = f"the inputs of '{op.name}' differ in size on axis {other}"
            if other in fitted_axes:
                fits = compare(b, "eq", old[axis], 0), compare(b, "eq", old[other], kept[other])
                require(b, any_of(b, fits), message)
            for shape in shapes:
                require_equal(b, shape[other], kept[other], message)
        sizes = _with(kept, axis, affine.add(b, kept[axis], *(shape[axis] for shape in shapes)))
        self._make_room(kept, sizes)
        buffer, offset = self.buffer(), kept[axis]
        for value, shape in zip(op.inputs[1:], shapes, strict=True):
            box = Slice.of(_with([0] * len(sizes), axis, offset), _with(sizes, axis, shape[axis]))
            rows = tensor.cast(b, value, value.type.with_shape(box.shape))
            b.insert(StoreToBufferOp(rows, b.emit(memref.SubViewOp(buffer, box))))
            offset = affine.add(b, offset, shape[axis])
        contents = _Contents(buffer, b.emit(LoadFromBufferOp(buffer)), {a: sizes[a] for a in self._lengths})
        b.replace(op, tensor.cast(b, self.filled(contents), op.output.type))
        return contents

    def _make_room(self, kept: Sequence[Size], sizes: Sequence[Size]) -> None:
        """Sees to a buffer that has the part with the sizes `kept`, and room for `sizes`."""
        b, old = self.b, self.buffer()
        room = sizes_of(b, old)
        lacks = [compare(b, "ugt" if a in self._lengths else "ne", sizes[a], room[a]) for a in self._type.dynamic_axes]
        with b.inside(b.insert(scf.IfOp(any_of(b, lacks), has_else=False)).then_block):
            # Room for as much again as is copied, so that all copies together are in proportion to the last size.
            wanted = [affine.add(b, size, kept[a]) if a in self._lengths else size for a, size in enumerate(sizes)]
            new = self.allocate(wanted)
            has_elements = all_of(b, [compare(b, "ne", kept[axis], 0) for axis in self._lengths])
            with b.inside(b.insert(scf.IfOp(has_elements, has_else=False)).then_block):
                b.insert(memref.CopyOp(*(b.emit(memref.SubViewOp(each, Slice.whole(kept))) for each in (old, new))))
                b.insert(scf.YieldOp())
            self.replace_buffer(new)
            b.insert(scf.YieldOp())


def _with(sizes: Sequence[Size], axis: int, size: Size) -> list[Size]:
    return [*sizes[:axis], size, *sizes[axis + 1 :]]
