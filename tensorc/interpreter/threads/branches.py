"""Runs the blocks of a region where threads may take different branches. They join again as early as they can."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.interpreter.machine import Frame, Routine
from tensorc.interpreter.registry import Kernel
from tensorc.interpreter.threads.lockstep import narrowed_frame, run_by, running
from tensorc.interpreter.threads.values import Diverges, classes, joined, narrowed, same, value_at
from tensorc.ir.operation import Block, Region, Value

Arrival = tuple[Array, Sequence[Any]]
"""Some threads, and the values that they bring."""


class _Stop(NamedTuple):
    """Where threads wait to run a block. Those that repeat a loop wait at its end, for the others in it."""

    block: Block
    repeats: bool = False


def _search(region: Region) -> tuple[list[Block], set[tuple[Block, Block]]]:
    """The blocks that can be reached, each after those that it leads to, and the edges that lead back."""
    finished: dict[Block, None] = {}
    back_edges, path = set(), {region.block: iter(region.block.terminator.successors)}
    while path:
        block = next(reversed(path))
        if (target := next(path[block], None)) is None:
            finished[path.popitem()[0]] = None
        elif target in path:
            back_edges.add((block, target))
        elif target not in finished:
            path[target] = iter(target.terminator.successors)
    return list(finished), back_edges


def _ranked(blocks: Sequence[Block], stops: Mapping[Block, Sequence[_Stop]]) -> dict[_Stop, int]:
    """Each stop comes after all from which threads can get there, and a loop's exits come after its end."""
    order: TopologicalSorter[_Stop] = TopologicalSorter({_Stop(blocks[-1]): ()})
    sources: dict[Block, list[Block]] = {}
    latches: dict[Block, list[Block]] = {}
    for block in blocks:
        for stop in stops[block]:
            order.add(stop, _Stop(block))
            sources.setdefault(stop.block, []).append(block)
            if stop.repeats:
                latches.setdefault(stop.block, []).append(block)
    for header, pending in latches.items():
        loop = {header}
        while pending:
            if (block := pending.pop()) not in loop:
                loop.add(block)
                pending += sources.get(block, ())
        for stop in (stop for block in blocks if block in loop for stop in stops[block] if stop.block not in loop):
            order.add(stop, _Stop(header, True))
    try:
        return {stop: rank for rank, stop in enumerate(order.static_order())}
    except CycleError:
        # A loop with several entries has no one place where its threads must meet.
        return {_Stop(block, repeats): -rank for rank, block in enumerate(blocks) for repeats in (False, True)}


def _joined_arrivals(arrivals: Sequence[Arrival], values: Sequence[Value]) -> Arrival:
    if len(arrivals) == 1:
        return arrivals[0]
    threads = np.sort(np.concatenate([some for some, _ in arrivals]))
    places = [np.searchsorted(threads, some) for some, _ in arrivals]
    columns = zip(*(given for _, given in arrivals), strict=True)
    return threads, [
        joined(list(zip(places, column, strict=True)), len(threads), value.type)
        for value, column in zip(values, columns, strict=True)
    ]


class Branching:
    """`branches` has the kernel of each block's terminator, if that has successors."""

    def __init__(self, region: Region, routines: Mapping[Block, Routine], branches: Mapping[Block, Kernel]) -> None:
        self._entry, self._routines, self._branches = region.block, routines, branches
        blocks, back_edges = _search(region)
        self._stops = {b: [_Stop(to, (b, to) in back_edges) for to in b.terminator.successors] for b in blocks}
        self._ranks = _ranked(blocks, self._stops)
        self._inputs: dict[Block, list[Value]] = {}
        for block in blocks:
            used = dict.fromkeys(value for op in block for value in op.used_values())
            self._inputs[block] = [value for value in used if value.block is not block]
        self._outputs: dict[Block, dict[Value, None]] = {}
        for value in (value for values in self._inputs.values() for value in values):
            self._outputs.setdefault(value.block, {})[value] = None

    def run(self, frame: Frame, arguments: Sequence[Any]) -> list[Any]:
        waiting: dict[_Stop, list[Arrival]] = {_Stop(self._entry): [(running(frame).positions, arguments)]}
        finished: list[Arrival] = []
        results: Sequence[Value] = ()
        while waiting:
            stop = min(waiting, key=self._ranks.__getitem__)
            block = stop.block
            threads, given = _joined_arrivals(waiting.pop(stop), block.arguments)
            values, operands = self._run_block(frame, block, threads, given), block.terminator.operands
            if block not in self._branches:
                finished.append((threads, values))
                results = operands
                continue
            for some, passed in _parted(threads, values, operands, len(self._stops[block]) > 1):
                successor, passed = self._branches[block](*passed)
                waiting.setdefault(self._stops[block][successor], []).append((some, passed))
        return list(_joined_arrivals(finished, results)[1])

    def _run_block(self, frame: Frame, block: Block, threads: Array, arguments: Sequence[Any]) -> list[Any]:
        everyone = running(frame)
        if len(threads) == everyone.count:
            return self._routines[block].run(frame, arguments)
        inner = narrowed_frame(frame, self._inputs[block], threads)
        with run_by(frame.context, everyone.take(threads)):
            values = self._routines[block].run(inner, arguments)
        others = np.delete(everyone.positions, threads)
        for value in self._outputs.get(block, ()):
            # The others keep theirs from an earlier visit. If they have none they won't use it, so any will do.
            kept = (
                narrowed(frame[value], others, value.type) if value in frame else value_at(inner[value], 0, value.type)
            )
            frame[value] = joined([(threads, inner[value]), (others, kept)], everyone.count, value.type)
        return values


def _parted(threads: Array, values: Sequence[Any], operands: Sequence[Value], chooses: bool) -> list[Arrival]:
    """A branch that chooses does so by its first operand."""
    try:
        return [(threads, [same(values[0], operands[0].type), *values[1:]] if chooses else values)]
    except Diverges as divergence:
        sets = classes(divergence.keys)
    passed = list(zip(values[1:], operands[1:], strict=True))
    return [
        (
            threads[some],
            [value_at(values[0], some[0], operands[0].type), *(narrowed(x, some, y.type) for x, y in passed)],
        )
        for some in sets
    ]
