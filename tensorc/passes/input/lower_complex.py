from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.numerics.complex_lowering import lower_complex


@dataclass(frozen=True)
class LowerComplex(Pass, name="lower-complex", anchor=Op):
    """Rewrites complex arithmetic as real arithmetic, leaving only complex.create, complex.re and complex.im."""

    def run(self, op: Op) -> None:
        lower_complex(op)
