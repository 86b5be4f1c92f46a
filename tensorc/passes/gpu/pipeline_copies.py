from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects import affine, arith, memref, scf, vector
from tensorc.dialects.func import FuncOp
from tensorc.dialects.gpu.attributes import address_space
from tensorc.dialects.gpu.barriers import BarrierOp
from tensorc.dialects.nvgpu.copies import TOKEN, AsyncCopyOp, AsyncWaitOp, CreateGroupOp
from tensorc.dialects.shaped import Slice
from tensorc.ir.attributes import spell
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import INDEX, MemRefType
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.building import for_range
from tensorc.transforms.gpu.accesses import accesses_of, may_alias
from tensorc.transforms.gpu.indices import Indices
from tensorc.transforms.gpu.tile_copies import PIPELINE_STAGES

_OUTCOME = "pipelined"


@dataclass(frozen=True)
class PipelineCopies(Pass, name="pipeline-copies", anchor=FuncOp):
    """Starts a loop's copies to shared memory `tensorc.stages - 1` trips early, into that many more buffers.

    A trip must be copies that fill their buffers anew, a barrier, work on them, and a barrier. One barrier is left.
    What is copied through registers is loaded before the work, and stored after it.
    """

    def run(self, function: FuncOp) -> None:
        for loop in function.find(scf.ForOp):
            stages = loop.attributes.pop(PIPELINE_STAGES, 1)
            if type(stages) is not int or stages < 1:
                raise loop.error(f"has {PIPELINE_STAGES} = {spell(stages)}, but needs a positive integer")
            if stages == 1:
                continue
            if isinstance(trip := _parts_of(loop), str):
                report_decline(loop, self.name, trip, outcome=_OUTCOME)
            else:
                report_rewrite(loop, _OUTCOME, f"in {stages} stages")
                _Pipeliner(loop, trip, stages).run()


class _Trip(NamedTuple):
    copies: list[Op]
    work: list[Op]
    buffers: list[Value]


def _parts_of(loop: scf.ForOp) -> _Trip | str:
    ops = loop.body.without_terminator()
    barriers = [at for at, op in enumerate(ops) if isinstance(op, BarrierOp) and op.scope == "workgroup"]
    is_counted = loop.induction.type is INDEX and (arith.constant_int(loop.lower), arith.constant_int(loop.step)) == (
        0,
        1,
    )
    if len(barriers) != 2 or barriers[1] != len(ops) - 1 or not is_counted:
        return "it doesn't count up from 0 by 1, with two parts that each end in a barrier"
    first, work = ops[: barriers[0]], ops[barriers[0] + 1 : -1]
    copies = [op for op in first if not isinstance(op, (CreateGroupOp, AsyncWaitOp))]
    later = {value for op in (*work, loop.body.terminator) for value in op.used_values()}
    is_linked = any(value in loop.iter_args for op in copies for value in op.used_values())
    if is_linked or any(result in later and not op.is_constant for op in first for result in op.results):
        return "the copies and the work share values"
    written, read = dict[Value, None](), set[Value]()
    for access in (access for op in copies for access in accesses_of(op)):
        is_source = isinstance(access.op, AsyncCopyOp) and access.buffer is access.op.source
        if access.is_write and not is_source:
            written[access.buffer] = None
        else:
            read.add(access.root)
    changed = [access.root for op in work for access in accesses_of(op) if access.is_write]
    if any(may_alias(root, other) for root in read for other in (*changed, *written)):
        return "the loop changes what the copies read"
    if not all(_is_private(buffer, loop) and buffer not in changed for buffer in written):
        return "a destination is no shared buffer that only the copies write and only the work reads"
    return _Trip([op for op in copies if not op.is_constant], work, list(written))


def _is_private(buffer: Value, loop: Op) -> bool:
    type = memref.memref_type(buffer)
    is_tile = address_space(type) == "workgroup" and type.is_static and type.layout is None
    users = (user for user in buffer.users if not isinstance(user, memref.DeallocOp))
    is_accessed = all(loop.contains(user) and not isinstance(user, memref.ViewLike) for user in users)
    return is_tile and is_accessed and bool(buffer.defined_by(memref.AllocLike)) and not buffer.is_defined_inside(loop)


