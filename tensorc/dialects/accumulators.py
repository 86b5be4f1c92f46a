"""Which values of a reduction's or a scan's body are held in f32, though their type is a narrower float.

A running sum or product of such floats is held in f32, and rounded only where it is given out. That is part of the
meaning of the ops that own these bodies. Any other recurrence rounds at each step, as it is written.
"""

from __future__ import annotations

from tensorc.dialects import arith, math, scf
from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import is_narrow_float

Choice = scf.IfOp | scf.IndexSwitchOp
"""An op whose results are what one of its blocks yields."""


def wide_values(accumulator: Value, position: int = 0) -> list[Value]:
    """The results that take a block's argument to the value that it yields at `position`, in order, or none.

    They include each product that is only added on, which is then exact, as in a contraction.
    """
    if not is_narrow_float(accumulator.type):
        return []
    block, running, steps, kinds = accumulator.block, {accumulator}, set[Op](), set[str | None]()
    results = _results_in(block)
    for result in results:
        op = result.defining_op
        assert op is not None
        if isinstance(op, Choice):
            ends = [region.block.terminator for region in op.regions]
            if any(end.operands[result.index] in running for end in ends):
                running.add(result)
                steps.update(ends)
        elif places := [place for place, value in enumerate(op.operands) if value in running]:
            kinds.add(_kind_of_step(op, places))
            running.add(result)
            steps.add(op)
    uses = [use for value in running for use in value.uses if use[0] not in steps]
    if uses != [(block.terminator, position)] or kinds - {"select"} not in ({"add"}, {"mul"}):
        return []
    sums = (op for op in steps if isinstance(op, (arith.AddFOp, arith.SubFOp)))
    products = {value for op in sums for value in op.operands if value.has_one_use and value.defined_by(arith.MulFOp)}
    return [result for result in results if result in running or result in products]


def _results_in(block: Block) -> list[Value]:
    """Also those inside choices, each after all that it is computed from."""
    results: list[Value] = []
    for op in block:
        for region in op.regions if isinstance(op, Choice) else ():
            results += (result for inner in region.blocks for result in _results_in(inner))
        results += op.results
    return results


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
