"""What the in-place analysis decides, and the rewrite carries out."""

from __future__ import annotations

from dataclasses import dataclass, field

from tensorc.ir.operation import Block, Op, Value
from tensorc.ir.types import DYNAMIC, MemRefType, Type, row_major_strides
from tensorc.transforms.bufferization.places import Place, Root
from tensorc.transforms.bufferization.ties import Use


@dataclass(eq=False)
class OwnedRoot(Root):
    """An allocation, which `block` must free or hand on."""

    block: Block
    is_carried: bool = False
    """Whether a loop or a branch gave it. Such a one is in no arena, so a branch inside `block` may take it over."""


@dataclass(eq=False)
class Buffer:
    """A memref to be. The versions of a tensor that is updated in place share one."""

    place: Place
    type: MemRefType
    is_whole: bool = False
    """Whether it is all of an allocation, in any shape."""
    load: Op | None = None
    """The op that loads the memory which this is a view of."""
    source: Buffer | None = None
    view: Op | None = None
    """The op that makes this buffer from `source`."""


@dataclass
class Plan:
    buffers: dict[Value, Buffer] = field(default_factory=dict)
    replaced: dict[Use, bool] = field(default_factory=dict)
    """The operands that get a new allocation, and for each whether the elements are copied to it."""
    already_there: set[Op] = field(default_factory=set)
    """The inserts and stores whose source was computed in its destination."""
    carried: set[Value] = field(default_factory=set)
    """The block arguments and results that become memrefs which they own. Other tensor ones are dropped."""
    handed_over: set[Use] = field(default_factory=set)
    """The operands that give their allocation to a carried value or to the caller."""
    updated: dict[Use, Buffer] = field(default_factory=dict)
    """The inits of loops that aren't carried, and the buffer that each loop updates."""
    written_back: dict[Use, Buffer] = field(default_factory=dict)
    """The operands of a loop's terminator that must be copied to the buffer which the loop updates."""
    left_on_tensors: set[Op] = field(default_factory=set)
    """The ops that stay as they are, between `to_tensor` and `to_buffer`."""


def contiguous_type(type: Type) -> MemRefType:
    return MemRefType(type.shape, type.element)


def is_contiguous(type: MemRefType) -> bool:
    """Whether a cast can give the type with no layout."""
    is_row_major = type.offset == 0 and DYNAMIC not in type.strides and type.strides == row_major_strides(type.shape)
    return type.space is None and (type.layout is None or is_row_major)
