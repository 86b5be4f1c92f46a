"""What `fast_math` compiles to on a CPU, and how the checker judges its passes."""

import numpy as np
import onnx
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from onnx import TensorProto, helper, numpy_helper

import tensorc
from tensorc.checking.baselines import Baseline
from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.convention.entry_points import entry_points
from tensorc.passes.graph.convolve_by_winograd import ConvolveByWinograd
from tensorc.passes.input.generalize_named_ops import GeneralizeNamedOps
from tensorc.rewrite.pipelines import run_pipeline

CHANNELS = 32


def residual_block(path, shape):
    """conv(relu(conv(x))) + x, and a function that computes it in f64."""
    random = np.random.default_rng(0)
    arrays = {name: random.normal(size=(CHANNELS, CHANNELS, 3, 3)).astype(np.float32) / 16 for name in "vw"}
    arrays["bias"] = random.normal(size=CHANNELS).astype(np.float32)
    nodes = [
        helper.make_node("Conv", ["x", "v", "bias"], ["first"], pads=[1] * 4),
        helper.make_node("Relu", ["first"], ["hidden"]),
        helper.make_node("Conv", ["hidden", "w"], ["second"], pads=[1] * 4),
        helper.make_node("Add", ["second", "x"], ["y"]),
    ]
    ports = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name in "xy"]
    weights = [numpy_helper.from_array(array, name) for name, array in arrays.items()]
    graph = helper.make_graph(nodes, "block", *ports, weights)
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path)

    def convolved(x, name):
        windows = sliding_window_view(np.pad(x.astype(np.float64), [(0, 0), (0, 0), (1, 1), (1, 1)]), (3, 3), (2, 3))
        return np.einsum("nchwij,kcij->nkhw", windows, arrays[name], optimize=True)

    return lambda x: convolved(np.maximum(convolved(x, "v") + arrays["bias"][:, None, None], 0), "w") + x


@pytest.mark.long
@pytest.mark.parametrize(
    ("shape", "sizes"),
    [([1, CHANNELS, 28, 24], [(1, 28, 24)]), (["n", CHANNELS, "h", "w"], [(1, 1, 1), (2, 7, 70), (0, 4, 4)])],
    ids=["static", "dynamic"],
)
def test_convolutions_stay_close_and_a_nan_stays_near(tmp_path, shape, sizes):
    reference = residual_block(path := tmp_path / "block.onnx", shape)
    run = tensorc.compile(path, fast_math=True, target="x86-64")["main"]
    for images, height, width in sizes:
        x = np.random.default_rng(1).normal(size=(images, CHANNELS, height, width)).astype(np.float32)
        np.testing.assert_allclose(run(x), reference(x), rtol=0, atol=1e-4)
    x = np.ones((1, CHANNELS, 28, 24), np.float32)
    x[0, 0, 1, 1] = np.nan
    spoilt, as_written = np.isnan(run(x)), np.isnan(reference(x))
    assert spoilt[as_written].all() and spoilt.sum() > as_written.sum()
    assert not spoilt[..., 8:, :].any() and not spoilt[..., 8:].any()


@pytest.mark.parametrize(
    ("channels", "window", "strides", "image", "tile"),
    [(1, (7, 5), (2, 2), (9, 50), 2), (2, (1, 5), (2, 1), (3, 9), 4), (8, (2, 3), (1, 2), (4, 13), 3)],
    ids=["folded", "row", "phases"],
)
def test_other_windows_and_strides(tmp_path, channels, window, strides, image, tile):
    random = np.random.default_rng(0)
    x, weights = (random.normal(size=(2, channels, *sides)).astype(np.float32) for sides in (image, window))
    node = helper.make_node("Conv", ["x", "w"], ["y"], strides=strides, pads=[1] * 4)
    ports = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)] for name, shape in (("x", x.shape), ("y", None))
    ]
    graph = helper.make_graph([node], "layer", *ports, [numpy_helper.from_array(weights, "w")])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)]), path := tmp_path / "layer.onnx")
    module = tensorc.parse(path)
    run_pipeline([GeneralizeNamedOps(keep_fills=True), ConvolveByWinograd(str(tile))], module)
    assert "tensor.insert_slice" in str(module)
    windows = sliding_window_view(np.pad(x.astype(np.float64), [(0, 0), (0, 0), (1, 1), (1, 1)]), window, (2, 3))
    expected = np.einsum("nchwij,kcij->nkhw", windows[:, :, :: strides[0], :: strides[1]], weights)
    np.testing.assert_allclose(tensorc.compile(module, target="x86-64")["main"](x), expected, rtol=0, atol=1e-4)


def test_only_fast_math_multiplies_by_a_reciprocal():
    source = """
    func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
      %seven = arith.constant dense<7.0> : tensor<64xf32>
      %r = arith.divf %x, %seven : tensor<64xf32>
      return %r : tensor<64xf32>
    }"""
    x, seven = np.arange(64, dtype=np.float32), np.float32(7)
    assert (x / seven != x * (1 / seven)).any()
    np.testing.assert_array_equal(tensorc.compile(source)["main"](x), x / seven)
    np.testing.assert_array_equal(tensorc.compile(source, fast_math=True)["main"](x), x * (1 / seven))


def finding(op, operand, new_formulas=True):
    """About a version of `x / 7` that has another op and another second operand."""

    def version(op, operand):
        text = f"""
        func.func @f(%x: tensor<24xf32>) -> tensor<24xf32> {{
          %y = {operand} : tensor<24xf32>
          %r = arith.{op} %x, %y : tensor<24xf32>
          return %r : tensor<24xf32>
        }}"""
        return entry_points(tensorc.parse(text))["f"]

    versions = version("divf", "arith.constant dense<7.0>"), version(op, operand)
    return Baseline(0, DEFAULT_STEPS).advance(*versions, new_formulas=new_formulas)


def test_new_formulas_are_held_to_their_own_rounding():
    assert finding("mulf", "arith.constant dense<0.142857149>") is None
    assert finding("mulf", "arith.constant dense<0.142857149>", new_formulas=False)
    assert finding("mulf", "arith.constant dense<0.14286>")
    assert finding("mulf", "tensor.empty()")
