"""Sequences of tensors. A sequence never changes: each operation gives a new one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tensorc.frontends import arrays as ar

Sizes = tuple[ar.Dim | None, ...]
"""For each axis, the size that all elements are known to have."""
MOST_UNROLLED = 32
"""Beyond this static length, a sequence that is not a list already is handled by loops."""


class TensorSequence(ABC):
    graph: ar.Graph
    dtype: ar.DType | None
    """None for an empty list whose type nothing has decided."""
    length: ar.Dim

    @property
    @abstractmethod
    def sizes(self) -> Sizes | None:
        """None where there is no element to go by. It is an error if the elements' ranks differ."""

    @abstractmethod
    def at(self, position: ar.Dim) -> ar.Array:
        """The position must be from 0 up to the length."""

    def listed(self) -> Listed | None:
        if not isinstance(self.length, int) or self.length > MOST_UNROLLED:
            return None
        return Listed(self.graph, self.dtype, tuple(map(self.at, range(self.length))))

    def inserted(self, position: ar.Dim, element: ar.Array) -> TensorSequence:
        if self.dtype not in (None, element.dtype):
            raise ar.BuildError(f"the sequence holds {self.dtype}, but the tensor is {element.dtype}")
        if isinstance(position, int) and (listed := self.listed()) is not None:
            elements = (*listed.elements[:position], element, *listed.elements[position:])
            return Listed(self.graph, element.dtype, elements)
        return Packed.of(self, element.dtype, common_sizes(self.sizes, element.shape)).with_element(position, element)

    def erased(self, position: ar.Dim) -> TensorSequence:
        if isinstance(position, int) and (listed := self.listed()) is not None:
            return replace(listed, elements=listed.elements[:position] + listed.elements[position + 1 :])
        assert self.dtype is not None
        return Packed.of(self, self.dtype, self.sizes).without(position)

    def __repr__(self) -> str:
        return f"a sequence of {self.dtype}"


def common_sizes(first: Sizes | None, second: Sizes | None) -> Sizes | None:
    if first is None or second is None:
        return second if first is None else first
    if len(first) != len(second):
        raise ar.BuildError(
            f"a sequence holds tensors of the ranks {len(first)} and {len(second)}, "
            "which needs its length and each position in it to be constants"
        )
    return tuple(
        a if a is not None and b is not None and ar.surely(a == b) else None for a, b in zip(first, second, strict=True)
    )


@dataclass(frozen=True, eq=False, repr=False)
class Listed(TensorSequence):
    """Of a static length. It costs nothing at run time."""

    graph: ar.Graph
    dtype: ar.DType | None
    elements: tuple[ar.Array, ...] = ()

    @property
    def length(self) -> int:  # type: ignore[override]
        return len(self.elements)

    @property
    def sizes(self) -> Sizes | None:
        sizes = None
        for element in self.elements:
            sizes = common_sizes(sizes, element.shape)
        return sizes

    def listed(self) -> Listed:
        return self

    def at(self, position: ar.Dim) -> ar.Array:
        if isinstance(position, int):
            return self.elements[position]
        if self.sizes is None:
            raise ar.NeverHoldsError("the sequence is empty")

        def among(start: int, stop: int) -> list[ar.Array]:
            if stop - start == 1:
                return [self.elements[start]]
            middle = (start + stop) // 2
            return ar.cond(position < middle, lambda: among(start, middle), lambda: among(middle, stop))

        return among(0, self.length)[0]


@dataclass(frozen=True, eq=False, repr=False)
class Parts(TensorSequence):
    """The parts of one tensor, each of which is cut out when it is asked for."""

    graph: ar.Graph
    dtype: ar.DType
    length: ar.Dim
    known: Sizes
    cut: Callable[[ar.Dim], ar.Array]

    @property
    def sizes(self) -> Sizes:
        return self.known

    def at(self, position: ar.Dim) -> ar.Array:
        return self.cut(position)


