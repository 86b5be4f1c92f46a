"""What each run of the lit suite does without a mutant: its outputs, its time and the marks that it sets."""

import pickle
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tools.mutation import jobs
from tools.mutation.layouts import Layout
from tools.mutation.mutants import source_file
from tools.mutation.runs import Lit, Run, server
from tools.mutation.statements import digest
from tools.servers import ROOT
from tools.sources import FOLDERS, python_files, shown

_FORMAT_MODULES = ("effects", "infection", "jobs", "layouts", "mutants", "probes", "statements")
"""These decide what a record means."""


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
    """They are kept between calls, and made again for a lit file that has changed, or reached changed code of a target.

    A run has a record for each checkout that needed one, so checkouts that share the folder don't undo each other's.
    """

    def __init__(self, lit: Lit, targets: set[Path], folder: Path, *, refresh: bool) -> None:
        meaning = (Path(__file__).with_stem(name).read_text() for name in _FORMAT_MODULES)
        self._lit, self._folder = lit, folder / digest(sys.version, *meaning)
        self._files, self._targets = python_files(FOLDERS), set(map(shown, targets))
        texts = {path: path.read_text() for path in python_files([ROOT / "tensorc", ROOT / "tools" / "mutation"])}
        self.versions = {shown(path): digest(texts[path]) for path in self._files}
        self.checkout = digest(str(ROOT), *texts.values())
        self._layout = cache(self._layout)
        self.of = {run: None if refresh else next(self._saved(run), None) for run in lit.runs}
        if missing := [run for run, record in self.of.items() if record is None]:
            self._record(missing)
        for file in sorted({run.file for run, record in self.of.items() if not record.passes}):
            print(f"warning: a RUN line of {file} fails without a mutant, and is left out", file=sys.stderr)
        self.of = {run: record for run, record in self.of.items() if record.passes}

    def _saved(self, run: Run) -> Iterator[Record]:
        """This checkout's own comes first, and then the newest."""
        paths = (self._folder / run.key).glob("*.record")
        for path in sorted(paths, key=lambda path: (path.stem != self.checkout, -path.stat().st_mtime)):
            record = pickle.loads(path.read_bytes())
            if record.checkout == self.checkout or (record.passes and (record := self._for_targets(record))):
                yield record

    def _for_targets(self, record: Record) -> Record | None:
        for name in self._targets & record.versions.keys():
            if record.versions[name] == self.versions[name]:
                continue
            old, new = self._layout(name, record.versions[name]), self._layout(name, self.versions[name])
            for reach in [record.imported, *(case.reach for case in record.cases)]:
                if name in reach:
                    reach[name] = new.moved_from(old, reach[name])
                    if reach[name] is None:
                        return None
            record = replace(record, versions=record.versions | {name: self.versions[name]})
        return record

    def _layout(self, name: str, version: str) -> Layout:
        path = jobs.layout_file(self._folder, name, version)
        return pickle.loads(path.read_bytes()) if path.exists() else Layout.of(source_file(ROOT / name))

    def _record(self, runs: list[Run]) -> None:
        print(f"recording what {len(runs)} runs reach", file=sys.stderr)
        with server(jobs.Setup(probed=list(map(str, self._files)), cache=self._folder)) as folder:
            for run in runs:
                job = jobs.Job(is_plain=run.is_plain, skips_semantics=run.is_plain)
                passes, answers = self._lit.execute(run, job, folder)
                cases = [each for each in answers if isinstance(each, jobs.Case)]
                accepted = frozenset(each.digest for each in answers if isinstance(each, jobs.Accepted))
                versions = {name: self.versions[name] for case in cases for name in case.reach}
                at_import = next(jobs.items_in(jobs.answers_to(folder / "setup")), {})
                imported = {name: marks for name, marks in at_import.items() if name in versions}
                self.of[run] = Record(passes, _merged(cases), accepted, versions, imported, self.checkout)
                jobs.save(self._folder / run.key / f"{self.checkout}.record", pickle.dumps(self.of[run]))


def _merged(cases: list[jobs.Case]) -> list[jobs.Case]:
    """The chunks, and one case for all else."""
    rest = [case for case in cases if not case.is_chunk]
    names = {name for case in rest for name in case.reach}
    reach = {name: jobs.union(case.reach[name] for case in rest if name in case.reach) for name in names}
    return [*(case for case in cases if case.is_chunk), jobs.Case("", None, sum(case.seconds for case in rest), reach)]
