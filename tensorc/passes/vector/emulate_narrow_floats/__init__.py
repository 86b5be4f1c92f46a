from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.passes.vector.emulate_narrow_floats.narrow_floats import emulate_narrow_floats
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class EmulateNarrowFloats(Pass, name="emulate-narrow-floats", anchor=Op):
    """Computes each op on f16, bf16 and smaller floats in f32, and converts with integer code where the CPU can't."""

    def run(self, op: Op) -> None:
        emulate_narrow_floats(op)
