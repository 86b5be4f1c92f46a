"""MLIR's transforms for Winograd's convolution F(m, r), of r x r filters and m x m tiles of the result.

The transformed tiles have m + r - 1 rows and columns, and those axes come first. One of size 1 is not transformed.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.ir import kinds
from tensorc.ir.attributes import Attribute
from tensorc.ir.fields import A_TENSOR, Attr, Operand
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC, I32
from tensorc.syntax.parser import Parser

Matrix = list[list[float]]


class _Scheme(NamedTuple):
    """Polynomial interpolation at some points and at infinity, with MLIR's factor for each in two of the transforms."""

    tile: int
    kernel: int
    points: tuple[float, ...]
    filter_factors: tuple[float, ...]
    output_factors: tuple[float, ...]


_SCHEMES = {
    "F_2_3": _Scheme(2, 3, (0, -1, 1), (-1, 1 / 2, 1 / 2, 1), (1, 1, 1, 1)),
    "F_4_3": _Scheme(4, 3, (0, -1, 1, -2, 2), (1, -1 / 3, -1 / 3, 1 / 12, 1 / 12, 1), (4, 8, 8, 4, 4, 16)),
    "F_2_5": _Scheme(2, 5, (0, -1, 1, -1 / 2, 2), (1, 1 / 6, -1 / 6, -4 / 15, 1 / 60, 1), (8, 16, 16, 32, 16, 8)),
}


def evaluations(points: tuple[float, ...], count: int) -> Matrix:
    """Evaluates a polynomial of `count` coefficients at each point, and at infinity."""
    return [[float(point**power) for power in range(count)] for point in points] + [[0.0] * (count - 1) + [1.0]]


def vanishing_elsewhere(points: tuple[float, ...], point: float) -> tuple[list[float], float]:
    """The coefficients of the monic polynomial that is 0 at the other points, and its value at this one."""
    roots = [root for root in points if root != point]
    coefficients = [1.0] + [0.0] * len(points)
    for root in roots:
        coefficients = [below - root * same for below, same in zip([0.0, *coefficients], coefficients, strict=False)]
    return coefficients, 1.0 if math.isinf(point) else math.prod(point - root for root in roots)


def _scaled(rows: Matrix, factors: tuple[float, ...]) -> Matrix:
    return [[entry * factor for entry in row] for row, factor in zip(rows, factors, strict=True)]


class WinogradTransformOp(CompositeOp):
    input = Operand(A_TENSOR)
    init = Operand(A_TENSOR)
    variant = Attr(kinds.enum(*_SCHEMES, type=I32), key="fmr")
    clauses: ClassVar[tuple[str, ...]] = ("variant",)

    @property
    def scheme(self) -> _Scheme:
        return _SCHEMES[self.variant]

    @property
    def tiles(self) -> Value:
        return self.init

    @property
    def matrix(self) -> Matrix:
        raise NotImplementedError

    @property
    def matrices(self) -> list[Matrix]:
        """For the rows and for the columns."""
        return [[[1.0]] if size == 1 else self.matrix for size in self.tiles.type.shape[:2]]

    @property
    def steps(self) -> list[int]:
        """How far apart the tiles of an image are, along the rows and the columns."""
        return [1 if size == 1 else self.scheme.tile for size in self.tiles.type.shape[:2]]

    @classmethod
    def parse_clauses(cls, parser: Parser) -> dict[str, Attribute]:
        parser.expect("fmr", "(")
        variant = parser.word("a variant, such as F_4_3")
        parser.expect(")")
        return {"fmr": variant}

    def _spell_clause(self, name: str) -> str:
        return f" fmr({self.variant})"

    def verify_operands(self) -> None:
        self.expect_floats(self.input)
        self.expect_one_element_type(self.input, self.init)

    def verify(self) -> None:
        super().verify()
        size = len(self.scheme.points) + 1
        if not set(self.tiles.type.shape[:2]) <= {1, size}:
            raise self.error(f"has the tiles {self.tiles.type}, but their first two sizes must be {size} or 1")
        if problem := self.mismatch(self.input.type.shape, self.init.type.shape):
            raise self.error(problem)

    def mismatch(self, input: Sequence[int], init: Sequence[int]) -> str | None:
        """What is wrong with operands of these sizes, as far as they are known."""
        raise NotImplementedError


class WinogradFilterTransformOp(WinogradTransformOp, name="linalg.winograd_filter_transform"):
    """Transforms the filter of each pair of channels."""

    @property
    def matrix(self) -> Matrix:
        return _scaled(evaluations(self.scheme.points, self.scheme.kernel), self.scheme.filter_factors)

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, "fijc"), (self.init, "xycf")]

    def mismatch(self, input: Sequence[int], init: Sequence[int]) -> str | None:
        expected = [len(matrix[0]) for matrix in self.matrices]
        return None if list(input[1:3]) == expected else f"needs filters of the sizes {expected}"


class WinogradInputTransformOp(WinogradTransformOp, name="linalg.winograd_input_transform"):
    """Transforms the overlapping windows of an image."""

    @property
    def matrix(self) -> Matrix:
        scheme = self.scheme
        rows, values = zip(*(vanishing_elsewhere(scheme.points, x) for x in (*scheme.points, math.inf)), strict=True)
        others = zip(values, scheme.filter_factors, scheme.output_factors, strict=True)
        return _scaled(list(rows), tuple(1 / math.prod(factors) for factors in others))

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, ["n", None, None, "c"]), (self.init, "xyhwnc")]

    def mismatch(self, input: Sequence[int], init: Sequence[int]) -> str | None:
        along = zip(input[1:3], init[:2], init[2:4], self.steps, strict=True)
        fits = all(DYNAMIC in (size, count) or (count - 1) * step + span <= size for size, span, count, step in along)
        return None if fits else "has more tiles than its image holds"


class WinogradOutputTransformOp(WinogradTransformOp, name="linalg.winograd_output_transform"):
    """Turns each transformed tile into elements of an image, and adds them to the init."""

    @property
    def tiles(self) -> Value:
        return self.input

    @property
    def matrix(self) -> Matrix:
        rows = _scaled(evaluations(self.scheme.points, self.scheme.tile), self.scheme.output_factors)
        return [list(column) for column in zip(*rows, strict=True)]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, "ijhwnc"), (self.init, ["n", None, None, "c"])]

    def mismatch(self, input: Sequence[int], init: Sequence[int]) -> str | None:
        along = zip(init[1:3], input[2:4], self.steps, strict=True)
        fits = all(DYNAMIC in (size, count) or count * step == size for size, count, step in along)
        return None if fits else "has an image that its tiles don't cover"
