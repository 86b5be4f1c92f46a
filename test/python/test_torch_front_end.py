"""`from_torch` and the `torch.compile` back end, on tiny modules. These run where the torch extra is installed."""

import dataclasses
import io
import warnings

import numpy as np
import pytest

import tensorc
from tensorc.compiling.progress import Progress
from tensorc.frontends import arrays as ar
from tensorc.passes.pipeline import CPUPipeline
from tensorc.tuner.files import Record, update_records
from tensorc.tuner.variants import Build

torch = pytest.importorskip("torch")

from tensorc.frontends.torch import registry  # noqa: E402

nn, F, Dim = torch.nn, torch.nn.functional, torch.export.Dim


class Function(nn.Module):
    def __init__(self, body):
        super().__init__()
        self.body = body

    def forward(self, x, y=None):
        return self.body(x) if y is None else self.body(x, y)


def imported(body, *examples, dynamic=None):
    return tensorc.interpret(tensorc.from_torch(Function(body), examples, dynamic_shapes=dynamic))["main"]


def assert_equal(found, expected):
    torch.testing.assert_close([torch.as_tensor(np.array(x)) for x in found], [torch.as_tensor(x) for x in expected])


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


@pytest.mark.parametrize("length", [0, 1, 7])
def test_names_unsigned_types_and_dynamic_sizes(tied, length):
    model, _, main = tied
    tokens, shade = torch.randint(11, (2, length)), torch.full((length,), 99, dtype=torch.uint8)
    results, expected = main(shade=shade, tokens=tokens), model(tokens, shade=shade, double=True)
    np.testing.assert_allclose(results["logits"], expected["logits"].detach(), atol=1e-5)
    assert results["shade"].dtype == np.uint8 and results["shade"].tolist() == [199] * length


def test_tied_weights_are_one_constant(tied):
    assert str(tied[1]).count("dense_resource<") == 1


def test_weights_are_a_snapshot():
    model, x = nn.Linear(8, 8, bias=False), torch.ones(8)
    module, expected = tensorc.from_torch(model, (x,)), model(x).detach()
    model.weight.data.zero_()
    assert_equal([tensorc.interpret(module)["main"](x)], [expected])


def test_bounds_and_relations_are_checked(tied):
    main = tied[2]
    with pytest.raises(tensorc.Error, match="axis 1 of 'tokens' must have a size of at most 9"):
        main(np.zeros((2, 10), np.int64), np.zeros(10, np.uint8))
    with pytest.raises(tensorc.Error, match="axis 0 of 'shade' must fit axis 1 of 'tokens'"):
        main(np.zeros((2, 5), np.int64), np.zeros(6, np.uint8))


def test_a_failed_call_shows_the_users_line(tied):
    with pytest.raises(tensorc.Error, match=r"front_end.py:\d+:9: error: an index is outside.*\n +hidden = self.embed"):
        tied[2](np.full((2, 1), -1), np.zeros(1, np.uint8))


def test_a_derived_size():
    main = imported(lambda x: x[1:].view(-1, 3), torch.ones(7), dynamic=[{0: 3 * Dim("n", max=9) + 1}])
    assert main(torch.ones(13)).shape == (4, 3)
    with pytest.raises(tensorc.Error, match=r"axis 0 of 'x' must have the form 3\*n \+ 1"):
        main(torch.ones(12))


@pytest.mark.parametrize("is_saved", [False, True])
def test_guards_are_checked(is_saved):
    module = Function(lambda x, n: x + n if x.shape[0] > x.shape[1] and n % 2 else x - n)
    program = torch.export.export(module, (torch.ones(5, 3), 7), dynamic_shapes=[[Dim.AUTO] * 2, Dim.DYNAMIC])
    if is_saved:
        program = saved_and_loaded(program)
    main = tensorc.interpret(tensorc.from_torch(program))["main"]
    assert main(torch.ones(6, 2), 3).tolist() == [[4, 4]] * 6
    with pytest.raises(tensorc.Error, match=r"on the condition that x.shape\[0\] > x.shape\[1\]"):
        main(torch.ones(4, 6), 3)
    with pytest.raises(tensorc.Error, match=r"on the condition that \(y % 2\) != 0"):
        main(torch.ones(6, 2), 4)
    with pytest.raises(tensorc.Error, match="'y' must be at least"):
        main(torch.ones(6, 2), -3)


