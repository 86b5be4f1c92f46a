"""Finds the attention that `tile-attention` can make cheaper, and keeps the passes in between from taking it apart."""

from __future__ import annotations

import math
from dataclasses import dataclass

from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.attributes import UNIT
from tensorc.passes.schedule.attention import AttentionSizes
from tensorc.rewrite.observers import report_decline, report_rewrite
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.patterns import Declined
from tensorc.target.record import machine_of
from tensorc.transforms.attention.hiding import Bound, find_bounds
from tensorc.transforms.attention.keys import is_maximum
from tensorc.transforms.attention.masks import compute_masks_in_place
from tensorc.transforms.attention.matching import KEY_LOOP, match_attention

_FOUND = "taken for attention"


@dataclass(frozen=True)
class FindAttention(Pass, name="find-attention", anchor=FunctionLike):
    """Marks the reductions over many keys as `tensorc.key_loop`, if a mask bounds the keys or the queries may be few.

    A mask that compares positions is computed in the op that applies it, so it is never stored. No later pass splits a
    marked reduction or packs it into words, and all ops of that attention become one dispatch.
    """

    def run(self, function: FunctionLike) -> None:
        for op in list(filter(is_maximum, function.find(StructuredOp))):
            if declined := _mark(op):
                report_decline(op, self.name, declined.reason, outcome=_FOUND)


def _mark(maximum: StructuredOp) -> Declined | None:
    if isinstance(attention := match_attention(maximum), Declined):
        return attention
    sizes = AttentionSizes(attention, machine_of(maximum))
    if not sizes.may_be_long:
        return Declined("the keys are few")
    compute_masks_in_place(attention)
    if not (bounds := find_bounds(attention)) and not sizes.may_have_few_queries():
        return Declined("no mask bounds the keys, and the queries are many")
    report_rewrite(maximum, _FOUND, "; ".join(map(_spell, bounds)) or "no mask bounds its keys")
    for op in attention.reductions:
        op.attributes[KEY_LOOP] = UNIT
    return None


def _spell(bound: Bound) -> str:
    text = f"keys {'after an end' if bound.is_end else 'before a start'} score {bound.hidden_score:.3g}"
    return text if bound.largest_product == math.inf else f"{text} for products up to {bound.largest_product:.3g}"
