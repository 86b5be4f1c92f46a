"""How long the checker lets a function run. This is apart from the interpreter, which the commands load late."""

from __future__ import annotations

DEFAULT_STEPS = 200_000
"""How many ops one run may take in the interpreter: about a second's worth."""
