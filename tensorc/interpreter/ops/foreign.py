"""Ops of unknown dialects, which have no meaning unless a watch stands in for them."""

from __future__ import annotations

from tensorc.interpreter.registry import Kernel, interprets, packed
from tensorc.interpreter.watch import active_watch
from tensorc.syntax.unknown_ops import UnregisteredOp


@interprets(UnregisteredOp)
def _unregistered(op: UnregisteredOp) -> Kernel:
    if op.regions or not active_watch().stands_in:
        raise op.error("is not supported by the interpreter")
    return lambda *operands: packed(active_watch().stand_in(f"'{op.name}'", op.operands, operands, op.result_types))
