"""Why arrays can't be built as asked. An importer adds which node asked."""

from __future__ import annotations

from tensorc.ir.diagnostics import Error


class BuildError(Error):
    """The operands' types, ranks or options don't fit the operation."""


class NeverHoldsError(BuildError):
    """A condition that each call would check is false for them all."""


class NotConstantError(BuildError):
    """Something that decides the structure of the program is only known at run time."""
