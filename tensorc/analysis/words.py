"""Recognizes the words of a dot product that need no copy, since their parts lie side by side in memory."""

from __future__ import annotations

from tensorc.analysis.contractions import is_contraction
from tensorc.dialects import packed
from tensorc.dialects.linalg import GenericOp, StructuredOp
from tensorc.ir.affine import AffineMap, dim
from tensorc.ir.operation import Value


def plain_join(value: Value) -> GenericOp | None:
    """The producer of `value`, if it just joins the neighbours in each row of one tensor, and for one use."""
    op = value.defined_by(GenericOp)
    if op is None or not value.has_one_use:
        return None
    join, count, last = op.yielded[0].defined_by(packed.JoinOp), op.num_inputs, op.num_loops - 1
    if join is None or list(join.parts) != list(op.body.arguments[:count]) or len(set(op.inputs)) != 1:
        return None
    parts = [AffineMap(op.num_loops, [*map(dim, range(last)), dim(last) * count + at]) for at in range(count)]
    return op if list(op.maps) == [*parts, AffineMap.identity(op.num_loops)] else None


def broadcast_join(op: StructuredOp, input: int, vector_loop: int | None) -> GenericOp | None:
    """The `plain_join` that gives an input of a contraction, if all lanes take the same word. One load gets that."""
    is_broadcast = vector_loop is not None and vector_loop not in op.input_maps[input].dims
    return plain_join(op.inputs[input]) if is_broadcast and is_contraction(op) else None
