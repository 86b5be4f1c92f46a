// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// An init counts exactly once, and reordering a reduction keeps the meaning of its combiner and indices.

// Each piece of a tiled or split reduction would add the initial 7 again.
func.func @long_dot_from_seven() {
  %x = flow.tensor.dynamic_constant dense<2.0> : tensor<2x4099xf32> -> tensor<?x?xf32>
  %y = flow.tensor.dynamic_constant dense<0.5> : tensor<4099xf32> -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %sevens_value = arith.constant 7.0 : f32
  %sevens_empty = tensor.empty(%rows) : tensor<?xf32>
  %sevens = linalg.fill ins(%sevens_value : f32) outs(%sevens_empty : tensor<?xf32>) -> tensor<?xf32>
  %r = linalg.matvec ins(%x, %y : tensor<?x?xf32>, tensor<?xf32>) outs(%sevens : tensor<?xf32>) -> tensor<?xf32>
  %r_static = tensor.cast %r : tensor<?xf32> to tensor<2xf32>
  check.expect_eq_const(%r_static, dense<4106.0> : tensor<2xf32>) : tensor<2xf32>
  return
}

// minimumf gives NaN wherever in the row it is, and minnumf only if the row holds nothing else.
func.func @minimum_and_nan() {
  %x = util.unfoldable_constant dense<[[0x7FC00000, 3.0, 2.0, -2.0, -1.0, 0.0, -2.0, -4.0, 2.0],
      [-4.0, 2.0, -3.0, 1.0, -1.0, -2.0, 4.0, 0.0, 0x7FC00000],
      [-3.0, 0.0, -1.0, 0.0, 0x7FC00000, 2.0, -1.0, 3.0, -3.0],
      [-1.0, -4.0, 3.0, 0.0, -1.0, 4.0, 1.0, 4.0, 2.0]]> : tensor<4x9xf32>
  %start_value = arith.constant 0x7F800000 : f32
  %start_empty = tensor.empty() : tensor<4xf32>
  %start = linalg.fill ins(%start_value : f32) outs(%start_empty : tensor<4xf32>) -> tensor<4xf32>
  %strict, %lenient = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x9xf32>) outs(%start, %start : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %acc0: f32, %acc1: f32):
    %s = arith.minimumf %acc0, %a : f32
    %l = arith.minnumf %acc1, %a : f32
    linalg.yield %s, %l : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %is_nan = arith.cmpf uno, %strict, %strict : tensor<4xf32>
  check.expect_eq_const(%is_nan, dense<[true, true, true, false]> : tensor<4xi1>) : tensor<4xi1>
  check.expect_eq_const(%lenient, dense<[-4.0, -4.0, -3.0, -4.0]> : tensor<4xf32>) : tensor<4xf32>
  return
}

// With nothing to reduce the result is the init, not zero and not unwritten memory.
func.func @empty_contraction() {
  %none = util.unfoldable_constant 0 : index
  %x = tensor.empty(%none) : tensor<2x?xi32>
  %y = tensor.empty(%none) : tensor<?x3xi32>
  %start = util.unfoldable_constant dense<[[5, 5, 2], [6, 7, 6]]> : tensor<2x3xi32>
  %dynamic = linalg.matmul
      ins(%x, %y : tensor<2x?xi32>, tensor<?x3xi32>) outs(%start : tensor<2x3xi32>) -> tensor<2x3xi32>
  check.expect_eq_const(%dynamic, dense<[[5, 5, 2], [6, 7, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  %z = tensor.empty() : tensor<0x2x3xi32>
  %static = linalg.reduce { arith.muli } ins(%z : tensor<0x2x3xi32>) outs(%start : tensor<2x3xi32>) dimensions = [0]
  check.expect_eq_const(%static, dense<[[5, 5, 2], [6, 7, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// When a long reduction is split, linalg.index still counts along the whole of it.
func.func @sum_weighted_by_position() {
  %x = util.unfoldable_constant dense<3> : tensor<8192xi64>
  %start_value = arith.constant 11 : i64
  %start_empty = tensor.empty() : tensor<i64>
  %start = linalg.fill ins(%start_value : i64) outs(%start_empty : tensor<i64>) -> tensor<i64>
  %r = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<8192xi64>) outs(%start : tensor<i64>) {
  ^bb0(%a: i64, %acc: i64):
    %k = linalg.index 0 : index
    %weight = arith.index_cast %k : index to i64
    %term = arith.muli %a, %weight : i64
    %sum = arith.addi %acc, %term : i64
    linalg.yield %sum : i64
  } -> tensor<i64>
  check.expect_eq_const(%r, dense<100651019> : tensor<i64>) : tensor<i64>
  return
}

// The bias counts once, and the windows stop short of the end of the padded input.
func.func @dilated_depthwise_onto_bias() {
  %x = util.unfoldable_constant dense<[[[-1.0, -4.0, 2.0], [-4.0, 3.0, -3.0], [-2.0, -3.0, 0.0], [-3.0, -2.0, -4.0],
      [4.0, -3.0, -3.0], [1.0, -3.0, 3.0], [3.0, -1.0, -1.0], [-1.0, 2.0, -1.0],
      [-2.0, 2.0, -3.0]]]> : tensor<1x9x3xf32>
  %filter = util.unfoldable_constant dense<[[3.0, -1.0, 4.0], [-2.0, -1.0, 3.0]]> : tensor<2x3xf32>
  %bias = util.unfoldable_constant dense<[10.0, 20.0, 30.0]> : tensor<3xf32>
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%n: index, %w: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x9x3xf32> to tensor<1x11x3xf32>
  %empty = tensor.empty() : tensor<1x3x3xf32>
  %start = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%empty : tensor<1x3x3xf32>) dimensions = [0, 1]
  %r = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>}
      ins(%padded, %filter : tensor<1x11x3xf32>, tensor<2x3xf32>) outs(%start : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  check.expect_eq_const(%r, dense<[[[18.0, 17.0, 21.0], [-4.0, 26.0, 21.0],
      [15.0, 21.0, 39.0]]]> : tensor<1x3x3xf32>) : tensor<1x3x3xf32>
  return
}

// A contraction that starts a partial sum from 0.0 loses the sign of a result whose terms are all -0.0.
func.func @sum_of_negative_zeros() {
  %x = util.unfoldable_constant dense<[[-0.0, -0.0, -0.0], [-0.0, 0.0, -0.0]]> : tensor<2x3xf32>
  %y = util.unfoldable_constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %start_value = arith.constant -0.0 : f32
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%start_value : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.matvec ins(%x, %y : tensor<2x3xf32>, tensor<3xf32>) outs(%start : tensor<2xf32>) -> tensor<2xf32>
  check.expect_eq_const(%r, dense<[-0.0, 0.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
