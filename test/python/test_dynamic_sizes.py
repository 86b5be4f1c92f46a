"""Values of programs with dynamic sizes, on both sides of the bounds of their versions and tails."""

import numpy as np
import pytest
from accuracy import TARGETS

import tensorc

SOURCE = """
func.func @softmax(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @column_sums(%x: tensor<?x?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%init : tensor<?xf32>) dimensions = [0]
  return %r : tensor<?xf32>
}
func.func @transpose(%x: tensor<?x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
"""
LENGTHS = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129]
# The last rows need more scratch than a thread keeps from task to task.
SHAPES = [*((rows, length) for rows in (0, 3, 1237) for length in LENGTHS), (7, 4095), (7, 4096), (5, 70_001)]


@pytest.fixture(scope="module", params=TARGETS)
def program(request):
    return tensorc.compile(SOURCE, target=request.param, threads=3)


def whole_numbers(shape):
    return np.random.default_rng(sum(shape)).integers(-9, 0, shape).astype(np.float32)


def test_softmax(program):
    for x in map(whole_numbers, SHAPES):
        powers = np.exp(x, dtype=np.float64)
        np.testing.assert_allclose(program["softmax"](x), powers / powers.sum(1, keepdims=True), rtol=1e-4)


def test_column_sums(program):
    for x in map(whole_numbers, SHAPES):
        np.testing.assert_array_equal(program["column_sums"](x, np.ones(x.shape[1], np.float32)), x.sum(0) + 1)


def test_transpose(program):
    for x in map(whole_numbers, [*SHAPES, *(shape[::-1] for shape in SHAPES)]):
        np.testing.assert_array_equal(program["transpose"](x, np.empty(x.shape[::-1], np.float32)), x.T)
