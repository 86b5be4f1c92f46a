from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.passes.input.lower_complex.complex_lowering import lower_complex
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class LowerComplex(Pass, name="lower-complex", anchor=Op):
    """Rewrites complex arithmetic as real arithmetic, leaving only complex.create, complex.re and complex.im."""

    def run(self, op: Op) -> None:
        lower_complex(op)