def saved_and_loaded(program):
    torch.export.save(program, file := io.BytesIO())
    return torch.export.load(io.BytesIO(file.getvalue()))


def attends(x):
    heads = x.unflatten(2, (2, 2)).transpose(1, 2)
    return (F.scaled_dot_product_attention(heads, heads, heads).transpose(1, 2) * x.sum(2)[..., None, None]).flatten(2)


def test_what_loading_asks_about_strides_is_no_guard():
    program = torch.export.export(Function(attends), (torch.ones(1, 3, 4),), dynamic_shapes=[{1: Dim("n", max=9)}])
    main, x = tensorc.interpret(tensorc.from_torch(saved_and_loaded(program)))["main"], torch.randn(1, 1, 4)
    assert_equal([main(x)], [attends(x)])


def test_a_saved_guard_holds_though_loading_asks_the_same():
    module = Function(lambda x: attends(x) if x.shape[1] > 1 else x)
    with torch.fx.experimental._config.patch(backed_size_oblivious=True):
        program = torch.export.export(module, (torch.ones(1, 3, 4),), dynamic_shapes=[{1: Dim.DYNAMIC(min=0)}])
    with pytest.raises(tensorc.Error, match=r"on the condition that x.shape\[1\] > 1"):
        tensorc.interpret(tensorc.from_torch(saved_and_loaded(program)))["main"](torch.ones(1, 1, 4))


@pytest.mark.parametrize("least", [None, 2])
def test_a_slice_at_a_place_from_data_may_be_as_short_as_what_is_written_to_it(least):
    def writes(x, start):
        table, at = torch.zeros(5), start.item()
        part = table[at : at + x.shape[0]]
        if least:
            torch._check(part.shape[0] >= least)
        part.copy_(x)
        return table

    main = imported(writes, torch.ones(3), torch.tensor(0), dynamic=[{0: Dim.DYNAMIC}, None])
    with pytest.raises(tensorc.Error):
        main(torch.ones(2), torch.tensor(4))
    if least:
        with pytest.raises(tensorc.Error, match=">= 2"):
            main(torch.ones(1), torch.tensor(4))
    else:
        assert main(torch.ones(1), torch.tensor(4)).tolist() == [0, 0, 0, 0, 1]


def test_what_a_decomposition_assumes_is_checked(monkeypatch):
    def halves(x):
        return x.view(-1, 2).neg().flatten() if x.shape[0] % 2 == 0 else x

    monkeypatch.setitem(torch._decomp.decomposition_table, torch.ops.aten.special_airy_ai.default, halves)
    main = imported(torch.special.airy_ai, torch.ones(6), dynamic=[[Dim.DYNAMIC]])
    assert main(torch.ones(8)).tolist() == [-1] * 8
    with pytest.raises(tensorc.Error, match=r"airy_ai.default was imported on the condition that \(x.shape\[0\] % 2"):
        main(torch.ones(7))


def test_a_size_of_one_that_eager_would_squeeze():
    with pytest.raises(tensorc.Error, match="nothing to squeeze"):
        imported(torch.squeeze, torch.ones(3, 1), dynamic=[{0: Dim.DYNAMIC}])(torch.ones(1, 1))


