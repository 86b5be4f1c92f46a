"""The RUN lines of lit files, which lit itself reads and executes, with commands from one of the tool's servers."""

import pickle
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import lit.discovery
import lit.LitConfig
import lit.Test
from lit import TestRunner

from tools.mutation import jobs
from tools.mutation.statements import digest
from tools.servers import SERVED, command_servers
from tools.sources import shown

_UNSERVED = re.compile(r"tensorc-fuzz|tensorc-reduce|external-pass|cmake|-m tensorc")
"""These would run the passes without the mutant."""
_SEES_MORE_THAN_OUTPUT = re.compile(r"\bnot |2>|&>|\|\||;|reproducer|tree-dir|generate-checks")


@dataclass(frozen=True)
class Run:
    """One RUN line, or all those of a file that share temporary files."""

    test: lit.Test.Test
    key: str
    """It changes with the file's text."""
    commands: tuple[str, ...]

    @property
    def file(self) -> str:
        return shown(Path(self.test.getSourcePath()))

    @property
    def is_plain(self) -> bool:
        return not any(map(_SEES_MORE_THAN_OUTPUT.search, self.commands))

    @property
    def verifies_semantics(self) -> bool:
        return any("--verify-semantics=strict" in command for command in self.commands)


class Lit:
    def __init__(self, paths: list[Path], scratch: Path) -> None:
        self._scratch = scratch
        self._config = lit.LitConfig.LitConfig(
            progname="lit",
            path=[],
            diagnostic_level="warning",
            useValgrind=False,
            valgrindLeakCheck=False,
            valgrindArgs=[],
            noExecute=False,
            debug=False,
            isWindows=False,
            order="lexical",
            params={"filecheck": "python"},
        )
        tests = lit.discovery.find_tests_for_inputs(self._config, list(map(str, paths)))
        self.runs = [run for test in sorted(tests, key=lambda test: test.getFullName()) for run in self._runs_of(test)]

    def _runs_of(self, test: lit.Test.Test) -> Iterator[Run]:
        test.suite.exec_root = str(self._scratch / "lit")
        script = TestRunner.parseIntegratedTestScript(test)
        if isinstance(script, lit.Test.Result) or test.isExpectedToFail():
            return
        folder, base = TestRunner.getTempPaths(test)
        substitutions = TestRunner.getDefaultSubstitutions(test, folder, base)
        commands = TestRunner.applySubstitutions(
            script, substitutions, dict.fromkeys(test.config.available_features, True)
        )
        # A false `%if` leaves a line without a command, which lit's quiet mode can't parse.
        commands = [command for command in commands if re.fullmatch(TestRunner.kPdbgRegex, command)[2].strip()]
        groups = [[command] for command in commands if folder not in command]
        groups.append([command for command in commands if folder in command])
        text = Path(test.getSourcePath()).read_text(errors="surrogateescape")
        for index, group in enumerate(groups):
            if group and not any(map(_UNSERVED.search, group)):
                yield Run(test, digest(*test.path_in_suite, text, str(index)), tuple(group))

    def execute(self, run: Run, job: jobs.Job, server: Path) -> tuple[bool, list[object]]:
        """Whether it passes, and what its commands have to tell."""
        path = self._scratch / "job"
        path.write_bytes(pickle.dumps(job))
        jobs.answers_to(path).unlink(missing_ok=True)
        variables = {"TENSORC_TEST_SERVERS": server, jobs.JOB: path, "TENSORC_MUTATION_SCRATCH": self._scratch}
        run.test.config.environment.update({name: str(value) for name, value in variables.items()})
        folder, base = TestRunner.getTempPaths(run.test)
        shutil.rmtree(folder, ignore_errors=True)
        Path(folder).mkdir(parents=True)
        inside = str(Path(folder).parent)
        status = TestRunner.executeScriptInternal(run.test, self._config, base, run.commands, inside, debug=False)[2]
        return status == 0, list(jobs.items_in(jobs.answers_to(path)))


@contextmanager
def server(setup: jobs.Setup) -> Iterator[Path]:
    """One process serves all the commands. Gives its folder."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "setup").write_bytes(pickle.dumps(setup))
        for command in SERVED:
            (folder / command).symlink_to("socket")
        with command_servers(folder, {"socket": ["tools.mutation.served"]}, **{jobs.SETUP: str(folder / "setup")}):
            yield folder
