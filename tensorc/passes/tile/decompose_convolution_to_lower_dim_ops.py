from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.convolutions import drop_unit_window


@dataclass(frozen=True)
class DecomposeConvolutionToLowerDimOps(
    Pass,
    name="decompose-convolution-to-lower-dim-ops",
    anchor=Op,
    aliases=["iree-codegen-decompose-convolution-to-lower-dim-ops"],
):
    """Makes a 1-D convolution or pool of a 2-D one whose result and filter both have size 1 along a window.

    A named op stays named where the table has its 1-D form.
    """

    any_rank: bool = option(False, help="Also lower 3-D and quantized convolutions, as far as they go.")

    def run(self, op: Op) -> None:
        apply_greedily(op, [drop_unit_window.bind(any_rank=self.any_rank)])