@pytest.mark.parametrize(
    ("size", "body"),
    [
        (1, lambda x: x + 1 if x.shape[0] > 1 else x - 1),
        (1, lambda x: x * torch.tensor(2.0 if x.shape[0] == 1 else 3.0)),
        (1, lambda x: -x if x.shape[0] == 1 and x.shape[1] > 1 else x + 0),
        (1, lambda x: x.sin() if x.shape[0] - 1 else x.view(1, 7)),
        (0, lambda x: x.sum() if x.numel() else x.sum() - 1),
        (0, lambda x: x.new_zeros(7) if x.shape[0] == 0 else x.mean(0)),
        (0, lambda x: x.sum() / max(x.shape[0], 1)),
        (0, lambda x: x.sum() + torch.sym_min(1, x.shape[0])),
        (0, lambda x: x.sum() + (x.shape[0] > 0)),
        (2, lambda x: x[::2] * 2 + 1 if (x[::2] * 2).shape[0] == 1 else x),
    ],
)
def test_a_modules_own_branch_for_a_small_size_is_a_guard(size, body):
    main = imported(body, torch.ones(5, 4), dynamic=[[Dim.DYNAMIC] * 2])
    assert_equal([main(torch.ones(3, 7))], [body(torch.ones(3, 7))])
    with pytest.raises(
        tensorc.Error, match=r"front_end.py:\d+.* on the condition that .*x.shape\[0\].*\n.* lambda x: "
    ):
        main(torch.ones(size, 7))


def test_a_branch_that_changes_nothing_is_no_guard():
    def body(x, mask):
        is_causal = x.shape[1] > 1 and mask is None
        if x.shape[0] != mask.shape[0]:
            mask = mask.expand(x.shape[0], -1, -1)
        return F.scaled_dot_product_attention(x, x, x, mask, is_causal=is_causal) + (x.shape[1] if x.numel() else 0)

    main = imported(body, torch.ones(2, 3, 4), torch.zeros(1, 1, 1), dynamic=[[Dim.DYNAMIC, Dim("n"), None], None])
    for shape in ((1, 1, 4), (1, 2, 4), (2, 0, 4)):
        assert_equal([main(torch.ones(shape), torch.zeros(1, 1, 1))], [torch.full(shape, 1.0 + shape[1])])


def test_a_stated_minimum_of_two_is_checked():
    program = torch.export.export(Function(torch.neg), (torch.ones(3),), dynamic_shapes=[[Dim("n", min=2)]])
    with pytest.raises(tensorc.Error, match=r"must have a size of at least 2, as the module was exported$"):
        tensorc.compile(tensorc.from_torch(program))["main"](torch.ones(1))


def test_the_median_of_nothing():
    main = imported(torch.nanmedian, torch.ones(3), dynamic=[[Dim("n")]])
    np.testing.assert_equal([main(torch.zeros(0)), main(torch.arange(4.0))], [np.nan, 1])


def test_a_computed_size_may_be_one():
    model = nn.Sequential(nn.Conv2d(3, 4, 3, 2, 1), nn.ReLU(), nn.Conv2d(4, 4, 3, 2, 1), nn.GroupNorm(2, 4))
    main = imported(model, torch.ones(2, 3, 12, 6), dynamic=[{2: Dim.AUTO}])
    for x in (torch.randn(2, 3, 4, 6), torch.randn(2, 3, 2, 6)):
        assert_equal([main(x)], [model(x).detach()])


def test_numbers_among_the_results():
    results = imported(lambda x: {"y": x + 1, "loss": 0.5, "rows": x.shape[0]}, torch.ones(3))(torch.ones(3))
    assert (results["loss"], results["rows"]) == (0.5, 3)


def test_a_saved_model_is_pointed_to_from_torch(tmp_path):
    torch.export.save(torch.export.export(nn.Linear(2, 2), (torch.ones(2),)), tmp_path / "model.pt2")
    torch.save(nn.Linear(2, 2).state_dict(), tmp_path / "model.pt")
    for path in tmp_path.glob("model.*"):
        with pytest.raises(tensorc.Error, match=r"PyTorch saved.*tensorc\.from_torch"):
            tensorc.compile(path)


def test_a_cond_sees_a_size_of_one():
    main = imported(
        lambda x: torch.cond(x.shape[0] > 1, torch.sin, torch.cos, (x,)), torch.ones(3), dynamic=[[Dim("n")]]
    )
    assert_equal([main(torch.zeros(1)), main(torch.zeros(2))], [[1.0], [0.0, 0.0]])


