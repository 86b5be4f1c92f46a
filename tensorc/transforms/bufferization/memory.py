"""The memory that a function has before bufferization: its memrefs and dispatch tensors, and the accesses to them."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tensorc.dialects import memref, scf
from tensorc.dialects.arith import as_size
from tensorc.dialects.func import CallLike, FunctionLike
from tensorc.dialects.globals import GlobalLoadLike, GlobalStoreLike
from tensorc.dialects.iree.dispatch_tensor import (
    DispatchAccessOp,
    DispatchLoadOp,
    DispatchStoreOp,
    DispatchTensorType,
    LoadFromBufferOp,
    StoreToBufferOp,
)
from tensorc.dialects.iree.interface import SubspanOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import DimLike, size_key
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import DYNAMIC, MemRefType
from tensorc.transforms.bufferization.order import ProgramOrder
from tensorc.transforms.bufferization.places import Geometry, Place, Root

Load = DispatchLoadOp | LoadFromBufferOp
Store = DispatchStoreOp | StoreToBufferOp

_REARRANGING_VIEWS = (memref.ViewOp, memref.TransposeOp, memref.ReinterpretCastOp, memref.ExtractStridedMetadataOp)
"""Those whose elements no `Place` in their source describes."""


class Origin(Enum):
    DISPATCH_ARGUMENT = auto()
    """The caller sees to it that one which is written overlaps no other."""
    ALLOCATION = auto()
    GLOBAL = auto()
    BINDING = auto()
    ARGUMENT = auto()
    UNKNOWN = auto()


@dataclass(eq=False)
class MemoryRoot(Root):
    origin: Origin
    subspan: SubspanOp | None = None
    holder: str | None = None
    """The global that holds this buffer. Two of its loads may give the same one, or not."""

    def may_alias(self, other: Root) -> bool:
        if self is other or not isinstance(other, MemoryRoot):
            return self is other
        if self.subspan and other.subspan:
            return self.subspan.slot == other.subspan.slot and _share_bytes(self.subspan, other.subspan)
        return (self.holder is not None and self.holder == other.holder) or _may_share_memory(self.origin, other.origin)


def _may_share_memory(*origins: Origin) -> bool:
    """Whether two roots with these origins may overlap. Two bindings must be compared themselves."""
    if Origin.DISPATCH_ARGUMENT in origins:
        return False
    return Origin.UNKNOWN in origins or (Origin.ARGUMENT in origins and Origin.ALLOCATION not in origins)


class MemoryRoots:
    """A set of roots that finds the aliases of one without trying each, since a model may have many globals."""

    def __init__(self) -> None:
        self._by_origin: dict[Origin, dict[MemoryRoot, None]] = defaultdict(dict)
        self._by_holder: dict[str | None, dict[MemoryRoot, None]] = defaultdict(dict)

    def add(self, root: MemoryRoot) -> None:
        self._by_origin[root.origin][root] = self._by_holder[root.holder][root] = None

    def aliases_of(self, root: MemoryRoot) -> Iterator[MemoryRoot]:
        for origin, roots in self._by_origin.items():
            if _may_share_memory(root.origin, origin) or root.origin is origin is Origin.BINDING:
                yield from filter(root.may_alias, roots)
            elif root.holder is not None and origin is root.origin:
                yield from self._by_holder[root.holder]
            elif root in roots:
                yield root


def _share_bytes(left: SubspanOp, right: SubspanOp) -> bool:
    (left_start, left_end), (right_start, right_end) = _byte_range(left), _byte_range(right)
    return left_start < right_end and right_start < left_end


def _byte_range(op: SubspanOp) -> tuple[float, float]:
    start, type = as_size(op.byte_offset or 0), op.output.type
    if not isinstance(start, int):
        return 0, math.inf
    is_dense = type.is_static and not (isinstance(type, MemRefType) and type.layout)
    return start, (start + type.count * type.element_bytes if is_dense else math.inf)


class Access(NamedTuple):
    op: Op
    place: Place
    writes: bool


class Memory:
    def __init__(self, order: ProgramOrder, geometry: Geometry) -> None:
        self.order = order
        self.geometry = geometry
        self._roots: dict[Hashable, MemoryRoot] = {}
        self.accesses: dict[Op, list[Access]] = {}
        """In program order. They matter only where a tensor is loaded or stored."""
        if any(isinstance(op, Load | Store) for op in order.ops):
            self.accesses = {op: found for op in order.ops[1:] if (found := list(self._accesses_of(op)))}
        self._accessed = MemoryRoots()
        self._by_root: dict[Root, list[Access]] = defaultdict(list)
        for access in (access for accesses in self.accesses.values() for access in accesses):
            assert isinstance(access.place.root, MemoryRoot)
            self._accessed.add(access.place.root)
            self._by_root[access.place.root].append(access)

    def place_of(self, op: Load | Store) -> Place:
        return self.accesses[op][0].place

    def is_overwritten_unseen(self, region: Place, op: Op) -> bool:
        """Whether a store is sure to replace all of `region` after `op` starts, before anything else accesses it."""
        order = self.order
        for access in self._accesses_from(op, region.root):
            later = access.op
            anchor = later.block.ancestor_of(op) if isinstance(later, Store) else None
            if anchor is not None and anchor.is_before(later) and self.geometry.contains(access.place, region):
                forall = op.enclosing(scf.ForallOp)
                is_racy = forall is not None and not order.is_inside(later, forall)
                return not is_racy and not self._is_accessed(region, anchor, later, same_trip=anchor is op)
        return False

    def _is_accessed(self, region: Place, first: Op, end: Op, same_trip: bool) -> bool:
        assert isinstance(region.root, MemoryRoot)
        return any(
            self.geometry.overlap(access.place, region, same_trip)
            for root in self._accessed.aliases_of(region.root)
            for access in self._accesses_from(first, root, end)
        )

    def _accesses_from(self, first: Op, root: Root, end: Op | None = None) -> list[Access]:
        accesses, start = self._by_root[root], self.order.start

        def position(op: Op) -> int:
            return bisect_left(accesses, start[op], key=lambda access: start[access.op])

        return accesses[position(first) : position(end) if end else None]

    def _accesses_of(self, op: Op) -> Iterator[Access]:
        if isinstance(op, DispatchAccessOp):
            whole = self.geometry.whole(self._root_of(op.binding), op.whole_sizes)
            yield Access(op, self.geometry.view(whole, op), isinstance(op, Store))
        elif isinstance(op, CallLike):
            yield Access(op, self.geometry.whole(MemoryRoot(Origin.UNKNOWN), []), writes=True)
        elif not isinstance(op, (memref.ViewLike, DimLike)):
            if isinstance(op, GlobalStoreLike):
                # It frees the buffer that the global held.
                yield Access(op, self.geometry.whole(MemoryRoot(Origin.GLOBAL, holder=op.symbol), []), writes=True)
            for position, value in enumerate(op.operands):
                if isinstance(value.type, MemRefType):
                    yield Access(op, self._place_of_memref(value), _may_write(op, position))

    def _place_of_memref(self, value: Value) -> Place:
        views: list[Op] = []
        while (view := value.defined_by(memref.ViewLike)) and not isinstance(view, _REARRANGING_VIEWS):
            views.append(view)
            value = view.operands[0]
        place = self.geometry.whole(self._root_of(value), value)
        for op in reversed(views):
            place = self.geometry.view(place, op)
        return place

    def _root_of(self, value: Value) -> MemoryRoot:
        op = value.defining_op
        key: Hashable = value
        if isinstance(op, SubspanOp):
            sizes: list[Size] = [op.byte_offset or 0, *op.sizes]
            layout = value.type.layout if isinstance(value.type, MemRefType) else None
            key = op.slot, value.type.element, layout, tuple(map(size_key, sizes))
            root = MemoryRoot(Origin.BINDING, op)
        elif isinstance(op, memref.GetGlobalOp):
            key, root = op.symbol, MemoryRoot(Origin.GLOBAL)
        elif isinstance(op, GlobalLoadLike):
            root = MemoryRoot(Origin.GLOBAL, holder=op.symbol)
        elif op is None and isinstance(value.block.parent_op, FunctionLike):
            root = MemoryRoot(
                Origin.DISPATCH_ARGUMENT if isinstance(value.type, DispatchTensorType) else Origin.ARGUMENT
            )
        else:
            root = MemoryRoot(Origin.ALLOCATION if isinstance(op, memref.AllocLike) else Origin.UNKNOWN)
        return self._roots.setdefault(key, root)


def _may_write(op: Op, position: int) -> bool:
    if isinstance(op, StructuredOp):
        return position >= op.num_inputs
    return op.effects() is Effect.WRITE and not (isinstance(op, memref.CopyOp) and position == 0)


def accesses_whole_binding(op: DispatchAccessOp) -> bool:
    slice = op.slice
    has_same_sizes = list(map(size_key, slice.sizes)) == list(map(size_key, op.whole_sizes))
    return (
        op.part_type.rank == op.whole_type.rank
        and all(whole in (part, DYNAMIC) for part, whole in zip(op.part_type.shape, op.whole_type.shape, strict=True))
        and has_same_sizes
        and slice.starts_at_origin
        and slice.has_unit_strides
    )
