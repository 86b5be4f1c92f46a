"""Breaks one thing at a time in the source, runs the lit cases that reach it, and lists the mutants that survive."""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tools.mutation import jobs
from tools.mutation.mutants import Mutant, SourceFile, mutants_of
from tools.mutation.records import Records
from tools.mutation.runs import Lit, server
from tools.mutation.trials import Trials, Verdict
from tools.servers import ROOT
from tools.sources import FOLDERS, existing_path, python_files

_ALL_LINES = range(sys.maxsize)


def _target(text: str) -> tuple[Path, range]:
    name, first, last = re.fullmatch(r"(.*?)(?::(\d+)(?:-(\d+))?)?", text).groups()
    path = existing_path(name)
    if not any(path.is_relative_to(folder) for folder in FOLDERS) or not (path.is_dir() or path.suffix == ".py"):
        raise argparse.ArgumentTypeError(f"'{name}' is not source code in passes/, transforms/ or analysis/")
    return path, range(int(first), int(last or first) + 1) if first else _ALL_LINES


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tools/mutate", description=__doc__)
    add = parser.add_argument
    add(
        "sources",
        nargs="*",
        type=_target,
        default=[(folder, _ALL_LINES) for folder in FOLDERS],
        help="folders, files, FILE:LINE or FILE:FIRST-LAST (default: passes/, transforms/ and analysis/)",
    )
    add("--tests", nargs="+", type=existing_path, default=[ROOT / "test"], help="the lit files or folders to use")
    add("--count", type=int, metavar="N", help="draw this many mutants at random, and not all")
    add("--seed", type=int, default=0, help="the seed of that draw")
    add("--budget", type=float, default=2.5, metavar="SECONDS", help="the tests' time for a mutant (%(default)s)")
    add("--cache", type=Path, default=ROOT / "build" / "mutate", help="where what the tests reach is kept")
    add("--refresh", action="store_true", help="record again what the tests reach")
    add("--list", action="store_true", help="only print the mutants")
    add("--verbose", "-v", action="store_true", help="also print those that are killed, and by which file")
    return parser


def _mutants(targets: list[tuple[Path, range]]) -> list[Mutant]:
    lines: dict[Path, list[range]] = {}
    for path, wanted in targets:
        for file in python_files([path]):
            lines.setdefault(file, []).append(wanted)
    return [
        mutant
        for file in sorted(lines)
        for mutant in mutants_of(SourceFile(file))
        if any(mutant.old.lineno in wanted for wanted in lines[file])
    ]


def _try_all(mutants: list[Mutant], options: argparse.Namespace) -> Counter[Verdict]:
    verdicts: Counter[Verdict] = Counter()
    with tempfile.TemporaryDirectory() as scratch, server(jobs.Setup()) as warm:
        lit, files = Lit(options.tests, Path(scratch)), python_files(path for path, _ in options.sources)
        records = Records(lit, files, options.cache.resolve(), refresh=options.refresh)
        trials = Trials(lit, records, warm, options.budget)
        for mutant in mutants:
            verdict, detail = trials.run(mutant)
            verdicts[verdict] += 1
            if options.verbose or not verdict.is_kill:
                print(f"{mutant}: {verdict.value}{f' ({detail})' * bool(detail)}\n{mutant.diff()}", flush=True)
    return verdicts


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.count is not None and options.count < 1:
        parser.error(f"--count is {options.count}, but must be at least 1")
    if sys.platform != "linux":
        parser.error("its servers need Linux")
    everything = mutants = _mutants(options.sources)
    if not everything:
        parser.error("there is nothing to mutate there")
    if options.count is not None and options.count < len(everything):
        drawn = random.Random(options.seed).sample(range(len(everything)), options.count)
        mutants = [everything[index] for index in sorted(drawn)]
    if options.list:
        print("\n".join(f"{mutant}\n{mutant.diff()}" for mutant in mutants))
        return 0
    verdicts = _try_all(mutants, options)
    killed = sum(count for verdict, count in verdicts.items() if verdict.is_kill)
    counts = ", ".join(f"{verdicts[verdict]} {verdict.value}" for verdict in Verdict if verdicts[verdict])
    print(f"{killed} of {len(mutants)} mutants killed ({killed / len(mutants):.0%}), of {len(everything)}: {counts}")
    return 0 if killed == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
