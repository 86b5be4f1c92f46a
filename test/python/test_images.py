"""Values of compiled pools and resizes, at the sizes and positions that choose their forms."""

from __future__ import annotations

import numpy as np
import pytest
from accuracy import TARGETS
from numpy.lib.stride_tricks import sliding_window_view

import tensorc

RANDOM = np.random.default_rng(0)


def tensor_type(shape, element):
    return f"tensor<{'x'.join(map(str, shape))}x{element}>"


def max_pool(name, layout, shape, taps, stride, low, high):
    """`shape` has the channels first. The result's size comes from the init, so it may leave columns unread."""

    def arranged(*items):
        return items if layout == "nchw" else (items[0], *items[2:], items[1])

    padded = [*shape[:2], *(size if size == "?" else size + low + high for size in shape[2:])]
    counts = [*shape[:2], *(size if size == "?" else (size - taps) // stride + 1 for size in padded[2:])]
    source, whole, result = (tensor_type(arranged(*each), "f32") for each in (shape, padded, counts))
    return f"""
func.func @{name}(%x: {source}, %init: {result}) -> {result} {{
  %border = arith.constant -1.5 : f32
  %padded = tensor.pad %x low{list(arranged(0, 0, low, low))} high{list(arranged(0, 0, high, high))} {{
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %border : f32
  }} : {source} to {whole}
  %window = tensor.empty() : tensor<{taps}x{taps}xf32>
  %r = linalg.pooling_{layout}_max {{strides = dense<{stride}> : vector<2xi64>}}
      ins(%padded, %window : {whole}, tensor<{taps}x{taps}xf32>) outs(%init : {result}) -> {result}
  return %r : {result}
}}"""


POOLS = {
    "strided": ("nchw", (1, 2, 9, 37), 3, 2, 1, 1),
    "lone_last_column": ("nchw", (1, 1, 7, 126), 3, 1, 2, 1),
    "unseparated": ("nchw", (1, 2, 5, 40), 2, 2, 1, 0),
    "channels_last": ("nhwc", (1, 19, 6, 7), 3, 1, 1, 1),
    "dynamic": ("nchw", (1, 2, "?", "?"), 3, 2, 2, 0),
}


@pytest.mark.parametrize("target", TARGETS)
def test_max_pools_keep_their_padding_nan_and_signed_zeros(target):
    program = tensorc.compile("".join(max_pool(name, *pool) for name, pool in POOLS.items()), target=target)
    for name, (layout, shape, taps, stride, low, high) in POOLS.items():
        for sizes in [(1, 1), (4, 33), (70, 300)] if "?" in shape else [shape[2:]]:
            values, odds = [np.nan, 0.0, -0.0, -1, -2, -3], [0.01, 0.03, 0.06, 0.05, 0.15, 0.7]
            x = RANDOM.choice(np.float32(values), (*shape[:2], *sizes), p=odds)
            padded = np.pad(x, [(0, 0), (0, 0), (low, high), (low, high)], constant_values=-1.5)
            windows = sliding_window_view(padded, (taps, taps), (2, 3))[:, :, ::stride, ::stride]
            expected, order = windows.max((4, 5)), (0, 1, 2, 3) if layout == "nchw" else (0, 2, 3, 1)
            found = program[name](x.transpose(order), np.full_like(expected, -9).transpose(order))
            np.testing.assert_array_equal(found, expected.transpose(order))
            has_positive_zero = ((windows == 0) & ~np.signbit(windows)).any((4, 5)).transpose(order)
            np.testing.assert_array_equal(np.signbit(found[found == 0]), ~has_positive_zero[found == 0])


def pick_columns(element):
    matrix = tensor_type("??", element)
    return f"""
func.func @{element}(%x: {matrix}, %columns: tensor<?xi64>, %init: {matrix}) -> {matrix} {{
  %r = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}} ins(%columns : tensor<?xi64>) outs(%init : {matrix}) {{
  ^bb0(%column: i64, %out: {element}):
    %i = linalg.index 0 : index
    %j = arith.index_cast %column : i64 to index
    %found = tensor.extract %x[%i, %j] : {matrix}
    linalg.yield %found : {element}
  }} -> {matrix}
  return %r : {matrix}
}}"""


@pytest.mark.parametrize("target", TARGETS)
def test_columns_are_picked_at_any_distance(target):
    dtypes = {"f32": np.float32, "i8": np.int8, "i1": np.bool_}
    program = tensorc.compile("".join(map(pick_columns, dtypes)), target=target)
    steps = [0, 0.4, 1, 1.07, 1.15, 2, 2.1, 4.3, 8.4, 8.6, 9.2, 20]
    tables = [*((np.arange(43) * step).astype(np.int64) for step in steps), RANDOM.integers(9, size=43)]
    for name, dtype in dtypes.items():
        for columns in tables:
            x = RANDOM.integers(2 if name == "i1" else 127, size=(11, columns.max() + 1)).astype(dtype)
            np.testing.assert_array_equal(program[name](x, columns, np.zeros((11, 43), dtype)), x[:, columns])
