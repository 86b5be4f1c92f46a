"""Compiles random valid programs, and compares what they compute with the interpreter.

Each seed gives one program, and a target, tile sizes and a thread count for it. The seeds from --seed on are tried in
order, so ranges of them can go to different machines. A program for a CPU that this machine isn't runs in the
interpreter, after one of the later stages. Each failure is reduced, and saved as a lit file for test/regression/.

With --front-end, each seed gives an ONNX model or a PyTorch module, which is compared with its own runtimes.

With --external-pass, the programs go through passes of another compiler instead, and run before and after each.
"""

from __future__ import annotations

import argparse
import contextlib
import shlex
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from tensorc.checking.differential import warm_up
from tensorc.checking.isolation import Ending, run_isolated, stopping_on_termination
from tensorc.checking.symptoms import Aside, Phase, Symptom, symptom_of
from tensorc.cli.common import (
    BAD_INPUT,
    CommandParser,
    UsageError,
    add_device_option,
    check_positive,
    check_seed,
    check_target,
    run_command,
    tell,
    unused_path,
    write_output,
)
from tensorc.cli.external_flags import add_external_flags
from tensorc.cli.regression_files import regression_text
from tensorc.frontends.extras import require_extra
from tensorc.fuzzer.campaign import Case, reduce_case
from tensorc.fuzzer.generator.programs import KINDS, generate
from tensorc.passes import load_passes
from tensorc.passes.common.external import external_passes
from tensorc.rewrite.pipelines import parse_pipeline
from tensorc.runtime.devices import resolved_target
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
    add("--front-end", choices=("onnx", "torch"), help="fuzz this importer")
    add(
        "--compiled", type=float, metavar="SHARE", help="the share of its models that are also compiled; by default 0.3"
    )
    kinds = f"only these: {', '.join(KINDS)}; for a front end, ops or their families"
    add("--kinds", "--kind", type=_names, default=[], metavar="KIND,...", help=kinds)
    add("--targets", "--target", type=_names, default=[], metavar="NAME,...", help="only these targets")
    add_device_option(parser)
    add("--steps", type=int, metavar="N", help="the layers in each program; by default a few")
    add("--pipeline", default="", metavar="PASSES", help="run these passes, such as a plugin's, before the compiler")
    add_external_flags(parser, "fuzz this command, such as 'iree-opt --cse'; in 'A | B', A only prepares for B", 10)
    add("--external-passes", action="append", default=[], metavar="FILE", help="fuzz the command on each line")
    add("--ignore", type=_names, default=[], metavar="KIND,...", help="skip such findings, as in --ignore=pass-failure")
    add("-o", dest="folder", default="fuzz-failures", metavar="DIR", help="where failures go; by default fuzz-failures")
    add("--reduce-seconds", type=float, default=120, metavar="S", help="the most time for reducing one failure")
    add("--timeout", type=float, default=60, metavar="S", help="the CPU time after which a program counts as hung")
    add("--jobs", "-j", type=int, default=usable_cores(), metavar="N", help="programs at once; by default one a core")
    add("--print", action="store_true", help="print the programs, and don't run them")
    add("--verbose", "-v", action="store_true", help="also list the programs that pass")
    return parser


class Subjects(Protocol):
    """What the seeds stand for."""

    def warm_up(self) -> None:
        """Loads what the checks need, so that their processes needn't."""

    def text(self, seed: int) -> str: ...

    def check(self, seed: int) -> Iterable[object]:
        """Runs in a process of its own. Its messages are phases, asides, a symptom, and what it needs later."""

    def title(self, seed: int, messages: Sequence[object]) -> str: ...

    def save(self, seed: int, messages: Sequence[object], symptom: Symptom, origin: str) -> Path | None:
        """None where the fault is the generator's own."""


def _check_kinds(names: Sequence[str]) -> None:
    for name in names:
        if name not in KINDS:
            raise UsageError(f"there is no kind '{name}'; the kinds are {', '.join(KINDS)}")


class _Programs:
    def __init__(self, options: argparse.Namespace) -> None:
        _check_kinds(options.kinds)
        if options.compiled is not None:
            raise UsageError("--compiled needs --front-end, since every other program is compiled")
        self._options = options

    def _case(self, seed: int) -> Case:
        options = self._options
        return Case.draw(
            seed, generate(seed, options.kinds, options.steps), options.targets, options.pipeline, options.device
        )

    def warm_up(self) -> None:
        """They need only the compiler."""

    def text(self, seed: int) -> str:
        return ("// -----\n" if seed > self._options.seed else "") + self._case(seed).program.text

    def check(self, seed: int) -> Iterable[object]:
        return self._case(seed).run()

    def title(self, seed: int, messages: Sequence[object]) -> str:
        case = self._case(seed)
        return f"{case.program.kind}; {case.settings}"

    def save(self, seed: int, messages: Sequence[object], symptom: Symptom, origin: str) -> Path:
        """Saves the whole case first, in case the reduction is interrupted."""
        case, options = self._case(seed), self._options
        path = unused_path(Path(options.folder, f"fuzz-{case.program.kind}-{seed}.mlir"))
        context = origin, options.plugins, options.timeout
        write_output(str(path), regression_text(case, symptom, *context))
        if options.reduce_seconds > 0:
            case, symptom = reduce_case(case, symptom, options.jobs, options.timeout, options.reduce_seconds)
            write_output(str(path), regression_text(case, symptom, *context))
        return path


