"""The array builder against NumPy, with static sizes and with dynamic ones."""

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.frontends import arrays as ar
from tensorc.ir.diagnostics import UNKNOWN_LOCATION

pytestmark = pytest.mark.long

DTYPES = {"float32": ar.F32, "float16": ar.F16, "bfloat16": ar.BF16, "int64": ar.I64, "int32": ar.I32, "uint8": ar.U8}
DTYPES |= {"bool": ar.BOOL, "complex64": ar.C64, "uint64": ar.U64}


def floats(*shape):
    return np.random.default_rng(sum(shape)).standard_normal(shape, np.float32)


def integers(low, high, *shape):
    return np.random.default_rng(high).integers(low, high, shape)


def build(function, *inputs):
    """Each input is a dtype and a shape."""
    graph = ar.Graph()
    results = function(*(ar.add_input(graph, None, dtype, shape) for dtype, shape in inputs))
    results = results if isinstance(results, (list, tuple)) else [results]
    return ar.finish(graph, [(None, result) for result in results], "test", UNKNOWN_LOCATION)


def run(function, inputs, is_dynamic, make=tensorc.interpret):
    ports = [(DTYPES[x.dtype.name], [None] * x.ndim if is_dynamic else x.shape) for x in inputs]
    return make(build(function, *ports))["main"](*inputs)


def convolved(x, w, stride, dilation, pads, groups):
    x = np.pad(x, [(0, 0), (0, 0), pads])
    windows = np.lib.stride_tricks.sliding_window_view(x, (w.shape[2] - 1) * dilation + 1, 2)[
        :, :, ::stride, ::dilation
    ]
    parts = zip(np.split(windows, groups, 1), np.split(w, groups), strict=True)
    return np.concatenate([np.einsum("ncpt,fct->nfp", *pair) for pair in parts], 1)


def spread(x, w, stride, low, high):
    result = np.zeros((len(x), w.shape[1], (x.shape[2] - 1) * stride + w.shape[2]), x.dtype)
    for at in range(x.shape[2]):
        result[:, :, at * stride : at * stride + w.shape[2]] += np.einsum("nc,cft->nft", x[:, :, at], w)
    return np.pad(result, [(0, 0), (0, 0), (0, max(-high, 0))])[:, :, low : result.shape[2] - high]


