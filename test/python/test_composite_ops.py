"""Composite ops at sizes that lit tests can't spell out: empty, long, and wrong."""

import numpy as np
import pytest

import tensorc

SOURCE = """
func.func @sort(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %less : i1
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @top(%x: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) ins(%x : tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %greater = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %greater : i1
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @scatter(%rows: tensor<?x?xf32>, %at: tensor<?xi32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tm_tensor.scatter dimension_map = [0] unique_indices(false)
      ins(%rows, %at : tensor<?x?xf32>, tensor<?xi32>) outs(%init : tensor<?x?xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
func.func @gather(%x: tensor<2x2xf32>, %at: tensor<1x?xi32>, %init: tensor<1xf32>) -> tensor<1xf32> {
  %r = iree_linalg_ext.gather dimension_map = [0, 1] ins(%x, %at : tensor<2x2xf32>, tensor<1x?xi32>)
      outs(%init : tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
func.func @pack(%x: tensor<?xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %init : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
func.func @softmax_in_memory(%x: memref<?xf32>, %out: memref<?xf32>) {
  linalg.softmax dimension(0) ins(%x : memref<?xf32>) outs(%out : memref<?xf32>)
  return
}
"""


@pytest.fixture(scope="module", params=[tensorc.compile, tensorc.interpret])
def program(request):
    return request.param(SOURCE)


def random(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


@pytest.mark.parametrize("shape", [(0, 5), (3, 0), (2, 1), (2, 2), (3, 64), (2, 65), (1, 1000)])
def test_sort(program, shape):
    x = random(*shape)
    np.testing.assert_array_equal(program["sort"](x), np.sort(x))


def test_sort_keeps_every_element_when_some_are_unordered(program):
    x = random(2, 50)
    x[:, ::7] = np.nan
    np.testing.assert_array_equal(np.sort(program["sort"](x)), np.sort(x))


@pytest.mark.parametrize(("length", "count"), [(0, 2), (5, 0), (2, 4), (500, 20)])
def test_top_k(program, length, count):
    x, init = random(length), np.full(count, -np.inf, np.float32)
    np.testing.assert_array_equal(program["top"](x, init), -np.sort(-np.concatenate([x, init]))[:count])


@pytest.mark.parametrize(("indices", "width"), [([0, 4], 3), ([-1, 0], 3), ([0], 3), ([0, 1], 4)])
def test_scatter_rejects_what_does_not_fit(program, indices, width):
    with pytest.raises(tensorc.Error):
        program["scatter"](random(2, width), np.array(indices, np.int32), random(4, 3))


@pytest.mark.parametrize(("length", "tiles"), [(7, 2), (8, 1), (8, 3)])
def test_pack_without_padding_needs_whole_tiles(program, length, tiles):
    with pytest.raises(tensorc.Error):
        program["pack"](random(length), random(tiles, 4))


def test_softmax_writes_a_memref(program):
    x, out = random(37), random(37)
    program["softmax_in_memory"](x, out)
    np.testing.assert_allclose(out, np.exp(x) / np.exp(x).sum(), rtol=1e-5)


def test_gather_counts_its_coordinates_when_it_runs(program):
    x = random(2, 2)
    assert program["gather"](x, np.array([[1, 0]], np.int32), random(1)) == x[1, 0]
    for count in (1, 3):
        with pytest.raises(tensorc.Error, match="needs 2 coordinates"):
            program["gather"](x, np.zeros((1, count), np.int32), random(1))
