"""Modules that change their buffers. These run where the torch extra is installed."""

import copy
import io
import re

import numpy as np
import pytest

import tensorc

torch = pytest.importorskip("torch")

nn, F, Dim, export = torch.nn, torch.nn.functional, torch.export.Dim, torch.export.export


class Stateful(nn.Module):
    def __init__(self, body, **buffers):
        super().__init__()
        self.body = body
        for name, tensor in buffers.items():
            self.register_buffer(name, tensor)

    def forward(self, x):
        return self.body(self, x)


def assert_runs_like(main, module, inputs):
    with torch.no_grad():
        for x in inputs:
            torch.testing.assert_close(torch.from_numpy(np.array(main(x))), module(x))


def accumulates(self, x):
    self.total.add_(x)
    return self.total * 2


def reads_before_writing(self, x):
    old = self.total.clone()
    self.total.copy_(x)
    return old - x


def writes_through_views(self, x):
    self.total.t()[1].mul_(2)
    self.total.view(-1)[2:4] += x[0, :2]
    self.total.to(torch.float32).contiguous().unbind(0)[0].neg_()
    return self.total + 0


def assigns(self, x):
    self.total = self.total * 0.5 + x
    return self.total + 1


def writes_without_gradients(self, x):
    with torch.no_grad():
        self.total.sub_(x)
    return x * self.total


def normalizes(self, x):
    return F.batch_norm(x, self.total[0], self.total[1], training=True) + self.total[0]


@pytest.mark.parametrize(
    "body", [accumulates, reads_before_writing, writes_through_views, assigns, writes_without_gradients, normalizes]
)
def test_a_changed_buffer_lasts_to_the_next_call(body):
    module, inputs = Stateful(body, total=torch.rand(2, 3)), torch.randn(3, 2, 3)
    with torch.set_grad_enabled(body is writes_without_gradients):
        imported = tensorc.from_torch(module, (inputs[0],))
    for make in (tensorc.interpret, tensorc.compile):
        assert_runs_like(make(imported)["main"], copy.deepcopy(module), inputs)


def test_a_functional_or_saved_program_keeps_its_state():
    module, inputs, file = Stateful(accumulates, total=torch.rand(3)), torch.randn(3, 3), io.BytesIO()
    program = export(module, (inputs[0],))
    torch.export.save(program, file)
    for form in (program.run_decompositions({}), torch.export.load(io.BytesIO(file.getvalue()))):
        assert_runs_like(tensorc.interpret(tensorc.from_torch(form))["main"], copy.deepcopy(module), inputs)


def test_batch_norm_in_training_updates_its_statistics():
    class Twice(nn.BatchNorm1d):
        def forward(self, x):
            return super().forward(x) + self.running_var * self.num_batches_tracked

    module, inputs = Twice(3), torch.randn(3, 4, 3)
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (inputs[0],)))["main"], module, inputs)


def appends(self, x):
    self.cache.index_copy_(1, torch.arange(x.shape[1]) + self.length, x)
    self.length.add_(x.shape[1])
    return self.cache.sum(1)


def test_a_cache_is_written_in_place_up_to_its_capacity():
    module = Stateful(appends, cache=torch.zeros(2, 6, 4), length=torch.tensor(0))
    imported = tensorc.from_torch(module, (torch.ones(2, 2, 4),), dynamic_shapes=({1: Dim("n", max=5)},))
    assert "linalg_ext.scatter" not in str(imported)
    main = tensorc.compile(imported)["main"]
    assert_runs_like(main, module, [torch.randn(2, 3, 4), torch.randn(2, 1, 4)])
    with pytest.raises(tensorc.Error, match="past its capacity"):
        main(torch.ones(2, 3, 4))
    assert_runs_like(main, module, [torch.randn(2, 2, 4)])


class WritesAt(nn.Module):
    def __init__(self, body):
        super().__init__()
        self.body = body

    def forward(self, x, at):
        return self.body(x, at)


