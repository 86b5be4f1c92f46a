from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.func import CallLike, FuncOp
from tensorc.dialects.iree.dispatch import DispatchOp
from tensorc.dialects.iree.dispatch_tensor import DispatchStoreOp
from tensorc.dialects.iree.work import WORK_KEY
from tensorc.dialects.linalg import StructuredOp
from tensorc.rewrite.passes import Pass
from tensorc.transforms.dispatch.work import estimate_work, heaviest_op


@dataclass(frozen=True)
class EstimateWork(Pass, name="estimate-work", anchor=FuncOp):
    """Writes on each dispatch function how many operations and bytes a call takes, for `tensorc-run --profile`."""

    def run(self, function: FuncOp) -> None:
        ops = list(function.walk())
        if any(isinstance(op, (CallLike, DispatchOp)) for op in ops):
            return
        if any(isinstance(op, (StructuredOp, DispatchStoreOp)) for op in ops):
            function.attributes[WORK_KEY] = estimate_work(function).as_attribute()
            if not function.is_public and (heaviest := heaviest_op(function)):
                function.location = heaviest.location
