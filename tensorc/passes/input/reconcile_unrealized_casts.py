from __future__ import annotations

from dataclasses import dataclass

from tensorc.dialects import arith
from tensorc.dialects.unrealized import UnrealizedCastOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import INDEX, IntegerType, MemRefType, Type
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.casts import checked_cast


def _converted(builder: Builder, value: Value, type: Type) -> Value:
    if value.type is type or isinstance(type, MemRefType):
        return checked_cast(builder, value, type, "")
    signless = IntegerType(type.width)
    for element in (signless, type.element):
        if value.type.element is not element:
            kind = arith.IndexCastOp if INDEX in (value.type.element, element) else arith.BitcastOp
            value = builder.insert(kind(value, element)).output
    return value


@dataclass(frozen=True)
class ReconcileUnrealizedCasts(Pass, name="reconcile-unrealized-casts", anchor=Op):
    """Removes the unrealized casts that undo one another, and makes ordinary casts of those that keep the bits."""

    keeps_encodings = True

    def run(self, root: Op) -> None:
        rewriter = Rewriter()
        # From the end, since each cast looks back along its chain.
        for op in reversed(list(root.find(UnrealizedCastOp))):
            if not op.is_used:
                op.erase()
            elif same := op.fold():
                rewriter.replace(op, same)
            elif (origin := op.origin) is not None:
                pairs = zip(origin, op.result_types, strict=True)
                rewriter.replace(op, [_converted(rewriter.before(op), value, type) for value, type in pairs])