def test_transforms_of_torch_func():
    body = torch.vmap(lambda row: row @ row)
    main = imported(body, torch.ones(3, 2), dynamic=[{0: Dim.DYNAMIC}])
    assert main(torch.arange(4.0).view(2, 2)).tolist() == [1, 13]
    with pytest.raises(tensorc.Error, match=r"a transform of torch\.func"):
        imported(torch.func.grad(lambda x: x.tanh() @ x), torch.ones(3))


def test_sizes_from_data_and_assertions():
    def body(x, counts):
        count = counts.max().item()
        torch._check(count >= 0)
        torch._check(count <= x.shape[0])
        return x[:count] * 2, x[x > 0].sum(), torch.zeros(count, counts.nonzero().shape[0]), x[count - 1], count + 1

    x = torch.tensor([1.0, -2, 3, 4])
    main = imported(body, x, torch.tensor([1, 2]))
    for counts in ([3, 1], [0, 0]):
        assert_equal(main(x, torch.tensor(counts)), body(x, torch.tensor(counts)))
    with pytest.raises(tensorc.Error, match="assertion failed"):
        main(x, torch.tensor([5, 0]))


def test_branches_and_loops():
    def body(x):
        cut = torch.cond(x.sum() > 0, lambda y: y.sin(), lambda y: y[1:].cos(), (x,))
        start = torch.tensor(0), x.abs()
        return cut, *torch.while_loop(lambda _, y: y.sum() < 50, lambda trips, y: (trips + 1, y * 2), start)

    main = imported(body, torch.ones(3), dynamic=[[Dim.DYNAMIC]])
    assert_equal(main(torch.ones(4)), [torch.ones(4).sin(), 4, torch.full([4], 16.0)])
    assert_equal(main(torch.full([3], -20.0)), [torch.full([2], -20.0).cos(), 0, torch.full([3], 20.0)])


def test_changes_in_place_reach_every_alias():
    def body(x):
        y = x + 1
        row, flat, before = y[1], y.t().t().reshape(-1), y.clone()
        with torch.no_grad():
            y[:, 1:].mul_(2)
        F.dropout(flat, training=False)[-1:] = 7
        large = y > 9
        large |= y == 1
        torch.broadcast_tensors(y, row)[0][large] = -1
        return row.relu_(), y, before, torch.add(y, 1, out=torch.empty_like(y))

    x = torch.arange(12.0).reshape(4, 3)
    assert_equal(imported(body, x[:2].clone(), dynamic=[{0: Dim.DYNAMIC}])(x), body(x))


def test_changes_in_place_reach_through_unsafe_views():
    def body(x):
        y = x * 2
        for view in (y.unsafe_chunk(2)[0], y.unsafe_split(3)[1], torch.ops.aten._unsafe_view(y, [2, 2])[0]):
            view.add_(10)
        return y

    assert_equal([imported(body, torch.ones(4))(torch.arange(4.0))], [body(torch.arange(4.0))])


def test_autocast():
    def body(x):
        with torch.autocast("cpu", torch.bfloat16):
            return (x @ x).float()

    x = torch.tensor([[1.001, 0], [0, 3.14159]])
    assert_equal([imported(body, x)(x)], [body(x)])


def test_a_change_to_an_input_is_refused():
    with pytest.raises(tensorc.Error, match="the module changes its input 'x'"):
        imported(lambda x: x[0].add_(1) * 2, torch.ones(2))


class Airy(nn.Module):
    def forward(self, x):
        return torch.special.airy_ai(x.sin()).t().cos() + x.sum()


def test_a_missing_op_is_named_with_its_line():
    with pytest.raises(tensorc.Error, match=r"the node '\w*airy_ai'.* at .*front_end.py:\d+: .*\n +return torch.spec"):
        tensorc.from_torch(Airy(), (torch.ones(3),))


