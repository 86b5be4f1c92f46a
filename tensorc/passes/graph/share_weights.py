from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.linalg import GenericOp
from tensorc.ir.operation import Op
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.fusion.elementwise import fuse, plan_fusion
from tensorc.transforms.weights import weights_of

_SHARED = "left to its users' maps"


@dataclass(frozen=True)
class ShareWeights(Pass, name="share-weights", anchor=ModuleOp):
    """Moves the transposes of a weight that has several uses into their readers' indexing maps.

    Otherwise `evaluate-constants` would store the weight once more for each order of its axes.
    """

    def run(self, module: ModuleOp) -> None:
        for copies in weights_of(module):
            users = [user for weight in copies for user in weight.users]
            if len(users) > 1:
                for transpose in users:
                    if isinstance(transpose, GenericOp) and transpose.parent is not None and _only_reorders(transpose):
                        _leave_to_users(transpose)


def _only_reorders(op: GenericOp) -> bool:
    is_copy = (op.num_inputs, len(op.inits)) == (1, 1) and op.yielded == [op.body.arguments[0]]
    return is_copy and op.is_pure and op.is_elementwise and op.maps[0].is_permutation


def _leave_to_users(transpose: GenericOp) -> None:
    users: list[Op] = list(transpose.result.users)
    for user in users:
        if not isinstance(user, GenericOp) or transpose.result in user.inits:
            report_decline(transpose, "share-weights", f"a '{user.name}' needs the result itself", outcome=_SHARED)
        elif isinstance(fusion := plan_fusion(transpose, user), Declined):
            report_decline(transpose, "share-weights", fusion.reason, outcome=_SHARED)
        else:
            report_rewrite(transpose, _SHARED, f"the op at line {user.location.line} reads the weight itself")
            fuse(fusion, Rewriter().before(user))
