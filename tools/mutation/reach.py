"""Which of the recorded cases a mutant can make a difference to."""

import ast
import re
from collections.abc import Iterator
from functools import cache

from tools.mutation import jobs
from tools.mutation.mutants import Mutant, SourceFile, source_file
from tools.mutation.records import Record, Records
from tools.mutation.runs import Run
from tools.mutation.verdicts import Verdict
from tools.servers import ROOT

_Wanted = dict[str, list[int]]
"""For each source file, the numbers of some marks."""


class Reach:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._current, self._marks = cache(self._current), cache(self._marks)

    def sure_verdict(self, mutant: Mutant) -> Verdict | None:
        """None where it takes a trial."""
        source = mutant.source
        if self._is_used_later(mutant):
            return None if self._marks(source.name) or self.cases_for(mutant) else Verdict.UNREACHED
        if not self.has_run(source, mutant.statement):
            return Verdict.UNREACHED
        return None if self._marks(source.name)[mutant.mark] else Verdict.UNINFECTED

    def cases_for(self, mutant: Mutant) -> dict[Run, list[jobs.Case]]:
        """A constant or a table is reached where it is used, which may be through another one."""
        source = mutant.source
        if not self._is_used_later(mutant):
            return self._cases_with({source.name: [mutant.mark]})
        return self._cases_with(dict(self._uses(mutant))) or self._cases_with({source.name: [*source.numbers.values()]})

    def has_run(self, source: SourceFile, statement: ast.stmt) -> bool:
        marks = self._marks(source.name)
        return bool(marks and marks[source.numbers[statement]])

    def ran_at_import(self, source: SourceFile, statements: list[ast.stmt]) -> bool:
        marks = next((record.imported.get(source.name) for record in self._current(source.name).values()), None)
        return bool(marks) and any(marks[source.numbers[statement]] for statement in statements)

    def _current(self, name: str) -> dict[Run, Record]:
        """The records that reached the file as it is now."""
        version = self._records.versions[name]
        return {run: record for run, record in self._records.of.items() if record.versions.get(name) == version}

    def _marks(self, name: str) -> bytes:
        cases = (case for record in self._current(name).values() for case in record.cases)
        return jobs.union(case.reach[name] for case in cases if name in case.reach)

    def _is_used_later(self, mutant: Mutant) -> bool:
        return mutant.statement not in mutant.source.numbers or self.ran_at_import(mutant.source, [mutant.statement])

    def _uses(self, mutant: Mutant) -> Iterator[tuple[str, list[int]]]:
        names = _names_defined(mutant.statement) or _names_defined(mutant.top)
        for name in self._records.versions if names else ():
            if name == mutant.source.name or {*names, mutant.source.path.stem} & _names_imported(name):
                numbers = source_file(ROOT / name).numbers
                yield name, [number for statement, number in numbers.items() if names & _names_used(statement)]

    def _cases_with(self, wanted: _Wanted) -> dict[Run, list[jobs.Case]]:
        found = {}
        for run, record in self._records.of.items():
            known = {name: numbers for name, numbers in wanted.items() if run in self._current(name)}
            if known and (cases := [case for case in record.cases if _sets_any(case, known)]):
                found[run] = cases
        return found


def _sets_any(case: jobs.Case, wanted: _Wanted) -> bool:
    return any(name in case.reach and any(case.reach[name][n] for n in numbers) for name, numbers in wanted.items())


@cache
def _names_imported(name: str) -> set[str]:
    lists = re.findall(r"(?m)^\s*from \S+ import (\([^)]*|.*)", (ROOT / name).read_text())
    return set(re.findall(r"\w+", " ".join(lists)))


def _names_defined(statement: ast.stmt) -> set[str]:
    if hasattr(statement, "name"):
        return {statement.name}
    targets = getattr(statement, "targets", None) or filter(None, [getattr(statement, "target", None)])
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}


def _names_used(statement: ast.stmt) -> set[str]:
    """Those in the statement's own expressions, and not in its blocks."""
    parts = [child for child in ast.iter_child_nodes(statement) if not isinstance(child, ast.stmt)]
    return {getattr(node, "id", None) or getattr(node, "attr", "") for part in parts for node in ast.walk(part)}
