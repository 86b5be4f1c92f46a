"""What all commands share: option parsing, reading and writing files, and turning errors into exit statuses."""

from __future__ import annotations

import argparse
import gc
import itertools
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tensorc import __version__
from tensorc.ir.diagnostics import DiagnosticError, Error, Source, printable
from tensorc.passes.plugins import load_installed_plugins, load_plugin
from tensorc.rewrite.observers import DiagnosticWarning
from tensorc.rewrite.passes import BOOLEANS, PipelineError
from tensorc.syntax.files import decode_source, read_source
from tensorc.syntax.writing import write_file
from tensorc.target.devices import DEVICES

BAD_INPUT, WRONG_USAGE = 1, 2


class UsageError(Error):
    """The command line is wrong."""


class CommandParser(argparse.ArgumentParser):
    """Takes long options with one dash or two, and switches with `=true` or `=false`, as LLVM's tools do.

    An option whose value is optional takes it only after `=`, so that it doesn't swallow the file's name.
    It gives every command `--load-pass-plugin`: `read` loads the plugins, and leaves their paths in `plugins`.
    """

    def __init__(self, prog: str, description: str | None, **settings: Any) -> None:
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, description=description, allow_abbrev=False, formatter_class=formatter, **settings)
        self.add_argument("--version", action="version", version=f"tensorc {__version__}")
        self.add_argument(
            "--load-pass-plugin",
            "--load-dialect-plugin",
            dest="plugins",
            action="append",
            default=[],
            metavar="FILE",
            help="run a Python file that defines passes or ops",
        )

    @property
    def option_names(self) -> list[str]:
        return list(self._option_string_actions)

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        switches, rest = argparse.Namespace(), []
        for word in arguments:
            name, has_value, value = word.partition("=")
            action = self._option_string_actions.get(name)
            if action and action.nargs == "?" and not has_value:
                rest.append(f"{name}={action.const}")
            elif not (has_value and action and action.const is True):
                rest.append(word)
            elif value.lower() in BOOLEANS:
                setattr(switches, action.dest, BOOLEANS[value.lower()])
            else:
                raise UsageError(f"{name} is '{value}', but must be true or false")
        options = self.parse_args(rest, switches)
        load_installed_plugins()
        for path in options.plugins:
            load_plugin(path)
        return options


def with_two_dashes(arguments: Sequence[str]) -> list[str]:
    return [f"-{word}" if word[:1] == "-" and word[1:3].isalpha() and len(word) > 2 else word for word in arguments]


def add_device_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=DEVICES, help="what runs a GPU's kernels; by default the GPU")


def check_target(name: str) -> None:
    from tensorc.target.gpu import PRESENT_GPU
    from tensorc.target.lookup import find_target

    try:
        if name != PRESENT_GPU:
            find_target(name)
    except Error as error:
        raise UsageError(error) from None


def check_positive(options: argparse.Namespace, *names: str) -> None:
    for name in names:
        if (number := getattr(options, name)) is not None and not 0 < number < 1e9:
            raise UsageError(f"--{name} is {number}, but must be positive and below a billion")


def check_seed(flag: str, seed: int | None) -> None:
    if seed is not None and seed < 0:
        raise UsageError(f"{flag} is {seed}, but can't be negative")


def read_input(name: str) -> Source:
    return decode_source(read_standard_input(), "<stdin>") if name == "-" else read_source(Path(name))


def read_standard_input() -> bytes:
    if sys.stdin is None:
        raise Error("can't read standard input: it is closed")
    return sys.stdin.buffer.read()


def refuse_overwriting(input_name: str, what: str, output_name: str | Path | None) -> None:
    try:
        is_same = output_name is not None and Path(output_name).samefile(input_name)
    except OSError:
        return
    if is_same:
        raise UsageError(f"writing {what} to '{output_name}' would replace the input")


def numbered_path(path: Path, number: int) -> Path:
    """Where several files want one name: x.mlir, x.2.mlir, and so on."""
    return path if number == 1 else path.with_suffix(f".{number}{path.suffix}")


def unused_path(wanted: Path) -> Path:
    return next(path for number in itertools.count(1) if not (path := numbered_path(wanted, number)).exists())


def write_output(name: str | None, content: str | bytes | Sequence[bytes | memoryview]) -> None:
    """Writes to standard output or a file. An existing file is replaced only once the new one is whole."""
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    chunks = [data] if isinstance(data, bytes) else data
    if name is not None and name != "-":
        write_file(Path(name), chunks)
        return
    if sys.stdout is None:
        raise Error("can't write to standard output: it is closed")
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.buffer.flush()


def save_evidence(text: str, stem: str, note: str, name: str | None = None) -> str:
    """Writes IR to `name`, or to a new temporary file. Gives `note` with the path for its `{}`, or else what failed."""
    try:
        if name is None:
            import tempfile

            with tempfile.NamedTemporaryFile(prefix=f"{stem}-", suffix=".mlir", delete=False) as file:
                name = file.name
        write_output(name, text)
    except OSError as error:
        return f"can't write a reproducer: {error.strerror}"
    except Error as error:
        return str(error)
    return note.format(f"`{name}`")


def tell(message: object) -> None:
    """Prints to standard error. The message may hold names from a model."""
    print(printable(str(message), kept="\n\t"), file=sys.stderr, flush=True)


def report_crash(command: str, error: Exception, arguments: list[str]) -> None:
    from tensorc.cli.crashes import describe_crash

    tell(describe_crash(command, error, arguments))


def _format_warning(usual: Callable[..., str], message: Warning | str, category: type[Warning], *place: Any) -> str:
    return f"{message}\n" if category is DiagnosticWarning else usual(message, category, *place)


def run_command(name: str, body: Callable[[list[str]], int], arguments: Sequence[str] | None) -> int:
    """Runs a command's body, and reports bad input and bugs alike as a message and not a traceback."""
    words = with_two_dashes(sys.argv[1:] if arguments is None else arguments)
    usual, warnings.formatwarning = warnings.formatwarning, partial(_format_warning, warnings.formatwarning)
    try:
        status = body(words)
        sys.stdout.flush()
        return status
    except Error as error:
        tell(error if isinstance(error, DiagnosticError) else f"{name}: error: {error}")
        return WRONG_USAGE if isinstance(error, (UsageError, PipelineError)) else BAD_INPUT
    except OSError as error:
        # A reader that has gone, as with `| head`, needs no message. A full disk does.
        if not isinstance(error, BrokenPipeError):
            tell(f"{name}: error: {error}")
        # Keep Python from failing again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BAD_INPUT
    except MemoryError:
        tell(f"{name}: error: out of memory")
        return BAD_INPUT
    except Exception as error:
        report_crash(name, error, words)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    finally:
        warnings.formatwarning = usual
        if arguments is None:
            # The process is about to end, and needn't look for garbage among all that it has loaded.
            gc.freeze()
