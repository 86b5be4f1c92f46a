"""What the address of a buffer's first element is known to be a multiple of."""

from __future__ import annotations

import math

from tensorc.analysis.integers.queries import known_factor
from tensorc.dialects import arith, memref, scf
from tensorc.dialects.func import FunctionLike
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC

ALIGN = "llvm.align"
"""The attribute of an argument that its callers keep aligned to so many bytes."""

_ALLOCATED = 64


def promised_alignment(function: FunctionLike, position: int) -> int:
    promise = function.argument_attributes(position).get(ALIGN)
    return promise if type(promise) is int and promise > 0 else 1


def alignment_of(buffer: Value) -> int:
    """In bytes: a power of two, and at most that of an allocation."""
    alignment, pending, seen = _ALLOCATED, [buffer], {buffer}
    while pending:
        factor, sources = _step(pending.pop())
        alignment = math.gcd(alignment, factor)
        pending += (source for source in sources if source not in seen)
        seen.update(sources)
    return alignment


def _step(buffer: Value) -> tuple[int, list[Value]]:
    """The buffers that this one may start in, and a divisor of how far into them. With none, of its address."""
    op = buffer.defining_op or buffer.block.parent_op
    match op:
        case memref.AllocLike() | memref.GetGlobalOp():
            return 0, []
        case FunctionLike():
            return promised_alignment(op, buffer.index), []
        case memref.ViewOp():
            return known_factor(op.byte_offset), [op.source]
        case memref.SubViewOp():
            strides = (1 if stride == DYNAMIC else stride for stride in memref.memref_type(op.source).strides)
            factors = (known_factor(offset) * stride for offset, stride in zip(op.offsets, strides, strict=True))
            return math.gcd(*factors) * buffer.type.element_bytes, [op.source]
        case memref.RestridingOp() | memref.MemorySpaceCastOp():
            return 0, [op.operands[0]]
        case arith.SelectOp():
            return 0, [op.true_value, op.false_value]
        case scf.IfOp() | scf.IndexSwitchOp():
            return 0, [region.block.terminator.operands[buffer.index] for region in op.regions]
        case scf.ForOp() if carried := op.carried(buffer):
            return 0, [carried.init, carried.yielded]
        case scf.WhileOp() if buffer in op.before.arguments:
            return 0, [op.inits[buffer.index], op.after.terminator.operands[buffer.index]]
        case scf.WhileOp():
            return 0, [op.before.terminator.operands[1 + buffer.index]]
    return 1, []
