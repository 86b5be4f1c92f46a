"""What the generator knows of the values in the program that it writes.

Compiled code may reorder sums and round math functions its own way. A `Range` follows where that can show, so that
most programs stay exact and are compared bit for bit, and a rounding error never reaches a comparison or a cast.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from tensorc.ir.floats import FLOAT_FORMATS


def is_float(element: str) -> bool:
    return element in FLOAT_FORMATS


def width(element: str) -> int:
    return FLOAT_FORMATS[element].width if is_float(element) else 64 if element == "index" else int(element[1:])


def epsilon(element: str) -> float:
    return 2.0 ** -FLOAT_FORMATS[element].mantissa_bits


@dataclass(frozen=True)
class Range:
    """Describes floats. Integers wrap, so they are always exact, and their range is ignored."""

    bound: float
    """No magnitude is larger."""
    grain: float = 0.0
    """A power of two that divides every value, or 0."""
    error: float = 0.0
    """How far two correct runs may be apart: an estimate, on the high side."""

    @staticmethod
    def of(number: float) -> Range:
        return Range(abs(number), 1 / float(number).as_integer_ratio()[1])

    def plus(self, other: Range) -> Range:
        return Range(self.bound + other.bound, min(self.grain, other.grain), self.error + other.error)

    def times(self, other: Range) -> Range:
        error = self.error * other.bound + other.error * self.bound
        return Range(self.bound * other.bound, self.grain * other.grain, error)

    def either(self, other: Range) -> Range:
        return Range(max(self.bound, other.bound), min(self.grain, other.grain), max(self.error, other.error))

    def rounded(self, element: str) -> Range:
        """Equal values round alike, so rounding only adds to an error that is there."""
        return Range(self.bound, 0, self.error + self.bound * epsilon(element)) if self.error else self

    def fits(self, element: str) -> bool:
        """Whether the type holds every value exactly."""
        return not self.error and self.bound * epsilon(element) < self.grain

    def summed(self, count: int, start: Range, element: str) -> Range:
        """The sum of `start` and `count` such values, in any order."""
        total = Range(self.bound * count, self.grain, self.error * math.sqrt(count)).plus(start)
        if not is_float(element) or total.fits(element):
            return total
        return Range(total.bound, 0, total.error + 4 * total.bound * epsilon(element))


INPUT_RANGE = Range(3, 0.5)
"""The floats in arguments, bindings and weights."""


@dataclass(eq=False)
class Size:
    """The length of an axis. A dynamic one gets its `name`, an index value, when it is first needed."""

    value: int
    is_dynamic: bool = False
    name: str | None = None
    varies: bool = False
    """Whether it is a tile's, and smaller in a loop's last round, so that no input can have it."""

    def __str__(self) -> str:
        return "?" if self.is_dynamic else str(self.value)


def volume(shape: Iterable[Size]) -> int:
    return math.prod(size.value for size in shape)


@dataclass(frozen=True)
class Scalar:
    name: str
    element: str
    range: Range = INPUT_RANGE

    @property
    def type(self) -> str:
        return self.element

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple[Size, ...]
    element: str
    range: Range = INPUT_RANGE

    @property
    def type(self) -> str:
        return tensor_type(self.shape, self.element)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def count(self) -> int:
        return volume(self.shape)

    @property
    def is_static(self) -> bool:
        return not any(size.is_dynamic for size in self.shape)

    def __str__(self) -> str:
        return self.name


def tensor_type(shape: Iterable[Size], element: str) -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def types(values: Iterable[Tensor | Scalar]) -> str:
    return listed(value.type for value in values)