@pytest.mark.parametrize("count", [3, 40])
@pytest.mark.parametrize(
    ("places", "is_slice"),
    [
        (lambda n, at: torch.arange(n) + at, True),
        (lambda n, at: at - (2 - torch.arange(n)), True),
        (lambda n, at: torch.arange(n) * 2 + at, False),
        (lambda n, at: at + n - torch.arange(n), False),
        (lambda n, at: torch.arange(n) + at + torch.arange(n), False),
    ],
)
def test_only_indices_that_count_up_by_one_become_a_slice(places, is_slice, count):
    module = WritesAt(lambda x, at: torch.zeros(2, 90).index_copy(1, places(count, at), x))
    x = torch.randn(2, count)
    imported = tensorc.from_torch(module, (x, torch.tensor(5)))
    assert ("linalg_ext.scatter" not in str(imported)) is is_slice
    main = tensorc.interpret(imported)["main"]
    torch.testing.assert_close(torch.as_tensor(main(x, torch.tensor(5))), module(x, torch.tensor(5)))
    for outside in (-2, 90, 2**63 - 1):
        with pytest.raises(tensorc.Error, match="an index is outside axis 1"):
            main(x, torch.tensor(outside))


def test_indices_that_may_count_from_the_back_stay_a_scatter():
    module = WritesAt(lambda x, at: torch.zeros(50).index_put([torch.arange(40) + at], x))
    x, at = torch.randn(40), torch.tensor(-2)
    main = tensorc.interpret(tensorc.from_torch(module, (x, at)))["main"]
    torch.testing.assert_close(torch.as_tensor(main(x, at)), module(x, at))


def test_functions_share_what_their_modules_share():
    memory, weight = torch.zeros(40), torch.randn(40, 40)
    write = Stateful(
        lambda self, x: self.a.add_(self.w @ x) + self.own.add_(1), a=memory, w=weight, own=torch.zeros(())
    )
    read = Stateful(lambda self, x: self.v @ self.b + self.own.add_(x), b=memory, v=weight, own=torch.zeros(40))
    x = torch.randn(40)
    imported = tensorc.from_torch({"write": export(write, (x,)), "read": export(read, (x,))})
    assert str(imported).count('"0x') == 1
    for program in (tensorc.compile(imported), tensorc.interpret(str(imported))):
        modules = dict(zip(("write", "read"), copy.deepcopy((write, read)), strict=True))
        for name in ("read", "write", "read", "write", "write", "read"):
            np.testing.assert_allclose(program[name](x), modules[name](x), rtol=1e-4, atol=1e-3)


def test_two_names_for_one_buffer_are_one_variable():
    shared = torch.zeros(3)
    module = Stateful(lambda self, x: self.a.add_(x) + self.b, a=shared, b=shared)
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (torch.ones(3),)))["main"], module, torch.randn(2, 3))


def test_what_state_cannot_be():
    whole, x = torch.zeros(4), torch.ones(2)
    overlapping = Stateful(lambda self, x: self.part.add_(x) + self.whole[:2], whole=whole, part=whole[1:3])
    with pytest.raises(tensorc.Error, match="changes 'part', which shares memory with 'whole'"):
        tensorc.from_torch(overlapping, (x,))
    with pytest.raises(tensorc.Error, match="changes the shape or the strides of 'total'"):
        tensorc.from_torch(Stateful(lambda self, x: self.total.t_() + x, total=torch.rand(2, 2)), (x,))
    with pytest.raises(tensorc.Error, match="the function 'step' is a Stateful, but must be an ExportedProgram"):
        tensorc.from_torch({"step": overlapping})
    with pytest.raises(tensorc.Error, match="the dict of functions is empty"):
        tensorc.from_torch({})


def extends(self, x):
    self.past = torch.cat([self.past, x], 1)
    return {"mixed": (x @ self.past.mT).softmax(-1) @ self.past}


def changes_and_extends(self, x):
    self.past = torch.cat([self.past.mul_(0.5), x], 1)
    return {"mixed": x + self.past.sum(1, keepdim=True)}


@pytest.mark.parametrize(("body", "length", "is_nested"), [(extends, 0, True), (changes_and_extends, 1, False)])
def test_a_buffer_grows_by_concatenation(body, length, is_nested):
    module = Stateful(body, past=torch.rand(2, length, 4))
    module = nn.Sequential(module) if is_nested else module
    imported = tensorc.from_torch(module, (torch.ones(2, 2, 4),), dynamic_shapes=({1: Dim("n")},))
    assert body is not extends or "_length" in str(tensorc.run_passes(imported.clone(), "lower-globals"))
    main = tensorc.compile(imported)["main"]
    assert re.findall(r'tensorc.name = "(.*?)"', str(imported))[1:] == ["mixed"]
    for x in (torch.randn(2, count, 4) for count in (1, 3, 1, 2)):
        torch.testing.assert_close(torch.as_tensor(main(x)), module(x)["mixed"])


