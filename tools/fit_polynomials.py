"""Derives the constants of `expand-math`, and prints the module that holds them. It needs mpmath.

    python tools/fit_polynomials.py > tensorc/transforms/numerics/coefficients.py && ruff format tensorc

Each polynomial minimizes the largest relative error of the function that it is part of. The Remez exchange finds it,
on a grid of Chebyshev points and with 60 digits; the coefficients are then rounded to their type.
"""

from __future__ import annotations

import itertools
import struct
from collections.abc import Callable
from typing import NamedTuple

import mpmath as mp

mp.mp.dps = 60
GRID_POINTS = 600
MOST_EXCHANGES = 30
TWO_OVER_PI_WORDS = 20

Function = Callable[[mp.mpf], mp.mpf]


class Fit(NamedTuple):
    """`P(v)` approximates `target(v)`, and an error of 1 in it is a relative error of `weight(v)` in the result."""

    name: str
    meaning: str
    interval: tuple[float, float]
    target: Function
    weight: Function
    degrees: dict[str, int]


def odd(name: str, function: Function, limit: float, degrees: dict[str, int]) -> Fit:
    def target(z: mp.mpf) -> mp.mpf:
        return (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z

    meaning = f"{name.lower()}(x) = x + x^3 P(x^2)"
    return Fit(name, meaning, (0, limit**2), target, lambda z: z / (1 + z * target(z)), degrees)


def erf_slope(z: mp.mpf) -> mp.mpf:
    """The y for which erf(x) = y / sqrt(1 + y^2), where z = x^2."""
    erf = mp.erf(mp.sqrt(z))
    return erf / mp.sqrt(1 - erf**2)


def scaled_erfc(t: mp.mpf) -> mp.mpf:
    x = 3 * (1 + t) / (1 - t)
    return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x)


def log_ratio(z: mp.mpf) -> mp.mpf:
    return 2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z)


# The intervals are a little wider than the reductions need, since those round.
HALF_LN2, QUARTER_PI, LOG_LIMIT = 0.3467, 0.7855, 0.1716**2
FITS = [
    Fit(
        "SHORT_EXP",
        "exp(r) = 1 + r P(r)",
        (-HALF_LN2, HALF_LN2),
        lambda r: mp.expm1(r) / r,
        lambda r: abs(r) / mp.exp(r),
        {"F32": 4, "F64": 10},
    ),
    Fit(
        "EXPM1",
        "expm1(r) = r + r^2 P(r)",
        (-HALF_LN2, HALF_LN2),
        lambda r: (mp.expm1(r) - r) / r**2,
        lambda r: r**2 / abs(mp.expm1(r)),
        {"F32": 4, "F64": 10},
    ),
    odd("SINH", mp.sinh, 1, {"F32": 2, "F64": 6}),
    Fit(
        "LOG",
        "log((1 + s) / (1 - s)) = 2 s + s^3 P(s^2)",
        (0, LOG_LIMIT),
        lambda z: (log_ratio(z) - 2) / z,
        lambda z: z / 2,
        {"F32": 2, "F64": 6},
    ),
    Fit(
        "LONG_LOG",
        "log((1 + s) / (1 - s)) = 2 s + 2/3 s^3 + s^5 P(s^2)",
        (0, LOG_LIMIT),
        lambda z: (log_ratio(z) - 2 - 2 * z / 3) / z**2,
        lambda z: z**2 / 2,
        {"F64": 7},
    ),
    odd("SIN", mp.sin, QUARTER_PI, {"F32": 2, "F64": 5}),
    Fit(
        "COS",
        "cos(x) = 1 + x^2 P(x^2)",
        (0, QUARTER_PI**2),
        lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
        lambda z: z / mp.cos(mp.sqrt(z)),
        {"F32": 3, "F64": 6},
    ),
    odd("TAN", mp.tan, QUARTER_PI, {"F32": 5, "F64": 13}),
    odd("ASIN", mp.asin, 0.5, {"F32": 4, "F64": 11}),
    odd("ATAN", mp.atan, 1, {"F32": 7, "F64": 19}),
    Fit(
        "ERF_SLOPE",
        "erf(x) = y / sqrt(1 + y^2), where y = x + x P(x^2)",
        (0, 3.9**2),
        lambda z: erf_slope(z) / mp.sqrt(z) - 1,
        lambda z: mp.sqrt(z) / erf_slope(z) / (1 + erf_slope(z) ** 2),
        {"F32": 9},
    ),
    Fit(
        "ERF",
        "erf(x) = x + x P(x^2)",
        (0, 0.25),
        lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1,
        lambda z: mp.sqrt(z) / mp.erf(mp.sqrt(z)),
        {"F32": 4, "F64": 8},
    ),
    Fit(
        "ERFC",
        "erfc(x) = exp(-x^2) (1 + P(t)) / (1 + 2 x), where t = (x - 3) / (x + 3)",
        (-0.7143, 0.81),
        lambda t: scaled_erfc(t) - 1,
        lambda t: 1 / scaled_erfc(t),
        {"F32": 9, "F64": 21},
    ),
]


