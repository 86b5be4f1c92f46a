"""The three transforms of Winograd's convolution, for 3x3 filters and 6x6 tiles of the result.

The transformed tiles are 8x8, and those two axes come first. The matrices are those of polynomial interpolation.
"""

from __future__ import annotations

import math
from typing import ClassVar

from tensorc.dialects.linalg.composite import CompositeOp, Labels
from tensorc.dialects.linalg.winograd import evaluations, vanishing_elsewhere
from tensorc.ir import kinds
from tensorc.ir.fields import A_TENSOR_OR_MEMREF, Attr, Operand
from tensorc.ir.operation import Value
from tensorc.ir.types import DYNAMIC

OUTPUT_TILE, KERNEL = 6, 3
INPUT_TILE = OUTPUT_TILE + KERNEL - 1
_POINTS = (0.0, 1.0, -1.0, 2.0, -2.0, 0.5, -0.5)
"""Where the polynomials are evaluated. The eighth point is infinity."""


def _factor(point: float) -> tuple[list[float], float]:
    coefficients, value = vanishing_elsewhere(_POINTS, point)
    # IREE negates the polynomial of the point 0.
    return (coefficients, value) if point else ([-each for each in coefficients], -value)


class WinogradOp(CompositeOp):
    """Computes `M * tile * transpose(M)` for each tile, where `M` is the op's `matrix`."""

    input = Operand(A_TENSOR_OR_MEMREF)
    init = Operand(A_TENSOR_OR_MEMREF)
    output_tile_size = Attr(kinds.INT)
    kernel_size = Attr(kinds.INT)
    clauses = ("output_tile_size", "kernel_size", "axes")
    layouts: ClassVar[dict[tuple[int, ...], str]] = {(1, 2): "nhwc", (2, 3): "nchw"}
    """For each allowed pair of spatial axes, a letter for each axis of the operand that is not transformed."""

    @property
    def matrix(self) -> list[list[float]]:
        raise NotImplementedError

    @property
    def layout(self) -> str:
        return self.layouts[tuple(self.properties["axes"])]

    def expected_sizes(self) -> list[tuple[Value, int, int]]:
        """The operand axes whose sizes don't depend on any other's, with those sizes."""
        tiles = self.input if isinstance(self, WinogradOutputOp) else self.init
        return [(tiles, 0, INPUT_TILE), (tiles, 1, INPUT_TILE)]

    def verify_operands(self) -> None:
        self.expect_floats(self.input)
        self.expect_one_element_type(self.input, self.init)
        found = (self.output_tile_size, self.kernel_size)
        if found != (OUTPUT_TILE, KERNEL):
            raise self.error(f"has the tile and kernel sizes {found}, but only {(OUTPUT_TILE, KERNEL)} is supported")
        if tuple(self.properties["axes"]) not in self.layouts:
            allowed = " or ".join(str(list(axes)) for axes in self.layouts)
            raise self.error(f"transforms the axes {list(self.properties['axes'])}, but needs {allowed}")

    def verify(self) -> None:
        super().verify()
        for value, axis, size in self.expected_sizes():
            if value.type.shape[axis] != size:
                raise self.error(f"{self.spell_operand(value)} is {value.type}, but needs size {size} on axis {axis}")

    def _spell_clause(self, name: str) -> str:
        value = self.properties[name]
        return f" {self.schema.fields[name].key}({list(value) if name == 'axes' else value})"

    def _image_labels(self, image: Value, tiles: Value) -> list[tuple[Value, Labels]]:
        return [(image, [None if letter in "hw" else letter for letter in self.layout]), (tiles, "xynhwc")]


class WinogradInputOp(WinogradOp, name="iree_linalg_ext.winograd.input_transform"):
    """Transforms the 8x8 windows of an image at steps of 6, reading zeros beyond its ends."""

    axes = Attr(kinds.INTS, key="image_dimensions")

    @property
    def matrix(self) -> list[list[float]]:
        return [_factor(point)[0] for point in (*_POINTS, math.inf)]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return self._image_labels(self.input, self.init)


class WinogradOutputOp(WinogradOp, name="iree_linalg_ext.winograd.output_transform"):
    """Turns each transformed tile into 6x6 elements of an image."""

    axes = Attr(kinds.INTS, key="image_dimensions")

    @property
    def matrix(self) -> list[list[float]]:
        return [list(column) for column in zip(*evaluations(_POINTS, OUTPUT_TILE), strict=True)]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return self._image_labels(self.init, self.input)

    def expected_sizes(self) -> list[tuple[Value, int, int]]:
        counts = zip(self.axes, self.input.type.shape[3:5], strict=True)
        known = [(axis, count) for axis, count in counts if DYNAMIC not in (count, self.init.type.shape[axis])]
        return super().expected_sizes() + [(self.init, axis, count * OUTPUT_TILE) for axis, count in known]


class WinogradFilterOp(WinogradOp, name="iree_linalg_ext.winograd.filter_transform"):
    """Transforms the 3x3 filter of each pair of channels."""

    axes = Attr(kinds.INTS, key="kernel_dimensions")
    layouts: ClassVar[dict[tuple[int, ...], str]] = {(0, 1): "hwcf", (2, 3): "fchw"}

    @property
    def matrix(self) -> list[list[float]]:
        rows = zip(evaluations(_POINTS, KERNEL), (*_POINTS, math.inf), strict=True)
        return [[power / _factor(point)[1] for power in row] for row, point in rows]

    def axis_labels(self) -> list[tuple[Value, Labels]]:
        return [(self.input, self.layout), (self.init, "xycf")]

    def expected_sizes(self) -> list[tuple[Value, int, int]]:
        return super().expected_sizes() + [(self.input, axis, KERNEL) for axis in self.axes]
