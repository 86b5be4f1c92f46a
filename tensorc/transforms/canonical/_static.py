"""Helpers for making types more static.

A cast that only forgets sizes moves down into its users, and one that only asserts sizes moves up into its producer.
Where the two kinds meet, they cancel.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tensorc.dialects import memref, tensor
from tensorc.dialects.arith import as_size
from tensorc.dialects.shaped import Slice
from tensorc.ir.diagnostics import DiagnosticError
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, MemRefType, Shape, Type
from tensorc.rewrite.patterns import Declined
from tensorc.rewrite.rewriter import Rewriter


def with_constants(sizes: Iterable[Size]) -> list[Size]:
    """The sizes with each constant as an integer, but for the one integer that stands for `?`."""
    return [size if (number := as_size(size)) == DYNAMIC else number for size in sizes]


def static_slice(slice: Slice) -> Slice:
    return Slice.of(*map(with_constants, slice))


def sharpest(left: Sequence[int], right: Sequence[int]) -> Shape:
    """The shape with the static sizes of both."""
    return tuple(b if a == DYNAMIC else a for a, b in zip(left, right, strict=True))


def _numbers(type: Type) -> Shape:
    return (*type.shape, *type.strides, type.offset) if isinstance(type, MemRefType) else type.shape


def knows_all_of(sharp: Type, blunt: Type) -> bool:
    """Whether everything that is static in `blunt` is static in `sharp` too."""
    return all(b in (a, DYNAMIC) for a, b in zip(_numbers(sharp), _numbers(blunt), strict=True))


def uncast(value: Value) -> Value:
    """The source of `value` where that is a cast that asserts nothing, and otherwise `value`."""
    op = value.defining_op
    if isinstance(op, (tensor.CastOp, memref.CastOp)) and knows_all_of(op.source.type, value.type):
        return op.source
    return value


def cast(rewriter: Rewriter, value: Value, type: Type) -> Value:
    kind = memref.CastOp if isinstance(type, MemRefType) else tensor.CastOp
    return value if value.type is type else rewriter.emit(kind(value, type))


def replace_with_sharper(rewriter: Rewriter, op: Op, new: Op) -> None:
    """Inserts `new` in place of `op`, whose users go on seeing the old types through casts."""
    new.attributes.update(op.attributes)
    rewriter.before(op).insert(new)
    rewriter.replace(op, [cast(rewriter, *pair) for pair in zip(new.results, op.result_types, strict=True)])


def sharpen(rewriter: Rewriter, value: Value, type: Type) -> None:
    """Changes a value's type in place. Its users go on seeing the old type through a cast."""
    uses, old_type = value.uses, value.type
    value.type = type
    with rewriter.detour():
        forgotten = cast(rewriter.after_definition(value), value, old_type)
    for user, index in uses:
        rewriter.set_operand(user, index, forgotten)


def discard_if_invalid(candidate: Op) -> Declined | None:
    """Erases an op that is not in a block yet if its sharper types contradict each other."""
    try:
        candidate.verify()
    except DiagnosticError:
        candidate.erase()
        return Declined("the static sizes disagree, which must stay a run-time error")
    return None
