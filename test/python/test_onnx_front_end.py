"""ONNX models, written here in ONNX's own text form. These run where the onnx extra is installed."""

import os
import signal

import numpy as np
import pytest

import tensorc
from tensorc.cli import compile as compile_command
from tensorc.cli import run as run_command

onnx = pytest.importorskip("onnx")
pytest.importorskip("torch_mlir")

WEIGHT = np.arange(32, dtype=np.float32).reshape(4, 8) / 8
# The weight is listed among the inputs too, as old exporters did.
LAYER = """
layer (float[batch, length, 4] x, uint8[N] pixels, float[4, 8] w) => (float[?, 8] rows, uint8[N] doubled)
<int64[2] shape = {-1, 4}> {
    flat = Reshape(x, shape)
    product = MatMul(flat, w)
    rows = Softmax<axis = 1>(product)
    doubled = Add(pixels, pixels)
}"""


def parsed(graph, opset=17, **weights):
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}, "mine": 1]> {graph}')
    model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in weights.items())
    return model


def saved(folder, model, **settings):
    onnx.save(model, folder / "model.onnx", **settings)
    return folder / "model.onnx"


def layer_rows(x):
    powers = np.exp(x.reshape(-1, 4) @ WEIGHT)
    return powers / powers.sum(axis=1, keepdims=True)


@pytest.fixture(scope="module")
def layer(tmp_path_factory):
    """An old opset, with the weight in a file of its own."""
    model, folder = parsed(LAYER, 11, w=WEIGHT), tmp_path_factory.mktemp("layer")
    return saved(folder, model, save_as_external_data=True, location="weights.bin", size_threshold=64)


def test_one_compile_takes_all_sizes_by_name(layer):
    main, pixels = tensorc.compile(layer)["main"], np.array([100, 3], np.uint8)
    for shape in ((1, 1, 4), (3, 5, 4)):
        x = np.random.default_rng(0).random(shape, np.float32)
        results = main(pixels=pixels, x=x)
        np.testing.assert_allclose(results["rows"], layer_rows(x), rtol=1e-5)
        assert results["doubled"].dtype == np.uint8 and results["doubled"].tolist() == [200, 6]


def test_the_printed_ir_stands_alone(layer, tmp_path, capsys):
    out = tmp_path / "layer.mlir"
    assert (
        compile_command.main([str(layer), "--size=batch=1", "--size=x[1]=2", "--compile-to=input", "-o", str(out)]) == 0
    )
    assert 'tensorc.front_end = "onnx"' in out.read_text() and "%arg0: tensor<1x2x4xf32>" in out.read_text()
    assert run_command.main([str(out), "--interpret", "--input=pixels=1xui8=100", "--input=x=1x2x4xf32=0"]) == 0
    rows, doubled = capsys.readouterr().out.splitlines()
    assert rows.startswith("rows: 2x8xf32=[0.125 ") and doubled == "doubled: 1xui8=200"


def test_external_files_are_listed(layer):
    from tensorc.frontends.onnx.model import external_files

    assert external_files(layer, layer.read_bytes()) == [layer.with_name("weights.bin")]


def test_missing_external_data(layer, tmp_path):
    (tmp_path / "model.onnx").write_bytes(layer.read_bytes())
    with pytest.raises(tensorc.Error, match=r"can't read the tensor 'w' of .*weights\.bin"):
        tensorc.parse(tmp_path / "model.onnx")


def test_an_unknown_size_lists_the_known_ones(layer):
    with pytest.raises(tensorc.Error, match="no dynamic size 'bach'; the dynamic ones are batch, length, N"):
        tensorc.parse(layer, sizes={"bach": 1})
    with pytest.raises(tensorc.Error, match="the size 'batch' is -1, but must be an integer"):
        tensorc.parse(layer, sizes={"batch": -1})


def test_a_file_that_is_cut_short(layer, tmp_path):
    (tmp_path / "model.onnx").write_bytes(layer.read_bytes()[:100])
    with pytest.raises(tensorc.Error, match="is not an ONNX model"):
        tensorc.parse(tmp_path / "model.onnx")


def test_functions_and_weights_in_branches(tmp_path):
    def branch(name, step):
        numbers = ", ".join(str(step * i) for i in range(20))
        return f"{name} () => (float[20] z) <float[20] w = {{{numbers}}}> {{ z = Add(x, w) }}"

    graph = f"""
    g (float[20] x, bool c) => (float[20] y) {{
        picked = If(c) <then_branch = {branch("a", 1)}, else_branch = {branch("b", 2)}>
        y = mine.Twice(picked)
    }}
    <domain: "mine", opset_import: ["": 17]> Twice (a) => (b) {{ b = Add(a, a) }}"""
    main = tensorc.interpret(saved(tmp_path, parsed(graph)))["main"]
    for condition, step in ((True, 1), (False, 2)):
        np.testing.assert_array_equal(main(np.ones(20, np.float32), np.array(condition)), 2 + 2 * step * np.arange(20))


def test_an_op_that_torch_mlir_lacks_is_replaced_by_its_definition(tmp_path):
    # This definition computes its axes, which torch-mlir takes only as constants.
    graph = "g (float[N, 2] x) => (float[N, 2] y) <float[2] s = {1, 10}> { y = RMSNormalization(x, s) }"
    main = tensorc.interpret(saved(tmp_path, parsed(graph, 23)))["main"]
    np.testing.assert_allclose(main(np.array([[1, 7]], np.float32)), [[0.2, 14]], rtol=1e-5)


