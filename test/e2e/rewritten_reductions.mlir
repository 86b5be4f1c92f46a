// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s --split-reduction=part-size=4 | tensorc-run - --check
// RUN: tensorc-opt %s --decompose-convolution-to-lower-dim-ops --convert-conv-filter-to-channels-last \
// RUN:     | tensorc-run - --check --interpret

// The expected values are NumPy's.

func.func @unit_height() {
  %image = util.unfoldable_constant dense<[
    [[[3, 6], [0, -2], [-4, -2], [3, 1], [-4, -5], [4, -5], [-6, -3], [7, -1], [2, -8]]]]> : tensor<1x1x9x2xi8>
  %filter = util.unfoldable_constant dense<[[[[-3, 5, 5], [2, 7, -4]], [[-6, -8, -6], [5, 8, -7]]]]> : tensor<1x2x2x3xi8>
  %init = util.unfoldable_constant dense<1> : tensor<1x1x4x3xi32>
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<[3, 2]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %filter : tensor<1x1x9x2xi8>, tensor<1x2x2x3xi8>) outs(%init : tensor<1x1x4x3xi32>) -> tensor<1x1x4x3xi32>
  check.expect_eq_const(%r, dense<[[[[18, 74, 30], [8, -41, 48], [24, -30, 58], [-39, -130, 27]]]]> : tensor<1x1x4x3xi32>) : tensor<1x1x4x3xi32>
  return
}

func.func @long_window() {
  %image = util.unfoldable_constant dense<[0, -7, 7, -7, 3, -8, 5, 8, 4, -4, 6, -4, 5, 6, 0, 2, 7, -6, -9, -1, -6, 7, 7, -2]> : tensor<24xi8>
  %filter = util.unfoldable_constant dense<[-4, 4, -1, -8, 3, 4, -8, 5, 1, 6, 7, 3, -3, -2, 4, -8, -5, 0, 8, 5, 6, -6, -4]> : tensor<23xi8>
  %init = util.unfoldable_constant dense<[1000, 2000]> : tensor<2xi32>
  %r = linalg.conv_1d ins(%image, %filter : tensor<24xi8>, tensor<23xi8>) outs(%init : tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const(%r, dense<[747, 1944]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @dynamic_sum_with_rest() {
  %x = flow.tensor.dynamic_constant dense<[
    [3, 7, 5, 2, 7, 6, 9, 6, 2, 8, 2, 1, 8, 5, 6, 2, 7, 4, 9, 6, 9, 8, 8],
    [1, 7, 6, 4, 3, 6, 2, 2, 8, 7, 6, 7, 3, 7, 2, 5, 2, 4, 4, 4, 5, 1, 4]]> : tensor<2x23xi32> -> tensor<?x?xi32>
  %sums = util.unfoldable_constant dense<[1000, 2000]> : tensor<2xi32>
  %minima = util.unfoldable_constant dense<[50, 0]> : tensor<2xi32>
  %r:2 = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<?x?xi32>) outs(%sums, %minima : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%e: i32, %sum: i32, %least: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %p = arith.muli %e, %weight : i32
    %s = arith.addi %sum, %p : i32
    %m = arith.minsi %least, %e : i32
    linalg.yield %s, %m : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  check.expect_eq_const(%r#0, dense<[2551, 3050]> : tensor<2xi32>) : tensor<2xi32>
  check.expect_eq_const(%r#1, dense<[1, 0]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @dynamic_sum_with_no_whole_part() {
  %x = flow.tensor.dynamic_constant dense<[[8, 4, 5], [1, 4, 9]]> : tensor<2x3xi32> -> tensor<?x?xi32>
  %sums = util.unfoldable_constant dense<[1000, 2000]> : tensor<2xi32>
  %minima = util.unfoldable_constant dense<[50, 0]> : tensor<2xi32>
  %r:2 = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<?x?xi32>) outs(%sums, %minima : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%e: i32, %sum: i32, %least: i32):
    %k = linalg.index 1 : index
    %weight = arith.index_cast %k : index to i32
    %p = arith.muli %e, %weight : i32
    %s = arith.addi %sum, %p : i32
    %m = arith.minsi %least, %e : i32
    linalg.yield %s, %m : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  check.expect_eq_const(%r#0, dense<[1014, 2022]> : tensor<2xi32>) : tensor<2xi32>
  check.expect_eq_const(%r#1, dense<[4, 0]> : tensor<2xi32>) : tensor<2xi32>
  return
}
