"""Sends many programs through one start of a tool, which costs as much as fifty of them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from tensorc.foreign.commands import Command
from tensorc.foreign.messages import complaints, death_of, first_complaint
from tensorc.foreign.spelling import op_at, respell, spell_for
from tensorc.foreign.tools import tool_of
from tensorc.ir.operation import Op
from tensorc.syntax.pasted import SPLIT_MARKER
from tensorc.system.subprocesses import Finished

_SECONDS_FOR_EACH = 0.05
_SUSPECTS = 3
"""A tool that dies loses the output in its buffer, so the program at fault may be a little after the last one seen."""
_MOST_HANGS = 2


def run_batch(command: Command, texts: Sequence[str]) -> list[Finished | None]:
    """What a run on each text alone would give, though of an error only the first line.

    None stands for the texts that weren't tried, because the tool keeps hanging.
    """
    can_split = bool(tool_of(command).passes)
    results: list[Finished | None] = []
    hangs = 0
    while len(results) < len(texts) and hangs < _MOST_HANGS:
        if can_split and len(texts) - len(results) > 1:
            results += _run_together(command, texts[len(results) :])
        for text in texts[len(results) :][:_SUSPECTS]:
            results.append(alone := command.run(text))
            hangs += alone.status is None
            if alone.status is None or death_of(alone):
                break
    return results + [None] * (len(texts) - len(results))


def _run_together(command: Command, texts: Sequence[str]) -> list[Finished]:
    """Only of the texts that it is known to have finished."""
    texts = [text.rstrip("\n") + "\n" for text in texts]
    together = replace(command.adding("--split-input-file"), seconds=command.seconds + _SECONDS_FOR_EACH * len(texts))
    finished = together.run(f"{SPLIT_MARKER}\n".join(texts))
    outputs = re.split(rf"(?m)^{re.escape(SPLIT_MARKER)}\n", finished.output)
    if finished.status is None or death_of(finished):
        outputs.pop()
    elif len(outputs) != len(texts):
        return []
    starts = [0, *accumulate(text.count("\n") + 1 for text in texts)]
    said: dict[int, str] = {}
    for line, message in complaints(finished.errors):
        if line is not None:
            index = bisect_right(starts, line - 1) - 1
            said.setdefault(index, f"<stdin>:{line - starts[index]}:1: error: {message}\n")
    return [
        Finished(0, output, "") if output.strip() else Finished(1, "", said.get(index, ""))
        for index, output in enumerate(outputs[: len(texts)])
    ]


def read_batch(command: Command, modules: Sequence[Op]) -> list[tuple[str, Finished | None]]:
    """Each module in a spelling that the command's tool reads, and what it makes of that with no passes, if it can."""
    tool = tool_of(command)
    texts, reader = [spell_for(tool, module) for module in modules], tool.reader(command)
    if reader is None:
        return [(text, None) for text in texts]
    results = run_batch(reader, texts)
    tried: set[str | None] = {None}
    while True:
        for module, text, finished in zip(modules, texts, results, strict=True):
            if finished and finished.status and (name := op_at(text, first_complaint(finished))) not in tried:
                tried.add(name)
                respell(reader, module)
        failed = [index for index, finished in enumerate(results) if finished and finished.status]
        respelt = {index: text for index in failed if (text := spell_for(tool, modules[index])) != texts[index]}
        if not respelt:
            return list(zip(texts, results, strict=True))
        for (index, text), finished in zip(respelt.items(), run_batch(reader, list(respelt.values())), strict=True):
            texts[index], results[index] = text, finished
