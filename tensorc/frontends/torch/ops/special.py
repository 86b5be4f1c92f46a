"""Special functions, each computed in f64 from its series or its recurrence."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

_EULER = 0.5772156649015329
_FAR = 10
"""From here on, the asymptotic series of the gamma function and its kin are exact to f64."""


def _bernoulli_numbers(count: int) -> dict[int, float]:
    """Those of the even indices from 2 on."""
    numbers = [Fraction(1)]
    for n in range(1, 2 * count + 1):
        numbers.append(-sum((math.comb(n + 1, k) * number for k, number in enumerate(numbers)), Fraction()) / (n + 1))
    return {n: float(numbers[n]) for n in range(2, 2 * count + 1, 2)}


_BERNOULLI = _bernoulli_numbers(8)


def _polynomial(x: ar.Scalar, coefficients: Sequence[float]) -> ar.Scalar:
    """The constant term comes first."""
    total = ar.scalar(x.graph, coefficients[-1], x.dtype)
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total


def _fraction_of_turn(x: ar.Scalar) -> ar.Scalar:
    """An angle with the tangent of `pi * x`, and without the error of that product."""
    return (x - ar.round_even(x)) * math.pi


def _log_gamma(x: ar.Scalar) -> ar.Scalar:
    y = ar.where(x < 0, -x, x)
    z, rising = ar.where(y < _FAR, y + _FAR, y), math.prod((y + k for k in range(1, _FAR)), start=y)
    series = _polynomial(1 / (z * z), [b / (n * (n - 1)) for n, b in _BERNOULLI.items()]) / z
    stirling = (z - 0.5) * (ar.log(z) - 1) + (math.log(2 * math.pi) - 1) / 2 + series
    right = ar.where((y == 1) | (y == 2), 0, stirling - ar.log(ar.where(y < _FAR, abs(rising), 1)))
    left = ar.log(math.pi / abs(x * ar.sin(_fraction_of_turn(x)))) - right
    return ar.where(ar.isinf(x), math.inf, ar.where(x < 0, left, right))


def _digamma(x: ar.Scalar) -> ar.Scalar:
    y = ar.where(x < 0, 1 - x, x)
    square = 1 / ((z := y + _FAR) * z)
    series = _polynomial(square, [b / n for n, b in _BERNOULLI.items()]) * square
    right = ar.log(z) - 0.5 / z - series - sum((1 / (y + k) for k in range(1, _FAR)), 1 / y)
    left = ar.where(x == ar.floor(x), math.nan, right - math.pi / ar.tan(_fraction_of_turn(x)))
    return ar.where(x < 0, left, right)


def _zeta(s: ar.Scalar, q: ar.Scalar) -> ar.Scalar:
    """Hurwitz's, by the formula of Euler and Maclaurin."""
    is_pole = (q <= 0) & (q == ar.floor(q))
    is_undefined = (q <= 0) & (s != ar.floor(s)) | (q < -(2.0**31))
    start = [ar.where(is_pole | is_undefined, 1, q), ar.scalar(s.graph, 0, s.dtype)]
    far = ar.maximum(start[0], 0) + _FAR
    a, total = ar.while_loop(s.graph, start, lambda a, _: (a < far) & (a + 1 > a), lambda a, t: [a + 1, t + a**-s])
    power = a**-s
    total, term = total + power * (a / (s - 1) + 0.5), power * s / a
    for n, b in _BERNOULLI.items():
        total += ar.where(power == 0, 0, term * (b / math.factorial(n)))
        term *= (s + (n - 1)) * (s + n) / (a * a)
    regular = ar.where(is_pole, math.inf, ar.where(is_undefined, math.nan, total))
    result: ar.Scalar = ar.where(s == 1, math.inf, ar.where(s < 1, math.nan, regular))
    return result


def _inverse_erf(y: ar.Scalar, rest: ar.Scalar) -> ar.Scalar:
    """For `y >= 0`, where `rest` is `1 - y` without cancellation. Halley's method refines Winitzki's estimate."""
    shape, is_small = 0.147, y < 0.5
    logarithm = ar.where(is_small, ar.log1p(-y * y), ar.log(rest * (1 + y)))
    middle = 2 / (math.pi * shape) + logarithm / 2
    x = ar.sqrt(ar.sqrt(middle * middle - logarithm / shape) - middle)
    for _ in range(4):
        step = ar.where(is_small, ar.erf(x) - y, rest - ar.erfc(x)) / (ar.exp(-x * x) * (2 / math.sqrt(math.pi)))
        x -= step / (1 + x * step)
    return ar.where(rest == 0, math.inf, x)


