"""`from_torch` and the `torch.compile` back end, on tiny modules. These run where the torch extra is installed."""

import numpy as np
import pytest

import tensorc

torch = pytest.importorskip("torch")
pytest.importorskip("torch_mlir")
nn, Dim = torch.nn, torch.export.Dim


class Tied(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(11, 8), nn.Linear(8, 11)
        self.head.weight = self.embed.weight
        self.register_buffer("keep", torch.arange(8) % 3 > 0, persistent=False)
        self.register_buffer("scale", torch.tensor(0.5))

    def forward(self, tokens, *, shade, double=False):
        hidden = self.embed(tokens) * self.keep * self.scale
        return {"logits": self.head(hidden * (1 + double)), "shade": shade + 100}


@pytest.fixture(scope="module")
def tied():
    model, length = Tied().eval(), Dim("length", max=9)
    args, kwargs = (torch.zeros(2, 4, dtype=torch.long),), {"shade": torch.zeros(4, dtype=torch.uint8), "double": True}
    shapes = {"tokens": {1: length}, "shade": {0: length}, "double": None}
    module = tensorc.from_torch(model, args, kwargs, dynamic_shapes=shapes)
    return model, module, tensorc.compile(module, cache=False)["main"]


@pytest.mark.parametrize("length", [1, 7])
def test_names_unsigned_types_and_dynamic_sizes(tied, length):
    model, _, main = tied
    tokens, shade = torch.randint(11, (2, length)), torch.full((length,), 99, dtype=torch.uint8)
    results, expected = main(shade=shade, tokens=tokens), model(tokens, shade=shade, double=True)
    np.testing.assert_allclose(results["logits"], expected["logits"].detach(), atol=1e-5)
    assert results["shade"].dtype == np.uint8 and results["shade"].tolist() == [199] * length


def test_tied_weights_are_one_constant(tied):
    assert str(tied[1]).count("dense_resource<p_") == 2


def test_what_export_assumed_is_checked(tied):
    main = tied[2]
    with pytest.raises(tensorc.Error, match="axis 1 of 'tokens' must have a size of at most 9"):
        main(np.zeros((2, 10), np.int64), np.zeros(10, np.uint8))
    with pytest.raises(tensorc.Error, match="axis 0 of 'shade' must fit axis 1 of 'tokens'"):
        main(np.zeros((2, 5), np.int64), np.zeros(6, np.uint8))


def test_attention_with_two_dynamic_sizes():
    class Block(nn.Module):
        def forward(self, x):
            heads = nn.functional.layer_norm(x, [8]).view(*x.shape[:2], 2, 4).transpose(1, 2)
            mixed = nn.functional.scaled_dot_product_attention(heads, heads, heads, is_causal=True)
            return mixed.transpose(1, 2).reshape(x.shape).contiguous().view(-1, 8)

    module = tensorc.from_torch(Block(), (torch.ones(2, 3, 8),), dynamic_shapes=[{0: Dim.DYNAMIC, 1: Dim.DYNAMIC}])
    assert "xf64>" not in str(module)
    x = torch.randn(3, 5, 8)
    np.testing.assert_allclose(tensorc.interpret(module)["main"](x), Block()(x), atol=1e-5)


def test_side_effects_are_refused():
    with pytest.raises(tensorc.Error, match=r"the module changes '\w+'.*\.eval\(\)"):
        tensorc.from_torch(nn.BatchNorm1d(3), (torch.ones(2, 3),))


def test_a_rejected_op_is_named_with_its_line():
    class Spectrum(nn.Module):
        def forward(self, x):
            return torch.special.airy_ai(x)

    with pytest.raises(tensorc.Error, match=r"the node '\w*airy_ai'.* at .*test_torch_front_end.py:\d+"):
        tensorc.from_torch(Spectrum(), (torch.ones(3),))


def test_the_back_end_takes_dynamic_sizes_views_and_updates():
    def step(x, total):
        total.add_(x.float().sum())
        return (x.t() * 2).reshape(-1), x[1:].t(), x.t() + 1, x.shape[0] + 1

    compiled = torch.compile(step, backend=tensorc.torch_backend, dynamic=True, options={"cache": False})
    for rows in (3, 5):
        x, totals = torch.arange(rows * 4).reshape(rows, 4).bfloat16(), [torch.zeros(()), torch.zeros(())]
        found, expected = compiled(x, totals[0]), step(x, totals[1])
        torch.testing.assert_close((found, totals[0]), (expected, totals[1]), check_stride=True)
        assert found[1].data_ptr() == x[1].data_ptr()


@pytest.mark.parametrize("freeze", [False, True])
def test_the_back_end_sees_changed_parameters(freeze):
    torch.compiler.reset()
    model, x = nn.Linear(4, 3), torch.ones(2, 4)
    compiled = torch.compile(model, backend=tensorc.torch_backend, options={"freeze": freeze, "cache": False})
    with torch.no_grad():
        for _ in range(2):
            torch.testing.assert_close(compiled(x), model(x))
            model.weight.mul_(2)


def test_the_back_end_has_no_backward_pass():
    y = torch.compile(torch.sin, backend=tensorc.torch_backend, options={"cache": False})(
        torch.ones(3).requires_grad_()
    )
    with pytest.raises(tensorc.Error, match="inference only"):
        y.sum().backward()


@pytest.mark.parametrize("norm_first", [False, True])
def test_the_back_end_takes_pytorchs_fused_transformer_ops(norm_first):
    layer = nn.TransformerEncoderLayer(8, 2, 16, activation="gelu", batch_first=True, norm_first=norm_first).eval()
    x, padding = torch.randn(2, 3, 8), torch.tensor([[False, False, True], [False, True, True]])
    causal = torch.ones(3, 3, dtype=torch.bool).triu(1)

    def both(x):
        return layer(x, src_key_padding_mask=padding), layer.self_attn(x, x, x, attn_mask=causal)

    torch.compiler.reset()
    compiled = torch.compile(both, backend=tensorc.torch_backend, mode="max-autotune")
    with torch.no_grad():
        torch.testing.assert_close(compiled(x), both(x))


def test_a_call_takes_bf16_tensors_and_parameters():
    main = tensorc.interpret("func.func @f(%x: tensor<2xbf16>) -> tensor<2xbf16> { return %x : tensor<2xbf16> }")["f"]
    assert main(nn.Parameter(torch.tensor([[1.5, 0], [-3, 0]]).bfloat16())[:, 0]).tolist() == [1.5, -3]


def test_a_module_is_pointed_to_from_torch():
    with pytest.raises(tensorc.Error, match=r"the source is a Tied, .*tensorc\.from_torch"):
        tensorc.compile(Tied())


def test_bytes_stay_unsigned():
    class Pixels(nn.Module):
        def forward(self, x):
            pooled = [nn.functional.max_pool2d(image, 2) for image in (x, x.float())]
            return x // 7, x % 7, x / 4, x * 0.5, x + x, x.sum(), x.clamp(7, 220), x.abs(), *pooled

    x = torch.tensor([[[[3, 200], [255, 100]]]], dtype=torch.uint8)
    results = tensorc.interpret(tensorc.from_torch(Pixels(), (x,)))["main"](x)
    for found, expected in zip(results, Pixels()(x), strict=True):
        np.testing.assert_array_equal(found, expected.numpy(), strict=True)
