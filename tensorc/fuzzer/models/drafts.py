"""A model while it is being written, in what ONNX and PyTorch have in common.

A model has a few calls, and each of its tensors is known in every call. So a step reads what is valid off the sizes and
elements at hand, and never reasons about symbols.
"""

from __future__ import annotations

import copy
import enum
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from tensorc.checking.comparison import Tolerance
from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.generator.dice import Dice
from tensorc.fuzzer.models.numbers import F32, F64, PLAIN, Numbers, is_float

T = TypeVar("T")
DraftT = TypeVar("DraftT", bound="Draft")

Size = Any
"""An integer for each call, as a NumPy vector, or one for all."""
Shape = Sequence[Size]

_MOST_ELEMENTS = 3000
_ATTEMPTS = 12


class UnfitError(Exception):
    """A step can't be taken as it was drawn."""


@dataclass(frozen=True, eq=False)
class Tensor:
    name: str
    arrays: Sequence[Array]
    """What it holds in each call."""

    def __str__(self) -> str:
        return self.name

    @property
    def dtype(self) -> DType:
        return self.arrays[0].dtype

    @property
    def rank(self) -> int:
        return self.arrays[0].ndim

    @property
    def shape(self) -> list[Size]:
        return [np.array([x.shape[axis] for x in self.arrays]) for axis in range(self.rank)]


class Input(NamedTuple):
    tensor: Tensor
    dynamic_axes: list[int]


class Nature(enum.Flag):
    """What keeps a chain of steps from making much of a rounding error."""

    ROUNDS = 0
    EXACT = 1
    """Any right implementation gives the same bits."""
    SMOOTH = 2
    """It can take numbers that are off by a rounding error."""
    MOVES = 7
    """It only moves elements, so it can take any."""


class Steps(Generic[DraftT]):
    """A table of the functions that write ops. Each gives the tensors that it computes, with the main one first."""

    def __init__(self) -> None:
        self.entries: dict[str, tuple[Callable[[DraftT], Tensor | Sequence[Tensor]], Nature]] = {}
        self.weighted: list[str] = []

    def __call__(self, names: str, nature: Nature = Nature.ROUNDS, weight: int = 1) -> Callable[[T], T]:
        def register(function: Any) -> Any:
            for name in names.split():
                assert name not in self.entries, f"{name} has two steps"
                self.entries[name] = function, nature
                self.weighted += [name] * weight
            return function

        return register

    def chosen(self, kinds: Collection[str] = ()) -> list[str]:
        """A kind is a step's name, or that of its module."""
        return sorted(name for name in self.weighted if not kinds or name in kinds or self.family(name) in kinds)

    def family(self, name: str) -> str:
        return self.entries[name][0].__module__.rpartition(".")[2]


def is_fixed(*sizes: Size) -> bool:
    return all(np.min(size) == np.max(size) for size in sizes)


def product(shape: Shape) -> Size:
    return math.prod(shape, start=1)


def replaced(shape: Shape, axis: int, *sizes: Size) -> list[Size]:
    axis %= len(shape)
    return [*shape[:axis], *sizes, *shape[axis + 1 :]]


def need(condition: Any) -> None:
    """Gives up the step unless this holds in every call."""
    if not np.all(condition):
        raise UnfitError


