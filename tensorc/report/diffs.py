"""Compares two printings of an op. A line is not changed just because the values before it were numbered anew."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

Edit = tuple[int, int, int, int]
"""The old lines from the first number up to the second became the new ones from the third up to the fourth."""

_VALUE = re.compile(r"%[\w$.-]+")
_DEFINED = re.compile(r"%[\w$.-]+(?=(?::\d+)?(?:, %[\w$.-]+)* = |: |(?:, %[\w$.-]+)*\) (?:in|=) \()")
# Beyond this many pairs of lines, the matcher passes over the lines that are common, which is rougher and far quicker.
_MOST_PAIRS = 250_000


class _Line(NamedTuple):
    shape: str
    """The text without its indentation and the names of its values."""
    values: list[str]
    defined: frozenset[str]


@lru_cache(maxsize=1 << 16)
def _line(text: str) -> _Line:
    return _Line(_VALUE.sub("%", text.strip()), _VALUE.findall(text), frozenset(_DEFINED.findall(text)))


def edits_between(old: Sequence[str], new: Sequence[str]) -> list[Edit]:
    before, after = list(map(_line, old)), list(map(_line, new))
    renamed: dict[str, str] = {}
    edits: list[Edit] = []
    next_old = next_new = 0
    seen = 0
    for i, j in _alike([line.shape for line in before], [line.shape for line in after]):
        for gone in (name for line in before[seen:i] for name in line.defined):
            renamed.pop(gone, None)
        seen = i + 1
        pairs = list(zip(before[i].values, after[j].values, strict=True))
        renamed.update(pair for pair in pairs if pair[0] in before[i].defined)
        if all(renamed.get(name, now) == now for name, now in pairs):
            if (i, j) != (next_old, next_new):
                edits.append((next_old, i, next_new, j))
            next_old, next_new = i + 1, j + 1
    if (next_old, next_new) != (len(old), len(new)):
        edits.append((next_old, len(old), next_new, len(new)))
    return edits


def _alike(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The positions of the lines that match, in order."""
    shorter = min(len(old), len(new))
    head = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    tail = next((i for i in range(shorter - head) if old[-1 - i] != new[-1 - i]), shorter - head)
    yield from ((i, i) for i in range(head))
    a, b = old[head : len(old) - tail], new[head : len(new) - tail]
    for i, j, size in SequenceMatcher(None, a, b, autojunk=len(a) * len(b) > _MOST_PAIRS).get_matching_blocks():
        yield from ((head + i + k, head + j + k) for k in range(size))
    yield from ((len(old) - i, len(new) - i) for i in range(tail, 0, -1))
