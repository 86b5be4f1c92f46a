from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.vscale import DEFAULT_VSCALE, fix_vscale, record_vscale
from tensorc.rewrite.passes import Pass, option


@dataclass(frozen=True)
class FixVscale(Pass, name="fix-vscale", anchor=ModuleOp):
    """Makes scalable vectors fixed ones, and records the vscale on the module."""

    vscale: int = option(0, help=f"The vscale; 0 takes the one that the module records, or else {DEFAULT_VSCALE}.")
    keeps_encodings = keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        record_vscale(module.outermost, self.vscale or None)
        fix_vscale(module.outermost)
