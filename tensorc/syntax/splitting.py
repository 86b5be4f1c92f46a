"""Cuts a text into the parts that `--split-input-file` treats as separate inputs."""

from __future__ import annotations

import re

from tensorc.ir.diagnostics import Source

SPLIT_MARKER = "// -----"


def split_source(source: Source, marker: str = SPLIT_MARKER) -> list[Source]:
    """The parts between the lines that hold just `marker`. Each keeps the line numbers of the whole."""
    parts, line = [], source.first_line
    for text in re.split(rf"^[ \t]*{re.escape(marker.strip())}[ \t]*$", source.text, flags=re.MULTILINE):
        parts.append(Source(text, source.name, line))
        line += text.count("\n")
    return parts
