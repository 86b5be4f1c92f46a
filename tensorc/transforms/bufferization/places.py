"""Places: where in a buffer a tensor lives, and what is provable about two of them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from tensorc.analysis.integers.queries import bounds_of_expression, is_non_negative
from tensorc.dialects import affine, tensor, vector
from tensorc.dialects.shaped import ReshapeLike, SliceLike
from tensorc.dialects.size_tracing import Traced, size_key
from tensorc.ir.affine import AffineExpr, Interval, as_expr, symbol
from tensorc.ir.operation import Op, Size, Value

Index = int | AffineExpr


class Root:
    """A whole buffer, of which places are parts."""

    def may_alias(self, other: Root) -> bool:
        return self is other


class Span(NamedTuple):
    """The positions that a place takes up along one axis."""

    offset: Index
    size: Index
    stride: Index = 1

    @property
    def is_ascending(self) -> bool:
        return isinstance(self.stride, int) and self.stride > 0

    @property
    def last(self) -> Index:
        return self.offset + (self.size - 1) * self.stride


Window = tuple[Span, ...]


class Reshape(NamedTuple):
    """A window that is read in row-major order as an array of other sizes."""

    window: Window
    sizes: tuple[Index, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """A window of a root, or of what `reshapes` make of it. Equal places hold the same elements in the same order."""

    root: Root
    reshapes: tuple[Reshape, ...]
    window: Window
    axes: tuple[int | None, ...] = field(compare=False)
    """For each axis of the tensor, the window's axis, or None for an added unit axis."""
    parent: Place | None = field(compare=False, default=None)
    """The place that this is a view of. A valid view lies inside it, even where its bounds don't show that."""

    def lineage(self) -> Iterator[Place]:
        place: Place | None = self
        while place is not None:
            yield place
            place = place.parent


def _simplified(index: Index) -> Index:
    return index.constant if isinstance(index, AffineExpr) and index.is_constant else index


def _interleave(left: Span, right: Span, same_trip: bool) -> bool:
    """Whether each keeps to its own remainders by a common stride, as the even and the odd positions do."""
    gap = _simplified(right.offset - left.offset)
    if not (isinstance(left.stride, int) and isinstance(right.stride, int) and isinstance(gap, int)):
        return False
    period = math.gcd(left.stride, right.stride)
    return period > 1 and gap % period != 0 and (same_trip or isinstance(left.offset, int))


