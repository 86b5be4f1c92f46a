"""Which ops of a reduction's or a scan's body compute in f32, though their type is a narrower float.

A running sum or product of such floats is held in f32, and rounded only where it is given out. That is part of the
meaning of the ops that own these bodies. Any other recurrence rounds at each step, as it is written.
"""

from __future__ import annotations

from tensorc.dialects import arith, math
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import is_narrow_float


def wide_steps(accumulator: Value, position: int = 0) -> list[Op]:
    """The ops that take a block's argument to the value that it yields at `position`, in order, or none.

    They include each product that is only added on, which is then exact, as in a contraction.
    """
    if not is_narrow_float(accumulator.type):
        return []
    block, running, steps, kinds = accumulator.block, {accumulator}, set[Op](), set[str | None]()
    for op in block.without_terminator():
        if places := [place for place, value in enumerate(op.operands) if value in running]:
            kinds.add(_kind_of_step(op, places))
            running.update(op.results)
            steps.add(op)
    uses = [use for value in running for use in value.uses if use[0] not in steps]
    if uses != [(block.terminator, position)] or kinds - {"select"} not in ({"add"}, {"mul"}):
        return []
    sums = (op for op in steps if isinstance(op, (arith.AddFOp, arith.SubFOp)))
    products = {value.defined_by(arith.MulFOp) for op in sums for value in op.operands if value.has_one_use}
    return [op for op in block if op in steps or op in products]


def _kind_of_step(op: Op, places: list[int]) -> str | None:
    """`places` are the positions of the operands that are running values."""
    match op, places:
        case (arith.AddFOp(), [_]) | (arith.SubFOp(), [0]) | (math.FmaOp(), [2]):
            return "add"
        case arith.MulFOp(), [_]:
            return "mul"
        case arith.SelectOp(), _:
            return "select"
    return None
