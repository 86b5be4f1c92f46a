"""What a program prints: texts, and numbers that become text only when they are written."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class Number(NamedTuple):
    form: str
    """One of `runner.FORMS`."""
    value: Any
    """A Python int or float."""

    def __str__(self) -> str:
        value = self.value
        if self.form == "float":
            return "-nan" if math.isnan(value) and math.copysign(1, value) < 0 else f"{value:g}"
        if self.form == "character":
            return bytes([value & 0xFF]).decode(errors="surrogateescape")
        return f"{value:#x}" if self.form == "address" and value else str(value)


Printed = Sequence[str | Number]


def write_output(pieces: Iterable[str | Number]) -> None:
    """Writes the very bytes, whatever the encoding of the standard output is."""
    text, stream = "".join(map(str, pieces)), sys.stdout
    if stream is None:
        return
    if hasattr(stream, "buffer"):
        stream.flush()
        stream.buffer.write(text.encode(errors="surrogateescape"))
    else:
        stream.write(text)
    stream.flush()
