"""Float ops that round otherwise than to nearest even. They are read and interpreted, but not compiled.

Each is a class apart from its namesake, so that no fold or analysis takes it for that.
"""

from __future__ import annotations

import copy
from typing import ClassVar

from tensorc.ir.operation import Effect, Op, Value
from tensorc.ir.per_class import per_class
from tensorc.ir.verifier import verify_fields


class DirectedOp(Op):
    nearest: ClassVar[type[Op]]
    """The namesake, whose fields and syntax it has."""
    effect = Effect.NONE
    is_speculatable = True

    def as_nearest(self) -> Op:
        """The namesake, on operands that stand apart from the program."""
        operands = [Value(value.type) for value in self.operands]
        op = self.nearest.from_flat(operands, None, self.result_types, (), (), self.properties | {"rounding": None})
        op.location = self.location
        return op

    def size_of(self, value: Value, axis: int) -> tuple[Value, int]:
        return self.operands[0], axis

    def verify(self) -> None:
        verify_fields(nearest := self.as_nearest())
        nearest.verify()


@per_class
def _directed_form(kind: type[Op]) -> type[Op]:
    fields = {name: copy.copy(field) for name, field in kind.schema.fields.items()}
    namespace = {**fields, "name": kind.name, "syntax": kind.syntax, "nearest": kind, "__module__": __name__}
    return type(f"Directed{kind.__name__}", (DirectedOp,), namespace)


class HasRoundingMode(Op):
    """A subclass declares the attribute `rounding`."""

    def upgrade(self) -> None:
        if self.properties["rounding"] not in (None, "to_nearest_even"):
            kind: type[Op] = type(self)
            op = _directed_form(kind).from_flat(self.operands, None, self.result_types, (), (), self.properties)
            op.attributes.update(self.attributes)
            self.replace_with(op)