def assigned(x, index, updates, ufunc=None):
    x = x.copy()
    x.__setitem__(index, updates) if ufunc is None else ufunc.at(x, index, updates)
    return x


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def causal_attention(q, k, v):
    k, v = (np.repeat(x, q.shape[1] // k.shape[1], 1) for x in (k, v))
    return softmax(np.where(np.tri(q.shape[2], k.shape[2], dtype=bool), q @ k.swapaxes(2, 3) / 2, -np.inf)) @ v


def causal_score(position, product):
    return ar.where(position[-1] <= position[-2], product / 2, -np.inf)


def doubled_until(x, limit):
    return ar.while_loop(x.graph, [x], lambda y: y.shape[0] < limit, lambda y: [ar.concatenate([y, y + 1], 0)])


X, ROW, WITH_NAN = floats(3, 4, 5), floats(5), np.array([[2, np.nan, -1, 2, np.nan], [0, 7, 7, -np.inf, 1]], np.float32)
INDICES, SIGNED = integers(-4, 4, 2, 3), integers(-9, 9, 40)
CASES = {
    "broadcast": (lambda a, b: a * b - 1, lambda a, b: a * b - 1, X, floats(4, 1)),
    "broadcast both ways": (lambda a, b: a + b, np.add, floats(3, 1), floats(1, 4)),
    "broadcast to nothing": (lambda a, b: a + b, np.add, floats(0, 4), floats(1, 4)),
    "floor division": (lambda a: (a // -4, a % -4, a // 3, a % 3), lambda a: (a // -4, a % -4, a // 3, a % 3), SIGNED),
    "float floor division": (lambda a: a // 0.05, lambda a: a // 0.05, np.arange(-20, 21, dtype=np.float32)),
    "unsigned": (lambda a: (a // 3, a > 5, a >> 1), lambda a: (a // 3, a > 5, a >> 1), SIGNED.astype(np.uint64)),
    "casts": (lambda a: a.astype(ar.BOOL).astype(ar.F16), lambda a: a.astype(bool).astype("f2"), WITH_NAN),
    "complex": (lambda a: abs(a * a + 1j), lambda a: abs(a * a + 1j), ROW.astype(np.complex64)),
    "transposed reshape": (
        lambda a: ar.reshape(ar.transpose(a, [2, 0, 1]), [a.shape[2], 1, -1, 2]),
        lambda a: a.transpose(2, 0, 1).reshape(5, 1, -1, 2),
        X,
    ),
    "reshape of nothing": (lambda a: ar.reshape(a, [a.shape[0], -1]), lambda a: a.reshape(0, 6), floats(0, 2, 3)),
    "squeeze": (lambda a: ar.unsqueeze(ar.squeeze(a, 1), 0, -1), lambda a: a[None, :, 0, :, None], floats(3, 1, 2)),
    "expand": (lambda a: ar.broadcast_to(a, [2, 3, 4]), lambda a: np.broadcast_to(a, [2, 3, 4]), floats(3, 1)),
    "tile": (lambda a: ar.tile(a, [2, 1, 3]), lambda a: np.tile(a, [2, 1, 3]), X),
    "slices": (
        lambda a: [ar.slice_axis(a, -1, *ends) for ends in [(1, 2**63 - 1, 2), (-2, -(2**63), -1), (4, 1), (None, -9)]],
        lambda a: (a[..., 1::2], a[..., -2::-1], a[..., 4:1], a[..., :-9]),
        X,
    ),
    "flip": (lambda a: ar.flip(ar.transpose(a, [1, 2, 0]), 0, 2), lambda a: a.transpose(1, 2, 0)[::-1, :, ::-1], X),
    "join": (lambda a, b: ar.concatenate([a, b, a], 1), lambda a, b: np.concatenate([a, b, a], 1), X, floats(3, 2, 5)),
    "pad": (lambda a: ar.pad(a, [(2, -1)], 7), lambda a: np.pad(a, (2, 0), constant_values=7)[:-1], ROW),
    **{
        f"pad {mode}": (
            lambda a, mode=mode: ar.pad_from_inside(a, [(0, 0), (1, 2), (11, 3)], mode),
            lambda a, mode=mode: np.pad(a, [(0, 0), (1, 2), (11, 3)], mode),
            X,
        )
        for mode in ("edge", "reflect", "wrap")
    },
    "take": (lambda a, i: ar.take(a, i, 1), lambda a, i: a[:, i], X, INDICES),
    "take one": (lambda a, i: ar.take(a, i, 2), lambda a, i: a[:, :, i], X, np.array(-2)),
    "gather apart": (lambda a, i: ar.gather(a, [i % 3, None, i]), lambda a, i: a[i % 3, :, i], X, INDICES),
    "take along": (
        lambda a, i: ar.take_along_axis(a, i, 1),
        lambda a, i: np.take_along_axis(a, i, 1),
        X[:2, 0],
        INDICES,
    ),
    "scatter": (
        lambda a, i, u: ar.scatter(a, [None, i], u, lambda old, new: old + new),
        lambda a, i, u: assigned(a, (slice(None), i), u, np.add),
        *(X, INDICES, floats(3, 1, 3, 5)),
    ),
    "scatter along": (
        lambda a, i, u: ar.scatter_along_axis(a, i, u, 1),
        lambda a, i, u: assigned(a, (np.arange(2)[:, None], i), u),
        *(X[0], INDICES, floats(2, 3)),
    ),
    "scatter along of broadcast indices": (
        lambda a, i, u: [
            ar.scatter_along_axis(fixed, ar.broadcast_to(ar.unsqueeze(i, 1, 2), shape), u, axis, lambda x, y: x + y)
            for fixed in [ar.with_shape(a, [3, 4, 5])]
            for axis, shape in [(0, [3, 4, 5]), (1, [3, 2, 5]), (0, [3, 2, 5]), (0, [3, 4, 2]), (2, [3, 4, 5])]
        ],
        lambda a, i, u: (
            assigned(a, i, u, np.add),
            assigned(a, (np.arange(3), i), 2 * u[..., 0], np.add),
            assigned(a, (i, slice(2)), u, np.add),
            assigned(a, (i, slice(None), slice(2)), u, np.add),
            assigned(a, (np.arange(3), slice(None), i), 5 * u[..., 0], np.add),
        ),
        *(X, np.array([2, -1, 0]), floats(3, 1, 1)),
    ),
    "narrow sum": (lambda a: ar.mean(a, [0]), lambda a: a[0], np.full((3000, 2), 30, np.float16)),
    "empty maximum": (lambda a: ar.reduce("max", a, [1]), lambda a: np.full(2, -np.inf, "f"), floats(2, 0)),
    "moments": (lambda a: ar.moments(a, [0, 2], 1)[1], lambda a: a.var((0, 2), ddof=1, keepdims=True), X),
    "argmax": (lambda a: ar.arg_extremum("max", a, 1), lambda a: (a.max(1), a.argmax(1)), WITH_NAN),
    "last argmax": (lambda a: ar.arg_extremum("max", a, 1, last=True)[1], lambda a: np.array([4, 2]), WITH_NAN),
    "softmax": (lambda a: (ar.softmax(a, -1), ar.log_softmax(a, -1)), lambda a: (softmax(a), np.log(softmax(a))), X),
    "log of sum": (lambda a: ar.log_sum_exp(a + 1000, [1]), lambda a: np.log(np.exp(a).sum(1)) + 1000, X),
    "batched product": (ar.matmul, np.matmul, floats(2, 1, 3, 5), floats(4, 5, 2)),
    "vector products": (lambda a, b: (ar.matmul(a, b), ar.matmul(b, b)), lambda a, b: (a @ b, b @ b), X, ROW),
    "einsum": (
        lambda *xs: ar.einsum("...ii,ij,...k->k...j", *xs),
        lambda *xs: np.einsum("...ii,ij,...k->k...j", *xs),
        *(floats(2, 3, 3), floats(3, 4), floats(1, 5)),
    ),
    "grouped attention": (
        lambda q, k, v: ar.attention(q, k, v, causal_score),
        causal_attention,
        *(floats(2, 4, 3, 4), floats(2, 2, 5, 4), floats(2, 2, 5, 3)),
    ),
    "attention with sinks": (
        lambda q, k, v, sinks: ar.attention(q, k, v, lambda _, product: product, sinks=sinks),
        lambda q, k, v, sinks: softmax(np.concatenate([q @ k.T, sinks], 1))[:, :-1] @ v,
        *(floats(3, 4), floats(5, 4), floats(5, 2), floats(3, 1)),
    ),
    "joined beside nothing": (
        lambda a: ar.concatenate([ar.part(a, {0: ar.Run(0, 2)})] * 2 + [ar.slice_axis(a, 0, a.shape[0], None)], 0),
        lambda a: np.tile(a[:2], 2),
        ROW,
    ),
    "reshape that settles a quotient": (
        lambda a: ar.reshape(ar.full(a.graph, [3, 2, 4], 2, ar.F32), [1, 3, 2, a.shape[0] // 3]),
        lambda a: np.full((1, 3, 2, 4), 2, np.float32),
        floats(12),
    ),
    "broadcast that settles sizes": (
        lambda a: ar.broadcast_to(ar.full(a.graph, [3, 4], 2, ar.F32), a.shape),
        lambda a: np.full_like(a, 2),
        floats(3, 4),
    ),
    **{
        f"convolution in {groups} groups": (
            lambda a, w, groups=groups: ar.convolve(a, w, [ar.Slide(w.shape[2], 2, 3, 1, 4)], groups),
            lambda a, w, groups=groups: convolved(a, w, 2, 3, (1, 4), groups),
            *(floats(2, 4, 11), floats(4, 4 // groups, 3)),
        )
        for groups in (1, 2, 4)
    },
    "transposed convolution": (
        lambda a, w: ar.convolve_transposed(a, w, [ar.Slide(3, 2, 1, 3, -1)]),
        lambda a, w: spread(a, w, 2, 3, -1),
        *(floats(2, 4, 6), floats(4, 2, 3)),
    ),
    "average that rounds up": (
        lambda a: [ar.average_pool(a, [ar.Slide(3, 3, 1, 1, 0, True)], counts_padding=each) for each in (True, False)],
        lambda a: (np.float32([1, 4, 6]), np.float32([1.5, 4, 6])),
        np.arange(1, 7, dtype=np.float32),
    ),
    "same padding": (
        lambda a: ar.pool("max", a, [ar.Slide(3, 2).padded_to_same(a.shape[0])]),
        lambda a: np.float32([2, 4, 5]),
        np.arange(6, dtype=np.float32),
    ),
    "positions in a pool": (
        lambda a: ar.positions_of_maxima(a, slides := [ar.Slide(2, 2, 1, 1, 0)], ar.pool("max", a, slides)),
        lambda a: np.array([[0, 1, 4], [0, 1, 4]]),
        WITH_NAN,
    ),
    "running sums": (
        lambda a: ar.accumulate("sum", a, 1, is_exclusive=True, is_reversed=True),
        lambda a: a[:, ::-1].cumsum(1)[:, ::-1] - a,
        X,
    ),
    "narrow running sums": (
        lambda a: ar.slice_axis(ar.accumulate("sum", a, 0), 0, -1, None),
        lambda a: a[:1] * 512,
        np.ones(512, ml_dtypes.bfloat16),
    ),
    "sort": (lambda a: tuple(ar.sort(a, 1)), lambda a: (np.sort(a), np.argsort(a, kind="stable")), WITH_NAN),
    "largest": (lambda a: ar.top_k(a, 3, 1).indices, lambda a: np.array([[1, 4, 0], [1, 2, 4]]), WITH_NAN),
    "smallest": (
        lambda a: ar.top_k(a, 4, 1, largest=False).indices,
        lambda a: np.argsort(a, kind="stable")[:, :4],
        WITH_NAN,
    ),
    "nonzero": (lambda a: ar.nonzero(a > 0), lambda a: np.nonzero(a > 0), X),
    "branches of two sizes": (
        lambda a: ar.cond(a.at(0) > 0, lambda: [a], lambda: [ar.slice_axis(a, 0, 2, None)]),
        lambda a: a[2:],
        -abs(ROW),
    ),
    "loop that grows": (lambda a: doubled_until(a, 16), lambda a: np.concatenate([a, a + 1, a + 1, a + 1 + 1]), ROW),
    "loop in a body": (
        lambda a: ar.generate(
            a.graph,
            a.shape,
            lambda at, x: ar.for_loop(a.graph, 0, at[0], [x], lambda i, total: [total + a.at(i)])[0],
            a,
        ),
        np.cumsum,
        ROW,
    ),
}


@pytest.mark.parametrize("is_dynamic", [False, True], ids=["static", "dynamic"])
@pytest.mark.parametrize("name", CASES)
def test_agrees_with_numpy(name, is_dynamic):
    function, reference, *inputs = CASES[name]
    expected = reference(*inputs)
    found = run(function, inputs, is_dynamic, tensorc.compile if is_dynamic else tensorc.interpret)
    for got, want in zip(*(x if isinstance(x, tuple) else [x] for x in (found, expected)), strict=True):
        assert (got.dtype, got.shape) == (want.dtype, want.shape)
        np.testing.assert_allclose(got.astype(complex), want.astype(complex), rtol=1e-5, atol=1e-5)


def test_one_compile_broadcasts_any_size_that_turns_out_one():
    main = tensorc.compile(build(lambda a, b: a - b, (ar.F32, ["m", "n"]), (ar.F32, ["p", "q"])))["main"]
    for left, right in [((3, 4), (3, 4)), ((1, 4), (3, 4)), ((3, 4), (3, 1)), ((1, 4), (3, 1)), ((0, 1), (1, 2))]:
        np.testing.assert_array_equal(main(floats(*left), floats(*right)), floats(*left) - floats(*right))
    with pytest.raises(tensorc.Error, match="can't be broadcast together"):
        main(floats(2, 4), floats(3, 4))


def test_sizes_of_one_name_cost_only_a_check():
    text = str(build(lambda a, b: a - b, (ar.F32, ["n", 4]), (ar.F32, ["n", 4])))
    assert "tensor.extract" not in text and "scf.if" not in text
    assert text.count("cf.assert") == text.count("linalg.generic") == 1


def test_sizes_of_one_name_may_differ_where_they_never_meet():
    main = tensorc.interpret(build(lambda a, b: ar.concatenate([a, b], 0), (ar.F32, ["n"]), (ar.F32, ["n"])))["main"]
    assert main(floats(2), floats(3)).shape == (5,)


def test_the_positions_along_a_dynamic_axis_are_combined_without_casts():
    text = str(build(lambda a: ar.arg_extremum("max", a, 1)[1], (ar.F32, [2, None])))
    assert "arith.minsi %out, " in text


def test_a_shape_stays_a_list():
    def heads(x):
        shape = ar.from_scalars(x.graph, x.shape)
        return ar.reshape(
            x, ar.concatenate([ar.slice_axis(shape, 0, 0, 2), ar.constant(x.graph, [-1, 8], ar.I64)], 0).dims()
        )

    text = str(build(heads, (ar.F32, [None, None, 32])))
    assert "[[0], [1], [2, 3]]" in text and "tensor<?x?x4x8xf32>" in text
    assert "linalg" not in text and "cf.assert" not in text


def test_a_branch_that_never_fits_fails_only_the_calls_that_take_it():
    def either(x):
        return ar.cond(x.at(0) > 0, lambda: [x], lambda: [ar.reshape(x, [7])])

    main = tensorc.interpret(build(either, (ar.F32, [5])))["main"]
    np.testing.assert_array_equal(main(abs(ROW)), abs(ROW))
    with pytest.raises(tensorc.Error, match=r"\[5\] can't be reshaped to \[7\]"):
        main(-abs(ROW))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda x: x + x.astype(ar.F16), "one element type, but have f32 and f16"),
        (lambda x: ar.matmul(x, ar.transpose(x, [1, 0]) if x.shape[0] > 1 else x), "only known at run time"),
        (lambda x: ar.reduce("sum", x, [2]), "no axis 2 in an array of rank 2"),
        (lambda x: ar.squeeze(x, 1), "must be equal, but are 1 and 4"),
        (lambda x: ar.full(x.graph, [1 << 41], 0, ar.F32), "impossibly large"),
        (lambda x: ar.pool("max", x, [ar.Slide(5)]), "larger than its padded input"),
    ],
)
def test_refuses_what_can_never_work(function, message):
    with pytest.raises(ar.BuildError, match=message):
        build(function, (ar.F32, [None, 4]))


def test_an_index_outside_fails_the_call():
    main = tensorc.compile(build(lambda x, i: ar.take(x, i, 0), (ar.F32, [5]), (ar.I64, [None])))["main"]
    np.testing.assert_array_equal(main(ROW, np.array([-5, 4])), ROW[[0, 4]])
    for index in (5, -6):
        with pytest.raises(tensorc.Error, match=r"an index is outside axis 0 of f32\[5\]"):
            main(ROW, np.array([0, index]))


def test_a_reshape_whose_check_shows_a_size_to_be_one():
    def function(x, count):
        return ar.pick(ar.reshape(x, [count.item(), 2, 6]), 1, 1)

    x = floats(2, 2, 3)
    np.testing.assert_array_equal(run(function, [x, np.array(1)], False), x.reshape(1, 2, 6)[:, 1])


def test_the_product_of_no_sizes_is_a_constant():
    graph = ar.Graph()
    assert ar.reduce("product", ar.slice_axis(ar.from_scalars(graph, [2, 3]), 0, 0, 0)).dims() == [1]


def test_indices_that_are_broadcast_along_rows_scatter_whole_rows():
    def scattered(x, indices):
        spread = ar.broadcast_to(ar.unsqueeze(indices, 1), [indices.shape[0], x.shape[1]])
        return ar.scatter_along_axis(x, spread, ar.full(x.graph, spread.shape, 1, ar.F32), 0)

    text = str(build(scattered, (ar.F32, [3, 8]), (ar.I64, [None])))
    assert "dimension_map = [0] " in text and "tensor<?x1xi64>" in text
    # Where the rows turn out to be empty, no index is used.
    assert run(scattered, [floats(3, 0), np.array([7])], is_dynamic=True).shape == (3, 0)
