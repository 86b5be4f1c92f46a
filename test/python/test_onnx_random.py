"""The distributions of ONNX's random ops, and when their numbers repeat."""

import numpy as np
import pytest
from test_array_builder import build

import tensorc
from tensorc.frontends import arrays as ar

onnx = pytest.importorskip("onnx")

COUNT = 20000


@pytest.fixture
def load(tmp_path):
    def function(graph, make=tensorc.interpret):
        onnx.save(onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["": 22]> {graph}'), tmp_path / "model.onnx")
        return make(tmp_path / "model.onnx")["main"]

    return function


@pytest.mark.parametrize(
    ("word", "expected"),
    [(0, "6627e8d5 e169c58d bc57ac4c 9b00dbd8"), (2**32 - 1, "408f276d 41c83b0e a20bc7c6 6d5451fd")],
)
def test_philox_gives_its_published_answers(word, expected):
    module = build(lambda x: ar.elementwise_several(lambda e: ar.philox([e] * 4, word << 32 | word), x), (ar.U32, [1]))
    assert " ".join(f"{x[0]:08x}" for x in tensorc.interpret(module)["main"](np.uint32([word]))) == expected


@pytest.mark.parametrize("dtype", ["FLOAT", "DOUBLE", "FLOAT16"])
def test_distributions(load, dtype):
    form = f"shape = [2, {COUNT // 2}], dtype = {getattr(onnx.TensorProto, dtype)}"
    uniform, normal = load(f"""draws () => (uniform, normal) {{
        uniform = RandomUniform<{form}, low = -1.0, high = 3.0>()
        normal = RandomNormal<{form}, mean = 5.0, scale = 2.0>()
    }}""")()
    assert uniform.min() >= -1 and uniform.max() < 3
    np.testing.assert_allclose([(uniform < x).mean() for x in (0, 1, 2)], [0.25, 0.5, 0.75], atol=0.015)
    np.testing.assert_allclose([(normal < x).mean() for x in (1, 3, 5, 7)], [0.023, 0.159, 0.5, 0.841], atol=0.015)
    assert np.abs(np.corrcoef([*uniform, *normal]) - np.eye(4)).max() < 0.04


def test_choices(load):
    flips, choices, dropped, mask = load(f"""choose (float[N] p, float[2, 3] logits) => (flips, choices, y, mask)
    <float ratio = {{0.75}}, bool trains = {{1}}> {{
        flips = Bernoulli(p)
        choices = Multinomial<sample_size = {COUNT}>(logits)
        y, mask = Dropout(p, ratio, trains)
    }}""")(np.full(COUNT, 0.1, np.float32), np.log(np.float32([[1, 2, 7], [50, 25, 25]])))
    assert abs(flips.mean() - 0.1) < 0.01 and abs(mask.mean() - 0.25) < 0.015
    shares = [np.bincount(row) / COUNT for row in choices]
    np.testing.assert_allclose(shares, [[0.1, 0.2, 0.7], [0.5, 0.25, 0.25]], atol=0.015)
    np.testing.assert_array_equal(dropped, mask * np.float32(0.4))


def test_calls_and_trips_differ_but_a_seed_repeats_the_sequence(load):
    def sequence(seed, make):
        function = load(
            f"""trips () => (all) <int64 n = {{3}}, bool go = {{1}}> {{
            all = Loop(n, go) <body = b (i, c) => (c, x) {{ x = RandomUniform<shape = [5], seed = {seed}>() }}>
        }}""",
            make,
        )
        return np.stack([function(), function()])

    first = sequence(1.5, tensorc.compile)
    np.testing.assert_array_equal(first, sequence(1.5, tensorc.interpret))
    assert np.unique([first, sequence(1.25, tensorc.interpret)]).size == 2 * first.size
