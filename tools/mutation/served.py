"""The commands as the mutation tool's servers run them: with probes or a mutant, and without the chunks that are known.

Importing this module sets the process up as a server's.
"""

import _imp
import builtins
import contextlib
import gc
import importlib
import io
import marshal
import os
import pickle
import pkgutil
import resource
import signal
import sys
import time
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FunctionType

from tools.mutation import infection, jobs, probes
from tools.mutation.layouts import Layout
from tools.mutation.mutants import SourceFile
from tools.mutation.statements import digest
from tools.servers import ROOT, SERVED
from tools.sources import shown

_WARM_PACKAGES = ("dialects", "interpreter", "analysis", "transforms", "passes")
_WARM_MODULES = ("cli.semantic_flags", "cli.declines", "checking.baselines", "rewrite.explain")
_SEMANTICS = "--verify-semantics=strict"
_PACKAGE = f"{ROOT / 'tensorc'}{os.sep}"
_ZERO_OR_ONE = bytes(map(bool, range(256)))

_setup_file = Path(os.environ[jobs.SETUP])
_setup = pickle.loads(_setup_file.read_bytes())
_marks: dict[str, bytearray] = {}


def _probed_code(path, has_marks):
    name, version = shown(path), digest(path.read_text())
    layout_file = jobs.layout_file(_setup.cache, name, version)
    saved, marks = layout_file.with_suffix(".code"), f"_marks_{digest(name)}" if has_marks else None
    if not saved.exists():
        source, count = SourceFile(path), 0
        if has_marks:
            layout = Layout.of(source)
            count = len(layout.places)
            jobs.save(layout_file, pickle.dumps(layout))
        jobs.save(saved, marshal.dumps((probes.with_probes(source, marks), count)))
    code, count = marshal.loads(saved.read_bytes())
    # Another checkout may have compiled it.
    _imp._fix_co_filename(code, str(path))
    if has_marks:
        _marks[name] = vars(builtins)[marks] = bytearray(count)
    return code


def _intercept_imports():
    ordinary, probed = SourceFileLoader.get_code, set(_setup.probed)
    vars(builtins)[probes.RUNTIME] = infection

    def get_code(loader, name):
        if loader.path in _setup.replaced:
            return compile(_setup.replaced[loader.path], loader.path, "exec", dont_inherit=True)
        if probed and loader.path.startswith(_PACKAGE):
            return _probed_code(Path(loader.path), loader.path in probed)
        return ordinary(loader, name)

    SourceFileLoader.get_code = get_code


def _import_in_advance():
    names = ["filecheck.main", "tensorc.cli.opt", *(f"tensorc.{name}" for name in _WARM_MODULES)]
    if not _setup.replaced:
        names += [name for modules in SERVED.values() for name in modules]
        for package in _WARM_PACKAGES:
            found = pkgutil.walk_packages([str(ROOT / "tensorc" / package)], f"tensorc.{package}.")
            names += [module.name for module in found]
    for name in names:
        # If a mutant breaks an import, it does so again in the command that needs it.
        with contextlib.suppress(Exception if _setup.replaced else ()):
            importlib.import_module(name)


def _take_reach():
    reach = {name: bytes(marks.translate(_ZERO_OR_ONE)) for name, marks in _marks.items() if marks.strip(b"\0")}
    for name, marks in reach.items():
        _marks[name][:] = bytes(len(marks))
    return reach


def _loaded_functions():
    functions = {}
    for function in gc.get_objects():
        if type(function) is FunctionType:
            code = function.__code__
            functions.setdefault((code.co_filename, code.co_name, code.co_firstlineno), []).append(function)
    return functions


gc.disable()
_intercept_imports()
_import_in_advance()
gc.enable()
jobs.append(jobs.answers_to(_setup_file), _take_reach())
_functions = {} if _setup.probed or _setup.replaced else _loaded_functions()


class _Command:
    def __init__(self):
        path = Path(os.environ[jobs.JOB])
        self.job, self.answers = pickle.loads(path.read_bytes()), jobs.answers_to(path)
        if self.job.skips_semantics and sys.argv[1:2] == [_SEMANTICS]:
            del sys.argv[1]
        words = " ".join(word for word in sys.argv if word != _SEMANTICS)
        self.name = words.replace(os.environ["TENSORC_MUTATION_SCRATCH"], "").replace(str(ROOT), "")
        self.start = time.process_time()

    def run(self):
        if self.job.seconds:
            self._limit_time(self.job.seconds)
        if patch := self.job.patch:
            for function in _functions[patch.path, patch.name, patch.line]:
                function.__code__ = marshal.loads(patch.code)
        if sys.argv[0] == "filecheck":
            return self._filecheck()
        module = importlib.import_module(SERVED[sys.argv[0]][0])
        if sys.argv[0] == "tensorc-opt" and self.job.is_plain:
            self._intercept_chunks(module._Job)
        try:
            return module.main()
        finally:
            self._note("", None)

    def _note(self, key, output):
        jobs.append(self.answers, jobs.Case(key, output, time.process_time() - self.start, _take_reach()))
        self.start = time.process_time()

    def _limit_time(self, seconds):
        def stop(*_):
            jobs.append(self.answers, jobs.TimedOut())
            os._exit(1)

        signal.signal(signal.SIGPROF, stop)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        # No Python handler runs while compiled code loops.
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 2,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def _intercept_chunks(self, kind):
        ordinary = kind.output_of

        def output_of(run, part):
            if isinstance(part, Path):
                return ordinary(run, part)
            key = digest(self.name, str(part.first_line), part.text)
            if key in self.job.replayed:
                return self.job.replayed[key]
            if _marks:
                self._note("", None)
            output = ordinary(run, part)
            if run.has_failed:
                sys.exit(1)
            self._note(key, output)
            return output

        kind.output_of = output_of

    def _filecheck(self):
        from filecheck.main import main

        if any("-input-file" in word for word in sys.argv):
            return main()
        text = sys.stdin.read()
        key, sys.stdin = digest(self.name, text), io.StringIO(text)
        if key in self.job.accepted:
            return 0
        try:
            main()
        except SystemExit as exit:
            if not exit.code:
                jobs.append(self.answers, jobs.Accepted(key))
            raise


def main():
    return _Command().run()
