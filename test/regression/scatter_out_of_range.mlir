// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// JAX counts into a histogram with a scatter, and discards an element by sending it past the last bin.
func.func @elements() {
  %ones = util.unfoldable_constant dense<1> : tensor<7xi32>
  %bins = util.unfoldable_constant dense<[2, 3, 0, -1, 2, 2147483647, -2147483648]> : tensor<7xi32>
  %zeros = util.unfoldable_constant dense<0> : tensor<3xi32>
  %counts = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%ones, %bins : tensor<7xi32>, tensor<7xi32>) outs(%zeros : tensor<3xi32>) {
  ^bb0(%new: i32, %old: i32):
    %sum = arith.addi %new, %old : i32
    iree_linalg_ext.yield %sum : i32
  } -> tensor<3xi32>
  check.expect_eq_const(%counts, dense<[1, 0, 2]> : tensor<3xi32>) : tensor<3xi32>
  return
}

// A slice that is only partly inside is skipped whole.
func.func @slices() {
  %pairs = flow.tensor.dynamic_constant dense<[[1, 2], [3, 4], [5, 6], [7, 8]]> : tensor<4x2xi32> -> tensor<?x?xi32>
  %starts = util.unfoldable_constant dense<[[3], [4], [-1], [9223372036854775807]]> : tensor<4x1xi64>
  %zeros = flow.tensor.dynamic_constant dense<0> : tensor<5xi32> -> tensor<?xi32>
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%pairs, %starts : tensor<?x?xi32>, tensor<4x1xi64>) outs(%zeros : tensor<?xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<?xi32>
  %static = tensor.cast %r : tensor<?xi32> to tensor<5xi32>
  check.expect_eq_const(%static, dense<[0, 0, 0, 1, 2]> : tensor<5xi32>) : tensor<5xi32>
  return
}