def swaps(self, x):
    self.a, self.b = self.b, self.a + x
    return self.a * 2


def test_buffers_of_a_submodule_are_replaced_all_at_once():
    module, inputs = nn.Sequential(Stateful(swaps, a=torch.rand(3), b=torch.rand(3))), torch.randn(4, 3)
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (inputs[0],)))["main"], module, inputs)


def test_what_a_buffer_cannot_be_replaced_by():
    x = torch.ones(2, 1, 4)
    with pytest.raises(tensorc.Error, match=r"replaces the buffer 'past' of torch.float32 with 1 axes by .* with 3"):
        tensorc.from_torch(Stateful(extends, past=torch.empty(0)), (x,))
    with pytest.raises(tensorc.Error, match="can't make the buffer 'past' longer; pass the module itself"):
        tensorc.from_torch(export(Stateful(extends, past=torch.empty(2, 0, 4)), (x,)))
    with pytest.raises(tensorc.Error, match=r"an assignment to \.data would be lost; use \.copy_"):
        tensorc.from_torch(Stateful(lambda self, x: setattr(self.a, "data", x) or x, a=x.clone()), (x,))


class SomeCache:
    def __init__(self, **fields):
        vars(self).update(fields)


def holding(body, **fields):
    module = Stateful(body)
    module.cache = SomeCache(**fields)
    return module


def counts_in_a_tensor(self, x):
    return x * self.cache.count.add_(1) + self.cache.total.data.add_(x)


def test_a_tensor_that_is_no_buffer_is_state_and_tracing_leaves_it_alone():
    module, inputs = holding(counts_in_a_tensor, count=torch.tensor(0), total=torch.zeros(3)), torch.randn(3, 3)
    imported = tensorc.from_torch(module, (inputs[0],))
    assert module.cache.count == 0
    assert_runs_like(tensorc.interpret(imported)["main"], module, inputs)


def replaces_a_field(self, x):
    self.cache.rows = x if self.cache.rows is None else torch.cat([self.cache.rows, x])
    return self.cache.rows.mean(0)


def makes_its_state_late(self, x):
    if self.cache.rows is None:
        self.cache.rows = torch.zeros(2, 3)
    self.cache.rows[0] += x
    return self.cache.rows.sum(0)


def keeps_its_first_input(self, x):
    self.cache.rows = x * 2 if self.cache.rows is None else self.cache.rows
    return x + self.cache.rows


def counts_in_python(self, x):
    self.cache.count += 1
    return x * torch.tensor(self.cache.count)


def appends_to_a_list(self, x):
    self.cache.items.append(x)
    return sum(self.cache.items)


def acts_on_a_late_count(self, x):
    self.cache.count += 1
    return x * (self.cache.count < 1000)


def acts_on_a_long_list(self, x):
    self.cache.items.append(x)
    return x * (len(self.cache.items) < 1000)


def acts_on_every_fourth_call(self, x):
    both = self.cache.count is True and self.cache.rows is True
    self.cache.rows, self.cache.count = bool(self.cache.rows) != bool(self.cache.count), not self.cache.count
    return x * (not both)


def delays_its_input(self, x):
    line = self.cache.rows = self.cache.rows or [torch.zeros(3)] * 3
    oldest, line[:] = line[0], [*line[1:], x]
    return x + oldest


def adds_its_first_input_to_a_buffer(self, x):
    self.cache.rows = x if self.cache.rows is None else self.cache.rows
    y = self.total + x
    self.total.add_(self.cache.rows)
    return y


@pytest.mark.parametrize(
    "body",
    [
        *(replaces_a_field, makes_its_state_late, keeps_its_first_input, counts_in_python, appends_to_a_list),
        *(acts_on_a_late_count, acts_on_a_long_list, acts_on_every_fourth_call, delays_its_input),
        adds_its_first_input_to_a_buffer,
    ],
)
def test_a_change_that_a_program_would_forget_is_refused(body):
    module = holding(body, rows=None, count=0, items=[])
    module.register_buffer("total", torch.zeros(3))
    with pytest.raises(tensorc.Error, match=r"sets self\.cache\..+, which a program can't keep.* Make it a buffer"):
        tensorc.from_torch(module, (torch.zeros(3),))
    assert vars(module.cache) == {"rows": None, "count": 0, "items": []}


