"""Remembers which pass changed which symbol, so that a difference between two forms is laid at the right passes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tensorc.checking.dumps.logs import Dump


class Suspect(NamedTuple):
    dump: Dump
    is_shown: bool = True
    """If not, it is a pass with no dump of its own, which ran some time before that of `dump`."""


class History:
    def __init__(self, dumps: Sequence[Dump]) -> None:
        self._dumps = dumps
        self._changes: dict[str, dict[int, list[Suspect]]] = {}
        """By symbol, and by the position of the dump that showed the change."""
        self._unseen: list[int] = []
        """The dumps that couldn't be read or placed, and so may have changed anything."""
        self._last_shown: dict[str, Dump] = {}
        self._nests: dict[Dump, list[str]] = {}
        self._cleared: set[tuple[str, int]] = set()

    def record(self, banners: Sequence[int], changed: Iterable[str], shown: Iterable[str]) -> None:
        """The op under the last banner may be that of any of them. `shown` are the functions that the pass ran on."""
        position = banners[-1]
        distinct = {self._dumps[each].invocation: each for each in banners}.values()
        for name in changed:
            self._changes.setdefault(name, {})[position] = [self._author(name, each) for each in distinct]
        self._last_shown.update(dict.fromkeys(shown, self._dumps[position]))

    def _author(self, name: str, position: int) -> Suspect:
        dump = self._dumps[position]
        if dump.is_after:
            return Suspect(dump)
        earlier = self._last_shown.get(name, self._dumps[max(position - 1, 0)])
        return Suspect(dump, is_shown=False) if earlier.is_after else Suspect(earlier)

    def record_nest(self, banners: Sequence[int], nest: list[str]) -> None:
        self._nests.update((self._dumps[position], nest) for position in banners)

    def pipeline(self, suspects: Sequence[Suspect], otherwise: list[str]) -> str:
        """Each pass is nested as it was when it ran, or as `otherwise` says where its dump doesn't."""
        steps = []
        for suspect in suspects:
            inner = self._nests.get(suspect.dump, otherwise)[1:]
            invocation = suspect.dump.invocation or suspect.dump.title
            steps.append("".join(f"{kind}(" for kind in inner) + invocation + ")" * len(inner))
        return f"builtin.module({','.join(steps)})"

    def record_unseen(self, position: int) -> None:
        self._unseen.append(position)

    def clear(self, name: str, position: int) -> None:
        """The function was checked by itself there, so that change isn't held against its callers."""
        self._cleared.add((name, position))

    def suspects(self, names: Collection[str], after: int, up_to: int) -> list[Suspect]:
        found = [
            (position, (name, position) in self._cleared and position != up_to, suspect)
            for name in names
            for position, suspects in self._changes.get(name, {}).items()
            if after < position <= up_to
            for suspect in suspects
        ]
        found = [each for each in found if not each[1]] or found
        found += [
            (position, False, Suspect(self._dumps[position])) for position in self._unseen if after < position < up_to
        ]
        ordered = [suspect for _, _, suspect in sorted(found, key=lambda each: each[0])]
        return list(dict.fromkeys(ordered)) or [Suspect(self._dumps[up_to])]
