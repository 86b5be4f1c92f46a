"""A file may hold commands, in a reproducer's pipeline or in RUN lines. None runs unless the user has said so."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from tensorc.cli.common import CommandParser
from tensorc.ir.diagnostics import Error
from tensorc.rewrite.pipelines import Step, passes_in

ALLOW_FLAG = "--allow-external-commands"
REFUSE_FLAG = "--command-line-from-file"
"""Says that a RUN line wrote the rest of the command line, which so consents to nothing."""


def add_consent_flags(parser: CommandParser) -> None:
    parser.add_argument(ALLOW_FLAG, action="store_true", help="run the commands that a trusted input names")
    parser.add_argument(REFUSE_FLAG, action="store_true", help=argparse.SUPPRESS)


def allows_commands(options: argparse.Namespace) -> bool:
    return bool(options.allow_external_commands and not options.command_line_from_file)


def require_consent(steps: Sequence[Step], options: argparse.Namespace) -> None:
    """For steps that come from a file."""
    if allows_commands(options) or not any(step.is_foreign for step in passes_in(steps)):
        return
    from tensorc.passes.common.external import external_passes

    if commands := list(dict.fromkeys(f"`{step.command}`" for step in external_passes(steps))):
        raise Error(f"the input asks to run {' and '.join(commands)}; if you trust it, add {ALLOW_FLAG}")
