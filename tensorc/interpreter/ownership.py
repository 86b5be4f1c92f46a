"""When an update of a tensor may write in place, so that a loop of small updates doesn't copy the whole each time.

A tensor is owned if its array is shared with no other live value: each update gives such a tensor, and `scf.for` keeps
those that it carries so. The ops that only read an owned tensor copy what they take from it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tensorc.dialects import scf, tensor, vector
from tensorc.interpreter.elements import unchanged
from tensorc.interpreter.threads.values import copied
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType

_OWNERS = (tensor.InsertOp, tensor.InsertSliceOp, vector.TransferWriteOp, scf.ForOp)
_COPYING_READERS = (tensor.ExtractOp, tensor.ExtractSliceOp, tensor.TensorDimOp, vector.TransferReadOp)


def is_owned(value: Value) -> bool:
    return isinstance(value.defining_op or value.block.parent_op, _OWNERS)


def is_given_up(value: Value, op: Op) -> bool:
    """Whether `op` is the last to use an owned tensor, and the only one to hold on to its array."""
    if not is_owned(value) or op.parent is not value.block or op.operands.count(value) != 1:
        return False
    readers = [user for user in value.users if user is not op]
    return all(
        isinstance(reader, _COPYING_READERS) and (place := op.block.ancestor_of(reader)) and place.is_before(op)
        for reader in readers
    )


def taker(op: Op, value: Value) -> Callable[[Any], Any]:
    """Turns the value of one of `op`'s operands into one that `op` may overwrite. Only a tensor can need a copy."""
    return copied if isinstance(value.type, TensorType) and not is_given_up(value, op) else unchanged
