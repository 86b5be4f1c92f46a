"""Passes and their options. A pass is a frozen dataclass: its fields are its options, and its docstring its help."""

from __future__ import annotations

import dataclasses
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

from tensorc.ir.diagnostics import Error
from tensorc.ir.operation import Op
from tensorc.ir.registry import Registry

T = TypeVar("T")

REGISTERED_PASSES: Registry[type[Pass]] = Registry()
"""Pass classes by name and by alias."""

BOOLEANS = {"true": True, "1": True, "false": False, "0": False}

_TINY = "tiny-tiles"
OPTIONS_TOKEN = re.compile(r""""[^"]*"|'[^']*'|[{}]|\s+|[^\s{}"']+|["']""")
"""Quotes and braces keep a value with spaces together."""


class PipelineError(Error):
    """A pipeline names a pass or option that doesn't exist, or is malformed."""


def option(default: T, help: str, choices: Sequence[str] = (), flag: str = "") -> T:
    """Declares an option. Its type is that of the default: bool, int, float, str, or a tuple of ints.

    `flag` is another compiler's command-line flag, which sets the option wherever a pipeline has the pass.
    """
    help += f" `--{flag}` sets it too." if flag else ""
    return dataclasses.field(default=default, metadata={"help": help, "choices": tuple(choices), "flag": flag})


@dataclasses.dataclass(frozen=True)
class Pass:
    name: ClassVar[str]
    aliases: ClassVar[Mapping[str, str]]
    """The flags under which MLIR or IREE has this pass, each with the options that give it their behaviour."""
    title: ClassVar[str]
    """What dumps and reports call the pass, as MLIR gives the name of its class."""
    anchor: ClassVar[type[Op]] = Op
    """The class of op that `run` takes. Given an op of another class, the pass runs on each such op inside it."""
    is_tidying: ClassVar[bool] = False
    """Whether routine patterns are its whole job, so that `--explain` tells where they decline."""
    keeps_encodings: ClassVar[bool] = False
    """Whether it copes with tensor types that have encodings. They are dropped ahead of tensorc's other passes."""
    keeps_scalable_vectors: ClassVar[bool] = False
    """Whether it is right at any vscale. Scalable vectors are made fixed ahead of tensorc's other passes."""
    is_foreign: ClassVar[bool] = False
    """Whether another compiler does its work, so that its result is judged by MLIR's rules and not by tensorc's."""
    is_lossy: ClassVar[bool] = False
    """Whether changing the results is what it is asked for, so that the passes after it are held to its results."""
    changes_formulas: ClassVar[bool] = False
    """Whether it puts in formulas that are equal only on real numbers, whose own rounding must explain the change."""

    def __init_subclass__(
        cls,
        name: str | None = None,
        anchor: type[Op] | None = None,
        aliases: Sequence[str] | Mapping[str, str] = (),
        title: str = "",
    ) -> None:
        if anchor is not None:
            cls.anchor = anchor
        # A pass with no name of its own can be run from Python, but no pipeline's text can name it.
        cls.name = name or cls.__name__
        cls.aliases = aliases if isinstance(aliases, Mapping) else dict.fromkeys(aliases, "")
        cls.title = title or f"{cls.__name__.removesuffix('Pass')}Pass"
        if name is not None:
            for spelling in (name, *aliases):
                REGISTERED_PASSES[spelling] = cls

    def run(self, op: Any) -> None:
        raise NotImplementedError(f"the pass '{self.name}' has no method `run`")

    def may_reassociate(self, function: Op) -> bool:
        """Whether an option lets the pass treat the function's float arithmetic as if it had `fastmath<reassoc>`."""
        return False

    @classmethod
    def plugin(cls) -> str | None:
        """The file that defines the pass, unless it is one of tensorc's own."""
        return plugin_file(cls.__module__)

    @classmethod
    def options(cls) -> dict[str, dataclasses.Field[Any]]:
        return {field.name.replace("_", "-"): field for field in dataclasses.fields(cls)}

    @classmethod
    def from_options(cls, text: str) -> Self:
        """Builds the pass from `name=value name=value`. A bare name turns a boolean on."""
        known, given = cls.options(), {}
        for item in _words(text):
            key, has_value, value = item.partition("=")
            if key not in known:
                listed = f"its options are {', '.join(known)}" if known else "it has none"
                raise PipelineError(f"the pass '{cls.name}' has no option '{key}'; {listed}")
            given[known[key].name] = _parse_value(
                cls.name, key, known[key], unbraced(_unquoted(value)) if has_value else "true"
            )
        return cls(**given)

    def __str__(self) -> str:
        values = {key: getattr(self, field.name) for key, field in self.options().items()}
        changed = [
            f"{key}={_quoted(spell_option(values[key]))}"
            for key, f in self.options().items()
            if values[key] != f.default
        ]
        return f"{self.name}{{{' '.join(changed)}}}" if changed else self.name


