"""The command line of another compiler's tool, which reads IR on standard input and prints IR."""

from __future__ import annotations

import errno
import itertools
import re
import shlex
from dataclasses import dataclass, replace
from pathlib import PurePath

from tensorc.foreign.errors import CommandError
from tensorc.rewrite.passes import PipelineError
from tensorc.system.subprocesses import Finished, run_program

DEFAULT_SECONDS = 60.0

_OPERATOR = re.compile(r"\|[|&]?|&&?|;|[\d&]?[<>].*")
_ASSIGNMENT = re.compile(r"\w+=")
_ENVIRONMENT = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
"""Looking up the source lines of a crash takes seconds, and the names of the functions come without it."""


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    seconds: float = DEFAULT_SECONDS
    """After this long, it counts as hung."""

    @staticmethod
    def parse(text: str, seconds: float = DEFAULT_SECONDS) -> Command:
        return _checked(_words_of(text), text, seconds)

    @property
    def program(self) -> str:
        return PurePath(self.words[0]).name

    def adding(self, *flags: str) -> Command:
        return replace(self, words=(*self.words, *flags))

    def run(self, text: str) -> Finished:
        try:
            return run_program(self.words, text, self.seconds, _ENVIRONMENT)
        except OSError as error:
            advice = "; a script needs a first line such as `#!/bin/sh`" * (error.errno == errno.ENOEXEC)
            raise CommandError(f"can't run '{self.words[0]}': {error.strerror}{advice}") from None

    def __str__(self) -> str:
        return " ".join(map(_quoted, self.words))


def parse_chain(text: str, seconds: float = DEFAULT_SECONDS) -> list[Command]:
    """Commands with ` | ` between them."""
    words = _words_of(text)
    parts = [list(part) for is_pipe, part in itertools.groupby(words, "|".__eq__) if not is_pipe]
    if len(parts) != words.count("|") + 1:
        parts.append([])
    return [_checked(part, text, seconds) for part in parts]


def flag_name(word: str) -> str | None:
    """LLVM's tools take one dash or two."""
    return word.lstrip("-").partition("=")[0] if word.startswith("-") else None


def _words_of(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise PipelineError(f"the command `{text}` can't be read: {str(error).lower()}") from None


def _checked(words: list[str], text: str, seconds: float) -> Command:
    if not words or words[0].startswith("-"):
        raise PipelineError(f"the command `{text}` lacks a program; write one such as 'iree-opt --cse'")
    if operator := next((word for word in words if _OPERATOR.fullmatch(word)), None):
        raise PipelineError(f"the command `{text}` has `{operator}`, but no shell runs it; put it in a script")
    if _ASSIGNMENT.match(words[0]):
        raise PipelineError(f"the command `{text}` sets a variable, but no shell runs it; put `env` before it")
    if not 0 < seconds < 1e9:
        raise PipelineError(f"the timeout of `{text}` is {seconds:g}, but must be positive and below a billion")
    return Command(tuple(words), seconds)


def _quoted(word: str) -> str:
    """Quotes just a flag's value, as people write it."""
    name, equals, value = word.partition("=")
    if word.startswith("-") and value and shlex.quote(name) == name:
        return f"{name}{equals}{shlex.quote(value)}"
    return shlex.quote(word)
