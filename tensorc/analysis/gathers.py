"""Which loops move the indices at which a structured op's body extracts elements."""

from __future__ import annotations

from tensorc.dialects import tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Value


def loops_of_indices(op: StructuredOp) -> dict[tensor.ExtractOp, list[frozenset[int]]]:
    """For each extraction in the body, the loops that each of its indices depends on."""
    loops: dict[Value, frozenset[int]] = {index.output: frozenset([index.loop]) for index in op.index_ops}
    loops.update((argument, map.dims) for argument, map in zip(op.body.arguments, op.indexing_maps, strict=True))
    found, nothing = {}, frozenset[int]()
    for inner in op.body:
        moved = [loops.get(value, nothing) for value in inner.operands]
        if isinstance(inner, tensor.ExtractOp):
            found[inner] = moved[1:]
        for result in inner.results:
            loops.setdefault(result, nothing.union(*moved))
    return found


def picks_columns(op: StructuredOp, loop: int) -> bool:
    """Whether the op extracts within rows, at columns which only this loop chooses, as a resize does."""
    moved = [indices for indices in loops_of_indices(op).values() if any(loop in each for each in indices)]
    return bool(moved) and all(last == {loop} and not any(loop in each for each in row) for *row, last in moved)
