"""Each family of PyTorch's ops against eager. These run where the torch extra is installed."""

import dis
import math

import numpy as np
import pytest

import tensorc

torch = pytest.importorskip("torch")

from tensorc.frontends.torch import registry, tensors  # noqa: E402
from tensorc.frontends.torch.decompositions import decomposition_of  # noqa: E402

nn, F, linalg = torch.nn, torch.nn.functional, torch.linalg


class Function(nn.Module):
    def __init__(self, body):
        super().__init__()
        self.body = body

    def forward(self, *arguments):
        return self.body(*arguments)


def noise(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


def agree(body, *calls, dynamic=None, make=tensorc.interpret, **tolerance):
    """`calls` are tuples of arguments, of which the first is the example. `dynamic` lists each one's dynamic axes."""
    shapes = dynamic and [tuple(dict.fromkeys(axes, torch.export.Dim.DYNAMIC) for axes in dynamic)]
    main = make(tensorc.from_torch(Function(body).eval(), calls[0], dynamic_shapes=shapes))["main"]
    for arguments in calls:
        with torch.no_grad():
            expected = torch.utils._pytree.tree_leaves(body(*arguments))
        found = [tensors.to_tensor(np.array(x), like.dtype) for x, like in zip(main(*arguments), expected, strict=True)]
        torch.testing.assert_close(found, expected, equal_nan=True, **tolerance)


EXACTLY = {"rtol": 0, "atol": 0}
EDGES = torch.tensor([0.0, -0.0, 0.1, 0.3, -2.5, 3.5, 7.0, math.inf, -math.inf, math.nan])


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16])
def test_python_numbers_round_as_in_eager(dtype):
    def body(x, y):
        compared = x == 0.1, x > 0.3, x <= torch.tensor(0.3, dtype=torch.float64)
        divided = x / 0.3137, x // 0.05, x // y, x.div(y, rounding_mode="trunc"), x % 0.3137, x.fmod(y)
        rest = x.sign(), x.clamp(0.3, 0.1), x.maximum(y), x.fmin(y), x.round(), x.nextafter(y), F.leaky_relu(x, 0.3137)
        return *compared, *divided, *rest, x + 0.3137, 0.3137 - x, x * 0.3137, *x.frexp()

    x = torch.cat([EDGES, torch.arange(1.0, 21.0), noise(98) * 3]).to(dtype)
    agree(body, (x, noise(128).to(dtype)), **EXACTLY)


def test_an_infinity_or_a_nan_is_true():
    agree(lambda x: [x.masked_fill(x.flip(0), number) for number in (-math.inf, math.nan)], (EDGES > 0.2,))


def test_integers_promote_and_wrap():
    def body(x, n):
        mixed = x + n, x * 0.5, x / 4, n // -3, n % -3, n.div(3, rounding_mode="trunc"), n >> 70, n.gcd(n * 6 + 4)
        own = x // 7, x + x, x > -1, x.sum(), x.clamp(7, 220), F.max_pool2d(x[None], 2), x.view(torch.int16), ~x
        return *mixed, *own, n.float().view(torch.uint8), (n > 0) + (n > 5), n**2, n.cumsum(0)

    agree(body, (torch.tensor([[3, 200], [255, 100]], dtype=torch.uint8), torch.tensor([-8, 7])), **EXACTLY)


def test_shapes_and_indices():
    def body(x, ids):
        parts = (
            x.roll((-50, 3), (0, 1)),
            x.flip(0)[::2],
            x.diagonal(1),
            x.unfold(1, 2, 2),
            x.tril(-1),
            x.repeat(2, 1, 2),
        )
        pads = F.pad(x, (1, -1, 2, 0), value=3), F.pad(x[None], (2, 1), "reflect"), F.pad(x[None], (2, 1), "circular")
        reads = x[:, ids], x.gather(1, ids.abs()[None]), x[x > 0], x.nonzero(), x[1:].as_strided((2, 2), (1, 3), 1)
        writes = x.index_put((ids[:1],), x[0], True), x.index_add(1, ids.abs(), x[:, :3], alpha=2)
        means = x.scatter_reduce(1, ids.abs()[None], x, "mean", include_self=False), x.masked_scatter(x > 0, -x)
        return *parts, *pads, *reads, *writes, *means, *x.chunk(2, 1), torch.arange(2, x.shape[0] * 3, 0.5)

    ids = torch.tensor([1, -1, 3])
    agree(body, (noise(3, 6), ids), (noise(5, 6), ids), dynamic=[[0], []])