@dataclass(frozen=True, eq=False, repr=False)
class Packed(TensorSequence):
    """Of any length. Both arrays have room to spare and double when that runs out, so appending takes linear time."""

    graph: ar.Graph
    dtype: ar.DType
    known: Sizes
    data: ar.Array
    """A vector, in which the elements stand in the order that they were inserted in."""
    table: ar.Array
    """A row for each element: where it starts in `data`, and its sizes."""
    used: ar.Dim
    length: ar.Dim

    @staticmethod
    def of(sequence: TensorSequence, dtype: ar.DType, sizes: Sizes | None) -> Packed:
        """`sizes` holds no more than is known of the sequence."""
        assert sizes is not None
        if isinstance(sequence, Packed):
            return replace(sequence, known=sizes)
        return Packed._copied(sequence, dtype, sizes)

    @staticmethod
    def _copied(sequence: TensorSequence, dtype: ar.DType, sizes: Sizes) -> Packed:
        graph = sequence.graph
        data, table = ar.undefined(graph, [0], dtype), ar.undefined(graph, [0, 1 + len(sizes)], ar.I64)
        empty = Packed(graph, dtype, sizes, data, table, 0, 0)
        if ar.surely(sequence.length == 0):
            return empty

        def append(position: ar.Scalar, *items: ar.Item) -> list[ar.Item]:
            return empty.holding(items).with_element(position, sequence.at(position), is_last=True).items()

        copy = empty.holding(ar.for_loop(graph, 0, sequence.length, empty.items(), append))
        return replace(copy, length=sequence.length)

    def items(self) -> list[ar.Item]:
        return [self.data, self.table, *(ar.scalar(self.graph, n, ar.I64) for n in (self.used, self.length))]

    def holding(self, items: Sequence[ar.Item]) -> Packed:
        return Packed.from_items(self.known, items)

    @staticmethod
    def from_items(sizes: Sizes, items: Sequence[ar.Item]) -> Packed:
        data, table, used, length = items
        assert isinstance(data, ar.Array) and isinstance(table, ar.Array)
        assert isinstance(used, ar.Scalar) and isinstance(length, ar.Scalar)
        return Packed(data.graph, data.dtype, sizes, data, table, ar.checked_size(used), ar.checked_size(length))

    @property
    def sizes(self) -> Sizes:
        return self.known

    def shape_at(self, position: ar.Dim) -> list[ar.Dim]:
        return [
            ar.checked_size(self.table.at(position, 1 + axis)) if size is None else size
            for axis, size in enumerate(self.known)
        ]

    def at(self, position: ar.Dim) -> ar.Array:
        shape = self.shape_at(position)
        return ar.reshape(ar.part(self.data, {0: ar.Run(self.table.at(position, 0), ar.product(shape))}), shape)

    def with_element(self, position: ar.Dim, element: ar.Array, *, is_last: bool = False) -> Packed:
        used, length = ar.as_dim(self.used + element.size), ar.as_dim(self.length + 1)
        flat = ar.reshape(element, [element.size])
        data = with_room(self.data, used, lambda roomy: ar.updated(roomy, {0: ar.Run(self.used, element.size)}, flat))
        table = with_room(self.table, length)
        if not is_last and not ar.surely(position == self.length):
            table = _moved(table, position, position + 1, self.length - position)
        for column, number in enumerate((self.used, *element.shape)):
            table = ar.with_element(table, [position, column], ar.scalar(self.graph, number, ar.I64))
        return replace(self, data=data, table=table, used=used, length=length)

    def without(self, position: ar.Dim) -> Packed:
        length = ar.checked_size(self.length - 1)
        rest = replace(self, table=_moved(self.table, position + 1, position, length - position), length=length)

        def add(index: ar.Scalar, total: ar.Scalar) -> list[ar.Scalar]:
            return [total + ar.product(rest.shape_at(index))]

        # An erased element stays in `data`, until such ones are the most of it.
        (live,) = ar.for_loop(self.graph, 0, length, [ar.scalar(self.graph, 0, ar.I64)], add)
        items = ar.cond(2 * live < self.used, lambda: Packed._copied(rest, self.dtype, self.known).items(), rest.items)
        return replace(self.holding(items), length=length)


def with_room(buffer: ar.Array, needed: ar.Dim, write: Callable[[ar.Array], ar.Array] = lambda x: x) -> ar.Array:
    """`write(buffer)`, on a longer copy of it if it has fewer rows than are needed.

    What `write` stores may follow from the old buffer. Were it stored after the branch, that buffer would outlive it.
    """

    def grown() -> list[ar.Array]:
        larger = ar.undefined(buffer.graph, [2 * needed, *buffer.shape[1:]], buffer.dtype)
        return [write(ar.updated(larger, {0: ar.Run(0, buffer.shape[0])}, buffer))]

    roomy: ar.Array = ar.cond(buffer.shape[0] < needed, grown, lambda: [write(buffer)])[0]
    return roomy


def _moved(table: ar.Array, source: ar.Dim, target: ar.Dim, count: ar.Dim) -> ar.Array:
    count = ar.checked_size(count)
    return ar.updated(table, {0: ar.Run(target, count)}, ar.part(table, {0: ar.Run(source, count)}))
