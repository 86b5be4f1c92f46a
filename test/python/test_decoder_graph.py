"""The layers of a decoder, from PyTorch to dispatches. These run where the torch extra is installed."""

import numpy as np
import pytest

import tensorc
from tensorc.dialects import arith
from tensorc.dialects.iree.dispatch import DispatchOp

torch = pytest.importorskip("torch")

nn = torch.nn


class Layer(nn.Module):
    def __init__(self):
        super().__init__()
        self.q, self.k, self.v = nn.Linear(32, 32), nn.Linear(32, 16, bias=False), nn.Linear(32, 16)
        self.out = nn.Linear(32, 32)
        self.register_buffer("keys", torch.zeros(1, 2, 12, 8))
        self.register_buffer("values", torch.zeros(1, 2, 12, 8))

    def forward(self, x, angles, start):
        def heads(linear):
            return linear(x).unflatten(-1, (-1, 8)).transpose(1, 2)

        def rotated(x):
            return x * angles[0] + torch.cat([-x[..., 4:], x[..., :4]], -1) * angles[1]

        q, k, v, places = (
            rotated(heads(self.q)),
            rotated(heads(self.k)),
            heads(self.v),
            torch.arange(x.shape[1]) + start,
        )
        cached = self.keys.index_copy_(2, places, k), self.values.index_copy_(2, places, v)
        mixed = nn.functional.scaled_dot_product_attention(q, *cached, enable_gqa=True)
        return self.out(mixed.transpose(1, 2).flatten(2))


class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding, self.layers = nn.Embedding(96, 32), nn.ModuleList([Layer(), Layer()])

    def forward(self, ids, angles, start):
        x = self.embedding(ids)
        for layer in self.layers:
            x = layer(x, angles, start)
        return nn.functional.linear(x, self.embedding.weight).float()


@pytest.fixture(scope="module")
def decoder():
    torch.manual_seed(0)
    model, length = Decoder().bfloat16().requires_grad_(False), torch.export.Dim("length", max=11)
    inputs = torch.tensor([[5, 95, 0]]), torch.rand(2, 3, 8).bfloat16(), torch.tensor(2)
    return tensorc.from_torch(model, inputs, dynamic_shapes=({1: length}, {1: length}, None)), inputs, model(*inputs)


def test_equal_layers_share_few_dispatches_and_each_weight_is_stored_once(decoder):
    module = tensorc.run_passes(decoder[0].clone(), "tensorc-cpu-pipeline{target=znver5 compile-to=dispatch}")
    calls = list(module.find(DispatchOp))
    (first, second) = [at for at, call in enumerate(calls) if call.results[0].type.shape[1:] == (64,)]
    layers = [[call.callee for call in calls[start + 1 : start + 5]] for start in (first, second)]
    assert layers[0] == layers[1]
    # The product, two rotations, the copy of the values, attention, and the last product between two joins of words.
    assert second - first <= 8
    tables = [op for op in module.find(arith.ConstantOp) if op.output.type.count >= 96 * 16]
    assert [op.output.type.count * op.output.type.element_bytes for op in tables] == [96 * 32 * 2]


def test_a_decoder_gives_what_eager_gives(decoder):
    module, inputs, expected = decoder
    np.testing.assert_allclose(tensorc.compile(module)["main"](*inputs), expected, atol=0.1)
