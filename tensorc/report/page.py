"""Compiles a module while watching, and makes the page.

The page is a fixed shell, script and style, and the facts as JSON. The script builds elements and sets their text, so
nothing from the input is ever read as markup. It draws only what is on view, so a whole model opens quickly.
"""

from __future__ import annotations

import base64
import hashlib
import inspect
import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from string import Template
from typing import Any

from tensorc.ir.diagnostics import Location
from tensorc.ir.operation import Op
from tensorc.report.dispatches import Dispatches, assembly_by_function
from tensorc.report.history import History, Stage
from tensorc.rewrite.explain import Explain, Explanation
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import Instrumentation

_LONGEST_EXCERPT = 400


class Report(Instrumentation):
    """Give it the module before the pipeline runs, and put it among the pipeline's instrumentations."""

    def __init__(self, module: Op) -> None:
        self._history, self._dispatches = History(module), Dispatches(module)
        self._explain = Explain(self._explained, in_full=lambda step: step.plugin() is not None)
        self._remarks: list[tuple[int, int, bool, str]] = []
        """The stage, the line, whether the rewrite was made, and the message."""
        self._source = {op.location.line: op.location for op in reversed(module.walk()) if op.location.source}
        self._running: Pass | None = None

    @contextmanager
    def around(self, step: Pass, op: Op) -> Iterator[None]:
        self._running = step
        with self._dispatches.around(step, op), self._history.around(step, op), self._explain.around(step, op):
            yield
        self._running = None

    def _explained(self, explanation: Explanation) -> None:
        _, location, message, is_made = explanation
        self._source.setdefault(location.line, location)
        self._remarks.append((len(self._history.stages), location.line, is_made, message))

    def page(self, title: str, subtitle: str, *, assembly: str = "", failure: str = "") -> str:
        history, functions, code = self._history, self._dispatches.functions, assembly_by_function(assembly)
        stages = history.stages + [Stage(self._running, 0.0, [], [])] * (self._running is not None)
        shown = {line for _, line, _, _ in self._remarks}.union(*(each.lines for each in functions.values()))
        facts = {
            "title": title,
            "subtitle": subtitle,
            "failure": failure,
            "lines": list(history.lines),
            "versions": history.versions,
            "passes": [
                _describe(stage, has_failed=stage.step is self._running and not stage.versions) for stage in stages
            ],
            "remarks": self._remarks,
            "source": {line: _excerpt(self._source[line]) for line in sorted(shown) if line in self._source},
            "graphs": list(self._dispatches.graphs.items()),
            "functions": [
                {"name": name, "lines": sorted(each.lines), "tilings": each.tilings, "assembly": code.get(name, "")}
                for name, each in functions.items()
            ],
        }
        return _assemble(facts)


def _describe(stage: Stage, *, has_failed: bool) -> dict[str, Any]:
    step = stage.step
    return {
        "name": step.name if step else "input",
        "options": str(step).removeprefix(step.name) if step else "",
        "help": inspect.cleandoc(step.__doc__ or "").partition("\n\n")[0] if step else "The program as it was read.",
        "failed": has_failed and step is not None,
        "milliseconds": round(1000 * stage.seconds),
        "versions": stage.versions,
        "changes": stage.changes,
    }


def _excerpt(location: Location) -> tuple[str, str]:
    """The line's text, and the name of the op that starts there."""
    assert location.source is not None
    text, start = location.source.text, location.source.line_start(location.offset)[1]
    line = text[start : start + _LONGEST_EXCERPT].partition("\n")[0].strip()
    return line, "".join(text[location.offset : location.offset + 80].replace("(", " ").split()[:1]).strip('"')


def _assemble(facts: dict[str, Any]) -> str:
    shell, script, style = (
        resources.files(__package__).joinpath(name).read_text(encoding="utf-8")
        for name in ("page.html", "page.js", "page.css")
    )
    # With no `<` in it, the data can't end its element.
    data = json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}"
    return Template(shell).substitute(policy=policy, style=style, data=data, script=script)


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
