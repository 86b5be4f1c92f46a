"""Compiled and interpreted complex functions, against NumPy's on long doubles."""

from functools import cache

import numpy as np
import pytest
from accuracy import elementwise_function

import tensorc

DTYPES = {"f32": np.complex64, "f64": np.complex128}
MOST_EPSILONS = 12
"""Relative to the magnitude of the result."""
WHOLE_RANGE = {
    "div": np.divide,
    "abs": np.abs,
    "sign": lambda z: z / np.abs(z),
    "sqrt": np.sqrt,
    "rsqrt": lambda z: 1 / np.sqrt(z),
    "log": np.log,
    "tanh": np.tanh,
}
NEAR_ONE = {
    **{name: getattr(np, name) for name in ("exp", "expm1", "log1p", "sin", "cos", "tan", "angle")},
    "pow": np.power,
}
REFERENCES = WHOLE_RANGE | NEAR_ONE

pytestmark = [pytest.mark.parametrize("mode", ["compile", "interpret"]), pytest.mark.filterwarnings("ignore")]


def arity(name):
    return 2 if name in ("div", "pow") else 1


@cache
def program(mode):
    functions = []
    for name in REFERENCES:
        for part in DTYPES:
            type, operands = f"complex<{part}>", ", ".join(["%x0", "%x1"][: arity(name)])
            body, output = f"%r = complex.{name} {operands} : {type}", part if name in ("abs", "angle") else type
            functions.append(elementwise_function(f"{name}_{part}", [type] * arity(name), output, body))
    source = "".join(functions)
    return tensorc.interpret(source) if mode == "interpret" else tensorc.compile(source, cache=False)


@pytest.mark.parametrize("part", DTYPES)
@pytest.mark.parametrize("name", REFERENCES)
def test_finite_values(mode, name, part):
    random, info, shape = np.random.default_rng(0), np.finfo(DTYPES[part]), (arity(name), 2000)
    exponents = random.uniform(*((info.minexp, info.maxexp) if name in WHOLE_RANGE else (-4, 1)), shape)
    exponents[:, ::2] = random.uniform(-1, 1, exponents[:, ::2].shape)
    arguments = (np.exp2(exponents) * np.exp(1j * random.uniform(-np.pi, np.pi, shape))).astype(DTYPES[part])
    exact = REFERENCES[name](*arguments.astype(np.clongdouble))
    errors = np.abs(program(mode)[f"{name}_{part}"](*arguments) - exact) / np.maximum(np.abs(exact), info.tiny)
    assert errors[np.abs(exact) < info.max].max() <= MOST_EPSILONS * info.eps


@pytest.mark.parametrize("part", DTYPES)
@pytest.mark.parametrize("name", ["abs", "sqrt", "log", "exp"])
def test_special_values_follow_c(mode, name, part):
    edges = [0.0, -0.0, 1.0, -1.0, np.inf, -np.inf]
    z = np.array([complex(x, y) for x in edges for y in (edges[:4] if name == "exp" else edges)], DTYPES[part])
    found, expected = program(mode)[f"{name}_{part}"](z), REFERENCES[name](z)
    for take in (np.real, np.imag):
        np.testing.assert_allclose(take(found), take(expected), rtol=1e-6)
        np.testing.assert_array_equal(np.signbit(take(found)), np.signbit(take(expected)))


def test_division_by_zero_and_infinity(mode):
    z, w = np.array([[1 - 2j, 1 + 1j], [0, complex(np.inf, np.inf)]], np.complex64)
    assert program(mode)["div_f32"](z, w).tolist() == [complex(np.inf, -np.inf), 0]
