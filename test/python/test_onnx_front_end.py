"""ONNX models as users meet them: through Python, the commands and ONNX's back end interface.

What the ops compute is in test/import/, and how files are read is in test_onnx_files.py.
"""

import importlib.machinery
import sys
import types
from unittest import mock

import ml_dtypes
import numpy as np
import pytest

import tensorc
from tensorc.cli import compile as compile_command
from tensorc.cli import opt as opt_command
from tensorc.cli import run as run_command

onnx = pytest.importorskip("onnx")

from tensorc import onnx_backend  # noqa: E402
from tensorc.frontends.onnx import registry  # noqa: E402

WEIGHT = np.arange(64, dtype=np.float32).reshape(4, 16) / 32
# The weight is listed among the inputs too, as old exporters did.
LAYER = """
layer (float[batch, length, 4] x, uint8[N] pixels, float[4, 16] w) => (float[?, 16] rows, uint8[N] doubled)
<int64[2] shape = {-1, 4}> {
    flat = Reshape(x, shape)
    [project] product = MatMul(flat, w)
    rows = Softmax<axis = 1>(product)
    doubled = Add(pixels, pixels)
}"""


def text(graph, opset=21):
    return f'<ir_version: 8, opset_import: ["": {opset}, "mine": 1]> {graph}'


def parsed(graph, opset=21, **weights):
    model = onnx.parser.parse_model(text(graph, opset))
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


@pytest.mark.parametrize(("command", "flags"), [(compile_command, ["--compile-to=input"]), (opt_command, [])])
def test_the_printed_ir_stands_alone(command, flags, layer, tmp_path, capsys):
    out = tmp_path / "layer.mlir"
    assert command.main([str(layer), "--size=batch=1", "--size=x[1]=2", *flags, "-o", str(out)]) == 0
    assert 'tensorc.front_end = "onnx"' in out.read_text() and "%arg0: tensor<1x2x4xf32>" in out.read_text()
    assert run_command.main([str(out), "--interpret", "--input=pixels=1xui8=100", "--input=x=1x2x4xf32=0"]) == 0
    rows, doubled = capsys.readouterr().out.splitlines()
    assert rows.startswith("rows: 2x16xf32=[0.0625 ") and doubled == "doubled: 1xui8=200"


