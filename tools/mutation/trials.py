"""Tries a mutant on the runs that infect it, the most promising first, until one fails."""

import ast
import marshal
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from tools.mutation import jobs
from tools.mutation.mutants import Mutant, SourceFile
from tools.mutation.reach import Reach
from tools.mutation.records import Record, Records
from tools.mutation.runs import Lit, Run, server
from tools.mutation.verdicts import Verdict

_START_SECONDS = 0.03
"""What it costs to start the commands of a run."""
_PATIENCE = 6
"""How many times its usual time a command may take, besides a second."""
_SEMANTICS_SECONDS = 20


class Result(NamedTuple):
    verdict: Verdict
    detail: str = ""


class _Candidate(NamedTuple):
    run: Run
    record: Record
    live: list[jobs.Case]

    @property
    def seconds(self) -> float:
        return _START_SECONDS + sum(case.seconds for case in self.record.cases[-1:] + self.chunks)

    @property
    def chunks(self) -> list[jobs.Case]:
        """Those that must run. What happens outside the chunks, such as reading options, bears on them all."""
        cases = self.live if all(case.is_chunk for case in self.live) else self.record.cases
        return [case for case in cases if case.is_chunk]

    def outputs_but(self, keys: set[str]) -> dict[str, str]:
        return {case.key: case.output for case in self.record.cases if case.is_chunk and case.key not in keys}


class Trials:
    def __init__(self, lit: Lit, records: Records, warm_server: Callable[[], Path], budget: float) -> None:
        self._lit, self._records, self._warm, self._budget = lit, records, warm_server, budget
        self._reach = Reach(records)

    def run(self, mutant: Mutant) -> Result:
        if verdict := self._reach.sure_verdict(mutant):
            return Result(verdict)
        patch = self._patch(mutant)
        candidates = [
            _Candidate(run, self._records.of[run], live) for run, live in self._reach.cases_for(mutant).items()
        ]
        setup = jobs.Setup(replaced={str(mutant.source.path): mutant.text})
        spent, tried = 0.0, 0
        with nullcontext(self._warm()) if patch else server(setup) as folder:
            for candidate in _most_promising_first(candidates, mutant.source.name):
                if not tried or spent + candidate.seconds <= self._budget:
                    spent, tried = spent + candidate.seconds, tried + 1
                    if verdict := self._try(candidate, patch, folder):
                        return Result(verdict, candidate.run.file)
        verdict = Verdict.SURVIVED if tried == len(candidates) else Verdict.OUTLASTED
        return Result(verdict, f"{tried} of {len(candidates)} runs")

    def _try(self, candidate: _Candidate, patch: jobs.Patch | None, folder: Path) -> Verdict | None:
        """The semantic check is most of a test's time, and only a chunk whose output has changed can fail it."""
        run, record, _ = candidate
        seconds = (1 if patch else 4) + _PATIENCE * candidate.seconds
        replayed = candidate.outputs_but({case.key for case in candidate.chunks})
        job = jobs.Job(seconds, patch, run.is_plain, run.is_plain, replayed, record.accepted)
        passes, answers = self._lit.execute(run, job, folder)
        is_known_to_pass = record.checkout == self._records.checkout
        if passes and run.is_plain and run.verifies_semantics:
            known = candidate.outputs_but(set())
            chunks = [each for each in answers if isinstance(each, jobs.Case) and each.is_chunk]
            if changed := {case.key for case in chunks if known.get(case.key) != case.output}:
                job = replace(job, skips_semantics=False, replayed=candidate.outputs_but(changed))
                job.seconds += _SEMANTICS_SECONDS
                (passes, answers), is_known_to_pass = self._lit.execute(run, job, folder), False
        if passes or not (is_known_to_pass or self._lit.execute(run, replace(job, patch=None), self._warm())[0]):
            return None
        return Verdict.ENDLESS if any(isinstance(each, jobs.TimedOut) for each in answers) else Verdict.KILLED

    def _patch(self, mutant: Mutant) -> jobs.Patch | None:
        """None where the change has an effect while the module is imported, so that it needs a server of its own."""
        source = mutant.source
        function = source.function_of.get(mutant.statement)
        if function is None or self._reach.ran_at_import(source, _own_statements(source, function)):
            return None
        place = function.name, min(node.lineno for node in (function, *function.decorator_list))
        old, new = (_code_at(place, text, source.path) for text in (source.text, mutant.text))
        is_fit = old.co_freevars == new.co_freevars and old.co_flags == new.co_flags
        return jobs.Patch(str(source.path), *place, marshal.dumps(new)) if is_fit else None


def _most_promising_first(candidates: list[_Candidate], name: str) -> Iterator[_Candidate]:
    """The pass's own lit file comes first, then cheap runs that take many paths through the file, and repeats last."""
    ranked, seen = [], Counter()
    for candidate in sorted(candidates, key=lambda each: each.seconds):
        paths = frozenset(case.reach.get(name) for case in candidate.live)
        seen[paths] += 1
        is_foreign = not _is_named_after(candidate.run.file, name)
        ranked.append(((is_foreign, candidate.seconds * seen[paths] / len(paths)), candidate))
    return (candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0]))


def _is_named_after(test: str, source: str) -> bool:
    """After the file, or after its folder where that is one pass or transform."""
    path = Path(source.replace("_", "-"))
    folders = path.parent.parts[3 if path.parts[1] == "passes" else 2 :]
    return test.startswith("test/passes/") and any(name in Path(test).stem for name in (path.stem, *folders))


def _own_statements(source: SourceFile, function: ast.AST) -> list[ast.stmt]:
    return [statement for statement, owner in source.function_of.items() if owner is function]


def _code_at(place: tuple[str, int], text: str, path: Path) -> CodeType:
    pending = [_compiled(text, path)]
    for code in pending:
        pending += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return next(code for code in pending if (code.co_name, code.co_firstlineno) == place)


@lru_cache(maxsize=2)
def _compiled(text: str, path: Path) -> CodeType:
    return compile(text, str(path), "exec", dont_inherit=True)
