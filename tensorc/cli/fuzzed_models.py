"""What `tensorc-fuzz --front-end` tries, and the files that replay its failures."""

from __future__ import annotations

import argparse
import importlib
import textwrap
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from tensorc.checking.differential import host_runs
from tensorc.checking.isolation import run_alone
from tensorc.checking.symptoms import Symptom
from tensorc.cli.common import UsageError, unused_path, write_output
from tensorc.cli.values import element_name, spell_array
from tensorc.convention.dtypes import Array
from tensorc.frontends.onnx.recognition import TEXT_SPLIT_MARKER
from tensorc.fuzzer.models.cases import Case, draw_settings, findings

_USUAL_SHARE = 0.3
_COMMENT_WIDTH = 118


class Models:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options, self._is_onnx = options, options.front_end == "onnx"
        self._cases = importlib.import_module(f"tensorc.fuzzer.models.{options.front_end}.cases")
        self._share = _USUAL_SHARE if options.compiled is None else options.compiled
        steps = self._cases.STEPS
        for name in options.kinds:
            if not steps.chosen([name]):
                families = ", ".join(sorted(set(map(steps.family, steps.entries))))
                raise UsageError(f"there is no kind '{name}'; a kind is an op, or one of {families}")
        if not 0 <= self._share <= 1:
            raise UsageError(f"--compiled is {self._share:g}, but must be from 0 to 1")
        if options.pipeline:
            raise UsageError("--pipeline can't be combined with --front-end")
        if foreign := [name for name in options.targets if not host_runs(name, options.device)]:
            raise UsageError(f"--front-end runs what it compiles, but this machine can't run code for '{foreign[0]}'")

    def warm_up(self) -> None:
        self._cases.warm_up()

    def check(self, seed: int) -> Iterable[object]:
        options = self._options
        draw = partial(self._cases.draw, seed, options.kinds, options.steps)
        return findings(draw, draw_settings(seed, self._share, options.targets, options.device))

    def text(self, seed: int) -> str:
        def drawn() -> Iterable[object]:
            return (each for each, _ in zip(self.check(seed), range(2), strict=False))

        case = _last_case(run_alone(drawn, self._options.timeout).messages)
        text = self._replay(case) if case else f"# No judge runs the model of seed {seed}.\n"
        return f"{TEXT_SPLIT_MARKER}\n{text}" if seed > self._options.seed else text

    def title(self, seed: int, messages: Sequence[object]) -> str:
        return str(_last_case(messages) or "no model")

    def save(self, seed: int, messages: Sequence[object], symptom: Symptom, origin: str) -> Path | None:
        if (case := _last_case(messages)) is None:
            return None
        path = unused_path(
            Path(self._options.folder, f"fuzz-{case.ops[0]}-{seed}.{'onnxtxt' if self._is_onnx else 'py'}")
        )
        # lit would read a word in capitals before a colon as a directive.
        story = f"Found by `{origin}`: {symptom.description}".replace(": ", " - ")
        lines = textwrap.wrap(story, _COMMENT_WIDTH, break_long_words=False, break_on_hyphens=False)
        write_output(str(path), "".join(f"# {line}\n" for line in lines) + "\n" + self._replay(case))
        return path

    def _replay(self, case: Case) -> str:
        return _lit_test(case) if self._is_onnx else str(self._cases.script(case))


def _last_case(messages: Sequence[object]) -> Case | None:
    return next((each for each in reversed(messages) if isinstance(each, Case)), None)


def _lit_test(case: Case) -> str:
    """Where the judges disagree, the second one's outputs are a plain comment."""
    tolerances = {"atol": case.tolerance.absolute, "rtol": case.tolerance.relative}
    command = "tensorc-run %s --check" + "".join(f" --{name}={x:g}" for name, x in tolerances.items() if x is not None)
    lines = [f"# RUN: {command} --sanitize"]
    if settings := case.settings:
        flags = f" --target={settings.target}" * (settings.target != "host") + " --tiny-tiles" * settings.tiny_tiles
        flags += f" --device={settings.device}" * bool(settings.device)
        lines.append(f"# RUN: {command}{flags} --threads={settings.threads}")
    lines += ["", case.text.rstrip()]
    for call in case.calls:
        first, *others = call.answers
        lines.append(f"# call: {_values(call.inputs)} ->\n#   {_values(call.answers[first])}")
        lines += [f"# That is by {first}. By {judge} it is\n#   {_values(call.answers[judge])}" for judge in others]
    return "\n".join(lines) + "\n"


def _values(arrays: Sequence[Array]) -> str:
    return ";\n#   ".join(spell_array(x, element_name(x), limit=x.size) for x in arrays)
