"""Adds the likely cause to an error, where that lies in how the text was copied and not in the IR."""

from __future__ import annotations

import re

from tensorc.ir.diagnostics import DiagnosticError, Location, Source
from tensorc.syntax.pasted import DUMP_BANNER, is_prose

END_OF_INPUT = "the end of the input"


def undefined_alias(name: str) -> str:
    return (
        f"the {'type ' * (name[0] == '!')}alias {name} is not defined; copy its line `{name} = ...` from the top of "
        "the original, or dump the IR with --mlir-print-local-scope"
    )


def explain_truncation(error: DiagnosticError, source: Source) -> None:
    """For an error in parsing."""
    diagnostic, text = error.diagnostics[0], source.text
    if diagnostic.location.source is not source:
        return
    is_in_last_line = not text[diagnostic.location.offset :].partition("\n")[2].strip()
    if is_in_last_line or diagnostic.message.endswith((END_OF_INPUT, "is never closed")):
        unclosed = _unclosed_brace(text)
        if unclosed is not None or diagnostic.message.endswith(END_OF_INPUT):
            diagnostic.message += "; the input looks truncated, so copy or export all of it again"
        if unclosed is not None and unclosed != diagnostic.location.offset:
            diagnostic.message += f" (the '{{' on line {Location(source, unclosed).line} is never closed)"


def explain_prose(error: DiagnosticError, source: Source, start: int) -> bool:
    """For an error in what stands at `start`, at the top level. Says whether that is no IR at all."""
    diagnostic, line = error.diagnostics[0], source.text[start : start + 200].partition("\n")[0]
    if diagnostic.location.source is not source or diagnostic.location.offset != start or not is_prose(line):
        return False
    if re.match(r"[-+]|@@ |diff ", line):
        diagnostic.message += "; if this is a diff, apply it, or delete the first column and the lines that it removes"
    else:
        diagnostic.message += "; if this line is prose, delete it, or put the IR between two lines of ```"
    return True


def explain_log(error: DiagnosticError, source: Source) -> None:
    """For any error in a text, which may be about something that two dumps both define."""
    for diagnostic in error.diagnostics:
        is_repeat = diagnostic.message.endswith("is defined twice") or "redefines the symbol" in diagnostic.message
        if is_repeat and (dumps := len(re.findall(DUMP_BANNER, source.text))) > 1:
            diagnostic.message += (
                f"; this is a log of {dumps} dumps, so keep one, or read each with `tensorc-opt --split-input-file`, "
                "or compare them with `--verify-dumps`"
            )


def _unclosed_brace(text: str) -> int | None:
    opened: list[int] = []
    for found in re.finditer(r'[{}]|//[^\n]*|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?', text):
        if text[found.start()] == "{":
            opened.append(found.start())
        elif text[found.start()] == "}" and opened:
            opened.pop()
    return opened[-1] if opened else None
