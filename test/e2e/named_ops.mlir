// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values are NumPy's.

func.func @unsigned_transposed_matmul() {
  %a = util.unfoldable_constant dense<[[113, 32], [47, 101], [20, 70]]> : tensor<3x2xi8>
  %b = util.unfoldable_constant dense<[[85, -71, -114, -52], [-56, 95, 105, -127], [-1, 82, -95, 76]]> : tensor<3x4xi8>
  %init = util.unfoldable_constant dense<[[-7, -1, 6, -4], [-3, -4, 4, -5]]> : tensor<2x4xi32>
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<3x2xi8>, tensor<3x4xi8>) outs(%init : tensor<2x4xi32>) -> tensor<2x4xi32>
  check.expect_eq_const(%r, dense<[[24098, 27009, 24207, 30631], [40767, 21251, 26423, 24872]]> : tensor<2x4xi32>) : tensor<2x4xi32>
  return
}

func.func @quantized_convolution() {
  %image = util.unfoldable_constant dense<[
    [[[9, -1, 0, 0, 2, 1], [0, 9, 6, 6, 4, 2], [-3, 9, -1, -5, 7, -6], [7, 2, -7, -9, -1, -9], [-7, 0, 9, -1, 6, 8]], [[6, 2, -1, 0, -4, 0], [-2, -5, 9, -9, -8, -6], [9, 4, 7, -6, 4, -2], [0, -9, 2, 6, 3, -7], [1, -4, 9, 7, -6, 0]]]]> : tensor<1x2x5x6xi8>
  %filter = util.unfoldable_constant dense<[
    [[[8, 7], [4, 3]], [[-9, 5], [-1, -8]]],
    [[[-5, 1], [4, 0]], [[2, 7], [4, -3]]],
    [[[3, 2], [-7, -8]], [[3, -2], [2, -3]]]]> : tensor<3x2x2x2xi8>
  %image_zero = arith.constant 3 : i32
  %filter_zero = arith.constant -2 : i32
  %init = util.unfoldable_constant dense<0> : tensor<1x3x2x4xi32>
  %r = linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}
      ins(%image, %filter, %image_zero, %filter_zero : tensor<1x2x5x6xi8>, tensor<3x2x2x2xi8>, i32, i32) outs(%init : tensor<1x3x2x4xi32>) -> tensor<1x3x2x4xi32>
  check.expect_eq_const(%r, dense<[
    [[[-60, 34, 35, 7], [-133, -178, -106, -202]], [[-99, -22, -6, -83], [53, -224, -25, -152]], [[4, -105, -25, -86], [13, 29, 86, 33]]]]> : tensor<1x3x2x4xi32>) : tensor<1x3x2x4xi32>
  return
}

