"""Singular values, eigenvalues of symmetric matrices, pseudo-inverses and exponentials, all computed in f64."""

from __future__ import annotations

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.ops.matrices import identity_like, real_matrices, row_of, transposed
from tensorc.frontends.torch.registry import imports

_MOST_SWEEPS = 60
_TAYLOR_TERMS = 18
"""Enough for f64 where the norm is at most 1."""


def _dots(a: ar.Array, b: ar.Array) -> ar.Array:
    return ar.reduce("sum", a * b, [-1], keepdims=True)


def _largest(x: ar.Array, axes: list[int]) -> ar.Array:
    zero = ar.scalar(x.graph, 0, x.dtype)
    return ar.fold(lambda _, most, e: ar.maximum(most, abs(e)), zero, axes, x, keepdims=True)


def _norm(x: ar.Array) -> ar.Array:
    """No eigenvalue is larger."""
    return _largest(ar.reduce("sum", abs(x), [-1], keepdims=True), [-2])


def _tangent(first: ar.Scalar, second: ar.Scalar, between: ar.Scalar) -> ar.Scalar:
    """Of the least turn that makes two rows orthogonal, from their products. A row of mere rounding noise stays."""
    ratio = (second - first) / (2 * between)
    is_due = (abs(between) > 1e-15 * ar.sqrt(first * second)) & (ar.minimum(first, second) > 1e-60)
    return ar.where(is_due, ar.copysign(1 / (abs(ratio) + ar.sqrt(1 + ratio * ratio)), ratio), 0)


def _orthogonalized(x: ar.Array) -> tuple[ar.Array, ar.Array, ar.Array]:
    """Jacobi's one-sided method. Gives `rows`, `turn` and `scale`, where `scale * rows = turn @ x`.

    `turn` is an orthogonal matrix, and the rows are orthogonal, so their lengths are the singular values.
    """
    graph, (count, width), largest = x.graph, x.shape[-2:], _largest(x, [-2, -1])
    ar.require(~ar.reduce("max", ar.isnan(largest) | ar.isinf(largest)).item(), "a matrix has an infinity or a NaN")
    scale, own = ar.where(largest == 0, 1, largest), {-1: ar.Run(0, width)}

    def rotate(p: ar.Scalar, q: ar.Scalar, both: ar.Array, has_turned: ar.Scalar) -> list[ar.Item]:
        a, b = row_of(both, p), row_of(both, q)
        u, v = ar.part(a, own), ar.part(b, own)
        tangent = ar.elementwise(_tangent, _dots(u, u), _dots(v, v), _dots(u, v))
        cosine = ar.rsqrt(1 + tangent * tangent)
        for at, row in ((p, (a - b * tangent) * cosine), (q, (b + a * tangent) * cosine)):
            both = ar.updated(both, {-2: ar.Run(at, 1)}, row)
        return [both, has_turned | ar.reduce("max", tangent != 0).item()]

    def against_earlier(q: ar.Scalar, *state: ar.Item) -> list[ar.Item]:
        return ar.for_loop(graph, 0, q, state, lambda p, *inner: rotate(p, q, *inner))

    def sweep(done: ar.Scalar, both: ar.Array, _: ar.Scalar) -> list[ar.Item]:
        return [done + 1, *ar.for_loop(graph, 1, count, [both, ar.scalar(graph, False, ar.BOOL)], against_earlier)]

    both = ar.concatenate([x / scale, identity_like(x, count, count)], -1)
    if not ar.surely(count < 2) and not ar.surely(x.size == 0):
        start: list[ar.Item] = [ar.scalar(graph, 0, ar.I64), both, ar.scalar(graph, True, ar.BOOL)]
        both = ar.while_loop(graph, start, lambda done, _, has_turned: has_turned & (done < _MOST_SWEEPS), sweep)[1]
    return ar.part(both, own), ar.part(both, {-1: ar.Run(width, count)}), scale


def _is_tall(x: ar.Array) -> bool:
    """The work is least with few rows. Spare ones only end as zeros."""
    return ar.surely(x.shape[-2] > x.shape[-1])


def _symmetric(x: ar.Array, *, upper: bool = False) -> ar.Array:
    pair = transposed(x, upper), transposed(x, not upper)
    return ar.generate(x.graph, x.shape, lambda at, own, mirrored: ar.where(at[-2] >= at[-1], own, mirrored), *pair)


