"""Shrinks a program for as long as it still shows a fault.

Say which fault with one of:

  --test=COMMAND                 `COMMAND CANDIDATE` exits with status 0
  --pipeline=... --crashes       a pass raises an exception, leaves invalid IR or ends the process
  --pipeline=... --error=TEXT    the pipeline fails with that text in a message
  --pipeline=... --miscompiles   a pass changes what a function computes
  --mismatch                     compiled code differs from the interpreter
  --external-pass=COMMAND        another compiler's pass miscompiles, crashes, hangs, fails or makes invalid IR

The pipeline is by default a reproducer's own, or else the whole compiler. OUT always holds the best program so far.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tensorc.checking import probes
from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.differential import WRONG_RESULT, Settings, host_runs, warm_up
from tensorc.checking.foreign.examiner import Examiner
from tensorc.checking.isolation import Ending, run_alone, stopping_on_termination
from tensorc.checking.semantics import VerifySemantics
from tensorc.checking.symptoms import Phase, Probe, Symptom, symptom_of
from tensorc.checking.trials import draw_trials
from tensorc.cli.common import (
    CommandParser,
    UsageError,
    add_device_option,
    check_positive,
    check_seed,
    check_target,
    read_input,
    refuse_overwriting,
    run_command,
    tell,
    write_output,
)
from tensorc.cli.consent import add_consent_flags, require_consent
from tensorc.cli.external_flags import add_external_flags, passes_of_chain
from tensorc.cli.findings import filed_text
from tensorc.dialects import load_dialects
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.foreign.errors import CommandError, Unreadable
from tensorc.foreign.findings import Finding, FindingError, Kind
from tensorc.frontends.files import is_onnx, read_module
from tensorc.ir.diagnostics import Error
from tensorc.passes import load_passes
from tensorc.passes.common.external import external_passes
from tensorc.passes.pipeline import STAGES
from tensorc.passes.targets import pipeline_for
from tensorc.reducer.findings import FindingReduction
from tensorc.reducer.search import Reduction
from tensorc.rewrite.pipelines import Step, parse_pipeline, run_pipeline, spell_pipeline
from tensorc.rewrite.reproducers import read_reproducer, reproducer_text
from tensorc.system.limits import usable_cores

_LEAST_SECONDS = 10
_SLOWDOWN = 5
"""A candidate may take this many times as long as the input did, and at least `_LEAST_SECONDS`."""
_QUIET_SECONDS = 10


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-reduce", __doc__)
    add, fault = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("file", help="the program or reproducer, or - for standard input")
    add("-o", dest="output", metavar="OUT", help="write here; by default to standard output, at the end")
    fault("--test", metavar="COMMAND", help="a shell command, to which the path of each candidate is added")
    fault("--crashes", action="store_true", help="keep the pipeline crashing in the same place")
    fault("--error", metavar="TEXT", help="keep the pipeline failing with this text")
    fault("--miscompiles", action="store_true", help="keep the same pass changing the meaning")
    fault("--mismatch", action="store_true", help="keep compiled code differing from the interpreter in the same way")
    add("--pipeline", "--pass-pipeline", metavar="PASSES", help="as for tensorc-opt; with --mismatch, run these first")
    add_external_flags(parser, "a command such as 'iree-opt --cse', to run after the pipeline; OUT is then a lit test")
    add_consent_flags(parser)
    add("--target", default="host", metavar="NAME", help="the target, where the pipeline is the whole compiler")
    add_device_option(parser)
    add("--tiny-tiles", action="store_true", help="force tiny tiles, where the pipeline is the whole compiler")
    add("--threads", type=int, metavar="N", help="the threads of compiled code")
    add("--seed", type=int, default=0, help="the seed of the random inputs")
    add("--jobs", "-j", type=int, default=usable_cores(), metavar="N", help="tests at once; by default one a core")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="the most time for one test")
    add("--allow-unregistered-dialect", action="store_true", help="read ops of unknown dialects in the generic form")
    add("--quiet", "-q", action="store_true", help="show no progress")
    return parser


def _check_usage(options: argparse.Namespace) -> None:
    check_target(options.target)
    check_positive(options, "jobs", "timeout", "threads")
    check_seed("--seed", options.seed)
    refuse_overwriting(options.file, "the reduced program", options.output)
    has_passes = options.pipeline is not None or options.external_pass
    if options.test is not None and (has_passes or not options.test.strip()):
        raise UsageError("--test needs a command, and takes no --pipeline: the command runs what it likes")


def _read(options: argparse.Namespace) -> tuple[ModuleOp, str | None]:
    """The module, and its pipeline if the file is a reproducer."""
    if is_onnx(Path(options.file)):
        return read_module(Path(options.file)), None
    source = read_input(options.file)
    reproducer = read_reproducer(source)
    module = parse_module(source, allow_unregistered=options.allow_unregistered_dialect)
    return module, reproducer and reproducer.pipeline


def _file_text(ir: str, pipeline: str | None) -> str:
    return ir if pipeline is None else reproducer_text(ir, pipeline)


def _is_wanted(finding: Finding, options: argparse.Namespace) -> bool:
    if options.crashes:
        return finding.kind in (Kind.CRASH, Kind.HANG, Kind.INVALID_IR)
    return finding.kind is Kind.MISCOMPILE if options.miscompiles else options.error in finding.message


class _Job:
    """One run of the command. It saves each better program, and says how far the search is."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._start = self._last_said = time.monotonic()
        self._module, stored = _read(options)
        self._pipeline: str | None = options.pipeline if options.pipeline is not None else stored
        if options.pipeline is None and options.test is None and not options.external_pass:
            require_consent(parse_pipeline(stored or ""), options)
        if commands := [step for chain in options.external_pass for step in passes_of_chain(chain, options)]:
            self._pipeline = spell_pipeline([*parse_pipeline(options.pipeline or ""), *commands])
        self._stored = None if stored is None else self._pipeline
        self._reduction: Reduction | None = None
        self._earlier_tests = 0

    def run(self, folder: Path) -> None:
        options = self._options
        # Each test runs in a forked process, which then needs to import nothing.
        load_dialects()
        load_passes()
        if options.test is not None:
            self._reduce(partial(self._test, folder))
        elif options.mismatch:
            self._reduce(self._mismatch())
        elif finding := self._finding():
            self._reduce_finding(finding)
        elif options.crashes:
            self._reduce(partial(probes.pipeline_crashes, self._steps()))
        elif options.miscompiles:
            self._reduce_miscompile(self._steps())
        elif options.error is not None:
            self._reduce(partial(probes.pipeline_reports, self._steps(), options.error))
        else:
            raise UsageError("say which fault to keep: --test, --crashes, --error, --miscompiles or --mismatch")

    def _finding(self) -> Finding | None:
        """The first of an external pass. None leaves the fault to tensorc's own passes."""
        options, steps = self._options, self._steps()
        if not (commands := external_passes(steps)):
            return None
        has_no_kind = not (options.crashes or options.miscompiles or options.error is not None)
        checker = VerifySemantics(options.seed)
        try:
            run_pipeline(steps, self._module.clone(), [checker] if has_no_kind or options.miscompiles else [])
        except FindingError as error:
            if has_no_kind or _is_wanted(error.finding, options):
                return error.finding
            raise Error(f"there is nothing to reduce: the input shows another fault: {error.finding}") from None
        except Unreadable:
            pass
        except Exception as error:
            if has_no_kind or isinstance(error, CommandError):
                raise
            return None
        if has_no_kind or len(commands) == len(steps):
            skips = "".join(f"; it couldn't be checked: {skip.reason}" for skip in checker.skipped[:1])
            raise Error(f"there is nothing to reduce: the input doesn't show the fault{skips}")
        return None

    def _reduce_finding(self, finding: Finding) -> None:
        examiner = Examiner(partial(draw_trials, seed=self._options.seed), DEFAULT_STEPS)
        self._search(FindingReduction(finding, examiner))

    def _steps(self) -> list[Step]:
        if self._pipeline is not None:
            return parse_pipeline(self._pipeline)
        return [pipeline_for(self._options.target, tiny_tiles=self._options.tiny_tiles)]

    def _test(self, folder: Path, module: ModuleOp) -> probes.Findings:
        text = _file_text(str(module), self._stored)
        return probes.command_succeeds(self._options.test, folder, self._options.timeout, text)

    def _mismatch(self) -> Probe:
        options = self._options
        warm_up()
        stage = None if host_runs(options.target, options.device) else STAGES[-1]
        settings = Settings(
            options.target, options.tiny_tiles, options.threads, stage, self._pipeline or "", device=options.device
        )
        return partial(probes.compiled_differs, settings, options.seed)

    def _reduce_miscompile(self, steps: Sequence[Step]) -> None:
        """A tiled model is slow in the interpreter. Native code may show the fault too, and then shrinks it first."""
        seed, every_pass = self._options.seed, partial(probes.pipeline_miscompiles, steps, self._options.seed)
        ending = self._look(partial(probes.pipeline_miscompiles_early, steps, seed))
        if probes.UNDECIDED in ending.messages:
            mismatch, whole = self._mismatch(), self._module
            if (native := symptom_of(self._look(mismatch))) and native.key == WRONG_RESULT:
                self._reduce(mismatch, native)
            ending = self._look(every_pass)
            if self._module is not whole and not symptom_of(ending):
                self._module, self._reduction = whole, None
                ending = self._look(every_pass)
        symptom = self._required_symptom(ending)
        self._reduce(partial(probes.pass_miscompiles, steps, seed, symptom.key), symptom)

    def _look(self, probe: Probe) -> Ending[Phase | Symptom]:
        return run_alone(partial(probe, self._module), self._options.timeout)

    def _required_symptom(self, ending: Ending[Phase | Symptom]) -> Symptom:
        if symptom := symptom_of(ending):
            return symptom
        slow = f"it takes more than {self._options.timeout:g} seconds; raise --timeout"
        said = slow if ending.timed_out else ending.output
        raise Error(f"there is nothing to reduce: the input doesn't show the fault{f': {said}' if said else ''}")

    def _reduce(self, probe: Probe, symptom: Symptom | None = None) -> None:
        symptom = symptom or self._required_symptom(self._look(probe))
        self._search(Reduction(self._module, probe, symptom, self._options.allow_unregistered_dialect))

    def _search(self, reduction: Reduction) -> None:
        options = self._options
        seconds = min(options.timeout, max(_LEAST_SECONDS, _SLOWDOWN * (time.monotonic() - self._start)))
        self._earlier_tests += self._reduction.tested if self._reduction else 0
        self._reduction = reduction
        self._report(reduction.symptom.description, True)
        self._reduction.run(options.jobs, seconds, self._report)
        self._module = self._reduction.module

    def _report(self, strategy: str, is_better: bool) -> None:
        path = Path(self._options.output or "-")
        if is_better and str(path) != "-" and (path.is_file() or not path.exists()):
            self._save()
        if is_better or time.monotonic() > self._last_said + _QUIET_SECONDS:
            self._say(strategy + ("" if is_better else "..."))

    def finish(self, how: str) -> None:
        if not self._reduction:
            return
        if isinstance(self._reduction, FindingReduction):
            write_output(self._options.output, filed_text(self._reduction.finding()))
        else:
            self._save()
        self._say(f"{how}: {self._reduction.symptom.description}")

    def _save(self) -> None:
        assert self._reduction is not None
        stored = None if isinstance(self._reduction, FindingReduction) else self._stored
        write_output(self._options.output, _file_text(self._reduction.best.text, stored))

    def _say(self, what: str) -> None:
        assert self._reduction is not None
        self._last_said, best = time.monotonic(), self._reduction.best
        if not self._options.quiet:
            counts = f"{self._earlier_tests + self._reduction.tested:5} tests {best.ops:6} ops {len(best.text):9} bytes"
            tell(f"{self._last_said - self._start:6.1f} s {counts}  {what}")


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    _check_usage(options)
    job, folder = _Job(options), tempfile.TemporaryDirectory(prefix="tensorc-reduce-", ignore_cleanup_errors=True)
    try:
        with folder, stopping_on_termination():
            job.run(Path(folder.name))
    except KeyboardInterrupt:
        job.finish("interrupted, with the best so far")
        raise
    job.finish("done")
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-reduce", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