func.func @depthwise_with_multiplier() {
  %image = flow.tensor.dynamic_constant dense<[
    [[-1.25, -1.5], [-0.5, 1.25], [-0.5, -0.5], [0.25, 2.0], [-0.5, 0.5]]]> : tensor<1x5x2xf32> -> tensor<?x?x?xf32>
  %filter = flow.tensor.dynamic_constant dense<[
    [[-0.25, 0.5, -0.25], [0.5, 0.25, 0.75]],
    [[2.0, -1.5, 0.25], [-0.25, -0.5, -1.0]]]> : tensor<2x2x3xf32> -> tensor<?x?x?xf32>
  %init = flow.tensor.dynamic_constant dense<0.0> : tensor<1x4x2x3xf32> -> tensor<?x?x?x?xf32>
  %r = linalg.depthwise_conv_1d_nwc_wcm ins(%image, %filter : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%init : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %static0 = tensor.cast %r : tensor<?x?x?x?xf32> to tensor<1x4x2x3xf32>
  check.expect_almost_eq_const(%static0, dense<[
    [[[-0.6875, 0.125, 0.1875], [-1.0625, -1.0, -2.375]], [[-0.875, 0.5, 0.0], [0.75, 0.5625, 1.4375]], [[0.625, -0.625, 0.1875], [-0.75, -1.125, -2.375]], [[-1.0625, 0.875, -0.1875], [0.875, 0.25, 1.0]]]]> : tensor<1x4x2x3xf32>) : tensor<1x4x2x3xf32>
  return
}

func.func @unsigned_pool() {
  %image = util.unfoldable_constant dense<[[[-9, -2], [6, -8], [-2, 9], [9, -5], [-9, 3]]]> : tensor<1x5x2xi8>
  %window = util.unfoldable_constant dense<0> : tensor<3xi8>
  %init = util.unfoldable_constant dense<0> : tensor<1x3x2xi32>
  %r = linalg.pooling_nwc_max_unsigned ins(%image, %window : tensor<1x5x2xi8>, tensor<3xi8>) outs(%init : tensor<1x3x2xi32>) -> tensor<1x3x2xi32>
  check.expect_eq_const(%r, dense<[[[254, 254], [254, 251], [254, 251]]]> : tensor<1x3x2xi32>) : tensor<1x3x2xi32>
  return
}

func.func @boolean_matvec() {
  %a = util.unfoldable_constant dense<[
    [false, false, false, true],
    [false, false, false, false],
    [true, true, false, true]]> : tensor<3x4xi1>
  %b = util.unfoldable_constant dense<true> : tensor<4xi1>
  %init = util.unfoldable_constant dense<false> : tensor<3xi1>
  %r = linalg.matvec ins(%a, %b : tensor<3x4xi1>, tensor<4xi1>) outs(%init : tensor<3xi1>) -> tensor<3xi1>
  check.expect_eq_const(%r, dense<[true, false, true]> : tensor<3xi1>) : tensor<3xi1>
  return
}

// The short form takes the init first.
func.func @short_reduce() {
  %x = util.unfoldable_constant dense<[[-4, -7, 1], [-6, 5, 8]]> : tensor<2x3xi32>
  %init = util.unfoldable_constant dense<[100, 200]> : tensor<2xi32>
  %r = linalg.reduce { arith.subi } ins(%x : tensor<2x3xi32>) outs(%init : tensor<2xi32>) dimensions = [1]
  check.expect_eq_const(%r, dense<[110, 193]> : tensor<2xi32>) : tensor<2xi32>
  return
}

func.func @transpose() {
  %x = util.unfoldable_constant dense<[[[-5, 1], [-9, -6], [-2, 7]], [[9, 3], [2, 1], [-8, -2]]]> : tensor<2x3x2xi16>
  %init = util.unfoldable_constant dense<0> : tensor<3x2x2xi16>
  %r = linalg.transpose ins(%x : tensor<2x3x2xi16>) outs(%init : tensor<3x2x2xi16>) permutation = [1, 2, 0]
  check.expect_eq_const(%r, dense<[[[-5, 9], [1, 3]], [[-9, 2], [-6, 1]], [[-2, -8], [7, -2]]]> : tensor<3x2x2xi16>) : tensor<3x2x2xi16>
  return
}

func.func @pack() {
  %x = flow.tensor.dynamic_constant dense<[[9, -2, -5], [-5, 4, -9], [9, 7, 1], [-1, 5, 1], [0, -3, -1]]> : tensor<5x3xi32> -> tensor<?x?xi32>
  %padding = arith.constant 77 : i32
  %tile = arith.constant 2 : index
  %init = flow.tensor.dynamic_constant dense<0> : tensor<2x3x2x2xi32> -> tensor<?x?x?x?xi32>
  %r = linalg.pack %x padding_value(%padding : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%tile, 2]
      into %init : tensor<?x?xi32> -> tensor<?x?x?x?xi32>
  %static0 = tensor.cast %r : tensor<?x?x?x?xi32> to tensor<2x3x2x2xi32>
  check.expect_eq_const(%static0, dense<[
    [[[9, -5], [-2, 4]], [[9, -1], [7, 5]], [[0, 77], [-3, 77]]],
    [[[-5, -9], [77, 77]], [[1, 1], [77, 77]], [[-1, 77], [77, 77]]]]> : tensor<2x3x2x2xi32>) : tensor<2x3x2x2xi32>
  return
}

func.func @unpack() {
  %x = flow.tensor.dynamic_constant dense<[
    [[[9, -5], [-2, 4]], [[9, -1], [7, 5]], [[0, 77], [-3, 77]]],
    [[[-5, -9], [77, 77]], [[1, 1], [77, 77]], [[-1, 77], [77, 77]]]]> : tensor<2x3x2x2xi32> -> tensor<?x?x?x?xi32>
  %tile = arith.constant 2 : index
  %init = flow.tensor.dynamic_constant dense<0> : tensor<5x3xi32> -> tensor<?x?xi32>
  %r = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [%tile, 2]
      into %init : tensor<?x?x?x?xi32> -> tensor<?x?xi32>
  %static0 = tensor.cast %r : tensor<?x?xi32> to tensor<5x3xi32>
  check.expect_eq_const(%static0, dense<[[9, -2, -5], [-5, 4, -9], [9, 7, 1], [-1, 5, 1], [0, -3, -1]]> : tensor<5x3xi32>) : tensor<5x3xi32>
  return
}
