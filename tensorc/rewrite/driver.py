"""Applies folds and patterns from a worklist until none applies."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable
from functools import lru_cache

from tensorc.ir.equivalence import structural_key
from tensorc.ir.operation import Block, Op
from tensorc.ir.types import KNOWN_ENCODINGS
from tensorc.rewrite.observers import Decision, current_observers, report, wants_decisions
from tensorc.rewrite.patterns import Declined, Pattern
from tensorc.rewrite.rewriter import Rewriter

_MOST_REWRITES_PER_OP = 200
_ENCODED = Declined("a result has an encoding, which a canonical pattern might lose")


def apply_greedily(root: Op, patterns: Iterable[Pattern] = ()) -> bool:
    """Rewrites the ops inside `root`, top down, and says whether a fold or pattern applied.

    It also erases dead ops, and merges constants at the start of their function.
    """
    return _Driver(root, list(patterns)).run()


def apply_once(root: Op, patterns: Iterable[Pattern]) -> bool:
    """Offers each op that `root` holds now to the patterns, once. Nothing is folded, merged or erased besides."""
    driver = _Driver(root, list(patterns))
    rewriter, offered = Rewriter(), [op for op in root.walk()[1:] if driver.by_class.get(type(op), True)]
    return sum(op.parent is not None and driver.try_patterns(op, rewriter) for op in offered) > 0


@lru_cache(maxsize=256)
def _positions_by_class(functions: tuple[Hashable, ...]) -> dict[type[Op], list[int]]:
    """Which of these patterns take each class of op. It is filled on demand, and shared between runs."""
    return {}


def _decision(op: Op, pattern: Pattern, declined: Declined | None) -> Decision:
    detail = pattern.summary if declined is None else declined.reason
    is_routine = pattern.is_routine or (declined is not None and declined.is_routine)
    return Decision(op, pattern.name, declined is None, detail, pattern.outcome, is_routine)


def _describe_fold(folded: object) -> str:
    return f"it became '{folded.name}'" if isinstance(folded, Op) else "its value is at hand already"


class _Driver:
    def __init__(self, root: Op, patterns: list[Pattern]) -> None:
        self.root = root
        self.patterns = patterns
        self.by_class = _positions_by_class(tuple(pattern.function for pattern in patterns))
        self.is_observed = wants_decisions()
        self.observers = current_observers() if self.is_observed else ()
        self.queue: deque[Op] = deque()
        self.queued: set[Op] = set()
        self.constants: dict[tuple[Block, Hashable], Op] = {}
        self.last_constants: dict[Block, Op] = {}

    def enqueue(self, op: Op) -> None:
        if op not in self.queued and op is not self.root:
            self.queued.add(op)
            self.queue.append(op)
            # What a region yields decides whether patterns on its owner match.
            if op.is_terminator and (owner := op.parent_op):
                self.enqueue(owner)

    def run(self) -> bool:
        self.queue += self.root.walk()[1:]
        self.queued.update(self.queue)
        rewriter, rewrites, limit = Rewriter(self.enqueue), 0, _MOST_REWRITES_PER_OP * (len(self.queue) + 50)
        while self.queue:
            op = self.queue.popleft()
            self.queued.remove(op)
            if op.parent is None:
                continue
            for observer in self.observers:
                observer.between_rewrites()
            if op.is_dead:
                if self.is_observed:
                    report(Decision(op, "erase", True, "nothing uses it", "removed", is_routine=True))
                rewriter.erase(op)
            elif op.is_constant and self.merge_constant(op, rewriter):
                continue
            elif (folded := op.fold()) is not None:
                if self.is_observed:
                    report(Decision(op, "fold", True, _describe_fold(folded), "folded", is_routine=True))
                rewriter.replace(op, folded)
                rewrites += 1
            elif self.by_class.get(type(op), True):
                rewrites += self.try_patterns(op, rewriter)
            assert rewrites < limit, f"patterns keep rewriting {op.name} at {op.location}"
        return rewrites > 0

    def try_patterns(self, op: Op, rewriter: Rewriter) -> bool:
        kind = type(op)
        if kind not in self.by_class:
            self.by_class[kind] = [i for i, pattern in enumerate(self.patterns) if issubclass(kind, pattern.root)]
        is_encoded = KNOWN_ENCODINGS and any(result.type.encoding for result in op.results)
        for position in self.by_class[kind]:
            pattern = self.patterns[position]
            for observer in self.observers:
                observer.entered_pattern()
            try:
                declined = _ENCODED if is_encoded and pattern.is_routine else pattern(op, rewriter.before(op))
            finally:
                for observer in self.observers:
                    observer.left_pattern()
            if self.is_observed:
                report(_decision(op, pattern, declined))
            if declined is None:
                if op.parent is not None:
                    rewriter.modified(op)
                return True
        return False

    def merge_constant(self, op: Op, rewriter: Rewriter) -> bool:
        """Moves a constant to the start of its function, or replaces it by the one there and says so."""
        block = op.block
        while (owner := block.parent_op) and not owner.is_isolated and owner.parent:
            block = owner.parent
        if not (owner and block.parent and owner.is_isolated) or owner.is_symbol_table:
            return False
        # The regions of one isolated op don't see each other's values.
        entry = block.parent.block
        key = entry, structural_key(op)
        known = self.constants.get(key)
        if known is op:
            return False
        if known is not None and known.parent is entry:
            rewriter.replace(op, known)
            return True
        self.constants[key] = op
        last = self.last_constants.get(entry)
        if last is not None and last.parent is entry and (op.parent is not entry or last.is_before(op)):
            if last.next is not op:
                op.move_after(last)
        elif entry.first is not op:
            entry.insert(op.detach(), entry.first)
        self.last_constants[entry] = op
        return False
