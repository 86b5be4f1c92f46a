"""Reads what an MLIR tool says when it fails, and boils that down to what two failures of one cause share."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from typing import NamedTuple

from tensorc.system.subprocesses import Finished

_ERROR = re.compile(r"(?m)^(?:within split at <stdin>:(\d+) offset |(<stdin>))?(?::(\d+):\d+|\S*?):? ?error: (.*)")
_DYING_WORDS = re.compile(
    r"Assertion .* failed|LLVM ERROR: .*|(?:.*\n)?UNREACHABLE executed.*|terminate called .*|\w+Sanitizer: [\w-]+"
)
_BUG_REPORT = re.compile(r"(?m)^(?:Stack dump|PLEASE submit a bug report|Please report issues to)")
_FRAME = re.compile(r"(?m)^ *#?\d+ +(?:(\S+) +)?0x([0-9a-f]+)(?: (.*))?$")
_HANDLER = re.compile(r"llvm::sys::|SignalHandler")
_SYSTEM_LIBRARY = re.compile(r"libc[.-]|libpthread|libstdc\+\+|libgcc")
_TELLING_FRAMES = 3
_SIGNALS = {number.value: number.name for number in signal.Signals}


class Complaint(NamedTuple):
    line: int | None
    """In the tool's input."""
    message: str


def complaints(errors: str) -> Iterator[Complaint]:
    for found in _ERROR.finditer(errors):
        split, is_input, line, message = found.groups()
        number = int(line) + int(split or 1) - 1 if line and (split or is_input) else None
        yield Complaint(number, message.strip())


def first_complaint(finished: Finished) -> Complaint:
    """The first error, or else the first thing that it said."""
    said = finished.errors.strip().partition("\n")[0]
    return next(complaints(finished.errors), Complaint(None, said or f"it exits with status {finished.status}"))


def signature_of(message: str) -> str:
    """The words of a message, with the names of ops but without types, numbers or the names of values."""
    message = re.sub(r"(?<!\w)'(?:([a-z_]+\.[\w.]+)|[^']*)'|\w+<.*>", lambda quoted: quoted[1] or " ", message)
    return " ".join(re.findall(r"(?<![\w%@#.])[A-Za-z_][A-Za-z_.]+(?:_\dd\w*)?(?!\w)", message))


def death_of(finished: Finished) -> str | None:
    """What a crash ended the tool with. A script passes a signal on as 128 + N, and one in Python as 256 - N."""
    status = finished.status
    if not status:
        return None
    for number in (-status, status - 128, 256 - status):
        if 0 < number < signal.SIGSYS + 1 and (status != 255 or _BUG_REPORT.search(finished.errors)):
            return _SIGNALS[number]
    return f"exit status {status}" if _BUG_REPORT.search(finished.errors) else None


def describe_crash(death: str, errors: str) -> tuple[str, str]:
    """A line for people, and the signature."""
    if last_words := _DYING_WORDS.search(errors):
        message = " ".join(last_words[0].split())
        return message, message if message.startswith("Assertion") else signature_of(message)
    frames = _own_frames(errors)[:_TELLING_FRAMES]
    message = f"{death} in {' < '.join(frames)}" if frames else death
    return message, message


def _own_frames(errors: str) -> list[str]:
    """Those below the signal handler. One with no name is known by its place in its page, which loading keeps."""
    frames = _FRAME.findall(errors)
    system = [index for index, (library, _, name) in enumerate(frames) if _SYSTEM_LIBRARY.search(library or name)]
    return [
        re.sub(r"[<(].*| \+ \d+$", "", name.replace("(anonymous namespace)::", "")) or f"{library}+0x{address[-3:]}"
        for index, (library, address, name) in enumerate(frames)
        if index not in system and index > min(system[:1] or [-1]) and not _HANDLER.search(name)
    ]