def test_the_ir_never_replaces_the_model(layer, capsys):
    assert opt_command.main([str(layer), "-o", str(layer)]) == 2
    assert "would replace the input" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"bach": 1}, "no dynamic size 'bach'; the dynamic ones are batch, length, N"),
        ({"batch": -1}, "the size 'batch' is -1, but must be an integer"),
        ({"batch": 1, "x[0]": 2}, "the size 'batch' is fixed as 1, but under its other name as 2"),
    ],
)
def test_wrong_sizes(layer, sizes, message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.parse(layer, sizes=sizes)


def test_sizes_that_have_no_real_name_may_differ():
    model = parsed("g (float[A] x, float[B] y) => (z) { z = Add(x, y) }")
    model.graph.input[0].type.tensor_type.shape.dim[0].dim_param = "?"
    model.graph.input[1].type.tensor_type.shape.dim[0].dim_param = "?"
    (z,) = onnx_backend.run_model(model, [np.float32([1]), np.float32([2, 3])], interpret=True)
    assert z.tolist() == [3, 4]


def test_errors_and_profiles_of_a_binary_file_name_the_node(tmp_path, capsys, monkeypatch):
    with pytest.raises(
        tensorc.Error, match=r"model.onnx:2:1: .* node 'odd' \(mine.Odd, opset 1\).*\ny = mine.Odd\(a\)"
    ):
        tensorc.parse(saved(tmp_path, parsed("g (float[3] x) => (y) { a = Relu(x) [odd] y = mine.Odd(a) }")))
    path = saved(tmp_path, parsed("g (float[N] x, int64[2] i) => (y) { [pick] y = Gather(x, i) }"))
    with pytest.raises(
        tensorc.Error, match=r'(?s)an index is outside.*y = Gather\(x, i\).*"pick"\("Gather, opset 21"\)'
    ):
        tensorc.compile(path)["main"](np.float32([1]), np.int64([0, 1]))
    monkeypatch.setattr("tensorc.cli.benchmark._SECONDS", 0)
    path = saved(tmp_path, parsed("g (float[64, 4] x) => (y) { [project] y = MatMul(x, w) }", w=WEIGHT))
    assert run_command.main([str(path), "--profile"]) == 0
    assert '"project"("MatMul, opset 21")' in capsys.readouterr().out


def test_an_op_without_a_handler_is_built_from_its_definition(monkeypatch):
    # The first has a fixed definition that refers to its attribute. The second's depends on its inputs.
    monkeypatch.delitem(registry.HANDLERS, ("", "LeakyRelu"))
    monkeypatch.delitem(registry.HANDLERS, ("", "Clip"))
    graph = """g (float[N] x, float most) => (a, b, c) {
        a = LeakyRelu(x)  b = LeakyRelu<alpha = 2.0>(x)  c = Clip(x, "", most)
    }"""
    results = tensorc.interpret(text(graph))["main"](np.float32([-100, 7]), np.array(5, np.float32))
    np.testing.assert_allclose(list(results), [[-1, 7], [-200, 7], [-100, 5]])
    monkeypatch.delitem(registry.HANDLERS, ("", "Where"))
    with pytest.raises(tensorc.Error, match=r"'a' \(LeakyRelu, opset 21\): in ONNX's definition of it, .* \(Where, "):
        tensorc.parse(text(graph))


def test_what_a_handler_leaves_out_is_an_error(monkeypatch):
    monkeypatch.setitem(registry.HANDLERS, ("mine", "Same"), lambda node: node.input(0))
    for node, message in (
        ("y = mine.Same<mode = 1>(x)", "the attribute 'mode' is not supported"),
        ("y = mine.Same(x, x)", "input 1 is not supported"),
        ("y, z = mine.Same(x)", r"output 1 \('z'\) is not supported"),
    ):
        with pytest.raises(tensorc.Error, match=message):
            tensorc.parse(text(f"g (float x) => (y) {{ {node} }}"))


def test_a_handler_is_not_trusted_with_a_newer_version(monkeypatch):
    monkeypatch.setattr(registry, "NEWEST_OPSET", 12)
    with pytest.raises(tensorc.Error, match="this version of the op is not supported"):
        tensorc.parse(text("g (float x) => (y) { y = Neg(x) }", 13))


def calls(count, body):
    """Functions that each call the next."""
    functions = [f'<domain: "mine"> F{n} (x) => (y) {{ {body.format(f"mine.F{n + 1}")} }}' for n in range(count)]
    last = f'<domain: "mine"> F{count} (x) => (y) {{ y = Neg(x) }}'
    return text(f"g (float x) => (y) {{ y = mine.F0(x) }} {' '.join(functions)} {last}")


def nested_loops(depth):
    """Each loop's body is built twice, since it scans."""
    body = "y = Neg(x)"
    for _ in range(depth):
        body = f'y = Loop(n, "") <body = b (i, c) => (c, y) {{ {body} }}>'
    return text(f"g (int64 n, float x) => (y) {{ {body} }}")


@pytest.mark.long
@pytest.mark.parametrize(
    ("model", "message"),
    [
        (calls(40, "a = {0}(x)  y = {0}(a)"), "functions would add more than 250,000 nodes"),
        (calls(2000, "y = {0}(x)"), "functions are nested more than 48 deep"),
        (nested_loops(28), "a node is built over 500 times"),
        (nested_loops(40), "nested too deeply"),
        (text("g (" + "seq(" * 50_000), "brackets are nested more than 100 deep"),
    ],
    ids=["doubling", "deep calls", "rebuilt loops", "deep loops", "deep brackets"],
)
def test_a_small_file_can_not_ask_for_endless_work(model, message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.parse(model)


def test_a_long_chain_in_reverse_order():
    nodes = " ".join(f"v{n + 1} = Identity(v{n})" for n in reversed(range(3000)))
    assert tensorc.interpret(text(f"g (float v0) => (v3000) {{ {nodes} }}"))["main"](np.array(2, np.float32)) == 2


def test_an_output_may_be_an_input_or_be_listed_twice():
    x, y, again = tensorc.interpret(text("g (float x) => (x, y, y) { y = Neg(x) }"))["main"](np.array(2, np.float32))
    assert (x, y, again) == (2, -2, -2)


def test_opsets_before_7():
    graph = """g (float[2, 3] x, float[2] y) => (z) {
        a = Relu<consumed_inputs = [0]>(x)  z = Add<broadcast = 1, axis = 0>(a, y)
    }"""
    z = tensorc.interpret(text(graph, 5))["main"](np.float32([[-1, 2, 3], [4, 5, 6]]), np.float32([10, 20]))
    assert z.tolist() == [[10, 12, 13], [24, 25, 26]]


def test_narrow_integers_cross_as_those_of_ml_dtypes(tmp_path, capsys):
    graph = """g (int4[N] a, uint4[N] b, int2[N] c, uint2[N] d) => (a, b, c, d, wide) { wide = Cast<to = 6>(a) }"""
    (tmp_path / "narrow.onnxtxt").write_text(text(graph, 25))
    program = tensorc.compile(tmp_path / "narrow.onnxtxt")
    program.save(tmp_path / "narrow.tc")
    values = {"int4": [-8, 7], "uint4": [15, 0], "int2": [-2, 1], "uint2": [3, 0]}
    inputs = [np.array(numbers, getattr(ml_dtypes, name)) for name, numbers in values.items()]
    for each in (program, tensorc.load(tmp_path / "narrow.tc"), tensorc.interpret(str(tensorc.parse(text(graph, 25))))):
        *outputs, wide = each["main"](*inputs)
        assert [(x.dtype, x.tobytes()) for x in outputs] == [(x.dtype, x.tobytes()) for x in inputs]
        assert wide.tolist() == [-8, 7]
        with pytest.raises(tensorc.Error, match="has the dtype int2"):
            each["main"](inputs[2], *inputs[1:])
    spelt = ["2xi4=-8 7", "2xui4=15 0", "2xi2=-2 1", "2xui2=3 0"]
    assert run_command.main([str(tmp_path / "narrow.tc"), *(f"--input={value}" for value in spelt)]) == 0
    assert [line.split(": ")[1] for line in capsys.readouterr().out.splitlines()[:4]] == spelt
    plain = tensorc.interpret("func.func @f(%x: tensor<2xi4>) -> tensor<2xi4> { return %x : tensor<2xi4> }")["f"]
    assert plain(inputs[0]).dtype == np.int8 and plain(inputs[0]).tolist() == [-8, 7]


def test_quantized_operators_with_a_scale_for_each_channel():
    graph = """
    net (uint8[1, 2, 3] x) => (uint8[1, 2, 2] y)
    <float half = {0.5}, float one = {1.0}, uint8 point = {10}, float[2] scales = {1.0, 2.0}, int8[2] none = {0, 0},
     int8[2, 2, 1] filter = {1, 2, -3, 4}, int32[2] bias = {6, -5}, int8[3, 2] matrix = {1, 0, 0, 1, 2, -1}> {
        image = QLinearConv(x, half, point, filter, scales, none, one, point, bias)
        y = QLinearMatMul(image, one, point, matrix, scales, none, one, point)
    }"""
    x = np.array([[[12, 14, 10], [11, 20, 13]]], np.uint8)
    # Less its zero point, the image is [[5, 15, 6], [-7, 23, 7]].
    for quantized_math in ("auto", "float"):
        assert tensorc.compile(text(graph), quantized_math=quantized_math)["main"](x).tolist() == [[[27, 28], [17, 42]]]
    with pytest.raises(tensorc.Error, match="quantized_math is True, but must be one of auto, integer, float"):
        tensorc.compile(text(graph), quantized_math=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("f32=1 -> f32=2", r"y doesn't match: the value is -1.0, but 2.0 is expected"),
        ("f32=1 -> f64=-1", "the dtype is float32, but float64 is expected"),
        ("f32=1 -> error: anything", "the call succeeds, but is expected to fail"),
        ("f32=1 -> f32=-1; f32=-1", "the model has 1 outputs, but 2 are expected"),
        ("i32=1 -> error: something else", "the call fails"),
        ("f32=1", "a call needs `->`"),
        (None, "no check ran"),
    ],
)
def test_a_call_in_a_comment_can_fail(call, message, tmp_path, capsys):
    (tmp_path / "m.onnxtxt").write_text(text("g (float x) => (y) { y = Neg(x) }") + f"\n# call: {call}" * bool(call))
    assert run_command.main([str(tmp_path / "m.onnxtxt"), "--check", "--interpret"]) == 1
    assert message in capsys.readouterr().err


@pytest.fixture
def runtime_with_a_wrong_abs(monkeypatch):
    """ONNX's reference evaluator, standing in for ONNX Runtime."""
    from onnx.reference import ReferenceEvaluator
    from onnx.reference.op_run import OpRun

    class Abs(OpRun):
        def _run(self, x):
            return (x,)

    runtime = types.ModuleType("onnxruntime")
    runtime.__spec__ = importlib.machinery.ModuleSpec("onnxruntime", None)
    runtime.SessionOptions = runtime.GraphOptimizationLevel = mock.Mock()
    runtime.InferenceSession = lambda data, *_, providers: ReferenceEvaluator(data, new_ops=[Abs])
    monkeypatch.setitem(sys.modules, "onnxruntime", runtime)


def test_comparing_names_the_first_node_that_differs(runtime_with_a_wrong_abs, tmp_path, capsys):
    model = parsed("g (float[N] x) => (y) { a = Neg(x)  [size] b = Abs(a)  y = Add(b, b) }")
    command = [str(saved(tmp_path, model)), "--compare-to=onnxruntime", "--interpret"]
    assert run_command.main([*command, "--input=2xf32=-1 -2"]) == 0
    assert run_command.main([*command, "--input=3xf32=-1 2 3"]) == 1
    errors = capsys.readouterr().err
    assert "y doesn't match: 2 of 3 elements differ; element [1] is 4.0, but ONNX Runtime gives -4.0" in errors
    assert "the first value that differs is 'b', of the node 'size' (Abs, opset 21): 2 of 3" in errors
    assert "element [2] is 3.0, but ONNX Runtime gives -3.0" in errors


def test_the_back_end_interface():
    model, x = parsed("g (float[N] x) => (y, z) { y = Neg(x)  z = Abs(x) }"), np.float32([1, -2])
    prepared = onnx_backend.prepare(model, threads=1)
    for inputs in ([x], {"x": x}, x):
        outputs = prepared.run(inputs)
        assert outputs[0].tolist() == [-1, 2] and outputs["z"].tolist() == [1, 2]
    node = onnx.helper.make_node("ReduceSum", ["x", "axes"], ["y"])
    assert onnx_backend.run_node(node, [x, np.int64([0])], interpret=True).y.tolist() == [-1]
    assert onnx_backend.is_compatible(model) and not onnx_backend.is_compatible(model, "CUDA")
    assert not onnx_backend.is_compatible(parsed("g (float x) => (y) { y = mine.Odd(x) }"))
    versions = {op.name: op.versions for op in onnx_backend.supported_ops() if not op.domain}
    assert versions["Scan"][:3] == (8, 9, 11) and "StringSplit" not in versions
