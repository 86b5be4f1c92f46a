"""Random ops in a program that runs without PyTorch. Each gets its seed from PyTorch's generator as it is imported."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports

_DIGITS: dict[ar.DType, int] = {ar.F16: 11, ar.BF16: 8}


def _draw(call: Call) -> ar.Draw:
    return ar.next_draw(call.graph, call.scope.seed())


@imports("rand", "rand_like", "uniform", ignoring="x size")
def _uniform(call: Call, start: float = 0, to: float = 1) -> ar.Array:
    fractions = _draw(call).uniform(call.shape, call.dtype)
    if digits := _DIGITS.get(call.dtype):
        # Rounding to the nearest could give 1.
        fractions = ar.floor(fractions * 2.0**digits) * 2.0**-digits
    return (fractions * call.parameter(to - start) + call.parameter(start)).astype(call.dtype)


@imports("randn", "randn_like", "normal", "normal_functional", ignoring="x size")
def _normal(call: Call, mean: ar.Operand = 0, std: ar.Operand = 1) -> ar.Array:
    def element(noise: ar.Scalar, middle: ar.Scalar, spread: ar.Scalar) -> ar.Scalar:
        return (noise * call.parameter(spread) + call.parameter(middle)).astype(call.dtype)

    return ar.elementwise(element, _draw(call).normal(call.shape, call.dtype), mean, std)


@imports("randint", "randint_like", ignoring="x size")
def _integers(call: Call, high: ar.Dim | ar.Array, low: ar.Dim = 0) -> ar.Array:
    fractions = _draw(call).uniform(call.shape, ar.F64)
    count = ar.scalar(call.graph, high.item() if isinstance(high, ar.Array) else high, ar.I64) - low
    ar.require((count > 0) & (count <= 1 << 53), "the range of random integers must hold from 1 to 2^53 of them")
    return ((fractions * count.astype(ar.F64)).astype(ar.I64) + low).astype(call.dtype)


@imports("randperm")
def _permutation(call: Call, n: ar.Dim) -> ar.Array:
    return ar.sort(_draw(call).uniform([n], ar.F64), 0).indices.astype(call.dtype)


@imports("bernoulli")
def _bernoulli(call: Call, x: ar.Array, p: ar.Operand | None = None) -> ar.Array:
    def element(fraction: ar.Scalar, chance: ar.Scalar) -> ar.Scalar:
        return (fraction < ar.scalar(call.graph, chance, ar.F64)).astype(call.dtype)

    return ar.elementwise(element, _draw(call).uniform(x.shape, ar.F64), x if p is None else p)


@imports("multinomial")
def _multinomial(call: Call, x: ar.Array, num_samples: ar.Dim, replacement: bool) -> ar.Array:
    """A race in which each category waits for an exponential time, at the rate of its weight."""

    def speed(weight: ar.Scalar, fraction: ar.Scalar) -> ar.Scalar:
        ar.require((weight >= 0) & ~ar.isinf(weight), "a probability is negative, infinite or NaN")
        return weight.astype(ar.F64) / ar.maximum(-ar.log1p(-fraction), 2.0**-54)

    weights = ar.unsqueeze(x, -2) if replacement else x
    shape = [*x.shape[:-1], num_samples, x.shape[-1]] if replacement else x.shape
    speeds = ar.elementwise(speed, weights, _draw(call).uniform(shape, ar.F64))
    ar.require(ar.reduce("min", ar.reduce("max", x > 0, [-1])).item(), "all probabilities of a row are 0")
    return ar.arg_extremum("max", speeds, -1)[1] if replacement else ar.top_k(speeds, num_samples, -1).indices
