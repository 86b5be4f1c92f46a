"""Undoes what editors, web pages and logs do to IR. Every line keeps its number."""

from __future__ import annotations

import re

from tensorc.ir.diagnostics import Source

SPLIT_MARKER = "// -----"
DUMP_BANNER = r"(?m)^[ \t]*// (?:-----// |\*\*\* )IR Dump (?:Before|After)\b"

_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x200B, 0x200C, 0x200D, 0x200E, 0x200F, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x201C, 0x201D], '"'),
}
_STRING_OR_NOT_ASCII = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|[^\0-\x7f]+'
_FENCE = r"(?m)^[ \t]*(?:```+|~~~+)[ \t]*([^\s`]*)[^\n`]*$"
_COLOR = r"\x1b\[[\d;]*[mK]"
_LONGEST_PREAMBLE = 100_000
_COMMENTS = r"(?:\s|//[^\n]*)*+"
_START_OF_IR = (
    r'[#!][\w$]+\s*=|%[\w$.-]+[\s:,]|"\w+\.[\w.]+"\s*\(|\{-#|(?:module|func)\s*(?:[@{]|attributes\b|private\b|public\b)'
    r"|[a-z_]+(?:\.[a-z_]+)+\s+(?:[@{]|attributes\b|private\b|public\b|mutable\b)"
)
_START_OF_PROSE = r"[A-Za-z][\w'-]*[:,]? +[^\s=]|[-+*>$\[]|@@ |\S+:\d+:\d+: "
_DEFINITION = r"(?m)^(?:module|func|func\.func|util\.func|hal\.executable)[ \t]+(?:[@{]|attributes |private |public )"
"""A line that starts a function or a module. No diagnostic's quoted line of an op inside one looks like it."""


def pasted_source(text: str, name: str = "<string>") -> Source:
    """The IR in a text, without Markdown around it, and with plain spaces and line ends."""
    # Patterns are compiled only for a text that needs them, which keeps every command quick to start.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = re.sub(_STRING_OR_NOT_ASCII, _plain, text)
    if "IR Dump" in text:
        text = _without_decoration(text)
    if ("`" in text or "~" in text) and re.search(_FENCE, text):
        text = _without_markdown(text)
    if "IR Dump" in text[:_LONGEST_PREAMBLE] and (banner := re.search(DUMP_BANNER, text)):
        # A log may start with the command that wrote it.
        preamble = text[: banner.start()]
        if not (is_blank(preamble) or _looks_like_ir(preamble) or re.search(_DEFINITION, preamble)):
            text = _blanked(preamble) + text[banner.start() :]
    return Source(text, name)


def is_dump(text: str) -> bool:
    """Whether a pass manager's banner says that this is the op on which a pass ran."""
    return "IR Dump" in text[:_LONGEST_PREAMBLE] and re.search(DUMP_BANNER, text) is not None


def is_blank(text: str) -> bool:
    """Whether there is nothing but comments."""
    return re.fullmatch(_COMMENTS, text) is not None


def is_prose(line: str) -> bool:
    """Whether an unreadable line starts like no op: with a plain word, a bullet, a prompt or a place."""
    return not _looks_like_ir(line) and re.match(_START_OF_PROSE, line) is not None


def _plain(found: re.Match[str]) -> str:
    return found[0] if found[0][0] == '"' else found[0].translate(_LOOK_ALIKES)


def _looks_like_ir(text: str) -> bool:
    return re.match(f"{_COMMENTS}(?:{_START_OF_IR})", text) is not None


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")


def _without_decoration(log: str) -> str:
    """A terminal adds colors to a log, and a build server, lit or an editor adds a time or a tag to each line."""
    log = re.sub(_COLOR, "", log) if "\x1b" in log else log
    marker = re.search(r"// (?:-----// |\*\*\* )IR Dump ", log)
    prefix = log[log.rfind("\n", 0, marker.start()) + 1 : marker.start()] if marker else ""
    if not re.search(r"[\w|]", prefix) or "//" in prefix or '"' in prefix:
        return log
    return re.sub("(?m)^" + r"\d+".join(map(re.escape, re.split(r"\d+", prefix.rstrip()))) + " ?", "", log)


def _without_markdown(text: str) -> str:
    """Keeps the code blocks that hold IR. Several become the parts of a split file."""
    pieces = re.split(_FENCE, text)
    stretches, languages = pieces[::2], ["", *pieces[1::2]]
    is_ir = [language == "mlir" or _looks_like_ir(each) for each, language in zip(stretches, languages, strict=True)]
    if not any(is_ir):
        is_ir[1] = True
    first = is_ir.index(True)
    return "".join(
        (SPLIT_MARKER * (index > first) + each) if is_ir[index] else each if is_blank(each) else _blanked(each)
        for index, each in enumerate(stretches)
    )
