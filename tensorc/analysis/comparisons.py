"""Reads a comparison in the one form that a caller asks for, whichever of its spellings a body has."""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.ir.operation import Value

_MIRRORED = {"lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
_NEGATED = {"lt": "ge", "ge": "lt", "gt": "le", "le": "gt", "eq": "ne", "ne": "eq"}


def predicate_between(condition: Value, lhs: Value, rhs: Value, *, is_negated: bool = False) -> str | None:
    """The predicate that holds of `lhs` and `rhs`, in that order, just where the condition does (or doesn't)."""
    op = condition.defining_op
    if not isinstance(op, (arith.CmpFOp, arith.CmpIOp)) or {op.lhs, op.rhs} != {lhs, rhs}:
        return None
    kind, relation = op.predicate[:-2], op.predicate[-2:]
    if relation not in _NEGATED:
        return None
    if op.lhs is not lhs:
        relation = _MIRRORED.get(relation, relation)
    if is_negated:
        relation = _NEGATED[relation]
        # What was true of a NaN is now false.
        kind = {"o": "u", "u": "o"}[kind] if isinstance(op, arith.CmpFOp) else kind
    return kind + relation
