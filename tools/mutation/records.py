"""What each run of the lit suite does without a mutant: its outputs, its time and the statements that it reaches."""

import os
import pickle
import sys
from dataclasses import dataclass
from pathlib import Path

from tools.mutation import jobs
from tools.mutation.runs import Lit, Run, server
from tools.mutation.statements import digest
from tools.servers import ROOT
from tools.sources import FOLDERS, python_files, shown


@dataclass
class Record:
    passes: bool
    cases: list[jobs.Case]
    accepted: frozenset[str]
    versions: dict[str, str]
    """The digest of each source file that it reached."""
    imported: jobs.Reach
    """Of those files, the statements that ran while they were imported."""
    checkout: str
    """The digest of all the code that it was made with."""


class Records:
    """They are kept between calls, and made again for a lit file that has changed, or that reached a changed target."""

    def __init__(self, lit: Lit, targets: list[Path], cache: Path, *, refresh: bool) -> None:
        self._lit, self._cache = lit, cache
        self._files = sorted({*python_files(FOLDERS), *targets})
        self.versions = {shown(path): digest(path.read_text()) for path in self._files}
        code = python_files([ROOT / "tensorc", ROOT / "tools" / "mutation"])
        self.checkout = digest(str(ROOT), *(path.read_text() for path in code))
        cache.mkdir(parents=True, exist_ok=True)
        self.of = {run: None if refresh else self._saved(run, set(map(shown, targets))) for run in lit.runs}
        if missing := [run for run, record in self.of.items() if record is None]:
            self._record(missing)
        for file in sorted({run.file for run, record in self.of.items() if not record.passes}):
            print(f"warning: a RUN line of {file} fails without a mutant, and is left out", file=sys.stderr)
        self.of = {run: record for run, record in self.of.items() if record.passes}

    def _saved(self, run: Run, targets: set[str]) -> Record | None:
        try:
            record = pickle.loads((self._cache / run.key).read_bytes())
        except FileNotFoundError:
            return None
        is_current = all(record.versions[name] == self.versions[name] for name in targets & record.versions.keys())
        return record if record.checkout == self.checkout or (record.passes and is_current) else None

    def _record(self, runs: list[Run]) -> None:
        print(f"recording what {len(runs)} runs reach", file=sys.stderr)
        with server(jobs.Setup(probed=list(map(str, self._files)), cache=self._cache)) as folder:
            for run in runs:
                job = jobs.Job(is_plain=run.is_plain, skips_semantics=run.is_plain)
                passes, answers = self._lit.execute(run, job, folder)
                cases = [each for each in answers if isinstance(each, jobs.Case)]
                accepted = frozenset(each.digest for each in answers if isinstance(each, jobs.Accepted))
                versions = {name: self.versions[name] for case in cases for name in case.reach}
                at_import = next(jobs.items_in(jobs.answers_to(folder / "setup")), {})
                imported = {name: marks for name, marks in at_import.items() if name in versions}
                self.of[run] = Record(passes, _merged(cases), accepted, versions, imported, self.checkout)
                draft = self._cache / f"{run.key}.{os.getpid()}"
                draft.write_bytes(pickle.dumps(self.of[run]))
                draft.replace(self._cache / run.key)


def _merged(cases: list[jobs.Case]) -> list[jobs.Case]:
    """The chunks, and one case for all else."""
    rest, reach = [case for case in cases if not case.is_chunk], {}
    for case in rest:
        for name, marks in case.reach.items():
            reach[name] = bytes(map(max, marks, reach.get(name, marks)))
    return [*(case for case in cases if case.is_chunk), jobs.Case("", None, sum(case.seconds for case in rest), reach)]
