"""Compiles random valid programs, and compares what they compute with the interpreter.

Each seed gives one program, and a target, tile sizes and a thread count for it. The seeds from --seed on are tried in
order, so ranges of them can go to different machines. A program for a CPU that this machine isn't runs in the
interpreter, after one of the later stages. Each failure is reduced, and saved as a lit file for test/regression/.
"""

from __future__ import annotations

import argparse
import contextlib
import shlex
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tensorc.cli.common import (
    BAD_INPUT,
    CommandParser,
    UsageError,
    check_positive,
    check_seed,
    check_target,
    run_command,
    tell,
    unused_path,
    write_output,
)
from tensorc.cli.regression_files import regression_text
from tensorc.debug.differential import warm_up
from tensorc.debug.fuzzing import Case, reduce_case
from tensorc.debug.generator.programs import KINDS, generate
from tensorc.debug.isolation import run_isolated, stopping_on_termination
from tensorc.debug.symptoms import Phase, Symptom, symptom_of
from tensorc.passes import load_passes
from tensorc.rewrite.pipelines import parse_pipeline
from tensorc.syntax.writing import make_folder
from tensorc.system.limits import usable_cores

_QUIET_SECONDS = 30


def _names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-fuzz", __doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="the first seed")
    add("--count", type=int, default=100, metavar="N", help="how many programs to try")
    add("--kinds", "--kind", type=_names, default=[], metavar="KIND,...", help=f"only these: {', '.join(KINDS)}")
    add("--targets", "--target", type=_names, default=[], metavar="CPU,...", help="only these targets")
    add("--steps", type=int, metavar="N", help="the layers in each program; by default a few")
    add("--pipeline", default="", metavar="PASSES", help="run these passes, such as a plugin's, before the compiler")
    add("-o", dest="folder", default="fuzz-failures", metavar="DIR", help="where failures go; by default fuzz-failures")
    add("--reduce-seconds", type=float, default=120, metavar="S", help="the most time for reducing one failure")
    add("--timeout", type=float, default=60, metavar="S", help="the CPU time after which a program counts as hung")
    add("--jobs", "-j", type=int, default=usable_cores(), metavar="N", help="programs at once; by default one a core")
    add("--print", action="store_true", help="print the programs, and don't run them")
    add("--verbose", "-v", action="store_true", help="also list the programs that pass")
    return parser


def _check_usage(options: argparse.Namespace) -> None:
    for name in options.kinds:
        if name not in KINDS:
            raise UsageError(f"there is no kind '{name}'; the kinds are {', '.join(KINDS)}")
    for name in options.targets:
        check_target(name)
    check_positive(options, "count", "steps", "jobs", "timeout")
    check_seed("--seed", options.seed)
    parse_pipeline(options.pipeline)


def _case(seed: int, options: argparse.Namespace) -> Case:
    return Case.draw(seed, generate(seed, options.kinds, options.steps), options.targets, options.pipeline)


def _origin(seed: int, options: argparse.Namespace) -> str:
    given = {"kinds": ",".join(options.kinds), "targets": ",".join(options.targets)}
    given |= {"steps": str(options.steps or ""), "pipeline": options.pipeline}
    flags = [f"--{name}={shlex.quote(value)}" for name, value in given.items() if value]
    return " ".join([f"tensorc-fuzz --seed={seed} --count=1", *flags])


def _save(case: Case, symptom: Symptom, options: argparse.Namespace) -> None:
    """Saves the whole case first, in case the reduction is interrupted. A file that is there already stays."""
    make_folder(Path(options.folder))
    path = unused_path(Path(options.folder, f"fuzz-{case.program.kind}-{case.seed}.mlir"))
    context = _origin(case.seed, options), options.plugins, options.timeout
    write_output(str(path), regression_text(case, symptom, *context))
    if options.reduce_seconds > 0:
        case, symptom = reduce_case(case, symptom, options.jobs, options.timeout, options.reduce_seconds)
        write_output(str(path), regression_text(case, symptom, *context))
    print(f"  saved as {path}", flush=True)


def _verdicts(seeds: range, options: argparse.Namespace) -> Iterator[str]:
    works = (_case(seed, options).run for seed in seeds)
    with contextlib.closing(run_isolated(works, options.jobs, options.timeout)) as endings:
        for seed, ending in zip(seeds, endings, strict=True):
            symptom, last = symptom_of(ending), ending.messages[-1] if ending.messages else None
            if not symptom and ending.death and not (ending.timed_out and isinstance(last, Phase)):
                symptom = Symptom("death", f"the check ends with {ending.death}: {ending.output}")
            verdict = "failed" if symptom else "skipped" if ending.death else "passed"
            if verdict != "passed" or options.verbose:
                case = _case(seed, options)
                said = (
                    symptom.description if symptom else verdict + ": the interpreter takes too long" * ending.timed_out
                )
                print(f"seed {seed} ({case.program.kind}; {case.settings}): {said}", flush=True)
            yield verdict
            if symptom:
                _save(case, symptom, options)


def _summary(counts: Counter[str]) -> str:
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    return f"{counts['passed']} passed, {counts['failed']} failed{skipped}"


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    _check_usage(options)
    seeds = range(options.seed, options.seed + options.count)
    if options.print:
        write_output(None, "// -----\n".join(_case(seed, options).program.text for seed in seeds))
        return 0
    load_passes()
    warm_up()
    counts, last_said = Counter[str](), time.monotonic()
    try:
        with stopping_on_termination():
            for verdict in _verdicts(seeds, options):
                counts[verdict] += 1
                if time.monotonic() > last_said + _QUIET_SECONDS:
                    last_said = time.monotonic()
                    tell(f"{counts.total()} of {options.count}: {_summary(counts)}")
    except KeyboardInterrupt:
        print(f"{_summary(counts)}; interrupted, so go on with --seed={options.seed + counts.total()}")
        raise
    print(_summary(counts))
    return BAD_INPUT if counts["failed"] or not counts["passed"] else 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-fuzz", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
