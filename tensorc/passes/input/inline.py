"""Replaces calls by their callees' bodies, as far as that keeps the module in proportion to its text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from tensorc.dialects import cf
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import CallLike, FunctionLike, ReturnLike
from tensorc.dialects.runner import library_print
from tensorc.ir.limits import DEEPEST_PROGRAM
from tensorc.ir.operation import Block, Op
from tensorc.rewrite.observers import count, report_decline, report_rewrite
from tensorc.rewrite.passes import Pass, PipelineError, option
from tensorc.rewrite.pipelines import parse_pipeline, passes_in, run_pipeline
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.components import is_cyclic, strong_components
from tensorc.transforms.input.symbols import erase_unused_symbols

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


Objection = Callable[[Op, Op, Op], str | None]
"""Why a call in a caller is not to be replaced by a callee, given those three."""


def _inline_calls(graph: _CallGraph, objection: Objection) -> None:
    """A private function whose calls all go is left as it is."""
    kept = graph.callees_to_keep()
    callers = [op for op in graph.callees_first if op in kept or graph.is_root(op)]
    listed = set(callers)

    def may_inline(call: CallLike, caller: Op) -> bool:
        callee = graph.functions[call.callee]
        reason = kept.get(callee) or objection(call, caller, callee)
        if not reason and _branches(callee) and not isinstance(call.parent_op, FunctionLike):
            reason = "the callee has several blocks, and the call is in a region that takes one"
        if reason:
            report_decline(call, "inline", reason, outcome="inlined")
            if callee not in listed:
                listed.add(callee)
                callers.append(callee)
        return not reason

    for caller in callers:
        _inline_into(caller, graph, may_inline)


def _inline_into(caller: Op, graph: _CallGraph, may_inline: Callable[[CallLike, Op], bool]) -> None:
    """Works from the outside in, so that a chain of calls copies each body once."""
    pending, splitting = graph.calls[caller][::-1], list[CallLike]()
    while pending or splitting:
        if not pending:
            # From the last, so that the rest of a block moves once.
            copies = _copy_blocks(call := splitting.pop(), graph.functions[call.callee])
        elif not may_inline(call := pending.pop(), caller):
            continue
        elif _branches(callee := graph.functions[call.callee]):
            splitting.append(call)
            continue
        else:
            copies = _copy_body(call, callee)
        pending += reversed([op for copy in copies for op in copy.walk() if isinstance(op, CallLike)])
        count("calls inlined")


def _branches(callee: FunctionLike) -> bool:
    return not isinstance(callee.body.terminator, ReturnLike)


def _copy_body(call: CallLike, callee: FunctionLike) -> list[Op]:
    report_rewrite(call, "inlined")
    rewriter, mapping = Rewriter().before(call), dict(zip(callee.body.arguments, call.arguments, strict=True))
    copies = [rewriter.insert(op.clone(mapping)) for op in callee.body.without_terminator()]
    rewriter.replace(call, [mapping[value] for value in callee.body.terminator.operands])
    return copies


def _copy_blocks(call: CallLike, callee: FunctionLike) -> list[Op]:
    """Splits the call's block. Each return becomes a branch to the second part."""
    report_rewrite(call, "inlined")
    head, rest, (entry, *blocks) = call.block, Block(call.result_types), callee.region.clone().blocks
    while call.next:
        rest.insert(call.next.detach())
    for block in blocks:
        if isinstance(end := block.terminator, ReturnLike):
            end.replace_with(cf.BranchOp([end.operands], successors=[rest]))
    for argument, value in zip(entry.arguments, call.arguments, strict=True):
        argument.replace_uses_with(value)
    copies = [head.insert(op.detach()) for op in entry]
    Rewriter().replace(call, rest.arguments)
    assert head.parent is not None
    head.parent.insert_after(head, [*blocks, rest])
    return [*copies, *(op for block in blocks for op in block)]


class _CallGraph:
    def __init__(self, module: ModuleOp) -> None:
        self.functions = {op.sym_name: op for op in module.body if isinstance(op, FunctionLike)}
        self.calls = {op: list(op.find(CallLike)) for op in module.body if not op.is_symbol_table}
        self.call_counts = Counter[Op](callee for caller in self.calls for callee in self._callees(caller))
        self._components = strong_components(self.calls, self._callees)
        self.callees_first = [op for component in self._components for op in component]
        self.written = {op: _extent_of(op) for op in self.calls} if self.call_counts else {}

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
        written = sum(extent.ops for extent in self.written.values())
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
            ops, depth, levels = self.written[function]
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
                kept[function] = "the callee has no body"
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
            written += self.written[source].ops
            fresh = {callee for callee in self._callees(source) if callee not in kept} - seen
            seen |= fresh
            pending += fresh
        return written * _MOST_REPETITION < inlined_ops


def _extent_of(function: Op) -> _Extent:
    ops = function.walk()[1:]
    return _Extent(len(ops), max((_depth_in(function, op) + 1 for op in ops if op.regions), default=0))


def _depth_in(function: Op, op: Op) -> int:
    return list(op.ancestors()).index(function)


def _refuse_external_calls(graph: _CallGraph) -> None:
    for call in (call for calls in graph.calls.values() for call in calls):
        if (callee := graph.functions[call.callee]).is_declaration and not library_print(callee):
            error = call.error(f"calls @{call.callee}, which has no body; external functions are not supported")
            raise error.note(callee.location, "declared here")


@dataclass(frozen=True)
class Inline(Pass, name="inline", anchor=ModuleOp):
    """Replaces each call by its callee's body, erases the private functions that this leaves unused, and tidies up.

    A call stays if it or its callee is marked `no_inline`, if the callee is recursive, or if its copies would multiply
    or nest very deeply.
    """

    keeps_encodings = keeps_scalable_vectors = True

    default_pipeline: str = option("canonicalize", help="The passes to run on each function afterwards.")
    inlining_threshold: int = option(
        -1, help="The most ops that a callee may have, in percent of its caller's as written, or -1 for no limit."
    )
    max_iterations: int = option(4, help="Accepted for compatibility: one round inlines all that can be.")
    for_compile: bool = option(
        False, help="Only inline, whatever is marked no_inline, and fail on a call of a function with no body."
    )

    def run(self, module: ModuleOp) -> None:
        if self.for_compile:
            _refuse_external_calls(graph := _CallGraph(module))
            _inline_calls(graph, lambda *_: None)
            return
        tidying = parse_pipeline(self.default_pipeline)
        if any(step.is_foreign for step in passes_in(tidying)):
            raise PipelineError(f"the option 'default-pipeline' of '{self.name}' may not run a command")
        for table in [op for op in module.walk() if isinstance(op, ModuleOp)]:
            _inline_calls(graph := _CallGraph(table), partial(self._objection, graph))
            for function in graph.functions.values():
                if not function.is_declaration:
                    run_pipeline(tidying, function)
        erase_unused_symbols(module, only=lambda op: isinstance(op, FunctionLike) and not op.is_declaration)

    def _objection(self, graph: _CallGraph, call: Op, caller: Op, callee: Op) -> str | None:
        if "no_inline" in call.attributes or "no_inline" in callee.attributes:
            return "the call or its callee is marked no_inline"
        if 0 <= self.inlining_threshold < max(graph.written[callee].ops * 100 // graph.written[caller].ops, 1):
            return "the callee has more ops than inlining-threshold allows"
        return None
