"""Which buffers an op reads and writes, and which of those may be one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tensorc.dialects import arith, memref
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import DimLike
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import MemRefType
from tensorc.transforms.bufferization.buffers import allocation_of

_ONLY_NAME_BUFFERS = (memref.ViewLike, DimLike, memref.DeallocOp, memref.PrefetchOp, arith.SelectOp)


class Access(NamedTuple):
    op: Op
    buffer: Value
    is_write: bool

    @property
    def root(self) -> Value:
        return allocation_of(self.buffer)


def accesses_of(op: Op) -> Iterator[Access]:
    """Those of the op and all that it holds, but not to the buffers that it allocates for itself."""
    for inner in op.walk():
        for access in _own_accesses(inner):
            if not (access.root.defined_by(memref.AllocLike) and access.root.is_defined_inside(op)):
                yield access


def _own_accesses(op: Op) -> Iterator[Access]:
    is_structured = isinstance(op, StructuredOp)
    if op.is_terminator or isinstance(op, _ONLY_NAME_BUFFERS) or (op.regions and not is_structured):
        return
    for position, value in enumerate(op.operands):
        if isinstance(value.type, MemRefType):
            if isinstance(op, StructuredOp):
                yield Access(op, value, position >= op.num_inputs)
            elif isinstance(op, memref.CopyOp):
                yield Access(op, value, position == 1)
            elif (effect := op.effects()) is not Effect.NONE:
                yield Access(op, value, effect is Effect.WRITE)


def may_alias(first: Value, second: Value) -> bool:
    """Whether a write to one of two roots may show in the other."""
    if first is second:
        return True
    makers = [root.defining_op or root.block.parent_op for root in (first, second)]
    if not all(isinstance(op, (memref.AllocLike, memref.GetGlobalOp, SubspanOp, FunctionLike)) for op in makers):
        return True
    if len(symbols := [op.symbol for op in makers if isinstance(op, memref.GetGlobalOp)]) == 2:
        return symbols[0] == symbols[1]
    return not any(map(_is_its_own, (first, second)))


def _is_its_own(root: Value) -> bool:
    """Nothing else names an allocation, and nothing changes what was a tensor."""
    if root.defining_op is None and isinstance(function := root.block.parent_op, FunctionLike):
        return function.argument_attributes(root.index).get("bufferization.writable") is False
    return isinstance(root.defining_op, memref.AllocLike)


Touched = set[tuple[Value, bool]]
"""Roots, each with whether it is written."""


def touched_by(ops: Iterable[Op]) -> Touched:
    return {(access.root, access.is_write) for op in ops for access in accesses_of(op)}


def conflict(earlier: Touched, later: Touched) -> bool:
    return any((wrote or writes) and may_alias(old, new) for old, wrote in earlier for new, writes in later)
