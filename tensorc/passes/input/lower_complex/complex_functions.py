"""Complex functions in terms of real ones."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf, log

from tensorc.dialects import math
from tensorc.transforms.numerics.expression import Expr, clamp, copysign, sqrt, where


@dataclass(frozen=True, slots=True)
class Complex:
    real: Expr
    imag: Expr

    def __add__(self, other: Complex) -> Complex:
        return Complex(self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: Complex) -> Complex:
        return Complex(self.real - other.real, self.imag - other.imag)

    def __mul__(self, other: Complex) -> Complex:
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Complex(a * c - b * d, a * d + b * c)

    def __neg__(self) -> Complex:
        return Complex(-self.real, -self.imag)

    def conjugate(self) -> Complex:
        return Complex(self.real, -self.imag)

    def scaled(self, factor: Expr) -> Complex:
        return Complex(self.real * factor, self.imag * factor)

    def times_i(self) -> Complex:
        return Complex(-self.imag, self.real)

    def over_i(self) -> Complex:
        return Complex(self.imag, -self.real)

    def like(self, real: float) -> Complex:
        return Complex(self.real.like(real), self.real.like(0))

    def is_zero(self) -> Expr:
        return self.real.equals(0) & self.imag.equals(0)


def choose(condition: Expr, if_true: Complex, if_false: Complex) -> Complex:
    return Complex(where(condition, if_true.real, if_false.real), where(condition, if_true.imag, if_false.imag))


def divide(z: Complex, w: Complex) -> Complex:
    """Smith's method, which divides through by the larger part of `w` where the usual formula squares it."""
    # Halving both keeps the sums below finite.
    is_huge = (_larger_part(z) > _largest(z.real) / 2) | (_larger_part(w) > _largest(z.real) / 2)
    factor = where(is_huge, z.real.like(0.5), 1)
    is_wide = abs(w.real) >= abs(w.imag)
    top, bottom = (choose(is_wide, v, v.over_i()).scaled(factor) for v in (z, w))
    # An infinite divisor must give zero, even where both its parts are infinite.
    ratio = where(abs(bottom.real).equals(inf), 0, bottom.imag / bottom.real)
    norm = bottom.real + where(ratio.equals(0), 0, bottom.imag * ratio)
    quotient = Complex((top.real + top.imag * ratio) / norm, (top.imag - top.real * ratio) / norm)
    return choose(w.is_zero(), z.scaled(copysign(inf, w.real)), quotient)


def magnitude(z: Complex) -> Expr:
    moderate, factor = _moderated(z)
    return where(_is_infinite(z), inf, _moderate_magnitude(moderate) / factor)


def angle(z: Complex) -> Expr:
    return z.imag.apply(math.Atan2Op, z.real)


def sign(z: Complex) -> Complex:
    moderate, _ = _moderated(z)
    length = _moderate_magnitude(moderate)
    return choose(z.is_zero(), z, Complex(moderate.real / length, moderate.imag / length))


def exp(z: Complex) -> Complex:
    # exp(x) may overflow where its product with a sine or cosine doesn't.
    is_large = z.real > log(_largest(z.real)) - 1
    first = where(is_large, z.real * 0.5, z.real).apply(math.ExpOp)
    turn = Complex(z.imag.apply(math.CosOp), z.imag.apply(math.SinOp))
    result = turn.scaled(first).scaled(where(is_large, first, 1))
    return choose(z.real.equals(-inf) & turn.real.is_nan(), z.like(0), _keep_real(z, result))


def expm1(z: Complex) -> Complex:
    """`exp(x) cos(y) - 1 = expm1(x) cos(y) - 2 sin(y / 2)^2`, which doesn't cancel near zero."""
    half_sine = (z.imag * 0.5).apply(math.SinOp)
    near_zero = z.real.apply(math.ExpM1Op) * z.imag.apply(math.CosOp) - half_sine * half_sine * 2
    whole = exp(z)
    return Complex(where(abs(z.real) < 1, near_zero, whole.real - 1), whole.imag)


def logarithm(z: Complex) -> Complex:
    a, b = abs(z.real), abs(z.imag)
    larger, smaller = where(a > b, a, b), where(a > b, b, a)
    near_one = ((larger - 1) * (larger + 1) + smaller * smaller).apply(math.Log1pOp) * 0.5
    moderate, factor = _moderated(z)
    elsewhere = _moderate_magnitude(moderate).apply(math.LogOp) - factor.apply(math.LogOp)
    real = where((larger > 0.5) & (larger < 2), near_one, elsewhere)
    return Complex(where(_is_infinite(z), inf, real), angle(z))


