"""Sorts, top-k and scans that are long enough for the host's own blocks, parts and tasks."""

import numpy as np
import pytest

import tensorc

GREATER = """{
  ^bb0(%a: f32, %b: f32{more}):
    %greater = arith.cmpf ogt, %a, %b : f32
    %is_nan = math.isnan %a : f32
    %wins = arith.ori %greater, %is_nan : i1
    iree_linalg_ext.yield %wins : i1
  }"""
SOURCE = f"""
func.func @sort(%x: tensor<?x?xf32>, %at: tensor<?x?xi32>) -> (tensor<?x?xf32>, tensor<?x?xi32>) {{
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %at : tensor<?x?xf32>, tensor<?x?xi32>)
      {GREATER.replace("{more}", ", %i: i32, %j: i32")} -> tensor<?x?xf32>, tensor<?x?xi32>
  return %r#0, %r#1 : tensor<?x?xf32>, tensor<?x?xi32>
}}
func.func @top(%x: tensor<?x?xf32>, %best: tensor<?x?xf32>, %at: tensor<?x?xi32>) -> tensor<?x?xi32> {{
  %r:2 = iree_linalg_ext.topk_v2 dimension(1) ins(%x : tensor<?x?xf32>)
      outs(%best, %at : tensor<?x?xf32>, tensor<?x?xi32>) {GREATER.replace("{more}", "")}
      -> tensor<?x?xf32>, tensor<?x?xi32>
  return %r#1 : tensor<?x?xi32>
}}
func.func @scan(%x: tensor<?x?xf32>, %start: tensor<?xf32>) -> tensor<?x?xf32> {{
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<?x?xf32>)
      outs(%x, %start : tensor<?x?xf32>, tensor<?xf32>) {{
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  }} -> tensor<?x?xf32>, tensor<?xf32>
  return %r#0 : tensor<?x?xf32>
}}
"""
SHAPES = [(37, 5), (35, 777), (2, 140_001)]
KINDS = ["random", "ties", "rising", "equal"]


@pytest.fixture(scope="module")
def program():
    return tensorc.compile(SOURCE)


def numbers(shape, kind):
    generator = np.random.default_rng(0)
    if kind == "ties":
        return generator.choice(np.array([0.0, -0.0, 1.0, np.inf, -np.inf, np.nan, -np.nan], np.float32), shape)
    x = generator.standard_normal(shape, np.float32)
    return np.sort(x) if kind == "rising" else np.full_like(x, -np.inf) if kind == "equal" else x


def descending_order(x):
    """NaNs go first, and of equal elements the earlier."""
    return x.shape[1] - 1 - np.argsort(x[:, ::-1], kind="stable")[:, ::-1]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_sort_keeps_the_order_and_the_bits_of_ties(program, shape, kind):
    x = numbers(shape, kind)
    values, positions = program["sort"](x, np.indices(shape, np.int32)[1])
    np.testing.assert_array_equal(positions, descending_order(x))
    assert values.tobytes() == np.take_along_axis(x, positions, 1).tobytes()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_top_k_gives_the_first_of_a_sort(program, shape, kind):
    x = numbers(shape, kind)
    order = descending_order(x)
    for count in (1, min(70, shape[1]), shape[1] // 2):
        inits = np.full((shape[0], count), -np.inf, np.float32), np.full((shape[0], count), 2**31 - 1, np.int32)
        np.testing.assert_array_equal(program["top"](x, *inits), order[:, :count])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sum_without_flags_is_scanned_in_order(program, shape):
    x = numbers(shape, "random")
    np.testing.assert_array_equal(program["scan"](x, np.zeros(shape[0], np.float32)), np.cumsum(x, 1))


def test_each_length_around_the_short_networks_is_sorted(program):
    for length in (0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65):
        x = np.random.default_rng(length).standard_normal((3, length), np.float32)
        found, _ = program["sort"](x, np.zeros(x.shape, np.int32))
        np.testing.assert_array_equal(found, -np.sort(-x))


def test_each_number_of_rows_in_the_last_block_is_scanned(program):
    for rows in range(18):
        x = np.random.default_rng(rows).standard_normal((rows, 37), np.float32)
        np.testing.assert_array_equal(program["scan"](x, np.zeros(rows, np.float32)), x.cumsum(1))
