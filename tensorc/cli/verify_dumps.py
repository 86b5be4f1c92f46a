"""`tensorc-opt --verify-dumps`: what it says of a log, and the repro that it writes."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from tensorc.checking.baselines import spell_inputs
from tensorc.checking.budget import DUMP_STEPS
from tensorc.checking.dumps.lineage import TOO_SLOW
from tensorc.checking.dumps.logs import Dump, dumps_in, dumps_under, tool_of
from tensorc.checking.dumps.suspects import Suspect
from tensorc.checking.dumps.verifier import Culprit, DumpVerifier, Entry, Settings, Verdict
from tensorc.checking.foreign.judge import evidence_of
from tensorc.cli.common import BAD_INPUT, UsageError, check_seed, read_input, refuse_overwriting, save_evidence, tell
from tensorc.cli.finding_files import finding_text
from tensorc.dialects.vscale import DEFAULT_VSCALE
from tensorc.foreign.commands import Command
from tensorc.foreign.findings import Finding, Kind
from tensorc.ir.diagnostics import Diagnostic, DiagnosticError, Error
from tensorc.rewrite.pipelines import Step
from tensorc.rewrite.reproducers import replay_command, reproducer_text

_MOST_NAMED = 4


def verify_dumps(options: argparse.Namespace, steps: Sequence[Step]) -> int:
    if not options.verify_dumps:
        raise UsageError("--verify-dumps-function and --verify-dumps-trust need --verify-dumps")
    if steps:
        raise UsageError("--verify-dumps checks the passes in a log, and runs none; leave the passes out")
    settings = _settings(options)
    refuse_overwriting(options.file, "the repro", options.output)
    dumps = _dumps(options.file)
    for name in _unknown(settings.trusted, dumps):
        tell(f"warning: no dump is of the trusted pass {name}")
    # tensorc's own passes fix scalable vectors at one vscale.
    if options.vscale or tool_of(dumps) == "tensorc-opt":
        settings = replace(settings, vscales=[options.vscale or DEFAULT_VSCALE])
    verifier = DumpVerifier(dumps, settings)
    culprit = verifier.first_culprit()
    entries = verifier.entries
    for warning in _skips(entries):
        tell(warning)
    if culprit:
        diagnostic = _accusation(culprit)
        saved = _save(_repro(culprit, tool_of(dumps), settings), options.output, culprit)
        diagnostic.notes.append(Diagnostic(diagnostic.notes[-1].location, saved, "note"))
        tell(diagnostic)
    elif settings.functions and not any(entry.function for entry in entries):
        raise UsageError(f"no function in the log has '{settings.functions[0]}' in its name")
    for line in _counts(entries, len(dumps), has_culprit=culprit is not None):
        tell(line)
    return BAD_INPUT if culprit else 0


def _settings(options: argparse.Namespace) -> Settings:
    seed, steps = options.verify_semantics_seed, options.verify_semantics_steps
    check_seed("--verify-semantics-seed", seed)
    if steps is not None and steps < 1:
        raise UsageError(f"--verify-semantics-steps is {steps}, but must be at least 1")
    functions, trusted = (
        [name.strip().lstrip("@-") for names in lists for name in names.split(",")]
        for lists in (options.verify_dumps_function, options.verify_dumps_trust)
    )
    return Settings(seed or 0, steps or DUMP_STEPS, functions, trusted)


def _dumps(name: str) -> list[Dump]:
    dumps = dumps_under(Path(name)) if Path(name).is_dir() else dumps_in(read_input(name))
    if not dumps:
        raise Error(
            f"'{'<stdin>' if name == '-' else name}' holds no line like `// -----// IR Dump After ...`; run the "
            "compiler with --mlir-print-ir-after-all, and save its standard error with `2> LOG`"
        )
    return dumps


def _unknown(passes: Collection[str], dumps: Sequence[Dump]) -> Iterator[str]:
    names = {dump.pass_name for dump in dumps}
    for name in passes:
        if name not in names:
            yield f"'{name}'" + "".join(f"; did you mean '{close}'?" for close in get_close_matches(name, names, 1))


def _listed(names: Sequence[str], last: str = "and") -> str:
    if len(names) > _MOST_NAMED:
        return f"{', '.join(names[: _MOST_NAMED - 1])} {last} {len(names) - _MOST_NAMED + 1} more"
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _skips(entries: Sequence[Entry]) -> Iterator[str]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.verdict is Verdict.SKIPPED:
            groups.setdefault(entry.reason, []).append(entry)
    for reason, (first, *others) in groups.items():
        names = list(dict.fromkeys(f"@{entry.function}" for entry in (first, *others) if entry.function))
        what = f"{len(others) + 1} dump{'s' * bool(others)}" + (f" of {_listed(names)}" if names else "")
        when = f"{'after' if first.dump.is_after else 'before'} '{first.dump.pass_name}'"
        hint = "; --verify-semantics-steps=N allows more" * (TOO_SLOW in reason)
        place = first.location or first.dump.location
        yield f"{place}: warning: skipped {what}, {'the first ' * bool(others)}{when}: {reason}{hint}"


def _counts(entries: Sequence[Entry], dumps: int, *, has_culprit: bool) -> Iterator[str]:
    counts = Counter(entry.verdict for entry in entries)
    outside = Counter(entry.reason for entry in entries if entry.verdict is Verdict.OUT_OF_SCOPE)
    for reason, count in outside.items():
        yield f"out of scope: {count} with {reason}"
    ran, unchanged = counts[Verdict.RAN], counts[Verdict.UNCHANGED]
    extent = "up to the fault" if has_culprit else f"in {dumps} dump{'s' * (dumps != 1)}"
    yield f"functions {extent}: {ran} ran and agreed, {unchanged} had not changed"
    yield f"{ran + unchanged} checked, {counts[Verdict.SKIPPED]} skipped"


def _spell(suspect: Suspect) -> str:
    name = f"'{suspect.dump.pass_name}'"
    return name if suspect.is_shown else f"a pass before {name} that has no dump"


def _accusation(culprit: Culprit) -> Diagnostic:
    change, suspects = culprit.change, culprit.suspects
    first, last = suspects[0], suspects[-1]
    if len(suspects) == 1:
        who = f"the pass {_spell(first)}" if first.is_shown else _spell(first)
    else:
        who = f"one of {len(suspects)} passes, from {_spell(first)} to {_spell(last)},"
    place = last.dump.location
    notes = [Diagnostic(each.dump.location, f"it may be {_spell(each)}", "note") for each in suspects if first != last]
    if isinstance(error := change.found.outcome.error, DiagnosticError):
        notes.append(Diagnostic(error.diagnostics[0].location, "it fails here", "note"))
    notes += change.after.reference.unreliability(change.found)
    inputs = change.found.inputs
    if inputs.arrays or inputs.constants:
        notes.append(Diagnostic(place, f"with {change.found.description}: {spell_inputs(inputs)}", "note"))
    if change.before.made_up.constants:
        notes.append(Diagnostic(place, "the constants that the log elides have made-up data", "note"))
    if mender := culprit.mender:
        when = f"{'after' if mender.is_after else 'before'} '{mender.pass_name}'"
        mended = f"on these inputs it is right again {when} and in its last form, so the compiled program may be right"
        notes.append(Diagnostic(mender.location, f"{mended}; --verify-dumps-trust goes on past both passes", "note"))
    notes.append(Diagnostic(change.before.function.location, "this is its last form that is right", "note"))
    return Diagnostic(
        place, f"{who} changed the meaning of @{change.after.form.name}: {change.difference}", notes=notes
    )


def _repro(culprit: Culprit, tool: str, settings: Settings) -> str:
    change = culprit.change
    message, ir = f"@{change.after.form.name}: {change.difference}", change.before.form.text
    if tool == "tensorc-opt":
        flags = ["--verify-semantics", f"--verify-semantics-steps={settings.steps}"]
        comments = [f"The pipeline changed the meaning of {message}", "To see it again:", replay_command(flags)]
        return reproducer_text(ir, culprit.pipeline, comments=comments)
    command = Command((tool, f"--pass-pipeline={culprit.pipeline}"))
    evidence = evidence_of(change.judge, change.expected, change.found.outcome)
    remarks = ["the inputs are those of the function with its bindings as arguments"] * change.before.is_unbound
    remarks += ["the log elides constants, for which data was made up"] * bool(change.before.made_up.constants)
    finding = Finding(Kind.MISCOMPILE, command, ir, message, evidence=evidence, remark="; ".join(remarks))
    return finding_text(finding, "not in the log, so add it here", origin="tensorc-opt LOG --verify-dumps")


def _save(text: str, name: str | None, culprit: Culprit) -> str:
    stem = "".join(c for c in culprit.suspects[-1].dump.pass_name[:80] if c.isalnum() or c == "-")
    return save_evidence(text, stem, "a repro with this form is at {}", name)
