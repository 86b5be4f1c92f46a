"""Replaces calls by their callees' bodies, as far as that keeps the module in proportion to its text."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.runner import library_print
from tensorc.ir.limits import DEEPEST_PROGRAM
from tensorc.ir.operation import Op, Value
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import is_cyclic, strong_components

_FREE_GROWTH = 64
"""A module that grows at most this many times is inlined whole, so that each op sees the constants that it is given."""
_MOST_REPETITION = 8
"""Past that, a function with several calls stays one if it has grown to this many times the text that it comes from."""
_MOST_SHARING = 8
"""The functions that are left may together be this many times as large as the text, or as the largest of them."""
_MOST_SHARED_LEVELS = 4
"""Past either limit, at most this many functions that each have several copies are inlined one into the other."""
_DEEPEST_INLINED = DEEPEST_PROGRAM // 3
"""With the caller's regions and the loops that passes add, this stays within the depth that the parser reads."""


class _Extent(NamedTuple):
    ops: int
    depth: int
    """How deeply its regions nest."""
    shared_levels: int = 0
    """The most shared functions on one chain of the calls that are inlined into it, itself included."""


def inline_calls(module: ModuleOp) -> None:
    """A private function whose calls all go is left as it is, for `symbol-dce`."""
    graph = _CallGraph(module)
    kept = graph.callees_to_keep()
    for caller in graph.callees_first:
        if caller in kept or graph.is_root(caller):
            _inline_into(caller, graph, kept)


def _inline_into(caller: Op, graph: _CallGraph, kept: dict[Op, str]) -> None:
    """Works from the outside in, so that a chain of calls copies each body once."""
    rewriter, pending = Rewriter(), graph.calls[caller][::-1]
    while pending:
        call = pending.pop()
        callee = graph.functions[call.callee]
        if callee in kept:
            report_decline(call, "inline", kept[callee], outcome="inlined")
            continue
        report_rewrite(call, "inlined")
        mapping: dict[Value, Value] = dict(zip(callee.body.arguments, call.arguments, strict=True))
        copies = [rewriter.before(call).insert(op.clone(mapping)) for op in callee.body.without_terminator()]
        rewriter.replace(call, [mapping[value] for value in callee.body.terminator.operands])
        pending += reversed([op for copy in copies for op in copy.walk() if isinstance(op, CallLike)])
        count("calls inlined")


class _CallGraph:
    def __init__(self, module: ModuleOp) -> None:
        self.functions = {op.sym_name: op for op in module.body if isinstance(op, FunctionLike)}
        self.calls = {op: list(op.find(CallLike)) for op in module.body if not op.is_symbol_table}
        for call in (call for calls in self.calls.values() for call in calls):
            if (callee := self.functions[call.callee]).is_declaration and not library_print(callee):
                error = call.error(f"calls @{call.callee}, which has no body; external functions are not supported")
                raise error.note(callee.location, "declared here")
        self.call_counts = Counter[Op](callee for caller in self.calls for callee in self._callees(caller))
        self._components = strong_components(self.calls, self._callees)
        self.callees_first = [op for component in self._components for op in component]
        self._written = {op: _extent_of(op) for op in self.calls} if self.call_counts else {}

    def _callees(self, caller: Op) -> list[Op]:
        return [self.functions[call.callee] for call in self.calls[caller]]

    def is_root(self, op: Op) -> bool:
        """Whether it stays even if all calls to it are inlined."""
        return not isinstance(op, FunctionLike) or op.is_public or not self.call_counts[op]

    def callees_to_keep(self) -> dict[Op, str]:
        """The functions that are still called afterwards, each with the reason."""
        if not self.call_counts:
            return {}
        kept, inlined = self._plan()
        written = sum(extent.ops for extent in self._written.values())
        left = [extent.ops for op, extent in inlined.items() if op in kept or self.is_root(op)]
        if max(left) > _FREE_GROWTH * written:
            kept, _ = self._plan(limit_levels=True, limit_repetition=True)
        elif sum(left) > _MOST_SHARING * max(written, *left):
            kept, _ = self._plan(limit_levels=True)
        return kept

    def _plan(
        self, *, limit_levels: bool = False, limit_repetition: bool = False
    ) -> tuple[dict[Op, str], dict[Op, _Extent]]:
        """Also gives the extent of each function once the others are inlined into it."""
        cycles = (component for component in self._components if is_cyclic(component, self._callees))
        kept = {function: "the callee is recursive" for cycle in cycles for function in cycle}
        inlined: dict[Op, _Extent] = {}
        for function in self.callees_first:
            ops, depth, levels = self._written[function]
            for call, callee in zip(self.calls[function], self._callees(function), strict=True):
                if callee not in kept:
                    ops += inlined[callee].ops
                    depth = max(depth, _depth_in(function, call) + inlined[callee].depth)
                    levels = max(levels, inlined[callee].shared_levels)
            levels += self.call_counts[function] + self.is_root(function) > 1
            inlined[function] = _Extent(ops, depth, levels)
            if function in kept or not self.call_counts[function]:
                continue
            if not function.regions[0].blocks:
                kept[function] = "the callee is a function of the runner libraries"
            elif len(function.regions[0].blocks) > 1:
                kept[function] = "the callee has several blocks"
            elif depth > _DEEPEST_INLINED:
                kept[function] = f"the callee's regions nest more than {_DEEPEST_INLINED} deep"
            elif limit_repetition and self.call_counts[function] > 1 and self._is_repetitive(function, ops, kept):
                kept[function] = "the callee repeats its own callees so often that copies of it would multiply"
            elif limit_levels and levels > _MOST_SHARED_LEVELS:
                kept[function] = "the callee ends a long chain of shared functions, whose copies would add up"
        return kept, inlined

    def _is_repetitive(self, function: Op, inlined_ops: int, kept: dict[Op, str]) -> bool:
        pending, seen, written = [function], {function}, 0
        while pending and written * _MOST_REPETITION < inlined_ops:
            source = pending.pop()
            written += self._written[source].ops
            fresh = {callee for callee in self._callees(source) if callee not in kept} - seen
            seen |= fresh
            pending += fresh
        return written * _MOST_REPETITION < inlined_ops


def _extent_of(function: Op) -> _Extent:
    ops = function.walk()[1:]
    return _Extent(len(ops), max((_depth_in(function, op) + 1 for op in ops if op.regions), default=0))


def _depth_in(function: Op, op: Op) -> int:
    return list(op.ancestors()).index(function)


@dataclass(frozen=True)
class Inline(Pass, name="inline", anchor=ModuleOp):
    """Replaces each call by its callee's body.

    A callee stays if it is recursive or has several blocks, or if its copies would multiply or nest very deeply.
    """

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        inline_calls(module)
