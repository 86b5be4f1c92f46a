"""Takes a command of several passes apart, so that a finding names just one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tensorc.foreign.commands import Command, flag_name
from tensorc.foreign.findings import Finding, Found, Kind
from tensorc.foreign.running import checked
from tensorc.foreign.tools import Tool, tool_of
from tensorc.rewrite.passes import OPTIONS_TOKEN

_DUMP_FLAGS = ("--mlir-print-ir-before-all", "--mlir-print-ir-module-scope", "--mlir-disable-threading")
_BANNER = re.compile(
    r"(?m)^// -----// IR Dump Before \S+?(?:: (?P<spelt>.*?)| \((?P<name>[\w.-]+)\))"
    r" \('(?P<anchor>[\w.]+)' operation.*//----- //\n"
)
_MODULE = "builtin.module"


class Stage(NamedTuple):
    command: Command
    """Runs the one pass."""
    before: str
    after: str


def stages_of(command: Command, text: str) -> Iterator[Stage]:
    """Each pass that changes the IR, or none if there is just one. Raises `Found` at a pass that fails by itself."""
    tool = tool_of(command)
    reader, flags = tool.reader(command), tool.pass_flags(command)
    if reader is None or not flags or (len(flags) == 1 and flag_name(flags[0][0]) in tool.passes):
        return
    if all(flag_name(flag[0]) in tool.passes for flag in flags):
        yield from _one_by_one([reader.adding(*flag) for flag in flags], text)
    elif pipelines := _listed_passes(tool, command):
        if len(pipelines) > 1:
            yield from _one_by_one([reader.adding(f"--pass-pipeline={each}") for each in pipelines], text)
    else:
        yield from _from_dumps(tool, command, reader, text)


def narrowed(finding: Finding) -> Finding:
    """A failure of a command as that of its first pass that fails, if that one also fails by itself."""
    try:
        for _ in () if finding.kind is Kind.REJECTED_INPUT else stages_of(finding.command, finding.ir):
            pass
    except Found as found:
        return as_part_of(finding.command, found.finding)
    return finding


def as_part_of(command: Command, finding: Finding) -> Finding:
    return replace(finding, remark=f"that is one pass of `{command}`")


def _one_by_one(commands: list[Command], text: str) -> Iterator[Stage]:
    for command in commands:
        before, text = text, checked(command, text, command.run(text)).output
        if text != before:
            yield Stage(command, before, text)


def _listed_passes(tool: Tool, command: Command) -> list[str]:
    """A pipeline for each pass, from the tool's own listing. None at all if that has a pass which it can't parse."""
    listing = command.adding("--dump-pass-pipeline").run("module {}\n").errors
    start = re.search(rf"(?m)^(?={re.escape(_MODULE)}\()", listing)
    passes = list(_leaves(listing[start.end() :])) if start else []
    if not all(spelt.partition("{")[0] in tool.passes for _, spelt in passes):
        return []
    return [_nested(anchors, spelt) for anchors, spelt in passes]


def _leaves(pipeline: str) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each pass with its options, and the ops that it is nested in."""
    anchors: list[str] = []
    word, depth = "", 0
    for token in OPTIONS_TOKEN.findall(pipeline):
        if depth or token == "{":
            depth += (token == "{") - (token == "}")
            word += " " if token.isspace() else token
            continue
        for part in re.findall(r"[(),]|[^(),\s]+", token):
            if part == "(":
                anchors.append(word)
            elif part not in ",)":
                word += part
                continue
            elif word:
                yield tuple(anchors), _tidied(word)
            word = ""
            if part == ")" and anchors.pop() and not anchors:
                return


def _tidied(spelt: str) -> str:
    return re.sub(r" *\}$", "}", re.sub(r"^([\w.-]+)\{ *", r"\1{", spelt)).removesuffix("{}")


def _nested(anchors: tuple[str, ...], spelt: str) -> str:
    return "".join(f"{anchor}(" for anchor in anchors) + spelt + ")" * len(anchors)


def _from_dumps(tool: Tool, command: Command, reader: Command, text: str) -> Iterator[Stage]:
    """For passes that build pipelines as they run, as IREE's do. A function's pass has a stage for each function."""
    finished = command.adding(*_DUMP_FLAGS).run(text)
    banners = list(_BANNER.finditer(finished.errors))
    ends = [*(banner.start() for banner in banners[1:]), len(finished.errors)]
    dumps = [_module_in(finished.errors[banner.end() : end]) for banner, end in zip(banners, ends, strict=False)]
    for index, (banner, before) in enumerate(zip(banners, dumps, strict=True)):
        spelt = _tidied(banner["spelt"] or banner["name"])
        if spelt.partition("{")[0] not in tool.passes:
            continue
        anchors = tuple(dict.fromkeys([_MODULE, banner["anchor"]]))
        alone = reader.adding(f"--pass-pipeline={_nested(anchors, spelt)}")
        if index == len(banners) - 1 and finished.status != 0:
            checked(alone, before, alone.run(before))
        elif (after := dumps[index + 1] if index + 1 < len(dumps) else _module_in(finished.output)) != before:
            yield Stage(alone, before, after)


def _module_in(dump: str) -> str:
    """Without the remarks and errors that follow it."""
    end = re.search(r"(?m)^\}.*\n(?:\s*\{-#[\s\S]*?^#-\}\n)?", dump)
    return dump[: end.end()] if end else dump
