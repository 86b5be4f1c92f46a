"""Factors, inverses and solutions for batches of real matrices, a column at a time, with LAPACK's conventions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tensorc.frontends import arrays as ar
from tensorc.frontends.torch.calls import Call
from tensorc.frontends.torch.registry import imports


def real_matrices(x: ar.Array) -> ar.Array:
    if not ar.is_float(x.dtype):
        raise ar.BuildError(f"only matrices of real floats are factored, and these are {x.dtype}")
    return x


def transposed(x: ar.Array, when: bool = True) -> ar.Array:
    return ar.move_axis(x, -1, -2) if when else x


def row_of(x: ar.Array, at: ar.Dim) -> ar.Array:
    return ar.part(x, {-2: ar.Run(at, 1)})


def column_of(x: ar.Array, at: ar.Dim) -> ar.Array:
    return ar.part(x, {-1: ar.Run(at, 1)})


def _each(function: Callable[..., ar.Scalar], *arrays: ar.Array) -> ar.Array:
    """`function(row, column, *elements)`, for matrices that are broadcast together."""
    shape = ar.broadcast_shapes(*(x.shape for x in arrays))
    return ar.generate(arrays[0].graph, shape, lambda at, *elements: function(at[-2], at[-1], *elements), *arrays)


def _steps(count: ar.Dim, start: Sequence[ar.Array], step: Callable[..., Sequence[ar.Array]]) -> list[ar.Array]:
    is_empty = ar.surely(count == 0) or ar.surely(start[0].size == 0)
    return list(start) if is_empty else ar.for_loop(start[0].graph, 0, count, start, step)


def identity_like(like: ar.Array, rows: ar.Dim, columns: ar.Dim) -> ar.Array:
    return ar.generate(like.graph, [*like.shape[:-2], rows, columns], lambda at: (at[-2] == at[-1]).astype(like.dtype))


def _diagonal(x: ar.Array) -> ar.Array:
    return ar.generate(x.graph, [*x.shape[:-2], ar.min_size(*x.shape[-2:])], lambda at: x.at(*at, at[-1]))


def _first(faults: ar.Array) -> ar.Array:
    """LAPACK's `info`: the first place along the last axis that is true, counted from 1, or else 0."""
    none = ar.scalar(faults.graph, ar.identity("min", ar.I32), ar.I32)
    found = ar.fold(
        lambda at, least, is_bad: ar.minimum(least, ar.where(is_bad, (at[-1] + 1).astype(ar.I32), none)),
        none,
        [-1],
        faults,
    )
    return ar.elementwise(lambda place: ar.where(place == none, 0, place), found)


def _checked(info: ar.Array, is_checked: bool, message: str) -> ar.Array:
    if is_checked:
        ar.require(~ar.reduce("max", info != 0).item(), message)
    return info


@imports("_linalg_check_errors", ignoring="is_matrix")
def _check_errors(info: ar.Array, api_name: str) -> None:
    _checked(info, True, f"{api_name}: a matrix is {'not positive-definite' if 'cholesky' in api_name else 'singular'}")


# Triangular systems.


def _substituted(a: ar.Array, b: ar.Array, *, upper: bool, is_unit: bool = False) -> ar.Array:
    """The solution of `a @ x = b`, where only one triangle of `a` counts."""
    size = a.shape[-1]

    def step(trip: ar.Scalar, x: ar.Array) -> list[ar.Array]:
        k = size - 1 - trip if upper else trip
        solved = row_of(x, k) if is_unit else row_of(x, k) / row_of(column_of(a, k), k)

        def element(i: ar.Scalar, _: ar.Scalar, old: ar.Scalar, known: ar.Scalar, factor: ar.Scalar) -> ar.Scalar:
            return ar.where(i == k, known, ar.where(i < k if upper else i > k, old - factor * known, old))

        return [_each(element, x, solved, column_of(a, k))]

    batch = ar.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return _steps(size, [ar.broadcast_to(real_matrices(b), [*batch, *b.shape[-2:]])], step)[0]


@imports("linalg_solve_triangular")
def _solve_triangular(x: ar.Array, B: ar.Array, upper: bool, left: bool, unitriangular: bool) -> ar.Array:
    a, b = transposed(x, not left), transposed(B, not left)
    return transposed(_substituted(a, b, upper=upper == left, is_unit=unitriangular), not left)


@imports("triangular_solve")
def _triangular_solve(
    call: Call, x: ar.Array, A: ar.Array, upper: bool, transpose: bool, unitriangular: bool
) -> list[ar.Array]:
    solution = _substituted(transposed(A, transpose), x, upper=upper != transpose, is_unit=unitriangular)
    return [solution, ar.broadcast_to(A, call.shape_of(1))]


# LU.


def _swapped(x: ar.Array, k: ar.Scalar, others: ar.Array) -> ar.Array:
    """Exchanges row `k` of each matrix with its row in `others`."""

    def element(at: ar.Position, other: ar.Scalar) -> ar.Scalar:
        return x.at(*at[:-2], ar.where(at[-2] == k, other, ar.where(at[-2] == other, k, at[-2])), at[-1])

    return ar.generate(x.graph, x.shape, element, others)


