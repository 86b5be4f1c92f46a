"""Rewrites `tensor.reshape` as a collapse and an expansion, which later passes can move and fuse."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tensorc.analysis.integers.facts import Integers
from tensorc.analysis.integers.polynomials import Polynomial
from tensorc.dialects import affine, tensor
from tensorc.dialects.shaped import collapsed_shape
from tensorc.dialects.sizes import sizes_of
from tensorc.ir.operation import Op, Size, Value, static_size
from tensorc.ir.types import DYNAMIC, Type
from tensorc.rewrite.observers import report_decline
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import compare, require
from tensorc.transforms.input.walker import Walker

Groups = tuple[tuple[int, ...], ...]


def rewrite_reshape(walker: Walker, op: tensor.ReshapeOp) -> bool:
    """Asserts that the sizes fit, and replaces the op unless they never do."""
    sizes = [_target_size(walker, op, axis) for axis in range(op.output.type.rank)]
    old, new = walker.facts.shape(op.source), [walker.facts.of(size) for size in sizes]
    old_count, new_count = walker.facts.product(old), walker.facts.product(new)
    gap = (old_count - new_count).number
    if gap not in (0, None) or any(isinstance(size, int) and size < 0 for size in sizes):
        require(walker, compare(walker, "eq", 0, 1), f"'{op.name}' op has a shape that doesn't fit its source")
        report_decline(op, "rewrite_reshape", "the shape never fits", outcome="made an expansion or collapse")
        return False
    groups = matching_groups(walker.facts, old, new)
    if not walker.facts.proves_equal(old_count, new_count):
        counts = affine.multiply(walker, *sizes_of(walker, op.source)), affine.multiply(walker, *sizes)
        require(walker, compare(walker, "eq", *counts), f"'{op.name}' op changes the number of elements")
    Rewriter().replace(op, _collapse_and_expand(walker, op, sizes, *groups))
    return True


def _target_size(walker: Walker, op: tensor.ReshapeOp, axis: int) -> Size:
    size, static = op.build_size(walker, op.output, axis), op.output.type.shape[axis]
    number = walker.facts.of(size).number
    if static == DYNAMIC:
        return size if number is None else number
    require(walker, compare(walker, "eq", size, static), f"'{op.name}' op needs the size {static} on axis {axis}")
    return static


def matching_groups(facts: Integers, old: Sequence[Polynomial], new: Sequence[Polynomial]) -> tuple[Groups, Groups]:
    """Cuts both shapes into as many runs of axes as can be shown to have equal products."""
    if not old or not new:
        return (), ()

    def can_cut(i: int, j: int) -> bool:
        halves = [tuple(map(facts.product, pair)) for pair in ((old[:i], new[:j]), (old[i:], new[j:]))]
        equal = [left for left, right in halves if left == right]
        # The totals are equal, so one pair of equal halves that can't be 0 settles the other pair.
        return len(equal) == 2 or any(facts.proves(half - 1) for half in equal)

    cuts = [(0, 0)]
    for i in range(1, len(old)):
        j = next((j for j in range(cuts[-1][1] + 1, len(new)) if can_cut(i, j)), None)
        cuts += [] if j is None else [(i, j)]
    spans = list(pairwise([*cuts, (len(old), len(new))]))
    return tuple(tuple(range(a[0], b[0])) for a, b in spans), tuple(tuple(range(a[1], b[1])) for a, b in spans)


def _collapse_and_expand(
    walker: Walker, op: tensor.ReshapeOp, sizes: Sequence[Size], merged: Groups, split: Groups
) -> Value:
    def add(step: Op) -> Value:
        op.block.insert(step, op).location = op.location
        walker.process(step)
        return step.result

    def cast(value: Value, type: Type) -> Value:
        return value if value.type is type else add(tensor.CastOp(value, type))

    value = op.source
    if not merged:
        value, sizes = cast(value, value.type.with_shape([1] * value.type.rank)), [1] * len(sizes)
    if len(merged) < value.type.rank:
        value = add(tensor.CollapseShapeOp(value, merged))
    value = cast(value, value.type.with_shape(collapsed_shape([static_size(size) for size in sizes], split)))
    if len(split) < len(sizes):
        value = add(tensor.ExpandShapeOp(value, split, sizes))
    return cast(value, op.output.type)
