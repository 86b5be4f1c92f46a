"""What a tool is and has. It is asked when the answer is first needed; nothing follows from its name."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property

from tensorc.foreign.commands import DEFAULT_SECONDS, Command, flag_name

PIPELINE_FLAGS = ("pass-pipeline", "p")
EMPTY_MODULE = "module {}\n"

_INPUT_FILE = re.compile(r"%s|[^-].*\.mlir(?:bc)?")
_TOOLS: dict[tuple[str, ...], Tool] = {}


def tool_of(command: Command) -> Tool:
    """Commands that differ only in their flags share a tool, unless those load plugins."""
    key = tuple(word for word in command.words if not word.startswith("-") or "plugin" in word)
    return _TOOLS.setdefault(key, Tool(command))


class Tool:
    def __init__(self, command: Command) -> None:
        self._command = replace(command, seconds=max(command.seconds, DEFAULT_SECONDS))
        self.generic_ops: frozenset[str] = frozenset()
        """The ops whose custom syntax it has turned out to spell in another way than tensorc."""

    @cached_property
    def _help(self) -> str:
        return self._command.adding("--help").run("").output

    @cached_property
    def passes(self) -> frozenset[str]:
        return self._listed_under("Passes")

    @cached_property
    def pipelines(self) -> frozenset[str]:
        return self._listed_under("Pass Pipelines")

    def _listed_under(self, heading: str) -> frozenset[str]:
        """An entry is indented by six spaces, and its options by more. The values of an option start with `=`."""
        section = re.search(rf"(?m)^    {heading}:\n((?:(?!  --|    [A-Z][\w ]*:$).*\n)*)", self._help)
        return frozenset(re.findall(r"(?m)^      --?([\w.-]+)", section[1]) if section else ())

    @cached_property
    def dialects(self) -> frozenset[str] | None:
        """None where it doesn't say."""
        listed = re.search(r"(?m)^Available Dialects: (.*)", self._help)
        return frozenset(re.findall(r"\w+", listed[1])) if listed else None

    @cached_property
    def version(self) -> str:
        said = self._command.adding("--version").run("").output if "--version" in self._help else ""
        return "; ".join(line.strip() for line in said.splitlines() if re.search(r"(?i)version\W+\d", line))

    @cached_property
    def input_file(self) -> str | None:
        """The file that it reads in place of standard input. Such a word may also be a flag's value, so it is tried."""
        files = [word for word in self._command.words[1:] if _INPUT_FILE.fullmatch(word)]
        reader = self.reader(self._command) if files else None
        if reader is None:
            return None
        plain, junk = (reader.run(text) for text in (EMPTY_MODULE, "}\n"))
        return files[-1] if (plain.status, plain.errors) == (junk.status, junk.errors) else None

    def pass_flags(self, command: Command) -> list[tuple[str, ...]]:
        """The words of each flag that names passes."""
        return [flag for flag in _flags(command) if self._names_passes(flag[0])]

    def reader(self, command: Command) -> Command | None:
        """The command without its passes, which reads, verifies and prints. None unless it works like `mlir-opt`."""
        if not self.passes:
            return None
        kept = (word for flag in _flags(command) if not self._names_passes(flag[0]) for word in flag)
        return replace(command, words=tuple(kept))

    def _names_passes(self, word: str) -> bool:
        name = flag_name(word)
        return name in PIPELINE_FLAGS or name in self.passes or name in self.pipelines


def _flags(command: Command) -> list[tuple[str, ...]]:
    """Each word by itself, except for a pipeline that follows its flag after a space."""
    words = iter(command.words)
    return [
        (word, next(words, "")) if flag_name(word) in PIPELINE_FLAGS and "=" not in word else (word,) for word in words
    ]