def _vectors(call: Call, position: int, are_wanted: bool) -> ar.Array | ar.BuildError:
    """PyTorch also asks for them where only a gradient would need them."""
    reason = "only the values are supported, since the signs of the vectors are LAPACK's own"
    return ar.BuildError(reason) if are_wanted else call.zeros(position)


@imports("_linalg_svd", ignoring="full_matrices")
def _singular_values(call: Call, A: ar.Array, compute_uv: bool) -> list[ar.Array | ar.BuildError]:
    rows, _, scale = _orthogonalized(transposed(real_matrices(A).astype(ar.F64), _is_tall(A)))
    lengths = ar.sort(ar.squeeze(ar.sqrt(_dots(rows, rows)) * scale, -1), -1, descending=True).values
    values = ar.part(lengths, {-1: ar.Run(0, ar.min_size(*A.shape[-2:]))}).astype(A.dtype)
    return [_vectors(call, 0, compute_uv), values, _vectors(call, 2, compute_uv)]


@imports("_linalg_eigh")
def _eigenvalues(call: Call, A: ar.Array, UPLO: str, compute_v: bool) -> list[ar.Array | ar.BuildError]:
    """A shift makes all of them positive, so that the singular vectors are eigenvectors."""
    x = _symmetric(real_matrices(A).astype(ar.F64), upper=UPLO.upper() == "U")
    turn = _orthogonalized(x + identity_like(x, *x.shape[-2:]) * _norm(x) * 2)[1]
    values = ar.sort(ar.squeeze(_dots(ar.matmul(turn, x), turn), -1), -1).values
    return [values.astype(A.dtype), _vectors(call, 1, compute_v)]


@imports("linalg_pinv.atol_rtol_tensor")
def _pseudo_inverse(x: ar.Array, atol: ar.Array | None, rtol: ar.Array | None, hermitian: bool) -> ar.Array:
    wide = real_matrices(x).astype(ar.F64)
    rows, turn, scale = _orthogonalized(transposed(_symmetric(wide) if hermitian else wide, _is_tall(x)))
    absolute = ar.full(x.graph, [], 0, ar.F64) if atol is None else ar.unsqueeze(atol.astype(ar.F64), -2, -1)
    usual = ar.scalar(x.graph, ar.max_size(*x.shape[-2:]), ar.F64) * 2.0 ** (-52 if x.dtype is ar.F64 else -23)
    relative = ar.where(absolute > 0, 0, usual) if rtol is None else ar.unsqueeze(rtol.astype(ar.F64), -2, -1)
    squares = _dots(rows, rows)
    values = ar.sqrt(squares) * scale
    is_kept = values > ar.maximum(absolute, relative * _largest(values, [-2]))
    inverse = ar.matmul(transposed(ar.where(is_kept, rows / squares / scale, 0)), turn)
    return transposed(inverse, _is_tall(x)).astype(x.dtype)


@imports("linalg_matrix_exp")
def _exponential(x: ar.Array) -> ar.Array:
    """Halves each matrix until Taylor's series is quick, and then squares the sum as often."""
    graph, wide = x.graph, real_matrices(x).astype(ar.F64)
    norm, unit = _norm(wide), identity_like(wide, *x.shape[-2:])
    halvings = ar.where((norm > 1) & ~ar.isinf(norm), ar.ceil(ar.log2(norm)), 0)
    small = wide * ar.exp2(-halvings)

    def add_term(trip: ar.Scalar, total: ar.Array) -> list[ar.Array]:
        return [unit + ar.matmul(small, total) / (_TAYLOR_TERMS - trip).astype(ar.F64)]

    def square(trip: ar.Scalar, power: ar.Array) -> list[ar.Array]:
        return [ar.where(halvings > trip.astype(ar.F64), ar.matmul(power, power), power)]

    if ar.surely(x.size == 0):
        return x
    series = ar.for_loop(graph, 0, _TAYLOR_TERMS, [unit], add_term)
    result: ar.Array = ar.for_loop(graph, 0, ar.reduce("max", halvings.astype(ar.I64)).item(), series, square)[0]
    return result.astype(x.dtype)
