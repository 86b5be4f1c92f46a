"""Assertions and branches. A branch's kernel gives the position of a successor, and that block's arguments."""

from __future__ import annotations

from typing import Any

from tensorc.dialects import cf
from tensorc.interpreter.elements import signed_reader
from tensorc.interpreter.indexing import size_reader
from tensorc.interpreter.registry import Kernel, RunError, interprets
from tensorc.ir.diagnostics import error_at


@interprets(cf.AssertOp, lanes=True)
def _assert(op: cf.AssertOp) -> Kernel:
    def check(condition: Any) -> None:
        if not condition.all():
            raise RunError(op, error_at(op.location, op.message))

    return check


@interprets(cf.BranchOp)
def _branch(op: cf.BranchOp) -> Kernel:
    return lambda *values: (0, values)


@interprets(cf.CondBranchOp)
def _conditional_branch(op: cf.CondBranchOp) -> Kernel:
    count = len(op.true_values)
    return lambda condition, *values: (0, values[:count]) if condition else (1, values[count:])


@interprets(cf.SwitchOp)
def _switch(op: cf.SwitchOp) -> Kernel:
    signed, cases = signed_reader(op.flag.type), op.cases
    passed = [size_reader(op, values) for values in op.passed_values]

    def switch(*operands: Any) -> tuple[int, list[Any]]:
        flag = int(signed(operands[0]))
        successor = 1 + cases.index(flag) if flag in cases else 0
        return successor, passed[successor](operands)

    return switch
