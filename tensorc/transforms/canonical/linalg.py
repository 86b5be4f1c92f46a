"""Moves casts through structured ops, and erases those that never run their body."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import tensor
from tensorc.dialects.linalg import StructuredOp
from tensorc.ir.operation import Op, OpT, Value
from tensorc.rewrite.patterns import Declined, pattern
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.canonical._static import discard_if_invalid, knows_all_of, replace_with_sharper, uncast


def with_operands(op: OpT, operands: Sequence[Value]) -> OpT:
    """A copy of `op`, not yet in a block, on operands that differ only in their sizes."""
    copy = op.clone()
    for index, value in enumerate(operands):
        copy.set_operand(index, value)
    for result in copy.results:
        if (tie := copy.tied_operand(result)) is not None:
            result.type = operands[tie].type
    return copy


@pattern
def erase_empty_loop_nest(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """An op with a loop of no trips leaves its inits as they are."""
    if not any(0 in value.type.shape for value in op.operands) or 0 not in op.static_extents:
        return Declined("every loop may run")
    rewriter.replace(op, op.inits if op.results else [])
    return None


@pattern
def absorb_operand_casts(op: StructuredOp, rewriter: Rewriter) -> Declined | None:
    """op(cast(x), cast(init)) -> cast(op(x, init))"""
    return absorb_casts(op, rewriter)


def absorb_casts(op: Op, rewriter: Rewriter) -> Declined | None:
    """For any op whose results have the types of its inits."""
    operands = [uncast(value) for value in op.operands]
    if operands == op.operands:
        return Declined("no operand is a cast that forgets sizes")
    sharper = with_operands(op, operands)
    if declined := discard_if_invalid(sharper):
        return declined
    replace_with_sharper(rewriter, op, sharper)
    return None


@pattern
def move_cast_to_init(op: tensor.CastOp, rewriter: Rewriter) -> Declined | None:
    """cast(op(x, init)) -> op(x, cast(init)), where the cast asserts sizes."""
    producer = op.source.defined_by(StructuredOp)
    if producer is None or not knows_all_of(op.output.type, op.source.type):
        return Declined("the op doesn't sharpen the result of a structured op")
    # The cast may not rise above the assertions that guard it, so the producer comes down to it.
    if (
        len(producer.results) > 1
        or not op.source.has_one_use
        or producer.parent is not op.parent
        or not producer.is_pure
    ):
        return Declined("the producer can't move down to the cast")
    init = tensor.CastOp(producer.inits[0], op.output.type)
    sharper = with_operands(producer, [*producer.inputs, init.output])
    if declined := discard_if_invalid(sharper):
        init.erase()
        return declined
    rewriter.insert(init)
    rewriter.replace(op, sharper)
    return None


PATTERNS = [erase_empty_loop_nest, absorb_operand_casts, move_cast_to_init]