def test_reductions_and_orders():
    def body(x):
        ties = x.round()
        totals = x.sum(0), x.mean(), x.prod(1), x.var(1), x.std(), x.logsumexp(1), x.norm(3, 1), (x > 0).all(1)
        ranked = (
            ties.max(1),
            ties.argmin(),
            ties.sort(stable=True),
            x.topk(2),
            ties.cummax(1),
            x.median(1),
            x[0, 0].max(0),
        )
        counted = (
            ties[1:].unique(return_inverse=True, return_counts=True),
            torch.bucketize(x, torch.tensor([-1.0, 0.5])),
        )
        return totals, ranked, counted, x.softmax(0), x.log_softmax(1), x.cumsum(1), ties[1:].mode(1).values

    with_nan = noise(4, 9)
    with_nan[0, 3] = math.nan
    agree(body, (noise(3, 5),), (with_nan,), dynamic=[[0, 1]])


def test_distinct_elements_and_slices():
    def body(x):
        both = {"return_inverse": True, "return_counts": True}
        along = [
            function(x[1:], dim=dim, **both) for function in (torch.unique, torch.unique_consecutive) for dim in (0, 1)
        ]
        return along, x.unique(return_counts=True), x.unique_consecutive(**both), torch.searchsorted(x[1].sort()[0], x)

    x = torch.tensor([[math.nan, math.nan, 1, 1], [2, 2, 0, 2], [2, 2, 0, 2], [1, 1, 5, 1], [2, 2, 0, 2]])
    agree(body, (noise(3, 2),), (x,), dynamic=[[0, 1]])


def test_windows_and_norms():
    w, b = noise(6, 2, 3, 2), noise(6)

    def body(x):
        convolved = F.conv2d(x, w, b, 2, 1, groups=2), F.conv2d(x, w, padding="same", dilation=2, groups=2)
        spread = F.conv_transpose2d(x, w[:4], b[:4], 2, 1, 1, groups=2)
        pooled = F.max_pool2d(x, 3, 2, 1, ceil_mode=True, return_indices=True), F.avg_pool2d(x, 3, 2, 1, True, False)
        adapted = F.adaptive_avg_pool2d(x, (3, 2)), F.adaptive_max_pool2d(x, 4, True), F.adaptive_avg_pool2d(x, 1)
        normed = (
            F.group_norm(x, 2, b[:4]),
            F.instance_norm(x),
            F.batch_norm(x, b[:4], b[:4].abs()),
            F.rms_norm(x.mT, x.shape[2:3]),
        )
        return convolved, spread, pooled, adapted, normed

    agree(body, (noise(2, 4, 12, 8),), (noise(1, 4, 7, 9),), dynamic=[[0, 2, 3]])


def test_products_and_attention():
    def body(q, k):
        hidden = (q[0, 0, :, :1] > 0) & (k[0, 0, :, 0] > -1)
        masked = F.scaled_dot_product_attention(q, k, -k, hidden, enable_gqa=True)
        causal = F.scaled_dot_product_attention(q, q, q, is_causal=True, scale=0.3)
        plain = (
            torch.einsum("bhqd,bgkd->qk", q, k),
            torch.addmm(q[0, 0, :, :1] / 0, q[0, 0], k[0, 0].T, beta=0, alpha=2),
        )
        return masked, causal, *plain, F.linear(q, weight, weight[:, 0])

    weight = noise(5, 8)
    agree(body, (noise(2, 4, 3, 8), noise(2, 2, 6, 8)), (noise(2, 4, 7, 8), noise(2, 2, 1, 8)), dynamic=[[2], [2]])


