"""Compiled integer ops that have no instruction, against Python's integers."""

import itertools

import numpy as np
import pytest
from accuracy import elementwise_function

import tensorc

WIDTHS = [8, 32, 64]


def power(a, b, modulus):
    return pow(a, b, modulus) if b >= 0 else a ** (b % 2) if abs(a) == 1 else 0


CASES = {
    "floordivsi": ("%r = arith.floordivsi", lambda a, b, m: a // b if b else 0),
    "ceildivsi": ("%r = arith.ceildivsi", lambda a, b, m: -(-a // b) if b else 0),
    "ceildivui": ("%r = arith.ceildivui", lambda a, b, m: -(-(a % m) // (b % m)) if b else 0),
    "signed_high": ("%low, %r = arith.mulsi_extended", lambda a, b, m: a * b // m),
    "unsigned_high": ("%low, %r = arith.mului_extended", lambda a, b, m: (a % m) * (b % m) // m),
    "ipowi": ("%r = math.ipowi", power),
}


@pytest.fixture(scope="module")
def program():
    functions = [
        elementwise_function(f"{name}_{width}", [f"i{width}"] * 2, f"i{width}", f"{op} %x0, %x1 : i{width}")
        for name, (op, _) in CASES.items()
        for width in WIDTHS
    ]
    return tensorc.compile("".join(functions), cache=False)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize("name", CASES)
def test_limits_and_random_values(program, name, width):
    dtype, modulus = np.dtype(f"int{width}"), 1 << width
    low, high = -modulus // 2, modulus // 2 - 1
    random = np.random.default_rng(0).integers(low, high, 20).tolist()
    pairs = list(itertools.product([low, low + 1, high - 1, high, *range(-7, 8), *random], repeat=2))
    found = program[f"{name}_{width}"](*np.array(pairs, dtype).T).tolist()
    assert [value % modulus for value in found] == [CASES[name][1](a, b, modulus) % modulus for a, b in pairs]