class Geometry:
    """Makes and compares the places of one function. Each index value is a symbol of their expressions."""

    def __init__(self) -> None:
        self._indices: dict[Traced, Index] = {}
        self._symbols: list[Traced] = []
        self._sizes: set[int] = set()
        """The symbols that are known not to be negative."""

    def whole(self, root: Root, sizes: Sequence[Size] | Value) -> Place:
        axes = [(sizes, axis) for axis in range(sizes.type.rank)] if isinstance(sizes, Value) else sizes
        window = tuple(Span(0, self._index_of(size_key(axis))) for axis in axes)
        return Place(root, (), window, tuple(range(len(window))))

    def view(self, place: Place, op: Op) -> Place:
        """The place that a slice, reshape or cast makes of `place`."""
        if isinstance(op, SliceLike):
            spans = [Span(*map(self._index, parts)) for parts in zip(*op.slice, strict=True)]
            if op.parent_op is not None and op.parent_op.is_isolated:
                # Every call that succeeds runs this op, so its sizes are valid.
                self._sizes.update(found.position for span in spans if (found := as_expr(span.size).variable))
            return self._narrowed(place, spans, op.kept_axes)
        return self._reshaped(place, op) if isinstance(op, ReshapeLike) else place

    def touched(self, place: Place, op: Op) -> Place:
        """The part of `place` beyond which an op that accesses it touches nothing."""
        if isinstance(op, (tensor.ExtractOp, tensor.InsertOp)):
            spans = [Span(self._index(index), 1) for index in op.indices]
        elif isinstance(op, vector.TransferOp):
            lanes = dict(zip(op.permutation_map.positions, op.vector_type.shape, strict=True))
            spans = [Span(self._index(index), lanes.get(axis, 1)) for axis, index in enumerate(op.indices)]
        else:
            return self.view(place, op)
        return self._narrowed(place, spans, range(len(spans)))

    def overlap(self, left: Place, right: Place, same_trip: bool = True) -> bool:
        """Whether the two may share an element. On different trips of a loop, one index value stands for two."""
        if left.root is not right.root:
            return left.root.may_alias(right.root)
        return not any(self._are_apart(*pair, same_trip) for pair in product(left.lineage(), right.lineage()))

    def contains(self, outer: Place, inner: Place) -> bool:
        """Whether each element of `inner` is provably one of `outer`."""
        return outer.root is inner.root and any(
            place.reshapes == outer.reshapes and all(map(self._covers, outer.window, place.window))
            for place in inner.lineage()
        )

    def _narrowed(self, place: Place, spans: Sequence[Span], kept: Sequence[int]) -> Place:
        window = list(place.window)
        for axis, span in zip(place.axes, spans, strict=True):
            if axis is not None:
                offset, _, stride = window[axis]
                offset = _simplified(offset + span.offset * stride)
                window[axis] = Span(offset, span.size, 1 if span.size == 1 else _simplified(stride * span.stride))
        return Place(place.root, place.reshapes, tuple(window), tuple(place.axes[axis] for axis in kept), place)

    def _reshaped(self, place: Place, op: ReshapeLike) -> Place:
        if only_changes_unit_axes(op):
            axes = (axis for axis, size in zip(place.axes, op.source.type.shape, strict=True) if size != 1)
            return replace(place, axes=tuple(None if size == 1 else next(axes) for size in op.output.type.shape))
        whole = self.whole(place.root, op.output)
        reshape = Reshape(place.window, tuple(span.size for span in whole.window))
        return replace(whole, reshapes=(*place.reshapes, reshape), parent=place)

    def _are_apart(self, left: Place, right: Place, same_trip: bool) -> bool:
        if left.reshapes != right.reshapes or (left.reshapes and not same_trip):
            return False
        pairs = zip(left.window, right.window, strict=True)
        return any(
            self._precedes(a, b, same_trip) or self._precedes(b, a, same_trip) or _interleave(a, b, same_trip)
            for a, b in pairs
        )

    def _precedes(self, left: Span, right: Span, same_trip: bool) -> bool:
        if not (left.is_ascending and right.is_ascending):
            return False
        if same_trip:
            return self._is_at_most(left.last + 1, right.offset)
        return self._interval(left.last)[1] < self._interval(right.offset)[0]

    def _covers(self, outer: Span, inner: Span) -> bool:
        return outer == inner or (
            outer.stride == 1
            and inner.is_ascending
            and self._is_at_most(outer.offset, inner.offset)
            and self._is_at_most(inner.last, outer.last)
        )

    def _index(self, size: Size) -> Index:
        return size if isinstance(size, int) else self._index_of(size_key(size))

    def _index_of(self, key: Traced, expand: bool = True) -> Index:
        if isinstance(key, int):
            return key
        if key not in self._indices:
            op = key.defined_by(affine.ApplyOp) if isinstance(key, Value) else None
            expanded = self._expanded(op) if op is not None and expand else None
            if expanded is not None and expanded.is_short:
                self._indices[key] = _simplified(expanded)
            else:
                self._indices[key] = symbol(len(self._symbols))
                self._symbols.append(key)
        return self._indices[key]

    def _expanded(self, op: affine.ApplyOp) -> AffineExpr:
        parts = [as_expr(self._index_of(size_key(value), expand=False)) for value in op.arguments]
        return op.map.results[0].substitute(parts, parts[op.map.num_dims :])

    def _interval(self, index: Index) -> Interval:
        return (index, index) if isinstance(index, int) else bounds_of_expression(index, self._symbols, self._sizes)

    def _is_at_most(self, left: Index, right: Index) -> bool:
        gap = right - left
        return gap >= 0 if isinstance(gap, int) else is_non_negative(gap, self._symbols, self._sizes)


def only_changes_unit_axes(op: ReshapeLike) -> bool:
    source, output = ([size for size in value.type.shape if size != 1] for value in (op.source, op.output))
    return source == output