def test_resizes_and_grids():
    grid = noise(1, 3, 4, 2)

    def body(x):
        nearest = [F.interpolate(x, (40, 33), mode=mode) for mode in ("nearest", "nearest-exact")]
        scaled = [F.interpolate(x, scale_factor=2, mode=mode) for mode in ("nearest", "bilinear", "bicubic")]
        others = (
            F.interpolate(x, (1, 9), mode="bilinear", align_corners=True),
            F.interpolate(x, (5, 4), mode="bicubic", antialias=True),
        )
        return nearest, scaled, others, F.grid_sample(x, grid, padding_mode="reflection", align_corners=False)

    agree(body, (noise(1, 2, 13, 6),), (noise(1, 2, 130, 11),), dynamic=[[2, 3]], rtol=1e-4, atol=1e-4)


def test_recurrent_layers_keep_a_dynamic_length():
    lstm = nn.LSTM(3, 5, 2, batch_first=True, bidirectional=True, proj_size=2)
    layers = nn.ModuleList([lstm, nn.GRU(3, 4, bias=False), nn.RNN(3, 4, nonlinearity="relu")])

    class Layers(nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = layers

        def forward(self, x):
            return [layer(x) for layer in self.layers]

    agree(Layers(), (noise(2, 4, 3),), (noise(5, 1, 3),), dynamic=[[0, 1]])


def test_fourier_transforms():
    def body(x):
        spectrum = torch.stft(x, 8, 2, window=torch.hann_window(8), return_complex=True)
        return spectrum.abs(), torch.fft.irfft(torch.fft.rfft(x, norm="ortho"), 11), torch.fft.ifft2(x)

    agree(body, (noise(2, 20),), rtol=1e-4, atol=1e-4)


def test_matrices():
    def body(a, b):
        square = a @ a.mT + torch.eye(3)
        return linalg.solve(a, b), linalg.inv(a), linalg.slogdet(a), linalg.cholesky(square), linalg.qr(b), linalg.lu(b)

    agree(body, (noise(2, 3, 3).double(), noise(2, 3, 4).double()))
    with pytest.raises(tensorc.Error, match="singular"):
        tensorc.interpret(tensorc.from_torch(Function(linalg.inv), (torch.eye(2),)))["main"](torch.ones(2, 2))


@pytest.mark.parametrize("make", [tensorc.interpret, tensorc.compile])
def test_spectra_of_matrices(make):
    def body(a):
        square = a[..., :3, :3]
        singular = linalg.svdvals(a), linalg.matrix_rank(a), linalg.pinv(a), linalg.pinv(square, 0.5, hermitian=True)
        return *singular, linalg.eigvalsh(square, "U"), linalg.matrix_exp(square * 3)

    hard = torch.stack([noise(4, 1).double() @ noise(1, 5).double(), torch.zeros(4, 5), torch.eye(4, 5).flip(0)])
    agree(body, (noise(2, 4, 6).double(),), (hard,), dynamic=[[0, 1, 2]], make=make, rtol=1e-11, atol=1e-11)
    agree(body, (hard.mT.float(),), rtol=1e-5, atol=1e-5)
    with pytest.raises(tensorc.Error, match="only the values are supported"):
        tensorc.from_torch(Function(linalg.svd), (torch.eye(2),))


def test_bessel_functions():
    mpmath = pytest.importorskip("mpmath")
    exact = {"bessel_j": mpmath.besselj, "bessel_y": mpmath.bessely}
    exact["scaled_modified_bessel_k"] = lambda n, x: mpmath.besselk(n, x) * mpmath.exp(x)
    names = [f"{kind}{n}" for kind in (*exact, "modified_bessel_k") for n in (0, 1)]

    def body(x):
        return [getattr(torch.special, name)(x) for name in (*names, "spherical_bessel_j0")]

    agree(body, (torch.cat([EDGES, torch.linspace(-20, 40, 61)]).double(),), rtol=1e-6, atol=1e-6)
    # Eager's J and Y have only the digits of f32.
    x = torch.tensor([1e-20, 0.3, 1.999, 2, 7.7, 12.999, 13, 31, 1e5], dtype=torch.float64)
    expected = [[float(function(n, each)) for each in x.tolist()] for function in exact.values() for n in (0, 1)]
    found = tensorc.interpret(tensorc.from_torch(Function(body), (x,)))["main"](x)
    np.testing.assert_allclose(found[:6], expected, rtol=1e-13, atol=1e-11)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_fake_quantization(dtype):
    scales, zeros = torch.tensor([0.1, 0.037]), torch.tensor([3, 101], dtype=torch.int32)

    def body(x):
        whole = [torch.fake_quantize_per_tensor_affine(x, *pair, 0, 127) for pair in ((0.1, 3), (scales[1], zeros[1]))]
        return whole, torch.fake_quantize_per_channel_affine(x, scales, zeros, 1, 0, 127)

    agree(body, (torch.arange(-200, 400).view(-1, 2).mul(0.025).to(dtype),), **EXACTLY)


def test_special_functions():
    def body(x, p):
        special = torch.special
        gammas = (
            x.lgamma(),
            x.digamma(),
            (p * 9).polygamma(2),
            special.zeta(p + 1, 0.7),
            special.legendre_polynomial_p(p, 5),
        )
        return *gammas, (2 * p - 1).erfinv(), special.ndtri(p), special.erfcx(x), special.i0e(x), special.i1(x)

    x, p = torch.tensor([-7.3, -0.4, 0, 1e-3, 1, 2.5, 17, 40]), torch.tensor([0, 1e-30, 1e-3, 0.3, 0.5, 0.9, 1])
    agree(body, (x.double(), p.double()), rtol=1e-11, atol=1e-13)


def test_bags_and_quantized_ops():
    pytest.importorskip("torch.ao.quantization.fx._decomposed")
    quantized, starts = torch.ops.quantized_decomposed, torch.tensor([0, 2, 2])

    def body(table, ids):
        bags = [F.embedding_bag(ids, table, starts, mode=mode, padding_idx=1) for mode in ("sum", "mean", "max")]
        steps = quantized.quantize_per_tensor(table, 0.05, 100, 0, 255, torch.uint8)
        return bags, steps, quantized.dequantize_per_tensor(steps, 0.05, 100, 0, 255, torch.uint8)

    agree(body, (noise(4, 3), torch.tensor([3, 1, 0, 2, 2])))


def test_random_ops_follow_the_seed_at_import():
    def body(x):
        picks = (
            torch.multinomial(torch.tensor([0.0, 1, 3]), len(x), True),
            torch.randint(2, 5, x.shape),
            torch.randperm(9),
        )
        return torch.rand_like(x), torch.normal(x + 2, 3), F.dropout(x + 1, 0.25), x.bernoulli(0.1), *picks

    program, runs = torch.export.export(Function(body), (x := torch.zeros(4000),)), []
    for seed in (0, 0, 1):
        torch.manual_seed(seed)
        main = tensorc.interpret(tensorc.from_torch(program))["main"]
        runs.append([main(x), main(x)])
    (first, second), (again, _), (other, _) = runs
    for drawn in zip(first, again, second, other, strict=True):
        assert [np.array_equal(drawn[0], each) for each in drawn[1:]] == [True, False, False]
    np.testing.assert_allclose([each.mean() for each in first], [0.5, 2, 1, 0.1, 1.75, 3, 4], rtol=0.15)
    assert abs(first[1].std() - 3) < 0.2 and sorted(first[-1]) == list(range(9))


def overloads(name):
    namespace, _, rest = name.partition("::")
    packet, _, overload = rest.partition(".")
    found = getattr(getattr(torch.ops, namespace), packet)
    return [getattr(found, each) for each in ([overload] if overload else found.overloads())]


def test_each_function_fits_an_overload_and_reads_its_parameters():
    assert "conv2d" in registry.supported_ops()["windows"]
    for name, handler in registry.HANDLERS.items():
        assert any(registry.handler_of(op) is handler for op in overloads(name)), name
        code = handler.function.__code__
        loaded = [each.argval for each in dis.get_instructions(code) if "LOAD" in each.opname]
        read = {name for each in loaded for name in (each if isinstance(each, tuple) else [each])}
        assert set(handler.parameters) <= read, name


def test_core_aten_is_covered_but_for_gradients():
    names = [name for name in torch._C._dispatch_get_all_op_names() if name.startswith("aten::")]
    ops = (overloads(name if "." in name else f"{name}.default")[0] for name in names)
    core = [op for op in ops if torch.Tag.core in op.tags and not op._schema.is_mutable and "backward" not in str(op)]
    assert len(core) > 150 and [op for op in core if not registry.handler_of(op) and not decomposition_of(op)] == []
