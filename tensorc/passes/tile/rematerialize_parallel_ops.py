from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.rewrite.patterns import on_the_side
from tensorc.transforms.fusion import rematerialization
from tensorc.transforms.fusion.elementwise import fuse_producers
from tensorc.transforms.fusion.operands import drop_needless_inputs, drop_unused_results


@dataclass(frozen=True)
class RematerializeParallelOps(
    Pass, name="rematerialize-parallel-ops", anchor=Op, aliases=["iree-codegen-rematerialize-parallel-ops"]
):
    """Recomputes elementwise producers inside their consumers, so that their results need no buffer."""

    only_cheap: bool = option(False, help="Recompute only what costs less than storing and loading it.")

    def run(self, root: Op) -> None:
        policy = rematerialization.where_cheap if self.only_cheap else rematerialization.in_every_consumer
        if fuse_producers(root, policy, "rematerialized"):
            apply_greedily(root, on_the_side(drop_needless_inputs, drop_unused_results))
