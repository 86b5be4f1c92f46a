"""`tensorc-fuzz --external-pass`: a campaign over the passes of other compilers, with its counts and its findings."""

from __future__ import annotations

import argparse
import contextlib
import math
import re
import shlex
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from tensorc.checking.isolation import run_isolated, stopping_on_termination
from tensorc.cli.common import BAD_INPUT, UsageError, read_input, tell, unused_path, with_two_dashes, write_output
from tensorc.cli.findings import filed_text
from tensorc.cli.opt_options import read_options
from tensorc.dialects import load_dialects
from tensorc.foreign.commands import Command, parse_chain
from tensorc.foreign.errors import CommandError
from tensorc.foreign.findings import Kind
from tensorc.foreign.messages import signature_of
from tensorc.foreign.running import check_usage
from tensorc.foreign.tools import tool_of
from tensorc.fuzzer.foreign.batch import Batch, Plan, Result, Verdict
from tensorc.fuzzer.foreign.groups import Group, Groups
from tensorc.fuzzer.foreign.programs import program_for
from tensorc.ir.diagnostics import printable
from tensorc.passes import load_passes
from tensorc.passes.common.external import External
from tensorc.rewrite.pipelines import Step, parse_pipeline
from tensorc.syntax.pasted import SPLIT_MARKER
from tensorc.syntax.writing import make_folder

_MOST_IN_A_BATCH = 100
_QUIET_SECONDS = 30
_VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def fuzz_tools(options: argparse.Namespace) -> int:
    plans, seeds = _plans(options), range(options.seed, options.seed + options.count)
    if options.print:
        programs = (program_for(seed, plans[0].dialects, options.kinds, options.steps) for seed in seeds)
        write_output(None, f"{SPLIT_MARKER}\n".join(f"{program or ''}\n" for program in programs))
        return 0
    campaign = _Campaign(plans, options)
    try:
        with stopping_on_termination():
            campaign.run(seeds)
    except KeyboardInterrupt:
        print(*campaign.report(), f"interrupted, so go on with --seed={seeds[0] + campaign.finished}", sep="\n")
        raise
    print(*campaign.report(), sep="\n")
    return BAD_INPUT if campaign.totals["findings"] or campaign.saved or not campaign.totals["compared"] else 0


def _plans(options: argparse.Namespace) -> list[Plan]:
    for name in ("front_end", "targets", "compiled"):
        if getattr(options, name) not in (None, []):
            raise UsageError(f"--{name.replace('_', '-')} is for fuzzing tensorc, and not an external pass")
    prefix, chains = parse_pipeline(options.pipeline), list(options.external_pass)
    for file in options.external_passes:
        lines = read_input(file).text.replace("\\\n", " ").splitlines()
        chains += [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if not (chains or options.external_passes):
        *prefix, last = prefix
        if not isinstance(last, External):
            raise UsageError("the external pass to fuzz must come last in --pipeline, after the passes that it needs")
        return [Plan(tuple(prefix), last.parsed, last.command)]
    if not chains:
        raise UsageError(f"'{options.external_passes[0]}' has no commands")
    return list({plan.title: plan for plan in (_plan(prefix, chain, options) for chain in chains)}.values())


def _plan(prefix: Sequence[Step], chain: str, options: argparse.Namespace) -> Plan:
    *earlier, command = commands = parse_chain(chain, options.external_timeout)
    steps = list(prefix)
    for each in earlier:
        is_ours = each.program == "tensorc-opt"
        steps += (
            read_options(with_two_dashes(each.words[1:]), None)[1] if is_ours else [External(str(each), each.seconds)]
        )
    return Plan(tuple(steps), command, " | ".join(map(str, commands)))


def _check_commands(plans: Sequence[Plan]) -> None:
    errors = []
    for command in dict.fromkeys(command for plan in plans for command in plan.commands):
        try:
            check_usage(command)
            # What is known of a tool before the fork needn't be asked again.
            tool_of(command).reader(command)
        except CommandError as error:
            errors.append(str(error))
    if errors:
        raise CommandError("\n".join(dict.fromkeys(errors)))


def _kinds_named(names: Sequence[str]) -> list[Kind]:
    known = {kind.value: kind for kind in Kind}
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"there is no kind of finding '{unknown[0]}'; the kinds are {', '.join(known)}")
    return [known[name] for name in names]


def _name_of_last_pass(command: Command) -> str:
    tool = tool_of(command)
    words = re.findall(r"\w[\w.-]*", " ".join(word for flag in tool.pass_flags(command) for word in flag))
    return next((word for word in reversed(words) if word in tool.passes | tool.pipelines), "")


