"""Recognizes an exponent that is an element less a maximum that it took part in, as in a softmax."""

from __future__ import annotations

from tensorc.analysis.reductions import combining_op, reduced_term
from tensorc.dialects import arith, math
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.affine import AffineMap
from tensorc.ir.operation import Value


def subtracted_maximum(op: math.ExpOp | math.Exp2Op) -> Value | str:
    """For exp(x - max(..., x, ...)), the tensor of those maxima. Otherwise, why the op is not that."""
    user, difference = op.parent_op, op.operand.defined_by(arith.SubFOp)
    if not isinstance(user, StructuredOp) or difference is None or difference.fastmath:
        return "the exponent is not an exact difference in the body of a linalg op"
    read = _input_of(user, difference.rhs)
    maximum = read[0].defined_by(StructuredOp) if read else None
    if read is None or maximum is None:
        return "what is subtracted doesn't come from a linalg op"
    init = read[0].index
    term = reduced_term(maximum, init)
    if term is None or not isinstance(combining_op(maximum, init), (arith.MaximumFOp, arith.MaxNumFOp)):
        return "what is subtracted is not a maximum"
    matcher = _Matcher(maximum, user)
    if not (matcher.pairs_loops(maximum.init_maps[init], read[1]) and matcher.are_equal(term, difference.lhs)):
        return "the minuend is not among the values that the maximum is of"
    return read[0]


def _input_of(op: StructuredOp, value: Value) -> tuple[Value, AffineMap] | None:
    position = op.input_position(value)
    return None if position is None else (op.inputs[position], op.input_maps[position])


class _Matcher:
    """Looks for the point of one op at which its body computes what another's does."""

    def __init__(self, first: StructuredOp, second: StructuredOp) -> None:
        self.first, self.second = first, second
        self.loops: dict[int, int] = {}

    def pairs_loops(self, first: AffineMap, second: AffineMap) -> bool:
        return all(
            own is not None and other is not None and self.loops.setdefault(own, other) == other
            for own, other in zip(first.positions, second.positions, strict=True)
        )

    def are_equal(self, first: Value, second: Value) -> bool:
        pending, seen = [(first, second)], set[tuple[Value, Value]]()
        while pending:
            pair = own, other = pending.pop()
            if own is other or pair in seen:
                continue
            seen.add(pair)
            own_input, other_input = _input_of(self.first, own), _input_of(self.second, other)
            if own_input and other_input:
                if own_input[0] is not other_input[0] or not self.pairs_loops(own_input[1], other_input[1]):
                    return False
            elif operands := _operands_of_same_op(own, other):
                pending += operands
            else:
                return False
        # A loop that is left over might run no times.
        return len(self.loops) == self.first.num_loops


def _operands_of_same_op(first: Value, second: Value) -> list[tuple[Value, Value]]:
    """Empty unless the ops give equal results for equal operands. With a fastmath flag they might round differently."""
    own, other = first.defined_by(ElementwiseOp), second.defined_by(ElementwiseOp)
    if own is None or other is None or own.properties.get("fastmath"):
        return []
    if (own.name, own.properties, first.type, first.index) != (other.name, other.properties, second.type, second.index):
        return []
    return list(zip(own.operands, other.operands, strict=True))