def test_an_argument_that_is_not_read_is_an_error():
    with pytest.raises(tensorc.Error, match=r"lu_factor_ex.*the argument 'pivot' is False, which is not supported"):
        imported(lambda x: torch.linalg.lu_factor_ex(x, pivot=False), torch.ones(3, 2))


def test_a_result_that_pytorch_does_not_expect_is_an_error(monkeypatch):
    wrong = dataclasses.replace(registry.HANDLERS["aten::clone"], function=lambda x: x.astype(ar.F64))
    monkeypatch.setattr("tensorc.frontends.torch.lowering.handler_of", lambda _: wrong)
    with pytest.raises(tensorc.Error, match=r"its result would be f64\[3\], but PyTorch expects f32\[3\]"):
        imported(torch.clone, torch.ones(3))


def test_a_call_takes_bf16_tensors_and_parameters():
    main = tensorc.interpret("func.func @f(%x: tensor<2xbf16>) -> tensor<2xbf16> { return %x : tensor<2xbf16> }")["f"]
    assert main(nn.Parameter(torch.tensor([[1.5, 0], [-3, 0]]).bfloat16())[:, 0]).tolist() == [1.5, -3]


def test_a_module_is_pointed_to_from_torch():
    with pytest.raises(tensorc.Error, match=r"the source is a Tied, .*tensorc\.from_torch"):
        tensorc.compile(Tied())


# The back end.


def compiled(function, *, dynamic=None, **options):
    torch.compiler.reset()
    options["cache"] = False
    return torch.compile(function, backend=tensorc.torch_backend, fullgraph=True, dynamic=dynamic, options=options)


@pytest.fixture
def modules(monkeypatch):
    """The modules that the back end makes, which it then interprets, since that is quicker."""
    made = []
    monkeypatch.setattr("tensorc.api.compile", lambda module, **_: made.append(module) or tensorc.interpret(module))
    with warnings.catch_warnings():
        warnings.simplefilter("error", tensorc.FallbackWarning)
        yield made


def test_the_back_end_computes_the_strides_of_a_resized_image():
    def body(x):
        return F.interpolate(x, scale_factor=0.6, mode="linear")

    function = torch.compile(body, backend=tensorc.torch_backend, dynamic=True, options={"cache": False})
    for x in (torch.randn(2, 3, 7), torch.randn(4, 3, 12)):
        torch.testing.assert_close(function(x), body(x), check_stride=True)


def test_the_back_end_keeps_strides_aliases_and_updates():
    def step(x, total):
        total.add_(x.float().sum())
        y, spaced = x.t() + 1, x.new_empty_strided(x.shape, (9, 2)).copy_(x)
        return (
            (x.t() * 2).reshape(-1),
            x[1:].t(),
            y,
            y[1],
            y.clone(),
            x.clone(),
            spaced,
            x[None, None] * 2,
            x.shape[0] + 1,
        )

    function = compiled(step, dynamic=True)
    for rows in (3, 5):
        x, totals = torch.arange(rows * 4).reshape(rows, 4).bfloat16(), [torch.zeros(()), torch.zeros(())]
        found, expected = function(x, totals[0]), step(x, totals[1])
        torch.testing.assert_close((found, totals[0]), (expected, totals[1]), check_stride=True)
        assert found[1].data_ptr() == x[1].data_ptr() and found[3].data_ptr() == found[2][1].data_ptr()
        assert len({each.data_ptr() for each in (x, found[2], found[4], found[5])}) == 4


def test_strides_that_follow_from_floats(modules):
    def body(x):
        return F.interpolate(x, scale_factor=1.7), x.new_ones(2, min(x.shape[1:]))

    function = compiled(body, dynamic=True)
    for x in (torch.randn(2, 3, 5), torch.randn(2, 9, 4)):
        torch.testing.assert_close(function(x), body(x), check_stride=True)


