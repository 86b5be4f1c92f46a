"""Keeps what a run prints, so that two runs can be compared as their results are."""

from __future__ import annotations

import numpy as np

from tensorc.convention.outputs import Output
from tensorc.interpreter.printing import Printed
from tensorc.ir.attributes import spell_string
from tensorc.ir.types import F64, I8, I64, to_signed

_PLACEHOLDERS = {"float": "{float}", "address": "{address}", "layout": "{layout}"}


class Transcript:
    """The numbers are kept apart from the text, since floats may round differently and any number may be undefined.

    Addresses, offsets and strides are left out. It doesn't matter how the text is divided among the ops.
    """

    def __init__(self) -> None:
        self._text: list[str] = []
        self._floats: list[float] = []
        self._integers: list[int] = []

    def add(self, pieces: Printed) -> None:
        for piece in pieces:
            if isinstance(piece, str) or piece.form == "size":
                self._text.append(str(piece).replace("{", "{{"))
                continue
            self._text.append(_PLACEHOLDERS.get(piece.form, "{integer}"))
            if piece.form == "float":
                self._floats.append(piece.value)
            elif piece.form not in _PLACEHOLDERS:
                self._integers.append(to_signed(piece.value, 64))

    def take_lines(self) -> list[str]:
        """Describes each line of the text so far, which is then forgotten."""
        text, self._text = "".join(self._text), []
        return [f"a print of {spell_string(line)}" for line in text.splitlines(keepends=True)]

    def outputs(self) -> list[Output]:
        text = np.frombuffer("".join(self._text).encode(errors="surrogateescape"), np.uint8)
        return [Output("the printed text", text, I8), *self.numbers()]

    def numbers(self) -> list[Output]:
        rows = ("floats", self._floats, np.float64, F64), ("integers", self._integers, np.int64, I64)
        return [Output(f"the printed {name}", np.array(row, dtype), type) for name, row, dtype, type in rows]
