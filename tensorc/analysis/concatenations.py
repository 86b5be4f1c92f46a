"""Recognizes a concatenation, which the stage `input` leaves as inserts into an empty tensor."""

from __future__ import annotations

from tensorc.dialects.tensor import EmptyOp, InsertSliceOp
from tensorc.ir.operation import Value


def inserts_into_empty(value: Value) -> list[InsertSliceOp]:
    """Those that give `value`, in order. There are none if it is made in any other way."""
    inserts: list[InsertSliceOp] = []
    while insert := value.defined_by(InsertSliceOp):
        inserts.append(insert)
        value = insert.dest
    return inserts[::-1] if value.defined_by(EmptyOp) else []


def unshared_inserts(value: Value) -> list[InsertSliceOp]:
    """As `inserts_into_empty`, but none if the result of any has a second use."""
    inserts = inserts_into_empty(value)
    return inserts if all(each.output.has_one_use for each in inserts) else []
