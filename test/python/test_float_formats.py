"""The conversions that the parser, printer and folds use, against NumPy's and ml_dtypes'."""

import math

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tensorc.ir.attributes import FloatAttr
from tensorc.ir.diagnostics import Source
from tensorc.ir.floats import FLOAT_FORMATS, Specials
from tensorc.ir.types import FloatType
from tensorc.syntax.parser import Parser

NARROW = [name for name, format in FLOAT_FORMATS.items() if format.width <= 16]
repeatable = settings(derandomize=True, deadline=None, database=None)


def dtype_of(format):
    return np.dtype(getattr(ml_dtypes, format.dtype_name, format.dtype_name))


def spelt(values):
    """Text in which -0.0 differs from 0.0, and all NaNs are equal."""
    return [float(value).hex() for value in values]


def every_value(format):
    dtype = dtype_of(format)
    with np.errstate(invalid="ignore"):
        return np.arange(1 << format.width, dtype=f"u{dtype.itemsize}").view(dtype).astype(np.float32)


def assert_rounds_alike(format, values):
    with np.errstate(over="ignore", invalid="ignore"):
        expected = values.astype(dtype_of(format)).astype(np.float64)
    assert spelt(format.round(float(value)) for value in values) == spelt(expected)


@pytest.mark.parametrize("name", NARROW)
def test_every_pattern_decodes(name):
    format = FLOAT_FORMATS[name]
    assert spelt(map(format.decode, range(1 << format.width))) == spelt(every_value(format))


@pytest.mark.parametrize("name", NARROW)
def test_rounding_at_and_beside_every_tie(name):
    format = FLOAT_FORMATS[name]
    exact = np.unique(every_value(format))
    exact = exact[np.isfinite(exact)].astype(np.float64)
    ties = ((exact[1:] + exact[:-1]) / 2).astype(np.float32)
    if format.specials is Specials.SCALE:
        # ml_dtypes rounds up every subnormal f32, and not just those past the tie.
        ties = ties[1:]
    beside = [np.nextafter(ties, np.float32(toward)) for toward in (-np.inf, np.inf)]
    assert_rounds_alike(format, np.concatenate([exact.astype(np.float32), ties, *beside]))


@pytest.mark.parametrize("name", NARROW)
def test_rounding_of_overflows_and_special_values(name):
    format = FLOAT_FORMATS[name]
    largest = format.decode(format.largest_bits)
    values = [math.inf, -math.inf, 0.0, -0.0, *(largest * (1 + step / 64) for step in range(64))]
    with np.errstate(over="ignore"):
        floats = np.array(values if format.specials is Specials.FINITE else [*values, math.nan], np.float32)
    assert_rounds_alike(format, floats)


@repeatable
@given(st.floats(), st.sampled_from(["f16", "f32", "f64"]))
def test_rounding_from_f64(value, name):
    assert_rounds_alike(FLOAT_FORMATS[name], np.array([value]))


@settings(repeatable, max_examples=500)
@given(st.sampled_from(list(FLOAT_FORMATS)), st.binary(min_size=8, max_size=8))
def test_text_keeps_every_bit(name, data):
    type = FloatType(name)
    attribute = FloatAttr(int.from_bytes(data) % (1 << type.width), type)
    assert Parser(Source(str(attribute))).attribute() == attribute
