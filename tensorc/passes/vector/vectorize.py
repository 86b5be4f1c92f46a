from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_once
from tensorc.rewrite.observers import count, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.target.record import machine_of
from tensorc.transforms.pads import pad_to_fill_and_copy
from tensorc.transforms.tiling.schedule import MASKED
from tensorc.transforms.vector_legality import plan_vectors
from tensorc.transforms.vectorization.vectorizer import build_vector_ops


@pattern(outcome="vectorized")
def vectorize_register_tile(op: StructuredOp, rewriter: Rewriter, *, most_lanes: int) -> Declined | None:
    plan = plan_vectors(op, most_lanes)
    if isinstance(plan, Declined):
        return plan
    lanes = f"{'x'.join(map(str, plan.shape))} lanes" if plan.axes else "one element at a time"
    report_rewrite(op, "vectorized", lanes + (", with a mask" if plan.dynamic_sizes else ""))
    build_vector_ops(op, plan, rewriter)
    count("tiles vectorized" if plan.axes else "tiles of one element")
    return None


@dataclass(frozen=True)
class Vectorize(Pass, name="vectorize", anchor=FunctionLike):
    """Replaces each structured op that fits in registers by vector ops. A bounded dynamic size gets a mask."""

    def run(self, function: FunctionLike) -> None:
        apply_once(function, [vectorize_register_tile.bind(most_lanes=machine_of(function).most_lanes)])
        for pad in [pad for pad in function.find(tensor.PadOp) if pad.attributes.pop(MASKED, None)]:
            _remove_pad(pad)


def _remove_pad(pad: tensor.PadOp) -> None:
    """A pad that was to be read under masks has to be built after all if a reader stayed scalar."""
    rewriter, slices = Rewriter().before(pad), list[Op]([pad])
    for op in slices:
        slices += (user for user in op.result.users if isinstance(user, tensor.ExtractSliceOp))
    rewriter.erase_if_dead(*slices)
    if pad.parent is not None:
        pad_to_fill_and_copy(pad, rewriter)
