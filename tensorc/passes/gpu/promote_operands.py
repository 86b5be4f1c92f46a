from __future__ import annotations

import itertools
import math
from dataclasses import dataclass

from tensorc.analysis.integers.queries import upper_bound
from tensorc.dialects import memref, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.gpu.attributes import SHARED_SPACE
from tensorc.dialects.iree.dispatch_tensor import LoadFromBufferOp, StoreToBufferOp
from tensorc.dialects.iree.gpu_config import PROMOTED, PROMOTED_PADDING, THREAD
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry, set_tile_sizes
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.generic import build_copy
from tensorc.dialects.shaped import Slice
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.attributes import spell
from tensorc.ir.builder import Builder
from tensorc.ir.types import MemRefType, TensorType
from tensorc.rewrite.observers import count, report_decline
from tensorc.rewrite.passes import Pass
from tensorc.target.record import gpu_of
from tensorc.transforms.gpu.workers import owner_of


@dataclass(frozen=True)
class PromoteOperands(Pass, name="promote-operands", anchor=FunctionLike):
    """Has a block's threads copy the tiles of the inputs that an op lists in `promote_operands`, before it reads them.

    Each copy is in shared memory. `promoted_padding` gives the elements that its rows are made longer by.
    """

    def run(self, function: FunctionLike) -> None:
        for op in function.find(StructuredOp):
            paddings = itertools.chain(_numbers(op, PROMOTED_PADDING), itertools.repeat(0))
            for position, padding in zip(_numbers(op, PROMOTED), paddings, strict=False):
                if reason := _promote(op, position, padding):
                    report_decline(op, self.name, reason, outcome="given a copy of an input")
            for key in (PROMOTED, PROMOTED_PADDING):
                set_gpu_entry(op, key, None)


def _numbers(op: StructuredOp, key: str) -> tuple[int, ...]:
    given = gpu_config(op).entries.get(key, ())
    if type(given) is not tuple or not all(type(number) is int and number >= 0 for number in given):
        raise op.error(f"has {key} = {spell(given)}, but needs a list of integers, none of them negative")
    return given


def _promote(op: StructuredOp, position: int, padding: int) -> str | None:
    """Gives the reason if it can't."""
    if position >= op.num_inputs or not isinstance(type := op.operands[position].type, TensorType) or not type.rank:
        return f"its operand {position} is no input with rows"
    if owner_of(op) is None:
        return "it is in no loop over blocks"
    builder, source = Builder().before(op), op.operands[position]
    sizes = sizes_of(builder, source)
    bounds = [bound for size in sizes if (bound := upper_bound(size)) is not None and bound > 0]
    if len(bounds) < len(sizes):
        return f"the tile of its input {position} is empty, or has no bound"
    # A tensor would lose its padding to the first rewrite that sees a slice of nothing.
    padded = MemRefType([*bounds[:-1], bounds[-1] + padding], type.element, space=SHARED_SPACE)
    buffer = builder.insert(memref.AllocOp.create([[], []], [padded])).output
    tile = builder.insert(memref.SubViewOp(buffer, Slice.whole(sizes))).output
    copy = build_copy(builder, source, tensor.cast(builder, builder.insert(LoadFromBufferOp(tile)).output, type))
    builder.insert(StoreToBufferOp(tensor.cast(builder, copy.result, type.with_shape(tile.type.shape)), tile))
    # A thread moves as much as keeps the rows of the copy aligned.
    lanes = math.gcd(max(gpu_of(op).machine.vector_bytes // type.element_bytes, 1), bounds[-1], padding)
    set_tile_sizes(copy, THREAD, [*[1] * (type.rank - 1), lanes])
    op.set_operand(position, tensor.cast(builder, builder.insert(LoadFromBufferOp(tile)).output, type))
    count("operands promoted")
    return None
