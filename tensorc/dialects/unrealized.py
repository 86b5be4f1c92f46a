"""The cast that a partial conversion between dialects leaves behind."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.ir.fields import Operands, Results
from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.types import MemRefType, Type, is_integer, shapes_agree, spell_types


class UnrealizedCastOp(Op, name="builtin.unrealized_conversion_cast", older_names=["unrealized_conversion_cast"]):
    """The same values under other types. They can be used where the bits are the same, or once they are cast back."""

    inputs = Operands()
    outputs = Results()
    syntax = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"
    effect = Effect.NONE
    is_speculatable = True

    @property
    def earlier(self) -> UnrealizedCastOp | None:
        """The cast whose results are just this one's operands."""
        op = self.operands[0].defined_by(UnrealizedCastOp) if self.operands else None
        return op if op is not None and op.results == self.operands else None

    @property
    def origin(self) -> list[Value] | None:
        """The values whose bits the results have: the operands, or what went into the meaningless casts before."""
        chain = [self]
        while earlier := chain[-1].earlier:
            chain.append(earlier)
        values, has_meaning = chain[-1].inputs, True
        for op in reversed(chain):
            values = op.inputs if has_meaning else values
            types = [value.type for value in values]
            has_meaning = len(types) == len(op.results) and all(map(_are_held_alike, types, op.result_types))
        return values if has_meaning else None

    @property
    def is_only_cast_again(self) -> bool:
        users = (user for result in self.results for user in result.users)
        return all(isinstance(user, UnrealizedCastOp) and user.earlier is self for user in users)

    @property
    def why_it_cannot_run(self) -> str:
        sources = spell_types(value.type for value in self.inputs)
        return f"casts ({sources}) to ({spell_types(self.result_types)}), which has no meaning unless it is cast back"

    def verify(self) -> None:
        if not self.outputs:
            raise self.error("needs a result")

    def fold(self) -> Sequence[Value] | None:
        candidates = (self.origin, self.earlier and self.earlier.inputs)
        return next((values for values in candidates if values and [v.type for v in values] == self.result_types), None)


def _are_held_alike(source: Type, target: Type) -> bool:
    if isinstance(source, MemRefType) and isinstance(target, MemRefType):
        return source.element is target.element and shapes_agree(source.shape, target.shape)
    is_same_shape = (
        source.is_ranked and not isinstance(source, MemRefType) and source.with_element(target.element) is target
    )
    return source is target or (
        is_same_shape and is_integer(source) and is_integer(target) and source.width == target.width
    )
