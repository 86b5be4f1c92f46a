"""Shrinks a program for as long as it still shows a fault.

Say which fault with one of:

  --test=COMMAND                 `COMMAND CANDIDATE` exits with status 0
  --pipeline=... --crashes       a pass raises an exception, leaves invalid IR or ends the process
  --pipeline=... --error=TEXT    the pipeline fails with that text in a message
  --pipeline=... --miscompiles   a pass changes what a function computes
  --mismatch                     compiled code differs from the interpreter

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

from tensorc.cli.common import CommandParser, UsageError, check_target, read_input, run_command, write_output
from tensorc.debug import probes
from tensorc.debug.differential import Settings, host_runs, warm_up
from tensorc.debug.isolation import Ending, run_alone, stopping_on_termination, usable_cores
from tensorc.debug.reducer.search import ANY_SYMPTOM, Reduction
from tensorc.debug.symptoms import Phase, Probe, Symptom, symptom_of
from tensorc.dialects import load_dialects
from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.frontends.files import is_onnx, read_module
from tensorc.ir.diagnostics import Error
from tensorc.passes import load_passes
from tensorc.passes.pipeline import STAGES, CPUPipeline
from tensorc.rewrite.pipelines import Step, parse_pipeline
from tensorc.rewrite.reproducers import read_reproducer, reproducer_text

_LEAST_SECONDS = 10
_SLOWDOWN = 5
"""A candidate may take this many times as long as the input did, and at least `_LEAST_SECONDS`."""
_QUIET_SECONDS = 10


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-reduce", __doc__)
    add, fault = parser.add_argument, parser.add_mutually_exclusive_group(required=True).add_argument
    add("file", help="the program or reproducer, or - for standard input")
    add("-o", dest="output", metavar="OUT", help="write here; by default to standard output, at the end")
    fault("--test", metavar="COMMAND", help="a shell command, to which the path of each candidate is added")
    fault("--crashes", action="store_true", help="keep the pipeline crashing in the same place")
    fault("--error", metavar="TEXT", help="keep the pipeline failing with this text")
    fault("--miscompiles", action="store_true", help="keep the same pass changing the meaning")
    fault("--mismatch", action="store_true", help="keep compiled code differing from the interpreter in the same way")
    add("--pipeline", "--pass-pipeline", metavar="PASSES", help="as for tensorc-opt; with --mismatch, run these first")
    add("--target", default="host", metavar="CPU", help="the target, where the pipeline is the whole compiler")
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
    for name in ("jobs", "timeout", "threads"):
        if (number := getattr(options, name)) is not None and not 0 < number < 1e6:
            raise UsageError(f"--{name} is {number}, but must be positive and below a million")
    if options.seed < 0:
        raise UsageError(f"--seed is {options.seed}, but can't be negative")
    if options.test is not None and (options.pipeline is not None or not options.test.strip()):
        raise UsageError("--test needs a command, and takes no --pipeline: the command runs what it likes")


def _read(options: argparse.Namespace) -> tuple[ModuleOp, str | None]:
    """The module, and its pipeline if the file is a reproducer."""
    if is_onnx(Path(options.file)):
        return read_module(Path(options.file)), None
    source = read_input(options.file)
    reproducer = read_reproducer(source)
    module = parse_module(source, allow_unregistered=options.allow_unregistered_dialect)
    return module, reproducer and reproducer.pipeline


def _probe(options: argparse.Namespace, steps: Sequence[Step], folder: Path, stored: str | None) -> Probe:
    if options.test is not None:

        def run_test(module: ModuleOp) -> probes.Findings:
            return probes.command_succeeds(options.test, folder, options.timeout, _file_text(str(module), stored))

        return run_test
    if options.mismatch:
        warm_up()
        stage = None if host_runs(options.target) else STAGES[-1]
        settings = Settings(options.target, options.tiny_tiles, options.threads, stage, options.pipeline or "")
        return partial(probes.compiled_differs, settings, options.seed)
    if options.miscompiles:
        return partial(probes.pipeline_miscompiles, steps, options.seed)
    return (
        partial(probes.pipeline_crashes, steps)
        if options.crashes
        else partial(probes.pipeline_reports, steps, options.error)
    )


def _file_text(ir: str, pipeline: str | None) -> str:
    return ir if pipeline is None else reproducer_text(ir, pipeline)


def _symptom(ending: Ending[Phase | Symptom], options: argparse.Namespace) -> Symptom:
    if symptom := symptom_of(ending):
        return symptom
    said = f"it takes more than {options.timeout:g} seconds; raise --timeout" if ending.timed_out else ending.output
    raise Error(f"there is nothing to reduce: the input doesn't show the fault{f': {said}' if said else ''}")


class _Progress:
    """Saves each better program, and says how far the search is."""

    def __init__(self, reduction: Reduction, options: argparse.Namespace, stored: str | None, start: float) -> None:
        self._reduction, self._options, self._stored = reduction, options, stored
        self._start = self._last_said = start
        path = Path(options.output or "-")
        self.saves_each = str(path) != "-" and (path.is_file() or not path.exists())

    def __call__(self, strategy: str, is_better: bool) -> None:
        if is_better and self.saves_each:
            self.save()
        if is_better or time.monotonic() > self._last_said + _QUIET_SECONDS:
            self.say(strategy + ("" if is_better else "..."))

    def save(self) -> None:
        write_output(self._options.output, _file_text(self._reduction.best.text, self._stored))

    def say(self, what: str) -> None:
        self._last_said, best = time.monotonic(), self._reduction.best
        if not self._options.quiet:
            counts = f"{self._reduction.tested:5} tests {best.ops:6} ops {len(best.text):9} bytes"
            print(f"{self._last_said - self._start:6.1f} s {counts}  {what}", file=sys.stderr, flush=True)


def _find_faulty_pass(
    reduction: Reduction, module: ModuleOp, steps: Sequence[Step], options: argparse.Namespace, progress: _Progress
) -> None:
    """Checking every pass on a whole model is slow once it is tiled, so pieces of it are tried before that."""
    whole, reduction.probe = reduction.probe, partial(probes.pipeline_miscompiles_in_the_end, steps, options.seed)
    ending = run_alone(partial(probes.pipeline_miscompiles_early, steps, options.seed, module), options.timeout)
    if probes.UNDECIDED not in ending.messages:
        reduction.symptom = _symptom(ending, options)
    else:
        progress.say("the whole is slow to check, so pieces come first")
        if not reduction.try_pieces(options.jobs, options.timeout, lambda _: progress("try pieces", False)):
            reduction.symptom = _symptom(run_alone(partial(whole, module), options.timeout), options)
    reduction.probe = partial(probes.pass_miscompiles, steps, options.seed, reduction.symptom.key)


def _reduce(options: argparse.Namespace, folder: Path) -> int:
    start = time.monotonic()
    module, stored = _read(options)
    # Each test runs in a forked process, which then needs to import nothing.
    load_dialects()
    load_passes()
    pipeline = options.pipeline if options.pipeline is not None else stored
    whole = CPUPipeline(target=options.target, tiny_tiles=options.tiny_tiles)
    steps = parse_pipeline(pipeline) if pipeline is not None and options.test is None else [whole]
    stored = pipeline if stored is not None else None
    reduction = Reduction(
        module, _probe(options, steps, folder, stored), ANY_SYMPTOM, options.allow_unregistered_dialect
    )
    progress = _Progress(reduction, options, stored, start)
    if options.miscompiles:
        _find_faulty_pass(reduction, module, steps, options, progress)
    else:
        reduction.symptom = _symptom(run_alone(partial(reduction.probe, module), options.timeout), options)
    seconds = min(options.timeout, max(_LEAST_SECONDS, _SLOWDOWN * (time.monotonic() - start)))
    try:
        progress(reduction.symptom.description, True)
        reduction.run(options.jobs, seconds, progress)
    except KeyboardInterrupt:
        progress.save()
        progress.say("interrupted; this is the best so far")
        raise
    progress.save()
    progress.say(f"done: {reduction.symptom.description}")
    return 0


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    _check_usage(options)
    with (
        stopping_on_termination(),
        tempfile.TemporaryDirectory(prefix="tensorc-reduce-", ignore_cleanup_errors=True) as folder,
    ):
        return _reduce(options, Path(folder))


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-reduce", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
