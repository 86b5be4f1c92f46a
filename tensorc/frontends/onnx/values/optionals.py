"""Optional values."""

from __future__ import annotations

from dataclasses import dataclass

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Value


@dataclass(frozen=True, eq=False)
class Optional:
    is_present: ar.Condition
    element: Value | None
    """None where it is never present. In a call where it isn't, this is a filler."""

    @staticmethod
    def of(value: Value | None) -> Optional:
        """Newer opsets take a plain value for one that is present."""
        return value if isinstance(value, Optional) else Optional(value is not None, value)

    def __repr__(self) -> str:
        return "an optional"
