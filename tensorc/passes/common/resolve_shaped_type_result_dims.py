from __future__ import annotations

from dataclasses import dataclass

from tensorc.ir.operation import Op
from tensorc.rewrite.driver import apply_greedily
from tensorc.rewrite.passes import Pass, option
from tensorc.transforms.canonical.tensor import resolve_dim


@dataclass(frozen=True)
class ResolveShapedTypeResultDims(
    Pass, name="resolve-shaped-type-result-dims", anchor=Op, aliases=["resolve-ranked-shaped-type-result-dims"]
):
    """Computes the size of an op's result from the op's operands, so that no op is kept just for its shape."""

    keeps_encodings = keeps_scalable_vectors = True

    error_on_pattern_iteration_limit: bool = option(True, help="Accepted for compatibility: there is no limit.")

    def run(self, op: Op) -> None:
        apply_greedily(op, [resolve_dim])
