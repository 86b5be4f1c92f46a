"""What a poison operand does to an op. Every op that isn't named here only moves it, or fails on it."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import affine, arith, cf, scf, vector
from tensorc.dialects.affine_indices import DelinearizeIndexOp, LinearizeIndexOp
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import MemRefType, OpaqueType


def _positions(op: Op, values: Sequence[object]) -> list[int]:
    return [position for position, value in enumerate(op.operands) if value in values]


def _gives_handle(op: Op) -> bool:
    return any(isinstance(value.type, (MemRefType, OpaqueType)) for value in op.results)


def infecting_operands(op: Op) -> Sequence[int]:
    """Those whose poison makes the results poison, element by element, whatever the other operands are."""
    if _gives_handle(op):
        return ()
    if isinstance(op, arith.SelectOp):
        return (0,)
    if isinstance(op, affine.AffineOp):
        variables = {variable for result in op.map.results for variable in result.variables}
        return sorted(each.position + op.map.num_dims * (each.kind == "s") for each in variables)
    if isinstance(op, (ElementwiseOp, LinearizeIndexOp, DelinearizeIndexOp)) or op.name.startswith("index."):
        return range(len(op.operands))
    if isinstance(op, (vector.ExtractOp, vector.InsertOp)):
        return _positions(op, [index for index in op.position if isinstance(index, Value)])
    return ()


def steering_operands(op: Op) -> Sequence[int]:
    """Those that decide what runs, so that poison in them is undefined behavior."""
    if isinstance(op, (scf.ConditionOp, cf.CondBranchOp, cf.SwitchOp, cf.AssertOp)):
        return (0,)
    if op.regions and op.name.startswith(("scf.", "affine.")) and not op.is_terminator:
        # Conditions, bounds and steps come before the values that a loop carries.
        return range(len(op.operands) - len(getattr(op, "inits", ())))
    return (0,) if isinstance(op, arith.SelectOp) and _gives_handle(op) else ()
