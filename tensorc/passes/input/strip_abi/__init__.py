from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.passes.input.strip_abi.abi import strip_abi
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class StripABI(Pass, name="strip-abi", anchor=ModuleOp):
    """Removes IREE's calling convention: buffer views become tensors, fences go, and util.func becomes func.func.

    A buffer that a hal.tensor.alias writes to, or an argument with iree.abi.output, becomes a memref.
    A function named NAME$async that another one calls becomes private.
    """

    def run(self, module: ModuleOp) -> None:
        strip_abi(module)
