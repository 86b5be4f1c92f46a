"""Keeps the workload of a dispatch known after a pass has dropped the ops that mark it.

The formula for the count of workgroups still reads it, and the host still passes the same numbers.
"""

from __future__ import annotations

from collections.abc import Mapping

from tensorc.convention.functions import signature_of
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.executable import WorkloadOrdinalOp
from tensorc.ir.operation import Op, Value

Workload = Mapping[int, Op]
"""The marks, by their ordinals."""


def workload_of(function: FunctionLike) -> dict[int, Op]:
    return {op.ordinal: op for op in function.find(WorkloadOrdinalOp)}


def restore_workload(function: FunctionLike, earlier: Workload) -> None:
    """Copies the marks of an earlier form to the function's start, with what they take from the push constants."""
    if not earlier or not signature_of(function).lacks_workload:
        return
    first, present = function.body.first, workload_of(function)
    for mark in (mark for ordinal, mark in earlier.items() if ordinal not in present):
        copies: dict[Value, Value] = {}
        for op in _sources(mark):
            function.body.insert(op.clone(copies), first)


def _sources(mark: Op) -> list[Op]:
    """In their order. None at all unless they are plain arithmetic in the mark's block."""
    found, pending = {mark}, [mark]
    while pending:
        for value in pending.pop().operands:
            op = value.defining_op
            if op is None or op.regions or not op.is_pure or op.parent is not mark.parent:
                return []
            pending += [op] * (op not in found)
            found.add(op)
    return [op for op in mark.block if op in found]