def _scaled_erfc(x: ar.Scalar) -> ar.Scalar:
    series = _polynomial(-0.5 / (x * x), [math.prod(range(1, 2 * n, 2)) for n in range(9)])
    return ar.where(x > 20, series / (x * math.sqrt(math.pi)), ar.exp(x * x) * ar.erfc(x))


def _bessel_series(x: ar.Scalar, order: int, sign: int, weight: Callable[[int], float] = lambda _: 1) -> ar.Scalar:
    """Without weights, that of J for the sign -1, and of I for 1."""
    terms = [weight(k) * sign**k / (math.factorial(k) * math.factorial(k + order)) for k in range(36)]
    total = _polynomial(x * x / 4, terms)
    return total * x / 2 if order else total


def _second_bessel_series(x: ar.Scalar, order: int, sign: int) -> ar.Scalar:
    """`Y * pi / 2` for the sign -1, and for 1 `K`, or its negative if the order is 0. It is NaN below 0."""

    def weight(k: int) -> float:
        return sum(1 / j for end in (k, k + order) for j in range(1, end + 1)) / 2 - _EULER

    total = ar.log(x / 2) * _bessel_series(x, order, sign) - _bessel_series(x, order, sign, weight)
    return ar.where(x == 0, sign * math.inf, total + sign / x) if order else total


def _hankel_terms(order: int) -> list[float]:
    """The coefficients in `1 / x` that the asymptotic series of all Bessel functions share, but for their signs."""
    return [math.prod((4 * order**2 - (2 * j + 1) ** 2) / (8 * (j + 1)) for j in range(k)) for k in range(24)]


def _scaled_bessel_i(x: ar.Scalar, order: int) -> ar.Scalar:
    """The modified function of the first kind, times `exp(-abs(x))`."""
    y = abs(x)
    far = _polynomial(-1 / y, _hankel_terms(order)) / ar.sqrt(y * (2 * math.pi))
    value = ar.where(y < 18, _bessel_series(y, order, 1) * ar.exp(-y), far)
    return ar.copysign(value, x) if order else value


def _scaled_bessel_k(x: ar.Scalar, order: int) -> ar.Scalar:
    """The modified function of the second kind, times `exp(x)`. From 2 on, the trapezoid rule sums its integral."""
    step, far = 0.3, ar.scalar(x.graph, 0, x.dtype)
    for at in range(21):
        square = (at * step) ** 2
        term = ar.rsqrt(2 * x + square) * (math.exp(-square) * step * (2 if at else 1))
        far += term * (1 + square / x) if order else term
    return ar.where(x < 2, _second_bessel_series(x, order, 1) * ar.exp(x) * (1 if order else -1), far)


def _bessel(x: ar.Scalar, order: int, *, is_second: bool) -> ar.Scalar:
    """J, or else Y. Where the two series meet, they are within 1e-11."""
    y, terms, lag = abs(x), _hankel_terms(order), (2 * (order + is_second) + 1) * math.pi / 4
    even, odd = _polynomial(-1 / (y * y), terms[::2]), _polynomial(-1 / (y * y), terms[1::2]) / y
    # Subtracting the lag from a large argument would round the angle.
    cosine = ar.cos(y) * math.cos(lag) + ar.sin(y) * math.sin(lag)
    sine = ar.sin(y) * math.cos(lag) - ar.cos(y) * math.sin(lag)
    far = (even * cosine - odd * sine) * ar.sqrt(2 / math.pi / y)
    if is_second:
        return ar.where(x < 13, _second_bessel_series(x, order, -1) * (2 / math.pi), far)
    return ar.where(y < 13, _bessel_series(x, order, -1), ar.where(x < 0, -far, far) if order else far)


