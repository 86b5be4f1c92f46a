"""Pipes IR through a command, and tells apart the ways in which that goes wrong.

Only the tool's own verifier can call IR invalid. What it accepts and tensorc doesn't is `Unreadable`, and no finding.
"""

from __future__ import annotations

from dataclasses import replace

from tensorc.dialects.builtin import ModuleOp, parse_module
from tensorc.foreign.commands import Command
from tensorc.foreign.errors import CommandError, Unreadable
from tensorc.foreign.findings import Finding, Found, Kind
from tensorc.foreign.messages import complaints, death_of, describe_crash, first_complaint, signature_of
from tensorc.foreign.spelling import respell, spell_for
from tensorc.foreign.tools import EMPTY_MODULE, tool_of
from tensorc.ir.diagnostics import DiagnosticError, Source
from tensorc.ir.operation import Op
from tensorc.syntax.pasted import is_blank
from tensorc.system.subprocesses import Finished

GENERIC_FLAG = "--mlir-print-op-generic"

_WRONG_ANCHOR = "pass manager on 'builtin.module' op"


def run_on_module(command: Command, module: Op) -> tuple[str, Finished]:
    """The text that the tool was given, and its successful run. Raises `Found`."""
    _refuse_input_file(command)
    tool = tool_of(command)
    text = spell_for(tool, module)
    finished = command.run(text)
    if _is_plain_failure(finished):
        _refuse_wrong_usage(command, finished)
        reader = tool.reader(command)
        respelt, read = respell(reader or command, module)
        if reader and read.status != 0:
            raise Found(finding_in(reader, respelt, read, Kind.REJECTED_INPUT))
        if respelt != text:
            text, finished = respelt, command.run(respelt) if reader else read
    return text, checked(command, text, finished)


def checked(command: Command, text: str, finished: Finished) -> Finished:
    """For a run on a text that the tool can read. Raises `Found` unless it succeeded."""
    if finished.status == 0:
        return finished
    finding = finding_in(command, text, finished, Kind.PASS_FAILURE)
    if finding.kind is Kind.PASS_FAILURE and tool_of(command).passes:
        # What it says only with its verifier on comes from that.
        unverified = set(complaints(command.adding("--verify-each=false").run(text).errors))
        if message := next((it.message for it in complaints(finished.errors) if it not in unverified), None):
            finding = replace(finding, kind=Kind.INVALID_IR, message=message, signature=signature_of(message))
    raise Found(finding)


def finding_in(command: Command, text: str, finished: Finished, kind: Kind) -> Finding:
    """`kind` is that of an ordinary error."""
    if finished.status is None:
        return Finding(Kind.HANG, command, text, f"it doesn't end within {command.seconds:g} seconds")
    if death := death_of(finished):
        return Finding(Kind.CRASH, command, text, *describe_crash(death, finished.errors), finished.errors)
    message = first_complaint(finished).message
    return Finding(kind, command, text, message, signature_of(message), finished.errors)


def read_output(command: Command, text: str, output: str) -> ModuleOp:
    """What the command printed for `text`. Raises `Found` or `Unreadable`."""
    if is_blank(output):
        raise CommandError(f"`{command}` prints no IR; it must read standard input, and write to standard output")
    if output.startswith("ML") and "MLIR" in output[:16]:
        raise CommandError(f"`{command}` prints bytecode, but tensorc reads text; leave out --emit-bytecode")
    try:
        return parse_output(command, output)
    except DiagnosticError as error:
        reason = error.diagnostics[0].message
    readable = output
    if reader := tool_of(command).reader(command):
        generic = reader.adding(GENERIC_FLAG).run(output)
        if _is_plain_failure(generic):
            _refuse_stray_output(reader)
            raise Found(finding_in(command, text, generic, Kind.INVALID_IR))
        readable = generic.output if generic.status == 0 else output
    try:
        return parse_output(command, readable, allow_unregistered=True)
    except DiagnosticError:
        raise Unreadable(command, output, reason.partition("; ")[0]) from None


def parse_output(command: Command, output: str, *, allow_unregistered: bool = False) -> ModuleOp:
    return parse_module(Source(output, f"<output of {command.program}>"), allow_unregistered=allow_unregistered)


def check_usage(command: Command) -> None:
    """Raises `CommandError` if the command can't work on any input."""
    _refuse_input_file(command)
    finished = command.run(EMPTY_MODULE)
    if finished.status and _WRONG_ANCHOR in finished.errors:
        raise CommandError(f"`{command}` has a pipeline for another op; put `builtin.module(...)` around it")
    if not _is_plain_failure(finished) or first_complaint(finished).line is not None:
        return
    # A pass may fail without a word, but a wrong flag always gets one.
    if finished.errors.strip() or not tool_of(command).passes:
        raise CommandError(f"`{command}` fails even on an empty module:\n{finished.errors.strip()}".rstrip(":\n"))


def _refuse_wrong_usage(command: Command, finished: Finished) -> None:
    if first_complaint(finished).line is None or _WRONG_ANCHOR in finished.errors:
        check_usage(command)


def _refuse_input_file(command: Command) -> None:
    """What the tool makes of another file would count as a miscompile of the module."""
    if file := tool_of(command).input_file:
        raise CommandError(f"`{command}` reads '{file}', but gets the IR on standard input; leave the file out")


def _refuse_stray_output(reader: Command) -> None:
    """No pass is to blame for what a script prints around any IR."""
    printed = reader.run(EMPTY_MODULE).output
    if _is_plain_failure(reader.run(printed)):
        raise CommandError(
            f"`{reader}` prints more than IR, even for an empty module; send the rest to standard error:\n"
            + printed.strip()
        )


def _is_plain_failure(finished: Finished) -> bool:
    return bool(finished.status) and not death_of(finished)