def _subjects(options: argparse.Namespace) -> Subjects:
    for name in options.targets:
        check_target(name)
    options.targets = [resolved_target(name, options.device) for name in options.targets]
    if options.ignore:
        raise UsageError("--ignore needs --external-pass, since every failure of tensorc counts")
    if not options.front_end:
        return _Programs(options)
    require_extra(options.front_end, f"--front-end={options.front_end}")
    from tensorc.cli.fuzzed_models import Models

    return Models(options)


def _origin(seed: int, options: argparse.Namespace) -> str:
    given = {"front-end": options.front_end, "kinds": ",".join(options.kinds), "targets": ",".join(options.targets)}
    given |= {"steps": str(options.steps or ""), "pipeline": options.pipeline, "device": options.device or ""}
    given |= {"compiled": "" if options.compiled is None else f"{options.compiled:g}"}
    flags = [f"--{name}={shlex.quote(value)}" for name, value in given.items() if value]
    return " ".join([f"tensorc-fuzz --seed={seed} --count=1", *flags])


def _findings(ending: Ending[object]) -> tuple[Symptom | None, list[Aside]]:
    symptom, last = symptom_of(ending), ending.messages[-1] if ending.messages else None
    asides = list(dict.fromkeys(each for each in ending.messages if isinstance(each, Aside)))
    if symptom or not ending.death:
        return symptom, asides
    if isinstance(last, Phase) and (ending.timed_out or (last.is_foreign and ending.death.startswith("SIG"))):
        ends = "takes too long" if ending.timed_out else f"ends with {ending.death}"
        return None, [Aside("skipped", f"{last.name} {ends}")]
    return Symptom("death", f"the check ends with {ending.death}: {ending.output}"), asides


class _Tally:
    """A case has the first of the verdicts that it earns."""

    _VERDICTS = ("failed", "skipped", "refused", "disputed", "passed")

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._seeds = defaultdict[Aside, list[int]](list)

    def add(self, seed: int, symptom: Symptom | None, asides: Sequence[Aside]) -> str:
        earned = ["failed"] if symptom else [aside.verdict for aside in asides]
        verdict = min(earned, key=self._VERDICTS.index, default="passed")
        self.counts[verdict] += 1
        for aside in asides:
            if aside.verdict == verdict:
                self._seeds[aside].append(seed)
        return verdict

    def causes(self) -> Iterator[str]:
        for aside, seeds in sorted(self._seeds.items(), key=lambda pair: (pair[0].verdict, -len(pair[1]))):
            yield f"{len(seeds)} {aside.verdict}, as seed {seeds[0]}: {aside.cause}"

    def __str__(self) -> str:
        others = [verdict for verdict in ("disputed", "refused", "skipped") if self.counts[verdict]]
        return ", ".join(f"{self.counts[verdict]} {verdict}" for verdict in ("passed", "failed", *others))


def _try_seeds(seeds: range, subjects: Subjects, tally: _Tally, options: argparse.Namespace) -> None:
    works, last_said = (partial(subjects.check, seed) for seed in seeds), time.monotonic()
    with contextlib.closing(run_isolated(works, options.jobs, options.timeout)) as endings:
        for seed, ending in zip(seeds, endings, strict=True):
            symptom, asides = _findings(ending)
            verdict = tally.add(seed, symptom, asides)
            if symptom or options.verbose:
                causes = "; ".join(aside.cause for aside in asides if aside.verdict == verdict)
                said = symptom.description if symptom else f"{verdict}: {causes}" if causes else verdict
                print(f"seed {seed} ({subjects.title(seed, ending.messages)}): {said}", flush=True)
            if symptom:
                make_folder(Path(options.folder))
                if path := subjects.save(seed, ending.messages, symptom, _origin(seed, options)):
                    print(f"  saved as {path}", flush=True)
            if time.monotonic() > last_said + _QUIET_SECONDS:
                last_said = time.monotonic()
                tell(f"{tally.counts.total()} of {options.count}: {tally}")


def _run(arguments: list[str]) -> int:
    options = _parser().read(arguments)
    check_positive(options, "count", "steps", "jobs", "timeout")
    check_seed("--seed", options.seed)
    if external_passes(parse_pipeline(options.pipeline)) or options.external_pass or options.external_passes:
        from tensorc.cli.fuzzed_tools import fuzz_tools

        _check_kinds([] if options.front_end else options.kinds)
        return fuzz_tools(options)
    subjects, seeds = _subjects(options), range(options.seed, options.seed + options.count)
    if options.print:
        write_output(None, "".join(map(subjects.text, seeds)))
        return 0
    load_passes()
    warm_up()
    subjects.warm_up()
    tally = _Tally()
    try:
        with stopping_on_termination():
            _try_seeds(seeds, subjects, tally, options)
    except KeyboardInterrupt:
        print(
            *tally.causes(), f"{tally}; interrupted, so go on with --seed={seeds[0] + tally.counts.total()}", sep="\n"
        )
        raise
    print(*tally.causes(), tally, sep="\n")
    return BAD_INPUT if tally.counts["failed"] or not tally.counts["passed"] else 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-fuzz", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
