from __future__ import annotations

import itertools
from collections.abc import Hashable
from dataclasses import dataclass

from tensorc.dialects import tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.gpu_config import PROMOTED, PROMOTED_PADDING
from tensorc.dialects.iree.lowering_config import gpu_config, set_gpu_entry
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import spell
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Value
from tensorc.ir.types import TensorType
from tensorc.rewrite.observers import count, report_decline
from tensorc.rewrite.passes import Pass
from tensorc.transforms.gpu.shared_tiles import as_tensor, copy_into, place_of_copy, shared_buffer, size_bounds
from tensorc.transforms.gpu.workers import owner_of

_Copies = dict[Hashable, Value]
"""The buffer of each tile that has been copied."""


@dataclass(frozen=True)
class PromoteOperands(Pass, name="promote-operands", anchor=FunctionLike):
    """Has a block's threads copy the tiles of the inputs that an op lists in `promote_operands`, before it reads them.

    Each copy is in shared memory. `promoted_padding` gives the elements that its rows are made longer by. Ops that
    promote the same tile share one copy, which is made outside the loops that don't change it.
    """

    def run(self, function: FunctionLike) -> None:
        copies: _Copies = {}
        for op in function.find(StructuredOp):
            paddings = itertools.chain(_numbers(op, PROMOTED_PADDING), itertools.repeat(0))
            for position, padding in zip(_numbers(op, PROMOTED), paddings, strict=False):
                if reason := _promote(op, position, padding, copies):
                    report_decline(op, self.name, reason, outcome="given a copy of an input")
            for key in (PROMOTED, PROMOTED_PADDING):
                set_gpu_entry(op, key, None)


def _numbers(op: StructuredOp, key: str) -> tuple[int, ...]:
    given = gpu_config(op).entries.get(key, ())
    if type(given) is not tuple or not all(type(number) is int and number >= 0 for number in given):
        raise op.error(f"has {key} = {spell(given)}, but needs a list of integers, none of them negative")
    return given


def _promote(op: StructuredOp, position: int, padding: int, copies: _Copies) -> str | None:
    """Gives the reason if it can't."""
    if position >= op.num_inputs or not isinstance(type := op.operands[position].type, TensorType) or not type.rank:
        return f"its operand {position} is no input with rows"
    if owner_of(op) is None:
        return "it is in no loop over blocks"
    source = op.operands[position]
    if (bounds := size_bounds(source)) is None:
        return f"the tile of its input {position} is empty, or has no bound"
    place, slice = place_of_copy(source, op), source.defined_by(tensor.ExtractSliceOp)
    key = (place.parent, padding, type, *((slice.source, *map(tuple, slice.slice)) if slice else (source,)))
    if key not in copies:
        builder = Builder().before(place)
        copies[key] = copy_into(
            builder, source, shared_buffer(builder, bounds, type.element, padding), range(type.rank)
        )
        count("operands promoted")
    op.set_operand(position, as_tensor(Builder().before(op), copies[key], type))
    return None