class PassGroup(Pass):
    """A named list of passes. A pipeline runs its members, so that each shows in dumps and statistics."""

    def members(self) -> Sequence[Pass]:
        raise NotImplementedError


def plugin_file(module: str) -> str | None:
    """The file of a Python module from outside tensorc."""
    if module.partition(".")[0] == "tensorc":
        return None
    return getattr(sys.modules.get(module), "__file__", None) or module


def unbraced(text: str) -> str:
    return text[1:-1] if text.startswith("{") and text.endswith("}") else text


def _words(text: str) -> Iterator[str]:
    word, depth = "", 0
    for token in OPTIONS_TOKEN.findall(text):
        depth += (token == "{") - (token == "}")
        if depth or not token.isspace():
            word += token
        elif word:
            yield word
            word = ""
    if word:
        yield word


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _quoted(value: str) -> str:
    if '"' in value and "'" in value:
        return f"{{{value}}}"
    quote = "'" if '"' in value else '"'
    return f"{quote}{value}{quote}" if re.search(r"""[\s{}"']""", value) else value


def spell_option(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parse_value(owner: str, key: str, field: dataclasses.Field[Any], text: str) -> object:
    default, choices = field.default, field.metadata["choices"]
    try:
        if isinstance(default, bool):
            expected = "true or false"
            return BOOLEANS[text.lower()]
        if isinstance(default, int):
            expected = "an integer"
            return int(text)
        if isinstance(default, float):
            expected = "a number"
            return float(text)
        if isinstance(default, tuple):
            expected = "integers with commas between them"
            return tuple(int(item) for item in text.split(",") if item.strip())
        expected = f"one of {', '.join(choices)}"
        return choices[choices.index(text)] if choices else text
    except (KeyError, ValueError):
        raise PipelineError(f"the option '{key}' of '{owner}' is '{text}', but must be {expected}") from None


def build_passes(name: str, options: str) -> list[Pass]:
    """What `name{options}` stands for. On any pass, `tiny-tiles` is short for `shrink-target` before it."""
    kind = find_pass(name)
    words = list(_words(f"{kind.aliases.get(name, '')} {options}"))
    tiny = [word for word in words if word.partition("=")[0] == _TINY and _TINY not in kind.options()]
    step = kind.from_options(" ".join(word for word in words if word not in tiny))
    value = tiny[-1].partition("=")[2].lower() or "true" if tiny else "false"
    if value not in BOOLEANS:
        raise PipelineError(f"the option '{_TINY}' of '{name}' is '{value}', but must be true or false")
    return [find_pass("shrink-target")(), step] if BOOLEANS[value] else [step]


def builtin_pass(name: str, /, **options: object) -> Pass:
    """The pass that a pipeline calls `name`. An option's keyword has `_` for each `-`."""
    words = (
        f"{key.replace('_', '-')}={{{spell_option(tuple(v) if isinstance(v, list) else v)}}}"
        for key, v in options.items()
    )
    kind = find_pass(name)
    return kind.from_options(" ".join([kind.aliases.get(name, ""), *words]))


def find_pass(name: str) -> type[Pass]:
    if name not in REGISTERED_PASSES:
        import difflib

        close = difflib.get_close_matches(name, REGISTERED_PASSES, n=1)
        hint = f"did you mean '{close[0]}'?" if close else "--list-passes shows them all"
        raise PipelineError(f"there is no pass '{name}'; {hint}")
    return REGISTERED_PASSES[name]
