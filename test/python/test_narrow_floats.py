"""Compiled conversions and arithmetic on the floats narrower than f32, against ml_dtypes and exact arithmetic."""

from fractions import Fraction
from functools import cache

import ml_dtypes
import numpy as np
import pytest
from accuracy import TARGETS, elementwise_function

import tensorc
from tensorc.ir.floats import FLOAT_FORMATS, Specials

NARROW = [name for name, format in FLOAT_FORMATS.items() if format.width < 32]
ARITHMETIC_TYPES = ["f16", "bf16", "f8E4M3FN", "f8E5M2FNUZ"]
ARITHMETIC = {"addf": np.add, "mulf": np.multiply, "divf": np.divide}

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("target", TARGETS),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]


@cache
def program(target):
    functions = []

    def add(name, inputs, output, op):
        functions.append(elementwise_function(name, inputs, output, f"%r = {op}"))

    for type in NARROW:
        add(f"widen_{type}", [type], "f32", f"arith.extf %x0 : {type} to f32")
        add(f"f32_to_{type}", ["f32"], type, f"arith.truncf %x0 : f32 to {type}")
    for type in ARITHMETIC_TYPES:
        add(f"f64_to_{type}", ["f64"], type, f"arith.truncf %x0 : f64 to {type}")
        add(f"negf_{type}", [type], type, f"arith.negf %x0 : {type}")
        for op in ARITHMETIC:
            add(f"{op}_{type}", [type, type], type, f"arith.{op} %x0, %x1 : {type}")
    for op in ("sitofp", "uitofp"):
        add(op, ["i64"], "bf16", f"arith.{op} %x0 : i64 to bf16")
    add("fma", ["bf16"] * 3, "bf16", "math.fma %x0, %x1, %x2 : bf16")
    return tensorc.compile("".join(functions), target=target, cache=False)


def dtype_of(type):
    return np.float16 if type == "f16" else getattr(ml_dtypes, FLOAT_FORMATS[type].dtype_name)


def every_value(type):
    width = FLOAT_FORMATS[type].width
    return np.arange(1 << width, dtype=np.uint16 if width > 8 else np.uint8).view(dtype_of(type))


def ladder(type):
    """The finite values that are not negative, in order, and the midpoints between them."""
    values = every_value(type)[: FLOAT_FORMATS[type].largest_bits + 1].astype(np.float64)
    return values, (values[:-1] + values[1:]) / 2


def assert_same(found, expected):
    """Equal to the sign of zero. Any NaN equals any other."""
    found, expected = found.astype(np.float64), expected.astype(np.float64)
    np.testing.assert_array_equal(found, expected)
    np.testing.assert_array_equal(np.signbit(found[found == 0]), np.signbit(expected[found == 0]))


def nearest_bf16(exact):
    """Rounds an integer or fraction in the normal range, with ties to even."""
    magnitude = abs(Fraction(exact))
    unit = Fraction(2) ** (magnitude.numerator.bit_length() - magnitude.denominator.bit_length() - 7)
    return float(round(exact / unit) * unit)


@pytest.mark.parametrize("type", NARROW)
def test_widening_is_exact(target, type):
    assert_same(program(target)[f"widen_{type}"](every_value(type)), every_value(type))


@pytest.mark.parametrize("type", NARROW)
def test_rounding_at_every_boundary(target, type):
    values, midpoints = ladder(type)
    beyond = [values[-1] + (values[-1] - values[-2]) / 2, 3e38, np.inf, 1e-45]
    x = np.concatenate([values, midpoints, beyond]).astype(np.float32)
    x = np.concatenate([x, np.nextafter(x, np.float32(0)), np.nextafter(x, np.float32(np.inf))])
    specials = FLOAT_FORMATS[type].specials
    x = np.concatenate([x, -x, np.array([] if specials is Specials.FINITE else [np.nan], np.float32)])
    if specials is Specials.SCALE:
        # ml_dtypes rounds the f32 subnormals above 2^-127 up, not to nearest.
        x = x[~((x > 2.0**-127) & (x < 2.0**-126))]
    assert_same(program(target)[f"f32_to_{type}"](x), x.astype(dtype_of(type)))


@pytest.mark.parametrize("type", ARITHMETIC_TYPES)
def test_f64_rounds_once(target, type):
    """Next to a midpoint, rounding to f32 first would land on it."""
    (values, midpoints), convert = ladder(type), program(target)[f"f64_to_{type}"]
    assert_same(convert(np.nextafter(midpoints, 0)), values[:-1])
    assert_same(convert(np.nextafter(midpoints, np.inf)), values[1:])
    others = np.concatenate([-midpoints, [1e300, -np.inf, np.nan, -1e-300]])
    assert_same(convert(others), others.astype(np.float32).astype(dtype_of(type)))


def test_i64_rounds_once(target):
    numbers = [(tie << shift) + nudge for tie in (257, 259) for shift in range(55) for nudge in (-1, 0, 1)]
    signed = [*numbers, *(-number for number in numbers), -(2**63), 2**63 - 1]
    assert_same(program(target)["sitofp"](np.array(signed)), np.array([nearest_bf16(n) for n in signed]))
    unsigned = [*numbers, (257 << 55) + 1, 2**64 - 1]
    found = program(target)["uitofp"](np.array(unsigned, np.uint64))
    assert_same(found, np.array([nearest_bf16(n) for n in unsigned]))


def test_fma_rounds_once(target):
    """The products are ties, which an addend too small even for f64 must break."""
    triples = [(a, 3.0, c) for a in (87.0, 89.0) for c in (2.0**-100, 0.0, -(2.0**-100))]
    expected = [nearest_bf16(Fraction(a * b) + Fraction(c)) for a, b, c in triples]
    assert_same(program(target)["fma"](*np.array(triples, ml_dtypes.bfloat16).T), np.array(expected))


@pytest.mark.parametrize("type", ARITHMETIC_TYPES)
def test_arithmetic_rounds_to_the_type(target, type):
    x, y = np.random.default_rng(0).choice(every_value(type), (2, 100_000))
    for op, function in ARITHMETIC.items():
        expected = function(x.astype(np.float64), y.astype(np.float64)).astype(x.dtype)
        assert_same(program(target)[f"{op}_{type}"](x, y), expected)
    assert program(target)[f"negf_{type}"](x).tobytes() == (-x).tobytes()
