// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-run %s --check --weights=int4
// RUN: tensorc-run %s --check --weights=int4 --tiny-tiles
// RUN: tensorc-compile %s --weights=int4 --target=x86-64-v3 --compile-to=graph | filecheck %s
// RUN: not tensorc-run %s --weights=int8 --interpret 2>&1 | filecheck %s --check-prefix=USAGE
// CHECK: packed.dot_add
// USAGE: --weights is for the compiler, so it can't be combined with --interpret

// Two heads, whose 45 columns and 47 steps fill neither panels nor blocks.
#x = affine_map<(m, n, h, k) -> (h, m, k)>
#w = affine_map<(m, n, h, k) -> (n, h, k)>
#y = affine_map<(m, n, h, k) -> (m, n)>
#all = affine_map<(i, j, k) -> (i, j, k)>

// Results reach 47. Weights behind a barrier are no constants, so they stay floats.
func.func @near_the_float_product() {
  %known_empty = tensor.empty() : tensor<2x9x47xf32>
  %known = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel", "parallel"]} outs(%known_empty : tensor<2x9x47xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %phase = affine.apply affine_map<(i, j, k) -> (i * 17 + j * 5 + k)>(%i, %j, %k)
    %integer = arith.index_cast %phase : index to i32
    %angle = arith.sitofp %integer : i32 to f32
    %element = math.sin %angle : f32
    linalg.yield %element : f32
  } -> tensor<2x9x47xf32>
  %w_empty = tensor.empty() : tensor<45x2x47xf32>
  %w = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel", "parallel"]} outs(%w_empty : tensor<45x2x47xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %phase = affine.apply affine_map<(i, j, k) -> (i * 17 + j * 5 + k)>(%i, %j, %k)
    %integer = arith.index_cast %phase : index to i32
    %angle = arith.sitofp %integer : i32 to f32
    %element = math.sin %angle : f32
    linalg.yield %element : f32
  } -> tensor<45x2x47xf32>
  %x = util.optimization_barrier %known : tensor<2x9x47xf32>
  %negated = arith.negf %w : tensor<45x2x47xf32>
  %floats = util.optimization_barrier %negated : tensor<45x2x47xf32>
  %zeros = arith.constant dense<0.0> : tensor<9x45xf32>
  %found = linalg.contract indexing_maps = [#x, #w, #y] ins(%x, %w : tensor<2x9x47xf32>, tensor<45x2x47xf32>) outs(%zeros : tensor<9x45xf32>) -> tensor<9x45xf32>
  %errors = linalg.contract indexing_maps = [#x, #w, #y] ins(%x, %floats : tensor<2x9x47xf32>, tensor<45x2x47xf32>) outs(%found : tensor<9x45xf32>) -> tensor<9x45xf32>
  check.expect_almost_eq(%errors, %zeros, atol 2.5) : tensor<9x45xf32>
  return
}