def test_a_rejected_node_is_named(tmp_path):
    model = parsed("g (float[3] x) => (float[3] y) { a = Relu(x) [odd] y = mine.Odd(a) }")
    with pytest.raises(tensorc.Error, match=r"can't lower the node 'odd' \(mine.Odd, opset 1\)"):
        tensorc.parse(saved(tmp_path, model))


def test_an_input_needs_a_rank():
    from tensorc.frontends.onnx.preparation import require_ranked_tensors

    with pytest.raises(tensorc.Error, match="the input 'x' has no shape"):
        require_ranked_tensors(parsed("g (float[] x) => (float[] y) { y = Relu(x) }"))


def test_a_node_that_kills_torch_mlir_is_named(monkeypatch):
    from tensorc.frontends.onnx import attempts, preparation

    def lower_or_die(module, _):
        if "onnx.Tanh" in str(module):
            os.kill(os.getpid(), signal.SIGKILL)
        return ""

    monkeypatch.setattr(attempts, "lower_to_linalg", lower_or_die)
    model = parsed("g (float[3] x) => (float[3] y) { a = Relu(x) b = Neg(a) c = Tanh(b) y = Abs(c) }")
    model = preparation.with_types(preparation.normalized(model))
    with pytest.raises(tensorc.Error, match=r"the node 'c' \(Tanh, opset 17\): it died on SIGKILL"):
        attempts.lower_model(model, model)


def test_quantized_operators_with_a_scale_for_each_channel(tmp_path):
    graph = """
    net (uint8[1, 2, 3] x) => (uint8[1, 2, 2] y)
    <float half = {0.5}, float one = {1.0}, uint8 point = {10}, float[2] scales = {1.0, 2.0}, int8[2] none = {0, 0},
     int8[2, 2, 1] filter = {1, 2, -3, 4}, int32[2] bias = {6, -5}, int8[3, 2] matrix = {1, 0, 0, 1, 2, -1}> {
        image = QLinearConv(x, half, point, filter, scales, none, one, point, bias)
        y = QLinearMatMul(image, one, point, matrix, scales, none, one, point)
    }"""
    path, x = saved(tmp_path, parsed(graph)), np.array([[[12, 14, 10], [11, 20, 13]]], np.uint8)
    # Less its zero point, the image is [[5, 15, 6], [-7, 23, 7]].
    for quantized_math in ("auto", "float"):
        assert tensorc.compile(path, quantized_math=quantized_math)["main"](x).tolist() == [[[27, 28], [17, 42]]]
    with pytest.raises(tensorc.Error, match="quantized_math is True, but must be one of auto, integer, float"):
        tensorc.compile(path, quantized_math=True)


def test_unsigned_operands_keep_their_meaning(tmp_path):
    graph = """
    g (uint8[1, 1, 3] x) => (uint8[1, 1, 3] a, uint8[1, 1, 3] b, uint8[1, 1, 3] c, uint8[1, 1, 3] d, uint8[1, 1, 2] e)
    <uint8 seven = {7}> {
        a = Div(x, seven)  b = Mod(x, seven)  c = Clip(x, seven)  d = Abs(x)  e = MaxPool<kernel_shape = [2]>(x)
    }"""
    results = tensorc.interpret(saved(tmp_path, parsed(graph)))["main"](np.array([[[200, 3, 100]]], np.uint8))
    expected = [[28, 0, 14], [4, 3, 2], [200, 7, 100], [200, 3, 100], [200, 100]]
    assert [result[0, 0].tolist() for result in results] == expected


def test_float_ops_that_torch_mlir_gets_wrong(tmp_path):
    graph = """
    g (float[1, 1, 4] x) => (float[1, 1, 2] plain, float[1, 1, 3] padded, float[1, 1, 4] unit, float[4] window)
    <int64 four = {4}> {
        plain = AveragePool<kernel_shape = [3], strides = [2], ceil_mode = 1, count_include_pad = 1>(x)
        padded = AveragePool<kernel_shape = [3], strides = [2], ceil_mode = 1, count_include_pad = 1, pads = [1, 1]>(x)
        unit = LpNormalization<axis = 1>(x)
        window = HammingWindow<alpha = 0.75, beta = 0.25>(four)
    }"""
    results = tensorc.interpret(saved(tmp_path, parsed(graph, 29)))["main"](np.array([[[0, 3, 6, -12]]], np.float32))
    expected = [[3, -3], [1, -1, -6], [0, 1, 1, -1], [0.5, 0.75, 1, 0.75]]
    for result, values in zip(results, expected, strict=True):
        np.testing.assert_allclose(result.ravel(), values, atol=1e-6)


def test_an_input_that_torch_mlir_would_ignore_is_refused():
    from tensorc.frontends.onnx.corrections import corrected

    model = parsed("g (float[2, 1, 1] x) => (float[2, 1, 1, 1] y) { [cell] y = LSTM(x, w, r, , , , , p) }")
    with pytest.raises(tensorc.Error, match=r"would ignore the input P of the node 'cell' \(LSTM, opset 17\)"):
        corrected(model, model)


def test_unsigned_zero_points_for_each_channel(tmp_path):
    graph = """
    g (float[2, 2] x) => (uint8[2, 2] q, float[2, 2] y) <float[2] scales = {1.0, 2.0}, uint8[2] points = {10, 200}> {
        q = QuantizeLinear<axis = 0>(x, scales, points)
        y = DequantizeLinear<axis = 0>(q, scales, points)
    }"""
    q, y = tensorc.interpret(saved(tmp_path, parsed(graph)))["main"](np.array([[-20, 2.5], [-7, 500]], np.float32))
    assert q.tolist() == [[0, 12], [196, 255]] and y.tolist() == [[-10, 2], [-8, 110]]
