"""Runs the ops that pick one of their blocks, on single values and on lanes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from tensorc.dialects import scf
from tensorc.dialects.accumulators import Choice
from tensorc.interpreter.elements import zero_of
from tensorc.interpreter.lanes import Branch, has_lanes
from tensorc.interpreter.machine import Frame
from tensorc.interpreter.registry import Kernel, packed
from tensorc.ir.operation import Block, Op


def choice_kernel(op: Choice, prepare: Callable[[Block], Branch]) -> Kernel:
    return _if(op, prepare) if isinstance(op, scf.IfOp) else _switch(op, prepare)


def _placeholders(op: Op) -> list[Any]:
    return [zero_of(value.type) for value in op.results]


def _if(op: scf.IfOp, prepare: Callable[[Block], Branch]) -> Kernel:
    then, otherwise = prepare(op.then_block), prepare(op.else_block) if op.else_region.blocks else None

    def run(frame: Frame, condition: Any) -> Any:
        if not has_lanes(condition):
            taken = then if condition else otherwise
            return packed(taken.run(frame) if taken else [])
        results = then.run_where(frame, condition, (), _placeholders(op))
        return packed(otherwise.run_where(frame, ~condition, (), results) if otherwise else results)

    return run


def _switch(op: scf.IndexSwitchOp, prepare: Callable[[Block], Branch]) -> Kernel:
    default, cases = prepare(op.default_block), dict(zip(op.cases, map(prepare, op.case_blocks), strict=True))

    def run(frame: Frame, index: Any) -> Any:
        if not has_lanes(index):
            return packed(cases.get(int(index), default).run(frame))
        results = default.run_where(frame, ~np.isin(index, list(cases)), (), _placeholders(op))
        for case, branch in cases.items():
            results = branch.run_where(frame, index == case, (), results)
        return packed(results)

    return run
