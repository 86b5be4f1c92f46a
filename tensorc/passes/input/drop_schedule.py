from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass


@dataclass(frozen=True)
class DropSchedule(
    Pass,
    name="drop-schedule",
    anchor=ModuleOp,
    aliases=["iree-transform-dialect-drop-schedule", "test-transform-dialect-erase-schedule"],
):
    """Erases transform scripts, and the modules that held nothing else."""

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        _erase_scripts(module)


def _erase_scripts(table: Op) -> None:
    for op in reversed(table.children()):
        # By name, so that a program without a script doesn't import the dialect.
        if op.name.startswith("transform."):
            op.erase()
        elif op.is_symbol_table and op.children():
            _erase_scripts(op)
            if isinstance(op, ModuleOp) and not op.children():
                op.erase()
