"""How long the checker lets a function run. This is apart from the interpreter, which the commands load late."""

from __future__ import annotations

DEFAULT_STEPS = 200_000
"""How many ops one run may take in the interpreter: about a second's worth."""

DUMP_STEPS = 4_000_000
"""The same for a function in a log, whose sizes can't shrink as it is lowered."""
