"""Writes a finding in another compiler as a lit test, which is ready to file and fails until the fault is fixed."""

from __future__ import annotations

import re
import shlex
import textwrap
from collections.abc import Iterator, Sequence

from tensorc.foreign.commands import DEFAULT_SECONDS
from tensorc.foreign.findings import Evidence, Finding, Kind
from tensorc.ir.diagnostics import printable
from tensorc.version import __version__

_COMMENT_WIDTH = 117
_COMMAND_WIDTH = 105
_MOST_QUOTED_LINES = 12
_MOST_ELEMENTS = 4096
_ROUTINE = re.compile(r"^(?:PLEASE submit|Please report|Stack dump)|Program arguments|llvm::sys::|libc\.so")
_DIRECTIVE = re.compile(r"\b(RUN|COM|XFAIL|REQUIRES|UNSUPPORTED|(?:RE)?DEFINE|CHECK[\w-]*):|\bEND\.|expected-(?=\w)")


def finding_text(finding: Finding, version: str = "", *, origin: str = "", runner: Sequence[str] = ()) -> str:
    """It runs no tool. `origin` is the command that made the finding.

    `runner` holds the commands that run `@main` of the IR on their input, and fail unless it returns 0.
    """
    story = [_sentence(str(finding)), *([_sentence(finding.remark)] if finding.remark else [])]
    lines = [line for text in story for line in _wrapped(text)]
    lines += ["", f"Version of {finding.command.program}: {version or 'unknown'}"]
    lines += _wrapped(f"Found by tensorc {__version__}" + (f" with `{origin}`" if origin else ""))
    if finding.evidence:
        lines += ["", *_values(finding.evidence)]
    if said := [line for line in finding.said.expandtabs(1).strip().splitlines() if not _ROUTINE.search(line)]:
        lines += ["", "It says:", *(f"  {line[: 2 * _COMMENT_WIDTH]}" for line in said[:_MOST_QUOTED_LINES])]
    comments = [_DIRECTIVE.sub(lambda word: f"{word[0][:-1]} {word[0][-1]}", printable(line)) for line in lines]
    heading = "".join(f"// {line}".rstrip() + "\n" for line in [*comments, "", *_run_lines(finding, runner)])
    return f"{heading}\n{finding.ir.rstrip()}\n"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].rstrip('.')}."


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False)


def _folded(command: str) -> list[str]:
    """Broken only before a flag or a pipe."""
    lines = [""]
    for part in re.split(r" (?=--|\| )", command):
        if lines[-1] and (part[0] == "|" or len(lines[-1] + part) > _COMMAND_WIDTH):
            lines.append(" ")
        lines[-1] += f" {part}" if lines[-1] else part
    return lines


def _values(evidence: Evidence) -> Iterator[str]:
    """As `iree-run-module` and `tensorc-run` take them."""
    import numpy as np

    from tensorc.cli.values import element_name, spell_array

    def spell(array: object, type: object) -> str:
        array = np.asarray(array)
        return spell_array(array, str(getattr(type, "element", None) or element_name(array)), _MOST_ELEMENTS)

    yield f"With these inputs to @{evidence.function}:" if evidence.inputs else f"@{evidence.function} has no inputs."
    yield from (f"  --input='{spell(*each)}'" for each in evidence.inputs)
    if evidence.constants:
        yield f"  --constants={','.join(map(str, evidence.constants))}"
    if output := evidence.output:
        yield f"Expected {output.label}: {spell(output.expected, output.type)}"
        yield f"Found    {output.label}: {spell(output.found, output.type)}"


def _run_lines(finding: Finding, runner: Sequence[str]) -> Iterator[str]:
    command, seconds = str(finding.command).replace("%", "%%"), finding.command.seconds
    if finding.kind is Kind.HANG:
        yield f"RUN: timeout {seconds:g} {command} < %s"
    elif finding.kind is Kind.MISCOMPILE:
        timeout = f" --external-timeout={seconds:g}" * (seconds > DEFAULT_SECONDS)
        quoted = f'"{command}"' if "'" in command and not re.search(r'["$`\\]', command) else shlex.quote(command)
        yield f"RUN: tensorc-opt %s --verify-semantics --external-pass={quoted}{timeout}"
    else:
        yield f"RUN: {command} < %s" + "".join(f" | {each}" for each in runner)
    if finding.kind is Kind.MISCOMPILE and runner:
        yield from ("", "@main makes that call, and returns 0 if what is first found wrong is right.")
        yield "The compiler's own runner should get 0 without the pass and with it."
        *lines, last = _folded("%{run} = " + " | ".join(runner))
        yield from (*(f"DEFINE: {line} \\" for line in lines), f"DEFINE: {last}")
        yield from ("RUN: cat %s | %{run}", f"RUN: {command} < %s | %{{run}}")
