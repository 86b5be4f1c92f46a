"""Tries a mutant on the runs that reach it, the most promising first, until one fails."""

import ast
import enum
import marshal
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from tools.mutation import jobs
from tools.mutation.mutants import Mutant, SourceFile
from tools.mutation.records import Record, Records
from tools.mutation.runs import Lit, Run, server
from tools.servers import ROOT

_START_SECONDS = 0.03
"""What it costs to start the commands of a run."""
_PATIENCE = 6
"""How many times its usual time a command may take, besides a second."""
_SEMANTICS_SECONDS = 20


class Verdict(enum.Enum):
    KILLED = "killed"
    ENDLESS = "killed by the time limit"
    SURVIVED = "survived"
    OUTLASTED = "survived the budget"
    UNREACHED = "reached by no case"

    @property
    def is_kill(self) -> bool:
        return self in (Verdict.KILLED, Verdict.ENDLESS)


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
    def __init__(self, lit: Lit, records: Records, warm_server: Path, budget: float) -> None:
        self._lit, self._records, self._warm, self._budget = lit, records, warm_server, budget

    def run(self, mutant: Mutant) -> Result:
        patch = self._patch(mutant)
        candidates = self._candidates(self._statements_affected(mutant))
        if not candidates:
            candidates = self._candidates({mutant.source.name: self._fallback(mutant)})
        if not candidates:
            return Result(Verdict.UNREACHED)
        setup = jobs.Setup(replaced={str(mutant.source.path): mutant.text})
        spent, tried = 0.0, 0
        with nullcontext(self._warm) if patch else server(setup) as folder:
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
        if passes or not (is_known_to_pass or self._lit.execute(run, replace(job, patch=None), self._warm)[0]):
            return None
        return Verdict.ENDLESS if any(isinstance(each, jobs.TimedOut) for each in answers) else Verdict.KILLED

    def _is_current(self, record: Record, name: str) -> bool:
        return record.versions.get(name) == self._records.versions[name]

    def _ran_at_import(self, source: SourceFile, statements: list[ast.stmt]) -> bool:
        records = (each for each in self._records.of.values() if self._is_current(each, source.name))
        marks = next((record.imported.get(source.name) for record in records), None)
        return bool(marks) and any(marks[source.numbers[statement]] for statement in statements)

    def _patch(self, mutant: Mutant) -> jobs.Patch | None:
        """None where the change has an effect while the module is imported, so that it needs a server of its own."""
        source = mutant.source
        function = source.function_of.get(mutant.statement)
        if function is None or self._ran_at_import(source, _own_statements(source, function)):
            return None
        place = function.name, min(node.lineno for node in (function, *function.decorator_list))
        old, new = (_code_at(place, text, source.path) for text in (source.text, mutant.text))
        is_fit = old.co_freevars == new.co_freevars and old.co_flags == new.co_flags
        return jobs.Patch(str(source.path), *place, marshal.dumps(new)) if is_fit else None

    def _is_used_later(self, mutant: Mutant) -> bool:
        source = mutant.source
        return mutant.statement not in source.numbers or self._ran_at_import(source, [mutant.statement])

    def _statements_affected(self, mutant: Mutant) -> dict[str, list[int]]:
        """A constant or a table is reached where it is used."""
        source = mutant.source
        if not self._is_used_later(mutant):
            return {source.name: [source.numbers[mutant.statement]]}
        names, affected = _names_defined(mutant.statement) or _names_defined(mutant.top), {}
        word = re.compile(rf"\b({'|'.join(names)})\b")
        for name in self._records.versions if names else ():
            if name == source.name or _imports((ROOT / name).read_text(), word):
                file = source if name == source.name else SourceFile(ROOT / name)
                affected[name] = [number for each, number in file.numbers.items() if names & _names_used(each)]
        return affected

    def _fallback(self, mutant: Mutant) -> list[int]:
        """A constant may be used through another one."""
        return list(mutant.source.numbers.values()) if self._is_used_later(mutant) else []

    def _candidates(self, statements: dict[str, list[int]]) -> list[_Candidate]:
        candidates = []
        for run, record in self._records.of.items():
            wanted = {name: numbers for name, numbers in statements.items() if self._is_current(record, name)}
            if wanted and (live := [case for case in record.cases if _reaches(case, wanted)]):
                candidates.append(_Candidate(run, record, live))
        return candidates


def _reaches(case: jobs.Case, statements: dict[str, list[int]]) -> bool:
    return any(name in case.reach and any(case.reach[name][n] for n in numbers) for name, numbers in statements.items())


def _most_promising_first(candidates: list[_Candidate], name: str) -> Iterator[_Candidate]:
    """Cheap runs that take many paths through the file come first, and those that repeat another's paths later."""
    ranked, seen = [], Counter()
    for candidate in sorted(candidates, key=lambda each: each.seconds):
        paths = frozenset(case.reach.get(name) for case in candidate.live)
        seen[paths] += 1
        ranked.append((candidate.seconds * seen[paths] / len(paths), candidate))
    return (candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0]))


def _own_statements(source: SourceFile, function: ast.AST) -> list[ast.stmt]:
    return [statement for statement, owner in source.function_of.items() if owner is function]


def _code_at(place: tuple[str, int], text: str, path: Path) -> CodeType:
    pending = [compile(text, str(path), "exec", dont_inherit=True)]
    for code in pending:
        pending += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return next(code for code in pending if (code.co_name, code.co_firstlineno) == place)


def _imports(text: str, word: re.Pattern[str]) -> bool:
    return any(word.search(names) for names in re.findall(r"(?m)^\s*from \S+ import (\([^)]*|.*)", text))


def _names_defined(statement: ast.stmt) -> set[str]:
    if hasattr(statement, "name"):
        return {statement.name}
    targets = getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)])
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}


def _names_used(statement: ast.stmt) -> set[str]:
    """Those in the statement's own expressions, and not in its blocks."""
    parts = [child for child in ast.iter_child_nodes(statement) if not isinstance(child, ast.stmt)]
    return {getattr(node, "id", None) or getattr(node, "attr", "") for part in parts for node in ast.walk(part)}
