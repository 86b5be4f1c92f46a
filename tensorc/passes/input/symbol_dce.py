from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass
from tensorc.transforms.input.symbols import erase_unused_symbols


@dataclass(frozen=True)
class SymbolDCE(Pass, name="symbol-dce", anchor=ModuleOp):
    """Erases the private functions and globals, and the declarations, that nothing public leads to."""

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        erase_unused_symbols(module)