def _lu(a: ar.Array) -> tuple[ar.Array, ar.Array, ar.Array]:
    """Both factors in one matrix, the row that each was exchanged with, counted from 1, and `info`."""
    count = ar.min_size(*real_matrices(a).shape[-2:])

    def step(k: ar.Scalar, x: ar.Array, pivots: ar.Array) -> list[ar.Array]:
        candidates = _each(lambda i, _, e: ar.where(i >= k, abs(e), -1), column_of(x, k))
        best = ar.arg_extremum("max", candidates, -2, keepdims=True)[1]
        x = _swapped(x, k, best)
        factors = ar.elementwise(
            lambda e, top: ar.where(top == 0, e, e / top), column_of(x, k), row_of(column_of(x, k), k)
        )

        def element(i: ar.Scalar, j: ar.Scalar, old: ar.Scalar, factor: ar.Scalar, above: ar.Scalar) -> ar.Scalar:
            return ar.where((i <= k) | (j < k), old, ar.where(j == k, factor, old - factor * above))

        chosen = ar.updated(pivots, {-1: ar.Run(k, 1)}, (ar.squeeze(best, -1) + 1).astype(ar.I32))
        return [_each(element, x, factors, row_of(x, k)), chosen]

    both, pivots = _steps(count, [a, ar.full(a.graph, [*a.shape[:-2], count], 0, ar.I32)], step)
    return both, pivots, _first(_diagonal(both) == 0)


def _exchanged(x: ar.Array, pivots: ar.Array, *, undoes: bool = False) -> ar.Array:
    count = pivots.shape[-1]

    def step(trip: ar.Scalar, rows: ar.Array) -> list[ar.Array]:
        k = count - 1 - trip if undoes else trip
        return [_swapped(rows, k, ar.unsqueeze(column_of(pivots, k), -1).astype(ar.I64) - 1)]

    batch = ar.broadcast_shapes(x.shape[:-2], pivots.shape[:-1])
    return _steps(count, [ar.broadcast_to(x, [*batch, *x.shape[-2:]])], step)[0]


@imports("linalg_lu_factor_ex")
def _lu_factor(A: ar.Array, check_errors: bool) -> list[ar.Array]:
    both, pivots, info = _lu(A)
    return [both, pivots, _checked(info, check_errors, "a matrix is singular")]


@imports("lu_unpack")
def _lu_unpack(
    call: Call, LU_data: ar.Array, LU_pivots: ar.Array, unpack_data: bool, unpack_pivots: bool
) -> list[ar.Array]:
    rows, head = LU_data.shape[-2], ar.Run(0, ar.min_size(*LU_data.shape[-2:]))
    lower = _each(lambda i, j, e: ar.where(i > j, e, (i == j).astype(e.dtype)), ar.part(LU_data, {-1: head}))
    upper = _each(lambda i, j, e: ar.where(i <= j, e, 0), ar.part(LU_data, {-2: head}))
    order = _exchanged(identity_like(LU_data, rows, rows), LU_pivots, undoes=True) if unpack_pivots else call.zeros(0)
    return [order, *([lower, upper] if unpack_data else map(call.zeros, (1, 2)))]


@imports("linalg_lu")
def _lu_apart(call: Call, A: ar.Array) -> list[ar.Array]:
    return _lu_unpack(call, *_lu(A)[:2], True, True)


@imports("linalg_lu_solve")
def _lu_solve(LU: ar.Array, pivots: ar.Array, B: ar.Array, left: bool = True, adjoint: bool = False) -> ar.Array:
    x = transposed(B, not left)
    if left != adjoint:
        x = _substituted(LU, _substituted(LU, _exchanged(x, pivots), upper=False, is_unit=True), upper=True)
    else:
        turned = transposed(LU)
        x = _substituted(turned, _substituted(turned, x, upper=False), upper=True, is_unit=True)
        x = _exchanged(x, pivots, undoes=True)
    return transposed(x, not left)


@imports("_linalg_solve_ex")
def _solve(call: Call, A: ar.Array, B: ar.Array, left: bool, check_errors: bool) -> list[ar.Array]:
    both, pivots, info = _lu_factor(A, check_errors)
    if len(call.shape) < max(A.rank, 2):
        return [ar.squeeze(_lu_solve(both, pivots, ar.unsqueeze(B, -1), left), -1), both, pivots, info]
    return [_lu_solve(both, pivots, B, left), both, pivots, info]


@imports("linalg_inv_ex")
def _inverse(A: ar.Array, check_errors: bool) -> list[ar.Array]:
    both, pivots, info = _lu_factor(A, check_errors)
    return [_lu_solve(both, pivots, identity_like(A, *A.shape[-2:])), info]


@imports("_linalg_det", "_linalg_slogdet")
def _determinant(call: Call, A: ar.Array) -> list[ar.Array]:
    both, pivots, _ = _lu(A)
    terms = ar.generate(
        A.graph,
        pivots.shape,
        lambda at, e, row: ar.where(row.astype(ar.I64) == at[-1] + 1, e, -e),
        _diagonal(both),
        pivots,
    )
    if call.name == "_linalg_det":
        return [ar.reduce("product", terms, [-1]), both, pivots]
    return [ar.reduce("product", ar.sign(terms), [-1]), ar.reduce("sum", ar.log(abs(terms)), [-1]), both, pivots]


