"""Cuts a text into the parts that `--split-input-file` treats as separate inputs."""

from __future__ import annotations

import re
from itertools import pairwise

from tensorc.ir.diagnostics import Source
from tensorc.syntax.pasted import DUMP_BANNER, is_blank
from tensorc.syntax.pasted import SPLIT_MARKER as SPLIT_MARKER


def split_source(source: Source, marker: str = SPLIT_MARKER) -> list[Source]:
    """The parts between the lines that hold just `marker`, and each dump of a log. All keep their line numbers."""
    parts, line = [], source.first_line
    for text in re.split(rf"^[ \t]*{re.escape(marker.strip())}[ \t]*$", source.text, flags=re.MULTILINE):
        parts += _dumps(Source(text, source.name, line))
        line += text.count("\n")
    return parts


def _dumps(log: Source) -> list[Source]:
    """What stands before the first banner is a part of its own, unless it is just aliases: then every dump has them."""
    starts = [found.start() for found in re.finditer(DUMP_BANNER, log.text)] if "IR Dump" in log.text else []
    if not starts:
        return [log]
    parts, line = [], log.first_line
    for start, end in pairwise([0, *starts, len(log.text)]):
        parts.append(Source(log.text[start:end], log.name, line))
        line += parts[-1].text.count("\n")
    if not is_blank(re.sub(r"(?m)^[#!][\w$]+\s*=.*(?:\n[ \t\]}>].*)*", "", parts[0].text)):
        return parts
    for dump in parts[1:]:
        dump.header = parts[0]
    return parts[1:]
