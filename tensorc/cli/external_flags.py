"""`--external-pass`, which tensorc-opt, tensorc-reduce and tensorc-fuzz share."""

from __future__ import annotations

import argparse

from tensorc.cli.common import CommandParser
from tensorc.rewrite.passes import Pass

EXTERNAL_FLAG = "--external-pass"


def add_external_flags(parser: CommandParser, help: str, seconds: float = 60) -> None:
    parser.add_argument(EXTERNAL_FLAG, action="append", default=[], metavar="COMMAND", help=help)
    said = f"the time after which such a command counts as hung; by default {seconds:g}"
    parser.add_argument("--external-timeout", type=float, default=seconds, metavar="SECONDS", help=said)


def passes_of_chain(chain: str, options: argparse.Namespace) -> list[Pass]:
    """A pass for each of the commands, which have ` | ` between them."""
    from tensorc.foreign.commands import parse_chain
    from tensorc.passes.common.external import External

    return [External(str(command), command.seconds) for command in parse_chain(chain, options.external_timeout)]
