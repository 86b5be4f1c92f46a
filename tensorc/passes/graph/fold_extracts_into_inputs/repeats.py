"""Turns an extraction that repeats each element of an axis into a broadcast along a loop of its own.

Front ends spell an upsampling to the nearest element as float arithmetic on a loop's index, each in its own way. With
static sizes, folding that arithmetic for every index shows what it does.
"""

from __future__ import annotations

from tensorc.dialects import arith
from tensorc.dialects.linalg import GenericOp, IndexOp
from tensorc.dialects.tensor import ExtractOp
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Block, Op, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.reshapes.axes import Splits
from tensorc.transforms.reshapes.expansion import plan_expansion
from tensorc.transforms.reshapes.loops import loop_index

_MOST_FOLDS = 1 << 15


@pattern
def repeat_to_broadcast(op: ExtractOp, rewriter: Rewriter) -> Declined | None:
    """generic(i) { extract(x)[i / k] } -> collapse(generic(j, l) { extract(x)[j] }), where l runs to k"""
    owner = op.parent_op
    if not isinstance(owner, GenericOp) or len(owner.results) != 1 or not owner.is_elementwise:
        return Declined("it is not directly in the body of an elementwise generic with one result")
    for position, size in zip(op.indices, op.source.type.shape, strict=True):
        loop = _loop_that_repeats(owner, position, size)
        if loop is None:
            continue
        splits: Splits = {owner.init_maps[0].positions.index(loop): (size, owner.static_extents[loop] // size)}
        expansion = plan_expansion(owner, owner.result, None, splits)
        if isinstance(expansion, Declined):
            return expansion
        rewriter.replace(owner, expansion(rewriter.before(owner)))
        rewriter.replace_uses(position, loop_index(rewriter.after_definition(position), loop))
        rewriter.modified(op)
        return None
    return Declined("no index is a loop's, divided by a constant")


def _loop_that_repeats(owner: GenericOp, position: Value, size: int) -> int | None:
    """The loop whose index gives `position`, if that goes through `range(size)` with each number equally often."""
    steps = _computation_of(position, owner.body)
    loops = {step.loop for step in steps if isinstance(step, IndexOp)}
    if len(loops) != 1 or size <= 0:
        return None
    (loop,) = loops
    extent = owner.static_extents[loop]
    if extent <= size or extent % size or extent * len(steps) > _MOST_FOLDS:
        return None
    return (
        loop if all(_folded(steps, position, index) == index // (extent // size) for index in range(extent)) else None
    )


def _computation_of(value: Value, body: Block) -> list[Op]:
    """The ops of the body that give `value`, in order. Empty if it needs anything but constants and loop indices."""
    found: set[Op] = set()
    pending = [value]
    while pending:
        op = pending.pop().defining_op
        if op is None or not (op.is_constant or (op.parent is body and not op.regions and op.is_pure)):
            return []
        if op not in found and not op.is_constant:
            found.add(op)
            pending += op.operands
    return sorted(found, key=lambda op: op.order)


def _folded(steps: list[Op], value: Value, index: int) -> int | None:
    scratch, known = Block(), dict[Value, Value]()
    builder = Builder().at_start(scratch)
    for step in steps:
        results = (
            [arith.index_value(builder, index)]
            if isinstance(step, IndexOp)
            else builder.emit_all(step.clone(dict(known)))
        )
        known.update(zip(step.results, results, strict=True))
    number = arith.constant_int(known[value])
    for op in reversed(list(scratch)):
        op.erase()
    return number
