"""Applies the rule for an elementwise op to a scalar, or to each segment of a vector."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from tensorc.backend.cpu.frame import TRANSLATIONS, Frame
from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.values import Translated
from tensorc.backend.llvm.operands import Operand, zero
from tensorc.dialects import vector
from tensorc.ir.operation import Op

Rule = Callable[..., Operand]
"""Takes the frame, the op, and an LLVM scalar or vector for each operand."""
RuleT = TypeVar("RuleT", bound=Rule)

_WIDEST_BYTES = 64

RULES: dict[type[Op], Rule] = {}


def elementwise(*kinds: type[Op]) -> Callable[[RuleT], RuleT]:
    def register(rule: RuleT) -> RuleT:
        RULES.update(dict.fromkeys(kinds, rule))
        TRANSLATIONS.update(dict.fromkeys(kinds, by_segments))
        return rule

    return register


def by_segments(frame: Frame, op: Op) -> Translated:
    rule = partial(RULES[type(op)], frame, op)
    if not isinstance(frame.values[op.operands[0]], Vector):
        return rule(*frame.operands(op.operands))
    vectors = [frame.vector(value) for value in op.operands]
    layout, b = vectors[0].layout, frame.b
    half = layout.width // 2
    # Some CPUs take twice as long over their widest vectors.
    may_halve = isinstance(op, vector.FMAOp) and layout.width * op.result.type.element_bytes == _WIDEST_BYTES

    # Broadcast rows repeat, and each is computed once.
    @cache
    def compute(is_halved: bool, *segments: Operand) -> Operand:
        if not is_halved:
            return rule(*segments)
        low = rule(*(b.shuffle(segment, segment, range(half)) for segment in segments))
        return b.shuffle(low, zero(low.type), range(layout.width))

    are_halved = (may_halve and span.length <= half for span in layout.spans())
    return Vector(layout, list(map(compute, are_halved, *(each.segments for each in vectors))))
