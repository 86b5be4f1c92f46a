"""What can go wrong with a tool and is no fault of it."""

from __future__ import annotations

from tensorc.ir.diagnostics import Error


class CommandError(Error):
    """The command is wrong, whatever the input: its program is missing, or doesn't take its flags."""


class Unreadable(Error):
    """A command printed `text`, which may well be valid, but tensorc can't read it."""

    def __init__(self, command: object, text: str, reason: str) -> None:
        super().__init__(f"tensorc can't read what `{command}` prints: {reason}")
        self.command, self.text, self.reason = command, text, reason