class _Campaign:
    def __init__(self, plans: list[Plan], options: argparse.Namespace) -> None:
        self._plans, self._options = plans, options
        self._groups = Groups(self._save, options.jobs, options.reduce_seconds, _kinds_named(options.ignore))
        self._counts = [Counter[Verdict]() for _ in plans]
        self._skips: list[dict[str, tuple[str, list[int]]]] = [{} for _ in plans]
        """For each plan, by what is common to them: the first such reason, and the seeds."""
        self.saved: dict[Group, Path] = {}
        self.finished = 0

    @property
    def totals(self) -> Counter[Verdict]:
        return sum(self._counts, Counter[Verdict]())

    def run(self, seeds: range) -> None:
        _check_commands(self._plans)
        load_dialects()
        load_passes()
        options, last_said = self._options, time.monotonic()
        size = math.ceil(len(seeds) / max(options.jobs, math.ceil(len(seeds) / _MOST_IN_A_BATCH)))
        batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
        works = (partial(self._check, batch) for batch in batches)
        with contextlib.closing(run_isolated(works, options.jobs, options.timeout * size)) as endings:
            for batch, ending in zip(batches, endings, strict=True):
                lost = Result("skipped", f"the check ends with {ending.death}: {ending.output[-200:]}")
                for index in range(len(self._plans)):
                    results = ending.messages[index] if index < len(ending.messages) else [lost] * len(batch)
                    for seed, result in zip(batch, results, strict=True):
                        self._count(index, seed, result)
                self.finished += len(batch)
                if time.monotonic() > last_said + _QUIET_SECONDS:
                    last_said = time.monotonic()
                    tell(f"{self.finished} of {len(seeds)} programs: {self._summary()}")

    def _check(self, seeds: range) -> Iterator[list[Result]]:
        batch = Batch(seeds, partial(program_for, kinds=self._options.kinds, steps=self._options.steps))
        return (list(batch.results(plan)) for plan in self._plans)

    def _count(self, index: int, seed: int, result: Result) -> None:
        plan = self._plans[index]
        result = self._groups.add(plan, seed, result) if result.suspect else result
        self._counts[index][result.verdict] += 1
        if result.verdict == "skipped":
            self._skips[index].setdefault(signature_of(result.reason), (result.reason, []))[1].append(seed)
        if self._options.verbose:
            print(printable(f"seed {seed} ({plan.title}): {result.verdict} {result.reason}".rstrip()), flush=True)

    def _save(self, group: Group) -> None:
        finding, folder = group.finding, Path(self._options.folder)
        stem = "-".join(filter(None, [finding.kind.value, _name_of_last_pass(finding.command), str(group.seed)]))
        make_folder(folder)
        path = self.saved[group] = unused_path(folder / f"{stem}.mlir")
        write_output(str(path), filed_text(finding, self._origin(group)))
        print(printable(f"seed {group.seed}: {finding}"), f"  saved as {path}", sep="\n", flush=True)

    def _origin(self, group: Group) -> str:
        options = self._options
        given = {"kinds": ",".join(options.kinds), "steps": str(options.steps or ""), "pipeline": options.pipeline}
        given |= {"external-pass": group.plan.title} if options.external_pass or options.external_passes else {}
        flags = [f"--{name}={shlex.quote(value)}" for name, value in given.items() if value]
        return " ".join([f"tensorc-fuzz --seed={group.seed} --count=1", *flags])

    def report(self) -> Iterator[str]:
        yield "".join(f"{verdict:>10}" for verdict in _VERDICTS)
        for plan, counts, skips in zip(self._plans, self._counts, self._skips, strict=True):
            yield "".join(f"{counts[verdict]:10}" for verdict in _VERDICTS) + f"  {plan.title}"
            for reason, seeds in sorted(skips.values(), key=lambda skip: -len(skip[1])):
                yield printable(f"{len(seeds):40}{'':14}as seed {seeds[0]}: {reason}")
        for group, path in self.saved.items():
            found_in, titles = {seed for _, seed in group.cases}, {title for title, _ in group.cases}
            commands = f" under {len(titles)} commands" * (len(titles) > 1)
            yield f"{path}: {len(found_in)} program{'s' * (len(found_in) != 1)}{commands}"
        yield self._summary()

    def _summary(self) -> str:
        totals = self.totals
        counts = ", ".join(f"{totals[verdict]} {verdict}" for verdict in _VERDICTS)
        return f"{counts}; {len(self.saved)} cause{'s' * (len(self.saved) != 1)} saved"
