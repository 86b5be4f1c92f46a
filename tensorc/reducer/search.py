"""Tries the strategies until none helps. The result doesn't depend on how many candidates are tested at once."""

from __future__ import annotations

import contextlib
import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from tensorc.checking.isolation import run_isolated
from tensorc.checking.symptoms import Probe, Symptom, symptom_of
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.ir.diagnostics import Source
from tensorc.ir.verifier import verify
from tensorc.reducer import dataflow, details, functions, regions, shapes
from tensorc.reducer.edits import Edit, Strategy, is_scalar_constant, written_ops

_STRATEGIES = (
    Strategy("drop functions", functions.drop_symbols),
    Strategy("cut out ops", dataflow.remove_layers),
    Strategy("erase dead ops", dataflow.erase_dead_ops),
    Strategy("drop results", functions.drop_results),
    Strategy("drop arguments", functions.drop_arguments),
    Strategy("run clean-up passes", details.run_passes, combines=False),
    Strategy("make sizes static", details.make_static, combines=False),
    Strategy("shrink shapes", shapes.shrink_equal_sizes, combines=False),
    Strategy("drop loop results", regions.drop_loop_results, combines=False),
    Strategy("unwrap regions", regions.unwrap_regions, combines=False),
    Strategy("bypass ops", partial(dataflow.bypass_ops, choice=0)),
    Strategy("bypass ops", partial(dataflow.bypass_ops, choice=1)),
    Strategy("drop operands", regions.drop_generic_operands),
    Strategy("drop operands", dataflow.drop_operands, combines=False),
    Strategy("lift bodies", regions.lift_bodies, combines=False),
    Strategy("use constants", dataflow.use_constants),
    Strategy("cut out ops", dataflow.remove_any_op),
    Strategy("drop attributes", details.drop_attributes),
    Strategy("shrink shapes", shapes.shrink_each_size, combines=False),
    Strategy("shrink shapes", details.shrink_examples, combines=False),
    Strategy("shrink numbers", details.shrink_numbers, combines=False),
    Strategy("splat constants", details.splat_constants),
)
_NUMBER = re.compile(r"(?<![\w%#@^.\"])\d{1,18}")


@dataclass(frozen=True)
class Candidate:
    text: str
    ops: int
    size: tuple[int, ...]
    """Every step must make this smaller, so the search ends."""

    @staticmethod
    def of(module: ModuleOp) -> Candidate:
        text, ops = str(module), written_ops(module)
        arguments = [
            value for op in ops for region in op.regions for block in region.blocks for value in block.arguments
        ]
        values = [*arguments, *(result for op in ops for result in op.results)]
        # A constant that replaces an operand is a gain, and so is a cast that makes many sizes static.
        weight = sum(not is_scalar_constant(op) for op in ops)
        parts = len(values) + sum(len(op.operands) + len(op.attributes) for op in ops)
        dynamic = sum(len(value.type.dynamic_axes) for value in values)
        elements = sum(value.type.count for value in values if value.type.is_static)
        numbers = sum(map(int, _NUMBER.findall(text)))
        return Candidate(text, len(ops), (4 * weight + dynamic, parts, elements, len(text), numbers))

    @property
    def digest(self) -> bytes:
        return hashlib.sha256(self.text.encode(errors="surrogateescape")).digest()


class Reduction:
    """`best` always shows the symptom, so the search may be interrupted at any time."""

    def __init__(self, module: ModuleOp, probe: Probe, symptom: Symptom, allow_unregistered: bool = False) -> None:
        self.best, self.symptom = Candidate.of(module), symptom
        self.tested = 0
        self._probe, self._allow_unregistered = probe, allow_unregistered
        self.module = module
        self._rejected: set[bytes] = set()

    def run(self, jobs: int, seconds: float, report: Callable[[str, bool], None] = lambda *_: None) -> None:
        """`report` gets the strategy's name after each test, and whether `best` has changed."""
        before = None
        while before is not self.best:
            before = self.best
            for strategy in _STRATEGIES:
                self._exhaust(strategy, partial(self._first_success, jobs, seconds, partial(report, strategy.name)))

    def _exhaust(self, strategy: Strategy, first_success: Callable[[list[Sequence[Edit]]], int | None]) -> None:
        edits = strategy.edits(self.module)
        count = len(edits) if strategy.combines else 1
        while edits:
            start = 0
            while (
                index := first_success([edits[at : at + count] for at in range(start, len(edits), count)])
            ) is not None:
                # The edits that worked are gone from the list, so the next ones are now in their place.
                start, edits = start + index * count, strategy.edits(self.module)
            if count == 1:
                return
            count = (min(count, len(edits)) + 1) // 2

    def _first_success(
        self, jobs: int, seconds: float, report: Callable[[bool], None], batches: list[Sequence[Edit]]
    ) -> int | None:
        works = (partial(self._try, batch) for batch in batches)
        with contextlib.closing(run_isolated(works, jobs, seconds)) as endings:
            for index, ending in enumerate(endings):
                if not (ending.messages and isinstance(candidate := ending.messages[0], Candidate)):
                    continue
                self.tested += 1
                if (symptom := symptom_of(ending)) and symptom.key == self.symptom.key:
                    self.best, self.symptom = candidate, symptom
                    report(True)
                    self.module = self._parse(candidate)
                    return index
                self._rejected.add(candidate.digest)
                report(False)
        return None

    def _try(self, edits: Sequence[Edit]) -> Iterator[object]:
        """Runs in a forked process. An exception there only means that there is no candidate."""
        with dataflow.tidying(self.module):
            for edit in edits:
                edit()
        verify(self.module)
        candidate = Candidate.of(self.module)
        if candidate.size < self.best.size and candidate.digest not in self._rejected:
            module = self._parse(candidate)
            yield candidate
            yield from self._probe(module)

    def _parse(self, candidate: Candidate) -> ModuleOp:
        return parse_module(Source(candidate.text, "<reduced>"), allow_unregistered=self._allow_unregistered)