_UNARY: dict[str, Callable[[ar.Scalar], ar.Scalar]] = {
    "lgamma": _log_gamma,
    "digamma": _digamma,
    "erfinv": lambda y: ar.copysign(_inverse_erf(abs(y), 1 - abs(y)), y),
    "special_ndtri": lambda p: ar.copysign(_inverse_erf(abs(2 * p - 1), 2 * ar.minimum(p, 1 - p)), p - 0.5) * 2**0.5,
    "special_erfcx": _scaled_erfc,
    "special_i0e": lambda x: _scaled_bessel_i(x, 0),
    "special_i1e": lambda x: _scaled_bessel_i(x, 1),
    **dict.fromkeys(["i0", "special_modified_bessel_i0"], lambda x: _scaled_bessel_i(x, 0) * ar.exp(abs(x))),
    **dict.fromkeys(["special_i1", "special_modified_bessel_i1"], lambda x: _scaled_bessel_i(x, 1) * ar.exp(abs(x))),
    **{f"special_bessel_{kind}{n}": partial(_bessel, order=n, is_second=kind == "y") for kind in "jy" for n in (0, 1)},
    **{f"special_scaled_modified_bessel_k{n}": partial(_scaled_bessel_k, order=n) for n in (0, 1)},
    "special_modified_bessel_k0": lambda x: _scaled_bessel_k(x, 0) * ar.exp(-x),
    "special_modified_bessel_k1": lambda x: _scaled_bessel_k(x, 1) * ar.exp(-x),
    "special_spherical_bessel_j0": lambda x: ar.where(x == 0, 1, ar.where(ar.isinf(x), 0, ar.sin(x) / x)),
}


def _in_f64(call: Call, formula: Callable[..., ar.Scalar], *operands: ar.Operand) -> ar.Array:
    return call.pointwise(lambda *elements: formula(*(each.astype(ar.F64) for each in elements)), *operands)


@imports(*_UNARY)
def _unary(call: Call, x: ar.Array) -> ar.Array:
    return _in_f64(call, _UNARY[call.name], x)


@imports("special_zeta")
def _hurwitz_zeta(call: Call, x: ar.Operand, other: ar.Operand) -> ar.Array:
    return _in_f64(call, _zeta, x, other)


@imports("polygamma")
def _polygamma(call: Call, n: int, x: ar.Array) -> ar.Array:
    if n > 170:
        raise ar.BuildError(f"the argument 'n' is {n}, whose factorial no float holds")
    factor = float((-1) ** (n + 1) * math.factorial(n))
    return _in_f64(call, (lambda e: _zeta(ar.scalar(e.graph, n + 1, ar.F64), e) * factor) if n else _digamma, x)


Step = Callable[[ar.Scalar, ar.Scalar, ar.Scalar, ar.Scalar], ar.Scalar]
"""Gives the polynomial of degree `k + 1` from `x`, `k`, and those of the degrees `k` and `k - 1`."""


def _chebyshev(x: ar.Scalar, _: ar.Scalar, last: ar.Scalar, before: ar.Scalar) -> ar.Scalar:
    return 2 * x * last - before


_FAMILIES: dict[str, tuple[Callable[[ar.Scalar], ar.Scalar], Step]] = {
    "chebyshev_polynomial_t": (lambda x: x, _chebyshev),
    "chebyshev_polynomial_u": (lambda x: 2 * x, _chebyshev),
    "chebyshev_polynomial_v": (lambda x: 2 * x - 1, _chebyshev),
    "chebyshev_polynomial_w": (lambda x: 2 * x + 1, _chebyshev),
    "hermite_polynomial_h": (lambda x: 2 * x, lambda x, k, last, before: 2 * x * last - 2 * k * before),
    "hermite_polynomial_he": (lambda x: x, lambda x, k, last, before: x * last - k * before),
    "laguerre_polynomial_l": (lambda x: 1 - x, lambda x, k, a, b: ((2 * k + 1 - x) * a - k * b) / (k + 1)),
    "legendre_polynomial_p": (lambda x: x, lambda x, k, a, b: ((2 * k + 1) * x * a - k * b) / (k + 1)),
}
"""The polynomial of degree 1, and the recurrence."""


@imports(*(f"special_{name}" for name in _FAMILIES), *(f"special_shifted_chebyshev_polynomial_{k}" for k in "tuvw"))
def _orthogonal_polynomial(call: Call, x: ar.Operand, n: ar.Operand) -> ar.Array:
    first, step = _FAMILIES[call.name.removeprefix("special_").removeprefix("shifted_")]

    def element(point: ar.Scalar, degree: ar.Scalar) -> ar.Scalar:
        point, count = 2 * point - 1 if "shifted" in call.name else point, ar.trunc(degree)
        one = ar.scalar(call.graph, 1, point.dtype)
        _, value, _ = ar.while_loop(
            call.graph,
            [one, first(point), one],
            lambda k, last, _: (k < count) & (k + 1 > k) & ~ar.isnan(last),
            lambda k, last, before: [k + 1, step(point, k, last, before), last],
        )
        result: ar.Scalar = ar.where(count > 0, value, (count == 0).astype(point.dtype))
        return result

    return call.pointwise(element, x, n)
