"""The flags with which a later run of tensorc-opt, on a reproducer or in a RUN line, does what this one did."""

from __future__ import annotations

import argparse


def verifies_semantics(options: argparse.Namespace) -> bool:
    return options.verify_semantics not in (None, "false")


def checking_flags(options: argparse.Namespace) -> list[str]:
    if not verifies_semantics(options):
        return []
    given = {"seed": options.verify_semantics_seed, "steps": options.verify_semantics_steps}
    return ["--verify-semantics", *(f"--verify-semantics-{name}={n}" for name, n in given.items() if n is not None)]


def replay_flags(options: argparse.Namespace) -> list[str]:
    flags = [f"--load-pass-plugin={path}" for path in options.plugins]
    if getattr(options, "allow_unregistered_dialect", False):
        flags.append("--allow-unregistered-dialect")
    return [*flags, *checking_flags(options)]
