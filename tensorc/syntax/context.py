"""What the parsers of maps, types and attributes share: aliases, texts seen before, and limits on nesting."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from tensorc.ir.attributes import Attribute
from tensorc.ir.diagnostics import Source
from tensorc.ir.limits import DEEPEST_ATTRIBUTES, MOST_ALIAS_GROWTH
from tensorc.syntax.advice import undefined_alias
from tensorc.syntax.scanner import Scanner

T = TypeVar("T")


class Alias(NamedTuple):
    value: Attribute
    depth: int
    length: int
    """That of its text, with the aliases in it written out."""


class ContextScanner(Scanner):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.aliases: dict[str, Alias] = {}
        """What each `#name` and `!name` stands for."""
        self._known: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        self._depth = self._deepest = 0
        self._borrowed: int | None = None
        """The length of the aliases that the one being defined uses."""

    def remembered(self, pattern: re.Pattern[str], parse: Callable[[], T]) -> T:
        """Parses each text that the pattern's group matches only once. Programs repeat a few thousands of times."""
        found = pattern.match(self.text, self.position)
        if not found or self._borrowed is not None:
            return parse()
        texts = self._known[id(pattern)]
        known: T | None = texts.get(found[1])
        if known is not None:
            self.position = found.end()
            return known
        known = parse()
        if self.position == found.end():
            texts[found[1]] = known
        return known

    def nested(self, parse: Callable[[], T]) -> T:
        """Parses what may hold more of its own kind."""
        self._depth += 1
        self._reach(self._depth, self.position)
        parsed = parse()
        self._depth -= 1
        return parsed

    def _reach(self, depth: int, position: int) -> None:
        if depth > DEEPEST_ATTRIBUTES:
            message = f"attributes, types and expressions are nested too deeply: more than {DEEPEST_ATTRIBUTES} levels"
            raise self.error(message, position)
        self._deepest = max(self._deepest, depth)

    def define_alias(self, name: str, parse: Callable[[], Attribute]) -> None:
        start, self._deepest, self._borrowed = self.position, 0, 0
        value = parse()
        self.aliases[name] = Alias(value, self._deepest, self.position - start + self._borrowed)
        self._borrowed = None

    def use_alias(self, name: str, position: int) -> Attribute:
        if name not in self.aliases:
            raise self.error(undefined_alias(name), position)
        value, depth, length = self.aliases[name]
        self._reach(self._depth + depth, position)
        if self._borrowed is not None:
            self._borrowed += length
            if self._borrowed > len(self.text) + MOST_ALIAS_GROWTH:
                message = (
                    f"written out, this alias is over {MOST_ALIAS_GROWTH:,} characters longer than the whole input"
                )
                raise self.error(message, position)
        return value
