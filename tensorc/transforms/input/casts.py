"""Casts of tensors and memrefs: between types that may disagree, which then fails at run time, and to unranked ones."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects import arith, memref, tensor, ub
from tensorc.dialects.unranked import UnrankedCastLike
from tensorc.ir.builder import Builder
from tensorc.ir.operation import Op, Value
from tensorc.ir.types import DYNAMIC, I1, MemRefType, StridedLayout, Type, shapes_agree
from tensorc.transforms.input.assertions import require


def checked_cast(builder: Builder, value: Value, type: Type, failure: str) -> Value:
    """`failure` is the message where the ranks differ."""
    source = value.type
    if source.rank != type.rank:
        require(builder, arith.constant(builder, False, I1), failure)
        if isinstance(type, MemRefType):
            return builder.insert(ub.PoisonOp(type)).output
        sizes = arith.index_values(builder, [0] * len(type.dynamic_axes))
        return builder.insert(tensor.EmptyOp.create([sizes], [type])).output
    kind = memref.CastOp if isinstance(type, MemRefType) else tensor.CastOp
    if not shapes_agree(_numbers(source), _numbers(type)):
        value = builder.insert(kind(value, _most_general(source))).result
    return value if value.type is type else builder.insert(kind(value, type)).result


def _numbers(type: Type) -> Sequence[int]:
    return (*type.shape, *type.strides, type.offset) if isinstance(type, MemRefType) else type.shape


def _most_general(type: Type) -> Type:
    unknown = (DYNAMIC,) * type.rank
    if isinstance(type, MemRefType):
        return MemRefType(unknown, type.element, StridedLayout(unknown, DYNAMIC), type.space)
    return type.with_shape(unknown)


def ranked_source(value: Value) -> Value | None:
    """The value itself if it has a rank, or else the ranked one that it is a cast of."""
    while not value.type.is_ranked and (cast := value.defined_by(UnrankedCastLike)):
        value = cast.source
    return value if value.type.is_ranked else None


def erase_unused_casts(root: Op) -> None:
    for cast in reversed(list(root.find(UnrankedCastLike))):
        if not cast.is_used:
            cast.erase()