class _Pipeliner:
    def __init__(self, loop: scf.ForOp, trip: _Trip, stages: int) -> None:
        self.loop, self.trip, self.stages, self.builder = loop, trip, stages, Rewriter()
        self.math = Indices(self.builder)
        self.rings = {buffer: self._ring(buffer) for buffer in trip.buffers}

    def _ring(self, buffer: Value) -> Value:
        type = memref.memref_type(buffer)
        ring = MemRefType([self.stages, *type.shape], type.element, space=type.space)
        return self.builder.after_definition(buffer).emit(memref.AllocaOp.create([[], []], [ring]))

    def run(self) -> None:
        b, loop, ahead = self.builder, self.loop, self.stages - 1
        for constant in [op for op in loop.body if op.is_constant]:
            constant.move_before(loop)
        has_trips = b.before(loop).emit(arith.CmpIOp("sgt", loop.upper, loop.lower))
        self.last = affine.subtract(b, loop.upper, 1)

        def start(trip: Value, tokens: list[Value]) -> list[Value]:
            return [self._copy(trip)[0]]

        def step(trip: Value, carried: list[Value]) -> list[Value]:
            b.insert(AsyncWaitOp([carried[0]], pending=ahead - 1))
            b.insert(BarrierOp([None]))
            token, stores = self._copy(self.math.add(trip, ahead))
            mapping = self._slots(trip) | dict(zip(loop.body.arguments, [trip, *carried[1:]], strict=True))
            for op in self.trip.work:
                if not op.is_constant:
                    b.insert(op.clone(mapping))
            for store in stores:
                b.insert(store.detach())
            return [token, *(mapping.get(value, value) for value in loop.body.terminator.operands)]

        early = b.emit(arith.SelectOp(has_trips, *self.math.values(ahead, 0)))
        tokens = for_range(b, 0, early, [b.emit(CreateGroupOp([[]], [TOKEN]))], start)
        token, *results = for_range(b, 0, loop.upper, [*tokens, *loop.inits], step)
        b.insert(AsyncWaitOp([token]))
        b.insert(BarrierOp([None]))
        b.replace(loop, results)
        for buffer in self.rings:
            assert buffer.defining_op is not None
            for op in (*buffer.users, buffer.defining_op):
                b.erase(op)

    def _slots(self, trip: Size) -> dict[Value, Value]:
        slot = self.math.divide(trip, self.stages)[1]
        return {
            old: self.builder.emit(
                memref.SubViewOp(ring, Slice.of([slot, *[0] * old.type.rank], [1, *old.type.shape]), old.type.shape)
            )
            for old, ring in self.rings.items()
        }

    def _copy(self, trip: Size) -> tuple[Value, Sequence[Op]]:
        """Gives the group's token, and the stores from registers. Past the end, it repeats the last trip."""
        b, values = self.builder, self.math.values(trip, self.last)
        mapping = self._slots(trip) | {self.loop.induction: b.emit(arith.MinSIOp(*values))}
        is_needed = b.emit(arith.CmpIOp("sle", *values))
        ops = [b.insert(op.clone(mapping)) for op in self.trip.copies]
        copies = [inner for op in ops for inner in op.walk() if isinstance(inner, AsyncCopyOp)]
        tokens = [self._skipped_unless(is_needed, copy) for copy in copies]
        token = b.emit(CreateGroupOp([[token for token in tokens if token.block is b.block]], [TOKEN]))
        stores = [op for op in ops if isinstance(op, vector.TransferWriteOp)]
        return token, stores

    def _skipped_unless(self, condition: Value, op: AsyncCopyOp) -> Value:
        with self.builder.detour() as b:
            b.before(op)
            present = b.emit(arith.SelectOp(condition, *self.math.values(op.source_count or op.count, 0)))
            operands = [op.dest, op.dest_indices, op.source, op.source_indices, present]
            token = b.emit(AsyncCopyOp(operands, [TOKEN], count=op.count, bypasses_l1=op.bypasses_l1))
            b.replace(op, token)
        return token