def alternating_peaks(errors: list[mp.mpf], count: int) -> list[int]:
    """The positions of `count` peaks of the error whose signs alternate, the largest among them."""
    runs = itertools.groupby(range(len(errors)), key=lambda index: errors[index] > 0)
    peaks = [max(run, key=lambda index: abs(errors[index])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(fit: Fit, degree: int) -> tuple[list[mp.mpf], mp.mpf]:
    """The coefficients from the constant term up, and the largest weighted error."""
    low, high = fit.interval
    grid = [low + (high - low) * mp.sin(mp.pi * (i + 0.5) / GRID_POINTS / 2) ** 2 for i in range(GRID_POINTS)]
    targets, weights = [fit.target(v) for v in grid], [fit.weight(v) for v in grid]
    nodes = [int((i + 0.7) * GRID_POINTS / (degree + 2)) for i in range(degree + 2)]
    for _ in range(MOST_EXCHANGES):
        rows = [[grid[i] ** k for k in range(degree + 1)] + [(-1) ** n / weights[i]] for n, i in enumerate(nodes)]
        *coefficients, _level = mp.lu_solve(rows, [targets[i] for i in nodes])
        values = [mp.fsum(c * v**k for k, c in enumerate(coefficients)) for v in grid]
        errors = [(value - target) * weight for value, target, weight in zip(values, targets, weights, strict=True)]
        previous, nodes = nodes, alternating_peaks(errors, degree + 2)
        if nodes == previous:
            return coefficients, max(map(abs, errors))
    raise ArithmeticError(f"the exchange for {fit.name} of degree {degree} does not settle")


def rounded(value: mp.mpf, type: str) -> float:
    return float(value) if type == "F64" else float(f"{struct.unpack('f', struct.pack('f', float(value)))[0]:.9g}")


def parts(value: mp.mpf, widths: list[int], type: str) -> tuple[float, ...]:
    """Floats that add up to `value`: one with each of `widths` significant bits, and the rest."""
    found = []
    for width in widths:
        unit = mp.ldexp(1, mp.frexp(value)[1] - width)
        found.append(mp.floor(value / unit) * unit)
        value -= found[-1]
    return tuple(rounded(part, type) for part in (*found, value))


def print_parts(name: str, meaning: str, value: mp.mpf, widths: dict[str, list[int]]) -> None:
    entries = ", ".join(f"{type}: {parts(value, widths[type], type)}" for type in widths)
    print(f'\n{name}: Table = {{{entries}}}\n"""{meaning}"""')


def main() -> None:
    print('"""The constants of the math functions, by float type. tools/fit_polynomials.py writes this file.\n')
    print('Polynomials start at the constant term. Beside each is the relative error that it leaves.\n"""\n')
    print("from tensorc.ir.types import F32, F64, Type\n\nTable = dict[Type, tuple[float, ...]]")
    for fit in FITS:
        print(f"\n{fit.name}: Table = {{")
        for type, degree in fit.degrees.items():
            coefficients, error = remez(fit, degree)
            listed = ", ".join(repr(rounded(c, type)) for c in coefficients)
            print(f"    {type}: ({listed}),  # 2^{float(mp.log(error, 2)):.1f}")
        print(f'}}\n"""{fit.meaning}"""')
    exact = "whose first part times any exponent is exact"
    print_parts("LN2", f"log(2) as a sum {exact}.", mp.log(2), {"F32": [15], "F64": [41]})
    print_parts("LOG10_2", f"log10(2) as a sum {exact}.", mp.log10(2), {"F32": [15], "F64": [41]})
    print_parts("HALF_PI", "pi / 2 as a sum of two floats.", mp.pi / 2, {"F32": [24], "F64": [53]})
    print_parts("TWO_THIRDS", "2 / 3 as a sum of two floats.", mp.mpf(2) / 3, {"F64": [53]})
    print("\nQUARTER_TURN: Table = {")
    print(f"F32: {parts(mp.pi / 2, [33], 'F64')}, F64: {parts(mp.pi / 2, [33] * 3, 'F64')}}}")
    print('"""pi / 2 as a sum of f64s, long enough for each type. All but the last have 33 bits."""')
    with mp.workprec(64 * TWO_OVER_PI_WORDS + 64):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (TWO_OVER_PI_WORDS - 1)))
    print(f"\nTWO_OVER_PI = bytes.fromhex(\n{chunked(f'{bits:0{16 * TWO_OVER_PI_WORDS}x}')})")
    print('"""The bits of 2 / pi, after 64 zeros for its integer part."""')


def chunked(text: str) -> str:
    return "".join(f'    "{text[start : start + 80]}"\n' for start in range(0, len(text), 80))


if __name__ == "__main__":
    main()
