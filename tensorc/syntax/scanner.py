"""Reads tokens on demand. There is no separate token stream, since what a token is depends on where it stands."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from tensorc.ir.diagnostics import DiagnosticError, Location, Source, error_at
from tensorc.syntax.advice import END_OF_INPUT

T = TypeVar("T")

SPACE = r"\s*+(?://[^\n]*+\s*+)*+"
"""What may follow a token. The patterns of the commonest tokens end with it, which saves a second match for each."""

_skip_space: Callable[[str, int], Any] = re.compile(SPACE).match
_WORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_WORD_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.")
_INTEGER = re.compile(r"-?(?:0x[0-9a-fA-F]+|\d+)", re.ASCII)
_STRING = re.compile(r'"([^"\\\n]*+(?:\\.[^"\\\n]*+)*+)"')
_ESCAPE = re.compile(rb"\\([0-9a-fA-F]{2}|.)")
_SYMBOL = re.compile(r"@([A-Za-z_][\w$.-]*|\d+)", re.ASCII)
_ANY_TOKEN = re.compile(r'[%#!@^]?[\w$.]+|"[^"\n]{0,30}"?|->|.', re.DOTALL)
_BRACKET_OR_STRING = re.compile(r'//[^\n]*|->|[<>]=|[<>()\[\]{}]|"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"|["\0]')
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_MOST_DIGITS = 400


class Scanner:
    """A position in a text, always at the start of a token. `accept` methods decline; the others raise."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.position = 0
        self.advance_to(0)

    def advance_to(self, position: int) -> None:
        self.position = _skip_space(self.text, position).end()

    @property
    def at_end(self) -> bool:
        return self.position >= len(self.text)

    def location(self, position: int | None = None) -> Location:
        return Location(self.source, self.position if position is None else position)

    def error(self, message: str, position: int | None = None) -> DiagnosticError:
        return error_at(self.location(position), message)

    def expected(self, what: str) -> DiagnosticError:
        token = _ANY_TOKEN.match(self.text, self.position)
        if token is None:
            return self.error(f"expected {what}, found {END_OF_INPUT}", len(self.text.rstrip()))
        return self.error(f"expected {what}, found {token[0][:40]!r}")

    def peek(self, token: str) -> bool:
        """Whether `token` comes next. A word must end there, so `in` is not the start of `into`."""
        if not self.text.startswith(token, self.position):
            return False
        end = self.position + len(token)
        return token[-1] not in _WORD_CHARACTERS or self.text[end : end + 1] not in _WORD_CHARACTERS

    def accept(self, token: str) -> bool:
        text = self.text
        if not text.startswith(token, self.position):
            return False
        end = self.position + len(token)
        if token[-1] in _WORD_CHARACTERS and text[end : end + 1] in _WORD_CHARACTERS:
            return False
        self.position = _skip_space(text, end).end()
        return True

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self.accept(token):
                raise self.expected(f"'{token}'")

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self.position = _skip_space(self.text, found.end()).end()
        return found

    def peek_word(self) -> str | None:
        found = _WORD.match(self.text, self.position)
        return found[0] if found else None

    def accept_one_of(self, *words: str) -> str | None:
        return next(filter(self.accept, words), None)

    def word(self, what: str = "a name") -> str:
        found = self.match(_WORD)
        if not found:
            raise self.expected(what)
        return found[0]

    def accept_integer(self) -> int | None:
        start, found = self.position, self.match(_INTEGER)
        return self.integer_value(found[0], start) if found else None

    def integer_value(self, digits: str, position: int) -> int:
        if len(digits) > _MOST_DIGITS:
            raise self.error(f"an integer of {len(digits)} digits is too large", position)
        return int(digits, 16 if "x" in digits else 10)

    def integer(self) -> int:
        start, value = self.position, self.accept_integer()
        if value is None:
            raise self.expected("an integer")
        if not -(2**63) < value < 2**63:
            raise self.error(f"{value} does not fit in 64 bits", start)
        return value

    def string(self) -> str:
        found = self.match(_STRING)
        if not found:
            raise self.expected("a string")
        if "\\" not in found[1]:
            return found[1]
        return _ESCAPE.sub(_unescape, found[1].encode(errors="surrogateescape")).decode(errors="surrogateescape")

    def name(self) -> str:
        """A word or a quoted string."""
        return self.string() if self.peek('"') else self.word()

    def symbol(self) -> str:
        if self.text.startswith('@"', self.position):
            self.position += 1
            return self.string()
        found = self.match(_SYMBOL)
        if not found:
            raise self.expected("a symbol such as @name")
        return found[1]

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One or more items with commas between them."""
        items, text = [item()], self.text
        while text.startswith(",", self.position):
            self.position = _skip_space(text, self.position + 1).end()
            items.append(item())
        return items

    def delimited(self, opener: str, item: Callable[[], T]) -> list[T]:
        """Any number of items inside a pair of brackets."""
        self.expect(opener)
        closer = _CLOSERS[opener]
        if self.accept(closer):
            return []
        items = self.separated(item)
        if not self.accept(closer):
            raise self.expected(f"',' or '{closer}'")
        return items

    def balanced(self, opener: str) -> str:
        """The raw text inside a pair of brackets."""
        if not self.peek(opener):
            raise self.expected(f"'{opener}'")
        start, open_brackets = self.position, [_CLOSERS[opener]]
        for found in _BRACKET_OR_STRING.finditer(self.text, start + 1):
            token = found[0]
            if token in _CLOSERS:
                open_brackets.append(_CLOSERS[token])
            elif token == '"':
                raise self.error("this string is never closed", found.start())
            elif token == "\0":
                raise self.error("expected text, found a NUL byte", found.start())
            elif token in ">)]}":
                if token != open_brackets.pop():
                    raise self.error(f"unbalanced '{token}'", found.start())
                if not open_brackets:
                    self.advance_to(found.end())
                    return self.text[start + 1 : found.start()]
        raise self.error(f"this '{opener}' is never closed", start)


def _unescape(found: re.Match[bytes]) -> bytes:
    code = found[1]
    return bytes.fromhex(code.decode()) if len(code) == 2 else {b"n": b"\n", b"t": b"\t"}.get(code, code)
