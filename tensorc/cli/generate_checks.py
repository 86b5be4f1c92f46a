"""`tensorc-opt --generate-checks`: rewrites a lit test with the CHECK lines for what its RUN lines print."""

from __future__ import annotations

import argparse
import codecs
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import tensorc
from tensorc.check_lines.generate import with_checks
from tensorc.check_lines.run_lines import Check, Runner, has_run_lines
from tensorc.cli.common import UsageError, read_standard_input, tell, write_output
from tensorc.cli.consent import ALLOW_FLAG, REFUSE_FLAG, allows_commands
from tensorc.cli.replay import checking_flags, verifies_semantics
from tensorc.foreign.commands import Command
from tensorc.foreign.tools import tool_of
from tensorc.frontends.files import is_onnx_text
from tensorc.ir.diagnostics import DiagnosticError, Error, Source
from tensorc.passes.common.external import External, external_passes
from tensorc.rewrite.pipelines import Step, spell_pipeline
from tensorc.syntax.files import decode_source

_OPT_TOOL = re.compile(r"-opt(-\d+)?$")
"""Other commands, such as `not` and `sed`, may print something else than IR."""


def generate_checks(options: argparse.Namespace, steps: Sequence[Step]) -> None:
    """Writes to the file itself, unless it is standard input or there is `-o`."""
    name = "<stdin>" if options.file == "-" else options.file
    text = _read(options.file)
    if is_onnx_text(Source(text, name)):
        raise UsageError(f"--generate-checks writes into files of IR, and '{name}' is in ONNX's syntax")
    if not has_run_lines(Source(text)):
        text = _with_run_line(text, options, steps)
    elif steps:
        allow = f", and {ALLOW_FLAG} to run their tools" * bool(external_passes(steps))
        raise UsageError(f"'{name}' has RUN lines, which say what passes to run; give no passes besides{allow}")
    refreshed = with_checks(text, _run(text, name, options, steps), tell)
    if refreshed != text and "expected-" in text:
        try:
            _run(refreshed, name, options, steps)
        except DiagnosticError as error:
            hint = "the new checks would move a line that an `expected-*` comment counts to; use @above or @below"
            raise error.note(error.diagnostics[0].location, hint) from None
    write_output(options.output or options.file, refreshed)


def _read(file: str) -> str:
    """The text with its own line ends and byte-order mark, so that it can be written back as it was."""
    try:
        data = read_standard_input() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        raise Error(f"can't read '{file}': {error.strerror}") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Error(f"'{file}' is UTF-16, but lit and filecheck read UTF-8; save it as that")
    # This refuses what is no text at all.
    decode_source(data, file)
    return data.decode(errors="surrogateescape")


def _with_run_line(text: str, options: argparse.Namespace, steps: Sequence[Step]) -> str:
    if not steps:
        raise Error(f"'{options.file}' has no RUN line; add one, or name the passes here to get one")
    switches = ("split_input_file", "allow_unregistered_dialect")
    flags = [f"--{switch.replace('_', '-')}" for switch in switches if getattr(options, switch)]
    flags += checking_flags(options)
    folder = Path(options.file).resolve().parent
    flags += [f"--load-pass-plugin=%S/{shlex.quote(os.path.relpath(path, folder))}" for path in options.plugins]
    command = " ".join(["tensorc-opt %s", *flags, f"--pass-pipeline={shlex.quote(spell_pipeline(steps))}"])
    lines = [f"{command} | filecheck %s"]
    if len(commands := [step.parsed for step in steps if isinstance(step, External)]) == len(steps):
        lines = [f"{_own_line(commands, options)} | FileCheck %s", *[command] * verifies_semantics(options)]
    newline = "\r\n" if "\r\n" in text else "\n"
    heading = "".join(f"// RUN: {line}{newline}" for line in lines) + newline
    return re.sub("^\ufeff?", lambda bom: bom[0] + heading, text, count=1)


def _own_line(commands: Sequence[Command], options: argparse.Namespace) -> str:
    """A test for another compiler's own suite, which needs no tensorc."""
    flags = ["--split-input-file"] * bool(options.split_input_file)
    first, *rest = (str(command.adding(*flags)).replace("%", "%%") for command in commands)
    return " | ".join([f"{first} {'%s' if tool_of(commands[0]).passes else '< %s'}", *rest])


def _run(text: str, name: str, options: argparse.Namespace, steps: Sequence[Step]) -> list[Check]:
    """Each command gets a process of its own, as under lit, so that one line's plugins don't reach the next.

    If there are `steps`, the RUN lines were written from the user's own command line.
    """
    named = {step.parsed.words[0] for step in external_passes(steps)}
    is_trusted = bool(steps) or allows_commands(options)
    flags = [f"--load-pass-plugin={Path(path).resolve()}" for path in options.plugins]
    flags += [] if is_trusted else [REFUSE_FLAG]
    paths = [str(Path(tensorc.__file__).parents[1]), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(os.path.abspath(path) for path in paths if path)}
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "test.mlir")
        copy.write_bytes(text.encode(errors="surrogateescape"))

        def tool(words: Sequence[str], given: str) -> tuple[int, str, str] | None:
            if Path(words[0]).name != "tensorc-opt":
                if words[0] not in named and not _OPT_TOOL.search(words[0]):
                    return None
                if not is_trusted:
                    tell(f"tensorc-opt: warning: a RUN line has '{words[0]}'; if you trust the file, add {ALLOW_FLAG}")
                    return None
                status, output, errors = Command(tuple(words), options.external_timeout).run(given)
                hung = f"it doesn't end within {options.external_timeout:g} seconds"
                return (1, "", hung) if status is None else (status, output, errors.replace(str(copy), name))
            command = [sys.executable, "-P", "-m", "tensorc.cli.opt", *flags, *words[1:]]
            data = given.encode(errors="surrogateescape")
            done = subprocess.run(command, input=data, cwd=folder, env=environment, capture_output=True, check=False)
            output, errors = (stream.decode(errors="surrogateescape") for stream in (done.stdout, done.stderr))
            return done.returncode, output, errors.replace(str(copy), name)

        places = {"%s": str(copy), "%S": str(Path(name).resolve().parent), "%t": str(Path(folder, "scratch"))}
        return list(Runner(Source(re.sub(r"\r\n?", "\n", text), name), places, tool).checks())
