"""Cuts a log into its dumps, and reads their banners."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from tensorc.ir.diagnostics import Location, Source
from tensorc.rewrite.passes import REGISTERED_PASSES
from tensorc.syntax.files import read_source
from tensorc.syntax.pasted import DUMP_BANNER, SPLIT_MARKER

_BANNER = re.compile(r"IR Dump (Before|After) ?(.*?)\s*(?://-+ //|\*\*\*)?\s*$")
_ANCHOR = re.compile(r"""\s*\('([\w.]+)' operation(?:: @"?(.*?)"?)?\)$""")
_TITLE_AND_PASS = re.compile(r"(.*?)( Failed)?(?:: (\S.*)| \(([\w.-]+)\))?")
_SPLIT = re.compile(rf"(?m)^{SPLIT_MARKER}[ \t]*$")
_NUMBERS = re.compile(r"(?:\d+_)+")


@dataclass(frozen=True, eq=False)
class Dump:
    log: Source
    start: int
    """Where the banner is."""
    end: int
    is_after: bool
    title: str
    """The name of the pass's class."""
    invocation: str
    """The pass as a pipeline spells it, with its options. Old banners lack it."""
    has_failed: bool
    anchor: tuple[str, str] | None
    """The kind and name of the op that the pass ran on, where the whole module is printed in its place."""
    starts_input: bool = False
    """Whether the tool went on to another input since the dump before."""

    @property
    def pass_name(self) -> str:
        return self.invocation.partition("{")[0] or self.title

    @property
    def location(self) -> Location:
        return Location(self.log, self.start)

    @property
    def body(self) -> str:
        """All from the line after the banner to the next banner, with whatever else the tool printed."""
        return self.log.text[self.start : self.end].partition("\n")[2]


def dumps_in(log: Source) -> list[Dump]:
    starts = [found.start() for found in re.finditer(DUMP_BANNER, log.text)]
    return list(_dumps(log, starts))


def _dumps(log: Source, starts: Sequence[int]) -> Iterator[Dump]:
    follows_marker = False
    for start, end in pairwise([*starts, len(log.text)]):
        line_end = log.text.find("\n", start, end)
        banner = _BANNER.search(log.text[start : end if line_end < 0 else line_end])
        assert banner is not None
        anchor = _ANCHOR.search(banner[2])
        parts = _TITLE_AND_PASS.fullmatch(banner[2][: anchor.start() if anchor else None])
        assert parts is not None
        title, failed, invocation = parts[1], bool(parts[2]), " ".join((parts[3] or parts[4] or "").split())
        op = (anchor[1], anchor[2] or "") if anchor else None
        yield Dump(log, start, end, banner[1] == "After", title, invocation, failed, op, follows_marker)
        follows_marker = _SPLIT.search(log.text, start, end) is not None


def dumps_under(folder: Path) -> list[Dump]:
    """Those of `--mlir-print-ir-tree-dir`, in the order in which they were printed."""
    numbered: list[tuple[list[float], Dump]] = []
    for path in sorted(folder.rglob("*.mlir")):
        if prefix := _NUMBERS.match(path.name):
            # A pass's own name may start with a number, so the folders say how many there are.
            numbers = [float(n) for n in prefix[0].split("_")[:-1]][: len(path.relative_to(folder).parts) - 1 or None]
            numbered += [(numbers, dump) for dump in dumps_in(read_source(path))]
    # A name starts with a count for each op around the dumped one. MLIR's is the number of that op's last dump, and
    # tensorc's is that of its next.
    rank = float("inf") if tool_of([dump for _, dump in numbered]) == "tensorc-opt" else -1.0
    return [dump for _, dump in sorted(numbered, key=lambda pair: [*pair[0], rank])]


def tool_of(dumps: Sequence[Dump]) -> str:
    """The command that most likely has the passes of these dumps."""
    passes = {(dump.pass_name, dump.title) for dump in dumps}
    if any(name.startswith("iree-") for name, _ in passes):
        return "iree-opt"
    are_own = all(name in REGISTERED_PASSES and REGISTERED_PASSES[name].title == title for name, title in passes)
    return "tensorc-opt" if are_own and all(": " in _banner(dump) for dump in dumps[:1]) else "mlir-opt"


def _banner(dump: Dump) -> str:
    return dump.log.text[dump.start : dump.start + 200].partition("\n")[0].partition("('")[0]
