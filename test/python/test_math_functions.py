"""Compiled math functions against a wider reference: within 4 ulp everywhere, and as C at special values."""

from functools import cache

import numpy as np
import pytest
from accuracy import (
    DTYPES,
    REFERENCES,
    TARGETS,
    arguments_for,
    compile_math,
    elementwise_function,
    special_values,
    sweep,
    worst_error,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import tensorc

MOST_ULP = 4
CONSTANT_POWERS = [0.0, 1.0, 2.0, 3.0, 4.0, -1.0, -2.0, 7.0, -3.0, 0.5, -0.5]

pytestmark = [
    pytest.mark.long,
    pytest.mark.parametrize("target", TARGETS),
    pytest.mark.skipif(np.finfo(np.longdouble).nmant < 63, reason="long double is no wider than f64"),
]
math_program = cache(compile_math)


@cache
def power_program(target):
    functions = []
    for type in DTYPES:
        functions.append(
            elementwise_function(f"fpowi_{type}", [type, "i64"], type, f"%r = math.fpowi %x0, %x1 : {type}, i64")
        )
        for index, power in enumerate(CONSTANT_POWERS):
            body = f"%y = arith.constant {power} : {type}  %r = math.powf %x0, %y : {type}"
            functions.append(elementwise_function(f"power{index}_{type}", [type], type, body))
    return tensorc.compile("".join(functions), target=target, cache=False)


def integer_power(x, n):
    """glibc's `powl` gives inf for -inf to the power -2^63, so it gets only the magnitude."""
    return np.copysign(np.power(np.abs(x), n), np.where(n % 2 == 1, x, 1))


def assert_accurate(function, reference, *arguments):
    error, culprit = worst_error(function, reference, *arguments)
    assert error <= MOST_ULP, f"{error} ulp at {culprit}"


@pytest.mark.parametrize("type", DTYPES)
@pytest.mark.parametrize("name", REFERENCES)
def test_sweep_and_special_values(target, name, type):
    assert_accurate(
        math_program(target)[f"{name}_{type}"], REFERENCES[name], *arguments_for(name, DTYPES[type], 20_000)
    )


@pytest.mark.parametrize("type", DTYPES)
@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_any_floats(target, type, data):
    floats = st.floats(width=np.finfo(DTYPES[type]).bits)
    x, y = np.array(data.draw(st.lists(st.tuples(floats, floats), min_size=1, max_size=40)), DTYPES[type]).T
    for name, reference in REFERENCES.items():
        function = math_program(target)[f"{name}_{type}"]
        assert_accurate(function, reference, *([x, y] if name in ("atan2", "powf") else [x]))


def test_angle_nearest_to_a_quarter_turn(target):
    x = np.array([6381956970095103 * 2.0**797, 45.553093477052])
    for name in ("sin", "cos", "tan"):
        assert_accurate(math_program(target)[f"{name}_f64"], REFERENCES[name], x)


@pytest.mark.parametrize("type", DTYPES)
def test_results_that_the_type_can_hold_are_exact(target, type):
    """Front ends cast these to integers, where an ulp too low would be one too low."""
    program, dtype = math_program(target), DTYPES[type]
    pairs = [(x, n) for x in range(-40, 41) for n in range(54) if abs(x) ** n < 2 ** np.finfo(dtype).nmant]
    assert program[f"powf_{type}"](*np.array(pairs, dtype).T).tolist() == [x**n for x, n in pairs]
    whole = np.arange(-126, 128, dtype=dtype)
    assert program[f"exp2_{type}"](whole).tolist() == [2.0**n for n in range(-126, 128)]
    assert program[f"log2_{type}"](np.ldexp(dtype(1), np.arange(-126, 128))).tolist() == whole.tolist()
    assert program[f"cbrt_{type}"](whole * whole * whole).tolist() == whole.tolist()
    assert program[f"log10_{type}"](np.array([10**n for n in range(11)], dtype)).tolist() == list(range(11))


@pytest.mark.parametrize("type", DTYPES)
def test_constant_powers(target, type):
    x = np.concatenate([special_values(DTYPES[type]), sweep(DTYPES[type], 5_000)])
    for index, power in enumerate(CONSTANT_POWERS):
        function = power_program(target)[f"power{index}_{type}"]
        assert_accurate(lambda x, _, function=function: function(x), np.power, x, np.full_like(x, power))


@pytest.mark.parametrize("type", DTYPES)
def test_integer_powers(target, type):
    dtype = DTYPES[type]
    bases = np.concatenate([special_values(dtype), sweep(dtype, 200), np.nextafter(dtype(1), np.array([0, 2], dtype))])
    exponents = np.array([0, 1, -1, 2, 5, -7, 100, 2**24 + 1, 2**60 + 1, -(2**60) - 77, 2**63 - 1, -(2**63)])
    x, n = (grid.ravel() for grid in np.meshgrid(bases, exponents))
    assert_accurate(power_program(target)[f"fpowi_{type}"], integer_power, x, n)