# Cholesky.


@imports("linalg_cholesky_ex")
def _cholesky(x: ar.Array, upper: bool, check_errors: bool) -> list[ar.Array]:
    def step(k: ar.Scalar, a: ar.Array) -> list[ar.Array]:
        column = column_of(a, k) / ar.sqrt(row_of(column_of(a, k), k))

        def element(_: ar.Scalar, j: ar.Scalar, old: ar.Scalar, left: ar.Scalar, right: ar.Scalar) -> ar.Scalar:
            return ar.where(j < k, old, ar.where(j == k, left, old - left * right))

        return [_each(element, a, column, transposed(column))]

    (factored,) = _steps(x.shape[-1], [transposed(real_matrices(x), upper)], step)
    info = _checked(_first(~(_diagonal(factored) > 0)), check_errors, "a matrix is not positive-definite")
    return [transposed(_each(lambda i, j, e: ar.where(i >= j, e, 0), factored), upper), info]


@imports("cholesky")
def _checked_cholesky(x: ar.Array, upper: bool) -> ar.Array:
    return _cholesky(x, upper, True)[0]


@imports("cholesky_solve")
def _cholesky_solve(x: ar.Array, input2: ar.Array, upper: bool) -> ar.Array:
    lower = transposed(input2, upper)
    return _substituted(transposed(lower), _substituted(lower, x, upper=False), upper=True)


@imports("cholesky_inverse")
def _cholesky_inverse(x: ar.Array, upper: bool) -> ar.Array:
    return _cholesky_solve(identity_like(x, *x.shape[-2:]), x, upper)


# QR.


def _reflected(x: ar.Array, reflectors: ar.Array, scales: ar.Array, k: ar.Dim) -> ar.Array:
    """`x - scale * v @ v.T @ x`, where `v` has a 1 in row `k`, and below that the column `k` of `reflectors`."""
    v = _each(lambda i, _, e: ar.where(i > k, e, (i == k).astype(e.dtype)), column_of(reflectors, k))
    along = ar.matmul(transposed(v), x) * ar.unsqueeze(column_of(scales, k), -1)
    return ar.elementwise(lambda e, a, b: e - a * b, x, v, along)


@imports("geqrf")
def _householder(x: ar.Array) -> list[ar.Array]:
    count = ar.min_size(*real_matrices(x).shape[-2:])

    def step(k: ar.Scalar, a: ar.Array, scales: ar.Array) -> list[ar.Array]:
        column = column_of(a, k)
        below = _each(lambda i, _, e: ar.where(i > k, e, 0).astype(ar.F64), column)
        head, rest = row_of(column, k).astype(ar.F64), ar.reduce("sum", below * below, [-2], keepdims=True)
        top = ar.elementwise(lambda h, r: ar.where(r == 0, h, -ar.copysign(ar.sqrt(h * h + r), h)), head, rest)
        scale = ar.elementwise(lambda h, r, t: ar.where(r == 0, 0, (t - h) / t).astype(a.dtype), head, rest, top)
        column = _each(
            lambda i, _, e, b, h, t: ar.where(
                i < k, e, ar.where(i == k, t, ar.where(b == 0, b, b / (h - t))).astype(e.dtype)
            ),
            *(column, below, head, top),
        )
        a, scales = (
            ar.updated(a, {-1: ar.Run(k, 1)}, column),
            ar.updated(scales, {-1: ar.Run(k, 1)}, ar.squeeze(scale, -1)),
        )
        return [_each(lambda _, j, old, new: ar.where(j > k, new, old), a, _reflected(a, a, scales, k)), scales]

    return _steps(count, [x, ar.full(x.graph, [*x.shape[:-2], count], 0, x.dtype)], step)


@imports("ormqr")
def _times_q(x: ar.Array, input2: ar.Array, input3: ar.Array, left: bool = True, transpose: bool = False) -> ar.Array:
    count = input2.shape[-1]

    def step(trip: ar.Scalar, product: ar.Array) -> list[ar.Array]:
        return [_reflected(product, real_matrices(x), input2, trip if transpose == left else count - 1 - trip)]

    return transposed(_steps(count, [transposed(input3, not left)], step)[0], not left)


@imports("linalg_householder_product")
def _householder_product(x: ar.Array, tau: ar.Array) -> ar.Array:
    return _times_q(x, tau, identity_like(x, *x.shape[-2:]))


@imports("linalg_qr")
def _qr(call: Call, A: ar.Array, mode: str) -> list[ar.Array]:
    both, scales = _householder(A)
    upper = _each(lambda i, j, e: ar.where(i <= j, e, 0), ar.part(both, {-2: ar.Run(0, call.shape_of(1)[-2])}))
    return [call.zeros(0) if mode == "r" else _times_q(both, scales, identity_like(A, *call.shape[-2:])), upper]
