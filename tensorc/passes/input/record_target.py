from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass, option
from tensorc.target.named import find_cpu
from tensorc.target.record import record_target


@dataclass(frozen=True)
class RecordTarget(Pass, name="record-target", anchor=ModuleOp):
    """Writes the CPU to compile for on the module, in place of any target that the input names."""

    cpu: str = option("host", help="The CPU: host, or a name such as x86-64-v3.")

    def run(self, module: ModuleOp) -> None:
        record_target(module, find_cpu(self.cpu))
