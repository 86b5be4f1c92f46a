"""Works out the `output_shape` that an `expand_shape` didn't have before 2024."""

from __future__ import annotations

import math

from tensorc.dialects.arith import DivSIOp, index_value
from tensorc.dialects.shaped import ExpandLike
from tensorc.dialects.sizes import size_of
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Size
from tensorc.ir.types import DYNAMIC
from tensorc.ir.verifier import verify


def add_output_shape(op: ExpandLike) -> None:
    """A group could have one dynamic size: what is left of the source's once the static ones are divided out."""
    shape = op.output.type.shape
    op.sizes = [1 if size == DYNAMIC else size for size in shape]
    if op.output.type.is_static:
        return
    verify(op)
    builder, sizes = Builder().before(op), list[Size](shape)
    for source_axis, group in enumerate(op.groups):
        dynamic = [axis for axis in group if shape[axis] == DYNAMIC]
        known = math.prod(shape[axis] for axis in group if axis not in dynamic)
        if len(dynamic) > 1 or (dynamic and known == 0):
            raise op.error(f"can't tell the dynamic sizes of {op.output.type}, so they need an output_shape")
        for axis in dynamic:
            whole = index_value(builder, size_of(builder, op.source, source_axis))
            sizes[axis] = whole if known == 1 else builder.insert(DivSIOp(whole, index_value(builder, known))).result
    op.sizes = sizes
