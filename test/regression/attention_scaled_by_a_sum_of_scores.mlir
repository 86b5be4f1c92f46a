// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --target=sm_80 --device=emulator --tiny-tiles

// The last sum was put in the first sweep over the keys, although its factor is a result of that sweep.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
func.func @factor_is_a_sum_over_the_keys() {
  %q = util.unfoldable_constant dense<[[1.0, 0.0], [0.0, 2.0]]> : tensor<2x2xf32>
  %k = util.unfoldable_constant dense<1.0> : tensor<2x8xf32>
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x8xf32>
  %r = tensor.empty() : tensor<2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%e : tensor<2x8xf32>) -> tensor<2x8xf32>
  %none = linalg.fill ins(%zero : f32) outs(%r : tensor<2xf32>) -> tensor<2xf32>
  %s = linalg.matmul ins(%q, %k : tensor<2x2xf32>, tensor<2x8xf32>) outs(%zeros : tensor<2x8xf32>) -> tensor<2x8xf32>
  %total = linalg.reduce { arith.addf } ins(%s : tensor<2x8xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %max = linalg.reduce { arith.maximumf } ins(%s : tensor<2x8xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %w = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%s, %max : tensor<2x8xf32>, tensor<2xf32>) outs(%e : tensor<2x8xf32>) {
  ^bb0(%score: f32, %top: f32, %old: f32):
    %0 = arith.subf %score, %top : f32
    %1 = math.exp %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2x8xf32>
  %sum = linalg.reduce { arith.addf } ins(%w : tensor<2x8xf32>) outs(%none : tensor<2xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%w, %total : tensor<2x8xf32>, tensor<2xf32>) outs(%none : tensor<2xf32>) {
  ^bb0(%weight: f32, %factor: f32, %old: f32):
    %0 = arith.mulf %weight, %factor : f32
    %1 = arith.addf %old, %0 : f32
    linalg.yield %1 : f32
  } -> tensor<2xf32>
  check.expect_eq_const(%sum, dense<8.0> : tensor<2xf32>) : tensor<2xf32>
  check.expect_eq_const(%y, dense<[64.0, 128.0]> : tensor<2xf32>) : tensor<2xf32>
  return
}