def log1p(z: Complex) -> Complex:
    whole = logarithm(Complex(z.real + 1, z.imag))
    near_zero = (z.real * (z.real + 2) + z.imag * z.imag).apply(math.Log1pOp) * 0.5
    return Complex(where((abs(z.real) < 0.5) & (abs(z.imag) < 0.5), near_zero, whole.real), whole.imag)


def square_root(z: Complex) -> Complex:
    """The larger part is `sqrt((|x| + |z|) / 2)`, and the smaller follows from their product being `y / 2`."""
    moderate, factor = _moderated(z)
    larger = sqrt((abs(moderate.real) + _moderate_magnitude(moderate)) * 0.5) / sqrt(factor)
    smaller = where(z.is_zero(), 0, abs(z.imag) / (larger + larger))
    is_left = z.real < 0
    root = Complex(where(is_left, smaller, larger), copysign(where(is_left, larger, smaller), z.imag))
    return choose(abs(z.imag).equals(inf), Complex(z.real.like(inf), z.imag), root)


def reciprocal_root(z: Complex) -> Complex:
    return divide(z.like(1), square_root(z))


def power(z: Complex, w: Complex) -> Complex:
    result = choose(z.is_zero() & (w.real > 0), z.like(0), exp(w * logarithm(z)))
    return choose(w.is_zero(), z.like(1), result)


def sin(z: Complex) -> Complex:
    real, imag = z.real.apply(math.SinOp), z.real.apply(math.CosOp)
    return Complex(_times(real, z.imag.apply(math.CoshOp)), imag * z.imag.apply(math.SinhOp))


def cos(z: Complex) -> Complex:
    real, imag = z.real.apply(math.CosOp), -z.real.apply(math.SinOp)
    return Complex(real * z.imag.apply(math.CoshOp), _times(imag, z.imag.apply(math.SinhOp)))


def tanh(z: Complex) -> Complex:
    """Kahan's form. Far enough along the real axis the result is 1 or -1, so `x` is clamped before it overflows."""
    limit = log(_largest(z.real)) / 4
    tangent, sinh = z.imag.apply(math.TanOp), clamp(z.real, -limit, limit).apply(math.SinhOp)
    secant_squared, sinh_squared = 1 + tangent * tangent, sinh * sinh
    norm = 1 + secant_squared * sinh_squared
    result = Complex(secant_squared * sqrt(1 + sinh_squared) * sinh / norm, tangent / norm)
    far = Complex(copysign(1, z.real), tangent / secant_squared * 4 * (abs(z.real) * -2).apply(math.ExpOp))
    return _keep_real(z, choose(abs(z.real) > limit, far, result))


def tan(z: Complex) -> Complex:
    return tanh(z.times_i()).over_i()


def atan2(y: Complex, x: Complex) -> Complex:
    return logarithm(divide(x + y.times_i(), square_root(x * x + y * y))).over_i()


def _largest(x: Expr) -> float:
    return x.format.decode(x.format.largest_bits)


def _larger_part(z: Complex) -> Expr:
    a, b = abs(z.real), abs(z.imag)
    return where(a > b, a, b)


def _is_infinite(z: Complex) -> Expr:
    return abs(z.real).equals(inf) | abs(z.imag).equals(inf)


def _moderated(z: Complex) -> tuple[Complex, Expr]:
    """`z` times a power of 4 that lets its parts be squared, and that factor."""
    format, larger = z.real.format, _larger_part(z)
    bound, step = 2.0 ** (format.bias // 2 - format.mantissa_bits), 4.0 ** ((format.bias + 1) * 3 // 8 - 2)
    factor = where(larger > bound, 1 / step, where(larger < 1 / bound, z.real.like(step), 1))
    return z.scaled(factor), factor


def _moderate_magnitude(z: Complex) -> Expr:
    return sqrt(z.real * z.real + z.imag * z.imag)


def _keep_real(z: Complex, result: Complex) -> Complex:
    """A real argument has a real result, even where that is infinite or NaN."""
    return Complex(result.real, where(z.imag.equals(0), z.imag, result.imag))


def _times(factor: Expr, growing: Expr) -> Expr:
    """The product, in which zero times an overflow is zero."""
    return factor * where(factor.equals(0), copysign(1, growing), growing)
