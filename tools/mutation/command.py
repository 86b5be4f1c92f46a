"""Breaks one thing at a time in the source, runs the lit cases that reach it, and lists the mutants that survive."""

import argparse
import gc
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from tools.mutation import jobs
from tools.mutation.holes import print_holes
from tools.mutation.mutants import Mutant, source_file
from tools.mutation.reach import Reach
from tools.mutation.records import Records
from tools.mutation.runs import Lit, server
from tools.mutation.trials import Trials
from tools.mutation.verdicts import Verdict
from tools.servers import ROOT
from tools.sources import FOLDERS, existing_path, python_files, shown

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
    add("--holes", action="store_true", help="only list where mutants survive for sure, without any trial")
    add("--survivors", type=Path, default=ROOT / "build" / "survivors", metavar="FILE", help="where a call notes them")
    add("--again", action="store_true", help="take only the survivors that are noted there")
    add("--list", action="store_true", help="only print the mutants")
    add("--verbose", "-v", action="store_true", help="also print those that are killed, and by which file")
    return parser


def _mutants(targets: list[tuple[Path, range]], noted: set[str] | None) -> list[Mutant]:
    names = {identity.partition("\t")[0] for identity in noted or ()}
    lines: dict[Path, list[range]] = {}
    for path, wanted in targets:
        for file in python_files([path]):
            if noted is None or shown(file) in names:
                lines.setdefault(file, []).append(wanted)
    return [
        mutant
        for file in sorted(lines)
        for mutant in source_file(file).mutants
        if any(mutant.old.lineno in wanted for wanted in lines[file]) and (noted is None or mutant.identity in noted)
    ]


def _try_all(mutants: list[Mutant], lit: Lit, records: Records, options: argparse.Namespace) -> dict[Mutant, Verdict]:
    verdicts = {}
    with ExitStack() as servers:
        trials = Trials(lit, records, cache(lambda: servers.enter_context(server(jobs.Setup()))), options.budget)
        for mutant in mutants:
            verdict, detail = trials.run(mutant)
            verdicts[mutant] = verdict
            if options.verbose or not verdict.is_kill:
                print(f"{mutant}: {verdict.value}{f' ({detail})' * bool(detail)}\n{mutant.diff()}", flush=True)
    return verdicts


def _note_survivors(path: Path, earlier: set[str], verdicts: dict[Mutant, Verdict]) -> None:
    untried = earlier - {mutant.identity for mutant in verdicts}
    survivors = untried | {mutant.identity for mutant, verdict in verdicts.items() if not verdict.is_kill}
    jobs.save(path, "".join(f"{identity}\n" for identity in sorted(survivors)).encode())


def main() -> int:
    # Looking through the syntax trees and the records again and again would take longer than reading them.
    gc.set_threshold(1_000_000)
    parser = _parser()
    options = parser.parse_args()
    if options.count is not None and options.count < 1:
        parser.error(f"--count is {options.count}, but must be at least 1")
    if sys.platform != "linux":
        parser.error("its servers need Linux")
    if options.again and not options.survivors.is_file():
        parser.error(f"no earlier call has noted its survivors in '{options.survivors}'")
    noted = set(options.survivors.read_text().splitlines()) if options.again else None
    everything = mutants = _mutants(options.sources, noted)
    if not everything:
        parser.error("no survivor is left there" if options.again else "there is nothing to mutate there")
    if options.count is not None and options.count < len(everything):
        drawn = random.Random(options.seed).sample(range(len(everything)), options.count)
        mutants = [everything[index] for index in sorted(drawn)]
    if options.list:
        print("\n".join(f"{mutant}\n{mutant.diff()}" for mutant in mutants))
        return 0
    with tempfile.TemporaryDirectory() as scratch:
        lit, files = Lit(options.tests, Path(scratch)), {mutant.source.path for mutant in mutants}
        records = Records(lit, files, options.cache.resolve(), refresh=options.refresh)
        if options.holes:
            return 1 if print_holes(mutants, Reach(records)) else 0
        tried = _try_all(mutants, lit, records, options)
    _note_survivors(options.survivors, noted or set(), tried)
    verdicts = Counter(tried.values())
    killed = sum(count for verdict, count in verdicts.items() if verdict.is_kill)
    counts = ", ".join(f"{verdicts[verdict]} {verdict.value}" for verdict in Verdict if verdicts[verdict])
    print(f"{killed} of {len(mutants)} mutants killed ({killed / len(mutants):.0%}), of {len(everything)}: {counts}")
    return 0 if killed == len(mutants) else 1


if __name__ == "__main__":
    sys.exit(main())
