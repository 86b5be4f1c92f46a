"""Words an exception that no input should cause: whose bug it is, where it arose, and how to report it."""

from __future__ import annotations

import os
import shlex
import traceback

from tensorc import __version__
from tensorc.passes.plugins import plugin_modules
from tensorc.rewrite.pipelines import PassFailure, failure_of
from tensorc.rewrite.reproducers import SAVED_AT

_FLAG = "--mlir-pass-pipeline-crash-reproducer=crash.mlir"
_FRAMES_SHOWN = 3


def describe_crash(command: str, error: Exception, arguments: list[str]) -> str:
    failure = failure_of(error)
    plugin = (failure and failure.plugin) or _plugin_passed_through(error)
    lines = [
        f"{command}: internal error{f' in the pass {failure.step!r}' if failure else ''}:"
        f" {type(error).__name__}{': ' if str(error) else ''}{error}"
    ]
    frames = traceback.extract_tb(error.__traceback__)
    if os.environ.get("TENSORC_TRACEBACK"):
        lines.append("".join(traceback.format_exception(error)).rstrip())
    else:
        shown = [frame for frame in frames[:-_FRAMES_SHOWN] if frame.filename == plugin][-1:] + frames[-_FRAMES_SHOWN:]
        lines += [f"  at {frame.filename}:{frame.lineno}, in {frame.name}: {frame.line}" for frame in shown]
    if plugin:
        lines.append(f"It arose in the plugin '{plugin}', so it is most likely a bug in that plugin.")
    else:
        lines.append(f"This is a bug in tensorc {__version__}, not in your input. Please report it.")
    saved = [note for note in getattr(error, "__notes__", ()) if SAVED_AT in note]
    lines += saved or _how_to_reproduce(command, failure, arguments)
    if not os.environ.get("TENSORC_TRACEBACK"):
        lines.append("Set TENSORC_TRACEBACK=1 to see all of Python's stack.")
    return "\n".join(lines)


def _plugin_passed_through(error: Exception) -> str | None:
    """A plugin's op may fail in its parser, verifier or meaning, under a pass of tensorc's or under none."""
    plugins = plugin_modules()
    modules = [frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next((plugins[module] for module in reversed(modules) if module in plugins), None)


def _how_to_reproduce(command: str, failure: PassFailure | None, arguments: list[str]) -> list[str]:
    if failure is None:
        return [
            f"No pass was running, so {_FLAG.partition('=')[0]} has nothing to write. The input and this reproduce it:",
            f"  {shlex.join([command, *arguments])}",
        ]
    if command not in ("tensorc-opt", "tensorc-compile"):
        plugins = [f"--load-pass-plugin={file}" for file in plugin_modules().values()]
        command, arguments = "tensorc-opt", [failure.input, *plugins, f"--pass-pipeline={failure.pipeline}"]
    return ["To get a file that reproduces it, run:", f"  {shlex.join([command, *arguments, _FLAG])}"]