def test_the_back_end_leaves_a_missing_op_to_pytorch(modules):
    function = compiled(Airy(), dynamic=True)
    with pytest.warns(tensorc.FallbackWarning, match=r"aten\.special_airy_ai") as caught:
        for x in (torch.randn(3, 4), torch.randn(5, 2)):
            torch.testing.assert_close(function(x), Airy()(x), check_stride=True)
    (warning,) = (each for each in caught if each.category is tensorc.FallbackWarning)
    assert warning.filename == __file__ and ["math.sin" in str(module) for module in modules] == [True, False]


def test_sizes_cross_between_parts(modules):
    def body(x):
        kept = torch.special.airy_ai(x[x > 0] * 2), torch.special.airy_ai((x * 3).flatten())
        return torch.cat([kept[0], kept[0]]) + x.shape[0], kept[1].view(-1, x.shape[1]).sum(0)

    function = compiled(body, dynamic=True)
    with pytest.warns(tensorc.FallbackWarning):
        for x in (torch.randn(3, 4), -torch.ones(5, 2)):
            torch.testing.assert_close(function(x), body(x))


def test_the_back_end_leaves_the_order_of_common_ties_to_eager(modules):
    x = torch.arange(40) % 3
    torch.testing.assert_close(
        compiled(lambda x: x.topk(5).values + x.argsort(stable=True)[:5])(x), 2 + x.new_tensor([0, 3, 6, 9, 12])
    )
    with pytest.warns(tensorc.FallbackWarning, match="ties are common in torch.int64"):
        torch.testing.assert_close(compiled(torch.argsort)(x), x.argsort())


def test_the_back_end_leaves_an_offset_into_an_input_to_pytorch(modules):
    function, memory = (
        compiled(lambda x: x.as_strided((2,), (1,), 3) + (x * 1).as_strided((2,), (1,), 1)),
        torch.arange(9.0),
    )
    with pytest.warns(tensorc.FallbackWarning, match="start of an input's storage") as caught:
        assert [function(memory[start : start + 6]).tolist() for start in (0, 2)] == [[4, 6], [6, 8]]
    assert [each.category for each in caught].count(tensorc.FallbackWarning) == 1


def test_the_back_end_computes_singular_values_but_no_vectors(modules):
    x = torch.randn(3, 2)
    torch.testing.assert_close(compiled(torch.linalg.svdvals)(x), torch.linalg.svdvals(x))
    with pytest.warns(tensorc.FallbackWarning, match="_linalg_svd.*only the values"):
        torch.testing.assert_close(compiled(lambda x: torch.linalg.svd(x).U + 1)(x), torch.linalg.svd(x).U + 1)


def test_the_back_end_leaves_the_rounding_of_an_exponential_to_eager(modules):
    x = torch.randn(4, 4) * 5
    torch.testing.assert_close(compiled(torch.matrix_exp)(x.double()), x.double().matrix_exp())
    with pytest.warns(tensorc.FallbackWarning, match="squarings in torch.float32"):
        assert torch.equal(compiled(torch.matrix_exp)(x), x.matrix_exp())


def test_the_back_end_draws_as_eager_does(modules):
    def noisy(x):
        return F.dropout(x.exp() + torch.randn_like(x)) * torch.rand(3)

    draws = []
    for function in (compiled(noisy), noisy):
        torch.manual_seed(0)
        draws.append([function(torch.zeros(4, 3)) for _ in range(2)])
    torch.testing.assert_close(*draws)


@pytest.mark.parametrize("freezes", [False, True])
def test_the_back_end_sees_changed_parameters(modules, freezes):
    model, x = nn.Linear(8, 8), torch.ones(2, 8)
    function, alias = compiled(model, freeze=freezes), model.weight.detach().numpy()
    changes = [
        lambda: model.weight.mul_(2),
        lambda: setattr(model.bias, "data", torch.ones(8)),
        lambda: model.weight.data.mul_(2),
        lambda: np.negative(alias[-1:], out=alias[-1:]),
    ]
    with torch.no_grad():
        for change in (lambda: None, *changes, lambda: None):
            change()
            torch.testing.assert_close(function(x), model(x))
    assert ["dense_resource" in str(each) for each in modules] == ([True] * 5 if freezes else [False])


