"""Compares results, exactly for integers and within a tolerance for floats."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from tensorc.convention.dtypes import Array
from tensorc.ir.floats import FLOAT_FORMATS

_LEAST_TOLERANCE = 1e-4
_ULPS = 4
_EPSILONS = {format.dtype_name: 2.0**-format.mantissa_bits for format in FLOAT_FORMATS.values()}


@dataclass(frozen=True)
class Tolerance:
    """Allows `|found - expected| <= absolute + relative * |expected|`.

    Each that is None is 1e-4, or four units in the last place of 1.0 for a type that is too coarse for that.
    """

    absolute: float | None = None
    relative: float | None = None


def difference(found: Array, expected: Array, tolerance: Tolerance) -> str | None:
    """Says how two arrays differ, or None where they agree. Integers are signless, and a NaN equals any other."""
    if layouts := describe_layouts(found, expected):
        return layouts
    wrong = wrong_elements(found, expected, tolerance)
    return describe_elements(found, expected, wrong) if wrong.any() else None


def wrong_elements(found: Array, expected: Array, tolerance: Tolerance) -> Array:
    found = found.view(expected.dtype)
    return np.asarray(found != expected if found.dtype.kind in "biu" else ~_is_close(found, expected, tolerance))


def describe_layouts(found: Array, expected: Array, expected_as: str = "{} is expected") -> str | None:
    """Says how the shapes or the dtypes of two arrays differ, if they do."""
    if found.shape != expected.shape:
        return f"the shape is {list(found.shape)}, but {expected_as.format(list(expected.shape))}"
    are_integers = found.dtype.kind in "iu" and expected.dtype.kind in "iu" and found.itemsize == expected.itemsize
    if found.dtype != expected.dtype and not are_integers:
        return f"the dtype is {found.dtype}, but {expected_as.format(expected.dtype)}"
    return None


def describe_elements(found: Array, expected: Array, wrong: Array, expected_as: str = "{} is expected") -> str:
    first = tuple(int(index) for index in np.unravel_index(np.argmax(wrong), wrong.shape))
    value, wanted = found.view(expected.dtype)[first], expected_as.format(str(expected[first]))
    if not wrong.shape:
        return f"the value is {value!s}, but {wanted}"
    return (
        f"{np.count_nonzero(wrong)} of {found.size} elements differ; element {list(first)} is {value!s}, but {wanted}"
    )


def default_tolerance(array: Array) -> float:
    return max(_LEAST_TOLERANCE, _ULPS * _EPSILONS.get(array.dtype.name, 0.0))


def _is_close(found: Array, expected: Array, tolerance: Tolerance) -> Array:
    default = default_tolerance(found)
    relative, absolute = (default if given is None else given for given in (tolerance.relative, tolerance.absolute))
    wide = np.complex128 if found.dtype.kind == "c" else np.float64
    with np.errstate(all="ignore"):
        return np.asarray(np.isclose(found.astype(wide), expected.astype(wide), relative, absolute, equal_nan=True))
