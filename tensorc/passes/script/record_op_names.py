from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects.linalg import FillOp, GenericOp, StructuredOp
from tensorc.ir.operation import Op
from tensorc.rewrite.passes import Pass
from tensorc.transforms.matching import WRITTEN_AS, names_of


@dataclass(frozen=True)
class RecordOpNames(Pass, name="record-op-names", anchor=Op):
    """Notes on each named structured op what it is called, so that a script can still match it once it is a generic."""

    keeps_encodings = keeps_scalable_vectors = True

    def run(self, root: Op) -> None:
        for op in root.find(StructuredOp):
            if not isinstance(op, (GenericOp, FillOp)):
                op.attributes[WRITTEN_AS] = names_of(op)
