from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.ir.limits import DEEPEST_PROGRAM
from tensorc.rewrite.passes import Pass, option
from tensorc.target.lookup import find_target
from tensorc.target.record import TARGET_KEY, record_target


@dataclass(frozen=True)
class RecordTarget(Pass, name="record-target", anchor=ModuleOp):
    """Writes the CPU or GPU to compile for on the module, in place of any target that the input names."""

    cpu: str = option("host", help="The target: host, or a name such as x86-64-v3 or sm_80.")
    keeps_scalable_vectors = True

    def run(self, module: ModuleOp) -> None:
        if TARGET_KEY not in module.attributes:
            _check_depth(module)
        record_target(module, find_target(self.cpu))


def _check_depth(module: ModuleOp) -> None:
    """Leaves room for the regions that passes add. A module with a target may have those already."""
    ops = module.children()
    for _ in range(DEEPEST_PROGRAM):
        ops = [child for op in ops for child in op.children()]
    if op := next((op for op in ops if op.regions), None):
        raise op.error(f"has regions that are nested more than {DEEPEST_PROGRAM} deep, which is too deep to compile")