def test_no_change_reaches_a_snapshot(modules):
    model, x = nn.Linear(8, 8), torch.ones(2, 8)
    function = compiled(model, snapshot_parameters=True)
    with torch.no_grad():
        expected = model(x)
        for _ in range(2):
            torch.testing.assert_close(function(x), expected)
            model.weight.mul_(2)


def test_freezing_sees_changes_in_inference_mode(modules):
    with torch.inference_mode():
        model, x = nn.Linear(8, 8, dtype=torch.bfloat16), torch.eye(8).bfloat16()
        function = compiled(model, freeze=True)
        for _ in range(2):
            torch.testing.assert_close(function(x), model(x))
            model.weight.mul_(2)


def test_layers_that_share_a_graph_keep_their_snapshots(modules):
    layers, x = [nn.Linear(8, 8, bias=False) for _ in range(12)], torch.ones(8)
    function = compiled(lambda layer, x: layer(x), snapshot_parameters=True)
    with torch.no_grad():
        for layer in layers * 2:
            torch.testing.assert_close(function(layer, x), layer(x))
        assert len(modules) == len(layers)
        # New weights may get the identities of dropped ones.
        for _ in range(12):
            layer.weight = nn.Parameter(torch.randn(8, 8))
            torch.testing.assert_close(function(layer, x), layer(x))


def test_the_back_ends_options_are_checked():
    with pytest.raises(tensorc.Error, match="exclude each other"):
        tensorc.torch_backend(None, [], options={"freeze": True, "snapshot_parameters": True})
    with pytest.raises(tensorc.Error, match="no option 'frieze'"):
        tensorc.torch_backend(None, [], options={"frieze": True})
    with pytest.raises(tensorc.Error, match="freeze is 'false', but must be True or False"):
        tensorc.torch_backend(None, [], options={"freeze": "false"})


@pytest.mark.filterwarnings("error::UserWarning:tensorc")
def test_the_back_end_takes_a_tuning_of_the_exported_module(tmp_path):
    layer, x = nn.Linear(8, 16).eval(), torch.randn(32, 8)
    (dispatch,) = Build(tensorc.from_torch(layer, (x,)), CPUPipeline("tiny"), None, 2, Progress()).dispatches
    update_records(
        path := tmp_path / "tuning.mlir", {dispatch.key: Record(next(dispatch.candidates((), 2)).choices, ())}
    )
    options = {"target": "tiny", "freeze": True, "tuning": path}
    with torch.no_grad():
        torch.testing.assert_close(torch.compile(layer, backend=tensorc.torch_backend, options=options)(x), layer(x))
        with pytest.warns(UserWarning, match="its dispatch has changed"):
            torch.compile(layer, backend=tensorc.torch_backend, options=options, dynamic=False)(x[:3])


def test_the_back_end_has_no_backward_pass(modules):
    y = compiled(torch.sin)(torch.ones(3).requires_grad_())
    with pytest.raises(tensorc.Error, match="inference only"):
        y.sum().backward()


@pytest.mark.parametrize("norm_first", [False, True])
def test_the_back_end_takes_pytorchs_fused_transformer_ops(modules, norm_first):
    layer = nn.TransformerEncoderLayer(8, 2, 16, activation="gelu", batch_first=True, norm_first=norm_first).eval()
    x, padding = torch.randn(2, 3, 8), torch.tensor([[False, False, True], [False, True, True]])
    causal = torch.ones(3, 3, dtype=torch.bool).triu(1)

    def both(x):
        return layer(x, src_key_padding_mask=padding), layer.self_attn(x, x, x, attn_mask=causal)

    torch.compiler.reset()
    function = torch.compile(both, backend=tensorc.torch_backend, mode="max-autotune")
    with torch.no_grad():
        torch.testing.assert_close(function(x), both(x))
