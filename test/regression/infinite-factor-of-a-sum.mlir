// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The interpreter summed the terms first, and so gave an infinity where two of opposite signs make a NaN.
func.func @infinite_factor() {
  %x = util.unfoldable_constant dense<[2.0, -1.0]> : tensor<2xf32>
  %factor = util.unfoldable_constant dense<0x7F800000> : tensor<f32>
  %zero = arith.constant dense<0.0> : tensor<f32>
  %sum = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]} ins(%x, %factor : tensor<2xf32>, tensor<f32>) outs(%zero : tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %total: f32):
    %term = arith.mulf %a, %b : f32
    %next = arith.addf %total, %term : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %is_nan = arith.cmpf uno, %sum, %sum : tensor<f32>
  check.expect_all_true(%is_nan) : tensor<i1>
  return
}