class Draft(Dice, ABC):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.is_dynamic, self.has_empties, self.is_wild = self.chance(0.65), self.chance(0.3), self.chance(0.5)
        self.calls = self.pick((3, 3, 4)) if self.is_dynamic else self.pick((1, 2))
        self.op, self.nature = "", Nature.ROUNDS
        self.inputs: list[Input] = []
        self.constants: list[Tensor] = []
        self.outputs: list[Tensor] = []
        self.ops: list[str] = []
        self.last: Tensor | None = None
        """What the next step starts from."""
        self.is_exact, self.is_closed = True, False
        self.slack: float | None = None
        self._names, self._may_be_long = 0, self.chance(0.3)

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(0, 0) if self.is_exact else Tolerance(self.slack)

    def name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    # Chains.

    def write(self: DraftT, steps: Steps[DraftT], kinds: Collection[str], count: int | None) -> None:
        """The first step is of these kinds, and each later one starts from the result before it."""
        first, later = self.pick(steps.chosen(kinds)), steps.chosen()
        need(any(self.take(steps, first) for _ in range(_ATTEMPTS)))
        for _ in range(self.pick((0, 0, 0, 1, 1, 2, 3)) if count is None else count - 1):
            if self.is_closed or not any(self.take(steps, self.pick(later)) for _ in range(3 * _ATTEMPTS)):
                break

    def take(self: DraftT, steps: Steps[DraftT], name: str) -> bool:
        with self.attempt():
            (function, self.nature), self.op, before = steps.entries[name], name, self.last
            need(before is None or self.is_exact or Nature.SMOOTH in self.nature)
            self.begin()
            given = function(self)
            results = [given] if isinstance(given, Tensor) else list(given)
            need(self.last is None and results)
            # A result that is also an output can't be fused away.
            self.outputs = [x for x in self.outputs if x is not before or self.chance(0.3)] + results
            self.last, self.is_exact = results[0], self.is_exact and Nature.EXACT in self.nature
            self.ops.append(name)
            return True
        return False

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Takes back what was written in here if it doesn't fit."""
        saved = {key: copy.copy(value) if isinstance(value, list) else value for key, value in vars(self).items()}
        try:
            yield
        except UnfitError:
            vars(self).update(saved)

    @abstractmethod
    def begin(self) -> None:
        """Is called before each step."""

    # Choices.

    def maybe(self, value: T, probability: float = 0.5) -> T | None:
        return value if self.chance(probability) else None

    def axis(self, rank: int, first: int = 0) -> int:
        need(first < rank)
        return self.from_either_end(self.between(first, rank - 1), rank)

    def axes(self, rank: int, least: int = 1) -> list[int]:
        need(least <= rank)
        return [self.from_either_end(axis, rank) for axis in self.shuffled(range(rank))[: self.between(least, rank)]]

    def from_either_end(self, axis: int, rank: int) -> int:
        return axis - rank if self.chance(0.4) else axis

    def each(self, low: Size, high: Size, *, varies: bool | None = None) -> Size:
        """An integer in each call's range. Where one number is in them all, it is often that."""
        need(low <= high)
        if np.max(low) <= np.min(high) and not (self.is_dynamic and self.chance(0.5) if varies is None else varies):
            return np.full(self.calls, self.between(int(np.max(low)), int(np.min(high))))
        return np.array([self.between(*ends) for ends in self.by_call([low, high])])

    def fixed(self, low: Size, high: Size) -> int:
        """An integer that is in the range of every call."""
        need(np.max(low) <= np.min(high))
        return self.between(int(np.max(low)), int(np.min(high)))

    def size(self, least: int = 0) -> Size:
        """In the first call a size that varies is 2 or more, as an example for tracing must be."""
        small = [0] * 2 * self.has_empties + [1, 1, 1, 2, 2, 3, 4, 5]
        if self._may_be_long and self.chance(0.4):
            self._may_be_long, small = False, [*small, *(self.between(6, 40) for _ in small)]
        if not self.is_dynamic or self.chance(0.4):
            return np.full(self.calls, max(least, self.pick([*small, 2, 3, 3, 4, 4, 5, 6])))
        return np.maximum([self.between(2, 6), *(self.pick(small) for _ in range(self.calls - 1))], least)

    def shape(self, ranks: int | Sequence[int] = (0, 1, 1, 2, 2, 2, 3, 3, 4), least: int = 0) -> list[Size]:
        return [self.size(least) for _ in range(ranks if isinstance(ranks, int) else self.pick(ranks))]

    def broadcast_with(self, shape: Shape, *, may_grow: bool = True) -> list[Size]:
        """Without `may_grow`, the result of broadcasting has `shape`."""

        def partner(size: Size) -> Size:
            if self.chance(0.2):
                return 1
            if self.is_dynamic and self.chance(0.3):
                size = np.where([call and self.chance(0.5) for call in range(self.calls)], 1, size)
            return size

        kept = shape[self.between(0, len(shape)) :] if self.chance(0.4) else shape
        grown = [np.where(size == 1, self.size(), size) if may_grow and self.chance(0.3) else size for size in kept]
        added = self.shape(1) if may_grow and len(kept) == len(shape) and self.chance(0.15) else []
        return [*added, *map(partner, grown)]

    def by_call(self, sizes: Shape) -> list[tuple[int, ...]]:
        columns = [np.broadcast_to(size, self.calls) for size in sizes]
        return [tuple(int(column[call]) for column in columns) for call in range(self.calls)]

    # Operands.

    def first(
        self,
        dtypes: Sequence[DType],
        numbers: Numbers = PLAIN,
        ranks: Sequence[int] = (0, 1, 1, 2, 2, 2, 3, 3, 4),
        least: int = 0,
    ) -> Tensor:
        """The result of the step before, or in the first step a new input. Only steps that call this can be later."""
        need(len(dtypes))
        if (x := self.last) is None:
            return self.operand(self.pick(dtypes), self.shape(ranks, least), numbers, constant=0.08)
        need(
            x.dtype in dtypes and x.rank in ranks and all(min(each.shape, default=least) >= least for each in x.arrays)
        )
        if Nature.MOVES not in self.nature and not self.is_exact:
            need(self.slack is None and (x.dtype in (F32, F64) or not is_float(x.dtype)))
            numbers = replace(numbers, has_extremes=False)
        need(all(map(numbers.covers, x.arrays)))
        if not numbers.has_extremes and Nature.SMOOTH not in self.nature:
            need(all((np.nan_to_num(each.astype(F64), posinf=0, neginf=0) % 0.125 == 0).all() for each in x.arrays))
        self.last = None
        return x

    def operand(self, dtype: DType, shape: Shape, numbers: Numbers = PLAIN, constant: float = 0.4) -> Tensor:
        """`constant` is the chance that one whose shape never changes is no input."""
        return self.made(shape, lambda _, sizes: numbers.draw(self, dtype, sizes, self.is_wild), constant)

    def made(self, shape: Shape, make: Callable[[int, tuple[int, ...]], Array], constant: float = 0.0) -> Tensor:
        """`make(call, shape)` gives the elements."""
        need(self.last is None)
        shapes = self.by_call(shape)
        need(all(min(sizes, default=0) >= 0 and math.prod(sizes) <= _MOST_ELEMENTS for sizes in shapes))
        if is_fixed(*shape) and self.chance(constant):
            return self.given([make(0, shapes[0])] * self.calls, constant=1)
        return self.given([make(call, sizes) for call, sizes in enumerate(shapes)])

    def indices(self, dtype: DType, shape: Shape, low: Size, high: Size) -> Tensor:
        """Both ends are included."""
        need((low <= high) | (product(shape) == 0))
        if np.max(low) <= np.min(high) and self.chance(0.4):
            return self.operand(dtype, shape, Numbers(np.max(low), np.min(high), 1), constant=0.8)
        ranges = [Numbers(least, most, 1) for least, most in self.by_call([low, high])]
        return self.made(shape, lambda call, sizes: ranges[call].draw(self, dtype, sizes, False))

    def distinct(self, dtype: DType, shape: Shape, axis: int = -1, limit: Size | None = None) -> Tensor:
        """Along the axis no two elements are equal. They are from 0 up to `limit`, by default the length."""
        limits = self.by_call([shape[axis] if limit is None else limit])

        def make(call: int, sizes: tuple[int, ...]) -> Array:
            others = replaced(sizes, axis)
            rows = [self.shuffled(range(*limits[call]))[: sizes[axis]] for _ in range(math.prod(others))]
            return np.moveaxis(np.array(rows, np.int64).reshape(*others, sizes[axis]), -1, axis).astype(dtype, "C")

        return self.made(shape, make)

    def given(self, arrays: Sequence[Array], constant: float = 0.0) -> Tensor:
        """A tensor with these elements: a constant, an input, or by a detour the result of other ops."""
        arrays = [np.array(x, order="C") for x in arrays]
        is_same = all(x.shape == arrays[0].shape and x.tobytes() == arrays[0].tobytes() for x in arrays)
        is_constant = is_same and self.chance(constant)
        if self.chance(0.15):
            with self.attempt():
                x = self.detour(arrays, float(is_constant))
                pairs = zip(x.arrays, arrays, strict=True)
                need(all(a.shape == b.shape and a.tobytes() == b.tobytes() for a, b in pairs) and not self.is_closed)
                return x
        return self.constant(arrays[0]) if is_constant else self.input(arrays)

    def constant(self, array: Array) -> Tensor:
        self.constants.append(Tensor(self.name("c"), [np.asarray(array)] * self.calls))
        return self.constants[-1]

    def input(self, arrays: Sequence[Array], *, may_be_dynamic: bool = True) -> Tensor:
        x, is_loose = Tensor(self.name("x"), arrays), may_be_dynamic and self.is_dynamic and self.chance(0.15)
        axes = [axis for axis, size in enumerate(x.shape) if not is_fixed(size) or (is_loose and self.chance(0.5))]
        self.inputs.append(Input(x, axes))
        return x

    @abstractmethod
    def detour(self, arrays: Sequence[Array], constant: float) -> Tensor:
        """Ops that move other elements so that these come out."""


def tensors_of(names: Sequence[str], calls: Sequence[Sequence[Array]]) -> list[Tensor]:
    """The results of an op, from those of each call."""
    need(all(len(arrays) == len(names) for arrays in calls))
    tensors = [Tensor(name, arrays) for name, *arrays in zip(names, *calls, strict=True)]
    for x in tensors:
        need(all((each.ndim, each.dtype) == (x.rank, x.dtype) and each.size <= 2 * _MOST_ELEMENTS for each in x.arrays))
    return tensors
