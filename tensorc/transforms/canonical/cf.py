"""Erases the code after an assertion that always fails.

That code holds what the assertion guards, such as a slice whose constants are out of range. A pass that computed with
those constants would make IR that doesn't verify, although the program may never reach the place.
"""

from __future__ import annotations

from tensorc.dialects import cf, scf, tensor, ub
from tensorc.dialects.arith import constant_int, index_value
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import TensorType, Type, VectorType, is_scalar
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter


def _stand_in(rewriter: Rewriter, type: Type) -> Value:
    if not isinstance(type, TensorType):
        return rewriter.emit(ub.PoisonOp(type))
    return rewriter.emit(tensor.EmptyOp.create([[index_value(rewriter, 0) for _ in type.dynamic_axes]], [type]))


@pattern
def erase_after_failure(op: cf.AssertOp, rewriter: Rewriter) -> Declined | None:
    """Erases the rest of the block. Its terminator gets stand-ins, which are made ahead of the assertion."""
    if constant_int(op.condition) != 0:
        return Declined("the assertion may hold")
    end = op.block.last
    if end is None or not end.is_terminator or end.successors or end is op.next:
        return Declined("nothing follows, or the block doesn't end its region")
    rest: list[Op] = [other for other in op.block.without_terminator() if op.is_before(other)]
    passed_on = [result for other in rest for result in other.results if end in result.users]
    if not all(is_scalar(value.type) or isinstance(value.type, (TensorType, VectorType)) for value in passed_on):
        return Declined("the block gives a value for which there is no stand-in")
    for value in passed_on:
        rewriter.replace_uses(value, _stand_in(rewriter, value.type))
    for other in reversed([*rest, *(end.body if isinstance(end, scf.InParallelOp) else ())]):
        rewriter.erase(other)
    return None


PATTERNS = [erase_after_failure]
