"""Values of depthwise convolutions whose tasks compute their own parts of the padded image."""

from __future__ import annotations

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import tensorc


def tensor_type(*shape):
    return f"tensor<{'x'.join(map(str, shape))}xf32>"


@pytest.mark.parametrize(
    ("height", "width", "channels", "stride", "above"),
    [
        pytest.param(14, 14, 88, 1, 1, id="channels_with_a_rest"),
        pytest.param(61, 56, 16, 2, 1, id="strips_with_a_rest"),
        pytest.param(30, 56, 16, 1, 20, id="strips_all_in_the_border"),
    ],
)
def test_layer_in_the_tasks_of_a_depthwise_convolution(height, width, channels, stride, above):
    random = np.random.default_rng(0)
    x, w, f = (
        random.integers(-3, 4, shape).astype(np.float32)
        for shape in ((2, height, width, 8), (1, 1, 8, channels), (3, 3, channels))
    )
    image = np.pad(x @ w[0, 0], ((0, 0), (above, 1), (1, 0), (0, 0)), constant_values=2)
    expected = np.einsum("nhwcij,ijc->nhwc", sliding_window_view(image, (3, 3), (1, 2))[:, ::stride, ::stride], f)
    tx, tw, tf, padded, result = (tensor_type(*each.shape) for each in (x, w, f, image, expected))
    wide = tensor_type(2, height, width, channels)
    source = f"""
func.func @main(%x: {tx}, %w: {tw}, %f: {tf}) -> {result} {{
  %border = arith.constant 2.0 : f32
  %zeros = arith.constant dense<0.0> : {wide}
  %wide = linalg.conv_2d_nhwc_hwcf ins(%x, %w : {tx}, {tw}) outs(%zeros : {wide}) -> {wide}
  %image = tensor.pad %wide low[0, {above}, 1, 0] high[0, 1, 0, 0] {{
  ^bb0(%n: index, %i: index, %j: index, %c: index):
    tensor.yield %border : f32
  }} : {wide} to {padded}
  %init = arith.constant dense<0.0> : {result}
  %r = linalg.depthwise_conv_2d_nhwc_hwc {{strides = dense<{stride}> : tensor<2xi64>}}
      ins(%image, %f : {padded}, {tf}) outs(%init : {result}) -> {result}
  return %r : {result}
}}"""
    main, results = tensorc.compile(source)["main"], []
    assert len(main.profile(lambda: results.append(main(x, w, f)))) == 1
    np.testing.assert_array_equal(results[0], expected)
