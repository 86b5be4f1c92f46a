"""`match_contraction` gives the loops and casts of a sum of products, whatever the op is called."""

import pytest

import tensorc
from tensorc.analysis.contractions import is_contraction, match_contraction
from tensorc.dialects.linalg import StructuredOp


def named(name, lhs, rhs, init):
    lhs, rhs, init = (f"tensor<{each}>" for each in (lhs, rhs, init))
    text = f"""func.func @f(%a: {lhs}, %b: {rhs}, %c: {init}) -> {init} {{
      %r = linalg.{name} ins(%a, %b : {lhs}, {rhs}) outs(%c : {init}) -> {init}
      return %r : {init}
    }}"""
    return next(tensorc.parse(text).find(StructuredOp))


def row_sums(body):
    text = f"""func.func @f(%a: tensor<2x3xi8>, %b: tensor<3xi8>, %c: tensor<2xi32>) -> tensor<2xi32> {{
      %r = linalg.generic {{
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]}}
          ins(%a, %b : tensor<2x3xi8>, tensor<3xi8>) outs(%c : tensor<2xi32>) {{
      ^bb0(%x: i8, %y: i8, %total: i32):
        {body}
        %wide = arith.extsi %term : i8 to i32
        %next = arith.addi %wide, %total : i32
        linalg.yield %next : i32
      }} -> tensor<2xi32>
      return %r : tensor<2xi32>
    }}"""
    return next(tensorc.parse(text).find(StructuredOp))


@pytest.mark.parametrize(
    ("name", "types", "loops"),
    [
        ("batch_matmul", ("2x3x4xf32", "2x4x5xf32", "2x3x5xf32"), ([0], [1], [2], [3])),
        ("vecmat", ("4xf32", "4x5xf32", "5xf32"), ([], [], [0], [1])),
        ("conv_2d_nchw_fchw", ("1x2x5x5xf32", "4x2x3x3xf32", "1x4x3x3xf32"), ([], [0, 2, 3], [1], [4, 5, 6])),
        ("depthwise_conv_2d_nhwc_hwc", ("1x5x5x2xf32", "3x3x2xf32", "1x3x3x2xf32"), ([3], [0, 1, 2], [], [4, 5])),
    ],
)
def test_loops(name, types, loops):
    found = match_contraction(named(name, *types))
    assert (found.batch, found.rows, found.columns, found.reduced) == loops


def test_casts_of_the_factors():
    op = named("matmul", "2x3xi8", "3x4xi32", "2x4xi32")
    lhs, rhs = match_contraction(op).factors
    assert [lhs.source, rhs.source] == list(op.body.arguments[:2])
    assert ([cast.name for cast in lhs.casts], rhs.casts) == (["arith.extsi"], ())


def test_the_sides_follow_the_product_and_a_cast_may_follow_it():
    found = match_contraction(row_sums("%term = arith.muli %y, %x : i8"))
    assert (found.rows, found.columns, [cast.name for cast in found.product_casts]) == ([], [0], ["arith.extsi"])


def test_a_sum_of_squares_matches_but_reads_one_tensor():
    op = row_sums("%term = arith.muli %x, %x : i8")
    assert match_contraction(op).batch == [0]
    assert not is_contraction(op)


def test_a_sum_of_sums_does_not_match():
    assert match_contraction(row_sums("%term = arith.addi %x, %y : i8")) is None
