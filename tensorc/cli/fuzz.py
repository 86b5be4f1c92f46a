"""Compiles random valid programs, and compares what they compute with the interpreter.

Each seed gives one program, and a target, tile sizes and a thread count for it. The seeds from --seed on are tried in
order, so ranges of them can go to different machines. A program for a CPU that this machine isn't runs in the
interpreter, after one of the later stages.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Sequence

from tensorc.cli.common import BAD_INPUT, CommandParser, UsageError, check_target, run_command
from tensorc.debug.differential import warm_up
from tensorc.debug.fuzzing import Case
from tensorc.debug.generator.programs import KINDS, generate
from tensorc.debug.isolation import run_isolated, usable_cores
from tensorc.debug.symptoms import symptom_of


def _parser() -> CommandParser:
    parser = CommandParser("tensorc-fuzz", __doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="the first seed")
    add("--count", type=int, default=100, metavar="N", help="how many programs to try")
    add("--kinds", default="", metavar="KIND,...", help=f"only these kinds of program: {', '.join(KINDS)}")
    add("--targets", "--target", default="", metavar="CPU,...", help="only these targets")
    add("--pipeline", default="", metavar="PASSES", help="run these passes first, such as a plugin's")
    add("--jobs", "-j", type=int, default=usable_cores(), metavar="N", help="programs at once; by default one a core")
    add(
        "--timeout", type=float, default=30, metavar="SECONDS", help="the CPU time after which a program counts as hung"
    )
    add("--print", action="store_true", help="print the programs, and don't run them")
    add("--verbose", "-v", action="store_true", help="also list the programs that pass")
    return parser


def _names(text: str) -> list[str]:
    return [name for name in text.split(",") if name]


def _run(arguments: list[str]) -> int:
    options: argparse.Namespace = _parser().read(arguments)
    kinds, targets, seeds = (
        _names(options.kinds),
        _names(options.targets),
        range(options.seed, options.seed + options.count),
    )
    for name in set(kinds) - KINDS.keys():
        raise UsageError(f"there is no kind '{name}'; the kinds are {', '.join(KINDS)}")
    for name in targets:
        check_target(name)
    if options.print:
        print("// -----\n".join(generate(seed, kinds).text for seed in seeds))
        return 0
    warm_up()
    counts: Counter[str] = Counter()
    works = (Case.draw(seed, kinds, targets, options.pipeline).run for seed in seeds)
    for seed, ending in zip(seeds, run_isolated(works, options.jobs, options.timeout), strict=True):
        symptom = symptom_of(ending)
        verdict = "failed" if symptom else "skipped" if ending.death else "passed"
        counts[verdict] += 1
        if verdict != "passed" or options.verbose:
            case = Case.draw(seed, kinds, targets, options.pipeline)
            print(
                f"seed {seed} ({case.program.kind}; {case.settings}): {symptom.description if symptom else verdict}",
                flush=True,
            )
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return BAD_INPUT if counts["failed"] else 0


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command("tensorc-fuzz", _run, arguments)


if __name__ == "__main__":
    sys.exit(main())
