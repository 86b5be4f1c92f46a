"""What the commands that take whole models share: reading one, fixing its sizes, and naming its inputs."""

from __future__ import annotations

import argparse
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tensorc.cli.common import UsageError, read_standard_input
from tensorc.dialects.vscale import LARGEST_VSCALE, VSCALE_HELP
from tensorc.frontends.files import is_onnx
from tensorc.frontends.onnx.choices import Choices
from tensorc.syntax.files import decode_source

if TYPE_CHECKING:
    from tensorc.compiling.models import Model

_SIZE = re.compile(r"(.+)=(\d+)")
# What stands before the equals sign in a value is a type.
_SURELY_NAMED = re.compile(r"(?!(?:[su]?i\d+|b?f\d\w*|cf\d+|index)=)([A-Za-z_/][^=<]*)=(.+)", re.DOTALL)


def add_onnx_options(parser: argparse.ArgumentParser) -> None:
    help = "fix a dynamic size of an ONNX model, such as batch_size=1, or x[0]=1 for an axis of the input x"
    parser.add_argument("--size", action="append", default=[], type=_named_size, metavar="NAME=N", help=help)
    help = "keep an output of an ONNX model as the next call's input, such as past=present or 'past.*=present.*'"
    parser.add_argument("--state", action="append", default=[], type=_named_pair, metavar="INPUT=OUTPUT", help=help)


def choices_of(options: argparse.Namespace) -> Choices:
    for flag, pairs in (("--size", options.size), ("--state", options.state)):
        for name, value in pairs:
            if (last := dict(pairs)[name]) != value:
                raise UsageError(f"{flag} gives '{name}' twice, as {value!r} and as {last!r}")
    return Choices.checked(dict(options.size), dict(options.state))


def add_vscale_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--vscale", type=_vscale, metavar="N", help=VSCALE_HELP)


def _vscale(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= LARGEST_VSCALE):
        raise argparse.ArgumentTypeError(f"'{text}' is not an integer from 1 to {LARGEST_VSCALE}")
    return int(text)


def _named_size(text: str) -> tuple[str, int]:
    if not (match := _SIZE.fullmatch(text)):
        raise argparse.ArgumentTypeError(f"'{text}' is not a name and a number, such as batch_size=1")
    return match[1], int(match[2])


def _named_pair(text: str) -> tuple[str, str]:
    given, _, taken = text.partition("=")
    if not (given and taken):
        raise argparse.ArgumentTypeError(f"'{text}' is not an input and an output, such as past=present")
    return given, taken


def read_stream(name: str) -> bytes | None:
    """All of standard input or of a pipe, which can be read only once. None for any other file."""
    if name == "-":
        return read_standard_input()
    path = Path(name)
    with suppress(OSError):
        if path.is_fifo() and not is_onnx(path):
            return path.read_bytes()
    return None


def open_model(name: str, choices: Choices, streamed: bytes | None, vscale: int | None = None) -> Model:
    """`streamed` is what `read_stream` gave."""
    from tensorc.compiling.models import Model

    if streamed is None:
        return Model(Path(name), choices, vscale)
    source = decode_source(streamed, "<stdin>" if name == "-" else name)
    if not is_onnx(source):
        choices.refuse("standard input" if name == "-" else f"'{name}'")
    return Model(source, choices, vscale)


def split_name(text: str, names: Collection[str]) -> tuple[str | None, str]:
    """Takes `NAME=VALUE` apart. A misspelt name counts too, so that the error can list the right ones."""
    if name := max((name for name in names if text.startswith(f"{name}=")), key=len, default=None):
        return name, text[len(name) + 1 :]
    match = _SURELY_NAMED.fullmatch(text) if names else None
    return (match[1], match[2]) if match else (None, text)