class Slotted:
    __slots__ = ("count", "unset")

    def __init__(self):
        self.count = 0


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (set, lambda seen: seen.add(len(seen)) or len(seen)),
        (lambda: np.zeros(2), lambda counts: float(np.add(counts, 1, out=counts)[0])),
        (Slotted, lambda fields: setattr(fields, "count", fields.count + 1) or fields.count),
    ],
)
def test_sets_arrays_and_slots_are_watched_and_restored(make, count):
    module = holding(lambda self, x: x * (count(self.cache.counter) < 1000), counter=make())
    with pytest.raises(tensorc.Error, match=r"sets self\.cache\.counter"):
        tensorc.from_torch(module, (torch.zeros(3),))
    assert count(module.cache.counter) == 1


def makes_a_table_once(self, x):
    if self.cache.table is None:
        self.cache.table = torch.arange(3.0).sin()
    self.calls += 1
    self.cache.log.append(x)
    self.cache.is_new, self.cache.shape = self.cache.shape != x.shape, (*x.shape,)
    self.cache.last = x * self.cache.table + self.total.add_(x)
    return self.cache.last


def test_changes_that_no_call_depends_on_are_let_through():
    module, inputs = holding(makes_a_table_once, table=None, last=None, log=[], shape=None), torch.randn(3, 3)
    module.calls = 0
    module.register_buffer("total", torch.rand(3))
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (inputs[0],)))["main"], module, inputs)


def test_a_cache_among_the_inputs_or_results_gets_advice():
    for body, given in ((lambda _, x: (x, SomeCache()), torch.ones(2)), (lambda _, x: torch.ones(2), SomeCache())):
        with pytest.raises(tensorc.Error, match=r"a SomeCache can't be an input or a result.* Pass use_cache=False"):
            tensorc.from_torch(Stateful(body), (given,))


def test_a_registered_cache_is_results():
    class Pair(SomeCache):
        def __init__(self, keys, values):
            super().__init__(keys=keys, values=values, length=keys.shape[0])

    torch.utils._pytree.register_pytree_node(Pair, lambda x: ([x.keys, x.values], None), lambda x, _: Pair(*x))
    module, x = Stateful(lambda _, x: {"y": x + 1, "cache": Pair(x * 2, x * 3)}), torch.ones(2)
    results = tensorc.interpret(tensorc.from_torch(module, (x,)))["main"](x)
    assert {name: y[0] for name, y in dict(results).items()} == {"y": 2, "cache.0": 2, "cache.1": 3}


def test_a_buffer_or_a_hook_that_the_first_call_makes_is_no_state():
    def body(self, x):
        if self.table is None:
            self.table = torch.arange(3.0).cos()
            self.inner.register_forward_hook(lambda _, inputs, y: y * 2)
        return self.inner(x) * self.table

    module, inputs = Stateful(body, table=None), torch.randn(2, 2, 3)
    module.inner = nn.Tanh()
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (inputs[0],)))["main"], module, inputs)


def test_a_module_that_extends_a_buffer_may_take_any_keywords():
    class Keywords(Stateful):
        def forward(self, x, scale=1, **others):
            return extends(self, x * scale + others["shift"])["mixed"]

    module, x = Keywords(None, past=torch.zeros(1, 0, 2)), torch.randn(1, 2, 2)
    main = tensorc.interpret(tensorc.from_torch(module, (x,), {"shift": -x, "scale": 3}))["main"]
    for shift in torch.randn(2, 1, 2, 2):
        torch.testing.assert_close(torch.as_tensor(main(x, shift=shift)), module(x, 3, shift=shift))


@pytest.mark.filterwarnings("ignore:.*weight_norm.* is deprecated")
def test_weights_that_a_hook_computes_for_each_call_are_no_state():
    module = nn.Sequential(nn.utils.weight_norm(nn.Linear(3, 3)), nn.utils.spectral_norm(nn.Linear(3, 3))).eval()
    inputs = torch.randn(2, 2, 3)
    assert_runs_like(tensorc.interpret(tensorc.from_torch(module, (inputs[0],)))["main"], module, inputs)


def test_a_module_without_state_is_traced_once_and_never_run():
    calls = []
    tensorc.from_torch(Stateful(lambda _, x: calls.append(1) or x + 1), (torch.ones(2),))
    assert calls == [1]
