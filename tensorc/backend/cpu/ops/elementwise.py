"""Applies the rule for an elementwise op to a scalar, or to each segment of a vector."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from tensorc.backend.cpu.frame import TRANSLATIONS, Frame
from tensorc.backend.cpu.lanes import Vector
from tensorc.backend.cpu.values import Translated
from tensorc.backend.llvm.operands import Operand
from tensorc.ir.operation import Op

Rule = Callable[..., Operand]
"""Takes the frame, the op, and an LLVM scalar or vector for each operand."""
RuleT = TypeVar("RuleT", bound=Rule)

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
    # Broadcast rows repeat, and each is computed once.
    return Vector(vectors[0].layout, list(map(cache(rule), *(vector.segments for vector in vectors))))
